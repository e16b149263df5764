//! Finding entries by name, by words, and by near misses.

use super::{Entry, Library, LibraryError};

const MOST_SUGGESTIONS: usize = 3;

impl Library {
    /// The entry with this name or alias. Letter case, spaces and punctuation make no difference,
    /// unless they are all that tells two entries apart.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let (spelling, essence) = (folded(name), essence_of(name));
        let first =
            |matches: &dyn Fn(&Entry) -> bool| self.entries.iter().find(|entry| matches(entry));
        first(&|entry| entry.name() == name)
            .or_else(|| first(&|entry| folded(entry.name()) == spelling))
            .or_else(|| first(&|entry| essence_of(entry.name()) == essence))
            .or_else(|| first(&|entry| entry.names().any(|name| essence_of(name) == essence)))
    }

    /// As [`find`](Self::find), but the error suggests close names, or says why the entry could
    /// not be loaded.
    pub fn require(&self, name: &str) -> Result<&Entry, LibraryError> {
        self.find(name).ok_or_else(|| {
            let essence = essence_of(name);
            let mut skipped = self.skipped.remarks.iter();
            match skipped.find(|remark| essence_of(&remark.subject) == essence) {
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

    /// The entries that have every word of the query in their name, aliases, category, author or
    /// description. Matches in the name come first. An empty query gives all entries, in order.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        let query = folded(query);
        let has_words = |text: &str| query.split(' ').all(|word| text.contains(word));
        let rank = |entry: &Entry| {
            let names = || entry.names().map(folded);
            if query.is_empty() || names().any(|name| name == query) {
                Some(0)
            } else if names().any(|name| name.starts_with(&query)) {
                Some(1)
            } else if names().any(|name| has_words(&name)) {
                Some(2)
            } else {
                let about = [entry.category(), entry.author(), entry.description()];
                let all: Vec<_> = entry.names().chain(about.into_iter().flatten()).collect();
                has_words(&folded(&all.join(" "))).then_some(3)
            }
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

/// In lower case, with one space for each run of spaces, `-` and `_`.
fn folded(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// In lower case, without what only separates words. Dots and slashes stay, so that the name of
/// a missing file is not taken for the name of an entry.
fn essence_of(name: &str) -> String {
    let is_filler = |letter: &char| letter.is_whitespace() || "-_'’\",()".contains(*letter);
    let letters = name.chars().filter(|letter| !is_filler(letter));
    letters.flat_map(char::to_lowercase).collect()
}
