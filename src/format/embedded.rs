//! A rule file within a pattern file.
//!
//! In RLE it follows the cells, as Golly 5 and LifeViewer have it. The other formats have no such
//! place, so there it stands in comment lines that start with `#@`.

use super::text::{decode, line_starts, lines, trim_start};
use crate::rule::{Text, embedded_start};

pub(super) const MARK: &str = "#@";

/// The text before a rule file that ends it, and that file.
pub(super) fn split_off(text: &[u8]) -> (&[u8], Option<Text<'_>>) {
    let (before, rule) = text.split_at(embedded_start(text).unwrap_or(text.len()));
    match std::str::from_utf8(rule) {
        Ok("") | Err(_) => (text, None),
        Ok(rule) => {
            let lines_before = line_starts(before).count();
            (
                before,
                Some(Text {
                    text: rule,
                    lines_before,
                }),
            )
        }
    }
}

/// The rule file in the comments, and the number of lines before it.
pub(super) fn in_comments(text: &[u8]) -> Option<(String, usize)> {
    let (before, rest) = text.split_at(memchr::memmem::find(text, b"#@ @RULE")?);
    let mut rule = String::new();
    for line in lines(rest).map_while(|line| trim_start(line).strip_prefix(MARK.as_bytes())) {
        rule += &decode(line.strip_prefix(b" ").unwrap_or(line));
        rule.push('\n');
    }
    Some((rule, line_starts(before).count()))
}
