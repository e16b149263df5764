//! Reads a library from a file or from bytes, whatever their format.

use std::io::Read;
use std::path::Path;

use super::error::{Remark, summarise};
use super::json::{Document, Json};
use super::{Entry, Library, LibraryError, import, native};
use crate::format;
use crate::grid::{HashMap, HashSet};

impl Library {
    /// Reads a JSON library of any shape, a pattern file, or all of those in a folder and its
    /// subfolders. Entries without a name are named after their file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LibraryError> {
        let path = path.as_ref();
        match path.is_dir() {
            true => Self::read_folder(path, None)?.completed(),
            false => Self::read_file(path)?.completed(),
        }
    }

    /// Reads a folder as [`open`](Self::open) does, but for one file in it, such as the one that
    /// the result will be saved as.
    pub fn open_folder_except(
        folder: impl AsRef<Path>,
        file: impl AsRef<Path>,
    ) -> Result<Self, LibraryError> {
        Self::read_folder(folder.as_ref(), Some(file.as_ref()))?.completed()
    }

    /// Reads JSON of any shape, or a pattern file as a library of one. Either may be gzipped.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        Self::read(bytes)?.completed()
    }

    /// As [`from_bytes`](Self::from_bytes), reading no more than [`format::INPUT_LIMIT`].
    pub fn from_reader(source: impl Read) -> Result<Self, LibraryError> {
        Self::from_bytes(&format::read_limited(source)?)
    }

    pub(super) fn read_file(path: &Path) -> Result<Self, LibraryError> {
        let mut library = Self::read(&format::FileBytes::read(path)?)?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        library.name_the_nameless(without_extension(&file_name));
        Ok(library)
    }

    fn read(bytes: &[u8]) -> Result<Self, LibraryError> {
        let text = format::unpack(bytes)?;
        if let Some(json) = json_in(&text) {
            return Self::read_json(&format::decode(json));
        }
        Ok(Self {
            entries: vec![Entry::from_parsed(format::read_unpacked(&text)?)],
            is_foreign: true,
            ..Self::new()
        })
    }

    pub(super) fn read_json(text: &str) -> Result<Self, LibraryError> {
        let document = Document::new(text)?;
        let roots = document.roots()?;
        let &[root] = &roots[..] else {
            // JSON Lines: a value on each line.
            let trees = roots.into_iter().map(|root| document.parse(root));
            let lines = Json::Array(trees.collect::<Result<_, _>>()?);
            return Ok(import::import(&lines)?);
        };
        if let Some(library) = native::read_declared(&document, root)? {
            return Ok(library);
        }
        let unknown = match native::read_lone(&document, root) {
            Some(entry) if entry.unknown.is_empty() => {
                return Ok(Self {
                    entries: vec![entry],
                    ..Self::new()
                });
            }
            // Keys that are not ours may be another program's, and say what the cells mean.
            Some(entry) => entry.unknown,
            None => Vec::new(),
        };
        let mut library = import::import(&document.tree(root)?)?;
        if let [entry] = &mut library.entries[..] {
            entry.unknown = unknown;
        }
        Ok(library)
    }

    /// Gives every entry a name of its own and gathers the warnings; fails if there is nothing
    /// where there should have been something.
    fn completed(mut self) -> Result<Self, LibraryError> {
        if self.entries.len() > 1 {
            self.name_the_nameless("Pattern");
            self.number_namesakes();
        }
        let skips = summarise("skipped ", &self.skipped);
        if self.entries.is_empty() && self.is_foreign {
            let causes: Vec<_> = skips.iter().map(ToString::to_string).collect();
            let cause = match causes.is_empty() {
                true => "nothing here looks like cells, a picture or RLE".into(),
                false => causes.join("; "),
            };
            return Err(LibraryError::NoPatterns { cause });
        }
        self.warnings = skips;
        if let [only] = &self.entries[..] {
            self.warnings.extend_from_slice(only.warnings());
            return Ok(self);
        }
        let remarks = self.entries.iter().flat_map(|entry| {
            entry.warnings().iter().map(|warning| Remark {
                subject: entry.name().into(),
                place: None,
                cause: warning.to_string(),
            })
        });
        self.warnings
            .extend(summarise("", &remarks.collect::<Vec<_>>()));
        Ok(self)
    }

    fn name_the_nameless(&mut self, stem: &str) {
        let is_alone = self.entries.len() == 1;
        for (number, entry) in (1..).zip(&mut self.entries) {
            if entry
                .name
                .as_ref()
                .is_none_or(|name| name.trim().is_empty())
            {
                entry.name = Some(if is_alone {
                    stem.into()
                } else {
                    format!("{stem} {number}")
                });
            }
        }
    }

    /// The second "Glider" becomes "Glider (2)".
    fn number_namesakes(&mut self) {
        let mut taken: HashSet<String> = self.entries.iter().map(|e| e.name().into()).collect();
        let mut latest: HashMap<String, usize> = HashMap::default();
        for entry in &mut self.entries {
            let number = latest.entry(entry.name().into()).or_insert(0);
            *number += 1;
            while *number > 1 {
                let name = format!("{} ({number})", entry.name());
                if taken.insert(name.clone()) {
                    entry.name = Some(name);
                    break;
                }
                *number += 1;
            }
        }
    }
}

/// The text if it is JSON, without a Markdown fence around it. JSON may also open with a comment,
/// which no pattern format does.
pub(super) fn json_in(text: &[u8]) -> Option<&[u8]> {
    let text = format::unfenced(text);
    let is_comment = matches!(text.trim_ascii_start(), [b'/', b'/' | b'*', ..]);
    (is_comment || format::is_json(text)).then_some(text)
}

/// `glider.rle.gz` without its last two parts, or any other name without its last.
pub(super) fn without_extension(file_name: &str) -> &str {
    let packed = (file_name.rsplit_once('.')).filter(|(_, last)| last.eq_ignore_ascii_case("gz"));
    let name = packed.map_or(file_name, |(rest, _)| rest);
    let stem = name.rsplit_once('.').map(|(stem, _)| stem);
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}
