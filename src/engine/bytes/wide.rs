//! Steps rows of bytes under Larger than Life.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use wide::u8x16;

use super::lanes::LANES;
use super::sums::{FourTaps, Lane, Plan, Values, totals};
use crate::rule::Larger;

pub(in crate::engine) struct Wide {
    pub(in crate::engine) rule: &'static Larger,
    plan: Plan,
    /// 1 if the plan also counts a live cell itself, since a hole in the middle takes four more taps.
    centre: i32,
    values: Values,
    /// How far from the cells that there are another can be born.
    pub(in crate::engine) growth: i32,
    /// Room for sums that no thread is using.
    spare: Mutex<Vec<Vec<u32>>>,
}

/// A first total, and how many more follow it.
type Run<T> = (T, T);

type SimplestVerdicts<'a, T> = Verdicts<'a, T, [FourTaps<T>; 1], [Run<T>; 1]>;

/// The running sums of a window, and what is needed to step its cells from them.
pub(in crate::engine) struct Sums<'a, T> {
    wide: &'a Wide,
    room: Vec<u32>,
    lead: usize,
    /// Those of an upright neighbourhood, and of one that is upside down.
    taps: [Vec<FourTaps<T>>; 2],
    /// The totals that give a birth, and those of survival.
    runs: [Vec<Run<T>>; 2],
    /// The state of a cell that lives, and the last that it can age to.
    alive: u8,
    highest: u8,
}

impl Wide {
    pub(in crate::engine) fn new(rule: &'static Larger) -> Self {
        let values: [i32; 256] = std::array::from_fn(|state| rule.value(state as u8));
        let is_usual = values[1] == 1 && (rule.is_strobing() || values[2..] == [0; 254]);
        let plan_with = |centre: i32| {
            let upright = |x, y| rule.weight(x, y) + if (x, y) == (0, 0) { centre } else { 0 };
            let neighbourhoods: [&dyn Fn(i32, i32) -> i32; 2] = [&upright, &|x, y| upright(x, -y)];
            (
                Plan::new(
                    rule.reach(),
                    &neighbourhoods[..=rule.is_triangular().into()],
                ),
                centre,
            )
        };
        let plans = (0..=is_usual.into()).map(plan_with);
        let (plan, centre) =
            (plans.min_by_key(|(plan, _)| plan.cost())).expect("there is at least one");
        Self {
            rule,
            plan,
            centre,
            values: match (is_usual, rule.is_strobing()) {
                (true, false) => Values::First,
                (true, true) => Values::All,
                (false, _) => Values::Listed(values.into()),
            },
            spare: Mutex::default(),
            growth: if is_usual { growth(rule) } else { rule.reach() },
        }
    }

    /// About the vector operations for each cell.
    pub(in crate::engine) fn cost(&self) -> usize {
        self.plan.cost()
    }

    /// Whether 16 bits tell all totals apart.
    pub(in crate::engine) fn is_short(&self) -> bool {
        let (least, most) = self.rule.totals();
        most - least < u16::MAX.into()
    }

    /// The columns that a window needs beside the cells that are stepped.
    pub(in crate::engine) fn margin(&self) -> i32 {
        self.rule.reach() + self.plan.spare_columns()
    }
}

impl<'a, T: Lane> Sums<'a, T> {
    pub(in crate::engine) fn new(wide: &'a Wide, is_odd: bool) -> Self {
        let (rule, conditions) = (wide.rule, wide.rule.conditions(is_odd));
        let runs = |runs: &[(i64, i64)], own: i32| {
            let run =
                |&(first, last): &(i64, i64)| (T::of(first + i64::from(own)), T::of(last - first));
            runs.iter().map(run).collect()
        };
        Self {
            wide,
            room: wide
                .spare
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .pop()
                .unwrap_or_default(),
            lead: 0,
            taps: Default::default(),
            runs: [
                runs(&conditions.birth, 0),
                runs(&conditions.survival, wide.centre),
            ],
            alive: if rule.is_strobing() && !is_odd { 2 } else { 1 },
            highest: if rule.is_strobing() {
                0
            } else {
                rule.highest()
            },
        }
    }

    /// Takes a window of this width and height. All its cells are in some rows and columns, and `cells`
    /// has just that part.
    #[inline(always)]
    pub(in crate::engine) fn take(
        &mut self,
        (width, height): (usize, usize),
        part: [Range<usize>; 2],
        cells: &[u8],
    ) {
        let Wide { plan, values, .. } = self.wide;
        self.lead = Plan::lead(width);
        // Taps may also lie a little beyond the last row.
        let end = self.lead + (height + 1) * width;
        let words = end * size_of::<T>() / size_of::<u32>();
        if self.room.len() < words {
            self.room.resize(words, 0);
        }
        plan.sum::<T>(
            (bytemuck::cast_slice_mut(&mut self.room[..words]), width),
            part,
            (cells, values),
        );
        for (neighbourhood, taps) in self.taps.iter_mut().enumerate() {
            plan.place_taps(neighbourhood, width, taps);
        }
    }

