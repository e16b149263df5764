//! Collisions: all the ways in which a ship can hit a target, and the places where one of them fits.
//!
//! Whatever repeats is a [`Track`], which knows its cells at any time without running. So the shots
//! are listed, and the moment of contact is found, by arithmetic (`shots.rs`). Only then is each run,
//! as a soup is (`collider.rs`), and in streams if the target survives (`repeat.rs`). To use a collision in a scene is to find the move that lays one of its
//! two tracks onto something that is there, and to apply that move to the other (`part.rs`).

mod aim;
mod collider;
mod collision;
mod part;
mod repeat;
mod shots;
mod snap;
mod streams;
mod track;
mod trial;

pub use collider::{Collider, Wanted};
pub use collision::{Collision, Count};
pub use part::{Fit, Fits, Misfit, Part};
pub use streams::{Stream, Traffic};
pub use track::Track;
