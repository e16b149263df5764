//! Running, stepping and jumping, forwards and back.

use std::time::Duration;

use crate::{LimitError, Pattern};

use super::history::Label;
use super::speed::{Speed, Speedometer};
use super::{Notice, State, Work};
use crate::number::grouped;
use crate::viewer::timeline::News;

/// How long an accelerating run stays at each speed.
const ACCELERATION_INTERVAL: Duration = Duration::from_millis(400);
/// A run makes up for slow frames, but not for more than this many seconds.
const LONGEST_CATCH_UP: f64 = 0.15;

pub(super) const SCRUB: Label = "move along the timeline";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    /// Runs that way, or pauses if already doing so.
    Toggle(Direction),
    /// Pauses if running, and otherwise moves by one generation.
    Generation(Direction),
    /// Pauses if running, and otherwise moves by one step of the present speed.
    Step(Direction),
    GoTo(u64),
    /// As `GoTo`, but a series of them is undone as one.
    Scrub(u64),
    ToFirst,
    ToFurthest,
    /// Goes back to the pattern as it was before it ran, and forgets the edits made since.
    Reset,
    Faster,
    Slower,
    SetSpeed(Speed),
    ToggleAcceleration,
}

struct Run {
    direction: Direction,
    /// Steps that are due, with the fraction of the next.
    steps_due: f64,
    last_acceleration: Duration,
    speedometer: Speedometer,
}

pub(super) struct Playback {
    run: Option<Run>,
    speed: Speed,
    accelerates: bool,
}

impl Playback {
    pub(super) fn new() -> Self {
        Self {
            run: None,
            speed: Speed::NORMAL,
            accelerates: false,
        }
    }
}

impl State {
    pub fn is_running(&self) -> bool {
        self.playback.run.is_some()
    }

    pub fn direction(&self) -> Option<Direction> {
        self.playback.run.as_ref().map(|run| run.direction)
    }

    pub fn speed(&self) -> Speed {
        self.playback.speed
    }

    pub fn accelerates(&self) -> bool {
        self.playback.accelerates
    }

    /// The generations a second that the present run achieves.
    pub fn measured_speed(&self) -> Option<f64> {
        let run = self.playback.run.as_ref()?;
        run.speedometer.generations_per_second()
    }

    pub fn has_past(&self) -> bool {
        self.generation() > self.timeline().first_generation()
    }

    pub(super) fn generation(&self) -> u64 {
        self.pattern().generation()
    }

    pub(super) fn play(&mut self, command: Play) {
        match command {
            Play::Toggle(direction) => self.toggle_run(direction),
            // A step back is wanted even from a run: it is how one catches what just went by.
            Play::Generation(Direction::Forwards) | Play::Step(Direction::Forwards)
                if self.is_running() =>
            {
                self.halt();
            }
            Play::Generation(direction) => self.step(direction, 1),
            Play::Step(direction) => self.step(direction, self.speed().step()),
            Play::GoTo(generation) => self.go_to("jump", generation),
            Play::Scrub(generation) => self.scrub(generation),
            Play::ToFirst => self.go_to("jump", self.timeline().first_generation()),
            Play::ToFurthest => self.go_to("jump", self.timeline().furthest_generation()),
            Play::Reset => self.reset(),
            Play::Faster => self.playback.speed = self.speed().faster(),
            Play::Slower => self.choose_speed(self.speed().slower()),
            Play::SetSpeed(speed) => self.choose_speed(speed),
            Play::ToggleAcceleration => self.playback.accelerates ^= true,
        }
    }

    /// Pauses and drops all work in progress. The board stays as it is shown.
    pub(super) fn halt(&mut self) {
        self.playback.run = None;
        self.abandon_work();
    }

    fn choose_speed(&mut self, speed: Speed) {
        if self.is_running() && self.work.is_none() && speed < self.speed() {
            // The step under way may be a very long one.
            self.traveller.cancel();
        }
        (self.playback.speed, self.playback.accelerates) = (speed, false);
    }

    fn toggle_run(&mut self, direction: Direction) {
        let was = self.direction();
        self.halt();
        self.history.close();
        if was.is_none() || (was != Some(direction) && direction == Direction::Backwards) {
            self.playback.run = Some(Run {
                direction,
                steps_due: 1.0,
                last_acceleration: self.now,
                speedometer: Speedometer::default(),
            });
        }
    }

    fn step(&mut self, direction: Direction, generations: u64) {
        let pending = self.traveller.target().filter(|_| !self.is_running());
        let from = pending.unwrap_or(self.generation());
        if let Some(target) = self.target_of_step(from, direction, generations) {
            self.go_to("step", target);
        }
    }

