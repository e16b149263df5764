//! A recovery file: a line of JSON, then one or two patterns as macrocell text, which stays small
//! for huge patterns.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Pattern;
use crate::format::{self, Format};
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// A document that has not been saved.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// The pattern just after its last edit.
    pub edited: Pattern,
    /// Another generation that it was run to since. A run can wreck a design, so both are kept.
    pub reached: Option<Pattern>,
    pub path: Option<PathBuf>,
}

/// What can be told about a file without reading its cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    version: u64,
    /// Seconds since 1970.
    pub saved_at: u64,
    pub path: Option<PathBuf>,
    pub name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    pub edited: Part,
    pub reached: Option<Part>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Part {
    pub generation: u64,
    pub population: u128,
    bytes: usize,
}

pub fn seconds_now() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| time.as_secs())
}

impl Header {
    pub fn read(file: &Path) -> anyhow::Result<Self> {
        let mut line = Vec::new();
        BufReader::new(File::open(file)?).read_until(b'\n', &mut line)?;
        Self::parse(&line)
    }

    fn parse(line: &[u8]) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let Versioned { version } = serde_json::from_slice(line).context("it is damaged")?;
        ensure!(
            version <= VERSION,
            "it has version {version}, from a newer sparselife"
        );
        serde_json::from_slice(line).context("it is damaged")
    }
}

impl Work {
    pub fn write(&self, file: &Path) -> anyhow::Result<()> {
        let mut body = Vec::new();
        let mut add = |pattern: &Pattern| -> anyhow::Result<Part> {
            let start = body.len();
            // The header holds the description, exactly as it was typed.
            let mut bare = pattern.clone();
            *bare.info_mut() = Default::default();
            format::write(&bare, Format::Macrocell, &mut body)?;
            Ok(Part {
                generation: pattern.generation(),
                population: pattern.cells().population(),
                bytes: body.len() - start,
            })
        };
        let info = self.edited.info().clone();
        let header = serde_json::to_string(&Header {
            version: VERSION,
            saved_at: seconds_now(),
            path: self.path.clone().filter(|path| path.to_str().is_some()),
            name: info.name,
            author: info.author,
            comments: info.comments,
            edited: add(&self.edited)?,
            reached: self.reached.as_ref().map(add).transpose()?,
        })?;
        format::save_atomically(file, |out| {
            writeln!(out, "{header}")?;
            out.write_all(&body)
        })?;
        Ok(())
    }

    pub fn read(file: &Path) -> anyhow::Result<Self> {
        let bytes = fs::read(file)?;
        let line = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        let (header, mut rest) = (Header::parse(line)?, &bytes[line.len()..]);
        let mut take = |part: Part| -> anyhow::Result<Pattern> {
            let text = rest.split_off(..part.bytes).context("it is cut short")?;
            let mut pattern = format::read(text)?.pattern.with_generation(part.generation);
            ensure!(
                pattern.cells().population() == part.population,
                "its cells are damaged"
            );
            let info = pattern.info_mut();
            (info.name, info.author) = (header.name.clone(), header.author.clone());
            info.comments.clone_from(&header.comments);
            Ok(pattern)
        };
        Ok(Self {
            edited: take(header.edited)?,
            reached: header.reached.map(take).transpose()?,
            path: header.path.clone(),
        })
    }
}
