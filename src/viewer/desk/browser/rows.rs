//! How one pattern looks in the browser: its row in the list, and its details.

use crate::Pattern;
use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::shelves::Item;
use super::thumbnails::Thumbnails;
use crate::number::{counted, grouped};
use crate::viewer::desk::text::capitalised;
use crate::viewer::ui::style::{caption, palette, primary_button};

pub const THUMBNAIL_SIDE: f32 = 52.0;
pub const ROW_HEIGHT: f32 = THUMBNAIL_SIDE + 2.0 * PADDING;
const PADDING: f32 = 4.0;
/// Laying out more text than this would hold up a frame.
const MOST_LETTERS: usize = 4000;

/// What is to be done with a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Open,
    Stamp,
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

fn size_of(pattern: &Pattern) -> String {
    pattern.cells().bounds().map_or("empty".into(), |bounds| {
        format!("{} × {}", grouped(bounds.width()), grouped(bounds.height()))
    })
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).truncate().selectable(false));
}

/// Whether the row was clicked, and what was asked for.
pub fn row(
    ui: &mut Ui,
    item: &Item,
    is_selected: bool,
    thumbnails: &mut Thumbnails,
) -> (bool, Option<Use>) {
    let entry = item.entry();
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(area, egui::Id::new(("library row", item.key)), Sense::CLICK);
    let is_hovered = response.contains_pointer();
    if is_selected {
        ui.painter()
            .rect_filled(area, 6.0, ui.visuals().selection.bg_fill);
    } else if is_hovered {
        ui.painter()
            .rect_filled(area, 6.0, ui.visuals().widgets.inactive.weak_bg_fill);
    }

    let picture = Rect::from_min_size(
        area.min + vec2(PADDING, PADDING),
        egui::Vec2::splat(THUMBNAIL_SIDE),
    );
    let picture = egui::emath::GuiRounding::round_to_pixels(picture, ui.pixels_per_point());
    let texture = match is_hovered {
        true => thumbnails.moving(ui.ctx(), item.key, entry.pattern()),
        false => thumbnails.still(ui.ctx(), item.key, entry.pattern()),
    };
    egui::Image::new((texture, picture.size())).paint_at(ui, picture);
    let outline = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter()
        .rect_stroke(picture, 1.0, outline, egui::StrokeKind::Outside);

    let words = Rect::from_min_max(
        picture.right_top() + vec2(10.0, 8.0),
        area.max - vec2(PADDING, 0.0),
    );
    let mut ui = ui.new_child(UiBuilder::new().max_rect(words).id_salt(item.key));
    ui.spacing_mut().item_spacing.y = 3.0;
    line(&mut ui, RichText::new(shortened(entry.name())).strong());
    let faint = palette(ui.ctx()).faint;
    let facts = entry
        .category()
        .map(capitalised)
        .into_iter()
        .chain([size_of(entry.pattern())]);
    line(
        &mut ui,
        RichText::new(shortened(&facts.collect::<Vec<_>>().join("  ·  ")))
            .small()
            .color(faint),
    );

    (
        response.clicked(),
        response.double_clicked().then_some(Use::Open),
    )
}

pub fn details(ui: &mut Ui, item: &Item) -> Option<Use> {
    let (entry, pattern) = (item.entry(), item.entry().pattern());
    let mut chosen = None;
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.horizontal(|ui| {
            let open = primary_button(ui, "Open")
                .on_hover_text("Replace the board with it (Enter, or double-click)");
            let stamp = ui
                .button("Stamp")
                .on_hover_text("Place it in the present scene (Shift+Enter)");
            chosen =
                (open.clicked().then_some(Use::Open)).or(stamp.clicked().then_some(Use::Stamp));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                line(
                    ui,
                    RichText::new(item.origin.title())
                        .small()
                        .color(palette(ui.ctx()).faint),
                );
            });
        });
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            let text = ScrollArea::vertical()
                .id_salt(("details", item.key))
                .auto_shrink(false);
            text.min_scrolled_height(0.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.strong(shortened(entry.name()));
                let cells = counted(pattern.cells().population(), "cell");
                caption(
                    ui,
                    format!(
                        "{cells}  ·  {}  ·  {}",
                        size_of(pattern),
                        pattern.rule_string()
                    ),
                );
                if let Some(author) = entry.author() {
                    caption(ui, format!("By {}", shortened(author)));
                }
                if let Some(description) = entry.description() {
                    ui.add_space(2.0);
                    ui.label(shortened(description));
                }
            });
        });
    });
    chosen
}
