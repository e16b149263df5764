//! Larger than Life: a cell's fate depends on a total over a wide neighbourhood.
//!
//! Every notation comes down to `Terms`, in which the centre counts only if it has a weight of its
//! own. The *total* that engines work out is the sum of each neighbour's weight times its state's
//! value. Values are counted from that of state 0, so empty space has a total of 0. B0 is run as
//! `near.rs` describes, by changing the conditions.

mod notation;
mod rule;
mod shape;

pub(super) use notation::{is_meant_by, parse};
pub(crate) use rule::Larger;
