//! The recovery file of a soup search: a line of JSON, and then the search as it would be saved.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::file::versioned;
use crate::search::Haul;
use crate::sys::{clock, disk};
use crate::viewer::model::{Finds, Holds, Summary};
use crate::{Budget, format};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    /// Seconds since 1970.
    saved_at: u64,
    rule: String,
    soups: u64,
    kinds: usize,
}

pub fn summary(file: &Path) -> Result<Summary> {
    let mut line = Vec::new();
    BufReader::new(disk::open(file)?).read_until(b'\n', &mut line)?;
    let Header {
        saved_at,
        rule,
        soups,
        kinds,
        ..
    } = versioned(&line, VERSION)?;
    Ok(Summary {
        title: format!("Soup search in {rule}"),
        seconds_old: clock::date().as_secs().saturating_sub(saved_at),
        holds: Holds::Search { soups, kinds },
    })
}

pub fn write(finds: &Finds, file: &Path) -> Result<()> {
    let header = Header {
        version: VERSION,
        saved_at: clock::date().as_secs(),
        rule: finds.haul.rule().to_string(),
        soups: finds.haul.soups(),
        kinds: finds.rarest_first.len(),
    };
    Ok(format::save_atomically(file, |out| -> io::Result<()> {
        serde_json::to_writer(&mut *out, &header)?;
        writeln!(out)?;
        serde_json::to_writer(&mut *out, &finds.haul)?;
        writeln!(out)
    })?)
}

pub fn read(file: &Path, budget: &Budget) -> Result<Finds> {
    let bytes = disk::read(file)?;
    let end = memchr::memchr(b'\n', &bytes).context("it is cut short")?;
    versioned::<Header>(&bytes[..end], VERSION)?;
    let haul = Haul::from_bytes(&bytes[end..], budget)?;
    let root = haul
        .root()
        .context("its search has no single root")?
        .clone();
    Ok(Finds::new(root, haul, None))
}
