//! The card that says what a thing is.

use egui::{Label, RichText, Sense, Ui};

use super::kit::{self, fact};
use crate::number::grouped;
use crate::viewer::message::{Command, Make, Tabbing};
use crate::viewer::model::{Browse, Card, Explore, Play, View, coloured};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style;
use crate::viewer::words;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let Some(card) = controls.model.tab().explorer.card() else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 18.0;
    let (tab, palette) = (controls.model.tab(), style::palette(ui.ctx()));
    let scene = tab.board.pattern();
    controls.heading(ui, Explore::CloseCard, |ui, _| {
        copyable(ui, kit::title(card.title()));
    });
    if let Some(subtitle) = card.subtitle() {
        ui.label(RichText::new(subtitle).small().color(palette.accent));
    }
    if let Some(library) = &card.source {
        style::caption_line(ui, format!("Named in {library}"));
    }
    ui.add_space(5.0);
    kit::facts(ui, card.facts(scene.generation()));
    if let Some(code) = &card.apgcode {
        fact(ui, "Apgcode", |ui| {
            copyable(ui, RichText::new(code).monospace())
        });
    }
    let is_gone = card.tracker.is_some() && tab.explorer.card_area(scene).is_none();
    let absence = is_gone.then_some("It is not there at this generation.");
    if let Some(remark) = absence.or(card.remark.as_deref()) {
        ui.add_space(4.0);
        style::caption(ui, remark);
    }
    ui.spacing_mut().interact_size.y = 26.0;
    if let Some(ship) = tab.explorer.card_ship(scene) {
        ui.add_space(7.0);
        let label = match tab.viewport.is_riding_with(ship) {
            true => "Stop riding",
            false => "Ride along",
        };
        controls.text_button(ui, label, Explore::ToggleRide);
    }
    if card.spacing.is_some() {
        ui.add_space(7.0);
        controls.text_button(ui, "Parts that fit its stream", Browse::FitStream);
    }
    show_recipe(ui, controls, card);
    show_way_to_end(ui, controls, card);

    ui.spacing_mut().interact_size.y = 18.0;
    show_statistics(ui, controls, card);
    for (name, value) in card.reactions() {
        ui.add_space(if name.is_empty() { 0.0 } else { 5.0 });
        fact(ui, name, |ui| _ = ui.add(Label::new(value).wrap()));
    }
    ui.add_space(4.0);
}

fn show_recipe(ui: &mut Ui, controls: &mut Controls, card: &Card) {
    let cost = card
        .makeable()
        .map(|_| card.cost(&controls.model.libraries.book()));
    // A glider needs no recipe.
    let Some(cost) = cost.filter(|&cost| cost != Some(1)) else {
        return;
    };
    ui.add_space(7.0);
    ui.horizontal(|ui| {
        controls.attach(ui.button("Make with gliders"), Command::Make(Make::Card));
        style::caption_line(
            ui,
            cost.map_or("cost unknown".into(), crate::words::recipes::gliders),
        );
    });
}

/// The card knows of no later edit, so the end that it describes may not be on this timeline.
fn show_way_to_end(ui: &mut Ui, controls: &mut Controls, card: &Card) {
    let (board, Some((asked, end))) = (controls.model.board(), card.end) else {
        return;
    };
    let label = format!("Go to generation {}", grouped(end));
    let mut edits = board.timeline().edits();
    match edits.find(|&edit| asked < edit && edit <= end) {
        Some(edit) => {
            ui.add_space(7.0);
            controls.text_button(ui, &label, Tabbing::Branch(asked, end));
            let edit = grouped(edit);
            style::caption(
                ui,
                format!("It opens in a new tab, without your edits from generation {edit} on."),
            );
        }
        None if end != board.generation() => {
            ui.add_space(7.0);
            if ui.button(label).clicked() {
                controls
                    .sent
                    .extend(card.remains.map(|area| View::Show(area).into()));
                controls.send(Play::GoTo(end));
            }
        }
        None => {}
    }
}

/// They come a moment after the card, so they are at its foot, where they move nothing.
fn show_statistics(ui: &mut Ui, controls: &mut Controls, card: &Card) {
    let Some(statistics) = card.statistics() else {
        return;
    };
    ui.add_space(7.0);
    kit::facts(ui, card.figures());
    let periods = statistics.cells_by_period();
    if periods.is_empty() {
        return;
    }
    ui.add_space(5.0);
    let mut is_shown = !controls.model.tab().explorer.hides_periods;
    controls.attach(
        ui.checkbox(&mut is_shown, "Colour each cell by its period"),
        Explore::TogglePeriods,
    );
    if !controls.model.tab().explorer.hides_periods {
        ui.horizontal_wrapped(|ui| {
            for (period, cells, colour) in coloured(periods) {
                let ink =
                    RichText::new(format!(" {} ", grouped(period))).color(egui::Color32::BLACK);
                let chip = ui.label(ink.background_color(style::colour(colour)));
                chip.on_hover_text(format!(
                    "{} of period {}",
                    words::cells(cells.population()),
                    grouped(period)
                ));
            }
        });
    }
}

fn copyable(ui: &mut Ui, text: RichText) {
    let plain = text.text().to_owned();
    let response = ui.add(Label::new(text).truncate().sense(Sense::CLICK));
    if response.on_hover_text("Click to copy").clicked() {
        ui.ctx().copy_text(plain);
    }
}
