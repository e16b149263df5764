//! Building with objects: where a part works, what a ship can make, and what a change leads to.
//!
//! To use a collision in a scene is to find the placement that lays one of its two objects onto something
//! that is there, and to give the other the same placement. A collision only proposes a place. It is
//! offered once the whole scene has been run with the part in it. All answers are plain data, which
//! `words/` puts into sentences.
//!
//! | File | The question that it answers |
//! |---|---|
//! | `course.rs` | What are these cells, and which way do their ships go? |
//! | `offers.rs` | Where near the pointer could they be put? It asks the next four. |
//! | `snap.rs` | Where does a part that stays put survive a stream? |
//! | `aim.rs` | From where does a ship make each of its results out of an object? |
//! | `attach.rs` | Where does a conduit take the Herschel of another part? |
//! | `gunnery.rs` | From where does a gun fire into what lies ahead of it? |
//! | `uses.rs` | What is this pattern good for as a part? |
//! | `traffic.rs` | Which streams pass through this area? |
//! | `trial.rs` | Does a collision happen in the scene as it does alone? |
//! | `reactions.rs` | What does this part do to a glider? |
//! | `preview.rs` | What becomes of the scene with these cells in it? |
//! | `soup.rs` | Which soup shows this rule at its liveliest? |
//! | `edit/` | What is here, where else is it, and where was it before? |
//! | `circuit/` | Which parts take this stream there, or make a gun of this period? |
//! | `recipe/` | Which gliders make this? |
//! | `glider.rs` | (A glider as numbers, for the last two.) |

mod aim;
mod attach;
mod cells;
mod circuit;
mod course;
mod edit;
mod error;
mod glider;
mod gunnery;
mod offers;
mod part;
mod preview;
mod reactions;
mod recipe;
mod snap;
mod soup;
mod strip;
mod traffic;
mod trial;
mod uses;

pub use cells::{folded, unfolded};
pub use circuit::{Goal, Gun, LONGEST_PERIOD, SHORTEST_PERIOD, Wiring, gun, route};
pub use course::{Course, Subject, course, rephased};
pub use edit::{
    Copies, Difference, Fraction, Piece, Place, Tiling, find, group_around, line_of, piece_at,
    retimed, rewound,
};
pub use error::{BuildError, NoRecipe, NoRoute, Obstruction, Searched};
pub use gunnery::{Shot, Target};
pub use offers::{Effect, Held, Holding, Limit, Offer, Offers, use_in_place};
pub use part::{Ending, Exit, Fit, Fits, Misfit, Part};
pub use preview::{Horizon, Outcome, Route, preview};
pub use reactions::{Reactions, reactions};
#[cfg(feature = "viewer")]
pub(crate) use recipe::has_gliders;
pub use recipe::{
    Book, Gatherer, Recipe, RecipeStep, Source, USUAL_SEARCH_TIME, survey, synthesize,
};
pub use soup::suitable_soup;
pub use strip::Strip;
pub use traffic::{Stream, Traffic};
pub use uses::{is_of_use, roles_of};
