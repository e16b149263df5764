//! Long work: a progress bar on a terminal, and Ctrl+C.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sparselife::commands::Stage;
use sparselife::{Budget, Progress, StepError};

use super::status::INTERRUPTED;
use super::terminal;

/// How long cancelled work with nothing to save may take to wind up. After that the program ends,
/// which frees millions of objects far sooner than dropping them does.
const GRACE: Duration = Duration::from_millis(300);

/// The work that Ctrl+C cancels. If there is none, Ctrl+C ends the program.
static CANCELLABLE: Mutex<Option<Cancellable>> = Mutex::new(None);

#[derive(Clone)]
struct Cancellable {
    progress: Progress,
    /// Whether it has a result to deliver even after a cancel.
    must_finish: bool,
}

/// Does `work` with a progress bar towards `generations`, if their number is known. Ctrl+C
/// cancels the handle that it is given, and its result is then thrown away.
pub fn watch<T>(generations: Option<u64>, work: impl FnOnce(&Progress) -> Result<T>) -> Result<T> {
    expendable(|progress| {
        let result = with_bar(progress, generations, || work(progress));
        if progress.is_cancelled() {
            return Err(StepError::Cancelled.into());
        }
        result
    })
}

/// Does `work` while Ctrl+C cancels its handle. Pressing it again later ends the program.
pub fn interruptible<T>(work: impl FnOnce(&Progress) -> T) -> T {
    cancellable(true, work)
}

/// As `interruptible`, for work with nothing to save. If it is slow to wind up, the program ends.
pub fn expendable<T>(work: impl FnOnce(&Progress) -> T) -> T {
    cancellable(false, work)
}

/// As `expendable`, for work that takes a budget.
pub fn within<T>(budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
    expendable(|progress| work(&budget.with_progress(progress)))
}

fn cancellable<T>(must_finish: bool, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::new();
    *current_work() = Some(Cancellable {
        progress: progress.clone(),
        must_finish,
    });
    exit_on_interrupt();
    let outcome = work(&progress);
    // A cancelled handle stays, so that an echo of the signal does not cut the report short.
    current_work().take_if(|work| !work.progress.is_cancelled());
    outcome
}

fn current_work() -> MutexGuard<'static, Option<Cancellable>> {
    CANCELLABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl+C outside [`interruptible`] work ends the program with its own exit status.
pub fn exit_on_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(install_handler);
}

fn install_handler() {
    // Programs such as `timeout` send their signal twice.
    const ECHO: Duration = Duration::from_secs(1);
    let mut first_press = None;
    // Should this fail, Ctrl+C still ends the program.
    let _ = ctrlc::set_handler(move || {
        let insists = first_press.get_or_insert_with(Instant::now).elapsed() > ECHO;
        let work = current_work().clone();
        if let Some(work) = work
            && !insists
        {
            work.progress.cancel();
            if work.must_finish {
                return;
            }
            thread::sleep(GRACE);
            terminal::say("interrupted", StepError::Cancelled);
        }
        std::process::exit(INTERRUPTED.into());
    });
}

/// Does `work`, showing its progress if it takes a while and standard error is a terminal.
pub fn with_bar<T>(progress: &Progress, generations: Option<u64>, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let is_working = move |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        // The work can do without a bar if no thread is to be had.
        let _ = thread::Builder::new()
            .spawn_scoped(scope, move || show_bar(progress, generations, is_working));
        work()
    })
}

fn show_bar(progress: &Progress, generations: Option<u64>, is_working: impl Fn(Duration) -> bool) {
    const PATIENCE: Duration = Duration::from_millis(500);
    const TICK: Duration = Duration::from_millis(100);
    if !is_working(PATIENCE) {
        return;
    }
    let (bar, template) = match generations {
        Some(total) => (
            ProgressBar::new(total),
            "{elapsed_precise} {wide_bar} {percent:>3}%  {human_pos} of {human_len} generations",
        ),
        None => (
            ProgressBar::no_length(),
            "{elapsed_precise} {spinner} {human_pos} generations",
        ),
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    loop {
        bar.set_position(progress.generations());
        bar.tick();
        if !is_working(TICK) || progress.is_cancelled() {
            return bar.finish_and_clear();
        }
    }
}

/// A bar that shows on a terminal from when its position is first set until it is dropped.
pub fn bar_of(stage: Stage) -> ProgressBar {
    const COUNT: &str = "{elapsed_precise} {wide_bar} {human_pos} of {human_len}";
    let (bar, template) = match stage {
        Stage::Patterns(total, done) => (
            ProgressBar::new(total as u64),
            format!("{COUNT} patterns {done}"),
        ),
        Stage::Collisions(time) => (
            ProgressBar::new(time.as_millis() as u64),
            format!(
                "{{wide_bar}} {{msg}} collisions tried; the search takes at most {} s",
                time.as_secs()
            ),
        ),
        Stage::Soups(Some(total)) => (ProgressBar::new(total), format!("{COUNT} soups, {{msg}}")),
        Stage::Soups(None) => (
            ProgressBar::no_length(),
            "{elapsed_precise} {spinner} {human_pos} soups, {msg}".into(),
        ),
    };
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
