//! The set of tiles that the next pass must compute.
//!
//! It is a bitmap over tile numbers, so waking a tile twice is free and tiles come out in memory
//! order. A second bitmap marks the stretches that have a bit set, so that sleeping tiles cost
//! nothing to skip.

use crate::pattern::columns_of;

const WORDS_PER_STRETCH: usize = 16;

/// 64 consecutive tiles, some of them awake.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) first: u32,
    pub(super) awake: u64,
}

impl Group {
    #[inline(always)]
    pub(super) fn tiles(self) -> impl Iterator<Item = u32> {
        let Self { first, mut awake } = self;
        // A range of known length lets a vector take them all at once.
        (0..awake.count_ones()).map(move |_| {
            let tile = first + awake.trailing_zeros();
            awake &= awake - 1;
            tile
        })
    }
}

#[derive(Default)]
pub(super) struct WakeSet {
    words: Vec<u64>,
    stretches: Vec<u64>,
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
    pub(super) fn wake(&mut self, tile: u32) {
        self.wake_group(Group {
            first: tile / 64 * 64,
            awake: 1 << (tile % 64),
        });
    }

    #[inline(always)]
    pub(super) fn wake_group(&mut self, Group { first, awake }: Group) {
        let word = first as usize / 64;
        let stretch = word / WORDS_PER_STRETCH;
        self.words[word] |= awake;
        self.stretches[stretch / 64] |= u64::from(awake != 0) << (stretch % 64);
    }

    pub(super) fn contains(&self, tile: usize) -> bool {
        self.words[tile / 64] >> (tile % 64) & 1 == 1
    }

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

    /// The stretches that have a tile.
    fn marked(&self) -> impl Iterator<Item = usize> {
        let marks = self.stretches.iter().enumerate();
        marks.flat_map(|(place, &marks)| {
            columns_of(marks).map(move |mark| place * 64 + mark as usize)
        })
    }

    fn groups(&self) -> impl Iterator<Item = Group> {
        let words = (self.marked())
            .flat_map(|stretch| stretch * WORDS_PER_STRETCH..(stretch + 1) * WORDS_PER_STRETCH);
        words.map(|word| Group {
            first: word as u32 * 64,
            awake: self.words[word],
        })
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = u32> {
        self.groups().flat_map(Group::tiles)
    }

    /// Adds every tile of `other`, which is no larger.
    pub(super) fn include(&mut self, other: &Self) {
        other.groups().for_each(|group| self.wake_group(group));
    }

    /// Moves every tile of `other`, which is no larger, into this set.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        other.drain(|group| self.wake_group(group));
    }
}
