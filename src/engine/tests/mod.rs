//! Every engine and instruction set against the plain cell set.

mod edits;
mod families;
mod field;
mod flights;
mod streams;

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::hashlife::HashLife;
use super::history::Split;
use super::kernel::{InstructionSet, Kernel};
use super::stepper::{Learner, Stepper, Stop, Watch};
use super::tiles::TileEngine;
use super::{Engine, Options, Runner};
use crate::grid::{Budget, COORDINATE_LIMIT, Progress, Rect, Topology};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::rule::{Binary, Rule, State, States};
use crate::sys::Threads;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    let any_table = |words: [u64; 8]| {
        Binary::from_fn(|block| {
            block != 0 && words[usize::from(block / 64)] >> (block % 64) & 1 == 1
        })
        .into()
    };
    prop_oneof![
        Just(Rule::LIFE),
        (0..256_u16, 0..512_u16).prop_map(|(birth, survival)| Binary::from_counts(
            birth << 1,
            survival
        )
        .into()),
        any::<[u64; 8]>().prop_map(any_table),
    ]
}

fn bounded_grids() -> impl Strategy<Value = Topology> {
    let side = || prop_oneof![1..7_u32, 20..70_u32];
    (side(), side(), -70..70_i32, 0..13_usize).prop_map(|(w, h, shift, kind)| {
        let grids = [
            format!("P{w},{h}"),
            format!("P{w},0"),
            format!("T{w},{h}"),
            format!("T0,{h}"),
            format!("T{w},0"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{w}*+1,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{w}"),
        ];
        grids[kind].parse().unwrap()
    })
}

fn soup(x: i64, y: i64, side: u64, seed: u64) -> CellSet {
    CellSet::soup(
        Rect::new(x, y, side, side).unwrap(),
        0.1 + (seed % 8) as f64 / 10.0,
        seed,
    )
    .unwrap()
}

fn pattern(cells: CellSet, rule: Rule, topology: Topology) -> Pattern {
    Pattern::new(cells).with_rule(rule).with_topology(topology)
}

/// The pattern under a History rule, with some of its cells in each state. Walls are few or none.
fn marked(plain: Pattern, seed: u64) -> Pattern {
    let (mut map, area) = (
        plain.map().clone(),
        plain.cells().bounds().map(|all| all.grown(9)),
    );
    for (number, state) in (1..).zip(States::History.all().skip(2)) {
        let density = match state {
            State::WALL => [0.0, 0.002, 0.05][seed as usize % 3],
            _ => 0.06,
        };
        let cells = area.map(|area| CellSet::soup(area, density, seed ^ number).unwrap());
        map = map.with_state(&cells.unwrap_or_default(), state);
    }
    plain.with_states(States::History).with_map(map)
}

fn run(runner: &mut Runner, mut generations: u64) -> CellMap {
    runner
        .advance(&mut generations, 0, &Progress::new())
        .unwrap();
    let cells = runner.cells(&Budget::default()).unwrap();
    assert!(
        runner
            .count()
            .is_none_or(|count| count == cells.live().population())
    );
    assert_eq!(
        (runner.summary().population, runner.summary().bounds),
        (cells.live().population(), cells.live().bounds())
    );
    cells
}

fn loaded(start: &Pattern, options: Options, instructions: InstructionSet) -> Runner {
    let mut runner = Runner::with_instructions(start, options, &Budget::default(), instructions);
    runner
        .load(start.map(), start.turn(), &Progress::new())
        .unwrap();
    runner
}

fn expected(start: &Pattern, generations: u64) -> CellMap {
    let options = Options::new().with_engine(Engine::Cells);
    run(
        &mut loaded(start, options, InstructionSet::Baseline),
        generations,
    )
}

/// Takes each step in every engine, changing a patch of cells after those that say so.
fn compare(pattern: &Pattern, steps: &[(u64, bool)]) {
    let start =
        |engine, instructions| loaded(pattern, Options::new().with_engine(engine), instructions);
    let mut plain = start(Engine::Cells, InstructionSet::Baseline);
    let mut others = Vec::new();
    for instructions in InstructionSet::all() {
        for engine in [
            Engine::Tiles,
            Engine::HashLife,
            Engine::Streams,
            Engine::Auto,
        ] {
            others.push((
                format!("{engine} on {instructions:?}"),
                start(engine, instructions),
            ));
        }
    }
    let mut now = pattern.clone();
    for &(generations, edit) in steps {
        now = now.clone().with_generation(now.generation() + generations);
        let expected = run(&mut plain, generations);
        for (name, runner) in &mut others {
            assert_eq!(
                run(runner, generations),
                expected,
                "{name}, {}",
                pattern.rule_string()
            );
        }
        if let Some(corner) = expected.bounds().filter(|_| edit).map(Rect::top_left) {
            let state = pattern.states().all().rev().nth(generations as usize % 7);
            let patch = soup(corner.x, corner.y, 6, generations).inside(pattern.topology().area());
            let edited = expected.with_state(&patch, state.unwrap_or(State::ALIVE));
            let edited = now.clone().with_fitting_map(edited);
            for runner in others
                .iter_mut()
                .map(|(_, runner)| runner)
                .chain([&mut plain])
            {
                runner
                    .load(edited.map(), edited.turn(), &Progress::new())
                    .unwrap();
            }
        }
    }
}

fn steps() -> impl Strategy<Value = Vec<(u64, bool)>> {
    prop::collection::vec((0..14_u64, prop::bool::weighted(0.2)), 1..5)
}

fn places() -> impl Strategy<Value = i64> {
    (
        prop::sample::select(vec![
            0,
            0,
            1 << 32,
            COORDINATE_LIMIT - 300,
            300 - COORDINATE_LIMIT,
        ]),
        -80..80_i64,
    )
        .prop_map(|(far, near)| far + near)
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn engines_agree_on_the_plane(rule in rules(), x in places(), y in places(), side in 1..50_u64, seed: u64, steps in steps()) {
        compare(&pattern(soup(x, y, side, seed), rule, Topology::UNBOUNDED), &steps);
    }

    #[test]
    fn engines_agree_on_history(rule in rules(), x in places(), y in places(), side in 1..50_u64, seed: u64, steps in steps()) {
        compare(&marked(pattern(soup(x, y, side, seed), rule, Topology::UNBOUNDED), seed), &steps);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn engines_agree_on_bounded_grids(rule in rules(), topology in bounded_grids(), seed: u64, steps in steps()) {
        compare(&pattern(soup(-36, -36, 72, seed), rule, topology), &steps);
    }

    #[test]
    fn engines_agree_on_history_on_bounded_grids(rule in rules(), topology in bounded_grids(), seed: u64, steps in steps()) {
        compare(&marked(pattern(soup(-36, -36, 72, seed), rule, topology), seed), &steps);
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn engines_agree_on_scattered_cells(rule in rules(), spread in 6..40_u32, seeds in prop::collection::vec(any::<u64>(), 1..60)) {
        let patch = |&seed: &u64| soup(seed as i64 >> (64 - spread), seed.reverse_bits() as i64 >> (64 - spread), 3, seed);
        let cells = seeds.iter().map(patch).fold(CellSet::new(), |all, patch| all.union(&patch));
        compare(&pattern(cells, rule, Topology::UNBOUNDED), &[(1, true), (4, false)]);
    }

    #[test]
    fn engines_agree_while_life_settles(topology in prop_oneof![Just(Topology::UNBOUNDED), bounded_grids()], seed: u64) {
        let plain = pattern(soup(-20, -20, 40, seed), Rule::LIFE, topology);
        for start in [marked(plain.clone(), seed), plain] {
            compare(&start, &[(500, false), (1, false), (256, true), (301, false)]);
        }
    }

    #[test]
    fn hashlife_survives_collections_and_interruptions(seed: u64, threads in 1..4_usize, memory in 100_000..200_000_usize, has_history: bool, has_layers: bool) {
        let (plain, progress) = (Pattern::new(soup(-30, -30, 60, seed)), Progress::new());
        let start = if has_history { marked(plain, seed) } else { plain };
        let memory = if has_history || has_layers { 2 * memory } else { memory };
        let mut engine = HashLife::new(life_kernel(), Threads::new(threads.try_into().ok()), has_layers && !has_history, &Budget::new(memory)).unwrap();
        engine.load(split(&start), &progress).unwrap();
        let mut remaining = 640;
        for patience in 1.. {
            let deadline = Some(Instant::now() + Duration::from_micros(patience));
            let advance = engine.advance(remaining, &Watch { progress: &progress, deadline, race: None });
            remaining -= advance.generations;
            if advance.outcome != Err(Stop::OutOfTime) {
                break;
            }
        }
        assert_eq!(remaining, 0);
        assert!(engine.bytes() <= memory);
        assert_eq!(engine.cells(&Budget::default()).unwrap(), expected(&start, 640));
    }
}

fn split(start: &Pattern) -> Split {
    match start.states() {
        States::Two => start.cells().clone().into(),
        _ => Split::of_history(
            start.map(),
            start.rule().binary().unwrap(),
            start.topology(),
            &Budget::default(),
        )
        .unwrap(),
    }
}

fn life_kernel() -> Kernel {
    Kernel::new(Binary::LIFE, InstructionSet::best())
}

#[test]
fn any_number_of_threads_gives_the_same_cells() {
    let cells = soup(-350, -350, 700, 4);
    let on = |grid: &str| pattern(cells.clone(), Rule::LIFE, grid.parse().unwrap());
    for start in [on(""), on("T700+9,700"), marked(on(""), 1)] {
        let after = |engine, threads| {
            let options = Options::new().with_engine(engine).with_threads(threads);
            run(&mut loaded(&start, options, InstructionSet::best()), 200)
        };
        let alone = after(Engine::Tiles, 1);
        for threads in [2, 3, 5] {
            assert_eq!(after(Engine::Tiles, threads), alone);
            assert_eq!(after(Engine::HashLife, threads), alone);
            assert_eq!(after(Engine::Streams, threads), alone);
        }
    }
}

#[test]
fn tiles_behind_a_ship_are_freed() {
    let ship = crate::format::read(b"o2bo$4bo$o3bo$b4o!")
        .unwrap()
        .pattern
        .cells()
        .clone();
    let after = |start: &Pattern, generations, memory| {
        let (threads, budget) = (Threads::new(None), Budget::new(memory));
        let engine = TileEngine::new(
            split(start),
            start.topology(),
            (Binary::LIFE, life_kernel()),
            threads,
            0,
            &budget,
        );
        let mut engine = engine.unwrap();
        let advance = engine.advance(generations, &Watch::patient(&Progress::new()));
        advance
            .outcome
            .map(|()| engine.cells(&Budget::default()).unwrap())
    };
    let (plain, moved) = (Pattern::new(ship.clone()), ship.translated(200_000, 0));
    assert_eq!(after(&plain, 400_000, 100_000), Ok(moved.unwrap().into()));

    // Its trail outlasts the tiles, and counts as memory.
    let history = plain.with_states(States::History);
    assert_eq!(
        after(&history, 20_000, 400_000),
        Ok(expected(&history, 20_000))
    );
    assert!(after(&history, 4_000_000, 400_000).is_err());
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_newest_instructions_that_the_cpu_has_are_used() {
    let found = match InstructionSet::best() {
        InstructionSet::Baseline => (false, false),
        InstructionSet::Avx2(_) => (true, false),
        InstructionSet::Avx512(_) => (true, true),
    };
    let avx2 = is_x86_feature_detected!("avx2");
    assert_eq!(found, (avx2, is_x86_feature_detected!("avx512vl")));
}

#[test]
fn every_neighbourhood_gets_its_verdict_in_every_row() {
    // The blocks are spaced so that their centres fall on all four rows of a lane.
    let block = |n: i64| {
        (0..9)
            .filter(move |bit| n >> bit & 1 == 1)
            .map(move |bit| (n % 512 * 7 + bit % 3, n / 512 * 7 + bit / 3))
    };
    let cells = CellSet::from_cells((0..4 * 512).flat_map(block)).unwrap();
    for rule in ["B3/S23", "B3678/S34678", "B2-a3j/S01e4"] {
        let start = pattern(cells.clone(), rule.parse().unwrap(), Topology::UNBOUNDED);
        compare(&start, &[(1, false)]);
    }
}

#[test]
fn tiles_that_are_cancelled_while_they_spread_can_go_on() {
    let place = |n: i64| (n * 7919 % 20_011, n * n % 20_021);
    let cells = CellSet::from_cells((0..20_000).map(place)).unwrap();
    let history = Pattern::new(cells)
        .with_states(States::History)
        .with_rule("B1/S".parse().unwrap());
    go_on_after_cancels(&history);
    go_on_after_cancels(&history.with_states(States::Two));
}

#[test]
fn tiles_that_run_out_of_memory_show_no_changes_from_the_future() {
    let start = marked(
        pattern(
            soup(0, 0, 9, 3),
            "B1/S1".parse().unwrap(),
            Topology::UNBOUNDED,
        ),
        0,
    );
    for memory in (30_000..90_000).step_by(6_000) {
        let options = Options::new().with_engine(Engine::Tiles);
        let mut runner = Runner::new(&start, options, &Budget::new(memory));
        runner.load(start.map(), 0, &Progress::new()).unwrap();
        let mut remaining = 1000;
        for _ in 0..2 {
            assert!(runner.advance(&mut remaining, 0, &Progress::new()).is_err());
            assert_eq!(run(&mut runner, 0), expected(&start, 1000 - remaining));
        }
    }
}

fn go_on_after_cancels(pattern: &Pattern) {
    let options = Options::new().with_engine(Engine::Tiles);
    let start = || loaded(pattern, options, InstructionSet::best());
    let (mut steady, mut halting) = (start(), start());
    steady.advance(&mut 15, 0, &Progress::new()).unwrap();
    let (mut remaining, mut wait) = (15, Duration::from_micros(500));
    while remaining > 0 {
        let progress = Progress::new();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(wait);
                progress.cancel();
            });
            let outcome = halting.advance(&mut remaining, 0, &progress);
            assert!(outcome.is_ok() || progress.is_cancelled());
        });
        wait += wait / 8;
    }
    let cells = |runner: &Runner| runner.cells(&Budget::default()).unwrap();
    assert!(cells(&halting) == cells(&steady));
}
