//! The loop's middle: a command or an event goes to the parts of the model, and effects come out.
//!
//! After each one, `keep_up` cancels the jobs that have gone stale and lets every part start what
//! it now needs. So a command only has to make its own change.

mod answers;
mod editing;
mod files;
mod opening;
mod saving;
mod start;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use super::message::{Command, Effect, Event};
use super::model::{
    Board, Change, Compute, Dialog, Find, Io, Job, LabelSpot, Labelling, Leaving, Model, Movement,
    NO_SELECTION, Purpose, Save, Searching, Setting, Tool, View, Wire, edit_selection,
    move_selection, start_change,
};
use crate::analysis::Kind;
use crate::analysis::index::Summary;
use crate::{Rect, Rule, States, construct};
pub use start::{Launch, Startup};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Working,
    /// Finishing the writes. If work would be lost, the user is asked.
    Quitting,
    /// Finishing the writes with nobody to ask.
    Closing,
}

pub struct App {
    model: Model,
    phase: Phase,
    effects: Vec<Effect>,
    /// Saves whose turn has not come. Each needs to know what the one before made of the file.
    saves: VecDeque<Box<Save>>,
    /// The folder of the file that was last used, and the user's own library folder.
    last_folder: PathBuf,
    own_library: PathBuf,
    /// False if the settings file must be left alone.
    stores_settings: bool,
}

impl App {
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether there is work that further input should follow.
    pub fn holds_input(&self) -> bool {
        let cx = &self.model.cx;
        /// A part may take this long to learn its collisions.
        const PATIENCE: Duration = Duration::from_secs(10);
        let click = self
            .model
            .paster
            .waiting_click()
            .or(self.model.wirer.waiting_click());
        click.is_some_and(|time| cx.now < time + PATIENCE)
            || cx.jobs.hold_input(cx.now)
            || self.model.libraries.holds_input(cx.now)
    }

    pub fn is_quitting(&self) -> bool {
        self.phase != Phase::Working
    }

    /// Whether ending now would lose something, even if the autosaves that are due were tried first.
    pub fn would_lose_work(&self) -> bool {
        let jobs = &self.model.cx.jobs;
        self.model.recovery.is_failing() || jobs.has(Purpose::Save) || jobs.has(Purpose::Write)
    }

    /// Whether anything would change without further commands.
    pub fn is_active(&self) -> bool {
        let (model, tab) = (&self.model, self.model.tab());
        !model.cx.jobs.all().is_empty()
            || tab.playback.is_running()
            || tab.viewport.is_gliding()
            || tab.explorer.is_waiting()
            || model.activity.is_waiting()
            || model.paster.is_waiting()
            || model.finder.is_waiting()
            || model.slider.is_waiting()
            || model.wirer.is_waiting()
            || model.recovery.is_waiting()
            || model.keeper.is_waiting()
    }

    pub fn apply(&mut self, command: Command) -> Vec<Effect> {
        match (self.phase, command) {
            (Phase::Working, command) => self.dispatch(command),
            (Phase::Quitting, Command::Cancel) => self.phase = Phase::Working,
            _ => {}
        }
        self.keep_up()
    }

