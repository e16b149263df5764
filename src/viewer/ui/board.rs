//! The board's place in the window, and the outlines drawn over its cells.

use crate::render::{Camera, Theme};
use egui::{
    CentralPanel, Color32, Context, CursorIcon, Frame, Painter, Pos2, Rect, Stroke, StrokeKind,
    Vec2,
};

use super::controls::Controls;
use super::explore::lanes;
use super::style;
use crate::viewer::state::{PasteMode, State, Tool, View};

/// The cell under the pencil is outlined from this many points per cell.
const HOVER_ZOOM: f64 = 5.0;

/// Where the board is. Its edges lie on whole pixels.
pub struct Board {
    pub rect: Rect,
    pixels_per_point: f32,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            pixels_per_point: 1.0,
        }
    }
}

impl Board {
    /// Takes the room that the panels have left.
    pub fn show(ctx: &Context, controls: &mut Controls, theme: Theme) -> Self {
        let panel = CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| {
            let pixels_per_point = ctx.pixels_per_point();
            let pixels = ui.max_rect() * pixels_per_point;
            let pixels = Rect::from_min_max(pixels.min.floor(), pixels.max.ceil());
            let (width, height) = (pixels.width() as u32, pixels.height() as u32);
            let side = |pixels: u32| pixels.clamp(1, Camera::MAX_SIDE);
            let resize = View::Resize {
                width,
                height,
                pixels_per_point: pixels_per_point.into(),
            };
            let state = controls.state;
            let known = (state.camera().size(), state.pixels_per_point());
            if known != ((side(width), side(height)), pixels_per_point.into()) {
                controls.out.send(resize);
            }
            let board = Self {
                rect: pixels / pixels_per_point,
                pixels_per_point,
            };
            board.show_overlays(ui.painter(), controls.state, theme);
            board
        });
        panel.inner
    }

    /// The top-left corner, in physical pixels.
    pub fn corner(&self) -> Pos2 {
        (self.rect.min * self.pixels_per_point).round()
    }

    /// The point on screen of a position in the camera's pixels.
    pub fn point_of(&self, (x, y): (f64, f64)) -> Pos2 {
        self.rect.min + Vec2::new(x as f32, y as f32) / self.pixels_per_point
    }

    /// The place of some cells on screen: big enough to see, and cut off just out of sight.
    pub fn rect_of(&self, camera: &Camera, area: crate::Rect) -> Rect {
        let (width, height) = camera.size();
        let [left, top, right, bottom] = camera.pixels_of(area);
        let point = |x: f64, y: f64| {
            let near = |at: f64, side: u32| at.clamp(-20.0, f64::from(side) + 20.0).round();
            self.point_of((near(x, width), near(y, height)))
        };
        let rect = Rect::from_min_max(point(left, top), point(right, bottom));
        Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(3.0)))
    }

    /// The lanes of the paste, and the outline and lanes of what the card is about.
    fn show_findings(&self, painter: &Painter, state: &State, theme: Theme) {
        let (camera, accent) = (state.camera(), style::palette(painter.ctx()).accent);
        let floating = style::colour(theme.colours().floating);
        for (lanes, ink) in [
            (state.card_lanes(), accent),
            (state.paste_lanes(), floating),
        ] {
            for lane in lanes {
                lanes::paint(painter, self, camera, lane, ink);
            }
        }
        if let Some(area) = state.card_area() {
            let rect = self.rect_of(camera, area).expand(5.0);
            let (wash, stroke) = (accent.gamma_multiply(0.06), Stroke::new(1.5, accent));
            painter.rect(rect, 6, wash, stroke, StrokeKind::Outside);
        }
    }

    fn show_overlays(&self, painter: &Painter, state: &State, theme: Theme) {
        let palette = style::palette(painter.ctx());
        let outline = |area, ink: Color32, wash: f32| {
            let (rect, stroke) = (self.rect_of(state.camera(), area), Stroke::new(1.0, ink));
            painter.rect(
                rect,
                0,
                ink.gamma_multiply(wash),
                stroke,
                StrokeKind::Outside,
            );
        };
        self.show_findings(painter, state, theme);
        if let Some(area) = (state.dragged().map(|(area, _)| area)).or(state.selection()) {
            outline(area, palette.accent, 0.12);
        }
        let floating = state
            .floating()
            .and_then(|paste| paste.placed().ok()?.bounds());
        if let Some(area) = floating {
            let wash = if state.paste_mode() == PasteMode::Copy {
                0.25
            } else {
                0.06
            };
            outline(area, style::colour(theme.colours().floating), wash);
        }
        let Some(cell) = state.hover() else { return };
        let is_on_selection = state.selection().is_some_and(|area| area.contains(cell));
        let is_grabbing = state.drag_pans() || state.tool() == Tool::Select && is_on_selection;
        painter.ctx().set_cursor_icon(match floating {
            None if is_grabbing => CursorIcon::Move,
            None if state.tool() == Tool::Pick => CursorIcon::PointingHand,
            _ => CursorIcon::Crosshair,
        });
        let is_drawing = state.tool() == Tool::Draw && floating.is_none();
        if is_drawing
            && state.zoom() >= HOVER_ZOOM
            && state.pattern().topology().area().contains(cell)
        {
            outline(crate::Rect::from_corners(cell, cell), palette.accent, 0.2);
        }
    }
}
