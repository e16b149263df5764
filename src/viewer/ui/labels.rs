//! The labels over the board. With the label tool, each can be clicked or dragged.

use egui::text::LayoutJob;
use egui::{Align, Area, Context, CursorIcon, FontId, Id, LayerId, Order, Pos2, Rect, Sense};
use egui::{Stroke, StrokeKind, Vec2, vec2};

use super::board::BoardArea;
use super::controls::Controls;
use super::style;
use crate::viewer::model::{Label, Labelling, Model, Tool};

/// More than can be read at once; laying out all that a file may hold would stall a frame.
const MOST_SHOWN: usize = 400;
/// In points. Each size takes room in the font's texture.
const SIZES: (f64, f64) = (5.0, 64.0);
/// The label tool shows every label, within these sizes and at least this opaque.
const SIZES_TO_EDIT: (f64, f64) = (11.0, 36.0);
const OPACITY_TO_EDIT: f32 = 0.45;
/// A label whose middle is further than this off the board is not looked at.
const MARGIN: f32 = 600.0;

pub fn show(ctx: &Context, controls: &mut Controls, board: &BoardArea) {
    let model = controls.model;
    let (generation, zoom) = (model.board().generation(), model.tab().viewport.zoom());
    let opening = model.board().timeline().first_generation();
    let is_editing = model.toolbox.tool == Tool::Label && !model.has_floating_cells();
    let (sizes, least_opacity) = match is_editing {
        true => (SIZES_TO_EDIT, OPACITY_TO_EDIT),
        false => (SIZES, 0.0),
    };
    let colours = model.settings.look().theme.colours();
    let accent = style::palette(ctx).accent;
    let painter = ctx
        .layer_painter(LayerId::background())
        .with_clip_rect(board.rect);
    let in_view = (model.labels.all().iter().enumerate()).filter_map(|(number, label)| {
        let opacity = (label.opacity(generation, zoom) as f32).max(least_opacity);
        let middle = middle_of(label, model, board).filter(|_| opacity > 0.0)?;
        Some((number, label, middle, opacity))
    });
    for (number, label, mut middle, opacity) in in_view.take(MOST_SHOWN) {
        let size = label.size(zoom).clamp(sizes.0, sizes.1).round() as f32;
        let ink = style::colour(colours.live).gamma_multiply(opacity);
        let mut job = LayoutJob::simple(
            label.shown_text(model.board().pattern(), opening),
            FontId::proportional(size),
            ink,
            f32::INFINITY,
        );
        job.halign = Align::Center;
        let text = painter.layout_job(job);
        let extent = text.size() + vec2(0.6, 0.2) * size;
        let mut outline = Stroke::NONE;
        if is_editing {
            let place = Rect::from_center_size(middle, extent).intersect(board.rect);
            middle += show_handle(ctx, controls, (number, label), place);
            outline = Stroke::new(1.0, accent.gamma_multiply(0.7));
        }
        // The backing keeps the text apart from the cells under it.
        let backing = style::colour(colours.background).gamma_multiply(0.72 * opacity);
        let rect = Rect::from_center_size(middle, extent);
        painter.rect(rect, size / 4.0, backing, outline, StrokeKind::Outside);
        painter.galley(middle - vec2(0.0, text.size().y / 2.0), text, ink);
    }
}

fn middle_of(label: &Label, model: &Model, board: &BoardArea) -> Option<Pos2> {
    let (cell, [right, down]) = label.place(model.board().generation())?;
    let camera = model.tab().viewport.camera();
    let ((x, y), scale) = (camera.pixel_of(cell), camera.scale());
    let middle = board.point_of((x + (right + 0.5) * scale, y + (down + 0.5) * scale));
    board.rect.expand(MARGIN).contains(middle).then_some(middle)
}

/// Takes the pointer's clicks on a label, and returns how far it is being dragged.
fn show_handle(
    ctx: &Context,
    controls: &mut Controls,
    (number, label): (usize, &Label),
    place: Rect,
) -> Vec2 {
    if !place.is_positive() {
        return Vec2::ZERO;
    }
    let id = Id::new(("label", number));
    let area = Area::new(id).order(Order::Middle).fixed_pos(place.min);
    let handle = area.constrain(false).fade_in(false).show(ctx, |ui| {
        ui.allocate_response(place.size(), Sense::CLICK | Sense::DRAG)
    });
    let handle = handle.inner.on_hover_cursor(CursorIcon::Move);
    if handle.clicked() {
        controls.send(Labelling::Open(label.clone()));
    }
    // The press is forgotten in the frame of the release, which is when it is needed.
    if let Some(origin) = ctx.input(|input| input.pointer.press_origin()) {
        ctx.data_mut(|data| data.insert_temp(Id::new("label grip"), origin));
    }
    let origin = ctx.data(|data| data.get_temp::<Pos2>(Id::new("label grip")));
    let (Some(from), Some(to)) = (origin, handle.interact_pointer_pos()) else {
        return Vec2::ZERO;
    };
    let zoom = controls.model.tab().viewport.zoom();
    let [dx, dy] = [to.x - from.x, to.y - from.y].map(|points| (f64::from(points) / zoom).round());
    if handle.drag_stopped() {
        controls.send(Labelling::Move(label.clone(), dx as i64, dy as i64));
    } else if handle.dragged() {
        let moved = |ui: &mut egui::Ui| _ = ui.label(format!("Moved {}, {}", dx as i64, dy as i64));
        egui::show_tooltip_at_pointer(ctx, handle.layer_id, id.with("moved"), moved);
    } else {
        return Vec2::ZERO;
    }
    vec2((dx * zoom) as f32, (dy * zoom) as f32)
}
