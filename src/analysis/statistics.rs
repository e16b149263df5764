//! The figures of a periodic pattern, with the meanings that the Life Lexicon gives them.

use std::collections::BTreeMap;

use super::analyser::Analyser;
use super::error::AnalysisError;
use super::object::{Shape, Symmetry, Velocity, cell_set};
use super::run::Run;
use crate::grid::{Cell, HashMap};
use crate::pattern::{CellSet, Pattern};

/// A cell in a table with its list of times, and one time in such a list.
const BYTES_PER_ROTOR_CELL: usize = 128;
const BYTES_PER_CHANGE: usize = 8;

/// The work of copying out and comparing a generation, against that of counting its cells.
const WORK_PER_COUNT: u64 = 3;

/// So few cells are stepped as a list, which takes less time than loading an engine.
const FEW_CELLS: u128 = 128;

/// The populations, heat and symmetry of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug)]
pub struct Statistics {
    populations: Vec<u128>,
    changes: u128,
    modulus: u64,
    periods: Vec<(u64, CellSet)>,
}

impl Statistics {
    /// For cells that are known never to change.
    #[cfg(all(feature = "commands", not(browser)))]
    pub(crate) fn of_still_life(cells: &CellSet) -> Self {
        Self {
            populations: vec![cells.population()],
            changes: 0,
            modulus: 1,
            periods: vec![(1, cells.clone())],
        }
    }

    /// The population of each phase, from the one that was given.
    pub fn populations(&self) -> &[u128] {
        &self.populations
    }

    /// The population of the smallest phase.
    pub fn min_population(&self) -> u128 {
        self.populations.iter().copied().min().unwrap_or(0)
    }

    /// The population of the largest phase.
    pub fn max_population(&self) -> u128 {
        self.populations.iter().copied().max().unwrap_or(0)
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.populations.len() as f64
    }

    /// The *mod*: the generations until it is back, if rotated or reflected copies count.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// The cells that are ever alive, by their own periods, the shortest first. It is empty for a
    /// spaceship.
    pub fn cells_by_period(&self) -> &[(u64, CellSet)] {
        &self.periods
    }

    /// The number of cells that change; `None` for a spaceship.
    pub fn rotor(&self) -> Option<u128> {
        self.count(|period| period > 1)
    }

    /// The number of cells that are always alive; `None` for a spaceship.
    pub fn stator(&self) -> Option<u128> {
        self.count(|period| period == 1)
    }

    /// The rotor's share of the rotor and the stator together; `None` for a spaceship.
    pub fn volatility(&self) -> Option<f64> {
        Some(self.rotor()? as f64 / self.count(|_| true)? as f64)
    }

    /// As [`volatility`](Self::volatility), for the part of the rotor that has the full period.
    pub fn strict_volatility(&self) -> Option<f64> {
        let full = self.count(|period| period > 1 && period == self.populations.len() as u64)?;
        Some(full as f64 / self.count(|_| true)? as f64)
    }

    fn count(&self, is_counted: impl Fn(u64) -> bool) -> Option<u128> {
        let counted = self
            .periods
            .iter()
            .filter(|(period, _)| is_counted(*period));
        (!self.periods.is_empty()).then(|| counted.map(|(_, cells)| cells.population()).sum())
    }
}

