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

mod analyser;
mod bystanders;
mod census;
mod effort;
mod emitter;
mod error;
mod escapees;
mod fan;
mod fate;
mod gain;
mod growth_code;
mod identify;
mod identity;
// This serves the program and its benchmarks. It is no part of the API, and may change.
#[doc(hidden)]
pub mod index;
mod key;
mod kind;
mod lanes;
mod lifespan;
mod mechanism;
mod meeting;
mod naming;
mod object;
mod preset_emitters;
mod pulse;
mod rect_tree;
mod rhythm;
mod run;
mod separate;
mod settler;
mod shape;
mod sighting;
mod species;
mod statistics;
mod symmetry;
mod tracer;
mod traffic;
mod trend;
mod velocity;
mod walls;
mod wick;

pub use analyser::Analyser;
pub use census::{Census, Tally};
pub use emitter::{Emitter, Emitters, Stream};
pub use error::AnalysisError;
pub(crate) use fan::Fan;
pub(crate) use fate::Fates;
pub use gain::Gain;
pub use identity::{Attempt, Identity, Obstacle, Transient};
pub use kind::{Kind, KindError};
#[cfg(feature = "viewer")]
pub(crate) use meeting::time_to_wall;
pub use object::Object;
pub use sighting::Sighting;
pub use species::Species;
pub use statistics::Statistics;
pub(crate) use symmetry::orientations_of;
pub use trend::Trend;
pub use velocity::Velocity;
pub(crate) use velocity::{common_period, gcd};
pub(crate) use walls::{among_walls, walls_of, with_walls};
