//! LifeViewer's scripts, which lie in a pattern's comments between `[[` and `]]`.
//!
//! A script is a series of words, and may span lines. Each bracket is a word of its own. A text in
//! double quotes is one word, so nothing in a label is ever taken for a command.
//!
//! In a `Pattern`, the positions of labels are the coordinates of cells. LifeViewer counts them from
//! the first cell of the RLE instead, so that reader and writer move them.

use std::ops::Range;

use super::info::Info;

/// The commands that place something at cells, and how many pairs of coordinates follow each.
const PLACING: [(&str, usize); 4] = [
    ("LABEL", 1),
    ("ARROW", 2),
    ("POLYLINE", usize::MAX),
    ("POLYFILL", usize::MAX),
];

/// A word of a script, brackets included.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: Place,
}

/// Some bytes of one of the comments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) bytes: Range<usize>,
}

impl Word<'_> {
    pub(crate) fn is(&self, command: &str) -> bool {
        self.text.eq_ignore_ascii_case(command)
    }

    /// A decimal number, or a fraction such as `-1/12`.
    pub(crate) fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        let number = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        number.is_finite().then_some(number)
    }
}

/// The words of all the scripts.
pub(crate) fn words(comments: &[String]) -> impl Iterator<Item = Word<'_>> + Clone {
    let (mut line, mut at, mut in_script) = (0, 0, false);
    std::iter::from_fn(move || {
        loop {
            let comment = comments.get(line)?;
            let rest = comment[at..].trim_start();
            if rest.is_empty() || !in_script && at == 0 && !rest.contains("[[") {
                (line, at) = (line + 1, 0);
                continue;
            }
            let length = match in_script && rest.starts_with('"') {
                true => length_of_quoted(rest),
                false => rest.find(char::is_whitespace).unwrap_or(rest.len()),
            };
            let (start, text) = (comment.len() - rest.len(), &rest[..length]);
            at = start + length;
            if in_script || text == "[[" {
                in_script = text != "]]";
                let bytes = start..at;
                let place = Place { line, bytes };
                return Some(Word { text, place });
            }
        }
    })
}

/// Up to the closing quote, or else the end of the line.
fn length_of_quoted(text: &str) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' => return at + 1,
            '\n' => return at,
            '\\' => _ = letters.next(),
            _ => {}
        }
    }
    text.len()
}

/// Puts new text in these places, which are in order.
pub(crate) fn replace(comments: &mut [String], changes: &[(Place, String)]) {
    for changes in changes.chunk_by(|(a, _), (b, _)| a.line == b.line) {
        let comment = &mut comments[changes[0].0.line];
        let (mut changed, mut copied) = (String::new(), 0);
        for (Place { bytes, .. }, text) in changes {
            changed.extend([&comment[copied..bytes.start], text]);
            copied = bytes.end;
        }
        *comment = changed + &comment[copied..];
    }
}

/// Takes out the words in these places, which are in order, each with the blanks after it.
pub(crate) fn remove(comments: &mut [String], places: impl Iterator<Item = Place>) {
    let with_blanks = |mut place: Place| {
        let rest = &comments[place.line][place.bytes.end..];
        place.bytes.end += rest.len() - rest.trim_start().len();
        (place, String::new())
    };
    let cuts: Vec<_> = places.map(with_blanks).collect();
    replace(comments, &cuts);
}

/// A position along one axis, in millionths of a cell. A float would not be exact far out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coordinate(i128);

impl Coordinate {
    const CELL: i128 = 1_000_000;

    /// `None` for anything but a number within a few times the coordinate limit.
    pub(crate) fn of(word: &Word) -> Option<Self> {
        let number = word.number().filter(|number| number.abs() < 1e20)?;
        let millionths = |cells: f64| (cells * Self::CELL as f64).round() as i128;
        let (whole, digits) = word.text.split_once('.').unwrap_or((word.text, "0"));
        let is_decimal = digits.bytes().all(|digit| digit.is_ascii_digit());
        Some(Self(match (whole.parse::<i128>(), is_decimal) {
            (Ok(whole), true) => {
                let part = format!("0.{digits}").parse::<f64>().ok()?;
                whole * Self::CELL + millionths(part.copysign(number))
            }
            _ => millionths(number),
        }))
    }

    pub(crate) fn moved(self, cells: i128) -> Self {
        Self(self.0 + cells * Self::CELL)
    }

    /// The whole cells, and the part of the next.
    #[cfg(feature = "viewer")]
    pub(crate) fn split(self) -> (i128, f64) {
        let part = self.0.rem_euclid(Self::CELL) as f64 / Self::CELL as f64;
        (self.0.div_euclid(Self::CELL), part)
    }
}

impl std::ops::Neg for Coordinate {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl std::fmt::Display for Coordinate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let text = format!("{sign}{}.{:06}", size / Self::CELL, size % Self::CELL);
        out.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Info {
    /// Moves the labels, arrows and polygons of the scripts right and down.
    pub(crate) fn move_labels(&mut self, dx: i128, dy: i128) {
        let (mut words, mut changes) = (words(&self.comments).peekable(), Vec::new());
        while let Some(word) = words.next() {
            let Some(&(_, most_pairs)) = PLACING.iter().find(|(command, _)| word.is(command))
            else {
                continue;
            };
            let next_number = || words.next_if(|word| Coordinate::of(word).is_some());
            let numbers: Vec<Word> = std::iter::from_fn(next_number).collect();
            // The last number is a zoom.
            let pairs = most_pairs.min(numbers.len().saturating_sub(1) / 2);
            for (word, by) in numbers[..2 * pairs]
                .iter()
                .zip([dx, dy].into_iter().cycle())
            {
                if let Some(coordinate) = Coordinate::of(word).filter(|_| by != 0) {
                    changes.push((word.place.clone(), coordinate.moved(by).to_string()));
                }
            }
        }
        drop(words);
        replace(&mut self.comments, &changes);
    }

    /// Whether a script has a command that changes cells.
    pub(crate) fn has_editing_script(&self) -> bool {
        words(&self.comments).any(|word| word.is("PASTE") || word.is("KILLGLIDERS"))
    }

    /// The comments without their scripts, and without the lines that held nothing else.
    pub(crate) fn prose(&self) -> Vec<String> {
        let mut lines = self.comments.clone();
        remove(&mut lines, words(&self.comments).map(|word| word.place));
        let pairs = lines.iter().zip(&self.comments);
        pairs
            .filter(|(line, whole)| line.len() == whole.len() || !line.trim().is_empty())
            .map(|(line, _)| line.trim_end().into())
            .collect()
    }
}
