use std::collections::HashSet;

use crate::{COORDINATE_LIMIT, Orientation, Rect, Rule};

use super::super::{Edit, Paste, PasteMode, Soup};
use super::*;

fn load(pattern: Pattern, path: &str) -> Command {
    let path = Some(path.into());
    Command::Load { pattern, path }
}

fn soup(width: u64, height: u64) -> Command {
    Command::NewSoup(Soup {
        width,
        height,
        density: 0.5,
        seed: 1,
    })
}

#[test]
fn a_click_toggles_a_cell() {
    let mut state = showing(Pattern::default());
    state.drag(&[(3, -4)]);
    assert_eq!(state.cells(), cells([(3, -4)]));
    state.drag(&[(3, -4)]);
    assert!(state.cells().is_empty());
}

#[test]
fn a_fast_drag_there_and_back_leaves_a_solid_line_that_is_undone_as_one() {
    let mut state = showing(Pattern::default());
    state.drag(&[(0, 0), (19, 0), (0, 0)]);
    assert_eq!(state.cells(), cells((0..20).map(|x| (x, 0))));
    state.perform(Command::Undo);
    assert!(state.cells().is_empty());
}

#[test]
fn a_stroke_that_starts_on_a_live_cell_erases() {
    let mut state = showing(pattern("3ob3o!"));
    state.drag(&[(1, 0), (5, 0)]);
    assert_eq!(state.cells(), cells([(0, 0), (6, 0)]));
}

#[test]
fn drawing_while_running_takes_effect_and_the_run_goes_on() {
    let mut state = showing(pattern(GLIDER));
    state.perform(RUN);
    state.frames_until(|state| state.generation() >= 5);
    state.drag(&[(-50, 0), (-49, 0), (-49, 1), (-50, 1)]);
    let drawn_at = state.generation();
    state.frames_until(|state| state.generation() >= drawn_at + 5);
    let block = cells([(-50, 0), (-49, 0), (-49, 1), (-50, 1)]);
    assert_eq!(
        state.cells(),
        evolved(&pattern(GLIDER), state.generation()).union(&block)
    );
}

#[test]
fn a_pattern_loaded_while_running_stays() {
    let mut state = showing(Pattern::default());
    state.drag(&[(0, 0), (9, 0)]);
    state.perform(RUN);
    state.frames_until(|state| state.generation() > 3 && state.traveller.target().is_some());
    state.perform(load(gun(), "gun.rle"));
    let later = state.now + FRAME * 100;
    state.frames_until(|state| state.now > later);
    assert_eq!(*state.pattern(), gun());
}

#[test]
fn clearing_resets_the_generation_but_keeps_the_rule_and_grid() {
    let mut state = showing(pattern("x = 3, y = 3, rule = B36/S23:T20,20\nbo$2bo$3o!"));
    state.perform(Play::GoTo(10));
    state.perform(Command::Clear);
    assert_eq!((state.generation(), state.cells()), (0, CellSet::new()));
    assert_eq!(state.pattern().rule_string(), "B36/S23:T20,20");
}

#[test]
fn no_two_rows_of_a_random_fill_are_alike() {
    let mut state = showing(Pattern::default());
    state.perform(soup(1024, 64));
    let cells = state.cells();
    let row = |y| {
        (-512..512)
            .map(|x| cells.contains((x, y)))
            .collect::<Vec<_>>()
    };
    assert_eq!((-32..32).map(row).collect::<HashSet<_>>().len(), 64);
    assert!((31_000..34_500).contains(&cells.population()));
}

#[test]
fn a_soup_too_large_for_memory_is_refused_and_nothing_is_lost() {
    let mut state = showing(gun());
    state.perform(soup(2_000_000_000, 2_000_000_000));
    assert!(state.has_said("memory limit"));
    assert_eq!(*state.pattern(), gun());
}

