//! A search of random soups, which goes on beside whatever is on the board.

use std::sync::Arc;

use super::{Compute, Context, DocumentId, Documents, Finds, Purpose, SoupSearch};
use crate::Rule;
use crate::search::{Haul, Root, Seed, Symmetry};

#[derive(Clone, Debug, PartialEq)]
pub enum Searching {
    Toggle,
    /// Goes on with the search that is on show. A new one has this root and the board's rule.
    Start(Root),
    Stop,
    /// Takes the search off show. If it is not saved, its recovery file stays.
    Forget,
    /// For the next new search.
    SetSymmetry(Symmetry),
    /// Opens a soup that leaves the object of this code, each time the next one.
    Visit(String),
    /// Opens a soup at its start.
    Open(Seed),
}

#[derive(Default)]
pub struct Searcher {
    is_open: bool,
    symmetry: Symmetry,
    finds: Option<Arc<Finds>>,
    /// The search on show is unsaved work like a pattern, and has a recovery file in this name.
    document: Option<DocumentId>,
    saved_soups: u64,
    /// The code that was last visited, and in which of its soups.
    visited: Option<(String, usize)>,
}

impl Searcher {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_running(&self, cx: &Context) -> bool {
        cx.jobs.has(Purpose::Search)
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    pub fn finds(&self) -> Option<&Arc<Finds>> {
        self.finds.as_ref()
    }

    pub fn document(&self) -> Option<DocumentId> {
        self.document
    }

    /// The finds, if there are any that have not been saved.
    pub fn unsaved(&self) -> Option<&Arc<Finds>> {
        self.finds()
            .filter(|finds| finds.haul.soups() > self.saved_soups)
    }

    pub fn hear_saved(&mut self, saved: &Finds) {
        if self.finds().is_some_and(|finds| finds.root == saved.root) {
            self.saved_soups = saved.haul.soups();
        }
    }

    /// Shows a recovered search in place of any other.
    pub fn recover(&mut self, document: DocumentId, finds: Arc<Finds>, cx: &mut Context) {
        self.forget(cx);
        (self.is_open, self.document, self.finds) = (true, Some(document), Some(finds));
    }

    fn forget(&mut self, cx: &mut Context) {
        cx.jobs.cancel(Purpose::Search);
        (self.finds, self.visited, self.document, self.saved_soups) = (None, None, None, 0);
    }

    /// The code that was last visited.
    pub fn visited(&self) -> Option<&str> {
        self.visited.as_ref().map(|(code, _)| code.as_str())
    }

    pub fn apply(
        &mut self,
        command: Searching,
        rule: Rule,
        documents: &mut Documents,
        cx: &mut Context,
    ) {
        match command {
            Searching::Toggle => {
                self.is_open ^= true;
                // A search that nobody sees would take every core for ever.
                cx.jobs.cancel(Purpose::Search);
            }
            Searching::Start(root) => {
                self.document.get_or_insert_with(|| documents.new_id());
                let new = || Arc::new(Finds::new(root, Haul::new(rule, self.symmetry), None));
                let search = SoupSearch::after(self.finds.get_or_insert_with(new).clone());
                cx.start(Compute::Search(Box::new(search)));
            }
            Searching::Stop => cx.jobs.cancel(Purpose::Search),
            Searching::Forget => self.forget(cx),
            Searching::SetSymmetry(symmetry) => self.symmetry = symmetry,
            Searching::Visit(code) => self.visit(code, cx),
            Searching::Open(seed) => {
                if let Some(finds) = &self.finds {
                    cx.start(Compute::OpenSoup(finds.haul.soup(&seed), None));
                }
            }
        }
    }

    pub fn hear(&mut self, finds: Arc<Finds>) {
        self.finds = Some(finds);
    }

    fn visit(&mut self, code: String, cx: &mut Context) {
        let Some(finds) = &self.finds else { return };
        let Some(find) = finds.rarest_first.iter().find(|find| find.apgcode == code) else {
            return;
        };
        let sample = match &self.visited {
            Some((last, sample)) if *last == code && sample + 1 < find.seeds.len() => sample + 1,
            _ => 0,
        };
        if let Some(seed) = find.seeds.get(sample) {
            cx.start(Compute::OpenSoup(finds.haul.soup(seed), Some(code.clone())));
            self.visited = Some((code, sample));
        }
    }
}
