//! What becomes of each of very many small patterns, within a fixed effort for each.
//!
//! Nearly all are answered by a `Settler`, which also notices replicators. The rest are run in rounds of
//! growing length, each of which ends in a careful separation. What is still loose after a long time is cut out, run alone,
//! and given a code by the way that its population grows.

use super::growth_code::{self, EXPLOSIVE, REPLICATOR};
use super::{Ash, Patience, Settler, Unsettled, lifespan};
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, cell_set, clusters_with_patches, patch_of, with_walls};
use crate::analysis::run::{Limits, Run};
use crate::analysis::separate::{Parts, separate};
use crate::engine::{Engine, Options};
use crate::grid::{Budget, Cell};
use crate::pattern::Pattern;
use crate::rule::Binary;

const PATIENCE: Patience = Patience {
    generations: 200_000,
    work: 500_000,
    busy_windows: 768,
    fleets: 512,
};

/// The work for a pattern that the settler gives up, and the part of it for one separation.
const CAREFUL_WORK: u64 = 16_000_000;
const SEPARATING_WORK: u64 = 2_000_000;

const FIRST_ROUND: u64 = 2048;

/// Before this, what seems to grow for ever may yet be hit by something.
const FIRST_ROUND_OF_GROWTH: u64 = 8192;

const MOST_GENERATIONS: u64 = 1 << 21;
const MOST_CELLS: u128 = 50_000;

/// One for each thread. Its answers do not depend on what it was asked before.
pub(crate) struct Classifier {
    settler: Settler,
    rule: Binary,
    budget: Budget,
}

/// What a pattern ends as.
pub(crate) struct Fate<'a> {
    ash: Option<Ash<'a>>,
    /// Those that a careful separation found.
    objects: Vec<Object>,
    /// A generation by which it was found to have settled.
    end: Option<u64>,
    growth: Vec<String>,
    walls: Vec<Cell>,
}

impl Classifier {
    pub(crate) fn new(rule: Binary, budget: &Budget) -> Self {
        let budget = budget.for_small_work();
        Self {
            settler: Settler::new(rule, &budget),
            rule,
            budget,
        }
    }

    /// From now on the work is cancelled by this budget, which has the same pool.
    pub(crate) fn work_within(&mut self, budget: &Budget) {
        self.budget = budget.for_small_work();
        self.settler.work_within(&self.budget);
    }

    /// The cells should lie around the origin. They are those of generation 0.
    pub(crate) fn of(&mut self, cells: &[Cell]) -> Result<Fate<'_>, AnalysisError> {
        Ok(
            match self.settler.settle(cells.iter().copied(), PATIENCE)? {
                Ok(ash) => Fate {
                    end: Some(ash.generation()),
                    ash: Some(ash),
                    objects: Vec::new(),
                    growth: Vec::new(),
                    walls: Vec::new(),
                },
                Err(Unsettled::Exploding) => Fate::growing(Vec::new(), vec![EXPLOSIVE.into()]),
                Err(Unsettled::Replicating(generation)) => debris_of_replicator(
                    &mut start(cells, &[], self.rule, &self.budget)?,
                    generation,
                )?,
                Err(Unsettled::Doubtful) => {
                    careful(&mut start(cells, &[], self.rule, &self.budget)?)?
                }
            },
        )
    }

    /// The objects that the cells end as, if the settler sees that within so many generations.
    pub(crate) fn ash_within(
        &mut self,
        cells: &[Cell],
        generations: u64,
    ) -> Result<Option<Vec<Object>>, AnalysisError> {
        let ash = self.settler.settle(
            cells.iter().copied(),
            Patience {
                generations,
                ..PATIENCE
            },
        )?;
        Ok(ash.ok().map(|ash| ash.objects().collect()))
    }

    /// As [`of`](Self::of), among walls. The settler knows none, so with any it is far slower.
    pub(crate) fn among(
        &mut self,
        cells: &[Cell],
        walls: Vec<Cell>,
    ) -> Result<Fate<'_>, AnalysisError> {
        if walls.is_empty() {
            return self.of(cells);
        }
        let fate = careful(&mut start(cells, &walls, self.rule, &self.budget)?)?;
        Ok(Fate { walls, ..fate })
    }

    /// As [`Fate::lifespan`], for a caller that wants nothing else.
    pub(crate) fn lifespan(&mut self, cells: &[Cell]) -> Result<Option<u64>, AnalysisError> {
        let (rule, budget) = (self.rule, self.budget.clone());
        self.of(cells)?.lifespan(cells, rule, &budget)
    }

    /// One of the objects that the cells end as, at a generation from which nothing touches it.
    pub(crate) fn birth_of(
        &mut self,
        cells: &[Cell],
        is_wanted: impl Fn(&Object) -> bool,
    ) -> Result<Option<Object>, AnalysisError> {
        let mut run = start(cells, &[], self.rule, &self.budget)?;
        let fate = self.of(cells)?;
        let Some(object) = fate.objects().into_iter().find(is_wanted) else {
            return Ok(None);
        };
        lifespan::approach(&mut run, object.generation())?;
        let first = run.first_state_that(|_, state| Ok(object.is_intact(state)))?;
        Ok(object.at(first.generation()))
    }
}