    /// Where a step leads; at either end of time, a pause and a notice instead.
    fn target_of_step(&mut self, from: u64, direction: Direction, by: u64) -> Option<u64> {
        let first = self.timeline().first_generation();
        let notice = match direction {
            Direction::Forwards if from < u64::MAX => return Some(from.saturating_add(by)),
            Direction::Backwards if from > first => {
                return Some(from.saturating_sub(by).max(first));
            }
            Direction::Forwards => limit_notice(LimitError::Generation),
            Direction::Backwards => Notice::info("This is the start of the timeline"),
        };
        self.playback.run = None;
        self.notify(notice);
        None
    }

    fn go_to(&mut self, label: Label, target: u64) {
        let first = self.timeline().first_generation();
        if target < first {
            let text = format!("The timeline starts at generation {}", grouped(first));
            self.notify(Notice::info(text));
        }
        self.history.close();
        self.travel(label, target);
    }

    fn scrub(&mut self, target: u64) {
        if self.traveller.target() != Some(target) {
            self.travel(SCRUB, target);
        }
    }

    fn travel(&mut self, label: Label, target: u64) {
        self.halt();
        self.depart(label, target);
        if self.traveller.target().is_some() {
            self.begin(Work::Trip(label));
        }
    }

    fn depart(&mut self, label: Label, target: u64) {
        let present = &self.present;
        if let Some(known) = (self.traveller).depart(&present.timeline, &present.pattern, target) {
            self.arrive(label, &known);
        }
    }

    fn reset(&mut self) {
        self.halt();
        let timeline = self.timeline().restarted();
        if self.timeline().furthest_generation() > timeline.furthest_generation() {
            self.record("reset");
            self.show(timeline.origin());
            self.present.timeline = timeline;
        }
    }

    /// Shows another generation of the timeline.
    fn arrive(&mut self, label: Label, pattern: &Pattern) {
        if pattern.generation() == self.generation() {
            return;
        }
        // A stroke is undone as one, along with the generations that passed under it.
        if !self.is_painting() {
            self.history.record(label, &self.present);
        }
        self.show(pattern);
        self.present.timeline.reach(pattern.generation());
        if let Some(run) = &mut self.playback.run {
            run.speedometer.sample(self.now, pattern.generation());
        }
    }

    /// Shows a pattern of the timeline under the present name and comments.
    fn show(&mut self, pattern: &Pattern) {
        self.present.pattern = (self.pattern().clone())
            .with_rule(pattern.rule())
            .with_topology(pattern.topology())
            .with_cells(pattern.cells().clone())
            .with_generation(pattern.generation());
        self.revision += 1;
    }

    /// Takes in what the worker has done, and gives it the next step of a run.
    pub(super) fn tick_playback(&mut self, elapsed: Duration) {
        if let Some(news) = self.traveller.poll() {
            self.hear(news);
        }
        let is_free = self.work.is_none() && self.traveller.target().is_none();
        let is_held = self.is_moving_selection();
        let Playback {
            run: Some(run),
            speed,
            accelerates,
        } = &mut self.playback
        else {
            return;
        };
        let rate = f64::from(speed.steps_per_second());
        let most_due = 1.0 + rate * LONGEST_CATCH_UP;
        run.steps_due = (run.steps_due + elapsed.as_secs_f64() * rate).min(most_due);
        if !is_free || is_held || run.steps_due < 1.0 {
            return;
        }
        let keeps_up = run.steps_due < most_due;
        if *accelerates && keeps_up && self.now - run.last_acceleration >= ACCELERATION_INTERVAL {
            (*speed, run.last_acceleration) = (speed.faster(), self.now);
        }
        let (direction, generations) = (run.direction, run.steps_due as u64 * speed.step());
        run.steps_due = run.steps_due.fract();
        if let Some(target) = self.target_of_step(self.generation(), direction, generations) {
            self.depart("run", target);
        }
    }

    fn hear(&mut self, news: News) {
        let label = match self.work {
            Some((Work::Trip(label), _)) => label,
            _ => "run",
        };
        match news {
            News::Passing(pattern) => {
                // A replay passes through the past, which is no nearer to where the user is going.
                let is_forwards = self.traveller.target() > Some(self.generation());
                if is_forwards && pattern.generation() > self.generation() {
                    self.arrive(label, &pattern);
                }
            }
            News::Arrived(pattern) => {
                self.arrive(label, &pattern);
                self.work = None;
            }
            News::Stopped(pattern, limit) => {
                self.arrive(label, &pattern);
                self.halt();
                self.notify(limit_notice(limit));
            }
            News::Lost => {
                self.halt();
                self.notify(Notice::error(
                    "Paused: the engine failed. The board shows the last good generation.",
                ));
            }
        }
    }
}

fn limit_notice(limit: LimitError) -> Notice {
    Notice::warning(format!("Paused: {limit}"))
}
