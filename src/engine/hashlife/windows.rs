//! The bottom of the recursion: the futures of 32×32 squares, from the vector kernel.

use super::node::{Id, Leaf, Quarters, Reader, WINDOW_STEP, set_future};
use super::store::{Builder, Interrupt};
use crate::engine::kernel::{Circuit, Job, Lanes, Window};

#[inline(always)]
pub(super) fn window_of_leaves<V: Lanes>(reader: Reader, [nw, ne, sw, se]: Quarters) -> Window<V> {
    let nw = reader.leaf(nw);
    let ne = reader.leaf(ne);
    let sw = reader.leaf(sw);
    let se = reader.leaf(se);
    let mut window = Window([V::splat(0); 4]);
    for word in 0..4 {
        window.0[word] = V::from_half_rows([nw[word], ne[word], sw[word], se[word]]);
    }
    window
}

/// The first 16 rows and columns.
#[inline(always)]
pub(super) fn leaf_of_window<V: Lanes>(Window([a, b, c, d]): Window<V>) -> Leaf {
    [
        a.to_half_rows(),
        b.to_half_rows(),
        c.to_half_rows(),
        d.to_half_rows(),
    ]
}

/// `missing` has a bit for each of up to nine squares whose future is to be found.
pub(super) struct Windows<'a, 'store> {
    pub(super) builder: &'a mut Builder<'store>,
    pub(super) squares: &'a [Id],
    pub(super) holders: &'a [Id],
    pub(super) futures: &'a mut [Id],
    pub(super) missing: u32,
    pub(super) generations: u32,
}

impl Job for Windows<'_, '_> {
    type Output = Result<(), Interrupt>;

    /// All the leaves are computed before any is looked up, so their slots arrive meanwhile.
    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Self::Output {
        let reader = self.builder.reader();
        let mut results = [(Leaf::default(), 0); 9];
        let mut missing = self.missing;
        while missing != 0 {
            let place = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let window = window_of_leaves::<V>(reader, reader.quarters(self.squares[place]));
            let leaf = leaf_of_window(window.advance(circuit, self.generations, 1 << WINDOW_STEP));
            results[place] = (leaf, self.builder.announce_leaf(leaf));
        }
        let mut missing = self.missing;
        while missing != 0 {
            let place = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let (leaf, hash) = results[place];
            self.futures[place] = self.builder.announced_leaf(leaf, hash)?;
            set_future(
                &reader.nodes[self.holders[place] as usize],
                self.futures[place],
            );
        }
        Ok(())
    }
}
