//! Finds the rule file that a name stands for.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::any::Rule;
use super::error::{Fault, RuleError, RuleFamily};
use super::file::{RuleFile, Sections, Text};
use super::names::folded;
use super::near::Near;
use crate::grid::Budget;
use crate::sys::disk;

const WIRE_WORLD: &str = include_str!("WireWorld.rule");
const MOST_BYTES: u64 = 64 << 20;

/// Rule strings are read in many places that know nothing of the user, so this is the process's.
static SHELF: Mutex<Shelf> = Mutex::new(Shelf {
    folders: Vec::new(),
    fallbacks: Vec::new(),
    remembered: Vec::new(),
});

#[derive(Clone)]
struct Shelf {
    folders: Vec<PathBuf>,
    fallbacks: Vec<PathBuf>,
    /// The latest last.
    remembered: Vec<&'static RuleFile>,
}

fn shelf() -> MutexGuard<'static, Shelf> {
    SHELF.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Rule {
    /// Says where the whole process looks for `Name.rule` when it reads the rule `Name`.
    ///
    /// A rule that is embedded in the pattern comes first, then a file beside the pattern, then
    /// `folders`, then the built-in WireWorld, and last `fallbacks`. Both lists start empty.
    pub fn look_in(folders: Vec<PathBuf>, fallbacks: Vec<PathBuf>) {
        let mut shelf = shelf();
        (shelf.folders, shelf.fallbacks) = (folders, fallbacks);
    }

    /// Lets its name stand for it from now on, unless a file in the user's folders has that name.
    #[cfg(feature = "viewer")]
    pub(crate) fn remember(&self) {
        if let Some(file) = self.file() {
            let remembered = &mut shelf().remembered;
            remembered.retain(|old| old.name != file.name);
            remembered.push(file);
        }
    }

    /// The rule file that has to go with a pattern, for others to run it.
    pub fn source(&self) -> Option<&'static str> {
        let source = self.file()?.source.as_str();
        Some(source).filter(|source| !source.lines().eq(WIRE_WORLD.lines()))
    }
}

/// Where a rule's name was read.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    /// A rule file that is a part of the same text.
    pub(crate) embedded: Option<Text<'a>>,
    pub(crate) folder: Option<&'a Path>,
    pub(crate) budget: &'a Budget,
}

/// The text of a rule file, and what to call its place.
struct Found {
    text: String,
    lines_before: usize,
    place: String,
}

impl Found {
    fn new(Text { text, lines_before }: Text, place: impl Into<String>) -> Self {
        Self {
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            lines_before,
            place: place.into(),
        }
    }

    fn whole(text: &str, place: impl Into<String>) -> Self {
        Self::new(Text::whole(text), place)
    }

    /// `None` if the folder has no file for this rule.
    fn in_folder(folder: &Path, name: &str) -> Option<Result<Self, RuleError>> {
        let path = folder.join(file_name(name));
        let place = path.display().to_string();
        let read = || {
            let mut bytes = Vec::new();
            disk::open(&path)?
                .take(MOST_BYTES + 1)
                .read_to_end(&mut bytes)?;
            match bytes.len() as u64 {
                ..=MOST_BYTES => Ok(Self::whole(&encoding_rs::UTF_8.decode(&bytes).0, &place)),
                _ => Err(std::io::Error::other("it is over the limit of 64 MiB")),
            }
        };
        let failure = |error: std::io::Error| Fault::Whole(error.to_string()).of(name, &place);
        disk::is_file(&path).then(|| read().map_err(failure))
    }

    fn sections(&self) -> Sections<'_> {
        Sections::of(Text {
            text: &self.text,
            lines_before: self.lines_before,
        })
    }
}

fn file_name(rule: &str) -> String {
    format!("{}.rule", rule.replace(['/', '\\'], "_"))
}

impl<'a> Surroundings<'a> {
    pub(crate) fn bare(budget: &'a Budget) -> Self {
        Self {
            embedded: None,
            folder: None,
            budget,
        }
    }

