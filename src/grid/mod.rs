//! Where cells live: coordinates, rectangles, topologies, and the limits on them.

mod budget;
mod budget_map;
mod hash;
mod limit;
mod progress;
mod rect;
mod suffix;
mod topology;

pub use budget::Budget;
pub(crate) use budget::Reservation;
pub(crate) use budget_map::BudgetMap;
pub(crate) use hash::{ByPatch, HashMap, HashSet, table_bytes};
pub use limit::LimitError;
pub(crate) use limit::describe_size;
pub use progress::{Progress, StepError};
pub use rect::{COORDINATE_LIMIT, Cell, Rect};
pub use topology::{Axis, Edges, Topology, TopologyError};
