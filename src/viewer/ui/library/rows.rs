//! How one pattern looks in the browser: its row in the list, and its details.

use egui::{Align, Layout, Response, ScrollArea, TextureId, Ui};

use crate::Pattern;
use crate::analysis::Kind;
use crate::library::{Entry, composed};
use crate::number::grouped;
use crate::viewer::message::Files;
use crate::viewer::model::{Browse, Item, Use};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style::{caption, primary_button};
use crate::viewer::ui::thumbnails;
use crate::viewer::words::{self, capitalised, shortened};

const MOST_LETTERS: usize = 4000;

/// egui draws an accent beside its letter unless the two are one character.
fn name_of(entry: &Entry) -> String {
    composed(&shortened(entry.name(), MOST_LETTERS)).into()
}

fn size_of(pattern: &Pattern) -> String {
    pattern.cells().bounds().map_or("empty".into(), |bounds| {
        format!("{} × {}", grouped(bounds.width()), grouped(bounds.height()))
    })
}

/// The kind, period and speed once they are known, and the size if that leaves room.
fn facts_of(item: &Item) -> Vec<String> {
    let summary = item
        .summary()
        .filter(|summary| summary.kind() != Kind::Unknown);
    let kind = summary.map(|summary| summary.kind().to_string());
    let velocity = summary.and_then(|summary| summary.velocity());
    // A category says more than that it settles.
    let category = item.entry().category().filter(|_| velocity.is_none());
    let kind = (category.map(|text| shortened(text, MOST_LETTERS)).or(kind))
        .map(|kind| capitalised(&kind));
    let period = velocity.filter(|velocity| velocity.period() > 1 || velocity.is_moving());
    let period = period.map(|velocity| format!("p{}", velocity.period()));
    let speed = velocity.filter(|velocity| velocity.is_moving());
    let last = speed.map_or_else(
        || size_of(item.entry().pattern()),
        |speed| speed.to_string(),
    );
    kind.into_iter().chain(period).chain([last]).collect()
}

pub fn row(ui: &mut Ui, item: &Item, is_selected: bool, thumbnail: TextureId) -> Response {
    let words = (name_of(item.entry()), facts_of(item));
    thumbnails::row(
        ui,
        egui::Id::new(("library row", item.key)),
        thumbnail,
        words,
        is_selected,
    )
}

pub fn details(ui: &mut Ui, controls: &mut Controls, item: &Item, is_brief: bool) {
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.horizontal(|ui| buttons(ui, controls));
        if is_brief {
            return;
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            let text = ScrollArea::vertical().id_salt(("details", item.key));
            let text = text.auto_shrink(false).min_scrolled_height(0.0);
            text.show(ui, |ui| describe(ui, controls, item));
        });
    });
}

fn buttons(ui: &mut Ui, controls: &mut Controls) {
    let mut offer = |wanted, button: Response, meaning| {
        controls.attach(button.on_hover_text(meaning), Browse::Take(wanted));
    };
    let meaning = "Replace the board with it (Enter, or double-click)";
    offer(Use::Open, primary_button(ui, "Open"), meaning);
    let meaning = "Open it in a new tab (Ctrl+Enter, or middle-click)";
    offer(Use::OpenInTab, ui.button("New tab"), meaning);
    let meaning = "Place it in the present scene (Shift+Enter)";
    offer(Use::Stamp, ui.button("Stamp"), meaning);
}

fn describe(ui: &mut Ui, controls: &mut Controls, item: &Item) {
    let (entry, pattern) = (item.entry(), item.entry().pattern());
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.strong(name_of(entry));
    let cells = words::cells(pattern.cells().population());
    let library = item.origin.title();
    let facts = [cells, size_of(pattern), pattern.rule_string(), library];
    caption(ui, facts.join("  ·  "));
    if controls.model.libraries.own_entry().is_some() {
        ui.horizontal(|ui| {
            controls.attach(ui.small_button("Rename…"), Files::RenameEntry);
            let delete = ui
                .small_button("Delete")
                .on_hover_text("File > Recover brings it back");
            controls.attach(delete, Files::DeleteEntry);
        });
    }
    if let Some(author) = entry.author() {
        caption(ui, format!("By {}", shortened(author, MOST_LETTERS)));
    }
    if let Some(description) = entry.description() {
        ui.add_space(2.0);
        ui.label(words::reflowed(&shortened(description, MOST_LETTERS)));
    }
}
