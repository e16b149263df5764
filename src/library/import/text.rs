//! Recognises cells in JSON strings: pictures, lists of coordinates, and whole pattern files.

use super::shape::{Doubt, Extent, Form, Shape};
use super::table::of_numbers;
use super::word::{numbers, pair};
use crate::format::glyph_state;
use crate::grid::Budget;

/// The lines of a string or the strings of an array, which can be gone through again.
pub(super) trait Lines<'a>: Iterator<Item = &'a str> + Clone + 'a {}

impl<'a, I: Iterator<Item = &'a str> + Clone + 'a> Lines<'a> for I {}

/// The shape of one string. If cells are `expected`, less evidence will do.
pub(super) fn of_string<'a>(
    string: &'a str,
    expected: bool,
    budget: &'a Budget,
) -> Option<Shape<'a>> {
    if is_pattern_file(string, expected) {
        return Some(Shape::File(string.into()));
    }
    let separator = row_separator(string, budget);
    let lines = (string.split(separator))
        .flat_map(|line| line.split(ESCAPED_LINE_END))
        .map(|line| line.strip_suffix('\r').unwrap_or(line))
        .filter(move |line| separator != ' ' || !line.is_empty())
        .take_while(|_| budget.yield_point().is_ok())
        .skip_while(|line| line.trim().is_empty());
    let filled = lines
        .clone()
        .enumerate()
        .filter(|(_, line)| !line.trim().is_empty());
    let (last, _) = filled.last()?;
    let shape = of_rows(lines.take(last + 1), expected, budget)?;
    let is_one_row = matches!(shape.form(), Some(Form::Drawn { height: 1, .. }));
    if is_one_row && string.trim().contains(' ') && !string.contains(',') {
        return Some(shape.with_doubt(Doubt::Spaces));
    }
    Some(shape)
}

/// What a line end becomes in a string that was escaped twice.
const ESCAPED_LINE_END: &str = "\\n";

/// What ends a row, or a pair of coordinates, in this string.
fn row_separator(string: &str, budget: &Budget) -> char {
    if string.contains(ESCAPED_LINE_END) {
        return '\n';
    }
    if let Some(mark) = "\n\r|/;)".chars().find(|&mark| string.contains(mark)) {
        return mark;
    }
    let string = string.trim();
    let has_dead_glyph = glyphs(string, budget).any(is_dead_glyph);
    let is_wide = |part: &str| part.trim().chars().nth(1).is_some();
    let separates = |mark: char| {
        let parts = string
            .split(mark)
            .take_while(|_| budget.yield_point().is_ok());
        // `1,0 2,1` has two parts, but `0, 1, 0` is one row.
        let are_all_wide = parts
            .clone()
            .all(|part| is_wide(part) && !part.ends_with(','));
        // `OO O ...O` has three rows, but `. O .` is one row with spaces for layout.
        let is_picture = glyphs(string, budget)
            .all(|glyph| glyph == mark || glyph_state(glyph).is_some())
            && parts.clone().any(is_wide)
            && count_numbers(string, budget).is_none();
        match mark {
            // Where nothing else is a dead cell, spaces are.
            ' ' if !has_dead_glyph => are_all_wide && string.contains(','),
            _ if !has_dead_glyph => is_picture && !string.contains(' '),
            _ => are_all_wide || is_picture,
        }
    };
    let mut marks = [' ', ','].into_iter().filter(|&mark| string.contains(mark));
    marks.find(|&mark| separates(mark)).unwrap_or('\n')
}

/// The shape of an array of strings; `None` also if each string is a pattern of its own.
pub(super) fn of_lines<'a>(
    lines: impl Lines<'a>,
    expected: bool,
    budget: &'a Budget,
) -> Option<Shape<'a>> {
    let is_whole = |line: &&str| {
        let line = line.trim();
        line.contains('\n') || is_apgcode(line) || line.ends_with('!') && is_rle_body(line)
    };
    if lines.clone().filter(is_whole).nth(1).is_some() {
        return None;
    }
    // With no digit but 0 and 1, `1-1` could be the row of a picture.
    let has_high_digit = |line: &str| line.contains(|digit| matches!(digit, '2'..='9'));
    if expected
        && let Some(extent) = lines.clone().map(pair).collect::<Option<Extent>>()
        && lines.clone().any(has_high_digit)
    {
        return Some(Shape::new(Form::Bare(extent), lines.filter_map(pair)));
    }
    let mut joined: String = lines.clone().flat_map(|line| [line, "\n"]).collect();
    joined.pop();
    if is_pattern_file(&joined, expected) {
        return Some(Shape::File(joined.into()));
    }
    of_rows(lines.flat_map(|line| line.split('\n')), expected, budget)
}

fn of_rows<'a>(lines: impl Lines<'a>, expected: bool, budget: &'a Budget) -> Option<Shape<'a>> {
    let has_several = lines.clone().nth(1).is_some();
    // Rows of numbers are all of one length. In `["1 1", "11 "]` the spaces are dead cells.
    if let Some(length @ 2..) = count_numbers(lines.clone().next()?, budget)
        && lines
            .clone()
            .all(|line| count_numbers(line, budget) == Some(length))
    {
        let row = |line| {
            numbers(line)
                .take_while(|_| budget.yield_point().is_ok())
                .flatten()
        };
        let shape = of_numbers(lines.map(row));
        return (expected || has_several && !shape.is_broken()).then_some(shape);
    }
    if !(expected || has_several) {
        return None;
    }
    of_picture(lines, expected, budget)
}

