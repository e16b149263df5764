//! Asks for the text of a label.

use egui::Context;

use crate::viewer::message::Command;
use crate::viewer::model::{Label, LabelSpot, Labelling, MOST_LETTERS};
use crate::viewer::ui::form::{self, Outcome};

/// The one line in which a label is typed, with `\n` for each break as in a script.
pub fn draft_of(spot: &LabelSpot) -> String {
    match spot {
        LabelSpot::New(..) => String::new(),
        LabelSpot::Old(label) => label.text.replace('\n', "\\n"),
    }
}

pub fn show(ctx: &Context, spot: &LabelSpot, draft: &mut String) -> Outcome {
    form::dialog(ctx, "Label", |ui| {
        form::field(ui, draft, "", form::width(ui));
        // What no file can hold changes here, where it is seen.
        *draft = draft.chars().map(Label::letter_for).collect();
        let text = draft.trim().replace("\\n", "\n");
        let fits = text.chars().count() <= MOST_LETTERS;
        match fits {
            true => form::remark(ui, Ok("\\n starts a new line. Drag a label to move it.")),
            false => form::remark(
                ui,
                Err(&format!("A label has at most {MOST_LETTERS} letters.")),
            ),
        }
        let text = Some(text).filter(|text| fits && !text.trim().is_empty());
        match spot {
            LabelSpot::New(cell, zoom) => form::buttons(
                ui,
                "Add",
                text.map(|text| Labelling::Add(*cell, *zoom, text)),
            ),
            LabelSpot::Old(label) => {
                let rewrite = text.map(|text| Labelling::Rewrite(label.clone(), text).into());
                let delete = Command::from(Labelling::Delete(label.clone()));
                form::choices(ui, "Apply", rewrite, &[("Delete", delete)])
            }
        }
    })
}
