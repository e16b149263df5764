//! What the viewer remembers from one start to the next.
//!
//! Several windows share the file, so each writes a [`Change`] into what the file holds by then,
//! and not its own copy of the whole.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::format::save_atomically;
use crate::render::Theme;
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const VERSION: u64 = 1;
const MOST_RECENT_FILES: usize = 10;

/// How the board is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub ages: bool,
    pub trails: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    theme: String,
    colour_by_age: bool,
    trails: bool,
    pub hint_dismissed: bool,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    /// The files and folders that were added to the library browser.
    pub libraries: Vec<PathBuf>,
    /// Keys that this release does not know, which it keeps.
    #[serde(flatten)]
    other: Map<String, Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::default().name().into(),
            colour_by_age: false,
            trails: false,
            hint_dismissed: false,
            recent_files: Vec::new(),
            libraries: Vec::new(),
            other: Map::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Theme(Theme),
    Ages(bool),
    Trails(bool),
    DismissHint,
    UsedFile(PathBuf),
    ClearRecentFiles,
    AddLibrary(PathBuf),
    RemoveLibrary(PathBuf),
}

#[derive(Debug, thiserror::Error)]
enum Unreadable {
    #[error("it has version {0}, and this release knows version {VERSION}")]
    Newer(u64),
    #[error(transparent)]
    Damaged(#[from] serde_json::Error),
}

impl Settings {
    pub fn look(&self) -> Look {
        Look {
            theme: Theme::from_name(&self.theme).unwrap_or_default(),
            ages: self.colour_by_age,
            trails: self.trails,
        }
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Theme(theme) => self.theme = theme.name().into(),
            Change::Ages(on) => self.colour_by_age = on,
            Change::Trails(on) => self.trails = on,
            Change::DismissHint => self.hint_dismissed = true,
            // JSON cannot hold a path that is not Unicode.
            Change::UsedFile(path) | Change::AddLibrary(path) if path.to_str().is_none() => {}
            Change::UsedFile(path) => {
                self.recent_files.retain(|old| *old != path);
                self.recent_files.insert(0, path);
                self.recent_files.truncate(MOST_RECENT_FILES);
            }
            Change::ClearRecentFiles => self.recent_files.clear(),
            Change::AddLibrary(path) if self.libraries.contains(&path) => {}
            Change::AddLibrary(path) => self.libraries.push(path),
            Change::RemoveLibrary(path) => self.libraries.retain(|old| *old != path),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        let keys: Map<String, Value> = serde_json::from_slice(bytes)?;
        match keys.get("version").and_then(Value::as_u64) {
            Some(version) if version > VERSION => Err(Unreadable::Newer(version)),
            _ => Ok(serde_json::from_slice(bytes)?),
        }
    }

    /// The settings in the file, or the defaults if there is none. A damaged file is renamed, and
    /// the notice that comes with the defaults says so. An error means hands off the file.
    pub fn load(file: &Path) -> anyhow::Result<(Self, Option<String>)> {
        let bytes = match fs::read(file) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Default::default()),
            Err(error) => bail!("{} cannot be read: {error}", file.display()),
        };
        match Self::parse(&bytes) {
            Ok(settings) => Ok((settings, None)),
            Err(Unreadable::Damaged(cause)) => {
                let aside = set_aside(file)?;
                let notice = format!(
                    "The settings were damaged ({cause}), so the defaults are in use. The file is kept as {}",
                    aside.display()
                );
                Ok((Self::default(), Some(notice)))
            }
            Err(newer) => bail!("{} is from a newer sparselife: {newer}", file.display()),
        }
    }

    /// Makes the change in the file, with any notice that loading it gave.
    pub fn store(file: &Path, change: Change) -> anyhow::Result<Option<String>> {
        let (before, notice) = Self::load(file)?;
        let mut settings = before.clone();
        settings.apply(change);
        if settings != before {
            let text = serde_json::to_string_pretty(&settings)?;
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            save_atomically(file, |out| writeln!(out, "{text}"))?;
        }
        Ok(notice)
    }
}

