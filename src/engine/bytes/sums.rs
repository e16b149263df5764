//! Totals over a wide neighbourhood, by running sums.
//!
//! A running sum along some direction is undone by a difference along it. So instead of weighing
//! the cells, we can weigh their running sums by the differences of the weights. Those are 0 wherever
//! the weights do not change, which leaves a few *taps*: 4 for a square of any size, 8 for a diamond,
//! and about 5 for each unit of range for a circle. A `Plan` is the directions that leave the fewest.
//!
//! The sums lie in one flat list, row after row, so a direction is just a distance in that list, and
//! edges need no care. Only sums along a row start afresh in each. Sums may wrap around.

use std::num::Wrapping;
use std::ops::{Add, Mul, Range, Sub};

use wide::u16x8;

use super::lanes::{LANES, lanes};

/// Right and down.
type Step = (i32, i32);

const ACROSS: Step = (1, 0);
const DOWN: Step = (0, 1);
const FALLING: Step = (1, 1);
const RISING: Step = (-1, 1);

/// For squares and circles, diamonds, hexagons, stars, chessboards, and tents. The first that goes down
/// is never `RISING`, so a row is added to from earlier rows only.
const CHOICES: [&[Step]; 7] = [
    &[DOWN],
    &[ACROSS, DOWN],
    &[FALLING, RISING],
    &[ACROSS, DOWN, FALLING],
    &[ACROSS, DOWN, FALLING, RISING],
    &[(2, 0), (0, 2)],
    &[ACROSS, ACROSS, DOWN, DOWN],
];

/// The differences reach this much further than the weights.
const SPILL: i32 = 3;

/// The type of a sum.
pub(in crate::engine) trait Lane:
    bytemuck::Pod + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn of(number: i64) -> Self;

    /// Adds `base` to each of eight sums, and one of the bytes.
    #[inline(always)]
    fn plus_bytes(sums: [Self; 8], base: Self, bytes: [u8; 8]) -> [Self; 8] {
        std::array::from_fn(|lane| sums[lane] + base + Self::of(bytes[lane].into()))
    }
}

impl Lane for Wrapping<u16> {
    #[inline(always)]
    fn of(number: i64) -> Self {
        Self(number as u16)
    }

    /// The compiler does not find these instructions by itself.
    #[inline(always)]
    fn plus_bytes(sums: [Self; 8], base: Self, bytes: [u8; 8]) -> [Self; 8] {
        let bytes = u16x8::from_u8x16_low(bytemuck::cast([bytes, [0; 8]]));
        bytemuck::cast(bytemuck::cast::<_, u16x8>(sums) + u16x8::splat(base.0) + bytes)
    }
}

impl Lane for Wrapping<u32> {
    #[inline(always)]
    fn of(number: i64) -> Self {
        Self(number as u32)
    }
}

/// Distances and weights. A square has just four, so they are taken in fours.
pub(super) type FourTaps<T> = [(isize, T); 4];

/// What each state counts for.
pub(super) enum Values {
    /// State 1 counts 1, and no other does.
    First,
    /// Every state but 0 counts 1.
    All,
    Listed(Box<[i32; 256]>),
}

impl Values {
    #[inline(always)]
    fn of(&self, state: u8) -> i32 {
        match self {
            Self::First => (state == 1).into(),
            Self::All => (state != 0).into(),
            Self::Listed(values) => values[usize::from(state)],
        }
    }
}

pub(super) struct Plan {
    steps: &'static [Step],
    /// For each neighbourhood, the places of its taps and their weights.
    taps: Vec<Vec<(Step, i32)>>,
}

