//! The floating paste: what it is, how to turn it, where it works, its preview, and what a ship
//! can make.

use egui::{DragValue, Id, Label, RichText, Ui};

use super::kit;
use crate::construct::Horizon;
use crate::number::{grouped, parse_count};

use crate::viewer::model::{Paste, PasteMode};
use crate::viewer::ui::controls::{Controls, divider};
use crate::viewer::ui::style;
use crate::viewer::ui::thumbnails::{self, Thumbnails};
use crate::{Pattern, words};

pub fn show(ui: &mut Ui, controls: &mut Controls, results: &mut Thumbnails) {
    let paster = &controls.model.paster;
    controls.heading(ui, Paste::Discard, |ui, controls| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            controls.attach(style::primary_button(ui, "Place"), Paste::Place);
            let name = match paster.course() {
                Some(Ok(course)) => &words::caption(course.subject, &controls.model.cx.names),
                _ => "Paste",
            };
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(kit::title(name)).truncate());
            });
        });
    });
    kit::buttons(ui, controls, &kit::turns());
    ui.horizontal(|ui| show_switches(ui, controls));
    show_fit(ui, controls);
    let phase = (paster.snapper.taken()).map_or(paster.phase(), |offer| offer.phase as i64);
    if phase != 0 {
        style::caption(ui, format!("In phase {}", grouped(phase)));
    }
    if let Some(horizon) = paster.horizon() {
        ui.horizontal(|ui| show_horizon(ui, controls, horizon));
        show_outcome(ui, controls);
    }
    if paster.is_seeking() {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(12.0));
            let is_clicked = paster.waiting_click().is_some();
            style::caption(
                ui,
                if is_clicked {
                    "It is placed once its place is found…"
                } else {
                    "Looking for places…"
                },
            );
        });
    }
    show_results(ui, controls, results);
}

fn show_switches(ui: &mut Ui, controls: &mut Controls) {
    let paster = &controls.model.paster;
    (
        ui.spacing_mut().item_spacing.x,
        ui.spacing_mut().button_padding.x,
    ) = (2.0, 8.0);
    controls.attach(
        ui.selectable_label(!paster.snapper.is_free(), "Snap"),
        Paste::ToggleSnap,
    );
    controls.attach(
        ui.selectable_label(paster.horizon().is_some(), "Preview"),
        Paste::TogglePreview,
    );
    divider(ui);
    for mode in PasteMode::ALL {
        let (name, meaning) = match mode {
            PasteMode::Or => ("Or", "Add the live cells"),
            PasteMode::Copy => ("Copy", "Replace the whole rectangle"),
            PasteMode::Xor => ("Xor", "Toggle the cells under the live ones"),
        };
        let response = ui.selectable_label(paster.mode() == mode, name);
        let response = response.on_hover_text(format!("{meaning} (Shift+M changes the mode)"));
        controls.attach(response, Paste::SetMode(mode));
    }
}

fn show_horizon(ui: &mut Ui, controls: &mut Controls, horizon: Horizon) {
    ui.spacing_mut().item_spacing.x = 4.0;
    style::caption(ui, "Show it");
    let settled = ui.selectable_label(horizon == Horizon::Settled, "Settled");
    controls.attach(settled, Paste::SetHorizon(Horizon::Settled));
    let mut count = match horizon {
        Horizon::After(count) => count,
        Horizon::Settled => Horizon::FIRST_COUNT,
    };
    let after = ui.selectable_label(horizon != Horizon::Settled, "After");
    let field = DragValue::new(&mut count)
        .custom_formatter(|count, _| grouped(count as u64))
        .custom_parser(|text| Some(parse_count(text).ok()? as f64));
    let tip = "Generations: drag or type. PageUp doubles and PageDown halves.";
    if ui.add(field).on_hover_text(tip).changed() || after.clicked() {
        controls.send(Paste::SetHorizon(Horizon::After(count)));
    }
}

