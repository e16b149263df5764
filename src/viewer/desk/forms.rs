//! The desk's small dialogs: the description of a pattern, a library entry, and a film.

use std::path::PathBuf;
use std::time::Duration;

use crate::library::Entry;
use crate::render::Animation;
use crate::{Info, Pattern};
use egui::{Align, ComboBox, DragValue, Grid, Key, Layout, TextEdit, Ui};

use super::folders::file_name;
use crate::number::{counted, grouped};
use crate::viewer::ui::dialog;
use crate::viewer::ui::style::{caption, primary_button};

const FORM_WIDTH: f32 = 460.0;
const FIELD_WIDTH: f32 = 364.0;

/// Where a dialog stands after a frame.
pub enum Outcome<T> {
    Open,
    Cancelled,
    Done(T),
}

impl<T> Outcome<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Open => Outcome::Open,
            Self::Cancelled => Outcome::Cancelled,
            Self::Done(result) => Outcome::Done(change(result)),
        }
    }
}

/// The closing row of a dialog. Enter confirms too, unless a control has its own use for the key.
pub fn buttons<T>(
    ui: &mut Ui,
    verb: &str,
    is_ready: bool,
    result: impl FnOnce() -> T,
) -> Outcome<T> {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let confirm = ui
                .add_enabled_ui(is_ready, |ui| primary_button(ui, verb))
                .inner;
            (confirm.clicked(), ui.button("Cancel").clicked())
        })
    });
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let is_entered =
        ui.input(|input| input.key_pressed(Key::Enter) && (is_free || input.modifiers.command));
    match row.inner.inner {
        (_, true) => Outcome::Cancelled,
        (is_clicked, _) if is_ready && (is_clicked || is_entered) => Outcome::Done(result()),
        _ => Outcome::Open,
    }
}

pub fn form<T>(
    ctx: &egui::Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> Outcome<T>,
) -> Outcome<T> {
    let mut outcome = Outcome::Open;
    match dialog(ctx, title, |ui| {
        ui.set_width(FORM_WIDTH);
        outcome = contents(ui);
    }) {
        true => Outcome::Cancelled,
        false => outcome,
    }
}

fn fields(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(name)
        .num_columns(2)
        .min_col_width(FORM_WIDTH - FIELD_WIDTH - 20.0)
        .spacing([12.0, 8.0])
        .show(ui, rows);
}

/// The name, author and comments of a pattern, as text being edited.
pub struct Description {
    name: String,
    author: String,
    comments: String,
    /// The name takes the keyboard after this many passes.
    focus_in: Option<u8>,
}

impl Description {
    pub fn new(info: &Info) -> Self {
        Self {
            name: info.name.clone().unwrap_or_default(),
            author: info.author.clone().unwrap_or_default(),
            comments: info.comments.join("\n"),
            focus_in: Some(1),
        }
    }

    fn to_info(&self) -> Info {
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let mut info = Info::default();
        (info.name, info.author) = (filled(&self.name), filled(&self.author));
        info.comments = self.comments.trim_end().lines().map(String::from).collect();
        info
    }

    fn rows(&mut self, ui: &mut Ui, comment_lines: usize) {
        ui.label("Name");
        let name = TextEdit::singleline(&mut self.name)
            .desired_width(FIELD_WIDTH)
            .show(ui);
        super::text::focus_soon(ui, name, &mut self.focus_in);
        ui.end_row();
        ui.label("Author");
        ui.add(TextEdit::singleline(&mut self.author).desired_width(FIELD_WIDTH));
        ui.end_row();
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label("Comments"));
        let height = comment_lines as f32 * ui.text_style_height(&egui::TextStyle::Body) + 8.0;
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.add(
                    TextEdit::multiline(&mut self.comments)
                        .desired_width(FIELD_WIDTH)
                        .desired_rows(comment_lines),
                );
            });
        ui.end_row();
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Outcome<Info> {
        form(ctx, "Name and comments", |ui| {
            fields(ui, "description", |ui| self.rows(ui, 12));
            buttons(ui, "Apply", true, || self.to_info())
        })
    }
}

