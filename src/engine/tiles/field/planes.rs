//! The field's cells, laid out so that a window can start at any pair of rows.
//!
//! A row of a strip is one word. A window wants every fourth row in one vector, so a strip has four
//! *runs* of words in each plane, one for each remainder of the row by 4. All runs of a strip lie
//! together, and strip follows strip.

use super::place::{COLUMNS, PAIRS_IN_BLOCK, Place, Spot, sideways};
use crate::engine::kernel::{Lanes, Square, Window};
use crate::engine::tiles::geometry::{ALL_OF_SIDE, Phase};
use crate::grid::Rect;

/// Around the blocks that there is room for. A pass may wake pairs just outside them, whose windows
/// reach further still.
const MARGIN_STRIPS: u32 = 2;
const MARGIN_WORDS: u32 = 12;

/// The words of a block in one run.
const BLOCK_WORDS: usize = PAIRS_IN_BLOCK as usize / 2;

const RUNS_IN_STRIP: u32 = 12;

/// One of the pictures that a field holds.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    Even,
    Odd,
    /// The cells that live at some time in a cycle. It is empty but while islands are visited.
    Envelope,
}

pub(super) struct Planes {
    /// The positions of the blocks that there is room for.
    pub(super) room: Rect,
    layout: Layout,
    words: Vec<u32>,
}

/// Where each pair is stored.
#[derive(Clone, Copy)]
struct Layout {
    /// The first pair of the margin.
    first: Place,
    run: u32,
    strip: u32,
}

/// Where a window's first row is stored, and its third. Each is followed by every fourth row.
#[derive(Clone, Copy, Default)]
pub(super) struct Indices(u32, u32);

/// The planes, borrowed in a form that stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Rows<Words> {
    layout: Layout,
    words: Words,
}

/// The words from four starts on: those of a row, of the next, and of both in the next strip. The
/// views are equally long, so one check of an index serves all.
pub(super) struct Source<'a> {
    phase: Phase,
    views: [&'a [u32]; 4],
}

impl Source<'_> {
    #[inline(always)]
    pub(super) fn window<V: Lanes>(&self, Indices(first, third): Indices) -> Window<V> {
        let ([a, b, c, d], first, third) = (self.views, first as usize, third as usize);
        let west = Window([
            load::<V>(a, first),
            load(b, first),
            load(a, third),
            load(b, third),
        ]);
        let east = Window([
            load::<V>(c, first),
            load(d, first),
            load(c, third),
            load(d, third),
        ]);
        match self.phase {
            Phase::Odd => west | east.toward_last_column::<26>(),
            Phase::Even => west.toward_first_column::<20>() | east.toward_last_column::<6>(),
        }
    }
}

#[inline(always)]
fn eight(words: &[u32], start: usize) -> &[u32; 8] {
    (words[start..start + 8].try_into()).expect("the lengths are equal")
}

#[inline(always)]
fn load<V: Lanes>(words: &[u32], start: usize) -> V {
    V::load(eight(words, start))
}

impl From<Phase> for Plane {
    #[inline(always)]
    fn from(phase: Phase) -> Self {
        if phase == Phase::Even {
            Self::Even
        } else {
            Self::Odd
        }
    }
}