/// What the ghost shows.
fn show_outcome(ui: &mut Ui, controls: &Controls) {
    let text = match controls.model.preview() {
        Some((Ok(preview), true)) => &preview.caption,
        Some((Err(cause), true)) => &format!("No preview: {cause}"),
        _ => "Looking ahead…",
    };
    line(ui, RichText::new(text));
}

/// What the part does where it has snapped, or why it has not.
fn show_fit(ui: &mut Ui, controls: &mut Controls) {
    let snapper = &controls.model.paster.snapper;
    if !snapper.is_free() && !controls.model.board().pattern().rule().is_like_life() {
        style::caption(ui, "Snapping needs a two-state rule like Life's.");
    }
    let Some(offers) = snapper.offers().filter(|offers| offers.target.is_none()) else {
        return;
    };
    if let Some(limit) = offers.limit {
        style::caption(ui, words::limit(limit));
    }
    let names = &controls.model.cx.names;
    let (palette, count) = (style::palette(ui.ctx()), offers.all.len());
    let (text, other) = match (snapper.wanted(), &offers.misfit) {
        (Some((place, offer)), _) => (
            RichText::new(words::offer(offer, names)).color(palette.accent),
            (count > 1).then(|| format!("Next place ({} of {count})  ", place + 1)),
        ),
        (None, Some(misfit)) => (
            RichText::new(words::misfit(misfit, names)).color(palette.warning),
            (offers.all.first()).map(|first| match first.lanes.is_empty() {
                true => "Use it as an eater  ".into(),
                false => "Use it anyway  ".into(),
            }),
        ),
        (None, None) if count > 0 => (
            RichText::new("It could clear away what lies ahead"),
            Some("Aim at it  ".into()),
        ),
        (None, None) => return,
    };
    line(ui, text);
    if let Some(label) = other {
        ui.horizontal(|ui| controls.text_button(ui, &label, Paste::NextOffer));
    }
    if let Some((_, offer)) = snapper.wanted() {
        kit::facts(ui, words::facts_of_offer(offer, names));
    }
}

/// What the floating ship can make of the object that it is near.
fn show_results(ui: &mut Ui, controls: &mut Controls, thumbnails: &mut Thumbnails) {
    let (model, snapper) = (controls.model, &controls.model.paster.snapper);
    let Some((offers, target)) = snapper
        .offers()
        .and_then(|it| Some((it, it.target.as_ref()?)))
    else {
        return;
    };
    let names = &model.cx.names;
    let name = &words::name_of(&target.species(), names);
    thumbnails.begin(ui.ctx(), model.settings.look().theme);
    ui.add_space(4.0);
    ui.add(Label::new(RichText::new(format!("{name} can become")).strong()).truncate());
    let hint = match (offers.limit, offers.all.len()) {
        (Some(limit), _) => words::limit(limit),
        (None, 0) => "Nothing: every way to it is blocked",
        _ => "Choose one to aim at it",
    };
    style::caption(ui, hint);
    ui.spacing_mut().item_spacing.y = 0.0;
    let wanted = snapper.wanted().map(|(place, _)| place);
    let last = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::new("result")), wanted)
    });
    kit::list(ui, name).show(ui, |ui| {
        for (place, offer) in offers.all.iter().enumerate() {
            let Some(cells) = &offer.result else {
                continue;
            };
            let words = (words::offer(offer, names), vec![words::flight(offer)]);
            let id = Id::new(("result", name, &words.0));
            let picture = thumbnails.of(ui.ctx(), id.value(), || Pattern::new(cells.clone()), None);
            let row = thumbnails::row(ui, id, picture, words, wanted == Some(place));
            if wanted == Some(place) && last != wanted {
                row.scroll_to_me(None);
            }
            controls.attach(row, Paste::TakeOffer(place));
        }
    });
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text.size(13.0)).wrap());
}
