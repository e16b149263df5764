//! Reading RLE, tidy and loose.

use proptest::prelude::*;
use sparselife::format::Warning;
use sparselife::{CellSet, Rule};

use crate::round_trips::config;
use crate::{GLIDER, assert_cells, assert_refused, parsed, pattern, set};

#[test]
fn a_header_without_spaces_is_not_mistaken_for_another_format() {
    assert_cells(
        "x=3, y=3, rule=B3/S23\nbob$3b$3o!",
        &[(1, 0), (0, 2), (1, 2), (2, 2)],
    );
}

#[test]
fn the_size_in_the_header_is_only_a_hint() {
    for size in [
        "x = 1, y = 1",
        "x = 0, y = 0",
        "x = 99999999999999999999999999999999999999999, y = -2",
    ] {
        assert_cells(&format!("{size}\n2o$bo!"), &[(0, 0), (1, 0), (1, 1)]);
    }
}

#[test]
fn loose_forms_give_the_same_glider() {
    for text in [
        "bo$2bo$3o!",
        "bo$2bo$3o! and some words",
        "#C no header\n.A$2.A$3A!",
        "X = 3, Y = 3, Rule = b3/s23\nbo$2bo$3o!",
        "y = 3, x = 3\nbo$2bo$3o!",
        "x = 3 y = 3 rule = B3 / S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule =\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, colour = red\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = Life\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$\n2bo$3o!",
        "x = 3, y = 3\nb o $ 2\nb\to $ 0\n3 o\n\n!",
        "x = 3, y = 3\nbob$\n#C between rows\n02bo$ # after a row\n3o2$!",
        "x = 3, y = 3\nbx$2by$zxo!",
        "x = 3, y = 3\n[[ ZOOM 4\nTHEME Book ]]\nbo$2bo$3o!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "#P 0 0\nx = 3, y = 3\nbo$2bo$3o!",
        "Code: Select all\n```\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n```",
        "\u{a0}x\u{a0}= 3, y = 3\n\u{a0}bo$2bo$\u{200b}3o!",
    ] {
        assert_cells(text, &GLIDER);
        assert_eq!(pattern(text).rule(), Rule::LIFE, "{text}");
    }
}

#[test]
fn leading_dead_cells_and_rows_shift_the_pattern() {
    assert_cells("x = 0, y = 0\n2$3bo3$o!", &[(3, 2), (0, 5)]);
    assert_cells("x = 0, y = 0\n!", &[]);
}

#[test]
fn a_rule_is_never_cut_short_or_lost() {
    for text in [
        "x = 1, y = 1, rule = B36 / S23\no!",
        "x = 1, y = 1, RULE=High Life,\no!",
        "x = 1, y = 1, rule = B36/S23 # a remark\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "#R B36/S23\no!",
        "x = 1, y = 1\n#r 23/36\no!",
        "#r 23/3\nx = 1, y = 1, rule = B36/S23\no!",
    ] {
        assert_eq!(pattern(text).rule_string(), "B36/S23", "{text}");
    }
    assert_eq!(
        pattern("x = 1, y = 1, rule = B3/S23:T10, 8, z = 1\no!").rule_string(),
        "B3/S23:T10,8"
    );
    assert_eq!(
        pattern("#R Found by a random search\no!").info().comments,
        ["R Found by a random search"]
    );
}

#[test]
fn position_and_generation_are_read_wherever_they_stand() {
    for opening in [
        "#CXRLE Pos=-5,7 Gen=1234",
        "#C first\n#CXRLE Gen=1,234\n#cxrle pos = -5, 7",
        "#P -5 7\n#CXRLE Gen=1234",
        "#R -5 7\n#CXRLE Gen=1234",
    ] {
        let read = pattern(format!("{opening}\nx = 2, y = 1\nbo!"));
        assert_eq!(
            (read.cells(), read.generation()),
            (&set(&[(-4, 7)]), 1234),
            "{opening}"
        );
    }
}

#[test]
fn names_authors_and_comments_are_kept() {
    let read = pattern(
        "#N Dot\n#O Nobody\n#C  indented\n#\n#c two\n#D three\n#N again\n#four\no! five\n#C six",
    );
    assert_eq!(read.info().name.as_deref(), Some("Dot"));
    assert_eq!(read.info().author.as_deref(), Some("Nobody"));
    assert_eq!(
        read.info().comments,
        [
            " indented",
            "",
            "two",
            "three",
            "again",
            "four",
            "five",
            "six"
        ]
    );
    let long = "bo$".repeat(20_000);
    assert_cells(&format!("#C {long}\nx = 1, y = 1\no!"), &[(0, 0)]);
}

#[test]
fn a_bounded_grid_places_the_pattern_as_golly_does() {
    assert_cells("x = 3, y = 1, rule = B3/S23:T8,8\no!", &[(-1, 0)]);
    assert_cells("x = 0, y = 0, rule = B3/S23:P5,4\no!", &[(-2, -2)]);
    assert_cells("x = 9, y = 9, rule = B3/S23:T0,4\no!", &[(0, -2)]);
    assert_cells("x = 9, y = 2, rule = B3/S23:T0,4\no!", &[(-4, -1)]);
    assert_cells(
        "#CXRLE Pos=1,1\nx = 3, y = 3, rule = B3/S23:T8,8\no!",
        &[(1, 1)],
    );
}

