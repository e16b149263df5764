//! Recognises the ways in which people write cells as JSON arrays and objects.
//!
//! Each function goes through its value once to check it, and gives `None` for anything that is not
//! meant as cells of its kind.

use std::iter::once;

use super::cell::{
    coordinates, flag, has_bare_place, holds_more_than_a_cell, is_alive, is_listed_alive,
    place_of_cell, state, unknown_state, whole_number, whole_numbers, whole_pair,
};
use super::shape::{Cells, Doubt, Extent, Form, Pair, Shape, Sides};
use super::table::{Table, of_numbers};
use super::{keys, text, word};
use crate::grid::Budget;
use crate::library::json::{Document, Items, Json, Kind, Member};

/// The shape of `value`, if it looks like cells without help from its surroundings.
pub(super) fn evident_shape(value: Json) -> Option<Shape> {
    shape_of(value, Sides::default(), false)
}

/// The shape of `value`, if it looks like cells. `sides` cut a flat list into rows. If cells are
/// `expected`, less evidence will do.
pub(super) fn shape_of(value: Json, sides: Sides, expected: bool) -> Option<Shape> {
    match value.kind() {
        Kind::Text => {
            let (string, budget) = (value.as_text()?, value.budget());
            let shape = of_quoted_json(string, sides, budget)
                .or_else(|| text::of_string(string, expected, budget))?;
            Some(shape.folded_by(sides).unwrap_or_else(|unfolded| unfolded))
        }
        Kind::Array => of_array(value, sides, expected),
        Kind::Object => of_cell_keys(value)
            .or_else(|| of_row_keys(once(value)))
            .or_else(|| of_typed_array(value, sides)),
        _ => None,
    }
}

fn of_array(array: Json, sides: Sides, expected: bool) -> Option<Shape> {
    let items = array.items();
    match items
        .clone()
        .map(Json::kind)
        .find(|&kind| kind != Kind::Null)?
    {
        Kind::Array => of_map_entries(items.clone())
            .or_else(|| of_wrapped_lines(array, expected))
            .or_else(|| of_rows(items)),
        Kind::Object => of_cell_objects(items.clone())
            .or_else(|| of_row_keys(items.clone()))
            .or_else(|| of_wrapped_rows(items, sides))
            .or_else(|| of_wrapped_lines(array, expected)),
        Kind::Text if items.clone().all(|item| item.kind() == Kind::Text) => {
            text::of_lines(items.filter_map(Json::as_text), expected, array.budget())
        }
        Kind::Text => None,
        _ => of_flat(array, sides, expected),
    }
}

/// `[[".O."], ["..O"]]` and `[{"row": ".O."}, {"row": "..O"}]`: each line alone in a wrapper.
fn of_wrapped_lines<'a>(array: Json<'a>, expected: bool) -> Option<Shape<'a>> {
    let unwrap = |item: Json<'a>| match item.items().exactly() {
        Some([line]) => Some((None, line.as_text()?)),
        None => {
            let (key, line) = item.members().only()?;
            Some((Some(key), line.as_text()?))
        }
    };
    let mut wrapped = array.items().map(unwrap);
    let (key, _) = wrapped.next()??;
    // Under a key such as "cells" or "name", each string is a pattern or a remark of its own.
    if key.is_some_and(|key| keys::cell_rank(key).is_some() || keys::is_remark(key))
        || !wrapped.all(|other| other.is_some_and(|(other_key, _)| other_key == key))
    {
        return None;
    }
    let lines = array.items().filter_map(unwrap).map(|(_, line)| line);
    text::of_lines(lines, expected, array.budget()).filter(|shape| !shape.is_broken())
}

/// `[{"row": [0, 1, 0]}, {"row": [0, 0, 1]}]`: a matrix from a program that cannot nest arrays.
fn of_wrapped_rows(wrappers: Items, sides: Sides) -> Option<Shape> {
    let members = wrappers.map(|wrapper| wrapper.members().only());
    let (key, _) = members.clone().nth(1)??;
    let is_row = |member: Option<Member>| {
        let Some((other_key, row)) = member else {
            return false;
        };
        // A list that is longer than the stated width is a whole board, such as one of many frames.
        let fits = |width| row.items().count() as u64 <= width;
        other_key == key
            && row.kind() == Kind::Array
            && row.items().all(|value| flag(value).is_some())
            && sides.width.is_none_or(fits)
    };
    if keys::is_remark(key) || !members.clone().all(is_row) {
        return None;
    }
    of_rows(members.flatten().map(|(_, row)| row))
}

