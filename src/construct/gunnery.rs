//! Aims a gun at what lies ahead of it: a part that takes its ships, or a stream that they cancel.
//!
//! The gun keeps the heading that it is held with. A collision says which lane and time its ships must
//! have, and so where it must stand and in which phase.

use std::sync::Arc;

use super::cells::{cells_of, cluster_around};
use super::part::{Part, distance};
use super::preview::{Horizon, Outcome, Route, preview};
use super::traffic::Traffic;
use super::uses::part_in;
use crate::analysis::{Analyser, Emitter, Fan, Key, Kind, Object, among_walls};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellMap, Orientation, Pattern, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Wanted};
use crate::universe::advanced;

/// How far a gun may jump from the pointer, and how far to the side of its lane a target may be.
const REACH: i64 = 12;
/// Streams are looked for this far ahead, and objects this far.
const RANGE_FOR_STREAMS: i64 = 96;
const RANGE: u64 = 2000;
const WIDEST_TARGET: u64 = 64;
const MOST_TRIALS: usize = 8;
const MOST_SHOTS: usize = 4;
const COST_OF_MIRRORING: f64 = 3.0;

/// A gun that is held by the cell (0, 0).
pub struct Battery {
    cells: Pattern,
    period: i64,
    /// One of its ships, which remembers their collisions.
    pub(super) ship: Part,
    /// A time at which that ship is just outside the gun.
    fired: i64,
}

/// What a gun is aimed at, and what becomes of that.
pub enum Target {
    /// It takes the ships.
    Part(Box<Collision>),
    /// The first ship clears it away.
    Obstacle,
    Stream,
}

/// A place for the gun.
pub struct Shot {
    pub(super) key: (usize, Orientation),
    pub(super) placement: Placement,
    pub(super) phase: u64,
    pub(super) cells: CellMap,
    /// Its ship, from the gun to the contact.
    pub(super) flight: (Object, i64, i64),
    pub target: Target,
    /// That of the whole scene.
    pub outcome: Outcome,
}

impl Battery {
    /// `None` unless the emitter, which the pattern is, is a gun.
    pub(super) fn of(pattern: &Pattern, gun: &Emitter, budget: &Budget) -> Option<Self> {
        let period = Some(gun.velocity().period()).filter(|_| gun.kind() == Kind::Gun)?;
        let time = gun.loops_from(gun.body()) + 2 * period + 64;
        let later = pattern
            .clone()
            .with_map(advanced(pattern.clone(), time, budget).ok()?)
            .with_generation(time);
        let ship = Analyser::new()
            .within(budget)
            .ships_near(&later, gun.body(), 1)
            .ok()?
            .pop()?
            .counted_from_zero();
        let is_out = |&time: &i64| ship.bounds_after(time).gap(gun.body()) > 0;
        let fired = (0..=time as i64)
            .rev()
            .step_by(ship.period() as usize)
            .take_while(is_out)
            .last()?;
        Some(Self {
            cells: pattern.clone(),
            period: period as i64,
            ship: Part::new(ship),
            fired,
        })
    }

