//! Turns each system's raw events into actions that mean the same everywhere.
//!
//! It is a pure function of the events so far, and the system is one of its arguments. So the
//! tests feed it what Windows and macOS send, on whatever machine they run.

mod events;
mod keys;
#[cfg(any(browser, test))]
pub mod page;
#[cfg(test)]
mod tests;
mod touch;
mod wheel;

use egui::Vec2;
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

pub use events::{Action, Batch, Press, Raw, Scroll, Stroke, System};
pub use wheel::POINTS_PER_NOTCH;

pub struct Translator {
    system: System,
    modifiers: KeyMods,
    /// From a dead key, for the next letter.
    accent: Option<keys::Accent>,
    wheel: wheel::Wheel,
    fingers: touch::Fingers,
    is_touched: bool,
}

impl Translator {
    pub fn new(system: System) -> Self {
        Self {
            system,
            modifiers: KeyMods::default(),
            accent: None,
            wheel: wheel::Wheel::default(),
            fingers: touch::Fingers::default(),
            is_touched: false,
        }
    }

    pub fn translate(&mut self, batch: &Batch) -> Vec<Action> {
        let (mut actions, mut rest) = (Vec::new(), &batch.events[..]);
        while let Some(&event) = rest.split_off_first() {
            let zooms = keys::has_command(self.system, self.modifiers);
            let is_touched = match event {
                Raw::Touch(_) => true,
                Raw::Motion(_) | Raw::ButtonDown(..) => false,
                _ => self.is_touched,
            };
            if std::mem::replace(&mut self.is_touched, is_touched) != is_touched {
                actions.push(Action::Finger(is_touched));
            }
            match event {
                Raw::Motion(position) => actions.push(Action::Motion(position)),
                Raw::ButtonDown(button, position) => actions.push(Action::Press(button, position)),
                // This is how macroquad says that the pointer has come back in with no button down.
                Raw::ButtonUp(MouseButton::Unknown, _) => actions.push(Action::LetGo),
                Raw::ButtonUp(button, _) if self.is_still_down(button, rest, batch) => {}
                Raw::ButtonUp(button, position) => actions.push(Action::Release(button, position)),
                Raw::Wheel(turn) => {
                    let scroll = self.wheel.turn(self.system, turn, zooms, batch.now);
                    actions.push(Action::Scroll(scroll));
                }
                Raw::Swipe(points) => actions.push(Action::Scroll(wheel::swipe(points, zooms))),
                Raw::Pinch(factor) => {
                    let (points, zoom) = (Vec2::ZERO, Some(factor));
                    actions.push(Action::Scroll(Scroll { points, zoom }));
                }
                Raw::Touch(touch) => actions.extend(self.fingers.follow(touch)),
                Raw::Character(letter, modifiers) => {
                    let mut press = keyless(modifiers);
                    if let (System::X11, [Raw::KeyDown(own), after @ ..]) = (self.system, rest) {
                        (press, rest) = (*own, after);
                    }
                    actions.extend(self.press(&press, vec![letter]));
                }
                Raw::KeyDown(press) => {
                    let mut typed = Vec::new();
                    while self.system != System::X11
                        && let [Raw::Character(letter, _), after @ ..] = rest
                    {
                        typed.push(*letter);
                        rest = after;
                    }
                    actions.extend(self.press(&press, typed));
                }
                Raw::KeyUp(code, modifiers) => {
                    self.modifiers = keys::modifiers_after(code, false, modifiers);
                    actions.push(Action::Modifiers(self.modifiers));
                }
                // No key or button that is down will be heard of again.
                Raw::FocusLost => {
                    (self.modifiers, self.accent) = (KeyMods::default(), None);
                    actions.extend([Action::LetGo, Action::Modifiers(self.modifiers)]);
                }
            }
        }
        actions
    }

    /// On X11 macroquad also reports a release when the pointer comes in with the button down.
    fn is_still_down(&self, button: MouseButton, later: &[Raw], batch: &Batch) -> bool {
        let goes_up_next = later.iter().find_map(|event| match *event {
            Raw::ButtonUp(other, _) if other == button => Some(true),
            Raw::ButtonDown(other, _) if other == button => Some(false),
            _ => None,
        });
        self.system == System::X11 && goes_up_next.unwrap_or(batch.held.contains(&button))
    }

    fn press(&mut self, press: &Press, mut typed: Vec<char>) -> Option<Action> {
        self.modifiers = keys::modifiers_after(press.code, true, press.modifiers);
        if let Some(accent) = keys::accent_of(press) {
            // A dead key twice is the accent by itself.
            if self.accent.take() != Some(accent) {
                self.accent = Some(accent);
                return None;
            }
            typed = keys::accented(accent, ' ');
        } else if let [letter] = typed[..]
            && let Some(accent) = self.accent.take()
        {
            typed = keys::accented(accent, letter);
        }
        Some(Action::Key(keys::stroke(self.system, press, &typed)))
    }
}

/// An input method types characters with no key.
fn keyless(modifiers: KeyMods) -> Press {
    Press {
        code: KeyCode::Unknown,
        modifiers,
        is_repeat: false,
        x11: None,
    }
}
