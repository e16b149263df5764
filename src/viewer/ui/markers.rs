//! Pointers along the board's edge to the ships beyond it.

use egui::{Area, Context, FontId, Id, Order, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::number::{counted, grouped};
use crate::viewer::model::{Explore, Marker};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style;
use crate::viewer::words;

const INSET: f32 = 6.0;
/// How far a marker gives way to something else before it is left out.
const FURTHEST_SHIFT: u16 = 260;
const HEIGHT: f32 = 22.0;
const ARROW_ROOM: f32 = 22.0;

/// `taken` is what else lies over the board; markers keep clear of it.
pub fn show(ctx: &Context, controls: &mut Controls, board: Rect, mut taken: Vec<Rect>) {
    let (tab, ink) = (controls.model.tab(), style::palette(ctx).text);
    let camera = tab.viewport.camera();
    let markers = tab.explorer.markers.all(tab.board.pattern(), camera);
    for (place, marker) in markers.iter().enumerate() {
        let (x, y) = camera.pixel_of(marker.ship.bounds().centre());
        let (width, height) = camera.size();
        let (x, y) = (x - f64::from(width) / 2.0, y - f64::from(height) / 2.0);
        let way = vec2((x / x.hypot(y)) as f32, (y / x.hypot(y)) as f32);
        let font = FontId::proportional(12.0);
        let text = ctx.fonts(|fonts| fonts.layout_no_wrap(label(marker), font, ink));
        // A width that moves in steps does not tremble as the distance changes.
        let width = (text.size().x / 12.0).ceil() * 12.0;
        let size = vec2(width + ARROW_ROOM + 6.0, HEIGHT);
        let Some(rect) = free_place(board.shrink(INSET), size, way, &taken) else {
            continue;
        };
        taken.push(rect);
        let area = Area::new(Id::new(("marker", place))).order(Order::Middle);
        let area = area.fixed_pos(rect.min).constrain(false).fade_in(false);
        area.show(ctx, |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
            paint_chip(ui, rect, way, response.hovered());
            let corner = rect.left_center() + vec2(ARROW_ROOM, -text.size().y / 2.0);
            ui.painter().galley(corner, text, ink);
            let (name, away) = (marker.name, counted(marker.distance, "cell"));
            let tip = format!("{name}, {away} out of view. Click to ride with it.");
            if response.on_hover_text(tip).clicked() {
                controls.send(Explore::VisitMarker(place));
            }
        });
    }
}

fn label(marker: &Marker) -> String {
    let distance = words::rounded(marker.distance as f64);
    let more = if marker.flock.is_partial { "+" } else { "" };
    match marker.flock.count {
        1 => format!("{} · {distance} away", marker.name),
        count => format!("{}{more} ships · {distance} away", grouped(count)),
    }
}

/// The free place that is nearest to where a bearing from the middle of `room` meets its edge.
fn free_place(room: Rect, size: Vec2, way: Vec2, taken: &[Rect]) -> Option<Rect> {
    let reach = ((room.size() - size) / 2.0).max(Vec2::ZERO);
    let ideal = (way * (room.size() / 2.0 / way.abs()).min_elem()).clamp(-reach, reach);
    let inwards = [Vec2::UP * way.y.signum(), Vec2::LEFT * way.x.signum()];
    let shifts = (0..=FURTHEST_SHIFT).step_by(2).flat_map(|points| {
        (inwards.into_iter().chain(inwards.map(|way| -way))).map(move |way| way * f32::from(points))
    });
    let is_free = |rect: &Rect| !taken.iter().any(|it| it.expand(4.0).intersects(*rect));
    (shifts.map(|shift| (ideal + shift).clamp(-reach, reach)))
        .map(|spot| Rect::from_center_size((room.center() + spot).round(), size))
        .find(is_free)
}

fn paint_chip(ui: &Ui, rect: Rect, way: Vec2, is_hovered: bool) {
    let palette = style::palette(ui.ctx());
    let (fill, line) = match is_hovered {
        true => (palette.hovered, palette.accent),
        false => (palette.raised, palette.line),
    };
    let (painter, line) = (ui.painter(), Stroke::new(1.0, line));
    painter.rect(rect, HEIGHT / 2.0, fill, line, egui::StrokeKind::Inside);
    let middle = rect.left_center() + vec2(12.0, 0.0);
    let (tip, notch) = (middle + way * 6.5, middle - way * 2.0);
    for side in [4.5, -4.5] {
        let wing = vec![tip, middle - way * 5.0 + way.rot90() * side, notch];
        painter.add(Shape::convex_polygon(wing, palette.accent, Stroke::NONE));
    }
}

#[test]
fn markers_on_one_bearing_cover_neither_each_other_nor_the_controls() {
    let room = Rect::from_min_size(egui::Pos2::ZERO, vec2(500.0, 400.0));
    let mut taken = vec![Rect::from_min_max(egui::pos2(450.0, 230.0), room.max)];
    for way in [vec2(0.7, 0.7); 6]
        .into_iter()
        .chain([vec2(0.78, 0.62), Vec2::DOWN])
    {
        let Some(place) = free_place(room, vec2(150.0, HEIGHT), way, &taken) else {
            continue;
        };
        assert!(room.contains_rect(place) && !taken.iter().any(|it| it.intersects(place)));
        taken.push(place);
    }
    assert!(taken.len() > 5);
}
