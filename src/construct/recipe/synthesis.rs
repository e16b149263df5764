//! From a pattern to its recipe, and the run that proves that.

use std::sync::Arc;
use std::time::Duration;

use super::book::{Book, Record, Source};
use super::meeting::first_meeting;
use super::plan::{Planner, Stage};
use super::step::{Prover, fits_a_recipe, gliders_in, has_gliders};
use super::triples::Hunt;
use crate::analysis::{Object, Species, stands_alone};
use crate::construct::cells::unfolded;
use crate::construct::error::{BuildError, NoRecipe, Searched};
use crate::construct::glider::Glider;
use crate::grid::{Budget, Cell};
use crate::pattern::{CellSet, Pattern};
use crate::rule::Binary;
use crate::sys::clock::Instant;
use crate::universe::advanced;

/// How long collisions are searched unless another time is chosen.
pub const USUAL_SEARCH_TIME: Duration = Duration::from_secs(10);

const MOST_PARTS: usize = 250;
/// A recipe begins at least this long before its first gliders meet.
const LEAD: i64 = 24;

/// Gliders that come from afar and leave one thing.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Only gliders, at generation 0 of the unbounded plane.
    pub pattern: Pattern,
    /// What they leave.
    pub makes: Species,
    /// The objects of that.
    pub objects: usize,
    /// After so many generations, a multiple of its period, the thing is just as it was given.
    pub generations: u64,
    /// The earliest first.
    pub steps: Vec<RecipeStep>,
}

/// Some gliders of a recipe, which arrive when the step before has settled.
#[derive(Clone, Debug)]
pub struct RecipeStep {
    /// The last at which they have met nothing.
    pub generation: u64,
    /// How many they are.
    pub gliders: usize,
    /// What they leave, apart from the objects that they do not touch.
    pub makes: Species,
    /// Where the step comes from.
    pub source: Source,
}

impl Recipe {
    /// What it costs.
    pub fn gliders(&self) -> usize {
        (self.pattern.cells().population() / 5) as usize
    }
}

/// The recipe with the fewest gliders that the book gives for the live cells of the pattern. If it gives none,
/// collisions are searched for at most this time, and `report` is told how many have been run in what time.
pub fn synthesize(
    pattern: &Pattern,
    book: &Book,
    search_time: Duration,
    report: &(dyn Fn(u64, Duration) + Sync),
    budget: &Budget,
) -> Result<Recipe, BuildError> {
    let rule = pattern.rule().try_binary()?;
    let unsuitable = |cause| Err(BuildError::Unsuitable(cause));
    let map = unfolded(pattern.map(), pattern.topology(), budget)?;
    let Some(middle) = map.live().bounds().map(|bounds| bounds.centre()) else {
        return unsuitable("there are no live cells to make");
    };
    if !has_gliders(rule) {
        return unsuitable(
            "a recipe needs a rule that has Life's glider, and is the same in every direction",
        );
    }
    if !fits_a_recipe(map.live()) {
        return unsuitable(
            "that is too large for a recipe, which makes at most 20,000 cells in a box of 4,000 × 4,000",
        );
    }
    let cells = Vec::from_iter(
        map.live()
            .iter()
            .map(|cell| cell.offset(-middle.x, -middle.y)),
    );
    let mut prover = Prover::new(rule, budget);
    let Some(thing) = prover.object(cells.iter().copied())? else {
        return unsuitable(
            "a recipe makes still lifes, oscillators, or ships that keep pace, and this does not repeat within 1,024 generations",
        );
    };
    let parts = prover.parts(&thing)?;
    if parts.len() > MOST_PARTS {
        return unsuitable("that is too large for a recipe, which makes at most 250 objects");
    }
    let mut job = Job {
        thing,
        parts,
        middle,
        prover,
        book: book.clone(),
    };
    match job.recipe(None)? {
        Some(recipe) => Ok(recipe),
        None => job.search(search_time, report),
    }
}

struct Job {
    /// Around the cell (0, 0), which stands for `middle`.
    thing: Object,
    parts: Vec<Object>,
    middle: Cell,
    prover: Prover,
    book: Book,
}

impl Job {
    fn recipe(&mut self, time: Option<(Instant, Duration)>) -> Result<Option<Recipe>, BuildError> {
        let (gliders, others) = gliders_in(&self.thing.list());
        if others.is_empty() && self.thing.velocity().is_moving() {
            return self.proved(&gliders, &[]);
        }
        let mut plans = Vec::new();
        // A large constellation may have a step of its own, too.
        for parts in [&self.parts[..], std::slice::from_ref(&self.thing)]
            .into_iter()
            .take(self.parts.len())
        {
            let mut planner = Planner::new(&self.book, &mut self.prover);
            planner.time = time;
            if planner.make_all(parts)?.is_empty() {
                plans.push(planner.stages);
            }
        }
        plans.sort_by_key(|stages| stages.iter().flat_map(Stage::gliders).count());
        let proved = |stages: &Vec<Stage>| {
            self.proved(
                &Vec::from_iter(stages.iter().flat_map(Stage::gliders)),
                stages,
            )
            .transpose()
        };
        plans.iter().find_map(proved).transpose()
    }

