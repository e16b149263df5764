//! Many small runs: random soups, made and counted as Catagolue does it, and [collisions](collide).
//!
//! A [`Search`] runs the soups of one root and adds what they leave to a [`Haul`]. A haul is the
//! same whichever threads or machines ran which of its soups, and in whatever order.

mod code;
pub mod collide;
mod error;
mod file;
mod haul;
mod library;
mod ranges;
mod read;
mod seed;
mod soup;
mod soups;
mod text;

pub use error::SearchError;
pub use file::SearchFile;
pub use haul::{Find, Haul, LongLife};
pub use seed::{Root, Seed};
pub use soup::{Soup, Symmetry};
pub use soups::Search;
