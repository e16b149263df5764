//! The envelope, marks and walls through every edit, the clipboard, undo, time and recovery.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::analysis::Analyser;
use crate::viewer::model::{Marking, PasteMode};
use crate::{CellMap, Orientation, Rect};

fn marked(body: &str) -> Pattern {
    pattern(&format!(
        "#CXRLE Pos=0,0\nx = 0, y = 0, rule = LifeHistory\n{body}!"
    ))
}

impl Viewer {
    #[track_caller]
    fn assert_states(&self, body: &str) {
        assert_eq!(self.pattern().map(), marked(body).map());
    }

    /// Pastes so that the first cell of the body, which is three wide and one high, is the origin.
    fn paste(&mut self, body: &str, mode: PasteMode) {
        let text = format!("x = 3, y = 1, rule = LifeHistory\n{body}!");
        self.perform(Clipboard::CopyText(text));
        self.perform(Pointer::Move(Cell::new(1, 0)));
        self.perform(Clipboard::Paste);
        self.perform(Paste::SetMode(mode));
        self.perform(Paste::Place);
    }
}

#[test]
fn one_key_switches_history_on_and_off_and_undo_brings_the_marks_back() {
    let mut viewer = showing(pattern("$3o!"));
    viewer.perform(Command::ToggleHistory);
    viewer.perform(NEXT);
    viewer.assert_states(".A$BAB$.A");
    viewer.perform(Marking::MarkLive);
    viewer.perform(Marking::ClearEnvelope);
    viewer.assert_states(".C$.C$.C");
    viewer.perform(Command::ToggleHistory);
    assert_eq!(viewer.pattern().rule_string(), "B3/S23");
    assert!(viewer.has_said("marks and walls are gone"));
    viewer.perform(Command::Undo);
    viewer.perform(NEXT);
    viewer.assert_states(".D$ACA$.D");
    viewer.perform(Play::ToFirst);
    viewer.assert_states("$3A");
}

#[test]
fn marking_keeps_to_the_selection() {
    let mut viewer = showing(marked("ABDABD"));
    viewer.select((0, 0), (2, 0));
    for marking in [
        Marking::ClearEnvelope,
        Marking::ClearMarks,
        Marking::MarkLive,
    ] {
        viewer.perform(marking);
    }
    viewer.assert_states("C2.ABD");
}

#[test]
fn the_pen_draws_any_state_and_rubs_out_its_own() {
    let mut viewer = showing(marked("AB"));
    viewer.perform(Command::NextPen(Direction::Backwards));
    viewer.perform(Command::NextPen(Direction::Backwards));
    viewer.drag(&[(1, 0), (3, 0)]);
    viewer.drag(&[(2, 0)]);
    viewer.assert_states("AF.F");
    viewer.perform(Command::ToggleHistory);
    viewer.drag(&[(1, 0)]);
    assert_eq!(viewer.pattern(), &pattern("2o!"));
}

#[test]
fn a_paste_brings_its_states_and_kills_nothing_unless_it_replaces() {
    for (board, placed, mode, result) in [
        ("AD", "3B", PasteMode::Or, "ADB"),
        ("DBA", "2AD", PasteMode::Or, "CAC"),
        ("CAF", "2AB", PasteMode::Xor, "D.F"),
        ("CAFD", "B.A", PasteMode::Copy, "B.AD"),
    ] {
        let mut viewer = showing(marked(board));
        viewer.paste(placed, mode);
        viewer.assert_states(result);
    }
    let mut viewer = showing(Pattern::default());
    viewer.paste("ADF", PasteMode::Or);
    assert_eq!(viewer.pattern(), &marked("ADF"));
    assert!(viewer.has_said("History is on"));
}

#[test]
fn inverting_keeps_marks_and_walls() {
    let mut viewer = showing(marked(".ABCDEF"));
    viewer.select((0, 0), (6, 0));
    viewer.perform(Edit::Invert);
    viewer.assert_states("A.ADCDF");
}

#[test]
fn marks_with_no_live_cell_are_work_that_is_recovered() {
    let mut viewer = showing(marked("B"));
    viewer.perform(Command::UsePen(State::MARKED_DEAD));
    viewer.drag(&[(1, 0)]);
    viewer.rest();
    let mut viewer = viewer.restart();
    let file = viewer.model().salvage.offer[0].file.clone();
    viewer.perform(Files::Recover(vec![file], false));
    assert_eq!(viewer.pattern(), &marked("BD"));
}

#[test]
fn a_copy_for_a_forum_opens_as_it_was_even_off_the_middle_of_a_grid() {
    let mut start = marked("A2.D$.C").with_topology("P30,0".parse().unwrap());
    start.info_mut().comments = vec!["[/code][b]".into()];
    let mut viewer = showing(start.clone());
    viewer.perform(Clipboard::CopyForForum);
    assert_eq!(
        viewer.performer.surroundings.clipboard.text().unwrap(),
        "[code]\n#C [ /code][b]\nx = 30, y = 2, rule = LifeHistory:P30,0\n15.A2.D$16.C!\n[/code]\n"
    );
    viewer.perform(Clipboard::Open);
    assert_eq!(
        *viewer.pattern().map(),
        start.map().translated(0, -1).unwrap()
    );
}

