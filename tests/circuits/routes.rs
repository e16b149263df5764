use sparselife::analysis::{Analyser, Identity};
use sparselife::construct::{BuildError, Goal, NoRoute, Wiring, gun, route};
use sparselife::library::Entry;
use sparselife::{Orientation, Rect, State};

use super::*;

fn wired(scene: &CellSet, target: &CellSet, generation: Option<u64>) -> Result<Wiring, BuildError> {
    route(
        &Pattern::new(scene.clone()),
        None,
        &Goal::Glider(target.clone(), generation),
        &[],
        &budget(),
    )
}

fn why_not(scene: &CellSet, target: &CellSet, generation: Option<u64>) -> NoRoute {
    match wired(scene, target, generation) {
        Err(BuildError::NoRoute(cause)) => cause,
        other => panic!("{:?}", other.map(|wiring| wiring.parts)),
    }
}

fn glider(orientation: Orientation, x: i64, y: i64) -> CellSet {
    at(&preset("glider").oriented(orientation), x, y)
}

fn gun_and_cell_on_its_lane() -> (CellSet, Cell) {
    let running = gun(97, &[], &budget()).unwrap().pattern.cells().clone();
    let first = evolved(&running, 5 * 97).difference(&evolved(&running, 4 * 97));
    (running, first.bounds().unwrap().top_left())
}

/// Whether just these cells are there, with no others beside them.
fn shows(cells: &CellSet, glider: &CellSet) -> bool {
    cells.inside(glider.bounds().unwrap().grown(1)) == *glider
}

/// A route for a single glider leaves nothing but the parts, what stood there, and that glider.
#[track_caller]
fn assert_arrives(standing: &CellSet, target: &CellSet, generation: u64) -> Wiring {
    let scene = standing.union(&preset("glider"));
    let wiring = wired(&scene, target, Some(generation)).unwrap();
    assert_eq!(wiring.arrival, generation);
    let expected = standing.union(&wiring.cells).union(&evolved(target, 1000));
    assert_eq!(
        evolved(&scene.union(&wiring.cells), generation + 1000),
        expected
    );
    wiring
}

#[test]
fn all_16_classes_are_reached_straight_on_and_round_a_corner() {
    let turns = [Orientation::Identity, Orientation::FlipX];
    for (turn, colour, timing) in turns
        .into_iter()
        .flat_map(|turn| (0..16).map(move |class| (turn, class / 8, class % 8)))
    {
        let wiring = assert_arrives(
            &CellSet::new(),
            &glider(turn, 300 + colour, -200),
            9000 + timing as u64,
        );
        assert!(wiring.cells.population() <= 500);
    }
}

#[test]
fn a_glider_that_is_on_course_needs_no_part_and_a_turn_needs_one() {
    let scene = preset("glider");
    assert!(
        assert_arrives(&CellSet::new(), &evolved(&scene, 403), 403)
            .cells
            .is_empty()
    );
    let fewest = [0, 1].map(|colour| {
        wired(&scene, &glider(Orientation::FlipX, colour, 300), None)
            .unwrap()
            .parts
    });
    assert!(fewest.contains(&vec![("Snark".into(), 1)]), "{fewest:?}");
}

#[test]
fn a_route_goes_round_what_stands_on_the_lane_and_between_blocks() {
    let field = (0..6).flat_map(|x| (0..6).map(move |y| (x, y)));
    let standing = field.fold(at(&preset("loaf"), 90, 90), |all, (x, y)| {
        all.union(&at(&preset("block"), 150 + 70 * x, -100 + 67 * y))
    });
    assert_arrives(&standing, &glider(Orientation::Identity, 700, 700), 12_345);
}

#[test]
fn a_route_may_be_a_million_million_generations_long() {
    assert_arrives(
        &CellSet::new(),
        &glider(Orientation::FlipY, -5_000_000, 77),
        1_000_000_000_001,
    );
}

