//! The walls of History and Super rules, and the edges of grids.

use sparselife::analysis::index::Indexer;
use sparselife::analysis::{Kind, Sighting};
use sparselife::library::Entry;
use sparselife::{Rect, State, States};

use super::*;

const PENTADECATHLON_CELLS: &str = "2bo4bo$2ob4ob2o$2bo4bo!";

fn walled(pattern: &Pattern, (x, y): (i64, i64), (width, height): (u64, u64)) -> Pattern {
    let walls = CellSet::filled(Rect::new(x, y, width, height).unwrap());
    let map = pattern.map().with_state(&walls, State::WALL);
    pattern.clone().with_map(map)
}

fn lifespan(pattern: &Pattern) -> u64 {
    match identity(pattern) {
        Identity::Transient(fate) => fate.lifespan(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_glider_dies_at_a_wall_however_late() {
    let glider = pattern(SOUTH_EAST_GLIDER);
    for (row, expected) in [(8, 24), (5008, 20_024)] {
        for states in [States::History, States::Super] {
            let scene = walled(&glider, (row - 8, row), (20, 1)).with_states(states);
            assert_eq!(
                (identity(&scene).kind(), lifespan(&scene)),
                (Kind::Dies, expected)
            );
            assert_eq!(identity(&scene).name(), None);
            assert!(!after(&scene, expected - 1).cells().is_empty());
            assert!(after(&scene, expected).cells().is_empty());
        }
    }
    let beyond_the_budget = walled(&glider, (1 << 40, 1 << 40), (1, 1));
    let found = analyser().with_budget(2000).identify(&beyond_the_budget);
    assert_eq!(found.unwrap().kind(), Kind::Unknown);
}

#[test]
fn a_ship_is_one_just_if_no_wall_ever_changes_it() {
    let mut kinds = Vec::new();
    for (ship, column, rows) in [
        (SOUTH_EAST_GLIDER, 30, 22..39),
        ("bo2bo$o$o3bo$4o!", -40, -5..9),
    ] {
        let free = pattern(ship);
        for row in rows {
            let scene = walled(&free, (column, row), (1, 1));
            let is_unchanged =
                (70..150).all(|time| after(&scene, time).cells() == after(&free, time).cells());
            assert_eq!(
                identity(&scene).kind() == Kind::Spaceship,
                is_unchanged,
                "{row}"
            );
            kinds.push(is_unchanged);
        }
    }
    assert!(kinds.contains(&true) && kinds.contains(&false));
    let missed = walled(
        &pattern(SOUTH_EAST_GLIDER),
        ((1 << 40) + 6, 1 << 40),
        (20, 1),
    );
    assert_eq!(identity(&missed).name(), Some("Glider"));
}

#[test]
fn a_wall_stops_a_ship_on_a_tube() {
    let tube = pattern(SOUTH_EAST_GLIDER).with_topology("T0,10".parse().unwrap());
    assert_eq!(
        identity(&walled(&tube, (-50, -5), (1, 10))).kind(),
        Kind::Spaceship
    );
    assert_eq!(
        identity(&walled(&tube, (300, -5), (1, 10))).kind(),
        Kind::Dies
    );
}

#[test]
fn a_gun_whose_stream_a_wall_eats_is_no_gun() {
    let gun = pattern(GOSPER_GUN);
    assert_eq!(identity(&walled(&gun, (0, 30), (20, 1))).kind(), Kind::Gun);
    for row in [30, 200] {
        let scene = walled(&gun, (row, row), (30, 1));
        let (Identity::Transient(fate), end) = analyser().settle(&scene).unwrap() else {
            panic!("it settles");
        };
        assert!(fate.census().remainder().is_empty());
        let Identity::Periodic(whole) = identity(&end) else {
            panic!("it repeats");
        };
        assert_eq!((whole.velocity().period(), whole.apgcode()), (30, None));
    }
    for (row, is_eaten) in [(30, true), (5000, true), (-30, false)] {
        let sighting = analyser().object_at(&walled(&gun, (row, row), (30, 1)), (11, 3), 0);
        let Some(Sighting::Emitter { is_confined, .. }) = sighting.unwrap() else {
            panic!("its body is a gun's");
        };
        assert_eq!(is_confined, is_eaten);
    }
}

#[test]
fn a_rake_is_not_one_while_a_wall_is_ahead_of_it() {
    let rake = preset("space rake");
    assert_eq!(
        identity(&walled(&rake, (-200, -20), (1, 60))).kind(),
        Kind::Rake
    );
    assert_eq!(
        identity(&walled(&rake, (800, -20), (1, 60))).kind(),
        Kind::Settles
    );
}

#[test]
fn what_a_wall_or_an_edge_changes_has_no_code_or_name() {
    let free = pattern(PENTADECATHLON_CELLS);
    let untouched = walled(&free, (1, -3), (1, 1));
    assert_eq!(identity(&untouched).name(), Some("Pentadecathlon"));
    assert_counts(
        &analyser().census(&untouched).unwrap(),
        &[(PENTADECATHLON, 1)],
    );

    // The wall puts out a spark, and the table is stable only against the edge.
    let sparkless = walled(&free, (4, -3), (1, 1));
    let table = scene(&[("4o$o2bo!", 0, -10)]).with_topology("P20,20".parse().unwrap());
    for (held, period) in [(sparkless, 15), (table, 1)] {
        let census = analyser().census(&held).unwrap();
        let [tally] = census.tallies() else {
            panic!("{census:?}");
        };
        let species = tally.species();
        assert_eq!(
            (
                species.velocity().period(),
                species.apgcode(),
                species.name()
            ),
            (period, None, None)
        );
        assert_eq!(identity(&held).name(), None);
        for time in 0..period {
            assert_eq!(&forecast(&census, time), after(&held, time).cells());
            assert!(tally.objects()[0].is_intact(&after(&held, time)));
        }
    }
}

#[test]
fn a_block_beside_a_wall_is_no_object() {
    let block = analyser().census(&pattern(BLOCK)).unwrap();
    let scene = walled(&pattern(BLOCK), (2, 0), (1, 1));
    assert_eq!(
        analyser().census(&scene).unwrap().remainder(),
        scene.cells()
    );
    assert!(!block.objects().next().unwrap().is_intact(&scene));
}

#[test]
fn a_dead_state_of_super_beside_a_wall_holds_back_a_birth() {
    let read = |body: &str| {
        let text = format!("x = 3, y = 4, rule = LifeSuper\n{body}!");
        format::read(text.as_bytes()).unwrap().pattern
    };
    let (usual, odd) = (read("3A2$.F"), read("3A$.H$.F"));
    assert_ne!(after(&usual, 1).cells(), after(&odd, 1).cells());
    assert_eq!((identity(&odd).kind(), lifespan(&odd)), (Kind::Dies, 2));
    assert_eq!(identity(&usual).kind(), Kind::Oscillator);
}

#[test]
fn the_objects_of_a_soup_among_walls_foretell_its_future() {
    for seed in 0..40 {
        let soup = |side: u64, density| {
            let corner = -(side as i64) / 2;
            CellSet::soup(
                Rect::new(corner, corner, side, side).unwrap(),
                density,
                seed,
            )
            .unwrap()
        };
        let start = Pattern::new(soup(12, 0.4));
        let map = start.map().with_state(&soup(120, 0.003), State::WALL);
        let start = start.with_map(map);
        let Identity::Transient(fate) = identity(&start) else {
            panic!("{start:?} settles");
        };
        for time in [0, 1, 7, 3000].map(|later| fate.lifespan() + later) {
            assert_eq!(
                &forecast(fate.census(), time),
                after(&start, time).cells(),
                "{seed}"
            );
        }
    }
}

#[test]
fn the_index_tells_the_same_cells_apart_by_their_walls() {
    let glider = pattern(SOUTH_EAST_GLIDER);
    let patterns = [
        walled(&glider, (0, 8), (20, 1)),
        walled(&glider, (0, -8), (20, 1)),
        glider,
    ];
    let mut indexer = Indexer::new(&patterns.map(Entry::new));
    (indexer.advance(&analyser(), std::time::Duration::MAX, &|_| {})).unwrap();
    let kinds = [0, 1, 2].map(|place| indexer.index().get(place).unwrap().kind());
    assert_eq!(kinds, [Kind::Dies, Kind::Spaceship, Kind::Spaceship]);
}
