//! The search itself: soups in the order of their numbers, on every thread.
//!
//! Finding a lifespan to the generation takes many times as long as counting a soup. So each soup
//! only gives a bound on its own, and those whose bounds are high enough wait as *candidates*. When
//! the haul is asked for, they are measured, the highest first, until none can make the list.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::code::{code_of, name_of_growth};
use super::error::SearchError;
use super::haul::{Finds, Haul, LongLife, SAMPLES};
use super::seed::{Root, Seed};
use super::soup::{Soup, Symmetry};
use crate::analysis::{AnalysisError, Classifier, Object};
use crate::grid::{Budget, Progress, Reservation};
use crate::rule::Binary;
use crate::sys::Threads;
use crate::sys::clock::Instant;

/// A soup that settles sooner is not listed as long-lived.
const SHORTEST_LONG_LIFE: u64 = 500;

const MOST_CANDIDATES: usize = 100_000;

/// The finds keep this fraction of their memory free for those of the next slice. So a search that
/// stops for lack of memory can still be opened within the same limit.
const HEADROOM_DIVISOR: usize = 8;

/// Adds some soups of one root to a haul, a slice of time at a go.
pub struct Search {
    haul: Haul,
    rule: Binary,
    root: Root,
    numbers: Range<u64>,
    threads: Threads,
    workers: Vec<Worker>,
    /// A bound on the lifespan, and the number of the soup.
    candidates: Vec<(u64, u64)>,
    budget: Budget,
    /// Covers the finds.
    memory: Reservation,
}

/// What one thread keeps, and what it has found in this slice.
#[repr(align(128))]
struct Worker {
    classifier: Classifier,
    finds: Finds,
    candidates: Vec<(u64, u64)>,
    /// The soup that it could not finish.
    failure: Option<(u64, AnalysisError)>,
}

/// What the threads share during a slice.
struct Slice<'a> {
    root: &'a Root,
    symmetry: Symmetry,
    next: AtomicU64,
    end: u64,
    deadline: Instant,
    shortest_candidate: u64,
}

impl Search {
    /// It runs those of the soups with these numbers that the haul does not have yet.
    pub fn new(
        mut haul: Haul,
        root: Root,
        numbers: Range<u64>,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        haul.check_extensible()?;
        let done = haul.soups.remove(&root).unwrap_or_default();
        if let Some(seed) = haul.overlap(&root, numbers.clone()) {
            return Err(SearchError::Overlap(seed));
        }
        haul.soups.insert(root.clone(), done);
        Ok(Self {
            rule: haul.rule.try_binary()?,
            haul,
            root,
            numbers,
            threads: budget.threads(),
            workers: Vec::new(),
            candidates: Vec::new(),
            budget: budget.clone(),
            memory: budget.reserve_nothing(),
        })
    }

    /// The root of the soups that it runs.
    pub fn root(&self) -> &Root {
        &self.root
    }

    /// The soups that its haul has.
    pub fn soups_done(&self) -> u64 {
        self.haul.soups()
    }

    /// The soups that are still to be run.
    pub fn soups_left(&self) -> u64 {
        self.gaps().map(|gap| gap.end - gap.start).sum()
    }

    /// The kinds of object that have been found.
    pub fn kinds(&self) -> usize {
        self.haul.kinds()
    }

    fn gaps(&self) -> impl Iterator<Item = Range<u64>> {
        self.haul.soups[&self.root].gaps_in(self.numbers.clone())
    }

    /// Runs soups for about this long, and at least one. Those that it finishes are counted even if
    /// it then fails or is cancelled.
    pub fn advance(&mut self, time: Duration, progress: &Progress) -> Result<(), SearchError> {
        let finds = &self.haul.finds;
        finds.cover(&mut self.memory, finds.bytes() / HEADROOM_DIVISOR)?;
        let Some(gap) = self.gaps().next() else {
            return Ok(());
        };
        self.employ_workers(progress);
        let slice = Slice {
            root: &self.root,
            symmetry: self.haul.symmetry,
            next: gap.start.into(),
            end: gap.end,
            deadline: Instant::now() + time,
            shortest_candidate: self.shortest_candidate(),
        };
        match self.threads.pool() {
            Some(pool) => pool.install(|| {
                let workers = self.workers.par_iter_mut().with_max_len(1);
                workers.for_each(|worker| worker.work(&slice));
            }),
            None => self.workers[0].work(&slice),
        }
        let taken = gap.start..slice.next.into_inner();
        self.gather(taken)?;
        if self.candidates.len() > MOST_CANDIDATES {
            self.measure_candidates(progress)?;
        }
        Ok(())
    }

