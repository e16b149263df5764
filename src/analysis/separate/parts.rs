//! Separates cells into independent periodic objects and a loose remainder.
//!
//! Each group that the tracer sees repeat is wound back to the start. If it is then made of whole
//! islands of the start, it *claims* them; that is how a ship gets back a spark which would have
//! died alone. A claim stands even if the object is destroyed later, unless a larger object takes
//! it in, as a shuttle takes in its blocks.

use super::meeting::any_meeting_with_wall;
use super::tracer::{Recurrence, Tracer};
use super::traffic::Traffic;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Catalogue, Object, Physics, Shape};
use crate::grid::{Budget, Reservation, StepError};
use crate::pattern::Pattern;

/// The work of tracing one cell for one generation.
pub(crate) const TRACING_WORK: u64 = 3;

/// The memory for separating each cell of common ash.
pub(crate) const USUAL_BYTES_PER_CELL: usize = 160;

/// An object among the claims, and then either in a `Traffic` or in a census.
const BYTES_PER_OBJECT: usize = 2 * size_of::<Object>();

/// Tracing goes on at least this long, which shows whether common objects disturb each other.
const SHORTEST_TRACE: u64 = 6;

/// The parts of a pattern. Every cell is in exactly one of them.
pub(crate) struct Parts {
    pub(crate) objects: Vec<Object>,
    pub(crate) loose: Shape,
    /// Whether nothing is loose and no object will ever meet another or a wall.
    pub(crate) settled: bool,
    /// Covers the objects, their cycles and the loose cells.
    _memory: Reservation,
}

pub(crate) struct Separator {
    pub(crate) tracer: Tracer,
    catalogue: Catalogue,
    generation: u64,
    island_sizes: Vec<u32>,
    /// For each island, its place in `claims`.
    owners: Vec<Option<usize>>,
    /// `None` where a larger object has taken over.
    claims: Vec<Option<Object>>,
    /// The time at which a claim meets something, if they were searched and have not changed since.
    forecast: Option<Option<i128>>,
}

/// Separates a pattern that is small enough to list, tracing it for at most so many generations
/// and so much work.
pub(crate) fn separate(
    pattern: &Pattern,
    generations: u64,
    work: u64,
    effort: &mut Effort,
) -> Result<Parts, AnalysisError> {
    let mut separator = Separator::new(pattern, &effort.budget)?;
    separator.trace(generations, work, effort)?;
    Ok(separator.finish(effort)?)
}

impl Separator {
    pub(crate) fn new(pattern: &Pattern, budget: &Budget) -> Result<Self, AnalysisError> {
        Ok(Self::under(pattern, Physics::of(pattern)?, budget)?)
    }

    /// The physics are the pattern's.
    pub(crate) fn under(
        pattern: &Pattern,
        physics: Physics,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let tracer = Tracer::new(pattern, physics, budget)?;
        let count = tracer.islands().iter().max().map_or(0, |last| last + 1);
        let mut island_sizes = vec![0; count as usize];
        for &island in tracer.islands() {
            island_sizes[island as usize] += 1;
        }
        Ok(Self {
            catalogue: Catalogue::new(tracer.physics().clone(), budget),
            tracer,
            generation: pattern.generation(),
            owners: vec![None; island_sizes.len()],
            island_sizes,
            claims: Vec::new(),
            forecast: None,
        })
    }

    /// Traces until the time `horizon`, until the work is spent, or until nothing more will
    /// happen before the horizon.
    pub(crate) fn trace(
        &mut self,
        horizon: u64,
        work: u64,
        effort: &mut Effort,
    ) -> Result<(), StepError> {
        let end = effort.spent().saturating_add(work);
        loop {
            let time = self.tracer.time();
            if time >= SHORTEST_TRACE {
                let ahead = |meeting: i128| (time.into()..horizon.into()).contains(&meeting);
                if time >= horizon
                    || effort.spent() >= end
                    || self.tracer.is_quiet() && !self.meeting(effort)?.is_some_and(ahead)
                {
                    return Ok(());
                }
            }
            effort.spend((self.tracer.population() as u64 + 4) * TRACING_WORK)?;
            for recurrence in self.tracer.step()? {
                effort.budget.yield_point()?;
                if let Some(object) = self.wound_back(&recurrence)? {
                    self.claim(object, effort)?;
                }
            }
        }
    }

