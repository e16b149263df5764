//! Tells a file's format from its opening lines.

use super::apgcode::is_apgcode;
use super::plaintext::{is_drawn_in_hashes, is_picture_row};
use super::text::{after, after_keyword, filled_lines, pair, quoted, trim_start};
use super::{FormatError, rle};

pub(super) enum Kind {
    Rle,
    Plaintext,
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
        [b'{', ..] => true,
        [b'[', rest @ ..] => {
            let first_value = rest
                .iter()
                .position(|byte| *byte != b'[' && !byte.is_ascii_whitespace());
            first_value.is_none_or(|at| {
                !rest[at].is_ascii_alphabetic()
                    || [&b"true"[..], b"false", b"null"]
                        .iter()
                        .any(|word| rest[at..].starts_with(word))
            })
        }
        _ => false,
    }
}

pub(super) fn kind_of(text: &[u8]) -> Result<Kind, FormatError> {
    let unrecognised = |cause: &str| {
        Err(FormatError::Unrecognised {
            cause: cause.into(),
        })
    };
    let text = trim_start(text);
    let Some(first) = filled_lines(text).next() else {
        return unrecognised("it is empty");
    };
    if after(first, "[M2]").is_some() {
        return Ok(Kind::Macrocell);
    }
    if after_keyword(first, "#MCell").is_some() {
        return Ok(Kind::MCell);
    }
    if is_json(text) {
        return unrecognised("it is JSON, which is read as a library");
    }
    if let Some(cause) = other_file(text) {
        return unrecognised(cause);
    }
    if rle::has_header(text) {
        return Ok(Kind::Rle);
    }

    let (mut says_life, mut has_blocks) = (false, false);
    let mut lines = filled_lines(text);
    let first_cells = lines.find(|line| {
        says_life |=
            after_keyword(line, "#Life").is_some_and(|version| version.starts_with(b"1.0"));
        has_blocks |= after_keyword(line, "#P").and_then(pair).is_some();
        line[0] != b'#'
    });
    match first_cells {
        Some(line) if rle::is_body(line) => Ok(Kind::Rle),
        _ if says_life => Ok(Kind::Life),
        _ if is_drawn_in_hashes(text) => Ok(Kind::Plaintext),
        None => unrecognised("it has only comments"),
        Some([b'!', ..]) => Ok(Kind::Plaintext),
        // The first line of a wrapped body can be all `o`.
        Some(line) if is_picture_row(line) && lines.next().is_some_and(rle::is_body) => {
            Ok(Kind::Rle)
        }
        Some(line) if is_picture_row(line) => Ok(if has_blocks {
            Kind::Life
        } else {
            Kind::Plaintext
        }),
        Some(line) if pair(line).is_some() => Ok(Kind::Life),
        Some(line) if is_apgcode(line) => Ok(Kind::Apgcode),
        // A body with a mistake in it, which its reader can point at.
        Some(line) if line.contains(&b'$') && line.ends_with(b"!") && !line.contains(&b' ') => {
            Ok(Kind::Rle)
        }
        Some(line) => unrecognised(&format!(
            "{} does not start RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode",
            quoted(line)
        )),
    }
}

/// Says what the text is, if it is one of the things that people open by mistake.
fn other_file(start: &[u8]) -> Option<&'static str> {
    let starts_with = |mark| after(start, mark).is_some();
    if starts_with("PK\x03\x04") {
        Some("it is a zip archive; unpack it and open a pattern inside")
    } else if starts_with("<!doctype") || starts_with("<html") {
        Some("it is a web page; download the pattern file that it links to")
    } else if starts_with("@RULE") {
        Some("it is a rule table")
    } else if start[0] != b'#' && start[0] != b'!' && start.iter().take(16).any(|&byte| byte == 0) {
        Some("it is not text")
    } else {
        None
    }
}
