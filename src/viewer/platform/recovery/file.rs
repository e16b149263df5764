//! A recovery file: a line of JSON, then up to three patterns, each as macrocell text or RLE.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::{self, Format, FormatError, INPUT_LIMIT};
use crate::pattern::Node;
use crate::sys::{clock, disk};
use crate::viewer::model::{File, Fingerprint, Holds, Part, Summary, UnsavedWork};
use crate::viewer::words::file_name;
use crate::{Budget, CellSet, Pattern};

const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    /// Seconds since 1970.
    saved_at: u64,
    path: Option<PathBuf>,
    /// Of the file at `path`. Without it, saving there asks first.
    fingerprint: Option<Fingerprint>,
    #[serde(default)]
    dropped: Vec<String>,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    edited: Part,
    reached: Option<Part>,
    /// With its own comments, since labels may have been moved since.
    origin: Option<(Part, Vec<String>)>,
}

/// Reads a file's first line, unless that is of a later version than this.
pub fn versioned<T: DeserializeOwned>(line: &[u8], newest: u64) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let Versioned { version } = serde_json::from_slice(line).context("it is damaged")?;
    ensure!(
        version <= newest,
        "it has version {version}, from a newer sparselife"
    );
    serde_json::from_slice(line).context("it is damaged")
}

impl Header {
    fn parse(line: &[u8]) -> Result<Self> {
        versioned(line, VERSION)
    }
}

/// What can be told about a file without reading its cells.
pub fn summary(file: &Path) -> Result<Summary> {
    let mut line = Vec::new();
    BufReader::new(disk::open(file)?).read_until(b'\n', &mut line)?;
    let header = Header::parse(&line)?;
    let title = header.path.as_deref().map(file_name).or(header.name);
    Ok(Summary {
        title: title.unwrap_or_else(|| "Untitled".into()),
        seconds_old: clock::date().as_secs().saturating_sub(header.saved_at),
        holds: Holds::Pattern {
            edited: header.edited,
            reached: header.reached,
        },
    })
}

/// Whether there are few cells for each distinct block. Macrocell then has little to share, and
/// spends a line on every level of the tree above each lone cell.
fn is_thinly_spread(cells: &CellSet) -> bool {
    const MOST_CELLS_PER_BLOCK: u128 = 64;
    let (_, stored_bytes) = cells.count_blocks();
    let distinct_blocks = (stored_bytes / Node::BLOCK_BYTES) as u128;
    cells.population() <= distinct_blocks * MOST_CELLS_PER_BLOCK
}

/// Text that is too long to be read again is refused, so that nobody relies on it.
fn text_of(pattern: &Pattern, budget: &Budget) -> Result<String, FormatError> {
    if pattern.map().planes().into_iter().all(is_thinly_spread)
        && let Ok(text) = format::to_text_with(pattern, Format::Rle, INPUT_LIMIT, budget)
    {
        return Ok(text);
    }
    format::to_text_with(pattern, Format::Macrocell, INPUT_LIMIT, budget)
}

pub fn write(work: &UnsavedWork, file: &Path, budget: &Budget) -> Result<()> {
    let mut texts = Vec::new();
    let mut add = |pattern: &Pattern| -> Result<Part> {
        // The header holds the description, exactly as it was typed.
        let mut bare = pattern.clone();
        *bare.info_mut() = Default::default();
        let text = text_of(&bare, budget)?;
        let bytes = text.len();
        texts.push(text);
        Ok(Part {
            generation: pattern.generation(),
            population: pattern.cells().population(),
            bytes,
        })
    };
    // JSON cannot hold a path that is not Unicode.
    let own = work.file.as_ref().filter(|own| own.path.to_str().is_some());
    let info = work.edited.info().clone();
    let header = serde_json::to_string(&Header {
        version: VERSION,
        saved_at: clock::date().as_secs(),
        path: own.map(|own| own.path.clone()),
        fingerprint: own.and_then(|own| own.fingerprint),
        dropped: own.map(|own| own.dropped.clone()).unwrap_or_default(),
        name: info.name,
        author: info.author,
        comments: info.comments,
        edited: add(&work.edited)?,
        reached: work.reached.as_ref().map(&mut add).transpose()?,
        origin: match &work.origin {
            Some(origin) => Some((add(origin)?, origin.info().comments.clone())),
            None => None,
        },
    })?;
    Ok(format::save_atomically(file, |out| {
        writeln!(out, "{header}")?;
        texts.iter().try_for_each(|text| write!(out, "{text}"))
    })?)
}

pub fn read(file: &Path, budget: &Budget) -> Result<UnsavedWork> {
    let bytes = disk::read(file)?;
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let line = lines.next().unwrap_or_default();
    let (header, mut rest) = (Header::parse(line)?, &bytes[line.len()..]);
    let mut take = |part: Part| -> Result<Pattern> {
        let text = rest.split_off(..part.bytes).context("it is cut short")?;
        let pattern = format::read_with(text, budget)?.pattern;
        let is_whole = pattern.cells().population() == part.population;
        ensure!(is_whole, "its cells are damaged");
        let mut pattern = pattern.with_generation(part.generation);
        let info = pattern.info_mut();
        (info.name, info.author) = (header.name.clone(), header.author.clone());
        info.comments.clone_from(&header.comments);
        Ok(pattern)
    };
    let mut edited = take(header.edited)?;
    let reached = header.reached.map(&mut take).transpose()?;
    if header.version == 1 {
        let (bounds, grid) = (edited.map().bounds(), edited.topology());
        edited.info_mut().migrate_scripts(bounds, grid);
    }
    Ok(UnsavedWork {
        reached: reached.map(|reached| reached.with_info_of(&edited)),
        edited,
        origin: match header.origin.clone() {
            Some((part, comments)) => {
                let mut origin = take(part)?;
                origin.info_mut().comments = comments;
                Some(origin)
            }
            None => None,
        },
        file: header.path.map(|path| File {
            path,
            fingerprint: header.fingerprint,
            dropped: header.dropped,
            accepted: Vec::new(),
        }),
    })
}