    /// The object that has claimed the cell at this place in the start.
    pub(crate) fn owner(&self, place: usize) -> Option<&Object> {
        self.claims[self.owners[self.tracer.islands()[place] as usize]?].as_ref()
    }

    pub(crate) fn finish(mut self, effort: &Effort) -> Result<Parts, StepError> {
        let mut loose = Shape::default();
        for (place, &cell) in self.tracer.start().iter().enumerate() {
            if self.owner(place).is_none() {
                loose.push(cell);
            }
        }
        let settled = loose.is_empty()
            && self.tracer.is_whole()
            && self.tracer.is_quiet()
            && self.meeting(effort)?.is_none();
        drop(self.tracer);
        let mut memory = self.catalogue.memory;
        memory.grow(size_of_val(&loose[..]))?;
        // `filter_map` reuses the list's memory, which `flatten` would not.
        #[expect(clippy::filter_map_identity)]
        let objects = self.claims.into_iter().filter_map(|claim| claim).collect();
        Ok(Parts {
            objects,
            loose,
            settled,
            _memory: memory,
        })
    }

    fn meeting(&mut self, effort: &Effort) -> Result<Option<i128>, StepError> {
        if self.forecast.is_none() {
            let mut traffic = Traffic::new(self.claims.iter().flatten(), effort)?;
            let (claims, physics) = (self.claims.iter().flatten(), self.tracer.physics());
            self.forecast = Some(match traffic.any_meeting(SHORTEST_TRACE)? {
                None => any_meeting_with_wall(claims, physics, &effort.budget)?,
                meeting => meeting,
            });
        }
        Ok(self.forecast.flatten())
    }

    /// The object that a group would have been at the start.
    fn wound_back(&mut self, recurrence: &Recurrence) -> Result<Option<Object>, StepError> {
        let generation = self.generation.wrapping_add(recurrence.time);
        let object = (self.catalogue).object(&recurrence.shape, recurrence.velocity, generation)?;
        Ok(object.and_then(|object| object.advanced(-i128::from(recurrence.time))))
    }

    /// The islands of the start that the object is made of, if it is made of whole ones.
    fn islands_of(&self, object: &Object) -> Option<Vec<usize>> {
        let mut islands = Vec::new();
        for cell in object.shape().iter() {
            let place = self.tracer.start().binary_search(cell).ok()?;
            islands.push(self.tracer.islands()[place] as usize);
        }
        islands.sort_unstable();
        islands.dedup();
        (self.population_of(&islands) == object.population()).then_some(islands)
    }

    fn population_of<'a>(&self, islands: impl IntoIterator<Item = &'a usize>) -> u128 {
        let size = |&island: &usize| u128::from(self.island_sizes[island]);
        islands.into_iter().map(size).sum()
    }

    /// Gives the object its islands, unless better claims have them.
    fn claim(&mut self, object: Object, effort: &Effort) -> Result<(), StepError> {
        let Some(islands) = self.islands_of(&object) else {
            return Ok(());
        };
        let mut rivals: Vec<usize> = islands
            .iter()
            .filter_map(|&island| self.owners[island])
            .collect();
        rivals.sort_unstable();
        rivals.dedup();
        let rival_objects = rivals
            .iter()
            .filter_map(|&rival| self.claims[rival].as_ref());
        let taken = self.population_of(
            islands
                .iter()
                .filter(|&&island| self.owners[island].is_some()),
        );
        let splits_a_rival = rival_objects.clone().map(Object::population).sum::<u128>() != taken;
        if splits_a_rival {
            return Ok(());
        }
        // Independent objects end up in one group if something that has gone touched them all.
        let adds_nothing = taken == object.population()
            && Traffic::new(rival_objects, effort)?
                .any_meeting(0)?
                .is_none();
        if adds_nothing {
            return Ok(());
        }

        self.catalogue.memory.grow(BYTES_PER_OBJECT)?;
        for rival in rivals {
            self.claims[rival] = None;
        }
        for island in islands {
            self.owners[island] = Some(self.claims.len());
        }
        self.claims.push(Some(object));
        self.forecast = None;
        Ok(())
    }
}
