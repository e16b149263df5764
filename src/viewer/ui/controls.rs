//! Buttons and menu rows made from the table of bindings.

use egui::{Response, Ui};

use super::icons::{self, Icon};
use super::style;
use crate::viewer::bindings::{Binding, Bindings};
use crate::viewer::state::{Command, State};
use crate::viewer::{Action, Outbox};

/// What every panel needs.
pub struct Controls<'a> {
    pub state: &'a State,
    pub bindings: &'a Bindings,
    pub out: &'a mut Outbox,
}

impl Controls<'_> {
    /// The icon button for an action.
    pub fn button(&mut self, ui: &mut Ui, action: impl Into<Action>) {
        self.toggle(ui, action, false);
    }

    /// As `button`, for an action that is switched on by something outside the state.
    pub fn toggle(&mut self, ui: &mut Ui, action: impl Into<Action>, is_on: bool) {
        let Some(binding) = self.bindings.of(&action.into()) else {
            return;
        };
        let is_on = is_on || binding.is_checked(self.state);
        let icon = binding.icon.unwrap_or(Icon::Help);
        let draw = |ui: &mut Ui| icons::button(ui, icon, is_on);
        let response = ui.add_enabled(binding.is_enabled(self.state), draw);
        self.attach(response, binding.action.clone());
    }

    /// A button with words, and the action's key beside them.
    pub fn text_button(&mut self, ui: &mut Ui, label: &str, action: impl Into<Action>) {
        let action = action.into();
        let key = self.bindings.of(&action).map(Binding::key_text);
        let button = egui::Button::new(label).shortcut_text(key.unwrap_or_default());
        if ui.add(button).clicked() {
            self.out.send(action);
        }
    }

    /// Makes a widget perform an action, and gives it the action's name and key as a tooltip.
    pub fn attach(&mut self, response: Response, action: impl Into<Action>) {
        let action = action.into();
        if let Some(binding) = self.bindings.of(&action) {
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
            self.out.send(action);
        }
    }

    pub fn menu_item(&mut self, ui: &mut Ui, binding: &Binding) {
        let (label, key) = (self.label(binding), binding.key_text());
        let draw = |ui: &mut Ui| style::menu_item(ui, &label, &key, binding.is_checked(self.state));
        if ui
            .add_enabled(binding.is_enabled(self.state), draw)
            .clicked()
        {
            self.out.send(binding.action.clone());
            ui.close_menu();
        }
    }

    /// The binding's label, which for undo and redo also names the change.
    fn label(&self, binding: &Binding) -> String {
        let change = match &binding.action {
            Action::State(command) if **command == Command::Undo => self.state.next_undo(),
            Action::State(command) if **command == Command::Redo => self.state.next_redo(),
            _ => None,
        };
        change.map_or(binding.label.into(), |change| {
            format!("{} {change}", binding.label)
        })
    }
}

/// A short upright line between groups of buttons.
pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(11.0, 18.0), egui::Sense::hover());
    let stroke = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter().vline(rect.center().x, rect.y_range(), stroke);
}
