//! The cells that are worked on at once.

pub(in crate::engine) const LANES: usize = 16;

/// `LANES` items from this place on.
#[inline(always)]
pub(in crate::engine) fn lanes<T: Copy>(items: &[T], at: usize) -> [T; LANES] {
    let part = items[at..at + LANES].first_chunk();
    *part.expect("the part is that long")
}
