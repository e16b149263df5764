//! What the browser has to offer: memory, and one core.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use super::page;

/// The memory that cells and caches may use unless told otherwise, in bytes.
pub fn default_memory_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| page::ask("memory", "").unwrap_or(256 << 20))
}

pub(crate) fn core_count() -> Option<NonZeroUsize> {
    Some(NonZeroUsize::MIN)
}

/// A number that is different every time.
pub fn entropy() -> u64 {
    page::ask("entropy", "").unwrap_or_default()
}
