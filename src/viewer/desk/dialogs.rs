//! The questions that the desk asks, and what it does with the answers.

use std::path::{Path, PathBuf};

use crate::Pattern;
use crate::library::is_library_path;
use crate::render::{Animation, Image, Painter};

use super::folders::{absolute, file_name};
use super::forms::{self, Description, Keeping, Outcome};
use super::picker::{FileKind, Picker};
use super::{Command, Desk, files, tell};
use crate::viewer::Outbox;
use crate::viewer::state::{self, Notice, State};

const OWN_LIBRARY: &str = "My patterns.json";
const USUAL_FRAMES: u32 = 60;
/// With more cells than this, macrocell is suggested, since the pattern is probably regular.
const MOST_CELLS_FOR_RLE: u128 = 50_000_000;
const JSON: FileKind = ("JSON", "json");
const PATTERN_KINDS: [FileKind; 5] = [
    ("RLE", "rle"),
    ("Macrocell", "mc"),
    JSON,
    ("Plaintext", "cells"),
    ("Life 1.06", "lif"),
];

pub enum Dialog {
    Path(Picker, Purpose),
    Describe(Description),
    Keep(Box<Keeping>),
    Film(Box<Shot>),
}

pub struct Shot {
    animation: Animation,
    pattern: Pattern,
}

/// What a path is being picked for. Pictures are of the moment when they were asked for.
pub enum Purpose {
    Open,
    AddToBrowser,
    Save,
    Png(Image),
    Gif(Box<Shot>),
    Keep(Box<Keeping>),
}

impl Desk {
    /// Opens the dialog that a command needs, if it needs one.
    pub(super) fn ask(&mut self, command: &Command, state: &State, out: &mut Outbox) {
        let (folder, pattern) = (self.nearby_folder(state), state.pattern());
        self.dialog = Some(match command {
            Command::Open => Dialog::Path(
                Picker::file("Open a pattern or a library", folder),
                Purpose::Open,
            ),
            Command::AddFile => Dialog::Path(
                Picker::file("Add a file to the library", folder),
                Purpose::AddToBrowser,
            ),
            Command::AddFolder => Dialog::Path(
                Picker::folder("Add a folder to the library", folder),
                Purpose::AddToBrowser,
            ),
            Command::Save | Command::SaveAs => {
                let mut kinds = PATTERN_KINDS.to_vec();
                if pattern.cells().population() > MOST_CELLS_FOR_RLE {
                    kinds.swap(0, 1);
                }
                Dialog::Path(
                    self.destination("Save the pattern", state, kinds),
                    Purpose::Save,
                )
            }
            Command::ExportPng => {
                let image = Painter::new()
                    .draw(&self.scene(state, pattern.cells()), state.camera())
                    .clone();
                Dialog::Path(
                    self.destination("Export the view", state, vec![("Picture", "png")]),
                    Purpose::Png(image),
                )
            }
            Command::ExportGif => {
                let mut animation = Animation::new(*state.camera(), USUAL_FRAMES);
                let look = self.look();
                (animation.theme, animation.ages, animation.trails) =
                    (look.theme, look.ages, look.trails);
                animation.grid_lines = state.shows_grid_lines();
                let pattern = pattern.clone();
                Dialog::Film(Box::new(Shot { animation, pattern }))
            }
            Command::Describe => Dialog::Describe(Description::new(pattern.info())),
            Command::Keep => {
                let kept = state.selection().map_or_else(
                    || pattern.clone(),
                    |area| {
                        let cells = state::centred(&pattern.cells().inside(area));
                        Pattern::new(cells).with_rule(pattern.rule())
                    },
                );
                if kept.cells().is_empty() {
                    return tell(out, Notice::info("There are no live cells to save"));
                }
                Dialog::Keep(Box::new(Keeping::new(
                    kept,
                    state.selection().is_some(),
                    self.json_libraries(),
                )))
            }
            _ => return,
        });
    }

