//! The words for the library's results, which the command line and the viewer share.

mod building;
mod collisions;
mod editing;
mod objects;
pub mod recipes;
mod text;

pub use building::{
    caption, facts_of_offer, facts_of_use, flight, limit, misfit, offer, outcome, use_of,
};
pub use collisions::{effect, result};
pub use editing::{difference, orientation, parts, place, refusal};
pub use objects::{commonest, find, kind_of, name_of, times, title, why_unknown, with_source};
pub use text::{cells, sentence, shortened, shown};
