//! Spares the tracer the objects that nothing can disturb for a while.
//!
//! A group is *calm* if it has repeated over the last `PERIOD` generations. Where all groups within a patch's width
//! are calm and keep pace, they do the same again, and nothing from further off arrives within a `STAY`. A
//! group that lies wholly in such patches is *parked*: taken out for that long, and put back where it has got to.
//! One that has shared a 3×3 block with another is left in, since that block would be wrong without it.

use crate::analysis::object::{Shape, Velocity, patch_of, square};
use crate::grid::{Budget, Cell, HashMap, StepError};

/// That of gliders, and a multiple of that of most ash.
const PERIOD: u64 = 4;

/// Two things that are a patch apart cannot meet in this time, even at the speed of light.
const STAY: u64 = 3 * PERIOD;

/// Fewer cells are traced in no time.
const FEWEST_CELLS: usize = 128;

/// How far a group goes in a stay.
type Drift = (i8, i8);

#[derive(Clone, Copy, Default)]
struct Conduct {
    /// If its period divides `PERIOD`.
    drift: Option<Drift>,
    /// It was found so lately that a whole `PERIOD` of it has not been seen at the next parking.
    is_new: bool,
    /// It has shared a block with another since the last parking.
    is_crowded: bool,
}

/// The cells of the present generation, and the group of each.
pub(super) type Labelled = (Shape, Vec<u32>);

pub(super) struct Parking {
    /// By group.
    conduct: Vec<Conduct>,
    /// Each list is sorted, and has the cells where they will be at the end of the stay.
    parked: HashMap<Drift, Vec<(Cell, u32)>>,
}

impl Parking {
    pub(super) const BYTES_PER_GROUP: usize = size_of::<Conduct>() + 1;

    pub(super) fn new(groups: usize) -> Self {
        Self {
            conduct: vec![Conduct::default(); groups],
            parked: HashMap::default(),
        }
    }

    pub(super) fn population(&self) -> usize {
        self.parked.values().map(Vec::len).sum()
    }

    /// Whether one stay ends at this time, and the next begins.
    pub(super) fn is_due(time: u64) -> bool {
        time % STAY == PERIOD
    }

    /// The group has done the same since this time, for one period.
    pub(super) fn note_repeat(&mut self, group: u32, velocity: Velocity, since: u64) {
        let along = |cells: i64| (cells * (STAY / velocity.period) as i64) as i8;
        let conduct = &mut self.conduct[group as usize];
        conduct.drift = (PERIOD.is_multiple_of(velocity.period))
            .then(|| (along(velocity.dx), along(velocity.dy)));
        conduct.is_new = (since + velocity.period..since + PERIOD).any(Self::is_due);
    }

    pub(super) fn note_merge(&mut self, group: u32) {
        self.conduct[group as usize].drift = None;
    }

    pub(super) fn note_crowding(&mut self, group: u32) {
        self.conduct[group as usize].is_crowded = true;
    }

    /// Gives up what is parked.
    pub(super) fn abandon(&mut self) {
        self.parked.clear();
    }

    /// Ends a stay, and begins the next.
    pub(super) fn turn_over(
        &mut self,
        (cells, groups): Labelled,
        budget: &Budget,
    ) -> Result<Labelled, StepError> {
        let is_calm = |&&group: &&u32| self.calm_drift(group).is_some();
        let calm_cells = groups.iter().filter(is_calm).count() + self.population();
        let is_worth_it = calm_cells >= FEWEST_CELLS.max((cells.len() + self.population()) / 4);
        let present = match is_worth_it || !self.parked.is_empty() {
            true => self.park_anew((cells, groups), budget)?,
            false => (cells, groups),
        };
        for conduct in &mut self.conduct {
            (conduct.is_new, conduct.is_crowded) = (false, false);
        }
        Ok(present)
    }

    fn calm_drift(&self, group: u32) -> Option<Drift> {
        let conduct = self.conduct[group as usize];
        conduct.drift.filter(|_| !conduct.is_new)
    }

    /// The lists take the memory that a step needs for its second generation.
    fn park_anew(
        &mut self,
        (cells, groups): Labelled,
        budget: &Budget,
    ) -> Result<Labelled, StepError> {
        let mut all = Vec::with_capacity(cells.len() + self.population());
        all.extend(cells.iter().copied().zip(groups));
        drop(cells);
        all.extend(self.parked.drain().flat_map(|(_, cells)| cells));
        // This sort only merges a few lists that are in order.
        all.sort_by_key(|&(cell, _)| cell);

        let may_park = self.groups_to_park(&all, budget)?;
        let mut rest = Labelled::default();
        for (cell, group) in all {
            budget.yield_point()?;
            if let Some((dx, dy)) = self.conduct[group as usize]
                .drift
                .filter(|_| may_park[group as usize])
            {
                let parked = self.parked.entry((dx, dy)).or_default();
                parked.push((cell.offset(dx.into(), dy.into()), group));
            } else {
                rest.0.push(cell);
                rest.1.push(group);
            }
        }
        Ok(rest)
    }

    fn groups_to_park(
        &self,
        cells: &[(Cell, u32)],
        budget: &Budget,
    ) -> Result<Vec<bool>, StepError> {
        let runs = || {
            cells
                .chunk_by(|a, b| a.1 == b.1 && patch_of(a.0) == patch_of(b.0))
                .map(|run| (patch_of(run[0].0), run[0].1))
        };
        // The drift of all in each patch, and whether those around it have the same.
        let mut patches = HashMap::<Cell, (Option<Drift>, Option<bool>)>::default();
        let mut memory = budget.reserve_nothing();
        for (patch, group) in runs() {
            budget.yield_point()?;
            let drift = self.calm_drift(group);
            let (common, _) = patches.entry(patch).or_insert((drift, None));
            *common = drift.filter(|_| *common == drift);
            memory.resize(patches.capacity() * 2 * size_of::<(Cell, u64)>())?;
        }
        let mut may_park = Vec::from_iter(self.conduct.iter().map(|conduct| !conduct.is_crowded));
        for (patch, group) in runs() {
            budget.yield_point()?;
            let (drift, known) = patches[&patch];
            let is_alike = |near| {
                patches
                    .get(&near)
                    .is_none_or(|&(theirs, _)| theirs == drift)
            };
            let is_safe =
                known.unwrap_or_else(|| drift.is_some() && square(patch, 1).all(is_alike));
            if known.is_none() {
                patches.insert(patch, (drift, Some(is_safe)));
            }
            may_park[group as usize] &= is_safe;
        }
        Ok(may_park)
    }
}
