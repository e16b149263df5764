//! The section that counts the objects.

use crate::CellSet;
use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Ui, Vec2, vec2};

use super::kit;
use crate::number::{counted, grouped};
use crate::viewer::model::{self, Depth, Explore, Row};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style;
use crate::viewer::words;

const ROW_HEIGHT: f32 = 30.0;
const PORTRAIT_SIDE: f32 = model::PORTRAIT_SIDE as f32;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let tab = controls.model.tab();
    ui.spacing_mut().item_spacing.y = 2.0;
    let is_busy = tab.explorer.census.is_waiting() && !tab.playback.is_running();
    kit::heading(ui, controls, "Census", is_busy, Explore::ToggleCensus);
    let count = match tab.explorer.census.count() {
        Some(Ok(count)) => count,
        other => {
            let cause = other.and_then(|count| count.as_ref().err());
            style::caption(
                ui,
                cause.map_or("Counting…".into(), |cause| words::sentence(cause) + "."),
            );
            return;
        }
    };
    let objects = count.rows.iter().map(|row| row.count).sum::<usize>();
    let generation = words::rounded(count.census.generation() as f64);
    let (objects, loose) = (counted(objects, "object"), count.census.remainder());
    let place = match count.is_of_selection {
        true => " selected",
        false => "",
    };
    style::caption(ui, format!("{objects}{place} at generation {generation}"));
    let others = match loose.population() {
        0 => "and no other cells".into(),
        cells => format!("and {} in none of them", words::cells(cells)),
    };
    style::caption(ui, others);
    let depth = match count.depth {
        Depth::Full => "Full count",
        _ if tab.playback.is_running() => "Quick count: pause for long periods",
        _ => "Quick count: still refining…",
    };
    style::caption(ui, depth);
    ui.add_space(6.0);
    let list = kit::list(ui, "rows");
    list.show_rows(ui, ROW_HEIGHT, count.rows.len(), |ui, places| {
        for place in places {
            show_row(ui, controls, place, &count.rows[place], count.rows[0].count);
        }
    });
}

fn show_row(ui: &mut Ui, controls: &mut Controls, place: usize, row: &Row, most: usize) {
    let palette = style::palette(ui.ctx());
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let (painter, font) = (ui.painter(), FontId::proportional(14.0));
    let share = rect.width() * row.count as f32 / most as f32;
    let bar = rect.with_max_x(rect.left() + share.max(PORTRAIT_SIDE + 10.0));
    if response.hovered() {
        painter.rect_filled(rect, 5, palette.control);
    }
    painter.rect_filled(bar, 5, palette.accent.gamma_multiply(0.11));
    let portrait = rect.left_center() + vec2(5.0 + PORTRAIT_SIDE / 2.0, 0.0);
    portray(painter, &row.portrait, portrait, palette.text);

    let all = grouped(row.count);
    let (count, ink) = match controls.model.tab().explorer.census.visited_in(row) {
        Some(at) => (format!("{} of {all}", grouped(at + 1)), palette.accent),
        None => (all, palette.faint),
    };
    let right = rect.right_center() - vec2(8.0, 0.0);
    let count = painter.text(right, Align2::RIGHT_CENTER, count, font, ink);
    let left = rect.left_center() + vec2(PORTRAIT_SIDE + 16.0, 0.0);
    let width = count.left() - left.x - 6.0;
    style::paint_line(painter, row.name.clone(), left, width, palette.text);

    let source = row
        .source
        .as_ref()
        .map(|library| format!(", as named in {library}"));
    let tip = format!(
        "{}{}: go to each in turn",
        row.name,
        source.unwrap_or_default()
    );
    let response = response.on_hover_text(tip);
    controls.attach(response, Explore::VisitRow(place));
}

fn portray(painter: &Painter, cells: &CellSet, middle: egui::Pos2, ink: Color32) {
    let Some(bounds) = cells.bounds() else { return };
    let size = vec2(bounds.width() as f32, bounds.height() as f32);
    let scale = (PORTRAIT_SIDE / size.max_elem()).min(4.0).floor();
    let corner = (middle - size * scale / 2.0).round();
    let side = Vec2::splat(if scale >= 3.0 { scale - 1.0 } else { scale });
    // A rectangle of one pixel would be smoothed away.
    let mut dots = egui::Mesh::default();
    for cell in cells.iter() {
        let spot = corner + vec2(cell.x as f32, cell.y as f32) * scale;
        dots.add_colored_rect(Rect::from_min_size(spot, side), ink);
    }
    painter.add(dots);
}
