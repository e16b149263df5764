//! Recognises the ways in which people write cells as JSON arrays and objects.

use super::cell::{
    coordinates, flag, holds_more_than_a_cell, is_alive, is_listed_alive, place_of_cell, state,
    unknown_state, whole_number, whole_numbers,
};
use super::text;
use crate::library::json::{Document, Json};

/// Cells as some value holds them.
pub(super) enum Shape<'a> {
    /// The coordinates of the live cells.
    Listed(Vec<(i64, i64)>),
    /// Rows of live and dead cells.
    Drawn(Vec<Vec<bool>>),
    /// Rows of two values, all 0 or 1, which could be either of the above.
    Ambiguous(Vec<Vec<bool>>),
    /// The text of a pattern file, such as RLE.
    File(std::borrow::Cow<'a, str>),
    /// Coordinates in one long list, which could also be the numbers of cells.
    Unpaired(Vec<(i64, i64)>),
    /// The live cells among rows `[x, y, state]`, which could also be a narrow drawing of ages.
    DoubtfulTriples(Vec<(i64, i64)>),
    /// Meant as cells, but unreadable for this reason.
    Broken(String),
}

/// The width and height that an object states.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    pub(super) width: Option<usize>,
    pub(super) height: Option<usize>,
}

impl<'a> Shape<'a> {
    /// The shape of `value`, if it looks like cells without help from its surroundings.
    pub(super) fn evident(value: &'a Json<'a>) -> Option<Self> {
        Self::of(value, Sides::default(), false)
    }

    /// The shape of `value`, if it looks like cells. `sides` cut a flat list into rows. If cells
    /// are `expected`, less evidence will do.
    pub(super) fn of(value: &'a Json<'a>, sides: Sides, expected: bool) -> Option<Self> {
        match value {
            Json::Text(string) => Self::of_quoted_json(string, sides)
                .or_else(|| text::of_string(string, expected))
                .map(|shape| shape.folded_by(sides)),
            Json::Array(items) => Self::of_array(items, sides, expected),
            Json::Object(_) => Self::of_cell_keys(value)
                .or_else(|| Self::of_row_keys(std::slice::from_ref(value)))
                .or_else(|| Self::of_typed_array(value, sides)),
            _ => None,
        }
    }

