use std::collections::HashSet;

use crate::{Orientation, Rect, Rule};

use super::*;
use crate::viewer::model::PasteMode;

fn soup(width: u64, height: u64) -> Command {
    Command::NewSoup(Soup::Fill {
        size: (width, height),
        density: 0.5,
        seed: 1,
        symmetry: Default::default(),
    })
}

#[test]
fn a_click_toggles_a_cell() {
    let mut viewer = showing(Pattern::default());
    viewer.drag(&[(3, -4)]);
    assert_eq!(viewer.cells(), cells([(3, -4)]));
    viewer.drag(&[(3, -4)]);
    assert!(viewer.cells().is_empty());
}

#[test]
fn a_fast_drag_there_and_back_leaves_a_solid_line_that_is_undone_as_one() {
    let mut viewer = showing(Pattern::default());
    viewer.drag(&[(0, 0), (19, 0), (0, 0)]);
    assert_eq!(viewer.cells(), cells((0..20).map(|x| (x, 0))));
    viewer.perform(Command::Undo);
    assert!(viewer.cells().is_empty());
}

#[test]
fn a_stroke_that_starts_on_a_live_cell_erases() {
    let mut viewer = showing(pattern("3ob3o!"));
    viewer.drag(&[(1, 0), (5, 0)]);
    assert_eq!(viewer.cells(), cells([(0, 0), (6, 0)]));
}

#[test]
fn drawing_while_running_takes_effect_and_the_run_goes_on() {
    let mut viewer = showing(pattern(GLIDER));
    viewer.perform(RUN);
    viewer.frames_until(|viewer| viewer.generation() >= 5);
    viewer.drag(&[(-50, 0), (-49, 0), (-49, 1), (-50, 1)]);
    let drawn_at = viewer.generation();
    viewer.frames_until(|viewer| viewer.generation() >= drawn_at + 5);
    let block = cells([(-50, 0), (-49, 0), (-49, 1), (-50, 1)]);
    assert_eq!(
        viewer.cells(),
        evolved(&pattern(GLIDER), viewer.generation()).union(&block)
    );
}

/// A run of which a long step is under way, with a block being drawn far from it.
fn drawing_during_a_step() -> Viewer {
    let mut viewer = Viewer::new(gun(), options().with_engine(crate::Engine::Cells));
    viewer.send(Play::SetSpeed(crate::viewer::model::Speed::of_step(
        1 << 40,
    )));
    viewer.send(RUN);
    viewer.pass(FRAME);
    let (cell, shift) = ((-50, 0).into(), false);
    viewer.send(Pointer::Press { cell, shift });
    for cell in [(-49, 0), (-49, 1), (-50, 1)] {
        viewer.send(Pointer::Move(cell.into()));
    }
    viewer.send(Pointer::Release);
    viewer
}

#[test]
fn drawing_during_a_step_shows_at_once_and_loses_none_of_the_step() {
    let mut viewer = drawing_during_a_step();
    let (block, model) = (
        cells([(-50, 0), (-49, 0), (-49, 1), (-50, 1)]),
        viewer.app.model(),
    );
    let shown = model.toolbox.resting_cells(model.board());
    assert_eq!(*shown.live(), gun().cells().union(&block));

    viewer.finish_jobs();
    assert!(viewer.generation() > 0);
    let run = evolved(&gun(), viewer.generation());
    assert_eq!(viewer.cells(), run.union(&block));
    viewer.perform(Command::Undo);
    assert_eq!(viewer.cells(), run);
}

#[test]
fn drawing_does_not_wait_for_a_step_that_is_slow_or_called_off() {
    let ends: [fn(&mut Viewer); 3] = [
        |viewer| viewer.pass(FRAME * 600),
        |viewer| viewer.send(RUN),
        |viewer| viewer.send(Command::Cancel),
    ];
    for end in ends {
        let mut viewer = drawing_during_a_step();
        end(&mut viewer);
        assert_eq!((viewer.generation(), viewer.cells().population()), (0, 40));
    }
}

#[test]
fn a_pattern_loaded_while_running_stays() {
    let mut viewer = showing(Pattern::default());
    viewer.drag(&[(0, 0), (9, 0)]);
    viewer.perform(RUN);
    viewer.frames_until(|viewer| viewer.generation() > 3 && viewer.has_job(Purpose::Run));
    let late = viewer.waiting.pop().unwrap();
    let late = viewer.performer.perform(late);
    viewer.open("block.rle", BLOCK);
    viewer.answered.push(late);
    viewer.rest();
    viewer.work();
    assert_eq!(*viewer.pattern(), pattern(BLOCK));
}

#[test]
fn clearing_resets_the_generation_but_keeps_the_rule_and_grid() {
    let mut viewer = showing(pattern("x = 3, y = 3, rule = B36/S23:T20,20\nbo$2bo$3o!"));
    viewer.perform(Play::GoTo(10));
    viewer.perform(Command::Clear);
    assert_eq!((viewer.generation(), viewer.cells()), (0, CellSet::new()));
    assert_eq!(viewer.pattern().rule_string(), "B36/S23:T20,20");
}

#[test]
fn no_two_rows_of_a_random_fill_are_alike() {
    let mut viewer = showing(Pattern::default());
    viewer.perform(soup(1024, 64));
    let cells = viewer.cells();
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
    let mut viewer = showing(gun());
    viewer.perform(soup(2_000_000_000, 2_000_000_000));
    assert!(viewer.has_said("memory limit"));
    assert_eq!(*viewer.pattern(), gun());
}