    /// What has been found so far.
    pub fn haul(&mut self, progress: &Progress) -> Result<&Haul, SearchError> {
        self.measure_candidates(progress)?;
        Ok(&self.haul)
    }

    /// All that was found, whatever ended the search. If the last lifespans cannot be measured, the
    /// counts are whole all the same, and the error comes with them.
    pub fn finish(mut self) -> (Haul, Result<(), SearchError>) {
        // The finds may have filled the budget, and measuring takes little.
        self.memory.shrink(self.memory.bytes());
        let outcome = self.measure_candidates(&Progress::new());
        (self.haul, outcome)
    }

    fn employ_workers(&mut self, progress: &Progress) {
        let budget = self.budget.with_progress(progress);
        let count = self
            .threads
            .pool()
            .map_or(1, |pool| pool.current_num_threads());
        self.workers.resize_with(count, || Worker {
            classifier: Classifier::new(self.rule, &budget),
            finds: Finds::default(),
            candidates: Vec::new(),
            failure: None,
        });
        for worker in &mut self.workers {
            worker.classifier.work_within(&budget);
        }
    }

    /// Moves the workers' results into the haul.
    fn gather(&mut self, taken: Range<u64>) -> Result<(), AnalysisError> {
        let mut failures = Vec::new();
        for worker in &mut self.workers {
            self.haul.finds.absorb(std::mem::take(&mut worker.finds));
            self.candidates.append(&mut worker.candidates);
            failures.extend(worker.failure.take());
        }
        failures.sort_by_key(|&(number, _)| number);
        let done = self.haul.soups.entry(self.root.clone()).or_default();
        let mut start = taken.start;
        for &(number, _) in &failures {
            done.insert(start..number);
            start = number + 1;
        }
        done.insert(start..taken.end);
        failures.first().map_or(Ok(()), |&(_, error)| Err(error))
    }

    fn shortest_candidate(&self) -> u64 {
        let last = self.haul.long_lives.get(SAMPLES - 1);
        last.map_or(SHORTEST_LONG_LIFE, |life| life.lifespan)
    }

    fn measure_candidates(&mut self, progress: &Progress) -> Result<(), SearchError> {
        self.employ_workers(progress);
        self.candidates.sort_unstable();
        while let Some(&(bound, number)) = self.candidates.last()
            && bound >= self.shortest_candidate()
        {
            let soup = self.haul.soup(&self.root.seed(number));
            let lifespan = self.workers[0].classifier.lifespan(&soup.cells())?;
            if let Some(lifespan) = lifespan.filter(|&length| length >= SHORTEST_LONG_LIFE) {
                let seed = soup.seed;
                self.haul.add_life(LongLife { seed, lifespan });
            }
            self.candidates.pop();
        }
        self.candidates.clear();
        Ok(())
    }
}

impl Worker {
    fn work(&mut self, slice: &Slice) {
        let (mut seed, mut cells) = (Seed::default(), Vec::new());
        let following = |number: u64| (number < slice.end).then(|| number + 1);
        while let Ok(number) = slice.next.fetch_update(Relaxed, Relaxed, following) {
            seed.set(slice.root, number);
            slice.symmetry.fill(&seed, &mut cells);
            let fate = match self.classifier.of(&cells) {
                Ok(fate) => fate,
                Err(error) => return self.failure = Some((number, error)),
            };
            (fate.likenesses()).for_each(|object| self.finds.count_object(object, &seed));
            for code in fate.growth() {
                self.finds.count(code, name_of_growth(code), &seed);
            }
            let bound = fate
                .quiet_from()
                .filter(|&bound| bound >= slice.shortest_candidate);
            self.candidates.extend(bound.map(|bound| (bound, number)));
            if Instant::now() >= slice.deadline {
                return;
            }
        }
    }
}

impl Soup {
    /// One of its objects of this code, at the generation from which nothing touches it.
    pub fn birth_of(&self, code: &str, budget: &Budget) -> Result<Option<Object>, SearchError> {
        let is_wanted = |object: &Object| code_of(object) == code;
        Ok(Classifier::new(self.rule.try_binary()?, budget).birth_of(&self.cells(), is_wanted)?)
    }
}
