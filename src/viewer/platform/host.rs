//! The app, and the workers that do its jobs.

use std::time::Duration;

#[cfg(browser)]
use super::browser::Workers;
#[cfg(not(browser))]
use super::desktop::Workers;
use crate::pattern::deferring_frees;
use crate::sys::clock::uptime;
use crate::sys::folders::{Folders, absolute};
use crate::viewer::app::{App, Launch};
use crate::viewer::message::{Command, Effect, Event};
use crate::viewer::model::Font;

/// The generations that a jump passes are dropped while this many events are unread, and other
/// jobs wait.
const MOST_UNREAD: usize = 16;

pub struct Host {
    app: App,
    workers: Workers,
    started: Duration,
    /// Text for the field that has the keyboard.
    pub typed: Option<String>,
    /// Fonts for the interface to add.
    pub fonts: Vec<Font>,
    has_quit: bool,
}

impl Host {
    pub fn new(mut launch: Launch, folders: Folders) -> Self {
        let own_file = launch.opening.as_mut().and_then(|it| it.file.as_mut());
        let own_path = own_file.map(|file| &mut file.path);
        for path in launch.libraries.iter_mut().chain(own_path) {
            *path = absolute(path);
        }
        let workers = Workers::new(launch.options, folders, MOST_UNREAD);
        Self {
            app: App::new(launch, workers.startup()),
            workers,
            started: uptime(),
            typed: None,
            fonts: Vec::new(),
            has_quit: false,
        }
    }

    pub fn app(&self) -> &App {
        &self.app
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.with_app(|app| app.apply(command.into()));
    }

    pub fn hear(&mut self, event: Event) {
        self.with_app(|app| app.hear(event));
    }

    /// Takes in what the jobs have finished, and lets time pass.
    pub fn tick(&mut self) {
        for _ in 0..MOST_UNREAD {
            let Some(event) = self.workers.next_event() else {
                break;
            };
            self.hear(event);
        }
        self.hear(Event::Tick(self.now()));
    }

    fn now(&self) -> Duration {
        uptime() - self.started
    }

    fn with_app(&mut self, action: impl FnOnce(&mut App) -> Vec<Effect>) {
        // Freeing a large pattern takes as long as walking over it.
        let (effects, garbage) = deferring_frees(|| action(&mut self.app));
        if !garbage.is_empty() {
            self.workers.free(garbage);
        }
        for effect in effects {
            match effect {
                Effect::Start(request) => {
                    if let Some(failure) = self.workers.start(*request) {
                        self.hear(failure);
                    }
                }
                Effect::Type(text) => self.typed = Some(text),
                Effect::AddFont(font) => self.fonts.push(font),
                Effect::Quit => self.has_quit = true,
            }
        }
    }
}

/// A page cannot wait.
#[cfg(browser)]
impl Host {
    /// Hands all unsaved work to the browser before it returns, for the page may get no further
    /// frame. Returns whether leaving would still lose some.
    pub fn write_at_once(&mut self) -> bool {
        self.workers.writes_at_once = true;
        // Settings go one after another.
        for _ in 0..MOST_UNREAD {
            self.hear(Event::Hidden);
            self.tick();
        }
        self.workers.writes_at_once = false;
        // The usual autosaves go on too, since only they can tell whether the browser took the work.
        let tasks = self.app.model().recovery.unconfirmed();
        let failures = tasks.filter_map(|task| self.workers.do_unasked(task).err());
        failures.count() > 0 || self.app.would_lose_work()
    }
}

#[cfg(not(browser))]
impl Host {
    /// Ticks once this long has passed since the last tick.
    pub fn tick_after(&mut self, interval: Duration) {
        let due = self.app.model().cx.now + interval;
        std::thread::sleep(due.saturating_sub(self.now()));
        self.tick();
    }

    /// Waits until a job has something to say, or the time is up, and then ticks.
    pub fn wait(&mut self, longest: Duration) {
        if let Some(event) = self.workers.wait_for_event(longest) {
            self.hear(event);
        }
        self.tick();
    }

    /// Quits as the menu does, and waits for the outcome. False if the user is to be asked first.
    pub fn try_to_quit(&mut self) -> bool {
        self.send(Command::Quit);
        while !self.has_quit && self.app.is_quitting() {
            self.wait(Duration::from_secs(1));
        }
        self.has_quit
    }

    /// Finishes every write once the window has gone, however it went. Returns what went wrong
    /// too late for the user to see it.
    pub fn finish(&mut self) -> Vec<String> {
        use crate::viewer::model::Severity;
        if self.has_quit {
            return Vec::new();
        }
        self.send(Command::DismissNotices);
        self.hear(Event::WindowClosed);
        while !self.has_quit {
            self.wait(Duration::from_secs(1));
        }
        let notices = self.app.model().cx.notices.all().iter();
        let errors = notices.filter(|notice| notice.severity == Severity::Error);
        errors.map(|notice| notice.text.clone()).collect()
    }
}
