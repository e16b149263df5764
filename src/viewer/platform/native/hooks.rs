//! What passes between the window and the code for its system.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// What a system can tell that miniquad does not.
pub trait Details {
    /// `None` if the system scales the window and keeps it on the screen by itself.
    fn place(&self) -> Option<Place> {
        None
    }

    /// Call once for each key press that miniquad reports, in order.
    fn next_key(&mut self, _has_typed: bool) -> Option<X11Key> {
        None
    }

    /// Whether a frame follows when macroquad is asked to close the window, so that it may put that off.
    fn wakes_to_close(&self) -> bool {
        false
    }

    /// Whether the latest scrolling was a trackpad's.
    fn scrolls_by_points(&self) -> bool {
        false
    }
}

/// What happens to the window without miniquad's knowing.
#[derive(Debug, PartialEq)]
pub enum Signal {
    Dropped(Vec<PathBuf>),
    /// The user asks to close the window.
    Close,
    /// Two fingers have spread by this factor.
    Pinch(f64),
}

/// The signals that the window has yet to take. Clones share them.
#[derive(Clone, Default)]
pub struct Signals(Arc<Mutex<Vec<Signal>>>);

impl Signals {
    pub fn push(&self, signal: Signal) {
        let mut waiting = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.push(signal);
    }

    pub fn take(&self) -> Vec<Signal> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub struct Hooks {
    pub title: &'static str,
    pub signals: Signals,
    /// Asks for a frame. Only the window's thread may call it.
    pub wake: fn(),
    /// Finishes every write, when the system is about to end the process.
    pub finish: Box<dyn Fn()>,
    /// As `finish`, where the system takes no for an answer. It is no if work would be lost, and the
    /// next frame then asks the user.
    pub may_end: Box<dyn Fn() -> bool>,
}

thread_local! {
    static INSTALLED: OnceCell<Hooks> = const { OnceCell::new() };
}

/// For a system that calls us back on the window's thread, with no way to pass the hooks along.
impl Hooks {
    pub fn install(self) {
        INSTALLED.with(|slot| _ = slot.set(self));
    }

    pub fn send(signal: Signal) {
        Self::with_installed(|hooks| hooks.signals.push(signal));
        Self::wake();
    }

    pub fn wake() {
        Self::with_installed(|hooks| (hooks.wake)());
    }

    pub fn finish() {
        Self::with_installed(|hooks| (hooks.finish)());
    }

    pub fn may_end() -> bool {
        INSTALLED.with(|slot| slot.get().is_none_or(|hooks| (hooks.may_end)()))
    }

    fn with_installed(work: impl FnOnce(&Self)) {
        INSTALLED.with(|slot| slot.get().map(work));
    }
}

/// Where the window is, in pixels: left, top, width and height.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub window: [i32; 4],
    /// The screen, less its task bars and panels.
    pub room: [i32; 4],
    /// Whether a title bar and borders come on top of the window's size.
    pub has_frame: bool,
}

/// What the X server knows of a key press, and miniquad drops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct X11Key {
    /// The key's place, as Linux numbers it.
    pub code: u8,
    /// Its meaning in the layout. It is looked up only for a key that has typed nothing.
    pub symbol: Option<u32>,
}
