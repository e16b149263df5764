//! Golly reads what we write, and we read what it writes back.
//!
//! These need `bgolly` on the path: `cargo test --test golly -- --ignored`.

use std::fs;
use std::process::Command;

use sparselife::format::{self, Format};
use sparselife::{CellSet, Pattern, Rect, Rule, RuleFamily, State, States, Universe};

/// The pattern as Golly has it after reading it in this format and running to `generation`.
fn through_golly(pattern: &Pattern, format: Format, generation: u64) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let (algorithm, output) = match (pattern.rule().family(), pattern.states()) {
        // Of Golly's two output formats, only macrocell keeps the position, and only some algorithms write it.
        (RuleFamily::TwoState, States::Two) => ("HashLife", "output.mc"),
        (RuleFamily::B0, _) => ("QuickLife", "output.rle"),
        (RuleFamily::LargerThanLife, _) => ("Larger than Life", "output.rle"),
        (RuleFamily::Generations, _) => ("Generations", "output.mc"),
        _ => ("RuleLoader", "output.mc"),
    };
    let (input, output) = (folder.path().join("input"), folder.path().join(output));
    format::save_atomically(&input, |out| format::write(pattern, format, out)).unwrap();
    let run = Command::new("bgolly")
        .args([
            "-q",
            "-q",
            "-a",
            algorithm,
            "-s",
            "/usr/share/golly/Rules/",
            "-m",
            &generation.to_string(),
            "-o",
        ])
        .args([&output, &input])
        .output()
        .expect("bgolly is not installed");
    assert!(
        run.status.success(),
        "{format}, {}: {run:?}",
        pattern.rule_string()
    );
    format::read(&fs::read(output).unwrap()).unwrap().pattern
}

/// A soup off the origin, with a description that looks like cells.
fn soup(rule: &str) -> Pattern {
    let (rule, topology) = Rule::parse_with_topology(rule).unwrap();
    let cells = CellSet::soup(Rect::new(-70, -9, 100, 80).unwrap(), 0.4, 7).unwrap();
    let mut soup = Pattern::new(cells)
        .with_rule(rule)
        .with_topology(topology.unwrap_or_default());
    soup.info_mut().name = Some("two\n3o$3o!".into());
    soup.info_mut().comments = vec!["OOO\r1 2".into(), "o*O$".repeat(9000)];
    soup
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_every_format() {
    for rule in ["B3/S23", "B36/S23:T90,70"] {
        let ours = soup(rule).with_generation(12);
        for (format, generation) in [
            (Format::Rle, 12),
            (Format::Macrocell, 12),
            (Format::Life106, 0),
        ] {
            let theirs = through_golly(&ours, format, 0);
            assert_eq!(theirs.cells(), ours.cells(), "{format}");
            assert_eq!(
                (theirs.rule_string().as_str(), theirs.generation()),
                (rule, generation),
                "{format}"
            );
        }
        let theirs = through_golly(&ours, Format::Plaintext, 0);
        assert_eq!(*theirs.cells(), ours.cells().moved_to((0, 0)).unwrap());
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_an_empty_board_in_every_format() {
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life106,
        Format::Macrocell,
    ] {
        assert!(
            through_golly(&Pattern::default(), format, 0)
                .cells()
                .is_empty(),
            "{format}"
        );
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_runs_our_rules_and_grids_as_we_do() {
    let every_letter = [
        "B2acn3aeijy4aeiqtz5ceknq6ai7c/S1e2-ek3cikq4-ackqwy5ajry6cen7e",
        "B2ae3ceikr4cejkrt5aeijn6ck7e/S1c2ain3-aejr4ijnwyz5-cnqy6ekn8",
    ];
    let others = [
        "B2/S013V",
        "B2/S34H",
        "W110",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAQAA",
        "MAPFgFoF2gXgH5oF4B+gH4A6A",
        "MAPGmxkyQ",
        "B3/S23:P50,0",
        "B3/S23:T50-3,40",
        "B3/S23:K50*+1,40",
        "B3/S23:C50,40",
        "B3/S23:S45",
    ];
    for rule in every_letter.into_iter().chain(others) {
        let start = soup(rule);
        let mut universe = Universe::new(&start);
        universe.step(5).unwrap();
        let theirs = through_golly(&start, Format::Rle, 5);
        assert_eq!(*theirs.cells(), universe.cells(), "{rule}");
        assert_eq!(theirs.rule_string(), start.rule_string());
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_and_runs_lifehistory_as_we_do() {
    for rule in [
        "Life",
        "Life:P50,40",
        "Life:T50-3,40",
        "Life:K50*+1,40",
        "Life:C50,40",
        "Life:S45",
    ] {
        let mut map = soup(rule).map().clone();
        for (seed, state) in (0..).zip(States::History.all().skip(2)) {
            let density = if state == State::WALL { 0.02 } else { 0.1 };
            let cells = CellSet::soup(Rect::new(-80, -30, 120, 110).unwrap(), density, seed);
            map = map.with_state(&cells.unwrap(), state);
        }
        let start = soup(rule).with_map(map);
        let mut universe = Universe::new(&start);
        universe.step(40).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let theirs = through_golly(&start, format, 40);
            assert_eq!(*theirs.map(), universe.map(), "{rule} as {format}");
            assert_eq!(theirs.rule_string(), start.rule_string());
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_runs_the_other_families_as_we_do() {
    for rule in [
        "345/2/4",
        "12/2-a/40:T90,70",
        "Bosco",
        "R3,C4,M0,S4..9,B5..7,NC:P90,70",
        "B013568/S01",
        "WireWorld",
    ] {
        let mut start = soup(rule);
        let marked = CellSet::soup(Rect::new(-40, 0, 60, 30).unwrap(), 0.3, 8).unwrap();
        start = start
            .clone()
            .with_map(start.map().with_state(&marked, start.states().highest()));
        let mut universe = Universe::new(&start);
        universe.step(9).unwrap();
        let at_origin = |pattern: &Pattern| {
            let corner = pattern.cells().bounds().unwrap().top_left();
            pattern.map().translated(-corner.x, -corner.y).unwrap()
        };
        assert_eq!(
            at_origin(&through_golly(&start, Format::Rle, 9)),
            at_origin(&universe.to_pattern()),
            "{rule}"
        );
    }
}
