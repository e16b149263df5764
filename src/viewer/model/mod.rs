//! All that the viewer knows, with no window, files, threads or clock.
//!
//! Each part owns its fields and has its own commands. Whatever may take long is a job, which a
//! part starts through the [`Context`] and hears the answer to later. `app` passes commands and
//! answers to the parts, and the interface only reads them.

mod activity;
mod board;
mod carry;
mod context;
mod dialog;
mod document;
mod edited;
mod editing;
mod exploring;
mod form;
mod gallery;
mod jobs;
mod keeper;
mod labels;
mod libraries;
mod live_query;
mod moment;
mod notice;
mod playback;
mod recovery;
mod salvage;
mod searching;
mod selection;
mod settings;
mod speed;
mod tabs;
mod task;
mod undo;
mod viewport;

use super::words;
use crate::render::{History, Scene};
use crate::{CellMap, Options, Rect, construct};
use {activity::Activity, dialog::Dialogs, labels::Labels, recovery::Recovery, tabs::Tabs};
use {keeper::Keeper, salvage::Salvage};

pub use activity::Looked;
pub use board::{Basis, Board, DRAWING};
pub use carry::{Carry, Lifted, Movement, way};
pub use context::Context;
pub use dialog::{Dialog, LabelSpot};
pub use document::{
    DocumentId, Documents, Edition, File, Fingerprint, LastEdit, Milestone, Opening, Source, Stage,
};
pub use edited::Edited;
pub use editing::{
    Ending, Find, Finder, NO_SELECTION, Paste, Paster, Pointer, Rail, Slider, Tool, Toolbox, Wire,
    Wirer, edit_selection, move_selection, start_change,
};
pub use exploring::{Explore, Explorer, Marker, coloured};
pub use form::{Form, Shelf};
pub use gallery::{EXHIBITS, Exhibit};
pub use jobs::{Job, JobId, Jobs, PATIENCE, Request};
pub use labels::{Label, Labelling, MOST_LETTERS, turned};
pub use libraries::{Browse, Filter, Item, Libraries, Listed, Needs, Order, THIS_STREAM, Use};
pub use notice::{Notice, Notices, Severity};
pub use playback::{Direction, Play, Playback};
pub use recovery::Leaving;
pub use searching::{Searcher, Searching};
pub use selection::{Picked, Selection};
pub use settings::{Look, Setting, Settings, Unreadable};
pub use speed::{Speed, Speedometer};
pub use tabs::Tab;
pub use task::edit::{Change, Changed, Edit, PasteMode, RuleAndGrid, Soup, centred};
pub use task::files::{
    Amendment, Contents, EntryForm, FileKind, Font, Found, Gif, GifForm, NewEntry, Objection,
};
pub use task::files::{
    Holds, Kept, Origin, Part, Pick, Place, Readings, Save, Saved, Summary, Target, UnsavedWork,
    has_extension_of,
};
pub use task::finding::{Matches, Replaced, Replacing, Wanted};
pub use task::lifting::{Copied, lift, part_of, reworked};
pub use task::marking::Marking;
pub use task::picking::Click;
pub use task::policy::{Need, Refusal};
pub use task::preview::Preview;
pub use task::purpose::Purpose;
pub use task::question::{Finding, Question};
pub use task::recipes::{Gathering, Wish};
pub use task::replay::{Replay, Sample, Span};
pub use task::routing::{Routed, Routing};
pub use task::soups::{self, Finds, SoupSearch};
pub use task::survey::{Count, Depth, Flock, PORTRAIT_SIDE, Row};
pub use task::{
    Answer, Compute, Io, Task, card::Card, film::Film, indexing::Indexing, linking, portrait,
    session, survey, tools::Tools,
};
pub use viewport::{View, Viewport};

pub struct Model {
    pub cx: Context,
    pub tabs: Tabs,
    pub documents: Documents,
    pub toolbox: Toolbox,
    pub paster: Paster,
    pub finder: Finder,
    pub slider: Slider,
    pub wirer: Wirer,
    /// The places that the last refusal is about, and the board that they are on.
    pub blamed: (Basis, Vec<Rect>),
    pub libraries: Libraries,
    pub searcher: Searcher,
    pub settings: Settings,
    pub recovery: Recovery,
    pub salvage: Salvage,
    pub keeper: Keeper,
    pub dialogs: Dialogs,
    pub labels: Labels,
    pub activity: Activity,
    /// The frames behind ages and trails.
    frames: History,
    /// What the latest of them shows.
    last_frame: Basis,
}

