//! The library browser, files, recovery and settings.
//!
//! A [`Command`] opens a dialog or starts a job. Jobs run on other threads and answer with a
//! [`Done`], which becomes commands to the state. Only the settings and the first lines of the
//! recovery files are read on the drawing thread, once, at the start.

mod browser;
mod commands;
mod dialogs;
mod files;
mod folders;
mod forms;
mod jobs;
mod picker;
mod recovery;
mod settings;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use crate::CellSet;
use crate::library::{Library, LibraryError};
use crate::render::{History, Scene};

use super::state::{self, Notice, State};
use super::{Launch, Outbox};
use crate::number::counted;
use browser::{Browser, Origin};
pub use commands::{Command, bindings};
use dialogs::Dialog;
use files::Done;
use folders::{Folders, absolute, file_name};
use jobs::Jobs;
use recovery::{Autosave, Choice, Watched};
pub use settings::Look;
use settings::{Change, Settings};

pub struct Desk {
    folders: Folders,
    settings: Settings,
    /// False if the settings file must be left alone.
    stores_settings: bool,
    browser: Browser,
    dialog: Option<Dialog>,
    jobs: Jobs,
    autosave: Autosave,
    recovery: recovery::Panel,
    /// The frames behind ages and trails, and the document and revision of the latest.
    history: (History, Option<(u64, u64)>),
}

fn tell(out: &mut Outbox, notice: Notice) {
    out.send(state::Command::Notify(notice));
}

impl Desk {
    pub fn new(launch: &Launch, out: &mut Outbox) -> Self {
        let folders = Folders::find();
        let loaded = Settings::load(&folders.settings_file);
        let stores_settings = loaded.is_ok();
        let (settings, notice) = loaded.unwrap_or_else(|cause| {
            (
                Settings::default(),
                Some(format!("Settings are not kept, because {cause:#}")),
            )
        });
        notice
            .into_iter()
            .for_each(|notice| tell(out, Notice::warning(notice)));

        let mut browser = Browser::default();
        browser.shelves.add(Origin::Presets);
        browser.shelves.add(Origin::Own(absolute(&folders.library)));
        for path in settings
            .libraries
            .iter()
            .chain(&launch.libraries)
            .chain(&launch.path)
        {
            browser.shelves.add(Origin::Path(absolute(path)));
        }
        if let Some(first) = launch.libraries.first() {
            browser.reveal(Origin::Path(absolute(first)), launch.libraries.len() == 1);
        }
        let autosave = Autosave::new(&folders.recovery);
        let mut desk = Self {
            recovery: recovery::Panel::card(autosave.finder(0)()),
            autosave,
            folders,
            settings,
            stores_settings,
            browser,
            dialog: None,
            jobs: Jobs::new(),
            history: Default::default(),
        };
        if let Some(path) = &launch.path {
            desk.change(Change::UsedFile(absolute(path)));
        }
        desk
    }

    pub fn perform(&mut self, command: Command, state: &State, out: &mut Outbox) {
        match command {
            Command::ToggleLibrary => self.browser.toggle(),
            Command::RemoveLibrary(path) => {
                self.browser.remove(&Origin::Path(path.clone()));
                self.change(Change::RemoveLibrary(path));
            }
            Command::OpenPath(path) => self.read(vec![path], true),
            Command::Save if let Some(path) = state.path() => {
                self.save(state, absolute(&path), false)
            }
            Command::Recover => {
                let find = self.autosave.finder(state.document_id());
                self.jobs.write(move || Done::Listed(find()));
            }
            Command::Set(change) => self.change(change),
            Command::DismissHint if self.settings.hint_dismissed => {}
            Command::DismissHint => self.change(Change::DismissHint),
            asking => self.ask(&asking, state, out),
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, state: &State, out: &mut Outbox) {
        self.keep_up_with(state, out);
        while let Some(done) = self.jobs.poll() {
            self.finish(done, state, out);
        }
        self.browser.show(ctx, self.look().theme, out);
        match self.recovery.show(ctx) {
            Some(Choice::Recover(file, as_last_edited)) => {
                self.jobs.start("Recovering".into(), move |_| {
                    files::recover(file, as_last_edited)
                });
            }
            Some(Choice::Discard(files)) => self.jobs.write(move || files::discard(&files)),
            None => {}
        }
        self.show_dialog(ctx, state, out);
        self.jobs.show(ctx);
    }

    pub fn dropped(&mut self, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            self.read(paths, true);
        }
    }

    /// Finishes every save, and keeps what is still unsaved for the next start.
    pub fn on_exit(&mut self, state: &State) {
        self.jobs.finish_writing();
        let is_saved =
            |done: Done| matches!(done, Done::Saved { edition, .. } if edition == state.edition());
        let was_saved = std::iter::from_fn(|| self.jobs.poll()).any(is_saved);
        self.watch(state, state.has_unsaved_work() && !was_saved, false);
        self.autosave.finish();
    }

    /// For how long there has been work that further input should follow.
    pub fn busy_for(&self) -> Option<Duration> {
        self.jobs.busy_for().or(self.browser.busy_for())
    }

    pub fn holds_keyboard(&self) -> bool {
        self.dialog.is_some() || self.recovery.is_modal()
    }

    pub fn is_library_open(&self) -> bool {
        self.browser.is_open()
    }

    pub fn shows_hint(&self) -> bool {
        !self.settings.hint_dismissed
    }

    pub fn look(&self) -> Look {
        self.settings.look()
    }

