use sparselife::analysis::names::Names;
use sparselife::analysis::{Analyser, Identity};
use sparselife::construct::{Effect, Ending, Holding, Offer, Offers, course, gun, use_in_place};
use sparselife::{Orientation, words};

use super::*;

fn centred(cells: &CellSet) -> CellSet {
    let middle = cells.bounds().unwrap().centre();
    at(cells, -middle.x, -middle.y)
}

fn offers_in(scene: &Pattern, paste: &CellSet, pointer: Cell) -> Offers {
    let held = course(&Pattern::new(centred(paste)), &budget()).held;
    assert!(held.is_some());
    Holding {
        scene: scene.clone(),
        pointer,
        held,
        target: None,
    }
    .offers(&budget())
    .unwrap()
}

/// The place that is taken unasked, in words, and the scene with the paste there.
#[track_caller]
fn snapped(scene: &CellSet, paste: &CellSet, pointer: impl Into<Cell>) -> (Offer, String, CellSet) {
    let mut offers = offers_in(&Pattern::new(scene.clone()), paste, pointer.into());
    assert!(
        !offers.all.is_empty() && offers.misfit.is_none(),
        "{:?}",
        offers.misfit.map(|it| it.0)
    );
    let offer = offers.all.remove(0);
    let (words, whole) = (
        words::offer(&offer, &Names::default()),
        scene.union(offer.cells.live()),
    );
    (offer, words, whole)
}

/// The gliders that a running gun gains in so many generations, once all is under way.
fn gain(scene: &CellSet, generations: u64) -> u128 {
    (evolved(scene, 20_000 + generations).population() - evolved(scene, 20_000).population()) / 5
}

/// It fires south-east along the diagonal through the origin, from well before that.
fn gun_on_diagonal(period: u64) -> CellSet {
    let cells = gun(period, &[], &budget()).unwrap().pattern.cells().clone();
    let first =
        |cells: &CellSet| evolved(cells, 4 * period).difference(&evolved(cells, 3 * period));
    let mut turned = Orientation::ALL.iter().map(|&turn| cells.oriented(turn));
    let cells = turned
        .find(|cells| heading_of(&first(cells)) == Some(Cell::new(1, 1)))
        .unwrap();
    let glider = first(&cells).bounds().unwrap().centre();
    at(&cells, -glider.x, -glider.y)
}

#[test]
fn each_multiplier_snaps_and_lets_its_share_of_the_gliders_through() {
    let scene = gun_on_diagonal(100);
    for (name, ships) in [
        ("CC semi-Snark", 2),
        ("CP semi-Snark", 2),
        ("tremi-Snark", 3),
        ("quadri-Snark", 4),
    ] {
        let (_, words, whole) = snapped(&scene, &preset(name), (40, 40));
        assert!(
            words.starts_with(&format!("Turns 1 glider of every {ships} 90°")),
            "{words}"
        );
        assert_eq!(gain(&whole, 1200), 12 / ships, "{name}");
    }
}

#[test]
fn a_syringe_a_conduit_and_a_converter_snap_one_onto_another() {
    let (syringe, words, mut whole) = snapped(&gun_on_diagonal(120), &preset("syringe"), (40, 40));
    assert!(
        words.starts_with("Turns the glider into a Herschel"),
        "{words}"
    );
    let Effect::Collision(fit) = syringe.effect else {
        panic!("{words}")
    };
    let mut signal = fit.collision.signal;
    for (name, expected) in [
        ("Fx77", "Takes the Herschel, and gives a Herschel"),
        ("NW31", "Takes the Herschel, and gives"),
    ] {
        let (offer, words, more) =
            snapped(&whole, &preset(name), signal.unwrap().bounds().centre());
        assert!(words.starts_with(expected), "{words}");
        let Effect::Joint(joint) = offer.effect else {
            panic!("{words}")
        };
        (whole, signal) = (more, joint.passage.signal);
    }
    let identity = Analyser::new()
        .identify(&Pattern::new(whole.clone()))
        .unwrap();
    assert!(matches!(identity, Identity::Emitter(gun) if gun.velocity().period() == 120));
    assert!(gain(&whole, 120) >= 1);
}

#[test]
fn a_conduit_that_is_no_preset_and_needs_the_first_glider_of_its_output_is_joined_at_both_ends() {
    // Brice Due's F171, as a file shows it: with a Herschel going in, and a mark where it comes out.
    let text = "10bo$10b3o$13bo$12b2o$5bo$5b3o$8bo$7b2o2$30bo$4b2o24bo$5bo24b3o$5bobo24bo$6b2o3$o$3o$3bo$2b2o7$bo$bobo$b3o$3bo2$10b2o$11bo$8b3o$8bo!";
    let f171 = sparselife::format::read(text.as_bytes())
        .unwrap()
        .pattern
        .cells()
        .clone();
    let (syringe, _, mut whole) = snapped(&gun_on_diagonal(300), &preset("syringe"), (40, 40));
    let Effect::Collision(fit) = syringe.effect else {
        panic!("it takes the stream")
    };
    let mut signal = fit.collision.signal;
    for part in [preset("F117"), f171, preset("SW-2")] {
        let (offer, words, more) = snapped(&whole, &part, signal.unwrap().bounds().centre());
        let Effect::Joint(joint) = offer.effect else {
            panic!("{words}")
        };
        (whole, signal) = (more, joint.passage.signal);
    }
    let identity = Analyser::new().identify(&Pattern::new(whole)).unwrap();
    assert!(matches!(identity, Identity::Emitter(gun) if gun.velocity().period() == 300));
}

