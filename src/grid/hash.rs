//! The hashing behind every hash table in the crate.
//!
//! The low bits of an fxhash depend only on the low bits of the key, and hashbrown indexes by
//! them, so cells spaced a power of two apart would all collide. Folding a 128-bit product in
//! `finish` carries the high bits down.

use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type BuildHasher = BuildHasherDefault<FoldedFx>;
pub(crate) type HashMap<K, V> = hashbrown::HashMap<K, V, BuildHasher>;
pub(crate) type HashSet<K> = hashbrown::HashSet<K, BuildHasher>;

/// The memory of a hash table with room for this many entries. It has a power of two of buckets,
/// each with a byte of its own, and fills seven eighths of them.
pub(crate) fn table_bytes<Entry>(entries: usize) -> usize {
    let buckets = (entries.saturating_mul(8) / 7).checked_next_power_of_two();
    buckets.map_or(usize::MAX, |buckets| {
        buckets.saturating_mul(size_of::<Entry>() + 1)
    })
}

#[derive(Default)]
pub(crate) struct FoldedFx(fxhash::FxHasher64);

impl Hasher for FoldedFx {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0.write_u32(word);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.0.write_usize(word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0.finish()) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }
}

/// For tables of cells that are used together with their neighbours.
///
/// The cells of a 4×4 patch get buckets close together, so a large table misses the processor's
/// caches far less often. Two tables need different salts if one is filled in the order of the
/// other, or its entries would arrive crowded into a part of the buckets.
pub(crate) type ByPatch<const SALT: u64> = BuildHasherDefault<PatchHasher<SALT>>;

#[derive(Default)]
pub(crate) struct PatchHasher<const SALT: u64> {
    patch: FoldedFx,
    /// Two bits of each coordinate.
    place: u64,
}

impl<const SALT: u64> Hasher for PatchHasher<SALT> {
    fn write(&mut self, bytes: &[u8]) {
        self.patch.write(bytes);
    }

    #[inline]
    fn write_i64(&mut self, coordinate: i64) {
        self.patch
            .write_u64(((coordinate >> 2) as u64).wrapping_add(SALT));
        self.place = self.place << 2 | (coordinate & 3) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        // Gaps between a patch's buckets keep searches short.
        const SPACING: u64 = 3;
        // hashbrown picks a bucket by the low bits, and tells entries apart by the top seven.
        let offset = (self.place * SPACING) | (self.place << 57);
        self.patch.finish().wrapping_add(offset)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher as _;

    use super::*;

    #[test]
    fn power_of_two_spacings_spread_over_the_buckets() {
        let hasher = BuildHasherDefault::<FoldedFx>::default();
        for shift in 0..48 {
            for (dx, dy) in [(1_i64, 0_i64), (0, 1), (1, 1)] {
                let buckets: HashSet<u64> = (0..4096_i64)
                    .map(|n| hasher.hash_one(((n * dx) << shift, (n * dy) << shift)) % 4096)
                    .collect();
                assert!(buckets.len() > 1200, "2^{shift}: {}", buckets.len());
            }
        }
    }
}