impl Model {
    pub fn new(first: Tab, documents: Documents, settings: Settings, options: Options) -> Self {
        Self {
            cx: Context::new(options),
            tabs: Tabs::new(first),
            documents,
            toolbox: Toolbox::default(),
            paster: Paster::new(),
            finder: Finder::default(),
            slider: Slider::default(),
            wirer: Wirer::default(),
            blamed: (Basis::Nothing, Vec::new()),
            libraries: Libraries::default(),
            searcher: Searcher::default(),
            settings,
            recovery: Recovery::default(),
            salvage: Salvage::default(),
            keeper: Keeper::default(),
            dialogs: Dialogs::default(),
            labels: Labels::default(),
            activity: Activity::new(),
            frames: History::new(),
            last_frame: Basis::Nothing,
        }
    }

    /// Cancels the jobs that have gone stale, and lets every part start what it now needs.
    pub fn keep_up(&mut self, is_quitting: bool) {
        let tab = self.tabs.shown_mut();
        self.toolbox
            .keep_up(&tab.playback, &mut tab.board, &self.cx);
        self.record_frame();
        self.tabs.share_memory(&mut self.cx);
        self.watch_work();
        let (tab, cx) = (self.tabs.shown_mut(), &mut self.cx);
        cx.jobs.cancel_stale(|basis| tab.board.shows(basis));
        if !self.toolbox.is_dragging() {
            tab.viewport.keep_fitted(tab.board.pattern());
        }
        tab.keep_up(cx);
        let camera = (self.settings.look().activity).then_some(tab.viewport.camera());
        self.activity.keep_up(&tab.board, camera, cx);
        // A place works only for the generation that it was tried at.
        if tab.playback.is_running()
            && self.paster.is_floating()
            && self.paster.snapper.wanted().is_some()
        {
            tab.playback.halt(cx);
            cx.info("Paused, so that it can be placed in time");
        }
        let is_running = tab.playback.is_running();
        self.paster.keep_up(&tab.board, is_running, cx);
        if let Some(change) = self.paster.answer_click(is_running, cx) {
            start_change(change, &tab.board, cx);
        }
        self.slider.keep_up(&tab.board, cx);
        self.toolbox.rail = self
            .slider
            .rail()
            .filter(|_| !self.paster.snapper.is_free());
        let line = (
            self.toolbox.line_of(Tool::Route).filter(|_| !is_running),
            self.toolbox.is_dragging(),
        );
        if self.wirer.keep_up(
            line,
            &tab.board,
            || self.libraries.entries_that(construct::is_of_use),
            cx,
        ) {
            self.toolbox.clear_line();
        }
        if !self.toolbox.is_dragging()
            && let Some(area) = self.wirer.take_new_area()
            && !tab.viewport.shows(area)
        {
            tab.viewport.bring_into_sight(area);
        }
        self.finder
            .keep_up(&tab.board, &mut tab.viewport, is_running, cx);
        if !tab.board.shows(self.blamed.0) || cx.notices.all().is_empty() {
            self.blamed.1.clear();
        }
        let moving = (self.toolbox.carry(&tab.board), self.paster.placed_scripts());
        self.labels.keep_up(&tab.board, moving);
        let searching = (self.searcher.document()).filter(|_| self.searcher.is_running(cx));
        let running = [is_running.then_some(tab.board.document()), searching];
        self.recovery.keep_up(&running, is_quitting, cx);
        let listed = match self.dialogs.shown() {
            Some((_, Dialog::Recovery(listed))) => &listed[..],
            _ => &[],
        };
        let look = (tab.viewport.pixels_per_point(), self.settings.look().theme);
        self.salvage.keep_up(listed, look, cx);
        (self.keeper).keep_up(&self.tabs, &self.documents, is_quitting, cx);
    }

    pub fn needs_of_libraries(&self) -> Needs {
        let explorer = &self.tab().explorer;
        let parts = self.toolbox.tool == Tool::Route;
        let is_asking_for_gun = matches!(self.dialogs.shown(), Some((_, Dialog::Form(Form::Gun))));
        Needs {
            names: explorer.needs_names() || is_asking_for_gun || parts,
            parts,
            steps: explorer
                .card()
                .is_some_and(|card| card.makeable().is_some()),
            stream: explorer.card().and_then(|card| card.spacing),
        }
    }

