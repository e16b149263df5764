//! The object at a place, and the groups that it belongs to.

use crate::analysis::names::Tag;
use crate::analysis::{Analyser, Identity, Kind, Object, Sighting, among_walls, window};
use crate::construct::cells::{NEIGHBOURLY, around, cells_of, cluster_around};
use crate::construct::error::BuildError;
use crate::construct::reactions::collider;
use crate::construct::uses::glider_in;
use crate::grid::{Budget, Cell, Rect, StepError, Topology};
use crate::pattern::{CellSet, Pattern};
use crate::rule::State;
use crate::search::SearchError;
use crate::search::collide::{Collision, RUN_UP, Wanted, object_of};
use crate::universe::advanced;

/// A group is looked for within so many cells of the place.
const WIDEST_GROUP: u64 = 120;
/// Gliders are fired at a cluster of no more objects than this.
const MOST_OBJECTS_TRIED: usize = 40;

/// The generations in which a cluster has to show that it repeats.
const PERIOD_BUDGET: u64 = 2000;
/// A ship that passes a cell within so many generations of leaving may owe something to it.
const GETAWAY: i64 = 64;

/// Cells of a scene that are taken as one thing.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Its live cells, and the dead ones whose marks and envelope go with it.
    pub cells: CellSet,
    /// What it is, if it is one thing that repeats.
    pub subject: Option<(Kind, Tag)>,
}

/// The smallest whole thing that has a live cell within `reach` of the place.
pub fn piece_at(
    scene: &Pattern,
    place: Cell,
    reach: u64,
    budget: &Budget,
) -> Result<Option<Piece>, BuildError> {
    let analyser = Analyser::new().within(budget);
    let mut sighting = analyser.object_at(scene, place, reach)?;
    let whole = match &sighting {
        Some(Sighting::Object(whole)) if !whole.velocity().is_moving() => {
            Some((whole.cells(), whole.velocity()))
        }
        Some(gun @ Sighting::Emitter { emitter, .. }) if emitter.kind() == Kind::Gun => {
            Some((gun.cells(), emitter.velocity()))
        }
        _ => None,
    };
    if let Some((cells, velocity)) = whole
        && let Some(target) = nearest(&cells, place)
        && let Some(member) = member_at(
            &among_walls(scene, cells),
            velocity.period(),
            target,
            budget,
        )?
    {
        sighting = Some(member);
    }
    let Some(sighting) = sighting else {
        return Ok(None);
    };
    let (subject, room) = match &sighting {
        Sighting::Object(object) => {
            let room = (!object.velocity().is_moving()).then(|| object.hull());
            (
                Some((object.species().kind(), Tag::from(&object.species()))),
                room,
            )
        }
        Sighting::Emitter { emitter, .. } => (
            Some((emitter.kind(), Tag::from(emitter))),
            Some(emitter.body()),
        ),
        _ => (None, sighting.cells().bounds()),
    };
    let needs_walls = matches!(&sighting, Sighting::Object(object) if !object.is_free());
    Ok(Some(Piece {
        cells: with_states(scene, sighting.cells(), room, needs_walls, budget)?,
        subject,
    }))
}

/// A gun and the parts on its stream repeat as one, but are picked up one by one. `None` if there is only one.
fn member_at(
    whole: &Pattern,
    period: u64,
    target: Cell,
    budget: &Budget,
) -> Result<Option<Sighting>, BuildError> {
    let size = whole
        .cells()
        .bounds()
        .map_or(0, |all| all.width() + all.height());
    let patience = period
        .saturating_add(size)
        .saturating_mul(4)
        .saturating_add(PERIOD_BUDGET);
    let analyser = Analyser::new()
        .within(budget)
        .with_budget(patience.min(Analyser::DEFAULT_BUDGET));
    let ships = flying_ships(whole, &analyser)?;
    if let Some(ship) = ships.iter().find(|ship| ship.list().contains(&target)) {
        return Ok(Some(Sighting::Object(ship.clone())));
    }
    let fixed = whole
        .cells()
        .try_difference(&cells_of(&ships, budget)?, budget)?;
    let member = match bare_gun(whole, &fixed, target, &analyser, budget)? {
        Some(gun) if gun.cells().contains(target) => gun,
        Some(_) => among_walls(whole, cluster_around(target, &fixed, budget)?),
        None if ships.is_empty() || analyser.identify(whole)?.kind() == Kind::Gun => {
            return Ok(None);
        }
        None => among_walls(whole, fixed),
    };
    Ok(analyser.object_at(&member, target, 0)?)
}