    /// The recipe, if its gliders have never met and leave just the thing.
    fn proved(&self, gliders: &[Glider], stages: &[Stage]) -> Result<Option<Recipe>, BuildError> {
        let (
            Prover {
                physics, budget, ..
            },
            period,
        ) = (&self.prover, self.thing.period());
        let first = stages
            .last()
            .map_or(0, |stage| stage.reaction.step.start - LEAD);
        let cells_at = |time| {
            CellSet::try_from_cells(gliders.iter().flat_map(|glider| glider.cells(time)), budget)
        };
        let (mut start, meeting) = (
            first.div_euclid(period) * period,
            first_meeting(None, gliders, physics),
        );
        if meeting.is_some_and(|time| time < first) {
            return Ok(None);
        }
        // Two that pass each other just then would look like one thing.
        let mut cells = cells_at(start)?;
        for _ in 0..LEAD {
            if !gliders
                .iter()
                .all(|glider| stands_alone(&glider.cells(start), &cells))
            {
                start -= period;
                cells = cells_at(start)?;
            }
        }
        let (pattern, generations) = (
            Pattern::new(cells).with_rule(physics.rule.into()),
            start.unsigned_abs(),
        );
        if *advanced(pattern.clone(), generations, budget)?.live()
            != self.thing.set_after(0, budget)?
        {
            return Ok(None);
        }
        let step = |Stage { reaction, source }: &Stage| RecipeStep {
            generation: reaction.step.start.abs_diff(start),
            gliders: reaction.step.shot.gliders.len(),
            makes: reaction.step.after.species(),
            source: Source::clone(source),
        };
        let map = pattern.map().translated(self.middle.x, self.middle.y)?;
        Ok(Some(Recipe {
            pattern: pattern.with_map(map),
            makes: self.thing.species(),
            objects: self.parts.len(),

            generations,
            steps: stages.iter().rev().map(step).collect(),
        }))
    }

    /// Looks for the thing and for its parts among the collisions of three gliders.
    fn search(
        mut self,
        time: Duration,
        report: &(dyn Fn(u64, Duration) + Sync),
    ) -> Result<Recipe, BuildError> {
        /// Of more objects than this, only single ones are looked for.
        const MOST_PARTS: usize = 8;
        /// What is found at the last moment is still tried for this long.
        const GRACE: Duration = Duration::from_millis(500);

        let (rule, started) = (self.prover.physics.rule, Instant::now());
        // In Life, the built-in steps have every single object that this search can find. It can
        // still find other ways to them, which may fit where those do not.
        let is_known = |part: &Object| self.book.cost_of(part.key()).is_some();
        if rule == Binary::LIFE && !self.parts.iter().all(is_known) {
            return Err(self.refusal(None)?);
        }
        let mut things = self.parts.clone();
        things.extend((self.parts.len() <= MOST_PARTS).then(|| self.thing.clone()));
        let mut hunt = Hunt::new(&things, rule);
        while let Some(hunt) = &mut hunt
            && let Some(shots) = hunt.next_ring((started, time), report, &self.prover.budget)?
        {
            let mut records = Vec::new();
            for shot in shots {
                records.extend(
                    self.prover
                        .step(shot)?
                        .as_ref()
                        .and_then(Record::of)
                        .map(Arc::new),
                );
            }
            if !records.is_empty() {
                self.book.add(records, &Arc::new(Source::Search));
                if let Some(recipe) = self.recipe(Some((started, time.saturating_add(GRACE))))? {
                    return Ok(recipe);
                }
            }
        }
        Err(self.refusal(hunt.map(|hunt| hunt.searched))?)
    }

    fn refusal(&self, searched: Option<Searched>) -> Result<BuildError, BuildError> {
        let missing = self
            .parts
            .iter()
            .find(|part| self.book.cost_of(part.key()).is_none());
        let (
            Prover {
                physics, budget, ..
            },
            thing,
        ) = (&self.prover, missing.unwrap_or(&self.thing));
        let mut nearest = None;
        if let Some((cells, cost)) = self.book.nearest(thing, physics.rule, budget)? {
            nearest = self
                .prover
                .object(cells)?
                .map(|object| (object.species(), cost));
        }
        Ok(BuildError::NoRecipe(Box::new(NoRecipe {
            missing: missing.map(Object::species),
            is_part: self.parts.len() > 1,
            nearest,
            searched: searched.filter(|searched| searched.collisions > 0),
        })))
    }
}
