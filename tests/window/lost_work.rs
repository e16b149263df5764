//! The ways in which ordinary use could lose work.

use std::fs;

use sparselife::CellSet;

use crate::board::{clipboard_pattern, evolved, expect_board, go_to};
use crate::driver::{Desktop, Viewer, cells_in, eventually, pixel_of, read_pattern};
use crate::files::{answer, recovery_files};
use crate::x11::drop_files;

const TWO_BLOCKS: &str = "2o4b2o$2o4b2o!";

/// Places in the window.
const VIEW_MENU: (i64, i64) = (208, 20);
const GRID_LINES_ITEM: (i64, i64) = (241, 178);
const GO_BUTTON: (i64, i64) = (713, 398);
const CARDS_GO_BUTTON: (i64, i64) = (891, 237);
const START_BUTTON: (i64, i64) = (855, 96);

fn blocks_at(columns: &[i64]) -> CellSet {
    let block = |&x: &i64| [(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)];
    CellSet::from_cells(columns.iter().flat_map(block)).unwrap()
}

fn launch<'a>(desktop: &'a Desktop, text: &str) -> Viewer<'a> {
    fs::write(desktop.path("work.rle"), text).unwrap();
    let viewer = desktop.launch(&["work.rle"]);
    viewer.look_at_origin();
    viewer
}

