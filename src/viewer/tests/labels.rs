//! LifeViewer's labels, and the view that a script asks for.

use proptest::prelude::*;

use super::*;
use crate::viewer::model::{Label, Labelling};

fn scripted(script: &str) -> Viewer {
    let comments: String = script.lines().map(|line| format!("#C {line}\n")).collect();
    showing(pattern(&format!("{comments}x = 3, y = 3\n{GLIDER}")))
}

impl Viewer {
    fn labels(&mut self) -> Vec<Label> {
        self.pass(FRAME);
        self.model().labels.all().to_vec()
    }

    fn comments(&self) -> &[String] {
        &self.pattern().info().comments
    }
}

#[test]
fn a_label_takes_its_style_from_the_commands_before_it() {
    let labels = scripted(
        "See [[44P49]] LABEL 1 1 1 \"no\" [[ LABEL 1.5 -2 8 \"a\\nb\" LABEL 1 \"broken\"\n\
         labelsize 30 LABELALPHA .5 LABELTRACK 1/4 -1/4 LABELT 100 200 9 LABEL 0 0 -2 \"\"c\"\"\n\
         LABELTRACK FIXED LABELT ALL LABELSIZE 30 FIXED LABEL 0 0 4 \"d\" ]]",
    )
    .labels();
    let [plain, styled, fixed] = &labels[..] else {
        panic!("{labels:?}")
    };
    assert_eq!([&plain.text, &styled.text], ["a\nb", "\"c\""]);
    assert_eq!(plain.place(50), Some((Cell::new(1, -2), [0.5, 0.0])));
    assert_eq!([4.0, 8.0].map(|zoom| plain.size(zoom)), [9.0, 18.0]);
    assert_eq!(
        [1.0, 2.0, 32.0, 64.0].map(|zoom| plain.opacity(0, zoom)),
        [0.0, 1.0, 1.0, 0.0]
    );
    assert_eq!(styled.place(140), Some((Cell::new(10, -10), [0.0, 0.0])));
    assert_eq!(
        [99, 104, 150, 201].map(|at| styled.opacity(at, 0.5)),
        [0.0, 0.25, 0.5, 0.0]
    );
    assert_eq!(
        (fixed.size(64.0), fixed.place(999).unwrap().0),
        (30.0, Cell::new(0, 0))
    );
}

#[test]
fn changing_a_label_rewrites_only_its_own_words_and_can_be_undone() {
    let mut viewer = scripted("Words.\n[[ LABELSIZE 9 LABEL 0.25 1 4 \"old\" GPS 5 ]]");
    let before = viewer.comments().to_vec();
    viewer.perform(Labelling::Add(Cell::new(-3, 7), 0.25, "new".into()));
    let old = viewer.labels()[1].clone();
    viewer.perform(Labelling::Move(old.clone(), -1, 2));
    viewer.perform(Labelling::Delete(old));
    assert_eq!(
        viewer.comments(),
        [
            "Words.",
            "[[ LABEL -3 7 -4 \"new\" ]]",
            "[[ LABELSIZE 9 LABEL -0.75 3 4 \"old\" GPS 5 ]]"
        ]
    );
    while let Some(label) = viewer.labels().pop() {
        viewer.perform(Labelling::Delete(label));
    }
    assert_eq!(viewer.comments(), ["Words.", "[[ LABELSIZE 9 GPS 5 ]]"]);
    while viewer.next_undo().is_some() {
        viewer.perform(Command::Undo);
    }
    assert_eq!(viewer.comments(), before);
}

#[test]
fn labels_go_with_a_selection_and_outlast_a_librarys_credit() {
    let mut gun = gun();
    gun.info_mut()
        .comments
        .push("[[ LABEL 2 3 8 \"here\" LABEL 50 3 8 \"there\" ]]".into());
    let opening = Some(Opening::new(Snapshot::measure(gun), Source::Library));
    let launch = Launch {
        opening,
        ..Launch::default()
    };
    let mut viewer = Viewer::launch(launch, Rc::new(TempDir::new().unwrap()));
    viewer.drag(&[(0, 0)]);
    assert_eq!((viewer.labels().len(), viewer.comments().len()), (2, 1));
    viewer.select((-5, -5), (9, 9));
    viewer.perform(Clipboard::Copy);
    viewer.perform(Clipboard::Open);
    assert_eq!(viewer.comments(), ["[[ LABEL 2 3 8 \"here\" ]]"]);
}

#[test]
fn a_pattern_opens_at_the_first_zoom_and_position_of_its_script() {
    let mut viewer = scripted("[[ LABEL 0 0 1 \"ZOOM 3\" zoom -2 X 10 Y -20 T 100 ZOOM 9 X 0 ]]");
    viewer.perform(View::Resize(900, 500, 2.0));
    assert_eq!(
        (viewer.tab().viewport.zoom(), viewer.camera().centre()),
        (0.5, Cell::new(11, -19))
    );
    viewer.perform(View::Fit);
    viewer.perform(View::Resize(800, 500, 2.0));
    assert_eq!(viewer.camera().centre(), Cell::new(1, 1));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_text_is_saved_as_text_and_stays_on_its_cell(
        words in prop::collection::vec(
            prop::sample::select(vec!["\"", "\\", "n", "\n", " ", " ]] ", "[[", "PASTE", "é", "#", "G", "{", "!", " LABEL 1 1 1 "]),
            1..12,
        ),
        name in prop::sample::select(vec!["a.rle", "a.mc", "a.json"]),
    ) {
        // The dialog trims what is typed.
        let (mut viewer, text) = (scripted(""), format!("a{}", words.concat()));
        viewer.perform(Labelling::Add(Cell::new(-7, 1 << 60), 8.0, text.clone()));
        viewer.perform(Play::GoTo(40));
        viewer.save_as(name);
        let labels = Label::all_in(&viewer.pattern_in(name).info().comments);
        prop_assert_eq!(labels.len(), 1);
        prop_assert_eq!((&labels[0].text, labels[0].place(0).unwrap().0), (&text, Cell::new(-7, 1 << 60)));
    }
}
