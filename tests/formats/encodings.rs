//! A file reads the same however it was saved.

use sparselife::format::Warning;

use crate::{GLIDER, GLIDER_FILES, assert_refused, gzipped, pattern, set};

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn encodings_line_ends_and_blanks_make_no_difference() {
    for clean in GLIDER_FILES {
        let expected = pattern(clean);
        assert_eq!(*expected.cells(), set(&GLIDER), "{clean}");
        let marked = format!("\u{feff}{clean}");
        let (first, second) = clean.as_bytes().split_at(7);
        for variant in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', " \t\n").into_bytes(),
            clean.trim_end().into(),
            clean.replace(' ', "\u{a0}").into_bytes(),
            format!("\n \r\n{clean}\n\n").into_bytes(),
            format!("\t{}", clean.replace('\n', "\n\t")).into_bytes(),
            format!("\u{a0} {}", clean.replace('\n', "\n\u{a0} ")).into_bytes(),
            format!("{clean}\x1a").into_bytes(),
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            gzipped(clean.as_bytes()),
            gzipped(&utf16(&marked, u16::to_le_bytes)),
            [gzipped(first), gzipped(second), vec![0; 9]].concat(),
        ] {
            assert_eq!(pattern(&variant), expected, "{}", variant.escape_ascii());
        }
    }
}

#[test]
fn letter_case_makes_no_difference_to_the_cells() {
    // The states of LifeHistory have no lower case.
    for clean in GLIDER_FILES.iter().filter(|text| !text.contains("BA$")) {
        for variant in [clean.to_lowercase(), clean.to_uppercase()] {
            assert_eq!(
                *crate::parsed(&variant).pattern.cells(),
                set(&GLIDER),
                "{variant}"
            );
        }
    }
}

#[test]
fn latin1_in_a_comment_leaves_the_cells_and_is_told_of() {
    let clean = crate::parsed("#C Mine\n#N Café\nbo$2bo$3o!");
    assert_eq!(clean.pattern.info().name.as_deref(), Some("Café"));
    assert!(clean.warnings.is_empty());
    let read = crate::parsed(b"#C Mine\n#N Caf\xe9\nbo$2bo$3o!");
    assert_eq!(read.pattern.cells(), clean.pattern.cells());
    assert_eq!(read.pattern.info().name.as_deref(), Some("Caf\u{fffd}"));
    assert!(matches!(
        read.warnings[..],
        [Warning::UnreadableText { line: 2, .. }]
    ));
}

#[test]
fn cells_that_are_not_utf8_are_refused_with_that_cause() {
    assert_refused(b"\xb7O\xb7\n\xb7\xb7O\nOOO\n", "not UTF-8");
    assert_refused(b".O.\n..O\nO\xb7O\n", "not UTF-8");
    for clean in GLIDER_FILES {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_refused(utf16(clean, order), "UTF-16 with no byte-order mark");
        }
    }
}

#[test]
fn damaged_packing_is_refused() {
    let mut packed = gzipped(GLIDER_FILES[0].as_bytes());
    assert_refused(&packed[..packed.len() - 9], "gzip");
    *packed.iter_mut().nth_back(6).unwrap() ^= 1;
    assert_refused(packed, "gzip");
}