#[test]
fn a_big_soup_at_full_speed_pauses_without_waiting_for_the_worker() {
    let mut state = showing(Pattern::default());
    state.perform(soup(4096, 4096));
    state.perform(Play::SetSpeed(super::super::Speed::FASTEST));
    state.perform(RUN);
    state.frames_until(|state| state.traveller.target().is_some());
    state.apply(RUN.into());
    assert!(!state.is_running() && state.traveller.target().is_none());
    let (paused, later) = (state.revision(), state.now + FRAME * 100);
    state.frames_until(|state| state.now > later);
    assert_eq!(state.revision(), paused);
    assert!(!state.is_active());
}

#[test]
fn a_smaller_grid_says_what_it_dropped_and_undo_brings_it_back() {
    let mut state = showing(pattern("6o!"));
    let resize = |centre| Command::SetUniverse {
        rule: Rule::LIFE,
        topology: "T4,4".parse().unwrap(),
        centre,
    };
    state.perform(resize(false));
    assert!(state.has_said("4 cells did not fit"));
    state.perform(Command::Undo);
    assert_eq!(*state.pattern(), pattern("6o!"));
    state.perform(resize(true));
    assert_eq!(state.cells(), cells((-2..2).map(|x| (x, 0))));
}

#[test]
fn turning_and_flipping_act_on_the_selection_alone_and_can_be_reversed() {
    for (x, y) in [(0, 0), (COORDINATE_LIMIT - 20, 20 - COORDINATE_LIMIT)] {
        let at = |list: &[(i64, i64)]| cells(list.iter().map(|cell| (x + cell.0, y + cell.1)));
        let start = at(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (9, 9)]);
        let mut state = showing(Pattern::new(start.clone()));
        state.select((x, y), (x + 4, y + 1));
        state.perform(Edit::Orient(Orientation::Clockwise));
        let turned = [(2, -1), (2, 0), (2, 1), (2, 2), (2, 3), (1, -1), (9, 9)];
        assert_eq!(state.cells(), at(&turned));
        assert_eq!(state.selection(), Rect::new(x + 1, y - 1, 2, 5));
        state.perform(Edit::Orient(Orientation::Anticlockwise));
        assert_eq!(state.cells(), start);
        state.perform(Edit::Orient(Orientation::FlipX));
        assert_eq!(
            state.cells(),
            start.symmetric_difference(&at(&[(0, 1), (4, 1)]))
        );
    }
}

#[test]
fn dragging_the_selection_moves_its_cells() {
    let mut state = showing(pattern("2o5bo!"));
    state.select((-1, -1), (2, 1));
    state.drag(&[(0, 0), (7, 0), (3, 10)]);
    assert_eq!(state.cells(), cells([(3, 10), (4, 10), (7, 0)]));
    state.perform(Edit::Shrink);
    assert_eq!(state.selection(), Rect::new(3, 10, 2, 1));
}

#[test]
fn the_selection_cannot_be_pushed_off_the_grid_or_the_plane() {
    let on_grid = Pattern::new(cells([(1, 0)])).with_topology("P4,4".parse().unwrap());
    let at_limit = Pattern::new(cells([(COORDINATE_LIMIT, 0)]));
    for (start, cause) in [(on_grid, "leave the grid"), (at_limit, "coordinate limit")] {
        let mut state = showing(start.clone());
        state.perform(Edit::SelectAll);
        state.perform(Edit::Move(1, 0));
        assert!(state.has_said(cause));
        assert_eq!(*state.pattern(), start);
    }
}

#[test]
fn clearing_and_advancing_tell_inside_from_outside() {
    let (left, right) = (
        cells([(0, 0), (1, 0), (2, 0)]),
        cells([(9, 0), (10, 0), (11, 0)]),
    );
    let turned = |blinker: &CellSet| evolved(&Pattern::new(blinker.clone()), 1);
    for (edit, expected) in [
        (Edit::ClearInside, right.clone()),
        (Edit::ClearOutside, left.clone()),
        (Edit::Invert, right.with_cell((3, 0), true).unwrap()),
        (Edit::AdvanceInside, turned(&left).union(&right)),
        (Edit::AdvanceOutside, left.union(&turned(&right))),
    ] {
        let mut state = showing(Pattern::new(left.union(&right)));
        state.select((0, 0), (3, 0));
        state.perform(edit);
        assert_eq!(
            (state.generation(), state.cells()),
            (0, expected),
            "{edit:?}"
        );
    }
}

