//! Libraries: our own format, other people's, the presets, folders and searching.

mod archives;
mod axes;
mod budgets;
mod folders;
mod import;
mod lists;
mod mutations;
mod native;
mod presets;
mod saving;
mod schema;
mod search;
mod series;

use sparselife::CellSet;
use sparselife::library::{Entry, Library};

const VERSION_1: &str = include_str!("../fixtures/library/version-1.json");

fn read(json: &str) -> Library {
    Library::from_bytes(json.as_bytes()).unwrap_or_else(|error| panic!("{json}: {error}"))
}

fn refusal(json: &str) -> String {
    Library::from_bytes(json.as_bytes())
        .expect_err(json)
        .to_string()
}

fn cells(cells: &[(i64, i64)]) -> CellSet {
    CellSet::from_cells(cells.iter().copied()).unwrap()
}

fn glider() -> CellSet {
    cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn names(library: &Library) -> Vec<&str> {
    library.entries().iter().map(Entry::name).collect()
}

fn warnings(library: &Library) -> Vec<String> {
    library.warnings().iter().map(ToString::to_string).collect()
}

/// The JSON of each file of presets.
fn preset_files() -> Vec<serde_json::Value> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    let parse = |path| serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| !path.ends_with("steps.json"))
        .map(parse)
        .collect()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..proptest::test_runner::Config::with_cases(cases)
    }
}
