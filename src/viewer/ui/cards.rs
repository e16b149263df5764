//! What floats over the board: buttons for the view, the selection and the paste, progress,
//! notices and the first-time hint.

use egui::{
    Align2, Area, Context, FontId, Id, Label, ProgressBar, Rect, RichText, Sense, Ui, vec2,
};

use super::board::BoardArea;
use super::controls::{Controls, divider};
use super::dialogs::recovery;
use super::explore::{aim, card};
use super::icons::{self, Icon};
use super::thumbnails::Thumbnails;
use super::{pens, style};
use crate::viewer::bindings::key_of;
use crate::viewer::message::{Clipboard, Command};
use crate::viewer::model::Direction::{Backwards, Forwards};
use crate::viewer::model::{
    Browse, Edit, Explore, Form, Job, Movement, Notice, Paste, PasteMode, Play, Setting, Severity,
    Tool, View,
};
use crate::viewer::words;
use crate::{Orientation, States};

const INSET: f32 = 10.0;
/// How far into the board the card reaches.
const CARD_ROOM: egui::Vec2 = vec2(264.0, 220.0);

/// Returns the places that are covered.
pub fn show(
    ctx: &Context,
    controls: &mut Controls,
    board: &BoardArea,
    thumbnails: &mut Thumbnails,
) -> Vec<Rect> {
    let (model, tab) = (controls.model, controls.model.tab());
    let subject = tab.explorer.card_area(tab.board.pattern());
    let subject = subject.map(|area| board.rect_of(tab.viewport.camera(), area));
    let board = board.rect;
    let mut taken: Vec<Rect> = Vec::new();
    let mut place = |name: &str, anchor: Align2, room: Rect, contents: &mut dyn FnMut(&mut Ui)| {
        let spot = anchor.pos_in_rect(&room.shrink(INSET));
        let area = Area::new(Id::new(name)).pivot(anchor).fixed_pos(spot);
        let rect = area.fade_in(false).show(ctx, contents).response.rect;
        taken.push(rect);
        rect
    };
    place("view buttons", Align2::RIGHT_BOTTOM, board, &mut |ui| {
        view_buttons(ui, controls)
    });
    if model.toolbox.tool == Tool::Draw && tab.board.pattern().states() != States::Two {
        place("pens", Align2::LEFT_BOTTOM, board, &mut |ui| {
            pens::show(ui, controls)
        });
    }
    let selection = tab.board.shown_selection();
    let mut top_bar = None;
    if model.paster.is_floating() {
        let mut contents = |ui: &mut Ui| paste_card(ui, controls);
        top_bar = Some(place("paste bar", Align2::CENTER_TOP, board, &mut contents));
    } else if let Some(area) = selection.filter(|_| !model.toolbox.is_dragging()) {
        let mut contents = |ui: &mut Ui| bar(ui, |ui| selection_bar(ui, controls, area));
        top_bar = Some(place("selection", Align2::CENTER_TOP, board, &mut contents));
    }
    let has_results = (model.paster.snapper.offers()).is_some_and(|offers| offers.target.is_some());
    if has_results {
        // It keeps clear of the paste's bar and the view buttons.
        let spot = Align2::RIGHT_TOP.align_size_within_rect(CARD_ROOM, board);
        let in_the_way = top_bar.filter(|bar| bar.intersects(spot));
        let room = board.with_min_y(in_the_way.map_or(board.top(), |bar| bar.bottom()));
        let height = (room.height() - 250.0).max(60.0);
        place("results", Align2::RIGHT_TOP, room, &mut |ui| {
            aim::show_results(ui, controls, thumbnails, height)
        });
    }
    if let Some(card) = tab.explorer.card() {
        // It goes to the right if that keeps it off its subject.
        let [left, right] = [Align2::LEFT_TOP, Align2::RIGHT_TOP]
            .map(|corner| corner.align_size_within_rect(CARD_ROOM, board));
        let hides = |place: Rect| subject.is_some_and(|subject| subject.intersects(place));
        let (corner, spot) = match hides(left) && !hides(right) {
            true => (Align2::RIGHT_TOP, right),
            false => (Align2::LEFT_TOP, left),
        };
        let in_the_way = top_bar.filter(|bar| bar.intersects(spot));
        let room = board.with_min_y(in_the_way.map_or(board.top(), |bar| bar.bottom()));
        place("card", corner, room, &mut |ui| {
            card::show(ui, controls, card)
        });
    }
    if let Some(Ok(_)) = model.recovery.offer.first().map(|latest| &latest.summary)
        && !has_results
    {
        let room = board.with_min_y(top_bar.map_or(board.top(), |bar| bar.bottom()));
        place("recovery offer", Align2::RIGHT_TOP, room, &mut |ui| {
            recovery::show_offer(ui, controls)
        });
    }
    // What lies along the bottom keeps clear of the pens and the view buttons.
    let (room, notices) = (board.width() - 160.0, model.cx.notices.all());
    let (room, board) = match style::is_narrow(ctx) {
        true => (board.width() - 70.0, board.with_max_x(board.right() - 46.0)),
        false => (room, board),
    };
    let slow_jobs: Vec<&Job> = model.cx.slow_jobs().collect();
    if !slow_jobs.is_empty() || !notices.is_empty() {
        place("messages", Align2::CENTER_BOTTOM, board, &mut |ui| {
            ui.set_width(room.clamp(120.0, 440.0));
            for notice in notices {
                show_notice(ui, controls, notice);
            }
            for job in &slow_jobs {
                show_progress(ui, controls, job);
            }
        });
    } else if !model.settings.hint_dismissed {
        place("hint", Align2::CENTER_BOTTOM, board, &mut |ui| {
            hint(ui, controls, room)
        });
    }
    taken
}

