//! What has been opened, and the files that it came from or went to.
//!
//! Each opening makes a document, and undoing it brings back the one before. What is known about
//! a document's file is kept here and not in the undo list, so undoing an edit does not undo a
//! save, and a save that ends late still finds its own document.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::library::Entry;
use crate::link::{Link, Sight};
use crate::number::grouped;
use crate::viewer::timeline::{Gaps, Mark, MarkId, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentId(pub u64);

/// Changes with every edit and goes back with undo. The passing of generations leaves it alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    pub last_mark: MarkId,
    /// Counts the changes of name and comments.
    pub description: u64,
}

/// A generation of an edition. Every later one follows from it, but no earlier one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub edition: Edition,
    pub generation: u64,
}

impl Stage {
    pub fn leads_to(self, other: Self) -> bool {
        self.edition == other.edition && self.generation <= other.generation
    }
}

/// Tells a file's contents from what another program may have made of them since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub bytes: u64,
    pub crc32: u32,
}

/// A file that holds one pattern, as we last read or wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub path: PathBuf,
    pub fingerprint: Option<Fingerprint>,
    /// What it holds that the pattern does not.
    pub dropped: Vec<String>,
    /// What its format cannot hold, and the user has agreed to do without.
    pub accepted: Vec<String>,
}

impl File {
    /// The file that this entry was read from.
    pub fn of(path: PathBuf, fingerprint: Fingerprint, entry: &Entry) -> Self {
        Self {
            path,
            fingerprint: Some(fingerprint),
            dropped: entry.dropped(),
            accepted: Vec::new(),
        }
    }
}

/// Where a pattern comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// It can be had again. Its name and credit are not the user's, and go with the first edit.
    #[default]
    Library,
    File,
    /// The clipboard or a recovery file: no file of the user's holds it.
    Unsaved,
}

/// A generation that is marked on the timeline, such as the start of a recipe's step.
#[derive(Clone, Debug)]
pub struct Milestone {
    pub generation: u64,
    pub text: String,
}

/// A pattern on its way to the board.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// As it was last edited.
    pub start: Snapshot,
    /// An earlier generation, which a reset goes back to.
    pub origin: Option<Snapshot>,
    /// Another generation of it to show.
    pub reached: Option<Snapshot>,
    pub source: Source,
    pub file: Option<File>,
    pub warnings: Vec<String>,
    /// A later generation to go to.
    pub destination: Option<u64>,
    pub sight: Option<Sight>,
    /// In order.
    pub milestones: Vec<Milestone>,
}

impl Opening {
    pub fn new(start: Snapshot, source: Source) -> Self {
        Self {
            start,
            source,
            ..Self::default()
        }
    }

    /// This walks over the whole pattern.
    pub fn of_entry(entry: &Entry, source: Source) -> Self {
        Self {
            warnings: entry.warnings().iter().map(ToString::to_string).collect(),
            ..Self::new(Snapshot::measure(entry.pattern().clone()), source)
        }
    }

    /// So does this.
    pub fn of_link(link: &Link) -> Self {
        let start = link.entry.pattern().generation();
        Self {
            destination: (link.generation > start).then_some(link.generation),
            sight: link.sight,
            ..Self::of_entry(&link.entry, Source::Library)
        }
    }
}

/// The last edit that a pattern follows from.
#[derive(Clone, Copy, Debug)]
pub struct LastEdit {
    mark: MarkId,
    generation: u64,
}

impl LastEdit {
    pub fn of(mark: &Mark) -> Self {
        let (mark, generation) = (mark.id, mark.generation());
        Self { mark, generation }
    }
}

struct Document {
    file: Option<File>,
    /// Of the pattern in the file.
    last_edit: LastEdit,
    /// What can be had again from the file or the library.
    saved: Option<Stage>,
}

#[derive(Default)]
pub struct Documents {
    all: BTreeMap<DocumentId, Document>,
    last_id: u64,
}

impl Documents {
    pub fn new_id(&mut self) -> DocumentId {
        self.last_id += 1;
        DocumentId(self.last_id)
    }

    pub fn file(&self, id: DocumentId) -> Option<&File> {
        self.all.get(&id)?.file.as_ref()
    }

    /// The file, as it is to a pattern that lacks these edits: it may hold one of them.
    pub fn file_without(&self, id: DocumentId, missing: &Gaps) -> Option<File> {
        let Document {
            file, last_edit, ..
        } = self.all.get(&id)?;
        let mut file = file.clone()?;
        let loss = format!(
            "the edits made at generation {}",
            grouped(last_edit.generation)
        );
        if missing.contains(last_edit.mark) && !file.dropped.contains(&loss) {
            file.dropped.push(loss);
        }
        Some(file)
    }

    pub fn is_saved(&self, id: DocumentId, stage: Stage) -> bool {
        let saved = self.all.get(&id).and_then(|document| document.saved);
        saved.is_some_and(|saved| saved.leads_to(stage))
    }

    pub fn opened(
        &mut self,
        id: DocumentId,
        file: Option<File>,
        last_edit: LastEdit,
        saved: Option<Stage>,
    ) {
        self.all.insert(
            id,
            Document {
                file,
                last_edit,
                saved,
            },
        );
    }

    /// Notes that the file is about to hold this stage, and so no other.
    pub fn saving(&mut self, id: DocumentId, stage: Option<Stage>) {
        if let Some(document) = self.all.get_mut(&id) {
            document.saved.take_if(|saved| Some(*saved) != stage);
        }
    }

    /// Notes a finished save. Any other document that was in that file no longer is.
    pub fn saved(&mut self, id: DocumentId, file: File, last_edit: LastEdit, saved: Option<Stage>) {
        for other in self.all.values_mut() {
            if (other.file.as_ref()).is_some_and(|old| old.path == file.path) {
                other.saved = None;
            }
        }
        self.opened(id, Some(file), last_edit, saved);
    }
}
