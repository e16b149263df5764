//! Hands each action, in order, to either the panels or the board.
//!
//! Where an action belongs depends on those before it: the digits after Shift+N are for a dialog
//! that is not on screen yet, and a click after Space is for the next generation. So actions wait
//! in a queue while the panels catch up or short work finishes. Input then has the same effect
//! however fast it comes and however slow the frames are.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Pos2;
use egui_miniquad::EguiMq;
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::double_click::{DoubleClicks, Moment};
use super::translate::{Action, POINTS_PER_NOTCH, Scroll, Stroke};
use crate::Cell;
use crate::viewer::bindings;
use crate::viewer::message::{Clipboard, Command};
use crate::viewer::model::{Model, Paste, Pointer, Tool, View};
use crate::viewer::platform::Host;
use crate::viewer::ui::Panels;

/// A new panel is measured in one frame, shown in the next, and has the focus in the third.
const FRAMES_TO_SETTLE: u8 = 3;

/// How many points beside a paste a tap still counts as on it.
const FINGER_REACH: f64 = 12.0;

/// What the button that is down is doing.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Panels,
    Tool,
    /// A finger came down on one cell while the paste was at the other, and moves it by as much.
    Carry {
        grip: (Cell, Cell),
        has_moved: bool,
    },
    /// The second half of a double click on something that has gone.
    Nothing,
    Pan {
        has_moved: bool,
    },
}

/// Where actions can go.
pub struct Targets<'a> {
    pub host: &'a mut Host,
    pub panels: &'a Panels,
    pub egui: &'a mut EguiMq,
}

impl Targets<'_> {
    fn model(&self) -> &Model {
        self.host.app().model()
    }

    fn panels_have_keyboard(&self) -> bool {
        self.model().dialogs.is_open() || self.panels.holds_keyboard(self.egui.egui_ctx())
    }
}

#[derive(Default)]
pub struct Input {
    queue: VecDeque<(Action, Moment)>,
    /// The time of the last frame, if the next one was to follow at once.
    awake_since: Option<Duration>,
    /// Of the action in hand.
    when: Moment,
    double_clicks: DoubleClicks,
    frames_to_wait: u8,
    pointer: Pos2,
    is_finger: bool,
    modifiers: KeyMods,
    drag: Option<(MouseButton, Drag)>,
}

impl Input {
    /// Even the first actions wait until there are panels to tell from the board.
    pub fn new() -> Self {
        Self {
            frames_to_wait: FRAMES_TO_SETTLE,
            ..Self::default()
        }
    }

    pub fn has_backlog(&self) -> bool {
        !self.queue.is_empty() || self.frames_to_wait > 0
    }

    /// Whether an action has yet to reach the panels or the board.
    #[cfg(browser)]
    pub fn has_actions_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Notes whether the window draws another frame at once, or sleeps until there is input.
    pub fn end_frame(&mut self, now: Duration, stays_awake: bool) {
        self.awake_since = stays_awake.then_some(now);
    }

