//! What the careful separation has said of the shapes that were met so far.

use crate::analysis::effort::Effort;
use crate::analysis::object::{Object, Physics, Shape, Velocity, cell_set};
use crate::analysis::separate::{Separator, Sweep};
use crate::engine::Patch;
use crate::grid::{Budget, Cell, HashMap, Rect, Reservation, StepError};
use crate::pattern::Pattern;
use crate::rule::Binary;

/// Beyond this the tables start anew. Life's soups take hours to fill it.
const MOST_BYTES: usize = 2 << 20;

/// A place in a table, and in the list of groups.
const BYTES_PER_SHAPE: usize = 96;

/// A ship of a longer period is left in the field.
const LONGEST_FLIGHT: u64 = 48;

/// A group of objects whose place is counted from an origin, at generation 0.
#[derive(Clone, Copy)]
pub(super) struct Known(usize);

/// Ships that keep pace with each other.
#[derive(Clone, Copy)]
pub(super) struct Fleet {
    pub(super) ships: Known,
    /// Around their cells in the first period.
    pub(super) hull: Rect,
    /// With that period.
    pub(super) velocity: Velocity,
    pub(super) sweep: Sweep,
}

pub(super) struct Shapes {
    pub(super) physics: Physics,
    islands: HashMap<Box<[Patch]>, Option<Known>>,
    fleets: HashMap<Box<[Cell]>, Option<Fleet>>,
    groups: Vec<Vec<Object>>,
    memory: Reservation,
}

impl Shapes {
    pub(super) fn new(rule: Binary, budget: &Budget) -> Self {
        Self {
            physics: Physics::plane(rule),
            islands: HashMap::default(),
            fleets: HashMap::default(),
            groups: Vec::new(),
            memory: budget.reserve_nothing(),
        }
    }

    /// After this, no earlier `Known` may be used.
    pub(super) fn forget_if_full(&mut self) {
        if self.memory.bytes() > MOST_BYTES {
            self.islands.clear();
            self.fleets.clear();
            self.groups.clear();
            self.memory.shrink(self.memory.bytes());
        }
    }

    pub(super) fn objects(&self, Known(place): Known) -> &[Object] {
        &self.groups[place]
    }

    /// The objects of an island of a cycle, unless it needs its neighbours.
    pub(super) fn island(
        &mut self,
        patches: &[Patch],
        budget: &Budget,
    ) -> Result<Option<Known>, StepError> {
        if let Some(&known) = self.islands.get(patches) {
            return Ok(known);
        }
        let island: Shape = patches.iter().flat_map(|it| it.cells()).collect();
        let first: Shape = patches.iter().flat_map(|it| it.live_cells()).collect();
        // While it stays within the island it does as it did in the cycle, so it has to come back.
        let (mut shape, mut period) = (self.physics.step(&first), 1);
        while shape != first && shape.iter().all(|&cell| island.has(cell)) {
            budget.yield_point()?;
            (shape, period) = (self.physics.step(&shape), period + 1);
        }
        let known = match shape == first {
            true => self.learn(&first, period, budget)?,
            false => None,
        };
        self.memory.grow(BYTES_PER_SHAPE + size_of_val(patches))?;
        self.islands.insert(patches.into(), known);
        Ok(known)
    }

    /// The fleet that these few cells are, if they are one. They are in reading order.
    pub(super) fn fleet(
        &mut self,
        cells: &[Cell],
        budget: &Budget,
    ) -> Result<Option<Fleet>, StepError> {
        if let Some(&fleet) = self.fleets.get(cells) {
            return Ok(fleet);
        }
        let first: Shape = cells.iter().copied().collect();
        let fleet = match self.flight_of(&first) {
            None => None,
            Some((hull, velocity)) => {
                let ships = self.learn(&first, velocity.period, budget)?;
                ships.map(|ships| Fleet {
                    ships,
                    hull,
                    velocity,
                    sweep: Sweep::around(hull, velocity),
                })
            }
        };
        self.memory.grow(BYTES_PER_SHAPE + size_of_val(cells))?;
        self.fleets.insert(cells.into(), fleet);
        Ok(fleet)
    }

    /// If the shape soon comes back in another place: the bounds of its phases, and its velocity.
    fn flight_of(&self, first: &Shape) -> Option<(Rect, Velocity)> {
        let mut shape = first.clone();
        let mut hull = Rect::around(first.iter().copied())?;
        for time in 1..=LONGEST_FLIGHT {
            shape = self.physics.step(&shape);
            if let Some(step) = shape.offset_from(first) {
                return (step != (0, 0)).then(|| (hull, Velocity::new(step, time)));
            }
            let is_small = shape.len() <= 3 * first.len();
            hull = hull.union(Rect::around(shape.iter().copied()).filter(|_| is_small)?);
        }
        None
    }

    /// Separates a shape that recurs after this period.
    fn learn(
        &mut self,
        shape: &Shape,
        period: u64,
        budget: &Budget,
    ) -> Result<Option<Known>, StepError> {
        const WORK: u64 = Effort::USUAL / 8;
        let pattern = Pattern::new(cell_set(shape, budget)?).with_rule(self.physics.rule.into());
        let mut effort = Effort::new(budget, WORK);
        let mut separator = Separator::under(&pattern, self.physics.clone(), budget)?;
        separator.trace((8 * period).max(64), WORK, &mut effort)?;
        let parts = separator.finish(&effort)?;
        if !parts.settled {
            return Ok(None);
        }
        for object in &parts.objects {
            object.cycle.find_label(budget)?;
            self.memory
                .grow(size_of::<Object>() + object.cycle.bytes())?;
        }
        self.groups.push(parts.objects);
        Ok(Some(Known(self.groups.len() - 1)))
    }
}
