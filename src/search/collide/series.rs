//! Reactions that take several ships, or give a signal, and the spacings at which they work.
//!
//! A semi-Snark is whole again only after two ships. To find that, each ship is fired at what the one
//! before has left, long after that has settled.

use super::collision::{Collision, RUN_UP, besides};
use super::timetable::Timetable;
use crate::analysis::{Classifier, Lane, Object, common_period, gcd};
use crate::grid::{Budget, Rect};
use crate::pattern::{CellSet, Orientation, Placement};
use crate::search::error::SearchError;

/// What lies between two ships may have so many cells more than the target.
const MOST_EXTRA_CELLS: u128 = 40;
const LONGEST_PERIOD: u64 = 120;
/// A filter repeats after no more ships than this.
const LONGEST_FILTER: i64 = 8;
/// A ship is put in so many generations before its contact.
const LEAD_IN: i64 = 64;
/// A spacing is tried with so many ships, and at least twice those that the reaction takes.
const SHIPS_TRIED: i64 = 6;

/// What the collision's ship leaves of some objects, a time before it came, and one by which all has settled.
fn hit(
    collision: &Collision,
    objects: &[Object],
    classifier: &mut Classifier,
) -> Result<Option<(Vec<Object>, i64, i64)>, SearchError> {
    let area = objects
        .iter()
        .map(Object::extent)
        .reduce(Rect::union)
        .unwrap_or(collision.target.extent());
    let Some(start) = time_before(&collision.ship, area) else {
        return Ok(None);
    };
    let cells = objects
        .iter()
        .chain([&collision.ship])
        .flat_map(|object| object.cells_after(start));
    let fate = classifier.among(
        &collision.centred(cells),
        collision.centred(collision.target.walls()),
    )?;
    let back = Placement::new(Orientation::Identity, collision.centre(), start);
    let left = fate
        .objects()
        .iter()
        .map(|object| object.counted_from_zero().placed(back))
        .collect();
    Ok(fate
        .quiet_from()
        .map(|quiet| (left, start, start + quiet as i64)))
}

/// A time at which the ship has yet to come to any of the area, unless that is very long ago.
fn time_before(ship: &Object, area: Rect) -> Option<i64> {
    let step = ship.step();
    let along = |x: i64, y: i64| x * step.x + y * step.y;
    let corners = |area: Rect| {
        [area.left(), area.right()]
            .into_iter()
            .flat_map(move |x| [area.top(), area.bottom()].map(|y| along(x, y)))
    };
    let nearest = corners(area.grown(2)).min()?;
    let mut times = (0..1024).map(|periods| -RUN_UP - periods * ship.period());
    times.find(|&time| corners(ship.bounds_after(time)).all(|corner| corner < nearest))
}

impl Collision {
    /// The same shot with as many ships as make the target whole again, if no more than `most` do.
    /// Its `objects` and `lifespan` are still those of one ship.
    pub(super) fn with_more_ships(
        &self,
        most: u32,
        classifier: &mut Classifier,
    ) -> Result<Option<Self>, SearchError> {
        let (mut series, mut standing) = (self.clone(), vec![self.target.clone()]);
        (series.leaving, series.senders) = Default::default();
        let (mut period, mut first, mut last) = (self.target.period() as u64, 0, 0);
        for number in 0..most {
            let Some((left, start, end)) = hit(self, &standing, classifier)? else {
                break;
            };
            let (ships, staying): (Vec<_>, Vec<_>) = left
                .into_iter()
                .partition(|object| object.velocity().is_moving());
            let periods = staying.iter().map(|object| object.velocity().period());
            period = common_period(periods.chain([period])).unwrap_or(u64::MAX);
            let population: u128 = staying.iter().map(Object::population).sum();
            let has_missed = ships
                .iter()
                .any(|ship| Lane::of(ship) == Lane::of(&self.ship));
            if period > LONGEST_PERIOD
                || population > self.target.population() + MOST_EXTRA_CELLS
                || staying.is_empty()
                || has_missed
            {
                break;
            }
            (first, last) = (first.min(start), last.max(end));
            series.senders.extend(ships.iter().map(|_| number));
            series.leaving.extend(ships);
            if besides(&self.target, &staying, 0).is_some() {
                series.spacing = ((last - first + LEAD_IN) as u64).next_multiple_of(period) as i64;
                return Ok(Some(Self {
                    ships: number + 1,
                    survives: true,
                    ..series
                }));
            }
            standing = staying;
        }
        Ok(None)
    }

    /// What an oscillator does to a stream that meets it in several of its phases, if it survives each.
    pub(crate) fn as_filter(
        &self,
        spacing: i64,
        classifier: &mut Classifier,
        budget: &Budget,
    ) -> Result<Option<Self>, SearchError> {
        let period = self.target.period();
        let ships = period / gcd(period as u64, spacing as u64) as i64;
        if !(2..=LONGEST_FILTER).contains(&ships) || self.ships > 1 || self.signal.is_some() {
            return Ok(None);
        }
        let mut filter = Self {
            ships: ships as u32,
            spacing,
            is_filter: true,
            ..self.clone()
        };
        for number in 1..ships {
            let target = self.target.placed(Placement::delayed(-number * spacing));
            let outcome = hit(self, std::slice::from_ref(&target), classifier)?;
            let Some(leaving) = outcome.and_then(|(left, _, end)| besides(&target, &left, end))
            else {
                return Ok(None);
            };
            filter.senders.extend(leaving.iter().map(|_| number as u32));
            filter.leaving.extend(leaving);
        }
        Ok(filter.takes(spacing, budget)?.then_some(filter))
    }

    /// Whether a stream of this spacing gives what it should, if each signal is taken out as it comes.
    pub(crate) fn takes(&self, spacing: i64, budget: &Budget) -> Result<bool, SearchError> {
        let rounds = (SHIPS_TRIED / i64::from(self.ships)).max(2);
        let lags = Vec::from_iter((0..rounds * i64::from(self.ships)).map(|place| place * spacing));
        let start = time_before(&self.ship, self.target.extent()).unwrap_or(0) - LEAD_IN;
        let ships = lags
            .iter()
            .flat_map(|lag| self.ship.cells_after(start - lag));
        let mut run = Timetable::new(&self.target.pattern_with(start, ships, budget)?, budget);
        for (signal, lag) in self
            .signal
            .iter()
            .flat_map(|signal| lags.iter().map(move |lag| (signal, lag)))
        {
            run.take_out(signal.time() + lag - start, signal.cells());
        }
        let (end, sent) = (
            lags[lags.len() - 1] + self.end() + LEAD_IN,
            self.sent(&lags),
        );
        let expected = sent
            .iter()
            .map(|(_, ship)| ship)
            .chain([&self.target])
            .flat_map(|object| object.cells_after(end));
        Ok(run.cells_at(end - start)? == Some(CellSet::try_from_cells(expected, budget)?))
    }

    /// The least spacing from which every multiple of the target's period works, up to one that is wide.
    pub(crate) fn least_spacing(&self, budget: &Budget) -> Result<Option<u64>, SearchError> {
        let (period, mut least) = (self.target.period(), None);
        for periods in (1..=(self.end() + LEAD_IN) / period + 1).rev() {
            if !self.takes(periods * period, budget)? {
                break;
            }
            least = Some((periods * period) as u64);
        }
        Ok(least)
    }
}
