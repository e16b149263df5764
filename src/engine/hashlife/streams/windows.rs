//! What the kernel finds out about the ships in a 32×32 square.
//!
//! After a period, the cells are known but for a margin of four. A window is steady if those are the
//! cells that it began with, moved. Squares are covered by windows that overlap by half, so a square
//! whose windows are all steady repeats in that way for as long as any of its cells are known.

use super::heading::{Axis, Heading, Headings, PERIOD};
use super::lanes::Bands;
use crate::engine::hashlife::node::{
    BATCH, EMPTY, Id, Layers, Leaf, Quarters, Reader, WINDOW_STEP,
};
use crate::engine::hashlife::store::Interrupt;
use crate::engine::hashlife::windows::{Windows, leaf_of_window, window_of_leaves};
use crate::engine::kernel::{Circuit, Job, Lanes, Square, Window};

const SIDE: u32 = 32;
const KNOWN_AFTER_PERIOD: Square = Square::rectangle(0xFF_FFFF, 0xFF_FFFF);
const MIDDLE_AFTER_PERIOD: Square = Square::rectangle(0xF_FFF0, 0xF_FFF0);
const LEAF: Square = Square::rectangle(0xFFFF, 0xFFFF);

#[inline(always)]
fn window_of<V: Lanes>(reader: Reader, square: Id) -> Window<V> {
    window_of_leaves(reader, reader.quarters(square))
}

/// The picture as two drifts leave it, with its cells moved as far as the heading takes them.
#[inline(always)]
fn moved<V: Lanes>(mut window: Window<V>, heading: Heading) -> Window<V> {
    let (x, y) = heading.travel();
    for _ in x..2 {
        window = window.toward_first_column::<1>();
    }
    for _ in y..2 {
        window = window.toward_first_row();
    }
    window
}

/// A window before and after a period.
#[derive(Clone, Copy)]
struct Period<V> {
    /// After two drifts, so that `moved` lines it up with `end`.
    start: Window<V>,
    end: Window<V>,
}

impl<V: Lanes> Period<V> {
    #[inline(always)]
    fn new(start: Window<V>, end: Window<V>) -> Self {
        let start = start.drift().drift();
        Self { start, end }
    }

    /// The cells at the end that are not as they would be if all had this heading.
    #[inline(always)]
    fn surprises(self, heading: Heading) -> Window<V> {
        (moved(self.start, heading) ^ self.end) & Window::load(&KNOWN_AFTER_PERIOD)
    }

    #[inline(always)]
    fn steady_on(self, axis: Axis, others: Headings) -> Headings {
        let [front, back] = both_ways(axis);
        (others.with(front, self.surprises(front).is_empty()))
            .with(back, self.surprises(back).is_empty())
    }

    #[inline(always)]
    fn headings(self) -> Headings {
        let headings = self.steady_on(Axis::Falling, Headings::NONE);
        let headings = self.steady_on(Axis::Rising, headings);
        let headings = self.steady_on(Axis::Horizontal, headings);
        self.steady_on(Axis::Vertical, headings)
    }

    /// The cells of a leaf two periods on that do not come from a place where all has this heading.
    #[inline(always)]
    fn strangers(self, future: Window<V>, heading: Heading) -> Window<V> {
        let mut near = self.surprises(heading);
        for _ in 0..4 {
            near = near | near.toward_first_column::<1>();
            near = near | near.toward_first_row();
        }
        let expected = moved(self.end.drift().drift(), heading);
        future & (moved(near, heading) | (future ^ expected))
    }

    /// If that leaf is only ships on this axis: those that belong in the back layer.
    #[inline(always)]
    fn back_ships_on(self, axis: Axis, future: Window<V>) -> Option<Window<V>> {
        let [front, back] = both_ways(axis);
        // Most windows fail this, and it costs little.
        let misfits = self.surprises(front) & self.surprises(back);
        if !(misfits & Window::load(&MIDDLE_AFTER_PERIOD)).is_empty() {
            return None;
        }
        let not_front = self.strangers(future, front);
        if (not_front & self.strangers(future, back)).is_empty() {
            return Some(not_front);
        }
        None
    }

    #[inline(always)]
    fn back_ships(self, future: Window<V>) -> Option<Window<V>> {
        // Each axis is written out, so that its shifts are constants.
        let mut ships = self.back_ships_on(Axis::Falling, future);
        if ships.is_none() {
            ships = self.back_ships_on(Axis::Rising, future);
        }
        if ships.is_none() {
            ships = self.back_ships_on(Axis::Horizontal, future);
        }
        if ships.is_none() {
            ships = self.back_ships_on(Axis::Vertical, future);
        }
        ships
    }
}

