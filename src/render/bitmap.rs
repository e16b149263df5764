//! Fills bins that are single cells, and works out their states, ages and trails.
//!
//! Ages are not stored anywhere. The part in view of each remembered frame is read as a bitmap
//! and counted 64 cells at a time, so they are right wherever the camera goes.

use super::bins::Bins;
use crate::pattern::{BLOCK_SIDE, CellMap, CellSet, Quad};

const COUNT_BITS: usize = 4;
/// The most earlier frames that can be counted.
pub(super) const MOST_FRAMES: usize = (1 << COUNT_BITS) - 1;
/// The bit of a bin that says its cell is alive. The bits below count earlier frames: for a live
/// cell those that it has lived through, and for a dead one those from its last life backwards.
pub(super) const ALIVE: u8 = 1 << COUNT_BITS;

/// The bit of a bin that says its cell is where the pattern is active.
pub(super) const ACTIVE: u8 = 1 << 5;
/// The bit that says a bin holds a state above 1 in its low five bits, and no count.
pub(super) const HAS_STATE: u8 = 1 << 7;

/// What is shown of cells besides whether they are alive.
#[derive(Default)]
pub(super) struct Layers<'a> {
    /// At most `MOST_FRAMES` frames, the latest first.
    pub(super) earlier: &'a [&'a CellSet],
    pub(super) map: Option<&'a CellMap>,
    pub(super) active: Option<&'a CellSet>,
}

/// Each bit of the index as a byte of its own.
pub(super) const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};

/// Fills bins of level 0. A dead cell counts as if there were `MOST_FRAMES` earlier frames, so that
/// a trail starts at full strength.
pub(super) fn fill(
    bins: &mut Bins,
    cells: &CellSet,
    Layers {
        earlier,
        map,
        active,
    }: Layers,
) {
    let live = Bitmap::of(cells, bins);
    let counts = (!earlier.is_empty()).then(|| count_frames(&live, earlier, bins));
    let active = active.map(|active| Bitmap::of(active, bins));
    let planes = map
        .into_iter()
        .flat_map(|map| map.planes().into_iter().enumerate());
    let upper: Vec<(usize, Bitmap)> = planes
        .filter(|(plane, cells)| *plane > 0 && !cells.is_empty())
        .map(|(plane, cells)| (plane, Bitmap::of(cells, bins)))
        .collect();
    let rows = bins.bytes.chunks_exact_mut(bins.columns.count);
    for (row, bytes) in rows.enumerate() {
        for (at, bytes) in (row * live.stride..).zip(bytes.chunks_mut(64)) {
            let mut eights = [0_u64; 8];
            let mut add_plane = |word: u64, place: usize| {
                for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
                    *eight |= SPREAD[usize::from(bits)] << place;
                }
            };
            let has_state = upper.iter().fold(0, |any, (_, bits)| any | bits.words[at]);
            add_plane(live.words[at] & !has_state, COUNT_BITS);
            for (place, plane) in counts.iter().flatten().enumerate() {
                add_plane(plane[at] & !has_state, place);
            }
            if has_state != 0 {
                add_plane(has_state, HAS_STATE.ilog2() as usize);
                add_plane(live.words[at] & has_state, 0);
                for (plane, bits) in &upper {
                    add_plane(bits.words[at], *plane);
                }
            }
            if let Some(active) = &active {
                add_plane(active.words[at], ACTIVE.ilog2() as usize);
            }
            let all = eights.map(u64::to_le_bytes);
            bytes.copy_from_slice(&all.as_flattened()[..bytes.len()]);
        }
    }
}

/// Fills bins of level 0 with nothing but the numbers of the states.
pub(super) fn fill_with_states(bins: &mut Bins, map: &CellMap) {
    bins.bytes.fill(0);
    for (plane, cells) in map
        .planes()
        .into_iter()
        .enumerate()
        .filter(|(_, cells)| !cells.is_empty())
    {
        let bitmap = Bitmap::of(cells, bins);
        let rows = bins.bytes.chunks_exact_mut(bins.columns.count);
        for (bytes, words) in rows.zip(bitmap.words.chunks(bitmap.stride)) {
            let eights = words.iter().flat_map(|word| word.to_le_bytes());
            for (bytes, bits) in bytes
                .chunks_mut(8)
                .zip(eights)
                .filter(|&(_, bits)| bits != 0)
            {
                let spread = (SPREAD[usize::from(bits)] << plane).to_le_bytes();
                (bytes.iter_mut().zip(spread)).for_each(|(byte, bit)| *byte |= bit);
            }
        }
    }
}

/// The count of each cell, as one bitmap for each binary place.
fn count_frames(live: &Bitmap, earlier: &[&CellSet], bins: &Bins) -> [Vec<u64>; COUNT_BITS] {
    let mut planes: [Vec<u64>; COUNT_BITS] = std::array::from_fn(|_| vec![0; live.words.len()]);
    // Live cells drop out at their first dead frame; dead cells join at their first live one.
    let mut counting = live.words.clone();
    let mut carry = Vec::new();
    for frame in 0..MOST_FRAMES {
        carry.clear();
        if let Some(cells) = earlier.get(frame) {
            let then = Bitmap::of(cells, bins);
            for ((counting, now), then) in counting.iter_mut().zip(&live.words).zip(then.words) {
                *counting = (now & *counting & then) | (!now & (*counting | then));
            }
        } else {
            (counting.iter_mut().zip(&live.words)).for_each(|(counting, now)| *counting &= !now);
        }
        carry.extend_from_slice(&counting);
        for plane in &mut planes {
            for (bits, carry) in plane.iter_mut().zip(&mut carry) {
                (*bits, *carry) = (*bits ^ *carry, *bits & *carry);
            }
        }
    }
    planes
}

/// The cells in view, a bit each.
struct Bitmap {
    words: Vec<u64>,
    /// Words in a row.
    stride: usize,
}

impl Bitmap {
    fn of(cells: &CellSet, bins: &Bins) -> Self {
        let stride = bins.columns.count.div_ceil(64);
        let words = vec![0; stride * bins.rows.count];
        let mut bitmap = Self { words, stride };
        if let Some(root) = cells.root() {
            bitmap.add(root, bins.place_of(cells.corner()), bins);
        }
        bitmap
    }

    fn add(&mut self, square: Quad, (x, y): (i128, i128), bins: &Bins) {
        if !bins.meets((x, y), 1 << square.level()) {
            return;
        }
        if !square.is_block() {
            for (quarter, corner) in square.placed_quarters((x, y)) {
                self.add(quarter, corner, bins);
            }
            return;
        }
        let (word, shift) = ((x >> 6) as isize, (x & 63) as u32);
        let hidden = (-y).clamp(0, BLOCK_SIDE as i128) as usize;
        let rows = self.words[y.max(0) as usize * self.stride..].chunks_mut(self.stride);
        for (row, &bits) in rows.zip(&square.rows()[hidden..]) {
            if word >= 0 {
                row[word as usize] |= bits << shift;
            }
            if let Some(next) = row.get_mut((word + 1) as usize) {
                *next |= bits.unbounded_shr(64 - shift);
            }
        }
    }
}
