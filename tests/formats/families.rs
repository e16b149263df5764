//! B0, Generations, Larger than Life and Investigator: their notations, their steps and their files.

use std::collections::BTreeSet;

use sparselife::library::Library;
use sparselife::{Engine, Options, Rule, RuleFamily, State, Universe};

use super::*;

const R_PENTOMINO: &str = "b2o$2o$bo";

pub fn under(rule: &str, body: &str) -> Pattern {
    pattern(format!("x = 3, y = 3, rule = {rule}\n{body}!"))
}

/// The RLE of the cells so many generations on, on which all engines must agree.
pub fn body_after(start: &Pattern, generations: u64) -> String {
    let bodies = Engine::ALL.iter().map(|&engine| {
        let mut universe = Universe::with_options(start, Options::new().with_engine(engine));
        universe.step(generations).unwrap();
        let text = format::to_text(&universe.to_pattern(), Format::Rle, 1 << 20).unwrap();
        let body: String = text
            .lines()
            .skip_while(|line| line.starts_with(['#', 'x']))
            .collect();
        body[..body.find('!').unwrap()].to_owned()
    });
    let mut bodies = BTreeSet::from_iter(bodies);
    assert_eq!(bodies.len(), 1, "{bodies:?}");
    bodies.pop_first().unwrap()
}

#[test]
fn every_notation_is_read_and_saved_as_golly_saves_it() {
    use RuleFamily::*;
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (family, saved, spellings) in [
        (B0, "B03/S23", "23/03 b03s23"),
        (B0, "B0123478/S01234678", "AntiLife"),
        (B0, "B0/S4V", "b0s4v"),
        (
            Generations,
            "345/2/4",
            "B2/S345/4 S345/B2/4 B2/S345/C4 B2S345/G4 g4b2s345 StarWars",
        ),
        (Generations, "/2/3", "B2/S/3 g3b2s briansbrain"),
        (Generations, "12/2-a/5", "12_2-a_5"),
        (Generations, "13/2/256H", "b2/s13/256h"),
        (TwoState, "B3/S23", "23/3/2"),
        (
            LargerThanLife,
            bosco,
            "5,34,45,34,58 r5b34t45s34t58 r5,c2,m1,s34..58,b34..45,nm Bosco",
        ),
        (
            LargerThanLife,
            "R5,C3,M1,S34..58,B34..45,NM",
            "g3r5b34t45s34t58",
        ),
        (
            LargerThanLife,
            "R5,C0,S33-57,B34-45",
            "R5,C2,S33-57,B34-45,NM",
        ),
        (LargerThanLife, "R2,C0,S1-3,7,B,NN", "R2,C0,S1,2,3,7,B,NN"),
        (Investigator, "LifeInvestigator", "B3/S23investigator"),
        (RuleTable, "WireWorld", "wireworld"),
    ] {
        for spelling in spellings.split(' ').chain([saved]) {
            let rule: Rule = spelling.parse().unwrap();
            assert_eq!(
                (rule.family(), rule.to_string().as_str()),
                (family, saved),
                "{spelling}"
            );
        }
    }
    assert_eq!("R5,C2,S33-57,B34-45".parse::<Rule>(), bosco.parse());
    assert_eq!("MAPARYXfw/3".parse::<Rule>(), "MAPARYXfw==/3".parse());
    assert_eq!(
        under("Bosco:T4,30", "o").rule_string(),
        format!("{bosco}:T10,30")
    );
    assert_eq!(
        under("AntiLifeHistory", "B").rule_string(),
        "B0123478/S01234678History"
    );
}

