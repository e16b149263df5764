//! Something that is held over a scene, and the places nearby in which it works.
//!
//! A part that stays put is fitted to a stream by the collisions that it survives (`snap.rs`). A ship
//! is aimed at an object by the collisions that make each result (`aim.rs`). Either way a collision
//! only proposes a place, which is offered once the whole scene has been run with the part in it
//! (`trial.rs`).

use std::sync::{Arc, Mutex, PoisonError};

use super::collision::Collision;
use super::track::{Move, Track};
use crate::grid::{Cell, HashMap};
use crate::pattern::Orientation;
use crate::search::error::SearchError;

/// Something periodic that is to be placed. It remembers its collisions.
pub struct Part {
    pub(super) track: Track,
    /// The longer side of the rectangle around all its phases.
    pub(super) size: u64,
    /// By the code of the other party.
    collisions: Mutex<HashMap<String, Arc<[Collision]>>>,
}

/// A place in which a part works.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The same for the same use of the part, wherever it is held.
    pub key: (usize, Orientation),
    /// As it lies in the scene, whose own generation is time 0.
    pub collision: Collision,
    /// When the first ship makes contact.
    pub contact: i64,
    /// The name of what the part meets.
    pub other: Option<String>,
    /// Whether the ships that the part sends on run into something else in the scene.
    pub is_blocked: bool,
}

/// The places for a part, the best first.
#[derive(Default)]
pub struct Fits {
    /// Those that work.
    pub all: Vec<Fit>,
    /// Why none of them puts the part to its best use, if it is near a stream.
    pub misfit: Option<(Misfit, Option<String>)>,
}

/// Why a part does not fit a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Every hit destroys it.
    Fragile,
    /// It needs the first spacing of ships, and the stream has the second.
    TooSlow(u64, u64),
    /// Its period is the first number, and does not divide the second, which is the spacing.
    OutOfStep(u64, u64),
    /// The ships that leave it hit those that come.
    Backfires,
    /// The ships that leave it run into something else.
    Blocked,
    /// Other things are in the way.
    NoRoom,
}

impl Fit {
    /// The collision, with its contact at time 0 again.
    pub fn before_contact(&self) -> Collision {
        self.collision.moved(Move {
            delay: -self.contact,
            ..Move::NONE
        })
    }
}

impl Part {
    /// The cell (0, 0) of the track is what the pointer holds.
    pub fn new(track: Track) -> Self {
        Self {
            size: track.size(),
            track,
            collisions: Mutex::default(),
        }
    }

    /// What it is.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// Whether it has learnt its collisions with anything, which takes far longer than using them.
    pub fn has_learnt(&self) -> bool {
        !self
            .collisions
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
    }

    /// Its collisions with the party of this code, which are worked out only once.
    pub(super) fn learn(
        &self,
        code: &str,
        collide: impl FnOnce() -> Result<(Vec<Collision>, usize), SearchError>,
    ) -> Result<Arc<[Collision]>, SearchError> {
        let table = || {
            self.collisions
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(known) = table().get(code) {
            return Ok(known.clone());
        }
        let collisions: Arc<[Collision]> = collide()?.0.into();
        table().insert(code.into(), collisions.clone());
        Ok(collisions)
    }
}

pub(super) fn distance(from: Cell, to: Cell) -> f64 {
    (to.x.abs_diff(from.x) as f64).hypot(to.y.abs_diff(from.y) as f64)
}
