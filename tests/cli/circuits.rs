//! `gun`, `route`, `collide --ships` and `list --does`.

use serde_json::json;

use super::*;

const TARGET: &str = "#CXRLE Pos=-200,150 Gen=6001\nx = 3, y = 3\nbo$o$3o!";

#[test]
fn a_gun_is_saved_or_printed_and_has_its_period() {
    let scratch = Scratch::new();
    let report = scratch.run("gun --period 97 -o gun.rle --json").json();
    assert_eq!(report["name"], "Period-97 glider gun");
    assert!(
        report["parts"]
            .as_array()
            .unwrap()
            .iter()
            .any(|part| part["name"] == "Syringe")
    );
    assert_eq!(
        scratch.run("gun --period 97").text(),
        scratch.read("gun.rle")
    );
    assert_eq!(scratch.run("identify gun.rle --json").json()["period"], 97);
    scratch
        .run("gun --period 17 -o none.rle")
        .refused(1, "we know no glider gun of period 17");
    scratch.run("gun --period 1e13").refused(1, "10^12");
    scratch.run("gun --period -3").refused(2, "--period");
    assert!(!scratch.path("none.rle").exists());
}

#[test]
fn a_route_keeps_the_scene_and_its_glider_is_on_time() {
    let scratch = Scratch::new()
        .with(
            "scene.rle",
            format!("#N Mine\n#CXRLE Pos=0,0 Gen=1000\n{GLIDER}"),
        )
        .with("target.rle", TARGET);
    assert_eq!(
        scratch
            .run("route scene.rle --to target.rle -o wired.rle --json")
            .json()["arrival"],
        6001
    );
    assert!(scratch.read("wired.rle").contains("#N Mine"));
    scratch
        .run("run wired.rle --generations 5001 -o later.rle")
        .text();
    let gliders = scratch.run("find glider later.rle --json").json();
    assert_eq!(
        (&gliders[0]["x"], &gliders[0]["y"], gliders.get(1)),
        (&json!(-200), &json!(150), None)
    );
}

#[test]
fn where_there_is_no_route_it_says_why() {
    let scratch = Scratch::new()
        .with("target.rle", TARGET)
        .with("soon.rle", TARGET.replace("6001", "50"));
    scratch
        .run("route glider --to soon.rle")
        .refused(1, "earliest");
    scratch.run("route glider --to soon.rle --any-time").text();
    scratch
        .run("route block --to target.rle")
        .refused(1, "no glider or stream");
    scratch
        .run("route glider --to pulsar -o out.rle")
        .refused(1, "must be one glider");
    assert!(!scratch.path("out.rle").exists());
}

#[test]
fn a_semi_snark_survives_two_ships_and_not_one() {
    let turns = |ships: u32| {
        let rows = Scratch::new()
            .run(&format!(
                "collide semi-snark --survives --ships {ships} --json"
            ))
            .json();
        let rows = rows
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row["ships"] == 2 && row["repeat_time"] == 51);
        rows.count()
    };
    assert_eq!((turns(1), turns(2), turns(4)), (0, 1, 1));
}

#[test]
fn parts_are_listed_by_what_they_do() {
    let scratch = Scratch::new();
    for name in ["snark", "buckaroo", "rectifier", "eater", "beehive"] {
        assert_eq!(
            scratch
                .run(&format!("convert {name} parts.json --add"))
                .status,
            Some(0)
        );
    }
    let listed = |need: &str| {
        scratch
            .run(&format!("list parts.json --does {need}"))
            .text()
    };
    let (quick, eaters) = (listed("repeat<50"), listed("eater"));
    assert!(quick.contains("Snark") && quick.contains("Buckaroo") && !quick.contains("Rectifier"));
    assert!(eaters.contains("Eater 1") && !eaters.contains("Beehive"));
}
