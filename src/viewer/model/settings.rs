//! What the viewer remembers from one start to the next.
//!
//! Several windows share the file, so each writes one [`Setting`] into what the file holds by then,
//! and not its own copy of the whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::library::Axes;
use crate::render::Theme;

const VERSION: u64 = 1;
const MOST_RECENT_FILES: usize = 10;
const MOST_PROGRAMS: usize = 12;

/// How the board is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub ages: bool,
    pub trails: bool,
    pub activity: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    theme: String,
    colour_by_age: bool,
    trails: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    colour_by_activity: bool,
    pub hint_dismissed: bool,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    /// The files and folders that were added to the library browser.
    pub libraries: Vec<PathBuf>,
    /// The order of bare pairs, `xy` or `yx`, in the libraries for which the user has chosen one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    axes: BTreeMap<PathBuf, String>,
    /// The commands that the user has run on a selection, the latest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<String>,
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
            colour_by_activity: false,
            hint_dismissed: false,
            recent_files: Vec::new(),
            libraries: Vec::new(),
            axes: BTreeMap::new(),
            programs: Vec::new(),
            other: Map::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Theme(Theme),
    Ages(bool),
    Trails(bool),
    Activity(bool),
    DismissHint,
    UsedFile(PathBuf),
    ClearRecentFiles,
    UsedProgram(String),
    ForgetProgram(String),
    AddLibrary(PathBuf),
    RemoveLibrary(PathBuf),
    /// With no order, the file decides.
    Axes(PathBuf, Option<Axes>),
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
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
            activity: self.colour_by_activity,
        }
    }

    pub fn axes(&self, library: &Path) -> Option<Axes> {
        match self.axes.get(library)?.as_str() {
            "xy" => Some(Axes::Xy),
            "yx" => Some(Axes::Yx),
            _ => None,
        }
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => self.theme = theme.name().into(),
            // Both colour the live cells, so one takes the place of the other.
            Setting::Ages(on) => {
                self.colour_by_age = on;
                self.colour_by_activity &= !on;
            }
            Setting::Activity(on) => {
                self.colour_by_activity = on;
                self.colour_by_age &= !on;
            }
            Setting::Trails(on) => self.trails = on,
            Setting::DismissHint => self.hint_dismissed = true,
            // JSON cannot hold a path that is not Unicode.
            Setting::UsedFile(path) | Setting::AddLibrary(path) | Setting::Axes(path, _)
                if path.to_str().is_none() => {}
            Setting::UsedFile(path) => {
                self.recent_files.retain(|old| *old != path);
                self.recent_files.insert(0, path);
                self.recent_files.truncate(MOST_RECENT_FILES);
            }
            Setting::UsedProgram(command) => {
                self.programs.retain(|old| *old != command);
                self.programs.insert(0, command);
                self.programs.truncate(MOST_PROGRAMS);
            }
            Setting::ForgetProgram(command) => self.programs.retain(|old| *old != command),
            Setting::ClearRecentFiles => self.recent_files.clear(),
            Setting::AddLibrary(path) if self.libraries.contains(&path) => {}
            Setting::AddLibrary(path) => self.libraries.push(path),
            Setting::RemoveLibrary(path) => self.libraries.retain(|old| *old != path),
            Setting::Axes(path, None) => _ = self.axes.remove(&path),
            Setting::Axes(path, Some(Axes::Yx)) => _ = self.axes.insert(path, "yx".into()),
            Setting::Axes(path, Some(_)) => _ = self.axes.insert(path, "xy".into()),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        let keys: Map<String, Value> = serde_json::from_slice(bytes)?;
        match keys.get("version").and_then(Value::as_u64) {
            Some(version) if version > VERSION => Err(Unreadable::Newer(version)),
            _ => Ok(serde_json::from_slice::<Self>(bytes)?.with_plain_paths()),
        }
    }

    /// A stored Windows path may begin with `\\?\`, and would then be listed a second time without.
    fn with_plain_paths(mut self) -> Self {
        for paths in [&mut self.recent_files, &mut self.libraries] {
            for path in std::mem::take(paths) {
                let plain = dunce::simplified(&path).to_owned();
                if !paths.contains(&plain) {
                    paths.push(plain);
                }
            }
        }
        self
    }
}