    fn of_array(items: &'a [Json<'a>], sides: Sides, expected: bool) -> Option<Self> {
        match items.iter().find(|item| !matches!(item, Json::Null))? {
            Json::Array(_) => Self::of_map_entries(items).or_else(|| Self::of_rows(items)),
            Json::Object(_) => {
                Self::of_cell_objects(items.iter()).or_else(|| Self::of_row_keys(items))
            }
            Json::Text(_) => {
                let lines: Option<Vec<_>> = items.iter().map(Json::as_text).collect();
                text::of_lines(&lines?, expected)
            }
            _ if expected => Some(Self::of_flat(items, sides)),
            _ => Some(Self::of_flat(items, sides)).filter(|flat| matches!(flat, Self::Drawn(_))),
        }
    }

    /// `[[1, 0], [2, 1]]`, `[[0, 1, 0], [0, 0, 1]]` and their relatives.
    fn of_rows(items: &[Json]) -> Option<Self> {
        let first = items.iter().filter_map(Json::as_array).flatten().next()?;
        if coordinates(first).is_some() {
            let objects = items.iter().filter_map(Json::as_array).flatten();
            if is_alive(first).is_some() || unknown_state(objects.clone()).is_some() {
                return Self::of_cell_objects(objects);
            }
        }
        if !matches!(first, Json::Null | Json::Inexact) && state(first).is_none() {
            return None;
        }
        let mut rows = Vec::with_capacity(items.len());
        let mut all_numbers = true;
        for (place, item) in items.iter().enumerate() {
            let Some(row) = item.as_array() else {
                return Some(Self::Broken(format!("item [{place}] is not an array")));
            };
            if row.iter().any(|value| value.as_array().is_some()) {
                return None;
            }
            all_numbers &= row.iter().all(|value| whole_number(value).is_some());
            let states = row.iter().map(|value| match value {
                Json::Null => Some(0),
                _ => state(value),
            });
            match states.collect() {
                Some(states) => rows.push(states),
                None => return Some(Self::Broken(not_whole(place))),
            }
        }
        Some(Self::of_numbers(&rows, all_numbers))
    }

    /// Rows of numbers, which can be coordinates only if `may_be_pairs`.
    pub(super) fn of_numbers(rows: &[Vec<i64>], may_be_pairs: bool) -> Self {
        let is_state = |number: &i64| matches!(number, 0 | 1);
        let all_of_length = |length| rows.iter().all(|row| row.len() == length);
        if rows.iter().flatten().all(is_state) {
            let alive = |row: &Vec<i64>| row.iter().map(|&state| state == 1).collect();
            let drawing = rows.iter().map(alive).collect();
            return match may_be_pairs && all_of_length(2) {
                true => Self::Ambiguous(drawing),
                false => Self::Drawn(drawing),
            };
        }
        let listed = |rows: &mut dyn Iterator<Item = &Vec<i64>>| -> Vec<_> {
            rows.map(|row| (row[0], row[1])).collect()
        };
        if may_be_pairs && all_of_length(2) {
            return Self::Listed(listed(&mut rows.iter()));
        }
        // `[x, y, state]`, unless it could as well be a narrow drawing in three states.
        let is_triple = |row: &Vec<i64>| matches!(row[..], [_, _, 0 | 1]);
        let is_far = |number: &i64| !(0..=2).contains(number);
        if rows.iter().all(is_triple)
            && (rows.iter().all(|row| row[2] == 1) || rows.iter().flatten().any(is_far))
        {
            let alive = listed(&mut rows.iter().filter(|row| row[2] == 1));
            return match alive.len() == rows.len() || are_surely_places(listed(&mut rows.iter())) {
                true => Self::Listed(alive),
                false => Self::DoubtfulTriples(alive),
            };
        }
        if let [numbers] = rows
            && may_be_pairs
            && numbers.len() % 2 == 0
        {
            return Self::Unpaired(numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect());
        }
        Self::Broken(match rows.iter().position(|row| row.len() != 2) {
            Some(place) if rows.iter().any(|row| row.len() == 2) => {
                format!("item [{place}] is not a pair [x, y]")
            }
            _ => "its rows are neither pairs [x, y] nor made of 0 and 1".into(),
        })
    }

    /// `[{"x": 1, "y": 0}, {"row": 2, "col": 1, "alive": false}]`
    fn of_cell_objects<'j>(items: impl Iterator<Item = &'j Json<'j>> + Clone) -> Option<Self> {
        let mut cells = Vec::new();
        let (mut any_cell, mut fault) = (false, None);
        for (place, item) in items.clone().enumerate() {
            match place_of_cell(item) {
                // A pattern may have an x and a y too.
                Some(_) if holds_more_than_a_cell(item) => return None,
                Some((x, y)) => {
                    any_cell = true;
                    match whole_number(x).zip(whole_number(y)) {
                        Some(cell) => cells.extend((is_alive(item) != Some(false)).then_some(cell)),
                        None => fault = fault.or_else(|| Some(not_whole(place))),
                    }
                }
                None if holds_more_than_a_cell(item) => return None,
                None => fault = fault.or_else(|| Some(format!("item [{place}] lacks x or y"))),
            }
        }
        let unclear = |key| format!("it is ambiguous whether {key:?} says which cells are alive");
        let fault = fault.or_else(|| unknown_state(items).map(unclear));
        any_cell.then(|| fault.map_or(Self::Listed(cells), Self::Broken))
    }

    /// `{"x": [1, 2, 0], "y": [0, 1, 2]}`
    pub(super) fn of_axes(object: &Json) -> Option<Self> {
        let (xs, ys) = coordinates(object)?;
        let (xs, ys) = (whole_numbers(xs)?, whole_numbers(ys)?);
        Some(match xs.len() == ys.len() {
            true => Self::Listed(xs.into_iter().zip(ys).collect()),
            false => Self::Broken("its lists of x and y differ in length".into()),
        })
    }

    /// `{"1,0": true, "2,1": true}`
    fn of_cell_keys(object: &Json) -> Option<Self> {
        let mut cells = Vec::new();
        for (key, value) in object.members() {
            let cell = text::pair(key)?;
            cells.extend(is_listed_alive(value)?.then_some(cell));
        }
        (!object.members().is_empty()).then_some(Self::Listed(cells))
    }

    /// `[["1,0", true], [[2, 1], true]]`: the entries of a JavaScript `Map`.
    fn of_map_entries(items: &[Json]) -> Option<Self> {
        let mut cells = Vec::new();
        for item in items {
            let [key, value] = item.as_array()? else {
                return None;
            };
            let cell = match key.as_array() {
                Some([x, y]) => whole_number(x).zip(whole_number(y))?,
                _ => text::pair(key.as_text()?)?,
            };
            cells.extend(is_listed_alive(value)?.then_some(cell));
        }
        Some(Self::Listed(cells))
    }

    /// `{"0": 0, "1": 1, "2": 0}` beside a width: a JavaScript typed array.
    fn of_typed_array(object: &Json, sides: Sides) -> Option<Self> {
        object.members().first()?;
        let cells = (object.members().iter().enumerate())
            .map(|(place, (key, value))| flag(value).filter(|_| key.parse() == Ok(place)));
        fold(&cells.collect::<Option<Vec<_>>>()?, sides).map(Self::Drawn)
    }

    /// `[{"0": [1]}, {"1": [2]}, {"2": [0, 1, 2]}]`: each row's number, with its live columns.
    fn of_row_keys(objects: &[Json]) -> Option<Self> {
        let mut cells = Vec::new();
        for object in objects {
            object.members().first()?;
            for (row, columns) in object.members() {
                let (y, columns) = (row.parse().ok()?, whole_numbers(columns)?);
                // Anything else may be a row of states.
                columns.is_sorted_by(|a, b| a < b).then_some(())?;
                cells.extend(columns.into_iter().map(|x| (x, y)));
            }
        }
        Some(Self::Listed(cells))
    }

    /// `[0, 1, 0, 0, 0, 1, 1, 1, 1]`, beside a width.
    fn of_flat(items: &[Json], sides: Sides) -> Self {
        let cells: Option<Vec<_>> = items.iter().map(flag).collect();
        if let Some(rows) = cells.and_then(|cells| fold(&cells, sides)) {
            return Self::Drawn(rows);
        }
        let numbers: Option<Vec<_>> = items.iter().map(whole_number).collect();
        // Beside a width, larger numbers are as likely to count cells in reading order.
        let numbers = numbers.filter(|_| sides.width.is_none());
        match numbers.map(|numbers| Self::of_numbers(&[numbers], true)) {
            Some(pairs @ Self::Unpaired(_)) => pairs,
            _ => Self::Broken(
                "a flat list must be 0s and 1s beside a width that fits, or x, y, x, y, …".into(),
            ),
        }
    }

    /// `"[[1, 0], [2, 1]]"`: JSON that was made a string twice.
    fn of_quoted_json(string: &str, sides: Sides) -> Option<Self> {
        if !string.trim_start().starts_with('[') {
            return None;
        }
        let document = Document::new(string).ok()?;
        let [root] = document.roots().ok()?[..] else {
            return None;
        };
        let inner = document.tree(root).ok()?;
        match Shape::of_array(inner.as_array()?, sides, true)? {
            Shape::Listed(cells) => Some(Self::Listed(cells)),
            Shape::Drawn(rows) => Some(Self::Drawn(rows)),
            Shape::Ambiguous(rows) => Some(Self::Ambiguous(rows)),
            Shape::DoubtfulTriples(cells) => Some(Self::DoubtfulTriples(cells)),
            Shape::Unpaired(_) | Shape::File(_) | Shape::Broken(_) => None,
        }
    }

    /// A drawing in one line, cut into rows if a width is stated.
    fn folded_by(self, sides: Sides) -> Self {
        match &self {
            Self::Drawn(rows) if rows.len() == 1 => fold(&rows[0], sides).map_or(self, Self::Drawn),
            _ => self,
        }
    }
}

/// Whether these pairs cannot be ages: one is negative, or they name each place of a board once.
fn are_surely_places(mut pairs: Vec<(i64, i64)>) -> bool {
    pairs.sort_unstable();
    let columns: Vec<_> = pairs.chunk_by(|a, b| a.0 == b.0).collect();
    let has_the_first_rows = |column: &&[(i64, i64)]| {
        (column.iter().map(|pair| pair.1)).eq(columns[0].iter().map(|pair| pair.1))
    };
    pairs.iter().any(|&(x, y)| x.min(y) < 0)
        || pairs.is_sorted_by(|a, b| a < b) && columns.iter().all(has_the_first_rows)
}

fn fold(cells: &[bool], sides: Sides) -> Option<Vec<Vec<bool>>> {
    let width = sides.width.filter(|&width| width > 0)?;
    let height = sides.height.unwrap_or(cells.len() / width);
    (width.checked_mul(height) == Some(cells.len()))
        .then(|| cells.chunks(width).map(<[bool]>::to_vec).collect())
}

fn not_whole(place: usize) -> String {
    format!("item [{place}] holds something other than a whole number within ±2^62")
}