impl Fate<'_> {
    fn growing(objects: Vec<Object>, growth: Vec<String>) -> Self {
        Self {
            ash: None,
            objects,
            end: None,
            growth,
            walls: Vec::new(),
        }
    }

    /// For each object, one that is just like it but may lie elsewhere.
    pub(crate) fn likenesses(&self) -> impl Iterator<Item = &Object> {
        (self.ash.iter().flat_map(Ash::likenesses)).chain(&self.objects)
    }

    /// The objects, each at some generation of its own.
    pub(crate) fn objects(&self) -> Vec<Object> {
        let ash = self.ash.iter().flat_map(Ash::objects);
        ash.chain(self.objects.iter().cloned()).collect()
    }

    /// The generations until only periodic objects remain and no ship meets anything again. The
    /// cells and the rule are those that this is the fate of.
    pub(crate) fn lifespan(
        &self,
        cells: &[Cell],
        rule: Binary,
        budget: &Budget,
    ) -> Result<Option<u64>, AnalysisError> {
        let Some(end) = self.end else {
            return Ok(None);
        };
        let mut run = start(cells, &self.walls, rule, &budget.for_small_work())?;
        lifespan::approach(&mut run, end)?;
        let first = lifespan::first_state_of(&self.objects(), &mut run)?;
        Ok(Some(first.generation()))
    }

    /// Catagolue's codes for whatever did not settle. The objects are then those at the time when
    /// it was given up.
    pub(crate) fn growth(&self) -> &[String] {
        &self.growth
    }

    /// If it settles, a generation by which it has, and seldom long after.
    pub(crate) fn quiet_from(&self) -> Option<u64> {
        self.ash.as_ref().map(Ash::quiet_from).or(self.end)
    }
}

fn start(
    cells: &[Cell],
    walls: &[Cell],
    rule: Binary,
    budget: &Budget,
) -> Result<Run, AnalysisError> {
    let limits = Limits {
        options: Options::new().with_engine(Engine::Tiles).with_threads(1),
        most_generations: MOST_GENERATIONS,
        most_cells: MOST_CELLS,
    };
    let (cells, walls) = (cell_set(cells, budget)?, cell_set(walls, budget)?);
    let pattern = with_walls(&Pattern::default().with_rule(rule.into()), cells, &walls);
    Run::new(&pattern, limits, Effort::new(budget, CAREFUL_WORK))
}

fn debris_of_replicator(run: &mut Run, generation: u64) -> Result<Fate<'static>, AnalysisError> {
    /// Enough to see an object of period 48 repeat.
    const HORIZON: u64 = 128;
    run.step(generation)?;
    let parts = separate(&run.present()?, HORIZON, SEPARATING_WORK, &mut run.effort)?;
    Ok(Fate::growing(parts.objects, vec![REPLICATOR.into()]))
}

fn careful(run: &mut Run) -> Result<Fate<'static>, AnalysisError> {
    let mut samples = vec![(0, run.universe().population())];
    let mut fate = Fate::growing(Vec::new(), Vec::new());
    let mut end = FIRST_ROUND;
    while run.obstacle().is_none() {
        // An odd stride does not keep time with a replicator, whose population dips at powers of two.
        run.advance((end - run.elapsed()).min((run.elapsed() / 64) | 127))?;
        samples.push((run.elapsed(), run.universe().population()));
        if run.elapsed() < end || run.is_too_large() {
            continue;
        }
        let parts = separate(&run.present()?, end / 2, SEPARATING_WORK, &mut run.effort)?;
        if parts.settled {
            return Ok(Fate {
                end: Some(end),
                ..Fate::growing(parts.objects, Vec::new())
            });
        }
        if end >= FIRST_ROUND_OF_GROWTH {
            let is_understood;
            (fate, is_understood) = cut_out_growth(parts, run)?;
            if is_understood {
                break;
            }
        }
        end *= 4;
    }
    if fate.growth.is_empty() {
        fate.growth.push(growth_code::irregular(&samples).into());
    }
    Ok(fate)
}

/// Gives a code to each group of loose cells that grows steadily, and tells whether all do. The
/// objects near a group belong to it.
fn cut_out_growth(parts: Parts, run: &mut Run) -> Result<(Fate<'static>, bool), AnalysisError> {
    let (clusters, group_of) = clusters_with_patches(&parts.loose);
    let mut groups = Vec::from_iter(clusters.iter().map(|cluster| cluster.to_vec()));
    let mut objects = parts.objects;
    objects.retain(|object| {
        let Some(&group) = group_of.get(&patch_of(object.bounds().centre())) else {
            return true;
        };
        groups[group].extend(object.shape().iter());
        false
    });

    let mut codes = Vec::new();
    for group in &groups {
        codes.extend(linear_code(group, run)?);
    }
    let is_understood = !codes.is_empty() && codes.len() == groups.len();
    Ok((Fate::growing(objects, codes), is_understood))
}

/// Runs the cells alone, on the effort of `whole`.
fn linear_code(cells: &[Cell], whole: &mut Run) -> Result<Option<String>, AnalysisError> {
    let mut alone = start(cells, &[], whole.physics.rule, whole.budget())?;
    let (mut populations, mut work) = (Vec::new(), 0);
    for length in [2048, 20_480] {
        while populations.len() < length {
            if populations.len().is_multiple_of(64) {
                work = Run::work_of_watching(&alone.present()?);
            }
            if whole.effort.left() == 0 {
                return Ok(None);
            }
            whole.effort.spend(work)?;
            populations.push(alone.step_and_count()? as i64);
        }
        let code = growth_code::linear(&populations);
        // Only a slow and steady rise is worth the longer look.
        let [first, middle, last] = [0, 1, 2].map(|half| populations[half * (length - 1) / 2]);
        if code.is_some() || !(first < middle && middle < last && last < 3 * middle) {
            return Ok(code);
        }
    }
    Ok(None)
}