#[inline(always)]
fn both_ways(axis: Axis) -> [Heading; 2] {
    let heading = Heading {
        axis,
        is_back: false,
    };
    let is_back = true;
    [heading, Heading { is_back, ..heading }]
}

/// Finds the headings under which a plain 32×32 square is steady.
pub(super) struct FindHeadings<'a>(pub(super) Reader<'a>, pub(super) Id);

impl Job for FindHeadings<'_> {
    type Output = Headings;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Headings {
        let start = window_of::<V>(self.0, self.1);
        Period::new(start, start.advance(circuit, PERIOD, PERIOD)).headings()
    }
}

/// Finds the headings of the ships in four leaves, unless they hold anything else.
pub(super) struct FindShips<'a>(pub(super) Reader<'a>, pub(super) Quarters);

impl Job for FindShips<'_> {
    type Output = Option<Headings>;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Option<Headings> {
        /// Fewer cells than this may fit a heading by chance.
        const TELLING: u32 = 3;
        let start = window_of_leaves::<V>(self.0, self.1);
        let period = Period::new(start, start.advance(circuit, PERIOD, PERIOD));
        let steady = period.headings();
        if steady.0.count_ones() == 1 {
            return Some(steady);
        }
        let mut seen = None;
        for axis in Axis::ALL {
            let [front, back] = both_ways(axis);
            let (not_front, not_back) = (period.surprises(front), period.surprises(back));
            if (not_front & not_back).is_empty() {
                let fewer = ((not_front & period.end).to_square().population())
                    .min((not_back & period.end).to_square().population());
                let has_both = fewer >= TELLING;
                seen = Some(
                    seen.unwrap_or(Headings::NONE)
                        .with(front, has_both)
                        .with(back, has_both),
                );
            }
        }
        seen
    }
}

/// Finds the lanes of every live cell that is known during one period of a plain 32×32 square.
pub(super) struct FindLanes<'a>(pub(super) Reader<'a>, pub(super) Id, pub(super) Axis);

impl Job for FindLanes<'_> {
    type Output = Bands;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Bands {
        const FIRST_LANE: i32 = 1 - SIDE as i32;
        let Self(reader, square, axis) = self;
        let first = if axis == Axis::Falling { FIRST_LANE } else { 0 };
        let (mut window, mut lanes) = (window_of::<V>(reader, square), 0_u64);
        for margin in 0..PERIOD {
            let (cells, known) = (window.to_square(), SIDE - 2 * margin);
            for y in 0..known {
                let row = cells.row(y as usize) & u32::MAX >> (2 * margin);
                let row = match axis {
                    Axis::Horizontal => u64::from(row != 0),
                    _ => u64::from(row),
                };
                lanes |= row << (axis.lane(margin as i32, (margin + y) as i32) - first);
            }
            window = window.next_generation(circuit);
        }
        Bands::of_bits(lanes, first)
    }
}

/// Runs both layers of each window together, and sorts its future into layers.
pub(super) struct SortedWindows<'a, 'store>(pub(super) Windows<'a, 'store>);

impl Job for SortedWindows<'_, '_> {
    type Output = Result<(), Interrupt>;

    /// All the leaves are computed before any is looked up, so their slots arrive meanwhile.
    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Self::Output {
        const DISTANCE: u32 = 1 << WINDOW_STEP;
        let Self(job) = self;
        let reader = job.builder.reader();
        for (index, &square) in job.squares.iter().enumerate() {
            let Layers { front, back } = reader.layers(square);
            let start = window_of::<V>(reader, front) | window_of(reader, back);
            let period = Period::new(start, start.advance(circuit, PERIOD, PERIOD));
            let future = match job.generations.checked_sub(PERIOD) {
                Some(more) => period.end.advance(circuit, more, DISTANCE - PERIOD),
                None => start.advance(circuit, job.generations, DISTANCE),
            } & Window::load(&LEAF);
            let back_ships = match period.headings().first() {
                Some(heading) => heading.is_back.then_some(future),
                None if job.generations == DISTANCE => period.back_ships(future),
                None => None,
            };
            let (front, back) = match back_ships {
                Some(ships) => (leaf_of_window(future ^ ships), leaf_of_window(ships)),
                None => (leaf_of_window(future), Leaf::default()),
            };
            job.builder.ask_leaf(2 * index, front);
            job.builder.ask_leaf(2 * index + 1, back);
        }
        let mut ids = [[EMPTY; 2]; BATCH];
        job.builder.answer_leaves(ids.as_flattened_mut())?;
        for (square, [front, back]) in job.squares.iter_mut().zip(ids) {
            *square = job.builder.layered(Layers { front, back })?;
        }
        Ok(())
    }
}
