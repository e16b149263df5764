//! A folder is a library.

use std::fs;

use sparselife::library::{Entry, Library};

use crate::{VERSION_1, glider, names, warnings};

pub fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn every_pattern_file_is_an_entry_and_subfolders_are_categories() {
    let folder = folder_of(&[
        ("a.rle", "#N Block\n2o$2o!"),
        ("b.cells", "OOO"),
        ("broken.rle", "x = 5, y = 1\no3co!"),
        ("notes.txt", "Remember the milk."),
        ("picture.png", "PNG\r\n\0\0\0\rIHDR"),
        (".hidden/c.rle", "o!"),
        ("ships/c.RLE", "#N lwss.rle\nbo2bo$o$o3bo$4o!"),
        ("ships/more/classics.json", VERSION_1),
    ]);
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
    assert!(warnings(&library)[0].starts_with("skipped \"broken.rle\": line 2"));
    let mut unread = vec!["broken.rle", "notes.txt", "picture.png"];
    unread.extend(cfg!(unix).then_some("ships/circle"));
    assert_eq!(
        Vec::from_iter(library.unread_files().map(|(file, _)| file)),
        unread
    );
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

#[test]
fn a_file_is_judged_by_what_it_holds_and_each_that_is_not_read_is_named() {
    let folder = folder_of(&[
        ("block.rle", "x = 2, y = 2\n2o$2o!\n"),
        ("count.dat", "3\n"),
        ("damaged.txt", "x = 3, y = 1\n3o?!\n"),
        ("glider.csv", "0,1,0\n0,0,1\n1,1,1\n"),
        ("marked.lh", "x = 3, y = 1, rule = LifeHistory\nACA!\n"),
        ("package.json", r#"{"private": true}"#),
        ("README.md", "# Mine\n\nThings that I found.\n"),
    ]);
    let library = Library::open(folder.path()).unwrap();
    assert_eq!(names(&library), ["block", "glider", "marked"]);
    assert_eq!(*library.entries()[1].pattern().cells(), glider());
    assert_eq!(library.entries()[2].pattern().rule_string(), "LifeHistory");
    let mut warnings = warnings(&library);
    let damaged = warnings.remove(2);
    assert!(
        damaged.starts_with("skipped \"damaged.txt\": line 2, column 3"),
        "{damaged}"
    );
    let expected = [
        "skipped \"README.md\": it holds no pattern",
        "skipped \"count.dat\": it holds no pattern",
        "skipped \"package.json\": it holds no pattern",
        "4 files were not read",
    ];
    assert_eq!(warnings, expected);
    assert!(
        library
            .require("damaged")
            .unwrap_err()
            .to_string()
            .contains("line 2")
    );
}

#[test]
fn many_unread_files_share_a_warning_and_are_all_kept() {
    let folder = folder_of(&[("a.rle", "o!")]);
    for number in 10..40 {
        fs::write(folder.path().join(format!("{number}.log")), "Started.").unwrap();
    }
    let library = Library::open(folder.path()).unwrap();
    let [which, count] = &warnings(&library)[..] else {
        panic!("{:?}", warnings(&library));
    };
    assert!(
        which.starts_with(r#"skipped 30 files ("10.log", "11.log""#),
        "{which}"
    );
    assert_eq!(count, "30 files were not read");
    assert_eq!(
        library.unread_files().last(),
        Some(("39.log", "it holds no pattern"))
    );
}
