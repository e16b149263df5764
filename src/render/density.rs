//! Fills bins of many cells with a shade that shows how full each is.
//!
//! The walk stops at nodes the size of a bin, which know their population. Smaller bins are
//! counted within a block, a whole row of them in each word. A shared node is drawn once and then
//! copied from where it was drawn, so a huge regular pattern costs little more than the copying.

use super::bins::Bins;
use crate::grid::HashMap;
use crate::pattern::{BLOCK_LEVEL, BLOCK_SIDE, Block, CellSet, Quad, QuadId};

/// The shade of a bin with almost nothing in it, from far away. Solid is 255.
pub(super) const SPARSE: u8 = 128;
/// Densities are rounded up to this many binary places: all that the bins within a block have.
const DENSITY_BITS: u32 = 2 * (BLOCK_LEVEL - 1);
/// A branch with fewer bins along its side is quicker to walk than to look up.
const SMALLEST_COPY: usize = 4;

/// Fills bins of level 1 and above, which must lie on the grid of the set's tree.
pub(super) fn fill(bins: &mut Bins, cells: &CellSet) {
    let Some(root) = cells.root() else { return };
    // Close up, a live cell is a fair share of its bin and needs less help to be seen.
    let faintest = (40 * bins.level).min(SPARSE.into()) as u8;
    let place = bins.place_of(cells.corner());
    let mut walk = Walk {
        shades: shades(faintest),
        drawn: HashMap::default(),
        bins,
    };
    walk.clipped(root, place);
    if bins.level >= 2 {
        spread(bins, faintest);
    }
}

type Shades = [u8; (1 << DENSITY_BITS) + 1];

/// The shade of each density. Most of Life is thinner than a tenth, so the curve is steepest there.
fn shades(faintest: u8) -> Shades {
    let faintest = f32::from(faintest);
    std::array::from_fn(|density| match density {
        0 => 0,
        _ => {
            let fullness = (density - 1) as f32 / ((1 << DENSITY_BITS) - 1) as f32;
            (faintest + (255.0 - faintest) * fullness.powf(0.65)).round() as u8
        }
    })
}

/// Widens whatever is alive by one bin rightward and downward, in at most the given shade. Two
/// bins by two always cover a whole pixel, so a lone glider does not fade between pixels.
fn spread(bins: &mut Bins, shade: u8) {
    let width = bins.columns.count;
    let (mut above, mut widened) = (vec![0; width], vec![0; width]);
    for row in bins.bytes.chunks_exact_mut(width) {
        for ((wide, &left), &here) in widened[1..].iter_mut().zip(&*row).zip(&row[1..]) {
            *wide = left.max(here).min(shade);
        }
        for ((bin, &wide), &above) in row.iter_mut().zip(&widened).zip(&above) {
            *bin = (*bin).max(wide).max(above);
        }
        std::mem::swap(&mut above, &mut widened);
    }
}

struct Walk<'a> {
    bins: &'a mut Bins,
    shades: Shades,
    /// The index of the first bin of each node that has been drawn whole and may come again.
    drawn: HashMap<QuadId, usize>,
}