fn double_click(viewer: &Viewer, (x, y): (i64, i64)) {
    viewer.xdotool(&format!("mousemove {x} {y} click --repeat 2 --delay 120 1"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_block_and_its_label_are_nudged_over_another_and_undone_as_one() {
    let desktop = Desktop::new();
    let viewer = launch(
        &desktop,
        &format!("#C [[ LABEL 0 1 4 \"a\" ]]\n{TWO_BLOCKS}"),
    );
    viewer.keys("F4");
    viewer.drag(1, pixel_of(0, 0), pixel_of(1, 1));
    viewer.keys(&"alt+Right ".repeat(10));
    viewer.keys("Return ctrl+k");
    expect_board(&desktop, &viewer, 0, &blocks_at(&[6, 10]));
    assert!(desktop.clipboard().unwrap().contains("LABEL 10 1 4"));
    viewer.keys("ctrl+z ctrl+k");
    expect_board(&desktop, &viewer, 0, &blocks_at(&[0, 6]));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_drawing_at_generation_50_is_not_saved_away_unasked() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop, TWO_BLOCKS);
    let drawn = blocks_at(&[0, 6]).with_cell((20, 9), true).unwrap();
    go_to(&viewer, "50");
    viewer.click(pixel_of(20, 9));
    viewer.keys("ctrl+s");
    for key in ["Home", "End r"] {
        viewer.keys(key);
        viewer.keys("ctrl+s Escape");
        expect_board(&desktop, &viewer, 0, &blocks_at(&[0, 6]));
        assert_eq!(cells_in(&desktop, "work.rle"), Some(drawn.clone()), "{key}");
    }
    answer(&viewer, "ctrl+s Return", "start");
    eventually(Some(blocks_at(&[0, 6])), || cells_in(&desktop, "start.rle"));
    viewer.quit();
    assert_eq!(recovery_files(&desktop), 1);

    let viewer = desktop.launch(&["glider"]);
    viewer.keys("ctrl+shift+r Return");
    expect_board(&desktop, &viewer, 50, &drawn);
    viewer.keys("shift+Home space r ctrl+s");
    eventually(Some((0, drawn)), || {
        read_pattern(&desktop.path("work.rle")).map(|it| (it.generation(), it.cells().clone()))
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn the_second_half_of_a_double_click_draws_nothing() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop, TWO_BLOCKS);
    viewer.click(VIEW_MENU);
    double_click(&viewer, GRID_LINES_ITEM);
    viewer.keys("shift+n 2");
    double_click(&viewer, GO_BUTTON);
    expect_board(&desktop, &viewer, 2, &blocks_at(&[0, 6]));

    desktop.set_clipboard("2o$2o!");
    viewer.keys("ctrl+v");
    let (x, y) = pixel_of(31, 1);
    double_click(&viewer, (x, y));
    expect_board(&desktop, &viewer, 2, &blocks_at(&[0, 6, 30]));
    viewer.click((x, y));
    expect_board(
        &desktop,
        &viewer,
        2,
        &blocks_at(&[0, 6, 30]).with_cell((31, 1), false).unwrap(),
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn select_all_and_copy_keeps_the_name_the_comments_and_the_labels() {
    let desktop = Desktop::new();
    let text = format!("#N Pair\n#C Two blocks.\n#C [[ LABEL 3 -9 4 \"above\" ]]\n{TWO_BLOCKS}");
    let viewer = launch(&desktop, &text);
    let info = read_pattern(&desktop.path("work.rle"))
        .unwrap()
        .info()
        .clone();
    for keys in ["ctrl+c", "ctrl+shift+c"] {
        desktop.set_clipboard("");
        viewer.keys(&format!("ctrl+a {keys}"));
        eventually(Some(info.clone()), || {
            Some(clipboard_pattern(&desktop)?.info().clone())
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_refused_copy_leaves_the_clipboard_as_it_was() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop, "x = 0, y = 0\n!");
    desktop.set_clipboard("2o$2o!");
    for letter in ["c", "x"] {
        viewer.xdotool(&format!(
            "keydown ctrl+{letter} sleep 0.4 keyup ctrl+{letter}"
        ));
    }
    let (x, y) = pixel_of(1, 1);
    viewer.xdotool(&format!("mousemove {x} {y} key ctrl+v Return ctrl+s"));
    eventually(Some(blocks_at(&[0])), || cells_in(&desktop, "work.rle"));
    assert_eq!(desktop.clipboard().as_deref(), Some("2o$2o!"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn the_close_button_asks_first_if_cleared_work_cannot_be_kept() {
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("sparselife")).unwrap();
    fs::write(desktop.path("sparselife/recovery"), "not a folder").unwrap();
    let viewer = launch(&desktop, TWO_BLOCKS);
    viewer.click(pixel_of(20, 9));
    viewer.keys("ctrl+n");
    // The viewer gives up on the recovery file and falls asleep, so the button has to wake it.
    viewer.xdotool("sleep 7");
    let middle = || desktop.pixels(500..600, 300..400);
    let before = middle();
    viewer.press_close_button();
    eventually(true, || middle() != before);
    answer(&viewer, "Return", "rescued");
    let drawn = blocks_at(&[0, 6]).with_cell((20, 9), true).ok();
    eventually(drawn, || cells_in(&desktop, "rescued.rle"));
    viewer.press_close_button();
    viewer.wait_for_end();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_searchs_finds_outlast_a_kill() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop, TWO_BLOCKS);
    viewer.keys("shift+s");
    viewer.click(START_BUTTON);
    let kept = || {
        let mut files = fs::read_dir(desktop.path("sparselife/recovery")).ok()?;
        let is_search =
            |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "finds");
        files.find_map(|file| Some(file.ok()?.path()).filter(is_search))
    };
    eventually(true, || kept().is_some());
    drop(viewer);
    let (old, text) = (kept(), fs::read_to_string(kept().unwrap()).unwrap());
    assert!(text.contains("xs4_33"));

    // The new window takes the file over, and the same button goes on with the search.
    let viewer = desktop.launch(&["glider"]);
    viewer.keys("ctrl+shift+r Return");
    eventually(true, || kept() != old);
    viewer.click(START_BUTTON);
    let search_in = |text: &str| {
        let search: serde_json::Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        (search["root"].clone(), search["soups"].as_u64())
    };
    let (root, soups) = search_in(&text);
    eventually((root, true), || {
        let (root, more) = search_in(&fs::read_to_string(kept().unwrap()).unwrap());
        (root, more > soups)
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn dropped_files_open_in_tabs_and_save_starts_in_a_dropped_folder() {
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("parts")).unwrap();
    for (name, text) in [
        ("a.rle", "2o$2o!"),
        ("b.rle", TWO_BLOCKS),
        ("parts/c.rle", "3o!"),
    ] {
        fs::write(desktop.path(name), text).unwrap();
    }
    let viewer = desktop.launch(&["glider"]);
    drop_files(&desktop, &viewer, &["a.rle", "b.rle"]);
    expect_board(&desktop, &viewer, 0, &blocks_at(&[0]));
    viewer.keys("ctrl+Tab");
    expect_board(&desktop, &viewer, 0, &blocks_at(&[0, 6]));

    viewer.keys("ctrl+t");
    viewer.click(pixel_of(0, 0));
    drop_files(&desktop, &viewer, &["parts"]);
    let settings = || fs::read_to_string(desktop.path("sparselife/settings.json"));
    eventually(true, || settings().is_ok_and(|text| text.contains("parts")));
    answer(&viewer, "Escape ctrl+s", "new");
    eventually(true, || desktop.path("parts/new.rle").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_cards_button_arrives_at_what_the_card_describes() {
    let desktop = Desktop::new();
    let viewer = launch(&desktop, "b2o$2o$bo!");
    let start = cells_in(&desktop, "work.rle").unwrap();
    go_to(&viewer, "50");
    viewer.drag(1, pixel_of(-9, 0), pixel_of(9, 0));
    viewer.keys("Home F6 F5");
    eventually(Some((1103, evolved(&start, 1103))), || {
        viewer.click(CARDS_GO_BUTTON);
        viewer.keys("ctrl+c");
        clipboard_pattern(&desktop).map(|board| (board.generation(), board.cells().clone()))
    });
}
