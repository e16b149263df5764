//! One periodic thing: its cells in each phase, its velocity, its code and its name.
//!
//! A [`Species`] is a kind of thing, wherever it is. An [`Object`] is one of them, at a place and a time.
//! A [`Lane`] is the path of one that moves, and a `Key` tells whether two are of one kind.

mod catalogue;
mod census;
mod instance;
mod islands;
mod key;
mod kind;
mod lane;
mod motion;
pub(super) mod naming;
mod shape;
mod species;
mod sweep;
mod symmetry;
mod velocity;
mod walls;

pub(super) use catalogue::Catalogue;
pub use census::{Census, Tally};
pub use instance::Object;
pub(crate) use islands::{islands, stands_alone};
pub(crate) use key::Key;
pub(super) use key::deciding_planes;
pub use kind::{Kind, KindError};
pub use lane::Lane;
pub(crate) use shape::{Physics, Shape, square};
pub(super) use shape::{cell_set, clusters_with_patches, patch_of};
pub use species::Species;
pub(super) use sweep::{Neighbourhood, Stretch, visit_stretches};
pub(super) use symmetry::Symmetry;
pub(crate) use symmetry::orientations_of;
pub use velocity::Velocity;
pub(crate) use velocity::{common_period, gcd};
pub(super) use walls::essentials;
pub(crate) use walls::{among_walls, walls_of, with_walls};
