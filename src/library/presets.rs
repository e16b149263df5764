//! The classic patterns that are built in.

use std::sync::LazyLock;

use serde::Deserialize;

use super::json::Document;
use super::read::read_json;
use super::unknown::UnknownKeys;
use super::{Entry, Library, ReadOptions};
use crate::grid::Budget;

const FILES: [&str; 10] = [
    include_str!("../../patterns/still-lifes.json"),
    include_str!("../../patterns/oscillators.json"),
    include_str!("../../patterns/spaceships.json"),
    include_str!("../../patterns/guns.json"),
    include_str!("../../patterns/puffers.json"),
    include_str!("../../patterns/rakes.json"),
    include_str!("../../patterns/parts.json"),
    include_str!("../../patterns/methuselahs.json"),
    include_str!("../../patterns/figures.json"),
    include_str!("../../patterns/other-rules.json"),
];

/// What a preset says of itself, as far as the program uses that. Tests prove all of it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Claims {
    pub(crate) period: Option<u64>,
    /// What it is a part for, such as `glider`.
    pub(crate) takes: Option<String>,
    /// How many of those it needs to be whole again, if more than one.
    pub(crate) ships: Option<u32>,
    /// The cells of a Herschel that goes in.
    pub(crate) input: Vec<(i64, i64)>,
    /// Those of a step of a recipe, and the apgcode of what they are aimed at.
    pub(crate) gliders: u32,
    pub(crate) from: Option<String>,
}

static PRESETS: LazyLock<(Library, Vec<Claims>)> = LazyLock::new(|| {
    let mut library = Library::new();
    library.name = Some("Presets".into());
    library.entries = FILES.iter().flat_map(|text| read(text).entries).collect();
    let claims = library
        .entries
        .iter()
        .map(|entry| claims_of(entry).unwrap_or_default())
        .collect();
    // The claims would not hold for a pattern that has run on, so they are never saved.
    for entry in &mut library.entries {
        entry.unknown = UnknownKeys::default();
        entry.verbatim = None;
    }
    (library, claims)
});

fn read(text: &str) -> Library {
    let options = ReadOptions::new().with_budget(&Budget::unlimited());
    Document::new(text.into(), &options.budget)
        .and_then(|document| read_json(&document, &options))
        .expect("the presets are valid")
}

fn claims_of(entry: &Entry) -> Option<Claims> {
    let (_, claims) = entry.unknown.iter().find(|(key, _)| *key == "\"claims\"")?;
    serde_json::from_str(claims).ok()
}

impl Library {
    /// The built-in classics, read on first use. Their categories are `still-life`, `oscillator`,
    /// `spaceship`, `gun`, `puffer`, `rake`, `part`, `methuselah` and `figure`.
    pub fn presets() -> &'static Self {
        &PRESETS.0
    }

    /// The built-in steps of recipes, each of which is named by what it makes. They are no presets.
    pub(crate) fn steps() -> Vec<(Entry, Claims)> {
        let with_claims = |entry: Entry| claims_of(&entry).map(|claims| (entry, claims));
        let entries = read(include_str!("../../patterns/steps.json")).entries;
        entries.into_iter().filter_map(with_claims).collect()
    }

    /// The presets that have a period.
    pub(crate) fn presets_with_periods() -> impl Iterator<Item = (&'static Entry, u64)> {
        Self::presets_with_claims().filter_map(|(entry, claims)| Some((entry, claims.period?)))
    }

    pub(crate) fn presets_with_claims() -> impl Iterator<Item = (&'static Entry, &'static Claims)> {
        let (library, claims) = &*PRESETS;
        library.entries.iter().zip(claims)
    }
}
