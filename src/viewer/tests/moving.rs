//! A selection that is moved or turned, and the labels that go with it.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::viewer::model::{Label, Labelling};
use crate::{COORDINATE_LIMIT, Orientation, Rect};

const TWO_BLOCKS: &str = "2o4b2o$2o4b2o!";
const RIGHT: Movement = Movement::Shift(1, 0);
const CLOCKWISE: Movement = Movement::Turn(Orientation::Clockwise);

impl Viewer {
    /// Moves the selection, and puts it down.
    fn make(&mut self, movements: &[Movement]) {
        movements.iter().for_each(|&it| self.perform(it));
        self.perform(Command::PutDown);
    }

    fn clipboard(&self) -> String {
        self.performer.surroundings.clipboard.text().unwrap()
    }
}

fn blocks_at(columns: &[i64]) -> CellSet {
    cells((columns.iter()).flat_map(|&x| [(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)]))
}

/// The left of two blocks, floating so many cells further right.
fn floating_by(nudges: usize) -> Viewer {
    let mut viewer = showing(pattern(TWO_BLOCKS));
    viewer.select((0, 0), (1, 1));
    (0..nudges).for_each(|_| viewer.perform(RIGHT));
    viewer
}

/// Each label's text and cell.
fn places(labels: &[Label], generation: u64) -> Vec<(String, (i64, i64))> {
    let place = |label: &Label| {
        let (Cell { x, y }, _) = label.place(generation).unwrap();
        (label.text.clone(), (x, y))
    };
    let mut all: Vec<_> = labels.iter().map(place).collect();
    all.sort();
    all
}

#[track_caller]
fn expect_labels(pattern: &Pattern, expected: &[(&str, (i64, i64))]) {
    let found = places(
        &Label::all_in(&pattern.info().comments),
        pattern.generation(),
    );
    let found: Vec<_> = found
        .iter()
        .map(|(text, at)| (text.as_str(), *at))
        .collect();
    assert_eq!(found, expected);
}

fn with_script(rle: &str, script: &str) -> Pattern {
    let mut pattern = pattern(rle);
    pattern.info_mut().comments.push(format!("[[ {script} ]]"));
    pattern
}

#[test]
fn ten_nudges_over_a_block_crush_nothing_and_change_the_board_once() {
    let mut viewer = floating_by(10);
    assert_eq!(
        (viewer.cells(), viewer.next_undo()),
        (blocks_at(&[0, 6]), None)
    );
    viewer.perform(Command::PutDown);
    assert_eq!(viewer.cells(), blocks_at(&[6, 10]));
    assert_eq!(viewer.board().selection(), Rect::new(10, 0, 2, 2));
    viewer.perform(Command::Undo);
    assert_eq!(
        (viewer.cells(), viewer.next_undo()),
        (blocks_at(&[0, 6]), None)
    );
    assert_eq!(viewer.board().selection(), Rect::new(0, 0, 2, 2));
}

#[test]
fn a_drag_that_ends_on_a_block_does_not_take_it_along_with_the_next() {
    let mut viewer = floating_by(0);
    viewer.drag(&[(0, 0), (6, 0)]);
    viewer.drag(&[(7, 1), (21, 1)]);
    viewer.drag(&[(50, 50)]);
    assert_eq!(viewer.cells(), blocks_at(&[6, 20]));
}

#[test]
fn whatever_needs_the_board_puts_the_selection_down_first() {
    let commands: [Command; 5] = [
        NEXT.into(),
        Command::Deselect,
        Command::SelectAll,
        Command::UseTool(Tool::Pan),
        Clipboard::CopyLink.into(),
    ];
    for command in commands {
        let mut viewer = floating_by(10);
        viewer.perform(command);
        assert_eq!(viewer.cells(), blocks_at(&[6, 10]));
    }
    for command in [Command::Clear, Tabbing::Close(None).into(), Command::Quit] {
        let mut viewer = floating_by(10);
        viewer.perform(command);
        assert_eq!(*viewer.kept_work()[0].edited.cells(), blocks_at(&[6, 10]));
    }
    let mut viewer = floating_by(10);
    viewer.save_as("moved.rle");
    assert_eq!(*viewer.pattern_in("moved.rle").cells(), blocks_at(&[6, 10]));
}

#[test]
fn the_click_that_puts_it_down_draws_nothing() {
    let mut viewer = floating_by(0);
    viewer.perform(Command::UseTool(Tool::Draw));
    viewer.perform(RIGHT);
    viewer.drag(&[(30, 30)]);
    assert_eq!(viewer.cells(), blocks_at(&[1, 6]));
}

#[test]
fn escape_puts_it_back_and_redo_moves_it_again() {
    let mut viewer = floating_by(10);
    viewer.perform(Command::Cancel);
    assert!(viewer.board().lifted().is_none() && viewer.cells() == blocks_at(&[0, 6]));
    viewer.perform(Command::Redo);
    assert_eq!(viewer.cells(), blocks_at(&[6, 10]));
}

