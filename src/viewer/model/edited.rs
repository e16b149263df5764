//! The outcome of an edit, with the memory that it takes and frees.

use crate::viewer::timeline::Snapshot;
use crate::{Budget, Pattern, StepError};

/// The pattern on show after an edit.
pub struct Edited {
    pub(super) after: Snapshot,
    /// The bytes of the pattern before that this one does not share.
    pub(super) bytes_freed: usize,
}

impl Edited {
    /// Takes time in proportion to the change.
    pub fn new(before: &Snapshot, pattern: Pattern) -> Self {
        let (mut freed, mut added) = (0, 0);
        for (old, new) in before
            .pattern
            .map()
            .sets()
            .into_iter()
            .zip(pattern.map().sets())
        {
            freed += old.memory_beyond(new);
            added += new.memory_beyond(old);
        }
        let bytes_freed = freed.min(before.bytes);
        let bytes = before.bytes - bytes_freed + added;
        let after = Snapshot { pattern, bytes };
        Self { after, bytes_freed }
    }

    /// `None` if the pattern is as it was. Finding that out may walk over all of it.
    pub fn if_changed(
        before: &Snapshot,
        pattern: Pattern,
        budget: &Budget,
    ) -> Result<Option<Self>, StepError> {
        let old = &before.pattern;
        let is_same = pattern.runs_like(old)
            && pattern.info() == old.info()
            && pattern.map().try_eq(old.map(), budget)?;
        Ok((!is_same).then(|| Self::new(before, pattern)))
    }

    pub fn pattern(&self) -> &Pattern {
        &self.after.pattern
    }

    pub fn bytes(&self) -> usize {
        self.after.bytes
    }
}