/// The gun that is left when each cluster that it can do without is taken off, the target's own last.
fn bare_gun(
    whole: &Pattern,
    fixed: &CellSet,
    target: Cell,
    analyser: &Analyser,
    budget: &Budget,
) -> Result<Option<Pattern>, BuildError> {
    let (mut left, mut clusters, mut gun) = (fixed.clone(), Vec::new(), None);
    while let Some(cell) = nearest(&left, target).filter(|_| clusters.len() < MOST_OBJECTS_TRIED) {
        let cluster = cluster_around(cell, &left, budget)?;
        left = left.try_difference(&cluster, budget)?;
        clusters.push(cluster);
    }
    for cluster in clusters.iter().rev().filter(|_| clusters.len() > 1) {
        let rest = among_walls(
            whole,
            gun.as_ref()
                .unwrap_or(whole)
                .cells()
                .try_difference(cluster, budget)?,
        );
        if analyser.identify(&rest)?.kind() == Kind::Gun {
            gun = Some(rest);
        }
    }
    Ok(gun)
}

/// The smallest group that holds the piece at the place and more than what is `held` of it already.
/// That is first what a glider needs to pass through, then all its neighbours, and then all that it ever meets.
pub fn group_around(
    scene: &Pattern,
    place: Cell,
    held: &CellSet,
    budget: &Budget,
) -> Result<Option<Piece>, BuildError> {
    let held = held.try_intersection(scene.cells(), budget)?;
    let Some(target) = nearest(
        &held.try_inside(Rect::from_corners(place, place).grown(WIDEST_GROUP), budget)?,
        place,
    ) else {
        return Ok(None);
    };
    let analyser = Analyser::new().within(budget).with_budget(PERIOD_BUDGET);
    let near = window(scene, target, WIDEST_GROUP);
    let ships = cells_of(&flying_ships(&near, &analyser)?, budget)?;
    let cluster = cluster_around(
        target,
        &near.cells().try_difference(&ships, budget)?,
        budget,
    )?;
    let mut groups = working_groups(
        &among_walls(scene, cluster.clone()),
        target,
        &analyser,
        budget,
    )?;
    groups.push(cluster);
    let adds_something = |group: &CellSet| !group.difference(&held).is_empty();
    let group = match groups.into_iter().find(adds_something) {
        Some(group) => group,
        None => analyser.relatives_of(scene, target)?,
    };
    if !adds_something(&group) {
        return Ok(None);
    }
    let alone = among_walls(scene, group.clone());
    let identity = analyser.identify(&alone)?;
    let subject = identity
        .velocity()
        .map(|_| (identity.kind(), Tag::of_pattern(&alone, &identity)));
    let room = group.bounds();
    Ok(Some(Piece {
        cells: with_states(scene, group, room, false, budget)?,
        subject,
    }))
}

fn nearest(cells: &CellSet, place: Cell) -> Option<Cell> {
    cells.iter().min_by_key(|cell| {
        (
            cell.x.abs_diff(place.x).max(cell.y.abs_diff(place.y)),
            *cell,
        )
    })
}

/// The ships that fly on untouched for a whole period. A gun has shapes in it that only look like one.
fn flying_ships(scene: &Pattern, analyser: &Analyser) -> Result<Vec<Object>, BuildError> {
    let mut ships = analyser.ships_in(scene)?;
    ships.retain(|ship| ship.is_intact(scene));
    Ok(ships)
}

