//! The palette from which the pencil takes a state, under a rule of more than two.

use egui::{Align2, FontId, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2};

use super::controls::Controls;
use super::{icons, style};
use crate::State;
use crate::viewer::message::Command;
use crate::viewer::words;

const SWATCH_SIDE: f32 = 20.0;

/// The rows of Super's palette. One with more scrolls.
const MOST_ROWS: usize = 13;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let pattern = controls.model.board().pattern();
    let states = Vec::from_iter(pattern.states().all());
    let columns = if states.len() <= 8 { 1 } else { 2 };
    let height = states.len().div_ceil(columns).min(MOST_ROWS) as f32 * (icons::BUTTON_SIDE + 1.0);
    style::card(ui.ctx()).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        let rows = ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height);
        rows.show(ui, |ui| {
            for row in states.chunks(columns) {
                ui.horizontal(|ui| {
                    for &state in row {
                        let meaning = words::state(pattern.rule(), state);
                        let response = swatch(ui, controls, state).on_hover_text(meaning);
                        controls.attach(response, Command::UsePen(state));
                    }
                });
            }
        });
    });
}

fn swatch(ui: &mut Ui, controls: &Controls, state: State) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(icons::BUTTON_SIDE), Sense::CLICK);
    let (model, palette, painter) = (controls.model, style::palette(ui.ctx()), ui.painter());
    if model.toolbox.pen(model.board()) == state {
        let fill = ui.visuals().selection.bg_fill;
        let ring = Stroke::new(1.5, palette.accent);
        painter.rect(rect, 6, fill, ring, StrokeKind::Inside);
    } else if response.hovered() {
        painter.rect_filled(rect, 6, palette.hovered);
    }
    let (theme, rule) = (model.settings.look().theme, model.board().pattern().rule());
    let colour @ [red, green, blue] = theme.colour_under(rule, state);
    let square = Align2::CENTER_CENTER.anchor_size(rect.center(), Vec2::splat(SWATCH_SIDE));
    let edge = Stroke::new(1.0, palette.line);
    painter.rect(square, 3, style::colour(colour), edge, StrokeKind::Inside);
    let is_pale = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1350;
    let ink = style::colour(if is_pale { [0; 3] } else { [255; 3] });
    let font = FontId::proportional(11.0);
    painter.text(rect.center(), Align2::CENTER_CENTER, state, font, ink);
    response
}
