//! Migrates the scripts of version 1 of our libraries, recovery files and links.
//!
//! There a label's text had the escapes `\"` and `\\`, its `#` and braces were plain letters, its
//! zoom could be any, and the camera counted from the middle of the pattern. A script could also
//! have come from elsewhere unchanged, so a text that those escapes do not explain is left alone.

use super::shift::{Shift, middle_of};
use super::text::quoted;
use super::word::{Kind, end_of_text, is_blank, next_numbers, replace, words_with};
use crate::grid::{Rect, Topology};
use crate::pattern::info::Info;

impl Info {
    /// Migrates the scripts of a pattern with these bounds, on this grid.
    pub(crate) fn migrate_scripts(&mut self, bounds: Option<Rect>, grid: Topology) {
        let end = |text: &str| unescaped(text).map(|it| it.1).or_else(|| end_of_text(text));
        let (mut words, mut changes) = (words_with(&self.comments, end).peekable(), Vec::new());
        while let Some(word) = words.next() {
            if word.is("LABEL") && next_numbers::<3>(&mut words).is_some() {
                words.next_if(|word| word.is("FIXED"));
                if let Some(word) = words.next_if(|word| word.kind == Kind::Text)
                    && let Some((text, _)) = unescaped(word.text)
                {
                    changes.push((word.place, quoted(&text, "")));
                }
            }
        }
        drop(words);
        replace(&mut self.comments, &changes);
        self.mend_zooms();
        self.shift_scripts(Shift {
            camera: middle_of(bounds, grid),
            ..Shift::default()
        });
    }
}

/// The text in the quotes that start `line`, and where they end, if that is at the end of a word.
fn unescaped(line: &str) -> Option<(String, usize)> {
    let (mut letters, mut text) = (line.char_indices().skip(1).peekable(), String::new());
    loop {
        let (at, letter) = letters.next().filter(|&(_, letter)| letter != '\n')?;
        let is_escaped = |&(_, next): &_| letter == '\\' && matches!(next, 'n' | '"' | '\\');
        match letters.next_if(is_escaped) {
            Some((_, 'n')) => text.push('\n'),
            Some((_, escaped)) => text.push(escaped),
            None if letter == '"' => {
                let ends_word = letters.next().is_none_or(|(_, next)| is_blank(next));
                return ends_word.then_some((text, at + 1));
            }
            None => text.push(letter),
        }
    }
}
