//! What things are called, and what they are if nothing calls them anything.

use super::text::{cells, shown};
use crate::analysis::names::{Name, Names};
use crate::analysis::{Attempt, Census, Kind, Obstacle, Species, Trend};
use crate::number::{counted, grouped};
use crate::search::Find;

/// A longer apgcode is no use in place of a name.
pub(super) const LONGEST_CODE_SHOWN: usize = 24;

/// The name, or else a short apgcode, or else the period and kind.
pub fn name_of(species: &Species, names: &Names) -> String {
    let code = (species.apgcode()).filter(|code| code.len() <= LONGEST_CODE_SHOWN);
    match (names.of(species), code, species.kind()) {
        (Some(name), ..) => shown(&name.text),
        (None, Some(code), _) => code.into(),
        (None, None, Kind::StillLife) => kind_of(Kind::StillLife).into(),
        (None, None, kind) => format!("p{} {kind}", species.velocity().period()),
    }
}

pub fn kind_of(kind: Kind) -> &'static str {
    match kind {
        Kind::StillLife => "Still life",
        Kind::Oscillator => "Oscillator",
        Kind::Spaceship => "Spaceship",
        Kind::Gun => "Gun",
        Kind::Puffer => "Puffer",
        Kind::Rake => "Rake",
        Kind::Mixed => "Several mechanisms",
        Kind::Settles => "Settles",
        Kind::Dies => "Dies out",
        _ => "No verdict",
    }
}

/// The most numerous kinds of a census, and how many objects that leaves.
pub fn commonest(census: &Census, most: usize, names: &Names) -> Vec<String> {
    let (first, others) = (census.tallies()).split_at(census.tallies().len().min(most));
    let others: usize = others.iter().map(|tally| tally.objects().len()).sum();
    (first.iter())
        .map(|tally| times(tally.objects().len(), &tally.species(), names))
        .chain((others > 0).then(|| format!("{} more", grouped(others))))
        .collect()
}

/// Such as "4 × Beehive".
pub fn times(count: impl std::fmt::Display, species: &Species, names: &Names) -> String {
    format!("{} × {}", grouped(count), name_of(species, names))
}

/// The name, with its library unless that is the presets.
pub fn with_source(name: Name) -> String {
    match name.is_built_in() {
        true => name.text,
        false => format!("{} (from {})", name.text, name.source),
    }
}

/// For a table that has a column of apgcodes: the name, or failing that what kind of thing it is.
pub fn title(species: &Species, names: &Names) -> String {
    let period = grouped(species.velocity().period());
    match (names.of(species), species.kind()) {
        (Some(name), _) => with_source(name),
        (None, Kind::StillLife) => "(still life)".into(),
        (None, kind) => format!("(period-{period} {kind})"),
    }
}

/// The same for a find of a search.
pub fn find(find: &Find) -> String {
    find.name
        .as_deref()
        .map_or_else(|| kind_of_code(&find.apgcode), shown)
}

/// What kind of thing one of Catagolue's codes stands for.
pub(super) fn kind_of_code(code: &str) -> String {
    let code = code.replacen("ov_", "x", 1);
    let (prefix, rest) = code.split_once('_').unwrap_or((&code, ""));
    let kind = match prefix.split_at_checked(2).unwrap_or_default() {
        ("xs", cells) => format!("{cells}-cell still life"),
        ("xp", period) => format!("period-{period} oscillator"),
        ("xq", period) => format!("period-{period} spaceship"),
        ("yl", period) => format!("period-{period} linear growth"),
        ("zz", _) => format!("{} growth", rest.to_lowercase()),
        _ => "never settled".into(),
    };
    format!("({kind})")
}

/// Why there is no verdict.
pub fn why_unknown(attempt: &Attempt) -> String {
    let generations = counted(attempt.generations, "generation");
    match attempt.obstacle {
        Obstacle::Population if attempt.generations == 0 => {
            format!("Too large to analyse: {}", cells(attempt.population))
        }
        _ if let Some(trend) = attempt.trend => {
            let how = if trend == Trend::Quadratic {
                "quadratically"
            } else {
                "linearly"
            };
            format!("It grows {how}. That is measured over {generations}, not proved")
        }
        Obstacle::Population => format!("Too large to follow for more than {generations}"),
        Obstacle::Work => format!("Too chaotic to follow for more than {generations}"),
        _ => format!("Not settled after {generations}"),
    }
}
