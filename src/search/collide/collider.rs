//! Runs every distinct shot at a target, on every thread.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::collision::{Collision, Count, RUN_UP, besides};
use super::conduit::{self, Bench, Conduit, Passage};
use super::repeat::Reaction;
use super::shots::{Outline, Shot};
use super::signal::{Signal, SignalKind};
use crate::analysis::{Classifier, Object, orientations_of, walls_of};
use crate::grid::{Budget, Cell, HashSet, Rect, Reservation};
use crate::pattern::{Orientation, Pattern, Placement};
use crate::rule::{Binary, Rule};
use crate::search::code::{code_of, name_of_growth};
use crate::search::error::SearchError;
use crate::sys::Threads;
use crate::universe::advanced;

/// A collision with its objects and counts, and its shot.
const BYTES_PER_HIT: usize = 1024;

/// Lists collisions in one rule.
pub struct Collider {
    pub(crate) rule: Binary,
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
    /// The target also survives if it is whole again after up to so many ships.
    pub ships: u32,
}

impl Wanted {
    /// Those that the target survives.
    pub const SURVIVED: Self = Self {
        survives: true,
        makes: None,
        among_others: false,
        ships: 1,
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
    pub fn new(rule: Rule, budget: &Budget) -> Result<Self, SearchError> {
        let rule = rule.try_binary()?;
        Ok(Self {
            rule,
            orientations: orientations_of(rule),
            budget: budget.clone(),
            threads: budget.threads(),
            most_shots: u128::MAX,
        })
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
        let (shots, _memory) = self.shots(target, ship)?;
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

    /// The collisions after which the target is whole again once the signal that it gives is taken out.
    /// They have no repeat time yet.
    pub(crate) fn conversions(
        &self,
        target: &Object,
        ship: &Object,
    ) -> Result<Vec<Collision>, SearchError> {
        let Some(bench) = self.bench(target) else {
            return Ok(Vec::new());
        };
        let (shots, _memory) = self.shots(target, ship)?;
        let collisions = self.share(&shots, |classifier, shot| {
            let start = shot.contact - RUN_UP;
            let followed = bench.follow(
                &Vec::from_iter(shot.ship.cells_after(start)),
                start,
                classifier,
                &self.budget,
            )?;
            let Some((
                Passage {
                    signal: signal @ Some(_),
                    leaving,
                    end,
                    needs_glider: false,
                },
                _,
            )) = followed
            else {
                return Ok(None);
            };
            let (senders, lifespan) = (vec![0; leaving.len()], Some((end - start) as u64));
            let collision = Collision {
                signal,
                leaving,
                senders,
                lifespan,
                survives: true,
                ..self.unrun(target, &shot.ship)
            };
            Ok(Some(collision.placed(Placement::delayed(-shot.contact))))
        })?;
        Ok(collisions.into_iter().flatten().collect())
    }

    /// What the target does to a signal, if it is whole again afterwards.
    pub(crate) fn conduit(
        &self,
        target: &Object,
        input: Signal,
    ) -> Result<Option<Conduit>, SearchError> {
        let (mut classifier, cells) = (Classifier::new(self.rule, &self.budget), input.cells());
        let passage = match self.bench(target) {
            Some(bench) => bench
                .follow(&cells, input.time(), &mut classifier, &self.budget)?
                .map(|(passage, _)| passage),
            None => None,
        };
        // A part that is too large to watch may still be seen to make ships.
        let passage = match passage {
            None => conduit::passage(
                target,
                (&cells, input.time()),
                None,
                &mut classifier,
                &self.budget,
            )?,
            passage => passage,
        };
        Ok(passage.map(|passage| {
            Conduit {
                target: target.clone(),
                input,
                passage,
            }
            .placed(Placement::delayed(-input.time()))
        }))
    }

    /// The ways in which the target takes a signal of this kind and uses the most of its islands for that.
    pub fn conduits(&self, target: &Object, kind: SignalKind) -> Result<Vec<Conduit>, SearchError> {
        let Some(bench) = self.bench(target) else {
            return Ok(Vec::new());
        };
        let inputs = bench.inputs(kind);
        let passages = self.share(&inputs, |classifier, input| {
            bench.follow(&input.cells(), input.time(), classifier, &self.budget)
        })?;
        let most = passages.iter().flatten().map(|&(_, touched)| touched).max();
        let conduit = |(input, (passage, touched)): (Signal, (Passage, usize))| {
            (Some(touched) == most).then(|| {
                Conduit {
                    target: target.clone(),
                    input,
                    passage,
                }
                .placed(Placement::delayed(-input.time()))
            })
        };
        Ok(inputs
            .into_iter()
            .zip(passages)
            .filter_map(|(input, passage)| conduit((input, passage?)))
            .collect())
    }

    fn bench(&self, target: &Object) -> Option<Bench> {
        (self.rule == Binary::LIFE)
            .then(|| Bench::new(target))
            .flatten()
    }

    /// The distinct shots that hit, and the memory for them and their collisions.
    fn shots(
        &self,
        target: &Object,
        ship: &Object,
    ) -> Result<(Vec<Shot>, Reservation), SearchError> {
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
        Ok((shots, memory))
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
        let collision = self
            .unrun(target, &shot.ship)
            .placed(Placement::delayed(-shot.contact));
        let is_standing = !target.velocity().is_moving();
        if is_standing
            && wanted.ships > 1
            && let Some(series) = collision.with_more_ships(wanted.ships, classifier)?
            && series.ships > 1
            && let Some(mut series) = self.settled(series, &Wanted::SURVIVED, classifier)?
        {
            series.repeat_time = series.least_spacing(&self.budget)?;
            return Ok(wanted.is_met_by(&series).then_some(series));
        }
        let Some(mut collision) = self.settled(collision, wanted, classifier)? else {
            return Ok(None);
        };
        if collision.survives && is_standing {
            collision.repeat_time =
                Reaction::of(&collision, &self.budget)?.repeat_time(classifier)?;
        }
        Ok(Some(collision))
    }

    fn unrun(&self, target: &Object, ship: &Object) -> Collision {
        Collision {
            target: target.clone(),
            ship: ship.clone(),
            leaving: Vec::new(),
            ships: 1,
            signal: None,
            senders: Vec::new(),
            spacing: 0,
            is_filter: false,
            objects: Vec::new(),
            lifespan: None,
            survives: false,
            repeat_time: None,
            rule: self.rule,
        }
    }

    /// The wreck of a large, slow oscillator takes long to sort out. A collider that has a limit does not wait for that.
    fn is_plainly_wrecked(&self, collision: &Collision) -> Result<bool, SearchError> {
        const LONGEST_RECOVERY: i64 = 1024;
        let target = &collision.target;
        if self.most_shots == u128::MAX
            || collision.ships > 1
            || target.period() <= 6
            || target.population() <= 40
        {
            return Ok(false);
        }
        let budget = &self.budget.with_threads(1);
        let time = LONGEST_RECOVERY + target.period();
        let end = advanced(collision.pattern(budget)?, (time + RUN_UP) as u64, budget)?;
        Ok(!target
            .cells_after(time)
            .all(|cell| end.live().contains(cell)))
    }

    /// The collision with all that running it shows, if that is wanted.
    fn settled(
        &self,
        mut collision: Collision,
        wanted: &Wanted,
        classifier: &mut Classifier,
    ) -> Result<Option<Collision>, SearchError> {
        let ships = (0..i64::from(collision.ships)).flat_map(|place| {
            collision
                .ship
                .cells_after(-RUN_UP - place * collision.spacing)
        });
        if wanted.survives && self.is_plainly_wrecked(&collision)? {
            return Ok(None);
        }
        let cells = collision.centred(collision.target.cells_after(-RUN_UP).chain(ships));
        let fate = classifier.among(&cells, collision.centred(collision.target.walls()))?;
        self.budget
            .progress()
            .add_generations(fate.quiet_from().unwrap_or(0));
        collision.objects = counts(fate.likenesses(), fate.growth());
        let back = Placement::new(Orientation::Identity, collision.centre(), -RUN_UP);
        let mut objects = Vec::from_iter(
            fate.objects()
                .iter()
                .map(|object| object.counted_from_zero().placed(back)),
        );
        let others = fate
            .quiet_from()
            .and_then(|end| besides(&collision.target, &objects, end as i64 - RUN_UP));
        collision.survives = others.is_some();
        if !wanted.is_met_by(&collision) {
            return Ok(None);
        }
        // Those of a series are known already, each with its sender.
        if collision.ships == 1 {
            objects.retain(|object| object.velocity().is_moving());
            collision.leaving = others.unwrap_or(objects);
            collision.senders = vec![0; collision.leaving.len()];
        }
        collision.lifespan = fate.lifespan(&cells, self.rule, &self.budget)?;
        Ok(Some(collision))
    }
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
