//! Questions about one part of a scene, whose cost does not depend on how large the rest is.

mod escapees;
mod group;
mod sighting;
mod tracker;

pub use sighting::Sighting;
pub(crate) use sighting::window;
pub use tracker::Tracker;
