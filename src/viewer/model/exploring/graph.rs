//! The population along the timeline.
//!
//! Every generation that is shown is a sample, for free. While the graph is open, the gaps that
//! jumps have left are filled by a replay.

use std::collections::BTreeMap;

use crate::csv;
use crate::viewer::model::{Basis, Board, Compute, Context, Purpose, Replay, Sample, Span};
use crate::viewer::timeline::MarkId;

/// A gap of more strides than this is worth a replay.
const WIDEST_GAP: u64 = 8;
const MOST_SAMPLES: usize = 12_000;

/// Which axes are logarithmic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale {
    pub log_time: bool,
    pub log_population: bool,
}

#[derive(Default)]
pub struct Graph {
    pub is_open: bool,
    pub scale: Scale,
    samples: BTreeMap<u64, Sample>,
    /// The revision last sampled, and the timeline's last mark and furthest generation then.
    seen: Option<(Basis, MarkId, u64)>,
    /// Whether there are known to be no gaps.
    is_checked: bool,
    failure: Option<String>,
}

impl Graph {
    /// Generations and their populations, in order.
    pub fn populations(&self) -> impl Iterator<Item = (u64, u128)> {
        (self.samples.iter()).map(|(&at, sample)| (at, sample.population))
    }

    /// Every sample, as `run --every` prints them.
    pub fn to_csv(&self) -> String {
        let rows =
            (self.samples.values()).map(|it| csv::row(it.generation, it.population, it.bounds));
        [csv::HEADER.into()]
            .into_iter()
            .chain(rows)
            .map(|line| line + "\n")
            .collect()
    }

    /// Why the gaps cannot be filled.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn hear(&mut self, samples: Result<Vec<Sample>, String>) {
        match samples {
            Ok(samples) => (self.samples).extend(samples.iter().map(|&it| (it.generation, it))),
            Err(cause) => self.failure = Some(cause),
        }
    }

    pub(super) fn keep_up(&mut self, board: &Board, cx: &mut Context) {
        self.observe(board, cx);
        if !self.is_open {
            self.failure = None;
            return cx.jobs.cancel(Purpose::Graph);
        }
        let is_busy = cx.jobs.has(Purpose::Graph) || cx.jobs.has(Purpose::Jump);
        if self.is_checked || is_busy || self.failure.is_some() {
            return;
        }
        match self.gaps(Span::of(board.timeline())) {
            None => self.is_checked = true,
            Some((from, to)) => {
                let task = Compute::Replay(Box::new(Replay::new(board.timeline(), from, to)));
                cx.start_on(Basis::Document(board.document()), task);
            }
        }
    }

    fn observe(&mut self, board: &Board, cx: &mut Context) {
        let (timeline, generation) = (board.timeline(), board.generation());
        let (Span(first, furthest), last_mark) = (Span::of(timeline), timeline.last_mark().id);
        let before = self.seen.replace((board.revision(), last_mark, furthest));
        if before == self.seen {
            return;
        }
        if before.is_some_and(|(_, mark, end)| mark != last_mark || end > furthest) {
            cx.jobs.cancel(Purpose::Graph);
            self.failure = None;
            self.samples.retain(|&at, sample| {
                (first..=furthest).contains(&at) && timeline.mark_at(at).id == sample.mark
            });
        }
        let sample = Sample {
            generation,
            mark: timeline.mark_at(generation).id,
            population: board.pattern().cells().population(),
            bounds: board.pattern().cells().bounds(),
        };
        self.samples.insert(generation, sample);
        self.is_checked = false;
        if self.samples.len() > MOST_SAMPLES {
            self.thin(Span::of(timeline));
        }
    }

    /// Keeps one sample in each stride, and the last.
    fn thin(&mut self, span: Span) {
        let mut next = 0;
        self.samples.retain(|&at, _| {
            let is_kept = at >= next || at == span.1;
            if is_kept {
                next = at.saturating_add(span.stride(at));
            }
            is_kept
        });
    }

    /// From the start of the first wide gap to the end of the last.
    fn gaps(&self, span: Span) -> Option<(u64, u64)> {
        let known = || self.samples.keys().copied();
        let pairs = ([span.0].into_iter().chain(known())).zip(known().chain([span.1]));
        let mut wide = pairs.filter(|&(from, to)| (to - from) / WIDEST_GAP > span.stride(from));
        let first = wide.next()?;
        Some((first.0, wide.last().unwrap_or(first).1))
    }
}
