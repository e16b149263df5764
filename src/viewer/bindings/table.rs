//! Every binding, in the order of the menus. They keep each key on which Golly and LifeViewer agree.

use super::binding::{Binding, Group, Icon, Menu, bind};
use crate::render::Theme;
use crate::viewer::message::Make;
use crate::viewer::message::{Clipboard, Command, Files, Tabbing};
use crate::viewer::model::Direction::{Backwards, Forwards};
use crate::viewer::model::{
    Browse, Edit, Explore, Find, Form, Marking, Model, Movement, Paste, Play, Searching, Setting,
    Shelf, Speed, Tool, View, Wire,
};
use crate::{Cell, Orientation, States};

pub fn all() -> Vec<Group> {
    let menus = [files, editing, selecting, running, viewing, exploring, help];
    menus.into_iter().flat_map(|groups| groups()).collect()
}

fn has_selection(model: &Model) -> bool {
    model.board().selection().is_some()
}

fn has_picks(model: &Model) -> bool {
    model
        .board()
        .chosen()
        .is_some_and(|chosen| chosen.picked.is_some())
}

fn is_finding(model: &Model) -> bool {
    model.finder.is_open()
}

fn can_replace(model: &Model) -> bool {
    is_finding(model) && (is_floating(model) || model.finder.has_replacement())
}

fn has_past(model: &Model) -> bool {
    model.board().has_past()
}

fn has_tabs(model: &Model) -> bool {
    model.tabs.all().len() > 1
}

fn has_history(model: &Model) -> bool {
    matches!(
        model.board().pattern().states(),
        States::History | States::Super
    )
}

fn has_states(model: &Model) -> bool {
    model.board().pattern().states() != States::Two
}

fn is_floating(model: &Model) -> bool {
    model.paster.is_floating()
}

fn can_transform(model: &Model) -> bool {
    has_selection(model) || is_floating(model) || model.wirer.is_drawn()
}

#[rustfmt::skip]
fn files() -> Vec<Group> {
    vec![
        Group::new(Menu::File, "New", [
            bind(Command::Clear, "Clear the board", &["Ctrl+N"]).icon(Icon::Blank, "Clear"),
            bind(Form::Soup, "Random soup…", &["Shift+R"]).icon(Icon::Dice, "Soup"),
            bind(Clipboard::Open, "Open the clipboard", &["Ctrl+Shift+O"]),
        ]),
        Group::new(Menu::File, "Opening", [
            bind(Browse::Toggle, "Library", &["P"]).icon(Icon::Library, "Library")
                .checked(|model| model.libraries.is_open()),
            bind(Files::Open, "Open…", &["Ctrl+O"]),
            bind(Files::ListRecovery, "Recover unsaved work…", &["Ctrl+Shift+R"]),
        ]),
        Group::new(Menu::File, "Tabs", [
            bind(Tabbing::New, "New tab", &["Ctrl+T"]).icon(Icon::Plus, "New tab"),
            bind(Files::OpenInTab, "Open in a new tab…", &["Shift+O"]),
            bind(Tabbing::Close(None), "Close the tab", &["Ctrl+W"]),
            bind(Tabbing::Reopen, "Reopen the closed tab", &["Ctrl+Shift+T"])
                .enabled(|model| model.tabs.can_reopen()),
            bind(Tabbing::Next, "Next tab", &["Ctrl+Tab", "Ctrl+PageDown"]).enabled(has_tabs),
            bind(Tabbing::Previous, "Previous tab", &["Ctrl+Shift+Tab", "Ctrl+PageUp"]).enabled(has_tabs),
        ]),
        Group::new(Menu::File, "Saving", [
            bind(Files::Save, "Save", &["Ctrl+S"]),
            bind(Files::SaveAs, "Save as…", &["Ctrl+Shift+S"]),
            bind(Files::SaveToLibrary, "Save to a library…", &["Ctrl+B"]),
            bind(Files::ExportOwnLibrary, "Save a copy of My library…", &[]),
            bind(Clipboard::CopyLink, "Copy link", &["Ctrl+Shift+L"]),
            bind(Files::ExportPng, "Export the view as PNG…", &["Ctrl+E"]),
            bind(Files::ExportGif, "Export the view as GIF…", &["Ctrl+Shift+E"]),
            bind(Form::Description, "Name and comments…", &["I"]),
        ]),
        #[cfg(not(browser))]
        Group::new(Menu::File, "Window", [bind(Command::Quit, "Quit", &["Ctrl+Q"])]),
    ]
}

