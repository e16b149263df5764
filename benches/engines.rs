//! The engines' speed, and that their cost follows activity. Compare rows within a group.

use std::time::Duration;

use criterion::{BatchSize, Criterion};
use sparselife::{CellSet, Engine, Options, Pattern, Rect, Rule, Universe};

/// A lightweight spaceship. Unlike a glider, it is never lifted out of the tiles.
const SHIP: [(i64, i64); 9] = [
    (0, 0),
    (3, 0),
    (4, 1),
    (0, 2),
    (4, 2),
    (1, 3),
    (2, 3),
    (3, 3),
    (4, 3),
];

fn soup(side: u64) -> Pattern {
    let area = Rect::new(-(side as i64) / 2, -(side as i64) / 2, side, side).unwrap();
    Pattern::new(CellSet::soup(area, 0.5, 1).unwrap())
}

fn on_one_thread(engine: Engine) -> Options {
    Options::new().with_engine(engine).with_threads(1)
}

/// Times loading the pattern and running it.
fn bench_run(
    criterion: &mut Criterion,
    name: &str,
    pattern: &Pattern,
    options: Options,
    generations: u64,
) {
    criterion.bench_function(name, |bencher| {
        let start = || Universe::with_options(pattern, options);
        bencher.iter_batched_ref(
            start,
            |universe| universe.step(generations).unwrap(),
            BatchSize::PerIteration,
        );
    });
}

fn engines(criterion: &mut Criterion) {
    for engine in [Engine::Cells, Engine::Tiles, Engine::HashLife, Engine::Auto] {
        bench_run(
            criterion,
            &format!("soup 256, 500 generations/{engine}"),
            &soup(256),
            on_one_thread(engine),
            500,
        );
    }
}

fn threads(criterion: &mut Criterion) {
    for (engine, side, generations) in [(Engine::Tiles, 4096, 2000), (Engine::HashLife, 1024, 4096)]
    {
        for threads in [1, 2] {
            let options = Options::new().with_engine(engine).with_threads(threads);
            bench_run(
                criterion,
                &format!("threads/{engine}/{threads}"),
                &soup(side),
                options,
                generations,
            );
        }
    }
}

fn area(criterion: &mut Criterion) {
    for (name, side) in [("1", 1024), ("10", 3238)] {
        bench_run(
            criterion,
            &format!("soup area/{name}"),
            &soup(side),
            on_one_thread(Engine::Tiles),
            1000,
        );
    }
}

fn settled_cells(criterion: &mut Criterion) {
    for side in [0, 1000] {
        let corners = (0..side * side).map(|n| (-100 - n % side * 9, -100 - n / side * 9));
        let blocks = corners.flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
        let pattern = Pattern::new(CellSet::from_cells(blocks.chain(SHIP)).unwrap());
        let mut universe = Universe::with_options(&pattern, on_one_thread(Engine::Tiles));
        universe.step(12).unwrap();
        let name = format!("ship beside blocks, 1000 generations/{}", side * side);
        criterion.bench_function(&name, |bencher| {
            bencher.iter(|| universe.step(1000).unwrap())
        });
    }
}

/// The memory limit makes this fail if the trail of empty tiles is not freed.
fn long_flight(criterion: &mut Criterion) {
    let ship = Pattern::new(CellSet::from_cells(SHIP).unwrap());
    let options = on_one_thread(Engine::Tiles).with_memory_limit(128 << 10);
    bench_run(
        criterion,
        "ship, 10^8 generations in 128 KiB",
        &ship,
        options,
        100_000_000,
    );
}

fn spacing(criterion: &mut Criterion) {
    for engine in [Engine::Cells, Engine::Tiles, Engine::HashLife] {
        // Wider gaps make deeper trees, so each round number has an odd one of about its size.
        for (name, gap) in [
            ("odd, near 2^20", 1_000_003),
            ("2^20", 1 << 20),
            ("odd, near 26 * 2^20", 26_000_081),
            // A power of two in tiles, which are 26 cells high.
            ("26 * 2^20", 26 << 20),
        ] {
            let blinkers = (0..20_000).flat_map(|n| [(0, n * gap), (1, n * gap), (2, n * gap)]);
            let pattern = Pattern::new(CellSet::from_cells(blinkers).unwrap());
            bench_run(
                criterion,
                &format!("spacing/{engine}/{name}"),
                &pattern,
                on_one_thread(engine),
                8,
            );
        }
    }
}

/// The cost of Larger than Life must not grow with the square of the range.
fn ranges(criterion: &mut Criterion) {
    let torus = "T1024,1024".parse().unwrap();
    for shape in ['M', 'N', 'C'] {
        for range in [5, 50] {
            // Every cell dies, and a dead one with many neighbours is born, so nothing settles.
            let births = format!("{}-{}", range * range / 2, 2 * range * range);
            let rule = format!("R{range},C2,S,B{births},N{shape}").parse().unwrap();
            let pattern = soup(1024).with_rule(rule).with_topology(torus);
            let name = format!("torus 1024, 100 generations/N{shape}, range {range}");
            bench_run(
                criterion,
                &name,
                &pattern,
                on_one_thread(Engine::Tiles),
                100,
            );
        }
    }
}

/// The fast engines beside the plain one, under rules whose states have to be looked up.
fn many_states(criterion: &mut Criterion) {
    for rule in ["LifeSuper", "LifeInvestigator"] {
        let (rule, states, _) = Rule::parse_with_states(rule).unwrap();
        let plain = soup(256).with_rule(rule).with_states(states);
        let few = CellSet::soup(plain.cells().bounds().unwrap(), 0.01, 2).unwrap();
        let pattern = plain
            .clone()
            .with_map(plain.map().with_state(&few, 15.into()));
        for engine in [Engine::Cells, Engine::Auto] {
            let name = format!(
                "{}, soup 256, 500 generations/{engine}",
                pattern.rule_string()
            );
            bench_run(criterion, &name, &pattern, on_one_thread(engine), 500);
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for group in [
        engines,
        threads,
        area,
        settled_cells,
        long_flight,
        spacing,
        ranges,
        many_states,
    ] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
