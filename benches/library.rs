//! Opening, searching, writing and adding to a large library.

use criterion::Criterion;
use sparselife::Budget;
use sparselife::library::{Library, LibraryError};

const ENTRIES: usize = 5000;

/// The presets, over and over under new names.
fn large_library() -> Library {
    let mut library = Library::new();
    let presets = Library::presets().entries().iter();
    let small = presets.filter(|entry| entry.category() != Some("figure"));
    for (number, entry) in small.cycle().take(ENTRIES).enumerate() {
        library.insert(
            entry
                .clone()
                .with_name(format!("{} {number}", entry.name())),
        );
    }
    library
}

/// The same patterns as a map from names to lists of cells, each written by `cell`.
fn foreign(library: &Library, cell: fn(i64, i64) -> serde_json::Value) -> String {
    let members = library.entries().iter().map(|entry| {
        let cells = entry.pattern().cells().iter();
        (
            entry.name().into(),
            cells.map(|at| cell(at.x, at.y)).collect(),
        )
    });
    serde_json::Value::Object(members.collect()).to_string()
}

/// What `convert --add` does. Ten times the entries should take about ten times as long.
fn adding(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library.json");
    let mut group = criterion.benchmark_group("add");
    group.sample_size(10);
    for count in [4_000, 40_000] {
        let entries =
            (0..count).map(|at| serde_json::json!({"name": format!("p{at}"), "rle": "3o!"}));
        let entries: Vec<_> = entries.collect();
        let json = serde_json::json!({"format": "sparselife", "version": 1, "patterns": entries});
        let json = json.to_string();
        let add_all = || {
            let additions = Library::from_bytes(json.as_bytes())?;
            Library::edit(&path, &Budget::default(), |library| {
                for entry in additions.entries() {
                    library.insert(entry.clone());
                }
                Ok::<_, LibraryError>(())
            })
        };
        group.bench_function(format!("{count} entries"), |bench| {
            bench.iter(|| {
                add_all().unwrap();
                std::fs::remove_file(&path).unwrap();
            })
        });
    }
    group.finish();
}

/// What `list` and `convert` do with many small patterns, at two lengths.
fn many_entries(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("open and write");
    group.sample_size(10);
    for (kind, entry) in [
        (
            "namesakes",
            r#"{"name": "Blinker", "cells": [[0, 0], [1, 0], [2, 0]]}"#,
        ),
        ("RLEs", "x = 3, y = 1\n3o!\n"),
    ] {
        for count in [4_000, 40_000] {
            let text = entry.repeat(count);
            let convert = || Library::from_bytes(text.as_bytes())?.to_json();
            group.bench_function(format!("{count} {kind}"), |bench| {
                bench.iter(|| convert().unwrap())
            });
        }
    }
    group.finish();
}

/// One long list of pairs, at two lengths.
fn long_lists(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("import one pattern");
    group.sample_size(10);
    for count in [100_000, 1_000_000] {
        let pairs: Vec<_> = (0..count).map(|at| [at % 3000, at / 3000 * 2]).collect();
        let json = serde_json::to_vec(&pairs).unwrap();
        group.bench_function(format!("{count} pairs"), |bench| {
            bench.iter(|| Library::from_bytes(&json).unwrap())
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    adding(&mut criterion);
    many_entries(&mut criterion);
    long_lists(&mut criterion);
    let library = large_library();
    let mut group = criterion.benchmark_group("5000 entries");
    group.sample_size(10);
    for (name, json) in [
        ("open ours", library.to_json().unwrap()),
        (
            "import pairs",
            foreign(&library, |x, y| serde_json::json!([x, y])),
        ),
        (
            "import objects",
            foreign(&library, |x, y| serde_json::json!({"row": y, "col": x})),
        ),
    ] {
        let open = || Library::from_bytes(json.as_bytes()).unwrap();
        assert_eq!(open().entries().len(), ENTRIES);
        group.bench_function(name, |bench| bench.iter(open));
    }
    group.bench_function("search", |bench| {
        bench.iter(|| library.search("period glider"))
    });
    group.bench_function("write", |bench| bench.iter(|| library.to_json()));
    group.finish();
    criterion.final_summary();
}
