//! The kinds of pattern.

use std::fmt;

/// A verdict in one word, displayed in lower case with a hyphen: `still-life`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        })
    }
}
