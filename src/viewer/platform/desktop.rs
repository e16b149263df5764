//! A desktop's workers: a thread for each job.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

use super::clipboard::Clipboard;
use super::perform::Performer;
use crate::Options;
use crate::pattern::Garbage;
use crate::sys::folders::Folders;
use crate::viewer::app::Startup;
use crate::viewer::message::Event;
use crate::viewer::model::{Answer, Request};

pub struct Workers {
    performer: Arc<Performer>,
    events: (SyncSender<Event>, Receiver<Event>),
    garbage: Sender<Garbage>,
}

impl Workers {
    pub fn new(options: Options, folders: Folders, most_unread: usize) -> Self {
        let clipboard = Clipboard::System(Default::default());
        let (garbage, bin) = mpsc::channel();
        std::thread::spawn(move || bin.into_iter().for_each(drop));
        Self {
            performer: Arc::new(Performer::new(options, folders, clipboard)),
            events: mpsc::sync_channel(most_unread),
            garbage,
        }
    }

    pub fn startup(&self) -> Startup {
        self.performer.surroundings.startup()
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.1.try_recv().ok()
    }

    pub fn wait_for_event(&self, longest: Duration) -> Option<Event> {
        self.events.1.recv_timeout(longest).ok()
    }

    pub fn free(&self, garbage: Garbage) {
        // The thread that frees it lasts as long as this sender.
        let _ = self.garbage.send(garbage);
    }

    /// Returns the job's end, if it cannot even begin.
    pub fn start(&self, request: Request) -> Option<Event> {
        let (id, performer, events) = (request.id, self.performer.clone(), self.events.0.clone());
        let started = std::thread::Builder::new().spawn(move || {
            let mut rest = Some(request);
            while let Some(request) = rest {
                let event;
                (event, rest) = performer.perform(request);
                // Sending fails only if the event is not needed.
                match event {
                    Event::Passing(_, Answer::Simulated(_)) => _ = events.try_send(event),
                    _ => _ = events.send(event),
                }
            }
        });
        let cause = format!("no thread can be started ({})", started.err()?);
        Some(Event::Ended(id, Err(cause)))
    }
}
