//! The library browser, files, tabs, recovery and settings.

use std::fs;

use sparselife::CellSet;
use sparselife::library::Library;

use crate::driver::{Desktop, Viewer, cells_in, eventually, pixel_of, read_pattern};

const BLOCK: &str = "x = 2, y = 2\n2o$2o!\n";
const BLOCK_CELLS: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

fn block_and(cell: (i64, i64)) -> CellSet {
    CellSet::from_cells(BLOCK_CELLS.into_iter().chain([cell])).unwrap()
}

/// Answers the dialog or field that `keys` bring up.
pub fn answer(viewer: &Viewer, keys: &str, text: &str) {
    viewer.keys(keys);
    viewer.type_text(text);
    viewer.keys("Return");
}

/// Opens a block from a file of this name, and draws one more cell.
fn edit_block<'a>(desktop: &'a Desktop, name: &str, (x, y): (i64, i64)) -> Viewer<'a> {
    fs::write(desktop.path(name), BLOCK).unwrap();
    let viewer = desktop.launch(&[name]);
    viewer.look_at_origin();
    viewer.click(pixel_of(x, y));
    viewer
}

pub fn recovery_files(desktop: &Desktop) -> usize {
    let files = fs::read_dir(desktop.path("sparselife/recovery"))
        .into_iter()
        .flatten();
    (files.map(|file| file.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|ending| ending == "recovery"))
        .count()
}

/// Recovers the latest work, and saves it to the file that it came from until that holds `cells`.
fn recover_into(desktop: &Desktop, name: &str, cells: CellSet) {
    fs::write(desktop.path("other.rle"), BLOCK).unwrap();
    let viewer = desktop.launch(&["other.rle"]);
    viewer.keys("ctrl+shift+r Return");
    eventually(Some(cells), || {
        viewer.keys("ctrl+s");
        cells_in(desktop, name)
    });
    viewer.quit();
    assert_eq!(recovery_files(desktop), 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_preset_is_picked_renamed_saved_and_exported() {
    let desktop = Desktop::new();
    let viewer = desktop.launch(&[]);
    answer(&viewer, "p", "pulsar");
    answer(&viewer, "p i", "Star");
    answer(&viewer, "ctrl+s", "star.mc");
    let pulsar = Library::presets().find("pulsar").unwrap().pattern().cells();
    eventually(Some(pulsar.clone()), || cells_in(&desktop, "star.mc"));
    let saved = read_pattern(&desktop.path("star.mc")).unwrap();
    assert_eq!(saved.info().name.as_deref(), Some("Star"));

    answer(&viewer, "ctrl+e", "still");
    answer(&viewer, "ctrl+shift+e Return", "film");
    for (name, start) in [("still.png", b"\x89PNG"), ("film.gif", b"GIF8")] {
        eventually(true, || {
            fs::read(desktop.path(name)).is_ok_and(|bytes| bytes.starts_with(start))
        });
    }
    viewer.quit();
    let settings = fs::read_to_string(desktop.path("sparselife/settings.json")).unwrap();
    assert!(settings.contains("star.mc"), "{settings}");
    assert_eq!(recovery_files(&desktop), 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn unsaved_work_is_recovered_after_a_kill() {
    let desktop = Desktop::new();
    let viewer = edit_block(&desktop, "work.rle", (9, -7));
    eventually(1, || recovery_files(&desktop));
    drop(viewer);
    assert_eq!(fs::read_to_string(desktop.path("work.rle")).unwrap(), BLOCK);
    recover_into(&desktop, "work.rle", block_and((9, -7)));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn work_survives_opening_something_else_and_quitting() {
    let desktop = Desktop::new();
    let viewer = edit_block(&desktop, "work.rle", (-5, 3));
    answer(&viewer, "p", "acorn");
    viewer.quit();
    recover_into(&desktop, "work.rle", block_and((-5, 3)));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_bad_file_leaves_the_board_which_then_goes_into_the_library() {
    let desktop = Desktop::new();
    fs::write(desktop.path("bad.rle"), "x = 5, y = 1\no3co!").unwrap();
    let viewer = edit_block(&desktop, "work.rle", (4, 4));
    answer(&viewer, "ctrl+o", "~/bad.rle");
    answer(&viewer, "ctrl+b ctrl+a", "Block and dot");
    let library = "sparselife/library/My patterns.json";
    eventually(Some(block_and((4, 4))), || cells_in(&desktop, library));
    viewer.quit();

    let viewer = desktop.launch(&[]);
    answer(&viewer, "p", "block and dot");
    answer(&viewer, "ctrl+s", "again");
    eventually(Some(block_and((4, 4))), || cells_in(&desktop, "again.rle"));
    answer(&viewer, "ctrl+o", "~/work.rle");
    answer(&viewer, "ctrl+shift+s", "copy");
    let block = CellSet::from_cells(BLOCK_CELLS).ok();
    eventually(block, || cells_in(&desktop, "copy.rle"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_file_changed_on_disk_is_not_overwritten_and_the_work_goes_elsewhere() {
    const THEIRS: &str = "x = 3, y = 1\n3o!\n";
    let desktop = Desktop::new();
    let viewer = edit_block(&desktop, "work.rle", (4, 4));
    fs::write(desktop.path("work.rle"), THEIRS).unwrap();
    viewer.keys("ctrl+s Escape");
    answer(&viewer, "ctrl+s Return", "mine");
    eventually(Some(block_and((4, 4))), || cells_in(&desktop, "mine.rle"));
    assert_eq!(
        fs::read_to_string(desktop.path("work.rle")).unwrap(),
        THEIRS
    );

    // The buttons are Cancel, Overwrite, Reload and Save as, and Tab goes from the right.
    fs::write(desktop.path("mine.rle"), THEIRS).unwrap();
    viewer.keys("ctrl+s Tab Tab Tab Return");
    eventually(Some(block_and((4, 4))), || cells_in(&desktop, "mine.rle"));
    viewer.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn tabs_keep_their_own_work_and_share_the_clipboard() {
    let desktop = Desktop::new();
    let viewer = edit_block(&desktop, "work.rle", (4, 4));
    viewer.keys("ctrl+c ctrl+t ctrl+v Return");
    answer(&viewer, "ctrl+s", "copy");
    let shape = |name| cells_in(&desktop, name).map(|cells| cells.moved_to((0, 0)).unwrap());
    eventually(Some(block_and((4, 4))), || shape("copy.rle"));

    viewer.keys("p");
    viewer.type_text("acorn");
    viewer.keys("ctrl+Return p ctrl+c");
    eventually(true, || {
        desktop
            .clipboard()
            .is_some_and(|text| text.contains("Acorn"))
    });

    // The first tab's undo takes back its own click, and nothing of the others'.
    viewer.keys("ctrl+w ctrl+Tab ctrl+z ctrl+c");
    let copied = || {
        Some(
            sparselife::format::read(desktop.clipboard()?.as_bytes())
                .ok()?
                .pattern,
        )
    };
    eventually(CellSet::from_cells(BLOCK_CELLS).ok(), || {
        Some(copied()?.cells().clone())
    });
    viewer.keys("ctrl+shift+z ctrl+w");
    viewer.quit();
    recover_into(&desktop, "work.rle", block_and((4, 4)));
}
