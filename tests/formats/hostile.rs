//! Small inputs that describe enormous things get the right answer or a quick refusal.

use sparselife::format::{self, Format, FormatError, INPUT_LIMIT, Warning};
use sparselife::{COORDINATE_LIMIT, CellSet, Pattern, Rect};

use crate::macrocell::tiled;
use crate::{GLIDER, assert_cells, assert_refused, gzipped, parsed, pattern, set, written};

#[test]
fn enormous_counts_give_the_right_cells() {
    const COUNT: i64 = 10_i64.pow(18);
    assert_cells(
        &format!("o{COUNT}bo{COUNT}$o!"),
        &[(0, 0), (COUNT + 1, 0), (0, COUNT)],
    );
    let line = CellSet::filled(Rect::new(1, 0, COUNT as u64, 1).unwrap());
    let expected = line.union(&set(&[(COUNT + 2, 0), (0, 1)]));
    assert_eq!(*pattern(format!("b{COUNT}obo$o!")).cells(), expected);
    let clipped = parsed(format!("x = 0, y = 0, rule = B3/S23:T8,8\n{COUNT}o!"));
    assert_eq!(clipped.pattern.cells().population(), 8);
}

#[test]
fn counts_never_wrap_around() {
    for count in [
        (1_u128 << 62) + 2,
        1 << 63,
        (1 << 64) - 1,
        (1 << 64) + 1,
        u128::MAX,
    ] {
        for body in ["No!", "Nbo!", "N$o!", "oNbNbNbobobobobo!", "oN$N$N$o!"] {
            let body = body.replace('N', &count.to_string());
            assert_refused(format!("x = 0, y = 0\n{body}"), "coordinate limit");
        }
        assert_cells(&format!("o{count}b{count}$!"), &[(0, 0)]);
    }
}

#[test]
fn cells_may_touch_the_coordinate_limit_but_not_pass_it() {
    const LIMIT: i64 = COORDINATE_LIMIT;
    let glider_at = |x: i128, y: i128| format!("#CXRLE Pos={x},{y}\nbo$2bo$3o!");
    let limit = i128::from(LIMIT);
    let expected = set(&GLIDER).translated(LIMIT - 2, -LIMIT).unwrap();
    assert_eq!(*pattern(glider_at(limit - 2, -limit)).cells(), expected);
    for (x, y) in [
        (limit - 1, 0),
        (0, -limit - 1),
        (2 * limit - 2, 2 * limit - 1),
        (4 * limit, 0),
    ] {
        assert_refused(glider_at(x, y), "coordinate limit");
    }
    assert_refused(format!("#Life 1.06\n0 {}", LIMIT + 1), "coordinate limit");
    assert_refused(
        format!("#Life 1.06\n0 0\n{} {}", i64::MIN, i64::MAX),
        "coordinate limit",
    );

    let corners = Pattern::new(set(&[(-LIMIT, -LIMIT), (LIMIT, -LIMIT), (LIMIT, LIMIT)]));
    for format in [Format::Rle, Format::Life106, Format::Macrocell] {
        assert_eq!(pattern(written(&corners, format)), corners);
    }
}

#[test]
fn a_generation_past_64_bits_is_refused() {
    for text in ["#CXRLE Gen=N\no!", "[M2]\n#G N\n*$"] {
        let at = |generation: u128| text.replace('N', &generation.to_string());
        assert_eq!(pattern(at(u64::MAX.into())).generation(), u64::MAX);
        assert_refused(at(1 << 64), "2^64");
        assert_refused(at(u128::MAX), "2^64");
    }
}

#[test]
fn a_gzip_bomb_stops_at_the_input_limit() {
    let mebibyte = gzipped(&vec![b'b'; 1 << 20]);
    assert_refused(mebibyte.repeat(8 * (INPUT_LIMIT >> 20)), "512 MiB");
}

#[test]
fn a_flood_of_comments_is_cut_with_a_warning() {
    let read = parsed("#\n".repeat(1_000_000) + "o!");
    assert_eq!(read.warnings, [Warning::CommentsCut]);
    assert_eq!(*read.pattern.cells(), set(&[(0, 0)]));
}

#[test]
fn a_huge_tree_is_refused_as_a_flat_file_before_anything_is_written() {
    for huge in [
        tiled("**$**$", 52),
        tiled(&"********$".repeat(8), 50),
        tiled("*.*.*.*$", 18),
    ] {
        for format in [Format::Rle, Format::Plaintext, Format::Life106] {
            let mut out = Vec::new();
            let error = format::write(&pattern(&huge), format, &mut out).unwrap_err();
            assert!(matches!(error, FormatError::OutputTooLarge { .. }));
            assert!(
                error.to_string().contains("macrocell (.mc) suits"),
                "{error}"
            );
            assert!(out.is_empty());
        }
    }
}

#[test]
fn control_characters_survive_in_neither_comments_nor_messages() {
    let info = pattern(b"#N a\x1b[2Jb\n#C \x07\xc2\x9b\no!").info().clone();
    assert_eq!(info.name.as_deref(), Some("a�[2Jb"));
    assert_eq!(info.comments, ["��"]);
    assert_refused("x = 1, y = 1\no\x1b!", "unexpected '\\u{1b}'");
}
