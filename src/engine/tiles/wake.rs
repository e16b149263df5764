//! The set of tiles that the next pass must compute.
//!
//! It is a bitmap over tile numbers, so waking a tile twice is free and tiles come out in memory
//! order. A second bitmap marks the stretches that may have a bit set, so that sleeping tiles cost
//! nothing to skip.

const WORDS_PER_STRETCH: usize = 16;

/// 64 consecutive tiles, some of them awake.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) first: u32,
    pub(super) awake: u64,
}

#[derive(Default)]
pub(super) struct WakeSet {
    words: Vec<u64>,
    stretches: Vec<u64>,
}

/// A `WakeSet` borrowed as slices, which lets a hot loop keep their addresses in registers.
pub(super) struct Waker<'a> {
    words: &'a mut [u64],
    stretches: &'a mut [u64],
}

impl Waker<'_> {
    /// It has no branch, since whether a tile changed is hard to predict.
    #[inline(always)]
    pub(super) fn wake_if(&mut self, tile: u32, wake: bool) {
        let word = tile as usize / 64;
        let stretch = word / WORDS_PER_STRETCH;
        self.words[word] |= u64::from(wake) << (tile % 64);
        self.stretches[stretch / 64] |= 1 << (stretch % 64);
    }
}

impl WakeSet {
    pub(super) fn make_room(&mut self, tiles: usize) {
        if self.words.len() * 64 < tiles {
            let stretches = tiles.div_ceil(64 * WORDS_PER_STRETCH);
            self.words.resize(stretches * WORDS_PER_STRETCH, 0);
            self.stretches.resize(stretches.div_ceil(64), 0);
        }
    }

    #[inline(always)]
    pub(super) fn waker(&mut self) -> Waker<'_> {
        Waker {
            words: &mut self.words,
            stretches: &mut self.stretches,
        }
    }

    pub(super) fn wake(&mut self, tile: u32) {
        self.waker().wake_if(tile, true);
    }

    pub(super) fn contains(&self, tile: usize) -> bool {
        self.words[tile / 64] >> (tile % 64) & 1 == 1
    }

    /// True promises that no tile is awake.
    pub(super) fn is_clear(&self) -> bool {
        self.stretches.iter().all(|&marks| marks == 0)
    }

    /// Empties the set, in ascending order.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut visit: impl FnMut(Group)) {
        for (place, marks) in self.stretches.iter_mut().enumerate() {
            while *marks != 0 {
                let start = (place * 64 + marks.trailing_zeros() as usize) * WORDS_PER_STRETCH;
                *marks &= *marks - 1;
                for (word, bits) in (start..).zip(&mut self.words[start..start + WORDS_PER_STRETCH])
                {
                    if *bits != 0 {
                        visit(Group {
                            first: word as u32 * 64,
                            awake: std::mem::take(bits),
                        });
                    }
                }
            }
        }
    }

    /// Moves every tile of `other`, which is no larger, into this set.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        self.stretches
            .iter_mut()
            .zip(&other.stretches)
            .for_each(|(ours, theirs)| *ours |= theirs);
        other.drain(|group| self.words[group.first as usize / 64] |= group.awake);
    }
}
