//! Work done off the drawing thread.

use std::thread::JoinHandle;

use crate::Progress;

/// A result that another thread is computing. Dropping the task cancels its [`Progress`].
///
/// Nothing wakes the window when the result is ready, so ask for frames while waiting.
pub struct Task<T> {
    progress: Progress,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Progress::new();
        let handle = progress.clone();
        Self {
            progress,
            thread: Some(std::thread::spawn(move || work(&handle))),
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The result, the first time that it is ready. A panic in the work is passed on.
    pub fn poll(&mut self) -> Option<T> {
        let outcome = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
