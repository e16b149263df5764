//! Imports JSON that other programs wrote, by its shape.
//!
//! There is no standard, so nothing here knows any particular file. `walk` finds the entries,
//! `shape`, `cell` and `text` recognise their cells, `scope` reads what is said about them with the
//! help of `keys`, and `draft` makes the entries once the whole file has been seen. Whatever has to
//! be guessed or skipped gives a warning.

mod cell;
mod draft;
mod keys;
mod scope;
mod shape;
mod text;
mod walk;

use super::Library;
use super::json::Json;
use super::room::Room;
use crate::grid::{HashMap, LimitError};
use draft::Reading;
use scope::Scope;
use walk::Finds;

/// The patterns in a tree, which may be none.
pub(super) fn import(root: &Json) -> Result<Library, LimitError> {
    let Finds { drafts, skipped } = Finds::in_tree(root)?;
    let mut room = Room::new();
    let mut in_file = Votes::default();
    let mut under_key: HashMap<Option<&str>, Votes> = HashMap::default();
    for draft in &drafts {
        in_file.add(draft.evidence());
        under_key
            .entry(draft.key)
            .or_default()
            .add(draft.evidence());
    }
    let mut library = Library {
        skipped,
        is_foreign: true,
        ..Library::new()
    };
    for draft in drafts {
        let usual = under_key[&draft.key].verdict().or(in_file.verdict());
        match draft.finish(usual) {
            Ok(entry) => {
                room.take(&entry)?;
                library.entries.push(entry);
            }
            Err(remark) => library.skipped.push(remark),
        }
    }
    library.name = (Scope::root(root).own_name()).filter(|_| library.entries.len() > 1);
    Ok(library)
}

/// How the unambiguous entries write their cells.
#[derive(Default)]
struct Votes {
    pairs: bool,
    matrix: bool,
}

impl Votes {
    fn add(&mut self, evidence: Option<Reading>) {
        self.pairs |= evidence == Some(Reading::Pairs);
        self.matrix |= evidence == Some(Reading::Matrix);
    }

    fn verdict(&self) -> Option<Reading> {
        match (self.pairs, self.matrix) {
            (true, false) => Some(Reading::Pairs),
            (false, true) => Some(Reading::Matrix),
            _ => None,
        }
    }
}
