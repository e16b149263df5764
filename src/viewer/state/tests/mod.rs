//! The state, driven by commands with no window.

mod editing;
mod explore;
mod random;
mod time;
mod view;

use std::time::Duration;

use crate::{Cell, CellSet, Options, Pattern, Universe, format};

use super::{Command, Direction, Play, Pointer, State, Tool};

const GLIDER: &str = "bo$2bo$3o!";
const FRAME: Duration = Duration::from_millis(16);
const RUN: Play = Play::Toggle(Direction::Forwards);
const NEXT: Play = Play::Generation(Direction::Forwards);
const PREVIOUS: Play = Play::Generation(Direction::Backwards);

fn pattern(text: &str) -> Pattern {
    format::read(text.as_bytes()).unwrap().pattern
}

fn gun() -> Pattern {
    let presets = crate::library::Library::presets();
    presets.find("Gosper glider gun").unwrap().pattern().clone()
}

fn cells(cells: impl IntoIterator<Item = (i64, i64)>) -> CellSet {
    CellSet::from_cells(cells).unwrap()
}

fn options() -> Options {
    Options::new().with_threads(1)
}

fn showing(pattern: Pattern) -> State {
    State::new(pattern, None, options())
}

/// The cells after a straight run, with no viewer involved.
fn evolved(pattern: &Pattern, generations: u64) -> CellSet {
    let mut universe = Universe::with_options(pattern, options());
    universe.step(generations).unwrap();
    universe.cells()
}

impl State {
    /// Applies a command and waits for the work that it starts.
    fn perform(&mut self, command: impl Into<Command>) {
        self.apply(command.into());
        self.frames_until(|state| state.activity().is_none());
    }

    fn frames_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !is_done(self) {
            assert!(started.elapsed().as_secs() < 120, "the state hangs");
            std::thread::sleep(Duration::from_micros(100));
            self.tick(self.now + FRAME);
        }
    }

    fn drag(&mut self, path: &[(i64, i64)]) {
        let (cell, shift) = (path[0].into(), false);
        self.perform(Pointer::Press { cell, shift });
        for &cell in &path[1..] {
            self.perform(Pointer::Move(Cell::from(cell)));
        }
        self.perform(Pointer::Release);
    }

    fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.perform(super::Edit::Deselect);
        self.perform(Command::UseTool(Tool::Select));
        self.drag(&[from, to]);
    }

    fn cells(&self) -> CellSet {
        self.pattern().cells().clone()
    }

    fn has_said(&self, words: &str) -> bool {
        self.notices().any(|notice| notice.text.contains(words))
    }
}
