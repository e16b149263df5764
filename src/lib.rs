//! Conway's Game of Life, and the other rules that people share, on an unbounded plane or a bounded grid.
//!
//! A [`Pattern`] is a snapshot: a [`CellSet`] with its [`Rule`], [`Topology`] and generation. It is
//! cheap to clone, and stores repeated regions once. A [`Universe`] sets a pattern in motion, with
//! the [`Engine`] that suits it. Under a rule such as LifeHistory or WireWorld the cells have [`States`]
//! as well, which a [`CellMap`] holds.
//!
//! ```
//! use sparselife::analysis::{Analyser, Kind};
//! use sparselife::format::{self, Format};
//! use sparselife::library::Library;
//! use sparselife::{Cell, Universe};
//!
//! // Read a glider, fly it far, and write it out again.
//! let glider = format::read(b"x = 3, y = 3\nbo$2bo$3o!")?.pattern;
//! let mut universe = Universe::new(&glider);
//! universe.step(4_000_000_000)?;
//! assert_eq!(universe.population(), 5);
//! assert!(universe.cells().contains(Cell::new(1_000_000_001, 1_000_000_000)));
//! let rle = format::to_text(&universe.to_pattern(), Format::Rle, 1000)?;
//! assert!(rle.starts_with("#CXRLE Pos=1000000000,1000000000 Gen=4000000000"));
//!
//! // Ask what a preset is.
//! let gun = Library::presets().require("Gosper glider gun")?;
//! assert_eq!(Analyser::new().identify(gun.pattern())?.kind(), Kind::Gun);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | What it does |
//! |---|---|
//! | [`format`](mod@format) | reads and writes RLE, plaintext, Life 1.06, macrocell and more |
//! | [`library`] | JSON libraries, folders of patterns, and the presets |
//! | [`analysis`] | says what a pattern is, and counts its objects |
//! | [`render`] | draws cells as pixels, PNG and GIF, without a window |
//!
//! # Conventions
//!
//! - x grows rightward and y downward, as far as ±[`COORDINATE_LIMIT`]. A generation is a `u64`, and
//!   a population a `u128`. Passing a limit is a [`LimitError`]; nothing wraps around.
//! - The library never prints or exits. Bad input gives a typed error, and doubtful input a warning.
//! - [`Options`] limit the threads and the memory. A [`Progress`] follows long work from another
//!   thread, and cancels it.
//!
//! # Features
//!
//! The features only add the `sparselife` program: `cli` its command line, and `viewer`, the
//! default, its window too. Depend on the library with `default-features = false`.

pub mod analysis;
mod engine;
pub mod format;
mod grid;
pub mod library;
mod pattern;
pub mod render;
mod rule;
mod sys;
mod universe;

// These serve the program, the Python package and the benchmarks. They are no part of the API, and may change.
#[cfg(all(feature = "commands", not(browser)))]
#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod construct;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod csv;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod link;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod search;
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod viewer;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod words;

pub use engine::{Engine, Options};
pub use grid::{
    Axis, Budget, COORDINATE_LIMIT, Cell, Edges, LimitError, Progress, Rect, StepError, Topology,
    TopologyError,
};
pub use pattern::{CellMap, CellSet, Info, Orientation, Pattern, Placement};
pub use rule::{Rule, RuleError, RuleFamily, State, States};
pub use sys::default_memory_limit;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub use sys::{entropy, folders::Folders};
pub use universe::Universe;
