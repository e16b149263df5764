//! Lines, words and numbers in UTF-8, which the readers take as bytes for speed.

use std::borrow::Cow;

pub(super) const NO_BREAK_SPACE: &str = "\u{a0}";

/// Blanks that copying from a web page brings along: no-break, zero-width, and byte-order mark.
const WIDE_BLANKS: [&str; 3] = [NO_BREAK_SPACE, "\u{200b}", "\u{feff}"];

/// A piece of text may have been cut in the middle of a character.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Where the first bytes were that could not be read as text.
pub(super) fn find_unreadable(text: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, "\u{fffd}".as_bytes())
}

/// The text on one line, with nothing in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let shown = |symbol: char| match symbol {
        '\t' => symbol,
        '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(shown).collect()
}

/// The start of the text, quoted for a message.
pub(super) fn quoted(text: &[u8]) -> String {
    const MOST_CHARACTERS: usize = 40;
    let start = decode(&text[..text.len().min(4 * MOST_CHARACTERS + 4)]);
    match start.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{:?}…", &start[..cut]),
        None => format!("{start:?}"),
    }
}

/// The first character of the text, quoted for a message.
pub(super) fn quoted_symbol(text: &[u8]) -> String {
    match split_symbol(text) {
        Some((symbol, _)) => format!("{symbol:?}"),
        None => "the end".into(),
    }
}

#[inline]
pub(super) fn trim_start(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        if text.first().is_none_or(u8::is_ascii) {
            return text;
        }
        match WIDE_BLANKS
            .iter()
            .find_map(|blank| text.strip_prefix(blank.as_bytes()))
        {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

pub(super) fn trim_end(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_end();
        if text.last().is_none_or(u8::is_ascii) {
            return text;
        }
        match WIDE_BLANKS
            .iter()
            .find_map(|blank| text.strip_suffix(blank.as_bytes()))
        {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

pub(super) fn trim(text: &[u8]) -> &[u8] {
    trim_end(trim_start(text))
}

/// What lies within a Markdown fence or a forum's code tags, or else all of the text. Its lines
/// keep their numbers, unless blank ones came first.
pub(crate) fn unfenced(text: &[u8]) -> &[u8] {
    let whole = trim(text);
    let markdown = || {
        let inner = whole.strip_prefix(b"```")?.strip_suffix(b"```")?;
        Some(&inner[memchr::memchr2(b'\n', b'\r', inner)?..])
    };
    let forum = || whole.strip_prefix(b"[code]")?.strip_suffix(b"[/code]");
    markdown().or_else(forum).unwrap_or(text)
}

/// What follows `prefix`, which may be in any case.
pub(super) fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start
        .eq_ignore_ascii_case(prefix.as_bytes())
        .then_some(rest)
}

/// What follows the keyword, trimmed, unless the keyword is only the start of a longer word.
pub(super) fn after_keyword<'a>(text: &'a [u8], keyword: &str) -> Option<&'a [u8]> {
    after(text, keyword)
        .filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
        .map(trim)
}

/// The longest start whose bytes all pass the test, and the rest.
pub(super) fn split_while(text: &[u8], test: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(
        text.iter()
            .position(|&byte| !test(byte))
            .unwrap_or(text.len()),
    )
}

/// The first line, and what follows its LF, CRLF or CR.
pub(super) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    let ending = if rest.starts_with(b"\r\n") {
        2
    } else {
        rest.len().min(1)
    };
    (line, &rest[ending..])
}

pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = split_line(text);
        text = rest;
        Some(line)
    })
}

/// The lines that are not blank, trimmed.
pub(super) fn filled_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = split_line(trim_start(text));
        text = rest;
        (!line.is_empty()).then(|| trim_end(line))
    })
}

/// Where `part`, a slice of `whole`, starts in it.
pub(super) fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    let offset = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    offset.min(whole.len())
}

/// The offset that follows each LF, CRLF or CR.
pub(super) fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&at| !text[at..].starts_with(b"\r\n"))
        .map(|at| at + 1)
}

/// The first character, and what follows it.
#[inline]
pub(super) fn split_symbol(text: &[u8]) -> Option<(char, &[u8])> {
    let (&first, rest) = text.split_first()?;
    if first.is_ascii() {
        return Some((first.into(), rest));
    }
    let start = text[..text.len().min(4)].utf8_chunks().next()?;
    match start.valid().chars().next() {
        Some(symbol) => Some((symbol, &text[symbol.len_utf8()..])),
        None => Some((char::REPLACEMENT_CHARACTER, rest)),
    }
}

pub(super) fn symbols(mut text: &[u8]) -> impl Iterator<Item = char> + Clone {
    std::iter::from_fn(move || {
        let (symbol, rest) = split_symbol(text)?;
        text = rest;
        Some(symbol)
    })
}

/// A whole number with an optional sign, and what follows it. Its size stops at 2^100,
/// which is past every limit.
pub(super) fn split_integer(text: &[u8]) -> Option<(i128, &[u8])> {
    let (sign, text) = match text {
        [b'-', rest @ ..] => (-1, rest),
        // The typographic minus sign.
        [0xE2, 0x88, 0x92, rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, text),
    };
    let (digits, rest) = split_while(text, |byte| byte.is_ascii_digit());
    let size = digits.iter().fold(0_i128, |size, digit| {
        (size * 10 + i128::from(digit - b'0')).min(1 << 100)
    });
    (!digits.is_empty()).then_some((sign * size, rest))
}

/// Two whole numbers with blanks or a comma between them, and what follows them.
pub(super) fn split_pair(text: &[u8]) -> Option<((i128, i128), &[u8])> {
    let (x, rest) = split_integer(text)?;
    let rest = trim_start(rest);
    let (y, rest) = split_integer(trim_start(rest.strip_prefix(b",").unwrap_or(rest)))?;
    Some(((x, y), rest))
}

/// Two whole numbers and nothing else.
pub(super) fn pair(text: &[u8]) -> Option<(i128, i128)> {
    split_pair(text).and_then(|(pair, rest)| rest.is_empty().then_some(pair))
}
