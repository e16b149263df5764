//! Edits that are made later than the start, and the ways in which they leave the timeline.

use super::*;
use crate::viewer::model::Objection;

const DRAWN: (i64, i64) = (9, 9);

/// A block from a file, with a cell drawn at generation 50.
fn drawn_at_50() -> Viewer {
    let mut viewer = showing(Pattern::default());
    viewer.open("work.rle", BLOCK);
    viewer.perform(Play::GoTo(50));
    viewer.drag(&[DRAWN]);
    viewer
}

impl Viewer {
    fn asks_about_the_drawing(&self) -> bool {
        matches!(self.dialog(), Some(Dialog::Save(_, _, Objection::WouldLose(losses)))
            if losses == &["the edits made at generation 50"])
    }

    fn keeps_the_drawing(&self) -> bool {
        (self.kept_work().iter()).any(|work| work.edited.cells().contains(DRAWN))
    }

    fn recover_latest(self) -> Self {
        let mut viewer = self.restart();
        let file = viewer.model().salvage.offer[0].file.clone();
        viewer.perform(Files::Recover(vec![file], false));
        viewer
    }
}

#[test]
fn a_save_asks_before_it_takes_a_later_drawing_out_of_the_file() {
    let ways_back: [fn(&mut Viewer); 6] = [
        |viewer| viewer.perform(Play::Reset),
        |viewer| viewer.perform(Play::ToFirst),
        |viewer| viewer.perform(PREVIOUS),
        |viewer| {
            viewer.perform(Play::Reset);
            viewer.perform(Play::GoTo(70));
        },
        |viewer| {
            viewer.drag(&[(20, 20)]);
            viewer.perform(Play::Reset);
        },
        |viewer| {
            viewer.perform(Play::ToFirst);
            viewer.drag(&[(20, 20)]);
        },
    ];
    for go_back in ways_back {
        let mut viewer = drawn_at_50();
        viewer.perform(Files::Save);
        go_back(&mut viewer);
        viewer.perform(Files::Save);
        assert!(viewer.asks_about_the_drawing());
        assert!(viewer.pattern_in("work.rle").cells().contains(DRAWN));
        viewer.perform(Reply::Confirm);
        assert_eq!(*viewer.pattern_in("work.rle").cells(), viewer.cells());
        viewer.perform(Files::Save);
        assert!(viewer.dialog().is_none());
        viewer.perform(Command::Quit);
        assert!(viewer.keeps_the_drawing());
    }
}

#[test]
fn a_save_does_not_ask_about_what_was_undone_run_on_or_never_in_the_file() {
    let scripts: [&[Command]; 4] = [
        &[Files::Save.into(), Command::Undo],
        &[Files::Save.into(), NEXT.into()],
        &[Files::Save.into(), Play::Reset.into(), Command::Undo],
        &[Play::Reset.into()],
    ];
    for script in scripts {
        let mut viewer = drawn_at_50();
        script
            .iter()
            .for_each(|command| viewer.perform(command.clone()));
        viewer.perform(Files::Save);
        assert!(viewer.dialog().is_none(), "{script:?}");
    }
}

#[test]
fn the_question_outlasts_a_crash() {
    let mut viewer = drawn_at_50();
    viewer.perform(Files::Save);
    viewer.perform(Play::Reset);
    viewer.rest();
    let mut viewer = viewer.restart();
    let files = viewer
        .model()
        .salvage
        .offer
        .iter()
        .map(|found| found.file.clone());
    let is_reset = |file: &PathBuf| {
        read_recovery(file, &Budget::default())
            .unwrap()
            .edited
            .generation()
            == 0
    };
    viewer.perform(Files::Recover(files.filter(is_reset).collect(), false));
    viewer.perform(Files::Save);
    assert!(viewer.asks_about_the_drawing());
}

#[test]
fn a_reset_says_what_it_drops_and_keeps_that_until_it_is_undone() {
    let mut viewer = drawn_at_50();
    viewer.perform(Play::Reset);
    assert!(viewer.has_said("Reset has dropped the edits made at generation 50. Undo brings them back, and so does File > Recover."));
    assert!(viewer.keeps_the_drawing());
    viewer.perform(Command::Undo);
    viewer.perform(Files::Save);
    viewer.rest();
    assert_eq!(viewer.kept_work(), []);
    viewer.perform(Command::Redo);
    assert!(viewer.keeps_the_drawing());

    viewer.perform(Command::Undo);
    viewer.perform(Play::GoTo(1200));
    viewer.perform(Command::SetRuleAndGrid(RuleAndGrid {
        rule: "B36/S23".parse().unwrap(),
        states: States::Two,
        topology: "T40,40".parse().unwrap(),
        centre: false,
    }));
    viewer.perform(Play::Reset);
    assert!(viewer.has_said("from generation 50 to 1,200, with the change of rule and grid"));
}

#[test]
fn a_reset_that_drops_nothing_says_nothing() {
    let mut viewer = showing(gun());
    viewer.perform(Play::GoTo(50));
    viewer.perform(Play::Reset);
    assert!(viewer.model().cx.notices.all().is_empty() && viewer.kept_work().is_empty());
}

#[test]
fn an_edit_in_the_past_says_what_it_drops_too() {
    let mut viewer = drawn_at_50();
    viewer.perform(Play::GoTo(20));
    viewer.drag(&[(30, 30)]);
    viewer.rest();
    assert!(
        viewer.has_said("Editing the past has dropped the edits made at generation 50")
            && viewer.keeps_the_drawing()
    );
}

#[test]
fn a_new_generation_0_is_where_reset_goes_and_saving_it_asks_nothing() {
    let mut viewer = drawn_at_50();
    viewer.perform(Files::Save);
    let drawn = viewer.cells();
    viewer.perform(Play::StartHere);
    viewer.perform(Play::GoTo(5));
    viewer.perform(Play::Reset);
    viewer.perform(Files::Save);
    let saved = viewer.pattern_in("work.rle");
    assert_eq!((saved.generation(), saved.cells()), (0, &drawn));
    (0..3).for_each(|_| viewer.perform(Command::Undo));
    assert_eq!(
        (viewer.generation(), viewer.timeline().first_generation()),
        (50, 0)
    );
}

#[test]
fn a_design_that_was_run_and_then_poked_is_recovered_with_its_start() {
    let mut viewer = showing(Pattern::default());
    viewer.drag(&[(0, 0), (9, 0)]);
    let design = viewer.cells();
    viewer.perform(Play::GoTo(7));
    viewer.drag(&[(40, 40)]);
    let poked = viewer.cells();
    viewer.rest();
    let mut viewer = viewer.recover_latest();
    assert_eq!((viewer.generation(), viewer.cells()), (7, poked));
    viewer.perform(Play::Reset);
    assert_eq!((viewer.generation(), viewer.cells()), (0, design));
}

#[test]
fn the_end_that_a_card_describes_opens_beside_the_later_edits() {
    let start = pattern("b2o$2o$bo!");
    let mut viewer = showing(start.clone());
    viewer.perform(Play::GoTo(50));
    viewer.drag(&[(0, 0), (9, 0)]);
    viewer.perform(Play::ToFirst);
    viewer.perform(Explore::Identify);
    let (asked, end) = viewer.tab().explorer.card().unwrap().end.unwrap();
    viewer.perform(Tabbing::Branch(asked, end));
    assert_eq!(
        (viewer.generation(), viewer.cells()),
        (1103, evolved(&start, 1103))
    );
    viewer.perform(Tabbing::Previous);
    assert_eq!(viewer.timeline().edits().collect::<Vec<_>>(), [50]);
}