#[test]
fn what_no_family_allows_is_refused_with_the_cause() {
    for (rule, cause) in [
        ("23/03/3", "B0 can have only two states"),
        ("23/3/257", "from 2 to 256 states, not 257"),
        ("23/3/1", "from 2 to 256 states, not 1"),
        ("B03/S23History", "has S8 if it has B0"),
        ("345/2/4Super", "needs a two-state"),
        ("W31", "an even number"),
        ("R501,C0,S1,B1", "from 1 to 500, not 501"),
        ("R51,C0,S1,B1,NG", "from 1 to 50, not 51"),
        ("R1,C0,S9,B1", "at most 8 live neighbours"),
        ("R2,C0,S5-3,B1", "from 5 to 3 run backwards"),
        ("R2,C3,S1,B0", "B0 can have only two states"),
        ("R2,C300,S1,B1", "at most 256 states"),
        ("R2,C0,S1,B1,NZ", "N takes one of"),
        ("R1,C0,S1,B1,N@F", "@ takes 2 digits at this range, not 1"),
        ("R1,C3,S1,B1,NW111101111,01", "3 states, but weights for 2"),
        ("R2,C0,S1", "both an S and a B"),
        (
            "Bosco:K30*,30",
            "only on the plane, within dead edges or on an unshifted torus",
        ),
    ] {
        let message = Rule::parse_with_states(rule).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// Golly gives these, and the last only from version 5.
#[test]
fn small_patterns_run_as_in_golly() {
    for (rule, generations, expected) in [
        ("B03/S23", 1, "b4o$o3bo$ob3o$o2bo$b3o"),
        ("B03/S23", 2, "2o2$3o"),
        ("B03/S23", 3, "4o$4o$3obo$2ob2o$2ob2o"),
        ("B03/S23:P4,4", 2, "2o"),
        ("B03/S23:T4,4", 2, "bobo$3bo$2obo"),
        ("B0124-k/S1c25", 3, "bo$2o"),
        ("B0123478/S01234678", 1, "3o$o$2o"),
        ("345/2/4", 3, ".2A$A2B$B2C$.B$CBA$B.C"),
        (
            "R2,C0,M1,S2..4,B3..3,NC",
            2,
            "3b2o$b6o$bo3bo$2o3bo$b4o$b2obo",
        ),
        ("R1,C0,M0,S2..3,B0..1,NM:T6,6", 1, "b2o$o$b2o$obo"),
    ] {
        assert_eq!(
            body_after(&under(rule, R_PENTOMINO), generations),
            expected,
            "{rule}"
        );
    }
    assert_eq!(
        body_after(&under("B03/S23", R_PENTOMINO).with_generation(1), 1),
        ""
    );
    assert_eq!(
        body_after(&under("/2/256", "XpApXyNyO2A"), 1),
        "5.2A$pApBqAyO.2B$5.2A"
    );
    assert_eq!(body_after(&under("WireWorld", "BA3C"), 2), "2CBAC");
}

#[test]
fn larger_than_life_at_range_one_is_the_rule_of_the_same_counts() {
    for (larger, usual) in [
        ("R1,C0,S2-3,B3", "B3/S23"),
        ("R1,C0,S2-3,B0,3", "B03/S23"),
        ("R1,C0,S0-4,6-8,B0-4,7-8", "AntiLife"),
        ("R1,C0,M1,S3..9,B0..2,NM", "B012/S2345678"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,S1,B0-1,N@5A", "B01/S1V"),
        ("R1,C0,S4,6,B6,NW222202222", "B3/S23"),
        ("R1,C0,S4,6,B6,NW010101010001010101,02", "B3/S23"),
    ] {
        let [ours, theirs] = [larger, usual].map(|rule| body_after(&under(rule, "b3o$2obo$bo"), 7));
        assert_eq!(ours, theirs, "{larger}");
    }
}

/// Under B1 a lone cell is replaced by the cells that have it for a neighbour.
#[test]
fn each_neighbourhood_has_its_shape() {
    for (shape, expected) in [
        ("M", "5o$5o$2ob2o$5o$5o"),
        ("N", "2bo$b3o$2ob2o$b3o$2bo"),
        ("C", "b3o$5o$2ob2o$5o$b3o"),
        ("2", "2bo$b3o$2ob2o$b3o$2bo"),
        ("B", "bobo$obobo$bobo$obobo$bobo"),
        ("D", "obobo$bobo$o3bo$bobo$obobo"),
        ("+", "2bo$2bo$2ob2o$2bo$2bo"),
        ("X", "o3bo$bobo2$bobo$o3bo"),
        ("*", "obobo$b3o$2ob2o$b3o$obobo"),
        ("#", "bobo$5o$bobo$5o$bobo"),
        ("H", "3o$4o$2ob2o$b4o$2b3o"),
        ("A", "obo$b2o$2ob2o$2b2o$2bobo"),
        ("3", "o$bo$3b2o$2bo$2bo"),
        ("L", "b7o$9o$4ob4o$b7o$2b5o"),
        ("@C00001", "o4$3b2o"),
        ("W1000090000000000000000001", "o4$4bo"),
    ] {
        assert_eq!(
            body_after(&under(&format!("R2,C0,S,B1,N{shape}"), "o"), 1),
            expected,
            "{shape}"
        );
    }
    // The weights fall from 9 in the middle, by way of 6 and 4.
    assert_eq!(body_after(&under("R2,C0,S9,B4,NG", "o"), 1), "obo$bo$obo");
    // A dying cell weighs 3 here, and a live one 1.
    assert_eq!(
        body_after(&under("R1,C3,S,B3,NW111101111,013", "B"), 1),
        "3A$A.A$3A"
    );
}

#[test]
fn investigators_fixed_cells_act_as_their_states_say() {
    for (body, expected) in [
        ("F2.G2.J2.K2.S2.T", "G2.F2.K2.J2.T2.S"),
        ("L", "3A$AMA$3A"),
        ("2A$2A$2.C", "2A$A$2.C"),
        ("I", "3A$AIA$3A"),
        ("3D", ".A$3D$.A"),
        ("3E", "3E"),
        ("3O", "3O"),
        ("OAO", ".A$OAO$.A"),
        ("QAQ", ".A$Q.Q$.A"),
        ("RAR", "RAR"),
    ] {
        assert_eq!(
            body_after(&under("LifeInvestigator", body), 1),
            expected,
            "{body}"
        );
    }
}

#[test]
fn every_state_but_the_empty_one_counts() {
    let wire = under("WireWorld", "BA3C");
    assert_eq!(wire.cells().population(), 5);
    let mut universe = Universe::new(&wire);
    universe.step(2).unwrap();
    assert_eq!(
        (universe.population(), universe.bounds()),
        (5, wire.cells().bounds())
    );
    universe.set_cell((3, 0), false).unwrap();
    assert_eq!(universe.population(), 4);
}

#[test]
fn a_change_of_rule_keeps_the_states_that_the_new_one_has() {
    let changed = |from: &str, body: &str, to: &str| {
        let (rule, states, _) = Rule::parse_with_states(to).unwrap();
        let entry = sparselife::library::Entry::new(under(from, body));
        body_after(entry.with_rule(rule, states, None).unwrap().pattern(), 0)
    };
    assert_eq!(changed("/2/9", "ABCH", "/2/3"), "AB2A");
    assert_eq!(changed("WireWorld", "ABC", "Life"), "3o");
    assert_eq!(changed("WireWorld", "ABC", "LifeHistory"), "ABC");
    assert_eq!(changed("LifeHistory", "ABCDE", "WireWorld"), "ABC.A");
    assert_eq!(changed("LifeHistory", "ABA", "Bosco"), "obo");
}

#[test]
fn all_256_states_survive_rle_macrocell_and_json() {
    let mut start = under("/2/256:T300,20", "A").with_generation(7);
    for number in 1..=255_u8 {
        let map = start
            .map()
            .with_state(&set(&[(i64::from(number) - 130, 3)]), State::from(number));
        start = start.with_map(map);
    }
    assert_eq!(start.cells().population(), 256);
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(
            pattern(format::to_text(&start, format, 1 << 20).unwrap()),
            start,
            "{format}"
        );
    }
    let mut library = Library::new();
    library.insert(sparselife::library::Entry::new(start.clone()).with_name("All"));
    let read = Library::from_bytes(library.to_json().unwrap().as_bytes()).unwrap();
    assert_eq!(read.entries()[0].pattern().map(), start.map());
    assert_refused(
        "x = 1, y = 1, rule = /2/3\nC!",
        "state 3, but the rule's highest is 2",
    );
}

#[test]
fn macrocell_and_mcell_hold_many_states() {
    let tree = pattern(
        "[M2]\n#R WireWorld\n1 0 0 2 1\n1 0 0 3 0\n2 0 0 1 2\n1 3 0 0 0\n2 0 4 0 0\n3 0 3 0 5",
    );
    assert_eq!(tree.map(), under("WireWorld", "BAC$2.C").map());
    for (settings, cells, rule, body) in [
        (
            "#GAME Generations\n#RULE /2/60",
            "AaA2bB$.jO",
            "/2/60",
            "ApA2qB$.A",
        ),
        (
            "#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#RULE 3,3",
            "BAC",
            "WireWorld",
            "BAC",
        ),
        (
            "#GAME Larger than Life\n#RULE R2,C3,M0,S1..2,B3..3,NN",
            "AB",
            "R2,C3,M0,S1..2,B3..3,NN",
            "AB",
        ),
        (
            "#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1",
            "2A",
            "B3/S23",
            "2o",
        ),
        (
            "#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2,0",
            "CEH",
            "LifeHistory",
            "ECD",
        ),
    ] {
        let read = pattern(format!("#MCell 4.20\n{settings}\n#L {cells}"));
        assert_eq!(
            (read.rule_string().as_str(), body_after(&read, 0).as_str()),
            (rule, body)
        );
    }
}

#[test]
fn a_format_that_forgets_an_odd_generation_says_so_under_b0() {
    let odd = under("B03/S23", R_PENTOMINO).with_generation(3);
    let warnings = format::write(&odd, Format::Life106, &mut Vec::new()).unwrap();
    assert!(
        warnings[0].to_string().contains("generation is odd"),
        "{warnings:?}"
    );
}
