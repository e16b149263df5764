//! The names of keys, as the bindings write them.

use macroquad::miniquad::{KeyCode, KeyMods};

#[rustfmt::skip]
const NAMED: &[(KeyCode, &str)] = {
    use KeyCode::*;
    &[
        (Enter, "Enter"), (Space, "Space"), (Tab, "Tab"), (Escape, "Esc"), (Backspace, "Backspace"),
        (Delete, "Delete"), (Home, "Home"), (End, "End"), (PageUp, "PageUp"), (PageDown, "PageDown"),
        (Left, "Left"), (Right, "Right"), (Up, "Up"), (Down, "Down"),
        (F1, "F1"), (F2, "F2"), (F3, "F3"), (F4, "F4"), (F5, "F5"), (F6, "F6"),
        (F7, "F7"), (F8, "F8"), (F9, "F9"), (F10, "F10"), (F11, "F11"), (F12, "F12"),
        (A, "A"), (B, "B"), (C, "C"), (D, "D"), (E, "E"), (F, "F"), (G, "G"), (H, "H"), (I, "I"),
        (J, "J"), (K, "K"), (L, "L"), (M, "M"), (N, "N"), (O, "O"), (P, "P"), (Q, "Q"), (R, "R"),
        (S, "S"), (T, "T"), (U, "U"), (V, "V"), (W, "W"), (X, "X"), (Y, "Y"), (Z, "Z"),
        (Key0, "0"), (Key1, "1"), (Key2, "2"), (Key3, "3"), (Key4, "4"),
        (Key5, "5"), (Key6, "6"), (Key7, "7"), (Key8, "8"), (Key9, "9"),
    ]
};

/// Whether Ctrl is down, or on macOS either that or Cmd.
pub fn has_command(modifiers: KeyMods) -> bool {
    modifiers.ctrl || cfg!(target_os = "macos") && modifiers.logo
}

/// Whether Ctrl+C or Ctrl+X is down. In every such frame macroquad's built-in interface, which
/// cannot be switched off, empties the clipboard; so a copy has to wait until the keys are let go.
pub fn is_copy_key_down() -> bool {
    use macroquad::input::{is_key_down, is_key_pressed};
    let is_held = |key| is_key_down(key) || is_key_pressed(key);
    (is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl))
        && (is_held(KeyCode::C) || is_held(KeyCode::X))
}

/// The name of a key press, unless it is one that `of_character` names.
pub fn of_key(key: KeyCode, modifiers: KeyMods) -> Option<String> {
    let &(_, name) = NAMED.iter().find(|&&(code, _)| code == key)?;
    let is_digit = name.starts_with(|first: char| first.is_ascii_digit());
    if is_digit && !has_command(modifiers) {
        return None;
    }
    let prefix = |is_down: bool, prefix| if is_down { prefix } else { "" };
    Some(
        [
            prefix(has_command(modifiers), "Ctrl+"),
            prefix(modifiers.alt, "Alt+"),
            prefix(modifiers.shift, "Shift+"),
            name,
        ]
        .concat(),
    )
}

/// The name of a typed digit or symbol.
pub fn of_character(character: char, modifiers: KeyMods) -> Option<String> {
    // Some layouts make symbols with AltGr, which Windows reports as Ctrl and Alt.
    let is_plain = !has_command(modifiers) || modifiers.alt;
    let is_symbol = character.is_ascii_punctuation() || character.is_ascii_digit();
    (is_plain && is_symbol).then(|| character.to_string())
}

/// The modifiers after a key goes down or up. X11 reports those from before the event.
pub fn modifiers_after(key: KeyCode, is_down: bool, mut modifiers: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = is_down,
        KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = is_down,
        KeyCode::LeftAlt => modifiers.alt = is_down,
        KeyCode::LeftSuper | KeyCode::RightSuper => modifiers.logo = is_down,
        _ => {}
    }
    modifiers
}

#[test]
fn every_bound_key_can_be_typed() {
    let chords = (0..8).flat_map(|bits| {
        let modifiers = KeyMods {
            ctrl: bits & 1 != 0,
            alt: bits & 2 != 0,
            shift: bits & 4 != 0,
            logo: false,
        };
        NAMED
            .iter()
            .filter_map(move |&(key, _)| of_key(key, modifiers))
    });
    let symbols = (' '..='~').filter_map(|symbol| of_character(symbol, KeyMods::default()));
    let typable: Vec<String> = chords.chain(symbols).collect();
    for key in crate::viewer::bindings::all().flat_map(|binding| binding.keys) {
        assert!(typable.iter().any(|name| name == key), "{key}");
    }
}
