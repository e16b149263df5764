//! Collisions, and parts that are fitted to streams by them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sparselife::analysis::names::Names;
use sparselife::analysis::{Analyser, Identity, Object};
use sparselife::construct::{Fit, Fits, Misfit, Part, Traffic};
use sparselife::library::Library;
use sparselife::search::collide::{Collider, Collision, Wanted, object_in};
use sparselife::{
    Budget, Cell, CellSet, Engine, Options, Orientation, Pattern, Rect, Rule, State, Universe,
    words,
};

fn preset(name: &str) -> Pattern {
    Library::presets().require(name).unwrap().pattern().clone()
}

fn object(pattern: &Pattern) -> Object {
    object_in(pattern, Analyser::DEFAULT_BUDGET, &Budget::default())
        .unwrap()
        .0
}

fn collider() -> Collider {
    Collider::new(Rule::LIFE, &Budget::default()).unwrap()
}

fn collide(target: &str, ship: &str, wanted: &Wanted) -> Vec<Collision> {
    collider()
        .all(&object(&preset(target)), &object(&preset(ship)), wanted)
        .unwrap()
        .0
}

fn evolved(cells: &CellSet, generations: u64) -> CellSet {
    let mut universe = Universe::new(&Pattern::new(cells.clone()));
    universe.step(generations).unwrap();
    universe.cells()
}

#[test]
fn the_known_numbers_of_collisions_come_out() {
    let counts = |target: &str, results: &[&str]| {
        let all = collide(target, "glider", &Wanted::default());
        let count = |result: &&str| {
            all.iter()
                .filter(|it| words::result(it, &Default::default()) == *result)
                .count()
        };
        (all.len(), results.iter().map(count).collect::<Vec<_>>())
    };
    let results = ["Nothing", "Block", "4 × Beehive", "Pond", "Eater 1"];
    assert_eq!(counts("glider", &results), (71, vec![28, 6, 5, 2, 1]));
    assert_eq!(counts("block", &["Nothing"]), (6, vec![3]));
    assert_eq!(counts("blinker", &["Nothing"]), (12, vec![3]));
}

#[test]
fn known_parts_turn_and_eat_gliders_with_their_repeat_times_and_colours() {
    for (part, effect, repeat_time) in [
        ("snark", "turns it 90°, keeping its colour", 43),
        ("buckaroo", "turns it 90°, keeping its colour", 30),
        ("p8 bouncer", "turns it 90°, changing its colour", 24),
        ("eater 1", "eats it", 14),
    ] {
        let survived = collide(part, "glider", &Wanted::SURVIVED);
        let times = survived
            .iter()
            .filter(|it| words::effect(it, "it", &Names::default()) == effect)
            .filter_map(|it| it.repeat_time);
        assert_eq!(times.min(), Some(repeat_time), "{part}");
    }
    assert!(collide("block", "glider", &Wanted::SURVIVED).is_empty());
}

#[test]
fn every_collision_replays_to_its_census_and_lifespan() {
    for (target, ship) in [
        ("glider", "glider"),
        ("toad", "glider"),
        ("eater 1", "lwss"),
        ("lwss", "glider"),
    ] {
        for collision in collide(target, ship, &Wanted::default()) {
            let start = collision.pattern(&Budget::default()).unwrap();
            let lifespan = collision.lifespan.unwrap();
            let census = |generations| {
                let state = Pattern::new(evolved(start.cells(), generations));
                let census = Analyser::new().census(&state).unwrap();
                assert!(census.remainder().is_empty());
                let tallies = census.tallies().iter();
                tallies
                    .map(|it| {
                        (
                            it.species().apgcode().unwrap().into(),
                            it.objects().len() as u64,
                        )
                    })
                    .collect::<BTreeSet<(String, _)>>()
            };
            let stated = collision
                .objects
                .iter()
                .map(|it| (it.apgcode.clone(), it.count))
                .collect();
            assert_eq!(census(lifespan + 1000), stated, "{start:?}");
            let identity = Analyser::new().identify(&start).unwrap();
            assert!(matches!(identity, Identity::Transient(fate) if fate.lifespan() == lifespan));
        }
    }
}

