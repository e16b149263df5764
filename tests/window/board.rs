//! Drawing, running, editing and the clipboard.

use std::time::Duration;

use sparselife::library::Library;
use sparselife::{CellSet, Orientation, Pattern, Universe, format};

use crate::driver::{Desktop, HEIGHT, MIDDLE, Viewer, eventually, pixel_of, read_pattern};

pub fn preset(name: &str) -> CellSet {
    let entry = Library::presets().find(name).unwrap();
    entry.pattern().cells().clone()
}

/// The cells as a paste holds them, with their middle at (`x`, `y`).
pub fn held_at(cells: &CellSet, x: i64, y: i64) -> CellSet {
    let middle = cells.bounds().unwrap().centre();
    cells.translated(x - middle.x, y - middle.y).unwrap()
}

pub fn evolved(cells: &CellSet, generations: u64) -> CellSet {
    let mut universe = Universe::new(&Pattern::new(cells.clone()));
    universe.step(generations).unwrap();
    universe.cells()
}

fn toggled(cells: &CellSet, toggles: &[(i64, i64)]) -> CellSet {
    cells.symmetric_difference(&CellSet::from_cells(toggles.iter().copied()).unwrap())
}

pub fn clipboard_pattern(desktop: &Desktop) -> Option<Pattern> {
    Some(format::read(desktop.clipboard()?.as_bytes()).ok()?.pattern)
}

/// Waits until copying the board gives this generation and these cells.
#[track_caller]
pub fn expect_board(desktop: &Desktop, viewer: &Viewer, generation: u64, cells: &CellSet) {
    eventually(Some((generation, cells.clone())), || {
        viewer.keys("ctrl+c");
        clipboard_pattern(desktop).map(|board| (board.generation(), board.cells().clone()))
    });
}

/// Picks a pattern in the library, and closes the library again.
pub fn pick(viewer: &Viewer, name: &str, key: &str) {
    viewer.keys("p");
    viewer.type_text(name);
    viewer.keys(&format!("{key} p"));
}

