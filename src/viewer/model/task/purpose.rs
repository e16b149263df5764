//! What a job is for. Jobs of one purpose replace each other, or wait for each other.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A step of a run.
    Run,
    /// A generation that the user asked for.
    Jump,
    Scrub,
    Edit,
    Pick,
    /// Makes or changes the floating paste.
    Paste,
    Open,
    /// Reads the library with this number.
    Library(u64),
    /// Identifies the entries of the library with this number.
    Index(u64),
    /// Finds the steps of recipes in it.
    Steps(u64),

    Search,
    Find,
    Question,
    Statistics,
    Reactions,
    Markers,
    Census,
    Graph,
    Activity,
    Lanes,
    Snap,
    /// Finds what a picked part does.
    Slide,
    Route,
    Preview,
    Thumbnail,
    /// The picture of a piece of unsaved work.
    Portrait,
    Font,
    Copy,
    PasteText,
    Gif,
    Save,
    /// A picture or an entry of a library, or the name to write anything under.
    Write,
    Settings,
    /// Notes which tabs are open.
    Session,
    /// Writes, lists, opens or deletes recovery files.
    Recovery,
}
