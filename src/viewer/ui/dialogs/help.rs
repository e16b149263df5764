//! The rules of Life, the mouse, and every key.

use egui::{Align, Key, Layout, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::viewer::bindings::{self, Menu, key_text};
use crate::viewer::message::Reply;
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::icons::{self, Icon};
use crate::viewer::ui::style;

const COLUMN_WIDTH: f32 = 232.0;
const COLUMN_GAP: f32 = 22.0;

/// A name, what happens, a neighbourhood in reading order, and the fate of its middle cell.
#[rustfmt::skip]
const RULES: [(&str, &str, &str, bool); 3] = [
    ("Birth", "A dead cell with exactly 3 live neighbours is born.", "O.O....O.", true),
    ("Survival", "A live cell with 2 or 3 live neighbours lives on.", "O...O..O.", true),
    ("Death", "Any other cell dies or stays dead.", "OO..OOO..", false),
];

const MOUSE: [(&str, &str); 10] = [
    ("Use the tool", "Drag"),
    ("Pan", "Right or middle drag"),
    ("Zoom at the pointer", "Wheel"),
    ("Pick up an object", "F4, click"),
    ("Widen to its group", "Click again"),
    ("Add another object", "Shift+click"),
    ("Move the selection", "Drag it"),
    ("Route a stream", "F9, drag"),
    ("Resize the selection", "Shift+click"),
    ("Place and keep a paste", "Shift+click"),
];

const TOUCH: [(&str, &str); 5] = [
    ("Use the tool", "Tap"),
    ("Pick up an object", "Select, tap"),
    ("Draw a line", "Hold, then slide"),
    ("Pan, select or move a paste", "Slide"),
    ("Zoom and pan", "Two fingers"),
];

/// A heading and its rows: what is done, and the keys that do it.
type Section = (&'static str, Vec<(&'static str, Vec<String>)>);

pub fn show(ctx: &egui::Context) -> Outcome {
    form::dialog(ctx, "Help", show_page)
}

fn show_page(ui: &mut Ui) -> Outcome {
    let room = ui.ctx().screen_rect().size() - vec2(60.0, 120.0);
    let columns = (((room.x + COLUMN_GAP) / (COLUMN_WIDTH + COLUMN_GAP)) as usize).clamp(1, 4);
    let width = columns as f32 * (COLUMN_WIDTH + COLUMN_GAP) - COLUMN_GAP;
    ui.set_width(width.max(form::width(ui)));
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    let page = ScrollArea::vertical().min_scrolled_height(room.y.min(800.0));
    page.max_height(room.y).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = COLUMN_GAP;
        ui.label("In each generation of Life, every cell looks at its eight neighbours.");
        for row in RULES.chunks(if columns == 1 { 1 } else { RULES.len() }) {
            ui.columns(row.len(), |columns| {
                for (ui, &rule) in columns.iter_mut().zip(row) {
                    show_rule(ui, rule);
                }
            });
        }
        ui.separator();
        show_sections(ui, columns, &sections());
    });
    let is_closed = ui.input(|input| input.key_pressed(Key::H) || input.key_pressed(Key::Enter));
    is_closed.then_some(Reply::Close.into())
}

fn show_rule(ui: &mut Ui, (name, text, block, lives): (&str, &str, &str, bool)) {
    const CELL: f32 = 12.0;
    let palette = style::palette(ui.ctx());
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 1.0);
        let (rect, _) = ui.allocate_exact_size(vec2(6.0 * CELL, 3.5 * CELL), Sense::hover());
        let cell = |x: f32, y: f32, ink| {
            let corner = rect.min + vec2(x, y + 0.4) * CELL;
            let square = Rect::from_min_size(corner, Vec2::splat(CELL - 1.0));
            ui.painter().rect_filled(square, 1, ink);
        };
        for (place, letter) in block.chars().enumerate() {
            let ink = match letter {
                '.' => palette.hovered,
                _ if place == 4 => palette.accent,
                _ => palette.text,
            };
            cell((place % 3) as f32, (place / 3) as f32, ink);
        }
        let arrow = rect.min + vec2(3.9, 1.87) * CELL;
        icons::paint(ui.painter(), Icon::Play, arrow, 8.0, palette.faint);
        match lives {
            true => cell(5.0, 1.0, palette.accent),
            false => cell(5.0, 1.0, palette.hovered),
        }
        ui.vertical(|ui| {
            ui.label(name);
            style::caption(ui, text);
        });
    });
}

fn sections() -> Vec<Section> {
    let row = |(effect, how): (&'static str, &str)| (effect, vec![how.into()]);
    let mut sections: Vec<Section> = vec![("Mouse", MOUSE.map(row).into())];
    if cfg!(browser) {
        sections.insert(0, ("Touch", TOUCH.map(row).into()));
    }
    use Menu::*;
    let order = [Run, View, Explore, Edit, Select, File, Help];
    for group in order.into_iter().flat_map(bindings::groups) {
        let mut rows = Vec::new();
        for binding in group.bindings.iter().filter(|it| !it.keys.is_empty()) {
            let keys = binding.keys.iter().map(|key| key_text(key));
            rows.push((binding.label, keys.collect()));
        }
        if let Some(keys) = group.folded.filter(|keys| !keys.is_empty()) {
            rows = vec![(group.title, vec![keys.into()])];
        }
        match sections.last_mut() {
            // A single line does not deserve a heading.
            Some((_, earlier)) if rows.len() <= 1 => earlier.extend(rows),
            _ => sections.push((group.title, rows)),
        }
    }
    sections
}

/// Deals the sections into columns of about equal length.
fn show_sections(ui: &mut Ui, columns: usize, sections: &[Section]) {
    let lines = |(_, rows): &Section| rows.len() + 2;
    let total: usize = sections.iter().map(lines).sum();
    let mut before = 0;
    ui.columns(columns, |columns| {
        for section in sections {
            let column = (before + lines(section) / 2) * columns.len() / total;
            before += lines(section);
            show_section(&mut columns[column], section);
        }
    });
}

fn show_section(ui: &mut Ui, (title, rows): &Section) {
    ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
    ui.add_space(6.0);
    ui.label(RichText::new(*title).color(style::palette(ui.ctx()).accent));
    for (effect, keys) in rows {
        let size = vec2(ui.available_width(), 18.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(effect.trim_end_matches('…')).size(13.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // Alternatives are shown as far as there is room for them.
                let mut room = ui.available_width();
                let fits = |&(index, key): &(usize, &String)| {
                    room -= 16.0 + 6.5 * key.len() as f32;
                    index == 0 || room > 0.0
                };
                let shown: Vec<_> = keys.iter().enumerate().take_while(fits).collect();
                for (_, key) in shown.into_iter().rev() {
                    style::key_cap(ui, key);
                }
            });
        });
    }
}
