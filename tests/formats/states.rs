//! The states of History and Super rules in files, and the labels in their comments.

use proptest::prelude::*;
use sparselife::format::{self, Format, Warning};
use sparselife::library::{Entry, Library};
use sparselife::{CellMap, CellSet, Pattern, Rect, Rule, State, States};

use crate::round_trips::{any_rule, config};
use crate::{parsed, pattern, set, written};

fn numbers_in_row(pattern: &Pattern, length: i64) -> Vec<u8> {
    (0..length)
        .map(|x| pattern.map().state((x, 0)).number())
        .collect()
}

fn through_json(pattern: &Pattern) -> Pattern {
    let mut library = Library::new();
    library.insert(Entry::new(pattern.clone()).with_name("It"));
    let read = Library::from_bytes(library.to_json().unwrap().as_bytes()).unwrap();
    read.entries()[0].pattern().clone()
}

/// Rectangles and scattered cells of any state, each on a grid of squares of its own.
fn any_map(states: States) -> impl Strategy<Value = CellMap> {
    let (place, state) = (
        (-150..150_i64, -150..150_i64),
        0..=states.highest().number(),
    );
    let patches = (
        place,
        1..90_u64,
        1..9_u64,
        prop_oneof![Just(1.0), Just(0.3)],
        state,
    );
    prop::collection::vec(patches, 0..12).prop_map(|patches| {
        let add = |map: CellMap, ((x, y), width, height, density, state)| {
            let cells = CellSet::soup(Rect::new(0, 0, width, height).unwrap(), density, 1).unwrap();
            map.with_state(&cells.translated(x, y).unwrap(), State::new(state).unwrap())
        };
        patches.into_iter().fold(CellMap::new(), add)
    })
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn states_survive_every_format_that_holds_them(
        (states, map) in prop::sample::select(vec![States::History, States::Super])
            .prop_flat_map(|states| (Just(states), any_map(states))),
        rule in any_rule(),
        grid in prop::sample::select(vec!["", "", "T200,90", "P0,70"]),
    ) {
        let empty = Pattern::default().with_rule(rule).with_topology(grid.parse().unwrap());
        let ours = empty.with_states(states).with_map(map);
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&pattern(written(&ours, format)), &ours);
        }
        let read = through_json(&ours);
        prop_assert_eq!((read.map(), read.rule_string()), (ours.map(), ours.rule_string()));
    }
}

#[test]
fn rle_has_gollys_letters() {
    let read = pattern("x = 9, y = 1, rule = b36s23super\nAo.b2BXpAF!");
    assert_eq!(numbers_in_row(&read, 10), [1, 1, 0, 0, 2, 2, 24, 25, 6, 0]);
    assert!(written(&read, Format::Rle).ends_with("rule = B36/S23Super\n2A2.2BXpAF!\n"));
}

#[test]
fn a_rule_with_states_has_a_name_that_golly_takes() {
    for (typed, name) in [
        ("b3s23history", "LifeHistory"),
        ("LifeSuper:T9,8", "LifeSuper:T9,8"),
        ("B2/S34HHistory", "B2/S34HHistory"),
        ("MAPGmxkyQSuper", "MAPGmxkyQSuper"),
    ] {
        assert_eq!(
            pattern(format!("x = 1, y = 1, rule = {typed}\nA!")).rule_string(),
            name
        );
    }
    let wolfram = pattern("x = 1, y = 1, rule = W110History\nA!").rule_string();
    assert!(wolfram.starts_with("MAP"));
    assert_eq!(
        Rule::parse_with_states(&wolfram),
        Ok(("W110".parse().unwrap(), States::History, None))
    );
}

#[test]
fn states_with_no_rule_get_the_fewest_that_hold_them() {
    for (text, states) in [("AB$D!", States::History), ("AB$G!", States::Super)] {
        let read = parsed(text);
        assert_eq!(
            (read.pattern.states(), read.warnings),
            (states, vec![Warning::StatesWithoutRule])
        );
        assert_eq!(numbers_in_row(&read.pattern, 2), [1, 2]);
    }
}

#[test]
fn a_format_with_two_states_keeps_the_live_cells_and_warns() {
    let marked = pattern("x = 4, y = 1, rule = LifeHistory\nABCD!");
    for format in [Format::Plaintext, Format::Life106] {
        let mut text = Vec::new();
        let warnings = format::write(&marked, format, &mut text).unwrap();
        assert!(
            matches!(warnings[..], [Warning::StatesNotSaved { .. }]),
            "{warnings:?}"
        );
        assert_eq!(*pattern(text).map(), set(&[(0, 0), (2, 0)]).into());
    }
}

#[test]
fn marks_off_the_grid_are_counted_as_left_out() {
    let read = parsed("#CXRLE Pos=0,0\nx = 4, y = 1, rule = LifeHistory:P2,2\nABCD!");
    assert!(matches!(
        read.warnings[..],
        [Warning::OffGrid { cells: 3, .. }]
    ));
}

#[test]
fn a_huge_envelope_is_saved_without_being_spelled_out() {
    let envelope = CellSet::filled(Rect::new(-5, 7, 1 << 40, 1 << 41).unwrap());
    let map = CellMap::new().with_state(&envelope, State::ENVELOPE);
    let ours = Pattern::default().with_map(map.with_state(&set(&[(9, 9)]), State::START));
    assert_eq!(pattern(written(&ours, Format::Macrocell)), ours);
    assert!(format::to_text(&ours, Format::Rle, usize::MAX).is_err());
}
