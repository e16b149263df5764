//! The fast count against the careful one.

use proptest::prelude::*;

use super::{Patience, Settler, Unsettled};
use crate::analysis::identify::{identify, shortcut};
use crate::analysis::run::Run;
use crate::analysis::{Analyser, Identity};
use crate::grid::{Budget, Cell, Rect};
use crate::library::Library;
use crate::pattern::{CellSet, Orientation, Pattern};
use crate::rule::Binary;
use crate::universe::Universe;

/// The lifespan, and every object's code and cells.
type Ending = (u64, Vec<(String, Vec<Cell>)>);

fn ending(identity: Identity) -> Option<Ending> {
    let Identity::Transient(transient) = identity else {
        return None;
    };
    let objects = transient.census().objects();
    let described = objects.map(|object| {
        (
            object.species().apgcode().unwrap().into(),
            object.shape().to_vec(),
        )
    });
    Some((transient.lifespan(), described.collect()))
}

/// Returns whether the fast count had an answer.
#[track_caller]
fn check(pattern: &Pattern) -> bool {
    let analyser = Analyser::new();
    let run = || Run::new(pattern, analyser.limits(), analyser.effort()).unwrap();
    let Some((fast, _)) = shortcut(&mut run()).unwrap() else {
        return false;
    };
    let (careful, _) = identify(&mut run()).unwrap();
    assert_eq!(ending(fast), ending(careful), "{pattern:?}");
    true
}

fn preset(name: &str) -> CellSet {
    Library::presets()
        .require(name)
        .unwrap()
        .pattern()
        .cells()
        .clone()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(17),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

#[test]
fn soups_end_as_the_careful_analysis_says_in_many_rules() {
    for rule in [
        "B3/S23",
        "B36/S23",
        "B3678/S34678",
        "B368/S245",
        "B36/S125",
        "B3/S12",
        "B2-a/S12",
        "B3-j6/S23-q",
        "B2/S34H",
        "B3/S023V",
    ] {
        let is_answered = |&seed: &u64| {
            let soup = CellSet::soup(Rect::new(-40, 900, 16, 16).unwrap(), 0.5, seed).unwrap();
            check(
                &Pattern::new(soup)
                    .with_rule(rule.parse().unwrap())
                    .with_generation(seed),
            )
        };
        assert!((0..40).filter(is_answered).count() >= 36, "{rule}");
    }
}

#[test]
fn what_needs_its_neighbour_stays_whole_and_what_does_not_is_split() {
    let spark = CellSet::from_cells([(-50, -50)]).unwrap();
    let bi_block = crate::format::read(b"2ob2o$2ob2o!")
        .unwrap()
        .pattern
        .cells()
        .clone();
    let named = [
        "aircraft carrier",
        "pulsar",
        "pentadecathlon",
        "figure eight",
        "queen bee shuttle",
    ];
    for cells in named.map(preset).into_iter().chain([bi_block]) {
        assert!(check(&Pattern::new(cells.union(&spark))));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Each ship is aimed to pass the origin at about the same time, so that some collide long after
    /// they were lifted, and others only graze.
    #[test]
    fn ships_that_were_lifted_still_meet_each_other_and_what_lies_ahead(
        ships in prop::collection::vec((0..4_usize, 0..8_usize, -9..9_i64, -9..9_i64), 1..4),
        target in prop::sample::select(vec!["block", "pentadecathlon", "r-pentomino"]),
        (time, aside) in (20..120_i64, 0..30_i64),
    ) {
        let mut cells = preset(target).translated(aside, 0).unwrap();
        for (kind, turn, dx, dy) in ships {
            let ship = preset(["glider", "glider", "lwss", "hwss"][kind]).oriented(Orientation::ALL[turn]);
            let mut flight = Universe::new(&Pattern::new(ship.clone()));
            flight.step(4).unwrap();
            let (from, to) = (ship.bounds().unwrap(), flight.bounds().unwrap());
            let start = |from: i64, to: i64| (from - to) * time - from;
            let (x, y) = (start(from.left(), to.left()), start(from.top(), to.top()));
            cells = cells.union(&ship.translated(x + dx, y + dy).unwrap());
        }
        let pattern = Pattern::new(cells);
        let has_settled = |identity| ending(identity).is_some_and(|(lifespan, _)| lifespan == 0);
        prop_assert!(check(&pattern) || has_settled(Analyser::new().identify(&pattern).unwrap()));
    }
}

#[test]
fn a_stream_is_given_up_as_a_guns_and_a_volley_on_many_lanes_is_not() {
    let patience = Patience {
        generations: 100_000,
        work: u64::MAX,
        busy_windows: usize::MAX,
        fleets: usize::MAX,
    };
    let mut settler = Settler::new(Binary::LIFE, &Budget::default());
    let mut objects_of = |count: i64, (dx, dy): (i64, i64)| {
        let glider = move |n| {
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x + n * dx, y + n * dy))
        };
        let ash = settler
            .settle((0..count).flat_map(glider), patience)
            .unwrap();
        ash.map(|ash| ash.objects().count())
    };
    assert_eq!(objects_of(20, (40, 40)), Err(Unsettled::Doubtful));
    assert_eq!(objects_of(7, (40, 40)), Ok(7));
    assert_eq!(objects_of(20, (40, 0)), Ok(20));
}
