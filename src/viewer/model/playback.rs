//! Running, stepping and jumping, forwards and back.

use std::time::Duration;

use super::undo::Label;
use super::{Basis, Board, Compute, Context, Purpose, Speed, Speedometer};
use crate::number::grouped;
use crate::viewer::timeline::{Report, Snapshot, Stretch};
use crate::{Engine, LimitError, Progress};

/// How long an accelerating run stays at each speed.
const ACCELERATION_INTERVAL: Duration = Duration::from_millis(400);
/// A run makes up for slow frames, but not for more than this many seconds.
const LONGEST_CATCH_UP: f64 = 0.15;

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
    Reset,
    /// Makes the generation on show generation 0, which a reset goes back to.
    StartHere,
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

#[derive(Default)]
pub struct Playback {
    run: Option<Run>,
    speed: Speed,
    accelerates: bool,
    /// The generation that the latest job is for, and what undo calls going there.
    target: u64,
    label: Label,
    engine: Option<Engine>,
    /// That of the latest job.
    wrap_up: Progress,
}

impl Playback {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn direction(&self) -> Option<Direction> {
        self.run.as_ref().map(|run| run.direction)
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn accelerates(&self) -> bool {
        self.accelerates
    }

    /// The generations a second that the present run achieves.
    pub fn measured_speed(&self) -> Option<f64> {
        self.run.as_ref()?.speedometer.generations_per_second()
    }

    /// The engine that did the latest step.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    pub fn apply(&mut self, command: Play, board: &mut Board, cx: &mut Context) {
        let timeline = board.timeline();
        match command {
            Play::Toggle(direction) => self.toggle(direction, board, cx),
            // A step back is wanted even from a run: it is how one catches what just went by.
            Play::Generation(Direction::Forwards) | Play::Step(Direction::Forwards)
                if self.is_running() =>
            {
                self.halt(cx);
            }
            Play::Generation(direction) => self.step(direction, 1, board, cx),
            Play::Step(direction) => self.step(direction, self.speed.step(), board, cx),
            Play::GoTo(generation) => self.jump("jump", generation, board, cx),
            Play::Scrub(target) if cx.jobs.has(Purpose::Scrub) && target == self.target => {}
            Play::Scrub(target) => {
                self.halt(cx);
                self.label = "move along the timeline";
                self.set_out(Purpose::Scrub, target, board, cx);
            }
            Play::ToFirst => self.jump("jump", timeline.first_generation(), board, cx),
            Play::ToFurthest => self.jump("jump", timeline.furthest_generation(), board, cx),
            Play::Reset => {
                self.halt(cx);
                board.reset();
            }
            Play::StartHere if board.generation() == 0 => cx.info("This is generation 0 already"),
            Play::StartHere => {
                self.halt(cx);
                board.start_here();
                cx.info("This is generation 0 now, and Reset comes back to it");
            }
            Play::Faster => self.speed = self.speed.faster(),
            Play::Slower => self.choose_speed(self.speed.slower(), cx),
            Play::SetSpeed(speed) => self.choose_speed(speed, cx),
            Play::ToggleAcceleration => self.accelerates ^= true,
        }
    }

    /// Pauses, and drops any work that would change the board.
    pub fn halt(&mut self, cx: &mut Context) {
        if cx.jobs.has(Purpose::Edit) {
            cx.info("The edit under way is cancelled");
        }
        self.run = None;
        cx.jobs.cancel_if(|job| job.changes_the_board());
    }

    /// If a run is computing later generations, asks it to stop at the next that it shows, and says so.
    pub fn wrap_up_step(&self, cx: &Context) -> bool {
        let is_computing =
            cx.jobs.has(Purpose::Run) && self.direction() == Some(Direction::Forwards);
        if is_computing {
            self.wrap_up.cancel();
        }
        is_computing
    }

    /// Starts the next step of a run, if it is due and the last is done.
    pub fn tick(&mut self, elapsed: Duration, board: &mut Board, cx: &mut Context) {
        let Some(run) = &mut self.run else { return };
        let rate = f64::from(self.speed.steps_per_second());
        let most_due = 1.0 + rate * LONGEST_CATCH_UP;
        run.steps_due = (run.steps_due + elapsed.as_secs_f64() * rate).min(most_due);
        if cx.jobs.board_job().is_some() || run.steps_due < 1.0 {
            return;
        }
        let keeps_up = run.steps_due < most_due;
        if self.accelerates && keeps_up && cx.now - run.last_acceleration >= ACCELERATION_INTERVAL {
            (self.speed, run.last_acceleration) = (self.speed.faster(), cx.now);
        }
        let direction = run.direction;
        let by = self.speed.step().saturating_mul(run.steps_due as u64);
        run.steps_due = run.steps_due.fract();
        match target_of_step(board.generation(), direction, by, board, cx) {
            Some(target) => self.set_out(Purpose::Run, target, board, cx),
            None => self.run = None,
        }
    }

