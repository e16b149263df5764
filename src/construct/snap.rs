//! Fits a part that stays put to the streams near it.

use std::collections::BTreeSet;

use super::part::{Fit, Fits, Misfit, Part, distance};
use super::traffic::{Stream, Traffic};
use super::trial::{Trial, WayOut};
use super::uses::survived_by;
use crate::analysis::{Classifier, Object};
use crate::grid::{Cell, Rect};
use crate::pattern::{Orientation, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Reaction};

/// A part jumps by at most half its size and so many cells.
const REACH: u64 = 8;

/// Ships are watched from this far beyond the places to which the part may jump.
const MARGIN: u64 = 16;

/// A turn from the way that it is held counts as this much distance.
const COST_OF_TURNING: f64 = 3.0;

const MOST_FITS: usize = 12;

/// The most places that are tried by running the scene.
const MOST_TRIALS: usize = 96;

struct Candidate<'a> {
    cost: f64,
    key: (usize, Orientation),
    usable: &'a Use<'a>,
    by: Placement,
}

/// A collision, as it would go with a stream.
struct Use<'a> {
    /// Its place in the part's table.
    number: usize,
    stream: &'a Stream,
    collision: Collision,
    misfit: Option<Misfit>,
}

impl<'a> Candidate<'a> {
    fn trial(&self, traffic: &'a Traffic, collider: &'a Collider) -> Trial<'a> {
        Trial {
            collision: self.usable.collision.placed(self.by),
            contact: self.by.delay(),
            stream: self.usable.stream,
            traffic,
            collider,
        }
    }
}

impl Part {
    /// The area whose traffic matters while it is held here.
    pub fn surroundings(&self, pointer: Cell) -> Rect {
        Rect::from_corners(pointer, pointer).grown(2 * self.reach() + MARGIN)
    }

    /// How far it may jump from the pointer.
    pub fn reach(&self) -> u64 {
        self.size / 2 + REACH
    }

