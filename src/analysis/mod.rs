//! What a pattern is and what it is made of.
//!
//! Everything starts from an [`Analyser`], which holds a budget and a way to cancel.
//!
//! ```
//! use sparselife::analysis::{Analyser, Identity};
//! use sparselife::{CellSet, Pattern};
//!
//! let r_pentomino = Pattern::new(CellSet::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?);
//! let Identity::Transient(fate) = Analyser::new().identify(&r_pentomino)? else {
//!     panic!("it settles");
//! };
//! assert_eq!(fate.lifespan(), 1103);
//! let commonest = &fate.census().tallies()[0];
//! assert_eq!(commonest.species().apgcode(), Some("xs4_33"));
//! assert_eq!(commonest.objects().len(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// # The map
//
// Each part uses only those below it, and `tests/layers.rs` checks that.
//
// | Part            | The question that it answers                                              |
// |-----------------|---------------------------------------------------------------------------|
// | `index/`        | What is each entry of a library?                                          |
// | `names.rs`      | What is this thing called, and by whom?                                   |
// | `scene/`        | What is at this place of a large scene, and which ships have left it?     |
// | `statistics.rs` | How hot and how volatile is this oscillator?                              |
// | `analyser.rs`   | (The way in. It holds the limits, and passes each question on.)           |
// | `identify/`     | What is this whole pattern?                                               |
// | `emitter/`      | Is this growing pattern a gun, a puffer or a rake?                        |
// | `settler/`      | What does this small pattern end as, and when?                            |
// | `run.rs`        | (A universe that counts its work, and can go back.)                       |
// | `verdict/`      | (The answers of `identify/` and `emitter/`, as plain data.)               |
// | `separate/`     | Which objects are these cells, and will any two of them meet?             |
// | `object/`       | (One periodic thing: its phases, placement, lane, code and key.)          |
//
// # The way of one question
//
// `Analyser::identify` is given the Gosper gun. `identify/search.rs` first lets the settler try it,
// and then starts a `Run`. The cells never come back, so it is not periodic. `emitter/rhythm.rs` sees
// the population repeat its steps every 30 generations, and `emitter/mechanism/` tests that period.
// It has `separate/` split two states into objects and loose cells, finds that they differ by one
// glider, and has `separate/traffic.rs` prove that the gliders meet nothing. The result is an
// `Emitter` of `verdict/`, which `identify/preset_emitters.rs` names.

mod analyser;
mod effort;
mod emitter;
mod error;
mod identify;
// This serves the program and its benchmarks. It is no part of the API, and may change.
#[doc(hidden)]
pub mod index;
#[doc(hidden)]
pub mod names;
mod object;
mod run;
mod scene;
mod separate;
mod settler;
mod statistics;
mod verdict;

pub use analyser::Analyser;
pub use error::AnalysisError;
pub use object::{Census, Kind, KindError, Lane, Object, Species, Tally, Velocity};
pub(crate) use object::{
    Key, Physics, Shape, among_walls, common_period, gcd, islands, orientations_of, square,
    stands_alone, walls_of, with_walls,
};
pub use scene::Sighting;
#[doc(hidden)]
pub use scene::Tracker;
pub(crate) use scene::window;
pub(crate) use separate::Fan;
#[cfg(feature = "viewer")]
pub(crate) use separate::time_to_wall;
pub(crate) use settler::Classifier;
#[cfg(all(feature = "commands", not(browser)))]
pub(crate) use settler::quick::quick_ash;
pub use statistics::Statistics;
pub use verdict::{Attempt, Emitter, Emitters, Gain, Identity, Obstacle, Stream, Transient, Trend};
