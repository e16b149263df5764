//! Reads a link.

use super::address::{Address, decoded, pairs};
use super::error::CUT_SHORT;
use super::pattern::{entry_of, under_rule};
use super::{LONGEST_LINK, Link, LinkError, PACKED, Sight, VERSION, sites};
use crate::grid::Budget;
use crate::number::{parse_cell, parse_count};

const KEYS: [&str; 7] = ["pattern", "g", "at", "zoom", "rule", "v", "end"];

/// The values of the keys that are known, in the order of `KEYS`.
fn values_of(fragment: &str) -> Result<[Option<String>; KEYS.len()], LinkError> {
    let mut values = [const { None }; KEYS.len()];
    for (key, value) in pairs(fragment) {
        // Sites add keys of their own to the links that pass through them.
        let Some(place) = KEYS
            .iter()
            .position(|&known| known == key.trim_end_matches('!'))
        else {
            continue;
        };
        // Only RLE has a `!` of its own.
        let value = if key == "pattern" {
            value
        } else {
            value.trim_end_matches('!')
        };
        if values[place].replace(decoded(key, value)).is_some() {
            return Err(LinkError::at(KEYS[place], "it is given twice"));
        }
    }
    Ok(values)
}

/// The fragment, if it is that of a link of ours.
fn own_fragment(address: &Address) -> Option<&str> {
    let fragment = address.fragment()?;
    let has_our_keys = match address.has_scheme() {
        true => pairs(fragment).any(|(key, _)| key == "pattern" || key == "v"),
        // Other text that starts with `#` is a comment.
        false => fragment.starts_with("pattern=") || fragment.starts_with("v="),
    };
    has_our_keys.then_some(fragment)
}

/// Whether the pattern is spelt as only a copied link of version 1 spelt it. Such a link ended in
/// its version.
fn is_copy_of_version_1(pattern: &str) -> bool {
    pattern.starts_with("#CXRLE Pos=") && pattern.contains("\nx=")
}

impl Link {
    /// Whether the text is meant as a link or another address, sound or not. No pattern file is.
    pub fn is_meant_by(text: &str) -> bool {
        // The start tells, and a pattern may be huge.
        let address = Address::new(&text[..text.floor_char_boundary(4096)]);
        address.has_scheme() || own_fragment(&address).is_some() || sites::is_known(&address)
    }

    /// Reads a link of ours, or just its part from the `#` on, or an address of Catagolue or
    /// conwaylife.com that holds its pattern. Nothing is fetched.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self, LinkError> {
        // An address and markup come on top of what follows the `#`.
        if text.len() > 2 * LONGEST_LINK {
            return Err(LinkError::TooLarge);
        }
        let address = Address::new(text);
        match own_fragment(&address) {
            Some(fragment) => Self::of_fragment(fragment, address.is_elided, budget),
            None if !Self::is_meant_by(text) => Err(LinkError::NoPattern),
            None if address.is_elided && sites::is_known(&address) => Err(LinkError::CutShort),
            None => {
                let entry = sites::read(&address, budget)?;
                Ok(Self {
                    generation: entry.pattern().generation(),
                    entry,
                    sight: None,
                })
            }
        }
    }

    fn of_fragment(fragment: &str, is_elided: bool, budget: &Budget) -> Result<Self, LinkError> {
        if fragment.len() > LONGEST_LINK {
            return Err(LinkError::TooLarge);
        }
        let [pattern, generation, at, zoom, rule, version, end] = values_of(fragment)?;
        let version = parsed("v", version.filter(|it| !it.is_empty()), parse_count)?;
        let is_whole = match version {
            Some(version) if version > VERSION => return Err(LinkError::Newer(version)),
            Some(VERSION) => end.is_some(),
            Some(_) => true,
            None => !is_elided && !pattern.as_deref().is_some_and(is_copy_of_version_1),
        };
        if !is_whole {
            return Err(LinkError::CutShort);
        }
        let pattern = pattern
            .filter(|it| !it.is_empty())
            .ok_or(LinkError::NoPattern)?;
        let mut entry = entry_of(&pattern, version, budget)?;
        // Other programs may pack a pattern too, and need not give the version.
        if version.is_none() && pattern.starts_with(PACKED) {
            entry.warn(format!(
                "the link is packed as a copied one is, but has no `v`; {CUT_SHORT}"
            ));
        }
        if let Some(rule) = rule {
            entry = under_rule(entry, &rule)?;
        }
        let start = entry.pattern().generation();
        let generation = parsed("g", generation, parse_count)?.unwrap_or(start);
        if generation < start {
            let cause = format!("the pattern starts later, at generation {start}");
            return Err(LinkError::at("g", cause));
        }
        let centre = parsed("at", at, parse_cell)?;
        let zoom = parsed("zoom", zoom, parse_zoom)?;
        Ok(Self {
            entry,
            generation,
            sight: (centre.is_some() || zoom.is_some()).then_some(Sight { centre, zoom }),
        })
    }
}

fn parsed<T>(
    key: &'static str,
    value: Option<String>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, LinkError> {
    let value = value.map(|value| parse(&value)).transpose();
    value.map_err(|cause| LinkError::at(key, cause))
}

fn parse_zoom(text: &str) -> Result<f64, String> {
    (text.parse().ok())
        .filter(|&zoom: &f64| zoom.is_finite() && zoom > 0.0)
        .ok_or_else(|| "expected the pixels of a cell, such as 8 or 0.25".into())
}
