//! Cells as a byte each, which is how the fast engines step most rules of many states.
//!
//! `planes.rs` goes between bytes and a `CellMap`. `lookup.rs` and `sets.rs` step a rule on the 3×3 block, and
//! `sums.rs` and `wide.rs` step Larger than Life. All work on `LANES` cells at a time, in loops of
//! fixed length that become vector instructions.

mod lanes;
mod lookup;
mod planes;
mod sets;
mod sums;
mod wide;

pub(super) use lanes::{LANES, lanes};
pub(super) use lookup::Lookup;
pub(super) use planes::{MapBuilder, bits_of, bytes_of_block, spread};
pub(super) use sums::Lane;
pub(super) use wide::{Sums, Wide};
