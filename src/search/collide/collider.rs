//! Runs every distinct shot at a target, on every thread.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::collision::{Collision, Count, RUN_UP};
use super::repeat::Reaction;
use super::shots::{Outline, Shot};
use crate::analysis::{Classifier, Object, orientations_of, walls_of};
use crate::grid::{Budget, Cell, HashSet, Rect};
use crate::pattern::{Orientation, Pattern, Placement};
use crate::rule::Rule;
use crate::search::code::{code_of, name_of_growth};
use crate::search::error::SearchError;
use crate::sys::Threads;

/// A collision with its objects and counts, and its shot.
const BYTES_PER_HIT: usize = 1024;

/// Lists collisions in one rule.
pub struct Collider {
    pub(crate) rule: Rule,
    /// The orientations under which the rule stays the same.
    pub(crate) orientations: Vec<Orientation>,
    pub(crate) budget: Budget,
    threads: Threads,
    most_shots: u128,
}

/// Which collisions to list.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Only those that the target survives.
    pub survives: bool,
    /// Only those that leave these objects.
    pub makes: Option<Vec<Count>>,
    /// Whether they may leave others too.
    pub among_others: bool,
}

impl Wanted {
    /// Those that the target survives.
    pub const SURVIVED: Self = Self {
        survives: true,
        makes: None,
        among_others: false,
    };

    fn is_met_by(&self, collision: &Collision) -> bool {
        let is_left = |wanted: &Count| {
            (collision.objects.iter())
                .any(|left| left.apgcode == wanted.apgcode && left.count >= wanted.count)
        };
        let is_made = |objects: &Vec<Count>| match self.among_others {
            true => objects.iter().all(is_left),
            false => *objects == collision.objects,
        };
        (collision.survives || !self.survives) && self.makes.as_ref().is_none_or(is_made)
    }
}

impl Collider {
    /// Its work is cancelled by the budget's `Progress`.
    pub fn new(rule: Rule, budget: &Budget) -> Self {
        Self {
            rule,
            orientations: orientations_of(rule),
            budget: budget.clone(),
            threads: budget.threads(),
            most_shots: u128::MAX,
        }
    }

    /// Refuses a target at which there are more shots than this, hits and misses together.
    #[must_use]
    pub fn with_most_shots(self, most_shots: u128) -> Self {
        Self { most_shots, ..self }
    }

    /// What a small pattern ends as.
    pub fn objects_of(&self, pattern: &Pattern) -> Result<Vec<Count>, SearchError> {
        const MOST_CELLS: u128 = 10_000;
        let (cells, walls) = (pattern.cells(), walls_of(pattern));
        if cells.population().max(walls.population()) > MOST_CELLS {
            return Err(SearchError::TooLarge);
        }
        let Cell { x, y } = cells.bounds().map(Rect::top_left).unwrap_or_default();
        let (cells, walls) = (cells.translated(-x, -y)?, walls.translated(-x, -y)?);
        let mut classifier = Classifier::new(self.rule, &self.budget);
        let fate = classifier.among(&Vec::from_iter(cells.iter()), walls.iter().collect())?;
        Ok(counts(fate.likenesses(), fate.growth()))
    }

    /// The distinct collisions that are wanted, the simplest results first, and how many there are
    /// in all. The target stays where it is.
    pub fn all(
        &self,
        target: &Object,
        ship: &Object,
        wanted: &Wanted,
    ) -> Result<(Vec<Collision>, usize), SearchError> {
        let mut memory = self.budget.reserve_nothing();
        let (mut shots, mut seen) = (Vec::new(), HashSet::default());
        let outline = Outline::of(target.clone(), self.rule, &self.budget)?;
        let ships = self.headings(ship)?;
        let volleys: Vec<_> = ships.iter().flat_map(|ship| ship.volleys(target)).collect();
        if volleys.iter().map(|volley| volley.size()).sum::<u128>() > self.most_shots {
            return Err(SearchError::TooLarge);
        }
        for some in volleys.chunks(256) {
            let hits = self.share(some, |_, volley| {
                Ok(volley.hits(&outline, self.rule, &self.orientations, &self.budget)?)
            })?;
            shots.extend(
                hits.into_iter()
                    .flatten()
                    .filter(|shot| seen.insert(shot.key)),
            );
            memory.resize(shots.len() * BYTES_PER_HIT)?;
        }
        let collisions = self.share(&shots, |classifier, shot| {
            self.run(target, shot, wanted, classifier)
        })?;
        let mut collisions: Vec<Collision> = collisions.into_iter().flatten().collect();
        collisions.sort_by_cached_key(|collision| {
            let objects = collision.objects.clone();
            let total: u64 = objects.iter().map(|kind| kind.count).sum();
            let codes: usize = objects.iter().map(|kind| kind.apgcode.len()).sum();
            (
                collision.lifespan.is_none(),
                total,
                codes,
                objects,
                Reverse(collision.survives),
                collision.lifespan,
            )
        });
        Ok((collisions, shots.len()))
    }

