//! Reads the pattern of a link: a name, an apgcode, RLE, or packed text.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::read::ZlibDecoder;

use super::error::CUT_SHORT;
use super::{LONGEST_TEXT, LinkError, PACKED};
use crate::format;
use crate::grid::Budget;
use crate::library::{Entry, Library, ReadOptions};

/// The entry under the rule, and on any grid, that the key `rule` names.
pub(super) fn under_rule(entry: Entry, rule: &str) -> Result<Entry, LinkError> {
    let (rule, states, grid) = entry
        .pattern()
        .rule()
        .parse_beside(rule)
        .map_err(|cause| LinkError::at("rule", cause))?;
    (entry.with_rule(rule, states, grid)).map_err(|cause| LinkError::at("rule", cause))
}

/// `version` is the one that the link states.
pub(super) fn entry_of(
    text: &str,
    version: Option<u64>,
    budget: &Budget,
) -> Result<Entry, LinkError> {
    // A sentence may end in the mark that ends RLE.
    let word = text.trim_end_matches('!');
    if let Some(packed) = word.strip_prefix(PACKED) {
        return read(&unpacked(packed, budget)?, version, budget);
    }
    // A name is matched by its letters and digits, which RLE must not be.
    let is_file = word.contains(['$', '!', '\n']) || word.contains("x =") || word.contains("x=");
    if !is_file && format::is_code_of_object(word) {
        return of_apgcode(word);
    }
    // The message quotes the name, which may be any amount of anything.
    let name: String = word.chars().take(80).collect();
    let preset = Library::presets().require(&name);
    if !is_file && (preset.is_ok() || word == text) {
        return preset.cloned().map_err(LinkError::of_pattern);
    }
    // Comments may hold anything, and a macrocell file has no end mark.
    let is_whole = text.starts_with("[M2]")
        || (text.lines()).any(|line| !line.starts_with('#') && line.contains('!'));
    if !is_whole {
        let cause = format!("its RLE does not end in \"!\"; {CUT_SHORT}");
        return Err(LinkError::at("pattern", cause));
    }
    read(
        &text.as_bytes()[..text.len().min(word.len() + 1)],
        version,
        budget,
    )
}

pub(super) fn of_apgcode(code: &str) -> Result<Entry, LinkError> {
    let pattern = format::from_apgcode(code).map_err(LinkError::of_pattern)?;
    Ok(Entry::new(pattern).with_name(code))
}

fn read(text: &[u8], version: Option<u64>, budget: &Budget) -> Result<Entry, LinkError> {
    let library = Library::from_bytes_with(text, &ReadOptions::new().with_budget(budget));
    let entry = match library.map_err(LinkError::of_pattern)?.entries() {
        [only] => only.clone(),
        _ => return Err(LinkError::at("pattern", "it does not hold exactly one")),
    };
    if version != Some(1) || !entry.pattern().info().has_script() {
        return Ok(entry);
    }
    let parsed = format::read_with(text, budget).map_err(LinkError::of_pattern)?;
    let mut pattern = entry.pattern().clone();
    if let Some(scripts) = parsed.scripts {
        pattern.info_mut().comments = scripts.of_version_1(&pattern);
    }
    Ok(entry.with_pattern(pattern))
}

fn unpacked(packed: &str, budget: &Budget) -> Result<Vec<u8>, LinkError> {
    let damaged = || LinkError::at("pattern", format!("it cannot be unpacked; {CUT_SHORT}"));
    let packed = BASE64_URL_SAFE_NO_PAD
        .decode(packed)
        .map_err(|_| damaged())?;
    let source = ZlibDecoder::new(&packed[..]).take(LONGEST_TEXT as u64 + 1);
    match format::read_limited(source, budget) {
        Ok(text) if text.len() > LONGEST_TEXT => Err(LinkError::TooLarge),
        Ok(text) => Ok(text),
        Err(format::FormatError::Io(_)) => Err(damaged()),
        Err(error) => Err(LinkError::of_pattern(error)),
    }
}
