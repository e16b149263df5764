//! David Bell's format.

use crate::{GLIDER, assert_cells, assert_refused, pattern};

const BELL: &str =
    "! \"main\" (cells 9)\n! A boat, and a row of four.\n3k2h@!\nOO\nO.O\n.O\n.\n6.4O\n";

#[test]
fn counts_repeat_cells_and_the_commands_are_an_empty_row_as_in_golly() {
    let expected = pattern("$2o$obo$bo2$6b4o!");
    for text in [
        BELL.into(),
        BELL.replace('\n', " \r\n"),
        BELL.replace("3k2h@!", "@!"),
        BELL.replace("3k2h@!", "j12l@!")
            .replace("6.4O", "2.....O3O"),
        BELL.replace("6.4O", "......OOOO").replace("\n.\n", "\n\n"),
        BELL[BELL.find("3k").unwrap()..].into(),
    ] {
        assert_eq!(pattern(&text).cells(), expected.cells(), "{text:?}");
    }
    assert_eq!(
        pattern(BELL).info().comments,
        ["\"main\" (cells 9)", "A boat, and a row of four."]
    );
}

#[test]
fn counts_need_no_commands_above_them() {
    assert_cells("! A glider\n.O\n2.O\n3O", &GLIDER);
    assert_cells("!\nO10.O", &[(0, 0), (11, 0)]);
    assert_cells("!\n.2.\n..2\n222", &GLIDER);
    assert_cells("!\n0O0\n00O\nOOO", &GLIDER);
}

#[test]
fn what_golly_would_skip_is_refused_at_its_place() {
    for (rows, cause) in [
        ("OO\n2.Q", "line 4, column 3: unexpected 'Q'"),
        ("OO\n12\nOO", "line 4, column 1: a count needs"),
        ("O0O", "line 3, column 2: a count cannot be 0"),
        ("OO\n5j@!\nOO", "line 4, column 1: dblife's commands"),
        ("99999999999999999999999.O", "coordinate limit"),
    ] {
        assert_refused(format!("!\nk@!\n{rows}"), cause);
    }
}
