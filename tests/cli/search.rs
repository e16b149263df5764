//! `search`, and `--soup` in the other commands.

use std::time::Duration;

use serde_json::json;

use crate::{PROGRAM, Scratch, VERSION_1, sparselife};

#[test]
fn the_report_names_the_objects_and_their_seeds() {
    let report = sparselife("search --root k_test --soups 2 --json").json();
    for (key, value) in [("root", "k_test"), ("rule", "B3/S23"), ("symmetry", "C1")] {
        assert_eq!(report[key], value);
    }
    assert_eq!(report["soups"], 2);
    assert_eq!(
        report["objects"][0],
        json!({"apgcode": "xp2_7", "name": "Blinker", "count": 32, "seeds": ["k_test0", "k_test1"]})
    );
    let text = sparselife("search --root k_test --first 95146 --soups 9").text();
    assert!(
        text.contains("Block-laying switch engine  k_test95146"),
        "{text}"
    );
    assert!(text.contains("Longest-lived:"), "{text}");
}

#[test]
fn a_seed_opens_its_soup_in_any_command() {
    let options = "--symmetry D4_+2 --rule HighLife --json";
    let counts = |command: &str| {
        let report = sparselife(&format!("{command} {options}")).json();
        let rows = report["objects"].as_array().unwrap().iter();
        let mut rows: Vec<_> = rows
            .map(|row| format!("{} {}", row["apgcode"], row["count"]))
            .collect();
        rows.sort();
        rows
    };
    assert_eq!(
        counts("census --soup k_x7"),
        counts("search --root k_x --first 7 --soups 1")
    );
    assert_eq!(
        sparselife("run --soup k_test0 --symmetry d8_4 --json").json()["population"],
        544
    );
    let rle = sparselife("convert --soup k_test0 --symmetry C2_1 -").text();
    assert!(rle.contains("--soup k_test0 --symmetry C2_1"), "{rle}");
    sparselife("run --soup a --symmetry C3").refused(2, "expected one of C1, C2_1");
    sparselife("run glider --symmetry C1").refused(2, "cannot be used with");
    sparselife("convert --soup a --random 9 -").refused(2, "cannot be used with");
    sparselife("convert --soup a glider -").refused(2, "PATTERN or --soup");
}

#[test]
fn a_search_goes_on_from_its_file_and_refuses_that_of_another() {
    let scratch = Scratch::new();
    let whole = scratch
        .run("search --root k_a --rule B36/S23 --first 5 --soups 40 --json")
        .json();
    scratch
        .run("search --root k_a --rule B36/S23 --first 5 --soups 15 -o a.json")
        .text();
    let report = scratch
        .run("search --soups 40 -o a.json --json")
        .saying(0, "from 15 soups");
    assert_eq!(report.parse::<serde_json::Value>().unwrap(), whole);
    let saved = scratch.read("a.json");
    scratch
        .run("search --root k_b --soups 1 -o a.json")
        .refused(1, "its root is k_a, not k_b");
    scratch
        .run("search --rule Life --soups 1 -o a.json")
        .refused(1, "its rule is B36/S23");
    assert_eq!(scratch.read("a.json"), saved);

    let scratch = scratch.with("mine.json", VERSION_1);
    scratch
        .run("search --soups 1 -o mine.json")
        .refused(1, "would be lost");
    scratch
        .run("search --soups 1 -o a.csv")
        .refused(2, ".library.json");
    scratch
        .run("search --soups 1 --rule B3/S23:T9,9")
        .refused(2, "unbounded plane");
    assert_eq!(scratch.read("mine.json"), VERSION_1);
}

