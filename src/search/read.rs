//! Reads the JSON of a haul in one pass, counting its finds against the budget as they come.
//!
//! Version 2 has Catagolue's soups. Those of version 1 were their mirror images, which leave the
//! same objects unless the rule tells left from right.

use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::error::SearchError;
use super::haul::{Find, Finds, Haul, LongLife};
use super::seed::Root;
use super::soup::Symmetry;
use crate::analysis::orientations_of;
use crate::format::INPUT_LIMIT;
use crate::grid::{Budget, Reservation};
use crate::pattern::Orientation;
use crate::rule::Rule;

pub(super) const FORMAT: &str = "sparselife-search";

/// The version that is written, and the newest that is read.
pub(super) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Stretch {
    pub(super) root: Root,
    pub(super) first: u64,
    pub(super) soups: u64,
}

pub(super) fn read_json(text: impl Read, budget: &Budget) -> Result<Haul, SearchError> {
    // A find takes less room in the file than in memory, so a longer text could not fit.
    let most_bytes = budget.memory_limit().max(INPUT_LIMIT) as u64;
    let mut text = BufReader::new(text.take(most_bytes));
    let mut json = serde_json::Deserializer::from_reader(&mut text);
    let mut members = Members::default();
    let reader = MembersReader {
        members: &mut members,
        budget,
    };
    let outcome = json.deserialize_map(reader).and_then(|()| json.end());
    let fault = match outcome {
        Err(error) if error.is_io() => return Err(io::Error::from(error).into()),
        outcome => outcome.err(),
    };
    // A later version may differ in all else, so its faults mean nothing.
    match (members.format.as_deref(), members.version, fault) {
        (Some(FORMAT), Some(version), _) if version > VERSION => Err(SearchError::Newer(version)),
        (Some(FORMAT), _, None) => members.into_haul().map_err(SearchError::Damaged),
        _ if let Some(refusal) = members.refusal.take() => Err(refusal),
        _ if text.get_ref().limit() == 0 => Err(budget.out_of_memory().into()),
        (Some(FORMAT), _, Some(fault)) => Err(SearchError::Damaged(fault.to_string())),
        _ => Err(SearchError::OtherFile),
    }
}

/// What has been read so far.
#[derive(Default)]
struct Members {
    format: Option<String>,
    version: Option<u64>,
    root: Option<Root>,
    rule: Option<String>,
    symmetry: Option<String>,
    mirrored: bool,
    soups: Option<u64>,
    ranges: Option<Vec<Stretch>>,
    objects: Option<Finds>,
    longest_lived: Option<Vec<LongLife>>,
    /// Why the budget stopped the reading.
    refusal: Option<SearchError>,
}

impl Members {
    fn into_haul(self) -> Result<Haul, String> {
        let rule: Rule =
            (required(self.rule, "rule")?.parse()).map_err(|error| format!("\"rule\": {error}"))?;
        let binary = rule
            .try_binary()
            .map_err(|error| format!("\"rule\": {error}"))?;
        let mut symmetry: Symmetry = (required(self.symmetry, "symmetry")?.parse())
            .map_err(|error| format!("\"symmetry\": {error}"))?;
        let is_mirrored = required(self.version, "version")? < 2 || self.mirrored;
        if is_mirrored && !orientations_of(binary).contains(&Orientation::FlipX) {
            symmetry = symmetry.mirrored();
        }
        let mut haul = Haul::new(rule, symmetry);
        let mut total = 0;
        let stretches = required(self.ranges, "ranges")?.into_iter();
        for Stretch { root, first, soups } in stretches.filter(|it| it.soups > 0) {
            let end = (first.checked_add(soups)).ok_or("\"ranges\" goes beyond 2^64")?;
            let ranges = haul.soups.entry(root.clone()).or_default();
            if let Some(number) = ranges.first_in(&(first..end)) {
                return Err(format!(
                    "\"ranges\" has the soup {} twice",
                    root.seed(number)
                ));
            }
            ranges.insert(first..end);
            total += u128::from(soups);
        }
        if let Some(root) = self.root {
            if let Some(other) = haul.roots().find(|&other| *other != root) {
                return Err(format!("\"root\" is {root}, but \"ranges\" has {other}"));
            }
            haul.soups.entry(root).or_default();
        }
        let soups = required(self.soups, "soups")?;
        if total != soups.into() {
            return Err(format!("\"soups\" is {soups}, but \"ranges\" has {total}"));
        }
        haul.finds = required(self.objects, "objects")?;
        if haul.objects() > (u64::MAX / 2).into() {
            return Err(SearchError::Overflow.to_string());
        }
        for life in required(self.longest_lived, "longest_lived")? {
            haul.add_life(life);
        }
        Ok(haul)
    }
}

fn required<T>(value: Option<T>, key: &str) -> Result<T, String> {
    value.ok_or_else(|| format!("\"{key}\" is missing"))
}

struct MembersReader<'a> {
    members: &'a mut Members,
    budget: &'a Budget,
}

impl<'de> Visitor<'de> for MembersReader<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let members = self.members;
        while let Some(key) = map.next_key::<String>()? {
            let is_repeated = match key.as_str() {
                "format" => members.format.replace(map.next_value()?).is_some(),
                "version" => members.version.replace(map.next_value()?).is_some(),
                "root" => std::mem::replace(&mut members.root, map.next_value()?).is_some(),
                "rule" => members.rule.replace(map.next_value()?).is_some(),
                "symmetry" => members.symmetry.replace(map.next_value()?).is_some(),
                "mirrored" => std::mem::replace(&mut members.mirrored, map.next_value()?),
                "soups" => members.soups.replace(map.next_value()?).is_some(),
                "ranges" => members.ranges.replace(map.next_value()?).is_some(),
                "longest_lived" => members.longest_lived.replace(map.next_value()?).is_some(),
                "objects" => {
                    let finds = map.next_value_seed(FindsReader {
                        memory: self.budget.reserve_nothing(),
                        budget: self.budget,
                        refusal: &mut members.refusal,
                    })?;
                    members.objects.replace(finds).is_some()
                }
                _ => map.next_value().map(|IgnoredAny| false)?,
            };
            if is_repeated {
                return Err(Error::custom(format!("{key:?} is there twice")));
            }
        }
        Ok(())
    }
}

struct FindsReader<'a> {
    memory: Reservation,
    budget: &'a Budget,
    refusal: &'a mut Option<SearchError>,
}

impl<'de> DeserializeSeed<'de> for FindsReader<'_> {
    type Value = Finds;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Finds, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for FindsReader<'_> {
    type Value = Finds;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Finds, A::Error> {
        let mut finds = Finds::default();
        while let Some(find) = list.next_element()? {
            add_new(find, &mut finds).map_err(Error::custom)?;
            let room = (self.budget.yield_point().map_err(SearchError::from))
                .and_then(|()| finds.cover(&mut self.memory, 0));
            if let Err(refusal) = room {
                return Err(Error::custom(self.refusal.insert(refusal)));
            }
        }
        Ok(finds)
    }
}

fn add_new(find: Find, finds: &mut Finds) -> Result<(), String> {
    let code = find.apgcode.clone();
    let is_in_codes = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if code.is_empty() || !code.bytes().all(is_in_codes) {
        return Err(format!("\"objects\" has {code:?}, which is no apgcode"));
    }
    match finds.add(find) {
        true => Ok(()),
        false => Err(format!("\"objects\" has {code} twice")),
    }
}
