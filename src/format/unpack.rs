//! From the bytes of a file to its text: gzip, UTF-16 and byte-order marks.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::bufread::GzDecoder;

use super::FormatError;
use crate::grid::Budget;

/// The most bytes that an input may have, before and after unpacking: 512 MiB.
pub const INPUT_LIMIT: usize = 512 << 20;

/// How much is read between two looks at whether the work was cancelled.
pub(super) const PIECE_BYTES: usize = 4 << 20;

const GZIP_MARK: &[u8] = b"\x1f\x8b";
const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();
/// Ctrl-Z, which ends a DOS text file.
const DOS_END: u8 = 0x1A;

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

/// The text in a file, as UTF-8 or Latin-1. Plain input is neither copied nor scanned.
pub(crate) fn unpack<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, [u8]>, FormatError> {
    if bytes.len() > INPUT_LIMIT {
        return Err(FormatError::InputTooLarge);
    }
    let mut text = Cow::from(bytes);
    if text.starts_with(GZIP_MARK) {
        text = gunzip(&text, budget)?.into();
    }
    match *text {
        [0xFF, 0xFE, ..] | [1..0x80, 0, _, 0, ..] => text = from_utf16(&text, UTF_16LE)?.into(),
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, _, ..] => text = from_utf16(&text, UTF_16BE)?.into(),
        _ => {}
    }
    let start = if text.starts_with(UTF8_MARK) {
        UTF8_MARK.len()
    } else {
        0
    };
    let end = text.len() - usize::from(text.last() == Some(&DOS_END));
    Ok(match text {
        Cow::Borrowed(text) => text[start..end].into(),
        Cow::Owned(mut text) => {
            text.truncate(end);
            text.drain(..start);
            text.into()
        }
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

fn from_utf16(bytes: &[u8], encoding: &'static Encoding) -> Result<Vec<u8>, FormatError> {
    if !bytes.len().is_multiple_of(2) {
        return Err(FormatError::Damaged {
            cause: "its UTF-16 text ends in the middle of a character".into(),
        });
    }
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    if text.len() > INPUT_LIMIT {
        return Err(FormatError::InputTooLarge);
    }
    Ok(text.into_owned().into_bytes())
}
