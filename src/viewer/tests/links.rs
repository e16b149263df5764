//! Copying and following links, and the page's last moment.

use super::*;
use crate::Rect;

fn following(link: &str) -> Viewer {
    let mut viewer = Viewer::new(Pattern::default(), Options::new());
    viewer.perform(Files::OpenLink(link.into()));
    viewer.rest();
    viewer
}

fn link_of(viewer: &mut Viewer) -> String {
    viewer.perform(Clipboard::CopyLink);
    viewer.performer.surroundings.clipboard.text().unwrap()
}

#[test]
fn a_link_brings_back_the_cells_the_past_and_the_view_in_any_window() {
    let mut viewer = following("#pattern=acorn&g=100&at=30,-7&zoom=5");
    viewer.drag(&[(200, 0), (202, 0)]);
    viewer.perform(Play::GoTo(1_000_000));
    let mut other = following(&link_of(&mut viewer));
    other.perform(View::Resize(780, 1300, 2.0));
    assert_eq!(
        (other.generation(), other.cells()),
        (1_000_000, viewer.cells())
    );
    assert_eq!(other.timeline().first_generation(), 100);
    assert_eq!(other.camera().centre(), Cell::new(30, -7));
    assert_eq!(other.tab().viewport.zoom(), 5.0);
    assert!(!other.is_running() && !other.has_unsaved_work());
}

#[test]
fn a_link_without_a_view_shows_where_the_pattern_has_gone() {
    let viewer = following("#pattern=glider&g=4000");
    assert!(
        viewer
            .camera()
            .visible()
            .encloses(viewer.cells().bounds().unwrap())
    );
}

#[test]
fn a_large_start_gives_way_to_the_little_that_is_left_of_it() {
    let dust = CellSet::soup(Rect::new(0, 0, 400, 400).unwrap(), 0.03, 1).unwrap();
    let mut viewer = Viewer::new(Pattern::new(dust), Options::new());
    viewer.perform(Play::GoTo(20));
    let other = following(&link_of(&mut viewer));
    assert_eq!(
        (other.timeline().first_generation(), other.cells()),
        (20, viewer.cells())
    );
}

#[test]
fn a_pasted_link_opens_beside_the_work_and_a_damaged_one_changes_nothing() {
    let mut viewer = following("#pattern=block");
    let paste = |viewer: &mut Viewer, text| {
        viewer
            .performer
            .surroundings
            .clipboard
            .set_text(text)
            .unwrap();
        viewer.perform(Clipboard::Paste);
        (viewer.model().tabs.all().len(), viewer.cells().population())
    };
    assert_eq!(
        paste(&mut viewer, "https://example.org/#pattern=glider\n"),
        (2, 5)
    );
    assert_eq!(
        paste(&mut viewer, "https://example.org/#pattern=3o%242"),
        (2, 5)
    );
    assert!(viewer.has_said("cut short"));
}

#[test]
fn hiding_the_window_writes_the_latest_edit_without_waiting() {
    let mut viewer = following("#pattern=block");
    viewer.drag(&[(9, 9)]);
    viewer.drag(&[(9, 12)]);
    assert!(viewer.model().recovery.unconfirmed().next().is_some());
    viewer.hear(Event::Hidden);
    viewer.finish_jobs();
    assert!(viewer.model().recovery.unconfirmed().next().is_none());
    assert_eq!(viewer.kept_work()[0].edited.cells().population(), 6);
}