impl Walk<'_> {
    /// Draws a node that may be partly or wholly out of view.
    fn clipped(&mut self, node: Quad, (x, y): (i128, i128)) {
        let side = 1_i128 << node.level().saturating_sub(self.bins.level);
        let (width, height) = (self.bins.columns.count, self.bins.rows.count);
        if !self.bins.meets((x, y), side) {
            return;
        }
        if x >= 0 && y >= 0 && x + side <= width as i128 && y + side <= height as i128 {
            // Its parent is cut by the edge, and may be so again elsewhere with the same child.
            return self.whole(node, y as usize * width + x as usize, side as usize, true);
        }
        if node.is_block() {
            return self.clipped_block(&node.rows(), (x as isize, y as isize), side as isize);
        }
        for (place, quarter) in (0..).zip(node.quarters()) {
            if let Some(quarter) = quarter {
                let corner = (x + place % 2 * (side / 2), y + place / 2 * (side / 2));
                self.clipped(quarter, corner);
            }
        }
    }

    fn clipped_block(&mut self, block: &Block, (x, y): (isize, isize), side: isize) {
        let (width, height) = (self.bins.columns.count, self.bins.rows.count);
        let mut square = [0; BLOCK_SIDE * BLOCK_SIDE / 4];
        shade_block(
            block,
            self.bins.level,
            &self.shades,
            &mut square,
            side as usize,
        );
        let (left, right) = (x.max(0), (x + side).min(width as isize));
        let length = (right - left) as usize;
        for row in y.max(0)..(y + side).min(height as isize) {
            let from = &square[((row - y) * side + left - x) as usize..][..length];
            self.bins.bytes[row as usize * width + left as usize..][..length].copy_from_slice(from);
        }
    }

    /// Draws a node that is wholly in view, `side` bins wide from the bin at index `at`.
    #[inline]
    fn whole(&mut self, node: Quad, at: usize, side: usize, may_recur: bool) {
        if side > 1 {
            return self.divided(node, at, side, may_recur);
        }
        let (cells_log2, population) = (2 * self.bins.level, node.population());
        let density = (population - 1) >> cells_log2.saturating_sub(DENSITY_BITS);
        self.bins.bytes[at] = self.shades[density as usize + 1];
    }

    fn divided(&mut self, node: Quad, at: usize, side: usize, may_recur: bool) {
        let width = self.bins.columns.count;
        if (side >= SMALLEST_COPY || node.is_block()) && may_recur {
            let first = *self.drawn.entry(node.id()).or_insert(at);
            if first != at {
                for row in (0..side).map(|row| row * width) {
                    (self.bins.bytes).copy_within(first + row..first + row + side, at + row);
                }
                return;
            }
        }
        if node.is_block() {
            let (level, out) = (self.bins.level, &mut self.bins.bytes[at..]);
            return shade_block(&node.rows(), level, &self.shades, out, width);
        }
        let half = side / 2;
        let offsets = [0, half, half * width, half * width + half];
        for (quarter, offset) in node.quarters().into_iter().zip(offsets) {
            if let Some(quarter) = quarter {
                self.whole(quarter, at + offset, half, quarter.is_shared());
            }
        }
    }
}

/// Writes the bins of a block into rows that begin `stride` apart.
fn shade_block(block: &Block, level: u32, shades: &Shades, out: &mut [u8], stride: usize) {
    match level {
        1 => shade_squares::<2>(block, shades, out, stride),
        2 => shade_squares::<4>(block, shades, out, stride),
        3 => shade_squares::<8>(block, shades, out, stride),
        4 => shade_squares::<16>(block, shades, out, stride),
        _ => shade_squares::<32>(block, shades, out, stride),
    }
}

/// Every other field of `width` bits, starting with the lowest.
const fn alternate_fields(width: usize) -> u64 {
    u64::MAX / ((1 << width) + 1)
}

fn shade_squares<const SIDE: usize>(block: &Block, shades: &Shades, out: &mut [u8], stride: usize) {
    let fields = alternate_fields(SIDE);
    let to_density = (1 << DENSITY_BITS) / (SIDE * SIDE);
    let shade = |counts: u64| shades[(counts as usize & (2 * SIDE * SIDE - 1)) * to_density];
    for (band, rows) in block.as_chunks::<SIDE>().0.iter().enumerate() {
        // A count needs more bits than its bin is wide, so neighbours are summed apart.
        let (mut even, mut odd) = (0, 0);
        for &row in rows {
            let mut counts = row;
            for width in [1, 2, 4, 8, 16] {
                if width < SIDE {
                    let fields = alternate_fields(width);
                    counts = (counts & fields) + (counts >> width & fields);
                }
            }
            even += counts & fields;
            odd += counts >> SIDE & fields;
        }
        if even | odd == 0 {
            continue;
        }
        let pairs = out[band * stride..][..BLOCK_SIDE / SIDE]
            .as_chunks_mut::<2>()
            .0;
        for (pair, bins) in pairs.iter_mut().enumerate() {
            *bins = [
                shade(even >> (2 * SIDE * pair)),
                shade(odd >> (2 * SIDE * pair)),
            ];
        }
    }
}
