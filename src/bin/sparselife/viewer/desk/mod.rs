//! The library browser, files and settings.

use std::path::PathBuf;

use sparselife::render::Theme;

use super::bindings::{Binding, Group, Menu};
use super::state::State;
use super::ui::icons::Icon;
use super::{Launch, Outbox};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    ToggleLibrary,
    DismissHint,
}

/// How the board is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub ages: bool,
    pub trails: bool,
}

pub fn bindings() -> Vec<Group> {
    let library = Binding::new(Command::ToggleLibrary, "Library", &["P"]).icon(Icon::Library);
    vec![Group::new(Menu::File, "Files", [library])]
}

#[derive(Default)]
pub struct Desk {
    library_open: bool,
    hint_seen: bool,
}

impl Desk {
    pub fn new(_launch: &Launch, _out: &mut Outbox) -> Self {
        Self::default()
    }

    pub fn perform(&mut self, command: Command, _state: &State, _out: &mut Outbox) {
        match command {
            Command::ToggleLibrary => self.library_open ^= true,
            Command::DismissHint => self.hint_seen = true,
        }
    }

    pub fn show(&mut self, _ctx: &egui::Context, _state: &State, _out: &mut Outbox) {}

    pub fn extend_menu(&mut self, _menu: Menu, _ui: &mut egui::Ui, _out: &mut Outbox) {}

    pub fn dropped(&mut self, _paths: Vec<PathBuf>, _out: &mut Outbox) {}

    pub fn on_exit(&mut self, _state: &State) {}

    pub fn holds_keyboard(&self) -> bool {
        false
    }

    pub fn is_library_open(&self) -> bool {
        self.library_open
    }

    pub fn shows_hint(&self) -> bool {
        !self.hint_seen
    }

    pub fn look(&self) -> Look {
        Look::default()
    }
}