    /// The places near the pointer in which it survives a stream. Those in which it sends ships on
    /// come before those in which it eats them, and those whose ships get away come first of all.
    pub fn fit_to(
        &self,
        traffic: &Traffic,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Fits, SearchError> {
        self.fit_where(|_| true, traffic, pointer, collider)
    }

    /// Its use just where it lies, if it has one. The traffic is that of the scene without it.
    pub(super) fn fit_in_place(
        &self,
        traffic: &Traffic,
        place: Cell,
        collider: &Collider,
    ) -> Result<Option<Fit>, SearchError> {
        let sorted = |cells: &mut dyn Iterator<Item = Cell>| BTreeSet::from_iter(cells);
        let own = sorted(
            &mut self
                .object
                .cells_after(0)
                .map(|cell| cell.offset(place.x, place.y)),
        );
        let is_here = |target: &Object| {
            target.cells_after(0).all(|cell| own.contains(&cell))
                && sorted(&mut target.cells_after(0)) == own
        };
        Ok(self
            .fit_where(is_here, traffic, place, collider)?
            .all
            .into_iter()
            .next())
    }

    fn fit_where(
        &self,
        is_allowed: impl Fn(&Object) -> bool,
        traffic: &Traffic,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Fits, SearchError> {
        let mut near: Vec<&Stream> = traffic.streams.iter().collect();
        near.retain(|stream| off_lane(&stream.ship, pointer) <= self.reach() as f64);
        near.sort_by(|a, b| off_lane(&a.ship, pointer).total_cmp(&off_lane(&b.ship, pointer)));
        let mut uses = Vec::new();
        for stream in &near {
            uses.extend(self.uses_with(stream, collider)?);
        }
        let is_reflector = uses.iter().any(|it| it.collision.sends_on());
        let is_best_use = |collision: &Collision| collision.sends_on() == is_reflector;
        let mut candidates = Vec::new();
        for usable in uses.iter().filter(|it| it.misfit.is_none()) {
            self.propose(usable, pointer, collider, &mut candidates);
        }
        candidates.retain(|it| is_allowed(&it.usable.collision.target.placed(it.by)));
        let rank = |it: &Candidate| {
            (
                !is_best_use(&it.usable.collision),
                merely_passes(&it.usable.collision),
                it.usable.collision.ships,
                it.cost,
            )
        };
        candidates.sort_by(|a, b| {
            rank(a)
                .partial_cmp(&rank(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });

        let (mut all, is_cut_short) = tried(&candidates, traffic, collider)?;
        all.sort_by_key(|fit| (!is_best_use(&fit.collision), fit.is_blocked));
        all.splice(..0, closing(&candidates, traffic, collider)?);
        all.truncate(MOST_FITS);
        let best = all.first().filter(|fit| is_best_use(&fit.collision));
        let misfits = uses
            .iter()
            .filter(|it| is_best_use(&it.collision))
            .filter_map(|it| it.misfit);
        let misfit = match misfits.min_by_key(|misfit| misfit.gravity()) {
            _ if let Some(best) = best => best.is_blocked.then_some(Misfit::Blocked),
            _ if uses.is_empty() => Some(Misfit::Fragile),
            Some(misfit)
                if !candidates
                    .iter()
                    .any(|it| is_best_use(&it.usable.collision)) =>
            {
                Some(misfit)
            }
            _ => Some(Misfit::NoRoom),
        };
        let is_cut_short = is_cut_short && best.is_none();
        Ok(Fits {
            all,
            misfit: misfit.zip(near.first().map(|stream| stream.ship.species())),
            is_cut_short,
        })
    }

    /// Each collision with the stream's ships that it survives, and whether it takes all of them.
    fn uses_with<'a>(
        &self,
        stream: &'a Stream,
        collider: &Collider,
    ) -> Result<Vec<Use<'a>>, SearchError> {
        // Collisions are worked out near the origin, wherever the scene lies.
        let corner = stream.ship.bounds_after(0).top_left();
        let ship = stream
            .ship
            .placed(Placement::shifted((-corner.x, -corner.y)));
        let table = self.collisions.learn(stream.ship.key(), || {
            survived_by(&self.object, &ship, collider)
        })?;
        let (mut classifier, mut uses) =
            (Classifier::new(collider.rule, &collider.budget), Vec::new());
        for (number, collision) in table.iter().enumerate() {
            let misfit = timing(collision, stream, collider, &mut classifier)?;
            let filter = match (misfit, &stream.gaps()[..]) {
                (Some(Misfit::OutOfStep { .. }), &[gap]) => {
                    collision.as_filter(gap, &mut classifier, &collider.budget)?
                }
                _ => None,
            };
            let misfit = misfit.filter(|_| filter.is_none());
            uses.push(Use {
                number,
                stream,
                collision: filter.unwrap_or_else(|| collision.clone()),
                misfit,
            });
        }
        Ok(uses)
    }

    /// Adds the places along the stream, within reach, in which the collision would happen.
    fn propose<'a>(
        &self,
        usable: &'a Use<'a>,
        pointer: Cell,
        collider: &Collider,
        candidates: &mut Vec<Candidate<'a>>,
    ) {
        let Use {
            number,
            stream,
            collision,
            ..
        } = usable;
        let (ship, reach) = (&stream.ship, self.reach() as i64);
        for onto in collision.ship.placements_onto(ship, &collider.orientations) {
            let nearest = periods_until(ship, onto.shift(), pointer);
            for by in (nearest - reach..=nearest + reach)
                .map(|periods| onto.then(ship.self_placement(periods)))
            {
                let is_still_to_come = stream.lags.last().is_some_and(|lag| by.delay() + lag >= 0);
                let distance = distance(by.shift(), pointer);
                if is_still_to_come && distance <= reach as f64 {
                    let turning = if by.orientation() == Orientation::Identity {
                        0.0
                    } else {
                        COST_OF_TURNING
                    };
                    let (cost, key) = (distance + turning, (*number, by.orientation()));
                    candidates.push(Candidate {
                        cost,
                        key,
                        usable,
                        by,
                    });
                }
            }
        }
    }
}

/// Whether the ship only brushes the part, and goes on as it was heading.
fn merely_passes(collision: &Collision) -> bool {
    collision.ships == 1 && collision.signal.is_none() && collision.angles() == [0]
}

/// For each use the best place in which it works, and whether some places were left untried.
fn tried(
    candidates: &[Candidate],
    traffic: &Traffic,
    collider: &Collider,
) -> Result<(Vec<Fit>, bool), SearchError> {
    let (mut all, mut blocked, mut trials) = (Vec::<Fit>::new(), Vec::<Fit>::new(), 0);
    for candidate in candidates {
        let key = candidate.key;
        if all.len() == MOST_FITS || trials == MOST_TRIALS {
            break;
        }
        if all.iter().any(|fit| fit.key == key) {
            continue;
        }
        trials += 1;
        let trial = candidate.trial(traffic, collider);
        let Some(contact) = trial.first_contact()? else {
            continue;
        };
        let way = trial.way_out()?;
        let is_blocked = way == WayOut::Blocked;
        if way == WayOut::Shut || is_blocked && blocked.iter().any(|it| it.key == key) {
            continue;
        }
        let fit = Fit {
            key,
            contact,
            contact_of_known_ship: trial.contact,
            is_blocked,
            exits: trial.exits(is_blocked)?,
            loop_period: None,
            collision: trial.collision,
        };
        if is_blocked {
            blocked.push(fit)
        } else {
            all.push(fit)
        }
    }
    blocked.retain(|fit| all.iter().all(|clear| clear.key != fit.key));
    all.append(&mut blocked);
    Ok((all, trials == MOST_TRIALS))
}

/// The nearest place from which a ship comes back to the part, again and again.
fn closing(
    candidates: &[Candidate],
    traffic: &Traffic,
    collider: &Collider,
) -> Result<Option<Fit>, SearchError> {
    let may_close = |it: &&Candidate| {
        it.usable.collision.leaving.len() == 1
            && it.usable.collision.ships == 1
            && it.usable.stream.is_finite(traffic)
    };
    for candidate in candidates.iter().filter(may_close).take(4 * MOST_TRIALS) {
        let key = candidate.key;
        let trial = candidate.trial(traffic, collider);
        if let Some(period) = trial.loop_period()? {
            let (key, contact) = ((usize::MAX, key.1), trial.contact + trial.lags()[0]);
            return Ok(Some(Fit {
                key,
                contact,
                contact_of_known_ship: trial.contact,
                is_blocked: false,
                exits: Vec::new(),
                loop_period: Some(period),
                collision: trial.collision,
            }));
        }
    }
    Ok(None)
}

impl Misfit {
    /// Of several reasons, the one that is nearest to working is told.
    fn gravity(self) -> u64 {
        match self {
            Self::TooSlow { repeat_time, .. } => repeat_time,
            _ => u64::MAX,
        }
    }
}

/// The periods in which the ship's motion takes one cell as near as it gets to another.
fn periods_until(ship: &Object, from: Cell, to: Cell) -> i64 {
    let [dx, dy] = [ship.step().x, ship.step().y].map(|step| step as f64);
    let [right, down] =
        [to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y)].map(|way| way as f64);
    ((right * dx + down * dy) / (dx * dx + dy * dy)).round() as i64
}