#[test]
fn every_glider_of_a_stream_of_period_90_or_more_arrives() {
    for (period, generation) in [
        (90, 7001),
        (91, 7002),
        (95, 7000),
        (120, 7003),
        (120, 7004),
        (256, 7005),
        (256, 7006),
    ] {
        let scene = evolved(gun(period, &[], &budget()).unwrap().pattern.cells(), 300);
        let target = glider(Orientation::FlipX, -600, 411);
        let whole = scene.union(&wired(&scene, &target, Some(generation)).unwrap().cells);
        for rounds in [0, 1, 200] {
            assert!(
                shows(&evolved(&whole, generation + rounds * period), &target),
                "{period}"
            );
        }
        let [early, late] =
            [100, 101].map(|rounds| evolved(&whole, generation + rounds * period).population());
        assert_eq!(late, early + 5);
    }
}

#[test]
fn a_dense_stream_gets_its_lane_if_any_time_will_do() {
    for (name, period) in [("Gosper glider gun", 30), ("new gun", 46)] {
        let scene = preset(name);
        let targets = [0, 1].map(|colour| glider(Orientation::HalfTurn, -300 + colour, -150));
        let routes = Vec::from_iter(
            targets
                .iter()
                .filter_map(|target| Some((target, wired(&scene, target, None).ok()?))),
        );
        assert!(!routes.is_empty(), "{name}");
        for (target, wiring) in routes {
            assert_eq!(wiring.spacing, Some(period));
            assert!(shows(
                &evolved(&scene.union(&wiring.cells), wiring.arrival + 100 * period),
                target
            ));
        }
    }
}

#[test]
fn too_soon_names_a_generation_that_would_do() {
    let target = glider(Orientation::FlipX, -200, 150);
    let NoRoute::TooSoon { earliest } = why_not(&preset("glider"), &target, Some(100)) else {
        panic!("it is too soon");
    };
    assert!((800..1500).contains(&earliest), "{earliest}");
    assert_arrives(&CellSet::new(), &target, earliest);
}

#[test]
fn a_stream_can_be_too_dense_and_a_grid_too_small() {
    let target = glider(Orientation::FlipX, -200, 150);
    assert!(matches!(
        why_not(&train(6, 17), &target, None),
        NoRoute::TooDense { spacing: 17, .. }
    ));

    let narrow = Pattern::new(preset("glider")).with_topology("P24,24".parse().unwrap());
    let goal = Goal::Glider(glider(Orientation::HalfTurn, 5, -5), None);
    assert!(matches!(
        route(&narrow, None, &goal, &[], &budget()),
        Err(BuildError::NoRoute(NoRoute::NoRoom))
    ));
}

#[test]
fn a_wall_all_round_the_goal_leaves_no_room() {
    let target = glider(Orientation::Identity, 300, 100);
    let around = target.bounds().unwrap();
    let ring = CellSet::filled(around.grown(9)).outside(around.grown(8));
    let scene = Pattern::new(preset("glider"));
    let scene = scene
        .clone()
        .with_map(scene.map().with_state(&ring, State::WALL));
    let outcome = route(&scene, None, &Goal::Glider(target, None), &[], &budget());
    assert!(matches!(outcome, Err(BuildError::NoRoute(NoRoute::NoRoom))));
}

