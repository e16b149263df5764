//! The population along the timeline.
//!
//! Every generation that is shown is a sample, for free. While the graph is open, the gaps that
//! jumps have left are filled by a replay on another thread. Samples lie closer together near the
//! start, so that a logarithmic time axis is as smooth as a linear one.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};

use crate::{Pattern, StepError, Universe};

use super::Tools;
use crate::viewer::state::State;
use crate::viewer::task::Task;
use crate::viewer::timeline::{MarkId, Timeline};

/// A replay takes at least this many samples in all, and in each doubling of the age.
const SAMPLES: u64 = 512;
const SAMPLES_PER_DOUBLING: u64 = 16;
/// A gap of more strides than this is worth a replay.
const WIDEST_GAP: u64 = 8;
const MOST_SAMPLES: usize = 12_000;

/// Which axes are logarithmic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale {
    pub log_time: bool,
    pub log_population: bool,
}

/// A population, with the mark that it follows from: it holds for as long as that mark does.
type Sample = (MarkId, u128);

struct Replay {
    task: Task<Result<(), StepError>>,
    samples: Receiver<(u64, Sample)>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) is_open: bool,
    pub(super) scale: Scale,
    samples: BTreeMap<u64, Sample>,
    /// The revision last sampled, and the timeline's last mark and furthest generation then.
    seen: Option<(u64, MarkId, u64)>,
    replay: Option<Replay>,
    /// Whether there may be gaps that no replay has tried.
    is_unchecked: bool,
    failure: Option<StepError>,
}

/// The first and the furthest generation.
#[derive(Clone, Copy)]
struct Span(u64, u64);

impl Span {
    fn of(timeline: &Timeline) -> Self {
        Self(timeline.first_generation(), timeline.furthest_generation())
    }

    /// The generations from one sample to the next: a power of two, which suits HashLife.
    fn stride(self, generation: u64) -> u64 {
        let age = generation.saturating_sub(self.0);
        let stride = ((self.1 - self.0) / SAMPLES).min(age / SAMPLES_PER_DOUBLING);
        1 << stride.max(1).ilog2()
    }
}

impl Graph {
    pub(super) fn is_waiting(&self) -> bool {
        self.replay.is_some()
    }

    fn observe(&mut self, revision: u64, pattern: &Pattern, timeline: &Timeline) {
        let Span(first, furthest) = Span::of(timeline);
        let last_mark = timeline.mark_at(furthest);
        let before = self.seen.replace((revision, last_mark, furthest));
        if before == self.seen {
            return;
        }
        if before.is_some_and(|(_, mark, end)| mark != last_mark || end > furthest) {
            (self.replay, self.failure) = (None, None);
            self.samples.retain(|&at, (mark, _)| {
                (first..=furthest).contains(&at) && timeline.mark_at(at) == *mark
            });
        }
        let generation = pattern.generation();
        let sample = (timeline.mark_at(generation), pattern.cells().population());
        self.samples.insert(generation, sample);
        self.is_unchecked = true;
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

    fn hear(&mut self) {
        if let Some(replay) = &mut self.replay {
            let outcome = replay.task.poll();
            self.samples.extend(replay.samples.try_iter());
            if let Some(outcome) = outcome {
                (self.replay, self.failure) = (None, outcome.err());
            }
        }
    }
}

impl State {
    pub fn shows_graph(&self) -> bool {
        self.explorer.graph.is_open
    }

    pub fn graph_scale(&self) -> Scale {
        self.explorer.graph.scale
    }

    /// Generations and their populations, in order.
    pub fn populations(&self) -> impl Iterator<Item = (u64, u128)> {
        let samples = self.explorer.graph.samples.iter();
        samples.map(|(&at, &(_, population))| (at, population))
    }

    /// Why the graph has gaps, if it has.
    pub fn graph_remark(&self) -> Option<String> {
        let graph = &self.explorer.graph;
        let failure = (graph.failure).map(|cause| format!("Too large to fill in: {cause}"));
        failure.or(graph.is_waiting().then(|| "Filling in…".into()))
    }

    pub(super) fn keep_plotting(&mut self) {
        let (graph, present) = (&mut self.explorer.graph, &self.present);
        graph.observe(self.revision, &present.pattern, &present.timeline);
        graph.hear();
        if !graph.is_open {
            (graph.replay, graph.failure, graph.is_unchecked) = (None, None, true);
            return;
        }
        let is_free = graph.replay.is_none() && graph.failure.is_none() && self.work.is_none();
        let span = Span::of(&present.timeline);
        if is_free
            && std::mem::take(&mut graph.is_unchecked)
            && let Some((from, to)) = graph.gaps(span)
        {
            let (marks, options) = (present.timeline.marks_between(from, to), self.options);
            let (sender, samples) = mpsc::channel();
            let task = Task::spawn(move |progress| {
                let tools = Tools::new(options, progress);
                replay(&marks, to, span, &tools, |at, sample| {
                    let _ = sender.send((at, sample));
                })
            });
            graph.replay = Some(Replay { task, samples });
        }
    }
}

/// Runs each mark until the next, and the last until `end`.
fn replay(
    marks: &[(MarkId, Pattern)],
    end: u64,
    span: Span,
    tools: &Tools,
    report: impl Fn(u64, Sample),
) -> Result<(), StepError> {
    let ends = marks.iter().skip(1).map(|(_, next)| next.generation() - 1);
    for ((mark, start), end) in marks.iter().zip(ends.chain([end])) {
        let mut universe = Universe::with_options(start, tools.options);
        loop {
            let at = universe.generation();
            report(at, (*mark, universe.population()));
            if at >= end {
                break;
            }
            universe.step_with(span.stride(at).min(end - at), &tools.progress)?;
        }
    }
    Ok(())
}
