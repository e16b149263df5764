//! What goes round the loop: commands and events in, and effects out. All are plain values.

use std::path::PathBuf;
use std::time::Duration;

use super::model::{
    Answer, Browse, Direction, Edit, EntryForm, Explore, Find, Font, Form, GifForm, JobId,
    Labelling, Marking, Movement, Paste, Play, Pointer, Request, RuleAndGrid, Searching, Setting,
    Shelf, Soup, Tool, View, Wire,
};
use crate::construct::Tiling;
use crate::{Info, Rect, State};

/// Everything that a key, a menu, a button or a dialog can ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play(Play),
    View(View),
    Pointer(Pointer),
    Edit(Edit),
    Movement(Movement),
    /// Ends the floating of a selection that has been moved or turned.
    PutDown,
    PutBack,
    Paste(Paste),
    Find(Find),
    Wire(Wire),
    /// Floats a glider gun of this period.
    NewGun(u64),
    /// Opens a recipe of gliders in a new tab.
    Make(Make),

    /// Repeats the floating paste, or else the selection.
    Tile(Tiling),
    /// Runs a command that the user has typed on the selection.
    RunProgram(String),
    /// Acts on the selection, or with none on the whole pattern.
    Marking(Marking),
    Labelling(Labelling),
    Explore(Explore),
    Browse(Browse),
    Searching(Searching),
    Setting(Setting),
    Clipboard(Clipboard),
    Files(Files),
    Tabbing(Tabbing),
    Form(Form),
    Reply(Reply),
    UseTool(Tool),
    /// Takes the pencil, with this state in it.
    UsePen(State),
    NextPen(Direction),
    SelectAll,
    Select(Rect),
    /// Takes in the group that the last picked object works with.
    Widen,
    ToggleAddingPicks,
    /// Shrinks the selection to the live cells in it.
    Shrink,
    Deselect,
    Undo,
    Redo,
    /// Opens an empty board of the same rule and grid.
    Clear,
    /// Opens a random pattern of the same rule and grid.
    NewSoup(Soup),
    SetRuleAndGrid(RuleAndGrid),
    /// Gives the pattern a History rule, or takes all but its live cells away.
    ToggleHistory,
    Describe(Info),
    ToggleAges,
    ToggleTrails,
    ToggleActivity,
    /// Calls off one thing: the work in progress, or else the paste, the move, the card, the run
    /// or the selection.
    Cancel,
    CancelJob(JobId),
    DismissNotices,
    /// The interface has met a letter that it cannot draw.
    FindFont(char),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clipboard {
    Cut,
    /// Copies the selection, or with none the whole pattern.
    Copy,
    /// As `Copy`, in the form that a forum shows.
    CopyForForum,
    /// Copies a link to the board as it is on show.
    CopyLink,
    /// Floats the clipboard's cells under the pointer.
    Paste,
    /// Lists the named clipboards.
    List(Shelf),
    /// As `Copy` and `Paste`, for the clipboard of this name.
    Keep(String),
    Take(String),
    Forget(String),
    /// Opens the clipboard as a pattern, with its rule and grid.
    Open,
    CopyText(String),
    /// Pastes into the field that has the keyboard.
    PasteText,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Files {
    Open,
    OpenInTab,
    OpenPaths(Vec<PathBuf>),
    OpenLink(String),
    AddFile,
    AddFolder,
    Save,
    SaveAs,
    /// Saves the selection, or else the board, into a library.
    SaveToLibrary,
    /// These two act on the entry that is selected in the user's own library.
    RenameEntry,
    DeleteEntry,
    ExportOwnLibrary,
    ExportPng,
    ExportGif,
    ExportGraph,
    /// Saves the soup search, as the command line does.
    ExportHaul,
    ListRecovery,
    /// Opens recovery files: as they were last edited if true, and otherwise as last seen.
    Recover(Vec<PathBuf>, bool),
    Discard(Vec<PathBuf>),
    UndoDiscard,
    CloseOffer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tabbing {
    New,
    /// Closes the tab in this place, or else the one on show.
    Close(Option<usize>),
    Reopen,
    /// Opens what follows from the first of these generations with no later edit, at the second.
    Branch(u64, u64),
    Next,
    Previous,
    Show(usize),
    /// Moves the tab on show to this place.
    MoveTo(usize),
}

/// How the dialog on show ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Close,
    /// Goes ahead in spite of what the dialog says.
    Confirm,
    SaveAs,
    Reload,
    Path(PathBuf),
    Entry(EntryForm),
    Name(String),
    Gif(GifForm),
}

/// What the platform and the window are to do.
pub enum Effect {
    Start(Box<Request>),
    /// Types into the field that has the keyboard.
    Type(String),
    AddFont(Font),
    /// Ends the program. Every write is done.
    Quit,
}

/// What happens without the user's asking.
pub enum Event {
    /// The time since the viewer started.
    Tick(Duration),
    /// A job has something to show, and goes on.
    Passing(JobId, Answer),
    /// A job has ended. An error is a phrase for the user.
    Ended(JobId, Result<Answer, String>),
    /// Something has gone wrong outside any job.
    Trouble(String),
    /// The system gives no more memory, whatever the budget says.
    OutOfMemory,
    /// The window's size, in points.
    Resized([u32; 2]),
    /// The window is out of sight, and may be ended with no further word.
    Hidden,
    /// The window has gone, so nothing more can be asked of the user.
    WindowClosed,
}

macro_rules! commands {
    ($($part:ident),*) => {$(
        impl From<$part> for Command {
            fn from(command: $part) -> Self {
                Self::$part(command)
            }
        }
    )*};
}
commands!(
    Play, View, Pointer, Edit, Movement, Paste, Find, Wire, Explore, Browse, Searching, Setting
);
commands!(Clipboard, Files, Tabbing, Form, Reply, Marking, Labelling);

/// What a recipe is wanted for. If there is no selection it is for the card's object, and with neither for all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Make {
    Selection,
    Card,
}

impl Command {
    /// Any other command first puts a floating selection down. Copying and deleting take only the
    /// cells that float, and none of those beneath them.
    pub fn leaves_selection_afloat(&self) -> bool {
        use Clipboard::{Copy, CopyForForum, Cut, Keep, List};
        matches!(
            self,
            Self::Movement(_)
                | Self::PutBack
                | Self::Edit(Edit::ClearInside)
                | Self::Clipboard(Copy | CopyForForum | Cut | Keep(_) | List(Shelf::Keep))
                | Self::Form(Form::Shift | Form::Advance | Form::Rewind)
                | Self::Reply(Reply::Close)
                | Self::ToggleAddingPicks
                | Self::Browse(_)
                | Self::Setting(_)
                | Self::CancelJob(_)
                | Self::DismissNotices
        )
    }
}
