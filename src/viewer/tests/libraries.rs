//! The library browser, and saving into libraries.

use super::*;
use crate::library::Axes;
use crate::viewer::model::{Browse, Filter, Origin, Setting, Use};

const ONE: &str = r#"{"format": "sparselife", "version": 1, "curator": "x",
    "patterns": [{"name": "Dot", "category": "joke", "stars": 5, "rows": ["O"]}]}"#;
const FOREIGN: &str = r#"{"blinker": [[0, 0], [1, 0], [2, 0]]}"#;

impl Viewer {
    fn search(&mut self, filter: &Filter) -> Vec<String> {
        self.perform(Browse::Filter(filter.clone()));
        let items = self.model().libraries.items().iter();
        items.map(|item| item.entry().name().into()).collect()
    }

    /// Fills in the form that saves to a library.
    fn name_entry(&mut self, name: &str, library: &str) {
        let Some(Dialog::NewEntry(entry, _)) = self.dialog() else {
            panic!("the form is not on show");
        };
        let mut form = entry.form.clone();
        (form.info.name, form.library) = (Some(name.into()), Some(self.path(library)));
        self.perform(Reply::Entry(form));
    }

    fn populations_in(&self, name: &str) -> Vec<u128> {
        let library = Library::open(self.path(name)).unwrap();
        (library
            .entries()
            .iter()
            .map(|entry| entry.pattern().cells().population()))
        .collect()
    }
}

#[test]
fn a_search_spans_the_libraries_and_can_be_narrowed() {
    let mut viewer = showing(Pattern::default());
    let text = r#"{"format": "sparselife", "version": 1, "patterns": [
        {"name": "Dot", "description": "Not a gun.", "category": "Joke", "rows": ["O"]},
        {"name": "Gun", "category": "gun", "rows": ["OO"]}]}"#;
    viewer.open("mine.json", text);
    let mut filter = Filter {
        words: "gun".into(),
        ..Filter::default()
    };
    let all = viewer.search(&filter);
    assert!(
        all[0] == "Gun" && all.contains(&"Gosper glider gun".into()),
        "{all:?}"
    );
    filter.origin = Some(Origin::Path(viewer.path("mine.json")));
    assert_eq!(viewer.search(&filter), ["Gun", "Dot"]);
    filter.category = Some("joke".into());
    assert_eq!(viewer.search(&filter), ["Dot"]);
    assert_eq!(viewer.model().libraries.categories().len(), 2);
    viewer.perform(Browse::Take(Use::OpenInTab));
    assert_eq!(
        (
            viewer.model().tabs.place(),
            viewer.cells().population(),
            viewer.file_name()
        ),
        (1, 1, None)
    );
}

#[test]
fn a_ship_under_the_pointer_is_filmed_for_one_period() {
    let mut viewer = showing(Pattern::default());
    viewer.perform(Browse::Toggle);
    viewer.search(&Filter {
        words: "glider".into(),
        ..Filter::default()
    });
    let key = viewer.model().libraries.items()[0].key;
    viewer.perform(Browse::Point(Some(key)));
    let film = viewer
        .model()
        .libraries
        .playing()
        .unwrap()
        .1
        .as_ref()
        .unwrap();
    assert_eq!((film.frames.len(), film.displacement), (4, (1, 1)));
}

#[test]
fn the_order_of_pairs_is_switched_and_remembered() {
    let mut viewer = showing(Pattern::default());
    viewer.open(
        "pairs.json",
        r#"{"rowish": [[0, 0], [1, 0], [2, 0]], "dot": [[0, 0]]}"#,
    );
    viewer.perform(Setting::Axes(viewer.path("pairs.json"), Some(Axes::Yx)));
    for is_restarted in [false, true] {
        if is_restarted {
            viewer = viewer.restart();
            viewer.perform(Browse::Toggle);
        }
        viewer.search(&Filter {
            words: "rowish".into(),
            ..Filter::default()
        });
        viewer.perform(Browse::Take(Use::Open));
        assert_eq!(viewer.cells(), cells([(0, 0), (0, 1), (0, 2)]));
    }
}

#[test]
fn cancelling_stops_the_reading_of_a_library() {
    let mut viewer = showing(Pattern::default());
    viewer.send(Browse::Toggle);
    viewer.send(Command::Cancel);
    assert!(!viewer.waiting.is_empty());
    assert!(
        viewer
            .waiting
            .iter()
            .all(|request| request.progress.is_cancelled())
    );
    assert!(!viewer.model().libraries.is_reading(&viewer.model().cx));
}

#[test]
fn an_entry_is_added_and_replaces_one_only_when_asked_twice() {
    let mut viewer = showing(pattern("2o!"));
    fs::write(viewer.path("mine.json"), ONE).unwrap();
    for name in ["Domino", "Dot"] {
        viewer.perform(Files::SaveToLibrary);
        viewer.name_entry(name, "mine.json");
        assert_eq!(viewer.populations_in("mine.json"), [1, 2]);
    }
    assert!(viewer.text_of("mine.json").contains("\"stars\""));
    viewer.name_entry("Dot", "mine.json");
    assert_eq!(viewer.populations_in("mine.json"), [2, 2]);
}

#[test]
fn a_library_in_another_format_is_never_written() {
    let mut viewer = showing(Pattern::default());
    viewer.open("theirs.json", FOREIGN);
    viewer.perform(Files::SaveToLibrary);
    viewer.name_entry("Blinker", "theirs.json");
    assert!(matches!(viewer.dialog(), Some(Dialog::NewEntry(entry, _)) if entry.refusal.is_some()));
    viewer.perform(Reply::Close);
    viewer.perform(Files::Save);
    viewer.perform(Reply::Path(viewer.path("theirs.json")));
    assert!(
        viewer.has_said("not written over") && matches!(viewer.dialog(), Some(Dialog::Pick(..)))
    );
    assert_eq!(viewer.text_of("theirs.json"), FOREIGN);
}

#[test]
fn saving_a_pattern_to_its_own_json_keeps_what_else_that_says() {
    let mut viewer = showing(Pattern::default());
    viewer.open("dot.json", ONE);
    viewer.drag(&[(1, 0)]);
    let mut info = viewer.pattern().info().clone();
    info.name = Some("Domino".into());
    viewer.perform(Command::Describe(info));
    viewer.perform(Files::Save);
    let text = viewer.text_of("dot.json");
    assert!(
        ["curator", "stars", "joke", "Domino"]
            .iter()
            .all(|word| text.contains(word)),
        "{text}"
    );
    assert_eq!(viewer.populations_in("dot.json"), [2]);
}
