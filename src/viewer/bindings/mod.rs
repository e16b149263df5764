//! The one table of what can be done, from which come the keys, menus, tooltips and help.
//!
//! A key is named as the user reads it: `Ctrl+Shift+Z`, `F2`, `]`. Modifiers come in the order
//! Ctrl, Alt, Shift. A digit or symbol on its own stands for that character, however the keyboard
//! layout makes it.

mod table;

use super::state::State;
use super::ui::icons::Icon;
use super::{Action, desk};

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

impl Menu {
    pub const ALL: [(Self, &str); 7] = [
        (Self::File, "File"),
        (Self::Edit, "Edit"),
        (Self::Select, "Select"),
        (Self::Run, "Run"),
        (Self::View, "View"),
        (Self::Explore, "Explore"),
        (Self::Help, "Help"),
    ];
}

type Test = fn(&State) -> bool;

pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    pub keys: &'static [&'static str],
    pub icon: Option<Icon>,
    enabled: Test,
    checked: Test,
}

impl Binding {
    pub fn new(
        action: impl Into<Action>,
        label: &'static str,
        keys: &'static [&'static str],
    ) -> Self {
        Self {
            action: action.into(),
            label,
            keys,
            icon: None,
            enabled: |_| true,
            checked: |_| false,
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        let icon = Some(icon);
        Self { icon, ..self }
    }

    /// When it is offered. Of two bindings with one key, the first that is enabled gets it.
    pub fn enabled(self, enabled: Test) -> Self {
        Self { enabled, ..self }
    }

    /// When it shows as switched on.
    pub fn checked(self, checked: Test) -> Self {
        Self { checked, ..self }
    }

    pub fn is_enabled(&self, state: &State) -> bool {
        (self.enabled)(state)
    }

    pub fn is_checked(&self, state: &State) -> bool {
        (self.checked)(state)
    }

    /// The main key as this platform writes it, or nothing.
    pub fn key_text(&self) -> String {
        self.keys
            .first()
            .map_or_else(String::new, |key| key_text(key))
    }
}

pub fn key_text(key: &str) -> String {
    if cfg!(target_os = "macos") {
        key.replace("Ctrl", "Cmd")
    } else {
        key.into()
    }
}

/// Bindings that stand together in a menu and under one heading in the help.
pub struct Group {
    pub menu: Menu,
    pub title: &'static str,
    pub bindings: Vec<Binding>,
    /// A folded group is a submenu, and in the help one line with these keys.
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

    fn folded(self, keys: &'static str) -> Self {
        let folded = Some(keys);
        Self { folded, ..self }
    }
}

pub struct Bindings(Vec<Group>);

impl Bindings {
    pub fn all() -> Self {
        let parts = [table::opening(), desk::bindings(), table::the_rest()];
        Self(parts.into_iter().flatten().collect())
    }

    pub fn groups(&self, menu: Menu) -> impl Iterator<Item = &Group> {
        self.0.iter().filter(move |group| group.menu == menu)
    }

    fn iter(&self) -> impl Iterator<Item = &Binding> {
        self.0.iter().flat_map(|group| &group.bindings)
    }

    pub fn of(&self, action: &Action) -> Option<&Binding> {
        self.iter().find(|binding| binding.action == *action)
    }

    /// What a key does now. A disabled action is still performed, and says why it does nothing.
    pub fn for_key(&self, key: &str, state: &State) -> Option<&Action> {
        let bound = self.iter().filter(|binding| binding.keys.contains(&key));
        let best = bound.min_by_key(|binding| !binding.is_enabled(state))?;
        Some(&best.action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_keys(bindings: &Bindings) -> Vec<&'static str> {
        (bindings.iter().flat_map(|binding| binding.keys).copied()).collect()
    }

    #[test]
    fn only_enter_has_two_meanings() {
        let mut keys = all_keys(&Bindings::all());
        keys.sort_unstable();
        let repeated: Vec<_> = keys.windows(2).filter(|pair| pair[0] == pair[1]).collect();
        assert_eq!(repeated, [["Enter", "Enter"]]);
    }

    #[test]
    fn every_key_can_be_typed() {
        let typable = crate::viewer::window::keys::every_name();
        for key in all_keys(&Bindings::all()) {
            assert!(typable.iter().any(|name| name == key), "{key}");
        }
    }
}
