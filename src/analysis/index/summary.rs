//! A verdict in the few facts that are searched for.

use serde::{Deserialize, Serialize};

use super::role::Role;
use crate::analysis::names::Tag;
use crate::analysis::object::{Key, Kind, Velocity};
use crate::analysis::verdict::Identity;
use crate::pattern::Pattern;

/// What `identify` says of a pattern. The default is that of a pattern with no verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    kind: Kind,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    apgcode: Option<String>,
    min_population: Option<u128>,
    pub(super) key: Option<Key>,
    /// `None` until that has been asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) roles: Option<Vec<Role>>,
    /// Why there is no verdict, if more could give one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) lack: Option<Lack>,
}

/// What an attempt was short of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Lack {
    /// More work than the first round gives.
    Work,
    /// More memory than these bytes, which were free when it began.
    Memory(usize),
}

impl Default for Summary {
    fn default() -> Self {
        Self {
            kind: Kind::Unknown,
            period: None,
            displacement: None,
            apgcode: None,
            min_population: None,
            key: None,
            roles: None,
            lack: None,
        }
    }
}

/// It finds no preset.
impl From<&Summary> for Tag {
    fn from(summary: &Summary) -> Self {
        Self::of_key(summary.key)
    }
}

impl Summary {
    /// The summary of a pattern that has this identity.
    pub fn of(pattern: &Pattern, identity: &Identity) -> Self {
        let velocity = identity.velocity();
        let mut summary = Self {
            kind: identity.kind(),
            period: velocity.map(Velocity::period),
            displacement: velocity.map(|velocity| (velocity.dx, velocity.dy)),
            key: identity.key(pattern),
            ..Self::default()
        };
        match identity {
            Identity::Periodic(species) => {
                summary.apgcode = species.apgcode().map(String::from);
                summary.min_population = species.min_population();
            }
            Identity::Emitters(emitters) => summary.period = Some(emitters.period()),
            Identity::Transient(transient) => summary.period = transient.cycle(),
            _ => {}
        }
        summary
    }

    pub(super) fn lacking(lack: Lack) -> Self {
        Self {
            lack: Some(lack),
            ..Self::default()
        }
    }

    /// The verdict in one word.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// That of the pattern, of its mechanism, or of the cycle that its bounded grid enters.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// That of a periodic pattern, or of a mechanism.
    pub fn velocity(&self) -> Option<Velocity> {
        Some(Velocity::new(self.displacement?, self.period?.max(1)))
    }

    /// That of a periodic pattern.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    pub(super) fn with_roles(self, roles: Vec<Role>) -> Self {
        Self {
            roles: Some(roles),
            ..self
        }
    }

    /// What it does to gliders, as far as that is known.
    pub fn roles(&self) -> &[Role] {
        self.roles.as_deref().unwrap_or_default()
    }

    /// The cells in the smallest phase of a periodic pattern.
    pub fn min_population(&self) -> Option<u128> {
        self.min_population
    }
}
