//! The addresses of other sites that hold their whole pattern, so that nothing need be fetched.

use super::LinkError;
use super::address::{Address, decoded, pairs, unescaped};
use super::pattern::{entry_of, of_apgcode, under_rule};
use crate::grid::Budget;
use crate::library::Entry;
use crate::rule::Rule;
use crate::search::Soup;

const CATAGOLUE: [&str; 3] = [
    "catagolue.hatsya.com",
    "catagolue.appspot.com",
    "gol.hatsya.co.uk",
];
const CONWAYLIFE: &str = "conwaylife.com";

fn without_www(host: &str) -> &str {
    host.strip_prefix("www.").unwrap_or(host)
}

pub(super) fn is_known(address: &Address) -> bool {
    address.parts().is_some_and(|(host, ..)| {
        CATAGOLUE.contains(&without_www(&host)) || without_www(&host) == CONWAYLIFE
    })
}

/// The pattern that the address holds.
pub(super) fn read(address: &Address, budget: &Budget) -> Result<Entry, LinkError> {
    let (host, path, query) = address.parts().ok_or(LinkError::NotFetched)?;
    let value = |key| {
        let value = pairs(query).find(|pair| pair.0 == key)?.1;
        Some(decoded(key, value)).filter(|value| !value.is_empty())
    };
    let steps: Vec<String> = path
        .split('/')
        .filter(|it| !it.is_empty())
        .map(unescaped)
        .collect();
    let steps: Vec<&str> = steps.iter().map(String::as_str).collect();
    let is_catagolue = CATAGOLUE.contains(&without_www(&host));
    let (entry, rule): (_, &[&str]) = match &steps[..] {
        ["object", code, rule @ ..] if is_catagolue => (of_apgcode(code)?, rule),
        ["object"] if is_catagolue && let Some(code) = value("apgcode") => {
            (of_apgcode(&code)?, &[])
        }
        ["hashsoup", symmetry, seed, rule @ ..] if is_catagolue => (soup(symmetry, seed)?, rule),
        _ if without_www(&host) == CONWAYLIFE
            && let Some(rle) = value("rle") =>
        {
            let entry = entry_of(&rle, None, budget)?;
            (value("name").into_iter().fold(entry, Entry::with_name), &[])
        }
        _ => return Err(LinkError::NotFetched),
    };
    match value("rule").as_deref().or(rule.first().copied()) {
        Some(rule) => under_rule(entry, rule.trim_end_matches('!')),
        None => Ok(entry),
    }
}

fn soup(symmetry: &str, seed: &str) -> Result<Entry, LinkError> {
    let soup = Soup {
        seed: (seed.parse()).map_err(|cause| LinkError::at("seed", cause))?,
        symmetry: (symmetry.parse()).map_err(|cause| LinkError::at("symmetry", cause))?,
        rule: Rule::LIFE,
    };
    Ok(Entry::new(soup.pattern()))
}
