//! Tabs.

use super::*;

impl Viewer {
    fn titles(&self) -> Vec<String> {
        let tabs = self.model().tabs.all().iter();
        tabs.map(|tab| self.model().title(&tab.board)).collect()
    }

    fn open_in_tab(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.perform(Files::OpenInTab);
        self.perform(Reply::Path(self.path(name)));
    }
}

#[test]
fn each_tab_has_its_own_undo_timeline_and_view() {
    let mut viewer = showing(gun());
    viewer.perform(Play::GoTo(60));
    viewer.perform(View::Drag(300.0, 0.0));
    let camera = *viewer.camera();
    viewer.perform(Tabbing::New);
    assert_eq!((viewer.generation(), viewer.next_undo()), (0, None));
    viewer.drag(&[(0, 0), (2, 0)]);
    viewer.perform(NEXT);

    viewer.perform(Tabbing::Next);
    assert_eq!(
        (viewer.cells(), *viewer.camera()),
        (evolved(&gun(), 60), camera)
    );
    viewer.perform(Command::Undo);
    assert_eq!(*viewer.pattern(), gun());
    viewer.perform(Tabbing::Previous);
    assert_eq!(viewer.cells(), cells([(1, -1), (1, 0), (1, 1)]));
}

#[test]
fn a_hidden_tab_pauses_and_its_late_answers_reach_no_other() {
    let mut viewer = showing(gun());
    viewer.perform(RUN);
    viewer.frames_until(|viewer| viewer.generation() > 3 && viewer.has_job(Purpose::Run));
    let seen = viewer.pattern().clone();
    Inline::perform(&mut viewer, 0);
    viewer.perform(Tabbing::New);
    viewer.rest();
    assert_eq!(*viewer.pattern(), Pattern::default());
    viewer.perform(Tabbing::Next);
    assert!(!viewer.is_running() && *viewer.pattern() == seen);
}

#[test]
fn a_part_is_copied_in_one_tab_and_placed_in_another() {
    let mut viewer = showing(Pattern::default());
    viewer.open_in_tab("part.rle", GLIDER);
    viewer.send(Clipboard::Copy);
    viewer.perform(Tabbing::Previous);
    viewer.perform(Clipboard::Paste);
    viewer.drag(&[(1, 1)]);
    assert_eq!(viewer.cells(), *pattern(GLIDER).cells());
    assert_eq!(viewer.titles(), ["Untitled", "part.rle"]);
}

#[test]
fn tabs_are_moved_closed_and_reopened_and_the_last_leaves_an_empty_one() {
    let mut viewer = showing(gun());
    viewer.open_in_tab("a.rle", BLOCK);
    viewer.open_in_tab("b.rle", GLIDER);
    viewer.perform(Tabbing::MoveTo(0));
    viewer.perform(Tabbing::Close(Some(1)));
    assert_eq!(viewer.titles(), ["b.rle", "a.rle"]);
    viewer.perform(Tabbing::Close(None));
    viewer.drag(&[(5, 5)]);
    viewer.perform(Tabbing::Close(None));
    assert!(viewer.titles() == ["Untitled"] && viewer.has_said("unsaved work is kept"));
    viewer.perform(Tabbing::Reopen);
    assert_eq!(
        (viewer.file_name().unwrap(), viewer.next_undo()),
        ("a.rle".into(), Some("drawing"))
    );
}

#[test]
fn the_work_of_every_tab_open_or_closed_is_recovered_into_tabs() {
    let mut viewer = showing(Pattern::default());
    for end in 0..3 {
        viewer.drag(&[(0, 0), (end, 0)]);
        viewer.perform(Tabbing::New);
    }
    viewer.perform(Tabbing::Close(Some(0)));
    viewer.perform(Command::Quit);
    let mut viewer = viewer.restart();
    let offer = viewer.model().salvage.offer.iter();
    let files = offer.map(|found| found.file.clone()).collect();
    viewer.perform(Files::Recover(files, false));
    let tabs = viewer.model().tabs.all().iter();
    let mut sizes: Vec<_> = tabs
        .map(|tab| tab.board.pattern().cells().population())
        .collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [1, 2, 3]);
    viewer.rest();
    assert_eq!(viewer.kept_work().len(), 3);
}

#[test]
fn a_file_that_is_read_slowly_does_not_replace_another_tab() {
    let mut viewer = showing(gun());
    fs::write(viewer.path("slow.rle"), BLOCK).unwrap();
    let path = viewer.path("slow.rle");
    viewer.send(Files::OpenPaths(vec![path]));
    viewer.perform(Tabbing::New);
    assert_eq!(
        viewer.titles(),
        ["Gosper glider gun", "Untitled", "slow.rle"]
    );
}

#[test]
fn the_tabs_share_one_memory_limit() {
    const LIMIT: usize = 4 << 20;
    let mut viewer = Viewer::new(Pattern::default(), options().with_memory_limit(LIMIT));
    for seed in 0..6 {
        viewer.perform(Tabbing::New);
        viewer.perform(Command::NewSoup(Soup::Fill {
            size: (2800, 2800),
            density: 0.5,
            seed,
            symmetry: Default::default(),
        }));
    }
    assert!((LIMIT / 2..=LIMIT).contains(&viewer.model().tabs.bytes()));
    assert!(viewer.has_said("with the other tabs") && viewer.cells().is_empty());
}