#[test]
fn a_big_soup_at_full_speed_pauses_without_waiting_for_its_step() {
    let mut viewer = showing(Pattern::default());
    viewer.perform(soup(512, 512));
    viewer.perform(Play::SetSpeed(Speed::NORMAL.on_rung(Speed::TOP_RUNG)));
    viewer.perform(RUN);
    viewer.frames_until(|viewer| viewer.generation() > 0);
    viewer.send(RUN);
    assert!(!viewer.is_running() && !viewer.has_job(Purpose::Run));
    let paused = viewer.board().revision();
    viewer.finish_jobs();
    viewer.rest();
    assert_eq!(viewer.board().revision(), paused);
}

#[test]
fn a_smaller_grid_says_what_it_dropped_and_undo_brings_it_back() {
    let mut viewer = showing(pattern("6o!"));
    let resize = |centre| {
        Command::SetRuleAndGrid(RuleAndGrid {
            states: States::Two,
            rule: Rule::LIFE,
            topology: "T4,4".parse().unwrap(),
            centre,
        })
    };
    viewer.perform(resize(false));
    assert!(viewer.has_said("4 cells did not fit"));
    viewer.perform(Command::Undo);
    assert_eq!(*viewer.pattern(), pattern("6o!"));
    viewer.perform(resize(true));
    assert_eq!(viewer.cells(), cells((-2..2).map(|x| (x, 0))));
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
        let mut viewer = showing(Pattern::new(left.union(&right)));
        viewer.select((0, 0), (3, 0));
        viewer.perform(edit);
        assert_eq!(
            (viewer.generation(), viewer.cells()),
            (0, expected),
            "{edit:?}"
        );
    }
}

#[test]
fn a_pattern_of_a_trillion_cells_can_be_edited() {
    let area = Rect::new(-7, 3, 1 << 21, 1 << 19).unwrap();
    let mut viewer = showing(Pattern::new(CellSet::filled(area)));
    viewer.perform(Command::SelectAll);
    viewer.perform(Movement::Turn(Orientation::Clockwise));
    viewer.perform(Movement::Shift(1, 1));
    viewer.perform(Command::PutDown);
    assert_eq!(viewer.cells().population(), 1 << 40);
    assert_eq!(viewer.cells().bounds().map(Rect::height), Some(1 << 21));
}

#[test]
fn a_paste_is_turned_and_rephased_before_it_is_placed() {
    let mut viewer = showing(Pattern::default());
    viewer.float(pattern(GLIDER).cells());
    viewer.perform(Movement::Advance(1));
    viewer.perform(Movement::Turn(Orientation::FlipX));
    viewer.perform(Movement::Advance(1));
    viewer.perform(Movement::Advance(1));
    viewer.perform(Movement::Advance(-1));
    assert!(viewer.cells().is_empty());
    viewer.drag(&[(100, 200)]);
    let flipped = cells([(100, 199), (99, 200), (99, 201), (100, 201), (101, 201)]);
    assert_eq!(viewer.cells(), evolved(&Pattern::new(flipped), 2));
    assert!(!viewer.model().paster.is_floating());
}

#[test]
fn each_paste_mode_combines_in_its_own_way() {
    for (mode, expected) in [
        (PasteMode::Or, "4o!"),
        (PasteMode::Copy, "2obo!"),
        (PasteMode::Xor, "ob2o!"),
    ] {
        let mut viewer = showing(pattern("3o!"));
        viewer.float(pattern("obo!").cells());
        viewer.perform(Paste::SetMode(mode));
        viewer.drag(&[(2, 0)]);
        assert_eq!(viewer.cells(), *pattern(expected).cells(), "{mode:?}");
    }
}

#[test]
fn undo_goes_back_to_the_earlier_file_but_not_to_before_a_save() {
    let mut viewer = showing(Pattern::default());
    viewer.open("a.rle", GLIDER);
    viewer.perform(NEXT);
    assert!(!viewer.has_unsaved_work());
    viewer.drag(&[(9, 9)]);
    assert!(viewer.has_unsaved_work());
    viewer.save_as("b.rle");
    viewer.open("c.rle", BLOCK);
    for is_unsaved in [false, true] {
        viewer.perform(Command::Undo);
        assert_eq!(
            (viewer.file_name().unwrap(), viewer.has_unsaved_work()),
            ("b.rle".into(), is_unsaved)
        );
    }
}

#[test]
fn undo_keeps_to_its_budget_by_forgetting_the_oldest() {
    let options = options().with_memory_limit(8 << 20);
    let mut viewer = Viewer::new(Pattern::default(), options);
    viewer.select((0, 0), (511, 511));
    let mut fills = Vec::new();
    for seed in (0..100).map(Some) {
        viewer.perform(Edit::RandomFill(0.5, seed));
        fills.push(viewer.cells());
        assert!(viewer.board().measured_bytes() <= (1 << 20) + 2 * viewer.board().snapshot().bytes);
    }
    while viewer.next_undo().is_some() {
        assert_eq!(Some(viewer.cells()), fills.pop());
        viewer.perform(Command::Undo);
    }
    assert!((50..95).contains(&fills.len()), "{}", fills.len());
}

#[test]
fn small_edits_of_a_big_pattern_share_its_memory() {
    let mut viewer = showing(Pattern::default());
    viewer.perform(soup(2048, 2048));
    viewer.perform(View::SetScale(8.0));
    viewer.perform(View::Settle);
    let alone = CellSet::memory_use([&viewer.cells()]);
    for x in 0..100 {
        viewer.drag(&[(x * 9, 0)]);
    }
    assert_eq!(viewer.next_undo(), Some("drawing"));
    assert!(viewer.board().measured_bytes() < alone * 3 / 2);
}
