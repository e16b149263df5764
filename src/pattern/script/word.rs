//! Splits scripts into words, as LifeViewer does, and changes single words.
//!
//! A script may span lines, and each of its brackets is a word of its own. A text runs from a quote
//! that starts a word to the first quote that ends one, so nothing in it is taken for a command.

use std::iter::Peekable;
use std::ops::Range;

/// A word of a script, brackets included.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: Place,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A command, a number or a bracket.
    Plain,
    /// A text with its quotes, or as much of it as lies on its first line.
    Text,
    /// A further line of a text.
    MoreText,
}

/// Some bytes of one of the comments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) bytes: Range<usize>,
}

impl Word<'_> {
    pub(crate) fn is(&self, command: &str) -> bool {
        self.kind == Kind::Plain && self.text.eq_ignore_ascii_case(command)
    }

    /// Whether the next word only names what is coloured, as in `COLOR LABEL 255 0 0`.
    pub(crate) fn starts_colour(&self) -> bool {
        self.is("COLOR") || self.is("COLOUR")
    }

    /// A decimal number, or a fraction such as `-1/12`.
    pub(crate) fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        let number = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        (self.kind == Kind::Plain && number.is_finite()).then_some(number)
    }
}

/// Takes the next `N` words, if they are numbers.
pub(crate) fn next_numbers<'a, const N: usize>(
    words: &mut Peekable<impl Iterator<Item = Word<'a>>>,
) -> Option<[Word<'a>; N]> {
    let numbers = std::iter::from_fn(|| words.next_if(|word| word.number().is_some()));
    Vec::from_iter(numbers.take(N)).try_into().ok()
}

/// Whether the letter parts words. To LifeViewer a brace is a space.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '{' | '}')
}

/// The words of all the scripts.
pub(crate) fn words(comments: &[String]) -> impl Iterator<Item = Word<'_>> + Clone {
    words_with(comments, end_of_text)
}

/// As [`words`], with another way to find where a text that starts a piece of a line ends.
pub(super) fn words_with(
    comments: &[String],
    end_of_new_text: fn(&str) -> Option<usize>,
) -> impl Iterator<Item = Word<'_>> + Clone {
    let (mut line, mut at, mut in_script, mut in_text) = (0, 0, false, false);
    std::iter::from_fn(move || {
        loop {
            let comment = comments.get(line)?;
            let rest = comment[at..].trim_start_matches(is_blank);
            if rest.is_empty() || !in_script && at == 0 && !rest.contains("[[") {
                (line, at) = (line + 1, 0);
                continue;
            }
            let (kind, end) = if in_text {
                (Kind::MoreText, end_of_text(rest))
            } else if in_script && rest.starts_with('"') {
                (Kind::Text, end_of_new_text(rest))
            } else {
                (Kind::Plain, rest.find(is_blank))
            };
            in_text = kind != Kind::Plain && end.is_none();
            let text = end.map_or_else(|| rest.trim_end_matches(is_blank), |end| &rest[..end]);
            let start = comment.len() - rest.len();
            at = start + text.len();
            let bytes = start..at;
            let place = Place { line, bytes };
            let word = Word { text, place, kind };
            if in_script || word.is("[[") {
                in_script = !word.is("]]");
                return Some(word);
            }
        }
    })
}

/// Just past the first quote that ends a word. A lone quote is thus an empty text.
pub(super) fn end_of_text(text: &str) -> Option<usize> {
    let mut ends = text.match_indices('"').map(|(at, _)| at + 1);
    ends.find(|&end| text[end..].chars().next().is_none_or(is_blank))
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
