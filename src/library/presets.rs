//! The classic patterns that are built in.

use std::sync::LazyLock;

use super::json::Document;
use super::read::read_json;
use super::unknown::UnknownKeys;
use super::{Library, ReadOptions};
use crate::grid::Budget;

const FILES: [&str; 8] = [
    include_str!("../../patterns/still-lifes.json"),
    include_str!("../../patterns/oscillators.json"),
    include_str!("../../patterns/spaceships.json"),
    include_str!("../../patterns/guns.json"),
    include_str!("../../patterns/puffers.json"),
    include_str!("../../patterns/rakes.json"),
    include_str!("../../patterns/methuselahs.json"),
    include_str!("../../patterns/figures.json"),
];

impl Library {
    /// The built-in classics, read on first use. Their categories are `still-life`, `oscillator`,
    /// `spaceship`, `gun`, `puffer`, `rake`, `methuselah` and `figure`.
    pub fn presets() -> &'static Self {
        static PRESETS: LazyLock<Library> = LazyLock::new(|| {
            let options = ReadOptions::new().with_budget(&Budget::unlimited());
            let read = |text: &str| {
                Document::new(text.into(), &options.budget)
                    .and_then(|document| read_json(&document, &options))
                    .expect("the presets are valid")
            };
            let mut entries: Vec<_> = FILES.iter().flat_map(|text| read(text).entries).collect();
            // Their claims are for the tests, and would not hold for a pattern that has run on.
            for entry in &mut entries {
                entry.unknown = UnknownKeys::default();
                entry.verbatim = None;
            }
            let mut library = Library::new();
            library.name = Some("Presets".into());
            library.entries = entries;
            library
        });
        &PRESETS
    }
}
