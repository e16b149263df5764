//! The frames that were shown before this one.

use std::collections::VecDeque;

use super::bitmap::MOST_FRAMES;
use crate::pattern::CellSet;

/// Frames beyond this many bytes are forgotten, so huge patterns have shorter trails.
const MEMORY_BUDGET: usize = 256 << 20;

/// The last few frames of a run, from which a [`Scene`](super::Scene) takes ages and trails.
///
/// Ages are counted in recorded frames, up to 15, however many generations lie between them.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The latest first, each with its size in bytes.
    frames: VecDeque<(CellSet, usize)>,
    generation: u64,
}

impl History {
    /// The most frames before the latest that are kept.
    pub const FRAMES: usize = MOST_FRAMES;

    /// A history with no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the frame that is about to be drawn. The same generation again replaces the latest
    /// frame, as after an edit, and an earlier one starts the history afresh.
    pub fn record(&mut self, generation: u64, cells: &CellSet) {
        self.record_within(
            generation,
            cells,
            CellSet::memory_use([cells]),
            MEMORY_BUDGET,
        );
    }

    /// As `record`, for cells that are known to take `bytes`, and with a budget of the caller's.
    pub(crate) fn record_within(
        &mut self,
        generation: u64,
        cells: &CellSet,
        bytes: usize,
        budget: usize,
    ) {
        if generation < self.generation {
            self.clear();
        } else if generation == self.generation {
            self.frames.pop_front();
        }
        self.generation = generation;
        self.frames.push_front((cells.clone(), bytes));
        let mut total = 0;
        let affordable = self.frames.iter().take_while(|(_, bytes)| {
            total += bytes;
            total <= budget
        });
        let kept = affordable.count().min(MOST_FRAMES + 1);
        self.frames.truncate(kept);
    }

    /// Forgets every frame, as when another pattern is loaded.
    pub fn clear(&mut self) {
        self.frames.clear();
    }

    /// The frames before the latest, going back in time.
    pub(super) fn earlier(&self) -> Vec<&CellSet> {
        self.frames.iter().skip(1).map(|(cells, _)| cells).collect()
    }
}
