//! The bar under the board: run and step buttons, the timeline and the speed.

use egui::{
    Align, Align2, Context, FontId, Layout, Rangef, Rect, Response, Sense, TopBottomPanel, Ui,
    Vec2, pos2, vec2,
};

use super::controls::{Controls, divider};
use super::icons::{self, Icon};
use super::style;
use crate::number::grouped;
use crate::viewer::model::Direction::{Backwards, Forwards};
use crate::viewer::model::{Form, Play, Speed};

const HEIGHT: f32 = 44.0;
const KNOB_RADIUS: f32 = 6.0;
/// The pointer takes an edit mark's exact generation from this near.
const SNAP_DISTANCE: f32 = 4.0;

pub fn show(ctx: &Context, controls: &mut Controls) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(vec2(8.0, 0.0));
    let is_narrow = style::is_narrow(ctx);
    let panel = TopBottomPanel::bottom("transport").exact_height(HEIGHT);
    panel
        .frame(frame)
        .show_separator_line(!is_narrow)
        .show(ctx, |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                controls.button(ui, Play::Reset);
                if !is_narrow {
                    controls.button(ui, Play::Toggle(Backwards));
                }
                controls.button(ui, Play::Generation(Backwards));
                run_button(ui, controls);
                controls.button(ui, Play::Generation(Forwards));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    speed(ui, controls);
                    if !is_narrow {
                        divider(ui);
                        time_travel(ui, controls);
                    }
                });
            });
        });
    if is_narrow {
        let panel = TopBottomPanel::bottom("timeline").exact_height(icons::NAMED_HEIGHT);
        panel.frame(frame).show(ctx, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                time_travel(ui, controls)
            });
        });
    }
}

/// From right to left.
fn time_travel(ui: &mut Ui, controls: &mut Controls) {
    controls.button(ui, Form::GoTo);
    timeline(ui, controls);
}

fn run_button(ui: &mut Ui, controls: &mut Controls) {
    let palette = style::palette(ui.ctx());
    let is_named = style::is_phone(ui.ctx());
    let width = if is_named { 78.0 } else { 40.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, 32.0), Sense::CLICK);
    let glow = if response.hovered() { 0.25 } else { 0.0 };
    let fill = palette.accent.lerp_to_gamma(palette.text, glow);
    let is_running = controls.model.tab().playback.is_running();
    let (icon, name) = match is_running {
        true => (Icon::Pause, "Pause"),
        false => (Icon::Play, "Run"),
    };
    let (button, ink) = (rect.shrink2(vec2(4.0, 0.0)), palette.on_accent);
    ui.painter().rect_filled(button, 16, fill);
    let middle = button.left_center() + vec2(16.0, 0.0);
    icons::paint(ui.painter(), icon, middle, 15.0, ink);
    if is_named {
        let (left, font) = (middle + vec2(10.0, 0.0), FontId::proportional(13.0));
        ui.painter()
            .text(left, Align2::LEFT_CENTER, name, font, ink);
    }
    controls.attach(response, Play::Toggle(Forwards));
}

/// From right to left.
fn speed(ui: &mut Ui, controls: &mut Controls) {
    let speed = controls.model.tab().playback.speed();
    let is_narrow = style::is_narrow(ui.ctx());
    match is_narrow {
        true => controls.button(ui, Play::Faster),
        false => controls.button(ui, Play::ToggleAcceleration),
    }
    let (rect, response) = ui.allocate_exact_size(vec2(76.0, 28.0), Sense::CLICK);
    let (font, ink) = (FontId::proportional(13.0), ui.visuals().text_color());
    (ui.painter()).text(rect.center(), Align2::CENTER_CENTER, speed, font, ink);
    controls.attach(response, Play::SetSpeed(Speed::NORMAL));
    if is_narrow {
        return controls.button(ui, Play::Slower);
    }
    controls.button(ui, Play::Faster);

    // The slow rungs are the ones to choose between, so they get most of the length.
    let top = f32::from(Speed::TOP_RUNG);
    let slider = Slider::new(ui, 104.0);
    slider.paint(ui, (f32::from(speed.rung()) / top).sqrt());
    if let Some(part) = slider.dragged_to() {
        let chosen = speed.on_rung((part * part * top).round() as u8);
        if chosen != speed {
            controls.send(Play::SetSpeed(chosen));
        }
    }
    controls.button(ui, Play::Slower);
}

