//! What comes before the body of an RLE file.

use super::body::{is_body, is_surely_body};
use crate::format::FormatError;
use crate::format::draft::{Draft, cell_at};
use crate::format::preface::{MOST_PROSE_LINES, is_marked};
use crate::format::text::{
    after, after_keyword, decode, filled_lines, pair, quoted, split_integer, split_line,
    split_pair, split_while, trim_end, trim_start,
};
use crate::grid::Cell;
use crate::rule::{RuleError, Spelling};

#[derive(Default)]
pub(super) struct Opening<'a> {
    /// The header's width and height, if there is a header. They are only hints.
    pub(super) size: Option<(u64, u64)>,
    header_rule: Option<&'a [u8]>,
    comment_rule: Option<&'a [u8]>,
    extended_position: Option<Cell>,
    comment_position: Option<Cell>,
    /// Whether a `#CXRLE` line gave the position before any other `#` line.
    pub(super) is_position_first: bool,
    has_other_lines: bool,
}

/// The name before an `=`, and what follows the `=`.
fn split_key(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, rest) = split_while(text, |byte| byte.is_ascii_alphabetic());
    let value = trim_start(rest).strip_prefix(b"=")?;
    (!key.is_empty()).then(|| (key, trim_start(value)))
}

fn skip_separators(mut text: &[u8]) -> &[u8] {
    while let [b',' | b';', rest @ ..] = trim_start(text) {
        text = rest;
    }
    trim_start(text)
}

fn starts_with_separator(text: &[u8]) -> bool {
    text.starts_with(b",") || text.starts_with(b";") || trim_start(text).len() < text.len()
}

/// What comes before the first blank, comma or semicolon, and the rest.
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let end = (0..text.len()).find(|&at| starts_with_separator(&text[at..]));
    text.split_at(end.unwrap_or(text.len()))
}

/// Whether a trimmed line is the header.
pub(super) fn is_header(line: &[u8]) -> bool {
    let starts_with = |key| after(line, key).is_some_and(|rest| trim_start(rest).starts_with(b"="));
    ["x", "y", "rule"].into_iter().any(starts_with)
}

/// Whether a header comes before any cells.
pub(in crate::format) fn has_header(text: &[u8]) -> bool {
    let lines = filled_lines(text).filter(|line| !is_marked(line));
    let ends_prose = |line: &&[u8]| is_header(line) || is_surely_body(line);
    lines
        .take(MOST_PROSE_LINES)
        .find(ends_prose)
        .is_some_and(is_header)
}

impl<'a> Opening<'a> {
    /// Reads up to the body, and gives the text from there on. `preamble` comes before `text`,
    /// and is known to hold neither a header nor cells.
    pub(super) fn read(
        preamble: &'a [u8],
        mut text: &'a [u8],
        draft: &mut Draft<'a>,
    ) -> Result<(Self, &'a [u8]), FormatError> {
        let mut opening = Self::default();
        for line in filled_lines(preamble) {
            draft.budget.yield_point()?;
            match line {
                [b'#', ..] => opening.read_hash_line(line, draft)?,
                _ => draft.comment(line),
            }
        }
        text = trim_start(text);
        let mut awaits_header = has_header(text);
        loop {
            if !(awaits_header || text.starts_with(b"#") || is_header(text)) {
                return Ok((opening, text));
            }
            draft.budget.yield_point()?;
            let (line, rest) = split_line(text);
            if line.starts_with(b"#") {
                opening.read_hash_line(trim_end(line), draft)?;
            } else if is_header(line) {
                awaits_header = false;
                let unread = opening.read_header(line, draft)?.len();
                if unread > 0 {
                    return Ok((opening, &text[line.len() - unread..]));
                }
            } else {
                draft.comment(line);
            }
            text = trim_start(rest);
        }
    }

