//! Conway's Game of Life on an unbounded plane.

pub mod analysis;
mod engine;
pub mod format;
mod grid;
pub mod library;
mod pattern;
pub mod render;
mod rule;
mod universe;

pub use engine::{Engine, Options, Progress, StepError};
pub use grid::{
    Axis, COORDINATE_LIMIT, Cell, Edges, LimitError, Rect, Topology, TopologyError,
    default_memory_limit,
};
pub use pattern::{CellSet, Info, Orientation, Pattern};
pub use rule::{Rule, RuleError, RuleFamily};
pub use universe::Universe;
