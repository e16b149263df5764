//! The row of tabs above the board, which is there only when there are several.

use egui::{Context, Rect, ScrollArea, Sense, TopBottomPanel, Ui, Vec2, vec2};

use super::controls::Controls;
use super::icons::{self, Icon};
use super::style;
use crate::viewer::message::Tabbing;

const HEIGHT: f32 = 32.0;
const NARROWEST: f32 = 104.0;
const WIDEST: f32 = 190.0;

pub fn show(ctx: &Context, controls: &mut Controls) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(vec2(6.0, 0.0));
    let height = if style::is_phone(ctx) {
        icons::NAMED_HEIGHT
    } else {
        HEIGHT
    };
    let panel = TopBottomPanel::top("tabs").exact_height(height);
    panel.frame(frame).show(ctx, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.style_mut().always_scroll_the_only_direction = true;
        let count = controls.model.tabs.all().len();
        let room = ui.available_width() - ui.spacing().interact_size.x;
        let width = (room / count as f32).clamp(NARROWEST, WIDEST).floor();
        ui.horizontal_centered(|ui| {
            let row = ScrollArea::horizontal()
                .max_width(room)
                .animated(false)
                .drag_to_scroll(false);
            row.show(ui, |ui| {
                (0..count).for_each(|place| show_tab(ui, controls, place, width))
            });
            controls.button(ui, Tabbing::New);
        });
    });
}

fn show_tab(ui: &mut Ui, controls: &mut Controls, place: usize, width: f32) {
    let (model, palette) = (controls.model, style::palette(ui.ctx()));
    let (board, is_shown) = (&model.tabs.all()[place].board, place == model.tabs.place());
    // The id goes with the document, so that a drag outlasts a change of place.
    let id = ui.id().with(board.document().0);
    let (_, rect) = ui.allocate_space(vec2(width, HEIGHT));
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    let cross = Rect::from_center_size(rect.right_center() - vec2(16.0, 0.0), Vec2::splat(18.0));
    let close = ui.interact(cross, id.with("close"), Sense::CLICK);
    let (is_hovered, painter) = (response.contains_pointer(), ui.painter());
    let (fill, ink) = match (is_shown, is_hovered) {
        (true, _) => (palette.control, palette.text),
        (false, true) => (palette.raised, palette.text),
        (false, false) => (palette.raised, palette.faint),
    };
    painter.rect_filled(rect.shrink2(vec2(2.0, 3.0)), 6, fill);
    let left = rect.left_center() + vec2(11.0, 0.0);
    style::paint_line(painter, model.title(board), left, width - 38.0, ink);
    if close.hovered() {
        painter.rect_filled(cross, 4, palette.hovered);
    }
    if model.has_unsaved_work(board) && !close.hovered() {
        painter.circle_filled(cross.center(), 3.0, palette.warning);
    } else if is_shown || is_hovered {
        icons::paint(painter, Icon::Close, cross.center(), 11.0, palette.faint);
    }

    let last_shown =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_shown));
    if is_shown && !last_shown {
        response.scroll_to_me(None);
    }
    if close.clicked() || response.middle_clicked() {
        controls.send(Tabbing::Close(Some(place)));
    } else if response.clicked() || response.drag_started() {
        controls.send(Tabbing::Show(place));
    } else if let (Some(pointer), true) = (response.interact_pointer_pos(), response.dragged()) {
        let to = (place as f32 + (pointer.x - rect.left()) / width) as usize;
        if to.min(model.tabs.all().len() - 1) != place {
            controls.send(Tabbing::MoveTo(to));
        }
    }
    let file = model.documents.file(board.document());
    response.on_hover_text(file.map_or(model.title(board), |file| file.path.display().to_string()));
}
