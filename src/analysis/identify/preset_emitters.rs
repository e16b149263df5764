//! Names guns, puffers and rakes after the presets that have the same mechanism.
//!
//! A preset is identified only when an emitter of its period turns up, and then only once.

use std::sync::{LazyLock, OnceLock};

use super::search::identify;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::Key;
use crate::analysis::run::{Limits, Run};
use crate::analysis::verdict::{Emitter, Identity};
use crate::engine::Options;
use crate::grid::{Budget, Progress};
use crate::library::{Entry, Library};

struct Preset {
    entry: &'static Entry,
    period: u64,
    key: OnceLock<Option<Key>>,
}

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let is_emitter = |entry: &Entry| matches!(entry.category(), Some("gun" | "puffer" | "rake"));
    let presets = Library::presets_with_periods().filter(|(entry, _)| is_emitter(entry));
    let key = OnceLock::new;
    Vec::from_iter(presets.map(|(entry, period)| Preset {
        entry,
        period,
        key: key(),
    }))
});

pub(crate) fn name(emitter: &mut Emitter, progress: &Progress) -> Result<(), AnalysisError> {
    let is_alike = |preset: &&Preset| {
        preset.period == emitter.velocity.period
            && preset.entry.category() == Some(&emitter.kind().to_string())
    };
    for preset in PRESETS
        .iter()
        .filter(|_| emitter.key.is_some())
        .filter(is_alike)
    {
        if preset.key(progress)? == emitter.key {
            emitter.name = Some(preset.entry.name());
            break;
        }
    }
    Ok(())
}

impl Preset {
    fn key(&self, progress: &Progress) -> Result<Option<Key>, AnalysisError> {
        if let Some(&key) = self.key.get() {
            return Ok(key);
        }
        // The presets are small, and their keys must not depend on who asks first.
        let limits = Limits {
            options: Options::new().with_threads(1),
            most_generations: u64::MAX,
            most_cells: u128::MAX,
        };
        let effort = Effort::new(
            &Budget::new(32 << 20).with_progress(progress),
            Effort::USUAL,
        );
        let key = match Run::new(self.entry.pattern(), limits, effort)
            .and_then(|mut run| identify(&mut run))
        {
            Ok((Identity::Emitter(emitter), _)) => emitter.key,
            _ => None,
        };
        progress.yield_point()?;
        Ok(*self.key.get_or_init(|| key))
    }
}