    pub fn hear(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Tick(now) => self.tick(now),
            Event::Passing(id, answer) if self.model.cx.jobs.is_listed(id) => {
                self.take_answer(answer)
            }
            Event::Passing(..) => {}
            Event::Ended(id, outcome) => {
                if let Some(answer) = self.model.cx.jobs.end(id, outcome) {
                    self.take_answer(answer);
                }
            }
            Event::Trouble(text) => self.model.cx.warn(text),
            Event::OutOfMemory => {
                let is_editing = self.model.cx.jobs.has(Purpose::Edit);
                let outcome = if is_editing {
                    "Nothing changed"
                } else {
                    "Paused"
                };
                self.stop_working();
                (self.model.cx).error(format!(
                    "{outcome}: there is no more memory. Save your work."
                ));
            }
            Event::Resized(size) => self.model.keeper.size = Some(size),
            Event::Hidden => {
                self.finish_editing();
                self.model.recovery.try_again();
                self.model.keep_up(true);
            }
            Event::WindowClosed => self.begin_to_quit(Phase::Closing),
        }
        self.keep_up()
    }

    fn dispatch(&mut self, command: Command) {
        if matches!(
            command,
            Command::Undo | Command::Redo | Command::Tabbing(_) | Command::Play(_)
        ) {
            self.model.paster.forget_click();
        }
        match &command {
            Command::Pointer(_) | Command::View(_) | Command::Cancel | Command::FindFont(_) => {}
            command if command.leaves_selection_afloat() => self.end_gesture(),
            _ => self.finish_editing(),
        }
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        let (toolbox, paster) = (&mut self.model.toolbox, &mut self.model.paster);
        let board = &mut tab.board;
        match command {
            Command::Play(play) => tab.playback.apply(play, board, cx),
            Command::View(crop @ View::Crop(..)) => self.model.crop(crop),
            Command::View(view) => tab.viewport.apply(view, board),
            Command::Pointer(pointer) => self.point(pointer),
            Command::Movement(movement) if paster.is_floating() => paster.make(movement, board, cx),
            Command::Movement(Movement::Turn(turn)) if self.model.wirer.is_drawn() => {
                self.model.wirer.turn(turn)
            }
            Command::Movement(movement) => move_selection(movement, board, cx),
            Command::PutDown => board.put_down(),
            Command::PutBack => self.put_back(),
            Command::Edit(edit) => edit_selection(edit, board, cx),
            Command::Paste(paste) => {
                if let Some(change) = paster.apply(paste, board, cx) {
                    start_change(change, board, cx);
                }
            }
            Command::Find(find) => {
                if find != Find::Close {
                    tab.playback.halt(cx);
                }
                self.model.finder.apply(find, board, paster, cx);
            }
            Command::Wire(wire) => {
                self.model.wirer.apply(wire, cx);
                if wire == Wire::Discard {
                    toolbox.clear_line();
                }
            }
            Command::NewGun(_) if board.pattern().rule() != Rule::LIFE => {
                cx.warn("Guns are built only in Life, B3/S23")
            }
            Command::NewGun(period) => {
                let is_wanted = |it: &Summary| {
                    construct::is_of_use(it)
                        || it.kind() == Kind::Gun && it.period() == Some(period)
                };
                cx.start(Compute::Gun(
                    period,
                    self.model.libraries.entries_that(is_wanted),
                ));
            }
            Command::Make(wanted) => self.make_with_gliders(wanted),
            Command::Tile(tiling) if paster.is_floating() => paster.tile(tiling, board, cx),
            Command::Tile(tiling) => match board.chosen() {
                Some(chosen) => start_change(Change::Tile(chosen, tiling), board, cx),
                None => cx.info(NO_SELECTION),
            },
            Command::RunProgram(command) => self.run_program(command),
            Command::Marking(marking) => {
                let chosen = board.chosen().unwrap_or(Rect::PLANE.into());
                start_change(Change::Marking(chosen, marking), board, cx);
            }
            Command::Labelling(Labelling::Open(label)) => {
                self.model
                    .dialogs
                    .open(Dialog::Label(LabelSpot::Old(label)));
            }
            Command::Labelling(labelling) => self.model.labels.apply(labelling, board),
            Command::Explore(explore) => {
                (tab.explorer).apply(explore, toolbox.hover(), board, &mut tab.viewport, cx);
            }
            Command::Browse(browse) => self.model.libraries.apply(browse, cx),
            Command::Searching(searching) => {
                let (searcher, documents) = (&mut self.model.searcher, &mut self.model.documents);
                if let (Searching::Forget, Some(id)) = (&searching, searcher.document()) {
                    self.model.recovery.tell_of(id, Leaving::Search, cx);
                }
                searcher.apply(searching, board.pattern().rule(), documents, cx);
            }
            Command::Setting(setting) => self.set(setting),
            Command::Clipboard(transfer) => self.transfer(transfer),
            Command::Files(files) => self.files(files),
            Command::Tabbing(tabbing) => self.tabbing(tabbing),
            Command::Form(form) => self.open_form(form),
            Command::Reply(reply) => self.reply(reply),
            Command::UseTool(tool) => {
                toolbox.tool = tool;
                toolbox.clear_line();
                paster.discard(cx);
            }
            Command::UsePen(state) => {
                toolbox.use_pen(state);
                paster.discard(cx);
            }
            Command::NextPen(_) if board.pattern().rule().own_states() == Some(States::Two) => {
                cx.info("This rule has no other states");
            }
            Command::ToggleHistory if !board.pattern().rule().is_like_life() => {
                cx.info(
                    "History needs a rule like Life's, with two states and the 3×3 neighbourhood",
                );
            }
            Command::NextPen(_) if board.pattern().states() == States::Two => {
                cx.info("Switch history on to draw other states: press Shift+H");
            }
            Command::NextPen(direction) => {
                let state = toolbox.pen_beside(direction, board);
                self.dispatch(Command::UsePen(state));
            }
            Command::SelectAll => toolbox.select_cells_in(Rect::PLANE, board, cx),
            Command::Select(area) => toolbox.select(area, board, cx),
            Command::Widen => self.widen(),
            Command::ToggleAddingPicks => {
                (toolbox.tool, toolbox.adds_picks) = (Tool::Select, !toolbox.adds_picks)
            }
            Command::Shrink => {
                toolbox.select_cells_in(board.selection().unwrap_or(Rect::PLANE), board, cx);
            }
            Command::Deselect => board.select(None),
            Command::Undo => self.revisit(Board::undo),
            Command::Redo => self.revisit(Board::redo),
            Command::Clear => self.clear(),
            Command::NewSoup(soup) => {
                let task = Compute::Soup(board.emptied(), soup, board.document());
                cx.start_on(board.revision(), task);
            }
            Command::SetRuleAndGrid(new) => start_change(Change::RuleAndGrid(new), board, cx),
            Command::ToggleHistory => {
                let states = match board.pattern().states() {
                    States::Two => States::History,
                    _ => States::Two,
                };
                start_change(Change::States(states), board, cx);
            }
            Command::Describe(info) => board.describe("change of name or comments", info),
            Command::ToggleActivity => {
                self.set(Setting::Activity(!self.model.settings.look().activity))
            }
            Command::ToggleAges => self.set(Setting::Ages(!self.model.settings.look().ages)),
            Command::ToggleTrails => self.set(Setting::Trails(!self.model.settings.look().trails)),
            Command::Cancel => self.cancel(),
            Command::CancelJob(id) => self.cancel_jobs(|job| job.id == id),
            Command::DismissNotices => cx.notices.clear(),
            Command::FindFont(letter) => cx.start(Io::FindFont(letter)),
            Command::Quit => self.begin_to_quit(Phase::Quitting),
        }
    }

    fn tick(&mut self, now: Duration) {
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        let elapsed = now.saturating_sub(cx.now);
        cx.now += elapsed;
        cx.notices.expire(cx.now);
        if !self.model.toolbox.is_moving_selection() {
            tab.playback.tick(elapsed, &mut tab.board, cx);
        }
        tab.viewport.tick(elapsed);
        self.model.paster.tick(elapsed);
    }

    /// Brings every part up to date with the others, and hands over what they ask for.
    fn keep_up(&mut self) -> Vec<Effect> {
        let model = &mut self.model;
        let needs = model.needs_of_libraries();
        if let Some((wanted, item)) = model
            .libraries
            .keep_up(&model.settings, needs, &mut model.cx)
        {
            self.take(wanted, &item);
        }
        self.start_next_save();
        self.model.keep_up(self.phase != Phase::Working);
        let cx = &mut self.model.cx;
        let requests = cx.jobs.take_requests(&cx.names).into_iter();
        self.effects
            .extend(requests.map(Box::new).map(Effect::Start));
        self.quit_if_done();
        std::mem::take(&mut self.effects)
    }

    fn cancel(&mut self) {
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        cx.notices.clear();
        if self.model.toolbox.is_dragging() {
            self.end_gesture();
        } else if cx.jobs.all().iter().any(Job::can_be_cancelled) {
            self.cancel_jobs(|_| true);
        } else if self.model.paster.is_floating() {
            self.model.paster.discard(cx);
        } else if self.model.toolbox.line_of(Tool::Route).is_some() {
            self.dispatch(Wire::Discard.into());
        } else if tab.board.lifted().is_some() {
            self.put_back();
        } else if tab.explorer.card().is_some() {
            tab.explorer.close_card(cx);
        } else if tab.playback.is_running() {
            tab.playback.halt(cx);
        } else if self.model.finder.is_open() {
            self.dispatch(Find::Close.into());
        } else {
            tab.board.select(None);
        }
    }

    fn cancel_jobs(&mut self, is_unwanted: impl Fn(&Job) -> bool) {
        let is_unwanted = |job: &Job| job.can_be_cancelled() && is_unwanted(job);
        let jobs = &mut self.model.cx.jobs;
        for job in jobs.all().iter().filter(|job| is_unwanted(job)) {
            if let Purpose::Library(number) = job.purpose {
                (self.model.libraries).hear(number, Err("reading it was cancelled".into()));
            }
        }
        let ends_export = (jobs.all().iter()).any(|job| is_unwanted(job) && job.is_a_write());
        jobs.cancel_if(is_unwanted);
        if ends_export {
            self.model.cx.info("The export was cancelled");
        }
    }

    fn stop_working(&mut self) {
        self.finish_editing();
        self.cancel_jobs(|job| !job.is_a_write());
        let tab = self.model.tabs.shown_mut();
        tab.playback.halt(&mut self.model.cx);
    }

    fn begin_to_quit(&mut self, phase: Phase) {
        self.stop_working();
        self.model.cx.jobs.cancel(Purpose::Search);
        self.model.recovery.try_again();
        self.phase = phase;
    }

    fn quit_if_done(&mut self) {
        let jobs = self.model.cx.jobs.all();
        let is_writing = jobs.iter().any(Job::is_a_write);
        match self.phase {
            Phase::Working => {}
            _ if is_writing => {}
            Phase::Quitting if self.model.recovery.is_behind() => {
                self.phase = Phase::Working;
                if !self.model.dialogs.asks_whether_to_quit() {
                    self.model.dialogs.open(Dialog::QuitAnyway);
                }
            }
            _ => self.effects.push(Effect::Quit),
        }
    }

    /// A write has gone wrong, which the user should see before leaving.
    fn stay(&mut self) {
        if self.phase == Phase::Quitting {
            self.phase = Phase::Working;
        }
    }
}
