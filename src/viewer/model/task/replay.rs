//! Runs a timeline again, to sample its population.
//!
//! Samples lie closer together near the start, so that a logarithmic time axis is as smooth as a
//! linear one.

use std::collections::VecDeque;

use super::tools::Tools;
use crate::viewer::timeline::{MarkId, Timeline};
use crate::{Pattern, Rect, StepError, Universe};

/// A replay takes at least this many samples in all, and in each doubling of the age.
const SAMPLES: u64 = 512;
const SAMPLES_PER_DOUBLING: u64 = 16;

/// A generation's population. It holds for as long as the mark that it follows from does.
#[derive(Clone, Copy)]
pub struct Sample {
    pub generation: u64,
    pub mark: MarkId,
    pub population: u128,
    pub bounds: Option<Rect>,
}

/// The first and the furthest generation of a timeline.
#[derive(Clone, Copy)]
pub struct Span(pub u64, pub u64);

impl Span {
    pub fn of(timeline: &Timeline) -> Self {
        Self(timeline.first_generation(), timeline.furthest_generation())
    }

    /// The generations from one sample to the next: a power of two, which suits HashLife.
    pub fn stride(self, generation: u64) -> u64 {
        let age = generation.saturating_sub(self.0);
        let stride = ((self.1 - self.0) / SAMPLES).min(age / SAMPLES_PER_DOUBLING);
        1 << stride.max(1).ilog2()
    }
}

/// Runs each mark until the next, and the last until `end`.
pub struct Replay {
    marks: VecDeque<(MarkId, Pattern)>,
    end: u64,
    span: Span,
    /// The first of the marks, once it is under way.
    universe: Option<Universe>,
}

impl Replay {
    pub fn new(timeline: &Timeline, from: u64, end: u64) -> Self {
        let range = timeline.mark_at(from).generation()..=end;
        let marks = (timeline.marks()).filter(|mark| range.contains(&mark.generation()));
        let marks = marks.map(|mark| (mark.id, mark.pattern().clone()));
        Self {
            marks: marks.collect(),
            end,
            span: Span::of(timeline),
            universe: None,
        }
    }

    /// The next sample, or `None` when all have been taken.
    pub fn next_sample(&mut self, tools: &Tools) -> Result<Option<Sample>, StepError> {
        let Some((mark, start)) = self.marks.front() else {
            return Ok(None);
        };
        let end = (self.marks.get(1)).map_or(self.end, |(_, next)| next.generation() - 1);
        if let Some(universe) = &mut self.universe {
            let at = universe.generation();
            universe.step(self.span.stride(at).min(end - at))?;
        }
        let universe = self
            .universe
            .get_or_insert_with(|| Universe::within(start, &tools.budget));
        let sample = Sample {
            generation: universe.generation(),
            mark: *mark,
            population: universe.population(),
            bounds: universe.bounds(),
        };
        if sample.generation >= end {
            self.marks.pop_front();
            self.universe = None;
        }
        Ok(Some(sample))
    }
}
