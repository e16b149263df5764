//! Cells for many short runs, one after another: a field that is quick to wipe, and that computes
//! little more than what changes.
//!
//! The plane is cut into upright *strips* of 26 columns, and their rows are taken in *pairs*. There
//! are two phases, three cells apart, as in the tile engine. But no tile is fixed. Each pair has a
//! bit that says whether it is *awake*, and a pass puts a window on the first awake pair of a strip,
//! wherever that is, and then on the next that is left. A soup needs a quarter fewer windows than
//! tiles. There is no hashing, and there are no threads, edges or history.
//!
//! - `place.rs`: where a pair lies. 64 pairs of a strip are a *block*, whose bits are one word.
//! - `blocks.rs`: which pairs are awake, and which have ever been.
//! - `planes.rs`: the cells, in arrays that grow with the blocks in use.
//!
//! The field moves in *beats* of two passes, so it is always seen in the even phase.
//!
//! Invariants between passes:
//! - A pair that is not awake already holds what computing it would give. So a window may cover it.
//! - Every live cell, and every pair that reads one, is in a pair that is awake or has been.
//! - The planes have room for the blocks in use, and a margin for the windows of one more pass.

mod blocks;
mod changes;
mod cycle;
#[cfg(all(feature = "commands", not(browser)))]
mod dash;
mod islands;
mod pass;
mod place;
mod planes;
mod read;
mod state;

pub(crate) use changes::Change;
#[cfg(all(feature = "commands", not(browser)))]
pub(crate) use dash::dash;
pub(crate) use islands::Patch;
pub(crate) use state::Field;
