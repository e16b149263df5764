//! The board's place in the window, and the outlines drawn over its cells.

use egui::{CentralPanel, Color32, Context, CursorIcon, Frame, Painter, Pos2, Rect};
use egui::{Shape, Stroke, StrokeKind, Vec2, vec2};

use super::controls::Controls;
use super::style;
use crate::construct::Strip;
use crate::render::Camera;
use crate::viewer::model::{Model, PasteMode, Tool, View};

/// The cell under the pencil is outlined from this many points per cell.
const HOVER_ZOOM: f64 = 5.0;

/// Where the board is. Its edges lie on whole pixels.
pub struct BoardArea {
    pub rect: Rect,
    pixels_per_point: f32,
    window: Rect,
}

impl Default for BoardArea {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            pixels_per_point: 1.0,
            window: Rect::ZERO,
        }
    }
}

impl BoardArea {
    /// Takes the room that the panels have left.
    pub fn show(ctx: &Context, controls: &mut Controls, before: &Self) -> Self {
        let panel = CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| {
            let pixels_per_point = ctx.pixels_per_point();
            let pixels = ui.max_rect() * pixels_per_point;
            let pixels = Rect::from_min_max(pixels.min.floor(), pixels.max.ceil());
            let (width, height) = (pixels.width() as u32, pixels.height() as u32);
            let side = |pixels: u32| pixels.clamp(1, Camera::MAX_SIDE);
            let view = &controls.model.tab().viewport;
            let corner = (pixels.left() as i32, pixels.top() as i32);
            let size = (side(width), side(height));
            let window = ctx.screen_rect();
            if window != before.window || view.pixels_per_point() != f64::from(pixels_per_point) {
                controls.send(View::Resize(width, height, pixels_per_point.into()));
            }
            if (view.corner(), view.camera().size()) != (corner, size) {
                controls.send(View::Crop(corner, size));
            }
            let board = Self {
                rect: pixels / pixels_per_point,
                pixels_per_point,
                window,
            };
            board.show_overlays(ui.painter(), controls.model);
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
    fn show_findings(&self, painter: &Painter, model: &Model, floating: Color32) {
        let camera = model.tab().viewport.camera();
        let accent = style::palette(painter.ctx()).accent;
        let (explorer, scene) = (&model.tab().explorer, model.board().pattern());
        let mut found = explorer.card_lanes(scene).unwrap_or_default();
        found.extend(
            model
                .paster
                .snapper
                .offers()
                .iter()
                .flat_map(|offers| &offers.streams),
        );
        found.extend(model.slider.fit().iter().flat_map(|fit| fit.lanes()));
        let mut own = model.paster.lanes();
        own.extend(
            model
                .wirer
                .route()
                .into_iter()
                .flatten()
                .flat_map(|routed| &routed.wiring.lanes),
        );
        for (lanes, ink) in [(found, accent), (own, floating)] {
            for piece in lanes.into_iter().flat_map(|lane| lane.on(scene.topology())) {
                self.paint_lane(painter, camera, piece, ink);
            }
        }
        if let Some(area) = explorer.card_area(scene) {
            self.ring(painter, camera, area, accent);
        }
    }

    /// The outline of an object, which keeps clear of its cells.
    fn ring(&self, painter: &Painter, camera: &Camera, area: crate::Rect, ink: Color32) {
        let rect = self.rect_of(camera, area).expand(5.0);
        painter.rect(
            rect,
            6,
            ink.gamma_multiply(0.06),
            Stroke::new(1.5, ink),
            StrokeKind::Outside,
        );
    }

    /// A line between the middles of two cells, of which either may be far out of sight.
    fn paint_line(&self, painter: &Painter, camera: &Camera, ends: [crate::Cell; 2], ink: Color32) {
        const LONGEST: f64 = 20_000.0;
        let half = camera.scale() / 2.0;
        let mut ends = ends
            .map(|cell| camera.pixel_of(cell))
            .map(|(x, y)| (x + half, y + half));
        ends.sort_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1)));
        let [(x, y), (far_x, far_y)] = ends;
        let part = (LONGEST / (far_x - x).hypot(far_y - y)).min(1.0);
        let ends = [(x, y), (x + (far_x - x) * part, y + (far_y - y) * part)];
        painter.line_segment(ends.map(|end| self.point_of(end)), Stroke::new(1.5, ink));
    }

    fn show_overlays(&self, painter: &Painter, model: &Model) {
        let (board, view, toolbox) = (model.board(), &model.tab().viewport, &model.toolbox);
        let accent = style::palette(painter.ctx()).accent;
        let floating_ink = style::colour(model.settings.look().theme.colours().floating);
        let outline = |area, ink: Color32, wash: f32| {
            let (rect, stroke) = (self.rect_of(view.camera(), area), Stroke::new(1.0, ink));
            let wash = ink.gamma_multiply(wash);
            painter.rect(rect, 0, wash, stroke, StrokeKind::Outside);
        };
        self.show_findings(painter, model, floating_ink);
        let is_picked = board.chosen().is_some_and(|chosen| chosen.picked.is_some());
        for area in toolbox.outlines(board) {
            match is_picked {
                true => self.ring(painter, view.camera(), area, accent),
                false => outline(area, accent, 0.12),
            }
        }
        if let Some((_, area)) = model.finder.current(board) {
            self.ring(painter, view.camera(), area, accent);
        }
        for &area in &model.blamed.1 {
            self.ring(
                painter,
                view.camera(),
                area,
                style::palette(painter.ctx()).error,
            );
        }
        if let Some(ends) = toolbox.line_of(toolbox.tool) {
            let ends = ends.map(|cell| crate::Rect::from_corners(cell, cell));
            ends.into_iter().for_each(|end| outline(end, accent, 0.3));
            if model.wirer.route().is_none_or(Result::is_err) {
                self.paint_line(
                    painter,
                    view.camera(),
                    ends.map(crate::Rect::top_left),
                    accent,
                );
            }
        }
        let floating = model.paster.placed().and_then(|cells| cells.bounds());
        match (floating, model.paster.mode()) {
            (Some(area), PasteMode::Copy) => outline(area, floating_ink, 0.25),
            (Some(area), _) => outline(area, floating_ink, 0.06),
            (None, _) => {}
        }
        let Some(cell) = toolbox.hover() else { return };
        let is_on_selection = board.chosen().is_some_and(|chosen| chosen.contains(cell));
        let is_grabbing = match board.lifted() {
            Some(_) => toolbox.is_over_lifted(board),
            None => model.drag_pans() || toolbox.tool == Tool::Select && is_on_selection,
        };
        painter.ctx().set_cursor_icon(match floating {
            None if toolbox.tool == Tool::Label => CursorIcon::Text,
            None if is_grabbing => CursorIcon::Move,
            None if toolbox.tool == Tool::Pick => CursorIcon::PointingHand,
            _ => CursorIcon::Crosshair,
        });
        let is_drawing =
            toolbox.tool == Tool::Draw && floating.is_none() && board.lifted().is_none();
        let is_on_grid = board.pattern().topology().area().contains(cell);
        if is_drawing && is_on_grid && view.zoom() >= HOVER_ZOOM {
            outline(crate::Rect::from_corners(cell, cell), accent, 0.2);
        }
    }

    /// The strip along which ships fly.
    fn paint_lane(&self, painter: &Painter, camera: &Camera, lane: Strip, ink: Color32) {
        let (dx, dy) = lane.drift;
        let (dx, dy) = (dx / dx.hypot(dy), dy / dx.hypot(dy));
        let (x, y) = camera.pixel_of(lane.start);
        let (x, y) = (x + camera.scale() / 2.0, y + camera.scale() / 2.0);
        // Only the stretch that passes the view is drawn, for the start may be very far away.
        let (width, height) = (f64::from(camera.size().0), f64::from(camera.size().1));
        let (to_x, to_y) = (width / 2.0 - x, height / 2.0 - y);
        let (abreast, radius) = (to_x * dx + to_y * dy, width.hypot(height) / 2.0);
        let half_width = (lane.half_width * camera.scale()).clamp(1.5, radius * 8.0);
        if abreast + radius < 0.0 || (to_x * dy - to_y * dx).abs() > radius + half_width {
            return;
        }
        let at = |along: f64, aside: f64| {
            self.point_of((x + dx * along - dy * aside, y + dy * along + dx * aside))
        };
        let (near, far) = ((abreast - radius).max(0.0), abreast + radius);
        let far = far.min(lane.length.map_or(far, |length| length * camera.scale()));
        if far <= near {
            return;
        }
        let sides = [-half_width, half_width].map(|aside| [at(near, aside), at(far, aside)]);
        let strip = vec![sides[0][0], sides[0][1], sides[1][1], sides[1][0]];
        let wash = ink.gamma_multiply(0.07);
        painter.add(Shape::convex_polygon(strip, wash, Stroke::NONE));
        let stroke = Stroke::new(1.0, ink.gamma_multiply(0.55));
        for side in sides {
            painter.extend(Shape::dashed_line(&side, stroke, 5.0, 5.0));
        }
        let ahead = vec2(dx as f32, dy as f32) * 4.0;
        for count in 1..=((far - near + 70.0) / 140.0) as u32 {
            let tip = at(near + f64::from(count) * 140.0 - 70.0, 0.0);
            let wings = [ahead.rot90(), -ahead.rot90()].map(|aside| tip - ahead + aside);
            painter.line(vec![wings[0], tip, wings[1]], stroke);
        }
    }
}
