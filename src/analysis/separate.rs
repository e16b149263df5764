//! Separates cells into independent periodic objects and a loose remainder.
//!
//! Each group that the tracer sees repeat is wound back to the start. If it is then made of whole
//! islands of the start, it *claims* them; that is how a ship gets back a spark which would have
//! died alone. A claim stands even if the object is destroyed later, unless a larger object takes
//! it in, as a shuttle takes in its blocks.

use super::effort::Effort;
use super::error::AnalysisError;
use super::meeting::Traffic;
use super::object::{Catalogue, Object};
use super::shape::{Physics, Shape};
use super::tracer::{Recurrence, Tracer};
use crate::pattern::Pattern;

/// The work of tracing one cell for one generation.
pub(super) const TRACING_WORK: u64 = 3;

/// Tracing goes on at least this long, which shows whether common objects disturb each other.
const SHORTEST_TRACE: u64 = 6;

/// The parts of a pattern. Every cell is in exactly one of them.
pub(super) struct Parts {
    pub(super) objects: Vec<Object>,
    pub(super) loose: Shape,
    /// Whether nothing is loose and no two objects will ever meet.
    pub(super) settled: bool,
}

pub(super) struct Separator {
    pub(super) tracer: Tracer,
    catalogue: Catalogue,
    generation: u64,
    island_sizes: Vec<usize>,
    /// For each island, its place in `claims`.
    owners: Vec<Option<usize>>,
    /// `None` where a larger object has taken over.
    claims: Vec<Option<Object>>,
    /// The time of a meeting of two claims, if they were searched and have not changed since.
    forecast: Option<Option<i128>>,
}

/// Separates a pattern that is small enough to list, tracing it for at most so many generations
/// and so much work.
pub(super) fn separate(
    pattern: &Pattern,
    generations: u64,
    work: u64,
    effort: &mut Effort,
) -> Result<Parts, AnalysisError> {
    let mut separator = Separator::new(pattern);
    separator.trace(generations, work, effort)?;
    separator.finish(effort)
}

impl Separator {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let physics = Physics::of(pattern);
        let tracer = Tracer::new(Shape::of(pattern.cells()), physics);
        let count = tracer.islands().iter().max().map_or(0, |last| last + 1);
        let mut island_sizes = vec![0; count as usize];
        for &island in tracer.islands() {
            island_sizes[island as usize] += 1;
        }
        Self {
            tracer,
            catalogue: Catalogue::new(physics),
            generation: pattern.generation(),
            owners: vec![None; island_sizes.len()],
            island_sizes,
            claims: Vec::new(),
            forecast: None,
        }
    }

    /// Traces until the time `horizon`, until the work is spent, or until nothing more will
    /// happen before the horizon.
    pub(super) fn trace(
        &mut self,
        horizon: u64,
        work: u64,
        effort: &mut Effort,
    ) -> Result<(), AnalysisError> {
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
            for recurrence in self.tracer.step() {
                self.claim(&recurrence);
            }
        }
    }

    /// The object that has claimed the cell at this place in the start.
    pub(super) fn owner(&self, place: usize) -> Option<&Object> {
        self.claims[self.owners[self.tracer.islands()[place] as usize]?].as_ref()
    }

    pub(super) fn finish(mut self, effort: &mut Effort) -> Result<Parts, AnalysisError> {
        let loose: Shape = (self.tracer.start().iter().enumerate())
            .filter(|&(place, _)| self.owner(place).is_none())
            .map(|(_, &cell)| cell)
            .collect();
        Ok(Parts {
            settled: loose.is_empty() && self.tracer.is_quiet() && self.meeting(effort)?.is_none(),
            objects: self.claims.into_iter().flatten().collect(),
            loose,
        })
    }

    fn meeting(&mut self, effort: &mut Effort) -> Result<Option<i128>, AnalysisError> {
        if self.forecast.is_none() {
            let traffic = Traffic::new(self.claims.iter().flatten());
            // Most ships are cleared without a look at any other object.
            let give_up = |others| effort.spend(others as u64 / 16).is_err() || effort.left() == 0;
            self.forecast = Some(traffic.any_meeting(SHORTEST_TRACE, give_up));
            effort.spend(0)?;
        }
        Ok(self.forecast.flatten())
    }

    fn claim(&mut self, recurrence: &Recurrence) -> Option<()> {
        let generation = self.generation.wrapping_add(recurrence.time);
        let object = (self.catalogue)
            .object(&recurrence.shape, recurrence.velocity, generation)?
            .advanced(-i128::from(recurrence.time))?;
        let shape = object.shape();
        let mut islands = (shape.iter())
            .map(|cell| self.tracer.start().binary_search(cell).ok())
            .map(|place| Some(self.tracer.islands()[place?] as usize))
            .collect::<Option<Vec<usize>>>()?;
        islands.sort_unstable();
        islands.dedup();
        let size = |island: &usize| self.island_sizes[*island];
        if islands.iter().map(size).sum::<usize>() as u128 != object.population() {
            return None;
        }

        let owned = || {
            islands
                .iter()
                .filter(|&&island| self.owners[island].is_some())
        };
        let mut rivals: Vec<usize> = owned().filter_map(|&island| self.owners[island]).collect();
        rivals.sort_unstable();
        rivals.dedup();
        let rival_objects = || {
            rivals
                .iter()
                .filter_map(|&rival| self.claims[rival].as_ref())
        };
        let taken = owned().map(size).sum::<usize>();
        let splits_a_rival = rival_objects().map(Object::population).sum::<u128>() != taken as u128;
        // Independent objects end up in one group if something that has gone touched them all.
        let adds_nothing = taken == shape.len()
            && (Traffic::new(rival_objects()).any_meeting(0, |_| false)).is_none();
        if splits_a_rival || adds_nothing {
            return None;
        }

        for rival in rivals {
            self.claims[rival] = None;
        }
        for island in islands {
            self.owners[island] = Some(self.claims.len());
        }
        self.claims.push(Some(object));
        self.forecast = None;
        Some(())
    }
}
