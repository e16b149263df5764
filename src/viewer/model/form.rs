//! The dialogs that a command or a job can ask for by name.

/// A dialog that needs nothing but the board, and ends in an ordinary command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Advance,
    Rewind,
    PasteAt,
    Program,
    Rectangle,
    Shift,
    Tile,
    Description,
    GoTo,
    GoToCell,
    Gun,
    Help,
    RuleAndGrid,
    Soup,
    Step,
}

/// What the list of named clipboards is shown for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Keep,
    Take,
}
