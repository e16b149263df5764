//! `collide`, and `run --every`.

use serde_json::{Value, json};

use crate::{Scratch, sparselife};

fn listed(arguments: &str) -> Vec<Value> {
    sparselife(&format!("collide {arguments} --json"))
        .json()
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn a_collision_in_json_replays_to_what_it_says() {
    let all = listed("snark --survives");
    let turning = all.iter().find(|it| it["turns"] == json!([90])).unwrap();
    assert_eq!(
        (&turning["survives"], &turning["repeat_time"]),
        (&json!(true), &json!(43))
    );
    let scratch = Scratch::new().with("it.rle", turning["rle"].as_str().unwrap());
    let census = scratch.run("census it.rle --json").json();
    assert_eq!(census["generation"], turning["lifespan"]);
    let sorted = |objects: &Value| {
        let mut rows: Vec<String> = objects
            .as_array()
            .unwrap()
            .iter()
            .map(Value::to_string)
            .collect();
        rows.sort();
        rows
    };
    assert_eq!(sorted(&census["objects"]), sorted(&turning["objects"]));
    let again = scratch
        .run("collide it.rle --survives")
        .saying(0, "once the ships");
    assert!(
        again.contains("turns it 90°, keeping its colour; repeat time 43"),
        "{again}"
    );
}

#[test]
fn results_are_grouped_filtered_and_saved() {
    let report = sparselife("collide glider").text();
    assert!(
        report.starts_with("Glider and Glider have 71 collisions."),
        "{report}"
    );
    assert!(
        report
            .lines()
            .any(|line| line.starts_with("   28 ") && line.ends_with("Nothing"))
    );
    assert_eq!(listed("glider --makes pond").len(), 2);
    assert_eq!(listed("glider --makes pond --among-others").len(), 5);
    assert_eq!(listed("glider --makes nothing").len(), 28);
    assert_eq!(listed("glider --makes xs7_178c --threads 1").len(), 1);

    let scratch = Scratch::new();
    scratch
        .run("collide glider --makes pond -o ponds.json")
        .text();
    assert_eq!(
        scratch
            .run("list ponds.json --json")
            .json()
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn what_cannot_collide_is_refused_with_the_reason() {
    for (arguments, status, reason) in [
        ("gosper-glider-gun", 1, "it grows for ever"),
        ("r-pentomino", 1, "does not repeat"),
        (
            "block --with blinker",
            1,
            "Blinker is no spaceship in B3/S23",
        ),
        ("block --rule B2/S", 1, "cannot fire at Block"),
        ("block --bounded 20", 1, "unbounded plane"),
        ("block --makes pnod", 1, "no file or preset"),
        ("block -o out.rle", 2, ".json"),
    ] {
        sparselife(&format!("collide {arguments}")).refused(status, reason);
    }
}

#[test]
fn a_run_prints_a_row_at_each_stride_and_at_its_end() {
    let header = "generation,population,x,y,width,height\n";
    assert_eq!(
        sparselife("run glider -g 9 --every 4").text(),
        format!("{header}0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n9,5,2,3,3,3\n")
    );
    assert!(
        sparselife("run diehard -g 130 --every 1e3")
            .text()
            .ends_with("\n130,0,,,0,0\n")
    );
    sparselife("run glider --every 0").refused(2, "at least 1");
    sparselife("run glider --every 1 -o -").refused(2, "standard output");
}

#[test]
fn collide_and_search_take_names_from_a_library() {
    let search = "search --root k_names --soups 300 --symmetry D8_1";
    let cases = [(search, "/objects"), ("collide snark", "")];
    for (command, list) in cases {
        let objects = |report: Value| match report.pointer(list).unwrap().as_array().unwrap() {
            rows if list.is_empty() => Vec::from_iter(
                (rows.iter()).flat_map(|row| row["objects"].as_array().unwrap().clone()),
            ),
            rows => rows.clone(),
        };
        let plain = objects(sparselife(&format!("{command} --json")).json());
        let is_nameless =
            |it: &&Value| it["name"].is_null() && it["apgcode"].as_str().unwrap().starts_with("xs");
        let code = plain.iter().find(is_nameless).unwrap()["apgcode"].clone();

        let scratch = Scratch::new();
        let cells = scratch
            .run(&format!("convert {} -", code.as_str().unwrap()))
            .text();
        let body = cells.lines().filter(|line| !line.starts_with('#'));
        let scratch = scratch.with(
            "mine.rle",
            format!("#N Pebble\n{}", Vec::from_iter(body).join("\n")),
        );
        let named = objects(
            scratch
                .run(&format!("{command} --library mine.rle --json"))
                .json(),
        );
        assert_eq!(named.len(), plain.len());
        for (named, plain) in named.iter().zip(&plain) {
            let expected = if named["apgcode"] == code {
                &"Pebble".into()
            } else {
                &plain["name"]
            };
            assert_eq!(&named["name"], expected, "{command}");
        }
    }
}
