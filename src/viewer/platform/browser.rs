//! A page's workers: each piece of a job takes turns with the frames, as `sys/browser/slices.rs` says.
//!
//! What a piece writes or copies is done by the browser afterwards, and may be refused. So its answer
//! is held back until the outcome is known, and nothing is said to be kept that is not.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::clipboard::Clipboard;
use super::perform::Performer;
use crate::Options;
use crate::pattern::Garbage;
use crate::sys::folders::Folders;
use crate::sys::heap;
pub(crate) use crate::sys::page::{ask, tell};
use crate::sys::slices::{self, Piece, Ticket};
use crate::viewer::app::Startup;
use crate::viewer::message::Event;
use crate::viewer::model::{Answer, Compute, Io, JobId, Need, Refusal, Request, Task};
use crate::viewer::words::sentence;

pub struct Workers {
    shared: Rc<Shared>,
    /// Whether a setting or the list of tabs is written within `start`.
    pub(super) writes_at_once: bool,
    /// In a browser that cannot pause a job, the others wait until the last edit is stored.
    can_pause: bool,
    autosave: Option<JobId>,
    held: Vec<Request>,
}

/// An answer that waits for the browser.
struct Unconfirmed {
    ticket: Ticket,
    event: Event,
    refusal: Refusal,
}

/// The event with which a job ends if the browser has refused its errands.
fn refused(event: Event, refusal: Refusal, cause: String) -> Event {
    let Event::Ended(id, Ok(_)) = event else {
        return event;
    };
    let outcome = match refusal {
        Refusal::IsHarmless => return event,
        Refusal::Fails => Err(cause),
        Refusal::FailsTo(words) => Err(format!("{words}: {cause}")),
        Refusal::LosesLibrary(name) => Ok(Answer::Warning(format!(
            "{name} is in the library for this visit only. {}",
            sentence(&cause)
        ))),
    };
    Event::Ended(id, outcome)
}

struct Shared {
    options: Options,
    folders: Folders,
    most_unread: usize,
    performer: RefCell<Rc<Performer>>,
    /// Each with the rest of its job, if that waits for it to be read.
    events: RefCell<VecDeque<(Event, Option<Request>)>>,
    unconfirmed: RefCell<Vec<Unconfirmed>>,
}

fn new_performer(options: Options, folders: &Folders) -> Rc<Performer> {
    let clipboard = Clipboard::System(Default::default());
    Rc::new(Performer::new(options, folders.clone(), clipboard))
}

impl Workers {
    pub fn new(options: Options, folders: Folders, most_unread: usize) -> Self {
        heap::set_spare_aside();
        let shared = Shared {
            performer: new_performer(options, &folders).into(),
            options,
            folders,
            most_unread,
            events: RefCell::default(),
            unconfirmed: RefCell::default(),
        };
        Self {
            shared: shared.into(),
            writes_at_once: false,
            can_pause: slices::can_pause(),
            autosave: None,
            held: Vec::new(),
        }
    }

    pub fn startup(&self) -> Startup {
        Startup {
            jobs_block: !self.can_pause,
            ..self.shared.performer.borrow().surroundings.startup()
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        if heap::has_just_run_out() {
            return Some(Event::OutOfMemory);
        }
        self.shared.hear_outcomes();
        let next = self.shared.events.borrow_mut().pop_front();
        let Some((event, rest)) = next else {
            if self.autosave.is_none() {
                self.held
                    .drain(..)
                    .for_each(|request| self.shared.begin(request));
            }
            return None;
        };
        if let Some(request) = rest {
            self.shared.start(request, None);
        }
        self.autosave
            .take_if(|own| matches!(event, Event::Ended(id, _) if id == *own));
        Some(event)
    }

    /// There is no other thread to leave it to.
    pub(super) fn free(&self, _: Garbage) {}

    /// Every job can begin.
    pub fn start(&mut self, request: Request) -> Option<Event> {
        match request.task {
            Task::Io(Io::Store(_) | Io::KeepSession(_)) if self.writes_at_once => {
                let (event, _) = self.shared.performer().perform(request);
                self.shared.events.borrow_mut().push_back((event, None));
            }
            Task::Io(Io::Autosave(..)) => {
                self.autosave = Some(request.id);
                self.shared.begin(request);
            }
            _ if self.can_pause || self.autosave.is_none() => self.shared.begin(request),
            // A stroke must keep up with the pointer, and the clipboard is there only during the key.
            Task::Compute(Compute::Change(..) | Compute::Lift(..)) => self.shared.begin(request),
            ref task if matches!(task.policy().need, Need::Copy | Need::Clipboard) => {
                self.shared.begin(request)
            }
            _ => self.held.push(request),
        }
        None
    }

    pub(super) fn do_unasked(&self, task: Task) -> anyhow::Result<()> {
        self.shared.performer().do_unasked(task)
    }
}

impl Shared {
    fn performer(&self) -> Rc<Performer> {
        self.performer.borrow().clone()
    }

    /// Starts the first piece of a job.
    fn begin(self: &Rc<Self>, request: Request) {
        // A run is many short jobs, which cannot each wait for a frame.
        let doing = (request.task.policy().doing)
            .filter(|_| !matches!(request.task, Task::Compute(Compute::Simulate(..))));
        self.start(request, doing);
    }

    fn start(self: &Rc<Self>, request: Request, doing: Option<String>) {
        let need = request.task.policy().need;
        let (id, shared, survivor) = (request.id, self.clone(), self.clone());
        let work = Piece {
            watched: request.progress.address(),
            run: Box::new(move || shared.perform(request)),
            on_fault: Box::new(move || survivor.fail(id)),
        };
        slices::start(work, need, doing);
    }

    fn perform(self: &Rc<Self>, request: Request) {
        let refusal = request.task.policy().refusal;
        let (event, mut rest) = self.performer().perform(request);
        // A piece before the last writes only to the cache.
        if let Some(ticket) = slices::send_errands()
            && rest.is_none()
        {
            let unconfirmed = Unconfirmed {
                ticket,
                event,
                refusal,
            };
            return self.unconfirmed.borrow_mut().push(unconfirmed);
        }
        let mut events = self.events.borrow_mut();
        let has_room = events.len() < self.most_unread;
        let is_needless = matches!(event, Event::Passing(_, Answer::Simulated(_))) && !has_room;
        if let Some(request) = rest.take_if(|_| has_room || is_needless) {
            self.start(request, None);
        }
        if !is_needless {
            events.push_back((event, rest));
        }
    }

    fn hear_outcomes(&self) {
        for waiting in self.unconfirmed.take() {
            let event = match waiting.ticket.outcome() {
                None => {
                    self.unconfirmed.borrow_mut().push(waiting);
                    continue;
                }
                Some(Ok(())) => waiting.event,
                Some(Err(cause)) => refused(waiting.event, waiting.refusal, cause),
            };
            self.events.borrow_mut().push_back((event, None));
        }
    }

    /// Nothing is unwound, so what the job had locked or reserved stays so. The others get a new
    /// performer.
    fn fail(&self, id: JobId) {
        let ending = Event::Ended(id, Err(fault()));
        self.performer
            .replace(new_performer(self.options, &self.folders));
        self.events.borrow_mut().push_back((ending, None));
    }
}

fn fault() -> String {
    match std::thread::panicking() {
        true => "a fault in sparselife stopped the work".into(),
        false => {
            "the browser has no more memory for this page; save your work and reload it".into()
        }
    }
}
