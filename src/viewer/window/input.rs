//! Hands each input event, in order, to either the panels or the board.
//!
//! Where an event belongs depends on those before it: the digits after Shift+N are for a dialog
//! that is not on screen yet, and a click after Space is for the next generation. So events wait
//! in a queue while the panels catch up or short work finishes. Input then has the same effect
//! however fast it comes and however slow the frames are.

use std::collections::VecDeque;

use egui::{Pos2, pos2};
use egui_miniquad::EguiMq;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::keys;
use crate::viewer::bindings;
use crate::viewer::message::{Clipboard, Command};
use crate::viewer::model::{Model, Pointer, View};
use crate::viewer::platform::Desktop;
use crate::viewer::ui::Panels;

/// A new panel is measured in one frame, shown in the next, and has the focus in the third.
const FRAMES_TO_SETTLE: u8 = 3;
const ZOOM_PER_NOTCH: f64 = std::f64::consts::SQRT_2;
const WHEEL_UNITS_PER_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// Positions are in physical pixels.
#[derive(Clone, Copy)]
enum Event {
    Motion(Pos2),
    Wheel(f32, f32),
    Button(MouseButton, Pos2, bool),
    Character(char, KeyMods),
    Key {
        key: KeyCode,
        modifiers: KeyMods,
        is_down: bool,
        is_repeat: bool,
    },
    FocusLost,
}

/// What the button that is down is doing.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Panels,
    Tool,
    Pan { has_moved: bool },
}

/// Where events can go.
pub struct Targets<'a> {
    pub desktop: &'a mut Desktop,
    pub panels: &'a Panels,
    pub egui: &'a mut EguiMq,
}

impl Targets<'_> {
    fn model(&self) -> &Model {
        self.desktop.app().model()
    }

    fn panels_have_keyboard(&self) -> bool {
        self.model().dialogs.is_open() || self.panels.holds_keyboard(self.egui.egui_ctx())
    }
}

#[derive(Default)]
pub struct Input {
    queue: VecDeque<Event>,
    frames_to_wait: u8,
    pointer: Pos2,
    modifiers: KeyMods,
    drag: Option<(MouseButton, Drag)>,
}

impl Input {
    /// Even the first events wait until there are panels to tell from the board.
    pub fn new() -> Self {
        Self {
            frames_to_wait: FRAMES_TO_SETTLE,
            ..Self::default()
        }
    }

    pub fn has_backlog(&self) -> bool {
        !self.queue.is_empty() || self.frames_to_wait > 0
    }

