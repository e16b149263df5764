//! A hash-consing table that threads share without locks: equal keys get one number.
//!
//! Entries lie in an array in order of creation, so what was made together is cached together. An
//! open-addressed index, at most half full, finds them. An index slot holds an entry's number in
//! its low bits and more of the hash in the rest, so a lookup seldom reads a wrong entry.
//!
//! A thread writes a new entry into numbers it has claimed and then publishes it with one
//! compare-and-swap on the slot. Keys never change after that. Entry 0 is the empty key, and so
//! is any claimed entry that was never used. Growing and compacting need `&mut`, so they happen
//! only between steps.
//!
//! A table may keep a *note* beside each entry: a word for its user, which starts as 0 and is 0
//! again after a compaction.

use std::hint::select_unpredictable;
use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use rayon::ThreadPool;

use super::share::share_out;
use crate::engine::stepper::{Stop, Watch};
use crate::sys::{Pages, Plain, prefetch};

const SLOTS_PER_ENTRY: usize = 2;
const CLAIM: usize = 256;

/// What a thread takes on between two looks at the watch, while the index is rebuilt.
const SLOTS_AT_A_GO: usize = 1 << 17;
const ENTRIES_AT_A_GO: usize = 1 << 12;

pub(super) trait Entry: Plain {
    type Key: Copy + Default + Eq;

    fn hash(key: Self::Key) -> u64;

    /// As `==`, without a branch.
    fn is_same(a: Self::Key, b: Self::Key) -> bool;

    fn key(&self) -> Self::Key;

    fn reset(&self, key: Self::Key);
}

/// The table has no room for another entry.
pub(super) struct Full;

/// Entry numbers that one thread has claimed and not yet used.
#[derive(Clone, Default)]
pub(super) struct Claim(Range<usize>);

/// Keys that one thread is about to look up: fewer than 256.
#[derive(Clone)]
pub(super) struct Questions<K> {
    all: [Question<K>; 256],
    len: u8,
    /// Those whose guess was wrong.
    wrong: [u8; 256],
}

#[derive(Clone, Copy, Default)]
struct Question<K> {
    key: K,
    hash: u64,
    guess: u32,
    /// Where the answer is to go.
    place: u8,
}

impl<K: Copy + Default> Default for Questions<K> {
    fn default() -> Self {
        Self {
            all: [Question::default(); _],
            len: 0,
            wrong: [0; _],
        }
    }
}

#[repr(align(128))]
struct OwnCacheLine(AtomicUsize);

pub(super) struct Table<E> {
    entries: Pages<E>,
    slots: Pages<AtomicU32>,
    notes: Option<Pages<AtomicU64>>,
    claimed: OwnCacheLine,
    /// The slots that `reindex` has yet to clear, and the entries that it has then to enter.
    uncleared: Range<usize>,
    unindexed: Range<usize>,
}

/// A `Table` borrowed as slices, for the length of a step.
pub(super) struct View<'a, E> {
    pub(super) entries: &'a [E],
    pub(super) notes: &'a [AtomicU64],
    slots: &'a [AtomicU32],
    claimed: &'a AtomicUsize,
    number_mask: u32,
}

impl<E: Entry> Table<E> {
    /// Leaves the top bit of a number free, and the very highest numbers.
    pub(super) const MOST_ENTRIES: usize = (1 << 31) - CLAIM;

    pub(super) fn new(capacity: usize, has_notes: bool) -> io::Result<Self> {
        Ok(Self {
            entries: Pages::zeroed(capacity)?,
            slots: Pages::zeroed(capacity * SLOTS_PER_ENTRY)?,
            notes: has_notes.then(|| Pages::zeroed(capacity)).transpose()?,
            claimed: OwnCacheLine(AtomicUsize::new(1)),
            uncleared: 0..0,
            unindexed: 0..0,
        })
    }

    pub(super) fn bytes_per_entry(&self) -> usize {
        let note = size_of::<u64>() * usize::from(self.notes.is_some());
        size_of::<E>() + SLOTS_PER_ENTRY * size_of::<u32>() + note
    }

