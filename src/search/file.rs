//! A haul as JSON: what `--json` prints, and what a search saves and goes on from.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use serde::{Serialize, Serializer};

use super::error::SearchError;
use super::haul::{Find, Haul, LongLife};
use super::read::{FORMAT, Stretch, VERSION, read_json};
use super::seed::Root;
use crate::format::{self, Claim};
use crate::grid::Budget;
use crate::sys::disk;

#[derive(Serialize)]
struct File<'a> {
    format: &'static str,
    version: u64,
    /// Null if the ranges have several.
    root: Option<&'a Root>,
    rule: String,
    symmetry: &'static str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    mirrored: bool,
    soups: u64,
    ranges: Vec<Stretch>,
    objects: Vec<&'a Find>,
    longest_lived: &'a [LongLife],
}

impl Serialize for Haul {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let stretches = self.soups.iter().flat_map(|(root, ranges)| {
            ranges.iter().map(|range| Stretch {
                root: root.clone(),
                first: range.start,
                soups: range.end - range.start,
            })
        });
        let file = File {
            format: FORMAT,
            version: VERSION,
            root: self.root(),
            rule: self.rule.to_string(),
            symmetry: self.symmetry.name(),
            mirrored: self.symmetry.is_mirrored(),
            soups: self.soups(),
            ranges: stretches.collect(),
            objects: self.finds(),
            longest_lived: &self.long_lives,
        };
        file.serialize(out)
    }
}

impl Haul {
    /// Reads the file that [`save`](Self::save) writes. Only the budget limits its size.
    pub fn open(path: &Path, budget: &Budget) -> Result<Self, SearchError> {
        const GZIP_START: u8 = 0x1F;
        let mut file = BufReader::new(disk::open(path)?);
        match file.fill_buf()? {
            [GZIP_START, ..] => Self::read(BufReader::new(MultiGzDecoder::new(file)), budget),
            _ => Self::read(file, budget),
        }
    }

    /// Text that starts as ours does is never held whole. Any other may have been through an editor.
    fn read(mut text: BufReader<impl Read>, budget: &Budget) -> Result<Self, SearchError> {
        match text.fill_buf()? {
            [b'{', b'\n' | b'\r' | b'"', 1..0x80, ..] => read_json(text, budget),
            _ => Self::from_bytes(&format::read_limited(text, budget)?, budget),
        }
    }

    /// Reads that file's content, which may be gzipped.
    pub fn from_bytes(bytes: &[u8], budget: &Budget) -> Result<Self, SearchError> {
        let file = format::unpack(bytes, budget)?;
        if format::is_binary(file.text()) {
            return Err(SearchError::Damaged(format::NOT_TEXT.into()));
        }
        read_json(file.text(), budget)
    }

    /// Saves it as JSON, gzipped if the name ends in `.gz`. The old file is replaced at once or not
    /// at all, and not while a search is using it.
    pub fn save(&self, path: &Path) -> Result<(), SearchError> {
        SearchFile::claim(path)?.save(self)
    }
}

/// A file that one search has to itself, so that no other replaces the soups that it saves there.
pub struct SearchFile {
    path: PathBuf,
    _claim: Claim,
}

impl SearchFile {
    /// Fails if another search has it. That one's claim ends with it, however it ends.
    pub fn claim(path: &Path) -> Result<Self, SearchError> {
        Ok(Self {
            _claim: Claim::take(path)?.ok_or(SearchError::InUse)?,
            path: path.into(),
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As [`Haul::save`].
    pub fn save(&self, haul: &Haul) -> Result<(), SearchError> {
        self.save_with(haul, &Budget::unlimited())
    }

    /// As `save`. If the budget is cancelled, the old file stays as it is.
    pub(crate) fn save_with(&self, haul: &Haul, budget: &Budget) -> Result<(), SearchError> {
        format::save_packed(&self.path, |out| {
            serde_json::to_writer_pretty(format::Cancellable(out, budget), haul)
                .map_err(std::io::Error::from)?;
            Ok(writeln!(out)?)
        })
    }

    /// Saves the haul as apgsearch's text.
    pub fn save_text(&self, haul: &Haul) -> Result<(), SearchError> {
        format::save_atomically(&self.path, |out| haul.write_text(out))
    }
}
