//! Picking objects up, numbers, finding and replacing, named clipboards, and the user's programs.

use super::*;
use crate::construct::Tiling;
use crate::viewer::model::{Find, Form, Labelling, Shelf};
use crate::{CellMap, Orientation, Rect};

fn at(text: &str, x: i64, y: i64) -> CellSet {
    pattern(text).cells().translated(x, y).unwrap()
}

/// Blocks on both sides of a glider's lane, one of which lies in the rectangle around the others.
fn blocks() -> CellSet {
    at(BLOCK, 8, -3)
        .union(&at(BLOCK, -8, 3))
        .union(&at(BLOCK, 20, 0))
}

fn crowd() -> Viewer {
    showing(Pattern::new(blocks().union(&at(GLIDER, 0, 0))))
}

impl Viewer {
    pub(super) fn click(&mut self, cell: (i64, i64), shift: bool) {
        if self.model().toolbox.tool != Tool::Select {
            self.perform(Command::UseTool(Tool::Select));
        }
        self.send(Pointer::Press {
            cell: cell.into(),
            shift,
        });
        self.perform(Pointer::Release);
    }

    pub(super) fn picked(&self) -> CellSet {
        self.board()
            .shown_choice()
            .and_then(|it| it.picked)
            .map(|it| it.live.clone())
            .unwrap_or_default()
    }

    fn found(&mut self) -> u128 {
        self.rest();
        self.model()
            .finder
            .matches(self.board())
            .unwrap()
            .as_ref()
            .unwrap()
            .count
    }
}

#[test]
fn picked_objects_move_without_what_lies_between_them() {
    let mut viewer = crowd();
    viewer.click((8, -3), false);
    viewer.click((-8, 3), true);
    viewer.click((1, 2), true);
    viewer.click((1, 2), true);
    assert_eq!(viewer.picked().population(), 8);
    viewer.drag(&[(8, -3), (8, 47)]);
    assert_eq!(viewer.board().lifted().unwrap().carry.offset(), (0, 50));
    viewer.perform(Command::PutDown);
    let moved = at(BLOCK, 8, 47).union(&at(BLOCK, -8, 53));
    let rest = at(GLIDER, 0, 0).union(&at(BLOCK, 20, 0));
    assert_eq!(
        (viewer.cells(), viewer.picked()),
        (rest.union(&moved), moved)
    );
    viewer.perform(Edit::ClearInside);
    assert_eq!(viewer.cells(), rest);
}

#[test]
fn a_picked_glider_is_delayed_and_turned_where_it_shows_in_one_undo_step() {
    let mut viewer = crowd();
    let start = viewer.cells();
    viewer.click((1, 2), false);
    viewer.perform(Movement::Advance(-7));
    assert_eq!(evolved(&Pattern::new(viewer.picked()), 7), at(GLIDER, 0, 0));
    viewer.perform(Movement::Advance(4_000_000_007));
    viewer.perform(Movement::Turn(Orientation::FlipX));
    let flipped = at(GLIDER, 0, 0)
        .oriented(Orientation::FlipX)
        .moved_to((1_000_000_000, 1_000_000_000))
        .unwrap();
    viewer.perform(Clipboard::Copy);
    assert_eq!(
        pattern(&viewer.performer.surroundings.clipboard.text().unwrap()).cells(),
        &flipped
    );
    viewer.perform(Command::PutDown);
    assert_eq!(viewer.cells(), blocks().union(&flipped));
    viewer.perform(Command::Undo);
    assert_eq!((viewer.cells(), viewer.next_undo()), (start, None));
}

#[test]
fn a_refused_rewind_shows_the_two_and_changes_nothing() {
    let mut viewer = showing(Pattern::new(at(GLIDER, 0, 0).union(&at(BLOCK, -20, -20))));
    viewer.perform(Command::SelectAll);
    viewer.perform(Movement::Advance(-100));
    assert!(viewer.has_said("would have met"));
    assert_eq!(viewer.model().blamed.1.len(), 2);
    assert!(viewer.board().next_undo().is_none());
}

