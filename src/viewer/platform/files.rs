//! Reads and writes the user's patterns, libraries and pictures.

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::system::{Outlet, outlet};
use crate::Budget;
use crate::format::{Cancellable, save_atomically};
use crate::library::{self, Axes, Entry, Library, LibraryError, ReadOptions};
use crate::render::PictureError;
use crate::sys::disk;
use crate::sys::folders::absolute;
use crate::viewer::model::{
    Answer, Contents, File, FileKind, Fingerprint, NewEntry, Objection, Origin, Pick, Save, Saved,
    Target, has_extension_of,
};
use crate::viewer::words::file_name;

/// `None` if there is no plain file to read there.
pub fn fingerprint(path: &Path) -> Option<Fingerprint> {
    // Opening a pipe would wait for its writer, and use up what that sends.
    if !disk::is_file(path) {
        return None;
    }
    let mut reader = flate2::CrcReader::new(BufReader::new(disk::open(path).ok()?));
    let bytes = io::copy(&mut reader, &mut io::sink()).ok()?;
    let crc32 = reader.crc().sum();
    Some(Fingerprint { bytes, crc32 })
}

pub fn read(origin: &Origin, axes: Option<Axes>, budget: &Budget) -> Result<Arc<Contents>> {
    let mut options = ReadOptions::new().with_budget(budget);
    if let Some(axes) = axes {
        options = options.with_axes(axes);
    }
    let mut own_file = None;
    let library = match origin {
        Origin::Presets => Library::presets().clone(),
        Origin::Own(folder) if disk::list(folder).unwrap_or_default().is_empty() => Library::new(),
        Origin::Own(path) | Origin::Path(path) => {
            let path = &library::path_on_disk(path);
            // Taken first, so that a change during the reading counts as one after it.
            let before = fingerprint(path);
            let library = Library::open_with(path, &options)?;
            if let [only] = library.entries() {
                // On a page, this is the only way for a rule file to be found.
                only.pattern().rule().remember();
            }
            if let (Some(before), [only]) = (before, library.entries()) {
                own_file = Some(File::of(path.clone(), before, only));
            }
            library
        }
    };
    let size = |entry: &Entry| entry.pattern().map().memory_use();
    Ok(Arc::new(Contents {
        sizes: library.entries().iter().map(size).collect(),
        library,
        own_file,
        is_folder: origin.path().is_some_and(disk::is_dir),
    }))
}

/// The file that a name from the dialog stands for. The dialog has asked about that very name,
/// but not about one that had to be completed.
pub fn resolve(pick: Pick, typed: &Path) -> Answer {
    let path = completed(typed, &pick.kinds());
    let is_agreed = path == typed || !path.exists();
    let (fingerprint, path) = (fingerprint(&path), absolute(&path));
    Answer::Resolved(pick, Target { path, fingerprint }, is_agreed)
}

/// The path with exactly one of the extensions. The dialog leaves the suggested one in place as a
/// name is typed, so someone who types `gun.mc` gets `gun.mc.rle` from it.
fn completed(path: &Path, kinds: &[FileKind]) -> PathBuf {
    let is_complete = |path: &Path| has_extension_of(kinds, &file_name(path));
    let shorter = path.with_extension("");
    let is_packed = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    match is_complete(path) {
        true if is_complete(&shorter) && !is_packed && !path.exists() => shorter,
        true => path.into(),
        false => path.with_added_extension(kinds.first().map_or("", |&(_, usual)| usual)),
    }
}

