//! The whole loop, driven by commands on the inline platform. Nothing here sleeps or polls.

mod building;
mod circuits;
mod editing;
mod exact;
mod exploring;
mod families;
mod labels;
mod libraries;
mod links;
mod lost_work;
mod moving;
mod names;
mod own_library;
mod random;
mod random_files;
mod recipes;
mod resetting;
mod searching;
mod sessions;
mod states;
mod tabs;
mod time;
mod view;

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::app::Launch;
use super::message::{Clipboard, Command, Event, Files, Reply, Tabbing};
use super::model::{
    Board, Dialog, Direction, Edit, Explore, Model, Movement, Opening, Paste, Play, Pointer,
    Purpose, RuleAndGrid, Soup, Source, Speed, Tab, Tool, UnsavedWork, View,
};
use super::platform::inline::Inline;
use super::platform::{Folders, absolute, read_recovery};
use super::timeline::{Snapshot, Timeline};
use crate::library::Library;
use crate::render::Camera;
use crate::{Budget, Cell, CellSet, Options, Pattern, State, States, Universe, format};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";
const FRAME: Duration = Duration::from_millis(16);
const RUN: Play = Play::Toggle(Direction::Forwards);
const NEXT: Play = Play::Generation(Direction::Forwards);
const PREVIOUS: Play = Play::Generation(Direction::Backwards);

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

fn pattern(text: &str) -> Pattern {
    format::read(text.as_bytes()).unwrap().pattern
}

fn gun() -> Pattern {
    Library::presets()
        .find("Gosper glider gun")
        .unwrap()
        .pattern()
        .clone()
}

fn cells(cells: impl IntoIterator<Item = (i64, i64)>) -> CellSet {
    CellSet::from_cells(cells).unwrap()
}

fn options() -> Options {
    Options::new().with_threads(1)
}

fn showing(pattern: Pattern) -> Viewer {
    Viewer::new(pattern, options())
}

/// The cells after a straight run, with no viewer involved.
fn evolved(pattern: &Pattern, generations: u64) -> CellSet {
    let mut universe = Universe::with_options(pattern, options());
    universe.step(generations).unwrap();
    universe.cells()
}

/// A viewer with a home folder of its own, and a user's hands and eyes.
struct Viewer {
    inline: Inline,
    home: Rc<TempDir>,
}

impl Deref for Viewer {
    type Target = Inline;

    fn deref(&self) -> &Inline {
        &self.inline
    }
}

impl DerefMut for Viewer {
    fn deref_mut(&mut self) -> &mut Inline {
        &mut self.inline
    }
}

impl Viewer {
    fn new(pattern: Pattern, options: Options) -> Self {
        let opening = Some(Opening::new(Snapshot::measure(pattern), Source::File));
        let launch = Launch {
            opening,
            options,
            ..Launch::default()
        };
        Self::launch(launch, Rc::new(TempDir::new().unwrap()))
    }

    fn launch(launch: Launch, home: Rc<TempDir>) -> Self {
        let mut inline = Inline::new(launch, Folders::under(home.path()));
        // Indexing the presets takes seconds, so a test that wants it asks for it.
        inline.send(super::model::Browse::ToggleIndexing);
        Self { inline, home }
    }

    /// Ends without a word, as in a crash, and starts again with no arguments.
    fn restart(self) -> Self {
        let Self { inline, home } = self;
        drop(inline);
        Self::launch(Launch::default(), home)
    }

    /// Sends a command, and does all the work that it starts.
    fn perform(&mut self, command: impl Into<Command>) {
        self.send(command);
        self.finish_jobs();
    }

    fn finish_jobs(&mut self) {
        while !self.waiting.is_empty() || !self.answered.is_empty() {
            self.work();
        }
    }

    /// Lets the viewer's own time pass, a frame and a piece of each job at a time.
    #[track_caller]
    fn frames_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..100_000 {
            if is_done(self) {
                return;
            }
            self.work();
            self.pass(FRAME);
        }
        panic!("it never happens");
    }

    /// Lets time pass until nothing more would happen.
    #[track_caller]
    fn rest(&mut self) {
        self.frames_until(|viewer| !viewer.app.is_active());
    }

    fn drag(&mut self, path: &[(i64, i64)]) {
        let (cell, shift) = (path[0].into(), false);
        self.send(Pointer::Press { cell, shift });
        for &cell in &path[1..] {
            self.send(Pointer::Move(Cell::from(cell)));
        }
        self.perform(Pointer::Release);
    }

    fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.perform(Command::Deselect);
        self.perform(Command::UseTool(Tool::Select));
        self.drag(&[from, to]);
    }

    /// Copies the cells in another program, and pastes them.
    fn float(&mut self, cells: &CellSet) {
        let text = format::to_text(
            &Pattern::new(cells.clone()),
            format::Format::Rle,
            usize::MAX,
        );
        self.performer
            .surroundings
            .clipboard
            .set_text(&text.unwrap())
            .unwrap();
        self.perform(Clipboard::Paste);
    }

    fn path(&self, name: &str) -> PathBuf {
        absolute(self.home.path()).join(name)
    }

    /// Writes a file and opens it.
    fn open(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.perform(Files::OpenPaths(vec![self.path(name)]));
    }

    fn save_as(&mut self, name: &str) {
        self.perform(Files::SaveAs);
        self.perform(Reply::Path(self.path(name)));
    }

    fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn pattern_in(&self, name: &str) -> Pattern {
        Library::open(self.path(name)).unwrap().entries()[0]
            .pattern()
            .clone()
    }

    /// What the recovery files hold now.
    fn kept_work(&self) -> Vec<UnsavedWork> {
        let files = fs::read_dir(self.path("recovery")).into_iter().flatten();
        (files.map(|file| file.unwrap().path()))
            .filter(|file| file.extension().is_some_and(|ending| ending == "recovery"))
            .map(|file| read_recovery(&file, &Budget::default()).unwrap())
            .collect()
    }

    fn model(&self) -> &Model {
        self.app.model()
    }

    fn tab(&self) -> &Tab {
        self.model().tab()
    }

    fn board(&self) -> &Board {
        self.model().board()
    }

    fn pattern(&self) -> &Pattern {
        self.board().pattern()
    }

    fn cells(&self) -> CellSet {
        self.pattern().cells().clone()
    }

    fn generation(&self) -> u64 {
        self.board().generation()
    }

    fn timeline(&self) -> &Timeline {
        self.board().timeline()
    }

    fn camera(&self) -> &Camera {
        self.tab().viewport.camera()
    }

    fn is_running(&self) -> bool {
        self.tab().playback.is_running()
    }

    fn next_undo(&self) -> Option<&'static str> {
        self.board().undo_list().next_undo()
    }

    fn has_job(&self, purpose: Purpose) -> bool {
        self.model().cx.jobs.has(purpose)
    }

    fn has_unsaved_work(&self) -> bool {
        self.model().has_unsaved_work(self.board())
    }

    fn file_name(&self) -> Option<String> {
        let file = self.model().documents.file(self.board().document());
        file.map(|file| super::words::file_name(&file.path))
    }

    fn dialog(&self) -> Option<&Dialog> {
        self.model().dialogs.shown().map(|(_, dialog)| dialog)
    }

    fn has_said(&self, words: &str) -> bool {
        (self.model().cx.notices.all().iter()).any(|notice| notice.text.contains(words))
    }
}
