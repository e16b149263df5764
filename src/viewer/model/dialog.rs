//! The questions that are put to the user, one at a time.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::{Form, Found, Gif, Label, NewEntry, Objection, Pick, Save, Shelf, Target};
use crate::Cell;
use crate::library::Entry;

/// The label whose text is asked for.
pub enum LabelSpot {
    /// At this cell, and for this many points per cell.
    New(Cell, f64),
    Old(Label),
}

pub enum Dialog {
    Form(Form),
    Label(LabelSpot),
    Clipboards(Shelf, Vec<Entry>),
    /// With the path to suggest, which lacks its extension.
    Pick(Pick, PathBuf),
    /// The name that was picked is, with its extension, that of a file which is there.
    Replace(Pick, Target),
    /// With the libraries on offer.
    NewEntry(Box<NewEntry>, Vec<PathBuf>),
    /// Asks for another name for an entry of the user's own library.
    Rename(Box<Entry>),
    Gif(Box<Gif>),
    Save(Box<Save>, Target, Objection),
    Recovery(Vec<Found>),
    /// Unsaved work could not be written anywhere.
    QuitAnyway,
}

/// The first is on show. One that a job brings up waits for those before it.
#[derive(Default)]
pub struct Dialogs {
    queue: VecDeque<Dialog>,
    closed: u64,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog) {
        self.queue.push_back(dialog);
    }

    /// The dialog on show, with a number that no other has.
    pub fn shown(&self) -> Option<(u64, &Dialog)> {
        Some((self.closed, self.queue.front()?))
    }

    pub fn is_open(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn asks_whether_to_quit(&self) -> bool {
        (self.queue.iter()).any(|dialog| matches!(dialog, Dialog::QuitAnyway))
    }

    pub fn close(&mut self) -> Option<Dialog> {
        self.closed += 1;
        self.queue.pop_front()
    }
}
