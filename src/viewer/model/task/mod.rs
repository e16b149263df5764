//! Everything that can be asked of the background, and what comes back: plain values.
//!
//! The files here also hold the computing, which is pure. The platform calls it, and does the
//! reading and writing itself.

pub mod card;
pub mod edit;
pub mod files;
pub mod film;
pub mod finding;
pub mod indexing;
pub mod lifting;
pub mod linking;
pub mod marking;
pub mod picking;
pub mod policy;
pub mod portrait;
pub mod preview;
pub mod purpose;
pub mod question;
pub mod recipes;
pub mod replay;
pub mod routing;
pub mod session;
pub mod soups;
pub mod survey;
pub mod tools;

use std::path::PathBuf;
use std::sync::Arc;

use super::undo::Label;
use super::{Carry, DocumentId, File, Form, Lifted, Opening, Selection, Setting, Shelf};
use crate::analysis::index::Index;
use crate::analysis::names::Names;
use crate::analysis::{Object, Statistics, Velocity};
use crate::construct::{Book, Course, Fit, Holding, Horizon, Offers, Reactions, Tiling};
use crate::library::{Axes, Entry};
use crate::link::Sight;
use crate::render::{Image, Theme};
use crate::viewer::timeline::{Report, Snapshot, Stretch};
use crate::{CellMap, CellSet, Orientation, Pattern, Rect, Rule, search};
use edit::{Change, Changed, PasteMode, Soup};
use files::{Amendment, Kept, Pick, Target};
use files::{Contents, Found, Gif, NewEntry, Origin, Paths, Place, Readings, Save, Saved};
use lifting::Copied;
use preview::Preview;
use purpose::Purpose;

/// A value, or in words why there is none.
type Outcome<T> = Result<T, String>;

/// `policy.rs` has a row for each.
pub enum Task {
    Compute(Compute),
    Io(Io),
}

impl From<Compute> for Task {
    fn from(task: Compute) -> Self {
        Self::Compute(task)
    }
}

impl From<Io> for Task {
    fn from(task: Io) -> Self {
        Self::Io(task)
    }
}

/// Work on values alone.
pub enum Compute {
    /// For a run, a jump or a drag along the timeline.
    Simulate(Stretch, Purpose),
    Change(Snapshot, Change),
    Lift(Snapshot, Carry),
    Pick(Box<picking::Click>),
    Find(Pattern, finding::Wanted),
    Replace(Box<finding::Replacing>),
    TilePaste(Pattern, Tiling),
    /// What these cells do as a part in the scene.
    FindUse(Pattern, CellSet),
    Route(Box<routing::Routing>),
    /// A gun of this period, with parts and guns of the user's.
    Gun(u64, Vec<Entry>),
    /// A soup on an empty board, in place of this document.
    Soup(Pattern, Soup, DocumentId),
    /// Turns a paste and its labels as they are at phase 0, and then runs it to a phase.
    Reshape(Pattern, Orientation, i64),

    Ask(Pattern, question::Question),
    Measure(Pattern, Velocity),
    FireGliders(Pattern, Velocity),
    Count(Pattern, Option<Selection>, survey::Depth),
    FindFlocks(Pattern, Rect),
    Replay(Box<replay::Replay>),
    Course(Pattern),
    Snap(Box<Holding>),
    Preview(Pattern, (CellMap, PasteMode, Horizon)),
    Film(Pattern),
    FindActivity(Pattern, Rect),
    Search(Box<soups::SoupSearch>),
    /// Opens a soup in a new tab, where its object of this code appears.
    OpenSoup(search::Soup, Option<String>),
    #[cfg(test)]
    Panic,
}

/// Work that needs files, the clipboard or the system.
pub enum Io {
    Copy(Copied),
    CopyForForum(Copied),
    /// A pattern, a later generation of it, and the view of that.
    CopyLink(Pattern, Pattern, Sight),
    /// Copies the selection and clears it, both at this one generation.
    Cut(Snapshot, Carry),
    /// Reads cells for a board that runs this rule, and then puts this question about them.
    Paste(Rule, Option<Form>),
    ListClipboards(Shelf),
    KeepClipboard(String, Copied),
    TakeClipboard(String, Rule),
    ForgetClipboard(String),
    /// Gives the selection to a command that the user has typed, and puts what that prints in its place.
    RunProgram(Snapshot, Selection, String),
    OpenClipboard(Place),
    CopyText(String),
    PasteText,

