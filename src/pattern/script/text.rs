//! How any text is written between a script's quotes, and read again.
//!
//! LifeViewer has `\n` for a new line, `##` for a `#`, and variables such as `#N`, but no other
//! escape. A letter that it would act on is therefore written as a rare twin, which looks the same
//! there, and which we read as the letter again.

use super::word::is_blank;

/// Each letter that a script cannot always hold, and its twin.
const TWINS: [(char, char); 5] = [
    ('"', '\u{2ba}'),
    ('{', '\u{2774}'),
    ('}', '\u{2775}'),
    ('#', '\u{2317}'),
    ('\\', '\u{29f5}'),
];

/// The variables that count something. LifeViewer fills these in even after `##`.
const COUNTERS: &str = "GHIJP";

/// The letter as it comes back from a file.
pub(crate) fn held(letter: char) -> char {
    match letter {
        '\n' => letter,
        '\u{a0}' | '\u{2028}' | '\u{2029}' => ' ',
        _ if letter.is_control() => ' ',
        _ => (TWINS.iter().find(|pair| pair.1 == letter)).map_or(letter, |pair| pair.0),
    }
}

fn twin(letter: char) -> char {
    (TWINS.iter().find(|pair| pair.0 == letter)).map_or(letter, |pair| pair.1)
}

/// The text as one word of a script. A `#` stays a variable only before one of `variables`.
pub(crate) fn quoted(text: &str, variables: &str) -> String {
    // After a blank, the opening quote would be a whole text.
    let is_leading_blank = |letter: &char| letter.is_whitespace() && *letter != '\n';
    let mut letters = (text.chars().map(held).skip_while(is_leading_blank)).peekable();
    let mut word = String::from('"');
    while let Some(letter) = letters.next() {
        match (letter, letters.peek().copied()) {
            ('\n', _) => word.push_str("\\n"),
            ('#', Some(next)) if variables.contains(next) => word.push('#'),
            ('#', Some(next)) if COUNTERS.contains(next) => word.push(twin(letter)),
            ('#', _) => word.push_str("##"),
            ('"', Some(next)) if is_blank(next) && next != '\n' => word.push(twin(letter)),
            ('\\', Some('n')) | ('{' | '}', _) => word.push(twin(letter)),
            _ => word.push(letter),
        }
    }
    word + "\""
}

/// What stands between the quotes of a text, as it is shown. `variable` gives the value of the
/// letter after a `#`, and where it gives none the two stay as they are.
#[cfg(feature = "viewer")]
pub(crate) fn shown(written: &str, mut variable: impl FnMut(char) -> Option<String>) -> String {
    let (mut letters, mut text) = (written.chars().peekable(), String::new());
    while let Some(letter) = letters.next() {
        let meaning = match (letter, letters.peek()) {
            ('\\', Some('n')) => Some("\n".into()),
            ('#', Some('#')) => Some("#".into()),
            ('#', Some(&name)) => variable(name),
            _ => None,
        };
        match meaning {
            Some(meaning) => {
                letters.next();
                text += &meaning;
            }
            None if matches!(letter, '{' | '}' | '\n') => text.push(' '),
            None => text.push(held(letter)),
        }
    }
    text
}
