//! In a browser: asks for the name of a download, or waits for the browser's own file picker.

use std::path::Path;

use egui::Context;

use crate::sys::disk::{VISITING, chooses_destinations};
use crate::viewer::message::Reply;
use crate::viewer::model::{FileKind, Pick, has_extension_of};
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::words::file_name;

pub struct Picker {
    title: &'static str,
    name: String,
    kinds: Vec<FileKind>,
    chosen: usize,
    replaces: bool,
}

impl Picker {
    pub fn new(pick: &Pick, suggestion: &Path) -> Self {
        Self {
            title: pick.title(),
            name: file_name(suggestion),
            kinds: pick.kinds(),
            chosen: 0,
            replaces: pick.replaces(),
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome {
        form::dialog(ctx, self.title, |ui| {
            if self.kinds.is_empty() {
                ui.label(
                    "Choose it in the browser's window, or close this and drop it on the page.",
                );
                return None;
            }
            if self.replaces && chooses_destinations() {
                ui.label("Choose where to save it in the browser's window.");
                return None;
            }
            form::text_row(ui, "Name", &mut self.name, "");
            if self.kinds.len() > 1 {
                ui.horizontal_wrapped(|ui| {
                    for (place, (kind, _)) in self.kinds.iter().enumerate() {
                        ui.selectable_value(&mut self.chosen, place, *kind);
                    }
                });
            }
            let name = self.whole_name();
            let remark = name.as_ref().map(|name| format!("Downloads {name}"));
            form::remark(ui, remark.as_deref().ok_or("It needs a name"));
            let reply = name.map(|name| Reply::Path(Path::new(VISITING).join(name)));
            form::buttons(ui, "Download", reply)
        })
    }

    /// An extension that is typed goes before the kind that is chosen.
    fn whole_name(&self) -> Option<String> {
        let name = self.name.trim().replace(['/', '\\'], "-");
        match has_extension_of(&self.kinds, &name) {
            _ if name.is_empty() => None,
            true => Some(name),
            false => Some(format!("{name}.{}", self.kinds[self.chosen].1)),
        }
    }
}
