//! The memory that a library may take, since a few bytes of a file can describe a large pattern.

use super::Entry;
use crate::grid::LimitError;
use crate::pattern::CellSet;
use crate::sys::default_memory_limit;

/// What an entry takes besides its cells, generously, counting what is noted on the way to it.
const ENTRY_BYTES: usize = 2048;

/// The bytes that are left.
pub(super) struct Room(usize);

impl Room {
    /// Half of the limit, because an entry is measured only when it has been made.
    fn whole() -> usize {
        default_memory_limit() / 2
    }

    pub(super) fn new() -> Self {
        Self(Self::whole())
    }

    /// Fails if there could not be room for so many entries, however small.
    pub(super) fn check_count(entries: usize) -> Result<(), LimitError> {
        Self::new().take_bytes(entries.saturating_mul(ENTRY_BYTES))
    }

    pub(super) fn take(&mut self, entry: &Entry) -> Result<(), LimitError> {
        self.take_bytes(ENTRY_BYTES + CellSet::memory_use([entry.pattern().cells()]))
    }

    fn take_bytes(&mut self, bytes: usize) -> Result<(), LimitError> {
        let limit = Self::whole();
        self.0 = (self.0.checked_sub(bytes)).ok_or(LimitError::Memory { limit })?;
        Ok(())
    }
}
