//! Input that asks for more than there is gets the right answer or a clear refusal.

use std::io::Write;

use crate::{GLIDER, Ran, Scratch};

const ENGINES: [&str; 5] = ["auto", "cells", "tiles", "hashlife", "streams"];

impl Scratch {
    /// As `run`, with 2 GB of address space where the system can enforce that.
    fn capped(&self, arguments: &str) -> Ran {
        self.shell(&format!("ulimit -v 2000000 2>&-; exec \"$0\" {arguments}"))
    }
}

#[test]
fn json_a_million_levels_deep_is_refused() {
    let ours = r#"{"format":"sparselife","version":1,"rle":"o!","x":"#;
    for (start, open, close) in [("", "[", "]"), ("", "{\"a\":", "}"), (ours, "[", "]")] {
        let text = format!(
            "{start}{}0{}",
            open.repeat(1_000_000),
            close.repeat(1_000_000)
        );
        let scratch = Scratch::new().with("deep.json", text);
        scratch
            .capped("list deep.json")
            .refused(1, "limit of 128 levels");
    }
}

#[test]
fn json_is_refused_for_its_entries_but_never_for_its_values() {
    let scratch = Scratch::new()
        .with("values.json", format!("[[{}1]]", "0,".repeat(10_000_000)))
        .with(
            "entries.json",
            format!("[{}\"o!\"]", "\"o!\",".repeat(300_000)),
        );
    let listed = scratch.capped("list values.json --memory 1M --json").json();
    assert_eq!(listed[0]["population"], 1);
    scratch
        .capped("list entries.json --memory 20M")
        .refused(1, "memory limit");
}

#[test]
fn a_gzip_bomb_is_refused() {
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(&vec![b'b'; 1 << 20]).unwrap();
    let scratch = Scratch::new().with("bomb.rle.gz", member.finish().unwrap().repeat(4096));
    scratch
        .capped("run bomb.rle.gz")
        .refused(1, "limit of 512 MiB");
}

#[test]
fn a_run_count_of_a_quintillion_is_counted_exactly_and_not_expanded() {
    let scratch = Scratch::new()
        .with("dead.rle", "o1000000000000000000bo!")
        .with("alive.rle", "1000000000000000000o!");
    assert_eq!(
        scratch.capped("run dead.rle --json").json()["population"],
        2
    );
    assert_eq!(
        scratch.capped("run alive.rle --json").json()["population"],
        10_u64.pow(18)
    );
    scratch
        .capped("run alive.rle -g 1 --engine tiles")
        .refused(1, "memory limit");
}

#[test]
fn a_macrocell_file_of_2_to_the_100_cells_is_counted_but_never_expanded() {
    let levels = (4..=50).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    let text = format!(
        "[M2]\n{}\n{}",
        "********$".repeat(8),
        String::from_iter(levels)
    );
    let scratch = Scratch::new().with("huge.mc", text);
    let counted = scratch.capped("run huge.mc --json").text();
    assert!(counted.contains(&format!("\"population\":{},", 1_u128 << 100)));
    for output in ["-", "a.rle", "a.cells", "a.lif", "a.json"] {
        scratch
            .capped(&format!("convert huge.mc {output}"))
            .refused(1, ".mc");
    }
    for engine in ["cells", "tiles"] {
        scratch
            .capped(&format!("run huge.mc -g 1 --engine {engine}"))
            .refused(1, "memory limit");
    }
    // The corners survive, and a line is born along each side.
    assert_eq!(
        scratch.capped("run huge.mc -g 1 --json").json()["population"],
        4 + 4 * ((1_u64 << 50) - 2)
    );
}

#[test]
fn the_largest_grid_runs_and_a_soup_of_its_size_is_refused() {
    let scratch = Scratch::new();
    for engine in ENGINES {
        for edges in ["dead", "wrap"] {
            let grid = format!("--bounded 2e9x2e9 --edges {edges} --engine {engine}");
            let report = scratch
                .capped(&format!("run glider {grid} -g 400 --json"))
                .json();
            assert_eq!(report["bounds"]["x"], 99);
        }
    }
    scratch
        .capped("run --random 2e9x2e9")
        .refused(1, "memory limit");
    scratch
        .capped("run --random 9000x9000 --memory 1M")
        .refused(1, "limit of 1 MiB");
}