impl Plan {
    /// For these neighbourhoods, which give the weight of a place within `reach`.
    pub(super) fn new(reach: i32, neighbourhoods: &[&dyn Fn(i32, i32) -> i32]) -> Self {
        let edge = reach + SPILL;
        let place = |at: usize| {
            let side = 2 * edge + 1;
            (at as i32 % side - edge, at as i32 / side - edge)
        };
        let side = 2 * edge as usize + 1;
        let table_of = |weight: &&dyn Fn(i32, i32) -> i32| {
            Vec::from_iter((0..side * side).map(place).map(|(x, y)| weight(x, y)))
        };
        let tables: Vec<Vec<i32>> = neighbourhoods.iter().map(table_of).collect();
        let plan_of = |steps: &'static [Step]| {
            let taps_of = |table: &Vec<i32>| {
                let mut table = table.clone();
                for distance in steps.iter().map(|&step| distance(step, side) as usize) {
                    for at in 0..table.len() - distance {
                        table[at] -= table[at + distance];
                    }
                }
                let taps = table
                    .into_iter()
                    .enumerate()
                    .filter(|&(_, weight)| weight != 0);
                taps.map(|(at, weight)| (place(at), weight)).collect()
            };
            let taps = tables.iter().map(taps_of).collect();
            Self { steps, taps }
        };
        (CHOICES.into_iter().map(plan_of).min_by_key(Self::cost)).expect("there are choices")
    }

    /// About the vector operations for each cell.
    pub(super) fn cost(&self) -> usize {
        let summing = |&(_, down): &Step| if down == 0 { 10 } else { 3 };
        self.steps.iter().map(summing).sum::<usize>()
            + self.taps.iter().map(Vec::len).sum::<usize>()
    }

    /// The steps along a row. They come first.
    #[inline(always)]
    fn along_rows(&self) -> &'static [Step] {
        &self.steps[..self.steps.iter().filter(|step| step.1 == 0).count()]
    }

    /// The columns that must lie to the left of every neighbourhood.
    pub(super) fn spare_columns(&self) -> i32 {
        self.along_rows().iter().map(|step| step.0).sum()
    }

    /// The zeros that come before the first row.
    #[inline(always)]
    pub(super) fn lead(stride: usize) -> usize {
        (SPILL as usize + 1) * stride
    }

    /// Fills `sums`, whose rows are whole lanes, from the cells of some rows and columns. The columns are
    /// whole eights, and all other cells count 0.
    #[inline(always)]
    pub(super) fn sum<T: Lane>(
        &self,
        (sums, stride): (&mut [T], usize),
        [rows, columns]: [Range<usize>; 2],
        (cells, values): (&[u8], &Values),
    ) {
        let (along, others) = self.steps.split_at(self.along_rows().len());
        let first = Self::lead(stride) + rows.start * stride;
        sums[..first].fill(T::default());
        let mut rows_of_cells = cells.chunks_exact(columns.len());
        for at in (first..sums.len() - stride).step_by(stride) {
            let (before, row) = sums[..at + stride].split_at_mut(at);
            // The first of the other sums is taken while the row is at hand.
            let above = &before[at - distance(others[0], stride) as usize..][..stride];
            match (rows_of_cells.next(), values) {
                (None, _) => row.copy_from_slice(above),
                (Some(cells), Values::First | Values::All) if along == [ACROSS] => {
                    count_along(
                        row,
                        above,
                        columns.start,
                        cells,
                        matches!(values, Values::All),
                    );
                }
                (Some(cells), _) => sum_along(row, above, columns.start, (cells, values), along),
            }
        }
        for distance in others[1..]
            .iter()
            .map(|&step| distance(step, stride) as usize)
        {
            for at in (first..sums.len() - stride).step_by(LANES) {
                let (own, earlier) = (lanes(sums, at), lanes(sums, at - distance));
                sums[at..at + LANES].copy_from_slice(&plus_multiple(own, earlier, T::of(1)));
            }
        }
    }

    /// The taps of a neighbourhood, as distances in a list with this stride.
    #[inline(always)]
    pub(super) fn place_taps<T: Lane>(
        &self,
        neighbourhood: usize,
        stride: usize,
        taps: &mut Vec<FourTaps<T>>,
    ) {
        let own = self.taps.get(neighbourhood).map_or(&[][..], Vec::as_slice);
        let placed =
            |&(place, weight): &(Step, i32)| (distance(place, stride), T::of(weight.into()));
        taps.clear();
        taps.extend(
            own.chunks(4)
                .map(|four| std::array::from_fn(|at| four.get(at).map(placed).unwrap_or_default())),
        );
    }
}

/// The totals of the cells from `sums[at]` on.
#[inline(always)]
pub(super) fn totals<T: Lane>(sums: &[T], at: usize, taps: &[FourTaps<T>]) -> [T; LANES] {
    let mut totals = [T::default(); LANES];
    for four in taps {
        for &(distance, weight) in four {
            totals = plus_multiple(
                totals,
                lanes(sums, at.wrapping_add_signed(distance)),
                weight,
            );
        }
    }
    totals
}

/// Makes a row the one above it plus the running sums of its cells, which start at this column.
#[inline(always)]
fn sum_along<T: Lane>(
    row: &mut [T],
    above: &[T],
    start: usize,
    (cells, values): (&[u8], &Values),
    steps: &[Step],
) {
    row.fill(T::default());
    for (value, &state) in row[start..].iter_mut().zip(cells) {
        *value = T::of(values.of(state).into());
    }
    for distance in steps.iter().map(|step| step.0 as usize) {
        for at in start + distance..row.len() {
            row[at] = row[at] + row[at - distance];
        }
    }
    for (sum, &other) in row.iter_mut().zip(above) {
        *sum = *sum + other;
    }
}

/// The same for the usual values and one step across. A multiplication sums eight cells at once.
#[inline(always)]
fn count_along<T: Lane>(
    row: &mut [T],
    above: &[T],
    start: usize,
    cells: &[u8],
    are_all_alive: bool,
) {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let (sums, above) = (row.as_chunks_mut::<8>().0, above.as_chunks::<8>().0);
    let (mut eights, mut count) = (sums.iter_mut().zip(above), T::default());
    for (sums, above) in eights.by_ref().take(start / 8) {
        *sums = *above;
    }
    for (&states, (sums, &above)) in cells.as_chunks::<8>().0.iter().zip(eights.by_ref()) {
        let states = u64::from_le_bytes(states);
        let has_higher_bits = ((states >> 1 & (0x7F * EACH_BYTE)) + 0x7F * EACH_BYTE) >> 7;
        let alive = if are_all_alive {
            states | has_higher_bits
        } else {
            states & !has_higher_bits
        };
        let counts = (alive & EACH_BYTE).wrapping_mul(EACH_BYTE).to_le_bytes();
        *sums = T::plus_bytes(above, count, counts);
        count = count + T::of(counts[7].into());
    }
    for (sums, &above) in eights {
        *sums = T::plus_bytes(above, count, [0; 8]);
    }
}

#[inline(always)]
fn distance((right, down): Step, stride: usize) -> isize {
    down as isize * stride as isize + right as isize
}

#[inline(always)]
fn plus_multiple<T: Lane>(mut sums: [T; LANES], others: [T; LANES], times: T) -> [T; LANES] {
    for lane in 0..LANES {
        sums[lane] = sums[lane] + others[lane] * times;
    }
    sums
}
