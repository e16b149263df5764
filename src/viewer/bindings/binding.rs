//! A row of the table, and the groups that rows stand in.

use crate::viewer::message::Command;
use crate::viewer::model::Model;

/// A menu's title is its name here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Select,
    Run,
    View,
    Explore,
    Help,
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Anticlockwise, AutoFit, Bin, Blank, Bolt, Clockwise, Close, Copies, Copy, Cut, Dice, Fit, Flag, Flask,
    FlipX, FlipY, Graph, Grid, Help, Lens, Library, Marquee, Minus, Pan, Pause, Pencil, Play,
    PlayBackwards, Plus, Redo, Rewind, Route, Ship, Shrink, StepBackwards, StepForwards, Tally, Text,
    Tick, Trail, Undo,
}

type Test = fn(&Model) -> bool;

pub struct Binding {
    pub command: Command,
    pub label: &'static str,
    pub keys: Vec<&'static str>,
    /// With the short name that stands under it where there are no tooltips.
    pub icon: Option<(Icon, &'static str)>,
    pub is_enabled: Test,
    pub is_checked: Test,
}

pub fn bind(
    command: impl Into<Command>,
    label: &'static str,
    keys: &'static [&'static str],
) -> Binding {
    Binding {
        command: command.into(),
        label,
        keys: match cfg!(browser) {
            true => keys.iter().copied().filter_map(in_browser).collect(),
            false => keys.to_vec(),
        },
        icon: None,
        is_enabled: |_| true,
        is_checked: |_| false,
    }
}

/// The key that does a desktop key's job in a browser, which keeps its own shortcuts.
pub(super) fn in_browser(key: &'static str) -> Option<&'static str> {
    Some(match key {
        "Ctrl+N" => "Alt+N",
        "Ctrl+T" => "Alt+T",
        "Ctrl+W" => "Alt+W",
        "Ctrl+Shift+T" => "Alt+Shift+T",
        "Ctrl+Tab" => "Alt+PageDown",
        "Ctrl+Shift+Tab" => "Alt+PageUp",
        "Ctrl+Shift+R" => "Alt+R",
        "Ctrl+Shift+O" => "Alt+O",
        "Ctrl+Shift+C" => "Alt+C",
        "Ctrl+Shift+L" => "Alt+L",
        "Ctrl+G" => "Alt+G",
        "Ctrl+Shift+G" => "Alt+Shift+G",
        "Ctrl+5" => "Alt+Shift+F",
        "F5" => "Alt+P",
        // Their commands have other keys.
        "Ctrl+PageDown" | "Ctrl+PageUp" | "Ctrl+R" | "Ctrl+L" | "Ctrl+F" | "Ctrl+K" | "Ctrl+M"
        | "Ctrl+Q" => return None,
        key => key,
    })
}

impl Binding {
    pub fn icon(self, icon: Icon, name: &'static str) -> Self {
        let icon = Some((icon, name));
        Self { icon, ..self }
    }

    /// When it is offered. Of two bindings with one key, the first that is enabled gets it.
    pub fn enabled(self, is_enabled: Test) -> Self {
        Self { is_enabled, ..self }
    }

    /// When it shows as switched on.
    pub fn checked(self, is_checked: Test) -> Self {
        Self { is_checked, ..self }
    }

    /// The main key as this platform writes it, or nothing.
    pub fn key_text(&self) -> String {
        key_text(self.keys.first().unwrap_or(&""))
    }
}

pub fn key_text(key: &str) -> String {
    // Cmd+Tab and Cmd+Space are the system's, so there it stays Control.
    let is_taken = key.ends_with("Tab") || key.ends_with("Space");
    match cfg!(target_os = "macos") && !is_taken {
        true => key.replace("Ctrl", "Cmd"),
        false => key.into(),
    }
}

/// Bindings that stand together in a menu and under one heading in the help.
pub struct Group {
    pub menu: Menu,
    pub title: &'static str,
    pub bindings: Vec<Binding>,
    /// A folded group is a submenu, and in the help one line with these keys, if it has any.
    pub folded: Option<&'static str>,
}

impl Group {
    pub fn new(menu: Menu, title: &'static str, bindings: impl Into<Vec<Binding>>) -> Self {
        Self {
            menu,
            title,
            bindings: bindings.into(),
            folded: None,
        }
    }

    pub fn folded(self, keys: &'static str) -> Self {
        let folded = Some(keys);
        Self { folded, ..self }
    }
}
