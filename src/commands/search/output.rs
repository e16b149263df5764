//! The files that a search writes, each of the kind that its name says.

use std::path::{Path, PathBuf};

use crate::Budget;
use crate::library::{self, Library, LibraryError};
use crate::search::{Haul, SearchError, SearchFile};
use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::commands::front::{Front, UsageError};
use crate::commands::saving::{cannot_write, check_writable};

#[derive(Default)]
pub struct Outputs {
    /// The JSON that a search goes on from, and what it held at the start.
    haul: Option<SearchFile>,
    saved: Option<Haul>,
    libraries: Vec<PathBuf>,
    texts: Vec<SearchFile>,
    budget: Budget,
}

impl Outputs {
    /// Fails if one of the files could not be written, holds something that would be lost, or is
    /// another search's. Libraries can be shared, since their writers take turns and only add.
    pub fn new(paths: &[PathBuf], budget: &Budget, front: &dyn Front) -> Result<Self> {
        let option = front.option("-o");
        let mut outputs = Self {
            budget: budget.clone(),
            ..Self::default()
        };
        for (place, path) in paths.iter().enumerate() {
            if paths[..place].contains(path) {
                continue;
            }
            let claim = || SearchFile::claim(path).with_context(|| cannot_write(path));
            let name = path.to_string_lossy().to_lowercase();
            check_writable(path)?;
            if name.trim_end_matches(".gz").ends_with("library.json") {
                check_library(path, budget).with_context(|| cannot_write(path))?;
                outputs.libraries.push(path.clone());
            } else if name.ends_with(".txt") {
                outputs.texts.push(claim()?);
            } else if !library::is_library_path(path) {
                bail!(UsageError(format!(
                    "the name after {option} ends in .json, .library.json or .txt"
                )));
            } else if outputs.haul.is_some() {
                bail!(UsageError(format!(
                    "only one {option} can be the search's own file; a library's name ends in .library.json"
                )));
            } else {
                outputs.haul = Some(claim()?);
                outputs.saved = saved_in(path, budget).with_context(|| cannot_write(path))?;
            }
        }
        Ok(outputs)
    }

    /// The search that was there before, and its file.
    pub fn take_saved(&mut self) -> Option<(PathBuf, Haul)> {
        Some((self.haul.as_ref()?.path().into(), self.saved.take()?))
    }

    /// Frees the finds of the search that was there before. A merge needs only which soups it has.
    pub fn keep_only_numbers(&mut self) {
        self.saved = self.saved.take().map(Haul::without_finds);
    }

    /// Fails if saving this would drop soups that the file has.
    pub fn check_nothing_is_lost(&self, new: &Haul) -> Result<()> {
        if let Some((file, old)) = self.haul.as_ref().zip(self.saved.as_ref()) {
            ensure!(
                new.includes(old),
                "{}: it holds soups that the merged files do not; merge it too, or use another name",
                cannot_write(file.path())
            );
        }
        Ok(())
    }

    pub fn saves_as_it_goes(&self) -> bool {
        self.haul.is_some()
    }

    /// How to go on after an interruption.
    pub fn hint(&self) -> &'static str {
        match self.saves_as_it_goes() {
            true => "; the same command goes on from there",
            false => "",
        }
    }

    pub fn save_so_far(&self, haul: &Haul) -> Result<()> {
        (self.haul.iter())
            .try_for_each(|file| file.save(haul).with_context(|| cannot_write(file.path())))
    }

    /// Writes every file.
    pub fn finish(&self, haul: &Haul) -> Result<()> {
        self.save_so_far(haul)?;
        for file in &self.texts {
            (file.save_text(haul)).with_context(|| cannot_write(file.path()))?;
        }
        for path in &self.libraries {
            (haul.add_to_library(path, &self.budget)).with_context(|| cannot_write(path))?;
        }
        Ok(())
    }

    /// After a file could not be written, saves a search that has no file of its own beside that
    /// one, and adds where it is to the error.
    pub fn rescue(&self, haul: &Haul, error: anyhow::Error) -> anyhow::Error {
        let first = (self.libraries.first().map(PathBuf::as_path))
            .or(self.texts.first().map(SearchFile::path));
        let Some(beside) = first.filter(|_| self.haul.is_none()) else {
            return error;
        };
        let names = (1..).map(|number| beside.with_file_name(format!("search-{number}.json")));
        for path in names {
            // It is looked for once it is claimed, since another search may be doing the same.
            match SearchFile::claim(&path) {
                Err(SearchError::InUse) => {}
                Ok(_) if path.exists() => {}
                Ok(file) if file.save(haul).is_ok() => {
                    let name = path.display();
                    return anyhow!(
                        "{error:#}; the search is kept in {name}, which --merge writes in any form"
                    );
                }
                _ => break,
            }
        }
        error
    }
}

/// Starts a real edit, which reads the library within the budget, and abandons it.
fn check_library(path: &Path, budget: &Budget) -> Result<(), LibraryError> {
    match Library::edit(path, budget, |_| Err::<(), _>(None)) {
        Err(Some(error)) => Err(error),
        _ => Ok(()),
    }
}

fn saved_in(path: &Path, budget: &Budget) -> Result<Option<Haul>> {
    if !path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
    {
        return Ok(None);
    }
    match Haul::open(path, budget) {
        Err(error @ SearchError::OtherFile) => {
            bail!("{error}, and would be lost; a library's name ends in .library.json")
        }
        haul => Ok(Some(haul?)),
    }
}
