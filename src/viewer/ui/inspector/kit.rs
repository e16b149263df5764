//! What the inspector's sections are made of.

use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};

use crate::Orientation::{Anticlockwise, Clockwise, FlipX, FlipY};
use crate::viewer::message::Command;
use crate::viewer::model::Movement;
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::{icons, style};

/// A list shows at least this much, even if the whole inspector then has to scroll.
const SHORTEST_LIST: f32 = 150.0;
const FOOT: f32 = 8.0;
const HEADINGS_WIDTH: f32 = 70.0;

/// Starts a section that has this much height to itself.
pub fn begin(ui: &mut Ui, share: f32) {
    let end = ui.cursor().top() + share;
    ui.data_mut(|data| data.insert_temp(end_of_share(), end));
    ui.spacing_mut().item_spacing.y = 4.0;
}

fn end_of_share() -> egui::Id {
    egui::Id::new("end of the section's share")
}

pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).size(17.0)
}

/// A section's first row, which ends in the button that closes it.
pub fn heading(
    ui: &mut Ui,
    controls: &mut Controls,
    text: &str,
    is_busy: bool,
    close: impl Into<Command>,
) {
    controls.heading(ui, close, |ui, _| {
        ui.add(Label::new(title(text)).truncate());
        if is_busy {
            ui.add(egui::Spinner::new().size(13.0));
        }
    });
}

/// A list that takes the rest of its section's share of the height, if it needs that.
pub fn list(ui: &mut Ui, name: impl std::hash::Hash) -> ScrollArea {
    let end: f32 = ui.data(|data| data.get_temp(end_of_share())).unwrap_or(0.0);
    let height = (end - ui.cursor().top() - FOOT).max(SHORTEST_LIST);
    ui.visuals_mut().clip_rect_margin = 0.0;
    let list = ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink([false, true]);
    list.min_scrolled_height(height).max_height(height)
}

/// A row of icons, each with its name under it.
pub fn buttons(ui: &mut Ui, controls: &mut Controls, commands: &[Command]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = (ui.available_width() / 6.0).floor().min(56.0);
        ui.spacing_mut().interact_size = vec2(width, icons::NAMED_HEIGHT);
        for command in commands {
            controls.named_button(ui, command.clone());
        }
    });
}

/// Those that turn and rephase what is in hand.
pub fn turns() -> Vec<Command> {
    let turns = [Anticlockwise, Clockwise, FlipX, FlipY].map(Movement::Turn);
    turns
        .into_iter()
        .chain([-1, 1].map(Movement::Advance))
        .map(Command::from)
        .collect()
}

/// A value with its heading on the left.
pub fn fact(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (place, _) = ui.allocate_exact_size(vec2(HEADINGS_WIDTH, 18.0), Sense::hover());
        let (font, ink) = (egui::FontId::proportional(14.0), style::palette(ui.ctx()));
        (ui.painter()).text(place.min, egui::Align2::LEFT_TOP, name, font, ink.faint);
        value(ui);
    });
}

pub fn facts<'a>(ui: &mut Ui, facts: impl IntoIterator<Item = (&'a str, String)>) {
    for (name, value) in facts {
        fact(ui, name, |ui| _ = ui.add(Label::new(value).wrap()));
    }
}