#[test]
fn deleting_or_cutting_it_spares_what_it_floats_over() {
    for command in [Command::Edit(Edit::ClearInside), Clipboard::Cut.into()] {
        let mut viewer = floating_by(5);
        viewer.perform(command);
        assert!(viewer.board().lifted().is_none() && viewer.cells() == blocks_at(&[6]));
    }
    let mut viewer = floating_by(5);
    viewer.perform(Clipboard::Copy);
    assert_eq!(*pattern(&viewer.clipboard()).cells(), blocks_at(&[5]));
    assert!(viewer.board().lifted().is_some());
}

#[test]
fn moving_pauses_a_run() {
    let mut viewer = floating_by(0);
    viewer.perform(RUN);
    viewer.perform(RIGHT);
    viewer.rest();
    assert!(!viewer.is_running() && viewer.board().lifted().is_some());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_way_there_and_back_over_a_soup_changes_nothing(
        way in prop::collection::vec(prop_oneof![
            (-4..5_i64, -4..5_i64).prop_map(|(dx, dy)| Movement::Shift(dx, dy)),
            select(&Orientation::ALL[..]).prop_map(Movement::Turn),
        ], 1..8),
        corner in (0..9_i64, 0..9_i64),
    ) {
        let soup = CellSet::soup(Rect::new(-20, -20, 40, 40).unwrap(), 0.4, 7).unwrap();
        let mut viewer = showing(Pattern::new(soup.clone()));
        viewer.select((-1, -1), corner);
        let reversed = |movement: &Movement| match *movement {
            Movement::Shift(dx, dy) => Movement::Shift(-dx, -dy),
            Movement::Turn(turn) => Movement::Turn(turn.inverse()),
            Movement::Advance(generations) => Movement::Advance(-generations),
            Movement::Slide(dx, dy, generations) => Movement::Slide(-dx, -dy, -generations),
        };
        let back: Vec<_> = way.iter().rev().map(reversed).collect();
        viewer.make(&[way, back].concat());
        prop_assert_eq!((viewer.cells(), viewer.next_undo()), (soup, None));
    }

    #[test]
    fn a_label_stays_on_its_cell_through_any_move_and_any_paste(
        turn in select(&Orientation::ALL[..]),
        (dx, dy) in (10..30_i64, -30..30_i64),
    ) {
        // The label is on the one cell in state 3.
        let marked = "x = 4, y = 2, rule = LifeHistory\n4A$2.C!";
        let mut viewer = showing(with_script(marked, "LABEL 2 1 8 \"a\""));
        let marks = |viewer: &Viewer| {
            let cells = viewer.pattern().map().cells_in(State::new(3).unwrap());
            let mut cells: Vec<_> = cells.iter().map(|Cell { x, y }| ("a", (x, y))).collect();
            cells.sort();
            cells
        };
        viewer.select((-1, 0), (4, 2));
        viewer.make(&[Movement::Turn(turn), Movement::Shift(dx, dy)]);
        expect_labels(viewer.pattern(), &marks(&viewer));
        viewer.perform(Clipboard::Copy);
        viewer.perform(Clipboard::Paste);
        viewer.perform(Paste::ToggleSnap);
        viewer.perform(Movement::Turn(turn));
        viewer.drag(&[(-dx, dy)]);
        prop_assert_eq!(marks(&viewer).len(), 2);
        expect_labels(viewer.pattern(), &marks(&viewer));
    }
}

#[test]
fn turning_and_flipping_act_on_the_selection_alone_and_can_be_reversed() {
    for (x, y) in [(0, 0), (COORDINATE_LIMIT - 20, 20 - COORDINATE_LIMIT)] {
        let at = |list: &[(i64, i64)]| cells(list.iter().map(|cell| (x + cell.0, y + cell.1)));
        let start = at(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (9, 9)]);
        let mut viewer = showing(Pattern::new(start.clone()));
        viewer.select((x, y), (x + 4, y + 1));
        viewer.make(&[Movement::Turn(Orientation::Clockwise)]);
        let turned = [(2, -1), (2, 0), (2, 1), (2, 2), (2, 3), (1, -1), (9, 9)];
        assert_eq!(viewer.cells(), at(&turned));
        assert_eq!(viewer.board().selection(), Rect::new(x + 1, y - 1, 2, 5));
        viewer.make(&[Movement::Turn(Orientation::Anticlockwise)]);
        assert_eq!(viewer.cells(), start);
        viewer.make(&[Movement::Turn(Orientation::FlipX)]);
        assert_eq!(
            viewer.cells(),
            start.symmetric_difference(&at(&[(0, 1), (4, 1)]))
        );
    }
}

