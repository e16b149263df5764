//! How long it takes to build guns and routes, and to find copies. The first gun also learns the parts.

use std::env;
use std::time::{Duration, Instant};

use sparselife::construct::{Goal, find, gun, route};
use sparselife::library::Library;

use sparselife::{Budget, CellSet, Orientation, Pattern, Rect, Universe};

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

fn preset(name: &str) -> CellSet {
    let entry = Library::presets().require(name).expect("it is a preset");
    entry.pattern().cells().clone()
}

fn gun_of(period: u64) -> CellSet {
    let built = gun(period, &[], &Budget::default()).expect("there is one");
    built.pattern.cells().clone()
}

/// Blocks that leave the diagonals through the origin free.
fn field(side: i64) -> CellSet {
    let corners = (0..side * side).map(|place| {
        (
            place % side * 190 - 95 * side,
            place / side * 230 - 115 * side,
        )
    });
    let corners = corners.filter(|(x, y)| (x.abs() - y.abs()).abs() > 30);
    CellSet::from_cells(corners.flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]))
        .expect("they are near")
}

/// Each of the 16 classes, in two headings.
fn routes(name: &str, scene: CellSet) {
    let scene = Pattern::new(scene);
    let mut times = Vec::from_iter((0..32).map(|class| {
        let turn = [Orientation::FlipX, Orientation::FlipY][class as usize / 16];
        let target = preset("glider")
            .oriented(turn)
            .translated(-400 + class / 8 % 2, 400)
            .expect("it is near");
        let goal = Goal::Glider(target, Some(20_000 + class as u64 % 8));
        timed(|| route(&scene, None, &goal, &[], &Budget::default()).expect("there is one")).1
    }));
    times.sort();
    println!(
        "routes for {name}: median {:.1?}, slowest {:.1?}",
        times[16], times[31]
    );
}

fn main() {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    for period in [
        78,
        78,
        80,
        97,
        100,
        256,
        499,
        997,
        100_003,
        1_000_000_000_000,
    ] {
        let (cells, time) = timed(|| gun_of(period));
        let area = cells.bounds().map_or(0, Rect::area);
        println!(
            "gun of period {period}: {} cells, area {area}, {time:.1?}",
            cells.population()
        );
    }
    routes("a glider", preset("glider"));
    routes("a stream of period 97", gun_of(97));
    for side in [10, 32] {
        routes(
            &format!("a glider among {} blocks", field(side).population() / 4),
            field(side).union(&preset("glider")),
        );
    }
    for side in [1024, 3238] {
        let mut universe = Universe::new(&Pattern::new(
            CellSet::soup(Rect::new(0, 0, side, side).expect("it is near"), 0.5, 1)
                .expect("it fits"),
        ));
        universe.step(4000).expect("it fits");
        let (ash, beehive) = (universe.to_pattern(), preset("beehive"));
        let (copies, time) = timed(|| find(&beehive, &ash, &Budget::default()).expect("it fits"));
        println!(
            "finding {} beehives in the ash of a {side}² soup: {time:.1?}",
            copies.count()
        );
    }
}
