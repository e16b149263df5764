//! How long it takes to identify patterns, to count objects and to look into scenes.

use criterion::Criterion;
use sparselife::analysis::Analyser;
use sparselife::library::Library;
use sparselife::{CellSet, Pattern, Rect, Universe};

fn preset(name: &str) -> Pattern {
    let presets = Library::presets();
    presets
        .find(name)
        .expect("it is a preset")
        .pattern()
        .clone()
}

fn identify(criterion: &mut Criterion) {
    for name in ["Pulsar", "Gosper glider gun", "Acorn"] {
        let pattern = preset(name);
        criterion.bench_function(&format!("identify/{name}"), |bencher| {
            bencher.iter(|| Analyser::new().identify(&pattern).unwrap());
        });
    }
}

fn soup(criterion: &mut Criterion) {
    let area = Rect::new(-512, -512, 1024, 1024).unwrap();
    let soup = Pattern::new(CellSet::soup(area, 0.5, 1).unwrap());
    let analyser = Analyser::new();
    let (_, settled) = analyser.settle(&soup).unwrap();
    let mut group = criterion.benchmark_group("soup 1024");
    group.sample_size(10);
    group.bench_function("settle", |bencher| {
        bencher.iter(|| analyser.settle(&soup).unwrap())
    });
    group.bench_function("census once settled", |bencher| {
        bencher.iter(|| analyser.census(&settled).unwrap());
    });
    group.bench_function("object at a cell", |bencher| {
        bencher.iter(|| analyser.object_at(&settled, (0, 0), 64).unwrap());
    });
}

fn old_gun(criterion: &mut Criterion) {
    let mut universe = Universe::new(&preset("Gosper glider gun"));
    universe.step(1_000_000_000_000).unwrap();
    let (gun, analyser) = (universe.to_pattern(), Analyser::new());
    let view = Rect::new(-100, -100, 200, 200).unwrap();
    let mut group = criterion.benchmark_group("gun at 10^12");
    group.sample_size(10);
    group.bench_function("core", |bencher| {
        bencher.iter(|| analyser.core_bounds(&gun).unwrap())
    });
    group.bench_function("nearest ships", |bencher| {
        bencher.iter(|| analyser.ships_near(&gun, view, 100).unwrap());
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    identify(&mut criterion);
    soup(&mut criterion);
    old_gun(&mut criterion);
    criterion.final_summary();
}
