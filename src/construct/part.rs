//! Something that is held over a scene, and the places nearby in which it works.

use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use crate::analysis::{Key, Object, Species};
use crate::grid::{Cell, HashMap};
use crate::pattern::{Orientation, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collision, Conduit, Signal, SignalKind};

/// Something periodic that is to be placed. It remembers what it has learnt.
pub struct Part {
    pub(super) object: Object,
    /// The longer side of the rectangle around all its phases.
    pub(super) size: u64,
    /// The signal that its file shows going in.
    pub(super) input: Option<Signal>,
    /// By the key of the other party.
    pub(super) collisions: Memory<Key, Collision>,
    pub(super) conduits: Memory<SignalKind, Conduit>,
    /// For each idle part that it has been held near, cells that would set that to work.
    pub(super) feeds: Memory<Key, Vec<Cell>>,
}

/// Lists that take long to make, and are made only once.
pub(super) struct Memory<K, T> {
    known: Mutex<HashMap<K, Arc<[T]>>>,
    being_made: AtomicUsize,
}

/// Where the ships of one lane end up.
#[derive(Clone, Debug)]
pub struct Exit {
    pub ship: Object,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// They meet nothing.
    Free,
    /// They come to an edge of the grid, or go round it.
    Edge,
    /// Something at this cell takes them, and is whole again.
    Taken(Cell),
    /// They crash into something at this cell, or into other ships.
    Crash(Option<Cell>),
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
    /// When the collision's own ship does, which may be any of the stream.
    pub(super) contact_of_known_ship: i64,
    /// Whether the ships that the part sends on run into something else in the scene.
    pub is_blocked: bool,
    pub exits: Vec<Exit>,
    /// If the ship comes back to the part, the generations that that takes.
    pub loop_period: Option<u64>,
}

/// The places for a part, the best first.
#[derive(Default)]
pub struct Fits {
    /// Those that work.
    pub all: Vec<Fit>,
    /// Why none of them puts the part to its best use, if it is near a stream of these ships.
    pub misfit: Option<(Misfit, Species)>,
    /// Whether there were more places than are tried.
    pub is_cut_short: bool,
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
        self.collision
            .placed(Placement::delayed(-self.contact_of_known_ship))
    }
}

impl Part {
    /// The cell (0, 0) of the object is what the pointer holds.
    pub fn new(object: Object) -> Self {
        Self {
            size: object.size(),
            object,
            input: None,
            collisions: Memory::default(),
            conduits: Memory::default(),
            feeds: Memory::default(),
        }
    }

    /// What it is.
    pub fn object(&self) -> &Object {
        &self.object
    }

    /// Whether it has been seen to turn or convert any ship.
    pub(super) fn is_known_to_send_on(&self) -> bool {
        let known = self
            .collisions
            .known
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        known
            .values()
            .any(|table| table.iter().any(|it| it.ships == 1 && it.sends_on()))
    }

    /// Whether it has yet to learn its collisions, or is learning something. That takes far longer than using them.
    pub fn has_much_to_learn(&self) -> bool {
        let making = [
            &self.collisions.being_made,
            &self.conduits.being_made,
            &self.feeds.being_made,
        ];
        self.collisions
            .known
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
            || making.iter().any(|count| count.load(Relaxed) > 0)
    }
}

impl<K, T> Default for Memory<K, T> {
    fn default() -> Self {
        Self {
            known: Mutex::default(),
            being_made: AtomicUsize::new(0),
        }
    }
}

impl<K: Hash + Eq, T> Memory<K, T> {
    pub(super) fn learn(
        &self,
        key: K,
        make: impl FnOnce() -> Result<Vec<T>, SearchError>,
    ) -> Result<Arc<[T]>, SearchError> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(list) = known().get(&key) {
            return Ok(list.clone());
        }
        self.being_made.fetch_add(1, Relaxed);
        let list = make();
        self.being_made.fetch_sub(1, Relaxed);
        let list: Arc<[T]> = list?.into();
        known().insert(key, list.clone());
        Ok(list)
    }
}

pub(super) fn distance(from: Cell, to: Cell) -> f64 {
    (to.x.abs_diff(from.x) as f64).hypot(to.y.abs_diff(from.y) as f64)
}
