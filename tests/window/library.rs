//! What the library panel finds, and what it says of the files that it did not read.

use std::fs;

use sparselife::CellSet;

use crate::driver::{Desktop, Viewer, eventually};

/// The part of the panel in which its warnings stand.
const COLUMNS: std::ops::Range<i64> = 0..270;
const ROWS: std::ops::Range<i64> = 130..230;

fn write_folder(desktop: &Desktop, files: &[(&str, &str)]) {
    fs::create_dir_all(desktop.path("folder")).unwrap();
    for (name, text) in files {
        fs::write(desktop.path("folder").join(name), text).unwrap();
    }
}

/// Searches the open panel, and opens what comes first.
fn open_first(viewer: &Viewer, words: &str) {
    viewer.keys("p p ctrl+a");
    viewer.type_text(words);
    viewer.keys("Return");
}

fn expect_on_board(desktop: &Desktop, viewer: &Viewer, rle: &str) {
    let cells = |text: &str| -> Option<CellSet> {
        let pattern = sparselife::format::read(text.as_bytes()).ok()?.pattern;
        pattern.cells().moved_to((0, 0)).ok()
    };
    eventually(cells(rle), || {
        viewer.keys("ctrl+c");
        cells(&desktop.clipboard()?)
    });
}

/// Whether the panel has text in the orange of a warning.
fn shows_warning(desktop: &Desktop) -> bool {
    let is_orange = |pixel: &[u8]| matches!(pixel, [0..110, 100..210, 200..=255, _]);
    desktop.pixels(COLUMNS, ROWS).chunks(4).any(is_orange)
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_folder_offers_every_pattern_and_warns_while_a_file_is_unread() {
    let desktop = Desktop::new();
    write_folder(
        &desktop,
        &[
            ("a.lh", "#N p5bumper\nx = 4, y = 1, rule = LifeHistory\n4A!"),
            ("codes.txt", "xs6_696 hexagon\nxp2_7 bar\n"),
            ("cre\u{300}me.csv", "1,1,0\n0,0,1\n"),
            ("damaged.txt", "x = 3, y = 1\n3o?!"),
        ],
    );
    let viewer = desktop.launch(&["glider", "--library", "folder"]);
    eventually(true, || shows_warning(&desktop));
    for (words, rle) in [("p5 bumper", "4o!"), ("hexagon", "bo$obo$obo$bo!")] {
        open_first(&viewer, words);
        expect_on_board(&desktop, &viewer, rle);
    }
    // The keyboard of the test has no accents.
    desktop.set_clipboard("cr\u{e8}me");
    viewer.keys("p p ctrl+a");
    let without_words = desktop.pixels(COLUMNS, ROWS);
    viewer.keys("ctrl+v");
    eventually(true, || desktop.pixels(COLUMNS, ROWS) != without_words);
    viewer.keys("Return");
    expect_on_board(&desktop, &viewer, "2o$2bo!");
    viewer.quit();

    fs::remove_file(desktop.path("folder/damaged.txt")).unwrap();
    let viewer = desktop.launch(&["glider", "--library", "folder"]);
    open_first(&viewer, "bar");
    expect_on_board(&desktop, &viewer, "o$o$o!");
    assert!(!shows_warning(&desktop));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_guessed_order_of_pairs_is_shown_beside_the_switch_that_changes_it() {
    /// Where the switch says "row, column".
    const ROW_FIRST: (i64, i64) = (200, 175);
    let desktop = Desktop::new();
    let json = r#"{"hook": [[0, 0], [0, 1], [0, 2], [1, 2]], "dot": [[0, 0]]}"#;
    fs::write(desktop.path("pairs.json"), json).unwrap();
    let viewer = desktop.launch(&["glider", "--library", "pairs.json"]);
    eventually(true, || shows_warning(&desktop));
    viewer.click(ROW_FIRST);
    eventually(false, || shows_warning(&desktop));
    open_first(&viewer, "hook");
    expect_on_board(&desktop, &viewer, "3o$2bo!");
}
