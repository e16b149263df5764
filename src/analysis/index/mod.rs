//! What the entries of a library are, so that they can be found by behaviour and give their names.
//!
//! An [`Indexer`] identifies each distinct pattern once, on every core, and keeps the verdicts in a
//! cache. It works for a given time and returns, so its caller can show the [`Index`] so far. A first
//! round gives each pattern a little work, which is enough for nearly all; those that need more are
//! left until the end. The cache keeps failures too, so an index that is interrupted never repeats its work.

mod cache;
mod query;
mod role;
mod summary;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::analyser::Analyser;
use super::effort::Effort;
use super::error::AnalysisError;
use super::names::Names;
use super::object::{Key, deciding_planes};
use crate::grid::{Budget, HashMap, StepError};
use crate::library::{Entry, Library};
use crate::pattern::Pattern;
use crate::sys::clock::Instant;
pub(crate) use cache::Cache;
pub use query::{Query, Speed};
pub use role::Role;
use summary::Lack;
pub use summary::Summary;

/// The work that a pattern gets in the first round.
const FIRST_ROUND_WORK: u64 = Effort::USUAL / 40;
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(2);
const CACHE_FILE: &str = "index.json.gz";
/// Raise the number whenever a verdict or a key may come out differently.
const CACHE_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/5");

/// What is known so far about each entry of a library.
#[derive(Clone, Debug, Default)]
pub struct Index {
    summaries: Vec<Option<Arc<Summary>>>,
    known: usize,
    has_roles: bool,
}

/// Finds out what a pattern does to gliders.
pub type RoleFinder = fn(&Pattern, &Summary, &Budget) -> Result<Vec<Role>, StepError>;

impl Index {
    /// Whether the summaries that it has say what parts do.
    pub fn has_roles(&self) -> bool {
        self.has_roles
    }

    /// The summary of the entry at this place in its library.
    pub fn get(&self, place: usize) -> Option<&Summary> {
        self.summaries.get(place)?.as_deref()
    }

    /// How many entries have one.
    pub fn known(&self) -> usize {
        self.known
    }

    /// How many entries there are.
    pub fn total(&self) -> usize {
        self.summaries.len()
    }

    /// The names of the library's entries that are known so far. Of two that are the same, the first
    /// counts.
    pub fn names(&self, title: &str, library: &Library) -> Names {
        let mut by_key = HashMap::default();
        for (entry, summary) in library.entries().iter().zip(&self.summaries) {
            if let Some(key) = summary.as_ref().and_then(|summary| summary.key) {
                by_key.entry(key).or_insert_with(|| entry.name().into());
            }
        }
        Names::of_library(title, by_key)
    }

    fn set(&mut self, places: &[usize], summary: &Arc<Summary>) {
        for &place in places {
            self.summaries[place] = Some(summary.clone());
        }
        self.known += places.len();
    }
}

/// A pattern that is still to be identified.
struct Unknown {
    /// `None` for one that is too large to hash.
    content: Option<Key>,
    /// The entries that hold it.
    places: Vec<usize>,
    is_hard: bool,
    /// What the cache has, if that lacks only the roles.
    verdict: Option<Arc<Summary>>,
}

/// Makes the index of one library.
pub struct Indexer {
    patterns: Vec<Pattern>,
    /// For each, whether its text suggests that it is a part. Those are tried first.
    sounds_like_part: Vec<bool>,
    index: Index,
    cache: Cache<Summary>,
    /// `None` until the cache has been read.
    queue: Option<VecDeque<Unknown>>,
    last_save: Option<Instant>,
    find_roles: Option<RoleFinder>,
}