fn timeline(ui: &mut Ui, controls: &mut Controls) {
    let (board, palette) = (controls.model.board(), style::palette(ui.ctx()));
    let first = board.timeline().first_generation();
    let milestones = || {
        board
            .milestones()
            .map(|it| it.generation)
            .filter(|&it| it >= first)
    };
    let length = milestones().fold(board.timeline().furthest_generation(), u64::max) - first;
    let part_of = |generation: u64| ((generation - first) as f64 / length.max(1) as f64) as f32;
    let slider = Slider::new(ui, ui.available_width() - 6.0);

    let mut last_x = f32::MIN;
    let edits = board.timeline().edits().map(|edit| (edit, palette.warning));
    for (generation, colour) in milestones().map(|it| (it, palette.accent)).chain(edits) {
        let x = slider.x_of(part_of(generation)).round();
        if std::mem::replace(&mut last_x, x) != x {
            let mark = Rect::from_center_size(pos2(x, slider.y() - 9.0), vec2(2.0, 7.0));
            ui.painter().rect_filled(mark, 1, colour);
        }
    }
    let generation_at = |part: f32| {
        let distance = |mark: u64| (slider.x_of(part_of(mark)) - slider.x_of(part)).abs();
        let mark = (board.timeline().edits().chain(milestones()))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .filter(|&mark| distance(mark) <= SNAP_DISTANCE && 0.0 < part && part < 1.0);
        let plain = match part {
            1.0.. => length,
            _ => ((f64::from(part) * length as f64).round() as u64).min(length),
        };
        (mark.unwrap_or(first + plain), mark.is_some())
    };

    let dragged_to = slider.dragged_to().map(|part| generation_at(part).0);
    let present = board.generation();
    slider.paint(ui, part_of(dragged_to.unwrap_or(present)));
    let is_moving = controls.model.is_moving();
    if let Some(target) = dragged_to.filter(|&target| target != present || is_moving) {
        controls.send(Play::Scrub(target));
    }
    if let Some(pointer) = slider.response.hover_pos().filter(|_| length > 0) {
        let (generation, is_marked) = generation_at(slider.part_at(pointer.x));
        let text = match board.milestones().find(|it| it.generation == generation) {
            Some(milestone) => format!("{}, at generation {}", milestone.text, grouped(generation)),
            None if is_marked => format!("Edited at generation {}", grouped(generation)),
            None => format!("Generation {}", grouped(generation)),
        };
        egui::Area::new(slider.response.id.with("label"))
            .order(egui::Order::Tooltip)
            .interactable(false)
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(pos2(pointer.x, slider.y() - 26.0))
            .show(ui.ctx(), |ui| {
                style::card(ui.ctx()).show(ui, |ui| ui.add(egui::Label::new(text).extend()));
            });
    }
}

/// A track with a knob, which leaves the keyboard to the board.
struct Slider {
    response: Response,
    track: Rangef,
}

impl Slider {
    fn new(ui: &mut Ui, width: f32) -> Self {
        let size = vec2(width.max(4.0 * KNOB_RADIUS), icons::BUTTON_SIDE);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let track = rect.x_range().shrink(KNOB_RADIUS + 1.0);
        Self { response, track }
    }

    fn y(&self) -> f32 {
        self.response.rect.center().y
    }

    fn x_of(&self, part: f32) -> f32 {
        egui::lerp(self.track, part)
    }

    fn part_at(&self, x: f32) -> f32 {
        egui::remap_clamp(x, self.track, 0.0..=1.0)
    }

    fn dragged_to(&self) -> Option<f32> {
        Some(self.part_at(self.response.interact_pointer_pos()?.x))
    }

    fn paint(&self, ui: &Ui, part: f32) {
        let (palette, knob) = (style::palette(ui.ctx()), pos2(self.x_of(part), self.y()));
        let bar = |end: f32| {
            Rect::from_x_y_ranges(self.track.min..=end, self.y()..=self.y())
                .expand2(Vec2::splat(2.0))
        };
        let painter = ui.painter();
        painter.rect_filled(bar(self.track.max), 2, palette.hovered);
        painter.rect_filled(bar(knob.x), 2, palette.accent);
        let radius = KNOB_RADIUS + f32::from(u8::from(self.response.hovered()));
        painter.circle_filled(knob, radius, palette.text);
    }
}
