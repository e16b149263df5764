//! Reads one cell from a string: its state, or its coordinates.

use super::shape::Pair;
use crate::format::glyph_state;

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
    if is_among(["alive", "live", "on", "true"]) {
        Some(true)
    } else if is_among(["dead", "empty", "off", "false"]) {
        Some(false)
    } else {
        None
    }
}

/// Each word of `3,4`, `(3, 4)` or `0 1 0` as a number, if it is one.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = Option<i64>> + Clone {
    let words = text.split([',', ' ', '\t', ':', '(', ')', '[', ']']);
    words.filter(|word| !word.is_empty()).map(|word| {
        // `010` is a row of a picture.
        if word.len() > 1 && word.starts_with('0') {
            return None;
        }
        word.parse().ok()
    })
}

/// The numbers of the text, if it has just so many and nothing else.
fn exactly<const N: usize>(text: &str) -> Option<[i64; N]> {
    let mut words = numbers(text);
    let mut found = [0; N];
    for number in &mut found {
        *number = words.next()??;
    }
    words.next().is_none().then_some(found)
}

/// The numbers of `3,4`, or of `3_4`, `3|4`, `3;4` or `3-4`.
pub(super) fn pair(text: &str) -> Option<Pair> {
    if let Some([first, second]) = exactly(text) {
        return Some((first, second));
    }
    // The first character may be a minus sign.
    let mark = 1 + text.get(1..)?.find(['_', '|', ';', '-'])?;
    let ([first], [second]) = (exactly(&text[..mark])?, exactly(&text[mark + 1..])?);
    Some((first, second))
}