#[test]
fn shards_add_up_to_one_run_and_none_is_counted_twice_or_lost() {
    let scratch = Scratch::new();
    for (name, first) in [("a", 0), ("b", 30), ("c", 50)] {
        scratch
            .run(&format!(
                "search --root k_a --first {first} --soups 30 -o {name}.json"
            ))
            .text();
    }
    let whole = scratch.run("search --root k_a --soups 60 --json").json();
    scratch
        .run("search --merge b.json c.json")
        .refused(1, "cannot add c.json: the soup k_a50");
    scratch
        .run("search --merge a.json b.json -o c.json")
        .refused(1, "merge it too");
    assert_eq!(
        scratch
            .run("search --merge b.json a.json -o a.json --json")
            .json(),
        whole
    );
    assert_eq!(scratch.run("search --merge a.json --json").json(), whole);
}

#[test]
fn the_finds_are_also_written_as_a_library_and_as_a_haul_text() {
    let scratch = Scratch::new();
    scratch
        .run("search --root k_test --soups 2 -o haul.txt -o finds.library.json")
        .text();
    let text = scratch.read("haul.txt");
    let head = "@MD5 9e139b74e847a7bab3d40cb522deebfb\n@ROOT k_test\n@RULE b3s23\n@SYMMETRY C1\n\
                @NUM_SOUPS 2\n@NUM_OBJECTS 86\n\n@CENSUS TABLE\nxp2_7 32\nxs4_33 31\n";
    assert!(text.contains(head), "{text}");
    assert!(
        text.contains("xs6_356 1\nxs4_252 1\n\n@SAMPLE_SOUPIDS\nxp2_7 0 1\n"),
        "{text}"
    );
    let glider = scratch
        .run("identify finds.library.json --name glider --json")
        .json();
    assert_eq!(glider["apgcode"], "xq4_153");
}

/// It runs the manual's recipe, with a `sparselife` that is killed part-way through one shard.
#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_survives_a_killed_shard() {
    /// A shard lasts many times as long as it takes to be saved for the first time.
    const SIZE: u64 = 60_000;
    let mut blocks = include_str!("../../docs/search.md").split("```sh\n");
    let recipe = blocks.find(|block| block.starts_with("size=")).unwrap();
    let recipe = recipe
        .split("```")
        .next()
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1;
    let stand_in = r#"#!/bin/sh
        case "$*" in *"-o shard-0.json"*) [ -e killed.json ] || {
            "$REAL" "$@" &
            until grep -qs '"first"' shard-0.json || ! kill -0 $!; do sleep 0.02; done
            kill -KILL $!
            wait $!
            cp shard-0.json killed.json
            exit 137
        } ;; esac
        exec "$REAL" "$@""#;
    let scratch = Scratch::new().with("bin/sparselife", stand_in);
    let setup = format!(
        "set -e; chmod +x bin/*; export REAL=$0 PATH=$PWD/bin:$PATH HOME=$PWD; size={SIZE} shards=3"
    );
    scratch
        .shell(&format!("{setup}\n{recipe}"))
        .saying(0, "going on from");

    let haul = |name: &str| scratch.run(&format!("search --merge {name} --json")).json();
    assert!((1..SIZE).contains(&haul("killed.json")["soups"].as_u64().unwrap()));
    let whole = scratch.run(&format!("search --root k_team --soups {} --json", 3 * SIZE));
    assert_eq!(haul("all.json"), whole.json());
}

#[test]
fn a_second_search_is_refused_the_files_of_one_that_is_running() {
    let scratch = Scratch::new();
    let arguments = "search --root k_a --threads 1 -o a.json -o a.txt".split(' ');
    let mut first = scratch.command(PROGRAM).args(arguments).spawn().unwrap();
    while !scratch.path("a.json").exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let other = scratch.run("search --root k_b --soups 3 -o b.json");
    let refused = [
        "search --first 1e9 --soups 3 -o a.json",
        "search --soups 3 -o ./a.txt",
        "search --merge a.json b.json -o a.json",
    ]
    .map(|command| scratch.run(command));
    first.kill().unwrap();
    first.wait().unwrap();
    other.text();
    for second in refused {
        second.refused(1, "another search is using it");
    }
    (scratch.run("search --soups 3 -o a.json")).saying(0, "going on from");
}

