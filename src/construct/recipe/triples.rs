//! Every collision of two gliders, and those of three within a window.
//!
//! Some two gliders meet first, so a collision of three is one of two and a third glider. That one may come
//! on any lane and at any time, so the window is searched in rings, from the inside out.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use super::bitmap::Bitmap;
use super::meeting::meeting_of_gliders;
use super::range::Range;
use super::step::Shot;
use crate::analysis::{Key, Object, Physics};
use crate::construct::error::Searched;
use crate::construct::glider::{Glider, HEADINGS};
use crate::grid::{Budget, HashSet, Rect, StepError};
use crate::pattern::{Orientation, Placement};
use crate::rule::Binary;
use crate::sys::clock::Instant;

/// Ring 0 has no third glider. Each further one adds these lanes on either side, and these generations.
pub(super) const LAST_RING: i64 = 11;
const LANES_PER_RING: i64 = 4;
const TIME_PER_RING: i64 = 36;
/// A glider that passes the middle earlier would have met one of the two before they met each other.
const EARLIEST: i64 = -12;

/// The ways in which two gliders meet, each at time 0 around the cell (0, 0).
pub(super) fn pairs(rule: Binary) -> Vec<[Glider; 2]> {
    let (physics, first) = (Physics::plane(rule), Glider::passing(HEADINGS[0], 0, 0));
    let head_on = (-9..=9).flat_map(|lane| (0..8).map(move |time| (HEADINGS[1], lane, time)));
    let sideways = (0..2).flat_map(|lane| (0..48).map(move |time| (HEADINGS[2], lane, time)));
    let mut seen = HashSet::default();
    let pair_with = |(heading, lane, time)| {
        let pair = [first, Glider::passing(heading, lane, time)];
        let meeting = meeting_of_gliders(pair[0], pair[1], &physics)?;
        let cells = pair.map(|glider| glider.cells(meeting)).concat();
        let middle = Rect::around(cells.iter().copied())?.centre();
        let back = Placement::new(Orientation::Identity, middle, meeting).inverse();
        let is_new = seen.insert(Key::of_cells("", &cells, &[], Orientation::ALL));
        is_new.then(|| pair.map(|glider| glider.placed(back)))
    };
    head_on.chain(sideways).filter_map(pair_with).collect()
}

/// Visits the collisions of one pair in one ring.
pub(super) fn each_in_ring<E>(
    pair: [Glider; 2],
    ring: i64,
    mut visit: impl FnMut(&[Glider]) -> Result<(), E>,
) -> Result<(), E> {
    if ring == 0 {
        return visit(&pair);
    }
    for lane in -ring * LANES_PER_RING..=ring * LANES_PER_RING {
        let is_new_lane = ring == 1 || lane.abs() > (ring - 1) * LANES_PER_RING;
        let first = if is_new_lane {
            EARLIEST
        } else {
            (ring - 1) * TIME_PER_RING + 1
        };
        for time in first..=ring * TIME_PER_RING {
            for heading in HEADINGS {
                visit(&[pair[0], pair[1], Glider::passing(heading, lane, time)])?;
            }
        }
    }
    Ok(())
}

/// Does some work for each item, on every core. The results are in the order of the items.
pub(super) fn for_each<Item: Sync, Done: Send, E: Send>(
    items: &[Item],
    budget: &Budget,
    work: impl Fn(&Item) -> Result<Done, E> + Sync,
) -> Result<Vec<Done>, E> {
    let threads = budget.threads();
    match (items.len() > 1).then(|| threads.pool()).flatten() {
        Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// Looks for the collisions that leave just one of some things.
pub(super) struct Hunt {
    rule: Binary,
    pairs: Vec<[Glider; 2]>,
    /// The things, in every phase and orientation.
    hashes: HashSet<u64>,
    ring: i64,
    pub(super) searched: Searched,
}

impl Hunt {
    /// `None` if all the things are too large to be found.
    pub(super) fn new(things: &[Object], rule: Binary) -> Option<Self> {
        let mut hashes = HashSet::default();
        for thing in things {
            for (time, orientation) in
                (0..thing.period()).flat_map(|time| Orientation::ALL.map(|it| (time, it)))
            {
                let middle = thing.bounds_after(time).centre();
                let cells = thing
                    .cells_after(time)
                    .map(|cell| orientation.apply(cell.offset(-middle.x, -middle.y)));
                hashes.extend(Bitmap::of(cells).map(|bitmap| bitmap.hash()));
            }
        }
        (!hashes.is_empty()).then(|| Self {
            rule,
            pairs: pairs(rule),
            hashes,
            ring: 0,
            searched: Searched::default(),
        })
    }

    /// Searches the next ring, for as long as the time lasts. `None` if none is left of either.
    /// `report` is told the collisions and the time so far.
    pub(super) fn next_ring(
        &mut self,
        (started, time): (Instant, Duration),
        report: &(dyn Fn(u64, Duration) + Sync),
        budget: &Budget,
    ) -> Result<Option<Vec<Shot>>, StepError> {
        /// More ways to one thing than this are no help.
        const MOST_FOR_A_PAIR: usize = 2;
        if self.ring > LAST_RING || started.elapsed() >= time {
            return Ok(None);
        }
        let collisions = AtomicU64::new(self.searched.collisions);
        let finds = for_each(&self.pairs, budget, |&pair| {
            let (mut range, mut shots, mut count) = (Range::new(self.rule), Vec::new(), 0);
            if started.elapsed() >= time {
                return Ok(None);
            }
            each_in_ring(pair, self.ring, |gliders| {
                let hash = range.fire(None, gliders, 0).map(|ash| ash.cells.hash());
                if let Some(hash) = hash.filter(|hash| self.hashes.contains(hash))
                    && shots.iter().filter(|&&(other, _)| other == hash).count() < MOST_FOR_A_PAIR
                {
                    shots.push((
                        hash,
                        Shot {
                            before: None,
                            gliders: gliders.into(),
                        },
                    ));
                }
                count += 1;
                budget.yield_point()
            })?;
            report(
                collisions.fetch_add(count, Ordering::Relaxed) + count,
                started.elapsed(),
            );
            Ok::<_, StepError>(Some(shots))
        })?;
        self.searched.collisions = collisions.into_inner();
        if finds.iter().all(Option::is_some) {
            self.searched.lanes = self.ring * LANES_PER_RING;
            self.searched.generations = self.ring * TIME_PER_RING;
        }
        self.ring += 1;
        Ok(Some(
            finds
                .into_iter()
                .flatten()
                .flatten()
                .map(|(_, shot)| shot)
                .collect(),
        ))
    }
}

#[test]
fn two_gliders_meet_in_71_ways() {
    assert_eq!(pairs(Binary::LIFE).len(), 71);
}
