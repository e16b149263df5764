//! Kinds of periodic object: their phases, canonical apgcodes and names.

use std::sync::{Arc, OnceLock};

use super::key::Key;
use super::kind::Kind;
use super::naming::{self, Label};
use super::shape::{Physics, Shape};
use super::velocity::Velocity;
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::rule::Binary;

/// A kind of still life, oscillator or spaceship, and the way it is heading.
#[derive(Clone, Debug)]
pub struct Species {
    velocity: Velocity,
    /// `None` if the phases are too many to list, or exist only on one bounded grid.
    cycle: Option<Arc<Cycle>>,
}

impl Species {
    pub(crate) fn new(velocity: Velocity, cycle: Option<Arc<Cycle>>) -> Self {
        Self { velocity, cycle }
    }

    /// [`Kind::StillLife`], [`Kind::Oscillator`] or [`Kind::Spaceship`].
    pub fn kind(&self) -> Kind {
        match self.velocity {
            velocity if velocity.is_moving() => Kind::Spaceship,
            Velocity { period: 1, .. } => Kind::StillLife,
            _ => Kind::Oscillator,
        }
    }

    /// The period and the displacement.
    pub fn velocity(&self) -> Velocity {
        self.velocity
    }

    /// The canonical apgcode, such as `xq4_153`. Only the rotations and reflections that the rule
    /// has are tried, so the code always describes a working object. `None` for an object that is
    /// too large to have a useful code, and for one whose cycle depends on walls or a grid's edges.
    pub fn apgcode(&self) -> Option<&str> {
        self.free_cycle()?.label().apgcode.as_deref()
    }

    /// The name of the preset that has this code and behaves alike, if there is one.
    pub fn name(&self) -> Option<&'static str> {
        self.free_cycle()?.label().name
    }

    fn free_cycle(&self) -> Option<&Cycle> {
        self.cycle.as_deref().filter(|cycle| cycle.is_free)
    }

    /// The same for all that have this apgcode in this rule.
    pub(crate) fn key(&self) -> Option<Key> {
        Some(Key::of_code(self.apgcode()?, self.cycle.as_ref()?.rule))
    }

    pub(crate) fn min_population(&self) -> Option<u128> {
        self.cycle
            .as_ref()?
            .phases
            .iter()
            .map(|phase| phase.len() as u128)
            .min()
    }

    /// The generations after which its population repeats, such as 1 for a glider.
    pub(crate) fn period_of_population(&self) -> u64 {
        let period = self.velocity.period;
        let phases = self.cycle.as_ref().map(|cycle| &cycle.phases);
        let repeats = |&lag: &u64| {
            let is_same = |(now, later): (&Shape, &Shape)| now.len() == later.len();
            period.is_multiple_of(lag)
                && phases.is_some_and(|all| all.iter().zip(&all[lag as usize..]).all(is_same))
        };
        (1..period).find(repeats).unwrap_or(period)
    }
}

/// Every phase of a periodic object. The next after the last is the first, displaced.
#[derive(Debug)]
pub(crate) struct Cycle {
    pub(crate) phases: Vec<Shape>,
    pub(crate) velocity: Velocity,
    /// The rectangle around all the phases.
    pub(crate) hull: Rect,
    pub(crate) rule: Binary,
    /// Whether it runs so on the open plane. If not, walls or edges hold it in its one place.
    pub(crate) is_free: bool,
    /// The walls that go wherever it is placed. Only the target of a collision has any.
    pub(super) walls: Vec<Cell>,
    label: OnceLock<Label>,
}

impl Cycle {
    /// The caller has run these phases, among these walls.
    pub(super) fn of_phases(
        phases: Vec<Shape>,
        velocity: Velocity,
        rule: Binary,
        walls: Vec<Cell>,
    ) -> Self {
        let hull = phases.iter().filter_map(Shape::bounds).reduce(Rect::union);
        Self {
            hull: hull.unwrap_or(Rect::PLANE),
            is_free: walls.is_empty(),
            phases,
            velocity,
            rule,
            walls,
            label: OnceLock::new(),
        }
    }

    /// The cycle of `first`, if it first recurs with exactly this velocity.
    pub(crate) fn confirm(
        first: &Shape,
        velocity: Velocity,
        physics: &Physics,
        budget: &Budget,
    ) -> Result<Option<Self>, StepError> {
        // Off its own grid a shape may explode.
        const MOST_CELLS: usize = 1 << 22;
        let Some(mut hull) = first.bounds() else {
            return Ok(None);
        };
        let mut memory = budget.reserve(bytes_of(first))?;
        let (mut phases, mut cells) = (vec![first.clone()], 0);
        loop {
            let next = physics.step_while(&phases[phases.len() - 1], || budget.yield_point())?;
            let offset = next.offset_from(first);
            if phases.len() as u64 == velocity.period {
                if offset != Some((velocity.dx, velocity.dy)) {
                    return Ok(None);
                }
                return Ok(Some(Self {
                    phases,
                    velocity,
                    hull,
                    rule: physics.rule,
                    is_free: physics.is_open(),
                    walls: Vec::new(),
                    label: OnceLock::new(),
                }));
            }
            cells += next.len();
            let recurs_early = offset.is_some() && !physics.topology.is_bounded();
            match next.bounds() {
                Some(bounds) if cells <= MOST_CELLS && !recurs_early => hull = hull.union(bounds),
                _ => return Ok(None),
            }
            memory.grow(bytes_of(&next))?;
            phases.push(next);
        }
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.phases.iter().map(bytes_of).sum::<usize>()
    }

    /// The label. The first call takes long for a large object.
    pub(crate) fn find_label(&self, budget: &Budget) -> Result<&Label, StepError> {
        if let Some(label) = self.label.get() {
            return Ok(label);
        }
        let label = naming::label(&self.phases, self.velocity, self.hull, self.rule, budget)?;
        Ok(self.label.get_or_init(|| label))
    }

    fn label(&self) -> &Label {
        match self.label.get() {
            Some(label) => label,
            None => Budget::without_limit(|budget| self.find_label(budget)),
        }
    }
}

/// A step leaves a few spare places in its list, and the allocator adds a little.
fn bytes_of(phase: &Shape) -> usize {
    const SPARE_BYTES: usize = 80;
    size_of::<Shape>() + phase.len() * size_of::<Cell>() + SPARE_BYTES
}
