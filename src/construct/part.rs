//! Something that is held over a scene, and the places nearby in which it works.

use std::sync::{Arc, Mutex, PoisonError};

use crate::analysis::{Key, Object, Species};
use crate::grid::{Cell, HashMap};
use crate::pattern::{Orientation, Placement};
use crate::search::SearchError;
use crate::search::collide::Collision;

/// Something periodic that is to be placed. It remembers its collisions.
pub struct Part {
    pub(super) object: Object,
    /// The longer side of the rectangle around all its phases.
    pub(super) size: u64,
    /// By the key of the other party.
    collisions: Mutex<HashMap<Key, Arc<[Collision]>>>,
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
    /// Whether the ships that the part sends on run into something else in the scene.
    pub is_blocked: bool,
}

/// The places for a part, the best first.
#[derive(Default)]
pub struct Fits {
    /// Those that work.
    pub all: Vec<Fit>,
    /// Why none of them puts the part to its best use, if it is near a stream of these ships.
    pub misfit: Option<(Misfit, Species)>,
}

/// Why a part does not fit a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Every hit destroys it.
    Fragile,
    /// The ships come too close together.
    TooSlow { repeat_time: u64, spacing: u64 },
    /// Its period does not divide the spacing of the ships.
    OutOfStep { period: u64, spacing: u64 },
    /// It is too large to try every collision.
    TooLarge,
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
        self.collision.placed(Placement::delayed(-self.contact))
    }
}

impl Part {
    /// The cell (0, 0) of the object is what the pointer holds.
    pub fn new(object: Object) -> Self {
        Self {
            size: object.size(),
            object,
            collisions: Mutex::default(),
        }
    }

    /// What it is.
    pub fn object(&self) -> &Object {
        &self.object
    }

    /// Whether it has learnt its collisions with anything, which takes far longer than using them.
    pub fn has_learnt(&self) -> bool {
        !self
            .collisions
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
    }

    /// Its collisions with the party of this key, which are worked out only once.
    pub(super) fn learn(
        &self,
        key: Key,
        collide: impl FnOnce() -> Result<(Vec<Collision>, usize), SearchError>,
    ) -> Result<Arc<[Collision]>, SearchError> {
        let table = || {
            self.collisions
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(known) = table().get(&key) {
            return Ok(known.clone());
        }
        let collisions: Arc<[Collision]> = collide()?.0.into();
        table().insert(key, collisions.clone());
        Ok(collisions)
    }
}

pub(super) fn distance(from: Cell, to: Cell) -> f64 {
    (to.x.abs_diff(from.x) as f64).hypot(to.y.abs_diff(from.y) as f64)
}
