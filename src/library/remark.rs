//! What is worth a warning in a library, and how many warnings become a few.

use std::fmt;

use crate::format;

/// Something that was skipped, guessed or left out, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) String);

pub(super) const GUESSED_X_FIRST: &str = "the file does not show whether its pairs are [x, y] or \
    [row, column], so x is taken first; for rows first use --axes yx, or the switch in the \
    viewer's library panel";
pub(super) const GUESSED_ROW_FIRST: &str = "most known patterns of the file show its pairs to be \
    [row, column], but not all; for x first use --axes xy, or the switch in the viewer's library \
    panel";

impl Warning {
    /// Whether it says that the order of bare pairs was guessed, which
    /// [`ReadOptions::with_axes`](super::ReadOptions::with_axes) settles.
    pub fn is_about_axes(&self) -> bool {
        self.0.ends_with(GUESSED_X_FIRST) || self.0.ends_with(GUESSED_ROW_FIRST)
    }

    /// Whether it says that the file has text that is not UTF-8, and that could not be read.
    pub fn is_about_encoding(&self) -> bool {
        self.0.ends_with(format::UNREADABLE_TEXT)
    }
}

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

/// A remark about one entry or file of a library.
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

/// The entries or files that could not be read.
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

    pub(super) fn count(&self) -> usize {
        self.remarks.len() + self.unlisted
    }

    pub(super) fn is_empty(&self) -> bool {
        self.remarks.is_empty()
    }

    /// Which files were skipped and why, and then how many they are in all.
    pub(super) fn warnings_of_files(&self) -> Vec<Warning> {
        let mut warnings = summarise("skipped ", &self.remarks, FILES);
        match self.count() {
            0 => {}
            1 => warnings.push(Warning("1 file was not read".into())),
            count => warnings.push(Warning(format!("{count} files were not read"))),
        }
        warnings
    }

    pub(super) fn warnings_of_entries(&self) -> Vec<Warning> {
        let mut warnings = summarise("skipped ", &self.remarks, ENTRIES);
        if self.unlisted > 0 {
            warnings.push(Warning(format!("skipped {} more", self.unlisted)));
        }
        warnings
    }
}

/// What remarks are about, and how many of those that share a warning are named in it.
#[derive(Clone, Copy)]
struct Subjects {
    plural: &'static str,
    most_named: usize,
}

const ENTRIES: Subjects = Subjects {
    plural: "entries",
    most_named: 3,
};
const FILES: Subjects = Subjects {
    plural: "files",
    most_named: 20,
};

/// The warnings of a library's entries. A guess at the order of pairs is told only once.
pub(super) fn summarise_warnings(mut remarks: Vec<Remark>) -> Vec<Warning> {
    let mut guesses = Vec::new();
    for guess in [GUESSED_X_FIRST, GUESSED_ROW_FIRST] {
        let guessed = Vec::from_iter(remarks.iter().filter(|remark| remark.cause == guess));
        if !guessed.is_empty() {
            guesses.push(Warning(format!("{}: {guess}", subjects(&guessed, ENTRIES))));
        }
        remarks.retain(|remark| remark.cause != guess);
    }
    [summarise("", &remarks, ENTRIES), guesses].concat()
}

/// One warning for each remark if they are few. Otherwise those with one cause share a warning,
/// and the rarest causes share the last. Each begins with `prefix`.
fn summarise(prefix: &str, remarks: &[Remark], kind: Subjects) -> Vec<Warning> {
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

    let line = |group: &[&Remark], cause: &str| {
        Warning(format!("{prefix}{}: {cause}", subjects(group, kind)))
    };
    let mut warnings: Vec<_> = groups
        .iter()
        .map(|group| line(group, &group[0].cause))
        .collect();
    if !rest.is_empty() {
        warnings.push(line(&rest, "for other reasons"));
    }
    warnings
}

/// What some remarks are about: one with its place, or the first few of many.
fn subjects(group: &[&Remark], Subjects { plural, most_named }: Subjects) -> String {
    if let [only] = group {
        return match &only.place {
            Some(place) => format!("{:?} ({})", only.subject, without_controls(place)),
            None => format!("{:?}", only.subject),
        };
    }
    let named = group.iter().take(most_named);
    let mut named: Vec<_> = named.map(|one| format!("{:?}", one.subject)).collect();
    if group.len() > most_named {
        named.push("…".into());
    }
    format!("{} {plural} ({})", group.len(), named.join(", "))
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
