//! What goes to and comes from files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::library::{Axes, Library, Warning};
use crate::render::{Animation, Image};
use crate::viewer::model::{DocumentId, File, Fingerprint, LastEdit, Opening, Source, Stage};
use crate::viewer::timeline::{Gaps, Snapshot};
use crate::viewer::words::file_name;
use crate::{Info, Pattern};

/// A kind of file that can be written: its name and extension.
pub type FileKind = (&'static str, &'static str);

const JSON: FileKind = ("JSON", "json");
/// With more cells than this, macrocell is suggested, since the pattern is probably regular.
const MOST_CELLS_FOR_RLE: u128 = 50_000_000;

/// Whether a name ends as a file of one of these kinds does, packed or not.
pub fn has_extension_of(kinds: &[FileKind], name: &str) -> bool {
    let ending = crate::format::inner_extension(Path::new(name));
    (kinds.iter()).any(|&(_, extension)| ending.as_deref() == Some(extension))
}

/// A library that has been read.
pub struct Contents {
    pub library: Library,
    /// The memory that each entry's cells take.
    pub sizes: Vec<usize>,
    /// The file, if it holds one pattern and no more.
    pub own_file: Option<File>,
    pub is_folder: bool,
}

impl Contents {
    pub fn opening(&self, index: usize) -> Opening {
        let entry = &self.library.entries()[index];
        let (pattern, bytes) = (entry.pattern().clone(), self.sizes[index]);
        let (source, warnings) = match self.own_file {
            Some(_) => (Source::File, self.library.warnings()),
            None => (Source::Library, entry.warnings()),
        };
        // The panel has said once, for the whole library, that the order of its pairs is a guess.
        let is_news = |warning: &&Warning| source == Source::File || !warning.is_about_axes();
        let warnings = warnings.iter().filter(is_news);
        Opening {
            file: self.own_file.clone(),
            warnings: warnings.map(ToString::to_string).collect(),
            ..Opening::new(Snapshot { pattern, bytes }, source)
        }
    }
}

/// Where a library is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Presets,
    /// The user's own library folder, which may not be there yet.
    Own(PathBuf),
    /// Any other file or folder.
    Path(PathBuf),
}

impl Origin {
    pub fn title(&self) -> String {
        match self {
            Self::Presets => "Presets".into(),
            Self::Own(_) => "My library".into(),
            Self::Path(path) => file_name(path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Presets => None,
            Self::Own(path) | Self::Path(path) => Some(path),
        }
    }
}

/// Where a pattern that is opened goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// In place of this document, or in a new tab if that is no longer on show.
    Instead(DocumentId),
    NewTab,
    /// Only into the library browser.
    Browser,
}

/// Files to open, each with the order of its pairs if the user has chosen one.
pub type Paths = Vec<(PathBuf, Option<Axes>)>;
pub type Readings = Vec<(PathBuf, Result<Arc<Contents>, String>)>;

/// What a path is being picked for. All of it is from the moment when the user asked.
pub enum Pick {
    Open(Place),
    Folder,
    Save(Box<Save>),
    Png(Image),
    Gif(Box<Gif>),
    Library(Box<NewEntry>),
    /// All of the user's own library, as one file.
    OwnLibrary,
    Csv(String),
    Haul(Arc<super::soups::Finds>),
}

impl Pick {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open(Place::Instead(_)) => "Open a pattern or a library",
            Self::Open(Place::NewTab) => "Open in a new tab",
            Self::Open(Place::Browser) => "Add a file to the library",
            Self::Folder => "Add a folder to the library",
            Self::Save(_) => "Save the pattern",
            Self::Png(_) | Self::Gif(_) => "Export the view",
            Self::Csv(_) => "Save the graph",
            Self::Haul(_) => "Save the search",
            Self::Library(_) => "Add to a new or existing library",
            Self::OwnLibrary => "Save a copy of My library",
        }
    }

    /// Whether what the file holds is to go. A browser's dialog empties the file that is chosen.
    pub fn replaces(&self) -> bool {
        !matches!(self, Self::Open(_) | Self::Folder | Self::Library(_))
    }

    /// The kinds on offer, the usual one first. There are none if a file is to be read.
    pub fn kinds(&self) -> Vec<FileKind> {
        match self {
            Self::Open(_) | Self::Folder => Vec::new(),
            Self::Save(save) => {
                let mut kinds = vec![("RLE", "rle"), ("Macrocell", "mc"), JSON];
                kinds.extend([("Plaintext", "cells"), ("Life 1.06", "lif")]);
                if save.pattern.cells().population() > MOST_CELLS_FOR_RLE {
                    kinds.swap(0, 1);
                }
                kinds
            }
            Self::Png(_) => vec![("Picture", "png")],
            Self::Gif(_) => vec![("Animation", "gif")],
            Self::Library(_) | Self::OwnLibrary => vec![JSON],
            Self::Csv(_) => vec![("Table", "csv")],
            Self::Haul(_) => vec![("Search", "json")],
        }
    }
}

