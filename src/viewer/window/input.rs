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
use crate::viewer::Action;
use crate::viewer::app::App;
use crate::viewer::state::{Pointer, View};
use crate::viewer::task::Task;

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

#[derive(Default)]
pub struct Input {
    queue: VecDeque<Event>,
    frames_to_wait: u8,
    pointer: Pos2,
    modifiers: KeyMods,
    drag: Option<(MouseButton, Drag)>,
    /// Reading the clipboard waits on its owner, which may be this very thread.
    paste: Option<Task<Result<String, String>>>,
    /// What `paste` found, for the focused field.
    pub pasted_text: Option<String>,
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
        !self.queue.is_empty() || self.frames_to_wait > 0 || self.paste.is_some()
    }

    /// Passes on as many events as this frame can take.
    pub fn deliver(&mut self, app: &mut App, egui: &mut EguiMq) {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        if let Some(text) = self.paste.as_mut().and_then(Task::poll) {
            (self.paste, self.pasted_text) = (None, text.ok());
            self.frames_to_wait = 1;
        }
        if keys::is_copy_key_down() {
            return;
        }
        let mut has_dragged_panels = false;
        while let Some(&event) = self.queue.front() {
            let is_busy = app.holds_input();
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
            if must_wait || self.frames_to_wait > 0 || self.paste.is_some() {
                return;
            }
            self.queue.pop_front();
            self.handle(event, app, egui);
            has_dragged_panels |= matches!(self.drag, Some((_, Drag::Panels)));
        }
    }

    fn handle(&mut self, event: Event, app: &mut App, egui: &mut EguiMq) {
        match event {
            Event::Motion(position) => self.motion(position, app, egui),
            Event::Wheel(x, y) => self.wheel(x, y, app, egui),
            Event::Button(button, position, is_down) => {
                self.motion(position, app, egui);
                match is_down {
                    true => self.press(button, app, egui),
                    false => self.release(button, app, egui),
                }
            }
            Event::Character(character, modifiers) if holds_keyboard(app, egui) => {
                // This brings egui's modifiers up to date, or Ctrl+V would also type a "v".
                egui.key_up_event(KeyCode::Unknown, modifiers);
                egui.char_event(character);
            }
            Event::Character(character, modifiers) => {
                self.shortcut(keys::of_character(character, modifiers), app);
            }
            Event::Key {
                key,
                modifiers,
                is_down,
                ..
            } => {
                self.modifiers = keys::modifiers_after(key, is_down, modifiers);
                match is_down {
                    true => self.key_down(key, app, egui),
                    false => egui.key_up_event(key, self.modifiers),
                }
            }
            Event::FocusLost => {
                self.modifiers = KeyMods::default();
                egui.key_up_event(KeyCode::Unknown, self.modifiers);
            }
        }
    }

    fn key_down(&mut self, key: KeyCode, app: &mut App, egui: &mut EguiMq) {
        if !holds_keyboard(app, egui) {
            egui.key_up_event(KeyCode::Unknown, self.modifiers);
            return self.shortcut(keys::of_key(key, self.modifiers), app);
        }
        if key == KeyCode::V && keys::has_command(self.modifiers) {
            let clipboard = app.clipboard.system.clone();
            self.paste = Some(Task::spawn(move |_| clipboard.text()));
        } else {
            egui.key_down_event(key, self.modifiers);
        }
        if matches!(key, KeyCode::Enter | KeyCode::Escape | KeyCode::Tab) {
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
    }

    fn shortcut(&mut self, name: Option<String>, app: &mut App) {
        let action = name.and_then(|name| app.bindings.for_key(&name, &app.state).cloned());
        if let Some(action) = action {
            if matches!(action, Action::Dialog(_) | Action::Desk(_)) {
                self.frames_to_wait = FRAMES_TO_SETTLE;
            }
            app.perform(action);
        }
    }

    fn motion(&mut self, position: Pos2, app: &mut App, egui: &mut EguiMq) {
        let shift = position - std::mem::replace(&mut self.pointer, position);
        egui.mouse_motion_event(position.x, position.y);
        if let Some((_, Drag::Pan { has_moved })) = &mut self.drag
            && shift != egui::Vec2::ZERO
        {
            *has_moved = true;
            app.perform(View::Drag(shift.x.into(), shift.y.into()));
        }
        self.track_pointer(app, egui);
    }

    /// Tells the state which cell the pointer is over, which also changes when the view moves.
    pub fn track_pointer(&self, app: &mut App, egui: &EguiMq) {
        let is_on_board = match self.drag {
            Some((_, drag)) => drag != Drag::Panels,
            None => self.is_over_board(app, egui),
        };
        app.perform(match is_on_board {
            true => Pointer::Move(self.cell(app)),
            false => Pointer::Leave,
        });
    }

    fn wheel(&mut self, x: f32, y: f32, app: &mut App, egui: &mut EguiMq) {
        let (x, y) = (x / WHEEL_UNITS_PER_NOTCH, y / WHEEL_UNITS_PER_NOTCH);
        if !self.is_over_board(app, egui) {
            egui.mouse_wheel_event(x, y);
        } else if x.abs() > y.abs() {
            app.perform(View::Pan((-x).into(), 0.0));
        } else {
            let factor = ZOOM_PER_NOTCH.powf(y.into());
            app.perform(View::Zoom(factor, Some(self.on_board(app))));
        }
    }

    fn press(&mut self, button: MouseButton, app: &mut App, egui: &mut EguiMq) {
        if let Some((held, _)) = self.drag {
            self.release(held, app, egui);
        }
        let drag = if !self.is_over_board(app, egui) {
            egui.mouse_button_down_event(button, self.pointer.x, self.pointer.y);
            self.frames_to_wait = 1;
            Drag::Panels
        } else if button == MouseButton::Left && !app.state.drag_pans() {
            self.use_tool(app);
            Drag::Tool
        } else {
            Drag::Pan { has_moved: false }
        };
        if drag != Drag::Panels {
            egui.egui_ctx()
                .memory_mut(|memory| memory.stop_text_input());
        }
        self.drag = Some((button, drag));
    }

    fn use_tool(&self, app: &mut App) {
        app.perform(View::Settle);
        let (cell, shift) = (self.cell(app), self.modifiers.shift);
        app.perform(Pointer::Press { cell, shift });
    }

    fn release(&mut self, button: MouseButton, app: &mut App, egui: &mut EguiMq) {
        match self.drag.take_if(|(held, _)| *held == button) {
            Some((_, Drag::Panels)) => {
                egui.mouse_button_up_event(button, self.pointer.x, self.pointer.y);
                self.frames_to_wait = FRAMES_TO_SETTLE;
            }
            Some((_, Drag::Tool)) => app.perform(Pointer::Release),
            // A mere click is still for the tool, which may have something to say.
            Some((MouseButton::Left, Drag::Pan { has_moved: false })) => {
                self.use_tool(app);
                app.perform(Pointer::Release);
            }
            Some((_, Drag::Pan { .. })) | None => {}
        }
    }

    fn is_over_board(&self, app: &App, egui: &EguiMq) -> bool {
        let ctx = egui.egui_ctx();
        app.ui
            .is_board_at(ctx, self.pointer / ctx.pixels_per_point())
    }

    /// The middle of the pixel under the pointer, from the board's corner.
    fn on_board(&self, app: &App) -> (f64, f64) {
        let offset = self.pointer - app.ui.board_corner();
        (f64::from(offset.x) + 0.5, f64::from(offset.y) + 0.5)
    }

    fn cell(&self, app: &App) -> crate::Cell {
        let (x, y) = self.on_board(app);
        app.state.camera().nearest_cell(x, y)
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

fn holds_keyboard(app: &App, egui: &EguiMq) -> bool {
    app.desk.holds_keyboard() || app.ui.holds_keyboard(egui.egui_ctx())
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