    /// Passes on as many events as this frame can take.
    pub fn deliver(&mut self, to: &mut Targets) {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        // Text on its way to a field comes before whatever was typed after it.
        if to.desktop.typed.is_some() {
            self.frames_to_wait = self.frames_to_wait.max(1);
        }
        if keys::is_copy_key_down() {
            return;
        }
        // A job has brought up a dialog, or the panels have yet to follow the last one's closing.
        if to.model().dialogs.is_open() != to.panels.shows_dialog() {
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
        let mut has_dragged_panels = false;
        while let Some(&event) = self.queue.front() {
            let is_busy = to.desktop.app().holds_input();
            let must_wait = match event {
                Event::Motion(_) | Event::Wheel(..) | Event::FocusLost => false,
                Event::Key { is_down: false, .. } => false,
                Event::Key {
                    key: KeyCode::Escape,
                    ..
                } => false,
                // A held key must not run up a backlog that goes on after it is let go.
                Event::Key { is_repeat, .. } if is_repeat && is_busy => {
                    self.queue.pop_front();
                    continue;
                }
                Event::Character(character, _) => is_busy && !character.is_control(),
                Event::Key { .. } => is_busy,
                // A slider must see where it was dragged to before it is let go.
                Event::Button(..) => is_busy || has_dragged_panels,
            };
            if must_wait || self.frames_to_wait > 0 {
                return;
            }
            self.queue.pop_front();
            self.handle(event, to);
            has_dragged_panels |= matches!(self.drag, Some((_, Drag::Panels)));
        }
    }

    fn handle(&mut self, event: Event, to: &mut Targets) {
        match event {
            Event::Motion(position) => self.motion(position, to),
            Event::Wheel(x, y) => self.wheel(x, y, to),
            Event::Button(button, position, is_down) => {
                self.motion(position, to);
                match is_down {
                    true => self.press(button, to),
                    false => self.release(button, to),
                }
            }
            Event::Character(character, modifiers) if to.panels_have_keyboard() => {
                // This brings egui's modifiers up to date, or Ctrl+V would also type a "v".
                to.egui.key_up_event(KeyCode::Unknown, modifiers);
                to.egui.char_event(character);
            }
            Event::Character(character, modifiers) => {
                self.shortcut(keys::of_character(character, modifiers), to);
            }
            Event::Key {
                key,
                modifiers,
                is_down,
                ..
            } => {
                self.modifiers = keys::modifiers_after(key, is_down, modifiers);
                match is_down {
                    true => self.key_down(key, to),
                    false => to.egui.key_up_event(key, self.modifiers),
                }
            }
            Event::FocusLost => {
                self.modifiers = KeyMods::default();
                to.egui.key_up_event(KeyCode::Unknown, self.modifiers);
            }
        }
    }

    fn key_down(&mut self, key: KeyCode, to: &mut Targets) {
        if !to.panels_have_keyboard() {
            to.egui.key_up_event(KeyCode::Unknown, self.modifiers);
            return self.shortcut(keys::of_key(key, self.modifiers), to);
        }
        if key == KeyCode::V && keys::has_command(self.modifiers) {
            to.desktop.send(Clipboard::PasteText);
        } else {
            to.egui.key_down_event(key, self.modifiers);
        }
        if matches!(key, KeyCode::Enter | KeyCode::Escape | KeyCode::Tab) {
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
    }

    fn shortcut(&mut self, name: Option<String>, to: &mut Targets) {
        if let Some(command) = name.and_then(|name| bindings::for_key(&name, to.model())) {
            if let Command::Form(_) | Command::Files(_) | Command::Browse(_) | Command::Tabbing(_) =
                command
            {
                self.frames_to_wait = FRAMES_TO_SETTLE;
            }
            to.desktop.send(command);
        }
    }

    fn motion(&mut self, position: Pos2, to: &mut Targets) {
        let shift = position - std::mem::replace(&mut self.pointer, position);
        to.egui.mouse_motion_event(position.x, position.y);
        if let Some((_, Drag::Pan { has_moved })) = &mut self.drag
            && shift != egui::Vec2::ZERO
        {
            *has_moved = true;
            to.desktop.send(View::Drag(shift.x.into(), shift.y.into()));
        }
        self.track_pointer(to);
    }

    /// Tells the model which cell the pointer is over, which also changes when the view moves.
    pub fn track_pointer(&self, to: &mut Targets) {
        let is_on_board = match self.drag {
            Some((_, drag)) => drag != Drag::Panels,
            None => self.is_over_board(to),
        };
        to.desktop.send(match is_on_board {
            true => Pointer::Move(self.cell(to)),
            false => Pointer::Leave,
        });
    }

    fn wheel(&mut self, x: f32, y: f32, to: &mut Targets) {
        let (x, y) = (x / WHEEL_UNITS_PER_NOTCH, y / WHEEL_UNITS_PER_NOTCH);
        if !self.is_over_board(to) {
            to.egui.mouse_wheel_event(x, y);
        } else if x.abs() > y.abs() {
            to.desktop.send(View::Pan((-x).into(), 0.0));
        } else {
            let factor = ZOOM_PER_NOTCH.powf(y.into());
            to.desktop.send(View::Zoom(factor, Some(self.on_board(to))));
        }
    }

    fn press(&mut self, button: MouseButton, to: &mut Targets) {
        if let Some((held, _)) = self.drag {
            self.release(held, to);
        }
        let drag = if !self.is_over_board(to) {
            to.egui
                .mouse_button_down_event(button, self.pointer.x, self.pointer.y);
            self.frames_to_wait = 1;
            Drag::Panels
        } else if button == MouseButton::Left && !to.model().drag_pans() {
            self.use_tool(to);
            Drag::Tool
        } else {
            Drag::Pan { has_moved: false }
        };
        if drag != Drag::Panels {
            to.egui
                .egui_ctx()
                .memory_mut(|memory| memory.stop_text_input());
        }
        self.drag = Some((button, drag));
    }

    fn use_tool(&self, to: &mut Targets) {
        to.desktop.send(View::Settle);
        let (cell, shift) = (self.cell(to), self.modifiers.shift);
        to.desktop.send(Pointer::Press { cell, shift });
    }

    fn release(&mut self, button: MouseButton, to: &mut Targets) {
        match self.drag.take_if(|(held, _)| *held == button) {
            Some((_, Drag::Panels)) => {
                to.egui
                    .mouse_button_up_event(button, self.pointer.x, self.pointer.y);
                self.frames_to_wait = FRAMES_TO_SETTLE;
            }
            Some((_, Drag::Tool)) => to.desktop.send(Pointer::Release),
            // A mere click is still for the tool, which may have something to say.
            Some((MouseButton::Left, Drag::Pan { has_moved: false })) => {
                self.use_tool(to);
                to.desktop.send(Pointer::Release);
            }
            Some((_, Drag::Pan { .. })) | None => {}
        }
    }

    fn is_over_board(&self, to: &Targets) -> bool {
        let ctx = to.egui.egui_ctx();
        to.panels
            .is_board_at(ctx, self.pointer / ctx.pixels_per_point())
    }

    /// The middle of the pixel under the pointer, from the board's corner.
    fn on_board(&self, to: &Targets) -> (f64, f64) {
        let offset = self.pointer - to.panels.board_corner();
        (f64::from(offset.x) + 0.5, f64::from(offset.y) + 0.5)
    }

    fn cell(&self, to: &Targets) -> crate::Cell {
        let (x, y) = self.on_board(to);
        to.model().tab().viewport.camera().nearest_cell(x, y)
    }

    fn push_key(&mut self, key: KeyCode, modifiers: KeyMods, is_down: bool, is_repeat: bool) {
        self.queue.push_back(Event::Key {
            key: if key == KeyCode::KpEnter {
                KeyCode::Enter
            } else {
                key
            },
            modifiers,
            is_down,
            is_repeat,
        });
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Event::Motion(pos2(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Event::Wheel(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        (self.queue).push_back(Event::Button(button, pos2(x, y), true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        (self.queue).push_back(Event::Button(button, pos2(x, y), false));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, is_repeat: bool) {
        if !is_repeat || self.queue.len() < 4 {
            self.queue.push_back(Event::Character(character, modifiers));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        self.push_key(key, modifiers, true, is_repeat);
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.push_key(key, modifiers, false, false);
    }

    /// X11 calls this when the window loses the focus, and no key-up will follow.
    fn window_minimized_event(&mut self) {
        self.queue.push_back(Event::FocusLost);
    }
}
