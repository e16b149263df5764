//! Rule strings.

use proptest::prelude::*;
use sparselife::{Pattern, Rule, RuleError, RuleFamily, Universe};

use crate::round_trips::{any_rule, config};
use crate::set;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn stepped(rule: &str, cells: &[(i64, i64)]) -> sparselife::CellSet {
    let mut universe = Universe::new(&Pattern::new(set(cells)).with_rule(rule.parse().unwrap()));
    universe.step(1).unwrap();
    universe.cells()
}

#[test]
fn every_spelling_of_life_is_life() {
    let padded = format!("{LIFE_AS_MAP}==");
    for spelling in [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "B3/23",
        "23/B3",
        "S23/3",
        "3/S23",
        "23/3",
        "B33/S32",
        " B3 / S23 ",
        "B3_S23",
        "Life",
        "LIFE",
        "Conway's Life",
        "LifeHistory",
        "lifesuper",
        "B3/S23History",
        "23/3/2",
        "B3/S23/C2",
        "g2b3s23",
        "B3aceijknqry/S2ce2-ce3",
        "B3/S23:",
        LIFE_AS_MAP,
        &padded,
    ] {
        assert_eq!(spelling.parse(), Ok(Rule::LIFE), "{spelling}");
    }
}

#[test]
fn rules_are_written_in_their_simplest_form() {
    for (spelling, canonical) in [
        ("3/23", "B23/S3"),
        ("/2", "B2/S"),
        ("B3", "B3/S"),
        ("S23", "B/S23"),
        ("/", "B/S"),
        ("day and night", "B3678/S34678"),
        ("Day&Night", "B3678/S34678"),
        ("34life", "B34/S34"),
        ("2x2", "B36/S125"),
        ("w30", "W30"),
        ("HighLifeHistory", "B36/S23"),
        ("b2s013v", "B2/S013V"),
        ("34/2h", "B2/S34H"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-a_S12", "B2-a/S12"),
        ("B2NA/S7E", "B2an/S7e"),
        ("B2-aceikn3/S08", "B3/S08"),
        ("W0", "B/S012345678"),
    ] {
        let written = spelling.parse::<Rule>().unwrap().to_string();
        assert_eq!(written, canonical, "{spelling}");
    }
}

#[test]
fn named_rules_are_read_by_name_and_know_their_names() {
    assert_eq!(Rule::named().next(), Some(("Life", Rule::LIFE)));
    assert_eq!(Rule::named().count(), 45);
    for (name, rule) in Rule::named() {
        assert_eq!(name.parse(), Ok(rule));
        assert_eq!(rule.name(), Some(name));
    }
    assert_eq!("B3/S".parse::<Rule>().unwrap().name(), None);
}

#[test]
fn rarer_names_are_read_too() {
    for (name, rule) in [("LeapLife", "B2n3/S23-q"), ("pseudo life", "B357/S238")] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), rule);
    }
}

#[test]
fn von_neumanns_automata_are_refused_by_name() {
    for rule in ["JvN29", "Nobili32", "hutton32:T50,50"] {
        let error = Rule::parse_with_topology(rule).unwrap_err();
        assert!(
            matches!(
                error,
                RuleError::Unsupported {
                    family: RuleFamily::VonNeumann,
                    ..
                }
            ),
            "{error}"
        );
        assert!(error.to_string().contains("von Neumann's"), "{error}");
    }
}

#[test]
fn mistakes_are_refused_with_the_cause() {
    for (rule, cause) in [
        ("", "empty"),
        ("23", "needs a B"),
        ("B39/S23", "8 neighbours, not 9"),
        ("B5/S2V", "4 neighbours, not 5"),
        ("B2/S7H", "6 neighbours, not 7"),
        ("B2a/S2H", "no other letters"),
        ("B2z/S", "letters aceikn, not z"),
        ("B3/S8a", "8 takes no letters"),
        ("B3-/S23", "needs letters"),
        ("B3/B23", "once"),
        ("B3/S23/", "more parts"),
        ("B3,S23", "','"),
        ("W256", "from 0 to 254"),
        ("MAPabc", "86 base64"),
        ("Hihglife", "did you mean HighLife?"),
        ("B3/S23:Q5", "bad grid"),
        ("B3/S23:T5,5", "grid cannot be given"),
        ("B3/S\u{1b}[2J", "\\u{1b}"),
    ] {
        let message = rule.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{rule}: {message}");
    }
}

