//! Where cells live: coordinates, rectangles, topologies, and the limits on them.

mod hash;
pub(crate) mod huge_pages;
mod limit;
mod rect;
mod suffix;
mod topology;

pub(crate) use hash::{HashMap, HashSet};
pub use limit::{LimitError, default_memory_limit};
pub use rect::{COORDINATE_LIMIT, Cell, Rect};
pub use topology::{Axis, Edges, Topology, TopologyError};
