//! Identifying patterns, counting their objects, and looking into scenes.

mod census;
#[cfg(feature = "cli")]
mod cli;
mod emitters;
mod identify;
mod index;
mod parting;
mod scenes;
mod statistics;
mod walls;

use sparselife::analysis::{Analyser, Census, Identity};
use sparselife::{CellSet, Options, Orientation, Pattern, Universe, format};

const BLOCK: &str = "xs4_33";
const BLINKER: &str = "xp2_7";
const GLIDER: &str = "xq4_153";
const LWSS: &str = "xq4_6frc";
const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const PENTADECATHLON: &str = "xp15_4r4z4r4";
const SHUTTLE: &str = "xp30_w33z8kqrqk8zzzw33";
const SOUTH_EAST_GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                          2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// The cells of an RLE body or an apgcode.
fn cells(text: &str) -> CellSet {
    let pattern = match text.ends_with('!') {
        true => format::read(text.as_bytes()).unwrap().pattern,
        false => format::from_apgcode(text).unwrap(),
    };
    pattern.cells().moved_to((0, 0)).unwrap_or_default()
}

fn pattern(text: &str) -> Pattern {
    Pattern::new(cells(text))
}

/// Several objects, each with its top-left corner at a place.
fn scene(objects: &[(&str, i64, i64)]) -> Pattern {
    let placed = |&(text, x, y): &(&str, i64, i64)| cells(text).moved_to((x, y)).unwrap();
    let all = objects.iter().map(placed);
    Pattern::new(all.fold(CellSet::new(), |all, one| all.union(&one)))
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::with_options(pattern, Options::new().with_threads(1));
    universe.step(generations).unwrap();
    universe.to_pattern()
}

fn turned(pattern: &Pattern, turn: Orientation) -> Pattern {
    pattern.clone().with_cells(pattern.cells().oriented(turn))
}

fn preset(name: &str) -> Pattern {
    let presets = sparselife::library::Library::presets();
    presets.require(name).unwrap().pattern().clone()
}

fn analyser() -> Analyser {
    Analyser::new().with_options(Options::new().with_threads(1))
}

fn identity(pattern: &Pattern) -> Identity {
    analyser().identify(pattern).unwrap()
}

/// Each apgcode with its count, in the order of the codes.
fn counts(census: &Census) -> Vec<(String, usize)> {
    let mut counts: Vec<_> = (census.tallies().iter())
        .map(|tally| {
            (
                tally.species().apgcode().unwrap().to_owned(),
                tally.objects().len(),
            )
        })
        .collect();
    counts.sort();
    counts
}

#[track_caller]
fn assert_counts(census: &Census, expected: &[(&str, usize)]) {
    let mut expected: Vec<_> = (expected
        .iter()
        .map(|&(code, count)| (code.to_owned(), count)))
    .collect();
    expected.sort();
    assert_eq!(counts(census), expected);
}

/// The cells that the objects of a census would have at a generation, each on its own.
fn forecast(census: &Census, generation: u64) -> CellSet {
    let objects = census
        .objects()
        .map(|object| object.at(generation).unwrap().cells());
    let cells = objects.flat_map(|cells| cells.iter().collect::<Vec<_>>());
    CellSet::from_cells(cells).unwrap()
}