#[test]
fn the_smaller_neighbourhoods_are_not_mirrored() {
    let cross = [(0, -1), (-1, 0), (1, 0), (0, 1)];
    assert_eq!(stepped("B1/SV", &[(0, 0)]), set(&cross));
    assert_eq!(
        stepped("B1/SH", &[(0, 0)]),
        set(&cross).union(&set(&[(-1, -1), (1, 1)]))
    );
}

#[test]
fn a_wolfram_rule_draws_each_step_below_the_last() {
    assert_eq!(stepped("W110", &[(0, 0)]), set(&[(0, 0), (-1, 1), (0, 1)]));
}

#[test]
fn hensel_letters_name_the_right_arrangements() {
    let (n, ne, e, se, s, sw, w, nw) = (
        (0, -1),
        (1, -1),
        (1, 0),
        (1, 1),
        (0, 1),
        (-1, 1),
        (-1, 0),
        (-1, -1),
    );
    for (class, neighbours) in [
        ("1c", &[sw][..]),
        ("2a", &[w, nw]),
        ("2k", &[s, ne]),
        ("2n", &[nw, se]),
        ("3i", &[nw, n, ne]),
        ("3j", &[n, w, sw]),
        ("4t", &[s, nw, n, ne]),
        ("4w", &[nw, w, s, se]),
        ("4z", &[n, nw, s, se]),
        ("5y", &[n, ne, se, s, w]),
        ("6i", &[e, ne, nw, w, sw, se]),
        ("7e", &[ne, e, se, s, sw, w, nw]),
    ] {
        let (count, letter) = class.split_at(1);
        assert!(
            stepped(&format!("B{class}/S"), neighbours).contains((0, 0)),
            "{class}"
        );
        assert!(
            !stepped(&format!("B{count}-{letter}/S"), neighbours).contains((0, 0)),
            "{class}"
        );
    }
}

#[test]
fn a_map_lists_its_neighbours_in_reading_order() {
    // In each table only the entry with just its first cell alive is set: the middle one.
    let table = |zeros: usize, middle: &str, length: usize| {
        format!("MAP{:A<length$}", "A".repeat(zeros) + middle)
    };
    assert_eq!(stepped(&table(42, "C", 86), &[(0, 0)]), set(&[(1, 1)]));
    assert_eq!(stepped(&table(10, "C", 22), &[(0, 0)]), set(&[(1, 1)]));
    assert_eq!(stepped(&table(2, "C", 6), &[(0, 0)]), set(&[(0, 1)]));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_written_rule_reads_back(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn a_rule_with_no_counts_keeps_its_neighbourhood() {
    for (spelling, written) in [
        ("bsh", "B/SH"),
        ("BSH", "B/SH"),
        ("b/sh", "B/SH"),
        ("sbh", "B/SH"),
        ("/H", "B/SH"),
        ("bh", "B/SH"),
        ("bsv", "B/SV"),
        ("bs", "B/S"),
        ("sb", "B/S"),
        ("bs/2", "B/S"),
        ("bs0123456h", "B/S0123456H"),
        ("bs01234v", "B/S01234V"),
        ("bshhistory", "B/SHHistory"),
        ("bsvsuper", "B/SVSuper"),
        ("bshistory", "B/SHistory"),
        ("bsh:T8,8", "B/SH:T8,8"),
    ] {
        let read = crate::pattern(format!("x = 3, y = 2, rule = {spelling}\n2o$b2o!"));
        assert_eq!(read.cells().population(), 4);
        let saved = crate::written(&read, sparselife::format::Format::Rle);
        assert!(saved.contains(&format!("rule = {written}\n")), "{saved}");
        assert_eq!(crate::pattern(saved), read);
    }
    assert!(stepped("bsh", &[(0, 0), (1, 0), (1, 1)]).is_empty());
}
