//! The cells of an RLE file.
//!
//! A body is a series of items, each an optional count and a tag. In a dense pattern their lengths
//! are as good as random, so a loop that branches on each byte is mispredicted on most of them.
//! Eight bytes at a time are therefore turned into cells without a branch, by [`plain_group`].
//! That works when each count has one digit. A group with anything else in it is read item by item,
//! for as long as longer counts keep coming: by [`plain_item`], which does not branch on the digits
//! either, or else, as for the end of a row or a mistake, by [`Items`].

use crate::format::draft::Draft;
use crate::format::planes::Planes;
use crate::format::text::{lines, quoted_symbol, split_line, trim, trim_start};
use crate::format::{FormatError, Warning};
use crate::rule::{State, States};

const GROUP: usize = 8;

// What a byte adds to the row depends on itself and the byte before. It is the AND of their
// entries in two tables, and has these fields.
/// The number of cells.
const LENGTH: u32 = 0xFF;
/// The byte is not a plain tag, a digit from 1 to 9 or a blank.
const UNUSUAL: u32 = 1 << 8;
/// The byte follows a digit and is not a plain tag.
const LONG_COUNT: u32 = 1 << 9;
/// From here up, one bit for each live cell.
const CELLS_SHIFT: u32 = 16;

/// Each byte as the one before another: a digit is its count, and anything else counts 1.
const AS_COUNT: [u32; 256] = {
    let mut table = [1 << CELLS_SHIFT | UNUSUAL | 1; 256];
    let mut count = 1;
    while count <= 9 {
        table[b'0' as usize + count as usize] =
            ((1 << count) - 1) << CELLS_SHIFT | LONG_COUNT | UNUSUAL | count;
        count += 1;
    }
    table
};

/// Each byte as a tag: the fields of the count that it takes up.
const AS_TAG: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'b' | b'.' => LENGTH,
            b'o' | b'A' => u32::MAX << CELLS_SHIFT | LENGTH,
            b'1'..=b'9' | b'\n' | b'\r' | b' ' => LONG_COUNT,
            _ => UNUSUAL,
        };
        byte += 1;
    }
    table
};

/// The cells of a group that starts with an item, and their number, which is at most 36. A final
/// digit is left for the next group.
#[inline(always)]
fn plain_group(group: &[u8; GROUP]) -> Option<(u64, u32)> {
    let (mut cells, mut sum) = (0_u64, 0_u32);
    for at in (0..GROUP).rev() {
        let before = if at == 0 { b' ' } else { group[at - 1] };
        let entry = AS_COUNT[usize::from(before)] & AS_TAG[usize::from(group[at])];
        // The shift takes only the low bits of the entry, which are its length.
        cells = cells.wrapping_shl(entry) | u64::from(entry >> CELLS_SHIFT);
        sum = sum.wrapping_add(entry);
    }
    let flags = sum & !LENGTH & ((1 << CELLS_SHIFT) - 1);
    (flags == 0).then_some((cells, sum & LENGTH))
}

/// If these bytes start with `b` or `o` after up to three digits: whether the cells are alive,
/// their number, and the bytes that the item takes.
#[inline(always)]
fn plain_item(bytes: [u8; 4]) -> Option<(bool, u64, usize)> {
    const EACH: u32 = 0x0101_0101;
    let values = u32::from_le_bytes(bytes) ^ (EACH * u32::from(b'0'));
    // A byte's top bit is set if its value is over 9. Carries only reach later bytes.
    let not_digits = (values.wrapping_add(EACH * (0x7F - 9)) | values) & (EACH * 0x80);
    let digits = not_digits.trailing_zeros() / 8;
    let tag = *bytes.get(digits as usize)?;
    let [_, hundreds, tens, ones] = values.unbounded_shl(32 - 8 * digits).to_le_bytes();
    let count = u64::from(hundreds) * 100 + u64::from(tens) * 10 + u64::from(ones);
    let count = count + u64::from(digits == 0);
    (count != 0 && matches!(tag, b'b' | b'o')).then_some((tag == b'o', count, digits as usize + 1))
}

/// Reads the body that starts `text`, and gives what follows its `!`, if it has one.
pub(super) fn read<'a>(
    mut text: &'a [u8],
    planes: &mut Planes,
    draft: &mut Draft<'a>,
) -> Result<Option<&'a [u8]>, FormatError> {
    let capitals = draft.spelling.states == States::Two && is_in_capitals(text);
    if capitals {
        draft.warn(Warning::Capitals);
    }
    let mut items = Items { capitals, draft };
    loop {
        items.draft.budget.yield_point()?;
        while let Some(group) = text.first_chunk()
            && let Some((cells, length)) = plain_group(group)
        {
            planes.live.push_bits(cells, length)?;
            text = &text[GROUP - usize::from(group[GROUP - 1].is_ascii_digit())..];
        }
        let mut items_left = GROUP;
        while items_left > 0 {
            items_left -= 1;
            if let Some((alive, count, size)) = text.first_chunk().copied().and_then(plain_item) {
                planes.live.push_run(alive, count)?;
                text = &text[size..];
                items_left = std::hint::select_unpredictable(count > 9, GROUP, items_left);
                continue;
            }
            match text {
                [] => return Ok(None),
                [b'!', tail @ ..] => return Ok(Some(tail)),
                _ => text = items.read_one(text, planes)?,
            }
        }
    }
}

