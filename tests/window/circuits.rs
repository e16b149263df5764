//! A new gun, a route for its stream, and a recipe.

use sparselife::analysis::{Analyser, Identity};
use sparselife::construct::gun;
use sparselife::{Budget, CellSet, Pattern, format};

use crate::board::{clipboard_pattern, evolved, expect_board, go_to, held_at, preset};
use crate::driver::{Desktop, eventually, pixel_of};

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_gun_of_period_97_is_made_and_its_stream_is_led_round_an_obstacle_into_an_eater() {
    let built = held_at(
        gun(97, &[], &Budget::default()).unwrap().pattern.cells(),
        -70,
        20,
    );
    let on_lane = evolved(&built, 6 * 97)
        .difference(&evolved(&built, 5 * 97))
        .bounds()
        .unwrap()
        .centre();
    let standing = held_at(&preset("honey farm"), on_lane.x, on_lane.y).union(&held_at(
        &preset("eater 1"),
        50,
        -60,
    ));
    let desktop = Desktop::new();
    let text = format::to_text(
        &Pattern::new(standing.clone()),
        format::Format::Rle,
        usize::MAX,
    );
    std::fs::write(desktop.path("field.rle"), text.unwrap()).unwrap();
    let viewer = desktop.launch(&["field.rle"]);
    viewer.look_at_origin();

    // With the Pan tool, a click does nothing until the gun is afloat.
    viewer.keys("F5 shift+y");
    viewer.type_text("97");
    viewer.keys("Return");
    let scene = standing.union(&built);
    eventually(Some(scene.clone()), || {
        viewer.click(pixel_of(-70, 20));
        viewer.keys("ctrl+c");
        Some(clipboard_pattern(&desktop)?.cells().clone())
    });

    viewer.keys("F9");
    viewer.drag(1, pixel_of(-70, 20), pixel_of(50, -60));
    viewer.keys("Return");
    let mut wired = CellSet::new();
    eventually(true, || {
        viewer.keys("ctrl+c");
        wired = clipboard_pattern(&desktop)
            .map(|board| board.cells().clone())
            .unwrap_or_default();
        wired.population() > scene.population()
    });
    assert!(scene.difference(&wired).is_empty());
    let later = evolved(&wired, 30_000);
    assert!(standing.difference(&later).population() < 7);
    let circuit = Analyser::new().identify(&Pattern::new(later)).unwrap();
    assert!(matches!(circuit, Identity::Periodic(it) if it.velocity().period() == 97));
    viewer.keys("ctrl+z");
    expect_board(&desktop, &viewer, 0, &scene);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn the_card_of_a_pulsar_gives_a_recipe_that_leaves_a_pulsar() {
    const MAKE_WITH_GLIDERS: (i64, i64) = (878, 177);
    let (desktop, pulsar) = (Desktop::new(), preset("pulsar"));
    let viewer = desktop.launch(&["pulsar"]);
    viewer.look_at_origin();
    let cell = pulsar.iter().next().unwrap();
    viewer.keys("F3");
    viewer.click(pixel_of(cell.x, cell.y));
    eventually(Some(15), || {
        viewer.click(MAKE_WITH_GLIDERS);
        viewer.keys("ctrl+c");
        Some(clipboard_pattern(&desktop)?.cells().population())
    });
    go_to(&viewer, "600");
    expect_board(&desktop, &viewer, 600, &pulsar);
}
