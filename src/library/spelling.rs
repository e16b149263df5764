//! The forms in which names are compared.
//!
//! Unicode can spell `é` as one character or as two. Keyboards type the first, and macOS has saved
//! file names in the second, so every form here takes them for the same.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::sys::disk;

/// With each accent joined to its letter.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        return text.into();
    }
    text.nfc().collect::<String>().into()
}

/// In lower case, with one space for each run of spaces, `-` and `_`.
pub(super) fn folded(text: &str) -> String {
    let text = composed(text).to_lowercase();
    let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// In lower case, without what only separates words. Dots and slashes stay, so that the name of
/// a missing file is not taken for the name of an entry.
pub(super) fn essence_of(name: &str) -> String {
    let is_filler = |letter: &char| letter.is_whitespace() || "-_'’\",()".contains(*letter);
    let name = composed(name);
    let letters = name.chars().filter(|letter| !is_filler(letter));
    letters.flat_map(char::to_lowercase).collect()
}

/// The path of the file or folder whose name differs from this one only in how its accents are
/// encoded. A path that exists, or that has no such twin, comes back as it is.
pub fn path_on_disk(typed: impl AsRef<Path>) -> PathBuf {
    let typed = typed.as_ref();
    let twin = || {
        let mut parts = typed.components();
        parts.try_fold(PathBuf::new(), |folder, part| part_on_disk(&folder, part))
    };
    if typed.as_os_str().is_ascii() || exists(typed) {
        return typed.into();
    }
    let twin = twin().filter(|twin| exists(twin));
    twin.unwrap_or_else(|| typed.into())
}

fn part_on_disk(folder: &Path, part: Component) -> Option<PathBuf> {
    let path = folder.join(part);
    if part.as_os_str().is_ascii() || exists(&path) {
        return Some(path);
    }
    let wanted = composed(part.as_os_str().to_str()?);
    let siblings = disk::list(&Path::new(".").join(folder)).ok()?;
    let mut names = siblings.iter().filter_map(|it| it.file_name()?.to_str());
    Some(folder.join(names.find(|name| composed(name) == wanted)?))
}

fn exists(path: &Path) -> bool {
    disk::is_file(path) || disk::is_dir(path)
}
