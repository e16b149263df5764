//! The steps of a library. Each entry is taken for a sheet, and what comes of that is cached.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::book::{Book, Record, Source, Way};
use super::sheet::steps_of_sheet;
use super::step::{Prover, fits_a_recipe, has_gliders};
use super::triples::for_each;
use crate::analysis::Key;
use crate::analysis::index::Cache;
use crate::construct::error::BuildError;
use crate::grid::{Budget, StepError};
use crate::library::Entry;
use crate::pattern::Pattern;
use crate::sys::clock::Instant;

const CACHE_FILE: &str = "steps.json.gz";
/// Raise the number whenever a sheet may give other steps.
const CACHE_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/1");
/// The entries that are shared among the threads at a time.
const BATCH: usize = 32;

/// Finds the steps of one library. It works for a given time and returns, as an `Indexer` does.
pub struct Gatherer {
    /// Those that are still to be read, the next last.
    sheets: Vec<(Pattern, Source)>,
    total: usize,
    ways: Vec<Way>,
    cache: Cache<Vec<Arc<Record>>>,
}

impl Gatherer {
    /// It has done nothing yet. The steps are kept in the folder, if there is one.
    pub fn new(title: &str, entries: &[Entry], cache: Option<&Path>) -> Self {
        let sheet = |entry: &Entry| {
            let source = Source::Library {
                library: title.into(),
                file: entry.own_file().unwrap_or(entry.name()).into(),
                author: entry.author().map(String::from),
            };
            (entry.pattern().clone(), source)
        };
        let is_fit = |entry: &&Entry| fits_a_recipe(entry.pattern().cells());
        let sheets = Vec::from_iter(entries.iter().rev().filter(is_fit).map(sheet));
        Self {
            total: sheets.len(),
            sheets,
            ways: Vec::new(),
            cache: Cache::new(cache.map(|folder| folder.join(CACHE_FILE)), CACHE_VERSION),
        }
    }

    /// How many entries have been read, and how many there are to read.
    pub fn progress(&self) -> (usize, usize) {
        (self.total - self.sheets.len(), self.total)
    }

    /// Whether all have been read.
    pub fn is_done(&self) -> bool {
        self.sheets.is_empty()
    }

    /// The steps so far.
    pub fn book(&self) -> Book {
        let mut book = Book::default();
        book.add_ways(self.ways.iter().cloned());
        book
    }

    /// Reads entries until the time is up. `report` is told how many have been read.
    pub fn advance(
        &mut self,
        time: Duration,
        report: &dyn Fn(usize),
        budget: &Budget,
    ) -> Result<(), StepError> {
        let (started, mut outcome) = (Instant::now(), Ok(()));
        if self.sheets.len() == self.total && !self.is_done() {
            self.cache.load();
        }
        while outcome.is_ok() && !self.is_done() {
            outcome = self.read_batch(budget);
            report(self.progress().0);
            if started.elapsed() >= time {
                break;
            }
        }
        self.cache.save();
        outcome
    }

    fn read_batch(&mut self, budget: &Budget) -> Result<(), StepError> {
        let (first, mut batch) = (self.sheets.len().saturating_sub(BATCH), Vec::new());
        for (pattern, _) in &self.sheets[first..] {
            let content = Key::of_content(pattern, budget)?;
            batch.push((pattern, content, self.cache.get(content)));
        }
        let unknown = Vec::from_iter(batch.iter().filter(|(.., known)| known.is_none()));
        let found = for_each(&unknown, budget, |(pattern, ..)| steps_of(pattern, budget))?;
        for (&(_, content, _), records) in unknown.into_iter().zip(found) {
            self.cache
                .extend(records.map(|records| (content, Arc::new(records))));
        }
        let contents = Vec::from_iter(batch.into_iter().map(|(_, content, _)| content));
        for ((_, source), content) in self.sheets.drain(first..).zip(contents).rev() {
            let (source, records) = (
                Arc::new(source),
                self.cache.get(content).unwrap_or_default(),
            );
            self.ways.extend(records.iter().map(|record| Way {
                record: record.clone(),
                source: source.clone(),
            }));
        }
        Ok(())
    }
}

/// `None` if more memory might give an answer.
fn steps_of(pattern: &Pattern, budget: &Budget) -> Result<Option<Vec<Arc<Record>>>, StepError> {
    let Some(rule) = pattern.rule().binary().filter(|&rule| has_gliders(rule)) else {
        return Ok(Some(Vec::new()));
    };
    let corner = pattern
        .cells()
        .bounds()
        .map(|bounds| bounds.top_left())
        .unwrap_or_default();
    let cells = Vec::from_iter(
        pattern
            .cells()
            .iter()
            .map(|cell| cell.offset(-corner.x, -corner.y)),
    );
    let records: Result<_, BuildError> =
        steps_of_sheet(&cells, &mut Prover::new(rule, &budget.with_threads(1)));
    budget.yield_point()?;
    Ok(records
        .ok()
        .map(|records| records.into_iter().map(Arc::new).collect()))
}