fn of_picture<'a>(lines: impl Lines<'a>, expected: bool, budget: &'a Budget) -> Option<Shape<'a>> {
    let has_bars = lines.clone().all(has_bars_between_cells);
    let is_bar = move |glyph: char| has_bars && BARS.contains(&glyph);
    let all_glyphs = || {
        let all = lines.clone().flat_map(|line| glyphs(line.trim(), budget));
        all.filter(move |&glyph| !is_bar(glyph))
    };
    // Spaces are dead cells only where nothing else is; otherwise they are layout.
    let has_dead_glyph = all_glyphs().any(is_dead_glyph);
    let is_layout = move |glyph| (has_dead_glyph || has_bars) && matches!(glyph, ' ' | '\t');
    let is_cell = move |&glyph: &char| !is_layout(glyph) && !is_bar(glyph);
    let cells_of = move |line: &'a str| glyphs(line.trim_end(), budget).filter(is_cell);

    let (mut width, mut height) = (0, 0);
    let (mut first_live, mut other_live) = (None, None);
    for line in lines.clone() {
        height += 1;
        for (length, glyph) in (1..).zip(cells_of(line)) {
            width = width.max(length);
            match glyph_state(glyph) {
                Some(true) if *first_live.get_or_insert(glyph) != glyph => {
                    other_live.get_or_insert(glyph);
                }
                Some(_) => {}
                None if expected && lines.clone().nth(1).is_some() => {
                    let strangers = all_glyphs().filter(|&glyph| glyph_state(glyph).is_none());
                    let is_mostly_cells = strangers.count() * 3 < all_glyphs().count();
                    let cause = format!("row {height} has {glyph:?}, which is not a cell");
                    return is_mostly_cells.then_some(Shape::Broken(cause));
                }
                None => return None,
            }
        }
    }
    match (first_live, other_live) {
        (None, _) if !expected => None,
        (Some(first), Some(other)) if !has_dead_glyph => Some(Shape::Broken(format!(
            "it is ambiguous whether {first:?} or {other:?} is the live cell"
        ))),
        _ => {
            let row = move |line| cells_of(line).map(|glyph| glyph_state(glyph) == Some(true));
            Some(Shape::drawn((width, height), lines.map(row)))
        }
    }
}

/// What may stand between the cells of a row.
const BARS: [char; 2] = ['|', ','];

/// Whether the row is like `. | # | .` or `|.|#|.|`, with one character in each field.
fn has_bars_between_cells(row: &str) -> bool {
    let row = row.trim();
    let inner = row.strip_prefix('|').and_then(|row| row.strip_suffix('|'));
    let is_one_cell = |field: &str| {
        let mut glyphs = field.trim().chars();
        glyphs.next().is_some() && glyphs.next().is_none()
    };
    row.contains(BARS) && inner.unwrap_or(row).split(BARS).all(is_one_cell)
}

/// The characters of a text that may be very long, until the budget is cancelled.
fn glyphs<'a>(text: &'a str, budget: &'a Budget) -> impl Iterator<Item = char> + 'a {
    text.chars().take_while(|_| budget.yield_point().is_ok())
}

fn is_dead_glyph(glyph: char) -> bool {
    glyph != ' ' && glyph_state(glyph) == Some(false)
}

/// How many numbers the line has, if it has nothing else.
fn count_numbers(line: &str, budget: &Budget) -> Option<usize> {
    let mut count = 0;
    for number in numbers(line) {
        budget.yield_point().ok()?;
        number?;
        count += 1;
    }
    Some(count)
}

fn is_pattern_file(text: &str, expected: bool) -> bool {
    let text = text.trim();
    let is_marked = ["#Life", "#MCell", "#P ", "!Name", "[M2]"];
    let is_commented_picture = expected && text.starts_with('!') && text.contains('\n');
    let is_loose_rle = text.contains('$') && text.ends_with('!');
    is_marked.iter().any(|mark| text.starts_with(mark))
        || is_commented_picture
        || is_apgcode(text)
        || is_rle(text) && (expected || text.contains(['$', '!']))
        || expected && is_loose_rle
}

/// The first line that is not a comment.
fn opening(text: &str) -> &str {
    let mut lines = text.lines().map(str::trim);
    (lines.find(|line| !line.is_empty() && !line.starts_with('#'))).unwrap_or_default()
}

fn is_header(line: &str) -> bool {
    (line.strip_prefix(['x', 'X'])).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether the text is plainly RLE, with or without a header.
pub(super) fn is_rle(text: &str) -> bool {
    let first = opening(text);
    // Lines of `b` and `o` with nothing to end them are the rows of a picture.
    let is_one_run = text.contains(['$', '!']) || !text.trim().contains('\n');
    is_header(first) || is_rle_body(first) && is_one_run
}

/// Whether RLE names its rule.
pub(super) fn has_rule(text: &str) -> bool {
    is_header(opening(text)) && opening(text).to_ascii_lowercase().contains("rule")
}

/// Whether the text is RLE without a header, and not also a picture such as `ooo`.
fn is_rle_body(text: &str) -> bool {
    let is_rle = |letter: char| letter.is_ascii_digit() || "bo$! \t\r\n".contains(letter);
    text.chars().all(is_rle)
        && text.contains('o')
        && (text.contains(['$', '!']) || text.contains(|c: char| matches!(c, 'b' | '2'..='9')))
}

fn is_apgcode(text: &str) -> bool {
    let Some((prefix, body)) = text.split_once('_') else {
        return false;
    };
    let is_prefix = |kind| {
        prefix
            .strip_prefix(kind)
            .is_some_and(|number| number.parse::<u64>().is_ok())
    };
    ["xs", "xp", "xq"].into_iter().any(is_prefix)
        && body.bytes().all(|byte| byte.is_ascii_alphanumeric())
}
