//! Pattern files and rule strings, through the public API.

mod budgets;
mod checks;
mod dblife;
mod encodings;
mod families;
mod hostile;
mod labels;
mod macrocell;
mod mutation;
mod other_formats;
mod pictures;
mod rle;
mod round_trips;
mod rule_files;
mod rules;
mod saving;
mod sizes;
mod states;
mod writing;

use sparselife::format::{self, Format, Parsed};
use sparselife::{CellSet, Pattern};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const FORMATS: [Format; 4] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life106,
    Format::Macrocell,
];

fn set(cells: &[(i64, i64)]) -> CellSet {
    CellSet::from_cells(cells.iter().copied()).unwrap()
}

#[track_caller]
fn parsed(text: impl AsRef<[u8]>) -> Parsed {
    match format::read(text.as_ref()) {
        Ok(parsed) => parsed,
        Err(error) => panic!("{}: {error}", text.as_ref().escape_ascii()),
    }
}

/// The pattern in a text that gives no warning.
#[track_caller]
fn pattern(text: impl AsRef<[u8]>) -> Pattern {
    let Parsed {
        pattern, warnings, ..
    } = parsed(&text);
    assert_eq!(warnings, [], "{}", text.as_ref().escape_ascii());
    pattern
}

#[track_caller]
fn assert_cells(text: &str, cells: &[(i64, i64)]) {
    assert_eq!(*pattern(text).cells(), set(cells), "{text:?}");
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let start = text.as_ref()[..text.as_ref().len().min(200)].escape_ascii();
    match format::read(text.as_ref()) {
        Ok(parsed) => panic!("{start} was read as {parsed:?}"),
        Err(error) => assert!(error.to_string().contains(cause), "{start}: {error}"),
    }
}

fn written(pattern: &Pattern, format: Format) -> String {
    format::to_text(pattern, format, usize::MAX).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A glider at the origin in every format that is read.
const GLIDER_FILES: [&str; 9] = [
    "#CXRLE Pos=0,0 Gen=0\n#N Glider\n#O Richard K. Guy\n#C Small.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "x = 3, y = 3, rule = LifeHistory\nBA$.DC$E2A!\n",
    "!Name: Glider\n!Small.\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Small.\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (any text)\n#R B3/S23\n#G 5\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "[M2]\n#R LifeHistory\n1 0 0 2 1\n1 0 0 1 3\n1 1 0 5 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Small.\n#L .A$..A$\n#L 3A\n",
    "bo$2bo$3o!\n",
];
