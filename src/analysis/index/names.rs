//! Names for objects, from the presets and then from libraries.

use std::sync::Arc;

use super::Index;
use crate::analysis::object::{Key, Species};
use crate::analysis::verdict::{Emitter, Identity};
use crate::grid::HashMap;
use crate::library::Library;
use crate::pattern::Pattern;

const PRESETS: &str = "Presets";

/// What something is called, and by which library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The name of the entry.
    pub text: String,
    /// The title of its library.
    pub source: String,
}

impl Name {
    /// Whether it is that of a preset.
    pub fn is_built_in(&self) -> bool {
        self.source == PRESETS
    }
}

/// The names that some libraries give. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Names(Vec<Arc<Lender>>);

#[derive(Debug)]
struct Lender {
    title: String,
    names: HashMap<Key, String>,
}

impl Names {
    /// Those of the entries that the index knows so far. Of two that are the same, the first counts.
    pub fn of_library(title: &str, library: &Library, index: &Index) -> Self {
        let mut names = HashMap::default();
        for (place, entry) in library.entries().iter().enumerate() {
            if let Some(key) = index.get(place).and_then(|summary| summary.key) {
                names.entry(key).or_insert_with(|| entry.name().into());
            }
        }
        let title = title.into();
        Self(vec![Arc::new(Lender { title, names })])
    }

    /// Whether there are none but the presets'.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds names for what has none yet.
    pub fn extend(&mut self, others: &Self) {
        self.0.extend(others.0.iter().cloned());
    }

    /// The name of a still life, an oscillator or a spaceship.
    pub fn of_species(&self, species: &Species) -> Option<Name> {
        self.find(species.name(), || species.key())
    }

    /// The name of a gun, a puffer or a rake.
    pub fn of_emitter(&self, emitter: &Emitter) -> Option<Name> {
        self.find(emitter.name(), || emitter.key)
    }

    /// The name of a pattern that has this identity.
    pub fn of_pattern(&self, pattern: &Pattern, identity: &Identity) -> Option<Name> {
        self.find(identity.name(), || identity.key(pattern))
    }

    fn find(&self, preset: Option<&str>, key: impl FnOnce() -> Option<Key>) -> Option<Name> {
        let name = |text: &str, source: &str| Name {
            text: text.into(),
            source: source.into(),
        };
        if preset.is_some() || self.0.is_empty() {
            return preset.map(|text| name(text, PRESETS));
        }
        let key = key()?;
        (self.0.iter()).find_map(|lender| Some(name(lender.names.get(&key)?, &lender.title)))
    }
}

/// What a library's name for something is filed under, for asking again when more are known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tag(Option<Key>);

impl Tag {
    /// That of a still life, an oscillator or a spaceship.
    pub fn of_species(species: &Species) -> Self {
        Self(species.key())
    }

    /// That of a gun, a puffer or a rake.
    pub fn of_emitter(emitter: &Emitter) -> Self {
        Self(emitter.key)
    }

    /// That of a pattern that has this identity.
    pub fn of_pattern(pattern: &Pattern, identity: &Identity) -> Self {
        Self(identity.key(pattern))
    }

    /// The name that a library gives it.
    pub fn name_in(self, names: &Names) -> Option<Name> {
        names.find(None, || self.0)
    }
}
