//! What is worth a warning in a library, and how many warnings become a few.

use std::fmt;

use crate::format;

/// Something that was skipped, guessed or left out, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) String);

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

impl From<format::Warning> for Warning {
    fn from(warning: format::Warning) -> Self {
        Self(warning.to_string())
    }
}

/// A remark about one entry of a library.
#[derive(Clone, Debug)]
pub(super) struct Remark {
    /// The entry's name, or failing that its JSON path.
    pub(super) subject: String,
    /// Its JSON path or file, if that is not the subject.
    pub(super) place: Option<String>,
    pub(super) cause: String,
}

impl Remark {
    pub(super) fn about(name: Option<String>, place: String, cause: String) -> Self {
        let (subject, place) = match name {
            Some(name) => (name, Some(place)),
            None => (place, None),
        };
        Self {
            subject,
            place,
            cause,
        }
    }
}

/// The entries that could not be read.
#[derive(Clone, Debug, Default)]
pub(super) struct Skipped {
    pub(super) remarks: Vec<Remark>,
    /// How many more there were. A remark takes far more memory than the text that it is about.
    pub(super) unlisted: usize,
}

impl Skipped {
    pub(super) fn add(&mut self, remark: impl FnOnce() -> Remark) {
        const MOST_LISTED: usize = 10_000;
        if self.remarks.len() < MOST_LISTED {
            self.remarks.push(remark());
        } else {
            self.unlisted += 1;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.remarks.is_empty()
    }

    pub(super) fn warnings(&self) -> Vec<Warning> {
        let mut warnings = summarise("skipped ", &self.remarks);
        if self.unlisted > 0 {
            warnings.push(Warning(format!("skipped {} more", self.unlisted)));
        }
        warnings
    }
}

/// One warning for each remark if they are few. Otherwise those with one cause share a warning,
/// and the rarest causes share the last. Each begins with `prefix`.
pub(super) fn summarise(prefix: &str, remarks: &[Remark]) -> Vec<Warning> {
    const MOST_LINES: usize = 8;
    let mut remarks: Vec<_> = remarks.iter().collect();
    let mut groups: Vec<_> = if remarks.len() <= MOST_LINES {
        remarks.chunks(1).collect()
    } else {
        remarks.sort_by_key(|remark| &remark.cause);
        remarks.chunk_by(|a, b| a.cause == b.cause).collect()
    };
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let rest = groups.split_off(groups.len().min(MOST_LINES)).concat();

    let line =
        |group: &[&Remark], cause: &str| Warning(format!("{prefix}{}: {cause}", subjects(group)));
    let mut warnings: Vec<_> = groups
        .iter()
        .map(|group| line(group, &group[0].cause))
        .collect();
    if !rest.is_empty() {
        warnings.push(line(&rest, "for other reasons"));
    }
    warnings
}

/// The entries that some remarks are about: one with its place, or the first few of many.
fn subjects(group: &[&Remark]) -> String {
    const MOST_NAMED: usize = 3;
    if let [only] = group {
        return match &only.place {
            Some(place) => format!("{:?} ({})", only.subject, without_controls(place)),
            None => format!("{:?}", only.subject),
        };
    }
    let named = group.iter().take(MOST_NAMED);
    let mut named: Vec<_> = named.map(|one| format!("{:?}", one.subject)).collect();
    if group.len() > MOST_NAMED {
        named.push("…".into());
    }
    format!("{} entries ({})", group.len(), named.join(", "))
}

/// The text with its control characters escaped, since a key or a file's name may hold anything.
fn without_controls(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        if symbol.is_control() {
            shown.extend(symbol.escape_debug());
        } else {
            shown.push(symbol);
        }
    }
    shown
}