#[test]
fn a_conduit_snaps_onto_one_that_is_idle() {
    let first = preset("F117");
    let beyond = first.bounds().unwrap();
    let (_, words, whole) = snapped(
        &first,
        &preset("R64"),
        (beyond.right() + 8, beyond.centre().y),
    );
    assert!(words.contains("gives a Herschel"), "{words}");
    assert_eq!(evolved(&whole, 1), whole);
}

#[test]
fn what_comes_in_and_what_leaves_are_named() {
    let ship = centred(&preset("mwss"));
    let pointer = evolved(&ship, 200).bounds().unwrap().centre();
    let (offer, words, whole) = snapped(&ship, &preset("135-degree MWSS-to-G"), pointer);
    assert!(
        words.ends_with("spaceship into a glider, at 135°"),
        "{words}"
    );
    assert!(heading_of(&evolved(&whole, 1000).symmetric_difference(offer.cells.live())).is_some());
}

#[test]
fn an_oscillator_that_is_out_of_step_may_be_a_filter() {
    let scene = gun_on_diagonal(100);
    let offers = offers_in(
        &Pattern::new(scene.clone()),
        &preset("blocker"),
        Cell::new(40, 40),
    );
    let is_filter = |offer: &&Offer| {
        words::offer(offer, &Names::default()).starts_with("Lets 1 glider of every 2 go on")
    };
    let filter = offers.all.iter().find(is_filter).unwrap();
    assert_eq!(gain(&scene.union(filter.cells.live()), 1200), 6);
}

#[test]
fn a_gun_is_aimed_into_an_eater_and_at_a_stream() {
    let period_of = |whole: &CellSet| match Analyser::new()
        .identify(&Pattern::new(evolved(whole, 3000)))
        .unwrap()
    {
        Identity::Periodic(species) => species.velocity().period(),
        _ => 0,
    };
    let gosper = preset("Gosper glider gun");
    let eater = at(&preset("eater 1").oriented(Orientation::Identity), 100, 89);
    let (_, words, whole) = snapped(&eater, &gosper, (15, 7));
    assert_eq!(
        (words.as_str(), period_of(&whole)),
        ("The part ahead eats the glider", 30)
    );

    let (_, words, whole) = snapped(&gosper, &gosper.oriented(Orientation::FlipX), (130, 6));
    assert_eq!(
        (words.as_str(), gain(&whole, 300)),
        ("Its ships and those of the stream cancel out", 0)
    );
    assert!(gosper.difference(&evolved(&whole, 30_000)).is_empty());
}

#[test]
fn the_last_reflector_of_a_loop_closes_it_and_tells_the_period() {
    let mut whole = preset("glider");
    let mut lane = Cell::new(60, 60);
    for turn in [
        Cell::new(-1, 1),
        Cell::new(-1, -1),
        Cell::new(1, -1),
        Cell::new(1, 1),
    ] {
        let offers = offers_in(&Pattern::new(whole.clone()), &preset("snark"), lane);
        let leaves_so = |offer: &&Offer| matches!(&offer.effect, Effect::Collision(fit) if fit.collision.leaving.first().is_some_and(|ship| (ship.velocity().dx(), ship.velocity().dy()) == (turn.x, turn.y)));
        let offer = offers.all.iter().find(leaves_so).unwrap();
        whole = whole.union(offer.cells.live());
        let Effect::Collision(fit) = &offer.effect else {
            unreachable!()
        };
        if turn == Cell::new(1, 1) {
            let period = fit.loop_period.unwrap();
            assert!(
                words::offer(&offers.all[0], &Names::default())
                    .starts_with("Closes a loop of period")
            );
            assert!(
                matches!(Analyser::new().identify(&Pattern::new(whole)).unwrap(), Identity::Periodic(it) if it.velocity().period() == period)
            );
            return;
        }
        // The next corner of a rectangle whose first side lies along the diagonal.
        let start = offer.lanes[0].start;
        let length = match turn {
            Cell { x: -1, y: 1 } => 80,
            Cell { x: -1, y: -1 } => 120,
            _ => (start.y - start.x) / 2,
        };
        lane = Cell::new(start.x + length * turn.x, start.y + length * turn.y);
    }
}

#[test]
fn a_turned_stream_is_followed_to_what_takes_it() {
    let gosper = preset("Gosper glider gun");
    let (buckaroo, _, whole) = snapped(&gosper, &preset("buckaroo"), (70, 56));
    let lane = buckaroo.lanes[0];
    let ahead = (
        lane.start.x + (lane.drift.0 * 200.0) as i64,
        lane.start.y + (lane.drift.1 * 200.0) as i64,
    );
    let (eater, ..) = snapped(&whole, &preset("eater 1"), ahead);
    let ending = |others: &CellSet| {
        use_in_place(
            buckaroo.cells.live(),
            &Pattern::new(gosper.union(others)),
            &budget(),
        )
        .unwrap()
        .unwrap()
        .exits[0]
            .ending
    };
    assert_eq!(ending(&CellSet::new()), Ending::Free);
    assert!(
        matches!(ending(eater.cells.live()), Ending::Taken(cell) if eater.cells.live().contains(cell))
    );
    assert!(matches!(
        ending(&at(&centred(&preset("loaf")), ahead.0, ahead.1)),
        Ending::Crash(Some(_))
    ));
}

#[test]
fn a_lane_goes_round_a_torus() {
    let scene =
        Pattern::new(at(&preset("glider"), 30, 10)).with_topology("T100,100".parse().unwrap());
    let offers = offers_in(&scene, &preset("eater 1"), Cell::new(-25, 55 - 100));
    let eater = offers.all[0].cells.live();
    let mut universe = Universe::new(&scene.clone().with_cells(scene.cells().union(eater)));
    universe.step(400).unwrap();
    assert_eq!(universe.cells(), *eater);
}
