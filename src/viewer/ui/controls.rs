//! Buttons and menu rows made from the table of bindings.

use egui::{Align, Layout, Response, Ui};

use super::icons::{self, Icon};
use super::style;
use crate::viewer::bindings::{self, Binding};
use crate::viewer::message::Command;
use crate::viewer::model::Model;

/// What every panel needs: the model to read, and a way to send commands.
pub struct Controls<'a> {
    pub model: &'a Model,
    pub sent: Vec<Command>,
}

impl Controls<'_> {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.sent.push(command.into());
    }

    /// The icon button for a command. On a phone it shows its name.
    pub fn button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        self.icon_button(ui, &command.into(), style::is_phone(ui.ctx()));
    }

    pub fn named_button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        self.icon_button(ui, &command.into(), true);
    }

    fn icon_button(&mut self, ui: &mut Ui, command: &Command, is_named: bool) {
        let Some(
            binding @ Binding {
                icon: Some((icon, name)),
                ..
            },
        ) = bindings::of(command)
        else {
            return;
        };
        let is_on = (binding.is_checked)(self.model);
        let draw = |ui: &mut Ui| match is_named {
            true => icons::named_button(ui, *icon, name, is_on),
            false => icons::button(ui, *icon, is_on),
        };
        let response = match (binding.is_enabled)(self.model) {
            // A scope of its own would keep a row of buttons from wrapping.
            true => draw(ui),
            false => ui.add_enabled(false, draw),
        };
        self.attach(response, binding.command.clone());
    }

    /// A button with words, and the command's key beside them.
    pub fn text_button(&mut self, ui: &mut Ui, label: &str, command: impl Into<Command>) {
        let command = command.into();
        let key = match style::is_phone(ui.ctx()) {
            true => String::new(),
            false => bindings::key_of(command.clone()),
        };
        let button = egui::Button::new(label).shortcut_text(key);
        if ui.add(button).clicked() {
            self.send(command);
        }
    }

    /// Makes a widget send a command, and gives it the command's name and key as a tooltip.
    pub fn attach(&mut self, response: Response, command: impl Into<Command>) {
        let command = command.into();
        if let Some(binding) = bindings::of(&command) {
            let tooltip = |ui: &mut Ui| {
                ui.horizontal(|ui| {
                    ui.label(self.label(binding));
                    if !binding.keys.is_empty() {
                        style::key_cap(ui, &binding.key_text());
                    }
                });
            };
            (response.clone().on_hover_ui(tooltip)).on_disabled_hover_ui(tooltip);
        }
        if response.clicked() {
            self.send(command);
        }
    }

    pub fn menu_item(&mut self, ui: &mut Ui, binding: &Binding) {
        let (label, is_on) = (self.label(binding), (binding.is_checked)(self.model));
        let key = match style::is_phone(ui.ctx()) {
            true => String::new(),
            false => binding.key_text(),
        };
        let draw = |ui: &mut Ui| menu_row(ui, &label, &key, is_on);
        let row = ui.add_enabled((binding.is_enabled)(self.model), draw);
        self.attach_to_menu(row, ui, binding.command.clone());
    }

    pub fn attach_to_menu(&mut self, row: Response, ui: &mut Ui, command: impl Into<Command>) {
        if row.clicked() {
            self.send(command);
            ui.close_menu();
        }
    }

    /// A row that ends in a button which closes what it heads.
    pub fn heading(
        &mut self,
        ui: &mut Ui,
        close: impl Into<Command>,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) {
        let height = match style::is_phone(ui.ctx()) {
            true => icons::NAMED_HEIGHT,
            false => icons::BUTTON_SIDE,
        };
        let size = egui::vec2(ui.available_width(), height);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            self.attach(icons::close_button(ui), close);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                contents(ui, self)
            });
        });
    }

    /// The binding's label, which for undo and redo also names the change.
    fn label(&self, binding: &Binding) -> String {
        let change = match binding.command {
            Command::Undo => self.model.board().next_undo(),
            Command::Redo => self.model.board().undo_list().next_redo(),
            _ => None,
        };
        change.map_or(binding.label.into(), |change| {
            format!("{} {change}", binding.label)
        })
    }
}

/// A row of a menu, with a tick on the left and a key on the right.
pub fn menu_row(ui: &mut Ui, label: &str, key: &str, is_checked: bool) -> Response {
    let key = style::quiet(ui, format!("    {key}"));
    let row = ui.add(egui::Button::new(style::menu_label(ui, label)).shortcut_text(key));
    if is_checked {
        let middle = row.rect.left_center() + egui::vec2(12.0, 0.0);
        let ink = style::palette(ui.ctx()).accent;
        icons::paint(ui.painter(), Icon::Tick, middle, 13.0, ink);
    }
    row
}

/// A short upright line between groups of buttons.
pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(11.0, 18.0), egui::Sense::hover());
    let stroke = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter().vline(rect.center().x, rect.y_range(), stroke);
}
