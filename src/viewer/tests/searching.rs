//! The soup search, and the soups that the dialog makes.

use super::*;
use crate::search::{Haul, Symmetry};
use crate::viewer::model::Searching;

fn start(viewer: &mut Viewer, root: &str) {
    viewer.send(Searching::Start(root.parse().unwrap()));
}

fn haul(viewer: &Viewer) -> &Haul {
    &viewer.model().searcher.finds().unwrap().haul
}

#[test]
fn a_search_stops_goes_on_and_is_saved_for_the_command_line() {
    let mut viewer = showing(pattern(BLOCK).with_rule("B36/S125".parse().unwrap()));
    viewer.send(Searching::Toggle);
    viewer.send(Searching::SetSymmetry("C2_4".parse().unwrap()));
    start(&mut viewer, "k_a");
    viewer.work();
    viewer.perform(Searching::Stop);
    let first = haul(&viewer).soups();
    assert!(first > 0 && !viewer.has_job(Purpose::Search));

    start(&mut viewer, "k_unused");
    viewer.work();
    viewer.perform(Searching::Toggle);
    assert!(haul(&viewer).soups() > first);
    viewer.perform(Files::ExportHaul);
    viewer.perform(Reply::Path(viewer.path("found")));
    let saved = Haul::open(&viewer.path("found.json"), &Budget::default()).unwrap();
    assert_eq!(&saved, haul(&viewer));
    assert_eq!(saved.root().unwrap().as_str(), "k_a");
    assert_eq!(
        (saved.rule(), saved.symmetry().name()),
        (viewer.pattern().rule(), "C2_4")
    );

    viewer.perform(Searching::Forget);
    assert!(viewer.model().searcher.finds().is_none());
}

#[test]
fn a_find_opens_its_soups_in_turn_where_the_object_appears() {
    let mut viewer = showing(pattern(BLOCK));
    start(&mut viewer, "k_test");
    viewer.frames_until(|viewer| haul(viewer).soups() >= 2);
    viewer.perform(Searching::Stop);
    for (tabs, seed) in [(2, "k_test0"), (3, "k_test1")] {
        viewer.perform(Searching::Visit("xs6_696".into()));
        let soup = haul(&viewer).soup(&seed.parse().unwrap()).pattern();
        assert_eq!(viewer.model().tabs.all().len(), tabs);
        assert_eq!(viewer.cells(), evolved(&soup, viewer.generation()));
        let area = viewer.tab().explorer.card_area(viewer.pattern()).unwrap();
        assert_eq!(viewer.cells().inside(area).population(), 6);
        viewer.perform(PREVIOUS);
        assert!(viewer.tab().explorer.card_area(viewer.pattern()).is_none());
        viewer.perform(Play::ToFirst);
        assert_eq!(&viewer.cells(), soup.cells());
    }
}

#[test]
fn a_new_soup_has_its_symmetry_and_the_rule_of_the_board() {
    let mut viewer = showing(pattern(BLOCK).with_rule("HighLife".parse().unwrap()));
    let symmetry: Symmetry = "D4_+1".parse().unwrap();
    viewer.perform(Command::NewSoup(Soup::Fill {
        size: (41, 21),
        density: 0.4,
        seed: 3,
        symmetry,
    }));
    assert_eq!(
        viewer
            .cells()
            .bounds()
            .map(|all| (all.width(), all.height())),
        Some((41, 21))
    );
    assert_eq!(
        viewer.cells().oriented(crate::Orientation::FlipX),
        viewer.cells()
    );
    viewer.perform(Command::NewSoup(Soup::Seeded(
        "k_test0".parse().unwrap(),
        symmetry,
    )));
    assert_eq!(
        (
            viewer.cells().population(),
            &*viewer.pattern().rule_string()
        ),
        (492, "B36/S23")
    );
}

/// A search that is under way, and has run some soups.
fn searching() -> Viewer {
    let mut viewer = showing(pattern(BLOCK));
    start(&mut viewer, "k_test");
    viewer.frames_until(|viewer| haul(viewer).soups() >= 2);
    viewer
}

#[test]
fn finds_outlast_the_window_and_the_search_goes_on_from_them() {
    let mut viewer = searching();
    viewer.perform(Command::Quit);
    let found = haul(&viewer).clone();
    assert!(viewer.has_quit);

    let mut viewer = viewer.restart();
    let file = viewer.model().salvage.offer[0].file.clone();
    viewer.perform(Files::Recover(vec![file], false));
    assert!(viewer.model().searcher.is_open() && *haul(&viewer) == found);
    start(&mut viewer, "k_unused");
    viewer.frames_until(|viewer| haul(viewer).soups() > found.soups());
    viewer.perform(Searching::Stop);
    assert_eq!(haul(&viewer).root(), found.root());

    viewer.perform(Files::ExportHaul);
    viewer.perform(Reply::Path(viewer.path("found")));
    viewer.perform(Command::Quit);
    assert!(viewer.restart().model().salvage.offer.is_empty());
}

#[test]
fn finds_that_make_way_for_a_new_search_are_kept() {
    let mut viewer = searching();
    viewer.perform(Searching::Stop);
    viewer.perform(Searching::Forget);
    assert!(viewer.has_said("The finds are kept"));
    viewer.perform(Files::ListRecovery);
    assert!(matches!(viewer.dialog(), Some(Dialog::Recovery(found)) if found.len() == 1));
}

#[test]
fn quitting_asks_first_if_finds_cannot_be_kept() {
    let mut viewer = showing(pattern(BLOCK));
    fs::write(viewer.path("recovery"), "not a folder").unwrap();
    start(&mut viewer, "k_test");
    viewer.frames_until(|viewer| haul(viewer).soups() >= 2);
    viewer.perform(Command::Quit);
    viewer.perform(Reply::SaveAs);
    viewer.perform(Reply::Path(viewer.path("found")));
    assert!(!viewer.has_quit && viewer.path("found.json").exists());
    viewer.perform(Command::Quit);
    assert!(viewer.has_quit);
}