#[test]
fn a_pattern_of_a_trillion_cells_can_be_edited() {
    let area = Rect::new(-7, 3, 1 << 21, 1 << 19).unwrap();
    let mut state = showing(Pattern::new(CellSet::filled(area)));
    state.perform(Edit::SelectAll);
    state.perform(Edit::Orient(Orientation::Clockwise));
    state.perform(Edit::Move(1, 1));
    assert_eq!(state.cells().population(), 1 << 40);
    assert_eq!(state.cells().bounds().map(Rect::height), Some(1 << 21));
}

#[test]
fn a_paste_is_turned_and_rephased_before_it_is_placed() {
    let mut state = showing(Pattern::default());
    state.perform(Command::Stamp(pattern(GLIDER).cells().clone()));
    state.perform(Paste::Rephase(Direction::Forwards));
    state.perform(Edit::Orient(Orientation::FlipX));
    state.perform(Paste::Rephase(Direction::Forwards));
    state.perform(Paste::Rephase(Direction::Forwards));
    state.perform(Paste::Rephase(Direction::Backwards));
    assert!(state.cells().is_empty());
    state.drag(&[(100, 200)]);
    let flipped = cells([(100, 199), (99, 200), (99, 201), (100, 201), (101, 201)]);
    assert_eq!(state.cells(), evolved(&Pattern::new(flipped), 2));
    assert!(state.floating().is_none());
}

#[test]
fn each_paste_mode_combines_in_its_own_way() {
    for (mode, expected) in [
        (PasteMode::Or, "4o!"),
        (PasteMode::Copy, "2obo!"),
        (PasteMode::Xor, "ob2o!"),
    ] {
        let mut state = showing(pattern("3o!"));
        state.perform(Command::Stamp(pattern("obo!").cells().clone()));
        state.perform(Paste::SetMode(mode));
        state.drag(&[(2, 0)]);
        assert_eq!(state.cells(), *pattern(expected).cells(), "{mode:?}");
    }
}

#[test]
fn undo_goes_back_to_the_earlier_file_but_not_to_before_a_save() {
    let mut state = State::new(pattern(GLIDER), Some("a.rle".into()), options());
    state.perform(NEXT);
    assert!(!state.has_unsaved_work());
    state.drag(&[(9, 9)]);
    assert!(state.has_unsaved_work());
    let (path, edition) = ("b.rle".into(), state.edition());
    state.perform(Command::Saved { path, edition });
    state.perform(load(gun(), "c.rle"));
    state.perform(Command::Undo);
    assert_eq!(
        (state.path(), state.has_unsaved_work()),
        (Some("b.rle".into()), false)
    );
    state.perform(Command::Undo);
    assert_eq!(
        (state.path(), state.has_unsaved_work()),
        (Some("b.rle".into()), true)
    );
}

#[test]
fn history_keeps_to_its_budget_by_forgetting_the_oldest() {
    let options = options().with_memory_limit(8 << 20);
    let mut state = State::new(Pattern::default(), None, options);
    state.select((0, 0), (511, 511));
    let mut fills = Vec::new();
    for seed in (0..100).map(Some) {
        state.perform(Edit::RandomFill { density: 0.5, seed });
        fills.push(state.cells());
        assert!(state.history.memory_use() <= 1 << 20);
    }
    while state.next_undo().is_some() {
        assert_eq!(Some(state.cells()), fills.pop());
        state.perform(Command::Undo);
    }
    assert!((50..95).contains(&fills.len()), "{}", fills.len());
}

#[test]
fn small_edits_of_a_big_pattern_share_its_memory() {
    let mut state = showing(Pattern::default());
    state.perform(soup(2048, 2048));
    state.perform(super::super::View::SetScale(8.0));
    state.perform(super::super::View::Settle);
    let alone = CellSet::memory_use([&state.cells()]);
    for x in 0..100 {
        state.drag(&[(x * 9, 0)]);
    }
    assert_eq!(state.next_undo(), Some("drawing"));
    assert!(state.history.memory_use() < alone * 3 / 2);
}
