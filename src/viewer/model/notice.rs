//! Messages for the user, shown over the board for a while.

use std::time::Duration;

const MOST_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

pub struct Notice {
    pub severity: Severity,
    pub text: String,
    expiry: Duration,
}

/// The notices on show, oldest first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Adds a notice. It replaces its own twin, and any mere information.
    pub fn post(&mut self, severity: Severity, text: impl ToString, now: Duration) {
        let text = text.to_string();
        (self.0).retain(|old| old.text != text && old.severity != Severity::Info);
        if self.0.len() == MOST_SHOWN {
            self.0.remove(0);
        }
        let seconds = match severity {
            Severity::Info => 4,
            Severity::Warning => 12,
            Severity::Error => 30,
        };
        let expiry = now + Duration::from_secs(seconds);
        self.0.push(Notice {
            severity,
            text,
            expiry,
        });
    }

    pub fn expire(&mut self, now: Duration) {
        self.0.retain(|notice| notice.expiry > now);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn all(&self) -> &[Notice] {
        &self.0
    }
}
