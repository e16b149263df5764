//! The selection's size, and what can be done with it.

use egui::Ui;

use super::kit;
use crate::viewer::message::{Clipboard, Command};
use crate::viewer::model::{Edit, Explore};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style::{caption, primary_button};
use crate::viewer::words;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let board = controls.model.board();
    controls.heading(ui, Command::Deselect, |ui, _| {
        ui.label(kit::title("Selection"));
        if let Some(area) = board.shown_selection() {
            let [width, height] = [area.width(), area.height()].map(|it| words::rounded(it as f64));
            caption(ui, format!("{width} × {height}"));
        }
    });
    let mut commands = kit::turns().to_vec();
    commands.extend([Clipboard::Cut, Clipboard::Copy].map(Command::from));
    commands.push(Edit::ClearInside.into());
    if board.lifted().is_none() {
        commands.extend([Edit::AdvanceInside, Edit::HALF_FILL].map(Command::from));
        commands.extend([Command::Shrink, Explore::Identify.into()]);
    }
    kit::buttons(ui, controls, &commands);
    if board.lifted().is_some() {
        caption(ui, "It floats, and touches nothing until you put it down.");
        ui.horizontal(|ui| {
            controls.attach(primary_button(ui, "Put down"), Command::PutDown);
            controls.attach(ui.button("Put back"), Command::PutBack);
        });
    }
}
