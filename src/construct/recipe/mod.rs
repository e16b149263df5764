//! Recipes: gliders that come from afar and leave one object, or one constellation.
//!
//! A *step* is something that repeats, some gliders, and the thing that they leave. The *book* files steps
//! by what they make, and knows the fewest gliders for each thing. A *recipe* is laid out from its end: the
//! last step is placed onto the object, which fixes the thing that it needs, and so on back to nothing.
//!
//! Searches and files only propose steps. Each is run before it is filed, and so is each whole recipe.
//!
//! | File | What it has |
//! |---|---|
//! | `synthesis.rs` | the way in, and the recipe with its proof |
//! | `survey.rs`, `prospect.rs` | the long search that the built-in steps come from, and what it looks for |
//! | `triples.rs` | every collision of two and three gliders in a window, and the live search |
//! | `gathering.rs`, `sheet.rs` | the steps of a library, and of one pattern that shows several |
//! | `grouping.rs`, `linkage.rs` | which pieces of such a pattern may belong together |
//! | `plan.rs` | the order, the places and the times of the steps |
//! | `book.rs` | the steps that are known, and what each thing costs |
//! | `step.rs` | one step, and the run that proves it |
//! | `range.rs`, `bitmap.rs` | a quick look at what a collision leaves |
//! | `meeting.rs` | when a glider first meets something |

mod bitmap;
mod book;
mod gathering;
mod grouping;
mod linkage;
mod meeting;
mod plan;
mod prospect;
mod range;
mod sheet;
mod step;
mod survey;
mod synthesis;
mod triples;

pub use book::{Book, Source};
pub use gathering::Gatherer;
#[cfg(feature = "viewer")]
pub(crate) use step::has_gliders;
pub use survey::survey;
pub use synthesis::{Recipe, RecipeStep, USUAL_SEARCH_TIME, synthesize};
