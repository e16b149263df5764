//! What the viewer knows and does, with no window: [`Command`]s go in, time passes by
//! [`State::tick`], and drawing only reads.
//!
//! The generation on show is the truth. The worker is only ever asked what follows from it, so an
//! edit or a pause takes effect at once: the question is withdrawn and any answer is dropped.
//!
//! Anything that may take long is [`Work`] on another thread, one piece at a time. A command that
//! changes the universe abandons the work in progress.

mod document;
mod explore;
mod history;
mod notice;
mod paste;
mod playback;
mod pointer;
mod ride;
mod selection;
mod speed;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use crate::{CellSet, Engine, Info, Options, Pattern, Progress, Rect, Rule, Topology};

use super::task::Task;
use super::timeline::{Timeline, Traveller};
pub use document::{Soup, centred};
use explore::Explorer;
pub use explore::{Card, Explore, Horizon, Lane, Marker, Row};
use history::{History, Label, Moment};
use notice::Notices;
pub use notice::{Notice, Severity};
pub use paste::{Floating, Paste, PasteMode};
use playback::Playback;
pub use playback::{Direction, Play};
use pointer::Gesture;
pub use pointer::{Pointer, Tool};
pub use selection::Edit;
pub use speed::Speed;
pub use view::View;
use view::Viewpoint;

/// Everything that can be asked of the state.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play(Play),
    View(View),
    Pointer(Pointer),
    Edit(Edit),
    Paste(Paste),
    Explore(Explore),
    UseTool(Tool),
    Undo,
    Redo,
    /// Calls off one thing: the work in progress, or else the paste, the card, the run or the
    /// selection.
    Cancel,
    /// Opens a pattern, paused and fitted.
    Load {
        pattern: Pattern,
        path: Option<PathBuf>,
    },
    /// As `Load`, for a pattern that is not saved anywhere.
    Recover {
        pattern: Pattern,
        path: Option<PathBuf>,
    },
    /// Opens an empty board of the same rule and grid.
    Clear,
    /// Opens a random pattern of the same rule and grid.
    NewSoup(Soup),
    /// Changes the rule and the grid, first moving the cells to the grid's middle if asked.
    SetUniverse {
        rule: Rule,
        topology: Topology,
        centre: bool,
    },
    SetInfo(Info),
    /// The pattern has been written to this file, as it was at this [`State::edition`].
    Saved {
        path: PathBuf,
        edition: u64,
    },
    /// Floats these cells under the pointer.
    Stamp(CellSet),
    Notify(Notice),
    DismissNotices,
}

/// The last part of a piece of work, done to the state once the slow part is over.
type Finish = Box<dyn FnOnce(&mut State) + Send>;

enum Work {
    /// The traveller is on a trip that the user asked for, rather than a step of a run.
    Trip(Label),
    Task(Task<Result<Finish, String>>),
}

/// Work in progress, as the user sees it.
pub struct Activity {
    pub elapsed: Duration,
    /// The generation being made for and the fraction done, if it is a trip.
    pub trip: Option<(u64, f64)>,
}

pub struct State {
    options: Options,
    /// The time of the latest tick.
    now: Duration,
    present: Moment,
    revision: u64,
    history: History,
    traveller: Traveller,
    playback: Playback,
    /// With the time at which it began.
    work: Option<(Work, Duration)>,
    viewpoint: Viewpoint,
    tool: Tool,
    hover: Option<crate::Cell>,
    gesture: Option<Gesture>,
    floating: Option<Floating>,
    paste_mode: PasteMode,
    explorer: Explorer,
    notices: Notices,
}

/// The memory for each of undo, checkpoints and the marks of a timeline.
fn budget(options: Options) -> usize {
    (options.memory_limit() / 8).min(256 << 20)
}

impl State {
    /// A paused viewer showing `pattern`, with nothing to undo.
    pub fn new(pattern: Pattern, path: Option<PathBuf>, options: Options) -> Self {
        let mut state = Self {
            options,
            now: Duration::ZERO,
            present: Moment::opening(pattern, path, 0),
            revision: 0,
            history: History::new(budget(options)),
            traveller: Traveller::new(options, budget(options)),
            playback: Playback::new(),
            work: None,
            viewpoint: Viewpoint::new(),
            tool: Tool::Draw,
            hover: None,
            gesture: None,
            floating: None,
            paste_mode: PasteMode::Or,
            explorer: Explorer::default(),
            notices: Notices::default(),
        };
        state.frame_opened_pattern();
        state.keep_exploring();
        state
    }

    pub fn apply(&mut self, command: Command) {
        let is_beside_the_pointer = matches!(
            command,
            Command::Pointer(_)
                | Command::View(_)
                | Command::Notify(_)
                | Command::Saved { .. }
                | Command::Cancel
        );
        if !is_beside_the_pointer {
            self.drop_gesture();
        }
        match command {
            Command::Play(command) => self.play(command),
            Command::View(command) => self.look(command),
            Command::Pointer(command) => self.point(command),
            Command::Edit(command) => self.edit(command),
            Command::Paste(command) => self.paste(command),
            Command::Explore(command) => self.explore(command),
            Command::UseTool(tool) => (self.tool, self.floating) = (tool, None),
            Command::Undo => self.revisit(History::undo),
            Command::Redo => self.revisit(History::redo),
            Command::Cancel => self.cancel(),
            Command::Load { pattern, path } => self.open("open", pattern, path),
            Command::Recover { pattern, path } => self.recover(pattern, path),
            Command::Clear => self.clear(),
            Command::NewSoup(soup) => self.new_soup(soup),
            Command::SetUniverse {
                rule,
                topology,
                centre,
            } => self.set_universe(rule, topology, centre),
            Command::SetInfo(info) => self.set_info(info),
            Command::Saved { path, edition } => self.mark_saved(path, edition),
            Command::Stamp(cells) => self.float(&cells),
            Command::Notify(notice) => self.notify(notice),
            Command::DismissNotices => self.notices.clear(),
        }
        self.keep_exploring();
    }

