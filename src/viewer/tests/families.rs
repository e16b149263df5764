//! Drawing, editing, time and recovery under the other families of rule.

use super::*;
use crate::viewer::model::{EXHIBITS, Exhibit, PasteMode, RuleAndGrid};
use crate::{Orientation, Rule, State, States, Topology};

const SLUG: &str = "@RULE Slug\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\n0,1,a,1\n1,a,b,2\n";

fn under(rule: &str, body: &str) -> Pattern {
    pattern(&format!(
        "#CXRLE Pos=0,0\nx = 0, y = 0, rule = {rule}\n{body}!"
    ))
}

impl Viewer {
    #[track_caller]
    fn assert_wires(&self, body: &str) {
        assert_eq!(self.pattern().map(), under("WireWorld", body).map());
    }
}

#[test]
fn the_pen_draws_any_state_and_each_counts() {
    let mut viewer = showing(under("WireWorld", ""));
    viewer.perform(Command::UsePen(State::from(2)));
    viewer.drag(&[(0, 0)]);
    viewer.perform(Command::UsePen(State::from(3)));
    viewer.drag(&[(1, 0), (4, 0)]);
    viewer.perform(Command::UsePen(State::ALIVE));
    viewer.drag(&[(1, 0)]);
    assert_eq!(viewer.cells().population(), 5);
    viewer.perform(NEXT);
    viewer.assert_wires("CBA2C");
    viewer.perform(Play::ToFirst);
    viewer.assert_wires("BA3C");
    viewer.perform(Command::ToggleHistory);
    assert!(viewer.has_said("History needs a rule like Life's"));
}

#[test]
fn a_paste_takes_the_place_of_the_states_under_it() {
    for (mode, rule, expected) in [
        (PasteMode::Or, "WireWorld", "BCA"),
        (PasteMode::Copy, "WireWorld", "B.A"),
        (PasteMode::Xor, "WireWorld", ".C"),
        (PasteMode::Or, "LifeHistory", "BCA"),
    ] {
        let mut viewer = showing(under("WireWorld", "3C"));
        viewer.perform(Clipboard::CopyText(format!(
            "x = 3, y = 1, rule = {rule}\nB.A!"
        )));
        viewer.perform(Pointer::Move(Cell::new(1, 0)));
        viewer.perform(Clipboard::Paste);
        viewer.perform(Paste::SetMode(mode));
        viewer.perform(Paste::Place);
        viewer.assert_wires(expected);
    }
}

#[test]
fn a_selection_is_turned_advanced_and_rewound_with_its_states() {
    let mut viewer = showing(under("WireWorld", ".BA$C2.C$.2C"));
    for (movement, expected) in [
        (Movement::Turn(Orientation::FlipX), ".AB$C2.C$.2C"),
        (Movement::Advance(1), ".BC$A2.C$.2C"),
        (Movement::Advance(-2), ".CA$C2.B$.2C"),
    ] {
        viewer.perform(Command::Deselect);
        viewer.select((0, 0), (3, 2));
        viewer.perform(movement);
        viewer.perform(Command::PutDown);
        viewer.assert_wires(expected);
    }
}

#[test]
fn a_dropped_rule_file_serves_later_patterns_and_is_recovered_with_them() {
    let mut viewer = showing(gun());
    viewer.open("Other name.rule", &SLUG.replace("Slug", "DroppedSlug"));
    assert!(viewer.has_said("The rule is now DroppedSlug"));
    assert_eq!(viewer.file_name(), None);
    viewer.open("slug.rle", "x = 1, y = 1, rule = DroppedSlug\nA!");
    viewer.perform(NEXT);
    viewer.drag(&[(5, 5)]);
    viewer.rest();
    let kept = &viewer.kept_work()[0].edited;
    assert_eq!(
        (kept.map(), kept.cells().population()),
        (viewer.pattern().map(), 3)
    );
    assert!(kept.rule().source().unwrap().contains("0,1,a,1"));
}

#[test]
fn an_odd_generation_stays_odd_under_b0() {
    let mut viewer = showing(under("B03/S23", "b2o$2o$bo"));
    viewer.perform(NEXT);
    let next = evolved(viewer.pattern(), 1);
    viewer.perform(Play::StartHere);
    viewer.perform(NEXT);
    assert_eq!((viewer.cells(), viewer.generation()), (next, 2));
}

#[test]
fn each_exhibit_moves_and_gives_a_soup_that_undo_takes_back() {
    for (caption, rule) in EXHIBITS {
        let mut exhibit = Exhibit::new(rule).unwrap();
        (0..10).for_each(|_| exhibit.step());
        let before = exhibit.pattern.clone();
        exhibit.step();
        assert!(
            before.generation() >= 10 && exhibit.pattern.map() != before.map(),
            "{caption}"
        );

        let (mut viewer, rule) = (showing(gun()), rule.parse::<Rule>().unwrap());
        let new = RuleAndGrid {
            rule,
            states: States::Two,
            topology: Topology::UNBOUNDED,
            centre: false,
        };
        viewer.perform(Command::NewSoup(Soup::Suitable(new, 1)));
        assert!(
            viewer.pattern().rule() == rule && !evolved(viewer.pattern(), 30).is_empty(),
            "{caption}"
        );
        viewer.perform(Command::Undo);
        assert_eq!(viewer.pattern(), &gun());
    }
}
