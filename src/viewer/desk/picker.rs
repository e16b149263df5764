//! The file dialog, set up for each thing that a path is needed for.

use std::path::{Path, PathBuf};

use egui::{Event, TextEdit, vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::folders::{absolute, file_name};
use super::forms::{Outcome, buttons, form};
use crate::viewer::ui::style::palette;

/// A kind of file that can be saved: its name and extension.
pub type FileKind = (&'static str, &'static str);

pub struct Picker {
    dialog: Box<FileDialog>,
    /// Empty unless a file is being saved. The first is the default.
    kinds: Vec<FileKind>,
    /// A file that the dialog did not know it would replace, since its name was completed.
    to_confirm: Option<PathBuf>,
    /// What is done to a file that exists.
    verb: &'static str,
    /// A path to open that is being typed in place of browsing.
    typed: Option<String>,
}

impl Picker {
    fn new(title: &str, folder: PathBuf, kinds: Vec<FileKind>) -> Self {
        let dialog = FileDialog::new()
            .title(title)
            .id("file dialog")
            .initial_directory(folder)
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO);
        Self {
            dialog: Box::new(dialog),
            kinds,
            to_confirm: None,
            verb: "Replace",
            typed: None,
        }
    }

    pub fn file(title: &str, folder: PathBuf) -> Self {
        let mut picker = Self::new(title, folder, Vec::new());
        picker.dialog.pick_file();
        picker
    }

    pub fn folder(title: &str, folder: PathBuf) -> Self {
        let mut picker = Self::new(title, folder, Vec::new());
        picker.dialog.pick_directory();
        picker
    }

    pub fn destination(title: &str, folder: PathBuf, stem: &str, kinds: Vec<FileKind>) -> Self {
        let mut picker = Self::new(title, folder, kinds);
        let mut dialog = (picker
            .dialog
            .default_file_name(&format!("{stem}.{}", picker.kinds[0].1)))
        .default_save_extension(picker.kinds[0].0);
        for (name, extension) in &picker.kinds {
            dialog = dialog.add_save_extension(name, extension);
        }
        dialog.save_file();
        picker.dialog = Box::new(dialog);
        picker
    }

    /// A new or existing file that will be added to.
    pub fn library(title: &str, folder: PathBuf, kind: FileKind) -> Self {
        let mut picker = Self::destination(title, folder, "library", vec![kind]);
        let labels = picker.dialog.labels_mut();
        labels.overwrite_file_modal_text = "exists. Add the pattern to it?".into();
        labels.overwrite = "Add".into();
        picker.verb = "Add to";
        picker
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Outcome<PathBuf> {
        if let Some(path) = &self.to_confirm {
            return form(ctx, &format!("{} the file?", self.verb), |ui| {
                ui.label(format!("{} exists already.", path.display()));
                buttons(ui, &format!("{} it", self.verb), true, || path.clone())
            });
        }
        let is_unfocused = ctx.memory(|memory| memory.focused().is_none());
        if self.kinds.is_empty()
            && is_unfocused
            && ctx.input(|input| input.events.iter().any(starts_a_path))
        {
            self.typed.get_or_insert_default();
        }
        if let Some(text) = &mut self.typed {
            return typed_path(ctx, text);
        }
        // The dialog itself would spend the first Esc on leaving its text field.
        if ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
            return Outcome::Cancelled;
        }
        let room = ctx.screen_rect().size() - vec2(80.0, 140.0);
        let config = self.dialog.config_mut();
        (config.default_size, config.max_size) = (room.min(vec2(820.0, 500.0)), Some(room));
        // It paints its panels over its window, and writes the chosen name in the selection's fill.
        let (usual, accent) = (ctx.style(), palette(ctx).accent);
        ctx.style_mut(|style| {
            let visuals = &mut style.visuals;
            visuals.panel_fill = visuals.window_fill;
            visuals.selection.bg_fill = visuals.window_fill.lerp_to_gamma(accent, 0.6);
            visuals.selection.stroke.color = visuals.text_color();
        });
        let state = self.dialog.update(ctx).state();
        ctx.set_style(usual);
        match state {
            DialogState::Open => Outcome::Open,
            DialogState::Picked(typed) => {
                let path = completed(&typed, &self.kinds);
                if path == typed || !path.exists() {
                    return Outcome::Done(absolute(&path));
                }
                self.to_confirm = Some(path);
                ctx.request_repaint();
                Outcome::Open
            }
            _ => Outcome::Cancelled,
        }
    }
}

fn starts_a_path(event: &Event) -> bool {
    matches!(event, Event::Paste(_))
        || matches!(event, Event::Text(text) if text.starts_with(['/', '~']))
}

fn typed_path(ctx: &egui::Context, text: &mut String) -> Outcome<PathBuf> {
    let id = egui::Id::new("typed path");
    let has_focus = ctx.memory(|memory| memory.has_focus(id));
    if !has_focus {
        // Typing goes on while the field is still on its way to the screen.
        for event in ctx.input(|input| input.events.clone()) {
            if let Event::Text(more) | Event::Paste(more) = event {
                text.push_str(more.trim_end_matches(['\r', '\n']));
            }
        }
        egui::text_edit::TextEditState::default().store(ctx, id);
        ctx.request_repaint();
    }
    form(ctx, "Open a path", |ui| {
        let field = ui.add(
            TextEdit::singleline(text)
                .id(id)
                .desired_width(f32::INFINITY),
        );
        let outcome = buttons(ui, "Open", !text.is_empty(), || expanded(text));
        if !has_focus && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        outcome
    })
}

/// A path as a shell would take it: without quotes, and with `~` for the home folder.
fn expanded(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The path with exactly one of the extensions. The dialog leaves the suggested one in place as a
/// name is typed, so someone who types `gun.mc` gets `gun.mc.rle` from it.
fn completed(path: &Path, kinds: &[FileKind]) -> PathBuf {
    let Some(&(_, usual)) = kinds.first() else {
        return path.into();
    };
    let is_complete = |path: &Path| {
        let name = file_name(path).to_lowercase();
        let ending = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.');
        ending.is_some_and(|(_, ending)| kinds.iter().any(|&(_, extension)| ending == extension))
    };
    let shorter = path.with_extension("");
    let is_packed = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    match is_complete(path) {
        true if is_complete(&shorter) && !is_packed && !path.exists() => shorter,
        true => path.into(),
        false => path.with_added_extension(usual),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_ends_up_with_one_extension() {
        for (typed, meant) in [
            ("gun", "gun.rle"),
            ("gun v1.2", "gun v1.2.rle"),
            ("gun.MC", "gun.MC"),
            ("gun.rle.rle", "gun.rle"),
            ("gun.mc.rle", "gun.mc"),
            ("gun.mc.gz", "gun.mc.gz"),
            ("gun.mc.gz.rle", "gun.mc.gz"),
        ] {
            let kinds = [("RLE", "rle"), ("Macrocell", "mc")];
            assert_eq!(completed(Path::new(typed), &kinds), Path::new(meant));
        }
    }
}
