//! The route that is being drawn: its parts, its heading and its time.

use egui::{DragValue, Label, RichText, Ui};

use super::kit;
use crate::number::{counted, grouped, parse_count};
use crate::viewer::message::Command;
use crate::viewer::model::{Routed, Tool, Wire};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style::{self, caption, primary_button};
use crate::{Cell, words};

const HEADINGS: [(&str, Cell); 4] = [
    ("NW", Cell::new(-1, -1)),
    ("NE", Cell::new(1, -1)),
    ("SW", Cell::new(-1, 1)),
    ("SE", Cell::new(1, 1)),
];

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let wirer = &controls.model.wirer;
    kit::heading(
        ui,
        controls,
        "Route",
        wirer.is_waiting(),
        Command::UseTool(Tool::Select),
    );
    if !wirer.is_drawn() {
        caption(
            ui,
            "Drag from a glider or a stream to where it should go, or click each in turn. End on an eater or a reflector to lead it in.",
        );
        return;
    }
    let routed = wirer.route().and_then(|route| route.as_ref().ok());
    match wirer.route() {
        Some(Ok(routed)) => show_facts(ui, routed),
        Some(Err(cause)) => {
            _ = ui.add(
                Label::new(
                    RichText::new(words::sentence(cause)).color(style::palette(ui.ctx()).warning),
                )
                .wrap(),
            )
        }
        None => _ = ui.label("Looking for a way…"),
    }
    if !routed.is_some_and(|routed| routed.wiring.ends_in_part) {
        kit::fact(ui, "Heading", |ui| {
            (
                ui.spacing_mut().item_spacing.x,
                ui.spacing_mut().button_padding.x,
            ) = (2.0, 8.0);
            for (name, heading) in HEADINGS {
                controls.attach(
                    ui.selectable_label(wirer.heading() == Some(heading), name),
                    Wire::Head(heading),
                );
            }
        });
    }
    ui.horizontal(|ui| show_time(ui, controls, routed));
    ui.horizontal(|ui| {
        controls.attach(
            ui.add_enabled(routed.is_some(), |ui: &mut Ui| primary_button(ui, "Place")),
            Wire::Place,
        );
        controls.attach(ui.button("Discard"), Wire::Discard);
    });
}

fn show_facts(ui: &mut Ui, Routed { wiring, outcome }: &Routed) {
    let spacing = wiring
        .spacing
        .map(|spacing| ("Spacing", counted(spacing, "generation")));
    let facts = [
        ("Parts", words::parts(&wiring.parts)),
        (
            "Arrives",
            format!("At generation {}", grouped(wiring.arrival)),
        ),
    ];
    kit::facts(
        ui,
        facts
            .into_iter()
            .chain(spacing)
            .chain([("Then", outcome.clone())]),
    );
}

fn show_time(ui: &mut Ui, controls: &mut Controls, routed: Option<&Routed>) {
    let wanted = controls.model.wirer.generation();
    let mut generation = wanted
        .or(routed.map(|it| it.wiring.arrival))
        .unwrap_or(controls.model.board().generation());
    let mut is_timed = wanted.is_some();
    ui.checkbox(&mut is_timed, "At generation");
    let field = DragValue::new(&mut generation).update_while_editing(false);
    let field = field
        .custom_formatter(|count, _| grouped(count as u64))
        .custom_parser(|text| Some(parse_count(text).ok()? as f64));
    is_timed |= ui.add(field).changed();
    if is_timed.then_some(generation) != wanted {
        controls.send(Wire::ArriveAt(is_timed.then_some(generation)));
    }
}