#[test]
fn marks_and_labels_go_with_an_object_and_a_trail_does_not() {
    let map = CellMap::from(at(GLIDER, 0, 0).union(&at(BLOCK, 20, 0)))
        .with_state(&cells([(0, 0)]), State::MARKED_DEAD);
    let mut viewer =
        showing(Pattern::default().with_map(map.with_state(&cells([(-1, -1)]), State::ENVELOPE)));
    viewer.perform(Labelling::Add(Cell::new(1, -3), 4.0, "in".into()));
    viewer.perform(Labelling::Add(Cell::new(20, -3), 4.0, "block".into()));
    viewer.click((1, 2), false);
    viewer.perform(Movement::Shift(0, 30));
    viewer.perform(Command::PutDown);
    let map = viewer.pattern().map();
    assert_eq!(
        [map.state((0, 30)), map.state((0, 0)), map.state((-1, -1))],
        [State::MARKED_DEAD, State::EMPTY, State::ENVELOPE]
    );
    let scripts = viewer.pattern().info().comments.join(" ");
    assert!(
        scripts.contains("LABEL 1 27") && scripts.contains("LABEL 20 -3"),
        "{scripts}"
    );
}

#[test]
fn an_object_goes_round_a_torus_and_is_turned_in_one_piece() {
    let start = Pattern::new(at(GLIDER, 17, 0)).with_topology("T40,24".parse().unwrap());
    let mut viewer = showing(start.clone());
    viewer.click((18, 2), false);
    viewer.perform(Movement::Advance(4 + 480 * 1_000_000_000));
    viewer.perform(Command::PutDown);
    assert_eq!(viewer.cells(), evolved(&start, 4));
    viewer.perform(Movement::Turn(Orientation::Clockwise));
    viewer.perform(Movement::Shift(20, 0));
    viewer.perform(Command::PutDown);
    assert_eq!(
        viewer.cells(),
        at(GLIDER, 0, 0)
            .oriented(Orientation::Clockwise)
            .moved_to((-2, 1))
            .unwrap()
    );
}

#[test]
fn picks_are_let_go_of_when_the_board_runs() {
    let mut viewer = crowd();
    viewer.click((1, 2), false);
    viewer.perform(NEXT);
    assert!(viewer.board().chosen().is_none());
}

#[test]
fn copies_are_stepped_through_and_replaced_one_by_one_or_all_at_once() {
    const BOAT: &str = "2o$obo$bo!";
    let mut viewer = crowd();
    viewer.click((8, -3), false);
    viewer.perform(Find::Start);
    assert_eq!(viewer.found(), 3);
    viewer.perform(Find::Step(Direction::Backwards));
    assert_eq!(
        viewer.model().finder.current(viewer.board()),
        Some((2, Rect::new(-8, 3, 2, 2).unwrap()))
    );

    viewer.float(&at(BOAT, 0, 0));
    viewer.perform(Paste::MoveTo(Cell::new(21, 0)));
    viewer.perform(Find::Replace);
    assert_eq!(viewer.found(), 2);
    let one = viewer.cells();
    viewer.perform(Find::ReplaceAll);
    let boats = at(BOAT, 8, -4)
        .union(&at(BOAT, -8, 2))
        .union(&at(BOAT, 20, -1));
    assert_eq!(
        (viewer.found(), viewer.cells()),
        (0, boats.union(&at(GLIDER, 0, 0)))
    );
    viewer.perform(Command::Undo);
    assert_eq!(viewer.cells(), one);
}

#[test]
fn numbers_that_leave_the_grid_change_nothing() {
    let start = pattern(BLOCK).with_topology("P20,20".parse().unwrap());
    let mut viewer = showing(start.clone());
    viewer.perform(Command::Select(Rect::new(50, 50, 3, 3).unwrap()));
    assert!(viewer.has_said("not on the grid"));
    viewer.perform(Command::Select(Rect::new(0, 0, 3, 3).unwrap()));
    let tiling = |count| {
        Command::Tile(Tiling {
            counts: [count, 1],
            steps: [Cell::new(4, 0); 2],
            delay: 0,
        })
    };
    viewer.perform(tiling(4));
    assert!(viewer.has_said("would leave the grid"));
    viewer.perform(Clipboard::Copy);
    viewer.perform(Form::PasteAt);
    assert!(matches!(viewer.dialog(), Some(Dialog::Form(Form::PasteAt))));
    viewer.perform(Paste::PlaceAt(Cell::new(9, 0)));
    assert_eq!(
        (viewer.pattern(), viewer.has_said("beyond the edge")),
        (&start, true)
    );

    viewer.perform(tiling(2));
    viewer.perform(Paste::PlaceAt(Cell::new(-10, -10)));
    viewer.perform(tiling(3));
    let expected = [(-10, -10), (-6, -10), (0, 0), (4, 0), (8, 0)].map(|(x, y)| at(BLOCK, x, y));
    assert_eq!(
        viewer.cells(),
        expected
            .iter()
            .fold(CellSet::new(), |all, it| all.union(it))
    );
}

