//! Lays a row of devices between two gliders.
//!
//! With every flight of length 0, the row ends somewhere near its start. The rest of the way is shared
//! out among the flights that head in the right directions. Time that is still to be used up takes a cell
//! more out and a cell more back for each 8 generations. That leaves many choices, so some are drawn at
//! random, and the neatest of those that keep clear of everything is taken. The dice are seeded, so
//! the same question always has the same answer.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::device::{Device, Plan, Seat};
use super::ground::{FOR_EVER, Flight, Ground};
use crate::analysis::gcd;
use crate::construct::glider::{Glider, HEADINGS};
use crate::grid::{Cell, Rect};

/// When the first glider may come to the goal. Its *lateness* counts from the goal's own time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    Any,
    /// Its lateness is a multiple of the first number, and from the second to the third.
    Every(i64, i64, i64),
    /// It is late, by as little as can be.
    Late,
}

/// What a row has to do.
#[derive(Clone)]
pub(super) struct Task<'a> {
    pub(super) start: Glider,
    pub(super) goal: Glider,
    pub(super) timing: Timing,
    /// The gliders are multiples of so many generations apart. It is 0 for a single one.
    pub(super) every: i64,
    /// The cells for which they have flown before the start, and go on after the goal.
    pub(super) before: i64,
    pub(super) after: i64,
    pub(super) ground: &'a Ground,
    /// A device that stands already.
    pub(super) standing: Option<Seat<'a>>,
    /// Other lanes that are in use, each with what `every` is for that.
    pub(super) lanes: Vec<(Flight, i64)>,
    /// All must lie in here.
    pub(super) area: Rect,
}

/// Devices that are in place, and the flights to each and from the last.
#[derive(Clone)]
pub(super) struct Layout<'a> {
    pub(super) seats: Vec<Seat<'a>>,
    pub(super) flights: Vec<Flight>,
    pub(super) lateness: i64,
    /// Around all of it.
    pub(super) bounds: Rect,
}

/// Where the glider is after the plan has taken it.
pub(super) fn through(glider: Glider, plan: &Plan, is_mirrored: bool) -> Glider {
    plan.outputs[0].placed(plan.input.placement_onto(glider, is_mirrored))
}

impl Timing {
    /// The pairs of cells to add to a row of this lateness, if any number will do.
    fn slack(self, lateness: i64) -> Option<i64> {
        match self {
            Self::Any => Some(0),
            Self::Late => Some((8 - lateness).max(0) / 8),
            Self::Every(period, least, most) => {
                let first = -(-lateness.max(least)).div_euclid(period) * period;
                let mut times = (0..8)
                    .map(|more| first + more * period)
                    .take_while(|&time| time <= most);
                times
                    .find(|time| (time - lateness) % 8 == 0)
                    .map(|time| (time - lateness) / 8)
            }
        }
    }
}

impl<'a> Task<'a> {
    /// Whether a row that sends out this glider has the heading, the colour and the time modulo 8 of the goal.
    pub(super) fn is_within_reach(&self, end: Glider) -> bool {
        let (dx, dy) = (self.goal.at.x - end.at.x, self.goal.at.y - end.at.y);
        let lateness = end.time + 4 * dx - self.goal.time;
        let is_in_step = match self.timing {
            Timing::Every(period, ..) => lateness % gcd(period as u64, 8) as i64 == 0,
            Timing::Any | Timing::Late => true,
        };
        end.heading == self.goal.heading && (dx + dy) % 2 == 0 && is_in_step
    }

