//! The size of a board above its picture or its list of cells, and pictures that cover their grid.

use sparselife::format::Warning;
use sparselife::library::Library;
use sparselife::{CellSet, Edges, Topology};

use crate::{GLIDER, assert_cells, assert_refused, parsed, pattern, set};

const BOAT: [(i64, i64); 5] = [(1, 1), (2, 1), (1, 2), (3, 2), (2, 3)];
const BLINKER: [(i64, i64); 3] = [(4, 3), (4, 4), (4, 5)];

/// The cells on a board, drawn with a dead and a live character and something between them.
fn drawn(
    cells: &[(i64, i64)],
    (width, height): (i64, i64),
    [dead, live, gap]: [&str; 3],
) -> String {
    let row = |y| {
        let glyph = |x| if cells.contains(&(x, y)) { live } else { dead };
        (0..width).map(glyph).collect::<Vec<_>>().join(gap) + "\n"
    };
    (0..height).map(row).collect()
}

const STYLES: [[&str; 3]; 12] = [
    [".", "*", ""],
    [".", "O", " "],
    [".", "#", ""],
    [".", "2", ""],
    ["-", "X", ""],
    ["b", "o", ""],
    ["0", "1", ""],
    ["0", "1", " "],
    ["0", "1", ","],
    ["", "x", ";"],
    ["", "1", "\t"],
    [" ", "*", ""],
];

fn on_grid(text: &str, width: u64, height: u64) -> CellSet {
    let grid = Topology::bounded(width, height, Edges::Dead).unwrap();
    let entry = Library::from_bytes(text.as_bytes()).unwrap().entries()[0].clone();
    let entry = entry.with_topology(grid).unwrap();
    assert!(entry.warnings().is_empty(), "{text:?}");
    entry.pattern().cells().clone()
}

#[test]
fn a_size_above_a_picture_is_no_cell() {
    assert_cells("5 5\n.....\n.**..\n.*.*.\n..*..\n.....\n", &BOAT);
    assert_cells("4 5\n0 0 0 0 0\n0 1 1 0 0\n0 1 0 1 0\n0 0 1 0 0\n", &BOAT);
    for (size, headings) in [
        (
            (6, 5),
            "6 5|5 6|6,5|5, 6,,,,|6;5|5\t6|6x5|5 X 6|6×5|(6, 5)|5\n6|6\r\n5\r|5|6 5 100|6 5\n250|\
             6 5\n|size: 6x5|rows=5 cols=6|Width: 6\nHeight: 5|5 rows, 6 columns|x = 6, y = 5|\
             # A boat\n6 5|!Name: Boat\n\n6 5\n! Small.|Generation 1:\n5 6",
        ),
        ((10, 10), "10 10|10|10,10|10\n10|10x10"),
        ((11, 10), "11 10|10 11"),
    ] {
        for (heading, style) in (headings.split('|')).flat_map(|it| STYLES.map(|style| (it, style)))
        {
            assert_cells(&format!("{heading}\n{}", drawn(&BOAT, size, style)), &BOAT);
        }
    }
}

#[test]
fn rows_below_a_size_may_be_ragged_and_what_is_above_it_is_kept() {
    assert_cells("5 5\n.\n.**\n.*.*\n..*\n.\n", &BOAT);
    assert_cells("5 5\n\n **\n * *\n  *\n\n", &BOAT);
    assert_cells("2x3\n0 1\n1 0\n1 1", &[(1, 0), (0, 1), (0, 2), (1, 2)]);
    let read = pattern("!Name: Dots\n!Rule: B36/S23\nTwo of them\n2 2\n*.\n.*");
    assert_eq!(read.info().name.as_deref(), Some("Dots"));
    assert_eq!(read.info().comments, ["Two of them"]);
    assert_eq!(read.rule_string(), "B36/S23");
}

#[test]
fn a_first_row_that_looks_like_a_size_stays_a_row() {
    assert_cells("11\n10", &[(0, 0), (1, 0), (0, 1)]);
    assert_cells("101\n010\n000", &[(0, 0), (2, 0), (1, 1)]);
    assert_cells("1 1 1\n0 0 1", &[(0, 0), (1, 0), (2, 0), (2, 1)]);
    assert_cells("22\n2.", &[(0, 0), (1, 0), (0, 1)]);
    assert_cells(&format!("10\n{}", "00\n".repeat(10)), &[(0, 0)]);
    let wrapped = "x = 4, y = 2\nbobo\n$o!";
    assert_cells(wrapped, &[(1, 0), (3, 0), (0, 1)]);
}

