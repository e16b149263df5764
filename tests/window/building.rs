//! Snapping parts onto a stream, and the soup search.

use std::ops::Range;

use sparselife::analysis::{Analyser, Identity};
use sparselife::{Cell, Pattern};

use crate::board::{clipboard_pattern, go_to, pick};
use crate::driver::{Desktop, Viewer, eventually, pixel_of};

/// Whether text, a button or a live cell is there, by the blue in each pixel.
fn is_lit(desktop: &Desktop, columns: Range<i64>, rows: Range<i64>) -> bool {
    desktop
        .pixels(columns, rows)
        .iter()
        .step_by(4)
        .any(|&blue| blue > 130)
}

/// The board, once it passes the test.
#[track_caller]
fn board_that(desktop: &Desktop, viewer: &Viewer, passes: impl Fn(&Pattern) -> bool) -> Pattern {
    let mut board = None;
    eventually(true, || {
        viewer.keys("ctrl+c");
        board = clipboard_pattern(desktop).filter(&passes);
        board.is_some()
    });
    board.unwrap()
}

/// A cell on the one stream that leaves the scene, so many cells from where it starts.
fn on_stream(scene: &Pattern, cells: i64) -> Cell {
    let Identity::Emitter(gun) = Analyser::new().identify(scene).unwrap() else {
        panic!("{scene:?} is no gun");
    };
    let (from, way) = (
        gun.streams()[0].position(),
        gun.streams()[0].species().velocity(),
    );
    Cell::new(from.x + way.dx() * cells, from.y + way.dy() * cells)
}

/// Holds the part there until the inspector has a line about the fit, and clicks.
fn snap(desktop: &Desktop, viewer: &Viewer, name: &str, Cell { x, y }: Cell) {
    let has_fit = || is_lit(desktop, 815..900, 148..161);
    viewer.xdotool("mousemove 60 450");
    pick(viewer, name, "shift+Return");
    eventually(false, has_fit);
    let (x, y) = pixel_of(x, y);
    viewer.xdotool(&format!("mousemove {x} {y}"));
    eventually(true, has_fit);
    viewer.click((x, y));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_buckaroo_and_an_eater_snap_onto_a_gun_and_the_whole_has_period_30() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["gosper-glider-gun"]);
    viewer.look_at_origin();
    let mut scene = board_that(&desktop, &viewer, |_| true);
    for (part, distance) in [("buckaroo", 22), ("eater 1", 14)] {
        snap(&desktop, &viewer, part, on_stream(&scene, distance));
        let before = scene.cells().population();
        scene = board_that(&desktop, &viewer, |board| {
            board.cells().population() > before
        });
    }
    go_to(&viewer, "3000");
    let end = board_that(&desktop, &viewer, |board| board.generation() == 3000);
    let Identity::Periodic(whole) = Analyser::new().identify(&end).unwrap() else {
        panic!("{end:?} does not repeat");
    };
    assert_eq!(
        (whole.velocity().period(), whole.velocity().is_moving()),
        (30, false)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_search_is_started_and_a_click_on_a_find_opens_its_soup() {
    const START: (i64, i64) = (845, 92);
    const FIRST_FIND: (i64, i64) = (950, 200);
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["block"]);
    viewer.keys("F5 shift+s");
    eventually(true, || is_lit(&desktop, 820..870, 80..104));
    viewer.click(START);
    eventually(true, || is_lit(&desktop, 820..870, 290..340));
    viewer.click(START);
    viewer.click(FIRST_FIND);
    let soup = board_that(&desktop, &viewer, |board| board.cells().population() != 4);
    assert!(
        soup.info().name.as_ref().unwrap().starts_with("Soup k_"),
        "{soup:?}"
    );
}
