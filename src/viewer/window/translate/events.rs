//! What goes into the translation, and what comes out. Positions are in physical pixels.

use std::time::Duration;

use egui::{Pos2, Vec2};
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use crate::viewer::platform::native::X11Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    X11,
    Windows,
    MacOs,
    /// The page's script has already evened out what differs between browsers.
    #[cfg_attr(not(browser), allow(dead_code))]
    Browser,
}

impl System {
    pub const HOST: Self = if cfg!(browser) {
        Self::Browser
    } else if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::X11
    };
}

/// An event as the system reports it.
#[derive(Clone, Copy, Debug)]
pub enum Raw {
    Motion(Pos2),
    ButtonDown(MouseButton, Pos2),
    ButtonUp(MouseButton, Pos2),
    /// In the system's own units and directions.
    Wheel(Vec2),
    /// Scrolling that the system says is a trackpad's, in points.
    Swipe(Vec2),
    Pinch(f64),
    #[cfg_attr(not(browser), allow(dead_code))]
    Touch(Touch),
    /// It comes just before its key on X11, and just after it elsewhere.
    Character(char, KeyMods),
    KeyDown(Press),
    KeyUp(KeyCode, KeyMods),
    FocusLost,
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub finger: i32,
    pub phase: Phase,
    pub position: Pos2,
    pub pixels_per_point: f32,
    /// When it happened, on any one clock.
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub enum Phase {
    Down,
    Moved,
    Up,
    /// The system has taken the gesture for itself.
    Lost,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// On X11 the key's meaning in the first layout, and elsewhere its place on a US keyboard.
    pub code: KeyCode,
    pub modifiers: KeyMods,
    pub is_repeat: bool,
    pub x11: Option<X11Key>,
}

/// All that has happened since the last frame.
#[derive(Default)]
pub struct Batch {
    pub events: Vec<Raw>,
    /// The buttons that are down after the last event.
    pub held: Vec<MouseButton>,
    pub now: Duration,
}

/// What the user has done, the same on every system.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The pointer is a finger from now on, or no longer.
    Finger(bool),
    Motion(Pos2),
    Press(MouseButton, Pos2),
    /// A finger begins to slide from here. It ends as the left button does.
    Swipe(Pos2),
    Release(MouseButton, Pos2),
    /// Whatever button was down has been let go out of our sight.
    LetGo,
    Scroll(Scroll),
    Modifiers(KeyMods),
    Key(Stroke),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scroll {
    /// How far to move what is under the pointer, to the right and down.
    pub points: Vec2,
    /// The board zooms by this factor instead.
    pub zoom: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// By the key's meaning, for a text field.
    pub code: KeyCode,
    pub modifiers: KeyMods,
    pub is_repeat: bool,
    pub text: String,
    /// As the bindings write it, the best name first.
    pub names: Vec<String>,
}
