//! The second row of the paste's bar: what the paste is, and its preview.

use egui::{DragValue, Label, RichText, Ui};

use crate::number::{grouped, parse_count};
use crate::viewer::bindings::key_of;
use crate::viewer::model::{Horizon, Paste};
use crate::viewer::ui::controls::{Controls, divider};
use crate::viewer::ui::style;

pub fn show_choices(ui: &mut Ui, controls: &mut Controls) {
    let paster = &controls.model.paster;
    ui.add_space(6.0);
    match paster.course() {
        Some(Ok(course)) => style::caption(ui, &course.caption),
        Some(Err(_)) => style::caption(ui, "No lanes"),
        None => style::caption(ui, "Looking…"),
    };
    divider(ui);
    let label = |ui: &mut Ui, is_on, text| ui.selectable_label(is_on, text);
    let preview = label(ui, paster.horizon().is_some(), "Preview");
    controls.attach(preview, Paste::TogglePreview);
    let Some(horizon) = paster.horizon() else {
        return style::key_cap(ui, &key_of(Paste::TogglePreview));
    };
    divider(ui);
    let settled = label(ui, horizon == Horizon::Settled, "Settled");
    controls.attach(settled, Paste::SetHorizon(Horizon::Settled));
    let mut count = match horizon {
        Horizon::After(count) => count,
        Horizon::Settled => Horizon::FIRST_COUNT,
    };
    let after = label(ui, horizon != Horizon::Settled, "After");
    let field = DragValue::new(&mut count)
        .custom_formatter(|count, _| grouped(count as u64))
        .custom_parser(|text| Some(parse_count(text).ok()? as f64));
    let tip = "Generations: drag or type. PageUp doubles and PageDown halves.";
    if ui.add(field).on_hover_text(tip).changed() || after.clicked() {
        controls.send(Paste::SetHorizon(Horizon::After(count)));
    }
}

/// What the ghost shows.
pub fn show_outcome(ui: &mut Ui, controls: &Controls) {
    let text = match controls.model.preview() {
        Some((Ok(preview), true)) => &preview.caption,
        Some((Err(cause), true)) => &format!("No preview: {cause}"),
        _ => "Looking ahead…",
    };
    let margin = egui::Margin::symmetric(6, 3);
    egui::Frame::NONE.inner_margin(margin).show(ui, |ui| {
        ui.add(Label::new(RichText::new(text).size(13.0)).wrap());
    });
}
