//! Steps a row of bytes under a rule on the 3×3 block.

use wide::u8x16;

use super::lanes::{LANES, collected, lanes};
use super::sets::Sets;
use crate::rule::{Near, Tree};

/// A flat table with more entries would take longer to fill than most runs.
const MOST_ENTRIES: usize = 1 << 20;

pub(in crate::engine) enum Lookup {
    /// Every answer of a tree. The cells are the digits of the index, each with its place's weight.
    Flat([u32; 9], Box<[u8; MOST_ENTRIES]>),
    Tree(&'static Tree),
    Sets(Box<Sets>),
    Direct(Near),
}

/// Writes the answers under a node, which has a part of the table for each state.
fn flatten(tree: &Tree, node: u32, table: &mut [u8]) {
    let entries = &tree.entries()[node as usize..][..tree.states()];
    match table.len() / tree.states() {
        1 => (table.iter_mut().zip(entries)).for_each(|(answer, &state)| *answer = state as u8),
        size => (table.chunks_mut(size).zip(entries))
            .for_each(|(part, &entry)| flatten(tree, entry, part)),
    }
}

impl Lookup {
    pub(in crate::engine) fn new(rule: Near) -> Self {
        let Near::File(file) = rule else {
            return Sets::new(rule).map_or(Self::Direct(rule), |sets| Self::Sets(sets.into()));
        };
        let (tree, levels) = (&file.tree, file.tree.order().len());
        match tree.states().checked_pow(levels as u32) {
            Some(count @ ..=MOST_ENTRIES) => {
                let (mut weights, mut table) = ([0; 9], vec![0; MOST_ENTRIES]);
                for (power, &place) in (0..).zip(tree.order().iter().rev()) {
                    weights[place] = (tree.states() as u32).pow(power);
                }
                flatten(tree, tree.root(), &mut table[..count]);
                Self::Flat(weights, table.try_into().expect("it was made that long"))
            }
            _ => Self::Tree(tree),
        }
    }

    /// The next states of the cells whose 3×3 blocks start at `cells[corner]` and after it. The rows
    /// of `cells` are `stride` apart.
    #[inline(always)]
    pub(in crate::engine) fn next(
        &self,
        cells: &[u8],
        (corner, stride): (usize, usize),
    ) -> [u8; LANES] {
        let cells = &cells[corner..corner + 2 * stride + 2 + LANES];
        let at = |place: usize| place / 3 * stride + place % 3;
        let mut any = u8x16::ZERO;
        for place in [0, 2, 3, 5, 6, 8] {
            any |= u8x16::new(lanes(cells, at(place)));
        }
        if any == u8x16::ZERO {
            return [0; LANES];
        }
        match self {
            Self::Flat(weights, table) => {
                let mut indexes = [0_u32; LANES];
                for (place, &weight) in weights
                    .iter()
                    .enumerate()
                    .filter(|(_, weight)| **weight != 0)
                {
                    let digits = lanes(cells, at(place));
                    for lane in 0..LANES {
                        indexes[lane] += u32::from(digits[lane]) * weight;
                    }
                }
                collected(|lane| table[indexes[lane] as usize % MOST_ENTRIES])
            }
            Self::Tree(tree) => {
                // A level at a time, so that the cells do not wait for each other.
                let (mut nodes, entries) = ([tree.root(); LANES], tree.entries());
                for &place in tree.order() {
                    for (node, state) in nodes.iter_mut().zip(lanes(cells, at(place))) {
                        *node = entries[*node as usize + usize::from(state)];
                    }
                }
                collected(|lane| nodes[lane] as u8)
            }
            Self::Sets(sets) => sets.next(cells, stride),
            Self::Direct(rule) => directly(rule, cells, stride),
        }
    }
}

fn directly(rule: &Near, cells: &[u8], stride: usize) -> [u8; LANES] {
    let mut next = [0; LANES];
    for (lane, state) in next.iter_mut().enumerate() {
        let block = std::array::from_fn(|place| cells[place / 3 * stride + place % 3 + lane]);
        if block != [0; 9] {
            *state = rule.next(block);
        }
    }
    next
}
