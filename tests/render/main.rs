//! The camera, the painter and picture files.

mod camera;
#[cfg(feature = "cli")]
mod cli;
mod files;
mod painter;

use proptest::test_runner::{Config, RngSeed};
use sparselife::CellSet;

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn glider() -> CellSet {
    CellSet::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap()
}
