//! How long it takes to build guns, routes and recipes, and to find copies. The first gun also learns the parts.

use std::env;
use std::time::{Duration, Instant};

use sparselife::construct::{Book, BuildError, Goal, find, gun, route, synthesize};
use sparselife::library::Library;

use sparselife::{Budget, CellSet, Orientation, Pattern, Rect, Universe, format};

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

fn recipes() {
    let (book, reading) = timed(Book::built_in);
    let one_core = Budget::default().with_threads(1);
    let make = |thing: Pattern, seconds| {
        timed(|| {
            synthesize(
                &thing,
                book,
                Duration::from_secs(seconds),
                &|_, _| {},
                &one_core,
            )
        })
    };
    let thing = |(code, _)| format::from_apgcode(code).expect("it is a code");
    let mut times = Vec::from_iter(book.products().map(|it| make(thing(it), 0).1));
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "{} built-in recipes: read in {reading:.1?}, median {median:.1?}, slowest {slowest:.1?}",
        times.len()
    );
    for side in [5, 15] {
        let (recipe, time) = make(Pattern::new(field(side)), 0);
        let recipe = recipe.expect("there is one");
        println!(
            "a recipe for {} blocks: {} gliders, {time:.1?}",
            recipe.steps.len(),
            recipe.gliders()
        );
    }
    let wall = format::read(b"2ob2ob2o$2ob2ob2o2$2ob2ob2o$2ob2ob2o2$2ob2ob2o$2ob2ob2o!")
        .expect("it is RLE")
        .pattern;
    let blocks = wall
        .clone()
        .with_rule("B36/S23".parse().expect("it is a rule"));
    for (name, thing) in [("Life", wall), ("HighLife", blocks)] {
        let (Err(BuildError::NoRecipe(cause)), time) = make(thing, 8) else {
            panic!("there is none");
        };
        let collisions = cause.searched.expect("it has searched").collisions;
        println!(
            "the search in {name}: {:.0} collisions a second on one core",
            collisions as f64 / time.as_secs_f64()
        );
    }
}

fn main() {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    recipes();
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
