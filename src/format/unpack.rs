//! From the bytes of a file to its text: gzip, UTF-16 and byte-order marks.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::FormatError;

/// The most bytes that an input may have, before and after unpacking: 512 MiB.
pub const INPUT_LIMIT: usize = 512 << 20;

const GZIP_MARK: &[u8] = b"\x1f\x8b";
const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();
/// Ctrl-Z, which ends a DOS text file.
const DOS_END: u8 = 0x1A;

/// Everything that `source` has, unless that is more than [`INPUT_LIMIT`].
pub(crate) fn read_limited(source: impl Read) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    append_limited(source, &mut bytes)?;
    Ok(bytes)
}

fn append_limited(mut source: impl Read, bytes: &mut Vec<u8>) -> Result<(), FormatError> {
    let room = INPUT_LIMIT - bytes.len();
    let length = source.by_ref().take(room as u64).read_to_end(bytes)?;
    if length == room && io::copy(&mut source.take(1), &mut io::sink())? > 0 {
        return Err(FormatError::InputTooLarge);
    }
    Ok(())
}

/// The text in a file, as UTF-8 or Latin-1. Plain input is neither copied nor scanned.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, FormatError> {
    if bytes.len() > INPUT_LIMIT {
        return Err(FormatError::InputTooLarge);
    }
    let mut text = Cow::from(bytes);
    if text.starts_with(GZIP_MARK) {
        text = gunzip(&text)?.into();
    }
    match *text {
        [0xFF, 0xFE, ..] | [1..0x80, 0, _, 0, ..] => {
            text = from_utf16(&text, u16::from_le_bytes)?.into()
        }
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, _, ..] => {
            text = from_utf16(&text, u16::from_be_bytes)?.into()
        }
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
fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    while packed.starts_with(GZIP_MARK) {
        append_limited(GzDecoder::new(&mut packed), &mut bytes).map_err(|error| match error {
            FormatError::Io(error) if error.kind() != io::ErrorKind::OutOfMemory => {
                FormatError::Damaged {
                    cause: format!("its gzip data is cut short or corrupt ({error})"),
                }
            }
            other => other,
        })?;
    }
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> Result<Vec<u8>, FormatError> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(FormatError::Damaged {
            cause: "its UTF-16 text ends in the middle of a character".into(),
        });
    };
    let mut text = String::with_capacity(pairs.len());
    for symbol in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
        if text.len() + symbol.len_utf8() > INPUT_LIMIT {
            return Err(FormatError::InputTooLarge);
        }
        text.push(symbol);
    }
    Ok(text.into_bytes())
}
