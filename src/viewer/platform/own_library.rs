//! Changes the entries of the user's own library, which is a folder of any files, and copies it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::files;
use super::recovery::Store;
use super::system::{Outlet, outlet};
use crate::format::{Cancellable, save_packed};
use crate::library::{self, Entry, Library, ReadOptions};
use crate::number::counted;
use crate::sys::disk;
use crate::viewer::model::{Amendment, Answer, Kept, Origin, UnsavedWork};
use crate::viewer::words::file_name;
use crate::{Budget, Pattern};

/// Links may lead round in a circle.
const DEEPEST_FOLDER: usize = 16;

pub fn export(folder: &Path, path: &Path, budget: &Budget) -> Result<Answer> {
    let contents = files::read(&Origin::Own(folder.into()), None, budget)?;
    let (library, name) = (&contents.library, file_name(path));
    let text = library.to_json()?;
    save_packed(path, |out| {
        Cancellable(out, budget).write_all(text.as_bytes())
    })
    .with_context(|| format!("cannot save {name}"))?;
    let patterns = counted(library.entries().len(), "pattern");
    let done = match outlet(path) {
        Outlet::File => format!("Saved {patterns} in {name}"),
        Outlet::Download | Outlet::Unchosen => format!("Downloading {patterns} as {name}"),
    };
    Ok(match library.unread_count() {
        0 => Answer::Info(done),
        unread => Answer::Warning(format!(
            "{done}, without {} that cannot be read",
            counted(unread, "file")
        )),
    })
}

pub fn amend(
    folder: &Path,
    entry: &Entry,
    amendment: Amendment,
    recovery: &Store,
    budget: &Budget,
) -> Result<Answer> {
    let name = entry.name();
    let done = match amendment {
        Amendment::Rename(new) => {
            let cannot = || format!("cannot rename “{name}”");
            let all = files::read(&Origin::Own(folder.into()), None, budget)?;
            let is_taken = all
                .library
                .entries()
                .iter()
                .any(|other| other.name() == new);
            ensure!(!is_taken, "{}: My library has a “{new}” already", cannot());
            let home = Home::of(entry, folder, budget).with_context(cannot)?;
            home.rename(&new, budget).with_context(cannot)?;
            format!("“{name}” is now “{new}”")
        }
        Amendment::Delete(document) => {
            let cannot = || format!("cannot delete “{name}”");
            let home = Home::of(entry, folder, budget).with_context(cannot)?;
            let work = UnsavedWork {
                edited: entry.clone().with_name(name).pattern().clone(),
                origin: None,
                reached: None,
                file: None,
            };
            (recovery.keep(document, Some(&Kept::Pattern(work.into())), budget))
                .with_context(cannot)?;
            if let Err(cause) = home.delete(budget) {
                recovery.keep(document, None, budget)?;
                return Err(cause.context(cannot()));
            }
            format!("Deleted “{name}”. File > Recover brings its pattern back.")
        }
    };
    Ok(Answer::EntryAmended(done))
}

/// The file that an entry of a folder comes from, and the entry as that file has it.
struct Home {
    path: PathBuf,
    entry: Entry,
}

impl Home {
    fn of(entry: &Entry, folder: &Path, budget: &Budget) -> Result<Self> {
        let (options, mut homes) = (ReadOptions::new().with_budget(budget), Vec::new());
        for path in files_in(folder, DEEPEST_FOLDER) {
            budget.yield_point()?;
            let Ok(library) = Library::open_with(&path, &options) else {
                continue;
            };
            // A folder names a pattern that has no name after its file, and numbers those of one name.
            let is_twin = |it: &&Entry| {
                entry.name().starts_with(it.name()) && nameless(it) == nameless(entry)
            };
            let twins = library.entries().iter().filter(is_twin);
            homes.extend(twins.map(|twin| Self {
                path: path.clone(),
                entry: twin.clone(),
            }));
        }
        let home = (homes.into_iter()).max_by_key(|home| home.entry.name().len());
        home.context("its file has changed; press Reload")
    }

    fn is_in_our_format(&self) -> bool {
        library::is_library_path(&self.path) && Library::open_to_edit(&self.path).is_ok()
    }

    /// Fails if the file holds more than the entry's pattern.
    fn check_is_alone(&self) -> Result<()> {
        let is_archive = self
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let dropped = self.entry.dropped();
        if is_archive || !dropped.is_empty() {
            let others = dropped.first().map_or("other files", String::as_str);
            bail!(
                "{} also holds {others}, and is not written over",
                file_name(&self.path)
            );
        }
        Ok(())
    }

    fn rename(self, name: &str, budget: &Budget) -> Result<()> {
        if self.is_in_our_format() {
            return Library::edit(&self.path, budget, |library| {
                let old = library
                    .remove(self.entry.name())
                    .context("its file has changed")?;
                library.insert(old.with_name(name));
                Ok(())
            });
        }
        self.check_is_alone()?;
        let lost = self.entry.lost_in(&self.path);
        ensure!(
            lost.is_empty(),
            "its file would lose {}",
            lost.join(" and ")
        );
        self.entry.with_name(name).save_with(&self.path, budget)?;
        Ok(())
    }

    fn delete(self, budget: &Budget) -> Result<()> {
        if self.is_in_our_format() {
            return Library::edit(&self.path, budget, |library| {
                library
                    .remove(self.entry.name())
                    .map(drop)
                    .context("its file has changed")
            });
        }
        self.check_is_alone()?;
        Ok(disk::remove_file(&self.path)?)
    }
}

fn nameless(entry: &Entry) -> Pattern {
    let mut pattern = entry.pattern().clone();
    pattern.info_mut().name = None;
    pattern
}

fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut children = disk::list(folder).unwrap_or_default();
    children.retain(|child| !file_name(child).starts_with('.'));
    children.sort();
    let files = |child: PathBuf| match depth.checked_sub(1) {
        Some(depth) if disk::is_dir(&child) => files_in(&child, depth),
        _ => Vec::from_iter(disk::is_file(&child).then_some(child)),
    };
    children.into_iter().flat_map(files).collect()
}