    /// Lets time pass, up to `now` since the viewer started, and takes in finished work.
    pub fn tick(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        self.notices.expire(self.now);
        self.tick_task();
        self.tick_playback(elapsed);
        self.tick_view(elapsed);
        self.keep_exploring();
    }

    /// Whether ticks would change anything without further commands.
    pub fn is_active(&self) -> bool {
        self.is_running()
            || self.work.is_some()
            || self.viewpoint.is_gliding()
            || self.explorer.is_waiting()
    }

    pub fn activity(&self) -> Option<Activity> {
        let (_, began) = self.work.as_ref()?;
        Some(Activity {
            elapsed: self.now - *began,
            trip: self.traveller.target().zip(self.traveller.fraction_done()),
        })
    }

    /// For how long there has been work that further input should follow rather than replace.
    pub fn busy_for(&self) -> Option<Duration> {
        match self.work.as_ref()? {
            (Work::Trip(playback::SCRUB), _) => None,
            (_, began) => Some(self.now - *began),
        }
    }

    /// The generation on show.
    pub fn pattern(&self) -> &Pattern {
        &self.present.pattern
    }

    /// A number that changes whenever `pattern` does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn timeline(&self) -> &Timeline {
        &self.present.timeline
    }

    /// The part of the selection that is on the grid, which differs along the timeline.
    pub fn selection(&self) -> Option<Rect> {
        (self.present.selection?).intersection(self.pattern().topology().area())
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// The engine that did the latest step.
    pub fn engine(&self) -> Option<Engine> {
        self.traveller.engine()
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter()
    }

    /// What undo would take back.
    pub fn next_undo(&self) -> Option<Label> {
        self.history.next_undo()
    }

    /// What redo would do again.
    pub fn next_redo(&self) -> Option<Label> {
        self.history.next_redo()
    }

    fn notify(&mut self, notice: Notice) {
        self.notices.post(notice, self.now);
    }

    fn cancel(&mut self) {
        self.notices.clear();
        if self.gesture.is_some() {
            self.drop_gesture();
        } else if self.work.is_some() {
            self.halt();
        } else if self.errand().is_some() {
            self.explore(Explore::CloseCard);
        } else if self.floating.is_some() {
            self.floating = None;
        } else if self.card().is_some() {
            self.explore(Explore::CloseCard);
        } else if self.is_running() {
            self.halt();
        } else {
            self.present.selection = None;
        }
    }

    fn revisit(&mut self, step: fn(&mut History, &mut Moment)) {
        self.halt();
        let document = std::rc::Rc::clone(&self.present.document);
        step(&mut self.history, &mut self.present);
        self.revision += 1;
        if !std::rc::Rc::ptr_eq(&document, &self.present.document) {
            self.frame_opened_pattern();
        }
    }

    /// Makes the present something that undo comes back to, as a change of its own.
    fn record(&mut self, label: Label) {
        self.history.close();
        self.history.record(label, &self.present);
        self.history.close();
    }

    /// Puts an edited pattern in place of the present one, which starts a new future.
    fn commit(&mut self, edited: Pattern) {
        self.abandon_work();
        self.revision += 1;
        self.present.edition = self.revision;
        self.present.timeline.branch(&edited, budget(self.options));
        self.present.pattern = edited;
    }

    /// Records and commits new cells, unless they are the cells that are there.
    fn change_cells(&mut self, label: Label, cells: CellSet) {
        let edited = self.pattern().clone().with_cells(cells);
        if edited.cells() != self.pattern().cells() {
            self.record(label);
            self.commit(edited);
        }
    }

    fn begin(&mut self, work: Work) {
        self.work = Some((work, self.now));
    }

    /// Does `work` on another thread, and then what it returns to the state. The generation on
    /// show stays as it is meanwhile. An error is a message for the user.
    fn in_background<F: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        work: impl FnOnce(&Progress) -> Result<F, String> + Send + 'static,
    ) {
        self.abandon_work();
        let task = Task::spawn(|progress| work(progress).map(|finish| Box::new(finish) as Finish));
        self.begin(Work::Task(task));
    }

    fn tick_task(&mut self) {
        if let Some((Work::Task(task), _)) = &mut self.work
            && let Some(outcome) = task.poll()
        {
            self.work = None;
            match outcome {
                Ok(finish) => finish(self),
                Err(cause) => self.notify(Notice::warning(format!("Nothing changed: {cause}"))),
            }
        }
    }

    fn abandon_work(&mut self) {
        self.work = None;
        self.traveller.cancel();
    }
}

macro_rules! commands {
    ($($feature:ident),*) => {$(
        impl From<$feature> for Command {
            fn from(command: $feature) -> Self {
                Self::$feature(command)
            }
        }
    )*};
}
commands!(Play, View, Pointer, Edit, Paste, Explore);
