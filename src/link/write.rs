//! Makes a link, in whichever form is shortest.

use std::io::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{LONGEST_LINK, LONGEST_TEXT, Link, LinkError, PACKED, VERSION};
use crate::format::{self, Format};
use crate::grid::Budget;

/// Forums and chats end a link at most other marks, or take them for markup.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'$')
    .remove(b'-')
    .remove(b'.')
    .remove(b'/')
    .remove(b',')
    .remove(b'=');
const PIECE_BYTES: usize = 1 << 16;

impl Link {
    /// The link from its `#` on.
    pub fn fragment(&self, budget: &Budget) -> Result<String, LinkError> {
        let mut forms = Vec::new();
        let has_rule_file = self.entry.pattern().rule().source().is_some();
        for format in [Format::Rle, Format::Macrocell] {
            // Size is all that can keep a pattern from being written to memory.
            let text = format::to_text_with(self.entry.pattern(), format, LONGEST_TEXT, budget);
            let Ok(text) = text else { continue };
            if format == Format::Rle && text.len() <= LONGEST_LINK && !has_rule_file {
                forms.push(plain(&text));
            }
            forms.extend(packed(&text, budget));
        }
        budget.yield_point().map_err(LinkError::of_pattern)?;
        let pattern = forms.iter().min_by_key(|form| form.len());
        let pattern = pattern.ok_or(LinkError::TooLarge)?;
        let mut fragment = format!("#v={VERSION}&pattern={pattern}&g={}", self.generation);
        if let Some(centre) = self.sight.and_then(|sight| sight.centre) {
            fragment += &format!("&at={},{}", centre.x, centre.y);
        }
        if let Some(zoom) = self.sight.and_then(|sight| sight.zoom) {
            fragment += format!("&zoom={:?}", zoom as f32).trim_end_matches(".0");
        }
        // The version comes first and promises this, so that any cut shows.
        fragment += "&end";
        match fragment.len() <= LONGEST_LINK {
            true => Ok(fragment),
            false => Err(LinkError::TooLarge),
        }
    }
}

/// Spaces and line ends take three letters each, so those that mean nothing are left out.
fn plain(rle: &str) -> String {
    let mut text = String::new();
    for line in rle.lines() {
        match line.as_bytes() {
            [b'#', ..] => text += &format!("{line}\n"),
            [b'x', b' ', ..] => text += &format!("{}\n", line.replace(' ', "")),
            _ => text += line,
        }
    }
    utf8_percent_encode(&text, ESCAPED).to_string()
}

/// `None` if it would be too long, or the work is cancelled.
fn packed(text: &str, budget: &Budget) -> Option<String> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    for piece in text.as_bytes().chunks(PIECE_BYTES) {
        packer.write_all(piece).ok()?;
        if packer.get_ref().len() > LONGEST_LINK || budget.yield_point().is_err() {
            return None;
        }
    }
    Some(PACKED.to_owned() + &BASE64_URL_SAFE_NO_PAD.encode(packer.finish().ok()?))
}