    /// The board as it looks with these cells on it, which count as its latest frame.
    pub fn scene<'a>(&'a mut self, state: &State, cells: &'a CellSet) -> Scene<'a> {
        let look = self.look();
        let now = (look.ages || look.trails).then(|| (state.document_id(), state.revision()));
        let (history, latest) = &mut self.history;
        let before = std::mem::replace(latest, now);
        if before.map(|(document, _)| document) != now.map(|(document, _)| document) {
            history.clear();
        }
        if now.is_some() && now != before {
            history.record(state.pattern().generation(), cells);
        }
        Scene::new(cells)
            .with_topology(state.pattern().topology())
            .with_theme(look.theme)
            .with_grid_lines(state.shows_grid_lines())
            .with_history(history)
            .with_ages(look.ages)
            .with_trails(look.trails)
    }

    fn change(&mut self, change: Change) {
        self.settings.apply(change.clone());
        if self.stores_settings {
            let file = self.folders.settings_file.clone();
            self.jobs.write(move || files::store_setting(&file, change));
        }
    }

    /// Call after each change of the state, or an edit could be replaced before it is autosaved.
    pub fn keep_up_with(&mut self, state: &State, out: &mut Outbox) {
        if self.watch(state, state.has_unsaved_work(), state.is_running()) {
            tell(
                out,
                Notice::info(
                    "The unsaved work is kept. Undo brings it back, and so does File > Recover.",
                ),
            );
        }
        if let Some(failure) = self.autosave.failure() {
            tell(out, Notice::error(failure));
        }
    }

    fn watch(&mut self, state: &State, is_unsaved: bool, is_running: bool) -> bool {
        self.autosave.watch(Watched {
            document: state.document_id(),
            edition: state.edition(),
            is_unsaved,
            is_running,
            pattern: state.pattern(),
            path: state.path().as_deref(),
        })
    }

    fn read(&mut self, paths: Vec<PathBuf>, opens: bool) {
        let label = match &paths[..] {
            [only] => format!("Reading {}", file_name(only)),
            all => format!("Reading {}", counted(all.len(), "file")),
        };
        self.jobs
            .start(label, move |progress| files::read(paths, opens, progress));
    }

    fn save(&mut self, state: &State, path: PathBuf, is_chosen: bool) {
        let (pattern, edition) = (state.pattern().clone(), state.edition());
        self.jobs
            .write(move || files::save(pattern, path, edition, is_chosen));
    }

    fn finish(&mut self, done: Done, state: &State, out: &mut Outbox) {
        match done {
            Done::Nothing => {}
            Done::Tell(notice) => tell(out, notice),
            Done::Read {
                libraries,
                mut opens,
            } => {
                let is_remembered = !opens;
                for (path, library) in libraries {
                    opens &= !self.shelve(path, library, opens, is_remembered, out);
                }
            }
            Done::Saved {
                path,
                edition,
                warnings,
            } => {
                tell(out, Notice::info(format!("Saved {}", file_name(&path))));
                warnings
                    .iter()
                    .for_each(|warning| tell(out, Notice::warning(warning)));
                self.browser
                    .shelves
                    .refresh(|shelf| path.starts_with(shelf));
                self.change(Change::UsedFile(path.clone()));
                out.send(state::Command::Saved { path, edition });
            }
            Done::NeedsAnotherName(notice) => {
                tell(out, notice);
                self.ask(&Command::SaveAs, state, out);
            }
            Done::Kept { name, library } => {
                tell(
                    out,
                    Notice::info(format!("Saved “{name}” in {}", file_name(&library))),
                );
                self.browser
                    .shelves
                    .refresh(|shelf| library.starts_with(shelf));
                if !library.starts_with(absolute(&self.folders.library)) {
                    self.browser.shelves.add(Origin::Path(library.clone()));
                    self.change(Change::AddLibrary(library));
                }
            }
            Done::NotKept(form) => self.dialog = Some(Dialog::Keep(form)),
            Done::Listed(found) => self.recovery = recovery::Panel::dialog(found),
            Done::Recovered {
                file,
                pattern,
                path,
            } => {
                self.autosave.expect_recovery(file, state.document_id());
                out.send(state::Command::Recover { pattern, path });
            }
        }
    }

    /// Puts what was read into the browser. True if it went on the board as well.
    fn shelve(
        &mut self,
        path: PathBuf,
        library: Result<Library, LibraryError>,
        may_open: bool,
        is_remembered: bool,
        out: &mut Outbox,
    ) -> bool {
        let library = match library {
            Ok(library) => library,
            Err(cause) => {
                tell(
                    out,
                    Notice::error(format!("Cannot open {}: {cause}", file_name(&path))),
                );
                return false;
            }
        };
        let lone = match library.entries() {
            [only] if !path.is_dir() => Some(only.pattern().clone()),
            _ => None,
        };
        if is_remembered || lone.is_none() {
            self.browser.reveal(Origin::Path(path.clone()), true);
            self.change(Change::AddLibrary(path.clone()));
        }
        self.change(Change::UsedFile(path.clone()));
        let opened = lone.filter(|_| may_open).map(|pattern| {
            out.send(state::Command::Load {
                pattern,
                path: Some(path.clone()),
            });
            library
                .warnings()
                .iter()
                .for_each(|warning| tell(out, Notice::warning(warning)));
        });
        self.browser.shelves.put(Origin::Path(path), library);
        opened.is_some()
    }
}