#[test]
fn a_scene_must_have_one_stream_and_the_goal_one_glider() {
    let (target, two) = (
        glider(Orientation::FlipX, -200, 150),
        preset("glider").union(&glider(Orientation::HalfTurn, -50, -20)),
    );
    for (scene, target, words) in [
        (preset("block"), &target, "no glider"),
        (two.clone(), &target, "more than one lane"),
        (preset("glider"), &preset("lwss"), "one glider"),
    ] {
        let message = wired(&scene, target, None).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    let meant = route(
        &Pattern::new(two.clone()),
        Some(Cell::new(30, 30)),
        &Goal::Glider(target.clone(), Some(8000)),
        &[],
        &budget(),
    );
    assert!(shows(
        &evolved(&two.union(&meant.unwrap().cells), 8000),
        &target
    ));
}

#[test]
fn a_stream_is_led_round_a_loaf_into_an_eater() {
    let (running, on_lane) = gun_and_cell_on_its_lane();
    let scene = running.union(&at(&preset("eater 1"), 400, 250)).union(&at(
        &preset("loaf"),
        on_lane.x,
        on_lane.y,
    ));
    let goal = Goal::Cell {
        cell: Cell::new(401, 251),
        heading: Cell::new(1, 1),
        generation: None,
    };
    let wiring = route(&Pattern::new(scene.clone()), None, &goal, &[], &budget()).unwrap();
    assert!(wiring.ends_in_part);
    let whole = Pattern::new(evolved(&scene.union(&wiring.cells), wiring.arrival + 500));
    assert!(
        matches!(Analyser::new().identify(&whole).unwrap(), Identity::Periodic(it) if it.velocity().period() == 97)
    );
}

#[test]
fn a_part_of_the_users_is_used_where_it_is_the_smallest() {
    // No preset is offered to a single glider but the still lifes, and none of those turns it and changes its colour.
    let mut bouncer = Pattern::new(preset("p8 bouncer"));
    bouncer.info_mut().name = Some("Mine".into());
    let (scene, own) = (Pattern::new(preset("glider")), [Entry::new(bouncer)]);
    let mut used = 0;
    for target in [0, 1].map(|colour| glider(Orientation::FlipX, colour, 300)) {
        let wiring = route(
            &scene,
            None,
            &Goal::Glider(target.clone(), None),
            &own,
            &budget(),
        )
        .unwrap();
        assert!(shows(
            &evolved(&scene.cells().union(&wiring.cells), wiring.arrival),
            &target
        ));
        used += usize::from(wiring.parts == [("Mine".into(), 1)]);
    }
    assert_eq!(used, 1);
}

#[test]
fn a_route_keeps_inside_a_bounded_grid() {
    let scene = Pattern::new(preset("glider")).with_topology("P400,400".parse().unwrap());
    let target = glider(Orientation::HalfTurn, -100, 31);
    let wiring = route(
        &scene,
        None,
        &Goal::Glider(target.clone(), Some(3001)),
        &[],
        &budget(),
    )
    .unwrap();
    assert!(
        Rect::new(-200, -200, 400, 400)
            .unwrap()
            .encloses(wiring.cells.bounds().unwrap())
    );
    let mut universe = Universe::new(&scene.clone().with_cells(scene.cells().union(&wiring.cells)));
    universe.step(3001).unwrap();
    assert_eq!(universe.cells(), wiring.cells.union(&target));
}

#[test]
fn a_gun_is_routed_in_any_phase() {
    let (gun, target) = (
        gun(95, &[], &budget()).unwrap().pattern.cells().clone(),
        glider(Orientation::FlipX, -600, 411),
    );
    for phase in (1..95).step_by(15) {
        assert_eq!(
            wired(&evolved(&gun, 190 + phase), &target, None)
                .unwrap()
                .spacing,
            Some(95)
        );
    }
}

#[test]
fn a_stream_is_routed_although_its_crash_would_wreck_the_gun() {
    let (running, on_lane) = gun_and_cell_on_its_lane();
    let (target, mut wrecks) = (glider(Orientation::FlipX, -600, 411), 0);
    for (x, y) in (-9..-5).flat_map(|x| (-8..-4).map(move |y| (x, y))) {
        let scene = running.union(&at(&preset("pulsar"), on_lane.x + x, on_lane.y + y));
        if running.difference(&evolved(&scene, 97 * 60)).population() > 100 && wrecks < 3 {
            let wiring = wired(&scene, &target, None).unwrap();
            assert!(
                scene
                    .difference(&evolved(&scene.union(&wiring.cells), 97 * 60))
                    .is_empty()
            );
            wrecks += 1;
        }
    }
    assert!(wrecks > 0);
}
