//! Patterns to and from the system clipboard.
//!
//! Reading it waits on another program, and a pattern may be large, so transfers are tasks.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::format::{self, Format};
use crate::library::Library;
use crate::{Pattern, Rule};

use super::Outbox;
use super::state::{Command, Edit, Notice, State};
use super::task::Task;
use super::words;
use crate::number::counted;

/// Well under the 16 MiB at which an X11 server refuses the text.
const LARGEST_COPY: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Cut,
    /// Copies the selection, or with none the whole pattern.
    Copy,
    /// Floats the clipboard's cells under the pointer.
    Paste,
    /// Opens the clipboard as a pattern, with its rule and grid.
    Open,
}

/// Opened at the first use and then kept: on X11 copied text lasts only as long as its handle.
#[derive(Clone, Default)]
pub struct SystemClipboard(Arc<Mutex<Option<arboard::Clipboard>>>);

impl SystemClipboard {
    pub fn text(&self) -> Result<String, String> {
        self.with(|clipboard| clipboard.get_text())
    }

    pub fn set_text(&self, text: String) -> Result<(), String> {
        self.with(|clipboard| clipboard.set_text(text))
    }

    fn with<T>(
        &self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, String> {
        let mut slot = self.0.lock().map_err(|error| error.to_string())?;
        let opened = slot.take().map_or_else(arboard::Clipboard::new, Ok);
        (opened.and_then(|clipboard| work(slot.insert(clipboard)))).map_err(|error| match error {
            arboard::Error::ContentNotAvailable => "the clipboard holds no text".into(),
            error => format!("the clipboard cannot be used: {error}"),
        })
    }
}

#[derive(Default)]
pub struct Clipboard {
    pub system: SystemClipboard,
    transfer: Option<(Task<Vec<Command>>, Instant)>,
}

impl Clipboard {
    pub fn begin(&mut self, transfer: Transfer, state: &State) {
        let (system, pattern) = (self.system.clone(), state.pattern().clone());
        let selection = state.selection();
        let task = Task::spawn(move |_| {
            let (verb, outcome) = match transfer {
                Transfer::Cut if selection.is_none() => {
                    ("cut", Err("there is no selection".into()))
                }
                Transfer::Cut | Transfer::Copy => {
                    let copied = selection.map_or(pattern.clone(), |area| {
                        Pattern::new(pattern.cells().inside(area)).with_rule(pattern.rule())
                    });
                    ("copied", copy(&system, &copied, transfer))
                }
                Transfer::Paste | Transfer::Open => {
                    let text = system.text();
                    (
                        "pasted",
                        text.and_then(|text| receive(&text, transfer, pattern.rule())),
                    )
                }
            };
            outcome.unwrap_or_else(|cause| {
                vec![Command::Notify(Notice::warning(format!(
                    "Nothing {verb}: {cause}"
                )))]
            })
        });
        self.transfer = Some((task, Instant::now()));
    }

    pub fn poll(&mut self, out: &mut Outbox) {
        if let Some(commands) = self.transfer.as_mut().and_then(|(task, _)| task.poll()) {
            self.transfer = None;
            commands.into_iter().for_each(|command| out.send(command));
        }
    }

    /// For how long a transfer has been going on.
    pub fn busy_for(&self) -> Option<Duration> {
        self.transfer.as_ref().map(|(_, began)| began.elapsed())
    }
}

fn copy(
    system: &SystemClipboard,
    pattern: &Pattern,
    transfer: Transfer,
) -> Result<Vec<Command>, String> {
    system.set_text(to_rle(pattern)?)?;
    let cells = words::cells(pattern.cells().population());
    let copied = Command::Notify(Notice::info(format!("Copied {cells} as RLE")));
    let cut = (transfer == Transfer::Cut).then_some(Edit::ClearInside.into());
    Ok([copied].into_iter().chain(cut).collect())
}

fn to_rle(pattern: &Pattern) -> Result<String, String> {
    if pattern.cells().is_empty() {
        return Err("there are no live cells".into());
    }
    // Size is the only thing that can keep a pattern from being written to memory as RLE.
    format::to_text(pattern, Format::Rle, LARGEST_COPY).map_err(|_| {
        format!(
            "{} take more than {} MiB as RLE. Save them to a file instead.",
            words::cells(pattern.cells().population()),
            LARGEST_COPY >> 20
        )
    })
}

/// What to do with pasted text, on a board that runs `rule`.
fn receive(text: &str, transfer: Transfer, rule: Rule) -> Result<Vec<Command>, String> {
    let library = Library::from_bytes(text.as_bytes()).map_err(|error| error.to_string())?;
    let [entry] = library.entries() else {
        let patterns = counted(library.entries().len(), "pattern");
        return Err(format!(
            "the clipboard holds {patterns}; save it and open it as a library"
        ));
    };
    let pattern = entry.pattern().clone();
    let mut notices: Vec<_> = entry.warnings().iter().map(Notice::warning).collect();
    let command = if transfer == Transfer::Open {
        let path = None;
        Command::Recover { pattern, path }
    } else {
        if pattern.rule() != rule && pattern.rule() != Rule::default() {
            notices.push(Notice::warning(format!(
                "The paste is for {}, but the board runs {rule}",
                pattern.rule()
            )));
        }
        Command::Stamp(pattern.cells().clone())
    };
    let notices = notices.into_iter().map(Command::Notify);
    Ok([command].into_iter().chain(notices).collect())
}
