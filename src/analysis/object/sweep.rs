//! Goes through the 3×3 blocks of a sorted list of cells that are not empty.
//!
//! Three columns are merged at a time. Blocks that follow each other down the middle one make a *stretch*, and
//! most stretches hold the cells of one small object, so they are decided as a whole.

use std::ops::Range;

use crate::grid::Cell;
use crate::rule::Binary;

/// A 3×3 block with at least one live cell.
pub(crate) struct Neighbourhood<'a> {
    pub(crate) centre: Cell,
    /// The live cells, as `Binary::next` takes them.
    pub(crate) block: u16,
    /// For each column, the place in the list just after its lowest cell in the block.
    ends: [usize; 3],
    /// On a bounded grid, the place in the shape of each cell in the list.
    sources: Option<&'a [u32]>,
}

impl Neighbourhood<'_> {
    /// Fills `members` with the bit of each live cell and its place in the shape.
    pub(crate) fn list(&self, members: &mut Vec<(u16, usize)>) {
        members.clear();
        let (mut rest, mut ends) = (self.block, self.ends);
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            let end = &mut ends[2 - bit % 3];
            *end -= 1;
            members.push((1 << bit, self.sources.map_or(*end, |of| of[*end] as usize)));
            rest &= rest - 1;
        }
    }
}

/// Blocks down one column, each of which has a live cell.
pub(crate) struct Stretch<'a> {
    cells: &'a [Cell],
    /// The first block's centre.
    top: Cell,
    /// The places in the list of its cells in each column.
    pub(crate) columns: [Range<usize>; 3],
    length: u32,
    /// The verdicts on the last 64 blocks. The lowest bit is the last.
    verdicts: u64,
}

impl Stretch<'_> {
    /// The centres that are alive in the next generation, in order, unless it is too long.
    #[inline]
    pub(crate) fn next_cells(&self) -> Option<impl ExactSizeIterator<Item = Cell>> {
        let mut verdicts = self.verdicts << u64::BITS.checked_sub(self.length)?;
        let top = self.top;
        Some((0..verdicts.count_ones()).map(move |_| {
            let row = verdicts.leading_zeros();
            verdicts ^= 1 << 63 >> row;
            top.offset(0, row.into())
        }))
    }

    pub(crate) fn visit_blocks<E>(
        &self,
        visit: impl FnMut(&Neighbourhood) -> Result<(), E>,
    ) -> Result<(), E> {
        visit_column(self.cells, None, self.top.x, self.columns.clone(), visit)
    }
}

/// The blocks of one column, from the top.
struct Descent<'a> {
    cells: &'a [Cell],
    /// The cells of each column that no block has had yet.
    rest: [Range<usize>; 3],
    block: u16,
    /// The block's lowest row.
    bottom: i64,
}

impl<'a> Descent<'a> {
    fn new(cells: &'a [Cell], rest: [Range<usize>; 3]) -> Self {
        Self {
            cells,
            rest,
            block: 0,
            bottom: 0,
        }
    }

    #[inline(always)]
    fn next_row(&self, column: usize) -> i64 {
        let Range { start, end } = self.rest[column];
        let row = self.cells[start.min(self.cells.len() - 1)].y;
        std::hint::select_unpredictable(start < end, row, i64::MAX)
    }

    #[inline(always)]
    fn ends(&self) -> [usize; 3] {
        let [left, middle, right] = &self.rest;
        [left.start, middle.start, right.start]
    }

    /// Goes to just above the next stretch, if there is one.
    #[inline(always)]
    fn skip_gap(&mut self) -> bool {
        let first = self.next_row(0).min(self.next_row(1)).min(self.next_row(2));
        self.bottom = first - 1;
        first != i64::MAX
    }

    /// Goes down a row, unless the stretch ends here.
    #[inline(always)]
    fn step(&mut self) -> bool {
        self.bottom += 1;
        self.block = self.block << 3 & 0o777 | self.take(0) << 2 | self.take(1) << 1 | self.take(2);
        self.block != 0
    }

    /// Passes the column's cell in the lowest row, and returns 1, if there is one.
    #[inline(always)]
    fn take(&mut self, column: usize) -> u16 {
        let is_alive = self.next_row(column) == self.bottom;
        self.rest[column].start += usize::from(is_alive);
        is_alive.into()
    }
}

/// Visits each column that has a block, with the places of its own cells and of those on both sides.
#[inline(always)]
fn all_columns<E>(
    cells: &[Cell],
    mut visit: impl FnMut(i64, [Range<usize>; 3]) -> Result<(), E>,
) -> Result<(), E> {
    let (mut starts, mut x) = ([0; 3], 0);
    while let Some(leftmost) = cells.get(starts[0]) {
        let [left, middle, right] = starts;
        x = if left == right { leftmost.x - 1 } else { x + 1 };
        let end = right
            + cells[right..]
                .iter()
                .take_while(|cell| cell.x == x + 1)
                .count();
        visit(x, [left..middle, middle..right, right..end])?;
        starts = [middle, right, end];
    }
    Ok(())
}

fn visit_column<E>(
    cells: &[Cell],
    sources: Option<&[u32]>,
    x: i64,
    columns: [Range<usize>; 3],
    mut visit: impl FnMut(&Neighbourhood) -> Result<(), E>,
) -> Result<(), E> {
    let mut descent = Descent::new(cells, columns);
    while descent.skip_gap() {
        while descent.step() {
            visit(&Neighbourhood {
                centre: Cell::new(x, descent.bottom - 1),
                block: descent.block,
                ends: descent.ends(),
                sources,
            })?;
        }
    }
    Ok(())
}

/// Visits the blocks in the order of the cells, until a visit fails.
pub(super) fn visit_blocks<E>(
    cells: &[Cell],
    sources: Option<&[u32]>,
    mut visit: impl FnMut(&Neighbourhood) -> Result<(), E>,
) -> Result<(), E> {
    all_columns(cells, |x, columns| {
        visit_column(cells, sources, x, columns, &mut visit)
    })
}

/// The same for stretches, on the open plane.
pub(crate) fn visit_stretches<E>(
    cells: &[Cell],
    rule: &Binary,
    mut visit: impl FnMut(&Stretch) -> Result<(), E>,
) -> Result<(), E> {
    all_columns(cells, |x, columns| {
        let mut descent = Descent::new(cells, columns);
        while descent.skip_gap() {
            let (top, [a, b, c], mut verdicts) = (descent.bottom, descent.ends(), 0);
            while descent.step() {
                verdicts = verdicts << 1 | u64::from(rule.next(descent.block));
            }
            let [d, e, f] = descent.ends();
            visit(&Stretch {
                cells,
                top: Cell::new(x, top),
                columns: [a..d, b..e, c..f],
                length: (descent.bottom - top - 1).try_into().unwrap_or(u32::MAX),
                verdicts,
            })?;
        }
        Ok(())
    })
}
