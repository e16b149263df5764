//! Our own JSON format.

use proptest::prelude::*;
use sparselife::library::{Entry, Library};
use sparselife::{CellSet, Pattern, Rect};

use crate::{VERSION_1, cells, glider, names, read, refusal, warnings};

/// Patterns that break the format's rules, each with the end of its JSON path.
pub const FAULTY: [(&str, &str); 13] = [
    (r#"{"name":"Nothing"}"#, ""),
    (r#"{"rows":["O"],"rle":"o!"}"#, ""),
    (r#""o!""#, ""),
    (r#"{"rows":"OO"}"#, ".rows"),
    (r#"{"rows":["OO","OX"]}"#, ".rows[1]"),
    (r#"{"cells":[[0,0],[1,2,3]]}"#, ".cells[1]"),
    (r#"{"cells":[[0.5,0]]}"#, ".cells[0]"),
    (r#"{"cells":[{"x":0,"y":0}]}"#, ".cells[0]"),
    (r#"{"rle":7}"#, ".rle"),
    (r#"{"rle":"o!","name":7}"#, ".name"),
    (r#"{"rle":"o!","aliases":[7]}"#, ".aliases[0]"),
    (r#"{"rle":"o!","position":[1]}"#, ".position"),
    (r#"{"rle":"o!","generation":-1}"#, ".generation"),
];

/// A library whose second pattern stands on line 3.
pub fn library_with(pattern: &str) -> String {
    format!(
        "{{\"format\":\"sparselife\",\"version\":1,\n\"patterns\":[{{\"rle\":\"o!\"}},\n{pattern}]}}"
    )
}

fn second(pattern: &str) -> Entry {
    read(&library_with(pattern)).entries()[1].clone()
}

#[test]
fn version_1_is_read() {
    let library = read(VERSION_1);
    assert_eq!(library.name(), Some("Classics"));
    assert_eq!(names(&library), ["Glider", "Blinker", "Block"]);
    let [ship, blinker, block] = library.entries() else {
        unreachable!()
    };
    assert_eq!(*ship.pattern().cells(), glider());
    assert_eq!(ship.aliases(), ["featherweight"]);
    assert_eq!(
        (ship.category(), ship.author()),
        (Some("spaceship"), Some("Richard K. Guy"))
    );
    assert_eq!(
        ship.description(),
        Some("The smallest spaceship.\nIt flies diagonally.")
    );
    assert_eq!(
        *blinker.pattern().cells(),
        cells(&[(-1, 5), (0, 5), (1, 5)])
    );
    assert_eq!(
        *block.pattern().cells(),
        cells(&[(-1, -1), (0, -1), (-1, 0), (0, 0)])
    );
    assert_eq!(block.pattern().rule_string(), "B36/S23:T8,8");
    assert_eq!(block.pattern().generation(), 12);
}

#[test]
fn a_fault_fails_the_file_with_its_line_and_path() {
    let beyond_a_schema = [
        (r#"{"rle":"o3co!"}"#, ".rle"),
        (r#"{"rle":"o!","rule":"B9"}"#, ".rule"),
        (r#"{"rle":"o!","rle":"2o!"}"#, ".rle"),
        (
            r#"{"rle":"o!","generation":18446744073709551616}"#,
            ".generation",
        ),
        (r#"{"rows":["OO"],"position":[4611686018427387904,0]}"#, ""),
    ];
    for (pattern, path) in FAULTY.into_iter().chain(beyond_a_schema) {
        let message = refusal(&library_with(pattern));
        assert!(
            message.starts_with(&format!("line 3, $.patterns[1]{path}: ")),
            "{message}"
        );
    }
    assert!(refusal(&library_with("// later\n")).contains("comments or trailing commas"));
    assert!(refusal(r#"{"format":"sparselife","patterns":[]}"#).contains("\"version\" is missing"));
}

#[test]
fn a_newer_version_is_refused_whatever_it_holds() {
    let message = refusal(r#"{"patterns":{"new":"shape"},"version":3,"format":"sparselife"}"#);
    assert!(message.contains("has version 3"), "{message}");
}

#[test]
fn a_lone_pattern_is_a_valid_file() {
    for declaration in ["", r#""format":"sparselife","version":1,"#] {
        let domino = read(&format!(r#"{{{declaration}"cells":[[0,0],[1,0]]}}"#));
        assert_eq!(
            *domino.entries()[0].pattern().cells(),
            cells(&[(0, 0), (1, 0)])
        );
        // Without the declaration it could as well be another program's, with the row first.
        assert_eq!(warnings(&domino).len(), usize::from(declaration.is_empty()));
        let annotated = read(&format!(r#"{{{declaration}"rle":"o!","mood":[1.50]}}"#));
        assert!(annotated.to_json().unwrap().contains(r#""mood": [1.50]"#));
    }
}

#[test]
fn unknown_keys_survive_to_the_letter() {
    let mut library = read(VERSION_1);
    let blinker = r#"{"name": "Blinker", "cells": [[-1, 5], [0, 5], [1, 5]], "rating": 4.50, "#;
    assert!(library.to_json().unwrap().contains(blinker));
    let changed = library
        .find("Blinker")
        .unwrap()
        .clone()
        .with_pattern(Pattern::new(glider()));
    assert!(library.insert(changed).is_some());
    let json = library.to_json().unwrap();
    for kept in [
        "123456789012345678901234567890",
        r#""rating": 4.50"#,
        r#"["small", null]"#,
    ] {
        assert!(json.contains(kept), "{json}");
    }
    assert_eq!(*read(&json).entries()[1].pattern().cells(), glider());
    assert_eq!(read(&json).to_json().unwrap(), json);
}

#[test]
fn a_picture_without_a_position_is_centred_on_its_grid() {
    let bounds = |pattern| second(pattern).pattern().cells().bounds();
    assert_eq!(
        bounds(r#"{"rows":["OOO"],"rule":"B3/S23:P9,9"}"#),
        Rect::new(-1, 0, 3, 1)
    );
    assert_eq!(
        bounds(r#"{"rows":[".O"],"position":[3,4]}"#),
        Rect::new(4, 4, 1, 1)
    );
    assert_eq!(
        bounds(r#"{"cells":[[1,1]],"position":[3,4]}"#),
        Rect::new(4, 5, 1, 1)
    );
    let too_wide = second(r#"{"rows":["OOOOOO"],"rule":"B3/S23:T4,4"}"#);
    assert_eq!(too_wide.pattern().cells().bounds(), Rect::new(-2, -2, 4, 1));
    assert!(
        too_wide.warnings()[0]
            .to_string()
            .starts_with("2 cells do not fit")
    );
}

#[test]
fn scripts_are_kept_in_comments_but_hidden_in_descriptions() {
    let entry =
        second(r#"{"rle":"o!","description":"A dot. [[ ZOOM 4\nGPS 2 ]]\n\nSee [[wiki]]."}"#);
    assert_eq!(entry.description(), Some("A dot.\n\nSee [[wiki]]."));
    assert_eq!(entry.pattern().info().comments.len(), 4);
}

#[test]
fn a_huge_pattern_is_refused_without_being_walked() {
    let mut library = Library::new();
    library.insert(Entry::new(Pattern::new(CellSet::filled(Rect::PLANE))));
    assert!(library.to_json().unwrap_err().to_string().contains(".mc"));
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_pattern_survives_the_round_trip(
        offsets in prop::collection::vec((0..90_i64, 0..70_i64), 0..20),
        corner in prop_oneof![Just(0), -50..50_i64, Just((1 << 62) - 90)],
        grid in prop::sample::select(vec!["P0,0", "T100,60", "K30*,90", "P0,40"]),
        generation: u64,
        name: Option<String>,
        comments in prop::collection::vec("[^\n]{0,12}", 0..3),
    ) {
        let mut pattern = Pattern::new(cells(&offsets).translated(corner, -corner).unwrap())
            .with_rule("B36/S23".parse().unwrap())
            .with_topology(grid.parse().unwrap())
            .with_generation(generation);
        (pattern.info_mut().name, pattern.info_mut().comments) = (name, comments);
        let mut library = Library::new();
        library.insert(Entry::new(pattern.clone()));
        let again = read(&library.to_json().unwrap());
        prop_assert_eq!(again.entries()[0].pattern(), &pattern);
    }
}
