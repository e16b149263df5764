//! What can go wrong with a library, and what is worth a warning.

use std::fmt;

use crate::format::{self, FormatError};
use crate::grid::LimitError;

/// A library that cannot be read or saved, or a name that is not in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A pattern file is damaged, or a pattern does not fit the format.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// The contents are too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The text is not JSON, or is nested too deeply.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A file in our own JSON format breaks its rules.
    #[error("line {line}, {path}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The line, from 1.
        line: usize,
        /// The JSON path of the value, such as `$.patterns[2].rows[0]`.
        path: String,
        /// What is wrong there.
        cause: String,
    },
    /// The file was written by a later sparselife.
    #[error(
        "this library has version {version}, but this sparselife reads only up to version {}",
        super::native::VERSION
    )]
    #[non_exhaustive]
    NewerVersion {
        /// The file's version.
        version: u64,
    },
    /// Nothing in the JSON or folder could be read as a pattern.
    #[error("no pattern found: {cause}")]
    #[non_exhaustive]
    NoPatterns {
        /// Why not.
        cause: String,
    },
    /// No entry has this name.
    #[error("no pattern is named {name:?}{}", did_you_mean(suggestions))]
    #[non_exhaustive]
    UnknownName {
        /// The name that was asked for.
        name: String,
        /// The closest names, best first.
        suggestions: Vec<String>,
    },
    /// The file has an entry of this name, but it could not be loaded.
    #[error("{name:?} cannot be loaded: {cause}")]
    #[non_exhaustive]
    Skipped {
        /// The entry's name.
        name: String,
        /// Why not.
        cause: String,
    },
    /// Saving would destroy what the file holds.
    #[error("the file is left as it is, because {cause}")]
    #[non_exhaustive]
    WouldOverwrite {
        /// What it holds.
        cause: String,
    },
    /// The extension of a path does not name a format that can be written.
    #[error("its name must end in .rle, .cells, .lif, .mc or .json, with or without .gz")]
    UnknownExtension,
    /// The JSON would be longer than could be read back.
    #[error(
        "{name:?} takes the JSON past the limit of 512 MiB; macrocell (.mc) suits huge patterns"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The entry that does not fit.
        name: String,
    },
}

fn did_you_mean(suggestions: &[String]) -> String {
    let quoted: Vec<_> = suggestions.iter().map(|name| format!("{name:?}")).collect();
    match quoted.split_last() {
        None => String::new(),
        Some((only, [])) => format!("; did you mean {only}?"),
        Some((last, rest)) => format!("; did you mean {} or {last}?", rest.join(", ")),
    }
}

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

/// A key or a file's name may hold anything.
fn without_controls(text: &str) -> String {
    let shown = |symbol: char| match symbol.is_control() {
        true => symbol.escape_debug().to_string(),
        false => symbol.into(),
    };
    text.chars().map(shown).collect()
}

/// One warning for each remark if they are few. Otherwise those with one cause share a warning,
/// and the rarest causes share the last. Each begins with `prefix`.
pub(super) fn summarise(prefix: &str, remarks: &[Remark]) -> Vec<Warning> {
    const MOST_LINES: usize = 8;
    const MOST_NAMED: usize = 3;
    let names = |group: &[&Remark]| match group {
        [only] => match &only.place {
            Some(place) => format!("{:?} ({})", only.subject, without_controls(place)),
            None => format!("{:?}", only.subject),
        },
        _ => {
            let named = group.iter().take(MOST_NAMED);
            let named: Vec<_> = named.map(|one| format!("{:?}", one.subject)).collect();
            let more = if group.len() > MOST_NAMED {
                ", …"
            } else {
                ""
            };
            format!("{} entries ({}{more})", group.len(), named.join(", "))
        }
    };
    let mut remarks: Vec<_> = remarks.iter().collect();
    let mut groups: Vec<_> = if remarks.len() <= MOST_LINES {
        remarks.chunks(1).collect()
    } else {
        remarks.sort_by_key(|remark| &remark.cause);
        remarks.chunk_by(|a, b| a.cause == b.cause).collect()
    };
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let rest = groups.split_off(groups.len().min(MOST_LINES)).concat();
    let lines = groups.iter().map(|group| (names(group), &*group[0].cause));
    let rest = (!rest.is_empty()).then(|| (names(&rest), "for other reasons"));
    (lines.chain(rest))
        .map(|(names, cause)| Warning(format!("{prefix}{names}: {cause}")))
        .collect()
}