fn view_buttons(ui: &mut Ui, controls: &mut Controls) {
    style::card(ui.ctx()).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        controls.button(ui, View::Zoom(2.0, None));
        controls.button(ui, View::Zoom(0.5, None));
        controls.button(ui, View::Fit);
        controls.button(ui, View::ToggleAutoFit);
        controls.button(ui, Explore::ToggleRide);
    });
}

fn bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    bars(ui, |ui| _ = row(ui, contents));
}

/// It is as wide as its contents, and wraps only on a narrow screen.
fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Rect {
    if !style::is_narrow(ui.ctx()) {
        return ui.horizontal(contents).response.rect;
    }
    ui.set_max_width(ui.ctx().screen_rect().width() - 3.0 * INSET);
    ui.horizontal_wrapped(contents).response.rect
}

fn bars(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    style::card(ui.ctx()).inner_margin(4).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = vec2(1.0, 3.0);
        ui.spacing_mut().interact_size.y = icons::BUTTON_SIDE;
        rows(ui);
    });
}

fn paste_card(ui: &mut Ui, controls: &mut Controls) {
    bars(ui, |ui| {
        let first = row(ui, |ui| paste_bar(ui, controls));
        ui.set_max_width(first.width());
        row(ui, |ui| aim::show_choices(ui, controls));
        aim::show_fit(ui, controls);
        if controls.model.paster.horizon().is_some() {
            aim::show_outcome(ui, controls);
        }
    });
}

fn turning_buttons(ui: &mut Ui, controls: &mut Controls) {
    use Orientation::{Anticlockwise, Clockwise, FlipX, FlipY};
    for orientation in [Anticlockwise, Clockwise, FlipX, FlipY] {
        controls.button(ui, Movement::Turn(orientation));
    }
    divider(ui);
}

fn selection_bar(ui: &mut Ui, controls: &mut Controls, area: crate::Rect) {
    let [width, height] = [area.width(), area.height()].map(|side| words::rounded(side as f64));
    ui.add_space(6.0);
    style::caption(ui, format!("{width} × {height}"));
    ui.add_space(2.0);
    divider(ui);
    controls.button(ui, Clipboard::Cut);
    controls.button(ui, Clipboard::Copy);
    controls.button(ui, Edit::ClearInside);
    controls.button(ui, Explore::Identify);
    divider(ui);
    turning_buttons(ui, controls);
    if controls.model.board().lifted().is_some() {
        controls.button(ui, Command::PutDown);
        return controls.button(ui, Command::PutBack);
    }
    controls.button(ui, Edit::AdvanceInside);
    controls.button(ui, Edit::HALF_FILL);
    controls.button(ui, Command::Shrink);
    controls.button(ui, Command::Deselect);
}