#[test]
fn activity_is_found_for_the_view_and_follows_the_board() {
    let mut viewer = showing(pattern("2o20bo$2o21bo$21b3o!"));
    viewer.perform(Command::ToggleActivity);
    viewer.rest();
    let active =
        |viewer: &Viewer, cell| viewer.model().activity.cells(viewer.board()).contains(cell);
    assert!(active(&viewer, (22, 2)) && !active(&viewer, (0, 0)));
    viewer.drag(&[(2, 0)]);
    viewer.rest();
    assert!(active(&viewer, (0, 0)));
}

type Listed = BTreeMap<(i64, i64), State>;

fn map_of(model: &Listed) -> CellMap {
    let cells = model.iter().map(|(&at, &state)| (Cell::from(at), state));
    CellMap::try_from_cells(cells, &Budget::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_move_every_state_as_they_move_a_cell(
        states in prop::collection::btree_map((-4..=4_i64, -4..=4_i64), 1..26_u8, 1..40),
        orientation in prop::sample::select(&Orientation::ALL[..]),
        (dx, dy) in (-100..100_i64, -100..100_i64),
        is_bounded: bool,
    ) {
        let model: Listed = states.into_iter().map(|(at, number)| (at, State::new(number).unwrap())).collect();
        let grid = if is_bounded { "T300,300" } else { "" }.parse().unwrap();
        let start = Pattern::default().with_topology(grid).with_map(map_of(&model));
        let mut viewer = showing(start.clone());
        viewer.select((-4, -4), (4, 4));
        viewer.perform(Movement::Turn(orientation));
        viewer.perform(Movement::Shift(dx, dy));
        viewer.perform(Command::PutDown);
        let moved = |(&at, &state): (&(i64, i64), &State)| {
            let Cell { x, y } = orientation.apply(at);
            ((x + dx, y + dy), state)
        };
        let expected = map_of(&model.iter().map(moved).collect());
        prop_assert_eq!(viewer.pattern().map(), &expected);

        viewer.perform(Clipboard::Cut);
        prop_assert!(viewer.pattern().map().is_empty());
        viewer.perform(Pointer::Move(expected.bounds().map(Rect::centre).unwrap()));
        viewer.perform(Clipboard::Paste);
        viewer.perform(Paste::Place);
        prop_assert_eq!(viewer.pattern().map(), &expected);

        let mut universe = Universe::new(viewer.pattern());
        universe.step(3).unwrap();
        viewer.perform(Play::GoTo(9));
        viewer.perform(Play::GoTo(3));
        prop_assert_eq!(viewer.pattern().map(), &universe.map());
        while viewer.next_undo().is_some() {
            viewer.perform(Command::Undo);
        }
        prop_assert_eq!(viewer.pattern(), &start);
    }
}

#[test]
fn a_gliders_card_lane_and_ride_end_at_a_wall() {
    let mut viewer = showing(marked(".A$2.A$3A6$20F"));
    viewer.ask(Explore::Identify);
    assert_eq!(viewer.card_text(), "Dies out\nLifespan: 24 generations");
    assert!(!viewer.has_said("walls"));
    viewer.click_to_ask((1, 0));
    let card = viewer.card().unwrap();
    assert_eq!(
        (card.title(), card.remark.as_deref()),
        ("Glider", Some("A wall is in its way."))
    );
    assert!((5.0..9.0).contains(&card.lanes[0].length.unwrap()));
    viewer.ask(Explore::ToggleRide);
    assert!(viewer.is_riding());
    viewer.ask(Play::GoTo(30));
    assert!(!viewer.is_riding());

    let mut viewer = showing(marked(".A$2.A$3A6$2F"));
    viewer.click_to_ask((1, 0));
    let card = viewer.card().unwrap();
    assert_eq!((card.remark.as_deref(), card.lanes[0].length), (None, None));
}

#[test]
fn a_guns_card_does_not_say_that_it_grows_if_its_stream_is_stopped() {
    let wall = CellSet::filled(Rect::new(30, 30, 30, 1).unwrap());
    let walled = gun().with_map(gun().map().with_state(&wall, State::WALL));
    let boxed = gun().with_topology("P100,100".parse().unwrap());
    for (scene, obstacle) in [(boxed, "an edge."), (walled, "a wall.")] {
        let mut viewer = showing(scene);
        viewer.click_to_ask((11, 3));
        assert!(
            !viewer.card_text().contains("Grows"),
            "{}",
            viewer.card_text()
        );
        let card = viewer.card().unwrap();
        assert!(card.remark.as_ref().unwrap().ends_with(obstacle));
        assert_eq!(card.lanes[0].length.is_some(), obstacle == "a wall.");
    }
}

#[test]
fn the_census_and_the_markers_pass_over_what_a_wall_is_killing() {
    let mut viewer = showing(marked("2A.F4.2AF$2A6.2A"));
    viewer.ask(Explore::ToggleCensus);
    assert_eq!(viewer.rows(), [("Block", 1)]);

    let view = Rect::new(-50, -50, 10, 10).unwrap();
    for (body, ships) in [(".A$2.A$3A3$F", 1), (".A$2.A$3A$3F", 0)] {
        let found = Analyser::new().ships_near(&marked(body), view, 9).unwrap();
        assert_eq!(found.len(), ships);
    }
}
