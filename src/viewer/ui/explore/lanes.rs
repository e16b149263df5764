//! The strips along which ships fly.

use crate::render::Camera;
use egui::{Color32, Painter, Shape, Stroke, vec2};

use crate::viewer::state::Lane;
use crate::viewer::ui::board::Board;

pub fn paint(painter: &Painter, board: &Board, camera: &Camera, lane: Lane, ink: Color32) {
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
        board.point_of((x + dx * along - dy * aside, y + dy * along + dx * aside))
    };
    let (near, far) = ((abreast - radius).max(0.0), abreast + radius);
    let sides = [-half_width, half_width].map(|aside| [at(near, aside), at(far, aside)]);
    let strip = vec![sides[0][0], sides[0][1], sides[1][1], sides[1][0]];
    let wash = ink.gamma_multiply(0.07);
    painter.add(Shape::convex_polygon(strip, wash, Stroke::NONE));
    let stroke = Stroke::new(1.0, ink.gamma_multiply(0.55));
    for side in sides {
        painter.extend(Shape::dashed_line(&side, stroke, 5.0, 5.0));
    }
    let ahead = vec2(dx as f32, dy as f32) * 4.0;
    for count in 1..=(radius / 70.0) as u32 {
        let tip = at(near + f64::from(count) * 140.0, 0.0);
        let wings = [ahead.rot90(), -ahead.rot90()].map(|aside| tip - ahead + aside);
        painter.line(vec![wings[0], tip, wings[1]], stroke);
    }
}
