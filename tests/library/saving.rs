//! Saving never destroys a library.

use std::path::Path;
use std::{fs, thread};

use sparselife::library::{Entry, Library, LibraryError, check_destination};
use sparselife::{Budget, Pattern};

use crate::{VERSION_1, glider, names};

#[test]
fn a_pattern_is_saved_in_the_format_of_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "a.rle",
        "a.cells",
        "a.lif",
        "a.mc",
        "a.json",
        "a.JSON.gz",
        "a.rle.gz",
    ] {
        let path = folder.path().join(name);
        // The second time there is a file to replace.
        for _ in 0..2 {
            assert!(
                Entry::new(Pattern::new(glider()))
                    .save(&path)
                    .unwrap()
                    .is_empty()
            );
        }
        assert_eq!(fs::read(&path).unwrap()[0] == 0x1f, name.ends_with(".gz"));
        let library = Library::open(&path).unwrap();
        assert_eq!(names(&library), ["a"]);
        assert_eq!(*library.entries()[0].pattern().cells(), glider());
    }
    assert!(
        check_destination("a.png")
            .unwrap_err()
            .to_string()
            .contains(".rle")
    );
}

#[test]
fn adding_an_entry_keeps_the_others_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    fs::write(&path, VERSION_1).unwrap();
    let mut library = Library::open_to_edit(&path).unwrap();
    assert!(
        library
            .insert(Entry::new(Pattern::new(glider())).with_name("New"))
            .is_none()
    );
    library.save(&path).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    for line in VERSION_1
        .lines()
        .filter(|line| !line.contains("\"version\""))
    {
        assert!(saved.contains(line.trim()), "{line}");
    }
    assert_eq!(
        names(&Library::open(&path).unwrap()),
        ["Glider", "Blinker", "Block", "New"]
    );
}

#[test]
fn foreign_newer_and_damaged_json_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("theirs.json");
    for theirs in [
        r#"{"blinker":[[0,0],[1,0],[2,0]]}"#,
        r#"{"name":"Blinker","cells":[[0,0],[1,0],[2,0]],"colour":"red"}"#,
        r#"{"format":"sparselife","version":3}"#,
        &VERSION_1[..200],
    ] {
        fs::write(&path, theirs).unwrap();
        assert!(Library::open_to_edit(&path).is_err(), "{theirs}");
        assert!(Library::presets().save(&path).is_err(), "{theirs}");
        assert!(
            Entry::new(Pattern::default()).save(&path).is_err(),
            "{theirs}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
    }
}

#[test]
fn one_pattern_does_not_replace_a_library_nor_a_library_a_pattern_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    fs::write(&path, VERSION_1).unwrap();
    let error = Entry::new(Pattern::default()).save(&path).unwrap_err();
    assert!(error.to_string().contains("a library of 3 patterns"));
    fs::write(&path, "2o$2o!").unwrap();
    assert!(Library::open_to_edit(&path).is_err());
}

#[test]
fn json_too_deep_to_read_back_is_not_written() {
    let (open, close) = ("[".repeat(127), "]".repeat(127));
    let library = crate::read(&format!(r#"{{"rle":"o!","x":{open}{close}}}"#));
    assert!(
        library
            .to_json()
            .unwrap_err()
            .to_string()
            .contains("128 levels")
    );
}

fn add(path: &Path, name: &str, budget: &Budget) -> Result<(), LibraryError> {
    Library::edit(path, budget, |library| {
        library.insert(Entry::new(Pattern::new(glider())).with_name(name));
        Ok(())
    })
}

#[test]
fn threads_that_add_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("new.json");
    thread::scope(|scope| {
        for number in 0..20 {
            scope.spawn(move || add(path, &number.to_string(), &Budget::default()).unwrap());
        }
    });
    assert_eq!(Library::open(path).unwrap().entries().len(), 20);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_writer_that_waits_for_its_turn_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    fs::write(&path, VERSION_1).unwrap();
    let budget = Budget::default();
    let outcome = Library::edit(&path, &Budget::default(), |_| {
        thread::scope(|scope| {
            let waiter = scope.spawn(|| add(&path, "Late", &budget));
            // Readers need no turn.
            assert_eq!(Library::open(&path).unwrap().entries().len(), 3);
            budget.progress().cancel();
            waiter.join().unwrap()
        })
    });
    assert!(matches!(outcome, Err(LibraryError::Cancelled)));
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1);
}
