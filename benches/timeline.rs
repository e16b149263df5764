//! How long the viewer takes to step back one generation.

use std::time::{Duration, Instant};

use criterion::Criterion;
use sparselife::library::Library;
use sparselife::{CellSet, Options, Pattern, Rect};

use sparselife::viewer::timeline::{News, Timeline, Traveller};

fn travel(traveller: &mut Traveller, timeline: &Timeline, from: &Pattern, to: u64) -> Pattern {
    if let Some(known) = traveller.depart(timeline, from, to) {
        return known;
    }
    loop {
        match traveller.poll() {
            Some(News::Arrived(pattern)) => return pattern,
            None | Some(News::Passing(_)) => std::thread::sleep(Duration::from_micros(50)),
            Some(News::Stopped(..) | News::Lost) => panic!("generation {to} was not reached"),
        }
    }
}

/// Jumps to a generation afresh, and times the slowest of the first hundred steps back from it.
fn slowest_step_back(start: &Pattern, generation: u64) -> Duration {
    let timeline = Timeline::new(start);
    let mut traveller = Traveller::new(Options::new(), 256 << 20);
    let mut present = travel(&mut traveller, &timeline, start, generation);
    let step_back = |steps: u64| {
        let started = Instant::now();
        present = travel(&mut traveller, &timeline, &present, generation - steps);
        started.elapsed()
    };
    (1..=100).map(step_back).max().unwrap_or_default()
}

fn step_back(criterion: &mut Criterion) {
    let gun = Library::presets().find("Gosper glider gun").unwrap();
    let soup = CellSet::soup(Rect::new(0, 0, 1024, 1024).unwrap(), 0.5, 1).unwrap();
    let mut group = criterion.benchmark_group("slowest step back");
    group
        .sample_size(10)
        .sampling_mode(criterion::SamplingMode::Flat);
    for (name, start, generation) in [
        ("gun at 10^12", gun.pattern(), 1_000_000_000_000),
        ("1024² soup at 10,000", &Pattern::new(soup), 10_000),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| {
                (0..runs)
                    .map(|_| slowest_step_back(start, generation))
                    .sum()
            });
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    step_back(&mut criterion);
    criterion.final_summary();
}
