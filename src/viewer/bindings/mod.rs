//! The one table of what can be done, from which come the keys, menus, tooltips and help.
//!
//! A key is named as the user reads it: `Ctrl+Shift+Z`, `F2`, `]`. Modifiers come in the order
//! Ctrl, Alt, Shift. A digit or symbol on its own stands for that character, however the keyboard
//! layout makes it.

mod binding;
mod table;

use std::sync::LazyLock;

use super::message::Command;
use super::model::Model;
pub use binding::{Binding, Group, Icon, Menu, key_text};

static TABLE: LazyLock<Vec<Group>> = LazyLock::new(table::all);

pub fn groups(menu: Menu) -> impl Iterator<Item = &'static Group> {
    TABLE.iter().filter(move |group| group.menu == menu)
}

pub fn all() -> impl Iterator<Item = &'static Binding> {
    TABLE.iter().flat_map(|group| &group.bindings)
}

pub fn of(command: &Command) -> Option<&'static Binding> {
    all().find(|binding| binding.command == *command)
}

/// A command's main key as this platform writes it, or nothing.
pub fn key_of(command: impl Into<Command>) -> String {
    of(&command.into()).map_or(String::new(), Binding::key_text)
}

/// What a key with these names does now. A disabled command is still sent, and says why it does
/// nothing.
pub fn for_key(names: &[String], model: &Model) -> Option<Command> {
    let bound = names
        .iter()
        .flat_map(|name| all().filter(|binding| binding.keys.contains(&&**name)));
    let best = bound.min_by_key(|binding| !(binding.is_enabled)(model))?;
    Some(best.command.clone())
}

#[cfg(test)]
fn assert_only_enter_has_several_meanings(mut keys: Vec<&str>) {
    keys.sort_unstable();
    let repeated: Vec<_> = keys.windows(2).filter(|pair| pair[0] == pair[1]).collect();
    assert_eq!(repeated, [["Enter"; 2]; 3]);
}

#[test]
fn only_enter_has_several_meanings() {
    assert_only_enter_has_several_meanings(all().flat_map(|it| it.keys.clone()).collect());
}

#[test]
fn in_a_browser_every_command_keeps_a_key_of_its_own() {
    let keys_of =
        |it: &Binding| Vec::from_iter(it.keys.iter().copied().filter_map(binding::in_browser));
    assert_only_enter_has_several_meanings(all().flat_map(keys_of).collect());
    for binding in all().filter(|it| it.command != Command::Quit) {
        assert_eq!(
            keys_of(binding).is_empty(),
            binding.keys.is_empty(),
            "{}",
            binding.label
        );
    }
}
