//! Opening a library keeps to its budget's memory and hears a cancel.

use std::fs;

use sparselife::Budget;
use sparselife::library::{Library, LibraryError, ReadOptions};

use crate::VERSION_1;
use crate::import::GLIDERS;

fn within(bytes: usize) -> ReadOptions {
    ReadOptions::new().with_budget(&Budget::new(bytes))
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn json_far_larger_than_the_budget_opens_if_its_cells_fit() {
    const CELLS: usize = 200_000;
    let each = |write: fn(usize, usize) -> String| joined(CELLS, |at| write(at % 500, at / 500));
    let pairs = each(|x, y| format!("[{x},{y}]"));
    for json in [
        format!("[{pairs}]"),
        format!(r#"{{"format":"sparselife","version":1,"cells":[{pairs}]}}"#),
        format!("[{}]", each(|x, y| format!(r#"{{"x":{x},"y":{y}}}"#))),
        format!("{{{}}}", each(|x, y| format!(r#""{x},{y}":true"#))),
        format!(r#"{{"width":500,"cells":[{}]}}"#, each(|_, _| "1".into())),
    ] {
        let library = Library::from_bytes_with(json.as_bytes(), &within(256 << 10)).unwrap();
        let population = library.entries()[0].pattern().cells().population();
        assert_eq!(population, CELLS as u128, "{}", &json[..60]);
    }
}

#[test]
fn entries_that_each_fit_are_refused_together_and_not_skipped() {
    let entries = joined(2000, |_| r#"{"rle":"3o!"}"#.into());
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        (
            "ours.json",
            format!(r#"{{"format":"sparselife","version":1,"patterns":[{entries}]}}"#),
        ),
        ("theirs.json", format!("[{entries}]")),
        ("series.rle", "3o!\n".repeat(2000)),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, text).unwrap();
        for path in [&file, folder.path()] {
            let refusal = Library::open_with(path, &within(100 << 10)).unwrap_err();
            assert!(
                refusal.to_string().contains("memory limit of 100 KiB"),
                "{name}: {refusal}"
            );
            let library = Library::open_with(path, &within(10 << 20)).unwrap();
            assert_eq!(library.entries().len(), 2000);
        }
        fs::remove_file(file).unwrap();
    }
}

#[test]
fn adding_counts_both_libraries_but_replacing_does_not_hold_the_old_one() {
    let blinkers = |prefix: &str| {
        let entries = joined(2000, |at| format!(r#""{prefix}{at}":"3o!""#));
        crate::read(&format!("{{{entries}}}"))
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.json");
    blinkers("a").save(&path).unwrap();
    let mut one_fits = 100 << 10;
    while Library::open_with(&path, &within(one_fits)).is_err() {
        one_fits += one_fits / 4;
    }
    let add = |prefix, bytes| blinkers(prefix).add_to(&path, &Budget::new(bytes), |_| {});

    let refusal = add("b", one_fits).unwrap_err();
    assert!(refusal.to_string().contains("memory limit"), "{refusal}");
    assert_eq!(add("b", 3 * one_fits).unwrap(), 4000);
    let small = Budget::new(100 << 10);
    blinkers("c").save_with(&path, &small).unwrap();
    assert_eq!(Library::open(&path).unwrap().entries()[0].name(), "c0");
}

#[test]
fn a_cancel_gives_neither_a_part_of_the_library_nor_a_false_fault() {
    let budget = Budget::default();
    budget.progress().cancel();
    let options = ReadOptions::new().with_budget(&budget);
    let foreign = GLIDERS
        .iter()
        .map(|cells| format!(r#"{{"cells":{cells}}}"#));
    for text in foreign.chain([VERSION_1.into(), "o!\no!".into()]) {
        let outcome = Library::from_bytes_with(text.as_bytes(), &options);
        assert!(matches!(outcome, Err(LibraryError::Cancelled)), "{text}");
    }
    let outcome = Library::open_with(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns"), &options);
    assert!(matches!(outcome, Err(LibraryError::Cancelled)));
}

#[test]
fn a_cancel_stops_a_source_that_is_still_being_read() {
    struct Cancelling(Budget);
    impl std::io::Read for Cancelling {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.progress().cancel();
            buffer.fill(b' ');
            Ok(buffer.len())
        }
    }
    let budget = Budget::default();
    let options = ReadOptions::new().with_budget(&budget);
    let outcome = Library::from_reader_with(Cancelling(budget), &options);
    assert!(matches!(outcome, Err(LibraryError::Cancelled)));
}

#[test]
fn very_many_keys_and_lines_of_description_are_all_kept() {
    let keys = joined(100, |at| format!(r#""k{at}":{at}"#));
    let description = "line\n".repeat(30_000) + "end";
    let quoted = serde_json::to_string(&description).unwrap();
    let library = crate::read(&format!(r#"{{{keys},"description":{quoted},"rle":"o!"}}"#));
    let saved: serde_json::Value = serde_json::from_str(&library.to_json().unwrap()).unwrap();
    assert_eq!(saved["patterns"][0]["k99"], 99);
    assert!(saved["patterns"][0]["description"] == description);
}