    /// Passes on as many actions as this frame can take, the waiting ones first.
    pub fn deliver(&mut self, new: Vec<Action>, to: &mut Targets) {
        let latest = to.model().cx.now;
        let earliest = self.awake_since.unwrap_or(latest);
        (self.queue).extend(
            new.into_iter()
                .map(|action| (action, Moment { earliest, latest })),
        );
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        // Text on its way to a field comes before whatever was typed after it.
        if to.host.typed.is_some() {
            self.frames_to_wait = self.frames_to_wait.max(1);
        }
        if is_copy_key_down() {
            return;
        }
        // A job has brought up a dialog, or the panels have yet to follow the last one's closing.
        if to.model().dialogs.is_open() != to.panels.shows_dialog() {
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
        let mut must_panels_catch_up = false;
        while let Some((action, when)) = self.queue.pop_front() {
            let is_busy = to.host.app().holds_input();
            let must_wait = match &action {
                Action::Finger(_)
                | Action::Motion(_)
                | Action::Scroll(_)
                | Action::Modifiers(_) => false,
                Action::Key(key) if key.code == KeyCode::Escape => false,
                // A held key must not run up a backlog that goes on after it is let go.
                Action::Key(key) if key.is_repeat && is_busy => continue,
                Action::Key(_) => is_busy,
                // A slider must see where it was dragged to before it is let go, and a field what
                // was typed before a click takes the keyboard from it.
                Action::Press(..) | Action::Swipe(_) | Action::Release(..) | Action::LetGo => {
                    is_busy || must_panels_catch_up
                }
            };
            if must_wait || self.frames_to_wait > 0 {
                return self.queue.push_front((action, when));
            }
            self.when = when;
            must_panels_catch_up |= matches!(action, Action::Key(_)) && to.panels_have_keyboard();
            self.handle(action, to);
            must_panels_catch_up |= matches!(self.drag, Some((_, Drag::Panels)));
        }
    }

    fn handle(&mut self, action: Action, to: &mut Targets) {
        match action {
            Action::Finger(is_finger) => self.is_finger = is_finger,
            Action::Motion(position) => self.motion(position, to),
            Action::Press(button, position) => {
                self.motion(position, to);
                self.press(button, to);
            }
            Action::Swipe(position) => {
                self.motion(position, to);
                self.swipe(to);
            }
            Action::Release(button, position) => {
                self.motion(position, to);
                self.release(button, to);
            }
            Action::LetGo => self.let_go(to),
            Action::Scroll(scroll) => self.scroll(scroll, to),
            Action::Modifiers(modifiers) => self.set_modifiers(modifiers, to),
            Action::Key(key) => {
                self.set_modifiers(key.modifiers, to);
                match to.panels_have_keyboard() {
                    true => self.type_into_panels(&key, to),
                    false => self.shortcut(&key, to),
                }
            }
        }
    }

    fn set_modifiers(&mut self, modifiers: KeyMods, to: &mut Targets) {
        self.modifiers = modifiers;
        // This is the only way to tell egui of them.
        to.egui.key_up_event(KeyCode::Unknown, modifiers);
    }

    fn type_into_panels(&mut self, key: &Stroke, to: &mut Targets) {
        if key
            .names
            .iter()
            .any(|name| name == "Ctrl+V" || name == "Ctrl+Shift+V")
        {
            return to.host.send(Clipboard::PasteText);
        }
        to.egui.key_down_event(key.code, key.modifiers);
        to.egui.key_up_event(key.code, key.modifiers);
        for letter in key.text.chars() {
            to.egui.char_event(letter);
        }
        if matches!(key.code, KeyCode::Enter | KeyCode::Escape | KeyCode::Tab) {
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
    }

    fn shortcut(&mut self, key: &Stroke, to: &mut Targets) {
        let Some(command) = bindings::for_key(&key.names, to.model()) else {
            return;
        };
        if let Command::Form(_) | Command::Files(_) | Command::Browse(_) | Command::Tabbing(_) =
            command
        {
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
        self.double_clicks.forget();
        to.host.send(command);
    }

    fn motion(&mut self, position: Pos2, to: &mut Targets) {
        let shift = position - std::mem::replace(&mut self.pointer, position);
        to.egui.mouse_motion_event(position.x, position.y);
        if let Some((_, Drag::Pan { has_moved })) = &mut self.drag
            && shift != egui::Vec2::ZERO
        {
            *has_moved = true;
            to.host.send(View::Drag(shift.x.into(), shift.y.into()));
        }
        if let Some((
            _,
            Drag::Carry {
                grip: (finger, paste),
                has_moved,
            },
        )) = &mut self.drag
            && shift != egui::Vec2::ZERO
        {
            *has_moved = true;
            let (from, paste, cell) = (*finger, *paste, self.cell(to));
            let along = |paste: i64, from, to: i64| paste.saturating_add(to.saturating_sub(from));
            let place = Cell::new(
                along(paste.x, from.x, cell.x),
                along(paste.y, from.y, cell.y),
            );
            to.host.send(Paste::MoveTo(place));
        }
        self.track_pointer(to);
    }

    /// Tells the model which cell the pointer is over, which also changes when the view moves.
    pub fn track_pointer(&self, to: &mut Targets) {
        let is_on_board = match self.drag {
            // A paste follows a mouse, but would jump to a finger.
            _ if self.is_finger && to.model().paster.is_floating() => false,
            Some((_, drag)) => drag != Drag::Panels,
            None => self.is_over_board(to),
        };
        to.host.send(match is_on_board {
            true => Pointer::Move(self.cell(to)),
            false => Pointer::Leave,
        });
    }

    fn scroll(&mut self, Scroll { points, zoom }: Scroll, to: &mut Targets) {
        if !self.is_over_board(to) {
            let lines = points / POINTS_PER_NOTCH;
            to.egui.mouse_wheel_event(lines.x, lines.y);
        } else if let Some(factor) = zoom {
            to.host.send(View::Zoom(factor, Some(self.on_board(to))));
        } else {
            let pixels = points * to.egui.egui_ctx().pixels_per_point();
            to.host.send(View::Drag(pixels.x.into(), pixels.y.into()));
        }
    }

    fn let_go(&mut self, to: &mut Targets) {
        if let Some((held, _)) = self.drag {
            self.release(held, to);
        }
    }

    fn press(&mut self, button: MouseButton, to: &mut Targets) {
        self.let_go(to);
        let place = self.pointer / to.egui.egui_ctx().pixels_per_point();
        let drag = if !self.is_over_board(to) {
            to.egui
                .mouse_button_down_event(button, self.pointer.x, self.pointer.y);
            self.frames_to_wait = 1;
            self.double_clicks.begin(place, self.when);
            Drag::Panels
        } else if button == MouseButton::Left && self.double_clicks.goes_on(place, self.when) {
            Drag::Nothing
        } else if let Some(paste) = to.model().paster.position().filter(|_| self.is_finger) {
            let (grip, has_moved) = ((self.cell(to), paste), false);
            Drag::Carry { grip, has_moved }
        } else if button == MouseButton::Left && !to.model().drag_pans() {
            if to.model().has_floating_cells()
                && !to.model().toolbox.is_over_lifted(to.model().board())
            {
                self.double_clicks.begin(place, self.when);
            }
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

    /// A finger has no second button to pan with, so it pans unless there is something to drag.
    fn swipe(&mut self, to: &mut Targets) {
        let model = to.model();
        let is_on_cells = model.paster.is_floating() || model.toolbox.is_over_lifted(model.board());
        if is_on_cells
            || matches!(model.toolbox.tool, Tool::Select | Tool::Ruler | Tool::Route)
            || !self.is_over_board(to)
        {
            return self.press(MouseButton::Left, to);
        }
        self.let_go(to);
        self.drag = Some((MouseButton::Left, Drag::Pan { has_moved: true }));
    }

    /// A tap on the paste places it where it is, and a tap elsewhere brings it there.
    fn tap_with_paste(&mut self, to: &mut Targets) {
        let (cell, view) = (self.cell(to), &to.model().tab().viewport);
        let reach = (FINGER_REACH / view.zoom()) as u64;
        if (to.model().subject()).is_some_and(|paste| paste.grown(reach).contains(cell)) {
            let place = self.pointer / to.egui.egui_ctx().pixels_per_point();
            self.double_clicks.begin(place, self.when);
            to.host.send(Paste::Place);
        } else {
            to.host.send(Paste::MoveTo(cell));
        }
    }

    fn use_tool(&self, to: &mut Targets) {
        to.host.send(View::Settle);
        let (cell, shift) = (self.cell(to), self.modifiers.shift);
        to.host.send(Pointer::Press { cell, shift });
    }

    fn release(&mut self, button: MouseButton, to: &mut Targets) {
        match self.drag.take_if(|(held, _)| *held == button) {
            Some((_, Drag::Panels)) => {
                to.egui
                    .mouse_button_up_event(button, self.pointer.x, self.pointer.y);
                self.frames_to_wait = FRAMES_TO_SETTLE;
            }
            Some((_, Drag::Tool)) => to.host.send(Pointer::Release),
            // A mere click is still for the tool, which may have something to say.
            Some((MouseButton::Left, Drag::Pan { has_moved: false })) => {
                self.use_tool(to);
                to.host.send(Pointer::Release);
            }
            Some((
                _,
                Drag::Carry {
                    has_moved: false, ..
                },
            )) => self.tap_with_paste(to),
            Some((_, Drag::Pan { .. } | Drag::Carry { .. } | Drag::Nothing)) | None => {}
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

    fn cell(&self, to: &Targets) -> Cell {
        let (x, y) = self.on_board(to);
        to.model().tab().viewport.camera().nearest_cell(x, y)
    }
}

/// Whether Ctrl+C or Ctrl+X is down. In every such frame macroquad's built-in interface empties
/// X11's clipboard. `native/x11/copy_keys.rs` keeps it from seeing those keys together; where it
/// still does, a copy has to wait until they are let go.
fn is_copy_key_down() -> bool {
    use macroquad::input::{is_key_down, is_key_pressed};
    let is_held = |key| is_key_down(key) || is_key_pressed(key);
    cfg!(target_os = "linux")
        && (is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl))
        && (is_held(KeyCode::C) || is_held(KeyCode::X))
}
