//! Apgcodes, the names that Catagolue gives to objects, such as `xq4_153` for the glider.
//!
//! After the underscore come the cells in extended Wechsler format. The picture is cut into strips
//! five rows high, separated by `z`. Each column of a strip is one base-32 digit with the top row
//! as its lowest bit. `w` and `x` are two and three empty columns, and `y` with a base-36 digit is
//! four or more.

use super::draft::Draft;
use super::preface::{is_marked, keep_remarks};
use super::text::{filled_lines, offset_in, quoted, quoted_symbol, split_while, trim};
use super::{FormatError, Parsed};
use crate::grid::{Budget, Cell};
use crate::pattern::{CellSet, CellSetBuilder, Pattern};

const STRIP_ROWS: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const LONGEST_GAP: i64 = 39;

/// The still life (`xs`), oscillator (`xp`) or spaceship (`xq`) with this apgcode, with its
/// top-left corner at the origin. The rule is Life unless it follows a slash, as it does in
/// Catagolue's addresses.
///
/// ```
/// let beehive = sparselife::format::from_apgcode("xs6_696")?;
/// assert_eq!(beehive.cells().population(), 6);
/// # Ok::<(), sparselife::format::FormatError>(())
/// ```
pub fn from_apgcode(code: &str) -> Result<Pattern, FormatError> {
    Ok(read(code.as_bytes(), &Budget::default())?.pattern)
}

/// The kind's letter, the digits after it, and what follows the underscore.
fn split_prefix(code: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let [b'x' | b'X', kind, rest @ ..] = code else {
        return None;
    };
    let kind = kind.to_ascii_lowercase();
    let (number, rest) = split_while(rest, |byte| byte.is_ascii_digit());
    (b"spq".contains(&kind) && !number.is_empty()).then_some((
        kind,
        number,
        rest.strip_prefix(b"_")?,
    ))
}

pub(crate) fn is_apgcode(line: &[u8]) -> bool {
    split_prefix(line).is_some()
}

pub(super) fn read(text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let first = filled_lines(text).find(|line| !is_marked(line));
    let (remarks, code) = text.split_at(first.map_or(0, |line| offset_in(text, line)));
    let code = trim(code);
    let (kind, number, rest) = split_prefix(code).ok_or_else(|| {
        refusal(format!(
            "{} does not start like xs4_, xp2_ or xq4_; other kinds of code hold no cells",
            quoted(code)
        ))
    })?;
    let (body, rule) = split_while(rest, |byte| byte != b'/');
    let cells = decode_cells(body, budget)?;
    let stated = str::from_utf8(number)
        .ok()
        .and_then(|number| number.parse().ok());
    if kind == b's' && stated != Some(cells.population()) {
        let cause = format!(
            "{} has {} cells, which is not the number after xs",
            quoted(code),
            cells.population()
        );
        return Err(refusal(cause));
    }
    let mut draft = Draft::new(text, budget);
    keep_remarks(remarks, &mut draft)?;
    if let [b'/', rule @ ..] = rule {
        draft.set_rule(rule)?;
    }
    draft.finish(cells)
}

fn refusal(cause: String) -> FormatError {
    FormatError::Apgcode { cause }
}

/// Whether a word starts as the apgcode of a still life, an oscillator or a spaceship does.
#[doc(hidden)]
pub fn is_code_of_object(word: &str) -> bool {
    word.split_once('_').is_some_and(|(prefix, _)| {
        let letters = prefix.trim_end_matches(|digit: char| digit.is_ascii_digit());
        letters.len() < prefix.len() && matches!(letters, "xs" | "xp" | "xq")
    })
}

fn decode_cells(body: &[u8], budget: &Budget) -> Result<CellSet, FormatError> {
    if body.is_empty() {
        return Err(refusal("nothing follows the underscore".into()));
    }
    let mut digits = body.iter().enumerate().map(|(at, &byte)| {
        char::from(byte).to_digit(36).ok_or_else(|| {
            refusal(format!(
                "unexpected {}; a code has only letters and digits",
                quoted_symbol(&body[at..])
            ))
        })
    });
    let mut builder = CellSetBuilder::within(budget);
    let mut at = Cell::default();
    while let Some(digit) = digits.next().transpose()? {
        budget.yield_point()?;
        match DIGITS[digit as usize] {
            b'w' => at.x += 2,
            b'x' => at.x += 3,
            b'y' => match digits.next().transpose()? {
                Some(gap) => at.x += 4 + i64::from(gap),
                None => {
                    return Err(refusal(
                        "it ends in a y, which needs a digit after it".into(),
                    ));
                }
            },
            b'z' => at = Cell::new(0, at.y + STRIP_ROWS),
            _ => {
                builder.add_rows(at, &[0, 1, 2, 3, 4].map(|row| digit >> row & 1))?;
                at.x += 1;
            }
        }
    }
    Ok(builder.finish()?)
}

/// What follows the underscore for these cells as they stand, in any order and at any position.
/// The caller keeps them close together, since every 39 empty columns take two characters.
pub(crate) fn wechsler(cells: &[Cell]) -> String {
    let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
    // The strip, the column and the row in the strip, in one number that sorts by them.
    let place_of = |cell: &Cell| {
        (((cell.y - top) / STRIP_ROWS) << 35)
            | ((cell.x - left) << 3)
            | ((cell.y - top) % STRIP_ROWS)
    };
    let mut places = Vec::from_iter(cells.iter().map(place_of));
    places.sort_unstable();

    let digit = |value: i64| char::from(DIGITS[value as usize]);
    let mut code = String::with_capacity(cells.len().min(64));
    let (mut current_strip, mut next_x) = (0, 0);
    for column in places.chunk_by(|a, b| a >> 3 == b >> 3) {
        let (strip, x) = (column[0] >> 35, i64::from((column[0] >> 3) as u32));
        while current_strip < strip {
            code.push('z');
            (current_strip, next_x) = (current_strip + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(LONGEST_GAP);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            next_x += gap;
        }
        code.push(digit(
            column.iter().fold(0, |bits, place| bits | 1 << (place & 7)),
        ));
        next_x += 1;
    }
    if code.is_empty() { "0".into() } else { code }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encoding_undoes_decoding_wherever_the_cells_lie() {
        for code in [
            "xs0_0",
            "xq4_153",
            "xp30_w33z8kqrqk8zzzw33",
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
            "xs16_33x33yz33yzyz033",
            "xs8_33y033",
        ] {
            let cells = from_apgcode(code)
                .unwrap()
                .cells()
                .translated(-77, 13)
                .unwrap();
            let body = wechsler(&cells.iter().collect::<Vec<_>>());
            assert_eq!(Some(body.as_str()), code.split('_').nth(1));
        }
    }
}