#[test]
fn a_picture_of_another_size_than_it_says_gets_a_warning() {
    for text in [
        "5 5\n.....\n.**..\n.*.*.\n..*..",
        "3x2\n00000\n01100\n01010\n00100",
    ] {
        let read = parsed(text);
        assert_eq!(*read.pattern.cells(), set(&BOAT));
        assert!(
            matches!(
                read.warnings[..],
                [Warning::OtherSize { drawn: (5, 4), .. }]
            ),
            "{:?}",
            read.warnings
        );
    }
    assert_refused("3 3\n.*.\n.Q.\n.*.", "line 3, column 2: unexpected 'Q'");
}

#[test]
fn coordinates_and_a_picture_are_never_added_up() {
    for text in [
        "-3 4\n.*.",
        "0 0\n.*.",
        "#Life 1.05\n3 1\n.*.",
        "3 1\n0 0\n.*.",
    ] {
        assert_refused(text, "stands above a picture");
    }
}

#[test]
fn a_first_pair_that_holds_all_the_others_may_be_the_size() {
    for (text, first) in [
        ("12 12\n4 3\n4 4\n4 5\n", (12, 12)),
        ("# Cells\n12,12\r\n4,3\r\n4,4\r\n4,5", (12, 12)),
        ("6 5\n4 3\n4 4\n4 5", (6, 5)),
        ("5\t5\n4\t3\n4\t4\n4\t5", (5, 5)),
    ] {
        let read = parsed(text);
        assert_eq!(*read.pattern.cells(), set(&BLINKER).union(&set(&[first])));
        let [warning] = &read.warnings[..] else {
            panic!("{text:?}: {:?}", read.warnings);
        };
        let doubt = format!(
            "first pair, {} {}, may be the board's size",
            first.0, first.1
        );
        assert!(warning.to_string().contains(&doubt), "{warning}");
    }
    assert_cells("#Life 1.06\n12 12\n4 3", &[(12, 12), (4, 3)]);
    assert_cells("4 3\n4 4\n4 5", &BLINKER);
    assert_cells("12 12\n-4 3", &[(12, 12), (-4, 3)]);
    assert_cells("12 12", &[(12, 12)]);
}

#[test]
fn a_size_that_cannot_be_a_cell_heads_a_list() {
    for heading in [
        "12x12",
        "12",
        "3",
        "12\n12",
        "12 12\n3",
        "12 12 3",
        "rows 6 cols 5",
        "5x5",
    ] {
        assert_cells(&format!("{heading}\n4 3\n4 4\n4 5\n"), &BLINKER);
    }
    let in_place = set(&BLINKER).translated(-6, -6).unwrap();
    assert_eq!(on_grid("12x12\n4 3\n4 4\n4 5", 12, 12), in_place);
    assert_refused("1 2\n3\n4 5", "line 2, column 1");
}

#[test]
fn a_picture_of_its_grids_size_stays_in_place() {
    for (cells, (width, height)) in [(&GLIDER, (8, 8)), (&BOAT, (9, 6))] {
        let in_place = set(cells).translated(-width / 2, -height / 2).unwrap();
        let picture = |style| drawn(cells, (width, height), style);
        let (dotted, size) = (picture(STYLES[0]), format!("{width} {height}\n"));
        let mcell = picture([".", "A", ""]).replace('\n', "$");
        let mut texts = Vec::from(STYLES.map(picture));
        texts.extend(STYLES.map(|style| size.clone() + &picture(style)));
        texts.extend([
            format!("!Name: Board\n{dotted}\n! The end.\n"),
            format!("!\n{}", picture([".", "O", ""]).replace("...", "3.")),
            format!("#Life 1.05\n{dotted}"),
            format!("#MCell\n#L {mcell}"),
        ]);
        for text in texts {
            let (width, height) = (width as u64, height as u64);
            assert_eq!(on_grid(&text, width, height), in_place, "{text:?}");
        }
        for text in [
            format!("!Rule: B3/S23:T{width},{height}\n{dotted}"),
            format!("#Life 1.05\n#R B3/S23:T{width},{height}\n{dotted}"),
            format!("#MCell\n#BOARD {width}x{height}\n#L {mcell}"),
        ] {
            assert_eq!(*pattern(&text).cells(), in_place, "{text:?}");
        }
    }
}
