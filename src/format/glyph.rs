//! The characters that people draw cells with, in plaintext and in JSON.

/// Whether the character is a live or a dead cell, if it is a cell at all. A blank is a dead cell
/// only in a picture that has no other, which is for the caller to find out.
#[inline]
pub(crate) fn glyph_state(glyph: char) -> Option<bool> {
    match glyph {
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '1' | '@' | '+' => Some(true),
        '█' | '■' | '●' | '▓' | '◼' | '⬛' => Some(true),
        '.' | '0' | 'b' | '-' | '_' | ' ' | '\u{a0}' => Some(false),
        '·' | '□' | '○' | '░' | '◻' | '⬜' => Some(false),
        _ => None,
    }
}
