//! Reading and writing a 2048² soup in each format, in bytes of text per second.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use sparselife::format::{self, Format};
use sparselife::{CellSet, Pattern, Rect};

fn formats(criterion: &mut Criterion) {
    let area = Rect::new(0, 0, 2048, 2048).unwrap();
    // Ash is about 3% alive, so most of its counts have two digits.
    for (name, density) in [("dense", 0.5), ("sparse", 0.03)] {
        let soup = Pattern::new(CellSet::soup(area, density, 1).unwrap());
        for format in [
            Format::Rle,
            Format::Macrocell,
            Format::Plaintext,
            Format::Life106,
        ] {
            let text = format::to_text(&soup, format, usize::MAX).unwrap();
            let mut group = criterion.benchmark_group(format!("{format}/{name}"));
            group
                .throughput(Throughput::Bytes(text.len() as u64))
                .sample_size(20);
            group.bench_function("read", |bencher| {
                bencher.iter(|| format::read(black_box(text.as_bytes())).unwrap());
            });
            group.bench_function("write", |bencher| {
                bencher.iter(|| {
                    format::write(black_box(&soup), format, &mut std::io::sink()).unwrap()
                });
            });
            group.finish();
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    formats(&mut criterion);
    criterion.final_summary();
}
