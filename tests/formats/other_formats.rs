//! Reading plaintext, Life 1.05 and 1.06, MCell and apgcodes, and refusing everything else.

use sparselife::Rule;
use sparselife::format::from_apgcode;

use crate::{GLIDER, assert_cells, assert_refused, pattern, set};

#[test]
fn pictures_come_in_many_hands() {
    for text in [
        ".O\n..O\nOOO",
        "\n\n.o.\n..o\nooo\n\n",
        "!\n.*\n!between rows\n..*\n***",
        "#C hash comments\n.X\n..X\nXXX",
        "   O\n    O\n  OOO",
        ".#.\n..#\n###",
        "!Name: Glider\n.#\n..#\n###\n",
        "```text\r\n.O\r\n..O\r\nOOO\r\n```\r\n",
        "[code].O\n..O\nOOO[/code]",
    ] {
        assert_cells(text, &GLIDER);
    }
}

#[test]
fn a_picture_of_hashes_may_start_with_one() {
    assert_cells("##\n#.\n#", &[(0, 0), (1, 0), (0, 1), (0, 2)]);
}

#[test]
fn a_picture_of_two_live_symbols_and_no_dead_one_is_refused() {
    assert_refused("XOX\nXXO\nOOO", "whether X or O is alive");
}

#[test]
fn plaintext_may_state_its_rule() {
    assert_eq!(pattern("!Rule: B36/S23\nO").rule_string(), "B36/S23");
    assert_eq!(
        pattern("!Rule: see below\nO").info().comments,
        ["Rule: see below"]
    );
    assert_refused("!Rule: 345/2/400\nO", "2 to 256 states");
}

#[test]
fn an_empty_line_is_a_row_in_plaintext_but_not_in_life_105() {
    assert_cells("!\n\nO\n\nO", &[(0, 1), (0, 3)]);
    assert_cells("#Life 1.05\n*\n\n*\n.\n*", &[(0, 0), (0, 1), (0, 3)]);
}

#[test]
fn plaintext_has_a_name_and_an_author() {
    let read = pattern("!Name: Dot\n! author: Nobody\n!Just one cell.\nO");
    assert_eq!(read.info().name.as_deref(), Some("Dot"));
    assert_eq!(read.info().author.as_deref(), Some("Nobody"));
    assert_eq!(read.info().comments, ["Just one cell."]);
}

#[test]
fn life_105_blocks_lie_where_they_say_and_may_overlap() {
    assert_cells(
        "#P -1 -1\n**\n#P 0 -1\n*.*\n#P 100 -70\n*",
        &[(-1, -1), (0, -1), (2, -1), (100, -70)],
    );
    assert_eq!(
        pattern("#Life 1.05\n#R 23/36\n*").rule().to_string(),
        "B36/S23"
    );
    let normal = pattern("#Life 1.05\n#R 23/36\n#N\n*");
    assert_eq!((normal.rule(), &normal.info().name), (Rule::LIFE, &None));
}

#[test]
fn life_106_coordinates_are_not_recentred() {
    assert_cells("#Life 1.06\n0 -1\n-3 4", &[(0, -1), (-3, 4)]);
    assert_cells("  5000000000\t+2\n5000000000 2\n", &[(5_000_000_000, 2)]);
    assert_cells("#Life 1.06\n", &[]);
}

#[test]
fn an_mcell_board_bounds_and_centres_the_pattern() {
    let read =
        pattern("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 10x7\n#WRAP 1\n#SPEED 20\n#L 3A$.A");
    assert_eq!(read.rule_string(), "B3/S23:T10,7");
    assert_eq!(*read.cells(), set(&[(-1, 0), (0, 0), (1, 0), (0, 1)]));
    assert_eq!(
        pattern("#MCell\n#BOARD 4x4\n#WRAP 0\n#L A").rule_string(),
        "B3/S23:P4,4"
    );
}

#[test]
fn mcell_lines_are_one_stream_whose_colours_are_all_alive() {
    assert_cells("#MCell\n#L A.2\n#L C$aB", &[(0, 0), (2, 0), (3, 0), (0, 1)]);
}

