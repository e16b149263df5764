//! What one window leaves to the next: its tabs, and the unsaved work that it offers.

use super::*;
use crate::viewer::model::{Browse, Filter, Use, portrait};

impl Viewer {
    /// Starts again with no arguments, as a user does.
    fn come_back(self) -> Self {
        let Self { inline, home } = self;
        drop(inline);
        let launch = Launch {
            restores_tabs: true,
            ..Launch::default()
        };
        let mut viewer = Self::launch(launch, home);
        viewer.pass(FRAME);
        viewer.finish_jobs();
        viewer
    }

    fn look_at(&mut self, cell: (i64, i64), zoom: f64) {
        for view in [
            View::CentreOn(cell.into()),
            View::SetScale(zoom),
            View::Settle,
        ] {
            self.perform(view);
        }
    }

    /// All that the user sees of each tab, in turn from the one on show.
    fn tour(&mut self) -> Vec<(Pattern, Option<String>, bool, Cell, f64)> {
        let look = |_| {
            let (centre, zoom) = (self.camera().centre(), self.tab().viewport.zoom());
            let seen = (
                self.pattern().clone(),
                self.file_name(),
                self.has_unsaved_work(),
                centre,
                zoom,
            );
            self.perform(Tabbing::Next);
            seen
        };
        (0..3).map(look).collect()
    }

    fn offered(&self) -> Vec<PathBuf> {
        let offer = self.model().salvage.offer.iter();
        offer.map(|found| found.file.clone()).collect()
    }
}

/// A file that has been run, a preset that has been run, and a drawing. The second is on show.
fn three_tabs() -> Viewer {
    let mut viewer = showing(Pattern::default());
    viewer.open("glider.rle", GLIDER);
    viewer.perform(Play::GoTo(40));
    viewer.look_at((10, 12), 4.0);
    viewer.perform(Browse::Toggle);
    viewer.perform(Browse::Filter(Filter {
        words: "acorn".into(),
        ..Filter::default()
    }));
    viewer.perform(Browse::Take(Use::OpenInTab));
    viewer.perform(Play::GoTo(300));
    viewer.look_at((-1 << 50, 7), 2.0);
    viewer.perform(Tabbing::New);
    viewer.drag(&[(0, 0), (5, 0)]);
    viewer.look_at((3, -3), 32.0);
    viewer.perform(Tabbing::Previous);
    viewer
}

#[test]
fn the_next_start_brings_back_each_tab_with_its_view_after_a_quit_or_a_crash() {
    let ends: [fn(&mut Viewer); 2] = [|viewer| viewer.perform(Command::Quit), Viewer::rest];
    for end in ends {
        let mut viewer = three_tabs();
        viewer.hear(Event::Resized([900, 640]));
        let before = viewer.tour();
        // It comes back a second time too, from files that are now the new window's.
        for _ in 0..2 {
            end(&mut viewer);
            viewer = viewer.come_back();
            let model = viewer.model();
            assert_eq!((model.tabs.all().len(), model.tabs.place()), (3, 1));
            assert_eq!(
                (model.keeper.size, viewer.offered()),
                (Some([900, 640]), vec![])
            );
            assert_eq!(viewer.tour(), before);
        }
        end(&mut viewer);
        let kept = fs::read_dir(viewer.path("tabs")).unwrap().count();
        assert_eq!(
            (kept, viewer.kept_work().len()),
            (3, 1),
            "a list, a copy and a lock"
        );
    }
}

#[test]
fn a_tab_whose_file_has_gone_is_named_and_the_others_come_back() {
    let mut viewer = three_tabs();
    viewer.perform(Command::Quit);
    fs::remove_file(viewer.path("glider.rle")).unwrap();
    let viewer = viewer.come_back();
    assert!(viewer.has_said("cannot be opened again: glider.rle"));
    assert_eq!(
        (viewer.model().tabs.all().len(), viewer.generation()),
        (2, 300)
    );
}

#[test]
fn the_tabs_of_a_window_that_is_still_open_are_left_to_it() {
    let mut first = three_tabs();
    first.rest();
    let launch = Launch {
        restores_tabs: true,
        ..Launch::default()
    };
    let mut second = Viewer::launch(launch, first.home.clone());
    second.perform(Command::Quit);
    assert_eq!(
        (second.model().tabs.all().len(), second.offered()),
        (1, vec![])
    );
}

#[test]
fn a_gun_that_was_only_watched_starts_afresh() {
    let mut viewer = showing(Pattern::default()).come_back();
    viewer.frames_until(|viewer| viewer.generation() > 50);
    viewer.perform(Command::Quit);
    let viewer = viewer.come_back();
    assert!(viewer.is_running() && viewer.generation() < 5);
}

#[test]
fn version_1_of_the_list_of_tabs_is_read() {
    let viewer = showing(Pattern::default());
    let fixtures = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for (fixture, name) in [
        ("session-v1.tabs", "tabs/1-2.tabs"),
        ("recovery-v1.recovery", "tabs/1-2.5.copy"),
        ("recovery-v1.recovery", "recovery/1-2.3.recovery"),
    ] {
        fs::create_dir_all(viewer.path(name).parent().unwrap()).unwrap();
        fs::copy(fixtures.join(fixture), viewer.path(name)).unwrap();
    }
    let viewer = viewer.come_back();
    assert!(viewer.has_said("gone.rle") && viewer.model().tabs.all().len() == 2);
    let view = (viewer.camera().centre(), viewer.tab().viewport.zoom());
    assert_eq!((viewer.generation(), view), (12, (Cell::new(4, -9), 8.0)));
}

#[test]
fn a_discard_frees_the_file_and_can_be_undone() {
    let mut viewer = showing(Pattern::default());
    for length in [3, 5] {
        viewer.drag(&[(0, 0), (length, 0)]);
        viewer.perform(Command::Clear);
    }
    let mut viewer = viewer.restart();
    let (files, work) = (viewer.offered(), viewer.kept_work());
    for file in &files {
        viewer.perform(Files::Discard(vec![file.clone()]));
    }
    assert!(viewer.kept_work().is_empty() && viewer.model().salvage.has_offer());
    while viewer.model().salvage.can_undo_discard() {
        viewer.perform(Files::UndoDiscard);
    }
    assert_eq!(viewer.offered(), files);
    assert!(work.iter().all(|piece| viewer.kept_work().contains(piece)));
}

#[test]
fn each_piece_of_work_in_the_list_gets_its_own_picture() {
    let mut viewer = showing(Pattern::default());
    let mut expected = Vec::new();
    for end in [(5, 0), (0, 5)] {
        viewer.drag(&[(0, 0), end]);
        expected.insert(0, portrait::of(viewer.pattern(), 52, Default::default()));
        viewer.perform(Command::Clear);
    }
    viewer.perform(Files::ListRecovery);
    let Some(Dialog::Recovery(listed)) = viewer.dialog() else {
        panic!("there is no list")
    };
    let pictures = listed
        .iter()
        .map(|it| viewer.model().salvage.picture(&it.file).unwrap().1.rgba());
    assert!(pictures.eq(expected.iter().map(|image| image.rgba())));
    assert_ne!(expected[0].rgba(), expected[1].rgba());
}
