//! Summaries that outlast the program, filed by the content of their patterns.
//!
//! The file is gzipped JSON, whose checksum shows any damage. Nothing in it is the user's, so a file
//! that cannot be read counts as empty, and one that cannot be written is done without.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::analysis::object::Key;
use crate::format;
use crate::grid::{Budget, HashMap};
use crate::sys::disk;

/// Raise the number whenever a verdict or a key may come out differently.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");
const FILE_NAME: &str = "index.json.gz";
/// Beyond this many, the oldest are forgotten, unless they are in use.
const MOST_SUMMARIES: usize = 100_000;

type Summaries = HashMap<Key, Arc<Summary>>;

#[derive(Serialize, Deserialize)]
struct File {
    version: String,
    /// The latest first.
    summaries: Vec<(Key, Arc<Summary>)>,
}

#[derive(Default)]
pub(super) struct Cache {
    path: Option<PathBuf>,
    stored: Summaries,
    in_use: Summaries,
    has_news: bool,
}

impl Cache {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self {
            path: Some(folder.join(FILE_NAME)),
            ..Self::default()
        }
    }

    pub(super) fn load(&mut self) {
        self.stored = self.read().into_iter().flatten().collect();
    }

    pub(super) fn get(&mut self, content: Key) -> Option<Arc<Summary>> {
        let summary = self.stored.get(&content)?;
        self.in_use.insert(content, summary.clone());
        Some(summary.clone())
    }

    pub(super) fn extend(&mut self, new: Option<(Key, Arc<Summary>)>) {
        self.has_news |= new.is_some();
        self.in_use.extend(new);
    }

    pub(super) fn save(&mut self) {
        if std::mem::take(&mut self.has_news) {
            // The work is only done again next time.
            let _ = self.write();
        }
    }

    fn read(&self) -> Option<Vec<(Key, Arc<Summary>)>> {
        let (file, budget) = (disk::open(self.path.as_ref()?).ok()?, Budget::unlimited());
        let text = format::read_limited(flate2::read::GzDecoder::new(file), &budget).ok()?;
        let file: File = serde_json::from_slice(&text).ok()?;
        (file.version == VERSION).then_some(file.summaries)
    }

    /// The file is read again first, since another program may have added to it.
    fn write(&self) -> io::Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let ours = self
            .in_use
            .iter()
            .map(|(&content, summary)| (content, summary.clone()));
        let others = (self.read().into_iter().flatten())
            .filter(|(content, _)| !self.in_use.contains_key(content));
        let file = File {
            version: VERSION.into(),
            summaries: ours
                .chain(others)
                .take(MOST_SUMMARIES.max(self.in_use.len()))
                .collect(),
        };
        path.parent().map_or(Ok(()), disk::create_dir_all)?;
        format::save_packed(path, |out: &mut dyn Write| {
            out.write_all(&serde_json::to_vec(&file)?)
        })
    }
}
