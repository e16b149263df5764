//! The second row of the paste's bar: what the paste is, and its preview.

use egui::{DragValue, Label, RichText, Ui};

use crate::number::{grouped, parse_count};
use crate::viewer::state::{Explore, Horizon};
use crate::viewer::ui::controls::{Controls, divider};
use crate::viewer::ui::style;

pub fn show_choices(ui: &mut Ui, controls: &mut Controls) {
    let state = controls.state;
    ui.add_space(6.0);
    style::caption(ui, state.paste_caption().unwrap_or("Looking…"));
    divider(ui);
    let label = |ui: &mut Ui, is_on, text| ui.selectable_label(is_on, text);
    let preview = label(ui, state.horizon().is_some(), "Preview");
    controls.attach(preview, Explore::TogglePreview);
    let Some(horizon) = state.horizon() else {
        let key = controls.bindings.of(&Explore::TogglePreview.into());
        return style::key_cap(ui, &key.map(|key| key.key_text()).unwrap_or_default());
    };
    divider(ui);
    let settled = label(ui, horizon == Horizon::Settled, "Settled");
    controls.attach(settled, Explore::SetHorizon(Horizon::Settled));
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
        controls
            .out
            .send(Explore::SetHorizon(Horizon::After(count)));
    }
}

/// What the ghost shows.
pub fn show_outcome(ui: &mut Ui, controls: &Controls) {
    let text = match controls.state.preview() {
        Some((preview, true)) => &preview.caption,
        _ => "Looking ahead…",
    };
    let margin = egui::Margin::symmetric(6, 3);
    egui::Frame::NONE.inner_margin(margin).show(ui, |ui| {
        ui.add(Label::new(RichText::new(text).size(13.0)).wrap());
    });
}