#[rustfmt::skip]
fn editing() -> Vec<Group> {
    vec![
        Group::new(Menu::Edit, "Undo", [
            bind(Command::Undo, "Undo", &["Ctrl+Z", "Z"]).icon(Icon::Undo, "Undo")
                .enabled(|model| model.board().next_undo().is_some()),
            bind(Command::Redo, "Redo", &["Ctrl+Shift+Z", "Ctrl+Y", "Shift+Z"]).icon(Icon::Redo, "Redo")
                .enabled(|model| model.board().undo_list().next_redo().is_some()),
        ]),
        Group::new(Menu::Edit, "Tools", [
            bind(Command::UseTool(Tool::Draw), "Draw", &["F2"]).icon(Icon::Pencil, "Draw")
                .checked(|model| model.toolbox.tool == Tool::Draw),
            bind(Command::UseTool(Tool::Pick), "Point and ask", &["F3"]).icon(Icon::Lens, "Ask")
                .checked(|model| model.toolbox.tool == Tool::Pick),
            bind(Command::UseTool(Tool::Select), "Select", &["F4"]).icon(Icon::Marquee, "Select")
                .checked(|model| model.toolbox.tool == Tool::Select),
            bind(Command::UseTool(Tool::Pan), "Pan", &["F5"]).icon(Icon::Pan, "Pan")
                .checked(|model| model.toolbox.tool == Tool::Pan),
            bind(Command::UseTool(Tool::Label), "Label", &["F7"]).icon(Icon::Text, "Label")
                .checked(|model| model.toolbox.tool == Tool::Label),
            bind(Command::UseTool(Tool::Ruler), "Ruler", &["F8"]).checked(|model| model.toolbox.tool == Tool::Ruler),
        ]),
        Group::new(Menu::Edit, "Clipboard", [
            bind(Clipboard::Cut, "Cut", &["Ctrl+X"]).icon(Icon::Cut, "Cut").enabled(has_selection),
            bind(Clipboard::Copy, "Copy", &["Ctrl+C"]).icon(Icon::Copy, "Copy"),
            bind(Clipboard::CopyForForum, "Copy for a forum", &["Ctrl+Shift+C"]),
            bind(Clipboard::Paste, "Paste", &["Ctrl+V", "V"]),
            bind(Form::PasteAt, "Paste at a coordinate…", &["Shift+V"]),
            bind(Clipboard::List(Shelf::Keep), "Copy to a named clipboard…", &[";"]),
            bind(Clipboard::List(Shelf::Take), "Paste a named clipboard…", &[":"]),
        ]),
        Group::new(Menu::Edit, "LifeHistory", [
            bind(Command::ToggleHistory, "History", &["Shift+H"]).icon(Icon::Trail, "History").checked(has_history),
            bind(Marking::ClearEnvelope, "Clear the envelope", &["Shift+E"]).enabled(has_history),
            bind(Marking::MarkLive, "Mark the live cells", &["Shift+L"]),
            bind(Marking::ClearMarks, "Clear the marks", &["Shift+K"]).enabled(has_history),
            bind(Command::NextPen(Forwards), "Draw the next state", &["Q"]).enabled(has_states),
            bind(Command::NextPen(Backwards), "Draw the previous state", &["Shift+Q"]).enabled(has_states),
        ]),
        Group::new(Menu::Edit, "While placing", [
            bind(Paste::Place, "Place the paste", &["Enter"]).icon(Icon::Tick, "Place").enabled(is_floating),
            bind(Wire::Place, "Place the route", &["Enter"]).enabled(|model| model.wirer.is_drawn()),
            bind(Paste::NextMode, "Next mode: or, copy, xor", &["Shift+M"]).enabled(is_floating),
            bind(Paste::Discard, "Discard the paste", &[]).icon(Icon::Close, "Discard").enabled(is_floating),
        ]).folded(""),
    ]
}

