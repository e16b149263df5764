//! What to film, so that a GIF loops: how many frames, how far apart, and how the camera moves.

use anyhow::{Context, Result};

use super::framing;
use crate::analysis::{Analyser, AnalysisError, Emitter, Identity, Transient, gcd};
use crate::commands::values::MOST_FRAMES;
use crate::number::grouped;
use crate::render::Camera;
use crate::{Progress, Rect, States, StepError, Universe};

/// Longer periods and lives are filmed in larger steps.
const MOST_USUAL_FRAMES: u64 = 400;

const MOST_DIVISORS_TRIED: usize = 1 << 16;
const FRAMES_WHEN_UNKNOWN: u64 = 100;
/// Frames after a pattern has settled, so that the end can be seen.
const CLOSING_FRAMES: u64 = 12;
/// Cells around a gun or puffer, in which its output is seen.
const ROOM_FOR_OUTPUT: u64 = 18;
/// A puffer's wake can burn for thousands of cells, and is followed only so far.
const LONGEST_WAKE: u64 = 320;

/// The fields are the options of the same names.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub frames: Option<u64>,
    pub step: Option<u64>,
    pub fps: Option<f64>,
    /// Whether the camera moves with the pattern.
    pub follows: Option<bool>,
}

impl Timing {
    /// A short loop flickers unless it is slow.
    pub(super) fn fps(&self, story: &Storyboard) -> f64 {
        self.fps
            .unwrap_or(f64::from(story.frames / 2).clamp(5.0, 25.0))
    }

    /// The frames and the step that cover a period exactly, if the options allow it.
    fn for_period(&self, period: u64) -> (u64, u64) {
        let least = period.div_ceil(MOST_USUAL_FRAMES);
        let divisor = || {
            let mut steps = (least..least.saturating_mul(8)).take(MOST_DIVISORS_TRIED);
            steps.find(|&step| period.is_multiple_of(step))
        };
        let step = match (self.step, self.frames) {
            (Some(step), _) => step,
            (None, Some(_)) => 1,
            (None, None) => divisor().unwrap_or(least),
        };
        let whole_loop = period / gcd(period, step);
        let frames = match self.frames {
            Some(frames) => frames,
            None if whole_loop <= 2 * MOST_USUAL_FRAMES => whole_loop,
            None => period.div_ceil(step),
        };
        (frames.min(MOST_FRAMES), step)
    }

    fn for_life(&self, lifespan: Option<u64>) -> (u64, u64) {
        let (None, Some(lifespan)) = (self.frames, lifespan) else {
            return (
                self.frames.unwrap_or(FRAMES_WHEN_UNKNOWN),
                self.step.unwrap_or(1),
            );
        };
        // With an odd step, blinkers blink.
        let step = self.step.unwrap_or((lifespan / MOST_USUAL_FRAMES) | 1);
        (
            (lifespan / step).min(2 * MOST_USUAL_FRAMES) + CLOSING_FRAMES,
            step,
        )
    }
}

pub(super) struct Storyboard {
    pub frames: u32,
    pub step: u64,
    /// How far the camera moves in each `period`.
    pub displacement: (i64, i64),
    pub period: u64,
    /// Whether the frame after the last is the first again.
    pub repeats: bool,
    /// What the first frame should show for the others to show enough.
    pub subject: Option<Rect>,
    start: u64,
    emitter: Option<Emitter>,
}

impl Storyboard {
    /// Plans a film that starts from the universe as it is, and leaves it so.
    pub fn plan(
        universe: &mut Universe,

        timing: &Timing,
        region: Option<Rect>,
        progress: &Progress,
    ) -> Result<Self> {
        let pattern = universe.to_pattern();
        // The analysis may need all the memory that the engines have.
        let (options, budget) = universe.resources();
        let budget = budget.clone();
        *universe = Universe::with_budget(&pattern, options, &budget);
        let analyser = Analyser::new()
            .with_options(options)
            .within(&budget)
            .with_progress(progress);
        let identity = match analyser.identify(&pattern) {
            Err(AnalysisError::Cancelled) => return Err(StepError::Cancelled.into()),
            // What cannot be analysed can still be filmed.
            outcome => outcome.ok(),
        };
        let velocity = match &identity {
            Some(Identity::Emitter(emitter)) => Some(emitter.film_velocity()),
            other => other.as_ref().and_then(Identity::velocity),
        };
        let transient = match &identity {
            Some(Identity::Transient(transient)) => Some(transient),
            _ => None,
        };
        // An envelope and marks stay where they are, so a moving film of them does not loop.
        let is_plain = !matches!(pattern.states(), States::History | States::Super);
        let is_followed = is_plain || timing.follows == Some(true);
        let velocity = velocity.filter(|velocity| is_followed || !velocity.is_moving());
        let (frames, step) = match velocity {
            Some(velocity) => timing.for_period(velocity.period()),
            None => timing.for_life(transient.map(Transient::lifespan)),
        };
        let fixed = region.or(framing::whole_grid(universe));
        let follows = timing.follows.unwrap_or(fixed.is_none());
        let steady = velocity.filter(|velocity| follows || !velocity.is_moving());
        let length = u128::from(frames) * u128::from(step);
        let mut story = Self {
            frames: frames as u32,
            step,
            displacement: steady.map_or((0, 0), |velocity| (velocity.dx(), velocity.dy())),
            period: steady.map_or(1, |velocity| velocity.period()),
            repeats: steady.is_some_and(|velocity| {
                length.is_multiple_of(velocity.period().into())
                    && (is_plain || !velocity.is_moving())
            }),
            subject: fixed,
            start: pattern.generation(),
            emitter: None,
        };
        if let (Some(Identity::Emitter(emitter)), Some(_)) = (&identity, steady) {
            story.subject = fixed.or(Some(with_output(emitter)));
            story.emitter = Some(emitter.clone());
        }
        if story.subject.is_none() {
            let swept = story.swept_area(universe, progress)?;
            story.subject = swept;
            if let (Some(transient), Some(start)) = (transient, pattern.cells().bounds())
                && let (Some(core), Some(swept)) = (core_of(transient, start), swept)
            {
                story.subject = Some(swept.intersection(core).unwrap_or(swept));
            }
            universe.load(&pattern);
        }
        Ok(story)
    }

