//! Findings that outlast the program, filed by the content of their patterns.
//!
//! The file is gzipped JSON, whose checksum shows any damage. Nothing in it is the user's, so a file
//! that cannot be read counts as empty, and one that cannot be written is done without.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::analysis::object::Key;
use crate::format;
use crate::grid::{Budget, HashMap};
use crate::sys::disk;

/// Beyond this many, the oldest are forgotten, unless they are in use.
const MOST_FINDINGS: usize = 100_000;

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: String,
    /// The latest first.
    summaries: Vec<(Key, Arc<T>)>,
}

pub(crate) struct Cache<T> {
    path: Option<PathBuf>,
    /// A file of any other version counts as empty.
    version: &'static str,
    stored: HashMap<Key, Arc<T>>,
    in_use: HashMap<Key, Arc<T>>,
    has_news: bool,
}

impl<T: Serialize + DeserializeOwned> Cache<T> {
    pub(crate) fn new(path: Option<PathBuf>, version: &'static str) -> Self {
        Self {
            path,
            version,
            stored: HashMap::default(),
            in_use: HashMap::default(),
            has_news: false,
        }
    }

    pub(crate) fn load(&mut self) {
        self.stored = self.read().into_iter().flatten().collect();
    }

    pub(crate) fn get(&mut self, content: Key) -> Option<Arc<T>> {
        let finding = self
            .stored
            .get(&content)
            .or(self.in_use.get(&content))?
            .clone();
        self.in_use.insert(content, finding.clone());
        Some(finding)
    }

    pub(crate) fn extend(&mut self, new: Option<(Key, Arc<T>)>) {
        self.has_news |= new.is_some();
        self.in_use.extend(new);
    }

    pub(crate) fn save(&mut self) {
        if std::mem::take(&mut self.has_news) {
            // The work is only done again next time.
            let _ = self.write();
        }
    }

    fn read(&self) -> Option<Vec<(Key, Arc<T>)>> {
        let (file, budget) = (disk::open(self.path.as_ref()?).ok()?, Budget::unlimited());
        let text = format::read_limited(flate2::read::GzDecoder::new(file), &budget).ok()?;
        let file: File<T> = serde_json::from_slice(&text).ok()?;
        (file.version == self.version).then_some(file.summaries)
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
            version: self.version.into(),
            summaries: ours
                .chain(others)
                .take(MOST_FINDINGS.max(self.in_use.len()))
                .collect(),
        };
        path.parent().map_or(Ok(()), disk::create_dir_all)?;
        format::save_packed(path, |out: &mut dyn Write| {
            out.write_all(&serde_json::to_vec(&file)?)
        })
    }
}
