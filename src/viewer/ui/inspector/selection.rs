//! What is selected, where it is, and what can be done with it.

use egui::{Label, Ui};

use super::kit;
use crate::analysis::names::Names;
use crate::construct::Subject;
use crate::number::{counted, grouped};
use crate::viewer::message::{Clipboard, Command, Make};

use crate::viewer::model::{Carry, Edit, Explore, Find, Form, Picked};
use crate::viewer::ui::controls::Controls;
use crate::viewer::ui::style::{caption, palette, primary_button};
use crate::viewer::words::{self, way};

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let (model, board) = (controls.model, controls.model.board());
    let Some(selection) = board.shown_choice() else {
        return;
    };
    let (area, picked) = (selection.area, selection.picked.as_deref());
    controls.heading(ui, Command::Deselect, |ui, _| {
        let title = picked.map_or("Selection".into(), |picked| title(picked, &model.cx.names));
        ui.add(Label::new(kit::title(title)).truncate());
    });
    let mut commands = kit::turns();
    commands.extend([Clipboard::Cut, Clipboard::Copy].map(Command::from));
    commands.push(Edit::ClearInside.into());
    commands.extend([Form::Shift, Form::Rewind, Form::Advance, Form::Tile].map(Command::from));
    commands.extend([Command::from(Find::Start), Explore::Identify.into()]);
    commands.extend(match picked {
        Some(_) => [Command::Widen, Command::ToggleAddingPicks],
        None => [Edit::HALF_FILL.into(), Command::Shrink],
    });
    kit::buttons(ui, controls, &commands);
    let size = format!("{} × {}", grouped(area.width()), grouped(area.height()));
    let mut facts = vec![
        ("Corner", format!("{}, {}", area.left(), area.top())),
        ("Size", size),
    ];
    facts.extend(model.toolbox.carry(board).iter().flat_map(changes));
    ui.add_space(4.0);
    kit::facts(ui, facts);
    if let Some(fit) = model.slider.fit() {
        ui.add_space(4.0);
        ui.colored_label(
            palette(ui.ctx()).accent,
            crate::words::use_of(fit, &model.cx.names),
        );
        kit::facts(ui, crate::words::facts_of_use(fit, &model.cx.names));
        caption(ui, "Drag it, and it slides along its lane.");
    }
    if let Some(difference) = picked.and_then(|picked| picked.difference) {
        caption(ui, "The second ship, as the first sees it:");
        kit::facts(ui, crate::words::difference(difference));
    }
    if board.lifted().is_some() {
        caption(ui, "It floats, and touches nothing until you put it down.");
        ui.horizontal(|ui| {
            controls.attach(primary_button(ui, "Put down"), Command::PutDown);
            controls.attach(ui.button("Put back"), Command::PutBack);
        });
    } else if board.pattern().rule().is_like_life() {
        ui.add_space(4.0);
        controls.attach(
            ui.button("Make with gliders"),
            Command::Make(Make::Selection),
        );
    }
}

fn title(picked: &Picked, names: &Names) -> String {
    match &picked.pieces[..] {
        [only] => match only.subject {
            Some((kind, tag)) => crate::words::caption(Subject::Known(kind, tag), names),
            None => words::cells(picked.live.population()),
        },
        all => counted(all.len(), "object"),
    }
}

/// What has been done to it since it was lifted.
fn changes(carry: &Carry) -> impl Iterator<Item = (&'static str, String)> {
    let (dx, dy) = carry.offset();
    let heading = if carry.generations < 0 {
        "Rewound"
    } else {
        "Advanced"
    };
    let time = (carry.generations != 0).then(|| {
        (
            heading,
            counted(carry.generations.unsigned_abs(), "generation"),
        )
    });
    ((dx, dy) != (0, 0))
        .then(|| ("Moved", way(dx, dy)))
        .into_iter()
        .chain(time)
}
