//! Picking an object up, delaying it, and replacing copies.

use sparselife::library::Library;
use sparselife::{CellSet, Pattern, format};

use crate::board::{evolved, expect_board, pick};
use crate::driver::{Desktop, pixel_of};

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_glider_is_picked_out_of_a_crowd_and_delayed_and_every_block_becomes_a_boat() {
    let at = |name: &str, x, y| {
        Library::presets()
            .require(name)
            .unwrap()
            .pattern()
            .cells()
            .moved_to((x, y))
            .unwrap()
    };
    let scene = |ash: &str, glider: CellSet| {
        let others = [(6, -4), (-7, 3), (-30, 20), (25, -20)].map(|(x, y)| at(ash, x, y));
        others.iter().fold(
            glider
                .union(&at("pulsar", 12, -9))
                .union(&at("beehive", -2, 8)),
            |all, it| all.union(it),
        )
    };
    let glider = at("glider", 0, 0);
    let desktop = Desktop::new();
    let text = format::to_text(
        &Pattern::new(scene("block", glider.clone())),
        format::Format::Rle,
        usize::MAX,
    );
    std::fs::write(desktop.path("crowd.rle"), text.unwrap()).unwrap();
    let viewer = desktop.launch(&["crowd.rle"]);
    viewer.look_at_origin();

    viewer.keys("F4");
    viewer.click(pixel_of(1, 2));
    viewer.keys("shift+b");
    viewer.type_text("7");
    viewer.keys("Return Return");
    let delayed = evolved(&glider, 1).translated(-2, -2).unwrap();

    viewer.click(pixel_of(-30, 20));
    viewer.keys("slash");
    let (x, y) = pixel_of(-29, 21);
    pick(&viewer, "boat", "shift+Return");
    viewer.xdotool(&format!("mousemove {x} {y}"));
    viewer.keys("ctrl+shift+Return");
    expect_board(&desktop, &viewer, 0, &scene("boat", delayed.clone()));
    viewer.keys("ctrl+z");
    expect_board(&desktop, &viewer, 0, &scene("block", delayed));
}