#[test]
fn cells_off_the_grid_are_counted_in_a_warning() {
    let read = parsed("x = 6, y = 1, rule = B3/S23:T4,4\n6o!");
    assert_eq!(read.pattern.cells().population(), 4);
    assert!(matches!(
        read.warnings[..],
        [Warning::OffGrid { cells: 2, .. }]
    ));
    assert!(
        read.warnings[0]
            .to_string()
            .starts_with("2 cells do not fit")
    );
}

#[test]
fn a_count_before_the_end_is_ignored_with_a_warning() {
    for text in ["x = 3, y = 3\nbo$2bo$3o2!", "bo$2bo$3o$\n12\n!"] {
        let read = parsed(text);
        assert_eq!(*read.pattern.cells(), set(&GLIDER));
        assert_eq!(read.warnings, [Warning::CountAtEnd]);
    }
}

#[test]
fn history_and_super_states_are_alive_if_odd() {
    assert_cells(
        "x = 5, y = 1, rule = LifeHistory\nABCDE!",
        &[(0, 0), (2, 0), (4, 0)],
    );
    assert_cells(
        "x = 5, y = 1, rule = B36/S23Super\nWX2pA!",
        &[(0, 0), (2, 0), (3, 0)],
    );
    assert_refused("x = 1, y = 1, rule = LifeHistory\nG!", "state 7");
    assert_refused("x = 1, y = 1, rule = LifeSuper\npB!", "state 26");
}

#[test]
fn doubtful_files_load_with_a_warning() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2bo$3o", Warning::Unfinished),
        ("x = 3, y = 3\nbo$2bo$3o$12", Warning::Unfinished),
        (
            "x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!",
            Warning::SecondPattern,
        ),
        ("bo$2bo$3o!\n2o$2o!", Warning::SecondPattern),
        ("X = 3, Y = 3\nBO$2BO$3O!", Warning::Capitals),
        ("BA$2.C$3E!", Warning::StatesWithoutRule),
        (
            "bo$2bo$3o!\n#C [[ ZOOM 2\n#C PASTE 2o! 5 5 ]]",
            Warning::Script,
        ),
    ] {
        let read = parsed(text);
        assert_eq!(
            (read.pattern.cells(), read.warnings),
            (&set(&GLIDER), vec![warning]),
            "{text}"
        );
    }
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    for (text, cause) in [
        ("x = 5, y = 1\no3co!", "line 2, column 3: unexpected 'c'"),
        (
            "x = 5, y = 1\r\n\r\nbobobobobobobo$\robobobobobo*!",
            "line 4, column 12: unexpected '*'",
        ),
        (
            "#C é\nx = 5, y = 1\no\u{a0}é!",
            "line 3, column 3: unexpected 'é'",
        ),
        ("bo$2co$3o!", "line 1, column 5: unexpected 'c'"),
        (
            "x = 5, y = 1\no0bo!",
            "line 2, column 2: a count cannot be 0",
        ),
        (
            "x = 5, y = 1\nobO!",
            "line 2, column 3: a cell is in state 15",
        ),
        ("x = 5, y = 1\nob#o$o!", "unexpected '#'"),
        ("x = 5, y = 1\n[[ ZOOM 2\no!", "no closing ]]"),
        (
            "x = 1, y = 1\no$\nx = 1, y = 1\no!",
            "line 3, column 3: unexpected '='",
        ),
        ("x = wide, y = 1\no!", "line 1, column 5"),
        ("x = 3, y = 33bo!", "is not a size"),
        (
            "x = 1, y = 1, rul = B36/S23\no!",
            "line 1, column 15: a rule follows",
        ),
        ("#CXRLE Pos=1\no!", "not a position"),
        ("#CXRLE Pos=1,2.5\no!", "cannot end in"),
        ("#CXRLE Gen=-1\no!", "not a generation"),
        (
            "#C\nx = 1, y = 1, rule = JvN29\nA!",
            "line 2: unsupported rule \"JvN29\": von Neumann",
        ),
        ("#R Codd\no!", "there is no Codd.rule"),
    ] {
        assert_refused(text, cause);
    }
}

/// Counts of one digit and of several, and runs within a word, across words and far across them.
fn item() -> impl Strategy<Value = (i64, char, &'static str)> {
    let count = prop_oneof![30 => Just(1), 30 => 1..10_i64, 4 => 10..200_i64, 1 => 4000..4200_i64];
    let tag = prop_oneof![9 => Just('b'), 9 => Just('o'), 1 => Just('$')];
    (
        count,
        tag,
        prop_oneof![20 => Just(""), 1 => Just("\n"), 1 => Just("\r\n"), 1 => Just(" ")],
    )
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_series_of_items_gives_the_cells_that_it_spells(
        items in prop::collection::vec((item(), any::<bool>()), 0..200),
        (left, top) in (-70..70_i64, -70..70_i64),
    ) {
        let mut text = format!("#CXRLE Pos={left},{top}\nx = 0, y = 0\n");
        let (mut x, mut y, mut cells) = (left, top, Vec::new());
        for ((count, tag, blank), blank_first) in items {
            let digits = if count == 1 { String::new() } else { count.to_string() };
            text += &if blank_first { format!("{digits}{blank}{tag}") } else { format!("{digits}{tag}{blank}") };
            cells.extend((x..x + count).filter(|_| tag == 'o').map(|x| (x, y)));
            (x, y) = if tag == '$' { (left, y + count) } else { (x + count, y) };
        }
        prop_assert_eq!(pattern(text + "!").cells().clone(), CellSet::from_cells(cells).unwrap());
    }
}