/// Brute force: every ship in a wide ring, in every phase, run beside the target until they differ.
#[test]
fn no_collision_is_missed_and_none_is_listed_twice() {
    let canonical = |cells: &CellSet| {
        let turned = Orientation::ALL.map(|turn| {
            let mut list: Vec<Cell> = cells
                .oriented(turn)
                .moved_to((0, 0))
                .unwrap()
                .iter()
                .collect();
            list.sort();
            list
        });
        turned.into_iter().min().unwrap()
    };
    let film = |cells: &CellSet| {
        (0..100)
            .map(|time| evolved(cells, time))
            .collect::<Vec<_>>()
    };
    for (target, ship) in [("beacon", "lwss"), ("boat", "glider")] {
        let (targets, mut expected) = (film(preset(target).cells()), BTreeSet::new());
        for turn in Orientation::ALL {
            let ships = film(
                &preset(ship)
                    .cells()
                    .oriented(turn)
                    .moved_to((0, 0))
                    .unwrap(),
            );
            let ring = (-13..=13).flat_map(|x| (-13..=13).map(move |y| (x, y)));
            for ((x, y), phase) in ring
                .filter(|&(x, y): &(i64, i64)| x.abs().max(y.abs()) >= 12)
                .flat_map(|it| [(it, 0), (it, 1)])
            {
                let apart = |time: usize| {
                    targets[time].union(&ships[time + phase].translated(x, y).unwrap())
                };
                let mut universe = Universe::new(&Pattern::new(apart(0)));
                let mut differs = |time: &usize| {
                    universe
                        .step(1)
                        .map(|()| universe.cells() != apart(time + 1))
                        .unwrap()
                };
                expected.extend(
                    (0..90)
                        .find(&mut differs)
                        .map(|time| canonical(&apart(time))),
                );
            }
        }
        let listed = collide(target, ship, &Wanted::default());
        let at_contact = |it: &Collision| {
            canonical(&evolved(it.pattern(&Budget::default()).unwrap().cells(), 8))
        };
        assert_eq!(
            listed.iter().map(at_contact).collect::<BTreeSet<_>>(),
            expected,
            "{target}"
        );
        assert_eq!(listed.len(), expected.len());
    }
}

#[test]
fn a_glider_that_shows_the_part_at_work_is_run_out_first() {
    let turning = collide("snark", "glider", &Wanted::SURVIVED)
        .into_iter()
        .find(|it| it.angles() == [90]);
    let shown = turning.unwrap().pattern(&Budget::default()).unwrap();
    let (part, had_ships) =
        object_in(&shown, Analyser::DEFAULT_BUDGET, &Budget::default()).unwrap();
    assert!(had_ships);
    assert_eq!(
        &part.set_after(0, &Budget::default()).unwrap(),
        preset("snark").cells()
    );
    for name in ["r-pentomino", "Gosper glider gun", "diehard"] {
        assert!(object_in(&preset(name), Analyser::DEFAULT_BUDGET, &Budget::default()).is_err());
    }
}

fn held(name: &str) -> Part {
    let cells = preset(name).cells().clone();
    let centre = cells.bounds().unwrap().centre();
    Part::new(object(&Pattern::new(
        cells.translated(-centre.x, -centre.y).unwrap(),
    )))
}

fn fit(part: &Part, scene: &CellSet, pointer: Cell) -> Fits {
    let (scene, area) = (Pattern::new(scene.clone()), part.surroundings(pointer));
    let traffic = Traffic::through(&scene, area, &Budget::default()).unwrap();
    part.fit_to(&traffic, pointer, &collider()).unwrap()
}

/// A cell on a gun's stream, so many cells on, and the gun's period.
fn on_stream(gun: &CellSet, cells: i64) -> (Cell, u64) {
    let Identity::Emitter(gun) = Analyser::new()
        .identify(&Pattern::new(gun.clone()))
        .unwrap()
    else {
        panic!("it is a gun");
    };
    let (from, way) = (
        gun.streams()[0].position(),
        gun.streams()[0].species().velocity(),
    );
    (
        Cell::new(from.x + way.dx() * cells, from.y + way.dy() * cells),
        gun.velocity().period(),
    )
}

#[test]
fn a_part_that_does_not_fit_says_why() {
    let gun = preset("Gosper glider gun").cells().clone();
    let misfit = |name, cells| {
        fit(&held(name), &gun, on_stream(&gun, cells).0)
            .misfit
            .map(|it| it.0)
    };
    assert_eq!(
        misfit("snark", 40),
        Some(Misfit::TooSlow {
            repeat_time: 43,
            spacing: 30
        })
    );
    assert_eq!(
        misfit("p8 bouncer", 40),
        Some(Misfit::OutOfStep {
            period: 8,
            spacing: 30
        })
    );
    assert_eq!(misfit("beehive", 40), Some(Misfit::Fragile));
    assert_eq!(misfit("eater 1", 40), None);
    // Behind the gun the lane goes on, but no glider does.
    assert!(
        fit(&held("eater 1"), &gun, on_stream(&gun, -30).0)
            .all
            .is_empty()
    );
}