#[rustfmt::skip]
fn selecting() -> Vec<Group> {
    let on_selection = |binding: Binding| binding.enabled(has_selection);
    let on_either = |binding: Binding| binding.enabled(can_transform);
    let turn = |orientation, label, keys| bind(Movement::Turn(orientation), label, keys);
    vec![
        Group::new(Menu::Select, "Selecting", [
            bind(Command::SelectAll, "Select all", &["Ctrl+A", "A"]),
            bind(Form::Rectangle, "Select a rectangle…", &["Shift+X"]),
            bind(Command::Widen, "Widen to the group", &["Shift+U"]).icon(Icon::Fit, "Group").enabled(has_picks),
            bind(Command::ToggleAddingPicks, "Each click adds an object", &[]).icon(Icon::Plus, "Add")
                .checked(|model| model.toolbox.adds_picks),
            on_selection(bind(Command::Shrink, "Shrink to the cells", &["S", "Shift+A"]).icon(Icon::Shrink, "Shrink")),
            on_selection(bind(Command::Deselect, "Deselect", &["Ctrl+K", "K"]).icon(Icon::Close, "Deselect")),
        ]),
        Group::new(Menu::Select, "Selection or paste", [
            turn(Orientation::Clockwise, "Rotate clockwise", &[">"]).icon(Icon::Clockwise, "Right"),
            turn(Orientation::Anticlockwise, "Rotate anticlockwise", &["<"]).icon(Icon::Anticlockwise, "Left"),
            turn(Orientation::FlipX, "Flip left to right", &["X"]).icon(Icon::FlipX, "Mirror"),
            turn(Orientation::FlipY, "Flip top to bottom", &["Y"]).icon(Icon::FlipY, "Flip"),
            bind(Movement::Advance(1), "Next phase", &["."]).icon(Icon::StepForwards, "Phase +"),
            bind(Movement::Advance(-1), "Previous phase", &[","]).icon(Icon::StepBackwards, "Phase −"),
        ].map(on_either)),
        Group::new(Menu::Select, "By numbers", [
            on_either(bind(Form::Shift, "Shift by…", &["Shift+D"]).icon(Icon::Pan, "Shift")),
            on_either(bind(Form::Advance, "Advance by…", &["Shift+W"]).icon(Icon::Play, "Advance")),
            on_either(bind(Form::Rewind, "Rewind by…", &["Shift+B"]).icon(Icon::PlayBackwards, "Rewind")),
            bind(Form::Tile, "Tile…", &["*"]).icon(Icon::Grid, "Tile"),
        ]).folded(""),
        Group::new(Menu::Select, "Find and replace", [
            on_either(bind(Find::Start, "Find its copies", &["/"]).icon(Icon::Copies, "Find")),
            bind(Find::Step(Forwards), "Next copy", &["Ctrl+G"]).enabled(is_finding),
            bind(Find::Step(Backwards), "Previous copy", &["Ctrl+Shift+G"]).enabled(is_finding),
            bind(Find::Replace, "Replace one", &["Ctrl+Enter"]).enabled(can_replace),
            bind(Find::ReplaceAll, "Replace all", &["Ctrl+Shift+Enter"]).enabled(can_replace),
        ]).folded(""),
        Group::new(Menu::Select, "After a move or a turn", [
            bind(Command::PutDown, "Put the selection down", &["Enter"]).icon(Icon::Tick, "Put down"),
            bind(Command::PutBack, "Put it back where it was", &[]).icon(Icon::Close, "Put back"),
        ].map(|binding| binding.enabled(|model| model.board().lifted().is_some()))),
        Group::new(Menu::Select, "Nudge", [
            bind(Movement::Shift(-1, 0), "Left", &["Alt+Left"]),
            bind(Movement::Shift(1, 0), "Right", &["Alt+Right"]),
            bind(Movement::Shift(0, -1), "Up", &["Alt+Up"]),
            bind(Movement::Shift(0, 1), "Down", &["Alt+Down"]),
        ].map(on_either)).folded("Alt+arrows"),
        Group::new(Menu::Select, "Selected cells", [
            bind(Edit::ClearInside, "Clear inside", &["Delete"]).icon(Icon::Bin, "Delete"),
            bind(Edit::ClearOutside, "Clear outside", &["Shift+Delete"]),
            bind(Edit::Invert, "Invert", &["Ctrl+I"]),
            bind(Edit::HALF_FILL, "Fill at random", &["Ctrl+5"]).icon(Icon::Dice, "Fill"),
            bind(Edit::AdvanceInside, "Advance inside", &["Ctrl+Space"]),
            bind(Edit::AdvanceOutside, "Advance outside", &["Shift+Space"]),
            #[cfg(not(browser))]
            bind(Form::Program, "Run a program on the selection…", &["|"]),
        ].map(on_selection)),
    ]
}

