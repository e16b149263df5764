//! Reads one cell from JSON: where it is, and whether it is alive.

use super::shape::{Extent, Pair};
use super::{keys, word};
use crate::library::json::{Json, Kind};

pub(super) fn holds_more_than_a_cell(object: Json) -> bool {
    object.members().any(|(key, value)| match value.kind() {
        Kind::Array | Kind::Object => {
            !(keys::is_remark(key) || keys::PLACE.has(key) && pair(value).is_some())
        }
        Kind::Text => keys::cell_rank(key).is_some() && state(value).is_none(),
        _ => false,
    })
}

/// The values of an object's column and row.
pub(super) fn coordinates(object: Json) -> Option<[Json; 2]> {
    let values =
        |(x, y): &(keys::Keys, keys::Keys)| Some([x.find(object, Some)?, y.find(object, Some)?]);
    keys::AXES.iter().find_map(values)
}

/// The same, or the two items of an array.
pub(super) fn pair(value: Json) -> Option<[Json; 2]> {
    match value.items().exactly() {
        Some([first, _]) if matches!(first.kind(), Kind::Array | Kind::Object) => None,
        Some(items) => Some(items),
        None => coordinates(value),
    }
}

/// The column and row of an object that stands for a cell.
pub(super) fn place_of_cell(cell: Json) -> Option<[Json; 2]> {
    coordinates(cell).or_else(|| keys::PLACE.find(cell, pair))
}

/// Whether such an object has its place in a bare pair, as `{"position": [1, 0]}` has.
pub(super) fn has_bare_place(cell: Json) -> bool {
    let is_bare = |place: Json| pair(place).map(|_| place.kind() == Kind::Array);
    coordinates(cell).is_none() && keys::PLACE.find(cell, is_bare) == Some(true)
}

/// A whole number, in quotes or not.
pub(super) fn whole_number(value: Json) -> Option<i64> {
    match value.as_text() {
        Some(text) => text.trim().parse().ok(),
        None => value.as_integer(),
    }
}

/// A number from 0 to 2^64 − 1, in quotes or not.
pub(super) fn count(value: Json) -> Option<u64> {
    match value.as_text() {
        Some(text) => text.trim().parse().ok(),
        None => value.as_integer(),
    }
}

pub(super) fn whole_pair([first, second]: [Json; 2]) -> Option<Pair> {
    Some((whole_number(first)?, whole_number(second)?))
}

/// The items of an array, if all are whole numbers.
pub(super) fn whole_numbers(value: Json) -> Option<impl Iterator<Item = i64> + Clone> {
    let numbers = value.as_array()?.map(whole_number);
    numbers
        .clone()
        .all(|number| number.is_some())
        .then(|| numbers.flatten())
}

pub(super) fn is_alive(object: Json) -> Option<bool> {
    let is_set = |value| Some(state(value)? != 0);
    if let Some(alive) = keys::ALIVE.find(object, is_set) {
        return Some(alive);
    }
    if let Some(dead) = keys::DEAD.find(object, is_set) {
        return Some(!dead);
    }
    keys::CATEGORY.find(object, |value| word::state_in_words(value.as_text()?))
}

/// A number, or 1 and 0 for other ways of saying alive and dead.
pub(super) fn state(value: Json) -> Option<i64> {
    if let Some(number) = whole_number(value) {
        return Some(number);
    }
    let alive = match value.kind() {
        Kind::Text => word::state(value.as_text()?),
        Kind::Object => is_alive(value),
        _ => value.as_bool(),
    };
    alive.map(i64::from)
}

/// A state that is plainly dead or alive.
pub(super) fn flag(value: Json) -> Option<bool> {
    match state(value)? {
        0 => Some(false),
        1 => Some(true),
        _ => None,
    }
}

/// Whether the value that a map has for a cell makes it alive.
pub(super) fn is_listed_alive(value: Json) -> Option<bool> {
    if let Some(state) = state(value) {
        return Some(state != 0);
    }
    let is_cell = coordinates(value).is_some() && !holds_more_than_a_cell(value);
    is_cell.then_some(true)
}

/// If the objects are every cell of a board, some must be dead. This is the key that seems to say
/// which, when it is none that we know.
pub(super) fn unknown_state<'a>(cells: impl Iterator<Item = Json<'a>> + Clone) -> Option<&'a str> {
    const SMALLEST_BOARD: u64 = 9;
    const MOST_KEYS: usize = 16;
    let is_axis = |key: &str| keys::AXES.iter().any(|(x, y)| x.has(key) || y.has(key));
    let members = cells.clone().next()?.members().take(MOST_KEYS).enumerate();
    let mut suspects = members.filter(|(_, (key, _))| !is_axis(key) && !keys::IDENTIFIER.has(key));
    // Most lists have no key but the axes, and need no further pass.
    suspects.clone().next()?;

    let stateless_place = |cell| match is_alive(cell) {
        Some(_) => None,
        None => whole_pair(place_of_cell(cell)?),
    };
    let board: Extent = cells.clone().map(stateless_place).collect::<Option<_>>()?;
    let is_whole_board = board.span(0).checked_mul(board.span(1)) == Some(board.count);
    if !is_whole_board || board.count < SMALLEST_BOARD {
        return None;
    }
    let meaning = |value: Json<'a>| (state(value), value.as_text());
    let (_, (key, _)) = suspects.find(|&(place, (_, first))| {
        let meaning_in =
            |cell: Json<'a>| cell.members().nth(place).map(|(_, value)| meaning(value));
        cells
            .clone()
            .any(|cell| meaning_in(cell) != Some(meaning(first)))
    })?;
    Some(key)
}
