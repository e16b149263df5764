//! Finding entries by name, by words, and by near misses.

use super::read::without_extension;
use super::spelling::{essence_of, folded};
use super::{Entry, Library, LibraryError};

const MOST_SUGGESTIONS: usize = 3;

impl Library {
    /// The entry with this name or alias, or else from a file of this name. Letter case, spaces,
    /// punctuation and the encoding of accents make no difference, unless they are all that tells
    /// two entries apart.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let (spelling, essence) = (folded(name), essence_of(name));
        let first =
            |matches: &dyn Fn(&Entry) -> bool| self.entries.iter().find(|entry| matches(entry));
        first(&|entry| entry.name() == name)
            .or_else(|| first(&|entry| folded(entry.name()) == spelling))
            .or_else(|| first(&|entry| essence_of(entry.name()) == essence))
            .or_else(|| first(&|entry| entry.names().any(|name| essence_of(name) == essence)))
            .or_else(|| first(&|entry| entry.own_file().is_some_and(|it| is_file(it, &essence))))
    }

    /// As [`find`](Self::find), but the error suggests close names, or says why the entry could
    /// not be loaded.
    pub fn require(&self, name: &str) -> Result<&Entry, LibraryError> {
        self.find(name).ok_or_else(|| {
            let essence = essence_of(name);
            let mut entries = self.skipped.remarks.iter();
            let mut files = self.unread.remarks.iter();
            let entry = entries.find(|remark| essence_of(&remark.subject) == essence);
            match entry.or_else(|| files.find(|remark| is_file(&remark.subject, &essence))) {
                Some(skipped) => LibraryError::Skipped {
                    name: skipped.subject.clone(),
                    cause: skipped.cause.clone(),
                },
                None => LibraryError::UnknownName {
                    name: name.into(),
                    suggestions: self.close_names(&essence),
                },
            }
        })
    }

    /// The entries that have every word of the query in their name, aliases, file name, category,
    /// author or description. Matches in the name come first. An empty query gives all entries, in
    /// order.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        let query = folded(query);
        let rank = |entry: &Entry| {
            if query.is_empty() {
                return Some(0);
            }
            let names = Vec::from_iter(entry.names().map(folded));
            let mut missing = Vec::from_iter(query.split(' '));
            if names.contains(&query) {
                return Some(0);
            }
            if names.iter().any(|name| name.starts_with(&query)) {
                return Some(1);
            }
            missing.retain(|word| !names.iter().any(|name| has_word(name, word)));
            if missing.is_empty() {
                return Some(2);
            }
            missing.retain(|word| {
                !entry
                    .file_name_for(word)
                    .is_some_and(|it| has_word(&it, word))
            });
            if missing.is_empty() {
                return Some(3);
            }
            let about = [entry.category(), entry.author(), entry.description()];
            let about = folded(&Vec::from_iter(about.into_iter().flatten()).join(" "));
            missing.iter().all(|word| about.contains(word)).then_some(4)
        };
        let mut found: Vec<_> = (self.entries.iter())
            .filter_map(|entry| Some((rank(entry)?, entry)))
            .collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, entry)| entry).collect()
    }

    fn close_names(&self, wanted: &str) -> Vec<String> {
        let tolerance = wanted.chars().count().div_ceil(4).min(4);
        let distance = |name: &str| {
            let name = essence_of(name);
            // Lengths are compared first because the edit distance takes quadratic time.
            let comparable = name.len().abs_diff(wanted.len()) <= 4 * tolerance && name.len() < 200;
            if comparable
                && let edits = strsim::osa_distance(&name, wanted)
                && edits <= tolerance
            {
                return Some(edits);
            }
            let is_part = wanted.len() >= 3 && name.contains(wanted);
            is_part.then_some(tolerance + 1)
        };
        let mut close: Vec<_> = (self.entries.iter())
            .filter_map(|entry| Some((entry.names().filter_map(distance).min()?, entry.name())))
            .collect();
        close.sort_by_key(|&(distance, name)| (distance, name.len()));
        let closest = close.into_iter().take(MOST_SUGGESTIONS);
        closest.map(|(_, name)| name.into()).collect()
    }
}

impl Entry {
    /// Whether every word of the query is in its name, an alias or its file's name, as for
    /// [`Library::search`], but with no number cut short: `p5` is in `p5bumper`, and not in `p50`.
    pub(crate) fn is_called(&self, query: &str) -> bool {
        folded(query).split(' ').all(|word| {
            let mut names = self.names().map(folded).chain(self.file_name_for(word));
            names.any(|name| has_whole_numbers(&name, word) || runs_on(&name, word))
        })
    }

    /// The name of a file that holds no other pattern.
    pub(crate) fn own_file(&self) -> Option<&str> {
        self.file_name.as_deref().filter(|_| !self.has_siblings)
    }

    /// The folded name of its file. It has its extension only for a word with a dot, or else
    /// "life" and "cells" would find every file that ends so.
    fn file_name_for(&self, word: &str) -> Option<String> {
        let name = self.file_name.as_deref()?;
        Some(folded(match word.contains('.') {
            true => name,
            false => without_extension(name),
        }))
    }
}

/// Whether this is the essence of the file's name, with or without its extension.
fn is_file(file_name: &str, essence: &str) -> bool {
    [file_name, without_extension(file_name)]
        .map(essence_of)
        .iter()
        .any(|it| it == essence)
}

/// `name` and `word` are folded, here and below.
fn has_word(name: &str, word: &str) -> bool {
    name.contains(word) || runs_on(name, word)
}

fn has_whole_numbers(name: &str, word: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let has_digit = word.contains(is_digit);
    name.match_indices(word).any(|(at, _)| {
        let is_cut_before = has_digit && name[..at].ends_with(is_digit);
        let is_cut_after =
            word.ends_with(is_digit) && name[at + word.len()..].starts_with(is_digit);
        !is_cut_before && !is_cut_after
    })
}

/// Whether the word is some words of the name run together, as `p5bumper` is of `the p5 bumper`.
/// The last of them may be cut short, unless it is a number.
fn runs_on(name: &str, word: &str) -> bool {
    let is_filler = |letter: &char| " '’".contains(*letter);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let later_starts = name.match_indices(' ').map(|(at, _)| at + 1);
    std::iter::once(0).chain(later_starts).any(|start| {
        let mut rest = name[start..].chars();
        let mut letters = rest.by_ref().filter(|letter| !is_filler(letter));
        let mut wanted = word.chars().filter(|letter| !is_filler(letter)).peekable();
        wanted.peek().is_some()
            && wanted.all(|letter| letters.next() == Some(letter))
            && !(word.ends_with(is_digit) && rest.as_str().starts_with(is_digit))
    })
}
