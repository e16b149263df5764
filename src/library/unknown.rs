//! The members of a JSON object that mean nothing to us, kept so that they can be saved again.

use super::json::{Member, quoted};
use crate::grid::HashSet;

/// JSON text never holds this character.
const END: char = '\0';

/// Each key in quotes and each value as it was written, with [`END`] after both. One text takes
/// little more memory than the file did, however many members there are.
#[derive(Clone, Debug, Default)]
pub(super) struct UnknownKeys(String);

impl UnknownKeys {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys, in quotes, and their values.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut parts = self.0.split_terminator(END);
        std::iter::from_fn(move || Some((parts.next()?, parts.next()?)))
    }

    /// These members, and then the others whose keys are not among them.
    pub(super) fn union(&self, others: &Self) -> Self {
        let keys: HashSet<&str> = self.iter().map(|(key, _)| key).collect();
        let mut union = self.clone();
        for (key, value) in others.iter().filter(|(key, _)| !keys.contains(key)) {
            union.push(key, value);
        }
        union
    }

    fn push(&mut self, quoted_key: &str, value: &str) {
        for part in [quoted_key, value] {
            self.0.push_str(part);
            self.0.push(END);
        }
    }
}

impl<'a> FromIterator<Member<'a>> for UnknownKeys {
    fn from_iter<I: IntoIterator<Item = Member<'a>>>(members: I) -> Self {
        let mut unknown = Self::default();
        for (key, value) in members {
            unknown.push(&quoted(key), value.raw());
        }
        unknown
    }
}
