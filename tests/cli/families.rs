//! The other families of rule at the command line.

use super::*;

fn mover(name: &str, from: &str) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,{from},1\n1,0,0,0"
    )
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_then_under_rules_then_in_the_users_folder() {
    let start = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Mover\nA!";
    let scratch = Scratch::new()
        .with("here/a.rle", start)
        .with("more/Other.rule", "");
    let missing = scratch.run("run here/a.rle --rules more");
    assert!(missing.stderr.contains(".home"), "{missing:?}");
    missing.refused(1, "there is no Mover.rule in here, more, ");
    let place = |scratch: &Scratch| {
        scratch
            .run("run here/a.rle -g 5 --rules more --json")
            .json()["bounds"]["x"]
            .clone()
    };

    let scratch = scratch.with(".home/rules/Mover.rule", mover("Mover", "1,0"));
    assert_eq!(place(&scratch), 5);
    let scratch = scratch.with("more/Mover.rule", mover("Mover", "0,1"));
    assert_eq!(place(&scratch), -5);
    let scratch = scratch.with("here/Mover.rule", mover("Mover", "1,0,3"));
    scratch
        .run("run here/a.rle")
        .refused(1, "Mover.rule, line 6: the rule has no state 3");
    scratch
        .run("run glider --rules nowhere")
        .refused(2, "there is no such folder");
}

#[test]
fn what_was_saved_runs_on_where_the_rule_file_is_not() {
    let scratch = Scratch::new().with("rules/Mover.rule", mover("Mover", "1,0"));
    for name in ["a.rle", "a.mc", "a.json"] {
        scratch
            .run(&format!(
                "run --random 1x1 --density 1 --seed 1 --rule Mover --rules rules -g 3 -o {name}"
            ))
            .text();
        let report = scratch
            .run(&format!("run {name} -g 4 --rule Mover:T100,100 --json"))
            .json();
        assert_eq!(
            (&report["bounds"]["x"], &report["rule"]),
            (&7.into(), &"Mover:T100,100".into())
        );
    }
}

#[test]
fn identify_gives_the_period_and_the_speed_in_every_family() {
    for (preset, words) in [
        ("b0-ship", "spaceship of period 2. It heads north at c/2"),
        ("brians-brain-butterfly", "spaceship of period 4"),
        ("boscos-rule-bug", "5c/6"),
        ("bosco", "oscillator of period 166"),
        ("wireworld-clock", "oscillator of period 6"),
        ("investigator-glider-trap", "oscillator of period 30"),
    ] {
        let text = sparselife(&format!("identify {preset}")).text();
        assert!(text.contains(words), "{text}");
    }
    let scratch = Scratch::new()
        .with("ends.rle", "x = 0, y = 0, rule = WireWorld\nBA5C!")
        .with("dies.rle", "x = 0, y = 0, rule = /2/9\nA!");
    assert_eq!(
        scratch.run("identify ends.rle").text(),
        "It settles after 7 generations.\n"
    );
    assert_eq!(
        scratch.run("identify dies.rle").text(),
        "It dies after 8 generations.\n"
    );
}

#[test]
fn what_repeats_can_be_rewound_in_every_family() {
    for preset in [
        "b0-ship",
        "brians-brain-butterfly",
        "boscos-rule-bug",
        "wireworld-clock",
    ] {
        let scratch = Scratch::new();
        scratch
            .run(&format!("run {preset} -g 24 -o later.rle"))
            .text();
        let back = scratch.run("run later.rle --back 17 -o -").text();
        assert_eq!(back, scratch.run(&format!("run {preset} -g 7 -o -")).text());
    }
}

#[test]
fn what_needs_two_states_says_so() {
    for command in [
        "census wireworld-clock",
        "collide bosco",
        "find bosco bosco",
        "census b0-ship",
        "census glider --rule WireWorld",
    ] {
        sparselife(command).refused(1, "needs a rule like Life's");
    }
    sparselife("search --rule 345/2/4 --soups 1").refused(2, "needs a rule like Life's");
}

#[test]
fn a_repetitive_pattern_leaps_through_time() {
    let report = sparselife("run wireworld-diodes -g 6e17 --json").json();
    assert_eq!(report["engine"], "hashlife");
    assert_eq!(
        report["population"],
        sparselife("run wireworld-diodes --json").json()["population"]
    );
}
