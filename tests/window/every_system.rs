//! What must work on every system. `.ci/platforms` also runs these on the Windows program.

use std::fs;

use sparselife::CellSet;

use crate::driver::{Desktop, SCALE, Viewer, cells_in, eventually};

/// A screen with room around the window.
fn wide_desktop() -> Desktop {
    let desktop = Desktop::with_screen(1500, 1000);
    fs::write(desktop.path("work.rle"), "x = 1, y = 1\no!\n").unwrap();
    desktop
}

impl Viewer<'_> {
    /// Moves the pointer to a cell, after `look_at_origin`, and then does the rest.
    fn at_cell(&self, (x, y): (i64, i64), rest: &str) {
        let [.., width, height] = self.place();
        let (x, y) = (width / 2 + x * SCALE, (40 + height - 68) / 2 + y * SCALE);
        self.xdotool(&format!(
            "mousemove --window {} {x} {y} {rest}",
            self.window
        ));
    }
}

fn cells<const COUNT: usize>(cells: [(i64, i64); COUNT]) -> Option<CellSet> {
    CellSet::from_cells(cells).ok()
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_pattern_is_drawn_stepped_undone_and_saved() {
    let desktop = wide_desktop();
    let viewer = desktop.launch(&["work.rle"]);
    viewer.look_at_origin();
    viewer.at_cell((-1, 0), "click 1");
    viewer.at_cell((1, 0), "click 1");
    viewer.keys("space ctrl+s");
    eventually(cells([(0, -1), (0, 0), (0, 1)]), || {
        cells_in(&desktop, "work.rle")
    });
    viewer.keys("ctrl+z ctrl+s");
    eventually(cells([(-1, 0), (0, 0), (1, 0)]), || {
        cells_in(&desktop, "work.rle")
    });
    viewer.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn french_and_german_shortcuts_are_where_their_letters_are_printed() {
    for (layout, zoom) in [("fr", "m shift+13"), ("de", "m 4")] {
        let desktop = wide_desktop();
        desktop.run(&format!("setxkbmap {layout}"));
        let viewer = desktop.launch(&["work.rle"]);
        viewer.keys(zoom);
        viewer.at_cell((3, 0), "click 1");
        viewer.at_cell((9, 9), "click 1");
        viewer.keys("ctrl+z ctrl+a alt+Down ctrl+s");
        eventually(cells([(0, 1), (3, 1)]), || cells_in(&desktop, "work.rle"));
        viewer.quit();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_stroke_ends_with_a_release_outside_the_window_and_not_before() {
    let desktop = wide_desktop();
    let viewer = desktop.launch(&["work.rle"]);
    viewer.look_at_origin();
    let is_drawn = |cell: (i64, i64)| cells_in(&desktop, "work.rle").unwrap().contains(cell);
    // The pauses let frames pass, as they do under a hand.
    viewer.at_cell((100, 5), "mousedown 1 sleep 0.5");
    viewer.at_cell((160, 5), "sleep 0.5");
    viewer.at_cell((120, 5), "sleep 0.5");
    viewer.at_cell((120, 20), "sleep 0.5");
    viewer.at_cell((160, 20), "sleep 0.5 mouseup 1 sleep 0.5");
    viewer.at_cell((100, 40), "sleep 0.5");
    viewer.at_cell((90, 40), "key ctrl+s");
    eventually(true, || is_drawn((100, 5)));
    assert!(is_drawn((120, 15)), "coming back in has cut the stroke");
    assert!(!is_drawn((95, 40)), "the pointer has gone on drawing");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn closing_the_window_keeps_the_very_last_edit() {
    let desktop = wide_desktop();
    let viewer = desktop.launch(&["work.rle"]);
    viewer.look_at_origin();
    viewer.at_cell((2, 2), "click 1");
    viewer.at_cell((4, 4), "click 1 key ctrl+c");
    eventually(true, || {
        desktop
            .clipboard()
            .is_some_and(|text| text.contains("x = 5"))
    });

    viewer.press_close_button();
    viewer.wait_for_end();

    let viewer = desktop.launch(&["glider"]);
    viewer.keys("ctrl+shift+r Return ctrl+s");
    eventually(cells([(0, 0), (2, 2), (4, 4)]), || {
        cells_in(&desktop, "work.rle")
    });
}
