//! Joins a conduit to the signal that comes out of another part.
//!
//! A signal is at one place only, so there is nothing to slide. The scene is run to see which signals
//! come out near the pointer. If it is idle, the part that stands there is set to work for the trial.

use std::sync::Arc;

use super::cells::cluster_around;
use super::part::{Part, distance};
use super::trial::with_part;
use super::uses::{glider_in, part_in};
use crate::analysis::{Analyser, Key, Object, among_walls, islands, stands_alone};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellSet, Orientation, Pattern};
use crate::rule::Rule;
use crate::search::SearchError;
use crate::search::collide::{Collider, Conduit, RUN_UP, Signal, SignalKind};
use crate::universe::Universe;

/// The generations between looks at the scene. Only where something is astir is each one watched.
const LOOK: u64 = 16;
const LONGEST_WAIT: u64 = 8192;
const MOST_WATCHED: u64 = 1024;
/// With fewer cells than this astir, there are only ships. With more, there is a wreck.
const ASTIR: std::ops::RangeInclusive<u128> = 7..=250;
const MOST_SIGHTINGS: usize = 12;
/// Everything is whole again within so many generations of a signal's being taken out.
const RECOVERY: u64 = 300;
const FEWEST_CELLS: u128 = 8;
const MOST_CELLS: u128 = 500;