#[test]
fn a_snapped_part_still_works_50_periods_later() {
    let pairs = [
        ("eater 1", "Gosper glider gun"),
        ("eater 2", "Gosper glider gun"),
        ("buckaroo", "Gosper glider gun"),
        ("snark", "Simkin glider gun"),
        ("p8 bouncer", "Simkin glider gun"),
        ("boojum reflector", "AK-94"),
    ];
    let pairs = pairs.map(|(part, gun)| (held(part), preset(gun)));
    let cases = (
        0..pairs.len(),
        0..8_usize,
        0..500_u64,
        45..90_i64,
        -4..4_i64,
        0..12_usize,
    );
    let mut runner = proptest::test_runner::TestRunner::new(ProptestConfig {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(18),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    });
    let fitted = std::cell::Cell::new(0);
    let outcome = runner.run(&cases, |(pair, turn, age, distance, aside, choice)| {
        let (part, gun) = &pairs[pair];
        let gun = gun.cells().oriented(Orientation::ALL[turn]);
        let ((pointer, period), scene) = (on_stream(&gun, distance), evolved(&gun, age));
        let fits = fit(part, &scene, Cell::new(pointer.x + aside, pointer.y)).all;
        let Some(fit) = fits.get(choice % fits.len().max(1)) else {
            return Ok(());
        };
        fitted.set(fitted.get() + 1);
        let ships = u128::from(fit.collision.ships);
        let period = period * ships as u64;
        let placed = fit
            .collision
            .target
            .set_after(0, &Budget::default())
            .unwrap();
        let time = (fit.contact as u64).next_multiple_of(period) + 50 * period;
        let [now, next] = [time, time + period].map(|time| evolved(&scene.union(&placed), time));
        let around = placed
            .bounds()
            .unwrap()
            .union(gun.bounds().unwrap())
            .grown(10);
        prop_assert_eq!(now.inside(around), next.inside(around));
        // The stream that came has ended, and each ship that the collision sends on has made one.
        let growth = |scene: &CellSet| {
            evolved(scene, time + 4 * period).population() - evolved(scene, time).population()
        };
        let expected = growth(&scene) + 20 * fit.collision.leaving.len() as u128 - 20 * ships;
        prop_assert_eq!(growth(&scene.union(&placed)), expected);
        prop_assert!(now.intersection(&placed).population() * 2 > placed.population());
        Ok(())
    });
    outcome.unwrap();
    assert!(fitted.get() >= 45, "{}", fitted.get());
}

fn read(text: &str) -> Pattern {
    sparselife::format::read(text.as_bytes()).unwrap().pattern
}

/// Brute force on the plain engine: whether so many ships leave the target and what each should.
fn takes(collision: &Collision, ships: i64, spacing: i64) -> bool {
    let budget = Budget::default();
    let stream = |objects: &[Object], time: i64| {
        let each = |place| objects.iter().map(move |it| (it, time - place * spacing));
        let cells = (0..ships)
            .flat_map(each)
            .map(|(it, time)| it.set_after(time, &budget).unwrap());
        cells.fold(
            collision.target.set_after(time, &budget).unwrap(),
            |all, one| all.union(&one),
        )
    };
    let start = Pattern::new(stream(std::slice::from_ref(&collision.ship), -40));
    let mut universe = Universe::with_options(&start, Options::new().with_engine(Engine::Cells));
    let end = ships * spacing + collision.lifespan.unwrap() as i64 + 100;
    universe.step((end + 40) as u64).unwrap();
    universe.cells() == stream(&collision.leaving, end)
}

#[test]
fn a_repeat_time_holds_for_any_number_of_ships_and_is_the_least_that_does() {
    for part in [
        "pentadecathlon",
        "snark",
        "eater 1",
        "eater 2",
        "p8 bouncer",
    ] {
        for collision in collide(part, "glider", &Wanted::SURVIVED) {
            let Some(least) = collision.repeat_time.map(|time| time as i64) else {
                continue;
            };
            let period = collision.target.velocity().period() as i64;
            let holds = |spacing| {
                [1, 2, 3, 4, 5, 6, 11]
                    .iter()
                    .all(|&ships| takes(&collision, ships, spacing))
            };
            let mut spacings = (least..=least + 30).step_by(period as usize);
            assert_eq!(spacings.find(|&spacing| !holds(spacing)), None, "{part}");
            assert!(least == period || !holds(least - period), "{part}");
        }
    }
}

