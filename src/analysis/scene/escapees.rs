//! Ships that have left the rest of a scene behind.
//!
//! A gun at generation 10^12 has too many ships to list, so neither search here visits them all.
//! `ships_near` opens the quadtree nearest first. `core_bounds` looks at the outermost cells only,
//! and when they are a ship it removes everything of that velocity by set algebra, whose cost
//! follows the number of distinct nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sighting::window;
use crate::analysis::analyser::Analyser;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, Velocity, among_walls, essentials};
use crate::analysis::separate::{Separator, separate};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellSet, CellSetBuilder, Pattern, Quad};
use crate::universe::Universe;

/// Long enough to recognise the slow ships that are built on switch engines.
const HORIZON: u64 = 256;

/// The work for one look at a part of a scene.
const WORK: u64 = 2_000_000;

const MOST_BLOCKS_SEARCHED: usize = 2048;
const MOST_CELLS_SEARCHED: u128 = 60_000;

/// Beyond this many bytes of distinct cells, a scene is too slow to run ahead.
const LARGEST_SCENE: usize = 16 << 20;

const MOST_VELOCITIES: usize = 24;

impl Analyser {
    /// The ships that lie outside `view`, the nearest first and at most `most` of them.
    ///
    /// The search widens until it has seen about 2,000 squares of 64×64 with live cells, or
    /// 60,000 cells, so its cost does not depend on the size of the scene.
    pub fn ships_near(
        &self,
        scene: &Pattern,
        view: Rect,
        most: usize,
    ) -> Result<Vec<Object>, AnalysisError> {
        let mut effort = self.effort();
        let nearest = nearest_cells(scene.cells(), view, &effort.budget)?;
        let nearest = among_walls(scene, nearest);
        let mut ships = separate(&nearest, HORIZON, WORK, &mut effort)?.objects;
        ships.retain(|object| {
            object.velocity().is_moving() && object.bounds().intersection(view).is_none()
        });
        ships.sort_by_cached_key(|ship| ship.bounds().gap(view));
        // What the search cut in two may look like a ship.
        let whole = ships.into_iter().filter(|ship| ship.is_intact(scene));
        Ok(whole.take(most).collect())
    }

    /// The objects of short periods in a small part of a scene, at a glance.
    pub(crate) fn objects_in(&self, part: &Pattern) -> Result<Vec<Object>, AnalysisError> {
        const GLANCE: u64 = 32;
        Ok(separate(part, GLANCE, WORK / 16, &mut self.effort())?.objects)
    }

    /// Those of them that move.
    pub(crate) fn ships_in(&self, part: &Pattern) -> Result<Vec<Object>, AnalysisError> {
        let mut ships = self.objects_in(part)?;
        ships.retain(|object| object.velocity().is_moving());
        Ok(ships)
    }

    /// The rectangle around everything but the ships that have passed it and are flying away.
    /// If there is nothing but ships, or the grid is bounded, or the rule is not like Life's, it is
    /// around all the cells. `None` for an empty scene.
    ///
    /// It is meant for framing a view, and may miss a cell at the edge of a busy core.
    pub fn core_bounds(&self, scene: &Pattern) -> Result<Option<Rect>, AnalysisError> {
        let all = scene.cells();
        if scene.topology().is_bounded() || !scene.rule().is_like_life() {
            return Ok(all.bounds());
        }
        let bytes = CellSet::memory_use([all]);
        if bytes > LARGEST_SCENE {
            let population = all.population();
            let limit = population / bytes.div_ceil(LARGEST_SCENE) as u128;
            return Err(AnalysisError::TooLarge { population, limit });
        }
        let (scene, budget) = (&essentials(scene), self.budget());
        let mut universe = Universe::with_budget(scene, self.options, &budget);
        let (mut rest, mut fleets) = (all.clone(), Vec::<(Velocity, CellSet)>::new());
        while fleets.len() < MOST_VELOCITIES {
            let is_new = |velocity: &Velocity| fleets.iter().all(|(known, _)| known != velocity);
            let Some(velocity) = self.outermost_ships(scene, &rest)?.into_iter().find(is_new)
            else {
                break;
            };
            let fleet = fleet(&mut universe, scene, velocity, &budget)?;
            rest = rest.try_difference(&fleet, &budget)?;
            fleets.push((velocity, fleet));
        }
        let Some(core) = rest.bounds() else {
            return Ok(all.bounds());
        };
        let not_yet_gone =
            |(velocity, fleet): &(Velocity, CellSet)| fleet.inside(up_to(core, *velocity)).bounds();
        Ok(Some(
            fleets
                .iter()
                .filter_map(not_yet_gone)
                .fold(core, Rect::union),
        ))
    }

