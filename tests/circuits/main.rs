//! Guns, routes, recipes, and parts that snap. What they claim is checked by running the cells.

mod guns;
mod recipes;
mod routes;
mod snapping;

use sparselife::library::Library;
use sparselife::{Budget, Cell, CellSet, Pattern, Universe};

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

/// With its top-left corner at the origin.
fn preset(name: &str) -> CellSet {
    let entry = Library::presets().require(name).unwrap();
    entry.pattern().cells().moved_to((0, 0)).unwrap()
}

fn evolved(cells: &CellSet, generations: u64) -> CellSet {
    let mut universe = Universe::new(&Pattern::new(cells.clone()));
    universe.step(generations).unwrap();
    universe.cells()
}

fn at(cells: &CellSet, x: i64, y: i64) -> CellSet {
    cells.translated(x, y).unwrap()
}

/// The way that the cells go in four generations, if they are a glider.
fn heading_of(cells: &CellSet) -> Option<Cell> {
    let later = evolved(cells, 4);
    let headings = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    let mut ways = headings.filter(|&(x, y)| cells.population() == 5 && at(cells, x, y) == later);
    ways.next().map(Cell::from)
}

/// So many gliders that head south-east, the first of them at the origin.
fn train(count: i64, spacing: i64) -> CellSet {
    let earlier = |lag: i64| {
        at(
            &evolved(&preset("glider"), (-lag).rem_euclid(4) as u64),
            -(lag + 3) / 4,
            -(lag + 3) / 4,
        )
    };
    (0..count).fold(CellSet::new(), |all, place| {
        all.union(&earlier(place * spacing))
    })
}
