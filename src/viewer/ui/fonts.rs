//! Notices letters on the screen that no font has, and adds the fonts that are found for them.

use std::collections::BTreeSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, FontId, LayerId, Shape};

use super::controls::Controls;
use crate::viewer::message::Command;
use crate::viewer::model::{Font, Purpose};

/// Letters this near each other in Unicode are mostly in the same fonts.
const BLOCK: u32 = 128;

#[derive(Default)]
pub struct Fonts {
    searched_blocks: BTreeSet<u32>,
    added: usize,
}

impl Fonts {
    /// Call when the frame has been drawn.
    pub fn ask_for_missing(&mut self, ctx: &Context, controls: &mut Controls) {
        if controls.model.cx.jobs.has(Purpose::Font) {
            return;
        }
        for letter in letters_beyond_ascii(ctx) {
            let is_missing = !ctx.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter));
            if is_missing && self.searched_blocks.insert(u32::from(letter) / BLOCK) {
                return controls.send(Command::FindFont(letter));
            }
        }
    }

    /// Call between frames.
    pub fn add(&mut self, ctx: &Context, font: Font) {
        self.added += 1;
        let mut data = FontData::from_owned(font.bytes);
        data.index = font.index;
        let families = [FontFamily::Proportional, FontFamily::Monospace].map(|family| {
            let priority = FontPriority::Lowest;
            InsertFontFamily { family, priority }
        });
        let name = format!("system font {}", self.added);
        ctx.add_font(FontInsert::new(&name, data, families.into()));
    }
}

fn letters_beyond_ascii(ctx: &Context) -> BTreeSet<char> {
    let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.push(LayerId::background());
    let mut letters = BTreeSet::new();
    ctx.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        for clipped in lists.flat_map(|list| list.all_entries()) {
            if let Shape::Text(text) = &clipped.shape {
                letters.extend(text.galley.text().chars().filter(|it| !it.is_ascii()));
            }
        }
    });
    letters
}