/// A pattern on its way into a JSON library.
pub struct Keeping {
    pattern: Pattern,
    is_selection: bool,
    description: Description,
    category: String,
    /// The libraries on offer; the first is the user's own.
    libraries: Vec<PathBuf>,
    /// `None` for a file that is still to be picked.
    pub library: Option<PathBuf>,
    /// Why the last attempt failed.
    pub refusal: Option<String>,
    /// The name and library for which replacing an entry has been put to the user.
    pub clash: Option<(String, PathBuf)>,
}

impl Keeping {
    pub fn new(pattern: Pattern, is_selection: bool, libraries: Vec<PathBuf>) -> Self {
        Self {
            description: Description::new(pattern.info()),
            pattern,
            is_selection,
            category: String::new(),
            library: libraries.first().cloned(),
            libraries,
            refusal: None,
            clash: None,
        }
    }

    pub fn name(&self) -> &str {
        self.description.name.trim()
    }

    pub fn entry(&self) -> Entry {
        let mut pattern = self.pattern.clone();
        *pattern.info_mut() = self.description.to_info();
        match self.category.trim() {
            "" => Entry::new(pattern),
            category => Entry::new(pattern).with_category(category),
        }
    }

    pub fn may_replace(&self) -> bool {
        (self.clash.as_ref()).is_some_and(|(name, library)| {
            name == self.name() && Some(library) == self.library.as_ref()
        })
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Outcome<()> {
        form(ctx, "Save to a library", |ui| {
            let what = if self.is_selection {
                "The selection"
            } else {
                "The whole board"
            };
            caption(
                ui,
                format!(
                    "{what}: {}",
                    counted(self.pattern.cells().population(), "cell")
                ),
            );
            fields(ui, "keeping", |ui| {
                self.description.rows(ui, 4);
                ui.label("Kind");
                ui.add(
                    TextEdit::singleline(&mut self.category)
                        .hint_text("gun, oscillator…")
                        .desired_width(FIELD_WIDTH),
                );
                ui.end_row();
                ui.label("Library");
                const OTHER: &str = "Another file…";
                let shown = self.library.as_deref().map_or(OTHER.into(), file_name);
                ComboBox::from_id_salt("library")
                    .selected_text(shown)
                    .width(FIELD_WIDTH)
                    .truncate()
                    .show_ui(ui, |ui| {
                        for path in &self.libraries {
                            ui.selectable_value(
                                &mut self.library,
                                Some(path.clone()),
                                file_name(path),
                            )
                            .on_hover_text(path.display().to_string());
                        }
                        ui.selectable_value(&mut self.library, None, OTHER);
                    });
                ui.end_row();
            });
            if self.may_replace() {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    "The library has a pattern of this name already.",
                );
            } else if let Some(refusal) = &self.refusal {
                ui.colored_label(ui.visuals().error_fg_color, refusal);
            }
            let verb = if self.may_replace() {
                "Replace"
            } else {
                "Save"
            };
            buttons(ui, verb, !self.name().is_empty(), || ())
        })
    }
}

/// Asks how long a film should be and how fast it should go.
pub fn film(ctx: &egui::Context, animation: &mut Animation) -> Outcome<()> {
    form(ctx, "Export the view as a GIF", |ui| {
        let mut rate = animation.frame_time.as_secs_f64().recip().round();
        fields(ui, "film", |ui| {
            ui.label("Frames");
            ui.add(DragValue::new(&mut animation.frames).range(1..=10_000));
            ui.end_row();
            ui.label("Generations per frame");
            ui.add(
                DragValue::new(&mut animation.step)
                    .range(1..=1_u64 << 50)
                    .speed(0.1),
            );
            ui.end_row();
            ui.label("Frames per second");
            ui.add(
                DragValue::new(&mut rate)
                    .range(1..=50)
                    .speed(0.1)
                    .max_decimals(0),
            );
            ui.end_row();
        });
        animation.frame_time = Duration::from_secs(1).div_f64(rate);
        let (width, height) = animation.camera.size();
        let generations = grouped(u64::from(animation.frames) * animation.step);
        let seconds = f64::from(animation.frames) / rate;
        ui.add_space(4.0);
        caption(
            ui,
            format!(
                "{width} × {height} pixels; {generations} generations in {seconds:.1} seconds."
            ),
        );
        caption(ui, "For a seamless loop, film a whole number of periods.");
        buttons(ui, "Export…", true, || ())
    })
}
