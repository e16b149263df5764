//! `sparselife list`

use serde_json::json;

use crate::{Scratch, VERSION_1, sparselife};

#[test]
fn without_a_library_the_presets_are_listed() {
    let listed = sparselife("list --json").json();
    let listed = listed.as_array().unwrap();
    assert_eq!(sparselife("list").text().lines().count(), listed.len() + 1);
    let gun = listed
        .iter()
        .find(|row| row["name"] == "Gosper glider gun")
        .unwrap();
    let facts = ["category", "population", "width", "height", "author"].map(|key| &gun[key]);
    assert_eq!(json!(facts), json!(["gun", 36, 36, 9, "Bill Gosper"]));
}

#[test]
fn the_table_has_only_the_columns_that_say_something() {
    let scratch = Scratch::new().with("all.json", VERSION_1);
    assert_eq!(
        scratch.run("list all.json").text(),
        "\
NAME     CATEGORY   CELLS  SIZE  RULE          AUTHOR
Glider   spaceship      5   3×3  B3/S23        Richard K. Guy
Blinker                 3   3×1  B3/S23
Block                   4   2×2  B36/S23:T8,8
"
    );
    let found = scratch.run("list all.json --search blink").text();
    assert_eq!(found, "NAME     CELLS  SIZE\nBlinker      3   3×1\n");
}

#[test]
fn skipped_entries_are_warnings_and_a_file_without_patterns_an_error() {
    let scratch = Scratch::new()
        .with("some.json", r#"{"tub": [".O.", "O.O", ".O."], "void": []}"#)
        .with("none.json", r#"{"colour": "red"}"#);
    let listed = scratch
        .run("list some.json")
        .saying(0, "warning: skipped \"void\"");
    assert!(listed.contains("tub"));
    scratch
        .run("list none.json")
        .refused(1, "none.json: no pattern found");
}

#[test]
fn a_word_in_place_of_a_library_points_to_search() {
    Scratch::new()
        .run("list gun")
        .refused(1, "--search \"gun\"");
    Scratch::new()
        .run("list gun.json")
        .refused(1, "cannot read gun.json");
}
