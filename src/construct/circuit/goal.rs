//! Where a route is to end.

use super::device::entrance;
use super::source::{FARTHEST, Source};
use crate::analysis::{Analyser, among_walls};
use crate::construct::cells::{cells_of, cluster_around};
use crate::construct::error::BuildError;
use crate::construct::glider::{Glider, HEADINGS};
use crate::construct::reactions::collider;
use crate::construct::uses::{glider_in, part_in};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellSet, Pattern, Placement};
use crate::search::collide::Wanted;

/// Where a glider is to go.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// To be the glider that has these cells: at this generation, or with none at any time.
    Glider(CellSet, Option<u64>),
    /// Into the part at a cell, if one there takes gliders, and otherwise through that cell.
    Cell {
        /// The cell.
        cell: Cell,
        /// A step along the diagonal that is wanted there.
        heading: Cell,
        /// When it is to be there.
        generation: Option<u64>,
    },
}

/// The gliders that would do, and whether they lead into a part.
pub(super) fn gliders_for(
    goal: &Goal,
    time: i64,
    scene: &Pattern,
    source: &Source,
    budget: &Budget,
) -> Result<(Vec<Glider>, bool), BuildError> {
    let is_near = |cell: Cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= FARTHEST;
    let too_far = BuildError::Unsuitable("the goal lies beyond ±2^50");
    match *goal {
        Goal::Glider(ref cells, _) => {
            cells
                .bounds()
                .is_none_or(|all| is_near(all.centre()) && is_near(all.top_left()))
                .then_some(())
                .ok_or(too_far)?;
            let glider = Glider::of_cells(cells.iter(), time).ok_or(BuildError::Unsuitable(
                "the goal must be one glider, and nothing else",
            ))?;
            Ok((vec![glider], false))
        }
        Goal::Cell { cell, .. } if !is_near(cell) => Err(too_far),
        Goal::Cell {
            cell,
            heading,
            generation,
        } => {
            let ways_in = ways_into(cell, generation.map(|_| time), scene, source, budget)?;
            let heading = HEADINGS
                .into_iter()
                .find(|&it| it == heading)
                .unwrap_or(HEADINGS[0]);
            // A cell lies on lanes of both colours.
            let through = [1, 2].map(|down| Glider {
                heading,
                at: cell.offset(-heading.x, -down * heading.y),
                time,
            });
            Ok(if ways_in.is_empty() {
                (through.into(), false)
            } else {
                (ways_in, true)
            })
        }
    }
}

/// The gliders that the part at a cell would take, just before they come to it. What sends them on comes first.
fn ways_into(
    cell: Cell,
    time: Option<i64>,
    scene: &Pattern,
    source: &Source,
    budget: &Budget,
) -> Result<Vec<Glider>, BuildError> {
    const REACH: u64 = 5;
    const WIDEST_PART: u64 = 64;
    const RUN_UP: i64 = 32;
    let around = |reach| {
        scene
            .cells()
            .inside(Rect::from_corners(cell, cell).grown(reach))
    };
    let near = among_walls(scene, around(WIDEST_PART));
    let ships = Analyser::new().within(budget).ships_in(&near)?;
    let staying = near
        .cells()
        .try_difference(&cells_of(&ships, budget)?, budget)?;
    let Some(first) = around(REACH).iter().find(|&cell| staying.contains(cell)) else {
        return Ok(Vec::new());
    };
    let cluster = cluster_around(first, &staying, budget)?.translated(-first.x, -first.y)?;
    let part = part_in(&Pattern::new(cluster).with_rule(scene.rule()), budget)?;
    let Some(((part, _), glider)) = part.zip(glider_in(scene.rule(), budget)?) else {
        return Ok(Vec::new());
    };
    let mut collisions = collider(scene, budget)?
        .all(&part, &glider, &Wanted::SURVIVED)?
        .0;
    let spacing = source.train.spacing().unwrap_or(i64::MAX) as u64;
    // An oscillator takes a glider only in one of its phases, which a mere lane does not say.
    collisions.retain(|it| {
        it.repeat_time.is_some_and(|least| least <= spacing) && it.target.period() == 1
    });
    let sends_on = collisions
        .iter()
        .any(|collision| !collision.leaving.is_empty());
    collisions.retain(|collision| collision.leaving.is_empty() != sends_on);
    let gliders = collisions
        .iter()
        .filter_map(|collision| Glider::of(&collision.ship));
    let before = |glider: Glider| {
        entrance(
            glider.placed(Placement::shifted(first)),
            &source.ground,
            RUN_UP,
        )
    };
    Ok(gliders
        .map(before)
        .map(|glider| Glider {
            time: time.unwrap_or(glider.time),
            ..glider
        })
        .collect())
}
