//! A folder is a library.

use std::fs;

use sparselife::library::{Entry, Library};

use crate::{VERSION_1, names, warnings};

#[test]
fn every_pattern_file_is_an_entry_and_subfolders_are_categories() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("a.rle", "#N Block\n2o$2o!"),
        ("b.cells", "OOO"),
        ("broken.rle", "x = 5, y = 1\no3co!"),
        ("notes.txt", "Remember the milk."),
        ("picture.png", "o!"),
        (".hidden/c.rle", "o!"),
        ("ships/c.RLE", "#N lwss.rle\nbo2bo$o$o3bo$4o!"),
        ("ships/more/classics.json", VERSION_1),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("ships/circle")).unwrap();

    let library = Library::open(folder.path()).unwrap();
    assert_eq!(
        names(&library),
        ["Block", "b", "lwss", "Glider", "Blinker", "Block (2)"]
    );
    let categories: Vec<_> = library
        .entries()
        .iter()
        .filter_map(Entry::category)
        .collect();
    assert_eq!(
        categories,
        ["ships", "spaceship", "ships/more", "ships/more"]
    );
    assert_eq!(warnings(&library).len(), 1);
    assert!(warnings(&library)[0].starts_with("skipped \"broken.rle\": line 2"));
}

#[test]
fn a_folder_without_patterns_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = Library::open(folder.path()).unwrap_err();
    assert!(error.to_string().starts_with("no pattern found"));
}

#[test]
#[cfg(unix)]
fn control_characters_in_keys_and_file_names_are_escaped_in_warnings() {
    let json = format!(r#"{{"dot": "o!", "a{}{}": []}}"#, '\x7f', '\u{9b}');
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("\x1b[2J.json"), &json).unwrap();
    for library in [crate::read(&json), Library::open(folder.path()).unwrap()] {
        let warning = &warnings(&library)[0];
        assert!(!warning.contains(char::is_control), "{warning:?}");
    }
}