    pub(super) fn show_dialog(&mut self, ctx: &egui::Context, state: &State, out: &mut Outbox) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let mut path = None;
        let outcome = match &mut dialog {
            Dialog::Path(picker, _) => picker.show(ctx).map(|picked| path = Some(picked)),
            Dialog::Describe(form) => form
                .show(ctx)
                .map(|info| out.send(state::Command::SetInfo(info))),
            Dialog::Keep(form) => form.show(ctx),
            Dialog::Film(shot) => forms::film(ctx, &mut shot.animation),
        };
        if !matches!(outcome, Outcome::Open) {
            ctx.request_repaint();
        }
        self.dialog = match (outcome, dialog) {
            (Outcome::Open, dialog) => Some(dialog),
            (Outcome::Cancelled, Dialog::Path(_, Purpose::Keep(form))) => Some(Dialog::Keep(form)),
            (Outcome::Cancelled, _) | (_, Dialog::Describe(_)) => None,
            (_, Dialog::Film(shot)) => {
                let picker = self.destination("Export the view", state, vec![("Animation", "gif")]);
                Some(Dialog::Path(picker, Purpose::Gif(shot)))
            }
            (_, Dialog::Keep(form)) => match form.library.clone() {
                Some(library) => return self.use_path(library, Purpose::Keep(form), state),
                None => {
                    let picker = Picker::library(
                        "Add to a new or existing library",
                        self.nearby_folder(state),
                        JSON,
                    );
                    Some(Dialog::Path(picker, Purpose::Keep(form)))
                }
            },
            (_, Dialog::Path(_, purpose)) => {
                path.into_iter()
                    .zip([purpose])
                    .for_each(|(path, purpose)| self.use_path(path, purpose, state));
                None
            }
        };
    }

    fn use_path(&mut self, path: PathBuf, purpose: Purpose, state: &State) {
        match purpose {
            Purpose::Open => self.read(vec![path], true),
            Purpose::AddToBrowser => self.read(vec![path], false),
            Purpose::Save => self.save(state, path, true),
            Purpose::Png(image) => self.jobs.write(move || files::export_png(&image, &path)),
            Purpose::Gif(shot) => {
                let Shot { animation, pattern } = *shot;
                let (label, options) = (format!("Filming {}", file_name(&path)), state.options());
                let generations = u64::from(animation.frames) * animation.step;
                self.jobs.start_run(label, generations, move |progress| {
                    files::export_gif(&animation, &pattern, options, &path, progress)
                });
            }
            Purpose::Keep(mut form) => {
                form.library = Some(path.clone());
                self.jobs.write(move || files::keep(form, path));
            }
        }
    }

    fn destination(&self, title: &str, state: &State, kinds: Vec<FileKind>) -> Picker {
        let from_file = state
            .path()
            .and_then(|path| Some(path.file_prefix()?.to_string_lossy().into_owned()));
        let stem = from_file
            .unwrap_or_else(|| super::text::file_stem(state.pattern().info().name.as_deref()));
        Picker::destination(title, self.nearby_folder(state), &stem, kinds)
    }

    /// The folder of the pattern's file, or of the last one used, or the working directory.
    fn nearby_folder(&self, state: &State) -> PathBuf {
        let files = state
            .path()
            .into_iter()
            .chain(self.settings.recent_files.first().cloned());
        let mut folders = files.filter_map(|file| absolute(&file).parent().map(PathBuf::from));
        folders
            .find(|folder| folder.is_dir())
            .unwrap_or_else(|| absolute(Path::new(".")))
    }

    fn json_libraries(&self) -> Vec<PathBuf> {
        let own = absolute(&self.folders.library).join(OWN_LIBRARY);
        let shelved = self
            .browser
            .shelves
            .iter()
            .filter_map(|shelf| shelf.origin.path());
        let others = shelved
            .filter(|path| is_library_path(path) && *path != own)
            .map(PathBuf::from);
        std::iter::once(own.clone()).chain(others).collect()
    }
}