    /// The ship in each orientation that is not another phase of an earlier one.
    fn headings(&self, ship: &Object) -> Result<Vec<Outline>, SearchError> {
        let mut all = Vec::<Outline>::new();
        for &orientation in &self.orientations {
            let oriented = ship.placed(Placement::oriented(orientation));
            if all.iter().all(|known| {
                known
                    .object
                    .placements_onto(&oriented, &[Orientation::Identity])
                    .is_empty()
            }) {
                all.push(Outline::of(oriented, self.rule, &self.budget)?);
            }
        }
        Ok(all)
    }

    fn share<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Classifier, &T) -> Result<R, SearchError> + Sync + Send,
    ) -> Result<Vec<R>, SearchError> {
        let classifier = || Classifier::new(self.rule, &self.budget);
        match self.threads.pool() {
            Some(pool) => pool.install(|| items.par_iter().map_init(classifier, work).collect()),
            None => {
                let mut classifier = classifier();
                items
                    .iter()
                    .map(|item| work(&mut classifier, item))
                    .collect()
            }
        }
    }

    fn run(
        &self,
        target: &Object,
        shot: &Shot,
        wanted: &Wanted,
        classifier: &mut Classifier,
    ) -> Result<Option<Collision>, SearchError> {
        let mut collision = Collision {
            target: target.placed(Placement::delayed(-shot.contact)),
            ship: shot.ship.placed(Placement::delayed(-shot.contact)),
            leaving: Vec::new(),
            objects: Vec::new(),
            lifespan: None,
            survives: false,
            repeat_time: None,
            rule: self.rule,
        };
        let cells = collision.centred(
            (collision.target.cells_after(-RUN_UP)).chain(collision.ship.cells_after(-RUN_UP)),
        );
        let fate = classifier.among(&cells, collision.centred(collision.target.walls()))?;
        self.budget
            .progress()
            .add_generations(fate.quiet_from().unwrap_or(0));
        collision.objects = counts(fate.likenesses(), fate.growth());
        let mut objects = fate.objects();
        if let Some(others) = fate
            .quiet_from()
            .and_then(|end| besides_target(&collision, &objects, end))
        {
            (collision.survives, objects) = (true, others);
        }
        if !wanted.is_met_by(&collision) {
            return Ok(None);
        }
        let ships = objects
            .iter()
            .filter(|object| object.velocity().is_moving());
        let back = Placement::new(Orientation::Identity, collision.centre(), -RUN_UP);
        collision.leaving = ships
            .map(|ship| ship.counted_from_zero().placed(back))
            .collect();
        collision.lifespan = fate.lifespan(&cells, self.rule, &self.budget)?;
        if collision.survives && !target.velocity().is_moving() {
            collision.repeat_time =
                Reaction::of(&collision, &self.budget)?.repeat_time(classifier)?;
        }
        Ok(Some(collision))
    }
}

/// If the objects are the target and some ships: those ships. They have settled by generation `end`.
fn besides_target(collision: &Collision, objects: &[Object], end: u64) -> Option<Vec<Object>> {
    let target = collision.centred(collision.target.cells_after(end as i64 - RUN_UP));
    let mut missing: HashSet<Cell> = target.into_iter().collect();
    let mut ships = Vec::new();
    for object in objects {
        let cells = object.at(end)?.list();
        if cells.iter().all(|cell| missing.contains(cell)) {
            cells.iter().for_each(|cell| _ = missing.remove(cell));
        } else if object.velocity().is_moving() {
            ships.push(object.clone());
        } else {
            return None;
        }
    }
    missing.is_empty().then_some(ships)
}

fn counts<'a>(objects: impl Iterator<Item = &'a Object>, growth: &[String]) -> Vec<Count> {
    let named = objects.map(|object| (code_of(object), object.species().name().map(String::from)));
    let growth = growth
        .iter()
        .map(|code| (code.clone(), name_of_growth(code).map(String::from)));
    let mut counts = BTreeMap::new();
    for kind in named.chain(growth) {
        *counts.entry(kind).or_insert(0) += 1;
    }
    let counts = counts.into_iter().map(|((apgcode, name), count)| Count {
        apgcode,
        name,
        count,
    });
    let mut counts: Vec<Count> = counts.collect();
    counts.sort_by_key(|kind| Reverse(kind.count));
    counts
}
