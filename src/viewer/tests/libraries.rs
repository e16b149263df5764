//! The library browser, and saving into libraries.

use super::*;
use crate::library::Axes;
use crate::viewer::model::{Browse, Filter, Listed, Origin, Setting, Use};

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

impl Viewer {
    /// Opens a folder of these files, and gives a filter for it alone.
    fn open_folder(&mut self, files: &[(&str, &str)]) -> Filter {
        let folder = self.path("folder");
        fs::create_dir(&folder).unwrap();
        for (name, text) in files {
            fs::write(folder.join(name), text).unwrap();
        }
        self.perform(Files::AddFolder);
        self.perform(Reply::Path(folder));
        self.model().libraries.filter().clone()
    }

    fn library_in_view(&self) -> &Listed {
        self.model().libraries.in_view().next().unwrap()
    }
}

#[test]
fn the_files_of_a_folder_that_were_not_read_are_listed_apart_from_other_warnings() {
    let mut viewer = showing(Pattern::default());
    let filter = viewer.open_folder(&[
        ("cut.rle", "x = 3, y = 1\n3o"),
        ("damaged.txt", "x = 3, y = 1\n3o?!"),
        ("glider.csv", "0,1,0\n0,0,1\n1,1,1"),
        ("notes.md", "Remember the milk."),
    ]);
    assert_eq!(viewer.search(&filter), ["cut", "glider"]);
    let listed = viewer.library_in_view();
    let files = Vec::from_iter(listed.unread_files().map(|(file, _)| file));
    assert_eq!(
        (listed.unread_count(), files),
        (2, vec!["damaged.txt", "notes.md"])
    );
    assert!(matches!(&listed.warnings()[..], [only] if only.contains("cut short")));
}

#[test]
fn the_panel_finds_by_name_and_file_name_what_the_command_line_finds() {
    let mut viewer = showing(Pattern::default());
    let mut filter = viewer.open_folder(&[
        ("a.rle", "#N p5bumper\n2o$2o!"),
        ("b.rle", "#N The p5 bumper\n2o$2o!"),
        ("cafe\u{301}.rle", "#N Tea\n3o!"),
        ("p46_gun.rle", "#N Bees\n3o!"),
        ("z.rle", "#N Cr\u{e8}me p30 loop\n3o!"),
    ]);
    let library = Library::open(viewer.path("folder")).unwrap();
    for (words, names) in [
        ("p5 bumper", &["The p5 bumper", "p5bumper"][..]),
        ("p5bumper", &["The p5 bumper", "p5bumper"]),
        ("caf\u{e9}", &["Tea"]),
        ("p30 cre\u{300}me", &["Cr\u{e8}me p30 loop"]),
        ("p46 gun", &["Bees"]),
        ("p46_gun.rle", &["Bees"]),
    ] {
        filter.words = words.into();
        let mut in_panel = viewer.search(&filter);
        let mut listed = Vec::from_iter(library.search(words).into_iter().map(|it| it.name()));
        in_panel.sort();
        listed.sort_unstable();
        assert_eq!(in_panel, names, "{words}");
        assert_eq!(listed, names, "{words}");
    }
    filter.words = "p3 loop".into();
    assert_eq!(viewer.search(&filter), [""; 0]);
}

#[test]
fn a_list_of_apgcodes_and_a_lexicon_open_in_the_panel() {
    let lexicon = "LEXICON\n\n:first: (p1)\n\t**\n\t**\n\n:second: (p2)\n\t***\n";
    for (text, names) in [
        ("xs4_33\nxp2_7\n", ["xs4_33", "xp2_7"]),
        (lexicon, ["first", "second"]),
    ] {
        let mut viewer = showing(Pattern::default());
        viewer.open("list.txt", text);
        let filter = viewer.model().libraries.filter().clone();
        assert_eq!(viewer.search(&filter), names);
        viewer.perform(Browse::Take(Use::Open));
        assert_eq!(viewer.cells(), cells([(0, 0), (1, 0), (0, 1), (1, 1)]));
    }
}

#[test]
fn a_guess_at_the_order_of_pairs_is_told_once_and_ends_with_a_choice() {
    let mut viewer = showing(Pattern::default());
    viewer.open(
        "pairs.json",
        r#"{"a": [[0, 0], [0, 2]], "b": [[0, 0], [0, 3]]}"#,
    );
    assert!(viewer.library_in_view().has_guessed_axes());
    viewer.perform(Browse::Take(Use::Open));
    assert_eq!(viewer.cells(), cells([(0, 0), (0, 2)]));
    assert!(!viewer.has_said("[row, column]"));
    viewer.perform(Setting::Axes(viewer.path("pairs.json"), Some(Axes::Xy)));
    assert!(!viewer.library_in_view().has_guessed_axes());

    viewer.open("lone.json", "[[0, 0], [0, 2]]");
    assert!(viewer.has_said("[row, column]"));
}