#[test]
fn a_reaction_that_takes_three_gliders_but_not_two_has_no_such_repeat_time() {
    let two = read(
        "#CXRLE Pos=0,0\nx = 15, y = 16\n\
        2bo$obo$boo2$4bobo$5boo$5bo7$2bo2boboobo2bo$boo2bo4bo2boo$2bo2boboobo2bo!",
    );
    let part = two.cells().inside(Rect::new(0, 10, 20, 10).unwrap());
    assert_eq!(evolved(&part, 600), part);
    assert_ne!(evolved(two.cells(), 600), part);
    let survived = collide("pentadecathlon", "glider", &Wanted::SURVIVED);
    let mut fickle = survived
        .iter()
        .filter(|it| takes(it, 3, 15) && !takes(it, 2, 15));
    assert_eq!(fickle.next().unwrap().repeat_time, Some(30));
    assert!(fickle.next().is_none());
}

#[test]
fn a_targets_walls_take_part_in_its_collisions() {
    let target = read("x = 4, y = 2, rule = LifeHistory\n2A.F$2A!");
    let all = (collider().all(
        &object(&target),
        &object(&preset("glider")),
        &Wanted::default(),
    ))
    .unwrap();
    // Alone, a block has six collisions and survives none.
    assert!(all.0.len() > 6 && all.0.iter().any(|it| it.survives));
    for collision in all.0 {
        let start = collision.pattern(&Budget::default()).unwrap();
        assert_eq!(start.map().cells_in(State::WALL).population(), 1);
        let mut universe = Universe::new(&start);
        universe.step(collision.lifespan.unwrap() + 400).unwrap();
        let census = Analyser::new().census(&universe.to_pattern()).unwrap();
        let stated: u64 = collision.objects.iter().map(|it| it.count).sum();
        assert_eq!(census.objects().count() as u64, stated);
        assert!(!collision.survives || universe.cells() == *target.cells());
    }
}

const BUCKAROO_INTO_GUN: &str = "#CXRLE Pos=0,0\nx = 45, y = 20\n\
    24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o3$\
    32bo$32b2o$27b2o4b2o$27b2o4b3o7b2o$27b2o4b2o8b2o$24b2o6b2o$23bobo6bo$23bo$22b2o!";

#[test]
fn a_turn_is_offered_only_where_the_turned_stream_gets_away() {
    let (sample, top) = (read(BUCKAROO_INTO_GUN), Rect::new(0, 0, 45, 10).unwrap());
    let (gun, eaten) = (sample.cells().inside(top), sample.cells().outside(top));
    let pointer = eaten.bounds().unwrap().centre();
    let part = Part::new(object(&Pattern::new(
        eaten.translated(-pointer.x, -pointer.y).unwrap(),
    )));
    let mut turns = 0;
    for pointer in [pointer, on_stream(&gun, 12).0, on_stream(&gun, 20).0] {
        for fit in fit(&part, &gun, pointer).all {
            let placed = fit
                .collision
                .target
                .set_after(0, &Budget::default())
                .unwrap();
            assert_ne!(placed, eaten);
            if !fit.is_blocked {
                // In one place it makes a block of every other glider, which the next glider clears away.
                let [early, late] = [3000, 3060].map(|time| evolved(&gun.union(&placed), time));
                let sent = fit.collision.leaving.len() as u128;
                assert_eq!(late.population(), early.population() + 10 * sent);
                turns += sent;
            }
        }
    }
    assert!(turns > 0);
}

#[test]
fn a_far_wall_blocks_a_turned_stream() {
    let (gun, part) = (preset("Gosper glider gun"), held("buckaroo"));
    let pointer = on_stream(gun.cells(), 40).0;
    let open = fit(&part, gun.cells(), pointer).all.remove(0);
    assert!(!open.is_blocked);
    for flight in [200, 1_000_000] {
        let wall = CellSet::filled(
            open.collision.leaving[0]
                .bounds_after(open.contact + flight)
                .grown(3),
        );
        let scene = gun
            .clone()
            .with_map(gun.map().with_state(&wall, State::WALL));
        let area = part.surroundings(pointer);
        let traffic = Traffic::through(&scene, area, &Budget::default()).unwrap();
        let fits = part.fit_to(&traffic, pointer, &collider()).unwrap().all;
        let cells = |fit: &Fit| {
            fit.collision
                .target
                .set_after(0, &Budget::default())
                .unwrap()
        };
        assert!(!fits.is_empty());
        assert!(
            fits.iter()
                .all(|fit| fit.is_blocked || cells(fit) != cells(&open))
        );
    }
}
