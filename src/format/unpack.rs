//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::UTF_8;
use flate2::bufread::GzDecoder;

use super::text::{find_unreadable, line_starts};
use super::{FormatError, Warning};
use crate::grid::Budget;

/// The most bytes that an input may have, before and after unpacking: 512 MiB.
pub const INPUT_LIMIT: usize = 512 << 20;

/// How much is read between two looks at whether the work was cancelled.
pub(super) const PIECE_BYTES: usize = 4 << 20;

const GZIP_MARK: &[u8] = b"\x1f\x8b";
/// Ctrl-Z, which ends a DOS text file.
const DOS_END: &[u8] = b"\x1a";

/// Everything that `source` has, unless that is more than [`INPUT_LIMIT`].
pub(crate) fn read_limited(source: impl Read, budget: &Budget) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    append_limited(source, &mut bytes, budget)?;
    Ok(bytes)
}

fn append_limited(
    mut source: impl Read,
    bytes: &mut Vec<u8>,
    budget: &Budget,
) -> Result<(), FormatError> {
    loop {
        budget.yield_point()?;
        let wanted = PIECE_BYTES.min(INPUT_LIMIT - bytes.len());
        if wanted == 0 {
            return match io::copy(&mut source.take(1), &mut io::sink())? {
                0 => Ok(()),
                _ => Err(FormatError::InputTooLarge),
            };
        }
        if source.by_ref().take(wanted as u64).read_to_end(bytes)? < wanted {
            return Ok(());
        }
    }
}

/// The text in a file, as UTF-8.
pub(crate) struct Unpacked<'a> {
    bytes: Cow<'a, [u8]>,
    /// Where the text starts in them, after any byte-order mark.
    start: usize,
    /// Some bytes were not text, and stand as U+FFFD.
    has_unreadable_text: bool,
}

impl Unpacked<'_> {
    pub(crate) fn text(&self) -> &[u8] {
        let text = &self.bytes[self.start..];
        text.strip_suffix(DOS_END).unwrap_or(text)
    }

    /// Tells of the first place that could not be read as text, if there is one.
    pub(crate) fn warning(&self) -> Option<Warning> {
        let text = Some(self.text()).filter(|_| self.has_unreadable_text)?;
        let line = line_starts(&text[..find_unreadable(text)?]).count() + 1;
        Some(Warning::UnreadableText { line })
    }
}

/// A file is UTF-8, unless a byte-order mark says that it is UTF-16. Sound UTF-8 is not copied.
pub(crate) fn unpack<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Unpacked<'a>, FormatError> {
    if bytes.len() > INPUT_LIMIT {
        return Err(FormatError::InputTooLarge);
    }
    let bytes: Cow<[u8]> = match bytes.starts_with(GZIP_MARK) {
        true => gunzip(bytes, budget)?.into(),
        false => bytes.into(),
    };
    let (text, _, has_unreadable_text) = UTF_8.decode(&bytes);
    let (start, bytes) = match text {
        Cow::Borrowed(text) => (bytes.len() - text.len(), bytes),
        Cow::Owned(text) if text.len() > INPUT_LIMIT => return Err(FormatError::InputTooLarge),
        Cow::Owned(text) => (0, text.into_bytes().into()),
    };
    Ok(Unpacked {
        bytes,
        start,
        has_unreadable_text,
    })
}

/// Unpacks each member in turn. Like `gzip`, it passes over padding after the last.
fn gunzip(mut packed: &[u8], budget: &Budget) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    while packed.starts_with(GZIP_MARK) {
        append_limited(GzDecoder::new(&mut packed), &mut bytes, budget).map_err(
            |error| match error {
                FormatError::Io(error) if error.kind() != io::ErrorKind::OutOfMemory => {
                    FormatError::Damaged {
                        cause: format!("its gzip data is cut short or corrupt ({error})"),
                    }
                }
                other => other,
            },
        )?;
    }
    Ok(bytes)
}
