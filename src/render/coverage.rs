//! How much of each pixel the cells cover, when a cell is smaller than a pixel.
//!
//! Bins are then half a pixel to a whole one wide. Each is spread over the width of a pixel, and a
//! pixel takes from it in proportion to their overlap. So the amount of light and its blur are the
//! same for every size of bin, and nothing jumps when that changes.

use std::ops::Range;

use super::bins::{Bins, Ruler};

/// The coverage of a pixel that is all cells. Any cell at all gives at least 1.
pub(super) const FULL: u16 = 255 << 4;

/// The most bins that a pixel takes from, along one axis.
const TAPS: usize = 4;
const WHOLE: f64 = 256.0;

/// Below this many pixels per cell, each cell is spread over the width of two. Stripes and chequers
/// would otherwise beat against the pixels.
const SPREAD_SCALE: f64 = 0.94;

/// What a pixel takes along one axis: shares of `WHOLE` from consecutive bins.
#[derive(Clone, Copy)]
struct Taps {
    first: usize,
    weights: [u16; TAPS],
}

fn taps(ruler: Ruler, level: u32, pixels: Range<u32>) -> Vec<Taps> {
    let width = match level {
        0 => (1.0 + (1.0 - ruler.pitch) / (1.0 - SPREAD_SCALE)).min(2.0),
        _ => ruler.pitch.recip(),
    };
    let of_pixel = |pixel: u32| {
        // Positions are in bins here, and bin b reaches from b − overhang to b + 1 + overhang.
        let from = (f64::from(pixel) - ruler.start) / ruler.pitch;
        let length = ruler.pitch.recip();
        let overhang = (width - 1.0) / 2.0;
        let first = (from - overhang).floor();
        let overlaps: [f64; TAPS] = std::array::from_fn(|tap| {
            let start = first + tap as f64 - overhang;
            ((start + width).min(from + length) - start.max(from)).max(0.0)
        });
        // Rounding the running sum keeps the total exact.
        let (total, mut sum, mut given) = (overlaps.iter().sum::<f64>(), 0.0, 0);
        let weights = overlaps.map(|overlap| {
            sum += overlap;
            let due = (sum / total * WHOLE).round() as u16;
            due - std::mem::replace(&mut given, due)
        });
        let first = first as usize - ruler.skipped;
        Taps { first, weights }
    };
    pixels.map(of_pixel).collect()
}

/// The coverage of some rows of a picture.
#[derive(Default)]
pub(super) struct Coverage {
    width: usize,
    pixels: Vec<u16>,
    /// For each row, whether it has any cell. The pixels of the others mean nothing.
    is_lit: Vec<bool>,
}

impl Coverage {
    /// Measures the rows that the bins were laid over. A bin holds its density, from 0 to 255.
    pub(super) fn measure(&mut self, bins: &Bins, width: u32, rows: Range<u32>) {
        let columns = taps(bins.columns, bins.level, 0..width);
        self.width = columns.len();
        self.pixels.resize(self.width * rows.len(), 0);
        self.is_lit.clear();
        let has_cells = |row: usize| bins.row(row).iter().fold(0, |any, bin| any | bin) != 0;
        let has_cells: Vec<bool> = (0..bins.rows.count).map(has_cells).collect();
        let mut sums = vec![0_u16; bins.columns.count + TAPS];
        let lines = self.pixels.chunks_exact_mut(self.width);
        for (line, down) in lines.zip(taps(bins.rows, bins.level, rows)) {
            let mut sources = ((down.first..).zip(down.weights))
                .filter(|&(row, weight)| weight > 0 && has_cells[row])
                .peekable();
            self.is_lit.push(sources.peek().is_some());
            if sources.peek().is_none() {
                continue;
            }
            sums.fill(0);
            for (row, weight) in sources {
                for (sum, &bin) in sums.iter_mut().zip(bins.row(row)) {
                    *sum = sum.wrapping_add(u16::from(bin).wrapping_mul(weight));
                }
            }
            for (pixel, across) in line.iter_mut().zip(&columns) {
                let parts = sums[across.first..][..TAPS].iter().zip(across.weights);
                let sum: u32 = parts
                    .map(|(&sum, weight)| u32::from(sum) * u32::from(weight))
                    .sum();
                *pixel = sum.div_ceil(1 << 12) as u16;
            }
        }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn height(&self) -> usize {
        self.is_lit.len()
    }

    /// `None` for a row with no cells.
    pub(super) fn row(&self, row: usize) -> Option<&[u16]> {
        self.is_lit[row].then(|| &self.pixels[row * self.width..][..self.width])
    }
}
