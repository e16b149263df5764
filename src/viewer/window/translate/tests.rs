//! What each system sends, and what it must mean.

use std::time::Duration;

use KeyCode::*;
use System::{MacOs, Windows, X11};
use egui::{Pos2, pos2, vec2};

use super::*;
use crate::viewer::platform::native::X11Key;

const LEFT: MouseButton = MouseButton::Left;
const SPOT: Pos2 = pos2(300.0, 200.0);

fn modifiers(names: &str) -> KeyMods {
    KeyMods {
        ctrl: names.contains("ctrl"),
        alt: names.contains("alt"),
        shift: names.contains("shift"),
        logo: names.contains("cmd"),
    }
}

/// A key on Windows or macOS: its US place, and then what it types.
fn key(held: &str, code: KeyCode, typed: &str) -> Vec<Raw> {
    let modifiers = modifiers(held);
    let press = Raw::KeyDown(Press {
        code,
        ..keyless(modifiers)
    });
    let typed = typed.chars().map(|it| Raw::Character(it, modifiers));
    [press].into_iter().chain(typed).collect()
}

/// A key on X11: what it types or its dead symbol, and then the key with the server's number.
fn x11_key(held: &str, code: KeyCode, number: u8, typed: Result<char, u32>) -> Vec<Raw> {
    let (modifiers, symbol) = (modifiers(held), typed.err());
    let x11 = Some(X11Key {
        code: number,
        symbol,
    });
    let press = Raw::KeyDown(Press {
        code,
        x11,
        ..keyless(modifiers)
    });
    let typed = typed.map(|it| Raw::Character(it, modifiers));
    typed.into_iter().chain([press]).collect()
}

fn actions(system: System, events: impl Into<Vec<Raw>>) -> Vec<Action> {
    let events = events.into();
    Translator::new(system).translate(&Batch {
        events,
        ..Batch::default()
    })
}

fn strokes(system: System, events: Vec<Raw>) -> impl Iterator<Item = Stroke> {
    actions(system, events)
        .into_iter()
        .filter_map(|action| match action {
            Action::Key(stroke) => Some(stroke),
            _ => None,
        })
}

fn names(system: System, events: Vec<Raw>) -> String {
    let names: Vec<_> = strokes(system, events).flat_map(|it| it.names).collect();
    names.join(" ")
}

fn text(system: System, events: Vec<Raw>) -> String {
    strokes(system, events).map(|it| it.text).collect()
}

/// How far the board pans, and by what factor it zooms.
fn travel(actions: Vec<Action>) -> (Vec2, f64) {
    let (mut pan, mut zoom) = (Vec2::ZERO, 1.0);
    for action in actions {
        match action {
            Action::Scroll(Scroll {
                zoom: Some(factor), ..
            }) => zoom *= factor,
            Action::Scroll(Scroll { points, .. }) => pan += points,
            _ => {}
        }
    }
    (pan.round(), (zoom * 100.0_f64).round() / 100.0)
}

#[test]
#[rustfmt::skip]
fn a_shortcut_is_where_its_letter_is_printed() {
    for (layout, system, events, name) in [
        ("AZERTY", Windows, key("ctrl", Q, "\u{1}"), "Ctrl+A"),
        ("AZERTY", Windows, key("ctrl", W, "\u{1A}"), "Ctrl+Z"),
        ("AZERTY", Windows, key("ctrl", A, "\u{11}"), "Ctrl+Q"),
        ("AZERTY", Windows, key("", Semicolon, "m"), "M"),
        ("AZERTY", Windows, key("", M, ","), ","),
        ("AZERTY", Windows, key("shift", Key4, "4"), "4"),
        ("AZERTY", Windows, key("ctrl", Key5, ""), "Ctrl+5"),
        ("AZERTY", MacOs, key("cmd", Q, "a"), "Ctrl+A"),
        ("AZERTY", MacOs, key("cmd", Key5, "("), "Ctrl+5"),
        ("AZERTY", X11, x11_key("ctrl", A, 24, Ok('a')), "Ctrl+A"),
        ("AZERTY", X11, x11_key("ctrl", Unknown, 14, Ok('(')), "Ctrl+5"),
        ("QWERTZ", Windows, key("ctrl", Y, "\u{1A}"), "Ctrl+Z"),
        ("QWERTZ", Windows, key("ctrl shift", Y, "\u{1A}"), "Ctrl+Shift+Z"),
        ("QWERTZ", Windows, key("", LeftBracket, "ü"), ""),
        ("QWERTZ", MacOs, key("cmd", Y, "z"), "Ctrl+Z"),
        ("QWERTZ", MacOs, key("ctrl", Z, "\u{19}"), "Ctrl+Y"),
        ("Dvorak", Windows, key("ctrl", Q, ""), ""),
        ("Dvorak", Windows, key("ctrl", Semicolon, "\u{13}"), "Ctrl+S"),
        ("Caps Lock", Windows, key("", H, "H"), "H"),
        ("US", Windows, key("ctrl", Enter, "\n"), "Ctrl+Enter"),
        ("US", Windows, key("ctrl", Pause, "\u{3}"), ""),
        ("US", MacOs, key("", Left, "\u{F702}"), "Left"),
    ] {
        assert_eq!(names(system, events), name, "{layout} on {system:?}");
    }
}

