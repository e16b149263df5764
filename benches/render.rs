//! A 1280×800 view turned into pixels, at zooms from large cells to the whole pattern.

use std::hint::black_box;

use criterion::Criterion;
use sparselife::render::{Camera, History, Painter, Scene};
use sparselife::{CellSet, Rect};

/// Powers of two have the most bins for each pixel, and the scales just above them the most blending.
const SCALES: [f64; 14] = [
    64.0, 7.3, 2.5, 1.05, 1.0, 0.53, 0.5, 0.26, 0.25, 0.126, 0.063, 0.032, 0.016, 0.002,
];

fn soup(side: u64, seed: u64) -> CellSet {
    CellSet::soup(Rect::new(0, 0, side, side).unwrap(), 0.4, seed).unwrap()
}

/// Copies of a soup, with over 10^11 cells in all.
fn huge_tree() -> CellSet {
    let mut cells = soup(1024, 1);
    for step in (10..19).map(|doubling| 1 << doubling) {
        cells = cells.union(&cells.translated(step, 0).unwrap());
        cells = cells.union(&cells.translated(0, step).unwrap());
    }
    assert!(cells.population() > 100_000_000_000);
    cells
}

fn at_scales(criterion: &mut Criterion, name: &str, scene: &Scene<'_>, area: Rect, scales: &[f64]) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(20);
    group.warm_up_time(std::time::Duration::from_millis(200));
    group.measurement_time(std::time::Duration::from_millis(600));
    let mut painter = Painter::new();
    for &scale in scales {
        let mut camera = Camera::new(1280, 800);
        camera.centre_on_area(area);
        camera.set_scale(scale);
        camera.pan(0.3, 0.3);
        group.bench_function(format!("{scale} pixels per cell"), |bencher| {
            bencher.iter(|| black_box(painter.draw(scene, &camera)).width());
        });
    }
}

fn render(criterion: &mut Criterion) {
    for (name, cells) in [("render soup", soup(4096, 1)), ("render tree", huge_tree())] {
        at_scales(
            criterion,
            name,
            &Scene::new(&cells),
            cells.bounds().unwrap(),
            &SCALES,
        );
    }
    let mut history = History::new();
    (0..=16).for_each(|frame| history.record(frame, &soup(4096, frame)));
    let cells = soup(4096, 16);
    let scene = Scene::new(&cells)
        .with_history(&history)
        .with_ages(true)
        .with_trails(true);
    at_scales(
        criterion,
        "render trails",
        &scene,
        cells.bounds().unwrap(),
        &[7.3, 1.05],
    );
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    render(&mut criterion);
    criterion.final_summary();
}
