//! The one way to learn what something is called.
//!
//! A thing's [`Tag`] is looked up in [`Names`]. The presets are always their first library. They are
//! never indexed: `object/naming.rs` and `identify/preset_emitters.rs` find a thing among them as it is
//! identified, and its tag carries that name along.

use std::sync::Arc;

use super::object::{Key, Species};
use super::verdict::{Emitter, Identity};
use crate::grid::HashMap;
use crate::pattern::Pattern;
use crate::rule::Rule;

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

/// The names that the presets and some libraries give. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Names(Vec<Arc<LibraryNames>>);

#[derive(Debug)]
struct LibraryNames {
    title: String,
    by_key: HashMap<Key, String>,
}

/// All that is needed to ask for a thing's name, also later, when more libraries are known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tag {
    preset: Option<&'static str>,
    key: Option<Key>,
}

impl Names {
    pub(super) fn of_library(title: &str, by_key: HashMap<Key, String>) -> Self {
        let title = title.into();
        Self(vec![Arc::new(LibraryNames { title, by_key })])
    }

    /// Whether there are none but the presets'.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds names for what has none yet.
    pub fn extend(&mut self, others: &Self) {
        self.0.extend(others.0.iter().cloned());
    }

    /// The name that the first library to know it gives a species, an emitter or a tag.
    pub fn of(&self, thing: impl Into<Tag>) -> Option<Name> {
        let Tag { preset, key } = thing.into();
        let in_libraries = (self.0.iter())
            .filter_map(|library| Some((library.by_key.get(&key?)?.as_str(), &*library.title)));
        let (text, source) = preset
            .map(|text| (text, PRESETS))
            .into_iter()
            .chain(in_libraries)
            .next()?;
        Some(Name {
            text: text.into(),
            source: source.into(),
        })
    }
}

impl Tag {
    /// That of a pattern that has this identity.
    pub fn of_pattern(pattern: &Pattern, identity: &Identity) -> Self {
        Self {
            preset: identity.name(),
            key: identity.key(pattern),
        }
    }

    pub(super) fn of_key(key: Option<Key>) -> Self {
        Self { preset: None, key }
    }

    pub(crate) fn key(self) -> Option<Key> {
        self.key
    }

    /// That of an object of which only the apgcode is known. It finds no preset.
    pub fn of_code(apgcode: &str, rule: Rule) -> Self {
        Self {
            preset: None,
            key: (rule.binary()).map(|rule| Key::of_code(apgcode, rule)),
        }
    }
}

impl From<&Species> for Tag {
    fn from(species: &Species) -> Self {
        Self {
            preset: species.name(),
            key: species.key(),
        }
    }
}

impl From<&Emitter> for Tag {
    fn from(emitter: &Emitter) -> Self {
        Self {
            preset: emitter.name(),
            key: emitter.key,
        }
    }
}
