//! The card, riding with a ship, and the markers.

use sparselife::{CellSet, Rect};

use crate::board::{evolved, expect_board, go_to, preset};
use crate::driver::{Desktop, MIDDLE, Viewer, eventually, pixel_of};

/// Places on a spaceship's card.
const APGCODE: (i64, i64) = (125, 196);
const RIDE_BUTTON: (i64, i64) = (70, 229);

/// Waits for a card with this apgcode, which a click on it copies.
#[track_caller]
fn expect_card(desktop: &Desktop, viewer: &Viewer, apgcode: &str) {
    // Until the card is there, the pan tool's clicks do nothing.
    viewer.keys("F5");
    eventually(Some(apgcode.into()), || {
        viewer.click(APGCODE);
        desktop.clipboard()
    });
}

/// Deletes what is in the middle of the board.
fn clear_the_middle(viewer: &Viewer) {
    viewer.keys("F4");
    viewer.drag(1, pixel_of(-8, -8), pixel_of(8, 8));
    viewer.keys("Delete ctrl+k");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_ship_is_picked_named_on_a_card_and_followed_for_a_billion_generations() {
    let desktop = Desktop::new();
    let text = "#CXRLE Pos=0,0\nx = 32, y = 3\nbo28b2o$2bo27b2o$3o!";
    std::fs::write(desktop.path("scene.rle"), text).unwrap();
    let viewer = desktop.launch(&["scene.rle"]);
    viewer.look_at_origin();
    viewer.keys("F3");
    viewer.click(pixel_of(1, 1));
    expect_card(&desktop, &viewer, "xq4_153");

    viewer.click(RIDE_BUTTON);
    viewer.xdotool(&format!("mousemove {} {}", MIDDLE.0, MIDDLE.1));
    go_to(&viewer, "1e9");
    let block = CellSet::filled(Rect::new(30, 0, 2, 2).unwrap());
    let glider = CellSet::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    let end = 1_000_000_000;
    expect_board(&desktop, &viewer, end, &evolved(&glider, end).union(&block));
    clear_the_middle(&viewer);
    expect_board(&desktop, &viewer, end, &block);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_ship_that_has_left_the_view_is_found_again() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["glider"]);
    viewer.look_at_origin();
    go_to(&viewer, "1e6");
    let far = evolved(&preset("glider"), 1_000_000);
    expect_board(&desktop, &viewer, 1_000_000, &far);
    viewer.keys("j");
    expect_card(&desktop, &viewer, "xq4_153");
    clear_the_middle(&viewer);
    expect_board(&desktop, &viewer, 1_000_000, &CellSet::new());
}