#[test]
fn the_generation_never_wraps_around() {
    let late = format!("#CXRLE Gen={}\n{GLIDER}", u64::MAX - 4);
    let scratch = Scratch::new().with("late.rle", &late);
    assert_eq!(
        scratch.capped("run late.rle -g 4 --json").json()["generation"],
        u64::MAX
    );
    scratch
        .capped("run late.rle -g 5 -o late.rle")
        .refused(1, "2^64 − 1");
    assert_eq!(scratch.read("late.rle"), late);
}

#[test]
fn a_glider_stops_whole_at_the_coordinate_limit() {
    let near = (1_i64 << 62) - 100;
    let scratch = Scratch::new().with("far.rle", format!("#CXRLE Pos={near},0\n{GLIDER}"));
    for engine in ENGINES {
        let run = format!("run far.rle -g 1e6 --engine {engine} -o {engine}.rle");
        scratch.capped(&run).saying(1, "coordinate limit");
        let saved = scratch.run(&format!("run {engine}.rle --json")).json();
        assert_eq!(saved["population"], 5);
        assert!(saved["bounds"]["x"].as_i64().unwrap() > near, "{engine}");
    }
}

#[test]
fn an_exploding_rule_stops_at_the_memory_limit_and_loses_nothing() {
    let scratch = Scratch::new();
    for engine in ENGINES {
        let start = "run --random 30x30 --seed 1 --rule B2/S";
        let run = format!("{start} -g 1e15 --memory 2M --engine {engine} -o {engine}.rle");
        scratch
            .capped(&run)
            .saying(1, &format!("is saved in {engine}.rle: "));
        let generation = &scratch.run(&format!("run {engine}.rle --json")).json()["generation"];
        let expected = scratch
            .run(&format!("{start} -g {generation} --engine tiles -o -"))
            .text();
        assert!(
            scratch.read(&format!("{engine}.rle")) == expected,
            "{engine}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn json_opens_within_three_times_its_size() {
    /// For the program itself and the cells.
    const BASE_KIB: usize = 16 << 10;
    let each = |write: fn(usize, usize) -> String| {
        let cells = (0..1_000_000).map(|at| write(at % 1000, at / 1000));
        cells.collect::<Vec<_>>().join(",")
    };
    let solid = format!(r#""rle":"{}!""#, "1000o$".repeat(1000));
    for json in [
        format!(
            r#"{{{solid},"description":"{}"}}"#,
            each(|_, _| "\\n".into())
        ),
        format!("[{}]", each(|x, y| format!("[{x},{y}]"))),
        format!("[{}]", each(|x, y| format!(r#"{{"x":{x},"y":{y}}}"#))),
        format!("{{{}}}", each(|x, y| format!(r#""{x},{y}":1"#))),
    ] {
        let most_kib = 3 * json.len() / 1024 + BASE_KIB;
        let scratch = Scratch::new().with("big.json", json);
        let script = format!("ulimit -d {most_kib}; exec \"$0\" list big.json --json");
        assert_eq!(scratch.shell(&script).json()[0]["population"], 1_000_000);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_of_many_entries_is_listed_or_refused_within_the_memory_limit() {
    const LIMIT_MIB: usize = 100;
    // A growing list has address space that it has not touched yet.
    const MOST_KIB: usize = (LIMIT_MIB * 3 / 2 + 30) << 10;
    for (count, fits) in [(90_000, true), (300_000, false)] {
        let entry = |at| format!(r#"{{"name":"p{at}","cells":[[0,0],[1,2]]}}"#);
        let lines: Vec<_> = (0..count).map(entry).collect();
        let scratch = Scratch::new().with("many.json", lines.join("\n"));
        let list = format!("list many.json --memory {LIMIT_MIB}M");
        let ran = scratch.shell(&format!("ulimit -d {MOST_KIB}; exec \"$0\" {list}"));
        if fits {
            assert_eq!(ran.saying(0, "--axes").lines().count(), count + 1);
        } else {
            ran.refused(1, "memory limit");
        }
    }
}