    /// The generations to run before filming, so that an emitter's output fills the view.
    pub fn lead_in(&self, camera: &Camera) -> u64 {
        let from = |emitter: &Emitter| emitter.loops_from(camera.visible().grown(1));
        self.emitter
            .as_ref()
            .map_or(0, |emitter| from(emitter) - self.start)
    }

    /// The rectangle around all the frames, as the moving camera sees them.
    fn swept_area(&self, universe: &mut Universe, progress: &Progress) -> Result<Option<Rect>> {
        let mut swept = framing::all_that_shows(universe);
        for _ in 1..self.frames {
            advance(universe, self.step, progress)?;
            let elapsed = i128::from(universe.generation() - self.start);
            let back = |cells: i64| (-i128::from(cells) * elapsed / i128::from(self.period)) as i64;
            let (dx, dy) = self.displacement;
            let seen = universe
                .bounds()
                .and_then(|bounds| bounds.translated(back(dx), back(dy)));
            swept = swept.into_iter().chain(seen).reduce(Rect::union);
        }
        Ok(swept)
    }
}

/// Steps, and says in an error how far it got.
pub fn advance(universe: &mut Universe, generations: u64, progress: &Progress) -> Result<()> {
    let outcome = universe.step_with(generations, progress);
    outcome.with_context(|| format!("stopped at generation {}", grouped(universe.generation())))
}

/// An emitter's mechanism, and the beginning of each of its streams or of its wake.
fn with_output(emitter: &Emitter) -> Rect {
    let (body, own) = (emitter.body(), emitter.velocity());
    let reach = match own.is_moving() {
        true => 3 * ROOM_FOR_OUTPUT,
        false => ROOM_FOR_OUTPUT + body.width().max(body.height()) / 8,
    };
    let outputs = emitter.streams().iter().chain(emitter.debris());
    let ends = outputs.filter_map(|stream| {
        let theirs = stream.species().velocity();
        let speed = |cells: i64, period: u64| cells as f64 / period as f64;
        let dx = speed(theirs.dx(), theirs.period()) - speed(own.dx(), own.period());
        let dy = speed(theirs.dy(), theirs.period()) - speed(own.dy(), own.period());
        let time = reach as f64 / dx.abs().max(dy.abs());
        let start = Rect::from_corners(stream.position(), stream.position()).grown(2);
        start.translated((dx * time) as i64, (dy * time) as i64)
    });
    let all = ends.fold(body, Rect::union);
    if !own.is_moving() {
        return all;
    }
    let front = |cells: i64, first: i64, last: i64| match cells.signum() {
        1 => (last, last),
        -1 => (first, first),
        _ => (first, last),
    };
    let (left, right) = front(own.dx(), body.left(), body.right());
    let (top, bottom) = front(own.dy(), body.top(), body.bottom());
    let wake = LONGEST_WAKE.max(2 * body.width().min(body.height()));
    let near = Rect::from_corners((left, top), (right, bottom)).grown(wake);
    all.intersection(near).unwrap_or(all)
}

/// Where a pattern starts and what it leaves, with some room but without the ships that escape.
fn core_of(transient: &Transient, start: Rect) -> Option<Rect> {
    let objects = transient
        .census()
        .tallies()
        .iter()
        .flat_map(|tally| tally.objects());
    let staying = objects.filter(|object| !object.velocity().is_moving());
    let core = staying
        .map(|object| object.bounds())
        .reduce(Rect::union)?
        .union(start);
    Some(core.grown(ROOM_FOR_OUTPUT))
}
