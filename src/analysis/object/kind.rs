//! The kinds of pattern.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A verdict in one word, displayed in lower case with a hyphen: `still-life`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats elsewhere.
    Spaceship,
    /// It stays put and emits ships for ever.
    Gun,
    /// It moves and leaves debris, perhaps with ships.
    Puffer,
    /// It moves and emits ships only.
    Rake,
    /// It turns into periodic objects that never meet.
    Settles,
    /// It leaves no cell.
    Dies,
    /// No verdict.
    Unknown,
    /// It is made of guns, puffers and rakes that move apart, and are not all of one kind.
    Mixed,
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Settles => "settles",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
            Self::Mixed => "mixed",
        })
    }
}

/// A word that names no [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected still-life, oscillator, spaceship, gun, puffer, rake, mixed, settles, dies or unknown"
)]
#[non_exhaustive]
pub struct KindError;

/// Case, spaces, hyphens and a plural make no difference.
impl FromStr for Kind {
    type Err = KindError;

    fn from_str(word: &str) -> Result<Self, KindError> {
        let word = word.to_lowercase().replace([' ', '-', '_'], "");
        Ok(match word.strip_suffix('s').unwrap_or(&word) {
            "stilllife" => Self::StillLife,
            "oscillator" => Self::Oscillator,
            "spaceship" | "ship" => Self::Spaceship,
            "gun" => Self::Gun,
            "puffer" => Self::Puffer,
            "rake" => Self::Rake,
            "mixed" => Self::Mixed,
            "settle" => Self::Settles,
            "die" => Self::Dies,
            "unknown" => Self::Unknown,
            _ => return Err(KindError),
        })
    }
}
