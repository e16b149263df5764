//! `sparselife list`

use serde_json::{Value, json};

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

/// The value of one key in each row that `list --json` printed.
fn column(listed: &str, key: &str) -> Value {
    let rows: Vec<Value> = serde_json::from_str(listed).unwrap();
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_folder_gives_every_pattern_and_names_the_files_that_are_none() {
    let scratch = Scratch::new()
        .with("folder/block.rle", "x = 2, y = 2\n2o$2o!\n")
        .with("folder/damaged.txt", "x = 3, y = 1\n3o?!\n")
        .with("folder/glider.csv", "0,1,0\n0,0,1\n1,1,1\n")
        .with(
            "folder/marked.lh",
            "x = 3, y = 1, rule = LifeHistory\nACA!\n",
        );
    let remark = "skipped \"damaged.txt\": line 2, column 3";
    let listed = scratch.run("list folder --json").saying(0, remark);
    assert_eq!(
        column(&listed, "name"),
        json!(["block", "glider", "marked"])
    );
    assert_eq!(column(&listed, "population"), json!([4, 5, 3]));
    for command in [
        "list folder",
        "convert folder all.json",
        "identify glider --library folder",
    ] {
        scratch.run(command).saying(0, "1 file was not read");
    }
    let skipped = scratch.run("list folder --skipped --json").text();
    assert_eq!(column(&skipped, "file"), json!(["damaged.txt"]));
}

#[test]
fn skipped_lists_the_files_that_are_too_many_for_a_warning() {
    let mut scratch = Scratch::new().with("folder/a.rle", "o!");
    for number in 10..40 {
        scratch = scratch.with(&format!("folder/{number}.log"), "Started.");
    }
    scratch.run("list folder").saying(0, "--skipped");
    let table = scratch.run("list folder --skipped").text();
    assert_eq!(table.lines().count(), 31);
    assert!(table.ends_with("39.log  it holds no pattern\n"), "{table}");
}

#[test]
fn lists_of_apgcodes_and_lexicons_are_libraries_to_every_command() {
    let lexicon = "SAMPLE LEXICON\n\n:first: (p1)  Words.\n\t**\n\t**\n\n:second: (p2)\n\t***\n";
    let scratch = Scratch::new()
        .with("apgcodes.txt", "xs4_33\nxp2_7\nxq4_153\n")
        .with("lexicon.txt", lexicon)
        .with("mine.txt", "xs14_g88b96z123 Mine\nxs15_3lkm96z01 Yours\n");
    let listed = scratch.run("list apgcodes.txt --identify --json").text();
    assert_eq!(
        column(&listed, "apgcode"),
        json!(["xs4_33", "xp2_7", "xq4_153"])
    );
    scratch
        .run("convert lexicon.txt all.json")
        .saying(0, "2 patterns");
    let listed = scratch.run("list all.json --json").text();
    assert_eq!(column(&listed, "name"), json!(["first", "second"]));
    assert!(
        scratch
            .run("convert lexicon.txt --name second -")
            .text()
            .ends_with("\n3o!\n")
    );
    let named = scratch
        .run("identify xs15_3lkm96z01 --library mine.txt")
        .text();
    assert!(named.contains("Yours"), "{named}");
}

#[test]
fn a_guess_at_the_order_of_pairs_is_told_once() {
    let json = r#"{"a": [[0,0],[0,1],[0,2]], "b": [[0,0],[0,2]], "dot": [[4,1]]}"#;
    let scratch = Scratch::new().with("pairs.json", json);
    for command in [
        "list pairs.json",
        "run pairs.json --name a",
        "convert pairs.json all.json",
    ] {
        let remarks = scratch.run(command).stderr;
        assert_eq!(
            remarks.matches("--axes yx").count(),
            1,
            "{command}: {remarks}"
        );
    }
    scratch.run("list pairs.json --axes xy").text();
    scratch.run("run pairs.json --name dot").text();
}

#[test]
fn a_path_a_name_and_a_word_find_accents_however_they_are_encoded() {
    let (composed, decomposed) = ("caf\u{e9}", "cafe\u{301}");
    for (saved, typed) in [(composed, decomposed), (decomposed, composed)] {
        let scratch = Scratch::new()
            .with(&format!("{saved}/{saved}.rle"), "3o!")
            .with(&format!("{saved}/tea.rle"), "o!");
        for source in [
            format!("{typed}/{typed}.rle"),
            format!("{typed} --name {typed}"),
        ] {
            assert_eq!(
                scratch.run(&format!("run {source} --json")).json()["population"],
                3
            );
        }
        let listed = scratch
            .run(&format!("list {typed} --search {typed} --json"))
            .text();
        assert_eq!(column(&listed, "population"), json!([3]));
    }
}
