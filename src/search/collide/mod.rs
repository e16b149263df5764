//! Collisions: all the ways in which a ship can hit a target.
//!
//! Both are an [`Object`](crate::analysis::Object), which knows its cells at any time without running. So
//! the shots are listed, and the moment of contact is found, by arithmetic (`shots.rs`). Only then is each
//! run, as a soup is (`collider.rs`), and in streams if the target survives (`repeat.rs`).

mod collider;
mod collision;
mod repeat;
mod shots;
mod target;

pub use collider::{Collider, Wanted};
pub(crate) use collision::RUN_UP;
pub use collision::{Collision, Count};
pub(crate) use repeat::Reaction;
pub use target::{object_in, object_of};
