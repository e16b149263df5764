//! The line that names a file's format, and the comments or prose that people put above it.

use super::FormatError;
use super::draft::Draft;
use super::glyph::glyph_state;
use super::text::{after, after_keyword, filled_lines, offset_in, symbols};

/// How many lines of prose, such as a title or a forum's "Code:", may come before the format's
/// own first line.
pub(super) const MOST_PROSE_LINES: usize = 40;

/// A format that names itself on a line of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signature {
    Macrocell,
    MCell,
    Life,
}

impl Signature {
    fn of_line(line: &[u8]) -> Option<Self> {
        if after(line, "[M2]").is_some() {
            Some(Self::Macrocell)
        } else if after_keyword(line, "#MCell").is_some() {
            Some(Self::MCell)
        } else if after_keyword(line, "#Life").is_some_and(|version| version.starts_with(b"1.0")) {
            Some(Self::Life)
        } else {
            None
        }
    }

    /// The first of these signatures that comes before any cells: what is above its line, and the
    /// text from that line on.
    pub(super) fn split(self, text: &[u8]) -> Option<(&[u8], &[u8])> {
        let mut prose_lines = 0;
        for line in filled_lines(text) {
            if Self::of_line(line) == Some(self) {
                return Some(text.split_at(offset_in(text, line)));
            }
            if !is_marked(line) {
                prose_lines += 1;
                if prose_lines > MOST_PROSE_LINES || !is_prose(line) {
                    return None;
                }
            }
        }
        None
    }
}

/// Whether a trimmed line starts with one of the marks of a comment.
pub(super) fn is_marked(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'!', ..])
}

/// Whether a trimmed line has words, and is no row of a picture or of RLE.
pub(super) fn is_prose(line: &[u8]) -> bool {
    const ENOUGH: usize = 256;
    let start = &line[..line.len().min(ENOUGH)];
    let is_letter = |symbol: char| symbol.is_alphabetic() && glyph_state(symbol).is_none();
    !start.contains(&b'$') && symbols(start).any(is_letter)
}

/// Keeps lines that hold no cells as the name, the author or comments.
pub(super) fn keep_remarks(text: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
    for line in filled_lines(text) {
        draft.budget.yield_point()?;
        match line {
            [b'#', ..] => draft.hash_comment(line),
            [b'!', comment @ ..] => draft.labelled_comment(comment),
            _ => draft.labelled_comment(line),
        }
    }
    Ok(())
}