#[rustfmt::skip]
fn running() -> Vec<Group> {
    vec![
        Group::new(Menu::Run, "Running", [
            bind(Play::Toggle(Forwards), "Run or pause", &["Enter"]).icon(Icon::Play, "Run"),
            bind(Play::Generation(Forwards), "Next generation", &["Space"]).icon(Icon::StepForwards, "Step"),
            bind(Play::Step(Forwards), "Next step", &["Tab", "\\"]),
            bind(Play::Reset, "Reset", &["R", "Ctrl+R"]).icon(Icon::Rewind, "Reset"),
            bind(Play::StartHere, "Make this generation 0", &["Shift+Home"])
                .enabled(|model| model.board().generation() > 0),
            bind(Command::Cancel, "Stop or cancel", &["Esc"]),
        ]),
        Group::new(Menu::Run, "Universe", [bind(Form::RuleAndGrid, "Rule and grid…", &["U"])]),
        Group::new(Menu::Run, "Time travel", [
            bind(Play::Toggle(Backwards), "Run backwards", &["Shift+Enter"]).icon(Icon::PlayBackwards, "Reverse")
                .enabled(has_past).checked(|model| model.tab().playback.direction() == Some(Backwards)),
            bind(Play::Generation(Backwards), "Previous generation", &["B", "Backspace"])
                .icon(Icon::StepBackwards, "Back").enabled(has_past),
            bind(Play::Step(Backwards), "Previous step", &["Shift+Tab"]).enabled(has_past),
            bind(Form::GoTo, "Go to generation…", &["Shift+N"]).icon(Icon::Flag, "Go to"),
            bind(Play::ToFirst, "Start of the timeline", &["Home"]).enabled(has_past),
            bind(Play::ToFurthest, "End of the timeline", &["End"]),
        ]),
        Group::new(Menu::Run, "Speed", [
            bind(Play::Faster, "Faster", &["+", "="]).icon(Icon::Plus, "Faster"),
            bind(Play::Slower, "Slower", &["-"]).icon(Icon::Minus, "Slower"),
            bind(Play::SetSpeed(Speed::NORMAL), "Normal speed", &["0"]),
            bind(Form::Step, "Step by any number…", &["Shift+T"]),
            bind(Play::ToggleAcceleration, "Keep accelerating", &["W"]).icon(Icon::Bolt, "Speed up")
                .checked(|model| model.tab().playback.accelerates()),
        ]),
    ]
}

