//! The one table of how each task is treated. A task without a row does not compile.

use super::purpose::Purpose;
use super::recipes::Wish;
use super::{Answer, Compute, Io, Task};
use crate::construct::USUAL_SEARCH_TIME;
use crate::number::{counted, grouped};
use crate::viewer::model::Setting;
use crate::viewer::words::{file_name, sentence};

pub struct Policy {
    pub purpose: Purpose,
    pub manner: Manner,
    /// Makes the answer out of the cause of a failure.
    pub failure: Box<dyn FnOnce(String) -> Answer>,
    /// What the user is told if it takes long. Other work goes on in silence.
    pub doing: Option<String>,
    /// The generations that it will run, if that is known.
    pub length: Option<u64>,
    pub need: Need,
    pub refusal: Refusal,
}

#[derive(Clone, Copy)]
pub struct Manner {
    pub order: Order,
    /// Whether keys and clicks wait a moment for it.
    pub holds_input: bool,
    pub can_be_cancelled: bool,
}

/// What a new job does about the older ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// It cancels those of its purpose.
    Replaces,
    /// It cancels all that would change the board.
    ReplacesBoardJobs,
    /// It waits for those of its purpose.
    Waits,
    /// It waits for those of its purpose, and quitting waits for it.
    Writes,
}

/// What a browser must see to before the work.
#[derive(Clone, Copy, serde::Serialize)]
pub enum Need {
    Nothing,
    /// The files as other tabs and programs have left them.
    Files,
    Clipboard,
    /// The right to copy, which Safari gives only during the key or the click.
    Copy,
}

/// What it means if a browser afterwards refuses to store or copy what the work has made.
pub enum Refusal {
    Fails,
    /// It fails, with these words before the cause.
    FailsTo(&'static str),
    /// The work is on the board, and its old file stays.
    IsHarmless,
    /// The library of this name will not outlast the visit.
    LosesLibrary(String),
}

const fn manner(order: Order, holds_input: bool, can_be_cancelled: bool) -> Manner {
    Manner {
        order,
        holds_input,
        can_be_cancelled,
    }
}

const STEP: Manner = manner(Order::ReplacesBoardJobs, false, false);
const DRAG: Manner = manner(Order::ReplacesBoardJobs, false, true);
const CHANGE: Manner = manner(Order::ReplacesBoardJobs, true, true);
const COMMAND: Manner = manner(Order::Replaces, true, true);
const QUESTION: Manner = manner(Order::Replaces, false, true);
const BACKGROUND: Manner = manner(Order::Replaces, false, false);
const FILMING: Manner = manner(Order::Waits, false, true);
const EXPORT: Manner = manner(Order::Writes, true, true);
const WRITE: Manner = manner(Order::Writes, true, false);
const UPKEEP: Manner = manner(Order::Writes, false, false);

fn row(
    purpose: Purpose,
    manner: Manner,
    failure: impl FnOnce(String) -> Answer + 'static,
) -> Policy {
    Policy {
        purpose,
        manner,
        failure: Box::new(failure),
        doing: None,
        length: None,
        need: Need::Nothing,
        refusal: Refusal::Fails,
    }
}

fn warns(words: &'static str) -> impl FnOnce(String) -> Answer {
    move |cause| Answer::Warning(format!("{words}: {cause}"))
}

fn is_silent(_: String) -> Answer {
    Answer::Done
}

fn editing() -> Policy {
    row(Purpose::Edit, CHANGE, warns("Nothing changed")).doing("Working")
}

fn opening() -> Policy {
    row(Purpose::Open, COMMAND, warns("Nothing opened"))
}

impl Policy {
    fn doing(self, doing: impl Into<String>) -> Self {
        Self {
            doing: Some(doing.into()),
            ..self
        }
    }

    fn lasting(self, generations: u64) -> Self {
        Self {
            length: Some(generations),
            ..self
        }
    }

    fn needing(self, need: Need) -> Self {
        Self { need, ..self }
    }

