//! The card, riding with a ship, and the markers.

use sparselife::{CellSet, Rect};

use crate::board::{evolved, expect_board, go_to};
use crate::driver::{Desktop, Viewer, eventually, pixel_of};

/// Places on a spaceship's card.
const APGCODE: (i64, i64) = (917, 185);
const RIDE_BUTTON: (i64, i64) = (860, 217);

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

/// Opens a glider at the origin and a block beside it.
fn launch(desktop: &Desktop) -> Viewer<'_> {
    let text = "#CXRLE Pos=0,0\nx = 32, y = 3\nbo28b2o$2bo27b2o$3o!";
    std::fs::write(desktop.path("scene.rle"), text).unwrap();
    let viewer = desktop.launch(&["scene.rle"]);
    viewer.look_at_origin();
    viewer
}

fn block() -> CellSet {
    CellSet::filled(Rect::new(30, 0, 2, 2).unwrap())
}

fn arrive_at(desktop: &Desktop, viewer: &Viewer, generation: u64) {
    let glider = CellSet::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    go_to(viewer, &generation.to_string());
    let cells = evolved(&glider.union(&block()), generation);
    expect_board(desktop, viewer, generation, &cells);
}

/// Deletes what is in the middle of the board, and expects that to be the glider.
#[track_caller]
fn expect_glider_in_the_middle(desktop: &Desktop, viewer: &Viewer, generation: u64) {
    viewer.keys("F4");
    // The inspector has moved the middle 150 pixels to the left.
    viewer.drag(1, pixel_of(-46, -8), pixel_of(-29, 8));
    viewer.keys("Delete ctrl+k");
    expect_board(desktop, viewer, generation, &block());
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_ship_is_picked_named_on_a_card_and_followed_for_a_billion_generations() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop);
    viewer.keys("F3");
    viewer.click(pixel_of(1, 1));
    expect_card(&desktop, &viewer, "xq4_153");
    viewer.click(RIDE_BUTTON);
    arrive_at(&desktop, &viewer, 1_000_000_000);
    expect_glider_in_the_middle(&desktop, &viewer, 1_000_000_000);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_ship_that_has_left_the_view_is_found_again() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop);
    arrive_at(&desktop, &viewer, 1_000_000);
    viewer.keys("j");
    expect_card(&desktop, &viewer, "xq4_153");
    expect_glider_in_the_middle(&desktop, &viewer, 1_000_000);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_pattern_is_found_by_its_period_and_its_card_has_the_librarys_name() {
    // Where the title of a card lies, which a click copies.
    const TITLE: (i64, i64) = (836, 60);
    let desktop = Desktop::new();
    let barberpole = "2o$obo2$2bobo2$4bobo2$6bobo2$8bobo2$10bobo$13bo$12b2o!";
    let patterns = [("Decoy", "2o$2o!"), ("Long pole", barberpole)];
    let patterns = patterns.map(|(name, rle)| serde_json::json!({"name": name, "rle": rle}));
    std::fs::write(
        desktop.path("zoo.json"),
        serde_json::to_string(&patterns).unwrap(),
    )
    .unwrap();
    let viewer = desktop.launch(&["--library", "zoo.json"]);
    viewer.keys("p p");
    let expected = sparselife::format::read(barberpole.as_bytes())
        .unwrap()
        .pattern;
    let identity = sparselife::analysis::Analyser::new()
        .identify(&expected)
        .unwrap();
    let summary = sparselife::analysis::index::Summary::of(&expected, &identity);
    eventually(true, || {
        let file = std::fs::File::open(desktop.path("sparselife/cache/index.json.gz"));
        let text =
            file.and_then(|file| std::io::read_to_string(flate2::read::GzDecoder::new(file)));
        text.is_ok_and(|text| text.contains(summary.apgcode().unwrap()))
    });
    viewer.type_text("period 2");
    viewer.keys("Return");
    expect_board(&desktop, &viewer, 0, expected.cells());
    viewer.keys("p space F6 F5");
    eventually(Some("Long pole".into()), || {
        viewer.click(TITLE);
        desktop.clipboard()
    });
}
