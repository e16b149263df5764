//! The verdict under any rule at all: whether the whole pattern comes back.
//!
//! Each generation is compared with a remembered one, which is replaced at doubling intervals. That
//! finds any cycle within three times its start or its length, and keeps only two states.

use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Census, Species, Velocity};
use crate::analysis::run::{Limits, Run};
use crate::analysis::verdict::{Attempt, Identity, Obstacle, Transient};
use crate::grid::{Budget, Edges, Rect, StepError};
use crate::pattern::Pattern;
use crate::universe::Universe;

/// A generation under these rules costs about this many under Life.
const DEARNESS: u64 = 8;

/// The verdict, and the state from which it holds or at which the search ended.
pub(in crate::analysis) fn identify(
    start: &Pattern,
    limits: Limits,
    mut effort: Effort,
) -> Result<(Identity, Pattern), AnalysisError> {
    let budget = &effort.budget.clone();
    let universe_of = |pattern| Universe::with_budget(pattern, limits.options, budget);
    let most_generations = limits.most_generations.min(u64::MAX - start.generation());
    let (mut universe, mut known) = (universe_of(start), start.clone());
    let (mut interval, mut longest_period) = (1, 0);
    let obstacle = loop {
        let lag = universe.generation() - known.generation();
        if lag > 0 && recurrence(&known, &universe, budget)?.is_some() {
            return first_of_cycle([universe_of(start), universe_of(start)], lag, budget);
        }
        longest_period = longest_period.max(lag);
        if universe.population() > limits.most_cells {
            break Obstacle::Population;
        } else if universe.generation() - start.generation() == most_generations {
            break Obstacle::Generations;
        } else if effort.left() == 0 {
            break Obstacle::Work;
        }
        if lag == interval {
            (known, interval) = (universe.try_to_pattern(budget.progress())?, 2 * interval);
        }
        universe.step(1)?;
        let cells = u64::try_from(universe.population()).unwrap_or(u64::MAX);
        effort.spend(DEARNESS.saturating_mul(Run::work_of_watching(&known).max(cells / 16)))?;
    };
    let attempt = Attempt {
        generations: universe.generation() - start.generation(),
        longest_period,
        population: universe.population(),
        growth: None,
        trend: None,
        obstacle,
    };
    Ok((
        Identity::Unknown(attempt),
        universe.try_to_pattern(budget.progress())?,
    ))
}

/// Runs two copies of the pattern a period apart, until they are alike.
fn first_of_cycle(
    [mut behind, mut ahead]: [Universe; 2],
    period: u64,
    budget: &Budget,
) -> Result<(Identity, Pattern), AnalysisError> {
    let start = behind.generation();
    ahead.step(period)?;
    let (first, displacement) = loop {
        if behind.population() == ahead.population() {
            let state = behind.try_to_pattern(budget.progress())?;
            if let Some(displacement) = recurrence(&state, &ahead, budget)? {
                break (state, displacement);
            }
        }
        behind.step(1)?;
        ahead.step(1)?;
    };
    let (lifespan, is_alive) = (first.generation() - start, !first.cells().is_empty());
    if lifespan == 0 && is_alive {
        let species = Species::new(Velocity::new(displacement, period), None);
        return Ok((Identity::Periodic(species), first));
    }
    let transient = Transient {
        lifespan,
        cycle: is_alive.then_some(period),
        census: Census::new(
            first.generation(),
            Vec::new(),
            first.cells().clone(),
            budget,
        )?,
        name: None,
    };
    Ok((Identity::Transient(transient), first))
}

/// How far the earlier state has moved, if the present one is a copy of it with the same future.
fn recurrence(
    earlier: &Pattern,
    now: &Universe,
    budget: &Budget,
) -> Result<Option<(i64, i64)>, StepError> {
    let (rule, lag) = (earlier.rule(), now.generation() - earlier.generation());
    let (Some(from), Some(to)) = (earlier.cells().bounds(), now.bounds()) else {
        return Ok((earlier.cells().is_empty()).then_some((0, 0)));
    };
    let (dx, dy) = (
        to.left().wrapping_sub(from.left()),
        to.top().wrapping_sub(from.top()),
    );
    let size = |bounds: Rect| (bounds.width(), bounds.height());
    let is_alike_everywhere = matches!(earlier.topology().edges(), None | Some(Edges::Wrap));
    let may_be_copy = now.population() == earlier.cells().population()
        && size(from) == size(to)
        && (is_alike_everywhere || (dx, dy) == (0, 0))
        && !(rule.is_strobing() && lag % 2 == 1)
        && !(rule.is_triangular() && (dx ^ dy) & 1 == 1);
    if !may_be_copy {
        return Ok(None);
    }
    let (moved, present) = (
        earlier.map().translated(dx, dy)?,
        now.try_map(budget.progress())?,
    );
    Ok(moved.try_eq(&present, budget)?.then_some((dx, dy)))
}
