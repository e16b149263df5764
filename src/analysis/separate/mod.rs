//! Which objects a set of cells is made of, and whether any of them will meet.
//!
//! `tracer.rs` watches the cells evolve to see which belong together, and `parts.rs` makes objects of
//! those that repeat. `parking.rs` spares it the quiet ones. `meeting.rs` answers for two objects, and `traffic.rs` for many.

mod ahead;
pub(super) mod bystanders;
mod fan;
mod meeting;
mod parking;
mod parts;
mod rect_tree;
mod tracer;
mod traffic;

pub(crate) use fan::Fan;
#[cfg(feature = "viewer")]
pub(crate) use meeting::time_to_wall;
pub(super) use meeting::{
    MOST_CELLS_IN_CYCLE, Sweep, any_meeting_with_wall, has_wall_ahead, misses_walls,
};
pub(super) use parts::{Parts, Separator, TRACING_WORK, USUAL_BYTES_PER_CELL, separate};
pub(super) use traffic::Traffic;
