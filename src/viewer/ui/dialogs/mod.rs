//! The modal dialogs, one at a time.

mod go_to;
mod help;
mod soup;
mod universe;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Context, Key, Layout, Response, RichText, TextEdit, Ui, vec2};

use super::controls::Controls;
use super::style;
use crate::viewer::Action;
use crate::viewer::state::State;

const WIDTH: f32 = 380.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    GoTo,
    Help,
    Soup,
    Universe,
}

/// The forms are kept between openings, so that they remember what was typed.
#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    go_to: go_to::Form,
    soup: soup::Form,
    universe: universe::Form,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog, state: &State) {
        self.open = Some(dialog);
        match dialog {
            Dialog::Universe => self.universe = universe::Form::of(state.pattern()),
            Dialog::Soup => self.soup.prepare(state),
            Dialog::GoTo | Dialog::Help => {}
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) {
        let Some(dialog) = self.open else { return };
        let title = match dialog {
            Dialog::GoTo => "Go to generation",
            Dialog::Help => "Help",
            Dialog::Soup => "Random soup",
            Dialog::Universe => "Rule and grid",
        };
        let mut verdict = None;
        let is_closed = super::dialog(ctx, title, |ui| {
            ui.set_width(WIDTH);
            verdict = match dialog {
                Dialog::GoTo => self.go_to.show(ui, controls.state),
                Dialog::Help => help::show(ui, controls.bindings),
                Dialog::Soup => self.soup.show(ui, controls.state),
                Dialog::Universe => self.universe.show(ui, controls.state),
            };
        });
        if is_closed || verdict.is_some() {
            self.open = None;
        }
        if let Some(Verdict::Do(action)) = verdict {
            controls.out.send(action);
        }
    }
}

/// How a dialog ends.
enum Verdict {
    Do(Action),
    Cancel,
}

/// A one-line field.
fn field(ui: &mut Ui, text: &mut String, width: f32) -> Response {
    let edit = TextEdit::singleline(text)
        .margin(vec2(7.0, 5.0))
        .return_key(None);
    let mut output = edit
        .desired_width(width - 14.0)
        .min_size(vec2(width, 0.0))
        .show(ui);
    let response = output.response;
    // The first field takes the keyboard whenever nothing else has it.
    let takes_focus =
        ui.is_enabled() && ui.memory(|it| it.focused().is_none() && !it.any_popup_open());
    if takes_focus {
        response.request_focus();
    }
    if takes_focus || response.gained_focus() && !ui.input(|input| input.pointer.any_down()) {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

/// A line saying what the form will do, or in red why it cannot.
fn remark(ui: &mut Ui, remark: Result<&str, &str>) {
    match remark {
        Ok(text) => style::caption(ui, text),
        Err(text) => ui.label(
            RichText::new(text)
                .small()
                .color(style::palette(ui.ctx()).error),
        ),
    };
}

/// The closing row of buttons. Enter presses the main one, which needs an action to be enabled.
fn buttons(ui: &mut Ui, verb: &str, action: Option<Action>) -> Option<Verdict> {
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), 26.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let main = ui.add_enabled(action.is_some(), |ui: &mut Ui| {
            style::primary_button(ui, verb)
        });
        if ui.button("Cancel").clicked() {
            return Some(Verdict::Cancel);
        }
        let is_confirmed = main.clicked() || ui.input(|input| input.key_pressed(Key::Enter));
        action.filter(|_| is_confirmed).map(Verdict::Do)
    });
    row.inner
}

/// A count typed into a field, or what is wrong with it.
fn count(name: &str, text: &str) -> Result<u64, String> {
    crate::number::parse_count(text.trim()).map_err(|error| format!("{name}: {error}"))
}
