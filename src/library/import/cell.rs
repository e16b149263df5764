//! Reads one cell from JSON: where it is, and whether it is alive.

use super::{keys, text};
use crate::grid::Rect;
use crate::library::json::Json;

pub(super) fn holds_more_than_a_cell(object: &Json) -> bool {
    object.members().iter().any(|(key, value)| match value {
        Json::Array(_) | Json::Object(_) => {
            !(keys::is_remark(key) || keys::PLACE.has(key) && pair(value).is_some())
        }
        Json::Text(_) => keys::cell_rank(key).is_some() && state(value).is_none(),
        _ => false,
    })
}

/// The values of an object's column and row.
pub(super) fn coordinates<'a>(object: &'a Json<'a>) -> Option<(&'a Json<'a>, &'a Json<'a>)> {
    (keys::AXES.iter()).find_map(|(x, y)| x.find(object, Some).zip(y.find(object, Some)))
}

/// The same, or the two items of an array.
pub(super) fn pair<'a>(value: &'a Json<'a>) -> Option<(&'a Json<'a>, &'a Json<'a>)> {
    match value.as_array() {
        Some([x, y]) => Some((x, y)).filter(|_| x.as_array().is_none() && x.members().is_empty()),
        _ => coordinates(value),
    }
}

/// The column and row of an object that stands for a cell.
pub(super) fn place_of_cell<'a>(cell: &'a Json<'a>) -> Option<(&'a Json<'a>, &'a Json<'a>)> {
    coordinates(cell).or_else(|| keys::PLACE.find(cell, pair))
}

/// A whole number, in quotes or not.
pub(super) fn whole_number(value: &Json) -> Option<i64> {
    (value.as_integer()).or_else(|| value.as_text()?.trim().parse().ok())
}

pub(super) fn whole_numbers(value: &Json) -> Option<Vec<i64>> {
    value.as_array()?.iter().map(whole_number).collect()
}

pub(super) fn is_alive(object: &Json) -> Option<bool> {
    let flag = |keys: keys::Keys| keys.find(object, |value| Some(state(value)? != 0));
    let in_words = || keys::CATEGORY.find(object, |value| text::state_in_words(value.as_text()?));
    (flag(keys::ALIVE).or_else(|| Some(!flag(keys::DEAD)?))).or_else(in_words)
}

/// A number, or 1 and 0 for other ways of saying alive and dead.
pub(super) fn state(value: &Json) -> Option<i64> {
    let alive = match value {
        Json::Bool(alive) => Some(*alive),
        Json::Text(word) => text::state(word),
        Json::Object(_) => is_alive(value),
        _ => None,
    };
    whole_number(value).or(alive.map(i64::from))
}

/// A state that is plainly dead or alive.
pub(super) fn flag(value: &Json) -> Option<bool> {
    state(value)
        .filter(|state| matches!(state, 0 | 1))
        .map(|state| state == 1)
}

/// Whether the value that a map has for a cell makes it alive.
pub(super) fn is_listed_alive(value: &Json) -> Option<bool> {
    let is_cell = || coordinates(value).is_some() && !holds_more_than_a_cell(value);
    (state(value).map(|state| state != 0)).or_else(|| is_cell().then_some(true))
}

/// If the objects are every cell of a board, some must be dead. This is the key that seems to say
/// which, when it is none that we know.
pub(super) fn unknown_state<'a>(
    cells: impl Iterator<Item = &'a Json<'a>> + Clone,
) -> Option<&'a str> {
    const SMALLEST_BOARD: u128 = 9;
    const MOST_KEYS: usize = 16;
    let (mut board, mut count) = (None::<Rect>, 0);
    for cell in cells.clone() {
        let (x, y) = place_of_cell(cell).filter(|_| is_alive(cell).is_none())?;
        let at = (whole_number(x)?, whole_number(y)?);
        let square = Rect::new(at.0, at.1, 1, 1)?;
        board = Some(board.map_or(square, |board| board.union(square)));
        count += 1;
    }
    board.filter(|board| board.area() == count && count >= SMALLEST_BOARD)?;
    let is_axis = |key: &str| keys::AXES.iter().any(|(x, y)| x.has(key) || y.has(key));
    let members = cells.clone().next()?.members().iter().take(MOST_KEYS);
    members.enumerate().find_map(|(place, (key, first))| {
        let differs = |cell: &Json| {
            let other = cell.members().get(place).map(|(_, value)| value);
            other.is_none_or(|other| {
                (state(other), other.as_text()) != (state(first), first.as_text())
            })
        };
        let may_be_state = !is_axis(key) && !keys::IDENTIFIER.has(key);
        (may_be_state && cells.clone().any(differs)).then_some(&**key)
    })
}