    pub fn hear(&mut self, report: Report, board: &mut Board, cx: &mut Context) {
        self.engine = Some(report.engine);
        cx.checkpoints.insert(report.mark, report.snapshot.clone());
        let reached = report.snapshot.pattern.generation();
        // A replay passes through the past, which is no nearer to where the user is going.
        if reached == self.target || reached > board.generation() || report.limit.is_some() {
            self.arrive(report.snapshot, board, cx);
        }
        if let Some(limit) = report.limit {
            self.halt(cx);
            cx.warn(format!("Paused: {limit}"));
        }
    }

    fn choose_speed(&mut self, speed: Speed, cx: &mut Context) {
        if speed < self.speed {
            // The step under way may be a very long one.
            cx.jobs.cancel(Purpose::Run);
        }
        (self.speed, self.accelerates) = (speed, false);
    }

    fn toggle(&mut self, direction: Direction, board: &mut Board, cx: &mut Context) {
        let was = self.direction();
        self.halt(cx);
        board.end_change();
        self.label = "run";
        if was.is_none() || (was != Some(direction) && direction == Direction::Backwards) {
            self.run = Some(Run {
                direction,
                steps_due: 1.0,
                last_acceleration: cx.now,
                speedometer: Speedometer::default(),
            });
        }
    }

    fn step(&mut self, direction: Direction, by: u64, board: &mut Board, cx: &mut Context) {
        let from = match cx.jobs.board_job() {
            Some(Purpose::Jump | Purpose::Scrub) => self.target,
            _ => board.generation(),
        };
        match target_of_step(from, direction, by, board, cx) {
            Some(target) => self.jump("step", target, board, cx),
            None => self.run = None,
        }
    }

    fn jump(&mut self, label: Label, target: u64, board: &mut Board, cx: &mut Context) {
        let first = board.timeline().first_generation();
        if target < first {
            let first = grouped(first);
            cx.info(format!("The timeline starts at generation {first}"));
        }
        self.halt(cx);
        board.end_change();
        self.label = label;
        self.set_out(Purpose::Jump, target, board, cx);
    }

    /// Shows a generation at once if it is known, and otherwise starts a job for it.
    fn set_out(&mut self, purpose: Purpose, target: u64, board: &mut Board, cx: &mut Context) {
        let target = target.max(board.timeline().first_generation());
        self.target = target;
        let mut source = cx.checkpoints.nearest(board.timeline(), target);
        if (source.pattern.generation()..=target).contains(&board.generation()) {
            source = board.snapshot();
        }
        if source.pattern.generation() == target {
            return self.arrive(source.clone(), board, cx);
        }
        self.wrap_up = Progress::new();
        // A quarter of the memory stays free for edits and questions.
        let stretch = Stretch {
            mark: board.timeline().mark_at(target).id,
            source: source.pattern.clone(),
            target,
            wrap_up: self.wrap_up.clone(),
            is_replay: target < board.generation(),
            options: (cx.options).with_memory_limit(cx.memory_for_shown_tab() / 4 * 3),
        };
        let basis = Basis::Edition(board.document(), board.edition());
        cx.start_on(basis, Compute::Simulate(stretch, purpose));
    }

    fn arrive(&mut self, snapshot: Snapshot, board: &mut Board, cx: &Context) {
        if snapshot.pattern.generation() != board.generation() {
            board.go_to(self.label, snapshot);
            if let Some(run) = &mut self.run {
                run.speedometer.sample(cx.now, board.generation());
            }
        }
    }
}

/// Where a step leads. At either end of time there is a notice instead.
fn target_of_step(
    from: u64,
    direction: Direction,
    by: u64,
    board: &Board,
    cx: &mut Context,
) -> Option<u64> {
    let first = board.timeline().first_generation();
    match direction {
        Direction::Forwards if from < u64::MAX => return Some(from.saturating_add(by)),
        Direction::Backwards if from > first => return Some(from.saturating_sub(by).max(first)),
        Direction::Forwards => cx.warn(format!("Paused: {}", LimitError::Generation)),
        Direction::Backwards => cx.info("This is the start of the timeline"),
    }
    None
}
