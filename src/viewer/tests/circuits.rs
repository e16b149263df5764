//! New guns, routes, parts that slide, and the library's parts by their jobs.

use super::building::{ON_STREAM, preset};
use super::*;
use crate::analysis::Identity;
use crate::viewer::model::Wire;

fn period_of(viewer: &mut Viewer) -> Option<u64> {
    viewer.ask(Play::GoTo(30_000));
    match viewer.verdict() {
        Identity::Periodic(species) => Some(species.velocity().period()),
        _ => None,
    }
}

#[test]
fn a_new_gun_floats_and_one_that_is_not_known_is_refused() {
    let mut viewer = showing(Pattern::default());
    viewer.ask(Pointer::Move(Cell::new(0, 0)));
    viewer.ask(Command::NewGun(17));
    assert!(
        viewer.has_said("no glider gun of period 17") && viewer.model().paster.placed().is_none()
    );
    viewer.ask(Command::NewGun(97));
    assert!(viewer.cells().is_empty());
    viewer.ask(Paste::Place);
    assert!(matches!(viewer.verdict(), Identity::Emitter(gun) if gun.velocity().period() == 97));
}

#[test]
fn a_route_is_a_ghost_until_it_is_placed_and_then_one_undo_step() {
    let scene =
        preset("Simkin glider gun").union(&preset("eater 1").moved_to((300, -120)).unwrap());
    let mut viewer = showing(Pattern::new(scene.clone()));
    let Identity::Emitter(gun) = crate::analysis::Analyser::new()
        .identify(&Pattern::new(preset("Simkin glider gun")))
        .unwrap()
    else {
        panic!("it is a gun");
    };
    let from = gun.streams()[0].position();
    viewer.perform(Command::UseTool(Tool::Route));
    viewer.drag(&[(from.x, from.y), (301, -119)]);
    viewer.rest();
    let routed = viewer.model().wirer.route().unwrap().as_ref().unwrap();
    assert!(
        routed.wiring.ends_in_part && routed.outcome.contains("p120 oscillator"),
        "{}",
        routed.outcome
    );
    let whole = scene.union(&routed.wiring.cells);
    assert_eq!(viewer.cells(), scene);
    viewer.ask(Wire::Place);
    assert_eq!(viewer.cells(), whole);
    assert!(!viewer.model().wirer.is_drawn());
    viewer.ask(Command::Undo);
    assert_eq!((viewer.cells(), viewer.next_undo()), (scene, None));
}

#[test]
fn a_route_from_nowhere_says_so_and_places_nothing() {
    let mut viewer = showing(gun());
    viewer.perform(Command::UseTool(Tool::Route));
    viewer.drag(&[(-200, 300), (100, 300)]);
    viewer.ask(Wire::Place);
    assert!(viewer.has_said("No glider or stream leaves the scene along there"));
    assert_eq!(viewer.cells(), *gun().cells());
}

#[test]
fn a_click_waits_for_the_places_that_are_being_searched() {
    let mut viewer = showing(gun());
    viewer.ask(Pointer::Move(ON_STREAM));
    viewer.float(&preset("eater 1"));
    viewer.send(Paste::Place);
    viewer.rest();
    assert_eq!(period_of(&mut viewer), Some(30));
}

#[test]
fn a_picked_oscillator_slides_along_its_lane_and_keeps_in_step() {
    let mut viewer = showing(gun());
    viewer.hold("buckaroo", ON_STREAM);
    let buckaroo = viewer.model().paster.placed().unwrap().live().clone();
    viewer.ask(Paste::Place);
    let Cell { x, y } = buckaroo.iter().min().unwrap();
    while viewer.picked() != buckaroo {
        let before = viewer.picked();
        viewer.click((x, y), false);
        viewer.rest();
        assert_ne!(viewer.picked(), before);
    }
    assert_eq!(
        viewer.model().slider.fit().unwrap().collision.angles(),
        [90]
    );
    viewer.drag(&[(x, y), (x + 10, y + 8), (x + 23, y + 19)]);
    viewer.ask(Command::PutDown);
    assert_eq!(
        viewer.cells().difference(gun().cells()),
        evolved(
            &Pattern::new(buckaroo.translated(21, 21).unwrap()),
            90 - 4 * 21
        )
    );
    assert!(
        matches!(viewer.verdict(), Identity::Emitter(gun) if gun.streams()[0].species().velocity().heading().as_deref() != Some("south-east"))
    );
}
