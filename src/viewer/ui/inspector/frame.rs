//! Where the inspector lies: beside the board, or on a phone in a sheet that can be pulled away.

use egui::{Context, Margin, Rect, Sense, SidePanel, TopBottomPanel, Ui, Vec2, vec2};

use crate::viewer::ui::style;

const WIDTH: f32 = 300.0;
const MARGIN: Margin = Margin::symmetric(12, 6);
/// How thick the strip is by which a sheet is pulled.
const GRIP: f32 = 24.0;
/// The share of the room that a sheet takes at most: unasked, and when it is pulled out.
const USUAL_SHARE: f32 = 0.42;
const LARGEST_SHARE: f32 = 0.8;
/// A sheet that is let go with less than this showing folds up.
const LEAST_SHOWN: f32 = 48.0;

#[derive(Default)]
pub struct Frame {
    /// How much of the sheet the user has pulled into view; with `None`, as much as it needs.
    pulled: Option<f32>,
    /// The height of the contents in the last frame.
    needed: f32,
    is_upright: bool,
}

impl Frame {
    pub fn unfold(&mut self) {
        self.pulled.take_if(|shown| *shown < LEAST_SHOWN);
    }

    /// `contents` is given the height that it may fill, and returns what it takes.
    pub fn show(&mut self, ctx: &Context, contents: impl FnOnce(&mut Ui, f32) -> f32) {
        let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(MARGIN);
        let (room, is_upright) = (ctx.available_rect().size(), style::is_narrow(ctx));
        if std::mem::replace(&mut self.is_upright, is_upright) != is_upright {
            self.pulled = None;
        }
        if !style::is_phone(ctx) {
            let panel = SidePanel::right("inspector")
                .default_width(WIDTH)
                .frame(frame);
            let panel = panel.width_range(WIDTH..=(room.x / 2.0).max(WIDTH));
            panel.show(ctx, |ui| contents(ui, ui.available_height()));
        } else if is_upright {
            let most = self
                .pulled
                .unwrap_or(room.y * USUAL_SHARE)
                .min(room.y * LARGEST_SHARE);
            let shown = most.min(self.needed + MARGIN.sum().y).round();
            let panel = TopBottomPanel::bottom("sheet").exact_height(GRIP + shown);
            panel.frame(frame.inner_margin(0)).show(ctx, |ui| {
                let (grip, rest) = ui
                    .max_rect()
                    .split_top_bottom_at_y(ui.max_rect().top() + GRIP);
                self.grip(ui, grip, Vec2::UP, shown);
                let margin = Margin { top: 0, ..MARGIN };
                let needed = within(ui, rest - margin, |ui| contents(ui, most - margin.sum().y));
                if std::mem::replace(&mut self.needed, needed) != needed {
                    ctx.request_repaint();
                }
            });
        } else {
            // On its side a phone has no height to spare, so the sheet comes from the right.
            let shown = self.pulled.unwrap_or(WIDTH).min(WIDTH).round();
            let panel = SidePanel::right("side sheet")
                .resizable(false)
                .exact_width(GRIP + shown);
            panel.frame(frame.inner_margin(0)).show(ctx, |ui| {
                let (grip, rest) = ui
                    .max_rect()
                    .split_left_right_at_x(ui.max_rect().left() + GRIP);
                self.grip(ui, grip, Vec2::LEFT, shown);
                let rest = rest.with_max_x(rest.left() + WIDTH) - Margin { left: 0, ..MARGIN };
                within(ui, rest, |ui| contents(ui, rest.height()));
            });
        }
    }

    /// A drag pulls the sheet `outwards` or back, and a tap folds or unfolds it.
    fn grip(&mut self, ui: &mut Ui, rect: Rect, outwards: Vec2, shown: f32) {
        ui.expand_to_include_rect(ui.max_rect());
        let response = ui.interact(rect, ui.id().with("grip"), Sense::CLICK | Sense::DRAG);
        let bar = vec2(4.0, 4.0) + outwards.rot90().abs() * 40.0;
        let ink = style::palette(ui.ctx()).faint;
        (ui.painter()).rect_filled(Rect::from_center_size(rect.center(), bar), 2, ink);
        if response.clicked() {
            self.pulled = (shown >= LEAST_SHOWN).then_some(0.0);
        } else if let Some(finger) = response
            .interact_pointer_pos()
            .filter(|_| response.dragged())
        {
            self.pulled = Some((shown + (finger - rect.center()).dot(outwards)).max(0.0));
        } else if response.drag_stopped() && shown < LEAST_SHOWN {
            self.pulled = Some(0.0);
        }
    }
}

/// Nothing of the contents shows outside the rectangle, or makes the panel any larger.
fn within<T>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let rect = rect.with_max_y(rect.bottom().max(rect.top()));
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    inner.shrink_clip_rect(rect.expand2(vec2(4.0, 0.0)));
    contents(&mut inner)
}
