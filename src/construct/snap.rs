//! Fits a part that stays put to the streams near it.

use super::part::{Fit, Fits, Misfit, Part, distance};
use super::traffic::{Stream, Traffic};
use super::trial::{WayOut, way_out, works_in};
use crate::analysis::{Classifier, Object};
use crate::grid::{Cell, Rect};
use crate::pattern::{Orientation, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Reaction, Wanted};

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
    stream: usize,
    collision: &'a Collision,
    by: Placement,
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
        let mut near: Vec<&Stream> = traffic.streams.iter().collect();
        near.retain(|stream| off_lane(&stream.ship, pointer) <= self.reach() as f64);
        near.sort_by(|a, b| off_lane(&a.ship, pointer).total_cmp(&off_lane(&b.ship, pointer)));
        let learn = |stream: &&Stream| {
            // Collisions are worked out near the origin, wherever the scene lies.
            let corner = stream.ship.bounds_after(0).top_left();
            let ship = stream
                .ship
                .placed(Placement::shifted((-corner.x, -corner.y)));
            self.learn(stream.ship.key(), || {
                collider.all(&self.object, &ship, &Wanted::SURVIVED)
            })
        };
        let tables: Vec<_> = near.iter().map(learn).collect::<Result<_, _>>()?;
        let is_reflector = tables
            .iter()
            .any(|table| table.iter().any(|it| !it.leaving.is_empty()));
        let is_best_use = |collision: &Collision| collision.leaving.is_empty() != is_reflector;

        let (mut candidates, mut misfits) = (Vec::new(), Vec::new());
        let mut classifier = Classifier::new(collider.rule, &collider.budget);
        for (place, (stream, table)) in near.iter().zip(&tables).enumerate() {
            for (number, collision) in table.iter().enumerate() {
                match timing(collision, stream, collider, &mut classifier)? {
                    None => self.propose(
                        (number, collision),
                        (place, stream),
                        pointer,
                        collider,
                        &mut candidates,
                    ),
                    Some(misfit) if is_best_use(collision) => misfits.push(misfit),
                    Some(_) => {}
                }
            }
        }
        let rank = |it: &Candidate| (!is_best_use(it.collision), it.cost);
        candidates.sort_by(|a, b| {
            rank(a)
                .partial_cmp(&rank(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });

        let (mut all, mut blocked, mut trials) = (Vec::<Fit>::new(), Vec::<Fit>::new(), 0);
        for Candidate {
            key,
            stream,
            collision,
            by,
            ..
        } in &candidates
        {
            if all.len() == MOST_FITS || trials == MOST_TRIALS {
                break;
            }
            if all.iter().any(|fit| fit.key == *key) {
                continue;
            }
            let (stream, collision) = (near[*stream], collision.placed(*by));
            trials += 1;
            let Some(contact) = works_in(&collision, by.delay(), stream, traffic, collider)? else {
                continue;
            };
            let way = way_out(&collision, by.delay(), stream, traffic, collider)?;
            let fit = Fit {
                key: *key,
                collision,
                contact,
                is_blocked: way == WayOut::Blocked,
            };
            match way {
                WayOut::Clear => all.push(fit),
                WayOut::Blocked if blocked.iter().all(|it| it.key != *key) => blocked.push(fit),
                WayOut::Blocked | WayOut::Shut => {}
            }
        }
        blocked.retain(|fit| all.iter().all(|clear| clear.key != fit.key));
        all.append(&mut blocked);
        all.sort_by_key(|fit| (!is_best_use(&fit.collision), fit.is_blocked));
        all.truncate(MOST_FITS);
        let best = all.first().filter(|fit| is_best_use(&fit.collision));
        let misfit = match misfits.into_iter().min_by_key(|misfit| misfit.gravity()) {
            _ if let Some(best) = best => best.is_blocked.then_some(Misfit::Blocked),
            _ if tables.iter().all(|table| table.is_empty()) => Some(Misfit::Fragile),
            Some(misfit) if !candidates.iter().any(|it| is_best_use(it.collision)) => Some(misfit),
            _ => Some(Misfit::NoRoom),
        };
        let misfit = misfit.zip(near.first().map(|stream| stream.ship.species()));
        Ok(Fits { all, misfit })
    }

    /// Adds the places along the stream, within reach, in which the collision would happen.
    fn propose<'a>(
        &self,
        (number, collision): (usize, &'a Collision),
        (place, stream): (usize, &Stream),
        pointer: Cell,
        collider: &Collider,
        candidates: &mut Vec<Candidate<'a>>,
    ) {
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
                    let (cost, key) = (distance + turning, (number, by.orientation()));
                    candidates.push(Candidate {
                        cost,
                        key,
                        stream: place,
                        collision,
                        by,
                    });
                }
            }
        }
    }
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
    let mut gaps: Vec<i64> = stream.gaps().collect();
    gaps.sort_unstable();
    gaps.dedup();
    for gap in gaps {
        let (period, spacing) = (collision.target.period() as u64, gap as u64);
        let is_in_step = spacing.is_multiple_of(period);
        let is_known = is_in_step && collision.repeat_time.is_some_and(|least| least <= spacing);
        // Some parts also work at a few spacings below their repeat time, or in several phases.
        if !is_known && !Reaction::of(collision, &collider.budget)?.works_at(gap, classifier)? {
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
