//! The platform for tests: no threads, and time passes only when it is told to.
//!
//! A job waits until it is performed, and its answer then waits until it is delivered. A test does
//! either in any order, or fails the job instead.

use std::time::Duration;

use super::clipboard::Clipboard;
use super::perform::Performer;
use crate::sys::folders::Folders;
use crate::viewer::app::{App, Launch};
use crate::viewer::message::{Command, Effect, Event};
use crate::viewer::model::Request;

pub struct Inline {
    pub app: App,
    pub performer: Performer,
    pub waiting: Vec<Request>,
    /// Each with what is left of its job.
    pub answered: Vec<(Event, Option<Request>)>,
    pub has_quit: bool,
}

impl Inline {
    pub fn new(launch: Launch, folders: Folders) -> Self {
        let clipboard = Clipboard::Private(Default::default());
        let performer = Performer::new(launch.options, folders, clipboard);
        Self {
            app: App::new(launch, performer.surroundings.startup()),
            performer,
            waiting: Vec::new(),
            answered: Vec::new(),
            has_quit: false,
        }
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        let effects = self.app.apply(command.into());
        self.take(effects);
    }

    pub fn hear(&mut self, event: Event) {
        let effects = self.app.hear(event);
        self.take(effects);
    }

    pub fn pass(&mut self, time: Duration) {
        self.hear(Event::Tick(self.app.model().cx.now + time));
    }

    /// Does the next piece of the job in this place.
    pub fn perform(&mut self, place: usize) {
        self.answered
            .push(self.performer.perform(self.waiting.remove(place)));
    }

    pub fn fail(&mut self, place: usize) {
        let id = self.waiting.remove(place).id;
        self.answered
            .push((Event::Ended(id, Err("the disk is full".into())), None));
    }

    pub fn deliver(&mut self, place: usize) {
        let (event, rest) = self.answered.remove(place);
        self.waiting.extend(rest);
        self.hear(event);
    }

    /// Does a piece of each job that is waiting now, the oldest first.
    pub fn work(&mut self) {
        while !self.waiting.is_empty() {
            self.perform(0);
        }
        while !self.answered.is_empty() {
            self.deliver(0);
        }
    }

    fn take(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Start(request) => self.waiting.push(*request),
                Effect::Type(_) | Effect::AddFont(_) => {}
                Effect::Quit => self.has_quit = true,
            }
        }
    }
}
