//! The one kit for dialogs: the frame, the fields, and the closing row of buttons.
//!
//! Enter presses the main button and Esc closes. The first field has the keyboard whenever nothing
//! else does.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Align, Context, Key, Layout, Modifiers, Response, RichText, TextEdit, Ui, vec2};

use super::{icons, style};
use crate::search::Symmetry;
use crate::viewer::message::{Command, Reply};

/// What a dialog's title and margins take of the screen's height.
const FRAME_HEIGHT: f32 = 84.0;
const NAME_WIDTH: f32 = 84.0;

/// Of a dialog's contents.
pub fn width(ui: &Ui) -> f32 {
    (ui.ctx().screen_rect().width() - 52.0).clamp(240.0, 400.0)
}

/// For a field beside its name.
pub fn field_width(ui: &Ui) -> f32 {
    width(ui) - NAME_WIDTH
}

/// The command that ends a dialog, or `None` while it stays open.
pub type Outcome = Option<Command>;

pub fn dialog(ctx: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> Outcome) -> Outcome {
    let modal = egui::Modal::new(egui::Id::new(title))
        .frame(egui::Frame::window(&ctx.style()).inner_margin(18))
        .backdrop_color(egui::Color32::from_black_alpha(80));
    let mut outcome = None;
    let response = modal.show(ctx, |ui| {
        ui.set_width(width(ui));
        let heading = ui.heading(title).rect;
        ui.add_space(6.0);
        // A phone on its side, or with its keyboard up, is lower than most dialogs.
        let room = ctx.screen_rect().height() - FRAME_HEIGHT;
        let form = egui::ScrollArea::vertical()
            .min_scrolled_height(room)
            .max_height(room);
        outcome = form.show(ui, contents).inner;
        let corner = egui::pos2(ui.min_rect().right() - 10.0, heading.center().y);
        let place = egui::Rect::from_center_size(corner, egui::Vec2::splat(icons::BUTTON_SIDE));
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(place));
        icons::close_button(&mut corner).clicked()
    });
    match response.inner || response.should_close() {
        true => Some(Reply::Close.into()),
        false => outcome,
    }
}

/// A named row of a form.
pub fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let size = vec2(NAME_WIDTH - ui.spacing().item_spacing.x, 26.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(name);
        });
        ui.horizontal(contents);
    });
}

/// A named row that is all one field.
pub fn text_row(ui: &mut Ui, name: &str, text: &mut String, hint: &str) {
    row(ui, name, |ui| _ = field(ui, text, hint, field_width(ui)));
}

/// A one-line field.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).hint_text(hint).return_key(None);
    let edit = edit.margin(vec2(7.0, 5.0)).min_size(vec2(width, 0.0));
    let output = edit.desired_width(width - 14.0).show(ui);
    let response = output.response.clone();
    let is_free = ui.memory(|memory| memory.focused().is_none() && !memory.any_popup_open());
    let is_tabbed_to = response.gained_focus() && !ui.input(|input| input.pointer.any_down());
    if ui.is_enabled() && is_free || is_tabbed_to {
        focus(ui, output);
    }
    response
}

/// Gives a field the keyboard, with all its text selected.
pub fn focus(ui: &Ui, mut field: TextEditOutput) {
    let all = CCursorRange::two(CCursor::new(0), field.galley.end().ccursor);
    field.state.cursor.set_char_range(Some(all));
    field.state.store(ui.ctx(), field.response.id);
    field.response.request_focus();
}

/// A field of several lines. In it Enter starts a line, and Ctrl+Enter confirms.
pub fn lines(ui: &mut Ui, text: &mut String, count: usize) {
    let height = count as f32 * ui.text_style_height(&egui::TextStyle::Body) + 12.0;
    let scroller = egui::ScrollArea::vertical().min_scrolled_height(height);
    scroller.max_height(height).show(ui, |ui| {
        let edit = TextEdit::multiline(text).margin(vec2(7.0, 5.0));
        let edit = edit
            .desired_width(field_width(ui) - 14.0)
            .desired_rows(count);
        if ui.add(edit).has_focus() {
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        }
    });
}

/// A list of those symmetries of soups that are on offer. It fills the rest of its row.
pub fn symmetry(ui: &mut Ui, chosen: &mut Symmetry, is_offered: impl Fn(Symmetry) -> bool) {
    let label = |symmetry: Symmetry| format!("{symmetry}: {}", symmetry.description());
    let list = egui::ComboBox::from_id_salt("symmetry").selected_text(label(*chosen));
    list.width(ui.available_width())
        .height(420.0)
        .truncate()
        .show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for symmetry in Symmetry::ALL
                .into_iter()
                .filter(|&symmetry| is_offered(symmetry))
            {
                ui.selectable_value(chosen, symmetry, label(symmetry));
            }
        });
}

/// A line saying what the form will do, or in red why it cannot.
pub fn remark(ui: &mut Ui, remark: Result<&str, &str>) {
    let (text, ink) = match remark {
        Ok(text) => (text, style::palette(ui.ctx()).faint),
        Err(text) => (text, ui.visuals().error_fg_color),
    };
    ui.label(RichText::new(text).small().color(ink));
}

pub fn warning(ui: &mut Ui, text: &str) {
    ui.colored_label(ui.visuals().warn_fg_color, text);
}

pub fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter)) && !ui.memory(|memory| memory.any_popup_open())
}

/// The closing row. The main button needs a command to be enabled.
pub fn buttons(ui: &mut Ui, verb: &str, command: Option<impl Into<Command>>) -> Outcome {
    choices::<Reply>(ui, verb, command.map(Into::into), &[])
}

/// A closing row with further ways to reply.
pub fn choices<C: Clone + Into<Command>>(
    ui: &mut Ui,
    verb: &str,
    command: Outcome,
    others: &[(&str, C)],
) -> Outcome {
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), 26.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let main = |ui: &mut Ui| style::primary_button(ui, verb);
        let main = ui.add_enabled(command.is_some(), main);
        let mut outcome = command.filter(|_| main.clicked() || is_entered(ui));
        let others = others
            .iter()
            .map(|(label, other)| (*label, other.clone().into()));
        for (label, other) in others.chain([("Cancel", Reply::Close.into())]) {
            if ui.button(label).clicked() {
                outcome = Some(other);
            }
        }
        outcome
    });
    row.inner
}

/// A count typed into a field, or what is wrong with it.
pub fn count(name: &str, text: &str) -> Result<u64, String> {
    crate::number::parse_count(text.trim()).map_err(|error| format!("{name}: {error}"))
}
