//! Asks for a cell to look at.

use egui::Context;

use crate::Cell;
use crate::number::{grouped, parse_cell};
use crate::viewer::model::View;
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::words::sentence;

const HINT: &str = "x and y, such as 120, -45 or 1e9 2.5e8. y grows downward.";

pub fn show(ctx: &Context, text: &mut String) -> Outcome {
    form::dialog(ctx, "Go to a cell", |ui| {
        form::field(ui, text, "", form::width(ui));
        let cell = parse_cell(text);
        match &cell {
            _ if text.trim().is_empty() => form::remark(ui, Ok(HINT)),
            Ok(Cell { x, y }) => form::remark(
                ui,
                Ok(&format!("x = {} and y = {}", grouped(x), grouped(y))),
            ),
            Err(cause) => form::remark(ui, Err(&sentence(cause))),
        }
        form::buttons(ui, "Go", cell.ok().map(View::CentreOn))
    })
}
