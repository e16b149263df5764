//! Opening, searching and writing a large library.

use criterion::Criterion;
use sparselife::library::Library;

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

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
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
