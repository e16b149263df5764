//! All that the viewer knows, with no window, files, threads or clock.
//!
//! Each part owns its fields and has its own commands. Whatever may take long is a job, which a
//! part starts through the [`Context`] and hears the answer to later. `app` passes commands and
//! answers to the parts, and the interface only reads them.

pub mod board;
pub mod context;
pub mod dialog;
pub mod document;
pub mod editing;
pub mod exploring;
pub mod jobs;
pub mod libraries;
pub mod notice;
pub mod playback;
pub mod recovery;
pub mod settings;
pub mod speed;
mod standing;
pub mod tabs;
pub mod task;
mod undo;
pub mod viewport;

use crate::render::{History, Scene};
use crate::{CellSet, Options};
use board::Board;
use context::Context;
use dialog::Dialogs;
use document::Documents;
use editing::{Paster, Tool, Toolbox};
use libraries::Libraries;
use recovery::Recovery;
use settings::Settings;
use tabs::{Tab, Tabs};

use super::words;

pub struct Model {
    pub cx: Context,
    pub tabs: Tabs,
    pub documents: Documents,
    pub toolbox: Toolbox,
    pub paster: Paster,
    pub libraries: Libraries,
    pub settings: Settings,
    pub recovery: Recovery,
    pub dialogs: Dialogs,
    /// The frames behind ages and trails.
    pub frames: History,
}

impl Model {
    pub fn new(first: Tab, documents: Documents, settings: Settings, options: Options) -> Self {
        Self {
            cx: Context::new(options),
            tabs: Tabs::new(first),
            documents,
            toolbox: Toolbox::default(),
            paster: Paster::new(),
            libraries: Libraries::default(),
            settings,
            recovery: Recovery::default(),
            dialogs: Dialogs::default(),
            frames: History::new(),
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
        !self.documents.is_saved(board.document(), board.edition())
    }

    /// The pattern's name, or else its file's.
    pub fn title(&self, board: &Board) -> String {
        let title = match (
            &board.pattern().info().name,
            self.documents.file(board.document()),
        ) {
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

    /// Whether dragging with the main button pans: cells too small to see cannot be drawn.
    pub fn drag_pans(&self) -> bool {
        match self.toolbox.tool {
            _ if self.paster.is_floating() => false,
            Tool::Draw => self.tab().viewport.camera().scale() < 1.0,
            tool => tool == Tool::Pan,
        }
    }

    /// The board as it looks with these cells on it.
    pub fn scene<'a>(&'a self, cells: &'a CellSet) -> Scene<'a> {
        let look = self.settings.look();
        Scene::new(cells)
            .with_topology(self.board().pattern().topology())
            .with_theme(look.theme)
            .with_grid_lines(self.tab().viewport.shows_grid_lines())
            .with_history(&self.frames)
            .with_ages(look.ages)
            .with_trails(look.trails)
    }
}
