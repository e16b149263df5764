//! The copies that have been found, and the way to replace them.

use egui::{Button, Ui};

use super::kit;
use crate::number::{counted, grouped};
use crate::viewer::model::Direction::{Backwards, Forwards};
use crate::viewer::model::{Find, Matches};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style::caption;
use crate::viewer::words::sentence;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let (model, finder) = (controls.model, &controls.model.finder);
    kit::heading(ui, controls, "Find", finder.is_waiting(), Find::Close);
    let matches = finder.matches(model.board());
    ui.label(match matches {
        Some(Ok(matches)) => count(
            matches,
            finder.current(model.board()).map(|(place, _)| place),
        ),
        Some(Err(cause)) => sentence(cause),
        None if model.is_moving() => "Pause to see the copies".into(),
        None => "Looking…".into(),
    });
    let has_any = matches.is_some_and(|matches| matches.as_ref().is_ok_and(|it| it.count > 0));
    let has_other = model.paster.is_floating() || finder.has_replacement();
    for (is_enabled, buttons) in [
        (
            has_any,
            [
                ("Previous", Find::Step(Backwards)),
                ("Next", Find::Step(Forwards)),
            ],
        ),
        (
            has_any && has_other,
            [
                ("Replace one", Find::Replace),
                ("Replace all", Find::ReplaceAll),
            ],
        ),
    ] {
        ui.horizontal(|ui| {
            for (label, command) in buttons {
                controls.attach(ui.add_enabled(is_enabled, Button::new(label)), command);
            }
        });
    }
    if has_any {
        caption(
            ui,
            match (model.paster.is_floating(), has_other) {
                (true, _) => {
                    "Hold the paste where it goes on one copy. The others get it in the same way."
                }
                (false, true) => {
                    "It replaces them as it did the last. Paste something else to change that."
                }
                (false, false) => {
                    "To replace them, paste or stamp the new pattern, and hold it on one of them."
                }
            },
        );
    }
}

fn count(matches: &Matches, current: Option<usize>) -> String {
    let all = counted(matches.count, "place");
    match current.map(|place| grouped(place + 1)) {
        _ if matches.count == 0 => "There is no copy on the board".into(),
        None => format!("Found in {all}"),
        Some(place) if matches.places.len() as u128 == matches.count => format!("{place} of {all}"),
        Some(place) => format!(
            "{place} of the nearest {}, of {all}",
            grouped(matches.places.len())
        ),
    }
}
