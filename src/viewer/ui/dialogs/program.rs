//! Asks for a command to run on the selection.

use egui::{Context, RichText};

use crate::viewer::message::Command;
use crate::viewer::model::Setting;
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::style;

const HINT: &str = "A line for your shell, such as python3 mirror.py. It gets the selection as RLE on its \
    standard input, and the pattern that it prints takes the selection's place.";

/// Whatever is run stands in the field, where it can be read first.
pub fn show(ctx: &Context, earlier: &[String], draft: &mut String) -> Outcome {
    form::dialog(ctx, "Run a program on the selection", |ui| {
        form::field(ui, draft, "", form::width(ui));
        form::remark(ui, Ok(HINT));
        if !earlier.is_empty() {
            style::caption(ui, "You have run:");
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        for command in earlier {
            if ui
                .selectable_label(command == draft, RichText::new(command).monospace())
                .clicked()
            {
                draft.clone_from(command);
            }
        }
        let command = Some(draft.trim().to_owned()).filter(|line| !line.is_empty());
        let known = command.clone().filter(|line| earlier.contains(line));
        let forget = known.map(|line| ("Forget it", Setting::ForgetProgram(line)));
        form::choices(
            ui,
            "Run",
            command.map(Command::RunProgram),
            forget.as_slice(),
        )
    })
}
