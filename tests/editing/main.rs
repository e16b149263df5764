//! Rewinding, finding, tiling, picking and measuring, against plain ways of doing the same.

mod find;
mod objects;
mod rewind;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sparselife::library::Library;
use sparselife::{Budget, CellSet, Engine, Options, Orientation, Pattern, Universe};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

/// With its top-left corner at the origin.
fn preset(name: &str) -> CellSet {
    Library::presets()
        .require(name)
        .unwrap()
        .pattern()
        .cells()
        .moved_to((0, 0))
        .unwrap()
}

fn run_on(engine: Engine, pattern: &Pattern, generations: u64) -> CellSet {
    let mut universe = Universe::with_options(pattern, Options::new().with_engine(engine));
    universe.step(generations).unwrap();
    universe.cells()
}

fn evolved(cells: &CellSet, generations: u64) -> CellSet {
    run_on(Engine::Auto, &Pattern::new(cells.clone()), generations)
}

fn at(cells: &CellSet, x: i64, y: i64) -> CellSet {
    cells.translated(x, y).unwrap()
}

/// One of the presets, in any orientation and an early phase, within `reach` of the origin.
fn object(names: &'static [&str], reach: i64) -> impl Strategy<Value = CellSet> {
    (
        select(names),
        select(&Orientation::ALL[..]),
        0..6_u64,
        -reach..reach,
        -reach..reach,
    )
        .prop_map(|(name, orientation, phase, x, y)| {
            at(&evolved(&preset(name), phase).oriented(orientation), x, y)
        })
}

fn together(parts: &[CellSet]) -> CellSet {
    parts
        .iter()
        .fold(CellSet::new(), |all, part| all.union(part))
}
