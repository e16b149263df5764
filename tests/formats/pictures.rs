//! Pictures in other characters than `.` and `O`, and with something between the cells.

use crate::{GLIDER, assert_cells, assert_refused};

#[test]
fn any_dead_and_live_character_works_with_any_gap() {
    let pairs = [".O", ".*", ".1", "01", "-X", "_#", "·■", "⬜⬛"];
    for (pair, gap) in pairs
        .into_iter()
        .flat_map(|pair| ["", " ", "  ", ",", ", ", ";", "\t"].map(|gap| (pair, gap)))
    {
        let glyphs: Vec<String> = pair.chars().map(String::from).collect();
        let rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];
        let rows = rows.map(|row| row.map(|state| glyphs[state].as_str()).join(gap));
        assert_cells(&rows.join("\n"), &GLIDER);
        assert_cells(
            &format!("!Name: Glider\r\n{}\r\n", rows.join("\r\n")),
            &GLIDER,
        );
    }
}

#[test]
fn blanks_and_empty_fields_are_dead_where_nothing_else_is() {
    for text in [
        " 1\n  1\n111",
        " @\n  @\n@@@\n",
        ",x,\n,,x\nx,x,x",
        "\t1\t\n\t\t1\n1\t1\t1",
    ] {
        assert_cells(text, &GLIDER);
    }
}

#[test]
fn any_one_digit_or_capital_is_alive_among_dots_or_spaces() {
    for text in [
        ".2.\n..2\n222",
        "!Name: Glider\n. A .\n. . A\nA A A",
        ".0\n..0\n000\n",
        " 8\n  8\n888\n",
    ] {
        assert_cells(text, &GLIDER);
    }
    assert_refused("!\n0 0 0\n0 0 0", "ambiguous whether 0 is alive");
    assert_refused("!\n.2.\n..3", "unexpected '2'");
    assert_refused("2.2", "does not start");
}

#[test]
fn a_first_row_without_a_dead_cell_is_spaced_like_the_rest() {
    assert_cells("O O O\n. . O", &[(0, 0), (1, 0), (2, 0), (2, 1)]);
    assert_cells("O O O\n    O", &[(0, 0), (2, 0), (4, 0), (4, 1)]);
}

#[test]
fn two_numbers_a_line_stay_coordinates() {
    assert_cells("0 0\n1 0\n1 1", &[(0, 0), (1, 0), (1, 1)]);
    assert_cells("1 1\n11 1", &[(1, 1), (11, 1)]);
}

#[test]
fn a_picture_that_changes_its_style_is_refused_at_that_place() {
    assert_refused(". O .\n..O", "line 2, column 2: the first row has a space");
    assert_refused("0,1,0\n0,01", "line 2, column 4: the first row has ','");
    assert_refused(".O.\n-.O", "line 2, column 1: unexpected '-'");
    assert_refused("010\n001\n121", "line 3, column 2: unexpected '2'");
}
