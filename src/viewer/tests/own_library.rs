//! Renaming and deleting in My library, and saving a copy of it.

use super::*;
use crate::viewer::model::{Browse, Filter, Origin};

const MINE: &str = r#"{"format": "sparselife", "version": 2, "patterns": [
    {"name": "Dot", "aliases": ["Speck"], "stars": 5, "rows": ["O"]},
    {"name": "Bar", "rows": ["OOO"]}]}"#;
const FOREIGN: &str = r#"{"pair": "OO", "square": "OO\nOO"}"#;

fn with_own_library() -> Viewer {
    let mut viewer = showing(Pattern::default());
    fs::create_dir_all(viewer.own_folder().join("rows")).unwrap();
    for (name, text) in [
        ("mine.json", MINE),
        ("theirs.json", FOREIGN),
        ("rows/five.rle", "5o!"),
    ] {
        fs::write(viewer.own_folder().join(name), text).unwrap();
    }
    viewer.perform(Browse::Toggle);
    viewer
}

impl Viewer {
    fn own_folder(&self) -> PathBuf {
        let mut origins = self.model().libraries.all().iter().map(|it| &it.origin);
        let own = origins.find(|origin| matches!(origin, Origin::Own(_)));
        own.unwrap().path().unwrap().into()
    }

    fn own_names(&mut self) -> Vec<String> {
        self.perform(Browse::Filter(Filter {
            origin: Some(Origin::Own(self.own_folder())),
            ..Filter::default()
        }));
        let items = self.model().libraries.items().iter();
        items.map(|item| item.entry().name().into()).collect()
    }

    fn choose_own(&mut self, name: &str) {
        let place = self.own_names().iter().position(|it| it == name);
        self.perform(Browse::Select(place.unwrap()));
    }

    fn rename(&mut self, old: &str, new: &str) {
        self.choose_own(old);
        self.perform(Files::RenameEntry);
        self.perform(Reply::Name(new.into()));
    }

    fn delete(&mut self, name: &str) {
        self.choose_own(name);
        self.perform(Files::DeleteEntry);
    }
}

#[test]
fn an_entry_is_renamed_in_its_own_file_and_keeps_all_else() {
    let mut viewer = with_own_library();
    viewer.rename("Dot", "Point");
    viewer.rename("five", "Long row");
    assert_eq!(
        viewer.own_names(),
        ["Bar", "Point", "Long row", "pair", "square"]
    );
    let text = fs::read_to_string(viewer.own_folder().join("mine.json")).unwrap();
    assert!(
        text.contains("\"stars\": 5") && text.contains("Speck"),
        "{text}"
    );

    viewer.rename("Bar", "Point");
    assert!(viewer.has_said("has a “Point” already"));
    assert_eq!(viewer.own_names().len(), 5);
}

#[test]
fn a_deleted_entry_can_be_recovered() {
    let mut viewer = with_own_library();
    viewer.delete("Bar");
    viewer.delete("five");
    assert_eq!(viewer.own_names(), ["Dot", "pair", "square"]);
    let kept = viewer.kept_work().into_iter().map(|work| work.edited);
    let mut kept = Vec::from_iter(kept.map(|it| (it.cells().population(), it.info().name.clone())));
    kept.sort();
    assert_eq!(kept, [(3, Some("Bar".into())), (5, Some("five".into()))]);
}

#[test]
fn another_programs_library_is_never_written() {
    let mut viewer = with_own_library();
    viewer.delete("pair");
    assert!(viewer.has_said("theirs.json also holds the other patterns"));
    viewer.rename("square", "Block");
    let text = fs::read_to_string(viewer.own_folder().join("theirs.json"));
    assert_eq!(text.unwrap(), FOREIGN);
    assert_eq!(
        (viewer.own_names().len(), viewer.kept_work()),
        (5, Vec::new())
    );
}

#[test]
fn a_copy_holds_the_patterns_of_every_file() {
    let mut viewer = with_own_library();
    viewer.perform(Files::ExportOwnLibrary);
    viewer.perform(Reply::Path(viewer.path("all")));
    let copy = Library::open(viewer.path("all.json")).unwrap();
    let names = Vec::from_iter(copy.entries().iter().map(|entry| entry.name()));
    assert_eq!(names, viewer.own_names());
    assert_eq!(copy.require("five").unwrap().category(), Some("rows"));
}
