//! The tabs of a window, on their way to a file and back.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::UnsavedWork;
use crate::viewer::model::{DocumentId, Opening};
use crate::viewer::timeline::MarkId;

/// A window and its tabs. `T` says where a tab's pattern is to be had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session<T> {
    /// The window's width and height, in points.
    pub size: Option<[u32; 2]>,
    /// The place of the tab on show.
    pub shown: usize,
    pub tabs: Vec<Tab<T>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab<T> {
    pub pattern: T,
    pub generation: u64,
    /// The cell in the middle, and the points per cell.
    pub centre: (i64, i64),
    pub zoom: f64,
}

impl<T> Tab<T> {
    pub fn with<U>(&self, pattern: U) -> Tab<U> {
        Tab {
            pattern,
            generation: self.generation,
            centre: self.centre,
            zoom: self.zoom,
        }
    }
}

/// What holds the pattern of an open tab.
pub enum Holder {
    /// It is unsaved work.
    Recovery(DocumentId),
    File(PathBuf),
    /// Nothing does, so it needs a copy. It never changes while it follows from this mark.
    Nothing(MarkId, Box<UnsavedWork>),
}

/// The file of a stored tab's pattern. Those of our own are given by name alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Recovery(String),
    File(PathBuf),
    Copy(String),
}

pub type Open = Session<Holder>;
pub type Stored = Session<Place>;

/// The tabs that could be read again.
#[derive(Default)]
pub struct Restored {
    pub tabs: Vec<(DocumentId, Opening)>,
    pub shown: Option<DocumentId>,
    /// Why others could not.
    pub failures: Vec<String>,
}