fn paste_bar(ui: &mut Ui, controls: &mut Controls) {
    let paster = &controls.model.paster;
    turning_buttons(ui, controls);
    controls.button(ui, Paste::Rephase(Backwards));
    let phase = (paster.snapper.taken()).map_or(paster.phase(), |offer| offer.phase);
    style::caption(ui, format!("phase {phase}"));
    controls.button(ui, Paste::Rephase(Forwards));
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
    divider(ui);
    controls.button(ui, Paste::Place);
    controls.button(ui, Paste::Discard);
}

fn message_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> egui::Response {
    let card = style::card(ui.ctx()).inner_margin(vec2(14.0, 9.0));
    let card = card.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
    card.response
}

fn show_notice(ui: &mut Ui, controls: &mut Controls, notice: &Notice) {
    let palette = style::palette(ui.ctx());
    let ink = match notice.severity {
        Severity::Info => palette.accent,
        Severity::Warning => palette.warning,
        Severity::Error => palette.error,
    };
    let (font, width) = (FontId::proportional(14.0), ui.available_width() - 48.0);
    let mut text = egui::text::LayoutJob::simple(notice.text.clone(), font, palette.text, width);
    text.wrap.max_rows = 5;
    let text = ui.fonts(|fonts| fonts.layout_job(text));
    let card = message_card(ui, |ui| _ = ui.add(Label::new(text)));
    let stripe = card.rect.shrink2(vec2(5.0, 8.0));
    let stripe = stripe.with_max_x(stripe.left() + 3.0);
    ui.painter().rect_filled(stripe, 2, ink);
    let cross = card.rect.right_top() + vec2(-17.0, 18.0);
    icons::paint(ui.painter(), Icon::Close, cross, 13.0, palette.faint);
    controls.attach(card.interact(Sense::CLICK), Command::DismissNotices);
}

fn show_progress(ui: &mut Ui, controls: &mut Controls, job: &Job) {
    message_card(ui, |ui| {
        let most_letters = ((ui.available_width() - 80.0) / 6.9) as usize;
        let doing = words::shortened(
            job.doing.as_deref().unwrap_or_default(),
            most_letters.max(8),
        );
        let cancel = |ui: &mut Ui| {
            if job.can_be_cancelled() {
                controls.attach(ui.button("Cancel"), Command::CancelJob(job.id));
            }
        };
        (egui::Sides::new().height(24.0)).show(ui, |ui| ui.label(doing + "…"), cancel);
        if let Some(fraction) = job.fraction_done() {
            let bar = ProgressBar::new(fraction as f32).fill(style::palette(ui.ctx()).accent);
            ui.add(bar.desired_height(6.0));
        }
    });
}

fn hint(ui: &mut Ui, controls: &mut Controls, width: f32) {
    // The most useful first, for a narrow board shows only those that fit.
    let tips = [
        (key_of(Form::Help), "help"),
        ("Wheel".into(), "zoom"),
        (key_of(Browse::Toggle), "patterns"),
        (key_of(Command::UseTool(Tool::Pick)), "point and ask"),
        (key_of(Explore::ToggleRide), "ride a glider"),
        ("Right drag".into(), "pan"),
        (key_of(Play::Generation(Backwards)), "step back"),
        (key_of(Form::GoTo), "jump to 1e12"),
    ];
    let for_fingers = [("Tap".into(), "draw"), ("Pinch".into(), "zoom")];
    let (tips, width) = match cfg!(browser) && style::is_narrow(ui.ctx()) {
        true => (&for_fingers[..], f32::INFINITY),
        false => (&tips[..], width),
    };
    bar(ui, |ui| {
        let start = ui.cursor().left();
        ui.add_space(8.0);
        ui.colored_label(style::palette(ui.ctx()).accent, "Try");
        for (key, effect) in tips {
            if ui.cursor().left() - start + 190.0 < width {
                ui.add_space(12.0);
                style::key_cap(ui, key);
                ui.add_space(4.0);
                ui.label(RichText::new(*effect).size(13.0));
            }
        }
        ui.add_space(8.0);
        let close = icons::button(ui, Icon::Close, false).on_hover_text("Do not show this again");
        controls.attach(close, Setting::DismissHint);
    });
}