impl Analyser {
    /// The statistics of a pattern that repeats with this velocity. `None` if it does not, if
    /// going through a whole period is beyond the budget, or if the rule is not like Life's.
    pub fn statistics(
        &self,
        pattern: &Pattern,
        velocity: Velocity,
    ) -> Result<Option<Statistics>, AnalysisError> {
        if !pattern.rule().is_like_life() {
            return Ok(None);
        }
        let pattern = pattern.clone().with_generation(0);
        let mut run = Run::new(&pattern, self.limits(), self.effort())?;
        let (period, first, budget) = (velocity.period, pattern.cells(), run.budget().clone());
        if run.is_too_large() {
            return Ok(None);
        }
        let work = Run::work_of_watching(&pattern) * WORK_PER_COUNT;
        if period.saturating_mul(work) > run.effort.left() {
            return Ok(None);
        }
        let mut memory = budget.reserve_nothing();
        let (mut populations, mut changes, mut modulus) = (Vec::new(), 0, period);
        let mut times_of_change = HashMap::<Cell, Vec<u32>>::default();
        let mut cells = first.clone();
        for time in 0..period {
            populations.push(cells.population());
            // A rotation or a reflection undoes itself after so many repeats.
            let may_be_turned = [2, 3, 4, 6].iter().any(|repeats| time * repeats == period);
            if may_be_turned && modulus == period && is_turned_copy(&cells, &pattern, &run)? {
                modulus = time;
            }
            let next = match cells.population() <= FEW_CELLS && run.physics.is_open() {
                true => cell_set(&run.physics.step(&Shape::of(&cells)), &budget)?,
                false => run
                    .step(time + 1 - run.elapsed())
                    .and_then(|()| run.cells())?,
            };
            let changed = next.try_symmetric_difference(&cells, &budget)?;
            (changes, cells) = (changes + changed.population(), next);
            run.effort.spend(work + changed.population() as u64)?;
            if run.effort.left() == 0 {
                return Ok(None);
            }
            if !velocity.is_moving() {
                let known = times_of_change.len();
                memory.grow(changed.population() as usize * BYTES_PER_CHANGE)?;
                for cell in changed.iter() {
                    times_of_change.entry(cell).or_default().push(time as u32);
                }
                memory.grow((times_of_change.len() - known) * BYTES_PER_ROTOR_CELL)?;
            }
        }
        if !cells.try_eq(&first.translated(velocity.dx, velocity.dy)?, &budget)? {
            return Ok(None);
        }

        let mut by_period = BTreeMap::<u64, Vec<Cell>>::new();
        for (&cell, times) in &times_of_change {
            by_period
                .entry(period_of(times, period))
                .or_default()
                .push(cell);
        }
        let mut periods = Vec::new();
        let mut stator = first.clone();
        for (period, cells) in by_period {
            let cells = cell_set(&cells, &budget)?;
            stator = stator.try_difference(&cells, &budget)?;
            periods.push((period, cells));
        }
        if !velocity.is_moving() && !stator.is_empty() {
            periods.insert(0, (1, stator));
        }
        Ok(Some(Statistics {
            populations,
            changes,
            modulus,
            periods,
        }))
    }
}

fn is_turned_copy(cells: &CellSet, pattern: &Pattern, run: &Run) -> Result<bool, AnalysisError> {
    let span = cells
        .bounds()
        .map_or(0, |bounds| bounds.width().max(bounds.height()));
    if cells.population() != pattern.cells().population() || span > 1 << 60 {
        return Ok(false);
    }
    let _memory = (run.budget()).reserve(cells.population() as usize * 5 * size_of::<Cell>())?;
    let first = Shape::try_of(pattern.cells(), run.budget())?;
    let cells = Shape::try_of(cells, run.budget())?;
    for symmetry in Symmetry::all_of(run.physics.rule) {
        run.budget().yield_point()?;
        if symmetry.at_origin(&cells).offset_from(&first).is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The period of a cell that changes at these times in each period of the whole.
fn period_of(times: &[u32], whole: u64) -> u64 {
    let count = times.len();
    // A cell is only back as it was after an even number of changes.
    let period_after = |changes: usize| {
        let period = times[changes] - times[0];
        let mut pairs = times.iter().zip(&times[changes..]);
        let repeats = u64::from(period) * (count / changes) as u64 == whole
            && pairs.all(|(early, late)| late - early == period);
        repeats.then_some(period.into())
    };
    let mut divisors = (2..count)
        .step_by(2)
        .filter(|&changes| count.is_multiple_of(changes));
    divisors.find_map(period_after).unwrap_or(whole)
}
