//! Finds the width and height that an object states, under any of the keys that people use.
//!
//! These only have to show which way round the cells lie, so a key counts by how it ends:
//! `minWidth` and `numberOfRows` as well as `width` and `rows`.

use super::cell::{count, whole_number};
use super::keys::{self, Keys};
use super::shape::Sides;
use crate::library::json::{Json, Member};

/// What is measured in pixels.
const ON_SCREEN: [&str; 11] = [
    "cell", "tile", "pixel", "line", "border", "canvas", "window", "screen", "image", "thumb",
    "view",
];
const WIDTH_ENDINGS: [&str; 3] = ["width", "cols", "columns"];
const HEIGHT_ENDINGS: [&str; 2] = ["height", "rows"];
const SIZE_WORDS: [&str; 5] = ["size", "dim", "extent", "bounding", "bbox"];

fn plain(key: &str) -> String {
    let letters = key.chars().filter(char::is_ascii_alphanumeric);
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}

fn is_on_screen(key: &str) -> bool {
    let key = plain(key);
    ON_SCREEN.iter().any(|word| key.starts_with(word))
}

fn is_side(key: &str, known: Keys, endings: &[&str]) -> bool {
    let has_ending = || endings.iter().any(|ending| plain(key).ends_with(ending));
    known.has(key) || has_ending() && !is_on_screen(key)
}

/// Whether the key is that of one side.
pub(super) fn names_a_side(key: &str) -> bool {
    is_side(key, keys::WIDTH, &WIDTH_ENDINGS) || is_side(key, keys::HEIGHT, &HEIGHT_ENDINGS)
}

/// Whether the key is that of both sides together.
pub(super) fn names_a_size(key: &str) -> bool {
    let letters = plain(key);
    SIZE_WORDS.iter().any(|word| letters.contains(word)) && !is_on_screen(key)
}

/// Both sides, from among the members of an object or of any small object that it holds.
pub(super) fn among(members: &[Member]) -> Option<Sides> {
    const MOST_MEMBERS: usize = 16;
    let within = |&(key, holder): &Member| {
        holder.members().next()?;
        let inner = Vec::from_iter(holder.members().take(MOST_MEMBERS + 1));
        // An object with cells of its own is another entry, and the size is that entry's.
        let has_cells = |(_, value): &Member| value.items().next().is_some();
        if inner.len() > MOST_MEMBERS || inner.iter().any(has_cells) || is_on_screen(key) {
            return None;
        }
        let by_axes = || by_keys(holder, keys::AXES[0]).filter(|_| names_a_size(key));
        by_endings(&inner)
            .or_else(|| by_edges(holder))
            .or_else(by_axes)
    };
    by_endings(members).or_else(|| members.iter().find_map(within))
}

fn by_endings(members: &[Member]) -> Option<Sides> {
    let side = |known, endings: &[&str]| {
        let length = |&(key, value): &Member| count(value).filter(|_| is_side(key, known, endings));
        members.iter().find_map(length)
    };
    Some(Sides {
        width: Some(side(keys::WIDTH, &WIDTH_ENDINGS)?),
        height: Some(side(keys::HEIGHT, &HEIGHT_ENDINGS)?),
    })
}

fn by_keys(holder: Json, (across, down): (Keys, Keys)) -> Option<Sides> {
    Some(Sides {
        width: Some(across.find(holder, count)?),
        height: Some(down.find(holder, count)?),
    })
}

/// `{"minX": 0, "maxX": 5, "minY": 0, "maxY": 1}`
fn by_edges(holder: Json) -> Option<Sides> {
    let [width, height] = keys::EDGES.map(|(least, greatest)| {
        let edge = |keys: Keys| keys.find(holder, whole_number);
        Some(edge(greatest)?.abs_diff(edge(least)?).saturating_add(1))
    });
    (width.and(height)).map(|_| Sides { width, height })
}

/// A size whose two numbers have no names: `[6, 2]` or `"6x2"`.
pub(super) fn bare(members: &[Member]) -> Option<[u64; 2]> {
    let size = |&(key, value): &Member| {
        two_numbers(value).filter(|_| names_a_size(key) || keys::FRAME.has(key))
    };
    members.iter().find_map(size)
}

fn two_numbers(value: Json) -> Option<[u64; 2]> {
    if let Some(text) = value.as_text() {
        let (first, second) = text.split_once(['x', 'X', '×', '*', ','])?;
        return Some([short_number(first)?, short_number(second)?]);
    }
    let [first, second] = value.items().exactly()?;
    Some([count(first)?, count(second)?])
}

/// A number as one writes a count or a side. `010` and `110011001` are rows of a picture.
fn short_number(text: &str) -> Option<u64> {
    const MOST_DIGITS: usize = 5;
    let digits = text.trim();
    let is_short = digits.len() <= MOST_DIGITS && (digits == "0" || !digits.starts_with('0'));
    digits.parse().ok().filter(|_| is_short)
}

/// Whether the value is a string such as `"10"` or `"10x10"`, which also reads as a row of cells.
pub(super) fn is_quoted_measure(value: Json) -> bool {
    let is_size = |text: &str| !text.contains(['*', ',']) && two_numbers(value).is_some();
    (value.as_text()).is_some_and(|text| short_number(text).is_some() || is_size(text))
}