    /// The places near the pointer from which its stream does something of use. The scene is at generation 0.
    pub(super) fn aim(
        &self,
        scene: &Pattern,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Vec<Shot>, SearchError> {
        let mut candidates = Vec::new();
        let ship = self.ship.object.placed(Placement::shifted(pointer));
        if let Some(object) = object_ahead(&ship, self.fired, scene, &collider.budget)? {
            let table = self.table(&object, &Wanted::SURVIVED, collider)?;
            let mut useful = Vec::from_iter(table.iter().enumerate());
            useful.sort_by_key(|(_, collision)| !collision.sends_on());
            for (number, collision) in useful {
                let placements = collision
                    .target
                    .placements_onto(&object, &collider.orientations);
                candidates.extend(placements.into_iter().flat_map(|by| {
                    self.places(number, collision.placed(by), by.delay(), pointer, collider)
                }));
            }
        }
        let (muzzle, step) = (ship.bounds_after(self.fired).centre(), ship.step());
        let area = Rect::from_corners(
            muzzle,
            muzzle.offset(
                step.x.signum() * RANGE_FOR_STREAMS,
                step.y.signum() * RANGE_FOR_STREAMS,
            ),
        )
        .grown(REACH as u64);
        for stream in Traffic::through(scene, area, &collider.budget.with_threads(1))?.streams {
            let is_in_step = matches!(stream.gaps()[..], [gap] if gap % self.period == 0 || self.period % gap == 0);
            for (number, collision) in self
                .table(&stream.ship, &Wanted::default(), collider)?
                .iter()
                .enumerate()
                .filter(|_| is_in_step)
            {
                for onto in collision
                    .target
                    .placements_onto(&stream.ship, &collider.orientations)
                {
                    let periods = stream.stretch.0 / stream.ship.period()
                        ..stream.stretch.1 / stream.ship.period();
                    let placements = periods.map(|periods| {
                        onto.then(
                            stream
                                .ship
                                .self_placement(periods - onto.delay() / stream.ship.period()),
                        )
                    });
                    let placements = placements
                        .filter(|by| by.orientation().apply(collision.ship.step()) == step);
                    candidates.extend(placements.flat_map(|by| {
                        self.places(number, collision.placed(by), by.delay(), pointer, collider)
                    }));
                }
            }
        }
        candidates.sort_by(|a, b| {
            a.rank()
                .partial_cmp(&b.rank())
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let (mut shots, mut trials) = (Vec::<Shot>::new(), 0);
        for candidate in candidates {
            if trials < MOST_TRIALS
                && shots.len() < MOST_SHOTS
                && shots.iter().all(|shot| shot.key != candidate.key)
            {
                trials += 1;
                shots.extend(self.tried(candidate, scene, &collider.budget)?);
            }
        }
        Ok(shots)
    }

    /// The collisions with a target that are wanted. If there are none, or it moves, those that leave nothing.
    fn table(
        &self,
        target: &Object,
        wanted: &Wanted,
        collider: &Collider,
    ) -> Result<Arc<[Collision]>, SearchError> {
        let centred = |object: &Object| {
            let Cell { x, y } = object.bounds_after(0).centre();
            object.placed(Placement::shifted((-x, -y)))
        };
        let all = |wanted: &Wanted| {
            Ok::<_, SearchError>(
                collider
                    .all(&centred(target), &centred(&self.ship.object), wanted)?
                    .0,
            )
        };
        let key = Key::of_cells(
            "",
            &Vec::from_iter(target.cells_after(0)),
            &[],
            [Orientation::Identity],
        );
        self.ship.collisions.learn(
            if target.velocity().is_moving() {
                target.key()
            } else {
                key
            },
            || {
                let survived = if wanted.survives {
                    all(wanted)?
                } else {
                    Vec::new()
                };
                if survived.is_empty() {
                    all(&Wanted {
                        makes: Some(Vec::new()),
                        ..Wanted::default()
                    })
                } else {
                    Ok(survived)
                }
            },
        )
    }

    /// The two mirror images of the gun that fire the collision's ship, as near to the pointer as they get.
    fn places(
        &self,
        number: usize,
        collision: Collision,
        contact: i64,
        pointer: Cell,
        collider: &Collider,
    ) -> Vec<Candidate> {
        let (ship, step) = (&collision.ship, collision.ship.step());
        let placements = self
            .ship
            .object
            .placements_onto(ship, &collider.orientations)
            .into_iter()
            .filter(|_| step == self.ship.object.step());
        let nearest = placements.map(|onto| {
            let (right, down) = (pointer.x - onto.shift().x, pointer.y - onto.shift().y);
            onto.then(ship.self_placement(
                (right * step.x + down * step.y) / (step.x * step.x + step.y * step.y),
            ))
        });
        let candidate = |by: Placement| {
            let mirroring = if by.orientation() == Orientation::Identity {
                0.0
            } else {
                COST_OF_MIRRORING
            };
            let (key, cost) = (
                (
                    2 * number + usize::from(collision.survives),
                    by.orientation(),
                ),
                distance(by.shift(), pointer) + mirroring,
            );
            Candidate {
                key,
                cost,
                by,
                contact,
                collision: collision.clone(),
            }
        };
        nearest
            .filter(|by| {
                distance(by.shift(), pointer) <= REACH as f64 && self.fired + by.delay() < contact
            })
            .map(candidate)
            .collect()
    }

    /// The place, if the whole scene then repeats, with the gun and all that it was not aimed at as they are now.
    fn tried(
        &self,
        Candidate {
            key,
            by,
            contact,
            collision,
            ..
        }: Candidate,
        scene: &Pattern,
        budget: &Budget,
    ) -> Result<Option<Shot>, SearchError> {
        let (phase, Cell { x, y }) = ((-by.delay()).rem_euclid(self.period) as u64, by.shift());
        let oriented = self
            .cells
            .clone()
            .with_map(self.cells.map().try_oriented(by.orientation(), budget)?);
        let cells = advanced(oriented, phase, budget)?.translated(x, y)?;
        let (ghost, outcome) = preview(
            scene,
            [cells.clone(), scene.map().try_overlaid(&cells, budget)?],
            Horizon::Settled,
            budget,
        )?;
        let Outcome::Meeting { whole, routes, .. } = &outcome else {
            return Ok(None);
        };
        let site = collision
            .ship
            .bounds_after(contact)
            .union(collision.target.bounds_after(contact))
            .grown(REACH as u64);
        let analyser = Analyser::new().within(budget);
        let before = among_walls(
            scene,
            scene
                .cells()
                .try_union(cells.live(), budget)?
                .try_outside(site, budget)?,
        );
        let staying = before
            .cells()
            .try_difference(&cells_of(&analyser.ships_in(&before)?, budget)?, budget)?;
        let goes_on = routes.iter().any(|&(route, velocity)| {
            matches!(route, Route::NewStream) && velocity == collision.ship.velocity()
        });
        let debris = analyser.objects_in(&among_walls(scene, ghost.try_inside(site, budget)?))?;
        let works = match collision.survives {
            true => !goes_on || collision.angles().contains(&0),
            false => debris.iter().all(|object| object.velocity().is_moving()),
        };
        if !works
            || matches!(whole.kind(), Kind::Unknown | Kind::Dies)
            || !staying.try_difference(&ghost, budget)?.is_empty()
        {
            return Ok(None);
        }
        let flight = (collision.ship.clone(), self.fired + by.delay(), contact);
        let target = match (collision.survives, collision.target.velocity().is_moving()) {
            (true, _) => Target::Part(Box::new(collision)),
            (false, true) => Target::Stream,
            (false, false) => Target::Obstacle,
        };
        Ok(Some(Shot {
            key,
            placement: by,
            phase,
            cells,
            flight,
            target,
            outcome,
        }))
    }
}

struct Candidate {
    key: (usize, Orientation),
    cost: f64,
    by: Placement,
    contact: i64,
    collision: Collision,
}

impl Candidate {
    /// The lower the better.
    fn rank(&self) -> (bool, bool, f64) {
        let is_obstacle = !self.collision.survives && !self.collision.target.velocity().is_moving();
        (is_obstacle, !self.collision.sends_on(), self.cost)
    }
}

/// The first thing that stays put near the lane of the ship, from a time on, with its neighbours.
fn object_ahead(
    ship: &Object,
    time: i64,
    scene: &Pattern,
    budget: &Budget,
) -> Result<Option<Object>, SearchError> {
    let (start, step) = (ship.bounds_after(time), ship.step());
    let within = among_walls(scene, scene.cells().try_inside(start.grown(RANGE), budget)?);
    let lane = Fan::new(start.grown(REACH as u64 / 2), [(step.x, step.y)]);
    let is_staying = |&cell: &Cell| {
        let near = among_walls(
            scene,
            within
                .cells()
                .inside(Rect::from_corners(cell, cell).grown(8)),
        );
        Analyser::new()
            .within(budget)
            .ships_in(&near)
            .is_ok_and(|ships| ships.iter().all(|ship| !ship.list().contains(&cell)))
    };
    let Some(cell) = lane.find(within.cells(), budget, |cell| is_staying(&cell))? else {
        return Ok(None);
    };
    let near = within
        .cells()
        .try_inside(Rect::from_corners(cell, cell).grown(WIDEST_TARGET), budget)?;
    let cluster = cluster_around(cell, &near, budget)?.translated(-cell.x, -cell.y)?;
    let part = part_in(&Pattern::new(cluster).with_rule(scene.rule()), budget)?;
    Ok(part.map(|(object, _)| object.placed(Placement::shifted(cell))))
}