#[test]
fn in_another_script_a_shortcut_is_at_its_us_place() {
    for (system, events, name) in [
        (Windows, key("", H, "р"), "H"),
        (Windows, key("ctrl", S, "\u{13}"), "Ctrl+S"),
        (Windows, key("shift", Period, "Ю"), ">"),
        (MacOs, key("", RightBracket, "ъ"), "]"),
        (X11, x11_key("", Unknown, 43, Ok('р')), "H"),
        (X11, x11_key("ctrl", Unknown, 39, Ok('ы')), "Ctrl+S"),
        (X11, x11_key("shift", Unknown, 57, Ok('Ν')), "Shift+N"),
    ] {
        assert_eq!(names(system, events), name, "{system:?}");
    }
    assert_eq!(text(Windows, key("", H, "р")), "р");
}

#[test]
fn a_text_field_gets_keys_by_their_meaning_too() {
    let code = |system, events| strokes(system, events).next().unwrap().code;
    assert_eq!(code(Windows, key("ctrl", Q, "\u{1}")), A);
    assert_eq!(code(X11, x11_key("ctrl", Unknown, 55, Ok('м'))), V);
    assert_eq!(text(X11, x11_key("ctrl", V, 55, Ok('v'))), "");
    assert_eq!(text(MacOs, key("cmd", V, "v")), "");
}

#[test]
fn altgr_types_and_is_no_ctrl() {
    for (place, typed, name) in [
        (Minus, "\\", "\\"),
        (Key8, "[", "["),
        (Q, "@", "@"),
        (C, "ć", ""),
    ] {
        let stroke = strokes(Windows, key("ctrl alt", place, typed))
            .next()
            .unwrap();
        assert_eq!((&*stroke.text, &*stroke.names.concat()), (typed, name));
        assert_eq!((stroke.modifiers, stroke.code), (modifiers(""), Unknown));
    }
    assert_eq!(names(MacOs, key("alt", Key5, "[")), "[");
    assert_eq!(
        names(X11, x11_key("ctrl alt", C, 54, Ok('c'))),
        "Ctrl+Alt+C"
    );
}

#[test]
fn a_dead_key_accents_what_follows_or_stands_before_it() {
    let circumflex = || x11_key("", Unknown, 49, Err(0xFE52));
    let plain = |letter| x11_key("", Unknown, 26, Ok(letter));
    let shift = || x11_key("", LeftShift, 50, Err(0xFFE1));
    for (keys, expected) in [
        (
            vec![plain('2'), circumflex(), plain('4'), plain('0')],
            "2^40",
        ),
        (vec![circumflex(), shift(), plain('4')], "^4"),
        (vec![circumflex(), plain('e'), plain('e')], "êe"),
        (vec![circumflex(), plain(' ')], "^"),
        (vec![circumflex(), circumflex(), plain('e')], "^e"),
        (vec![circumflex(), plain('\u{8}'), plain('e')], "e"),
    ] {
        assert_eq!(text(X11, keys.concat()), expected);
    }
    let on_windows = [key("", GraveAccent, ""), key("", Key4, "^4")];
    assert_eq!(text(Windows, on_windows.concat()), "^4");
}

#[test]
fn an_input_method_types_with_no_key() {
    let events = "滑翔".chars().map(|it| Raw::Character(it, modifiers("")));
    assert_eq!(text(Windows, events.collect()), "滑翔");
}

#[test]
fn a_macs_delete_key_is_delete_first() {
    assert_eq!(
        names(MacOs, key("", Backspace, "\u{7F}")),
        "Delete Backspace"
    );
    assert_eq!(names(Windows, key("", Backspace, "\u{8}")), "Backspace");
    assert_eq!(names(MacOs, key("ctrl", Space, "\0")), "Ctrl+Space");
}

#[test]
fn every_bound_key_can_be_typed() {
    let mut keys = vec![(Key5, "5".into())];
    keys.extend((' '..='~').map(|letter| (Unknown, String::from(letter))));
    let named = [
        Enter, Space, Tab, Escape, Backspace, Delete, Home, End, PageUp, PageDown,
    ];
    let others = [Left, Right, Up, Down, F1, F2, F3, F4, F5, F6, F7, F8, F9];
    keys.extend(
        named
            .into_iter()
            .chain(others)
            .map(|code| (code, String::new())),
    );
    let mut typable = Vec::new();
    for held in ["", "shift", "alt", "ctrl", "ctrl shift"] {
        typable.extend(
            keys.iter()
                .map(|(code, typed)| names(Windows, key(held, *code, typed))),
        );
    }
    for key in crate::viewer::bindings::all().flat_map(|binding| &binding.keys) {
        assert!(typable.iter().any(|name| name == key), "{key}");
    }
}

