//! New patterns from old: moved, turned, cut, combined and advanced, under any rule and on any grid.

use anyhow::{Result, bail, ensure};

use crate::construct::folded;
use crate::engine::dash;
use crate::{
    Budget, CellMap, Options, Orientation, Pattern, Rect, States, Topology, Universe, words,
};

/// Which cells of two patterns to keep.
#[derive(Clone, Copy)]
pub enum Combination {
    Either,
    Both,
    OnlyFirst,
    ExactlyOne,
}

impl Combination {
    pub const ALL: [Self; 4] = [Self::Either, Self::Both, Self::OnlyFirst, Self::ExactlyOne];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Either => "|",
            Self::Both => "&",
            Self::OnlyFirst => "-",
            Self::ExactlyOne => "^",
        }
    }
}

pub fn shifted(pattern: &Pattern, dx: i64, dy: i64, budget: &Budget) -> Result<Pattern> {
    let mut moved = placed(pattern, pattern.map().translated(dx, dy)?, budget)?;
    if has_script(pattern) {
        moved.info_mut().move_labels(dx.into(), dy.into());
    }
    Ok(moved)
}

/// Labels cannot be turned, so they are left out.
pub fn oriented(pattern: &Pattern, orientation: Orientation, budget: &Budget) -> Result<Pattern> {
    let mut turned = placed(
        pattern,
        pattern.map().try_oriented(orientation, budget)?,
        budget,
    )?;
    if has_script(pattern) && orientation != Orientation::Identity {
        turned.info_mut().comments = pattern.info().prose();
    }
    Ok(turned)
}

fn has_script(pattern: &Pattern) -> bool {
    pattern
        .info()
        .comments
        .iter()
        .any(|line| line.contains("[["))
}

pub fn inside(pattern: &Pattern, area: Rect, budget: &Budget) -> Result<Pattern> {
    placed(pattern, pattern.map().try_inside(area, budget)?, budget)
}

pub fn outside(pattern: &Pattern, area: Rect, budget: &Budget) -> Result<Pattern> {
    placed(pattern, pattern.map().try_outside(area, budget)?, budget)
}

/// It has the first one's generation and description. Where both have a cell, `Either` takes the second's state.
pub fn combined(
    first: &Pattern,
    second: &Pattern,
    how: Combination,
    budget: &Budget,
) -> Result<Pattern> {
    let like = common_ground(first, second)?;
    let (ours, theirs) = (first.cells(), second.cells());
    let map = match how {
        Combination::Either => first.map().try_overlaid(second.map(), budget)?,
        Combination::Both => first
            .map()
            .try_with_live(ours.try_intersection(theirs, budget)?, budget)?,
        Combination::OnlyFirst => first
            .map()
            .try_with_live(ours.try_difference(theirs, budget)?, budget)?,
        Combination::ExactlyOne => {
            let live = ours.try_symmetric_difference(theirs, budget)?;
            first
                .map()
                .try_overlaid(second.map(), budget)?
                .try_with_live(live, budget)?
        }
    };
    placed(&like, map, budget)
}

/// A pattern under the rule and on the grid that suit both.
fn common_ground(first: &Pattern, second: &Pattern) -> Result<Pattern> {
    // A sum starts from nothing, which goes with any rule.
    let is_nothing = |pattern: &Pattern| pattern.map().is_empty() && pattern.has_default_rule();
    if is_nothing(first) {
        return Ok(second.clone());
    }
    if first.runs_like(second) || is_nothing(second) {
        return Ok(first.clone());
    }
    let grids = [first.topology(), second.topology()];
    let grid = grids
        .into_iter()
        .find(|grid| grid.is_bounded())
        .unwrap_or(grids[0]);
    ensure!(
        first.rule() == second.rule() && grids.iter().all(|&own| own == grid || !own.is_bounded()),
        "one pattern has the rule {} and the other {}; give them the same one first",
        first.rule_string(),
        second.rule_string()
    );
    Ok(first
        .clone()
        .with_states(first.states().max(second.states()))
        .with_topology(grid))
}

/// The pattern with these cells, which are brought round any joined edges.
pub(super) fn placed(pattern: &Pattern, map: CellMap, budget: &Budget) -> Result<Pattern> {
    let map = folded(&map, pattern.topology(), budget)?;
    check_on_grid(&map, pattern.topology(), "the pattern", budget)?;
    Ok(pattern.clone().with_fitting_map(map))
}

pub(super) fn check_on_grid(
    map: &CellMap,
    grid: Topology,
    subject: &str,
    budget: &Budget,
) -> Result<()> {
    if grid.is_bounded()
        && let Some(beyond) = map.try_outside(grid.area(), budget)?.bounds()
    {
        bail!(
            "{subject} would reach beyond the edge of the grid, at {}",
            words::place(beyond.top_left())
        );
    }
    Ok(())
}

/// The result has to fit the memory limit too, since the caller goes on after it.
pub fn advanced(
    pattern: &Pattern,
    generations: u64,
    options: Options,
    budget: &Budget,
) -> Result<Pattern> {
    let mut universe = Universe::with_budget(pattern, options, budget);
    universe.step(generations)?;
    Ok(universe
        .into_pattern(&Budget::new(budget.memory_limit()).with_progress(budget.progress()))?)
}

/// Whether `advanced` takes only moments on one thread, under any rule that sees just its nearest neighbours.
pub fn is_short_run(pattern: &Pattern, generations: u64) -> bool {
    const WIDEST: u64 = 256;
    const MOST_GENERATIONS: u64 = 256;
    let is_small = pattern
        .map()
        .bounds()
        .is_none_or(|all| all.width().max(all.height()) <= WIDEST);
    is_small && generations <= MOST_GENERATIONS && pattern.rule().reach() == 1
}

/// As `advanced`, if the pattern is small and that takes no more than a few milliseconds.
pub fn advanced_at_once(pattern: &Pattern, generations: u64) -> Option<Pattern> {
    let is_plain = pattern.states() == States::Two && !pattern.topology().is_bounded();
    let rule = pattern.rule().binary().filter(|_| is_plain)?;
    let generation = pattern.generation().checked_add(generations)?;
    let cells = dash(pattern.cells(), rule, generations)?;
    Some(
        pattern
            .clone()
            .with_cells(cells)
            .with_generation(generation),
    )
}