    pub(super) fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn len(&self) -> usize {
        self.claimed.0.load(Relaxed).min(self.capacity())
    }

    pub(super) fn entries(&self) -> &[E] {
        &self.entries
    }

    /// Lookups are right only once `reindex` has finished.
    pub(super) fn view(&self) -> View<'_, E> {
        View {
            entries: &self.entries,
            notes: self.notes.as_deref().unwrap_or_default(),
            slots: &self.slots[..self.capacity() * SLOTS_PER_ENTRY],
            claimed: &self.claimed.0,
            number_mask: (self.capacity().next_power_of_two() - 1) as u32,
        }
    }

    /// Numbers and claims stay valid. `reindex` must follow.
    pub(super) fn grow(&mut self, capacity: usize) -> io::Result<()> {
        let len = self.len();
        // Clearing the old slots is far quicker than getting new pages for them.
        self.slots.grow(capacity * SLOTS_PER_ENTRY)?;
        if let Some(notes) = &mut self.notes {
            notes.grow(capacity)?;
        }
        // This comes last, since it sets the capacity.
        self.entries.grow(capacity)?;
        self.forget_index(len);
        Ok(())
    }

    /// Forgets the entries from `len` on, after the others were moved below it. Every claim is
    /// void, and `reindex` must follow.
    pub(super) fn truncate(&mut self, len: usize) {
        if let Some(notes) = &mut self.notes {
            match Pages::zeroed(notes.len()) {
                Ok(blank) => *notes = blank,
                Err(_) => notes.iter().for_each(|note| note.store(0, Relaxed)),
            }
        }
        self.forget_index(len);
    }

    fn forget_index(&mut self, len: usize) {
        *self.claimed.0.get_mut() = len;
        self.uncleared = 0..self.capacity() * SLOTS_PER_ENTRY;
        self.unindexed = 1..len;
    }

    /// Blanks what is left of a claim, which may hold entries from before a compaction.
    pub(super) fn blank(&self, claim: &Claim) {
        self.entries[claim.0.clone()]
            .iter()
            .for_each(|entry| entry.reset(E::Key::default()));
    }

    /// Rebuilds the index. If it is stopped, the next call goes on from there.
    pub(super) fn reindex(&mut self, pool: Option<&ThreadPool>, watch: &Watch) -> Result<(), Stop> {
        let (mut uncleared, mut unindexed) = (self.uncleared.clone(), self.unindexed.clone());
        let view = self.view();
        let pool = pool.filter(|_| unindexed.len() > 2 * ENTRIES_AT_A_GO);
        // New slots are cleared too. Threads that met on a fresh page would each have the system clear one.
        let outcome = share_out(&mut uncleared, SLOTS_AT_A_GO, pool, watch, |places| {
            view.slots[places]
                .iter()
                .for_each(|slot| slot.store(0, Relaxed));
        })
        .and_then(|()| {
            share_out(&mut unindexed, ENTRIES_AT_A_GO, pool, watch, |numbers| {
                view.enter_all(numbers)
            })
        });
        (self.uncleared, self.unindexed) = (uncleared, unindexed);
        outcome
    }
}

