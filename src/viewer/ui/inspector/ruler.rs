//! What the ruler measures.

use egui::Ui;

use super::kit;
use crate::number::grouped;
use crate::viewer::message::Command;
use crate::viewer::model::{Tool, way};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style::caption;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    kit::heading(ui, controls, "Ruler", false, Command::UseTool(Tool::Select));
    let Some([from, to]) = controls.model.toolbox.line_of(Tool::Ruler) else {
        caption(ui, "Drag from one cell to another, or click each in turn.");
        return;
    };
    let (dx, dy) = way(from, to);
    kit::facts(
        ui,
        [
            ("Offset", format!("{dx}, {dy}")),
            ("From", format!("{}, {}", from.x, from.y)),
            ("To", format!("{}, {}", to.x, to.y)),
            (
                "Spans",
                format!("{} × {}", grouped(dx.abs() + 1), grouped(dy.abs() + 1)),
            ),
        ],
    );
}
