//! Asks for the generations in a step.

use egui::Context;

use crate::viewer::model::{Model, Play, Speed};
use crate::viewer::ui::form::{self, Outcome, count};

/// The period of what the card is about, or else the present step.
pub fn draft(model: &Model) -> String {
    let body = model
        .tab()
        .explorer
        .card()
        .and_then(|card| card.tracker.as_ref());
    let period = body.map(|body| body.velocity.period());
    period
        .unwrap_or(model.tab().playback.speed().step())
        .to_string()
}

pub fn show(ctx: &Context, text: &mut String) -> Outcome {
    form::dialog(ctx, "Generations in a step", |ui| {
        form::field(ui, text, "", form::width(ui));
        let step = count("Step", text).and_then(|step| match step {
            0 => Err("A step needs at least one generation".into()),
            step => Ok(step),
        });
        let remark = "At its own period a gun seems to stand still.";
        form::remark(ui, step.as_ref().map(|_| remark).map_err(String::as_str));
        form::buttons(ui, "Set", step.ok().map(Speed::of_step).map(Play::SetSpeed))
    })
}
