//! The bindings of the board. They keep every key on which Golly and LifeViewer agree.

use crate::{Cell, Orientation};

use super::{Binding, Group, Menu};
use crate::viewer::Action;
use crate::viewer::clipboard::Transfer;
use crate::viewer::state::Direction::{Backwards, Forwards};
use crate::viewer::state::{Command, Edit, Explore, Paste, Play, Speed, State, Tool, View};
use crate::viewer::ui::Dialog;
use crate::viewer::ui::icons::Icon;

fn bind(action: impl Into<Action>, label: &'static str, keys: &'static [&'static str]) -> Binding {
    Binding::new(action, label, keys)
}

fn has_selection(state: &State) -> bool {
    state.selection().is_some()
}

fn is_floating(state: &State) -> bool {
    state.floating().is_some()
}

fn can_transform(state: &State) -> bool {
    has_selection(state) || is_floating(state)
}

/// What comes before the desk's files in the File menu.
#[rustfmt::skip]
pub fn opening() -> Vec<Group> {
    vec![Group::new(Menu::File, "New", [
        bind(Command::Clear, "Clear the board", &["Ctrl+N"]).icon(Icon::Blank),
        bind(Dialog::Soup, "Random soup…", &["Shift+R"]).icon(Icon::Dice),
        bind(Transfer::Open, "Open the clipboard", &["Ctrl+Shift+O"]),
    ])]
}

#[rustfmt::skip]
pub fn the_rest() -> Vec<Group> {
    let ends = vec![
        Group::new(Menu::File, "Window", [bind(Action::Quit, "Quit", &["Ctrl+Q"])]),
        Group::new(Menu::Help, "Help", [
            bind(Dialog::Help, "Keys and the rules of Life", &["H", "F1", "?"]).icon(Icon::Help),
        ]),
    ];
    [editing(), selecting(), running(), viewing(), exploring(), ends].into_iter().flatten().collect()
}

#[rustfmt::skip]
fn editing() -> Vec<Group> {
    vec![
        Group::new(Menu::Edit, "Undo", [
            bind(Command::Undo, "Undo", &["Ctrl+Z", "Z"]).icon(Icon::Undo)
                .enabled(|state| state.next_undo().is_some()),
            bind(Command::Redo, "Redo", &["Ctrl+Shift+Z", "Ctrl+Y", "Shift+Z"]).icon(Icon::Redo)
                .enabled(|state| state.next_redo().is_some()),
        ]),
        Group::new(Menu::Edit, "Tools", [
            bind(Command::UseTool(Tool::Draw), "Draw", &["F2"]).icon(Icon::Pencil)
                .checked(|state| state.tool() == Tool::Draw),
            bind(Command::UseTool(Tool::Pick), "Point and ask", &["F3"]).icon(Icon::Lens)
                .checked(|state| state.tool() == Tool::Pick),
            bind(Command::UseTool(Tool::Select), "Select", &["F4"]).icon(Icon::Marquee)
                .checked(|state| state.tool() == Tool::Select),
            bind(Command::UseTool(Tool::Pan), "Pan", &["F5"]).icon(Icon::Pan)
                .checked(|state| state.tool() == Tool::Pan),
        ]),
        Group::new(Menu::Edit, "Clipboard", [
            bind(Transfer::Cut, "Cut", &["Ctrl+X"]).icon(Icon::Cut).enabled(has_selection),
            bind(Transfer::Copy, "Copy", &["Ctrl+C"]).icon(Icon::Copy),
            bind(Transfer::Paste, "Paste", &["Ctrl+V", "V"]),
        ]),
        Group::new(Menu::Edit, "While pasting", [
            bind(Paste::Place, "Place the paste", &["Enter"]).icon(Icon::Tick).enabled(is_floating),
            bind(Paste::Rephase(Forwards), "Next phase", &["."]).icon(Icon::StepForwards)
                .enabled(is_floating),
            bind(Paste::Rephase(Backwards), "Previous phase", &[","]).icon(Icon::StepBackwards)
                .enabled(|state| state.floating().is_some_and(|paste| paste.phase() > 0)),
            bind(Paste::NextMode, "Next mode: or, copy, xor", &["Shift+M"]).enabled(is_floating),
            bind(Paste::Discard, "Discard the paste", &[]).icon(Icon::Close).enabled(is_floating),
        ]),
    ]
}

#[rustfmt::skip]
fn selecting() -> Vec<Group> {
    let on_selection = |binding: Binding| binding.enabled(has_selection);
    let on_either = |binding: Binding| binding.enabled(can_transform);
    let turn = |orientation, label, keys| bind(Edit::Orient(orientation), label, keys);
    vec![
        Group::new(Menu::Select, "Selecting", [
            bind(Edit::SelectAll, "Select all", &["Ctrl+A", "A"]),
            on_selection(bind(Edit::Shrink, "Shrink to the cells", &["S", "Shift+A"]).icon(Icon::Shrink)),
            on_selection(bind(Edit::Deselect, "Deselect", &["Ctrl+K", "K"]).icon(Icon::Close)),
        ]),
        Group::new(Menu::Select, "Selection or paste", [
            turn(Orientation::Clockwise, "Rotate clockwise", &[">"]).icon(Icon::Clockwise),
            turn(Orientation::Anticlockwise, "Rotate anticlockwise", &["<"]).icon(Icon::Anticlockwise),
            turn(Orientation::FlipX, "Flip left to right", &["X"]).icon(Icon::FlipX),
            turn(Orientation::FlipY, "Flip top to bottom", &["Y"]).icon(Icon::FlipY),
        ].map(on_either)),
        Group::new(Menu::Select, "Nudge", [
            bind(Edit::Move(-1, 0), "Left", &["Alt+Left"]),
            bind(Edit::Move(1, 0), "Right", &["Alt+Right"]),
            bind(Edit::Move(0, -1), "Up", &["Alt+Up"]),
            bind(Edit::Move(0, 1), "Down", &["Alt+Down"]),
        ].map(on_either)).folded("Alt+arrows"),
        Group::new(Menu::Select, "Selected cells", [
            bind(Edit::ClearInside, "Clear inside", &["Delete"]).icon(Icon::Bin),
            bind(Edit::ClearOutside, "Clear outside", &["Shift+Delete"]),
            bind(Edit::Invert, "Invert", &["Ctrl+I"]),
            bind(Edit::HALF_FILL, "Fill at random", &["Ctrl+5"]).icon(Icon::Dice),
            bind(Edit::AdvanceInside, "Advance inside", &["Ctrl+Space"]).icon(Icon::StepForwards),
            bind(Edit::AdvanceOutside, "Advance outside", &["Shift+Space"]),
        ].map(on_selection)),
    ]
}

#[rustfmt::skip]
fn running() -> Vec<Group> {
    vec![
        Group::new(Menu::Run, "Running", [
            bind(Play::Toggle(Forwards), "Run or pause", &["Enter"]).icon(Icon::Play),
            bind(Play::Generation(Forwards), "Next generation", &["Space"]).icon(Icon::StepForwards),
            bind(Play::Step(Forwards), "Next step", &["Tab", "\\"]),
            bind(Play::Reset, "Reset", &["R", "Ctrl+R"]).icon(Icon::Rewind),
            bind(Command::Cancel, "Stop or cancel", &["Esc"]),
        ]),
        Group::new(Menu::Run, "Universe", [bind(Dialog::Universe, "Rule and grid…", &["U"])]),
        Group::new(Menu::Run, "Time travel", [
            bind(Play::Toggle(Backwards), "Run backwards", &["Shift+Enter"]).icon(Icon::PlayBackwards)
                .enabled(State::has_past).checked(|state| state.direction() == Some(Backwards)),
            bind(Play::Generation(Backwards), "Previous generation", &["B", "Backspace"])
                .icon(Icon::StepBackwards).enabled(State::has_past),
            bind(Play::Step(Backwards), "Previous step", &["Shift+Tab"]).enabled(State::has_past),
            bind(Dialog::GoTo, "Go to generation…", &["Shift+N"]).icon(Icon::Flag),
            bind(Play::ToFirst, "Start of the timeline", &["Home"]).enabled(State::has_past),
            bind(Play::ToFurthest, "End of the timeline", &["End"]),
        ]),
        Group::new(Menu::Run, "Speed", [
            bind(Play::Faster, "Faster", &["+", "="]).icon(Icon::Plus),
            bind(Play::Slower, "Slower", &["-"]).icon(Icon::Minus),
            bind(Play::SetSpeed(Speed::NORMAL), "Normal speed", &["0"]),
            bind(Play::ToggleAcceleration, "Keep accelerating", &["W"]).icon(Icon::Bolt)
                .checked(State::accelerates),
        ]),
    ]
}

#[rustfmt::skip]
fn viewing() -> Vec<Group> {
    vec![
        Group::new(Menu::View, "View", [
            bind(View::Fit, "Fit the pattern", &["F", "Ctrl+F"]).icon(Icon::Fit),
            bind(View::FitSelection, "Fit the selection", &["Shift+F"]).enabled(has_selection),
            bind(View::ToggleAutoFit, "Keep fitted", &["T", "Ctrl+T"]).icon(Icon::AutoFit)
                .checked(State::auto_fits),
            bind(View::CentreOn(Cell::new(0, 0)), "Centre on the origin", &["M", "Ctrl+M"]),
            bind(View::ToggleGridLines, "Grid lines", &["L", "Ctrl+L"]).icon(Icon::Grid)
                .checked(State::shows_grid_lines),
            bind(View::Zoom(2.0, None), "Zoom in", &["]"]).icon(Icon::Plus),
            bind(View::Zoom(0.5, None), "Zoom out", &["["]).icon(Icon::Minus),
        ]),
        Group::new(Menu::View, "Pixels per cell", [
            bind(View::SetScale(1.0), "1", &["1"]),
            bind(View::SetScale(2.0), "2", &["2"]),
            bind(View::SetScale(4.0), "4", &["4"]),
            bind(View::SetScale(8.0), "8", &["8"]),
            bind(View::SetScale(16.0), "16", &["6"]),
            bind(View::SetScale(32.0), "32", &["3"]),
        ]).folded("1 2 4 8 6 3"),
        Group::new(Menu::View, "Pan", [
            bind(View::Pan(-1.0, 0.0), "Left", &["Left"]),
            bind(View::Pan(1.0, 0.0), "Right", &["Right"]),
            bind(View::Pan(0.0, -1.0), "Up", &["Up"]),
            bind(View::Pan(0.0, 1.0), "Down", &["Down"]),
        ]).folded("Arrows"),
    ]
}

#[rustfmt::skip]
fn exploring() -> Vec<Group> {
    vec![
        Group::new(Menu::Explore, "Exploring", [
            bind(Explore::Identify, "Identify selection or all", &["F6"]).icon(Icon::Lens),
            bind(Explore::ToggleCensus, "Census", &["C"]).icon(Icon::Tally).checked(State::shows_census),
            bind(Explore::ToggleGraph, "Population graph", &["G"]).icon(Icon::Graph)
                .checked(State::shows_graph),
        ]),
        Group::new(Menu::Explore, "Ships", [
            bind(Explore::ToggleRide, "Ride along with a ship", &["O"]).icon(Icon::Ship)
                .checked(State::is_riding),
            bind(Explore::ToggleMarkers, "Mark ships out of view", &["E"]).checked(State::shows_markers),
            bind(Explore::VisitMarker(0), "Jump to the nearest of them", &["J"]),
            bind(Explore::FitCore, "Fit the core, without them", &["Shift+C"]),
        ]),
        Group::new(Menu::Explore, "Aiming a paste", [
            bind(Explore::TogglePreview, "Preview the outcome", &["Shift+G"])
                .checked(|state| state.horizon().is_some()),
            bind(Explore::Foresee(Forwards), "Twice as far ahead", &["PageUp"]),
            bind(Explore::Foresee(Backwards), "Half as far ahead", &["PageDown"]),
        ].map(|binding| binding.enabled(is_floating))),
    ]
}