impl Planes {
    pub(super) fn new(room: Rect) -> Self {
        let run = room.height() as u32 * BLOCK_WORDS as u32 + 2 * MARGIN_WORDS;
        let corner = Place::new(room.left() as u32, room.top() as u32 * PAIRS_IN_BLOCK);
        let layout = Layout {
            first: corner.moved(-(MARGIN_STRIPS as i32), -2 * MARGIN_WORDS as i32),
            run,
            strip: RUNS_IN_STRIP * run,
        };
        let strips = room.width() as usize + 2 * MARGIN_STRIPS as usize;
        let words = vec![0; strips * layout.strip as usize];
        Self {
            room,
            layout,
            words,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> Rows<&[u32]> {
        Rows {
            layout: self.layout,
            words: &self.words,
        }
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> Rows<&mut [u32]> {
        Rows {
            layout: self.layout,
            words: &mut self.words,
        }
    }

    /// The same cells, with more room.
    pub(super) fn widened(&self, room: Rect) -> Self {
        let (mut wider, old) = (Self::new(room), self.layout);
        for (strip, words) in (0..).zip(self.words.chunks(old.strip as usize)) {
            let Indices(start, _) = wider.rows().indices(Plane::Even, old.first.moved(strip, 0));
            // The envelope is empty, and memory that is not touched costs nothing.
            for (run, words) in (0..8).zip(words.chunks(old.run as usize)) {
                let start = (start + run * wider.layout.run) as usize;
                wider.words[start..][..words.len()].copy_from_slice(words);
            }
        }
        wider
    }
}

impl<Words: AsRef<[u32]>> Rows<Words> {
    #[inline(always)]
    pub(super) fn indices(&self, plane: Plane, place: Place) -> Indices {
        let Layout { first, run, strip } = self.layout;
        let place = Place(place.0 - first.0);
        let (start, pair) = (place.strip() * strip + 4 * plane as u32 * run, place.pair());
        let first = pair / 2 + pair % 2 * 2 * run;
        Indices(start + first, start + pair + 2 * run - first)
    }

    #[inline(always)]
    fn moved(&self, Indices(first, third): Indices, strips: i32) -> Indices {
        let step = strips * self.layout.strip as i32;
        Indices(
            first.wrapping_add_signed(step),
            third.wrapping_add_signed(step),
        )
    }

    /// Of the window from which the pairs from `place` on are computed in this phase.
    #[inline(always)]
    pub(super) fn source_of(&self, place: Place, phase: Phase) -> Indices {
        let west = place.first_shared(phase).moved(sideways(phase).min(0), 0);
        self.indices(phase.other().into(), west)
    }

    /// Of those pairs, from the indices of that window.
    #[inline(always)]
    pub(super) fn target_of(&self, Indices(first, third): Indices, phase: Phase) -> Indices {
        let (plane, strip) = (4 * self.layout.run, self.layout.strip);
        match phase {
            Phase::Odd => Indices(first + plane, third + plane),
            // Three pairs on, in the eastern strip.
            Phase::Even => Indices(third + 1 + strip - plane, first + 2 + strip - plane),
        }
    }

    /// Of a window's first four rows.
    #[inline(always)]
    fn starts(&self, Indices(first, third): Indices) -> [usize; 4] {
        let (first, third, run) = (first as usize, third as usize, self.layout.run as usize);
        [first, first + run, third, third + run]
    }

    /// 32 rows of a strip, as in a `Square`.
    #[inline(always)]
    pub(super) fn vectors(&self, indices: Indices) -> [&[u32; 8]; 4] {
        let [a, b, c, d] = self.starts(indices);
        let words = self.words.as_ref();
        [
            eight(words, a),
            eight(words, b),
            eight(words, c),
            eight(words, d),
        ]
    }

    #[inline(always)]
    pub(super) fn square(&self, indices: Indices) -> Square {
        let [a, b, c, d] = self.vectors(indices);
        Square([*a, *b, *c, *d])
    }

    #[inline(always)]
    pub(super) fn load<V: Lanes>(&self, indices: Indices) -> Window<V> {
        let [a, b, c, d] = self.vectors(indices);
        Window([V::load(a), V::load(b), V::load(c), V::load(d)])
    }

    /// What this phase is computed from.
    #[inline(always)]
    pub(super) fn source(&self, phase: Phase) -> Source<'_> {
        let (run, strip) = (self.layout.run as usize, self.layout.strip as usize);
        let words = self.words.as_ref();
        let from = |start: usize| &words[start..][..words.len() - strip - run];
        Source {
            phase,
            views: [from(0), from(run), from(strip), from(strip + run)],
        }
    }

    #[inline(always)]
    fn index_of_row(&self, spot: Spot) -> usize {
        self.starts(self.indices(Plane::Even, spot.place()))[spot.y as usize % 2]
    }

    /// The row of the strip that this cell is in, in the even phase.
    #[inline(always)]
    pub(super) fn row(&self, spot: Spot) -> u32 {
        self.words.as_ref()[self.index_of_row(spot)]
    }

    /// The even phase of the block that starts here, in no useful order.
    pub(super) fn block(&self, first: Place) -> [&[u32]; 4] {
        let starts = self.starts(self.indices(Plane::Even, first));
        starts.map(|start| &self.words.as_ref()[start..][..BLOCK_WORDS])
    }

    /// The 8×8 cells from a corner in an even row, with a byte for each row.
    #[inline(always)]
    pub(super) fn board(&self, plane: Plane, corner: Spot) -> u64 {
        let indices = self.indices(plane, corner.place());
        let (west, east) = (self.vectors(indices), self.vectors(self.moved(indices, 1)));
        let mut board = 0;
        for row in 0..8 {
            let word = |strip: [&[u32; 8]; 4]| u64::from(strip[row % 4][row / 4]);
            board |= ((word(west) | word(east) << COLUMNS) >> corner.column() & 0xFF) << (8 * row);
        }
        board
    }
}

impl Rows<&mut [u32]> {
    #[inline(always)]
    pub(super) fn row_mut(&mut self, spot: Spot) -> &mut u32 {
        &mut self.words[self.index_of_row(spot)]
    }

    #[inline(always)]
    pub(super) fn store(&mut self, indices: Indices, Square(vectors): Square) {
        let [a, b, c, d] = self.starts(indices);
        self.words[a..a + 8].copy_from_slice(&vectors[0]);
        self.words[b..b + 8].copy_from_slice(&vectors[1]);
        self.words[c..c + 8].copy_from_slice(&vectors[2]);
        self.words[d..d + 8].copy_from_slice(&vectors[3]);
    }

    /// Empties both phases of the block that starts here.
    pub(super) fn clear_block(&mut self, first: Place) {
        for phase in Phase::BOTH {
            for start in self.starts(self.indices(phase.into(), first)) {
                self.words[start..][..BLOCK_WORDS].fill(0);
            }
        }
    }

    /// Adds to the envelope the cells of a square, which starts so many columns into the strip.
    #[inline(always)]
    pub(super) fn mark(&mut self, place: Place, column: u32, cells: &Square) {
        let west = self.indices(Plane::Envelope, place);
        for (indices, is_west) in [(west, true), (self.moved(west, 1), false)] {
            let mut sum = self.square(indices);
            for (sum, row) in (sum.0.as_flattened_mut().iter_mut()).zip(cells.0.as_flattened()) {
                *sum |= match is_west {
                    true => row << column & ALL_OF_SIDE,
                    false => row >> (COLUMNS - column),
                };
            }
            self.store(indices, sum);
        }
    }

    /// Takes the cells of a board out of the envelope.
    #[inline(always)]
    pub(super) fn unmark(&mut self, corner: Spot, board: u64) {
        let starts = self.starts(self.indices(Plane::Envelope, corner.place()));
        for (row, cells) in board.to_le_bytes().into_iter().enumerate() {
            let (index, cells) = (
                starts[row % 4] + row / 4,
                u64::from(cells) << corner.column(),
            );
            self.words[index] &= !(cells as u32);
            self.words[index + self.layout.strip as usize] &= !((cells >> COLUMNS) as u32);
        }
    }
}
