//! The text that each writer gives.

use sparselife::format::{self, Format, FormatError, Warning};
use sparselife::{CellSet, Pattern};

use crate::{FORMATS, pattern, set, written};

const SAMPLE: &str = "#CXRLE Pos=-5,7 Gen=12\n#N Sample\n#O Nobody\n#C Two rows apart.\nx = 12, y = 3, rule = B36/S23\n2o2$b2o8bo!\n";

#[test]
fn each_format_has_its_usual_layout() {
    let sample = pattern(SAMPLE);
    assert_eq!(written(&sample, Format::Rle), SAMPLE);
    assert_eq!(
        written(&sample, Format::Plaintext),
        "!Name: Sample\n!Author: Nobody\n! Two rows apart.\nOO..........\n............\n.OO........O\n"
    );
    assert_eq!(
        written(&sample, Format::Life106),
        "#Life 1.06\n#D Name: Sample\n#D Author: Nobody\n#D Two rows apart.\n#R B36/S23\n-5 7\n-4 7\n-4 9\n-3 9\n6 9\n"
    );
    assert_eq!(
        written(
            &Pattern::new(set(&[(0, 1)])).with_generation(3),
            Format::Macrocell
        ),
        "[M2] (sparselife)\n#R B3/S23\n#G 3\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n"
    );
}

#[test]
fn an_empty_board_keeps_its_generation() {
    let empty = Pattern::new(CellSet::new());
    for format in FORMATS {
        assert_eq!(pattern(written(&empty, format)), empty, "{format}");
    }
    let later = empty.with_generation(12);
    assert_eq!(
        written(&later, Format::Rle),
        "#CXRLE Pos=0,0 Gen=12\nx = 0, y = 0, rule = B3/S23\n!\n"
    );
    assert_eq!(pattern(written(&later, Format::Macrocell)), later);
}

#[test]
fn lines_are_short_enough_for_other_programs() {
    let mut wide = Pattern::new(CellSet::from_cells((0..900).map(|n| (n * n, n % 3))).unwrap());
    let text = written(&wide, Format::Rle);
    assert!(text.lines().all(|line| line.len() <= 70 && !line.ends_with(char::is_numeric) || line.contains('=')));

    wide.info_mut().comments.push("é".repeat(30_000));
    let text = written(&wide, Format::Rle);
    assert!(text.lines().all(|line| line.len() < 10_000));
    assert_eq!(
        pattern(text).info().comments.concat(),
        wide.info().comments[0]
    );
}

#[test]
fn plaintext_warns_that_it_loses_a_rule_or_a_grid() {
    for (rule, lost) in [("B3/S23", false), ("B36/S23", true), ("B3/S23:T9,9", true)] {
        let dot = pattern(format!("x = 1, y = 1, rule = {rule}\no!"));
        for format in FORMATS {
            let warnings = format::write(&dot, format, &mut Vec::new()).unwrap();
            let warned = matches!(&warnings[..], [Warning::RuleNotSaved { rule: named, .. }] if named == rule);
            assert_eq!(
                warned,
                lost && format == Format::Plaintext,
                "{rule} as {format}"
            );
        }
    }
}

#[test]
fn plaintext_warns_of_rows_too_wide_for_golly() {
    for (right, warnings) in [(19_998, vec![]), (19_999, vec![Warning::WideRows])] {
        let wide = Pattern::new(set(&[(0, 0), (right, 0)]));
        assert_eq!(
            format::write(&wide, Format::Plaintext, &mut Vec::new()).unwrap(),
            warnings
        );
    }
}

#[test]
fn cells_beyond_the_reach_of_golly_get_a_warning_that_suggests_macrocell() {
    let edge = i64::from(i32::MAX);
    for (cell, is_far) in [
        ((edge, -edge), false),
        ((edge + 1, 0), true),
        ((0, -edge - 2), true),
    ] {
        for format in FORMATS {
            let dot = Pattern::new(set(&[cell]));
            let warnings = format::write(&dot, format, &mut Vec::new()).unwrap();
            let said: String = warnings.iter().map(ToString::to_string).collect();
            assert_eq!(
                said.contains("Golly") && said.contains(".mc"),
                is_far && matches!(format, Format::Rle | Format::Life106),
                "{cell:?} as {format}"
            );
        }
    }
}

#[test]
fn a_size_cap_is_exact() {
    let sample = pattern(SAMPLE);
    for format in FORMATS {
        let text = written(&sample, format);
        assert_eq!(format::to_text(&sample, format, text.len()).unwrap(), text);
        let refusal = format::to_text(&sample, format, text.len() - 1);
        assert!(
            matches!(refusal, Err(FormatError::OutputTooLarge { .. })),
            "{format}"
        );
    }
}

#[test]
fn the_extension_picks_the_format() {
    for (path, format) in [
        ("a.rle", Some(Format::Rle)),
        ("a.b/c.RLE.GZ", Some(Format::Rle)),
        ("a.cells", Some(Format::Plaintext)),
        ("a.life", Some(Format::Life106)),
        ("a.mc.gz", Some(Format::Macrocell)),
        ("a.gz", None),
        ("a.json", None),
        ("rle", None),
    ] {
        assert_eq!(Format::from_path(path), format, "{path}");
    }
}