    fn if_refused(self, refusal: Refusal) -> Self {
        Self { refusal, ..self }
    }
}

impl Task {
    pub fn policy(&self) -> Policy {
        match self {
            Self::Compute(task) => of_computing(task),
            Self::Io(task) => of_io(task),
        }
    }
}

#[rustfmt::skip]
fn of_computing(task: &Compute) -> Policy {
    use Compute::*;
    let halts = |cause| Answer::Simulated(Err(cause));
    match task {
        Simulate(_, Purpose::Run) => row(Purpose::Run, STEP, halts),
        &Simulate(ref stretch, purpose) => {
            row(purpose, if purpose == Purpose::Scrub { DRAG } else { CHANGE }, halts)
                .doing(format!("Going to generation {}", grouped(stretch.target)))
                .lasting(stretch.target - stretch.source.generation())
        }
        Change(..) | Lift(..) | Soup(..) => editing(),
        Pick(_) => row(Purpose::Pick, CHANGE, warns("Nothing picked")).doing("Looking"),
        Replace(_) => editing().doing("Replacing"),
        FindUse(..) => row(Purpose::Slide, BACKGROUND, |cause| Answer::Use(Err(cause))),
        Route(_) => row(Purpose::Route, BACKGROUND, |cause| Answer::Routed(Err(cause))),
        Gun(..) => row(Purpose::Paste, COMMAND, warns("No gun")).doing("Building the gun"),
        Find(..) => row(Purpose::Find, BACKGROUND, |cause| Answer::Matches(Err(cause))),
        Reshape(..) | TilePaste(..) => row(Purpose::Paste, COMMAND, Answer::NotPasted).doing("Working"),
        Ask(_, question) => row(Purpose::Question, QUESTION, warns("No answer")).doing(question.doing()),
        Measure(..) => row(Purpose::Statistics, BACKGROUND, |_| Answer::Statistics(None)),
        FireGliders(..) => row(Purpose::Reactions, BACKGROUND, |_| Answer::Reactions(Default::default())),
        Count(..) => row(Purpose::Census, BACKGROUND, |cause| Answer::Count(Err(cause))),
        FindFlocks(..) => row(Purpose::Markers, BACKGROUND, |cause| Answer::Flocks(Err(cause))),
        Replay(_) => row(Purpose::Graph, BACKGROUND, |cause| Answer::Samples(Err(cause))),
        Course(_) => row(Purpose::Lanes, BACKGROUND, |cause| Answer::Course(Err(cause))),
        Snap(_) => row(Purpose::Snap, BACKGROUND, |cause| Answer::Offers(Err(cause))),
        Preview(..) => row(Purpose::Preview, BACKGROUND, |cause| Answer::Preview(Err(cause))),
        Film(_) => row(Purpose::Thumbnail, BACKGROUND, is_silent),
        FindActivity(..) => row(Purpose::Activity, BACKGROUND, |cause| Answer::Activity(Err(cause))),
        Search(_) => row(Purpose::Search, BACKGROUND, warns("The search has stopped")),
        OpenSoup(..) => opening().doing("Running the soup"),
        #[cfg(test)]
        Panic => editing(),
    }
}

#[rustfmt::skip]
fn of_io(task: &Io) -> Policy {
    use Io::*;
    let copying = || row(Purpose::Copy, COMMAND, warns("Nothing copied")).needing(Need::Copy);
    let writing = |purpose, manner| row(purpose, manner, Answer::NotWritten);
    let exporting = || writing(Purpose::Write, EXPORT).doing("Saving");
    let recovering = || writing(Purpose::Recovery, WRITE).needing(Need::Files);
    let storing = || row(Purpose::Settings, UPKEEP, warns("The settings cannot be saved")).needing(Need::Files);
    match task {
        Copy(_) | CopyForForum(_) => copying().doing("Copying"),
        CopyLink(..) => copying().doing("Making the link"),
        CopyText(_) => copying(),
        Cut(..) => editing().doing("Copying").needing(Need::Copy),
        Paste(..) => row(Purpose::Paste, COMMAND, Answer::NotPasted).doing("Reading the clipboard").needing(Need::Clipboard),
        ListClipboards(_) => row(Purpose::Paste, COMMAND, warns("The named clipboards cannot be read")).needing(Need::Files),
        TakeClipboard(..) => row(Purpose::Paste, COMMAND, Answer::NotPasted).needing(Need::Files),
        KeepClipboard(..) | ForgetClipboard(_) => writing(Purpose::Write, WRITE).doing("Saving").needing(Need::Files)
            .if_refused(Refusal::FailsTo("the named clipboards are as they were")),
        RunProgram(.., command) => editing().doing(format!("Running {command}")),
        OpenClipboard(_) => opening().doing("Reading the clipboard").needing(Need::Clipboard),
        PasteText => row(Purpose::PasteText, BACKGROUND, is_silent).needing(Need::Clipboard),

        Open(paths, _) => opening().doing(match &paths[..] {
            [(only, _)] => format!("Reading {}", file_name(only)),
            all => format!("Reading {}", counted(all.len(), "file")),
        }),
        Recipe(_) => row(Purpose::Open, COMMAND, |cause| Answer::Warning(sentence(&cause) + "."))
            .doing(format!("Looking for a recipe, for up to {} s", USUAL_SEARCH_TIME.as_secs())).lasting(Wish::LENGTH).needing(Need::Files),
        OpenLink(..) => opening().doing("Reading the link"),
        &ReadLibrary(number, ..) => {
            row(Purpose::Library(number), QUESTION, move |cause| Answer::Library(number, Err(cause))).needing(Need::Files)
        }
        &Index(number, _) => row(Purpose::Index(number), BACKGROUND, move |cause| Answer::Indexed(number, Err(cause))),
        &Gather(number, _) => row(Purpose::Steps(number), BACKGROUND, move |_| Answer::Gathered(number, Default::default())),
        Resolve(..) => writing(Purpose::Write, WRITE),
        Save(..) => writing(Purpose::Save, WRITE).doing("Saving").needing(Need::Files),
        AddEntry(..) | AmendEntry(..) => writing(Purpose::Write, WRITE).doing("Saving").needing(Need::Files)
            .if_refused(Refusal::FailsTo("the library is as it was")),
        ExportLibrary(..) => exporting().needing(Need::Files),
        ExportPng(..) | ExportHaul(..) | ExportText(..) => exporting(),
        ExportGif(gif, path) => writing(Purpose::Gif, FILMING).doing(format!("Filming {}", file_name(path)))
            .lasting(u64::from(gif.animation.frames) * gif.animation.step),
        Store(Setting::AddLibrary(path)) => storing().if_refused(Refusal::LosesLibrary(file_name(path))),
        Store(_) => storing(),
        FindFont(_) => row(Purpose::Font, BACKGROUND, is_silent),

        Autosave(..) => row(Purpose::Recovery, UPKEEP, |cause| Answer::Autosaved(Err(cause))),
        ListRecovery(_) | Discard(_) | UndoDiscard => recovering(),
        Recover { .. } => recovering().doing("Recovering").if_refused(Refusal::IsHarmless),
        Portray(..) => row(Purpose::Portrait, BACKGROUND, is_silent),
        // It holds no work, and a full disk is told of by what does.
        KeepSession(_) => row(Purpose::Session, UPKEEP, is_silent),
        RestoreSession(..) => opening().doing("Opening your tabs again").if_refused(Refusal::IsHarmless),
    }
}