    /// The best of so many tries with these devices, each of which may be mirrored.
    pub(super) fn lay_out(&self, row: &[(&'a Device, bool)], tries: u32) -> Option<Layout<'a>> {
        let mut gliders = vec![self.start];
        for &(device, is_mirrored) in row {
            gliders.push(through(
                gliders[gliders.len() - 1],
                &device.plan,
                is_mirrored,
            ));
        }
        let (mut dice, mut best) = (Dice(Xoshiro256PlusPlus::seed_from_u64(0)), None::<Layout>);
        let distance = self
            .start
            .at
            .x
            .abs_diff(self.goal.at.x)
            .max(self.start.at.y.abs_diff(self.goal.at.y)) as i64;
        for turn in 0..tries {
            // Most tries keep the flights short. Some go far enough to get round anything.
            let spread = [0, 8, 16, 32, 8, 64, 16, distance + 200][turn as usize % 8];
            let mut own = Dice(Xoshiro256PlusPlus::seed_from_u64(dice.0.next_u64()));
            let Some((lengths, lateness)) = self.lengths(&gliders, spread, &mut own) else {
                continue;
            };
            let layout = self.placed(row, &lengths, lateness);
            if best
                .as_ref()
                .is_none_or(|best| self.score(&layout) < self.score(best))
                && self.is_clear(&layout)
            {
                best = Some(layout);
            }
        }
        best
    }

    /// The lower the better.
    pub(super) fn score(&self, layout: &Layout) -> (i64, u128) {
        let is_in_a_hurry = matches!(self.timing, Timing::Any | Timing::Late);
        (
            if is_in_a_hurry { layout.lateness } else { 0 },
            layout.bounds.area(),
        )
    }

    /// A length for each flight, with which the row ends at the goal, and its lateness.
    fn lengths(&self, gliders: &[Glider], spread: i64, dice: &mut Dice) -> Option<(Vec<i64>, i64)> {
        let mut lengths = Vec::from_iter(
            gliders
                .iter()
                .map(|_| dice.up_to(spread) * dice.up_to(2).min(1)),
        );
        let flights = |heading: Cell| {
            Vec::from_iter((0..gliders.len()).filter(|&place| gliders[place].heading == heading))
        };
        let (end, axes) = (
            gliders[gliders.len() - 1],
            [[HEADINGS[0], HEADINGS[1]], [HEADINGS[2], HEADINGS[3]]]
                .map(|axis| (axis[0], axis.map(flights))),
        );
        for (heading, [forth, back]) in &axes {
            let total = |places: &[usize]| places.iter().map(|&place| lengths[place]).sum::<i64>();
            let way = ((self.goal.at.x - end.at.x) * heading.x
                + (self.goal.at.y - end.at.y) * heading.y)
                / 2;
            let missing = way - total(forth) + total(back);
            let (longer, shorter, mut missing) = if missing > 0 {
                (forth, back, missing)
            } else {
                (back, forth, -missing)
            };
            for &place in shorter.iter().filter(|_| longer.is_empty()) {
                let cut = missing.min(lengths[place]);
                (lengths[place], missing) = (lengths[place] - cut, missing - cut);
            }
            dice.share(missing, longer, &mut lengths)?;
        }
        let lateness = end.time + 4 * lengths.iter().sum::<i64>() - self.goal.time;
        let slack = self.timing.slack(lateness)?;
        let mut shares = [0; 2];
        let can_stretch = |axis: &usize| axes[*axis].1.iter().all(|places| !places.is_empty());
        dice.share(
            slack,
            &Vec::from_iter((0..2).filter(can_stretch)),
            &mut shares,
        )?;
        for (places, share) in axes
            .iter()
            .zip(shares)
            .flat_map(|((_, both), share)| both.iter().map(move |places| (places, share)))
        {
            dice.share(share, places, &mut lengths)?;
        }
        Some((lengths, lateness + 8 * slack))
    }

    fn placed(&self, row: &[(&'a Device, bool)], lengths: &[i64], lateness: i64) -> Layout<'a> {
        let (mut seats, mut flights) = (
            Vec::new(),
            vec![Flight {
                glider: self.start,
                length: lengths[0],
            }],
        );
        for (&(device, is_mirrored), &length) in row.iter().zip(&lengths[1..]) {
            let last = flights[flights.len() - 1];
            let seat = device.seat(last.glider.flown(last.length), is_mirrored);
            flights.push(Flight {
                glider: seat.output(0),
                length,
            });
            seats.push(seat);
        }
        let ends = Rect::from_corners(self.start.at, self.goal.at);
        let bounds = seats
            .iter()
            .chain(&self.standing)
            .map(|seat| seat.bounds())
            .fold(ends, Rect::union);
        Layout {
            seats,
            flights,
            lateness,
            bounds,
        }
    }

    fn is_clear(&self, layout: &Layout) -> bool {
        let (seats, mut lanes) = (&layout.seats, layout.flights.clone());
        lanes[0] = Flight {
            glider: self.start.flown(-self.before),
            length: lanes[0].length + self.before,
        };
        lanes[seats.len()].length = (lanes[seats.len()].length + self.after).min(FOR_EVER);
        let is_in_the_way = |flight: &Flight| {
            self.ground.touches(Cell::default(), flight.slab())
                || self.standing.is_some_and(|seat| seat.blocks(*flight))
        };
        let seat_fits = |(place, seat): (usize, &Seat)| {
            !seats[..place]
                .iter()
                .chain(&self.standing)
                .any(|other| seat.overlaps(*other))
                && !lanes
                    .iter()
                    .chain(self.lanes.iter().map(|(lane, _)| lane))
                    .any(|&lane| seat.blocks(lane))
                && !seat.meets(self.ground, Cell::default())
        };
        let lane_fits = |(place, lane): (usize, &Flight)| {
            let own = lanes[..place].iter().map(|&other| (other, self.every));
            let mut others = own.chain(self.lanes.iter().copied().filter(|&(_, every)| every > 0));
            !others.any(|(other, every)| {
                every > 0 && lane.clashes(other, gcd(every as u64, self.every as u64) as i64)
            })
        };
        self.area.encloses(layout.bounds)
            && !layout.flights.iter().any(is_in_the_way)
            && lanes.iter().enumerate().all(lane_fits)
            && seats.iter().enumerate().all(seat_fits)
    }
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn up_to(&mut self, most: i64) -> i64 {
        (self.0.next_u64() % (most as u64 + 1)) as i64
    }

    /// Shares an amount out among some places. Often one gets it all, or each the same.
    fn share(&mut self, amount: i64, places: &[usize], totals: &mut [i64]) -> Option<()> {
        let (first, mut left) = (self.up_to(places.len() as i64) as usize, amount);
        for turn in 0..places.len() {
            let rest = (places.len() - turn) as i64;
            let part = match self.up_to(2) {
                _ if rest == 1 => left,
                0 => left,
                1 => left / rest,
                _ => self.up_to(left),
            };
            totals[places[(first + turn) % places.len()]] += part;
            left -= part;
        }
        (left == 0).then_some(())
    }
}

/// Every way to mirror so many devices.
pub(super) fn mirrorings(count: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1_u32 << count).map(move |bits| (0..count).map(|place| bits >> place & 1 == 1).collect())
}
