//! History rules on the command line.

use crate::Scratch;

const MARKED: &str = "x = 6, y = 1, rule = LifeHistory\nABCDEF!";

#[test]
fn rule_adds_history_and_takes_it_away() {
    let scratch = Scratch::new().with("marked.rle", MARKED);
    let added = scratch.run("run blinker --rule LifeHistory -g 1 -o -");
    assert!(
        added.stdout.ends_with("rule = LifeHistory\n.A$BAB$.A!\n"),
        "{}",
        added.stdout
    );
    let report = scratch.run("run marked.rle --json").json();
    assert_eq!(
        (&report["rule"], &report["population"]),
        (&"LifeHistory".into(), &3.into())
    );
    let flattened = scratch.run("convert marked.rle - --rule Life");
    assert!(flattened.stdout.ends_with("rule = B3/S23\nobobo!\n"));
    assert!(flattened.stderr.contains("walls"));
}

#[test]
fn convert_keeps_the_states_or_says_that_it_cannot() {
    let scratch = Scratch::new().with("marked.rle", MARKED);
    for name in ["a.mc.gz", "a.json", "a.rle"] {
        assert_eq!(
            scratch.run(&format!("convert marked.rle {name}")).stderr,
            ""
        );
        assert!(
            scratch
                .run(&format!("convert {name} -"))
                .stdout
                .ends_with("\nABCDEF!\n")
        );
    }
    for name in ["a.cells", "a.lif"] {
        let said = scratch.run(&format!("convert marked.rle {name}")).stderr;
        assert!(said.contains("only the live cells"), "{said}");
    }
}

#[test]
fn analysis_and_collisions_run_the_walls() {
    let wall = "x = 20, y = 9, rule = LifeHistory\n.A$2.A$3A6$20F!";
    let block = "x = 4, y = 2, rule = LifeHistory\n2A.F$2A!";
    let scratch = Scratch::new()
        .with("wall.rle", wall)
        .with("block.rle", block);
    for (command, answer) in [
        ("identify wall.rle", "It dies after 24 generations.\n"),
        ("census wall.rle", "Generation 24 is empty.\n"),
    ] {
        let ran = scratch.run(command);
        assert_eq!((&*ran.stdout, &*ran.stderr), (answer, ""));
    }
    let eaten = scratch.run("collide block.rle --survives --json").json();
    let scratch = scratch.with("eaten.rle", eaten[0]["rle"].as_str().unwrap());
    let left = scratch.run("census eaten.rle --json").json();
    assert_eq!(left["objects"], eaten[0]["objects"]);
    assert_eq!(left["objects"][0]["name"], "Block");
    (scratch.run("collide block --with wall.rle")).refused(1, "has walls");
}

#[test]
fn a_stored_library_with_states_opens_whole() {
    let scratch = Scratch::new().with(
        "old.json",
        include_str!("../fixtures/library/version-1-states.json"),
    );
    let text = scratch.run("convert old.json -").stdout;
    assert!(text.starts_with("#CXRLE Pos=-4,2 Gen=9\n"), "{text}");
    assert!(
        text.ends_with("#C [[ LABEL -3 2 8 \"in\" ]]\nx = 6, y = 1, rule = LifeHistory\nABCDEF!\n")
    );
}
