//! Asks for another name for an entry of the user's own library.

use egui::Context;

use crate::viewer::message::Reply;
use crate::viewer::ui::form::{self, Outcome};

pub fn show(ctx: &Context, old: &str, draft: &mut String) -> Outcome {
    form::dialog(ctx, "Rename the pattern", |ui| {
        form::text_row(ui, "Name", draft, "");
        let name = Some(draft.trim()).filter(|&name| !name.is_empty() && name != old);
        form::buttons(ui, "Rename", name.map(|name| Reply::Name(name.into())))
    })
}
