//! Verdicts on whole patterns.

use super::emitter::{Emitter, Emitters};
use super::trend::Trend;
use crate::analysis::object::{Census, Key, Kind, Species, Velocity};
use crate::pattern::Pattern;

/// What a pattern is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Identity {
    /// A still life, an oscillator or a spaceship, from its first generation on.
    Periodic(Species),
    /// A gun, a puffer or a rake.
    Emitter(Emitter),
    /// Several of those, which move apart.
    Emitters(Emitters),
    /// A pattern that settles or dies.
    Transient(Transient),
    /// No verdict was reached within the budget.
    Unknown(Attempt),
}

impl Identity {
    /// The verdict in one word.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Periodic(species) => species.kind(),
            Self::Emitter(emitter) => emitter.kind(),
            Self::Emitters(emitters) => emitters.kind(),
            Self::Transient(transient) if transient.dies() => Kind::Dies,
            Self::Transient(_) => Kind::Settles,
            Self::Unknown(_) => Kind::Unknown,
        }
    }

    /// The period and displacement of a periodic pattern, or of an emitter's mechanism.
    pub fn velocity(&self) -> Option<Velocity> {
        match self {
            Self::Periodic(species) => Some(species.velocity()),
            Self::Emitter(emitter) => Some(emitter.velocity()),
            Self::Emitters(_) | Self::Transient(_) | Self::Unknown(_) => None,
        }
    }

    /// The guns, puffers and rakes that it is made of, if it is one or several.
    pub fn emitters(&self) -> &[Emitter] {
        match self {
            Self::Emitter(emitter) => std::slice::from_ref(emitter),
            Self::Emitters(emitters) => emitters.all(),
            _ => &[],
        }
    }

    pub(crate) fn emitters_mut(&mut self) -> &mut [Emitter] {
        match self {
            Self::Emitter(emitter) => std::slice::from_mut(emitter),
            Self::Emitters(emitters) => &mut emitters.all,
            _ => &mut [],
        }
    }

    /// The name of the preset that the pattern is, if any.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Periodic(species) => species.name(),
            Self::Emitter(emitter) => emitter.name(),
            Self::Transient(transient) => transient.name,
            Self::Emitters(_) | Self::Unknown(_) => None,
        }
    }

    /// What a library's name for the pattern is filed under.
    pub(crate) fn key(&self, pattern: &Pattern) -> Option<Key> {
        let key = match self {
            Self::Periodic(species) => species.key(),
            Self::Emitter(emitter) => emitter.key,
            Self::Emitters(_) | Self::Transient(_) | Self::Unknown(_) => None,
        };
        key.or_else(|| Key::of_shape(pattern))
    }
}

/// How a pattern settles or dies.
#[derive(Clone, Debug)]
pub struct Transient {
    pub(crate) lifespan: u64,
    pub(crate) cycle: Option<u64>,
    pub(crate) census: Census,
    pub(crate) name: Option<&'static str>,
}

impl Transient {
    /// The generations, counted from the pattern's own, until only periodic objects remain and
    /// no ship meets anything again. On a bounded grid, those until its cycle begins.
    pub fn lifespan(&self) -> u64 {
        self.lifespan
    }

    /// On a bounded grid, or under a rule that is not like Life's, the period of the cycle that the
    /// whole pattern enters, unless it dies.
    pub fn cycle(&self) -> Option<u64> {
        self.cycle
    }

    /// What is left at the end of the lifespan. Under a rule that is not like Life's it is not taken
    /// apart, and is all remainder.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// As [`census`](Self::census), to keep.
    pub fn into_census(self) -> Census {
        self.census
    }

    fn dies(&self) -> bool {
        self.census.tallies().is_empty() && self.census.remainder().is_empty()
    }
}

/// What was tried on a pattern that stays unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The generations that were run.
    pub generations: u64,
    /// The longest period of the whole pattern that would have been seen.
    pub longest_period: u64,
    /// The population at the end.
    pub population: u128,
    /// If the population was rising steadily at the end: by how many cells, in how many
    /// generations.
    pub growth: Option<(u128, u64)>,
    /// How the population grew over the last few doublings of the time, if that was regular.
    pub trend: Option<Trend>,
    /// The limit that ended the attempt.
    pub obstacle: Obstacle,
}

/// The part of the budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// All the generations were run.
    Generations,
    /// The pattern was too busy to run for that long.
    Work,
    /// The pattern has, or grew to, too many cells.
    Population,
}
