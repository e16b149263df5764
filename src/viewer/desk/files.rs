//! The reading and writing that the desk has done on other threads, and what comes of it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::format::save_atomically;
use crate::library::{self, Entry, Library, LibraryError};
use crate::render::{Animation, Image, PictureError};
use crate::{Options, Pattern, Progress, Universe};

use super::folders::{absolute, file_name};
use super::forms::Keeping;
use super::recovery::{self, Found, Work};
use super::settings::{Change, Settings};
use crate::viewer::state::Notice;

/// The result of a job.
pub enum Done {
    Nothing,
    Tell(Notice),
    Read {
        libraries: Vec<(PathBuf, Result<Library, LibraryError>)>,
        /// Whether a lone pattern goes on the board, and not only into the browser.
        opens: bool,
    },
    Saved {
        path: PathBuf,
        edition: u64,
        warnings: Vec<library::Warning>,
    },
    /// The document's own file is not one that can be written, for this reason.
    NeedsAnotherName(Notice),
    Kept {
        name: String,
        library: PathBuf,
    },
    /// The form comes back, with the reason in it.
    NotKept(Box<Keeping>),
    Listed(Vec<Found>),
    Recovered {
        file: PathBuf,
        pattern: Pattern,
        path: Option<PathBuf>,
    },
}

