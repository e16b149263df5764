//! The offer of unsaved work: a card at the start, and a dialog with all of it.

use std::path::PathBuf;

use egui::{Align, Key, Label, Layout, RichText, Ui};

use super::file::seconds_now;
use super::{Found, Header};
use crate::number::{counted, grouped};
use crate::viewer::desk::folders::file_name;
use crate::viewer::ui::dialog;
use crate::viewer::ui::icons::{self, Icon};
use crate::viewer::ui::style::{caption, primary_button};

pub enum Choice {
    /// The file, and whether to take the pattern as it was last edited and not as last seen.
    Recover(PathBuf, bool),
    Discard(Vec<PathBuf>),
}

#[derive(Default)]
pub struct Panel {
    found: Vec<Found>,
    shown: Shown,
    /// "Discard all" has been clicked once.
    is_confirming: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Shown {
    #[default]
    Nothing,
    Card,
    Dialog,
}

impl Panel {
    /// The latest work in a corner, where it is in nobody's way.
    pub fn card(found: Vec<Found>) -> Self {
        Self {
            found,
            shown: Shown::Card,
            is_confirming: false,
        }
    }

    pub fn dialog(found: Vec<Found>) -> Self {
        Self {
            found,
            shown: Shown::Dialog,
            is_confirming: false,
        }
    }

    pub fn is_modal(&self) -> bool {
        self.shown == Shown::Dialog
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Option<Choice> {
        let choice = match self.shown {
            Shown::Nothing => None,
            Shown::Card => self.show_card(ctx),
            Shown::Dialog => self.show_dialog(ctx),
        };
        match &choice {
            Some(Choice::Recover(..)) => self.shown = Shown::Nothing,
            Some(Choice::Discard(files)) => {
                self.found.retain(|found| !files.contains(&found.file));
                // The next card would come up under a finger that is still clicking.
                if self.found.is_empty() || self.shown == Shown::Card {
                    self.shown = Shown::Nothing;
                }
            }
            None => {}
        }
        choice
    }

    fn show_card(&mut self, ctx: &egui::Context) -> Option<Choice> {
        let latest = self.found.first().filter(|latest| latest.header.is_ok())?;
        let mut choice = None;
        egui::Area::new("recovery offer".into())
            .pivot(egui::Align2::RIGHT_TOP)
            .fixed_pos(ctx.available_rect().right_top() + egui::vec2(-12.0, 12.0))
            .show(ctx, |ui| {
                egui::Frame::window(ui.style()).show(ui, |ui| {
                    ui.set_width(300.0);
                    ui.horizontal(|ui| {
                        ui.heading("Unsaved work");
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            if icons::button(ui, Icon::Close, false)
                                .on_hover_text("Keep it for later (Ctrl+Shift+R)")
                                .clicked()
                            {
                                self.shown = Shown::Nothing;
                            }
                            if self.found.len() > 1
                                && ui
                                    .button(format!("{} more…", self.found.len() - 1))
                                    .clicked()
                            {
                                self.shown = Shown::Dialog;
                            }
                        });
                    });
                    choice = describe(ui, latest, true);
                });
            });
        choice
    }

    fn show_dialog(&mut self, ctx: &egui::Context) -> Option<Choice> {
        let mut choice = None;
        let is_closed = dialog(ctx, "Recover unsaved work", |ui| {
            ui.set_width(400.0);
            if self.found.is_empty() {
                ui.label("There is nothing to recover. Work that you close or replace without saving is kept here.");
                return;
            }
            let list = egui::ScrollArea::vertical().max_height(ctx.screen_rect().height() * 0.55);
            list.min_scrolled_height(ctx.screen_rect().height() * 0.55)
                .show(ui, |ui| {
                    for (index, found) in self.found.iter().enumerate() {
                        choice = describe(ui, found, index == 0).or(choice.take());
                        ui.separator();
                    }
                });
            ui.horizontal(|ui| {
                caption(ui, "Enter recovers the latest.");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let label = if self.is_confirming {
                        "Really discard all?"
                    } else {
                        "Discard all"
                    };
                    if ui.button(label).clicked()
                        && std::mem::replace(&mut self.is_confirming, true)
                    {
                        choice = Some(Choice::Discard(
                            self.found.iter().map(|found| found.file.clone()).collect(),
                        ));
                    }
                });
            });
            if choice.is_none()
                && ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter))
            {
                choice = Some(Choice::Recover(self.found[0].file.clone(), false));
            }
        });
        if is_closed {
            self.shown = Shown::Nothing;
        }
        choice
    }
}

fn describe(ui: &mut Ui, found: &Found, is_first: bool) -> Option<Choice> {
    let (title, facts) = match &found.header {
        Ok(header) => (title_of(header), facts_of(header)),
        Err(cause) => (
            file_name(&found.file),
            format!("This cannot be recovered: {cause}"),
        ),
    };
    ui.add(Label::new(RichText::new(title).strong()).truncate());
    caption(ui, facts);
    let mut choice = None;
    ui.horizontal(|ui| {
        if let Ok(header) = &found.header {
            let recover = if is_first {
                primary_button(ui, "Recover")
            } else {
                ui.button("Recover")
            };
            if recover.clicked() {
                choice = Some(Choice::Recover(found.file.clone(), false));
            }
            let generation = grouped(header.edited.generation);
            let hint = format!("Recover it at generation {generation}, before it was run");
            if header.reached.is_some() && ui.button("As last edited").on_hover_text(hint).clicked()
            {
                choice = Some(Choice::Recover(found.file.clone(), true));
            }
        }
        if ui.button("Discard").clicked() {
            choice = Some(Choice::Discard(vec![found.file.clone()]));
        }
    });
    choice
}

fn title_of(header: &Header) -> String {
    (header.path.as_deref().map(file_name))
        .or_else(|| header.name.clone())
        .unwrap_or_else(|| "Untitled".into())
}

fn facts_of(header: &Header) -> String {
    let seen = header.reached.unwrap_or(header.edited);
    let age = match seconds_now().saturating_sub(header.saved_at) / 60 {
        0 => "just now".into(),
        minutes @ 1..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 60..2880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    };
    format!(
        "{} at generation {}, {age}",
        counted(seen.population, "cell"),
        grouped(seen.generation)
    )
}
