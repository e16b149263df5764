//! The palette from which the pencil takes a state, under a History or Super rule.

use egui::{Align2, FontId, Response, Sense, Stroke, StrokeKind, Ui, Vec2};

use super::controls::Controls;
use super::{icons, style};
use crate::viewer::message::Command;
use crate::viewer::words;
use crate::{State, States};

const SWATCH_SIDE: f32 = 20.0;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let states = controls.model.board().pattern().states();
    let columns = if states == States::History { 1 } else { 2 };
    style::card(ui.ctx()).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        for row in Vec::from_iter(states.all()).chunks(columns) {
            ui.horizontal(|ui| {
                for &state in row {
                    let response = swatch(ui, controls, state).on_hover_text(words::state(state));
                    controls.attach(response, Command::UsePen(state));
                }
            });
        }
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
    let colour @ [red, green, blue] = model.settings.look().theme.colour_of(state);
    let square = Align2::CENTER_CENTER.anchor_size(rect.center(), Vec2::splat(SWATCH_SIDE));
    let edge = Stroke::new(1.0, palette.line);
    painter.rect(square, 3, style::colour(colour), edge, StrokeKind::Inside);
    let is_pale = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1350;
    let ink = style::colour(if is_pale { [0; 3] } else { [255; 3] });
    let font = FontId::proportional(11.0);
    painter.text(rect.center(), Align2::CENTER_CENTER, state, font, ink);
    response
}
