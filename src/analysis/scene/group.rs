//! What is at one place under a rule that is not like Life's.
//!
//! Nothing is known there of which cells act on which. So ever wider groups of cells are tried, until
//! one repeats by itself.

use crate::analysis::analyser::Analyser;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{among_walls, square};
use crate::analysis::verdict::Identity;
use crate::grid::{Budget, Cell, HashMap, Rect, StepError, Topology};
use crate::pattern::{CellSet, Pattern};

/// In units of the rule's reach.
const GAPS: [u64; 3] = [2, 4, 8];
const WINDOW_RADIUS: u64 = 96;
const LARGEST_RADIUS: u64 = 400;
const WORK_PER_GROUP: u64 = 4_000_000;

impl Analyser {
    /// The group of a live cell.
    pub(super) fn group_at(&self, scene: &Pattern, target: Cell) -> Result<CellSet, AnalysisError> {
        let (reach, budget) = (scene.rule().reach(), self.budget());
        let window =
            Rect::from_corners(target, target).grown(LARGEST_RADIUS.min(WINDOW_RADIUS * reach));
        let near = scene.cells().try_inside(window, &budget)?;
        let mut groups: Vec<CellSet> = Vec::new();
        for gap in GAPS {
            let group = chained(&near, target, gap * reach, &budget)?;
            if groups
                .last()
                .is_some_and(|last| last.population() == group.population())
            {
                continue;
            }
            let alone = among_walls(scene, group.clone()).with_topology(Topology::UNBOUNDED);
            let effort = Effort::new(&budget, WORK_PER_GROUP);
            if let (Identity::Periodic(_), _) = self.settle_with(&alone, effort)? {
                return Ok(group);
            }
            groups.push(group);
        }
        Ok(groups.swap_remove(0))
    }
}

/// The cells that can be reached from `target` in hops of about this length.
fn chained(cells: &CellSet, target: Cell, gap: u64, budget: &Budget) -> Result<CellSet, StepError> {
    // Long hops are taken between patches, so that each has few places to try.
    let side = gap.div_ceil(4) as i64;
    let patch_of = |cell: Cell| Cell::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
    let mut patches = HashMap::<Cell, Vec<Cell>>::default();
    for cell in cells.iter() {
        patches.entry(patch_of(cell)).or_default().push(cell);
    }
    let (mut group, mut pending) = (Vec::new(), vec![patch_of(target)]);
    while let Some(patch) = pending.pop() {
        budget.yield_point()?;
        for near in square(patch, gap as i64 / side) {
            if let Some(cells) = patches.remove(&near) {
                group.extend(cells);
                pending.push(near);
            }
        }
    }
    CellSet::try_from_cells(group, budget)
}
