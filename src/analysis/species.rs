//! Kinds of periodic object: their phases, canonical apgcodes and names.

use std::sync::{Arc, OnceLock};

use super::kind::Kind;
use super::naming::{self, Label};
use super::shape::{Physics, Shape};
use super::velocity::Velocity;
use crate::grid::Rect;
use crate::rule::Rule;

/// A kind of still life, oscillator or spaceship, and the way it is heading.
#[derive(Clone, Debug)]
pub struct Species {
    velocity: Velocity,
    /// `None` if the phases are too many to list, or exist only on one bounded grid.
    cycle: Option<Arc<Cycle>>,
}

impl Species {
    pub(super) fn new(velocity: Velocity, cycle: Option<Arc<Cycle>>) -> Self {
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
    /// too large to have a useful code, and for a whole grid whose cycle depends on its edges.
    pub fn apgcode(&self) -> Option<&str> {
        self.cycle.as_ref()?.label().apgcode.as_deref()
    }

    /// The name of the preset that has this code and behaves alike, if there is one.
    pub fn name(&self) -> Option<&str> {
        self.cycle.as_ref()?.label().name
    }
}

/// Every phase of a periodic object. The next after the last is the first, displaced.
#[derive(Debug)]
pub(super) struct Cycle {
    pub(super) phases: Vec<Shape>,
    pub(super) velocity: Velocity,
    /// The rectangle around all the phases.
    pub(super) hull: Rect,
    pub(super) rule: Rule,
    label: OnceLock<Label>,
}

impl Cycle {
    /// The cycle of `first`, if it first recurs with exactly this velocity.
    pub(super) fn confirm(first: &Shape, velocity: Velocity, physics: Physics) -> Option<Self> {
        // Off its own grid a shape may explode.
        const MOST_CELLS: usize = 1 << 22;
        let (mut phases, mut cells) = (vec![first.clone()], 0);
        let mut hull = first.bounds()?;
        loop {
            let next = physics.step(phases.last()?);
            let offset = next.offset_from(first);
            if phases.len() as u64 == velocity.period {
                return (offset == Some((velocity.dx, velocity.dy))).then(|| Self {
                    phases,
                    velocity,
                    hull,
                    rule: physics.rule,
                    label: OnceLock::new(),
                });
            }
            cells += next.len();
            if cells > MOST_CELLS || offset.is_some() && !physics.topology.is_bounded() {
                return None;
            }
            hull = hull.union(next.bounds()?);
            phases.push(next);
        }
    }

    fn label(&self) -> &Label {
        self.label
            .get_or_init(|| naming::label(&self.phases, self.velocity, self.hull, self.rule))
    }
}