    /// The velocities of the scene's ships that hold an outermost cell of `part`.
    fn outermost_ships(
        &self,
        scene: &Pattern,
        part: &CellSet,
    ) -> Result<Vec<Velocity>, AnalysisError> {
        let Some(bounds) = part.bounds() else {
            return Ok(Vec::new());
        };
        let left = bounds.left();
        let top = bounds.top();
        let right = bounds.right();
        let bottom = bounds.bottom();
        let mut velocities = Vec::new();
        for (from, to) in [
            ((left, top), (right, top)),
            ((left, top), (left, bottom)),
            ((right, top), (right, bottom)),
            ((left, bottom), (right, bottom)),
        ] {
            let Some(cell) = part.inside(Rect::from_corners(from, to)).iter().next() else {
                continue;
            };
            let mut effort = Effort::new(&self.budget(), WORK / 4);
            let mut separator = Separator::new(&window(scene, cell, 96), &effort.budget)?;
            let place = separator
                .tracer
                .start()
                .binary_search(&cell)
                .unwrap_or_default();
            for horizon in [8, HORIZON] {
                if separator.owner(place).is_none() {
                    separator.trace(horizon, effort.left(), &mut effort)?;
                }
            }
            velocities.extend(separator.owner(place).map(Object::velocity));
        }
        velocities.retain(|velocity| velocity.is_moving());
        Ok(velocities)
    }
}

/// The cells that are found again, moved with this velocity, after each of several times.
fn fleet(
    universe: &mut Universe,
    scene: &Pattern,
    velocity: Velocity,
    budget: &Budget,
) -> Result<CellSet, AnalysisError> {
    universe.load(&scene.clone().with_generation(0));
    let mut fleet = scene.cells().clone();
    for wait in [1_u64, 8, 32] {
        universe.step(wait.next_multiple_of(velocity.period))?;
        let (dx, dy) = (velocity.travel(universe.generation().into())).unwrap_or_default();
        let moved_back = universe
            .try_cells(budget.progress())?
            .translated(-dx, -dy)?;
        fleet = fleet.try_intersection(&moved_back, budget)?;
    }
    Ok(fleet)
}

/// Where something with this velocity has not yet passed the rectangle.
fn up_to(core: Rect, velocity: Velocity) -> Rect {
    let span = |step: i64, low: i64, high: i64| match step {
        ..0 => (low, i64::MAX),
        0 => (i64::MIN, i64::MAX),
        _ => (i64::MIN, high),
    };
    let (left, right) = span(velocity.dx, core.left(), core.right());
    let (top, bottom) = span(velocity.dy, core.top(), core.bottom());
    Rect::from_corners((left, top), (right, bottom))
}

/// The blocks that reach outside `view` and are nearest to it.
fn nearest_cells(cells: &CellSet, view: Rect, budget: &Budget) -> Result<CellSet, AnalysisError> {
    // Along the side of a vast view, very many nodes may be equally near and none be a block.
    const MOST_NODES: usize = MOST_BLOCKS_SEARCHED * 256;
    let mut nodes: Vec<(Quad, (i128, i128))> = Vec::new();
    let mut queue = BinaryHeap::new();
    let mut found = Vec::new();
    if let Some(root) = cells.root() {
        found.push((root, cells.corner()));
    }
    let mut builder = CellSetBuilder::within(budget);
    let (mut blocks, mut population) = (0, 0);
    while blocks < MOST_BLOCKS_SEARCHED && population < MOST_CELLS_SEARCHED {
        for (node, (x, y)) in found.drain(..) {
            let [left, top, right, bottom] = node.extent().map(i128::from);
            let bounds = Rect::from_sides(x + left, y + top, x + right, y + bottom);
            if let Some(bounds) = bounds.filter(|&bounds| !view.encloses(bounds)) {
                queue.push((Reverse(bounds.gap(view)), nodes.len()));
                nodes.push((node, (x, y)));
            }
        }
        if nodes.len() >= MOST_NODES {
            break;
        }
        let Some((_, place)) = queue.pop() else {
            break;
        };
        let (node, (x, y)) = nodes[place];
        if node.is_block() {
            builder.add_rows(Cell::new(x as i64, y as i64), &node.rows()[..])?;
            (blocks, population) = (blocks + 1, population + node.population());
        } else {
            found.extend(node.placed_quarters((x, y)));
        }
    }
    Ok(builder.finish()?)
}
