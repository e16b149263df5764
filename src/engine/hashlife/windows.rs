//! The bottom of the recursion: the futures of 32×32 squares, from the vector kernel.

use super::node::{Id, Leaf, Quarters, Reader, WINDOW_STEP};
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

/// A batch of squares, each of which is to be replaced by its future.
pub(super) struct Windows<'a, 'store> {
    pub(super) builder: &'a mut Builder<'store>,
    pub(super) squares: &'a mut [Id],
    pub(super) generations: u32,
}

impl Job for Windows<'_, '_> {
    type Output = Result<(), Interrupt>;

    /// All the leaves are computed before any is looked up, so their slots arrive meanwhile.
    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Self::Output {
        let reader = self.builder.reader();
        reader.prefetch_leaves(self.squares);
        for (place, square) in self.squares.iter_mut().enumerate() {
            let window = window_of_leaves::<V>(reader, reader.quarters(std::mem::take(square)));
            let leaf = leaf_of_window(window.advance(circuit, self.generations, 1 << WINDOW_STEP));
            self.builder.ask_leaf(place, leaf);
        }
        self.builder.answer_leaves(self.squares)
    }
}
