//! The offer of unsaved work: a card at the start, and a dialog with all of it.

use egui::{Align, Context, Label, Layout, RichText, Ui};

use crate::number::{counted, grouped};
use crate::viewer::message::Files;
use crate::viewer::model::{Found, Holds, Summary};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::style::{caption, primary_button};
use crate::viewer::words::{self, file_name};

/// The latest work in a corner, where it is in nobody's way.
pub fn show_offer(ui: &mut Ui, controls: &mut Controls) {
    let offer = &controls.model.recovery.offer;
    egui::Frame::window(ui.style()).show(ui, |ui| {
        ui.set_width(300.0);
        controls.heading(ui, Files::CloseOffer, |ui, controls| {
            ui.heading("Unsaved work");
            if offer.len() > 1 {
                let more = ui.button(format!("{} more…", offer.len() - 1));
                controls.attach(more, Files::ListRecovery);
            }
        });
        if let Some(choice) = describe(ui, &offer[0], true) {
            controls.send(choice);
        }
    });
}

pub fn show(ctx: &Context, all: &[Found], is_discarding_all: &mut bool) -> Outcome {
    form::dialog(ctx, "Recover unsaved work", |ui| {
        let Some(latest) = all.first() else {
            ui.label("There is nothing to recover. Work that you close or replace without saving is kept here.");
            return None;
        };
        let mut choice =
            form::is_entered(ui).then(|| Files::Recover(vec![latest.file.clone()], false));
        let height = ctx.screen_rect().height() * 0.55;
        let list = egui::ScrollArea::vertical().max_height(height);
        list.min_scrolled_height(height).show(ui, |ui| {
            for found in all {
                choice = describe(ui, found, found.file == latest.file).or(choice.take());
                ui.separator();
            }
        });
        ui.horizontal(|ui| {
            caption(ui, "Enter recovers the latest.");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = match is_discarding_all {
                    true => "Really discard all?",
                    false => "Discard all",
                };
                if ui.button(label).clicked() {
                    let files = all.iter().map(|found| found.file.clone()).collect();
                    choice =
                        std::mem::replace(is_discarding_all, true).then_some(Files::Discard(files));
                }
                let sound = all.iter().filter(|found| found.summary.is_ok());
                let files: Vec<_> = sound.map(|found| found.file.clone()).collect();
                if files.len() > 1 && ui.button("Recover all in tabs").clicked() {
                    choice = Some(Files::Recover(files, false));
                }
            });
        });
        choice.map(Into::into)
    })
}

fn describe(ui: &mut Ui, found: &Found, is_first: bool) -> Option<Files> {
    let (title, facts) = match &found.summary {
        Ok(summary) => (words::shortened(&summary.title, 200), facts_of(summary)),
        Err(cause) => (file_name(&found.file), format!("Not recoverable: {cause}")),
    };
    ui.add(Label::new(RichText::new(title).strong()).truncate());
    caption(ui, facts);
    let (mut choice, file) = (None, || vec![found.file.clone()]);
    ui.horizontal(|ui| {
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
    });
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
