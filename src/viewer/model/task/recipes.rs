//! The steps of a library, a piece at a time, and the recipe for something on the board.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::files::{Contents, Origin};
use super::tools::Tools;
use crate::construct::{self, Book, BuildError, Gatherer, Recipe, USUAL_SEARCH_TIME};
use crate::library::Axes;
use crate::viewer::model::{Milestone, Opening, Selection, Source};
use crate::viewer::timeline::Snapshot;
use crate::words::{self, recipes};
use crate::{Pattern, StepError};

const PIECE: Duration = Duration::from_secs(2);

pub struct Gathering {
    title: String,
    contents: Arc<Contents>,
    /// It is made in the first piece, because it copies every entry's pattern.
    gatherer: Option<Gatherer>,
}

impl Gathering {
    pub fn new(title: String, contents: Arc<Contents>) -> Self {
        Self {
            title,
            contents,
            gatherer: None,
        }
    }

    /// The steps, once the last piece is done.
    pub fn advance(&mut self, cache: &Path, tools: &Tools) -> Result<Option<Book>, StepError> {
        let entries = self.contents.library.entries();
        let gatherer = self
            .gatherer
            .get_or_insert_with(|| Gatherer::new(&self.title, entries, Some(cache)));
        gatherer.advance(PIECE, &|_| {}, &tools.modest().budget)?;
        Ok(gatherer.is_done().then(|| gatherer.book()))
    }
}

/// What a recipe is wanted for.
pub struct Wish {
    pub scene: Pattern,
    pub selection: Option<Selection>,
    pub book: Arc<Book>,
    /// The libraries whose steps are not in that yet.
    pub unread: Vec<(Origin, Option<Axes>)>,
}

impl Wish {
    /// The job's progress counts nanoseconds of the search.
    pub const LENGTH: u64 = USUAL_SEARCH_TIME.as_nanos() as u64;

    /// The other libraries are waited for only if there is no recipe without them.
    pub fn answer(
        self,
        read: impl Fn(&Origin, Option<Axes>) -> Result<Arc<Contents>>,
        cache: &Path,
        Tools { budget, names }: &Tools,
    ) -> Result<Opening> {
        let cells = Selection::live_cells(self.selection.as_ref(), &self.scene, budget)?;
        let (thing, progress) = (self.scene.with_cells(cells), budget.progress());
        let report = |_, time: Duration| {
            progress
                .add_generations((time.as_nanos() as u64).saturating_sub(progress.generations()))
        };
        let mut recipe = construct::synthesize(&thing, &self.book, Duration::ZERO, &report, budget);
        if let Err(BuildError::NoRecipe(_)) = recipe {
            let mut book = Book::clone(&self.book);
            // The library panel tells of one that cannot be read.
            for (origin, contents) in self
                .unread
                .iter()
                .filter_map(|(origin, axes)| Some((origin, read(origin, *axes).ok()?)))
            {
                let mut gatherer =
                    Gatherer::new(&origin.title(), contents.library.entries(), Some(cache));
                gatherer.advance(Duration::MAX, &|_| {}, budget)?;
                book.extend(&gatherer.book());
            }
            recipe = construct::synthesize(&thing, &book, USUAL_SEARCH_TIME, &report, budget);
        }
        let recipe: Recipe = recipe.map_err(|cause| anyhow!(words::refusal(&cause, names)))?;
        let steps = recipe
            .steps
            .iter()
            .enumerate()
            .map(|(place, step)| Milestone {
                generation: step.generation,
                text: recipes::step(place, step, names),
            });
        let end = Milestone {
            generation: recipe.generations,
            text: "Finished".into(),
        };
        Ok(Opening {
            milestones: steps.chain([end]).collect(),
            ..Opening::new(
                Snapshot::measure(recipes::described(&recipe, names)),
                Source::Library,
            )
        })
    }
}
