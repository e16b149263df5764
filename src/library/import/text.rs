//! Recognises cells in JSON strings: pictures, lists of coordinates, and whole pattern files.

use super::shape::Shape;
use crate::grid::LimitError;
use crate::sys::default_memory_limit;

const LIVE: &str = "Oo*Xx#1@+█■●▓◼⬛";
const DEAD: &str = ". 0b-_·□○░◻⬜\u{a0}";

/// Whether a single character or word stands for a live or a dead cell.
pub(super) fn state(word: &str) -> Option<bool> {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (None, _) => Some(false),
        (Some(letter), None) => glyph_state(letter),
        _ => state_in_words(word),
    }
}

pub(super) fn state_in_words(word: &str) -> Option<bool> {
    let is_among = |words: [&str; 4]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    (is_among(["alive", "live", "on", "true"]).then_some(true))
        .or_else(|| is_among(["dead", "empty", "off", "false"]).then_some(false))
}

fn glyph_state(glyph: char) -> Option<bool> {
    (DEAD.contains(glyph).then_some(false)).or_else(|| LIVE.contains(glyph).then_some(true))
}

/// The numbers of `3,4`, `(3, 4)` or `0 1 0`.
fn numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split([',', ' ', '\t', ':', '(', ')', '[', ']']);
    // `010` is a row of a picture.
    let number = |word: &str| match word.len() > 1 && word.starts_with('0') {
        true => None,
        false => word.parse().ok(),
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}

/// The cell of `3,4`, or of `3_4`, `3|4`, `3;4` or `3-4`.
pub(super) fn pair(text: &str) -> Option<(i64, i64)> {
    if let Some(&[x, y]) = numbers(text).as_deref() {
        return Some((x, y));
    }
    // The first character may be a minus sign.
    let mark = 1 + text.get(1..)?.find(['_', '|', ';', '-'])?;
    match (
        &numbers(&text[..mark])?[..],
        &numbers(&text[mark + 1..])?[..],
    ) {
        (&[x], &[y]) => Some((x, y)),
        _ => None,
    }
}

/// The shape of one string. If cells are `expected`, less evidence will do.
pub(super) fn of_string(string: &str, expected: bool) -> Option<Shape<'_>> {
    if is_pattern_file(string, expected) {
        return Some(Shape::File(string.into()));
    }
    let string = string.replace("\r\n", "\n").replace("\\n", "\n");
    let separator = row_separator(&string);
    // Cutting it up takes several times its length, and more for each row.
    let limit = default_memory_limit();
    if 16 * string.len() as u64 + 128 * string.matches(separator).count() as u64 > limit as u64 {
        return expected.then(|| Shape::Broken(LimitError::Memory { limit }.to_string()));
    }
    let lines: Vec<_> = string.split(separator).collect();
    let first = lines.iter().position(|line| !line.trim().is_empty())?;
    let last = lines.iter().rposition(|line| !line.trim().is_empty())?;
    of_rows(&lines[first..=last], expected)
}

/// What ends a row, or a pair of coordinates, in this string.
fn row_separator(string: &str) -> char {
    if let Some(mark) = "\n\r|/;)".chars().find(|&mark| string.contains(mark)) {
        return mark;
    }
    // `.O. ..O OOO` and `1,0 2,1` have several rows, but `O OO` and `0, 1, 0` are one.
    let is_row = |part: &str| part.trim().chars().nth(1).is_some() && !part.ends_with(',');
    let separates = |&mark: &char| string.contains(mark) && string.trim().split(mark).all(is_row);
    let marks = match string.contains(['.', '0']) {
        true => " ,",
        false if string.contains(',') => " ",
        false => "",
    };
    marks.chars().find(separates).unwrap_or('\n')
}

/// The shape of an array of strings; `None` also if each string is a pattern of its own.
pub(super) fn of_lines(lines: &[&str], expected: bool) -> Option<Shape<'static>> {
    let is_whole = |line: &&&str| {
        let line = line.trim();
        line.contains('\n') || is_apgcode(line) || line.ends_with('!') && is_rle_body(line)
    };
    if lines.len() > 1 && lines.iter().filter(is_whole).count() > 1 {
        return None;
    }
    // With no digit but 0 and 1, `1-1` could be the row of a picture.
    if expected
        && lines
            .iter()
            .any(|line| line.contains(|digit| matches!(digit, '2'..='9')))
        && let Some(cells) = lines.iter().map(|line| pair(line)).collect()
    {
        return Some(Shape::Listed(cells));
    }
    let joined = lines.join("\n");
    if is_pattern_file(&joined, expected) {
        return Some(Shape::File(joined.into()));
    }
    let lines: Vec<_> = lines.iter().flat_map(|line| line.split('\n')).collect();
    of_rows(&lines, expected)
}

fn of_rows(lines: &[&str], expected: bool) -> Option<Shape<'static>> {
    let several = |line: &&str| numbers(line).filter(|numbers| numbers.len() > 1);
    // In `["1 1", "11 "]` the spaces are dead cells.
    let rows = lines.iter().map(several).collect::<Option<Vec<_>>>();
    if let Some(rows) = rows.filter(|rows| rows.iter().all(|row| row.len() == rows[0].len())) {
        let shape = Shape::of_numbers(&rows, true);
        let convincing = rows.len() > 1 && !matches!(shape, Shape::Broken(_));
        return (expected || convincing).then_some(shape);
    }
    let glyphs = || lines.iter().flat_map(|line| line.trim().chars());
    let has_dead_glyph = glyphs().any(|glyph| glyph != ' ' && glyph_state(glyph) == Some(false));
    let mut rows = Vec::with_capacity(lines.len());
    for (place, line) in lines.iter().enumerate() {
        // Spaces are dead cells only where nothing else is; otherwise they are layout.
        let cells = (line.trim_end().chars()).filter(|c| !(has_dead_glyph && " \t".contains(*c)));
        match cells.map(|glyph| glyph_state(glyph).ok_or(glyph)).collect() {
            Ok(row) => rows.push(row),
            Err(glyph) => {
                let cause = format!("row {} has {glyph:?}, which is not a cell", place + 1);
                let strangers = glyphs().filter(|&glyph| glyph_state(glyph).is_none());
                let is_picture = lines.len() > 1 && strangers.count() * 3 < glyphs().count();
                return (expected && is_picture).then_some(Shape::Broken(cause));
            }
        }
    }
    let mut live = glyphs().filter(|&glyph| glyph_state(glyph) == Some(true));
    let Some(first) = live.next() else {
        return expected.then_some(Shape::Drawn(rows));
    };
    if let Some(other) = live
        .find(|glyph| *glyph != first)
        .filter(|_| !has_dead_glyph)
    {
        let cause = format!("it is ambiguous whether {first:?} or {other:?} is the live cell");
        return (expected || lines.len() > 1).then_some(Shape::Broken(cause));
    }
    (expected || lines.len() > 1).then_some(Shape::Drawn(rows))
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
    let is_one_run = text.contains(['$', '!']) || text.trim().lines().count() == 1;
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
    let parts = (text.strip_prefix('x'))
        .and_then(|rest| rest.strip_prefix(['s', 'p', 'q'])?.split_once('_'));
    parts.is_some_and(|(number, body)| {
        number.parse::<u64>().is_ok() && body.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}
