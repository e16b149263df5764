//! Where cells live: coordinates, rectangles, topologies, and the limits on them.

mod budget;
mod hash;
mod limit;
mod progress;
mod rect;
mod suffix;
mod topology;

pub use budget::Budget;
pub(crate) use budget::Reservation;
pub(crate) use hash::{HashMap, HashSet};
pub use limit::LimitError;
pub use progress::{Progress, StepError};
pub use rect::{COORDINATE_LIMIT, Cell, Rect};
pub use topology::{Axis, Edges, Topology, TopologyError};
