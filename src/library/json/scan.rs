//! The first pass over a text: it makes loose JSON strict, and notes where large values end.

use std::borrow::Cow;

use super::string;
use crate::grid::Budget;

pub(super) const DEEPEST: usize = 128;

/// A value of more bytes than this has its end noted.
pub(super) const LARGE: usize = 256;

/// What Python and JavaScript write where JSON has no word, and a value to read in its place. Any
/// fraction will do for a number that cannot be a coordinate.
const FOREIGN_WORDS: [(&str, &str); 7] = [
    ("NaN", "0.5"),
    ("Infinity", "0.5"),
    ("-Infinity", "0.5"),
    ("True", "true"),
    ("False", "false"),
    ("None", "null"),
    ("undefined", "null"),
];

/// A text after the pass. Every byte is where it was, so places in it are those of the file.
pub(super) struct Scan<'a> {
    /// With blanks for comments and trailing commas, and with foreign words replaced.
    pub(super) bytes: Cow<'a, [u8]>,
    /// Where the first of those changes was made.
    pub(super) first_change: Option<usize>,
    /// The start and end of each large string, array and object, in the order of their starts.
    pub(super) large_values: Vec<(u32, u32)>,
    /// Where the pass stopped because the nesting went past [`DEEPEST`].
    pub(super) too_deep: Option<usize>,
}

impl<'a> Scan<'a> {
    /// It takes any text, and leaves faults of syntax to be found later. It stops early if the
    /// budget is cancelled.
    pub(super) fn of(bytes: Cow<'a, [u8]>, budget: &Budget) -> Self {
        let mut scan = Self {
            bytes,
            first_change: None,
            large_values: Vec::new(),
            too_deep: None,
        };
        scan.run(budget);
        scan.large_values.sort_unstable();
        scan
    }

    fn run(&mut self, budget: &Budget) {
        let mut open_brackets = Vec::new();
        let mut open_comma = None;
        let mut at = 0;
        while let Some(&byte) = self.bytes.get(at)
            && budget.yield_point().is_ok()
        {
            let rest = &self.bytes[at..];
            let mut end = at + 1;
            match byte {
                b' ' | b'\n' | b'\r' | b'\t' => {
                    at += rest
                        .iter()
                        .take_while(|byte| byte.is_ascii_whitespace())
                        .count();
                    continue;
                }
                b'/' if let Some(length) = comment_length(rest) => {
                    self.replace(at, length, "");
                    at += length;
                    continue;
                }
                b'"' => {
                    end = at + string::length(rest).unwrap_or(rest.len());
                    self.note_value(at, end);
                }
                b'[' | b'{' if open_brackets.len() == DEEPEST => {
                    self.too_deep = Some(at);
                    return;
                }
                b'[' | b'{' => open_brackets.push(at),
                b']' | b'}' => {
                    if let Some(comma) = open_comma {
                        self.replace(comma, 1, "");
                    }
                    if let Some(start) = open_brackets.pop() {
                        self.note_value(start, end);
                    }
                }
                b',' | b':' => {}
                _ => {
                    let word = leading_word(rest);
                    end = at + word.len().max(1);
                    if let Some(value) = stand_in_for(word) {
                        self.replace(at, end - at, value);
                    }
                }
            }
            open_comma = (byte == b',').then_some(at);
            at = end;
        }
    }

    fn note_value(&mut self, start: usize, end: usize) {
        if end - start > LARGE {
            // Even the largest input has fewer than 2^32 bytes once it is decoded.
            self.large_values.push((start as u32, end as u32));
        }
    }

    /// Writes `text` over a stretch and blanks over the rest of it, keeping its line ends.
    fn replace(&mut self, start: usize, length: usize, text: &str) {
        self.first_change = Some(self.first_change.map_or(start, |first| first.min(start)));
        let stretch = &mut self.bytes.to_mut()[start..start + length];
        for byte in stretch.iter_mut().filter(|byte| !b"\r\n".contains(byte)) {
            *byte = b' ';
        }
        stretch[..text.len()].copy_from_slice(text.as_bytes());
    }
}

/// The number, `true`, `false`, `null` or other word that starts the text.
#[inline]
pub(super) fn leading_word(text: &[u8]) -> &[u8] {
    let ends_word =
        |byte: &u8| !(byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.'));
    &text[..text.iter().position(ends_word).unwrap_or(text.len())]
}

fn stand_in_for(word: &[u8]) -> Option<&'static str> {
    if word.last().is_none_or(u8::is_ascii_digit) {
        return None;
    }
    let is_it = |(foreign, _): &(&str, &str)| foreign.as_bytes() == word;
    FOREIGN_WORDS
        .into_iter()
        .find(is_it)
        .map(|(_, value)| value)
}

fn comment_length(bytes: &[u8]) -> Option<usize> {
    let end = match bytes {
        [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', bytes),
        [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|at| at + 4),
        _ => return None,
    };
    Some(end.unwrap_or(bytes.len()))
}