/// `[[1, 0], [2, 1]]`, `[[0, 1, 0], [0, 0, 1]]` and their relatives.
fn of_rows<'a>(rows: impl Iterator<Item = Json<'a>> + Clone + 'a) -> Option<Shape<'a>> {
    let values = rows.clone().flat_map(Json::items);
    let first = values.clone().next()?;
    if coordinates(first).is_some()
        && (is_alive(first).is_some() || unknown_state(values.clone()).is_some())
    {
        return of_cell_objects(values);
    }
    if first.kind() != Kind::Number && state_or_null(first).is_none() {
        return None;
    }
    let mut table = Table::default();
    let mut are_numbers = true;
    for (place, row) in rows.clone().enumerate() {
        let Some(values) = row.as_array() else {
            return Some(Shape::Broken(format!("item [{place}] is not an array")));
        };
        let mut is_whole = true;
        table.add_row(values.clone().map_while(|value| {
            let number = whole_number(value);
            are_numbers &= number.is_some();
            let state = number.or_else(|| state_or_null(value));
            is_whole = state.is_some();
            state
        }));
        if !is_whole {
            let is_deeper = values.map(Json::kind).any(|kind| kind == Kind::Array);
            return (!is_deeper).then(|| not_whole(place));
        }
    }
    let numbers = rows.map(|row| row.items().filter_map(state_or_null));
    Some(table.into_shape(numbers, are_numbers))
}

/// A matrix may have `null` for a dead cell.
fn state_or_null(value: Json) -> Option<i64> {
    match value.kind() {
        Kind::Null => Some(0),
        _ => state(value),
    }
}

/// `[{"x": 1, "y": 0}, {"row": 2, "col": 1, "alive": false}]`
fn of_cell_objects<'a>(items: impl Iterator<Item = Json<'a>> + Clone + 'a) -> Option<Shape<'a>> {
    let mut extent = Extent::default();
    let (mut any_cell, mut fault) = (false, None);
    for (place, item) in items.clone().enumerate() {
        // A pattern may have an x and a y too.
        if holds_more_than_a_cell(item) {
            return None;
        }
        let coordinates = place_of_cell(item);
        any_cell |= coordinates.is_some();
        match coordinates.map(whole_pair) {
            Some(Some(cell)) => extent.add(cell),
            _ if fault.is_some() => {}
            Some(None) => fault = Some(not_whole(place)),
            None => fault = Some(Shape::Broken(format!("item [{place}] lacks x or y"))),
        }
    }
    if !any_cell {
        return None;
    }
    if fault.is_some() {
        return fault;
    }
    if let Some(key) = unknown_state(items.clone()) {
        let cause = format!("it is ambiguous whether {key:?} says which cells are alive");
        return Some(Shape::Broken(cause));
    }
    let form = if items.clone().all(has_bare_place) {
        Form::Bare(extent)
    } else {
        Form::Named(extent)
    };
    let live = items.filter(|&item| is_alive(item) != Some(false));
    Some(Shape::new(
        form,
        live.filter_map(place_of_cell).filter_map(whole_pair),
    ))
}

/// `{"x": [1, 2, 0], "y": [0, 1, 2]}`
pub(super) fn of_axes(object: Json) -> Option<Shape> {
    let [xs, ys] = coordinates(object)?;
    let (xs, ys) = (whole_numbers(xs)?, whole_numbers(ys)?);
    if xs.clone().count() != ys.clone().count() {
        return Some(Shape::Broken(
            "its lists of x and y differ in length".into(),
        ));
    }
    let cells = xs.zip(ys);
    Some(Shape::new(Form::Named(cells.clone().collect()), cells))
}

/// `{"1,0": true, "2,1": true}`
fn of_cell_keys(object: Json) -> Option<Shape> {
    of_map((object.members()).map(|(key, value)| Some((word::pair(key)?, is_listed_alive(value)?))))
}

/// `[["1,0", true], [[2, 1], true]]`: the entries of a JavaScript `Map`.
fn of_map_entries(items: Items) -> Option<Shape> {
    of_map(items.map(|item| {
        let [key, value] = item.items().exactly()?;
        let cell = match key.items().exactly() {
            Some(pair) => whole_pair(pair)?,
            None => word::pair(key.as_text()?)?,
        };
        Some((cell, is_listed_alive(value)?))
    }))
}

