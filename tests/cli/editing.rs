//! `find`, and `run --back`.

use serde_json::json;

use super::*;

/// A block, a glider, and a block with a cell at its corner.
const SCENE: &str = "x = 24, y = 3\n2o8b3o7b2o$2o8bo9b2o$11bo10bo!";

#[test]
fn find_lists_each_copy_once() {
    let scratch = Scratch::new().with("scene.rle", SCENE);
    let block = json!([{"x": 0, "y": 0, "orientation": "identity", "phase": 0}]);
    assert_eq!(scratch.run("find block scene.rle --json").json(), block);
    let glider = json!([{"x": 10, "y": 0, "orientation": "rot180", "phase": 0}]);
    assert_eq!(scratch.run("find glider scene.rle --json").json(), glider);
    assert_eq!(
        scratch.run("find pulsar scene.rle --json").json(),
        json!([])
    );
    assert!(
        scratch
            .run("find glider scene.rle")
            .text()
            .starts_with("Found in 1 place.")
    );
}

#[test]
fn a_replacement_lies_in_the_frame_of_the_part() {
    let scratch = Scratch::new()
        .with("scene.rle", SCENE)
        .with("part.rle", "#CXRLE Pos=5,5\n2o$2o!")
        .with("dot.rle", "#CXRLE Pos=7,6\no!");
    scratch
        .run("find part.rle scene.rle --replace dot.rle -o new.rle")
        .text();
    assert!(
        scratch
            .read("new.rle")
            .contains("8b3o7b2o$o7bo9b2o$9bo10bo!")
    );
    scratch
        .run("find block scene.rle --replace dot.rle")
        .refused(2, "--output");
    let too_wide = "find block scene.rle --bounded 50x8 --replace pulsar -o other.rle";
    scratch.run(too_wide).refused(1, "beyond the edge");
    assert!(!scratch.path("other.rle").exists());
}

#[test]
fn run_back_stops_at_generation_0_or_says_what_would_have_met() {
    let report = sparselife("run glider --back 4e11 --json").json();
    assert_eq!(
        (&report["generation"], &report["bounds"]["x"]),
        (&json!(0), &json!(-100_000_000_000_i64))
    );
    let scratch = Scratch::new().with("scene.rle", "2o$2o8$11bo$12bo$10b3o!");
    scratch
        .run("run scene.rle --back 100 -o back.rle")
        .refused(1, "Block at (0, 0) and Glider at (10, 9) would have met");
    assert!(!scratch.path("back.rle").exists());
    sparselife("run acorn --back 1").refused(1, "no part of any still life");
    sparselife("run glider --back 1 -g 1").refused(2, "cannot be used with");
}
