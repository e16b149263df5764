//! Does any task, a piece at a time, on whichever thread calls it.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, bail};

use super::clipboard::Clipboard;
use super::compute::Computer;
use super::io::Surroundings;
use crate::construct::BuildError;
use crate::sys::folders::Folders;
use crate::viewer::message::Event;
use crate::viewer::model::{Answer, Compute, Request, Task, Tools};
use crate::{Budget, Options, words};

/// All that the jobs of one window share.
pub struct Performer {
    pub surroundings: Surroundings,
    computer: Computer,
    budget: Budget,
}

impl Performer {
    pub fn new(options: Options, folders: Folders, clipboard: Clipboard) -> Self {
        Self {
            surroundings: Surroundings::new(folders, clipboard),
            computer: Computer::default(),
            budget: options.budget(),
        }
    }

    /// Does the next piece of a job, and returns what is left of it. A panic fails only that job.
    pub fn perform(&self, request: Request) -> (Event, Option<Request>) {
        let tools = Tools {
            budget: self.budget.with_progress(&request.progress),
            names: request.names.clone(),
        };
        let (id, task) = (request.id, request.task);
        // A paste has coordinates of its own.
        let is_on_board = !matches!(
            task,
            Task::Compute(Compute::Reshape(..) | Compute::TilePaste(..))
        );
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.next_piece(task, &tools)));
        match outcome.unwrap_or_else(|_| bail!("a fault in sparselife stopped the work")) {
            Ok((answer, Some(task))) => {
                let rest = Request { task, ..request };
                (Event::Passing(id, answer), Some(rest))
            }
            Ok((answer, None)) => (Event::Ended(id, Ok(answer)), None),
            Err(cause) => match cause.downcast_ref() {
                Some(refusal @ BuildError::NoPast(obstruction)) => {
                    let text = format!(
                        "It cannot be rewound: {}",
                        words::refusal(refusal, &tools.names)
                    );
                    let areas = if is_on_board {
                        obstruction.areas()
                    } else {
                        Vec::new()
                    };
                    (Event::Ended(id, Ok(Answer::Refused(text, areas))), None)
                }
                _ => (Event::Ended(id, Err(format!("{cause:#}"))), None),
            },
        }
    }

    /// Does a short task that no job stands for.
    #[cfg(browser)]
    pub fn do_unasked(&self, task: Task) -> Result<()> {
        let (budget, names) = (self.budget.clone(), Default::default());
        self.next_piece(task, &Tools { budget, names }).map(drop)
    }

    fn next_piece(&self, task: Task, tools: &Tools) -> Result<(Answer, Option<Task>)> {
        tools.budget.yield_point()?;
        Ok(match task {
            Task::Compute(task) => {
                let (answer, rest) = self.computer.advance(task, tools)?;
                (answer, rest.map(Task::Compute))
            }
            Task::Io(task) => {
                let (answer, rest) = self.surroundings.advance(task, tools)?;
                (answer, rest.map(Task::Io))
            }
        })
    }
}
