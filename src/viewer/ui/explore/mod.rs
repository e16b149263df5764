//! The cards, panels and marks that answer questions about the scene.

pub mod aim;
pub mod card;
pub mod census;
pub mod graph;
pub mod lanes;
pub mod markers;

use egui::{Align, Layout, Ui};

use super::controls::Controls;
use super::icons::{self, Icon};
use crate::viewer::state::Explore;

/// A row that ends in a button which closes what it heads.
fn heading(
    ui: &mut Ui,
    controls: &mut Controls,
    close: Explore,
    contents: impl FnOnce(&mut Ui, &mut Controls),
) {
    let size = egui::vec2(ui.available_width(), icons::BUTTON_SIDE);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        controls.attach(icons::button(ui, Icon::Close, false), close);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            contents(ui, controls);
        });
    });
}