#[test]
fn the_ruler_measures_a_drag_or_two_clicks() {
    let mut viewer = crowd();
    viewer.perform(Command::UseTool(Tool::Ruler));
    viewer.drag(&[(1, 1), (5, 9)]);
    assert_eq!(
        viewer.model().toolbox.line_of(Tool::Ruler),
        Some([(1, 1), (5, 9)].map(Cell::from))
    );
    viewer.drag(&[(2, 2)]);
    viewer.drag(&[(900, 3)]);
    assert_eq!(
        viewer.model().toolbox.line_of(Tool::Ruler),
        Some([(2, 2), (900, 3)].map(Cell::from))
    );
}

#[test]
fn a_named_clipboard_outlasts_the_window() {
    let mut viewer = crowd();
    for (cell, name) in [((1, 2), "ship"), ((8, -3), "ash")] {
        viewer.click(cell, false);
        viewer.perform(Clipboard::Keep(name.into()));
    }
    let mut viewer = viewer.restart();
    viewer.finish_jobs();
    viewer.perform(Clipboard::Forget("ash".into()));
    assert!(
        matches!(viewer.dialog(), Some(Dialog::Clipboards(Shelf::Take, left)) if left.len() == 1)
    );
    viewer.perform(Clipboard::Take("ship".into()));
    assert_eq!(
        viewer
            .model()
            .paster
            .placed()
            .unwrap()
            .live()
            .moved_to((0, 0))
            .unwrap(),
        at(GLIDER, 0, 0)
    );
}

#[cfg(unix)]
#[test]
fn a_program_reworks_the_selection_or_says_why_not() {
    let mut viewer = crowd();
    let start = viewer.cells();
    viewer.click((20, 0), false);
    for (command, complaint) in [
        ("echo out of gliders >&2; exit 3", "out of gliders"),
        ("true", "printed nothing"),
        ("echo '#Life 1.06'; echo 1", "no pattern"),
    ] {
        viewer.perform(Command::RunProgram(command.into()));
        assert!(
            viewer.has_said(complaint) && viewer.cells() == start,
            "{command}"
        );
    }
    let command = "sed 's/^2o.*/2o$o!/'";
    viewer.perform(Command::RunProgram(command.into()));
    assert_eq!(
        (viewer.cells(), viewer.next_undo()),
        (start.difference(&cells([(21, 1)])), Some("program"))
    );
    assert_eq!(viewer.restart().model().settings.programs[0], command);
}

#[cfg(unix)]
#[test]
fn cancelling_a_program_ends_all_that_it_has_started() {
    let mut viewer = crowd();
    viewer.perform(Command::SelectAll);
    let pipe = viewer.path("pipe");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    viewer.send(Command::RunProgram(format!(
        "sleep 1000 > '{}' & wait",
        pipe.display()
    )));
    let place = viewer
        .waiting
        .iter()
        .position(|it| it.task.policy().purpose == Purpose::Edit)
        .unwrap();
    let progress = viewer.waiting[place].progress.clone();
    // Opening the pipe waits for the sleeper to start, and reading it waits for the sleeper to end.
    let reader = std::thread::spawn(move || {
        let open = fs::File::open(pipe).unwrap();
        progress.cancel();
        std::io::read_to_string(open).unwrap()
    });
    viewer.finish_jobs();
    assert_eq!(
        (reader.join().unwrap(), viewer.next_undo()),
        (String::new(), None)
    );
}