fn failure(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Done {
    Done::Tell(Notice::error(format!(
        "Cannot {verb} {}: {cause:#}",
        file_name(path)
    )))
}

pub fn read(paths: Vec<PathBuf>, opens: bool, progress: &Progress) -> Done {
    let wanted = paths.iter().take_while(|_| !progress.is_cancelled());
    let libraries = wanted
        .map(|path| (absolute(path), Library::open(path)))
        .collect();
    Done::Read { libraries, opens }
}

/// `is_chosen` tells a path that the user has just picked from the one the pattern came from.
pub fn save(pattern: Pattern, path: PathBuf, edition: u64, is_chosen: bool) -> Done {
    if !is_chosen && let Err(cause) = library::check_destination(&path) {
        let notice = format!("{} is not written over: {cause}", file_name(&path));
        return Done::NeedsAnotherName(Notice::info(notice));
    }
    // A pattern's own JSON file may say things about it that a `Pattern` does not hold.
    let is_own_json = !is_chosen && library::is_library_path(&path);
    let own = is_own_json
        .then(|| Library::open_to_edit(&path).ok())
        .flatten();
    let outcome = match own {
        Some(mut library)
            if library.entries().len() == 1 && is_same_name(&library.entries()[0], &pattern) =>
        {
            library.insert(library.entries()[0].clone().with_pattern(pattern));
            library.save(&path).map(|()| Vec::new())
        }
        Some(library) if library.entries().len() == 1 => library.entries()[0]
            .clone()
            .with_pattern(pattern)
            .save(&path),
        _ => Entry::new(pattern).save(&path),
    };
    match outcome {
        Ok(warnings) => Done::Saved {
            path,
            edition,
            warnings,
        },
        Err(cause) => failure("save", &path, cause),
    }
}

fn is_same_name(entry: &Entry, pattern: &Pattern) -> bool {
    entry.pattern().info().name == pattern.info().name
}

/// Adds the form's entry to a library, and replaces one only if the user has agreed to.
pub fn keep(mut form: Box<Keeping>, path: PathBuf) -> Done {
    let attempt = || -> Result<bool, LibraryError> {
        let mut library = Library::open_to_edit(&path)?;
        if library.insert(form.entry()).is_some() && !form.may_replace() {
            return Ok(false);
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        library.save(&path).map(|()| true)
    };
    match attempt() {
        Ok(true) => {
            return Done::Kept {
                name: form.name().into(),
                library: path,
            };
        }
        Ok(false) => (form.clash, form.refusal) = (Some((form.name().into(), path)), None),
        Err(cause) => {
            (form.clash, form.refusal) = (None, Some(format!("{}: {cause}", file_name(&path))))
        }
    }
    Done::NotKept(form)
}

pub fn export_png(image: &Image, path: &Path) -> Done {
    exported(save_atomically(path, |out| image.write_png(out)), path)
}

pub fn export_gif(
    animation: &Animation,
    pattern: &Pattern,
    options: Options,
    path: &Path,
    progress: &Progress,
) -> Done {
    let mut universe = Universe::with_options(pattern, options);
    exported(
        save_atomically(path, |out| {
            animation.write_gif(&mut universe, out, progress)
        }),
        path,
    )
}

fn exported(outcome: Result<(), PictureError>, path: &Path) -> Done {
    match outcome {
        Ok(()) => Done::Tell(Notice::info(format!("Exported {}", file_name(path)))),
        Err(cause) => failure("export", path, cause),
    }
}

pub fn store_setting(file: &Path, change: Change) -> Done {
    match Settings::store(file, change) {
        Ok(notice) => notice.map_or(Done::Nothing, |notice| Done::Tell(Notice::warning(notice))),
        Err(cause) => Done::Tell(Notice::warning(format!(
            "The settings cannot be saved: {cause:#}"
        ))),
    }
}

pub fn recover(file: PathBuf, as_last_edited: bool) -> Done {
    match Work::read(&file) {
        Ok(Work {
            edited,
            reached,
            path,
        }) => {
            let seen = reached.filter(|reached| !as_last_edited && !reached.cells().is_empty());
            Done::Recovered {
                file,
                pattern: seen.unwrap_or(edited),
                path,
            }
        }
        Err(cause) => failure("recover", &file, cause),
    }
}

pub fn discard(files: &[PathBuf]) -> Done {
    let failures = files
        .iter()
        .filter_map(|file| Some(failure("delete", file, recovery::discard(file).err()?)));
    failures.fold(Done::Nothing, |_, latest| latest)
}

#[cfg(test)]
mod tests {
    use crate::CellSet;

    use super::*;

    const LIBRARY: &str = r#"{"format": "sparselife", "version": 1, "curator": "x",
        "patterns": [{"name": "Dot", "category": "joke", "stars": 5, "rows": ["O"]}]}"#;
    const FOREIGN: &str = r#"{"blinker": [[0, 0], [1, 0], [2, 0]]}"#;

    fn file_holding(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("library.json");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn domino(name: &str) -> Pattern {
        let mut pattern = Pattern::new(CellSet::from_cells([(0, 0), (1, 0)]).unwrap());
        pattern.info_mut().name = Some(name.into());
        pattern
    }

    fn keep_new(name: &str, path: &Path) -> Done {
        keep(
            Box::new(Keeping::new(domino(name), true, vec![path.into()])),
            path.into(),
        )
    }

    fn populations(path: &Path) -> Vec<u128> {
        let library = Library::open(path).unwrap();
        library
            .entries()
            .iter()
            .map(|entry| entry.pattern().cells().population())
            .collect()
    }

    #[test]
    fn keeping_adds_an_entry_and_replaces_one_only_when_asked_twice() {
        let (_folder, path) = file_holding(LIBRARY);
        assert!(matches!(keep_new("Domino", &path), Done::Kept { .. }));
        assert!(fs::read_to_string(&path).unwrap().contains("\"stars\""));
        let Done::NotKept(form) = keep_new("Dot", &path) else {
            panic!("the name is taken");
        };
        assert_eq!(populations(&path), [1, 2]);
        assert!(matches!(keep(form, path.clone()), Done::Kept { .. }));
        assert_eq!(populations(&path), [2, 2]);
    }

    #[test]
    fn a_library_in_another_format_is_never_written() {
        let (_folder, path) = file_holding(FOREIGN);
        assert!(matches!(keep_new("Domino", &path), Done::NotKept(form) if form.refusal.is_some()));
        assert!(matches!(
            save(domino("x"), path.clone(), 1, false),
            Done::NeedsAnotherName(_)
        ));
        assert!(matches!(
            save(domino("x"), path.clone(), 1, true),
            Done::Tell(_)
        ));
        assert_eq!(fs::read_to_string(&path).unwrap(), FOREIGN);
    }

    #[test]
    fn saving_a_pattern_to_its_own_json_keeps_what_else_that_says() {
        let (_folder, path) = file_holding(LIBRARY);
        for (name, kept) in [
            ("Dot", &["curator", "stars", "joke"][..]),
            ("Renamed", &["stars", "joke"]),
        ] {
            assert!(matches!(
                save(domino(name), path.clone(), 1, false),
                Done::Saved { .. }
            ));
            let text = fs::read_to_string(&path).unwrap();
            assert!(
                kept.iter().all(|word| text.contains(word)) && text.contains(name),
                "{text}"
            );
            assert_eq!(populations(&path), [2]);
        }
    }
}