    pub(super) fn rule(&self) -> Option<&'a [u8]> {
        self.header_rule.or(self.comment_rule)
    }

    pub(super) fn position(&self) -> Option<Cell> {
        self.extended_position.or(self.comment_position)
    }

    fn read_hash_line(&mut self, line: &'a [u8], draft: &mut Draft<'a>) -> Result<(), FormatError> {
        self.has_other_lines |= after_keyword(line, "#CXRLE").is_none();
        let rule = after_keyword(line, "#R").filter(|rule| !rule.is_empty());
        if let Some(fields) = after_keyword(line, "#CXRLE") {
            self.read_extended(fields, draft)?;
        } else if let Some(position) = rule.or(after_keyword(line, "#P")).and_then(pair) {
            self.comment_position = Some(cell_at(position)?);
        } else if rule.is_some_and(|rule| line[1] == b'r' || is_meant_as_rule(rule)) {
            self.comment_rule = rule;
        } else if after_keyword(line, "#Life").is_none() {
            draft.hash_comment(line);
        }
        Ok(())
    }

    /// Reads Golly's `Pos=x,y Gen=n`.
    fn read_extended(
        &mut self,
        mut fields: &'a [u8],
        draft: &mut Draft<'a>,
    ) -> Result<(), FormatError> {
        while !fields.is_empty() {
            let rest = match split_key(fields) {
                Some((key, value)) if key.eq_ignore_ascii_case(b"Pos") => {
                    let (position, rest) = split_pair(value).ok_or_else(|| {
                        draft.error(
                            value,
                            format!("{} is not a position such as -5,7", quoted(value)),
                        )
                    })?;
                    self.extended_position = Some(cell_at(position)?);
                    self.is_position_first = !self.has_other_lines;
                    rest
                }
                Some((key, value)) if key.eq_ignore_ascii_case(b"Gen") => {
                    draft.set_generation(value)?
                }
                _ => split_word(fields).1,
            };
            fields = skip_separators(rest);
            if !(rest.is_empty() || starts_with_separator(rest)) {
                return Err(draft.error(
                    rest,
                    format!("a whole number cannot end in {}", quoted(rest)),
                ));
            }
        }
        Ok(())
    }

    /// Reads the header's fields, and gives the rest of the line, where the body may start.
    fn read_header(
        &mut self,
        mut line: &'a [u8],
        draft: &Draft<'a>,
    ) -> Result<&'a [u8], FormatError> {
        let size = self.size.get_or_insert_default();
        while let Some((key, value)) = split_key(line) {
            line = skip_separators(match key {
                b"x" | b"X" | b"y" | b"Y" => {
                    let (number, rest) = split_integer(value)
                        .filter(|(_, rest)| {
                            split_key(rest).is_some()
                                || rest.is_empty()
                                || starts_with_separator(rest)
                        })
                        .ok_or_else(|| {
                            draft.error(value, format!("{} is not a size", quoted(value)))
                        })?;
                    let side = if key.eq_ignore_ascii_case(b"x") {
                        &mut size.0
                    } else {
                        &mut size.1
                    };
                    *side = u64::try_from(number).unwrap_or(0);
                    rest
                }
                _ if key.eq_ignore_ascii_case(b"rule") || key.eq_ignore_ascii_case(b"rules") => {
                    let (rule, rest) = split_rule(value);
                    self.header_rule = (!rule.is_empty()).then_some(rule);
                    rest
                }
                _ => match split_word(value) {
                    (word, _) if word.contains(&b'/') && self.header_rule.is_none() => {
                        return Err(draft.error(
                            key,
                            format!("a rule follows \"rule =\", not {}", quoted(key)),
                        ));
                    }
                    (_, rest) => rest,
                },
            });
        }
        Ok(line)
    }
}

/// The rule that starts `text`, and the rest of the line. A rule may hold commas and spaces, so it
/// runs up to the next field, comment or word of cells.
fn split_rule(text: &[u8]) -> (&[u8], &[u8]) {
    let mut rest = text;
    loop {
        let next = skip_separators(rest);
        let (word, after_word) = split_word(next);
        let is_field = split_key(next).is_some() && after(word, "MAP").is_none();
        let is_cells = rest.len() < text.len()
            && is_body(word)
            && word.iter().any(|byte| b"o$!".contains(byte));
        if word.is_empty() || word[0] == b'#' || is_field || is_cells {
            return text.split_at(text.len() - rest.len());
        }
        rest = after_word;
    }
}

/// Whether what follows `#R` is a rule, supported or not, and not just words.
fn is_meant_as_rule(text: &[u8]) -> bool {
    match decode(&text[..text.len().min(4096)]).parse::<Spelling>() {
        Err(RuleError::Missing { .. }) => !text.contains(&b' '),
        _ => true,
    }
}
