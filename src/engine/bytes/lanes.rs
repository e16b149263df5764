//! The cells that are worked on at once.

pub(in crate::engine) const LANES: usize = 16;

/// `LANES` items from this place on.
#[inline(always)]
pub(in crate::engine) fn lanes<T: Copy>(items: &[T], at: usize) -> [T; LANES] {
    let part = items[at..at + LANES].first_chunk();
    *part.expect("the part is that long")
}

/// The lanes are joined in registers, since a processor stalls when it
/// reads a vector that it has just written byte by byte.
#[inline(always)]
pub(super) fn collected(state: impl Fn(usize) -> u8) -> [u8; LANES] {
    let mut halves = [0_u64; 2];
    for lane in 0..LANES {
        halves[lane / 8] |= u64::from(state(lane)) << (lane % 8 * 8);
    }
    bytemuck::cast(halves.map(u64::to_le))
}