pub fn go_to(viewer: &Viewer, generation: &str) {
    viewer.keys("shift+n");
    viewer.type_text(generation);
    viewer.keys("Return");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_newcomer_picks_draws_steps_pans_zooms_changes_speed_and_edges_and_saves() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&[]);
    eventually(true, || {
        viewer.keys("ctrl+c");
        clipboard_pattern(&desktop).is_some_and(|gun| gun.generation() > 0)
    });

    pick(&viewer, "acorn", "Return");
    viewer.look_at_origin();
    let live = preset("acorn").iter().min().unwrap();
    viewer.click(pixel_of(live.x, live.y));
    viewer.drag(1, pixel_of(-9, 6), pixel_of(-7, 6));
    viewer.keys("space space space b");
    let drawn = toggled(
        &preset("acorn"),
        &[(live.x, live.y), (-9, 6), (-8, 6), (-7, 6)],
    );
    let stepped = evolved(&drawn, 2);
    expect_board(&desktop, &viewer, 2, &stepped);

    // The origin is dragged ten cells to the right, and then the cells are made 16 pixels wide.
    let (x, y) = MIDDLE;
    viewer.drag(3, MIDDLE, pixel_of(10, 0));
    viewer.click(MIDDLE);
    viewer.xdotool("click 4 click 4 key bracketright");
    viewer.click((x + 16, y));
    viewer.click((x, y + 16));
    let edited = toggled(&stepped, &[(-10, 0), (-9, 0), (-10, 1)]);
    expect_board(&desktop, &viewer, 2, &edited);

    viewer.keys("u");
    viewer.type_text("B3/S23:T20,14");
    viewer.keys("Return equal equal equal equal equal equal minus Tab Tab Tab");
    let torus = Pattern::new(edited.clone()).with_topology("T20,14".parse().unwrap());
    let mut expected = Universe::new(&torus);
    expected.step(48).unwrap();
    assert_ne!(
        expected.cells(),
        evolved(&edited, 48),
        "the edges must matter"
    );

    let file = desktop.path("saved.rle");
    viewer.keys("ctrl+s");
    viewer.type_text(file.to_str().unwrap());
    viewer.keys("Return");
    eventually(Some((50, "B3/S23:T20,14".into(), expected.cells())), || {
        let saved = read_pattern(&file)?;
        Some((
            saved.generation(),
            saved.rule_string(),
            saved.cells().clone(),
        ))
    });
    viewer.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn two_guns_and_an_eater_are_placed_tried_undone_adjusted_and_shared() {
    let desktop = Desktop::new();
    let file = desktop.path("guns.rle");
    std::fs::write(&file, "x = 0, y = 0\n!").unwrap();
    let viewer = desktop.launch(&["guns.rle"]);
    viewer.look_at_origin();
    pick(&viewer, "gosper glider gun", "shift+Return");
    viewer.keys("shift+p");
    viewer.xdotool("keydown shift");
    viewer.click(pixel_of(-25, -20));
    viewer.xdotool("keyup shift key x");
    viewer.click(pixel_of(25, -20));
    pick(&viewer, "eater 1", "shift+Return");
    viewer.click(pixel_of(10, 15));

    let gun = held_at(&preset("gosper glider gun"), 0, 0);
    let fixed = held_at(&gun, -25, -20).union(&held_at(&preset("eater 1"), 10, 15));
    let scene = |y| fixed.union(&gun.oriented(Orientation::FlipX).translated(25, y).unwrap());
    let is_tidy = |scene: &CellSet| evolved(scene, 300) == evolved(scene, 330);
    assert!(!is_tidy(&scene(-20)) && is_tidy(&scene(-19)));
    go_to(&viewer, "300");
    expect_board(&desktop, &viewer, 300, &evolved(&scene(-20), 300));

    viewer.keys("ctrl+z F4");
    viewer.drag(1, pixel_of(2, -30), pixel_of(50, -10));
    viewer.keys("alt+Down ctrl+k ctrl+s");
    eventually(Some(scene(-19)), || {
        Some(read_pattern(&file)?.cells().clone())
    });
    expect_board(&desktop, &viewer, 0, &scene(-19));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn patterns_go_to_and_from_other_programs_through_the_clipboard() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["block"]);
    viewer.look_at_origin();
    desktop.set_clipboard(" .O.\r\n ..O\r\n OOO\r\n");
    viewer.keys("ctrl+v greater period");
    viewer.click(pixel_of(30, 20));
    let glider = CellSet::from_cells([(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]).unwrap();
    let pasted = evolved(&glider.oriented(Orientation::Clockwise), 1);
    let pasted = pasted.translated(30, 20).unwrap();

    viewer.keys("F4");
    viewer.drag(1, pixel_of(20, 10), pixel_of(40, 30));
    // People hold keys for many frames.
    viewer.xdotool("keydown ctrl keydown x sleep 0.5 keyup x keyup ctrl key ctrl+k");
    eventually(Some(pasted.clone()), || {
        Some(clipboard_pattern(&desktop)?.cells().clone())
    });
    assert!(desktop.clipboard().unwrap().contains("rule = B3/S23"));

    viewer.keys("ctrl+v");
    viewer.click(pixel_of(-30, 0));
    expect_board(
        &desktop,
        &viewer,
        0,
        &preset("block").union(&held_at(&pasted, -30, 0)),
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn text_is_cut_from_and_pasted_into_a_field() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["glider"]);
    viewer.keys("shift+n 4 0 ctrl+a");
    viewer.xdotool("keydown ctrl keydown x sleep 0.5 keyup x keyup ctrl");
    eventually(Some("40".into()), || desktop.clipboard());
    viewer.keys("ctrl+v 0 Return");
    expect_board(&desktop, &viewer, 400, &evolved(&preset("glider"), 400));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_bad_paste_leaves_the_board_as_it_was() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["glider"]);
    desktop.set_clipboard("x = 5, y = 1\no3co!");
    viewer.keys("ctrl+shift+o space");
    expect_board(&desktop, &viewer, 1, &evolved(&preset("glider"), 1));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn time_goes_to_a_million_back_one_and_by_mouse_to_either_end() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["gosper glider gun"]);
    let expect = |generation| {
        let cells = evolved(&preset("gosper glider gun"), generation);
        expect_board(&desktop, &viewer, generation, &cells);
    };
    go_to(&viewer, "1e6");
    expect(1_000_000);
    viewer.keys("BackSpace");
    expect(999_999);

    let (row, timeline, next_generation) = (HEIGHT - 46, 400, 154);
    viewer.drag(1, (timeline, row), (0, row));
    expect(0);
    viewer.click((next_generation, row));
    expect(1);
    viewer.drag(1, (timeline, row), (1000, row));
    expect(1_000_000);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_paused_viewer_falls_asleep() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&["--random", "512x512"]);
    viewer.keys("Return w");
    eventually(true, || {
        viewer.keys("ctrl+c");
        clipboard_pattern(&desktop).is_some_and(|soup| soup.generation() > 0)
    });
    viewer.keys("Return");
    eventually(0, || {
        let before = viewer.processor_ticks();
        std::thread::sleep(Duration::from_secs(1));
        viewer.processor_ticks() - before
    });
}

#[test]
fn without_a_display_the_viewer_points_to_the_command_line() {
    let home = tempfile::TempDir::new().unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_sparselife"))
        .env("SPARSELIFE_HOME", home.path())
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("cannot open a window"), "{message}");
    assert!(message.contains("sparselife run") && !message.contains("panicked"));
    assert!(!message.contains('\\'), "{message}");
}
