//! Unsaved work: the latest piece as the inspector offers it at the start, and a dialog with all.

use egui::{Align, Context, Label, Layout, RichText, Sense, Ui, Vec2};

use crate::number::{counted, grouped};
use crate::viewer::message::{Files, Reply};
use crate::viewer::model::{Found, Holds, Model, Summary, portrait};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::style::{self, caption, primary_button};
use crate::viewer::ui::thumbnails::Thumbnails;
use crate::viewer::words::{self, file_name};

#[derive(Default)]
pub struct List {
    pictures: Thumbnails,
    is_discarding_all: bool,
}

impl List {
    pub fn show_offer(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (model, offer) = (controls.model, &controls.model.salvage.offer);
        controls.heading(ui, Files::CloseOffer, |ui, controls| {
            ui.heading("Unsaved work");
            if offer.len() > 1 {
                let more = ui.button(format!("{} more…", offer.len() - 1));
                controls.attach(more, Files::ListRecovery);
            }
        });
        let choice = offer
            .first()
            .and_then(|latest| self.describe(ui, model, latest, true));
        if let Some(choice) = choice.or(undo_row(ui, model)) {
            controls.send(choice);
        }
        ui.add_space(4.0);
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, all: &[Found]) -> Outcome {
        form::dialog(ctx, "Recover unsaved work", |ui| {
            let undo = undo_row(ui, model);
            let Some(latest) = all.first() else {
                ui.label("There is nothing to recover. Work that you close or replace without saving is kept here.");
                return undo
                    .map(Into::into)
                    .or(form::is_entered(ui).then(|| Reply::Close.into()));
            };
            let mut choice = undo
                .or(form::is_entered(ui).then(|| Files::Recover(vec![latest.file.clone()], false)));
            let height = ctx.screen_rect().height() * 0.55;
            let list = egui::ScrollArea::vertical()
                .id_salt("pieces")
                .max_height(height);
            list.min_scrolled_height(height).show(ui, |ui| {
                for found in all {
                    choice = self
                        .describe(ui, model, found, found.file == latest.file)
                        .or(choice.take());
                    ui.separator();
                }
            });
            ui.horizontal(|ui| {
                if !style::is_phone(ctx) {
                    caption(ui, "Enter recovers the latest.");
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    choice = self.choose_for_all(ui, all).or(choice.take());
                });
            });
            choice.map(Into::into)
        })
    }

    fn choose_for_all(&mut self, ui: &mut Ui, all: &[Found]) -> Option<Files> {
        let label = match self.is_discarding_all {
            true => "Really discard all?",
            false => "Discard all",
        };
        if ui.button(label).clicked() && std::mem::replace(&mut self.is_discarding_all, true) {
            return Some(Files::Discard(
                all.iter().map(|found| found.file.clone()).collect(),
            ));
        }
        let sound = all.iter().filter(|found| found.summary.is_ok());
        let files: Vec<_> = sound.map(|found| found.file.clone()).collect();
        (files.len() > 1 && ui.button("Recover all in tabs").clicked())
            .then_some(Files::Recover(files, false))
    }

    fn describe(
        &mut self,
        ui: &mut Ui,
        model: &Model,
        found: &Found,
        is_first: bool,
    ) -> Option<Files> {
        let (title, facts) = match &found.summary {
            Ok(summary) => (words::shortened(&summary.title, 200), facts_of(summary)),
            Err(cause) => (file_name(&found.file), format!("Not recoverable: {cause}")),
        };
        ui.horizontal_top(|ui| {
            let (place, _) = ui.allocate_exact_size(Vec2::splat(portrait::SIDE), Sense::hover());
            if let Some((number, image)) = model.salvage.picture(&found.file) {
                let texture = self.pictures.of_image(ui.ctx(), *number, image);
                egui::Image::new((texture, place.size())).paint_at(ui, place);
            }
            let outline = ui.visuals().widgets.noninteractive.bg_stroke;
            (ui.painter()).rect_stroke(place, 1.0, outline, egui::StrokeKind::Inside);
            ui.vertical(|ui| {
                ui.add(Label::new(RichText::new(title).strong()).truncate());
                caption(ui, facts);
            });
        });
        ui.horizontal(|ui| buttons(ui, found, is_first)).inner
    }
}

fn undo_row(ui: &mut Ui, model: &Model) -> Option<Files> {
    let row = |ui: &mut Ui| {
        ui.label("Discarded.");
        ui.button("Undo the discard").clicked()
    };
    (model.salvage.can_undo_discard() && ui.horizontal(row).inner).then_some(Files::UndoDiscard)
}

fn buttons(ui: &mut Ui, found: &Found, is_first: bool) -> Option<Files> {
    let (mut choice, file) = (None, || vec![found.file.clone()]);
    if let Ok(summary) = &found.summary {
        let recover = match is_first {
            true => primary_button(ui, "Recover"),
            false => ui.button("Recover"),
        };
        if recover.clicked() {
            choice = Some(Files::Recover(file(), false));
        }
        if let Holds::Pattern {
            edited,
            reached: Some(_),
        } = summary.holds
        {
            let generation = grouped(edited.generation);
            let hint = format!("Recover it at generation {generation}, before it was run");
            if ui.button("As last edited").on_hover_text(hint).clicked() {
                choice = Some(Files::Recover(file(), true));
            }
        }
    }
    if ui.button("Discard").clicked() {
        choice = Some(Files::Discard(file()));
    }
    choice
}

fn facts_of(summary: &Summary) -> String {
    let age = match summary.seconds_old / 60 {
        0 => "just now".into(),
        minutes @ 1..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 60..2880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    };
    match summary.holds {
        Holds::Pattern { edited, reached } => {
            let seen = reached.unwrap_or(edited);
            let (cells, generation) = (words::cells(seen.population), grouped(seen.generation));
            format!("{cells} at generation {generation}, {age}")
        }
        Holds::Search { soups, kinds } => {
            format!(
                "{} in {}, {age}",
                counted(kinds, "kind"),
                counted(soups, "soup")
            )
        }
    }
}