#[test]
fn two_notches_of_any_wheel_double_the_zoom() {
    for (system, turn, count) in [
        (X11, 1.0, 2),
        (Windows, 120.0, 2),
        (Windows, 15.0, 16),
        (MacOs, 1.0, 2),
    ] {
        let events = vec![Raw::Wheel(vec2(0.0, turn)); count];
        assert_eq!(
            travel(actions(system, events)),
            (Vec2::ZERO, 2.0),
            "{system:?}"
        );
    }
    assert_eq!(
        travel(actions(MacOs, [Raw::Wheel(vec2(0.0, -400.0))])).1,
        0.5
    );
}

#[test]
fn scrolling_to_the_right_moves_the_board_left_everywhere() {
    for (system, turn) in [(X11, -1.0), (Windows, 120.0), (MacOs, -10.0)] {
        let (pan, zoom) = travel(actions(system, [Raw::Wheel(vec2(turn, 0.0))]));
        assert_eq!((pan, zoom), (vec2(-40.0, 0.0), 1.0), "{system:?}");
    }
}

#[test]
fn two_fingers_pan_however_they_waver_and_zoom_gently_with_cmd() {
    let swipe = [vec2(12.0, 8.0), vec2(8.0, 12.0)]
        .map(Raw::Swipe)
        .repeat(10);
    assert_eq!(
        travel(actions(MacOs, swipe.clone())),
        (vec2(200.0, 200.0), 1.0)
    );
    let with_cmd = [key("cmd", LeftSuper, ""), swipe].concat();
    assert_eq!(travel(actions(MacOs, with_cmd)), (Vec2::ZERO, 3.17));
    assert_eq!(travel(actions(MacOs, [Raw::Pinch(1.1); 2])).1, 1.21);
}

#[test]
fn a_windows_touchpad_pans_to_the_end_of_its_gesture_and_then_the_wheel_zooms_again() {
    let mut translator = Translator::new(Windows);
    let mut at = |millis, events: &[Raw]| {
        let (events, now) = (events.into(), Duration::from_millis(millis));
        travel(translator.translate(&Batch {
            events,
            now,
            held: Vec::new(),
        }))
    };
    let wheel = |turn| Raw::Wheel(vec2(0.0, turn));
    assert_eq!(at(0, &[wheel(7.0), wheel(53.0)]), (vec2(0.0, 20.0), 1.0));
    assert_eq!(at(100, &[wheel(120.0)]), (vec2(0.0, 40.0), 1.0));
    assert_eq!(at(1000, &[wheel(240.0)]), (Vec2::ZERO, 2.0));
    // A pinch comes as Ctrl with scrolling.
    assert_eq!(
        at(
            2000,
            &[key("ctrl", Unknown, "")[0], wheel(7.0), wheel(353.0)]
        )
        .1,
        2.0
    );
}

#[test]
fn a_release_out_of_sight_ends_the_drag() {
    let down = Raw::ButtonDown(LEFT, SPOT);
    let back_in = Raw::ButtonUp(MouseButton::Unknown, SPOT);
    for (system, end) in [
        (X11, back_in),
        (Windows, Raw::FocusLost),
        (MacOs, Raw::FocusLost),
    ] {
        assert_eq!(
            actions(system, [down, end])[..2],
            [Action::Press(LEFT, SPOT), Action::LetGo]
        );
    }
    let outside = pos2(-40.0, 900.0);
    assert_eq!(
        actions(Windows, [Raw::ButtonUp(LEFT, outside)]),
        [Action::Release(LEFT, outside)]
    );
}

#[test]
fn coming_back_in_with_the_button_down_is_no_release() {
    let (down, up) = (Raw::ButtonDown(LEFT, SPOT), Raw::ButtonUp(LEFT, SPOT));
    let (press, release) = (Action::Press(LEFT, SPOT), Action::Release(LEFT, SPOT));
    let with_button_held = |events: &[Raw]| {
        let (events, held) = (events.into(), vec![LEFT]);
        Translator::new(X11).translate(&Batch {
            events,
            held,
            ..Batch::default()
        })
    };
    assert_eq!(with_button_held(&[up]), []);
    assert_eq!(
        with_button_held(&[up, down]),
        [release.clone(), press.clone()]
    );
    assert_eq!(actions(X11, [down, up, up]), [press, release]);
}