    Open(Paths, Place),
    OpenLink(String, Place),
    Recipe(Box<recipes::Wish>),
    /// These three have the number of the library.
    ReadLibrary(u64, Origin, Option<Axes>),
    Index(u64, Box<indexing::Indexing>),
    Gather(u64, Box<recipes::Gathering>),

    /// Gives a typed name its extension, and looks whether that file is there.
    Resolve(Pick, PathBuf),
    /// With the document's own file, if it has one.
    Save(Box<Save>, Option<File>),
    AddEntry(Box<NewEntry>, PathBuf),
    /// With the folder of the user's own library.
    AmendEntry(PathBuf, Box<Entry>, Amendment),
    /// Writes all that this folder holds as one library.
    ExportLibrary(PathBuf, PathBuf),
    ExportPng(Image, PathBuf),
    ExportGif(Box<Gif>, PathBuf),
    ExportHaul(Arc<soups::Finds>, PathBuf),
    ExportText(String, PathBuf),
    Store(Setting),
    FindFont(char),

    /// Writes a document's recovery file, or with no work deletes it.
    Autosave(DocumentId, Option<Kept>),
    /// Lists what can be recovered while these documents are on show.
    ListRecovery(Vec<DocumentId>),
    /// Makes a recovery file that of a new document, and opens it.
    Recover {
        file: PathBuf,
        document: DocumentId,
        as_last_edited: bool,
    },
    Discard(Vec<PathBuf>),
    UndoDiscard,
    /// Draws what a recovery file holds, with so many pixels to a side.
    Portray(PathBuf, u32, Theme),
    KeepSession(session::Open),
    /// Reads the tabs of an earlier window, which become these documents.
    RestoreSession(session::Stored, Vec<DocumentId>),
}

/// What comes of a task. A failure is an answer too, which the task's row in `policy.rs` makes.
pub enum Answer {
    Done,
    Info(String),
    Warning(String),
    Simulated(Outcome<Report>),
    Changed(Changed),
    Lifted(Lifted),
    Picked(picking::Picking),
    Use(Outcome<Option<Fit>>),
    Routed(Outcome<routing::Routed>),
    Matches(Outcome<finding::Matches>),
    Replaced(Box<finding::Replaced>),
    /// Why something was not done, and the places that are to blame.
    Refused(String, Vec<Rect>),
    Clipboards(Shelf, Vec<Entry>),
    Opened(Label, Opening, Place),
    /// A paste at phase 0, and at this phase.
    Reshaped(Pattern, CellMap, i64),
    Finding(question::Finding),
    Statistics(Option<Statistics>),
    Count(Outcome<survey::Count>),
    Flocks(Outcome<Vec<survey::Flock>>),
    Samples(Outcome<Vec<replay::Sample>>),
    Course(Outcome<Course>),
    Offers(Outcome<Offers>),
    Reactions(Reactions),
    Preview(Outcome<Preview>),
    Film(film::Film),
    Activity(Outcome<CellSet>),
    Finds(Arc<soups::Finds>),
    Soup(Opening, Option<Object>),
    /// What to tell of the copy, and the board without it.
    Cut(String, Changed),
    /// With any warnings, and the question to put about it.
    Pasted(Pattern, Vec<String>, Option<Form>),
    NotPasted(String),
    Text(String),
    Font(files::Font),
    Read(Readings, Place),
    Library(u64, Outcome<Arc<Contents>>),
    Indexed(u64, Outcome<(Index, Names)>),
    /// The steps of a library, or none if they cannot be found.
    Gathered(u64, Book),

    /// True if the file is new, or the user has agreed to replace it.
    Resolved(Pick, Target, bool),
    Saved(Box<Save>, Saved),
    /// The name of the entry, and its library.
    EntryAdded(String, PathBuf),
    /// What to tell the user.
    EntryAmended(String),
    EntryRefused(Box<NewEntry>),
    Autosaved(Outcome<()>),
    NotWritten(String),
    Listed(Vec<Found>),
    /// Each with the number of discards that can now be undone.
    Discarded(Vec<PathBuf>, usize),
    BroughtBack(Vec<Found>, usize),
    Portrait(PathBuf, Image),
    Restored(session::Restored),
    Recovered(DocumentId, Opening),
    RecoveredSearch(DocumentId, Arc<soups::Finds>),
    SearchSaved(Arc<soups::Finds>, PathBuf),
}