fn set_aside(file: &Path) -> anyhow::Result<PathBuf> {
    let aside = (1..)
        .map(|number| file.with_extension(format!("damaged-{number}.json")))
        .find(|aside| !aside.exists())
        .context("no name is free")?;
    fs::rename(file, &aside).with_context(|| format!("{} is damaged", file.display()))?;
    Ok(aside)
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/settings-v1.json");

    fn file_holding(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        fs::write(&file, text).unwrap();
        (folder, file)
    }

    #[test]
    fn version_1_is_read_also_as_a_windows_editor_saves_it() {
        let settings = Settings::parse(VERSION_1.as_bytes()).unwrap();
        let look = settings.look();
        assert_eq!(
            (look.theme, look.ages, look.trails),
            (Theme::Light, true, false)
        );
        assert_eq!(settings.recent_files, [Path::new("/patterns/two guns.rle")]);
        assert_eq!(settings.libraries, [Path::new("/patterns/ships.json")]);
        assert!(settings.hint_dismissed);
        let edited = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
        assert_eq!(Settings::parse(edited.as_bytes()).unwrap(), settings);
    }

    #[test]
    fn a_change_keeps_unknown_keys_and_what_another_window_stored() {
        let (_folder, file) = file_holding(r#"{"version": 1, "sound": [1, 2]}"#);
        Settings::store(&file, Change::Trails(true)).unwrap();
        Settings::store(&file, Change::Theme(Theme::ColourBlind)).unwrap();
        let (settings, notice) = Settings::load(&file).unwrap();
        assert_eq!(
            (settings.look().theme, settings.trails),
            (Theme::ColourBlind, true)
        );
        assert_eq!(settings.other["sound"], serde_json::json!([1, 2]));
        assert_eq!(notice, None);
    }

    #[test]
    fn long_numbers_under_unknown_keys_do_not_drift() {
        let numbers: Vec<f64> = (1..200).map(|n| f64::from(n).sqrt() * 1e27).collect();
        let (_folder, file) = file_holding(&format!(r#"{{"version": 1, "numbers": {numbers:?}}}"#));
        Settings::store(&file, Change::Trails(true)).unwrap();
        assert_eq!(
            Settings::load(&file).unwrap().0.other["numbers"],
            serde_json::json!(numbers)
        );
    }

    #[test]
    fn each_damaged_file_is_set_aside_with_a_notice() {
        let (folder, file) = file_holding("");
        for (number, text) in [(1, "{\n\"trails\": 3}"), (2, "{\n\"theme")] {
            fs::write(&file, text).unwrap();
            let (settings, notice) = Settings::load(&file).unwrap();
            let aside = format!("settings.damaged-{number}.json");
            assert_eq!(settings, Settings::default());
            assert!(
                notice.is_some_and(|notice| notice.contains("line 2") && notice.contains(&aside))
            );
            assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), text);
        }
    }

    #[test]
    fn a_newer_file_is_named_and_left_alone() {
        let text = r#"{"version": 2, "theme": {"cells": "red"}}"#;
        let (_folder, file) = file_holding(text);
        let error = Settings::store(&file, Change::DismissHint).unwrap_err();
        assert!(error.to_string().contains("version 2"));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }

    #[test]
    fn recent_files_are_few_distinct_and_latest_first() {
        let mut settings = Settings::default();
        for number in (0..15).chain([12]) {
            settings.apply(Change::UsedFile(number.to_string().into()));
        }
        let expected = [12, 14, 13, 11, 10, 9, 8, 7, 6, 5].map(|n| PathBuf::from(n.to_string()));
        assert_eq!(settings.recent_files, expected);
    }

    #[test]
    fn a_mutated_file_is_refused_or_survives_a_round_trip() {
        const PIECES: [&str; 10] = [
            "\"", "{", "]", ",", "-1", "1e999", "null", "\\u0000", "é", "\0",
        ];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let (mut read, mut refused) = (0, 0);
        for _ in 0..5000 {
            let mut bytes = VERSION_1.as_bytes().to_vec();
            for _ in 0..=below(3) {
                let at = below(bytes.len());
                match below(3) {
                    0 => bytes[at] = below(256) as u8,
                    1 => drop(bytes.drain(at..bytes.len().min(at + below(20)))),
                    _ => drop(bytes.splice(at..at, PIECES[below(PIECES.len())].bytes())),
                }
            }
            match Settings::parse(&bytes) {
                Ok(settings) => {
                    let written = serde_json::to_vec(&settings).unwrap();
                    assert_eq!(Settings::parse(&written).unwrap(), settings);
                    read += 1;
                }
                Err(_) => refused += 1,
            }
        }
        assert!(
            read > 200 && refused > 200,
            "{read} read, {refused} refused"
        );
    }
}
