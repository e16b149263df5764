//! What the desk can be asked to do, and the keys and menu rows that ask for it.

use std::path::PathBuf;

use crate::render::Theme;

use super::Desk;
use super::folders::file_name;
use super::settings::Change;
use crate::viewer::Outbox;
use crate::viewer::bindings::{Binding, Group, Menu};
use crate::viewer::ui::icons::Icon;
use crate::viewer::ui::style::{menu_item, menu_label};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    ToggleLibrary,
    AddFile,
    AddFolder,
    RemoveLibrary(PathBuf),
    /// Saves the selection, or else the board, into a library.
    Keep,
    Open,
    OpenPath(PathBuf),
    Save,
    SaveAs,
    Describe,
    ExportPng,
    ExportGif,
    Recover,
    Set(Change),
    DismissHint,
}

pub fn bindings() -> Vec<Group> {
    let opening = [
        Binding::new(Command::ToggleLibrary, "Library", &["P"]).icon(Icon::Library),
        Binding::new(Command::Open, "Open…", &["Ctrl+O"]),
        Binding::new(Command::Recover, "Recover unsaved work…", &["Ctrl+Shift+R"]),
    ];
    let saving = [
        Binding::new(Command::Save, "Save", &["Ctrl+S"]),
        Binding::new(Command::SaveAs, "Save as…", &["Ctrl+Shift+S"]),
        Binding::new(Command::Keep, "Save to a library…", &["Ctrl+B"]),
        Binding::new(Command::ExportPng, "Export the view as PNG…", &["Ctrl+E"]),
        Binding::new(
            Command::ExportGif,
            "Export the view as GIF…",
            &["Ctrl+Shift+E"],
        ),
        Binding::new(Command::Describe, "Name and comments…", &["I"]),
    ];
    vec![
        Group::new(Menu::File, "Opening", opening),
        Group::new(Menu::File, "Saving", saving),
    ]
}

impl Desk {
    /// Adds the rows that depend on the settings.
    pub fn extend_menu(&self, menu: Menu, ui: &mut egui::Ui, out: &mut Outbox) {
        let mut row = |ui: &mut egui::Ui, label: &str, is_checked: bool, command: Command| {
            let response = menu_item(ui, label, "", is_checked);
            if response.clicked() {
                out.send(command);
                ui.close_menu();
            }
            response
        };
        let (look, recent) = (self.look(), &self.settings.recent_files);
        match menu {
            Menu::File => {
                ui.separator();
                ui.add_enabled_ui(!recent.is_empty(), |ui| {
                    ui.menu_button(menu_label(ui, "Recent files"), |ui| {
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                        ui.set_min_width(260.0);
                        for path in recent {
                            row(ui, &file_name(path), false, Command::OpenPath(path.clone()))
                                .on_hover_text(path.display().to_string());
                        }
                        ui.separator();
                        row(
                            ui,
                            "Clear this list",
                            false,
                            Command::Set(Change::ClearRecentFiles),
                        );
                    });
                });
            }
            Menu::View => {
                ui.separator();
                ui.menu_button(menu_label(ui, "Theme"), |ui| {
                    for &theme in Theme::ALL {
                        let label = match theme {
                            Theme::ColourBlind => "Colour-blind safe".into(),
                            _ => super::text::capitalised(theme.name()),
                        };
                        row(
                            ui,
                            &label,
                            theme == look.theme,
                            Command::Set(Change::Theme(theme)),
                        );
                    }
                });
                row(
                    ui,
                    "Colour cells by age",
                    look.ages,
                    Command::Set(Change::Ages(!look.ages)),
                );
                row(
                    ui,
                    "Fading trails",
                    look.trails,
                    Command::Set(Change::Trails(!look.trails)),
                );
            }
            _ => {}
        }
    }
}
