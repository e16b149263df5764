//! Strings as JSON writes them, in quotes.

/// The text in quotes.
pub(in crate::library) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The length of the string that starts `text`, counting both quotes, or `None` if it has no end.
#[inline]
pub(super) fn length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(b'"', b'\\', text.get(at..)?)?;
        if text[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// Adds what stands between the quotes of a string to `text`, with its escapes undone. This fails
/// only for half of a surrogate pair.
pub(super) fn unescape(mut contents: &str, text: &mut String) -> serde_json::Result<()> {
    // serde_json makes two copies of what it is given, so a long string goes in pieces.
    while !contents.is_empty() {
        let (piece, rest) = contents.split_at(end_of_piece(contents));
        text.push_str(&serde_json::from_str::<String>(&format!("\"{piece}\""))?);
        contents = rest;
    }
    Ok(())
}

/// A place to cut the contents that is within no character, escape or surrogate pair.
fn end_of_piece(contents: &str) -> usize {
    const PIECE: usize = 1 << 16;
    let bytes = contents.as_bytes();
    let mut at = 0;
    while at < PIECE.min(bytes.len()) {
        at += match bytes[at..] {
            [
                b'\\',
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                ..,
            ] => 12,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    contents.ceil_char_boundary(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_string_is_unescaped_wherever_its_pieces_are_cut() {
        let (written, meant) = (r"\\\ud83d\ude00é\n\u25a0", "\\😀é\n■");
        for indentation in 0..written.len() {
            let margin = " ".repeat(indentation);
            let mut text = String::new();
            unescape(&(margin.clone() + &written.repeat(6000)), &mut text).unwrap();
            assert!(text == margin + &meant.repeat(6000));
        }
    }
}