/// A file that the user has named, and what it held just then.
#[derive(Clone, Debug)]
pub struct Target {
    pub path: PathBuf,
    pub fingerprint: Option<Fingerprint>,
}

/// A document as it was when the user asked to save it.
#[derive(Clone, Debug)]
pub struct Save {
    pub document: DocumentId,
    /// `None` if the pattern is from before the last edit, which then stays unsaved.
    pub stage: Option<Stage>,
    /// Whether a file or a library already had what the pattern follows from.
    pub was_saved: bool,
    pub pattern: Pattern,
    pub last_edit: LastEdit,
    /// Edits that the pattern lacks. If the file holds one, the user is asked.
    pub missing_edits: Gaps,
    /// `None` for the file that the document has when its turn comes.
    pub target: Option<Target>,
    /// What the user has agreed to lose.
    pub accepted: Vec<String>,
}

pub enum Saved {
    /// The file as it is now, and any warnings.
    Written(File, Vec<String>),
    /// The same, but nobody knows whether it has reached the user's disk.
    Downloaded(File, Vec<String>),
    /// The page cannot write to the file that it has read, so the user is to choose one.
    NeedsTarget,
    /// The file is not written until the user has answered.
    Asks(Target, Objection),
    /// The file is of a kind that cannot be written, for this reason.
    Refused(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    /// The file is not as we last saw it.
    Changed,
    WouldLose(Vec<String>),
}

/// A pattern on its way into a JSON library, and the form that asks about it.
#[derive(Clone, Debug)]
pub struct NewEntry {
    pub pattern: Pattern,
    pub is_selection: bool,
    pub form: EntryForm,
    /// The name and library for which the user has been told that an entry would be replaced.
    pub clash: Option<(Option<String>, Option<PathBuf>)>,
    /// Why the last attempt failed.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EntryForm {
    pub info: Info,
    pub category: String,
    /// `None` for a file that is still to be picked.
    pub library: Option<PathBuf>,
}

impl NewEntry {
    pub fn may_replace(&self, form: &EntryForm) -> bool {
        self.clash == Some((form.info.name.clone(), form.library.clone()))
    }
}

/// A change to an entry of the user's own library.
pub enum Amendment {
    Rename(String),
    /// Its pattern becomes the unsaved work of this document, so that it can be recovered.
    Delete(DocumentId),
}

#[derive(Clone, Debug)]
pub struct Gif {
    pub animation: Animation,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GifForm {
    pub frames: u32,
    /// In generations.
    pub step: u64,
    pub frames_per_second: u32,
}

/// A font file, and the number of the font in it.
pub struct Font {
    pub bytes: Vec<u8>,
    pub index: u32,
}

/// What a recovery file holds.
#[derive(Clone)]
pub enum Kept {
    Pattern(Box<UnsavedWork>),
    Search(Arc<super::soups::Finds>),
}

/// A document that has not been saved.
#[derive(Clone, Debug, PartialEq)]
pub struct UnsavedWork {
    /// The pattern just after its last edit.
    pub edited: Pattern,
    /// What it was before it first ran, if that is the user's work too.
    pub origin: Option<Pattern>,
    /// Another generation that it was run to since. A run can wreck a design, so both are kept.
    pub reached: Option<Pattern>,
    pub file: Option<File>,
}

impl UnsavedWork {
    /// It goes on show as it was last seen, unless that was empty or it is wanted as last edited.
    pub fn opening(self, as_last_edited: bool) -> Opening {
        let reached = (self.reached).filter(|seen| !as_last_edited && !seen.map().is_empty());
        Opening {
            origin: self.origin.map(Snapshot::measure),
            reached: reached.map(Snapshot::measure),
            file: self.file,
            ..Opening::new(Snapshot::measure(self.edited), Source::Unsaved)
        }
    }
}

/// A recovery file that no other window is using.
#[derive(Clone, Debug)]
pub struct Found {
    pub file: PathBuf,
    /// Or why the file cannot be recovered.
    pub summary: Result<Summary, String>,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub title: String,
    pub seconds_old: u64,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug)]
pub enum Holds {
    Pattern { edited: Part, reached: Option<Part> },
    Search { soups: u64, kinds: usize },
}

/// One of the patterns in a recovery file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Part {
    pub generation: u64,
    pub population: u128,
    /// The length of its text.
    pub bytes: usize,
}
