//! Saves patterns and libraries, without destroying a library that is already there.

use std::path::Path;

use super::open::json_in;
use super::{Entry, Library, LibraryError, Warning};
use crate::format::{self, Format};

/// Whether the file's name ends in `.json` or `.json.gz`.
pub fn is_library_path(path: impl AsRef<Path>) -> bool {
    format::inner_extension(path.as_ref()).is_some_and(|extension| extension == "json")
}

/// Fails if [`Entry::save`] would refuse this path: its extension names no format, or it holds
/// JSON of another program or a library of several patterns.
pub fn check_destination(path: impl AsRef<Path>) -> Result<(), LibraryError> {
    let path = path.as_ref();
    if !is_library_path(path) {
        return Format::from_path(path)
            .map(drop)
            .ok_or(LibraryError::UnknownExtension);
    }
    match library_to_replace(path)?.map_or(0, |library| library.entries.len()) {
        0 | 1 => Ok(()),
        count => Err(LibraryError::WouldOverwrite {
            cause: format!("it is a library of {count} patterns; add to it, or use another name"),
        }),
    }
}

impl Entry {
    /// Saves the pattern alone, in the format that the extension names: `.rle`, `.cells`, `.lif`,
    /// `.mc` or `.json`, each with or without `.gz`. It tells what the format could not hold.
    ///
    /// The old file is replaced at once or not at all; see also [`check_destination`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>, LibraryError> {
        let path = path.as_ref();
        check_destination(path)?;
        let Some(format) = Format::from_path(path) else {
            let mut library = Library::new();
            library.insert(self.clone());
            return library.write_file(path).map(|()| Vec::new());
        };
        let warnings = format::save_packed(path, |out| format::write(self.pattern(), format, out))?;
        Ok(warnings.into_iter().map(Warning::from).collect())
    }
}

impl Library {
    /// Opens a library in order to change it and [`save`](Self::save) it again. If there is no
    /// file yet, the library is empty. A file that is not in our own format is refused.
    ///
    /// ```
    /// use sparselife::library::Library;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("mine.json");
    /// let mut mine = Library::open_to_edit(&path)?;
    /// mine.insert(Library::presets().require("acorn")?.clone());
    /// mine.save(&path)?;
    /// assert_eq!(Library::open(&path)?.entries()[0].name(), "Acorn");
    /// # Ok::<(), sparselife::library::LibraryError>(())
    /// ```
    pub fn open_to_edit(path: impl AsRef<Path>) -> Result<Self, LibraryError> {
        let path = path.as_ref();
        match library_to_replace(path)? {
            Some(library) => Ok(library),
            None if path.metadata().is_ok_and(|file| file.len() > 0) => {
                let cause = "it is not a JSON library".into();
                Err(LibraryError::WouldOverwrite { cause })
            }
            None => Ok(Self::new()),
        }
    }

    /// Saves the library in our own JSON format, gzipped if the name ends in `.gz`.
    ///
    /// The old file is replaced at once or not at all, and never if it holds JSON that another
    /// program or a later version wrote, or that is damaged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), LibraryError> {
        library_to_replace(path.as_ref())?;
        self.write_file(path.as_ref())
    }

    fn write_file(&self, path: &Path) -> Result<(), LibraryError> {
        let json = self.to_json()?;
        format::save_packed(path, |out| Ok(out.write_all(json.as_bytes())?))
    }
}

/// Our own library at `path`, or `None` if no JSON is there. Any other JSON is an error.
fn library_to_replace(path: &Path) -> Result<Option<Library>, LibraryError> {
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = format::FileBytes::read(path)?;
    let text = format::unpack(&bytes)?;
    let Some(json) = json_in(&text) else {
        return Ok(None);
    };
    let cause = match Library::read_json(&format::decode(json)) {
        Ok(library) if !library.is_foreign => return Ok(Some(library)),
        Ok(_) => "it holds JSON in another program's format; use another name".into(),
        Err(error) => format!("it holds JSON that cannot be read ({error})"),
    };
    Err(LibraryError::WouldOverwrite { cause })
}
