//! Text that is made fit to show.

use crate::number::counted;

const LONGEST_NAME_SHOWN: usize = 120;

pub fn cells(count: u128) -> String {
    counted(count, "cell")
}

/// A phrase with a capital letter.
pub fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// The start of a text, on as many lines as it has. Laying out all of it could hold up a frame.
pub fn shortened(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A library's name may be any text.
pub fn shown(name: &str) -> String {
    shortened(name, LONGEST_NAME_SHOWN).replace(char::is_control, " ")
}