    /// Call after every change, or work could leave the screen before it is seen.
    pub fn watch_work(&mut self) {
        if let Some(dropped) = self.tabs.shown_mut().board.take_dropped() {
            (self.recovery).set_aside(dropped, &mut self.documents, &mut self.cx);
        }
        for tab in self.tabs.all() {
            self.recovery.watch(&tab.board, &self.documents);
        }
        if let Some(id) = self.searcher.document() {
            self.recovery.watch_search(id, self.searcher.unsaved());
        }
    }

    fn record_frame(&mut self) {
        let (board, look) = (&self.tabs.shown().board, self.settings.look());
        let frame = match look.ages || look.trails {
            true => board.revision(),
            false => Basis::Nothing,
        };
        match (std::mem::replace(&mut self.last_frame, frame), frame) {
            (before, _) if before == frame => return,
            (Basis::Revision(before, _), Basis::Revision(now, _)) if before == now => {}
            _ => self.frames.clear(),
        }
        if frame != Basis::Nothing {
            let (cells, bytes) = (board.pattern().cells(), board.snapshot().bytes);
            (self.frames).record_within(board.generation(), cells, bytes, self.cx.undo_budget());
        }
    }

    /// The tab on show.
    pub fn tab(&self) -> &Tab {
        self.tabs.shown()
    }

    pub fn board(&self) -> &Board {
        &self.tab().board
    }

    /// Whether there are edits that no file holds. Running alone is not work.
    pub fn has_unsaved_work(&self, board: &Board) -> bool {
        !self.documents.is_saved(board.document(), board.stage())
    }

    /// The pattern's name, or else its file's.
    pub fn title(&self, board: &Board) -> String {
        let file = self.documents.file(board.document());
        let title = match (&board.pattern().info().name, file) {
            (Some(name), _) => words::shortened(name, 200),
            (None, Some(file)) => words::file_name(&file.path),
            (None, None) => "Untitled".into(),
        };
        title.replace(char::is_control, " ")
    }

    /// Whether the generation on show is about to be replaced.
    pub fn is_moving(&self) -> bool {
        self.tab().playback.is_running() || self.cx.jobs.board_job().is_some()
    }

    /// The latest preview of the paste, and whether it is of the paste as it floats now.
    pub fn preview(&self) -> Option<(&Result<Preview, String>, bool)> {
        self.paster.preview(self.tab().playback.is_running())
    }

    /// Where the thing is that the inspector speaks of first.
    pub fn subject(&self) -> Option<Rect> {
        let paste = self.paster.placed().and_then(|cells| cells.bounds());
        let card = || self.tab().explorer.card_area(self.board().pattern());
        paste.or(self.board().shown_selection()).or_else(card)
    }

    /// Makes room for a panel, which must not cover the subject.
    pub fn crop(&mut self, crop: View) {
        let subject = self
            .subject()
            .filter(|&area| self.tab().viewport.shows(area));
        let tab = self.tabs.shown_mut();
        tab.viewport.apply(crop, &tab.board);
        let is_free = !tab.viewport.is_riding() && !tab.viewport.auto_fits();
        if let Some(area) = subject.filter(|&area| is_free && !tab.viewport.shows(area)) {
            tab.viewport.bring_into_sight(area);
        }
    }

    /// Whether a paste or the selection floats, so that the next click puts it down.
    pub fn has_floating_cells(&self) -> bool {
        self.paster.is_floating() || self.board().lifted().is_some()
    }

    /// Whether dragging with the main button pans: cells too small to see cannot be drawn.
    pub fn drag_pans(&self) -> bool {
        match self.toolbox.tool {
            _ if self.paster.is_floating() => false,
            _ if self.toolbox.is_over_lifted(self.board()) => false,
            Tool::Draw => self.tab().viewport.camera().scale() < 1.0,
            tool => matches!(tool, Tool::Pan | Tool::Label),
        }
    }

    /// The board as it looks with these cells on it.
    pub fn scene<'a>(&'a self, cells: &'a CellMap) -> Scene<'a> {
        let look = self.settings.look();
        let scene = Scene::of_map(cells, self.board().pattern().states())
            .with_rule(self.board().pattern().rule())
            .with_topology(self.board().pattern().topology())
            .with_theme(look.theme)
            .with_grid_lines(self.tab().viewport.shows_grid_lines())
            .with_history(&self.frames)
            .with_ages(look.ages)
            .with_trails(look.trails);
        match look.activity {
            true => scene.with_activity(self.activity.cells(self.board())),
            false => scene,
        }
    }
}