#[rustfmt::skip]
fn viewing() -> Vec<Group> {
    vec![
        Group::new(Menu::View, "View", [
            bind(View::Fit, "Fit the pattern", &["F", "Ctrl+F"]).icon(Icon::Fit, "Fit"),
            bind(View::FitSelection, "Fit the selection", &["Shift+F"]).enabled(has_selection),
            bind(View::ToggleAutoFit, "Keep fitted", &["T"]).icon(Icon::AutoFit, "Follow")
                .checked(|model| model.tab().viewport.auto_fits()),
            bind(View::CentreOn(Cell::new(0, 0)), "Centre on the origin", &["M", "Ctrl+M"]),
            bind(Form::GoToCell, "Go to a cell…", &["Shift+J"]),
            bind(View::ToggleGridLines, "Grid lines", &["L", "Ctrl+L"]).icon(Icon::Grid, "Grid")
                .checked(|model| model.tab().viewport.shows_grid_lines()),
            bind(View::Zoom(2.0, None), "Zoom in", &["]"]).icon(Icon::Plus, "In"),
            bind(View::Zoom(0.5, None), "Zoom out", &["["]).icon(Icon::Minus, "Out"),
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
        Group::new(Menu::View, "Colours", [
            bind(Command::ToggleAges, "Colour cells by age", &[]).checked(|model| model.settings.look().ages),
            bind(Command::ToggleActivity, "Colour by activity", &["D"])
                .checked(|model| model.settings.look().activity),
            bind(Command::ToggleTrails, "Fading trails", &[]).checked(|model| model.settings.look().trails),
        ]),
        Group::new(Menu::View, "Theme", [
            bind(Setting::Theme(Theme::Dark), "Dark", &[])
                .checked(|model| model.settings.look().theme == Theme::Dark),
            bind(Setting::Theme(Theme::Light), "Light", &[])
                .checked(|model| model.settings.look().theme == Theme::Light),
            bind(Setting::Theme(Theme::ColourBlind), "Colour-blind safe", &[])
                .checked(|model| model.settings.look().theme == Theme::ColourBlind),
        ]).folded(""),
    ]
}

fn help() -> Vec<Group> {
    let help = bind(Form::Help, "Keys and the rules of Life", &["H", "F1", "?"]);
    vec![Group::new(
        Menu::Help,
        "Help",
        [help.icon(Icon::Help, "Help")],
    )]
}

#[rustfmt::skip]
fn exploring() -> Vec<Group> {
    vec![
        Group::new(Menu::Explore, "Exploring", [
            bind(Explore::Identify, "Identify selection or all", &["F6"]).icon(Icon::Lens, "Identify"),
            bind(Explore::ToggleCensus, "Census", &["C"]).icon(Icon::Tally, "Census")
                .checked(|model| model.tab().explorer.census.is_open),
            bind(Explore::ToggleGraph, "Population graph", &["G"]).icon(Icon::Graph, "Graph")
                .checked(|model| model.tab().explorer.graph.is_open),
            bind(Searching::Toggle, "Soup search", &["Shift+S"]).icon(Icon::Flask, "Search")
                .checked(|model| model.searcher.is_open()),
        ]),
        Group::new(Menu::Explore, "Ships", [
            bind(Explore::ToggleRide, "Ride along with a ship", &["O"]).icon(Icon::Ship, "Ride")
                .checked(|model| model.tab().viewport.is_riding()),
            bind(Explore::ToggleMarkers, "Mark ships out of view", &["E"])
                .checked(|model| !model.tab().explorer.markers.is_off),
            bind(Explore::VisitMarker(0), "Jump to the nearest of them", &["J"]),
            bind(Explore::FitCore, "Fit the core, without them", &["Shift+C"]),
        ]),
        Group::new(Menu::Explore, "Circuits", [
            bind(Form::Gun, "New gun…", &["Shift+Y"]),
            bind(Command::Make(Make::Selection), "Make with gliders", &["Shift+I"]),
            bind(Command::UseTool(Tool::Route), "Route a stream", &["F9"]).icon(Icon::Route, "Route")
                .checked(|model| model.toolbox.tool == Tool::Route),
        ]),
        Group::new(Menu::Explore, "Aiming a paste", [
            bind(Paste::ToggleSnap, "Snap, or place freely", &["Shift+P"])
                .checked(|model| !model.paster.snapper.is_free()),
            bind(Paste::NextOffer, "Next place that works", &["N"]),
            bind(Paste::TogglePreview, "Preview the outcome", &["Shift+G"])
                .checked(|model| model.paster.horizon().is_some()),
            bind(Paste::Foresee(Forwards), "Twice as far ahead", &["PageUp"]),
            bind(Paste::Foresee(Backwards), "Half as far ahead", &["PageDown"]),
        ].map(|binding| binding.enabled(is_floating))),
    ]
}
