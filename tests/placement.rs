//! The algebra of placements, and what they do to objects and their lanes.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sparselife::analysis::{Analyser, Lane, Object};
use sparselife::library::Library;
use sparselife::{Cell, Orientation, Pattern, Placement, Universe};

fn placement(reach: i64, most_delay: i64) -> impl Strategy<Value = Placement> {
    let parts = (
        select(&Orientation::ALL[..]),
        -reach..reach,
        -reach..reach,
        -most_delay..most_delay,
    );
    parts.prop_map(|(orientation, x, y, delay)| Placement::new(orientation, Cell::new(x, y), delay))
}

fn any_placement() -> impl Strategy<Value = Placement> {
    placement(1 << 60, 1 << 60)
}

fn only_object(pattern: &Pattern) -> Object {
    let census = Analyser::new().census(pattern).unwrap();
    assert_eq!(census.objects().count(), 1);
    census.objects().next().unwrap().clone()
}

fn preset(name: &str) -> Object {
    only_object(Library::presets().require(name).unwrap().pattern())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn placements_are_a_group(a in any_placement(), b in any_placement(), c in any_placement()) {
        prop_assert_eq!(a.then(b).then(c), a.then(b.then(c)));
        prop_assert_eq!([a.then(Placement::IDENTITY), Placement::IDENTITY.then(a)], [a; 2]);
        prop_assert_eq!([a.then(a.inverse()), a.inverse().then(a)], [Placement::IDENTITY; 2]);
        prop_assert_eq!(a.then(b).inverse(), b.inverse().then(a.inverse()));
        prop_assert_eq!(a.then(b).apply(c.shift()), b.apply(a.apply(c.shift())));
    }

    #[test]
    fn a_placed_object_is_its_cells_run_and_then_placed(
        name in select(&["glider", "lwss", "pentadecathlon", "eater 1"][..]),
        by in placement(1000, 40),
        generation in 40..200_u64,
    ) {
        let object = preset(name);
        let mut universe = Universe::new(&Pattern::new(object.cells()));
        universe.step(generation.checked_add_signed(-by.delay()).unwrap()).unwrap();
        let Cell { x, y } = by.shift();
        let expected = universe.cells().oriented(by.orientation()).translated(x, y).unwrap();
        let placed = object.placed(by).at(generation).unwrap();
        prop_assert_eq!(&placed.cells(), &expected);
        prop_assert_eq!(Some(placed.bounds()), expected.bounds());
        prop_assert_eq!(placed.placed(by.inverse()).at(0).unwrap().cells(), object.cells());

        // The same cells, found afresh, have the same velocity and lane.
        let found = only_object(&Pattern::new(expected).with_generation(generation));
        prop_assert_eq!(found.velocity(), placed.velocity());
        prop_assert_eq!(Lane::of(&found), Lane::of(&object.placed(by)));
    }

    #[test]
    fn only_a_ship_on_the_same_line_has_a_lag(
        name in select(&["glider", "lwss"][..]),
        by in placement(1000, 40),
        lag in -500..500_i64,
    ) {
        let leader = preset(name).placed(by);
        let lag_of = |more| Lane::of(&leader.placed(more)).unwrap().lag_behind(Lane::of(&leader).unwrap());
        prop_assert_eq!(lag_of(Placement::delayed(lag)), Some(lag.into()));
        prop_assert_eq!(lag_of(Placement::shifted((1, 2))), None);
        prop_assert_eq!(lag_of(Placement::oriented(Orientation::HalfTurn)), None);
    }
}
