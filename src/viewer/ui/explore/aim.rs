//! The lower rows of the paste's bar: what the paste is, where it works and its preview; and the list
//! of what a ship can make.

use egui::{DragValue, Id, Label, RichText, Ui};

use crate::Pattern;
use crate::number::{grouped, parse_count};
use crate::viewer::bindings::key_of;
use crate::viewer::model::{Horizon, Paste};
use crate::viewer::ui::controls::{Controls, divider};
use crate::viewer::ui::style;
use crate::viewer::ui::thumbnails::{self, ROW_HEIGHT, Thumbnails};

const RESULTS_WIDTH: f32 = 230.0;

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
    controls.attach(
        label(ui, !paster.snapper.is_free(), "Snap"),
        Paste::ToggleSnap,
    );
    ui.add_space(2.0);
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
    line(ui, RichText::new(text));
}

/// What the part does where it has snapped, or why it has not.
pub fn show_fit(ui: &mut Ui, controls: &mut Controls) {
    let snapper = &controls.model.paster.snapper;
    let Some(offers) = snapper.offers().filter(|offers| offers.target.is_none()) else {
        return;
    };
    let (palette, count) = (style::palette(ui.ctx()), offers.all.len());
    let (text, other) = match (snapper.wanted(), &offers.misfit) {
        (Some((place, offer)), _) => (
            RichText::new(&offer.words).color(palette.accent),
            (count > 1).then(|| format!("Next place ({} of {count})  ", place + 1)),
        ),
        (None, Some(misfit)) => (
            RichText::new(misfit).color(palette.warning),
            (offers.all.first()).map(|first| match first.lanes.is_empty() {
                true => "Use it as an eater  ".into(),
                false => "Use it anyway  ".into(),
            }),
        ),
        (None, None) => return,
    };
    line(ui, text);
    if let Some(label) = other {
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            controls.text_button(ui, &label, Paste::NextOffer);
        });
    }
}

/// What the floating ship can make of the object that it is near.
pub fn show_results(
    ui: &mut Ui,
    controls: &mut Controls,
    thumbnails: &mut Thumbnails,
    height: f32,
) {
    let (model, snapper) = (controls.model, &controls.model.paster.snapper);
    let Some((offers, (_, name))) = snapper
        .offers()
        .and_then(|it| Some((it, it.target.as_ref()?)))
    else {
        return;
    };
    thumbnails.begin(ui.ctx(), model.settings.look().theme);
    style::card(ui.ctx()).inner_margin(8).show(ui, |ui| {
        ui.set_width(RESULTS_WIDTH);
        ui.add(Label::new(RichText::new(format!("{name} can become")).strong()).truncate());
        let hint = match (&offers.misfit, offers.all.len()) {
            (Some(misfit), _) => misfit.clone(),
            (None, 0) => "Nothing: every way to it is blocked".into(),
            _ => format!("Click one, or press {}, to aim", key_of(Paste::NextOffer)),
        };
        style::caption_line(ui, hint);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (wanted, height) = (
            snapper.wanted().map(|(place, _)| place),
            height.min(offers.all.len() as f32 * ROW_HEIGHT),
        );
        let last = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(Id::new("result")), wanted)
        });
        let list = egui::ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height);
        list.id_salt(name).show(ui, |ui| {
            for (place, offer) in offers.all.iter().enumerate() {
                let Some((cells, time)) = &offer.result else {
                    continue;
                };
                let id = Id::new(("result", name, &offer.words));
                let picture =
                    thumbnails.of(ui.ctx(), id.value(), || Pattern::new(cells.clone()), None);
                let words = (offer.words.clone(), vec![time.clone()]);
                let row = thumbnails::row(ui, id, picture, words, wanted == Some(place));
                if wanted == Some(place) && last != wanted {
                    row.scroll_to_me(None);
                }
                controls.attach(row, Paste::TakeOffer(place));
            }
        });
    });
}

fn line(ui: &mut Ui, text: RichText) {
    let margin = egui::Margin::symmetric(6, 3);
    egui::Frame::NONE.inner_margin(margin).show(ui, |ui| {
        ui.add(Label::new(text.size(13.0)).wrap());
    });
}
