//! Rules as logic on whole rows of cells.
//!
//! A circuit first digests each row by itself, looking at every three cells side by side. It then
//! takes four digested rows and decides the middle two, which share most of their work. The
//! verdict on columns i to i + 2 lands in column i.

use super::any_rule::AnyRule;
use super::lanes::Lanes;

pub(in crate::engine) trait Circuit {
    type Row<V: Lanes>: Digest<V>;

    /// The next generation of the second and third row.
    fn two_rows<V: Lanes>(&self, rows: [Self::Row<V>; 4]) -> [V; 2];
}

/// What a circuit wants to know of a row.
pub(in crate::engine) trait Digest<V>: Copy {
    fn of(row: V) -> Self;

    /// The rows four further down: those of the next lane.
    fn next_lane(self) -> Self;
}

/// The cells themselves.
impl<V: Lanes> Digest<V> for V {
    #[inline(always)]
    fn of(row: V) -> V {
        row
    }

    #[inline(always)]
    fn next_lane(self) -> V {
        self.rotate_lanes(1)
    }
}

/// How many of three cells side by side are alive, in the cheapest code to compute:
/// none is neither, one is odd and mixed, two is mixed, and three is odd.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Triple<V> {
    odd: V,
    mixed: V,
    centre: V,
}

impl<V: Lanes> Digest<V> for Triple<V> {
    #[inline(always)]
    fn of(west: V) -> Self {
        let centre = west.toward_first_column::<1>();
        let west_differs = west ^ centre;
        let east_differs = west_differs.toward_first_column::<1>();
        Self {
            odd: west ^ east_differs,
            mixed: west_differs | east_differs,
            centre,
        }
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self {
            odd: self.odd.rotate_lanes(1),
            mixed: self.mixed.rotate_lanes(1),
            centre: self.centre.rotate_lanes(1),
        }
    }
}

impl<V: Lanes> Triple<V> {
    /// The upper bit of the count in binary; `odd` is the lower.
    #[inline(always)]
    fn twos(self) -> V {
        self.odd ^ self.mixed
    }
}

/// B3/S23: a cell lives if its 3×3 block holds three cells, or four with itself among them.
pub(super) struct Conway;

impl Conway {
    /// The shortest circuit that a search found: six gates for the two rows that both verdicts
    /// share, and ten more for each. It leans on totals that cannot occur, so its middle steps
    /// are not sums; the engines' tests try all 512 neighbourhoods.
    #[inline(always)]
    fn verdict<V: Lanes>(upper: Triple<V>, lower: Triple<V>, outer: Triple<V>, centre: V) -> V {
        let pair_is_odd = upper.odd ^ lower.odd;
        let pair_is_uneven = upper.twos() ^ lower.mixed;
        let pair_has_four = upper.twos() & lower.twos();
        let outer_differs = outer.odd ^ lower.odd;

        let odd_or_alive = (pair_is_odd ^ outer.odd) | centre;
        let in_range = (outer_differs | (pair_is_odd | pair_is_uneven)) ^ pair_has_four;
        let off_by_two = (pair_is_uneven ^ outer.mixed) ^ pair_is_odd.without(outer_differs);
        (odd_or_alive & in_range).without(off_by_two)
    }
}

impl Circuit for Conway {
    type Row<V: Lanes> = Triple<V>;

    #[inline(always)]
    fn two_rows<V: Lanes>(&self, [above, upper, lower, below]: [Triple<V>; 4]) -> [V; 2] {
        [
            Self::verdict(upper, lower, above, upper.centre),
            Self::verdict(upper, lower, below, lower.centre),
        ]
    }
}

/// Any rule that depends only on the number of neighbours.
///
/// The block's cells are added up in binary, and the rule is evaluated as a polynomial modulo 2
/// in the cell and the bits of that total, which needs no branch and no table.
#[derive(Clone)]
pub(super) struct Totalistic {
    /// All ones or all zeros. Bit 0 of the index stands for the cell, and the rest for the total.
    coefficients: [u32; 20],
}

/// The sum and the carry.
#[inline(always)]
fn full_adder<V: Lanes>(a: V, b: V, carry: V) -> (V, V) {
    (a ^ b ^ carry, (a & b) | ((a ^ b) & carry))
}

impl Totalistic {
    pub(super) fn new(birth: u16, survival: u16) -> Self {
        let lives = |index: usize| {
            let (count, is_alive) = (index / 2, index % 2 == 1);
            // The count includes the cell itself.
            let counts = if is_alive { survival << 1 } else { birth };
            counts >> count & 1
        };
        let coefficient = |term: usize| {
            let parts = (0..=term).filter(|part| part & !term == 0);
            u32::from(parts.fold(0, |sum, part| sum ^ lives(part))).wrapping_neg()
        };
        Self {
            coefficients: std::array::from_fn(coefficient),
        }
    }

    /// The four terms from `first`, which differ only in the cell and the total's lowest bit.
    #[inline(always)]
    fn terms<V: Lanes>(&self, first: usize, centre: V, ones: V) -> V {
        let k = &self.coefficients[first..];
        V::splat(k[0])
            ^ (centre & V::splat(k[1]))
            ^ (ones & (V::splat(k[2]) ^ (centre & V::splat(k[3]))))
    }

    #[inline(always)]
    fn verdict<V: Lanes>(&self, pair: [V; 3], outer: Triple<V>, centre: V) -> V {
        let ones = pair[0] ^ outer.odd;
        let (twos, carry) = full_adder(pair[1], outer.twos(), pair[0] & outer.odd);
        let (fours, eights) = (pair[2] ^ carry, pair[2] & carry);
        let below_four = self.terms(0, centre, ones) ^ (twos & self.terms(4, centre, ones));
        let from_four = self.terms(8, centre, ones) ^ (twos & self.terms(12, centre, ones));
        below_four ^ (fours & from_four) ^ (eights & self.terms(16, centre, ones))
    }
}

impl Circuit for Totalistic {
    type Row<V: Lanes> = Triple<V>;

    #[inline(always)]
    fn two_rows<V: Lanes>(&self, [above, upper, lower, below]: [Triple<V>; 4]) -> [V; 2] {
        let (twos, fours) = full_adder(upper.twos(), lower.twos(), upper.odd & lower.odd);
        let pair = [upper.odd ^ lower.odd, twos, fours];
        [
            self.verdict(pair, above, upper.centre),
            self.verdict(pair, below, lower.centre),
        ]
    }
}

impl Circuit for AnyRule {
    type Row<V: Lanes> = V;

    #[inline(always)]
    fn two_rows<V: Lanes>(&self, [above, upper, lower, below]: [V; 4]) -> [V; 2] {
        [
            V::look_up(self, [above, upper, lower]),
            V::look_up(self, [upper, lower, below]),
        ]
    }
}
