//! Moving freely through time.
//!
//! A [`Timeline`] is a starting pattern and the edits made since, each a *mark* that holds the
//! whole pattern as it was just after the edit. The cells of any generation follow from the last
//! mark at or before it by running forwards, so going back needs no recording: it is a replay.
//!
//! The [`Simulator`] does the running. What it reports on the way is kept as [`Checkpoints`],
//! which only make replays shorter and may be forgotten at any time.

mod checkpoints;
mod marks;
mod simulator;

pub use checkpoints::Checkpoints;
pub use marks::{Gaps, Mark, MarkId, Snapshot, Timeline};
pub use simulator::{Report, Simulator, Stretch};