    /// The name that the embedded rule gives itself.
    pub(crate) fn embedded_name(&self) -> Option<&'a str> {
        self.embedded?.text.split_whitespace().nth(1)
    }

    /// Whether the pattern or the user has a rule of this name. It wins over a well-known one.
    pub(super) fn has_own(&self, name: &str) -> Result<bool, RuleError> {
        let own = Shelf {
            fallbacks: Vec::new(),
            ..shelf().clone()
        };
        let files = self.files_on(own, name)?;
        Ok(files
            .last()
            .is_some_and(|last| last.sections().has_behaviour()))
    }

    fn files(&self, name: &str) -> Result<Vec<Found>, RuleError> {
        let shelf = shelf().clone();
        self.files_on(shelf, name)
    }

    /// The files of this name, up to the first that has more than looks.
    fn files_on(&self, shelf: Shelf, name: &str) -> Result<Vec<Found>, RuleError> {
        let embedded = self.embedded.filter(|_| self.embedded_name() == Some(name));
        let own = self
            .folder
            .into_iter()
            .chain(shelf.folders.iter().map(PathBuf::as_path));
        let remembered = shelf.remembered.iter().find(|file| file.name == name);
        let built_in = (folded(name) == "wireworld").then_some(WIRE_WORLD);
        let known = [remembered.map(|file| file.source.as_str()), built_in];
        let all = (embedded
            .map(|text| Ok(Found::new(text, "this file")))
            .into_iter())
        .chain(own.filter_map(|folder| Found::in_folder(folder, name)))
        .chain((known.into_iter().flatten()).map(|text| Ok(Found::whole(text, "sparselife"))))
        .chain((shelf.fallbacks.iter()).filter_map(|folder| Found::in_folder(folder, name)));
        let mut files = Vec::new();
        for found in all {
            files.push(found?);
            if files
                .last()
                .is_some_and(|last| last.sections().has_behaviour())
            {
                break;
            }
        }
        Ok(files)
    }

    /// The rule of this name; `None` if there is no such file.
    pub(super) fn find(&self, name: &str) -> Result<Option<Rule>, RuleError> {
        // A header could not hold such a name, or would end it early.
        let is_odd = |symbol: char| symbol.is_control() || ",=#!$".contains(symbol);
        if name.is_empty() || name.contains(is_odd) {
            return Ok(None);
        }
        let files = self.files(name)?;
        let Some(last) = files.last() else {
            return Ok(None);
        };
        let shared = match name.rsplit_once('-') {
            Some((family, _)) => self.files(&format!("{family}-shared"))?,
            None => Vec::new(),
        };
        let all: Vec<Sections> = files.iter().chain(&shared).map(Found::sections).collect();
        let mut sections = last.sections().dressed_by(&all);
        // A file goes by the name that finds it.
        if last.place != "sparselife" {
            sections.name = name;
        }
        let file =
            RuleFile::of(sections, self.budget).map_err(|fault| fault.of(name, &last.place))?;
        Ok(Some(Near::File(file).into()))
    }

    /// The error for a name that `find` did not know. A well-known name may be close to it.
    pub(super) fn lack_of(&self, name: &str, close: Option<&str>) -> RuleError {
        let rule = name.to_owned();
        if ["jvn29", "nobili32", "hutton32"].contains(&folded(name).as_str()) {
            let family = RuleFamily::VonNeumann;
            return RuleError::Unsupported { rule, family };
        }
        let shelf = shelf();
        let folders = shelf
            .folders
            .iter()
            .chain(&shelf.fallbacks)
            .map(PathBuf::as_path);
        let shown = |folder: &Path| match folder.as_os_str().is_empty() {
            true => ".".to_owned(),
            false => folder.display().to_string(),
        };
        let places = Vec::from_iter(self.folder.into_iter().chain(folders).map(shown)).join(", ");
        let file = file_name(name).escape_debug().to_string();
        let mut cause =
            "it is neither a well-known name nor a notation such as B3/S23, ".to_owned();
        cause += &match self.embedded_name() {
            Some(other) => format!("and the embedded rule is named {other:?}"),
            None if cfg!(browser) => format!("so open {file} first"),
            None if places.is_empty() => format!("and there is no {file}"),
            None => format!("and there is no {file} in {places}"),
        };
        if let Some(close) = close {
            cause += &format!("; did you mean {close}?");
        }
        RuleError::Missing { rule, cause }
    }
}
