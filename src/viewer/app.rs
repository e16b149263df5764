//! The viewer's parts, and the passing of actions between them.

use std::time::{Duration, Instant};

use crate::Pattern;
use crate::library::Library;

use super::bindings::Bindings;
use super::clipboard::Clipboard;
use super::desk::Desk;
use super::state::{Command, Direction, Notice, Play, State, View};
use super::ui::Ui;
use super::{Action, Launch, Outbox};

const FIRST_PATTERN: &str = "Gosper glider gun";
/// The longest that keys and clicks wait for work to finish. Esc never waits.
const PATIENCE: Duration = Duration::from_secs(1);
/// Longer, for a click that overtook a paste would draw instead of placing it.
const CLIPBOARD_PATIENCE: Duration = Duration::from_secs(5);

pub struct App {
    pub state: State,
    pub bindings: Bindings,
    pub clipboard: Clipboard,
    pub desk: Desk,
    pub ui: Ui,
    pub out: Outbox,
    pub has_quit: bool,
    started: Instant,
}

impl App {
    pub fn new(launch: Launch) -> Self {
        let mut out = Outbox::default();
        let desk = Desk::new(&launch, &mut out);
        let state = match launch.pattern {
            Some(pattern) => State::new(pattern, launch.path, launch.options),
            None => running_gun(launch.options),
        };
        for text in launch.notices {
            out.send(Command::Notify(Notice::warning(text)));
        }
        Self {
            state,
            bindings: Bindings::all(),
            clipboard: Clipboard::default(),
            desk,
            ui: Ui::default(),
            out,
            has_quit: false,
            started: Instant::now(),
        }
    }

    /// Lets time pass, and takes in what other threads have finished.
    pub fn tick(&mut self) {
        self.state.tick(self.started.elapsed());
        self.clipboard.poll(&mut self.out);
        self.flush();
    }

    /// Performs an action, and all that follow from it.
    pub fn perform(&mut self, action: impl Into<Action>) {
        self.out.send(action);
        self.flush();
    }

    /// Performs the actions that are waiting, and tells whether there were any.
    pub fn flush(&mut self) -> bool {
        let mut any = false;
        while let Some(action) = self.out.take() {
            any = true;
            match action {
                Action::State(command) => {
                    self.state.apply(*command);
                    self.desk.keep_up_with(&self.state, &mut self.out);
                }
                Action::Clipboard(transfer) => self.clipboard.begin(transfer, &self.state),
                Action::Dialog(dialog) => self.ui.open(dialog, &self.state),
                Action::Desk(command) => self.desk.perform(command, &self.state, &mut self.out),
                Action::Quit => self.has_quit = true,
            }
        }
        any
    }

    /// Whether there is work that further input should follow.
    pub fn holds_input(&self) -> bool {
        let work = self.state.busy_for().or(self.desk.busy_for());
        work.is_some_and(|time| time < PATIENCE)
            || (self.clipboard.busy_for()).is_some_and(|time| time < CLIPBOARD_PATIENCE)
    }

    /// Whether frames are needed even without input.
    pub fn is_active(&self) -> bool {
        self.state.is_active() || self.clipboard.busy_for().is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context) {
        let (state, out) = (&self.state, &mut self.out);
        (self.ui).show(ctx, state, &self.bindings, &mut self.desk, out);
    }
}

fn running_gun(options: crate::Options) -> State {
    let presets = Library::presets();
    let gun = presets
        .find(FIRST_PATTERN)
        .map(|entry| entry.pattern().clone());
    let gun: Pattern = gun.unwrap_or_default();
    // It fires down and to the right, so that is where the room is left.
    let stage = (gun.cells().bounds()).and_then(|gun| gun.grown(22).translated(12, 15));
    let mut state = State::new(gun, None, options);
    if let Some(stage) = stage {
        state.apply(View::Frame(stage).into());
    }
    state.apply(Play::Toggle(Direction::Forwards).into());
    state
}