#[test]
fn apgcodes_give_their_cells() {
    let glider = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)];
    assert_eq!(*from_apgcode("xq4_153").unwrap().cells(), set(&glider));
    assert_cells(" XQ4_153\n", &glider);
    assert_cells(
        "xp2_1w1x1y01yz1zzg",
        &[(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (0, 14)],
    );
    assert_eq!(
        from_apgcode("xs4_33/b36s23").unwrap().rule_string(),
        "B36/S23"
    );
    for (code, cause) in [
        ("xs5_33", "has 4 cells"),
        ("xq4_", "nothing follows"),
        ("xq4_15y", "ends in a y"),
        ("xq4_1-3", "unexpected '-'"),
        ("yl144_1_16_afb5", "hold no cells"),
    ] {
        let message = from_apgcode(code).unwrap_err().to_string();
        assert!(message.contains(cause), "{code}: {message}");
    }
}

#[test]
fn mistakes_are_refused_with_their_place() {
    for (text, cause) in [
        ("!Name: x\n.O.\n.Q.", "line 3, column 2: unexpected 'Q'"),
        (".O.\n. O .", "line 2, column 2: unexpected ' '"),
        (
            "#Life 1.06\n0 0\n1 2 3",
            "line 3, column 1: \"1 2 3\" is not two whole numbers",
        ),
        ("#Life 1.06\n1.5 2", "not two whole numbers"),
        ("#Life 1.05\n#P 1\n*", "line 2, column 4"),
        ("#Life 1.05\n#I glider 0 0", "not supported"),
        (
            "#MCell\n#GAME Larger than Life\n#L A",
            "\"Larger than Life\" needs a #RULE",
        ),
        (
            "#MCell\n#GAME Margolus\n#RULE MS,D0\n#L A",
            "\"Margolus\" is not supported",
        ),
        ("#MCell\n#BOARD wide\n#L A", "not a size"),
        ("#MCell\n#L 2o", "line 2, column 5: unexpected 'o'"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn other_files_are_never_read_as_cells() {
    for (text, cause) in [
        ("", "empty"),
        (" \r\n", "empty"),
        ("# Notes\n", "only comments"),
        ("Hello, world!", "does not start RLE"),
        ("stop!", "does not start RLE"),
        ("HELP!", "does not start RLE"),
        ("12345", "does not start RLE"),
        ("-----\n-----", "does not start RLE"),
        ("[[0, 1], [1, 1]]", "JSON"),
        ("<!DOCTYPE html>\n<pre>\nx = 1, y = 1\no!", "web page"),
        ("PK\x03\x04\x14", "zip"),
        ("@RULE WireWorld", "rule table"),
        ("\x7fELF\x02\x01\x01\0\0", "not text"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn comments_and_prose_may_come_before_the_line_that_names_the_format() {
    let macrocell = "[M2] (golly 4.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n";
    for text in [
        macrocell,
        "#MCell 4.20\n#GAME Life\n#L .A$..A$3A",
        "#Life 1.05\n#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    ] {
        for above in [
            "#N Sample\n#C A note above the first line.\n",
            "\r\n#N Sample\r\n\r\n  # A note above the first line.\r\n\r\n",
            "!Name: Sample\n!A note above the first line.\n",
            "#N Sample\nA note above the first line.\n",
        ] {
            let read = pattern(format!("{above}{text}"));
            assert_eq!(*read.cells(), set(&GLIDER), "{above}{text}");
            assert_eq!(read.info().name.as_deref(), Some("Sample"));
            assert_eq!(read.info().comments, ["A note above the first line."]);
        }
    }
    let read =
        pattern("#N Sample\n#C A note.\n[M2] (golly 4.0)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n");
    assert_eq!(*read.cells(), set(&GLIDER).translated(0, 1).unwrap());
    let read = pattern("#R B36/S23\n#G 7\n[M2]\n*$\n4 0 0 0 1");
    assert_eq!((&*read.rule_string(), read.generation()), ("B36/S23", 7));
    let read = pattern("#N Block\n! Common.\nxs4_33\n");
    assert_eq!(read.cells().population(), 4);
    assert_eq!(read.info().name.as_deref(), Some("Block"));
    assert_cells("#P 3 4\n#Life 1.05\n*", &[(3, 4)]);
    assert_cells("#C From\n#MCell 4.20\nx = 3, y = 3\nbo$2bo$3o!", &GLIDER);
    assert_cells(
        &("! A note.\n".repeat(50) + "x = 3, y = 3\nbo$2bo$3o!"),
        &GLIDER,
    );
    assert_refused("#N Sample\n[M2]\n4 0 0 0 1", "line 3");
}
