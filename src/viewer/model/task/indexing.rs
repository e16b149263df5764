//! Identifies the entries of a library, a piece at a time.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::files::Contents;
use super::tools::Tools;
use crate::analysis::index::{Index, Indexer};
use crate::analysis::names::Names;
use crate::analysis::{Analyser, AnalysisError};
use crate::construct::roles_of;

/// The first piece is short, so that rows fill in soon. Later ones are longer, since a core idles at
/// the end of each.
const FIRST_PIECE: Duration = Duration::from_millis(150);
const LONGEST_PIECE: Duration = Duration::from_secs(3);

pub struct Indexing {
    title: String,
    contents: Arc<Contents>,
    needs_roles: bool,
    /// It is made in the first piece, because it copies every entry's pattern.
    indexer: Option<Indexer>,
    piece: Duration,
}

impl Indexing {
    pub fn new(title: String, contents: Arc<Contents>, needs_roles: bool) -> Self {
        Self {
            title,
            contents,
            needs_roles,
            indexer: None,
            piece: FIRST_PIECE,
        }
    }

    /// All that is known after one more piece.
    pub fn advance(
        &mut self,
        cache: &Path,
        tools: &Tools,
    ) -> Result<(Index, Names), AnalysisError> {
        let library = &self.contents.library;
        let indexer = self.indexer.get_or_insert_with(|| {
            let indexer = Indexer::new(library.entries()).with_cache(cache);
            if self.needs_roles {
                indexer.with_roles(roles_of)
            } else {
                indexer
            }
        });
        // Every core helps, but a run keeps most of the memory.
        let budget = tools.budget.capped(tools.budget.memory_limit() / 8);
        indexer.advance(&Analyser::new().within(&budget), self.piece, &|_| {})?;
        self.piece = (self.piece * 3 / 2).min(LONGEST_PIECE);
        let index = indexer.index().clone();
        let names = index.names(&self.title, library);
        Ok((index, names))
    }
}
