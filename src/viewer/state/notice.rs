//! Messages for the user.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// A message shown over the board for a while.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub severity: Severity,
    pub text: String,
}

impl Notice {
    pub fn info(text: impl ToString) -> Self {
        Self::new(Severity::Info, text)
    }

    pub fn warning(text: impl ToString) -> Self {
        Self::new(Severity::Warning, text)
    }

    pub fn error(text: impl ToString) -> Self {
        Self::new(Severity::Error, text)
    }

    fn new(severity: Severity, text: impl ToString) -> Self {
        let text = text.to_string();
        Self { severity, text }
    }

    fn lifetime(&self) -> Duration {
        Duration::from_secs(match self.severity {
            Severity::Info => 4,
            Severity::Warning => 12,
            Severity::Error => 30,
        })
    }
}

/// The notices on show, oldest first, each with the time at which it goes.
#[derive(Default)]
pub struct Notices(Vec<(Notice, Duration)>);

impl Notices {
    const MOST_SHOWN: usize = 4;

    /// Adds a notice. It replaces its own twin, and any mere information.
    pub fn post(&mut self, notice: Notice, now: Duration) {
        (self.0).retain(|(old, _)| *old != notice && old.severity != Severity::Info);
        if self.0.len() == Self::MOST_SHOWN {
            self.0.remove(0);
        }
        let expiry = now + notice.lifetime();
        self.0.push((notice, expiry));
    }

    pub fn expire(&mut self, now: Duration) {
        self.0.retain(|&(_, expiry)| expiry > now);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Notice> {
        self.0.iter().map(|(notice, _)| notice)
    }
}