/// Whether the body has `O`, and no tags but `B` and `O`.
fn is_in_capitals(text: &[u8]) -> bool {
    let is_expected = |byte: &u8| b"0123456789BO$".contains(byte) || byte.is_ascii_whitespace();
    let end = text
        .iter()
        .position(|byte| !is_expected(byte))
        .unwrap_or(text.len());
    text.get(end).is_none_or(|&byte| byte == b'!') && text[..end].contains(&b'O')
}

/// Reads items of every kind, one at a time.
struct Items<'a, 'd> {
    capitals: bool,
    draft: &'d mut Draft<'a>,
}

impl<'a> Items<'a, '_> {
    /// Reads the item, comment or blank that starts `item`, and gives the rest.
    #[inline]
    fn read_one(&mut self, item: &'a [u8], planes: &mut Planes) -> Result<&'a [u8], FormatError> {
        let (mut count, mut text) = (None::<u64>, item);
        loop {
            text = match text {
                [digit @ b'0'..=b'9', rest @ ..] => {
                    let tens = count.unwrap_or(0).saturating_mul(10);
                    count = Some(tens.saturating_add((digit - b'0').into()));
                    rest
                }
                [..=b' ' | 0x80.., ..] if trim_start(text).len() < text.len() => trim_start(text),
                _ => break,
            };
        }
        let length = count.unwrap_or(1);
        let (state, rest) = match text {
            _ if length == 0 => {
                return Err(self.draft.error(trim_start(item), "a count cannot be 0"));
            }
            [b'b' | b'.', rest @ ..] => (State::EMPTY, rest),
            [b'o' | b'A', rest @ ..] => (State::ALIVE, rest),
            [b'$', rest @ ..] => {
                planes.live.end_rows(length)?;
                return Ok(rest);
            }
            [] | [b'!' | b'#' | b'[', ..] if count.is_none() => return self.read_remark(text),
            // A count before the end skips cells or rows that are empty anyway.
            [] => return Ok(text),
            [b'!', ..] => {
                self.draft.warn(Warning::CountAtEnd);
                return Ok(text);
            }
            _ => self.read_state(text)?,
        };
        planes.push_run(state, length)?;
        Ok(rest)
    }

    /// Reads a tag other than those of two states.
    fn read_state(&mut self, text: &'a [u8]) -> Result<(State, &'a [u8]), FormatError> {
        let (state, rest) = match *text {
            [b'B', ref rest @ ..] if self.capitals => return Ok((State::EMPTY, rest)),
            [b'O', ref rest @ ..] if self.capitals => return Ok((State::ALIVE, rest)),
            [letter @ b'A'..=b'X', ref rest @ ..] => (u32::from(letter - b'A') + 1, rest),
            [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ref rest @ ..] => (
                u32::from(prefix - b'p' + 1) * 24 + u32::from(letter - b'A') + 1,
                rest,
            ),
            // Old files mark some of their live cells with these.
            [b'p'..=b'z', ref rest @ ..] => return Ok((State::ALIVE, rest)),
            _ => return Err(self.unexpected(text)),
        };
        Ok((self.draft.state(state, text)?, rest))
    }

    /// Keeps a comment line or a LifeViewer script, if one starts `text`.
    #[cold]
    fn read_remark(&mut self, text: &'a [u8]) -> Result<&'a [u8], FormatError> {
        match text {
            [b'#', ..] => {
                let (line, rest) = split_line(text);
                // Cells after a stray `#` must not vanish into a comment.
                if !self.draft.starts_line(text)
                    && !matches!(line, [_] | [_, b' ', ..] | [_, b'C', b' ', ..])
                {
                    return Err(self.unexpected(text));
                }
                self.draft.hash_comment(line);
                Ok(rest)
            }
            [b'[', b'[', ..] => {
                let end = memchr::memmem::find(text, b"]]")
                    .ok_or_else(|| self.draft.error(text, "this script has no closing ]]"))?;
                let (script, rest) = text.split_at(end + 2);
                lines(script).for_each(|line| self.draft.comment(trim(line)));
                Ok(rest)
            }
            [b'[', ..] => Err(self.unexpected(text)),
            _ => Ok(text),
        }
    }

    fn unexpected(&self, text: &[u8]) -> FormatError {
        let cause = format!(
            "unexpected {} in RLE, which has counts, b (dead), o (alive), $ and !",
            quoted_symbol(text)
        );
        self.draft.error(text, cause)
    }
}

/// Whether a line could be the start of a body, and is neither words nor a picture.
pub(in crate::format) fn is_body(line: &[u8]) -> bool {
    const ENOUGH: usize = 256;
    let start = &line[..line.len().min(ENOUGH)];
    let end = start.iter().position(|&byte| byte == b'!');
    let items = &start[..end.unwrap_or(start.len())];
    let has_any = |bytes: &[u8]| items.iter().any(|byte| bytes.contains(byte));
    let is_item =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'.' | b' ' | b'\t');
    let is_state = |byte: &u8| matches!(byte, b'A'..=b'X' | b'p'..=b'z');
    if items.iter().all(is_item) {
        has_any(b"b$") || has_any(b"o") && (end.is_some() || has_any(b"123456789"))
    } else {
        items.iter().all(|byte| is_item(byte) || is_state(byte))
            && (has_any(b"$")
                || end.is_some()
                    && !has_any(b" ")
                    && (has_any(b".123456789") || items.iter().all(|byte| b"ABO".contains(byte))))
    }
}

/// As `is_body`, among prose, where a word such as "bob" could be mistaken for cells.
pub(super) fn is_surely_body(line: &[u8]) -> bool {
    is_body(line) && memchr::memchr2(b'$', b'!', line).is_some()
}
