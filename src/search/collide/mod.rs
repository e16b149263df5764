//! Collisions: all the ways in which a ship can hit a target.
//!
//! Both are an [`Object`](crate::analysis::Object), which knows its cells at any time without running. So
//! the shots are listed, and the moment of contact is found, by arithmetic (`shots.rs`). Only then is each
//! run, as a soup is (`collider.rs`), and in streams if the target survives (`repeat.rs`).
//!
//! `series.rs` has the targets that need several ships, and `conduit.rs` those that take or give a Herschel.

mod collider;
mod collision;
mod conduit;
mod repeat;
mod series;
mod sheet;
mod shots;
mod signal;
mod target;
mod timetable;

pub use collider::{Collider, Wanted};
pub(crate) use collision::RUN_UP;
pub use collision::{Collision, Count};
pub use conduit::{Conduit, Passage};
pub(crate) use repeat::Reaction;
pub use signal::{Signal, SignalKind};
pub use target::{object_in, object_of};
pub(crate) use timetable::Timetable;