impl<E: Entry> View<'_, E> {
    /// The key's hash. Its slot is fetched meanwhile.
    #[inline(always)]
    fn announce(&self, key: E::Key) -> u64 {
        let hash = E::hash(key);
        prefetch(self.slots, self.home(hash));
        hash
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots.len() {
            0
        } else {
            place + 1
        }
    }

    fn enter_all(&self, numbers: Range<usize>) {
        /// A slot is fetched while so many others are filled.
        const AHEAD: usize = 32;
        let mut hashes = [0; AHEAD];
        for number in numbers.start..numbers.end + AHEAD {
            let hash = &mut hashes[number % AHEAD];
            if number >= numbers.start + AHEAD {
                self.enter(number - AHEAD, *hash);
            }
            if number < numbers.end {
                *hash = self.announce(self.entries[number].key());
            }
        }
    }

    #[inline(always)]
    fn enter(&self, number: usize, hash: u64) {
        if E::is_same(self.entries[number].key(), E::Key::default()) {
            return;
        }
        let (mut place, slot) = (
            self.home(hash),
            hash as u32 & !self.number_mask | number as u32,
        );
        while self.slots[place]
            .compare_exchange(0, slot, Relaxed, Relaxed)
            .is_err()
        {
            place = self.after(place);
        }
    }

    /// Adds a key to those that `answer` will look up, unless it is the empty one.
    #[inline(always)]
    pub(super) fn ask(&self, questions: &mut Questions<E::Key>, place: usize, key: E::Key) {
        let question = &mut questions.all[usize::from(questions.len)];
        (question.key, question.hash, question.place) = (key, self.announce(key), place as u8);
        questions.len += u8::from(!E::is_same(key, E::Key::default()));
    }

    /// Puts the number of each key that was asked for in its place, with `mark` added. Each stage is done
    /// for all keys before the next, so their cache misses overlap, and only new keys cost a branch.
    #[inline(never)]
    pub(super) fn answer(
        &self,
        questions: &mut Questions<E::Key>,
        numbers: &mut [u32],
        mark: u32,
        claim: &mut Claim,
    ) -> Result<(), Full> {
        let asked = &mut questions.all[..std::mem::take(&mut questions.len).into()];
        for question in &mut *asked {
            question.guess = self.likely_number(question.hash);
            prefetch(self.entries, question.guess as usize);
        }
        let mut wrong = 0_u8;
        for (index, question) in asked.iter().enumerate() {
            numbers[usize::from(question.place)] = question.guess | mark;
            questions.wrong[usize::from(wrong)] = index as u8;
            let is_right = E::is_same(self.entries[question.guess as usize].key(), question.key);
            wrong += u8::from(!is_right);
        }
        for &index in &questions.wrong[..wrong.into()] {
            let Question {
                key, hash, place, ..
            } = asked[usize::from(index)];
            numbers[usize::from(place)] = self.intern(key, hash, claim)? | mark;
        }
        Ok(())
    }

    /// The entry that one of the first two slots has under this hash, or else 0.
    #[inline(always)]
    fn likely_number(&self, hash: u64) -> u32 {
        let (tag, home) = (hash as u32 & !self.number_mask, self.home(hash));
        let first = self.slots[home].load(Acquire) ^ tag;
        let second = self.slots[self.after(home)].load(Acquire) ^ tag;
        let number = first.min(second);
        select_unpredictable(number <= self.number_mask, number, 0)
    }

    /// The number of the entry with this key, which is not the empty one; it is made if need be.
    #[inline(always)]
    pub(super) fn intern(&self, key: E::Key, hash: u64, claim: &mut Claim) -> Result<u32, Full> {
        let tag = hash as u32 & !self.number_mask;
        let mut place = self.home(hash);
        loop {
            let mut slot = self.slots[place].load(Acquire);
            if slot == 0 {
                if claim.0.is_empty() {
                    *claim = self.claim()?;
                }
                let number = claim.0.start as u32;
                self.entries[claim.0.start].reset(key);
                match self.slots[place].compare_exchange(0, tag | number, AcqRel, Acquire) {
                    Ok(_) => {
                        claim.0.start += 1;
                        return Ok(number);
                    }
                    Err(taken) => slot = taken,
                }
            }
            let number = slot ^ tag;
            if number <= self.number_mask && self.entries[number as usize].key() == key {
                return Ok(number);
            }
            place = self.after(place);
        }
    }

    #[cold]
    fn claim(&self) -> Result<Claim, Full> {
        let start = self.claimed.fetch_add(CLAIM, Relaxed);
        let claim = Claim(start..(start + CLAIM).min(self.entries.len()));
        if claim.0.is_empty() {
            Err(Full)
        } else {
            Ok(claim)
        }
    }
}