#[test]
fn a_merge_names_the_gaps_between_its_shards() {
    let scratch = Scratch::new();
    for first in [10, 20, 26, 31] {
        let shard = format!("search --root k_a --first {first} --soups 5 -o {first}.json");
        scratch.run(&shard).text();
    }
    let merged = scratch.run("search --merge 31.json 10.json 26.json 20.json");
    assert_eq!(
        merged.stderr,
        "warning: there is a gap: no file has soups 15 to 19 of the root k_a (--first 15 --soups 5)\n\
         warning: there is a gap: no file has soup 25 of the root k_a (--first 25 --soups 1)\n"
    );
    assert!(merged.saying(0, "").starts_with("20 soups"));
    scratch.run("search --merge 26.json 31.json").text();
}

#[test]
fn an_old_search_that_tells_left_from_right_is_shown_with_its_own_soups_but_not_extended() {
    let stored = include_str!("../fixtures/search/version-1-hexagonal.json");
    let scratch = Scratch::new().with("old.json", stored);
    for options in ["", "--symmetry C1 --rule B2/S34H"] {
        let command = format!("search --soups 20 -o old.json {options}");
        scratch
            .run(&command)
            .refused(1, "tells left from right; start a new search");
    }
    assert_eq!(scratch.read("old.json"), stored);

    let report = scratch
        .run("search --merge old.json -o old.txt -o old.library.json")
        .text();
    assert!(scratch.read("old.txt").contains("@SYMMETRY C1-mirrored\n"));
    assert!(
        scratch
            .read("old.library.json")
            .contains("of symmetry C1-mirrored.")
    );
    let soup = report
        .split('`')
        .nth(1)
        .unwrap()
        .replace("sparselife", "census --json");
    let census = scratch.run(&soup).text();
    let stored: serde_json::Value = stored.parse().unwrap();
    let rarest = &stored["objects"].as_array().unwrap().last().unwrap()["apgcode"];
    assert!(census.contains(&rarest.to_string()), "{census}");
}

/// The file of a search of one soup, which claims to have found this many kinds.
pub fn haul_of_kinds(kinds: u32) -> String {
    let find = |kind| format!(r#"{{"apgcode":"xp2_1{kind:x}1","count":1,"seeds":["k_a0"]}}"#);
    format!(
        r#"{{"format":"sparselife-search","version":2,"rule":"B3/S23","symmetry":"C1","soups":1,
        "ranges":[{{"root":"k_a","first":0,"soups":1}}],"longest_lived":[],"objects":[{}]}}"#,
        (0..kinds).map(find).collect::<Vec<_>>().join(",")
    )
}

#[test]
fn only_the_memory_limits_the_kinds_that_a_search_finds() {
    let scratch = Scratch::new().with("a.json", haul_of_kinds(120_000));
    let stopped = scratch.run("search --soups 3 -o a.json --memory 42M");
    let report = stopped.saying(1, "memory limit of 42 MiB; a larger --memory");
    assert!(report.contains("of 120,000 kinds"), "{report}");
    let report = scratch.run("search --soups 3 -o a.json --memory 64M");
    assert!(report.saying(0, "going on").starts_with("3 soups"));
}

#[test]
fn a_search_whose_library_does_not_fit_is_kept_in_a_file_of_its_own() {
    let scratch = Scratch::new().with("search-1.json", "mine");
    let search = "search --root k_a --soups 1 --threads 1";
    let whole = scratch.run(&format!("{search} --json")).json();
    let ran = scratch.run(&format!("{search} -o a.library.json --memory 1K"));
    ran.saying(
        1,
        "memory limit of 1 KiB; the search is kept in search-2.json",
    );
    assert_eq!(
        scratch.run("search --merge search-2.json --json").json(),
        whole
    );
    assert_eq!(scratch.read("search-1.json"), "mine");
}
