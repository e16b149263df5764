//! The desktop viewer.
//!
//! Everything goes one way. `window` turns input into [`Action`]s, by the one table in `bindings`
//! that also makes the menus and the help. `app` performs them, most as commands to `state`,
//! which needs no window. `ui` and `desk` draw the state, and answer clicks with more actions.

mod action;
mod app;
mod bindings;
mod clipboard;
mod desk;
mod state;
mod task;
pub mod timeline;
mod ui;
mod window;
mod words;

use std::path::PathBuf;

use crate::{Options, Pattern};

use action::{Action, Outbox};

/// What the viewer starts with.
pub struct Launch {
    /// The pattern to open, paused; with none, a glider gun runs.
    pub pattern: Option<Pattern>,
    /// The file that saving writes to.
    pub path: Option<PathBuf>,
    /// Files and folders for the library browser.
    pub libraries: Vec<PathBuf>,
    pub options: Options,
    /// Warnings from reading the pattern.
    pub notices: Vec<String>,
}

/// Opens the window and returns when it is closed.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    window::run(launch)
}
