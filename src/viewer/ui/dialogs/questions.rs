//! Asks before anything is destroyed. Where the user has not named the file, Enter destroys nothing.

use std::path::Path;

use egui::Context;

use crate::viewer::message::Reply;
use crate::viewer::model::{Objection, Pick};
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::style::caption;
use crate::viewer::words::{file_name, sentence};

pub fn replace(ctx: &Context, pick: &Pick, path: &Path) -> Outcome {
    let verb = match pick {
        Pick::Library(_) => "Add to",
        _ => "Replace",
    };
    form::dialog(ctx, &format!("{verb} the file?"), |ui| {
        ui.label(format!("{} exists already.", path.display()));
        form::buttons(ui, &format!("{verb} it"), Some(Reply::Confirm))
    })
}

pub fn save(ctx: &Context, path: &Path, objection: &Objection) -> Outcome {
    let (name, save_as) = (file_name(path), Some(Reply::SaveAs.into()));
    match objection {
        Objection::Changed => form::dialog(ctx, "The file has changed", |ui| {
            ui.label(name + " has been changed since it was opened or saved here.");
            caption(ui, "Overwrite loses that change.");
            caption(
                ui,
                "Reload opens the file as it is now; Undo brings your work back.",
            );
            let others = [("Reload", Reply::Reload), ("Overwrite", Reply::Confirm)];
            form::choices(ui, "Save as…", save_as, &others)
        }),
        Objection::WouldLose(losses) => form::dialog(ctx, "Saving would lose something", |ui| {
            ui.label(format!("{name} would be saved without:"));
            for loss in losses {
                form::warning(ui, &format!("•  {}", sentence(loss)));
            }
            form::choices(ui, "Save as…", save_as, &[("Save anyway", Reply::Confirm)])
        }),
    }
}

pub fn quit_anyway(ctx: &Context) -> Outcome {
    form::dialog(ctx, "Unsaved work would be lost", |ui| {
        ui.label("It cannot be kept for recovery, so it will be gone unless you save it.");
        let save_as = Some(Reply::SaveAs.into());
        form::choices(ui, "Save as…", save_as, &[("Quit anyway", Reply::Confirm)])
    })
}
