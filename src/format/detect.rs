//! Tells a file's format from its opening lines.

use super::apgcode::is_apgcode;
use super::list::HeadedList;
use super::plaintext::dblife::is_dblife;
use super::plaintext::{Board, is_dotted_row, is_drawn_in_hashes, starts_picture};
use super::preface::{Signature, is_marked};
use super::text::{
    after, after_keyword, filled_lines, find_unreadable, pair, quoted, split_while, trim_start,
};
use super::{FormatError, UNREADABLE_TEXT, rle};
use crate::grid::Budget;

/// What is said of a file that [`is_binary`].
pub(crate) const NOT_TEXT: &str =
    "it is not text in UTF-8; if it is UTF-16 with no byte-order mark, save it as UTF-8";

pub(super) enum Kind {
    Rle,
    Plaintext,
    Dblife,
    /// Life 1.05 or 1.06.
    Life,
    Macrocell,
    MCell,
    Apgcode,
}

/// Whether unpacked text is meant as JSON. A macrocell file and a LifeViewer script also start
/// with a bracket.
pub(crate) fn is_json(text: &[u8]) -> bool {
    match trim_start(text) {
        [_, 0, ..] => false,
        [b'{', ..] => true,
        [b'[', rest @ ..] => {
            let (_, first_value) =
                split_while(rest, |byte| byte == b'[' || byte.is_ascii_whitespace());
            let (word, _) = split_while(first_value, |byte| byte.is_ascii_alphabetic());
            let is_word = |known: &&str| word.eq_ignore_ascii_case(known.as_bytes());
            ["", "true", "false", "null", "none", "nan"]
                .iter()
                .any(is_word)
        }
        _ => false,
    }
}

pub(super) fn kind_of(text: &[u8], budget: &Budget) -> Result<Kind, FormatError> {
    let kind = judge(text, budget);
    // A look that was cut short proves nothing.
    budget.yield_point()?;
    kind
}

fn judge(text: &[u8], budget: &Budget) -> Result<Kind, FormatError> {
    let unrecognised = |cause: &str| {
        Err(FormatError::Unrecognised {
            cause: cause.into(),
        })
    };
    let text = trim_start(text);
    if text.is_empty() {
        return unrecognised("it is empty");
    }
    if let Some(cause) = other_file(text) {
        return unrecognised(cause);
    }
    if is_json(text) {
        return unrecognised("it is JSON, which is read as a library");
    }
    if Signature::Macrocell.split(text).is_some() {
        return Ok(Kind::Macrocell);
    }
    let (has_header, board) = (rle::has_header(text), Board::of(text, budget));
    if let Some((above, rest)) = Signature::MCell.split(text)
        // Further down, it may be a comment that starts with the program's name.
        && (above.is_empty() || filled_lines(rest).all(|line| line[0] == b'#'))
    {
        return Ok(Kind::MCell);
    }
    if has_header && !board.as_ref().is_some_and(Board::is_no_rle) {
        return Ok(Kind::Rle);
    }

    let from_life = Signature::Life.split(text).map(|(_, rest)| rest);
    let mut has_blocks = false;
    let mut lines = filled_lines(from_life.unwrap_or(text));
    let first_cells = lines.find(|line| {
        has_blocks |= after_keyword(line, "#P").and_then(pair).is_some();
        line[0] != b'#'
    });
    let first_unmarked = filled_lines(text).find(|line| !is_marked(line));
    let is_listed = || HeadedList::of(text, budget).is_some() && !is_drawn_in_ones(text);
    match first_cells {
        _ if from_life.is_none() && board.as_ref().is_some_and(Board::has_its_size) => {
            Ok(Kind::Plaintext)
        }
        _ if is_listed() => Ok(Kind::Life),
        _ if from_life.is_none() && board.is_some() => Ok(Kind::Plaintext),
        _ if is_drawn_in_rle_letters(text) => Ok(Kind::Plaintext),
        Some(line) if rle::is_body(line) => Ok(Kind::Rle),
        _ if from_life.is_some() => Ok(Kind::Life),
        _ if is_dblife(text, budget) => Ok(Kind::Dblife),
        _ if first_unmarked.is_some_and(is_apgcode) => Ok(Kind::Apgcode),
        _ if is_drawn_in_hashes(text, budget) => Ok(Kind::Plaintext),
        None => unrecognised("it has only comments"),
        Some([b'!', ..]) => Ok(Kind::Plaintext),
        // The first line of a wrapped body can be all `o`.
        Some(line) if is_dotted_row(line) && lines.next().is_some_and(rle::is_body) => {
            Ok(Kind::Rle)
        }
        Some(line) if is_dotted_row(line) => Ok(if has_blocks {
            Kind::Life
        } else {
            Kind::Plaintext
        }),
        Some(line) if pair(line).is_some() && !is_drawn_in_ones(text) => Ok(Kind::Life),
        Some(_) if starts_picture(text, budget) => Ok(Kind::Plaintext),
        // A body with a mistake in it, which its reader can point at.
        Some(line) if line.contains(&b'$') && line.ends_with(b"!") && !line.contains(&b' ') => {
            Ok(Kind::Rle)
        }
        Some(line) if find_unreadable(line).is_some() => {
            unrecognised(&format!("the line {} {UNREADABLE_TEXT}", quoted(line)))
        }
        Some(line) => unrecognised(&format!(
            "{} does not start RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode",
            quoted(line)
        )),
    }
}

/// Whether the text is several rows of `b` and `o` that are equally long. RLE would end its rows
/// with `$`, and itself with `!`.
fn is_drawn_in_rle_letters(text: &[u8]) -> bool {
    let mut rows = filled_lines(text).filter(|line| line[0] != b'#');
    let width = rows.clone().nth(1).map(<[u8]>::len);
    let is_row = |row: &[u8]| Some(row.len()) == width && row.iter().all(|it| b"bo".contains(it));
    width.is_some() && rows.all(is_row)
}

/// Whether the text has only ones and what may stand between them, and is no list of pairs.
fn is_drawn_in_ones(text: &[u8]) -> bool {
    let rows = || filled_lines(text).filter(|line| line[0] != b'#');
    rows().flatten().all(|byte| b"1 ,\t".contains(byte)) && rows().any(|row| pair(row).is_none())
}

/// Whether unpacked bytes start with a zero where text has none. A comment may hold anything.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    let is_comment = matches!(start, [b'#' | b'!', ..]);
    start
        .iter()
        .take(if is_comment { 2 } else { 16 })
        .any(|&byte| byte == 0)
}

/// Says what the text is, if it is one of the things that people open by mistake.
fn other_file(start: &[u8]) -> Option<&'static str> {
    let starts_with = |mark| after(start, mark).is_some();
    if starts_with("PK\x03\x04") {
        Some("it is a zip archive, which can be opened only as a library")
    } else if starts_with("<!doctype") || starts_with("<html") {
        Some("it is a web page; download the pattern file that it links to")
    } else if starts_with("@RULE") {
        Some("it is a rule table")
    } else if is_binary(start) {
        Some(NOT_TEXT)
    } else {
        None
    }
}
