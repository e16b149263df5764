use assert_cmd::Command;
use serde_json::{Value, json};

use super::*;

/// Standard output and standard error of a command that succeeds.
fn sparselife(arguments: &str, input: &str) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sparselife"));
    command.env("SPARSELIFE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments.split(' ')).write_stdin(input);
    let output = command.assert().success().get_output().clone();
    [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .into()
}

fn json(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&sparselife(&format!("{arguments} --json"), input).0).unwrap()
}

#[test]
fn identify_reports_every_key_in_json() {
    let glider = json!({"name": "Glider", "apgcode": GLIDER, "dx": 1, "dy": 1, "count": 1});
    assert_eq!(
        json("identify -", GOSPER_GUN),
        json!({"kind": "gun", "period": 30, "dx": 0, "dy": 0, "apgcode": null,
               "name": "Gosper glider gun", "growth": 5, "emits": [glider], "lifespan": null,
               "statistics": null, "trend": null})
    );
    let mut ship = json("identify -", SOUTH_EAST_GLIDER);
    assert_eq!(ship["statistics"].take()["heat"], 4.0);
    assert_eq!(
        ship,
        json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": GLIDER,
               "name": "Glider", "growth": null, "emits": null, "lifespan": null,
               "statistics": null, "trend": null})
    );
    let fate = json("identify -", R_PENTOMINO);
    assert_eq!(
        (&fate["kind"], &fate["lifespan"]),
        (&json!("settles"), &json!(1103))
    );
    assert_eq!(
        json("identify - --bounded 8x8 --edges wrap", SOUTH_EAST_GLIDER)["period"],
        32
    );
}

#[test]
fn identify_speaks_in_sentences() {
    for (input, words) in [
        (SOUTH_EAST_GLIDER, "heads south-east at c/4 diagonal"),
        (GOSPER_GUN, "a gun of period 30"),
        (R_PENTOMINO, "settles after 1,103 generations"),
        ("o!", "dies after 1 generation."),
    ] {
        let (text, warnings) = sparselife("identify -", input);
        assert!(
            text.contains(words) && warnings.is_empty(),
            "{text}{warnings}"
        );
    }
}

#[test]
fn an_unknown_verdict_says_what_was_tried() {
    let text = sparselife("identify - --budget 500", R_PENTOMINO).0;
    assert!(
        text.contains("500 generations") && text.contains("--budget"),
        "{text}"
    );
    assert_eq!(
        json("identify - --budget 500", R_PENTOMINO)["kind"],
        "unknown"
    );
}

#[test]
fn census_runs_until_the_pattern_settles() {
    let census = json("census -", R_PENTOMINO);
    assert_eq!(census["generation"], 1103);
    assert_eq!(
        census["objects"][0],
        json!({"apgcode": BLOCK, "name": "Block", "count": 8})
    );
    assert!(
        sparselife("census -", R_PENTOMINO)
            .0
            .contains("116 cells and 25 objects")
    );
}

#[test]
fn census_reports_cells_that_are_not_periodic() {
    let loose = json!({"apgcode": null, "name": "not periodic", "count": 6});
    assert_eq!(
        json("census - -g 1", R_PENTOMINO),
        json!({"generation": 1, "objects": [loose]})
    );
    assert!(
        sparselife("census -", GOSPER_GUN)
            .1
            .contains("a gun never settles")
    );
}

#[test]
fn an_uneven_growth_is_given_as_its_mean() {
    let gun = "x = 5, y = 6, rule = B3-cky5aq6ci7c/S23-ck4n6k7e\n2ob2o$o3bo$2bo$bobo$b3o$2bo!";
    let (text, _) = sparselife("identify -", gun);
    assert!(
        text.starts_with("A gun of period 40.\nEach period it grows by 19⅓ cells on average"),
        "{text}"
    );
    assert_eq!(json("identify -", gun)["growth"], 58.0 / 3.0);
    let start = format::read(gun.as_bytes()).unwrap().pattern;
    let [early, late] = [400, 760].map(|time| after(&start, time).cells().population());
    assert_eq!(late - early, 3 * 58);
}

#[test]
fn two_puffers_that_part_are_told_together_and_one_by_one() {
    let puffers = "x = 3, y = 3, rule = B2e3-anq/S12-a3\n3o2$obo!";
    let (text, _) = sparselife("identify -", puffers);
    assert!(
        text.starts_with(
            "It is 2 puffers that part.\nTogether they gain 8 cells in 24 generations."
        ),
        "{text}"
    );
    assert!(text.contains("north at c/2") && text.contains("south at c/2"));
    let report = json("identify -", puffers);
    let facts = |of: &Value| json!(["kind", "period", "dy", "growth"].map(|key| &of[key]));
    assert_eq!(facts(&report), json!(["puffer", 24, null, 8]));
    assert_eq!(facts(&report["parts"][0]), json!(["puffer", 24, -12, 4]));
    assert_eq!(facts(&report["parts"][1]), json!(["puffer", 24, 12, 4]));
}
