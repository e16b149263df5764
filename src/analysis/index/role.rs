//! What a part does to a glider, in the few facts that are searched for.

use serde::{Deserialize, Serialize};

use crate::library::Entry;

/// One way in which a part takes gliders and is whole again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Role {
    /// The angle of each glider that leaves against the one that came, in rising order.
    pub turns: Vec<u32>,
    /// Whether anything but gliders comes out, such as a Herschel.
    pub converts: bool,
    /// The gliders after which it is whole again.
    pub ships: u32,
    /// The part's own.
    pub period: u64,
    /// The least spacing from which every multiple of that period works.
    pub repeat_time: Option<u64>,
}

/// What is asked of a part. One of its roles must be all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    /// By this angle, or by any.
    Reflector(Option<u32>),
    Eater,
    Splitter,
    Converter,
    Multiplier,
    /// The least and the most repeat time.
    Repeat(u64, u64),
    /// It takes a stream of this spacing.
    Fits(u64),
}

/// One of the nouns and a number, such as `repeat < 50` or `repeat<=50`: the least and the most that it allows,
/// and how many words it takes. With no sign the number is the most.
pub(super) fn read_bounds(words: &[&str], nouns: &[&str]) -> Option<((u64, u64), usize)> {
    let ends_in_digit = |word: &&str| word.ends_with(|letter: char| letter.is_ascii_digit());
    let length = words.iter().take(4).position(ends_in_digit)? + 1;
    let text = words[..length].concat();
    let rest = nouns.iter().find_map(|noun| text.strip_prefix(noun))?;
    let (sign, digits) = rest.split_at(rest.find(|letter: char| letter.is_ascii_digit())?);
    let number: u64 = digits.parse().ok()?;
    let bounds = match sign {
        "<" => (0, number.checked_sub(1)?),
        "" | "<=" | "≤" => (0, number),
        "=" => (number, number),
        ">" => (number.checked_add(1)?, u64::MAX),
        ">=" | "≥" => (number, u64::MAX),
        _ => return None,
    };
    Some((bounds, length))
}

impl Need {
    /// The need that these words begin with, and how many of them it takes.
    pub(super) fn read(words: &[&str]) -> Option<(Self, usize)> {
        let number = |word: &str| {
            word.trim_start_matches('p')
                .trim_end_matches('°')
                .replace(',', "")
                .parse::<u64>()
                .ok()
        };
        let angle = |word: &str| {
            number(word)
                .filter(|&angle| angle <= 180 && !word.starts_with('p'))
                .map(|angle| angle as u32)
        };
        let word = |place: usize| words.get(place).copied().unwrap_or_default();
        Some(match word(0).trim_end_matches('s') {
            "reflector" => (
                Self::Reflector(angle(word(1))),
                1 + usize::from(angle(word(1)).is_some()),
            ),
            // Eater 2 is a name.
            "eater" if number(word(1)).is_none() => (Self::Eater, 1),
            "splitter" | "duplicator" => (Self::Splitter, 1),
            "converter" => (Self::Converter, 1),
            "multiplier" => (Self::Multiplier, 1),
            "fit" => (Self::Fits(number(word(1))?), 2),
            first if first.starts_with("repeat") => {
                let ((least, most), length) = read_bounds(words, &["repeattime", "repeat"])?;
                (Self::Repeat(least, most), length)
            }
            first => {
                let noun = (1..=2).find(|&place| {
                    word(place).starts_with("reflector")
                        && (place == 1 || word(1).starts_with("degree"))
                })?;
                (Self::Reflector(Some(angle(first)?)), noun + 1)
            }
        })
    }

    pub(super) fn is_met_by(self, role: &Role) -> bool {
        let is_plain = role.ships == 1 && !role.converts;
        match self {
            Self::Reflector(angle) => {
                is_plain
                    && matches!(role.turns[..], [turn] if angle.map_or(turn > 0, |angle| angle == turn))
            }
            Self::Eater => is_plain && role.turns.is_empty(),
            Self::Splitter => is_plain && role.turns.len() > 1,
            Self::Converter => role.converts,
            Self::Multiplier => role.ships > 1 && !role.turns.is_empty(),
            Self::Repeat(least, most) => role
                .repeat_time
                .is_some_and(|time| (least..=most).contains(&time)),
            Self::Fits(spacing) => {
                role.repeat_time.is_some_and(|time| time <= spacing)
                    && spacing.is_multiple_of(role.period)
            }
        }
    }
}

impl Role {
    /// Whether anything comes out.
    pub fn sends_on(&self) -> bool {
        self.converts || !self.turns.is_empty()
    }
}

/// Whether its name or its description speaks of what parts do.
pub(super) fn sounds_like_part(entry: &Entry) -> bool {
    let text = format!(
        "{} {}",
        entry.name(),
        entry.description().unwrap_or_default()
    )
    .to_lowercase();
    [
        "glider", "reflect", "eater", "convert", "snark", "bumper", "bouncer",
    ]
    .iter()
    .any(|word| text.contains(word))
}
