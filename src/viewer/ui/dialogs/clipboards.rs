//! Asks which named clipboard to copy to, or to paste from.

use egui::{Context, Id, Ui};

use crate::library::Entry;
use crate::number::grouped;
use crate::viewer::message::Clipboard;
use crate::viewer::model::{Model, Shelf};
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::icons::{self, Icon};
use crate::viewer::ui::thumbnails::{self, Thumbnails};
use crate::viewer::words;
use crate::words::shown;

#[derive(Default)]
pub struct Draft {
    name: String,
    pictures: Thumbnails,
}

impl Draft {
    pub fn show(
        &mut self,
        ctx: &Context,
        model: &Model,
        shelf: Shelf,
        entries: &[Entry],
    ) -> Outcome {
        self.pictures.begin(ctx, model.settings.look().theme);
        let (title, verb) = match shelf {
            Shelf::Keep => ("Copy to a named clipboard", "Copy"),
            Shelf::Take => ("Paste a named clipboard", "Paste"),
        };
        form::dialog(ctx, title, |ui| {
            form::text_row(ui, "Name", &mut self.name, "");
            let name = self.name.trim().to_owned();
            let is_meant = |entry: &&Entry| {
                entry
                    .name()
                    .to_lowercase()
                    .starts_with(&name.to_lowercase())
            };
            let namesake = entries.iter().find(|entry| entry.name() == name);
            let meant = namesake.or(entries
                .iter()
                .find(is_meant)
                .filter(|_| shelf == Shelf::Take));
            let clicked = self.list(ui, shelf, entries, meant);
            let command = match shelf {
                Shelf::Keep => {
                    let remark = if meant.is_some() {
                        "It replaces what that one holds."
                    } else {
                        "It stays for every tab, and for the next start."
                    };
                    form::remark(ui, Ok(remark));
                    (!name.is_empty()).then_some(Clipboard::Keep(name))
                }
                Shelf::Take => meant.map(|entry| Clipboard::Take(entry.name().into())),
            };
            form::buttons(ui, verb, command).or(clicked)
        })
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        shelf: Shelf,
        entries: &[Entry],
        meant: Option<&Entry>,
    ) -> Outcome {
        let mut outcome = None;
        for entry in entries {
            let (id, name) = (
                Id::new(("clipboard", entry.name())),
                entry.name().to_owned(),
            );
            let picture = self
                .pictures
                .of(ui.ctx(), id.value(), || entry.pattern().clone(), None);
            let size = entry
                .pattern()
                .map()
                .bounds()
                .map(|all| format!("{} × {}", grouped(all.width()), grouped(all.height())));
            let facts = [words::cells(entry.pattern().cells().population())]
                .into_iter()
                .chain(size)
                .collect();
            let row = thumbnails::row(
                ui,
                id,
                picture,
                (shown(&name), facts),
                meant.is_some_and(|it| it.name() == name),
            );
            match shelf {
                Shelf::Keep if row.clicked() => self.name = name,
                Shelf::Keep => {}
                Shelf::Take => {
                    let place = egui::Align2::RIGHT_CENTER.align_size_within_rect(
                        egui::Vec2::splat(icons::BUTTON_SIDE),
                        row.rect.shrink(6.0),
                    );
                    let bin = icons::button(
                        &mut ui.new_child(egui::UiBuilder::new().max_rect(place)),
                        Icon::Bin,
                        false,
                    );
                    if bin.on_hover_text("Delete this clipboard").clicked() {
                        outcome = Some(Clipboard::Forget(name).into());
                    } else if row.clicked() {
                        outcome = Some(Clipboard::Take(name).into());
                    }
                }
            }
        }
        outcome
    }
}