/// How far the cell is from the ship's lane.
fn off_lane(ship: &Object, cell: Cell) -> f64 {
    let time = periods_until(ship, ship.bounds_after(0).centre(), cell) * ship.period();
    distance(ship.bounds_after(time).centre(), cell)
}

/// Why the collision cannot be had with every ship of the stream, if it cannot.
fn timing(
    collision: &Collision,
    stream: &Stream,
    collider: &Collider,
    classifier: &mut Classifier,
) -> Result<Option<Misfit>, SearchError> {
    for gap in stream.gaps() {
        let (period, spacing) = (collision.target.period() as u64, gap as u64);
        let is_in_step = spacing.is_multiple_of(period);
        let is_known = is_in_step && collision.repeat_time.is_some_and(|least| least <= spacing);
        // Some parts also work at a few spacings below their repeat time, or in several phases.
        let mut works = || match collision.ships > 1 || collision.signal.is_some() {
            true => collision.takes(gap, &collider.budget),
            false => Reaction::of(collision, &collider.budget)?.works_at(gap, classifier),
        };
        if !is_known && !works()? {
            return Ok(Some(match collision.repeat_time {
                None => Misfit::Backfires,
                Some(repeat_time) if repeat_time > spacing => Misfit::TooSlow {
                    repeat_time,
                    spacing,
                },
                Some(_) => Misfit::OutOfStep { period, spacing },
            }));
        }
    }
    Ok(None)
}
