//! Lists of apgcodes, and the text of the Life Lexicon.

use sparselife::library::{Entry, Library, LibraryError, ReadOptions};
use sparselife::{Budget, CellSet};

use crate::{cells, glider, names, read, refusal, warnings};

const CODES: [&str; 3] = ["xs4_33", "xp2_7", "xq4_153"];
const NAMES: [&str; 3] = ["block", "blinker", "glider"];

const LEXICON: &str = "SAMPLE LEXICON\n\n:first: (p1)  Some words about it.\n\t**\n\t**\n\n:second: (p2)  More words.\n\t***\n";

fn all_cells(library: &Library) -> Vec<CellSet> {
    let patterns = library.entries().iter().map(Entry::pattern);
    patterns.map(|pattern| pattern.cells().clone()).collect()
}

fn block() -> CellSet {
    cells(&[(0, 0), (1, 0), (0, 1), (1, 1)])
}

fn three_objects() -> [CellSet; 3] {
    let blinker = cells(&[(0, 0), (0, 1), (0, 2)]);
    [
        block(),
        blinker,
        cells(&[(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]),
    ]
}

/// A header, and then `line` for each of the three objects.
fn list(header: &str, line: &str) -> String {
    let lines = CODES.iter().zip(NAMES);
    let lines = lines.map(|(code, name)| line.replace("CODE", code).replace("NAME", name));
    header.to_owned() + &String::from_iter(lines)
}

#[test]
fn bare_codes_are_named_after_themselves() {
    for (header, line) in [
        ("", "CODE\n"),
        ("", "CODE\r"),
        ("\u{feff}", "  CODE \r\n\r\n"),
        ("", "CODE, "),
        ("", "CODE "),
        ("", "CODE 1234567\n"),
        ("", "12\tCODE\t3.5%\n"),
        ("", "1. CODE\n"),
        ("My finds\n========\n", "- CODE\n"),
        ("# Not xs6_696\n", "CODE\n"),
        ("// Mine\n", "CODE\n"),
        ("! Mine\n", "CODE\n"),
        ("\"apgcode\",\"occurrences\"\n", "\"CODE\",\"1234\"\n"),
        ("apgcode;kind\n;\n", "CODE;common\n"),
        ("", "https://catagolue.hatsya.com/object/CODE/b3s23\n"),
    ] {
        let text = list(header, line);
        let library = read(&text);
        assert_eq!(all_cells(&library), three_objects(), "{text}");
        assert_eq!(names(&library), CODES, "{text}");
        assert_eq!(warnings(&library), [""; 0], "{text}");
    }
}

#[test]
fn a_word_beside_a_code_is_its_name_and_the_code_still_finds_it() {
    for (header, line) in [
        ("", "CODE NAME\n"),
        ("", "NAME: CODE\n"),
        ("", "NAME = CODE\n"),
        ("", "NAME (CODE)\n"),
        ("", "CODE # NAME\n"),
        ("", "CODE (NAME)\n"),
        ("", "CODE 12 NAME\n"),
        ("", "CODE NAME 1234\n"),
        ("", "CODE,1234,NAME\n"),
        ("", "NAME      CODE   12\n"),
        ("kind,apgcode,name\n", "\"small, common\",CODE,NAME\n"),
        ("| Name | Code |\n|---|---|\n", "| NAME | `CODE` |\n"),
    ] {
        let text = list(header, line);
        let library = read(&text);
        assert_eq!(all_cells(&library), three_objects(), "{text}");
        assert_eq!(names(&library), NAMES, "{text}");
        assert_eq!(warnings(&library), [""; 0], "{text}");
        assert_eq!(library.require("xq4_153").unwrap().name(), "glider");
    }
    assert_eq!(names(&read("xs7_178c eater 1\n")), ["eater 1"]);
}

#[test]
fn counts_are_kept_and_headings_are_categories() {
    let library = read("Still lifes:\nxs4_33,1234,block\n\nShips:\nxq4_153\n");
    let categories = library.entries().iter().map(Entry::category);
    assert_eq!(
        Vec::from_iter(categories),
        [Some("Still lifes"), Some("Ships")]
    );
    assert_eq!(library.entries()[0].description(), Some("1234"));
}

#[test]
fn a_rule_is_taken_from_wherever_the_list_states_it() {
    for (header, line) in [
        ("", "CODE/b36s23\n"),
        ("", "CODE B36/S23\n"),
        ("#R B36/S23\n", "CODE\n"),
        ("rule = HighLife\n", "CODE\n"),
        ("# Census of b36s23/C1\n", "CODE\n"),
        ("apgcode,rule\n", "CODE,23/36\n"),
    ] {
        let text = list(header, line);
        let library = read(&text);
        assert_eq!(names(&library), CODES, "{text}");
        assert_eq!(
            library.entries()[2].pattern().rule_string(),
            "B36/S23",
            "{text}"
        );
    }
    let bounded = read("xs4_33/B3/S23:T8,8,block\nxp2_7\n");
    assert_eq!(bounded.entries()[0].pattern().rule_string(), "B3/S23:T8,8");
    assert!(refusal(&list("@RULE g4b02s345\n", "CODE\n")).contains("skipped"));
}

#[test]
fn the_log_of_a_search_lists_each_object_once() {
    let head = "@VERSION v5.0\n@ROOT k_abc\n@RULE b36s23\n@SYMMETRY C1\n\n@CENSUS TABLE\n";
    let library = read(&(list(head, "CODE 99\n") + &list("\n@SAMPLE_SOUPIDS\n", "CODE 1 2 3\n")));
    assert_eq!(names(&library), CODES);
    assert_eq!(library.entries()[0].pattern().rule_string(), "B36/S23");
}

#[test]
fn each_line_that_gives_no_pattern_is_named() {
    let library = read("xs4-33\nxs4_33\nxs5_33\nyl144_1_16_afb5\nxq4_15?3\noops\nxp2_7\n");
    assert_eq!(names(&library), ["xs4_33", "xp2_7"]);
    let expected = [
        ("line 1", "no apgcode"),
        ("line 3", "has 4 cells"),
        ("line 4", "holds no cells"),
        ("line 5", "'?'"),
        ("line 6", "no apgcode"),
    ];
    assert_eq!(warnings(&library).len(), expected.len());
    for (warning, (line, cause)) in warnings(&library).iter().zip(expected) {
        assert!(
            warning.contains(line) && warning.contains(cause),
            "{warning}"
        );
    }
}

#[test]
fn a_damaged_pattern_file_or_prose_that_mentions_a_code_is_no_list() {
    assert!(refusal("x = 2, y = 2\n2o$2?!\nxs4_33\n").starts_with("line 2"));
    assert!(refusal("xs5_33").starts_with("bad apgcode"));
    let prose = "Dear Ann,\nI found\nthe xs4_33\nagain today.\nYours,\nBob\n";
    assert!(refusal(prose).starts_with("not a pattern file"));
}

#[test]
fn each_term_of_a_lexicon_that_has_a_picture_is_an_entry() {
    for text in [
        LEXICON.into(),
        LEXICON.replace('\n', "\r\n"),
        LEXICON.replace('\t', "        "),
        LEXICON.replace('\t', ""),
        LEXICON.replace('*', "O"),
        LEXICON.replace("SAMPLE LEXICON\n\n", ""),
        LEXICON.replace("\n\n", "\n").trim_end().into(),
    ] {
        let library = read(&text);
        assert_eq!(names(&library), ["first", "second"], "{text}");
        assert_eq!(
            all_cells(&library),
            [block(), cells(&[(0, 0), (1, 0), (2, 0)])]
        );
        assert_eq!(
            library.entries()[1].description(),
            Some("(p2)  More words.")
        );
        assert_eq!(warnings(&library), [""; 0], "{text}");
    }
}

#[test]
fn definitions_tables_and_the_bibliography_are_no_patterns() {
    let library = read(
        "A LEXICON\n*********\n-------\n\n:word:  Only a {definition}.\n\n\
         :pair: Two {thing}s, and this line\n   too.\n\t**\n\t**\n   The other:\n\t.*.\n\t..*\n\t***\n\
         \x20  Both are small.\n  -------\n  Bits  4\n\n-------\nBIBLIOGRAPHY\n***\n",
    );
    assert_eq!(names(&library), ["pair", "pair (2)"]);
    assert_eq!(all_cells(&library), [block(), glider()]);
    assert_eq!(
        library.entries()[0].description(),
        Some("Two things, and this line\ntoo.")
    );
    assert!(
        library.entries()[1]
            .description()
            .unwrap()
            .contains("Both are small.")
    );
    assert_eq!(warnings(&library), [""; 0]);
}

#[test]
fn a_picture_with_a_mistake_is_skipped_whole() {
    for (rows, line) in [
        (".*.\n\t.?*\n\t***", 12),
        ("?*.\n\t..*", 11),
        ("**\n\t*?\n\t**", 12),
    ] {
        let library = read(&format!("{LEXICON}\n:third: Damaged.\n\t{rows}\n"));
        assert_eq!(names(&library), ["first", "second"]);
        let expected = format!("skipped \"third\" (line {line}): '?' is not a cell");
        assert_eq!(warnings(&library), [expected]);
    }
}

#[test]
fn lettered_cells_are_alive_and_a_picture_without_a_term_is_told_of() {
    let library = read("first\n\t**\n:marked: Glider B.\n\t..*\n\t*.b\n\t.**\n");
    assert_eq!(all_cells(&library)[0].population(), 5);
    let expected = [
        "skipped \"line 2\": the picture here has no :name: before it",
        "some cells are drawn as letters, which are read as alive",
    ];
    assert_eq!(warnings(&library), expected);
}

#[test]
fn in_a_table_only_the_column_of_codes_counts_and_its_first_row_is_no_title() {
    let library = read("file,apgcode\na.rle,???\nxs4_33.rle,xs4_33\nb.rle,xp2_7\n");
    assert_eq!(names(&library), ["xs4_33", "xp2_7"]);
    assert_eq!(
        warnings(&library),
        ["skipped \"a.rle,???\" (line 2): the line has no apgcode"]
    );
}

#[test]
fn a_long_list_keeps_to_the_budget() {
    for text in ["xs4_33\n".repeat(2000), LEXICON.repeat(1000)] {
        let within = |budget: &Budget| {
            Library::from_bytes_with(text.as_bytes(), &ReadOptions::new().with_budget(budget))
        };
        let refusal = within(&Budget::new(100 << 10)).unwrap_err();
        assert!(refusal.to_string().contains("memory limit"), "{refusal}");
        let budget = Budget::new(10 << 20);
        assert_eq!(within(&budget).unwrap().entries().len(), 2000);
        budget.progress().cancel();
        assert!(matches!(within(&budget), Err(LibraryError::Cancelled)));
    }
}
