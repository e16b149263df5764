//! The little that floats over the board: the view's buttons, the pens, progress, notices and the
//! first-time hint.

use egui::{
    Align2, Area, Context, FontId, Id, Label, ProgressBar, Rect, RichText, Sense, Ui, vec2,
};

use super::board::BoardArea;
use super::controls::Controls;
use super::icons::{self, Icon};
use super::{pens, style};
use crate::States;
use crate::viewer::bindings::key_of;
use crate::viewer::message::Command;
use crate::viewer::model::Direction::Backwards;
use crate::viewer::model::{
    Browse, Explore, Form, Job, Notice, Play, Setting, Severity, Tool, View,
};
use crate::viewer::words;

const INSET: f32 = 10.0;
/// How far into the board a message usually reaches.
const MESSAGE_HEIGHT: f32 = 80.0;

/// Returns the places that are covered.
pub fn show(ctx: &Context, controls: &mut Controls, board: &BoardArea) -> Vec<Rect> {
    let (model, tab) = (controls.model, controls.model.tab());
    let subject = (model.subject()).map(|area| board.rect_of(tab.viewport.camera(), area));
    let board = board.rect;
    let mut taken: Vec<Rect> = Vec::new();
    let mut place = |name: &str, anchor: Align2, room: Rect, contents: &mut dyn FnMut(&mut Ui)| {
        let spot = anchor.pos_in_rect(&room.shrink(INSET));
        let area = Area::new(Id::new(name)).pivot(anchor).fixed_pos(spot);
        taken.push(area.fade_in(false).show(ctx, contents).response.rect);
    };
    place("view buttons", Align2::RIGHT_BOTTOM, board, &mut |ui| {
        view_buttons(ui, controls)
    });
    if model.toolbox.tool == Tool::Draw && tab.board.pattern().states() != States::Two {
        place("pens", Align2::LEFT_BOTTOM, board, &mut |ui| {
            pens::show(ui, controls)
        });
    }
    // What lies along the bottom keeps clear of the pens and the view buttons.
    let (room, board) = match style::is_phone(ctx) {
        true => (board.width() - 84.0, board.with_max_x(board.right() - 60.0)),
        false => (board.width() - 160.0, board),
    };
    let notices = model.cx.notices.all();
    let slow_jobs: Vec<&Job> = model.cx.slow_jobs().collect();
    if !slow_jobs.is_empty() || !notices.is_empty() {
        // They go to the top if that keeps them off what the user is looking at.
        let is_in_the_way = subject.is_some_and(|subject| {
            subject.bottom() > board.bottom() - MESSAGE_HEIGHT
                && subject.top() > board.top() + MESSAGE_HEIGHT
        });
        let anchor = if is_in_the_way {
            Align2::CENTER_TOP
        } else {
            Align2::CENTER_BOTTOM
        };
        place("messages", anchor, board, &mut |ui| {
            ui.set_width(room.clamp(120.0, 440.0));
            for notice in notices {
                show_notice(ui, controls, notice);
            }
            for job in &slow_jobs {
                show_progress(ui, controls, job);
            }
        });
    } else if !model.settings.hint_dismissed && subject.is_none() {
        place("hint", Align2::CENTER_BOTTOM, board, &mut |ui| {
            hint(ui, controls, room)
        });
    }
    taken
}

fn view_buttons(ui: &mut Ui, controls: &mut Controls) {
    style::card(ui.ctx()).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // Two fingers zoom, and a phone's board has little room.
        if !style::is_phone(ui.ctx()) {
            controls.button(ui, View::Zoom(2.0, None));
            controls.button(ui, View::Zoom(0.5, None));
        }
        controls.button(ui, View::Fit);
        controls.button(ui, View::ToggleAutoFit);
        controls.button(ui, Explore::ToggleRide);
    });
}

fn bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    style::card(ui.ctx()).inner_margin(4).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = vec2(1.0, 3.0);
        ui.spacing_mut().interact_size.y = icons::BUTTON_SIDE;
        ui.horizontal(contents);
    });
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
            job.policy.doing.as_deref().unwrap_or_default(),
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
    let (tips, width) = match cfg!(browser) && style::is_phone(ui.ctx()) {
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
        let close = icons::close_button(ui).on_hover_text("Do not show this again");
        controls.attach(close, Setting::DismissHint);
    });
}
