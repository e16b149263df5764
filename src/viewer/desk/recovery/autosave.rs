//! Keeps this window's recovery files up to date, on a thread with its own timer, since the
//! window draws no frames while nothing happens.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use crate::Pattern;

use super::{EXTENSION, Work, lock_file};

/// The least time between writes; slow writes wait ten times as long as they took.
const PAUSE: Duration = Duration::from_millis(500);
/// While a pattern runs, the generation that it has reached is written only this often.
const PAUSE_WHILE_RUNNING: Duration = Duration::from_secs(30);

/// What the window shows.
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub document: u64,
    /// Changes with each edit.
    pub edition: u64,
    pub is_unsaved: bool,
    pub is_running: bool,
    pub pattern: &'a Pattern,
    pub path: Option<&'a Path>,
}

struct Update {
    document: u64,
    /// `None` if there is nothing to keep.
    work: Option<Work>,
    /// The file that the work was recovered from, to delete once it is safe here.
    supersedes: Option<PathBuf>,
}

struct Sent {
    document: u64,
    edition: u64,
    work: Option<Work>,
    at: Instant,
}

pub struct Autosave {
    folder: PathBuf,
    window: String,
    sent: Option<Sent>,
    /// The file being recovered, and the document that was shown before it.
    recovering: Option<(PathBuf, u64)>,
    /// `None` once finished.
    thread: Option<(Sender<Update>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

impl Autosave {
    pub fn new(folder: &Path) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let window = format!("{}-{}", started.as_nanos(), std::process::id());
        let (updates, queue) = channel();
        let (report, failures) = channel();
        let store = Store {
            folder: folder.into(),
            window: window.clone(),
            lock: None,
            documents: BTreeSet::new(),
        };
        let thread = std::thread::spawn(move || store.serve(&queue, &report));
        Self {
            folder: folder.into(),
            window,
            sent: None,
            recovering: None,
            thread: Some((updates, thread)),
            failures,
        }
    }

    /// What can be recovered while `document` is shown.
    pub fn finder(&self, document: u64) -> impl FnOnce() -> Vec<super::Found> + Send + use<> {
        let (folder, window) = (self.folder.clone(), self.window.clone());
        move || super::find(&folder, &window, &file_of(&folder, &window, document))
    }

    /// The next document after this one comes from `file`.
    pub fn expect_recovery(&mut self, file: PathBuf, document: u64) {
        self.recovering = Some((file, document));
    }

    /// Call for every frame. True if another document has just replaced unsaved work.
    pub fn watch(&mut self, now: Watched<'_>) -> bool {
        let before = self.sent.as_ref();
        let same_edition =
            before.filter(|sent| (sent.document, sent.edition) == (now.document, now.edition));
        let edited = same_edition
            .and_then(|sent| sent.work.as_ref())
            .map(|work| &work.edited);
        let edited = edited.unwrap_or(now.pattern);
        let work = (now.is_unsaved && !edited.cells().is_empty()).then(|| Work {
            edited: edited.clone(),
            reached: (now.pattern.generation() != edited.generation()).then(|| now.pattern.clone()),
            path: now.path.map(PathBuf::from),
        });
        if let Some(sent) = same_edition {
            let stage = |work: &Option<Work>| {
                work.as_ref()
                    .map(|work| work.reached.as_ref().map(Pattern::generation))
            };
            let can_wait = now.is_running
                && work.is_some() == sent.work.is_some()
                && sent.at.elapsed() < PAUSE_WHILE_RUNNING;
            if can_wait || stage(&work) == stage(&sent.work) {
                return false;
            }
        }
        let replaced_work =
            before.is_some_and(|sent| sent.document != now.document && sent.work.is_some());
        let recovered = self
            .recovering
            .take_if(|(_, before)| *before != now.document);
        if let Some((updates, _)) = &self.thread {
            // The thread ends early only by a panic, which has been reported.
            let _ = updates.send(Update {
                document: now.document,
                work: work.clone(),
                supersedes: recovered.map(|(file, _)| file),
            });
        }
        self.sent = Some(Sent {
            document: now.document,
            edition: now.edition,
            work,
            at: Instant::now(),
        });
        replaced_work
    }

    /// Why autosaving has begun to fail, once.
    pub fn failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }

    /// Writes what is still to be written, and lets go of the files.
    pub fn finish(&mut self) {
        if let Some((updates, thread)) = self.thread.take() {
            drop(updates);
            let _ = thread.join();
        }
    }
}

/// A panic that unwinds through the window still saves the last edit.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish();
    }
}

fn file_of(folder: &Path, window: &str, document: u64) -> PathBuf {
    folder.join(format!("{window}.{document}.{EXTENSION}"))
}

/// The thread's side.
struct Store {
    folder: PathBuf,
    window: String,
    /// Held while there are `documents` with files.
    lock: Option<File>,
    documents: BTreeSet<u64>,
}

impl Store {
    fn serve(mut self, queue: &Receiver<Update>, report: &Sender<String>) {
        let mut waiting: BTreeMap<u64, Update> = BTreeMap::new();
        let (mut next_write, mut is_failing) = (Instant::now(), false);
        loop {
            let received = if waiting.is_empty() {
                queue.recv().map_err(RecvTimeoutError::from)
            } else {
                queue.recv_timeout(next_write.saturating_duration_since(Instant::now()))
            };
            let is_last = matches!(received, Err(RecvTimeoutError::Disconnected));
            for mut update in received.into_iter().chain(queue.try_iter()) {
                let older = waiting.remove(&update.document);
                update.supersedes = update
                    .supersedes
                    .or(older.and_then(|older| older.supersedes));
                waiting.insert(update.document, update);
            }
            let started = Instant::now();
            let is_writing = waiting.values().any(|update| update.work.is_some());
            if is_writing && started < next_write && !is_last {
                continue;
            }
            for update in std::mem::take(&mut waiting).into_values() {
                let outcome = self.apply(update);
                if !std::mem::replace(&mut is_failing, outcome.is_err())
                    && let Err(error) = outcome
                {
                    let folder = self.folder.display();
                    let _ = report.send(format!(
                        "Your work cannot be autosaved in {folder}: {error:#}"
                    ));
                }
            }
            if is_last {
                return;
            }
            if is_writing {
                next_write = Instant::now() + PAUSE.max(10 * started.elapsed());
            }
        }
    }

    fn apply(&mut self, update: Update) -> anyhow::Result<()> {
        let file = file_of(&self.folder, &self.window, update.document);
        match update.work {
            Some(work) => {
                self.hold_lock()?;
                work.write(&file)?;
                self.documents.insert(update.document);
            }
            None if self.documents.remove(&update.document) => {
                self.lock.take_if(|_| self.documents.is_empty());
                super::discard(&file)?;
            }
            None => {}
        }
        Ok(update
            .supersedes
            .map_or(Ok(()), |old| super::discard(&old))?)
    }

    fn hold_lock(&mut self) -> std::io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        if self.lock.is_none() {
            let lock = File::create(lock_file(&self.folder, &self.window))?;
            // Without locks, as on some network drives, another window may offer this work too.
            let _ = lock.try_lock();
            self.lock = Some(lock);
        }
        Ok(())
    }
}