impl Indexer {
    /// It has done nothing yet.
    pub fn new<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let (patterns, sounds_like_part): (Vec<_>, _) = entries
            .into_iter()
            .map(|entry| (entry.pattern().clone(), role::sounds_like_part(entry)))
            .unzip();
        Self {
            sounds_like_part,
            index: Index {
                summaries: vec![None; patterns.len()],
                known: 0,
                has_roles: false,
            },
            patterns,
            cache: Cache::new(None, CACHE_VERSION),
            queue: None,
            last_save: None,
            find_roles: None,
        }
    }

    /// Keeps the verdicts in this folder.
    #[must_use]
    pub fn with_cache(self, folder: &Path) -> Self {
        let cache = Cache::new(Some(folder.join(CACHE_FILE)), CACHE_VERSION);
        Self { cache, ..self }
    }

    /// Also finds out what each entry does as a part. That takes far longer than the rest.
    #[must_use]
    pub fn with_roles(mut self, find: RoleFinder) -> Self {
        (self.find_roles, self.index.has_roles) = (Some(find), true);
        self
    }

    /// What it has found so far.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Whether every entry has its summary.
    pub fn is_done(&self) -> bool {
        self.index.known == self.patterns.len()
    }

    /// Starts on patterns until the time is up, and finishes those. `report` is told how many
    /// entries are known after each. The analyser's own budget of generations is not used.
    pub fn advance(
        &mut self,
        analyser: &Analyser,
        time: Duration,
        report: &(dyn Fn(usize) + Sync),
    ) -> Result<(), AnalysisError> {
        let started = Instant::now();
        let threads = analyser.options.threads_in(&analyser.budget());
        let analyser = (analyser.clone().with_budget(Analyser::DEFAULT_BUDGET))
            .with_options(analyser.options.with_threads(1));
        let queue = match self.queue.take() {
            Some(queue) => queue,
            None => self.look_up(&analyser)?,
        };
        let pool = (queue.len() > 1).then(|| threads.pool()).flatten();
        let last_save = self.last_save.get_or_insert(started);
        let shared = Mutex::new((queue, &mut self.index, &mut self.cache, last_save));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || loop {
            let Some(unknown) = lock().0.pop_front() else {
                return;
            };
            let pattern = &self.patterns[unknown.places[0]];
            let summary = (unknown.verdict.clone())
                .or_else(|| examine(pattern, unknown.is_hard, &analyser))
                .and_then(|summary| with_roles(summary, pattern, self.find_roles, &analyser));
            let (queue, index, cache, last_save) = &mut *lock();
            let Some(summary) = summary else {
                return queue.push_front(unknown);
            };
            cache.extend(unknown.content.map(|content| (content, summary.clone())));
            match summary.lack {
                Some(Lack::Work) => queue.push_back(Unknown {
                    is_hard: true,
                    ..unknown
                }),
                _ => index.set(&unknown.places, &summary),
            }
            if last_save.elapsed() >= TIME_BETWEEN_SAVES {
                cache.save();
                **last_save = Instant::now();
            }
            report(index.known);
            if started.elapsed() >= time {
                return;
            }
        };
        match pool {
            Some(pool) => _ = pool.broadcast(|_| work()),
            None => work(),
        }
        self.queue = Some(std::mem::take(&mut lock().0));

        let outcome = analyser.budget().yield_point();
        if outcome.is_err() || self.is_done() {
            self.cache.save();
        }
        Ok(outcome?)
    }

    /// Fills in what the cache knows, and returns the rest.
    fn look_up(&mut self, analyser: &Analyser) -> Result<VecDeque<Unknown>, AnalysisError> {
        let budget = analyser.budget();
        let mut contents = Vec::new();
        for pattern in &self.patterns {
            let is_modest = (deciding_planes(pattern).into_iter())
                .all(|plane| analyser.check_population(plane.population()).is_ok());
            contents.push(
                is_modest
                    .then(|| Key::of_content(pattern, &budget))
                    .transpose()?,
            );
        }
        if !contents.is_empty() {
            self.cache.load();
        }
        let (mut queue, mut queued) = (VecDeque::<Unknown>::new(), HashMap::default());
        for (place, content) in contents.into_iter().enumerate() {
            let cached = content.and_then(|content| self.cache.get(content));
            let is_hard = cached
                .as_ref()
                .is_some_and(|it| it.lack == Some(Lack::Work));
            let verdict = cached.filter(|summary| match summary.lack {
                None => true,
                Some(Lack::Work) => false,
                Some(Lack::Memory(had)) => budget.available() / 2 < had,
            });
            if let Some(summary) = verdict
                .as_ref()
                .filter(|it| it.roles.is_some() || self.find_roles.is_none())
            {
                self.index.set(&[place], summary);
                continue;
            }
            let end = queue.len();
            let in_queue = content.map_or(end, |content| *queued.entry(content).or_insert(end));
            if in_queue == end {
                queue.push_back(Unknown {
                    content,
                    places: Vec::new(),
                    is_hard,
                    verdict,
                });
            }
            queue[in_queue].places.push(place);
        }
        let is_no_part = |unknown: &Unknown| {
            self.find_roles.is_some() && !self.sounds_like_part[unknown.places[0]]
        };
        (queue.make_contiguous()).sort_by_key(|unknown| (unknown.is_hard, is_no_part(unknown)));
        Ok(queue)
    }
}

/// The summary with what the pattern does as a part, if that is wanted. `None` if it was cancelled.
fn with_roles(
    summary: Arc<Summary>,
    pattern: &Pattern,
    find: Option<RoleFinder>,
    analyser: &Analyser,
) -> Option<Arc<Summary>> {
    let Some(find) = find.filter(|_| summary.lack != Some(Lack::Work)) else {
        return Some(summary);
    };
    match find(pattern, &summary, &analyser.budget().with_threads(1)) {
        Ok(roles) => Some(Arc::new(Summary::clone(&summary).with_roles(roles))),
        Err(StepError::Cancelled) => None,
        Err(_) => Some(summary),
    }
}

/// The summary may only say what the attempt lacked. `None` if it was cancelled.
fn examine(pattern: &Pattern, is_hard: bool, analyser: &Analyser) -> Option<Arc<Summary>> {
    let patience = if is_hard { u64::MAX } else { FIRST_ROUND_WORK };
    let free = analyser.budget().available();
    let short_of_memory = || Summary::lacking(Lack::Memory(free));
    let summary = match analyser.settle_with(pattern, analyser.effort().with_patience(patience)) {
        Ok((identity, _)) if analyser.was_short_of_memory(&identity) => short_of_memory(),
        Ok((identity, _)) => Summary::of(pattern, &identity),
        Err(_) if analyser.budget().yield_point().is_err() => return None,
        Err(AnalysisError::Cancelled) if !is_hard => Summary::lacking(Lack::Work),
        Err(_) => short_of_memory(),
    };
    Some(summary.into())
}
