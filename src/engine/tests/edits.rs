//! Engines that are edited in place, and asked for their cells again and again.

use super::*;

/// A field of blinkers, pulsars and blocks with a soup in it, large enough for copies to be kept.
fn ash(seed: u64) -> CellSet {
    let pulsar = crate::format::read(b"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401").unwrap();
    let objects = [
        CellSet::from_cells([(0, 0), (1, 0), (2, 0)]).unwrap(),
        CellSet::filled(Rect::new(0, 0, 2, 2).unwrap()),
        CellSet::filled(Rect::new(0, 0, 2, 2).unwrap()),
        pulsar.pattern.cells().clone(),
    ];
    (0..196).fold(soup(-30, -30, 24, seed), |all, place| {
        let object = &objects[place as usize % 11 % 4];
        all.union(&object.translated(place % 14 * 67, place / 14 * 71).unwrap())
    })
}

/// Generations to run, and then perhaps the corner and side of a patch to flip.
type Stroke = (u64, Option<(i64, i64, u64)>);

fn strokes() -> impl Strategy<Value = Vec<Stroke>> {
    let patch = prop::option::weighted(0.6, (-40..90_i64, -40..90_i64, 1..9_u64));
    prop::collection::vec((prop_oneof![0..3_u64, 0..14_u64, Just(6)], patch), 4..24)
}

/// Returns how many edits each of tiles and HashLife took in place.
fn edit_and_compare(start: &Pattern, strokes: &[Stroke]) -> [usize; 2] {
    let on = |engine, set| loaded(start, Options::new().with_engine(engine), set);
    let mut plain = on(Engine::Cells, InstructionSet::Baseline);
    let mut others = [
        on(Engine::Tiles, InstructionSet::best()),
        on(Engine::HashLife, InstructionSet::best()),
        on(Engine::Tiles, InstructionSet::Baseline),
        on(Engine::Streams, InstructionSet::best()),
    ];
    let mut in_place = [0; 4];
    for &(generations, patch) in strokes {
        let mut expected = run(&mut plain, generations);
        for runner in &mut others {
            assert_eq!(run(runner, generations), expected);
        }
        let Some((x, y, side)) = patch else { continue };
        let patch = soup(x, y, side, side + generations).inside(start.topology().area());
        expected = expected.live().symmetric_difference(&patch).into();
        plain.load(&expected, 0, &Progress::new()).unwrap();
        for (runner, count) in others.iter_mut().zip(&mut in_place) {
            runner.flip(&patch);
            match runner.is_loaded() {
                true => *count += 1,
                false => runner.load(&expected, 0, &Progress::new()).unwrap(),
            }
            assert_eq!(run(runner, 0), expected);
        }
    }
    [in_place[0], in_place[1]]
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn edits_and_copies_keep_up_with_a_settled_field(seed: u64, strokes in strokes()) {
        let [on_tiles, _] = edit_and_compare(&Pattern::new(ash(seed)), &strokes);
        prop_assert_eq!(on_tiles, strokes.iter().filter(|(_, patch)| patch.is_some()).count());
    }

    #[test]
    fn edits_hold_in_any_rule_and_on_any_grid(
        rule in rules(),
        grid in prop::sample::select(vec!["", "", "T150,140", "P150,140", "K150*,140"]),
        seed: u64,
        strokes in strokes(),
    ) {
        let start = pattern(soup(-20, -20, 40, seed), rule, grid.parse().unwrap());
        edit_and_compare(&start, &strokes[..4]);
    }
}

#[test]
fn a_tree_takes_an_edit_within_it_in_place() {
    let strokes = [(8, Some((50, 50, 5))), (8, Some((-9000, 0, 5))), (8, None)];
    assert_eq!(edit_and_compare(&Pattern::new(ash(1)), &strokes), [2, 1]);
}

#[test]
fn a_copy_of_a_settled_field_shares_all_that_has_not_changed() {
    let options = Options::new().with_engine(Engine::Tiles);
    let mut runner = loaded(&Pattern::new(ash(3)), options, InstructionSet::best());
    let (before, after) = (run(&mut runner, 25), run(&mut runner, 6));
    assert!(before != after);
    assert!(after.live().memory_beyond(before.live()) * 4 < after.memory_use());
}

#[test]
fn the_count_is_right_in_every_generation_as_tiles_sleep_wake_and_are_swept() {
    for (seed, instructions) in (3..).step_by(8).zip(InstructionSet::all()) {
        let start = Pattern::new(ash(seed).union(&soup(-300, -300, 60, seed)));
        let mut tiles = loaded(
            &start,
            Options::new().with_engine(Engine::Tiles),
            instructions,
        );
        for turn in 0..6000 {
            let mut generations = [1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 3, 6, 12][turn % 13];
            tiles
                .advance(&mut generations, 0, &Progress::new())
                .unwrap();
            assert_eq!(
                tiles.count(),
                Some(tiles.summary().population),
                "turn {turn}"
            );
            if turn % 1000 == 999 {
                tiles.flip(&soup(60, 60, 8, seed));
            }
        }
    }
}