    /// The way to step cells whose neighbourhoods are upside down, or those whose are not.
    #[inline(always)]
    pub(in crate::engine) fn verdicts(
        &self,
        is_flipped: bool,
    ) -> Verdicts<'_, T, &[FourTaps<T>], &[Run<T>]> {
        self.verdicts_with(
            &self.taps[usize::from(is_flipped)][..],
            [&self.runs[0][..], &self.runs[1][..]],
        )
    }

    /// The same in fixed lengths, if it is a square with one run each, as most rules are.
    #[inline(always)]
    pub(in crate::engine) fn simplest_verdicts(&self) -> Option<SimplestVerdicts<'_, T>> {
        match (&self.taps[0][..], &self.runs[0][..], &self.runs[1][..]) {
            (&[taps], &[birth], &[survival]) => {
                Some(self.verdicts_with([taps], [[birth], [survival]]))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn verdicts_with<Taps, Runs>(
        &self,
        taps: Taps,
        runs: [Runs; 2],
    ) -> Verdicts<'_, T, Taps, Runs> {
        Verdicts {
            sums: bytemuck::cast_slice(&self.room),
            lead: self.lead,
            taps,
            runs,
            alive: self.alive,
            highest: self.highest,
        }
    }
}

impl<T> Drop for Sums<'_, T> {
    fn drop(&mut self) {
        let mut spare = self
            .wide
            .spare
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        spare.push(std::mem::take(&mut self.room));
    }
}

/// A copy of the fields of `Sums`, which a loop can keep in registers.
pub(in crate::engine) struct Verdicts<'a, T, Taps, Runs> {
    sums: &'a [T],
    lead: usize,
    taps: Taps,
    runs: [Runs; 2],
    alive: u8,
    highest: u8,
}

impl<T: Lane, Taps: AsRef<[FourTaps<T>]>, Runs: AsRef<[Run<T>]>> Verdicts<'_, T, Taps, Runs> {
    /// The next states of the cells from this place of the window on.
    #[inline(always)]
    pub(in crate::engine) fn next(&self, states: [u8; LANES], at: usize) -> [u8; LANES] {
        let totals = totals(self.sums, self.lead + at, self.taps.as_ref());
        let (born, survives) = (
            within(totals, self.runs[0].as_ref()),
            within(totals, self.runs[1].as_ref()),
        );
        let (states, one) = (u8x16::new(states), u8x16::splat(1));
        let is_at_most = |states: u8x16, last: u8| states.min(u8x16::splat(last)).cmp_eq(states);
        let is_alive = is_at_most(states - one, u8::from(self.highest == 0));
        let lives = states.cmp_eq(u8x16::ZERO) & born | is_alive & survives;
        let ages = is_at_most(states - one, self.highest.saturating_sub(2))
            & u8x16::splat(mask(self.highest > 1));
        lives
            .blend(u8x16::splat(self.alive), (states + one) & ages)
            .to_array()
    }
}

#[inline(always)]
fn mask(is_true: bool) -> u8 {
    u8::from(is_true).wrapping_neg()
}

#[inline(always)]
fn within<T: Lane>(totals: [T; LANES], runs: &[Run<T>]) -> u8x16 {
    let mut found = u8x16::ZERO;
    for &(first, more) in runs {
        found |= u8x16::new(std::array::from_fn(|lane| {
            mask(totals[lane] - first <= more)
        }));
    }
    found
}

/// The furthest column or row whose weights, with all beyond, are enough for a birth.
fn growth(rule: &Larger) -> i32 {
    let births = [false, true].map(|is_odd| rule.conditions(is_odd).birth.first());
    let Some(least) = births.into_iter().flatten().map(|run| run.0).min() else {
        return 0;
    };
    let (reach, mut beyond) = (rule.reach(), [0; 4]);
    for distance in (1..=reach).rev() {
        for along in -reach..=reach {
            let sides = [
                (distance, along),
                (-distance, along),
                (along, distance),
                (along, -distance),
            ];
            for (sum, (x, y)) in beyond.iter_mut().zip(sides) {
                *sum += i64::from(rule.weight(x, y).max(0));
            }
        }
        if beyond.iter().any(|&sum| sum >= least) {
            return distance;
        }
    }
    0
}