/// The live cells with the marks around them. The envelope goes too within the `room` that they work in.
fn with_states(
    scene: &Pattern,
    live: CellSet,
    room: Option<Rect>,
    needs_walls: bool,
    budget: &Budget,
) -> Result<CellSet, StepError> {
    let Some(bounds) = live
        .bounds()
        .filter(|_| !scene.map().is_plain() && !scene.states().are_many())
    else {
        return Ok(live);
    };
    // Across a joined edge its box is the whole grid.
    let area = room.map_or(bounds, |room| room.union(bounds)).grown(1);
    let near = around(&live, NEIGHBOURLY, budget)?.try_inside(area, budget)?;
    let states = scene
        .map()
        .try_each(|plane| plane.try_intersection(&near, budget))?;
    let mut dead = states
        .try_occupied(budget)?
        .try_difference(states.live(), budget)?;
    for (state, goes) in [
        (State::ENVELOPE, room.is_some()),
        (State::WALL, needs_walls),
    ] {
        if !goes {
            dead = dead.try_difference(&states.try_cells_in(state, budget)?, budget)?;
        }
    }
    live.try_union(&dead, budget)
}

/// For each way in which the cluster survives a glider, the objects that it needs for that, if the
/// target is among them. Those that send ships on come first, and then the smallest.
fn working_groups(
    cluster: &Pattern,
    target: Cell,
    analyser: &Analyser,
    budget: &Budget,
) -> Result<Vec<CellSet>, BuildError> {
    let cells = cluster.cells().translated(-target.x, -target.y)?;
    let centred = cluster
        .clone()
        .with_topology(Topology::UNBOUNDED)
        .with_cells(cells)
        .with_generation(0);
    let (Identity::Periodic(species), Some(glider)) = (
        analyser.identify(&centred)?,
        glider_in(cluster.rule(), budget)?,
    ) else {
        return Ok(Vec::new());
    };
    let objects = Vec::from_iter(analyser.census(&centred)?.objects().cloned());
    if species.velocity().is_moving() || !(2..=MOST_OBJECTS_TRIED).contains(&objects.len()) {
        return Ok(Vec::new());
    }
    let fire = || {
        collider(cluster, budget)?.all(
            &object_of(&centred, species.velocity(), budget)?,
            &glider,
            &Wanted::SURVIVED,
        )
    };
    let collisions = match fire() {
        Err(SearchError::TooLarge) => Vec::new(),
        collisions => collisions?.0,
    };
    let mut groups = Vec::new();
    for collision in &collisions {
        let mut needed = Vec::new();
        for object in &objects {
            needed.extend(is_needed(object, collision, budget)?.then_some(object));
        }
        let cells = cells_of(needed, budget)?.translated(target.x, target.y)?;
        groups.extend(
            cells
                .contains(target)
                .then_some((collision.leaving.is_empty(), cells)),
        );
    }
    groups.sort_by_key(|(only_eats, cells)| (*only_eats, cells.population()));
    Ok(groups.into_iter().map(|(_, cells)| cells).collect())
}

/// Whether the collision goes otherwise without this object of its target.
fn is_needed(object: &Object, collision: &Collision, budget: &Budget) -> Result<bool, StepError> {
    let object = object.placed(collision.target.placement());
    let (start, end) = (collision.pattern(budget)?, collision.end() + GETAWAY);
    let without = start
        .cells()
        .try_difference(&object.set_after(-RUN_UP, budget)?, budget)?;
    let run = |cells| {
        advanced(
            start.clone().with_cells(cells),
            (end + RUN_UP) as u64,
            budget,
        )
    };
    let apart = run(without)?
        .live()
        .try_union(&object.set_after(end, budget)?, budget)?;
    Ok(!apart.try_eq(run(start.cells().clone())?.live(), budget)?)
}
