//! Tiles for many short runs, one after another: a field of fixed size that is quick to wipe.
//!
//! The tiles, their two phases and their sleep are those of the tile engine. What a small pattern
//! cannot afford is left out: a tile is found by its *place* in a table of 256×256 and not by
//! hashing, nothing is ever swept, and there are no threads, edges or history. A tile gets a *slot*
//! when it is first computed, and slot 0 is always empty.
//!
//! The field moves in *beats* of two passes, so it is always seen in the even phase.
//!
//! Invariants between beats:
//! - A tile that is not awake, or has no slot, already holds what computing it would give.
//! - `is_awake` is set for exactly the places in `awake`.
//! - No tile on the border of the table has a slot, unless `has_overflowed`.

mod cycle;
#[cfg(all(feature = "commands", not(browser)))]
mod dash;
mod pass;
mod table;

pub(crate) use cycle::Spot;
#[cfg(all(feature = "commands", not(browser)))]
pub(crate) use dash::dash;
pub(crate) use table::{Field, Glimpse};
