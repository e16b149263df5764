//! `synthesize` and `list --gliders`.

use super::*;

const SHEET: &str =
    "#O A. N. Other\nx = 15, y = 11\n12bo$12bobo$12b2o3$11b2o$11bobo$11bo$b2o$obo$2bo!";
const ASH: &str = "16b2o$16b2o7$b2o$o2bo$b2o3$10b2o$10b2o!";

#[test]
fn a_recipe_is_saved_or_printed_and_leaves_its_object() {
    let scratch = Scratch::new();
    let report = scratch.run("synthesize pulsar -o recipe.rle --json").json();
    assert_eq!(
        (&report["gliders"], &report["source"]),
        (&3.into(), &"built in".into())
    );
    assert_eq!(report["steps"][0]["apgcode"], report["apgcode"]);
    assert_eq!(
        scratch.run("synthesize pulsar").text(),
        scratch.read("recipe.rle")
    );
    scratch
        .run(&format!(
            "run recipe.rle -g {} -o end.rle",
            report["generations"]
        ))
        .text();
    assert_eq!(
        scratch.run("identify end.rle --json").json()["name"],
        "Pulsar"
    );
    assert!(
        scratch
            .run("synthesize xs4_33 -o block.rle")
            .text()
            .contains("2 gliders make Block")
    );
}

#[test]
fn a_library_gives_a_cheaper_recipe_and_keeps_its_credit() {
    let scratch = Scratch::new().with("sheet.rle", SHEET).with("ash.rle", ASH);
    assert_eq!(
        scratch.run("synthesize ash.rle --json").json()["gliders"],
        6
    );
    let report = scratch
        .run("synthesize ash.rle --library sheet.rle --json")
        .json();
    assert_eq!(
        (&report["gliders"], &report["source"]),
        (&3.into(), &"sheet.rle by A. N. Other".into())
    );
    assert!(
        report["rle"]
            .as_str()
            .unwrap()
            .contains("sheet.rle by A. N. Other")
    );
}

#[test]
fn where_there_is_no_recipe_it_says_why() {
    let scratch = Scratch::new();
    for (arguments, cause) in [
        (
            "copperhead",
            "no recipe for Copperhead. The nearest thing that we can make is",
        ),
        ("acorn", "this does not repeat"),
        ("block --rule B2/S", "a rule that has Life's glider"),
        ("block --rule /2/3", "a rule like Life's"),
        (
            "block --rule B36/S23 --search-time 0",
            "no recipe for Block",
        ),
    ] {
        scratch
            .run(&format!("synthesize {arguments} -o none.rle"))
            .refused(1, cause);
    }
    assert!(!scratch.path("none.rle").exists());
}

#[test]
fn a_list_is_filtered_by_cost() {
    let scratch = Scratch::new().with(
        "zoo.json",
        r#"{"a": "2o$2o!", "b": "bo$obo$bo!", "c": "b2o$2o$bo!"}"#,
    );
    let costs = |most: u32| {
        let rows = scratch
            .run(&format!("list zoo.json --gliders {most} --json"))
            .json();
        Vec::from_iter(
            rows.as_array()
                .unwrap()
                .iter()
                .map(|row| row["gliders"].as_u64().unwrap()),
        )
    };
    assert_eq!((costs(2), costs(99)), (vec![2], vec![2, 3]));
}