/// Writes the file, unless that would destroy something that the user has not given up.
pub fn save(save: &Save, own: Option<File>, budget: &Budget) -> Result<Saved> {
    let (path, expected) = match (&save.target, &own) {
        (Some(target), _) => (target.path.clone(), target.fingerprint),
        (None, Some(own)) => (own.path.clone(), own.fingerprint),
        (None, None) => anyhow::bail!("the pattern has no file to be saved in"),
    };
    if save.target.is_none() && outlet(&path) == Outlet::Unchosen {
        return Ok(Saved::NeedsTarget);
    }
    let (name, own) = (file_name(&path), own.filter(|own| own.path == path));
    if let Err(cause) = library::check_destination(&path) {
        let reason = format!("{name} is not written over: {cause}");
        return Ok(Saved::Refused(reason));
    }
    let target = Target {
        fingerprint: fingerprint(&path),
        path: path.clone(),
    };
    if target.fingerprint.is_some() && target.fingerprint != expected {
        return Ok(Saved::Asks(target, Objection::Changed));
    }
    let mut entry = Entry::new(save.pattern.clone());
    let (unheld, mut losses) = (entry.lost_in(&path), Vec::new());
    if let (Some(own), Some(_)) = (&own, target.fingerprint) {
        losses.clone_from(&own.dropped);
    }
    let is_accepted = |loss: &&String| own.as_ref().is_some_and(|own| own.accepted.contains(loss));
    losses.extend(unheld.iter().filter(|loss| !is_accepted(loss)).cloned());
    if losses.iter().any(|loss| !save.accepted.contains(loss)) {
        return Ok(Saved::Asks(target, Objection::WouldLose(losses)));
    }
    // A pattern's own JSON file may say things about it that a `Pattern` does not hold.
    let warnings = match own.is_some() && library::is_library_path(&path) {
        true => Library::edit(&path, budget, |library| {
            if let [old] = library.entries() {
                entry = old.clone().with_pattern(save.pattern.clone());
            }
            library.replace_entries(entry)?;
            Ok::<_, LibraryError>(Vec::new())
        }),
        false => entry.save_with(&path, budget),
    };
    let warnings = warnings.with_context(|| format!("cannot save {name}"))?;
    let file = File {
        fingerprint: fingerprint(&path),
        path,
        dropped: Vec::new(),
        accepted: unheld,
    };
    let warnings = warnings.iter().map(ToString::to_string).collect();
    Ok(match outlet(&file.path) {
        Outlet::File => Saved::Written(file, warnings),
        Outlet::Download | Outlet::Unchosen => Saved::Downloaded(file, warnings),
    })
}

/// Adds an entry to a library, and replaces one only if the user has agreed to.
pub fn add_entry(mut new: Box<NewEntry>, path: PathBuf, budget: &Budget) -> Answer {
    let mut pattern = new.pattern.clone();
    *pattern.info_mut() = new.form.info.clone();
    let entry = match new.form.category.trim() {
        "" => Entry::new(pattern),
        category => Entry::new(pattern).with_category(category),
    };
    let (name, mut is_taken) = (entry.name().to_owned(), false);
    let add = || {
        path.parent().map_or(Ok(()), disk::create_dir_all)?;
        Library::edit(&path, budget, |library| {
            is_taken = library.insert(entry).is_some() && !new.may_replace(&new.form);
            anyhow::ensure!(!is_taken);
            Ok(())
        })
    };
    (new.clash, new.refusal) = match add() {
        Ok(()) => return Answer::EntryAdded(name, path),
        Err(_) if is_taken => (Some((new.form.info.name.clone(), Some(path))), None),
        Err(cause) => (None, Some(format!("{}: {cause}", file_name(&path)))),
    };
    Answer::EntryRefused(new)
}

pub fn export(
    path: &Path,
    budget: &Budget,
    write: impl FnOnce(&mut dyn io::Write) -> Result<(), PictureError>,
) -> Result<Answer> {
    let name = file_name(path);
    save_atomically(path, |out| write(&mut Cancellable(out, budget)))
        .with_context(|| format!("cannot export {name}"))?;
    Ok(Answer::Info(match outlet(path) {
        Outlet::File => format!("Exported {name}"),
        Outlet::Download | Outlet::Unchosen => format!("Downloading {name}"),
    }))
}

#[test]
fn a_typed_name_ends_up_with_one_extension() {
    for (typed, meant) in [
        ("gun", "gun.rle"),
        ("gun v1.2", "gun v1.2.rle"),
        ("gun.MC", "gun.MC"),
        ("gun.rle.rle", "gun.rle"),
        ("gun.mc.rle", "gun.mc"),
        ("gun.mc.gz", "gun.mc.gz"),
        ("gun.mc.gz.rle", "gun.mc.gz"),
    ] {
        let kinds = [("RLE", "rle"), ("Macrocell", "mc")];
        assert_eq!(completed(Path::new(typed), &kinds), Path::new(meant));
    }
}
