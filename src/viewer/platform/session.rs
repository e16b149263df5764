//! The tabs that each window has open, kept on disk for the next start.
//!
//! A window has a file `WINDOW.tabs`, and a file `WINDOW.MARK.copy` for each pattern that no other
//! file holds. A start goes by the window that was closed last, and its first write clears away
//! the files of all that are closed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::recovery::{self, Store};
use super::system::Windows;
use super::{files, settings};
use crate::format::save_atomically;
use crate::link::Sight;
use crate::sys::folders::Folders;
use crate::sys::{clock, disk};
use crate::viewer::model::session::{Holder, Open, Place, Restored, Session, Stored};
use crate::viewer::model::{DocumentId, Kept, Opening, Origin, Source};
use crate::viewer::words::file_name;
use crate::{Budget, Rect};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    /// Milliseconds since 1970.
    saved_at: u64,
    #[serde(flatten)]
    session: Stored,
}

pub struct Sessions {
    folders: Folders,
    windows: Windows,
}

impl Sessions {
    pub fn new(folders: &Folders) -> Self {
        Self {
            folders: folders.clone(),
            windows: Windows::new(&folders.tabs),
        }
    }

    /// That of the window which was closed last. One that cannot be read is passed over, since it
    /// holds no work.
    pub fn latest(&self) -> Option<Stored> {
        let is_list = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "tabs");
        let files = self.files_of(|window| !self.windows.is_open(window));
        let read =
            |file: PathBuf| recovery::versioned::<Contents>(&disk::read(&file).ok()?, VERSION).ok();
        let all = files.into_iter().filter(is_list).filter_map(read);
        Some(all.max_by_key(|contents| contents.saved_at)?.session)
    }

    pub fn keep(&self, open: &Open, recovery: &Store, budget: &Budget) -> Result<()> {
        self.windows.announce()?;
        let own = &self.windows.own;
        let mut tabs = Vec::new();
        let mut needed = vec![self.folders.tabs.join(format!("{own}.tabs"))];
        for tab in &open.tabs {
            tabs.push(tab.with(match &tab.pattern {
                Holder::Recovery(document) => {
                    Place::Recovery(file_name(&recovery.pattern_file(*document)))
                }
                Holder::File(path) => Place::File(path.clone()),
                Holder::Nothing(mark, work) => {
                    let copy = self.folders.tabs.join(format!("{own}.{mark}.copy"));
                    // If it is too large, the next start says that it is missing.
                    if !disk::is_file(&copy) {
                        let _ = recovery::write(work, &copy, budget);
                    }
                    needed.push(copy.clone());
                    Place::Copy(file_name(&copy))
                }
            }));
        }
        let (size, shown) = (open.size, open.shown);
        let text = serde_json::to_string(&Contents {
            version: VERSION,
            saved_at: clock::date().as_millis() as u64,
            session: Session { size, shown, tabs },
        })?;
        save_atomically(&needed[0], |out| writeln!(out, "{text}"))?;
        let stale = self.files_of(|window| window == own || !self.windows.is_open(window));
        for file in stale.iter().filter(|file| !needed.contains(file)) {
            disk::remove_file(file)?;
            if let Some(window) = window_of(file).filter(|window| window != own) {
                self.windows.forget(window);
            }
        }
        Ok(())
    }

    pub fn restore(
        &self,
        stored: &Stored,
        documents: &[DocumentId],
        recovery: &Store,
        budget: &Budget,
    ) -> Restored {
        let mut restored = Restored {
            shown: documents.get(stored.shown).copied(),
            ..Restored::default()
        };
        for (tab, &document) in stored.tabs.iter().zip(documents) {
            match self.open(&tab.pattern, document, recovery, budget) {
                Ok(Some(mut opening)) => {
                    let shown = opening.reached.as_ref().unwrap_or(&opening.start);
                    opening.destination =
                        Some(tab.generation).filter(|&to| to > shown.pattern.generation());
                    opening.sight = Some(Sight {
                        centre: Some(tab.centre.into()).filter(|&cell| Rect::PLANE.contains(cell)),
                        zoom: Some(tab.zoom).filter(|zoom| zoom.is_normal()),
                    });
                    restored.tabs.push((document, opening));
                }
                Ok(None) => {}
                Err(cause) => restored.failures.push(format!("{cause:#}")),
            }
        }
        restored
    }

    /// `None` for unsaved work that has been recovered, saved or discarded since.
    fn open(
        &self,
        place: &Place,
        document: DocumentId,
        recovery: &Store,
        budget: &Budget,
    ) -> Result<Option<Opening>> {
        // Only the last part of a name counts, so that none leads out of its folder.
        let within = |folder: &Path, name: &str| folder.join(file_name(Path::new(name)));
        Ok(Some(match place {
            Place::Recovery(name) => {
                let file = within(&self.folders.recovery, name);
                if !disk::is_file(&file) {
                    return Ok(None);
                }
                match recovery
                    .adopt(&file, document, budget)
                    .context("unsaved work")?
                {
                    Kept::Pattern(work) => work.opening(false),
                    Kept::Search(_) => bail!("{name} holds no pattern"),
                }
            }
            Place::File(path) => {
                let settings = settings::load(&self.folders.settings_file).ok();
                let axes = settings.and_then(|(settings, _)| settings.axes(path));
                let contents = files::read(&Origin::Path(path.clone()), axes, budget);
                let contents = contents.with_context(|| file_name(path))?;
                if contents.own_file.is_none() {
                    bail!("{} no longer holds one pattern", file_name(path));
                }
                contents.opening(0)
            }
            Place::Copy(name) => {
                let work = recovery::read(&within(&self.folders.tabs, name), budget)
                    .context("its copy")?;
                let source = match work.file {
                    Some(_) => Source::File,
                    None => Source::Library,
                };
                Opening {
                    source,
                    ..work.opening(false)
                }
            }
        }))
    }

    fn files_of(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let mut files = disk::list(&self.folders.tabs).unwrap_or_default();
        files.retain(|file| window_of(file).is_some_and(&is_wanted));
        files
    }
}

fn window_of(file: &Path) -> Option<&str> {
    let name = file.file_name()?.to_str()?;
    let (window, _) = name.split_once('.')?;
    (name.ends_with(".tabs") || name.ends_with(".copy")).then_some(window)
}