#[test]
fn dragging_the_selection_moves_its_cells() {
    let mut viewer = showing(pattern("2o5bo!"));
    viewer.select((-1, -1), (2, 1));
    viewer.drag(&[(0, 0), (7, 0), (3, 10)]);
    viewer.perform(Command::PutDown);
    assert_eq!(viewer.cells(), cells([(3, 10), (4, 10), (7, 0)]));
    viewer.perform(Command::Shrink);
    assert_eq!(viewer.board().selection(), Rect::new(3, 10, 2, 1));
}

#[test]
fn the_selection_cannot_be_pushed_off_the_grid_or_the_plane() {
    let on_grid = Pattern::new(cells([(1, 0)])).with_topology("P4,4".parse().unwrap());
    let at_limit = Pattern::new(cells([(COORDINATE_LIMIT, 0)]));
    for (start, cause) in [(on_grid, "leave the grid"), (at_limit, "coordinate limit")] {
        let mut viewer = showing(start.clone());
        viewer.perform(Command::SelectAll);
        viewer.perform(Movement::Shift(1, 0));
        assert!(viewer.has_said(cause));
        assert_eq!(*viewer.pattern(), start);
    }
}

#[test]
fn only_the_labels_that_were_in_the_selection_go_with_it() {
    let script = "COLOR LABEL 1 1 9 LABEL 0 1 8 \"left\" LABEL 6 0 8 \"right\" ARROW 0 0 1 1 8 ARROW 0 0 6 0 8";
    let mut viewer = showing(with_script(TWO_BLOCKS, script));
    viewer.select((0, 0), (1, 1));
    (0..10).for_each(|_| viewer.perform(RIGHT));
    assert_eq!(places(viewer.model().labels.all(), 0)[0].1, (10, 1));
    viewer.perform(Command::PutDown);
    let moved = script
        .replace("0 1 8", "10 1 8")
        .replace("0 0 1 1 8", "10 0 11 1 8");
    assert_eq!(viewer.pattern().info().comments, [format!("[[ {moved} ]]")]);
    viewer.perform(Clipboard::Cut);
    expect_labels(viewer.pattern(), &[("right", (6, 0))]);
    expect_labels(&pattern(&viewer.clipboard()), &[("left", (10, 1))]);
}

#[test]
fn a_drifting_label_is_turned_to_follow_its_ship_and_the_others_drift_as_before() {
    let script = "LABELTRACK 1/4 1/4 LABEL 1 1 8 \"turned\" LABEL 51 1 8 \"other\"";
    let mut viewer = showing(with_script("bo49bo$2bo49bo$3o47b3o!", script));
    viewer.perform(Play::GoTo(40));
    viewer.select((10, 10), (12, 12));
    viewer.make(&[CLOCKWISE]);
    viewer.perform(Play::GoTo(80));
    expect_labels(
        viewer.pattern(),
        &[("other", (71, 21)), ("turned", (1, 21))],
    );
    assert_eq!(
        viewer
            .cells()
            .inside(Rect::new(0, 20, 3, 3).unwrap())
            .population(),
        5
    );
}

#[test]
fn a_reset_takes_moved_labels_back_with_their_cells() {
    let mut viewer = showing(pattern(TWO_BLOCKS));
    viewer.perform(Labelling::Add(Cell::new(1, 1), 8.0, "a".into()));
    viewer.perform(Play::GoTo(50));
    viewer.select((0, 0), (1, 1));
    viewer.make(&[Movement::Shift(0, 9)]);
    expect_labels(viewer.pattern(), &[("a", (1, 10))]);
    viewer.perform(Play::Reset);
    expect_labels(viewer.pattern(), &[("a", (1, 1))]);
}

#[test]
fn a_copy_of_every_cell_has_the_name_the_comments_and_every_label() {
    let named = format!("#N Pair\n#O Me\n#C Two blocks.\n{TWO_BLOCKS}");
    let mut viewer = showing(with_script(&named, "LABEL 3 -9 8 \"above\""));
    viewer.perform(Command::SelectAll);
    for command in [Clipboard::Copy, Clipboard::CopyForForum] {
        viewer.perform(command);
        assert_eq!(pattern(&viewer.clipboard()).info(), viewer.pattern().info());
    }
    viewer.make(&[Movement::Shift(5, 5)]);
    expect_labels(viewer.pattern(), &[("above", (8, -4))]);
}

#[test]
fn a_copied_label_keeps_its_size_and_gives_it_to_no_other() {
    let mut viewer = showing(with_script(TWO_BLOCKS, "LABELSIZE 40 LABEL 0 0 8 \"big\""));
    viewer.select((0, 0), (1, 1));
    viewer.perform(Clipboard::Copy);
    viewer.perform(Tabbing::New);
    viewer.perform(Labelling::Add(Cell::new(9, 9), 8.0, "plain".into()));
    viewer.perform(Clipboard::Paste);
    viewer.drag(&[(0, 0)]);
    let sizes = viewer
        .model()
        .labels
        .all()
        .iter()
        .map(|it| (it.text.as_str(), it.size(8.0)));
    assert_eq!(sizes.collect::<Vec<_>>(), [("big", 40.0), ("plain", 18.0)]);
}
