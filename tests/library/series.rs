//! Several RLE patterns in one text.

use crate::{names, read, warnings};

fn populations(text: &str) -> Vec<u128> {
    let library = read(text);
    let patterns = library.entries().iter().map(|entry| entry.pattern());
    patterns.map(|one| one.cells().population()).collect()
}

#[test]
fn each_pattern_is_an_entry_and_the_first_stands_for_the_file() {
    for text in [
        "x = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!\n",
        "x = 2, y = 2\r\n2o$2o!\r\n\r\nAnd a blinker:\r\nx = 3, y = 1\r\n3o!\r\n",
        "2o$2o!\n3o!",
        "2o$2o! 3o!",
        "[code]x = 2, y = 2\n2o$2o![/code]\n[code]x = 3, y = 1\n3o![/code]",
        "```\nx = 2, y = 2\n2o$2o!\n```\n\n```\nx = 3, y = 1\n3o!\n```",
    ] {
        assert_eq!(populations(text), [4, 3], "{text}");
        let library = read(text);
        assert_eq!(library.main_entry().unwrap().name(), "Pattern 1");
        assert_eq!(warnings(&library), [""; 0], "{text}");
    }
    assert!(read(r#"["2o$2o!","3o!"]"#).main_entry().is_none());
}

#[test]
fn each_keeps_its_own_name_rule_and_comments() {
    let library = read(
        "#N Block\nx = 2, y = 2, rule = B36/S23\n2o$2o!\nIt is still.\n\
         #N Blinker\n#C It turns.\nx = 3, y = 1\n3o!",
    );
    assert_eq!(names(&library), ["Block", "Blinker"]);
    let [block, blinker] = library.entries() else {
        unreachable!("there are two names");
    };
    assert_eq!(block.description(), Some("It is still."));
    assert_eq!(blinker.description(), Some("It turns."));
    assert_eq!(block.pattern().rule_string(), "B36/S23");
    assert_eq!(blinker.pattern().rule_string(), "B3/S23");
}

#[test]
fn a_damaged_one_is_skipped_with_its_line() {
    let text = "x = 1, y = 1\no!\nx = 2, y = 1\n2c!\nx = 3, y = 1\n3o!";
    assert_eq!(populations(text), [1, 3]);
    let warning = &warnings(&read(text))[0];
    assert!(
        warning.starts_with("skipped \"pattern 2\": line 4, column 2"),
        "{warning}"
    );
}

#[test]
fn prose_after_a_pattern_is_no_pattern() {
    assert_eq!(populations("3o!\nFound by bob\nin 1970. Enjoy!\nWOW!"), [3]);
}