/// Places and whether each is alive, if there are any and all could be read.
fn of_map<'a>(cells: impl Iterator<Item = Option<(Pair, bool)>> + Clone + 'a) -> Option<Shape<'a>> {
    let places = cells.clone().map(|cell| cell.map(|(place, _)| place));
    let extent: Extent = places.collect::<Option<_>>()?;
    let live = cells
        .flatten()
        .filter_map(|(place, alive)| alive.then_some(place));
    (extent.count > 0).then(|| Shape::new(Form::Bare(extent), live))
}

/// `{"0": 0, "1": 1, "2": 0}` beside a width: a JavaScript typed array.
fn of_typed_array(object: Json, sides: Sides) -> Option<Shape> {
    let in_order = |(place, (key, _)): (usize, (&str, Json))| key.parse() == Ok(place);
    if !object.members().enumerate().all(in_order) {
        return None;
    }
    of_flags(object.members().map(|(_, value)| value), sides)
}

/// `[{"0": [1]}, {"1": [2]}, {"2": [0, 1, 2]}]`: each row's number, with its live columns.
fn of_row_keys<'a>(objects: impl Iterator<Item = Json<'a>> + Clone + 'a) -> Option<Shape<'a>> {
    let cells_of_row = |(row, columns): (&'a str, Json<'a>)| {
        let (y, columns) = (row.parse().ok()?, whole_numbers(columns)?);
        // Anything else may be a row of states.
        let are_columns = columns.clone().is_sorted_by(|a, b| a < b);
        are_columns.then(|| columns.map(move |x| (x, y)))
    };
    let mut extent = Extent::default();
    for object in objects.clone() {
        object.members().next()?;
        for row in object.members() {
            cells_of_row(row)?.for_each(|cell| extent.add(cell));
        }
    }
    let cells = objects
        .flat_map(Json::members)
        .filter_map(cells_of_row)
        .flatten();
    Some(Shape::new(Form::Named(extent), cells))
}

/// `[0, 1, 0, 0, 0, 1, 1, 1, 1]` beside a width, or where cells are `expected`, `[x, y, x, y, …]`.
fn of_flat(array: Json, sides: Sides, expected: bool) -> Option<Shape> {
    let picture = of_flags(array.items(), sides);
    if picture.is_some() || !expected {
        return picture;
    }
    // Beside a width, larger numbers are as likely to count cells in reading order.
    if sides.width.is_none()
        && let Some(numbers) = whole_numbers(array)
        && let Shape::Cells(cells) = of_numbers(once(numbers))
        && cells.doubt == Some(Doubt::Flat)
    {
        return Some(Shape::Cells(cells));
    }
    let cause = "a flat list must be 0s and 1s beside a width that fits, or x, y, x, y, …";
    Some(Shape::Broken(cause.into()))
}

/// Values that are each dead or alive, cut into rows by the sides.
fn of_flags<'a>(
    values: impl Iterator<Item = Json<'a>> + Clone + 'a,
    sides: Sides,
) -> Option<Shape<'a>> {
    if sides.width.is_none() || values.clone().next().is_none() {
        return None;
    }
    let mut length = 0;
    for value in values.clone() {
        flag(value)?;
        length += 1;
    }
    let row = Shape::drawn((length, 1), once(values.filter_map(flag)));
    row.folded_by(sides).ok()
}

/// `"[[1, 0], [2, 1]]"`: JSON that was made a string twice.
fn of_quoted_json<'a>(string: &'a str, sides: Sides, budget: &'a Budget) -> Option<Shape<'a>> {
    fn cells_in<'d>(document: &'d Document, sides: Sides) -> Option<Cells<'d>> {
        match of_array(Json::only_value(document)?, sides, true)? {
            Shape::Cells(cells) if cells.doubt != Some(Doubt::Flat) => Some(cells),
            _ => None,
        }
    }

    if !string.trim_start().starts_with('[') {
        return None;
    }
    let open = move || Document::new(string.into(), budget).ok();
    let (form, doubt) = cells_in(&open()?, sides).map(|cells| (cells.form, cells.doubt))?;
    // The stream cannot borrow from this document, so it opens its own.
    Some(Shape::Cells(Cells {
        form,
        doubt,
        stream: Box::new(move |sink| {
            if let Some(document) = open()
                && let Some(cells) = cells_in(&document, sides)
            {
                (cells.stream)(sink)?;
            }
            budget.yield_point()
        }),
    }))
}

fn not_whole(place: usize) -> Shape<'static> {
    Shape::Broken(format!(
        "item [{place}] holds something other than a whole number within ±2^62"
    ))
}