impl Part {
    /// The ways to join it to a signal that comes out near the pointer, the nearest first. The scene is at generation 0.
    pub(super) fn attach_to(
        &self,
        scene: &Pattern,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Vec<Conduit>, SearchError> {
        if !self.may_be_conduit(scene) {
            return Ok(Vec::new());
        }
        let area = Rect::from_corners(pointer, pointer).grown(2 * self.reach());
        Ok(self.nearest_first(self.joints_in(scene, area, collider)?, pointer))
    }

    /// The same for a part near the pointer that has nothing to do yet.
    pub(super) fn attach_to_idle(
        &self,
        scene: &Pattern,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Vec<Conduit>, SearchError> {
        let mut joints = Vec::new();
        if self.may_be_conduit(scene) {
            for feed in self.feeds_near(scene, pointer, collider)? {
                let fed = among_walls(scene, scene.cells().try_union(&feed, &collider.budget)?);
                joints.extend(self.attach_to(&fed, pointer, collider)?);
            }
        }
        Ok(self.nearest_first(joints, pointer))
    }

    fn may_be_conduit(&self, scene: &Pattern) -> bool {
        scene.rule() == Rule::LIFE
            && (FEWEST_CELLS..=MOST_CELLS).contains(&self.object.population())
            && !self.is_known_to_send_on()
    }

    fn nearest_first(&self, mut joints: Vec<Conduit>, pointer: Cell) -> Vec<Conduit> {
        let away = |joint: &Conduit| distance(joint.target.pose(0).1.shift(), pointer);
        joints.retain(|joint| away(joint) <= 2.0 * self.reach() as f64);
        joints.sort_by(|a, b| {
            (a.passage.signal.is_none(), away(a))
                .partial_cmp(&(b.passage.signal.is_none(), away(b)))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        joints
    }

    fn conduits_for(
        &self,
        kind: SignalKind,
        collider: &Collider,
    ) -> Result<Arc<[Conduit]>, SearchError> {
        self.conduits.learn(kind, || {
            let shown = self
                .input
                .filter(|signal| signal.kind == kind)
                .map(|signal| collider.conduit(&self.object, signal));
            match shown.transpose()?.flatten() {
                Some(conduit) => Ok(vec![conduit]),
                None => collider.conduits(&self.object, kind),
            }
        })
    }

    fn joints_in(
        &self,
        scene: &Pattern,
        area: Rect,
        collider: &Collider,
    ) -> Result<Vec<Conduit>, SearchError> {
        let budget = &collider.budget.with_threads(1);
        let sightings = sightings(scene, area, budget)?;
        if sightings.is_empty() {
            return Ok(Vec::new());
        }
        let near = among_walls(
            scene,
            scene.cells().try_inside(area.grown(self.size), budget)?,
        );
        let mut standing = Analyser::new().within(budget).objects_in(&near)?;
        standing.retain(|object| !object.velocity().is_moving() && object.is_intact(scene));
        let mut joints = Vec::new();
        for signal in sightings {
            let is_output = |needs_glider| {
                holds_up(
                    scene,
                    Some((signal, needs_glider)),
                    signal.time(),
                    &standing,
                    budget,
                )
            };
            if !is_output(false)? && !is_output(true)? {
                continue;
            }

            for conduit in self.conduits_for(signal.kind, collider)?.iter() {
                for joint in conduit
                    .input
                    .placements_onto(signal)
                    .into_iter()
                    .map(|by| conduit.placed(by))
                {
                    let all = Vec::from_iter(standing.iter().chain([&joint.target]).cloned());
                    let time = joint.passage.signal.map_or(joint.passage.end, Signal::time);
                    if holds_up(
                        &with_part(scene, &joint.target, [], collider)?,
                        joint
                            .passage
                            .signal
                            .map(|it| (it, joint.passage.needs_glider)),
                        time,
                        &all,
                        budget,
                    )? {
                        joints.push(joint);
                    }
                }
            }
        }
        Ok(joints)
    }

    /// The gliders and Herschels, each of which makes the idle part near the pointer give a signal.
    fn feeds_near(
        &self,
        scene: &Pattern,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Vec<CellSet>, SearchError> {
        let budget = &collider.budget;
        let around = |reach| {
            scene
                .cells()
                .inside(Rect::from_corners(pointer, pointer).grown(reach))
        };
        let (near, within) = (around(2 * self.reach()), around(2 * self.reach() + 100));
        let nearest = near
            .iter()
            .take(4 * MOST_CELLS as usize)
            .min_by(|a, b| distance(*a, pointer).total_cmp(&distance(*b, pointer)));
        let Some(nearest) = nearest.filter(|_| within.population() <= 10 * MOST_CELLS) else {
            return Ok(Vec::new());
        };
        let cluster = cluster_around(nearest, &within, budget)?;
        let is_several =
            |cells: Vec<Cell>| cells.len() as u128 <= MOST_CELLS && islands(&cells).len() > 1;
        if !is_several(cluster.iter().collect())
            || !is_several(self.object.list())
            || self
                .conduits_for(SignalKind::Herschel, collider)?
                .is_empty()
        {
            return Ok(Vec::new());
        }
        let (corner, cells) = (
            cluster.bounds().map(Rect::top_left).unwrap_or_default(),
            cluster.moved_to((0, 0))?,
        );
        let key = Key::of_cells(
            "",
            &Vec::from_iter(cells.iter()),
            &[],
            [Orientation::Identity],
        );
        let feeds = self.feeds.learn(key, || {
            let Some(((part, _), glider)) =
                part_in(&Pattern::new(cells.clone()), budget)?.zip(glider_in(Rule::LIFE, budget)?)
            else {
                return Ok(Vec::new());
            };
            // A collision's own time 0 may be any phase of the part.
            let start = |target: &Object| {
                -(RUN_UP / part.period() + 1) * part.period() - target.pose(0).0 as i64
            };
            let conversions = collider.conversions(&part, &glider)?;
            let mut feeds = Vec::from_iter(
                conversions
                    .iter()
                    .map(|it| it.ship.cells_after(start(&it.target)).collect()),
            );
            if feeds.is_empty() {
                let conduits = collider.conduits(&part, SignalKind::Herschel)?;
                let gives = conduits
                    .iter()
                    .filter(|it| it.passage.signal.is_some() && it.target.pose(0).0 == 0);
                feeds.extend(gives.map(|conduit| conduit.input.cells()));
            }
            Ok(feeds)
        })?;
        let placed = |feed: &Vec<Cell>| {
            Ok(CellSet::try_from_cells(
                feed.iter().map(|cell| cell.offset(corner.x, corner.y)),
                budget,
            )?)
        };
        feeds.iter().map(placed).collect()
    }
}

/// The first signals to be seen in the area, each at the first time that it is there.
fn sightings(scene: &Pattern, area: Rect, budget: &Budget) -> Result<Vec<Signal>, SearchError> {
    let in_area = |universe: &Universe| {
        universe
            .try_cells(budget.progress())?
            .try_inside(area, budget)
    };
    let (mut ahead, mut behind) = (
        Universe::within(scene, budget),
        Universe::within(scene, budget),
    );
    let (start, mut signals, mut watched) = (in_area(&ahead)?, Vec::<Signal>::new(), 0);
    let far_side = scene.cells().bounds().map_or(0, |all| {
        all.union(area).width().max(all.union(area).height())
    });
    let mut was_astir = false;
    while ahead.generation()
        < far_side
            .saturating_mul(8)
            .saturating_add(512)
            .min(LONGEST_WAIT)
        && watched < MOST_WATCHED
    {
        ahead.step(LOOK)?;
        let astir = in_area(&ahead)?
            .try_difference(&start, budget)?
            .population();
        if astir > *ASTIR.end() {
            break;
        }
        if !std::mem::replace(&mut was_astir, ASTIR.contains(&astir)) && !was_astir {
            continue;
        }
        behind.step(ahead.generation() - LOOK - behind.generation())?;
        for _ in 0..LOOK {
            behind.step(1)?;
            let cells = Vec::from_iter(in_area(&behind)?.iter());
            let mut seen = Signal::all_in(&cells, behind.generation() as i64);
            seen.retain(|new| signals.iter().all(|old| old.cells() != new.cells()));
            signals.extend(seen);
        }
        watched += LOOK;
    }
    signals.truncate(MOST_SIGHTINGS);
    Ok(signals)
}

/// Whether the signal is there at the time, and all the objects are whole again later if it is taken out whenever it comes.
/// With `true` its first glider is put back.
fn holds_up(
    scene: &Pattern,
    output: Option<(Signal, bool)>,
    time: i64,
    objects: &[Object],
    budget: &Budget,
) -> Result<bool, SearchError> {
    let (mut universe, cells) = (
        Universe::within(scene, budget),
        output.map(|(signal, _)| signal.cells()),
    );
    let glider =
        output.and_then(|(signal, needs_glider)| signal.first_glider().filter(|_| needs_glider));
    let mut taken_at = 0;
    let mut missing = Vec::from_iter(objects);
    universe.step(time.max(0) as u64)?;
    for waited in 0..2 * RECOVERY {
        let now = universe.try_to_pattern(budget.progress())?;
        match cells
            .as_ref()
            .map(|cells| (cells, stands_alone(cells, now.cells())))
        {
            Some((cells, true)) => {
                let rest = now.cells().try_difference(
                    &CellSet::try_from_cells(cells.iter().copied(), budget)?,
                    budget,
                )?;
                universe.load(&among_walls(&now, rest));
                taken_at = waited as i64;
            }
            Some((_, false)) if waited == 0 => return Ok(false),
            _ if let Some((due, cells)) = glider
                && waited as i64 - taken_at == due - time =>
            {
                let more = now
                    .cells()
                    .try_union(&CellSet::try_from_cells(cells, budget)?, budget)?;
                universe.load(&among_walls(&now, more));
            }
            _ => {}
        }
        missing.retain(|object| waited < RECOVERY || !object.is_intact(&now));
        if missing.is_empty() {
            return Ok(waited >= RECOVERY);
        }
        universe.step(1)?;
    }
    Ok(false)
}
