//! Imports JSON that other programs wrote, by its shape.
//!
//! There is no standard, so nothing here knows any particular file. It takes two passes. First
//! `walk` finds the entries and checks their cells without storing them. Then each `draft` is read
//! into an entry, with what the whole file has shown of its `habits`. Whatever has to be guessed or
//! skipped gives a warning.
//!
//! | Files | Job |
//! |---|---|
//! | `recognise`, `text`, `table` | find the `shape` of cells in arrays and objects, strings, and rows of numbers |
//! | `cell`, `word` | read one cell from a value, and from a string |
//! | `scope`, `keys`, `size` | read what is said about a pattern |
//! | `order`, `likeness` | decide which number of a bare pair comes first |

mod cell;
mod draft;
mod habits;
mod keys;
mod likeness;
mod order;
mod recognise;
mod scope;
mod shape;
mod size;
mod table;
mod text;
mod walk;
mod word;

use super::collection::Origin;
use super::collector::Collector;
use super::drain::drain;
use super::json::Json;
use super::{Axes, Entry, Library, LibraryError, ReadOptions};
use crate::grid::HashMap;
use draft::Failure;
use habits::Habits;
use likeness::Votes;
use order::Order;
use scope::Scope;
use walk::Finds;

/// The patterns in a document, which may be none.
pub(super) fn import(root: Json, options: &ReadOptions) -> Result<Library, LibraryError> {
    let finds = Finds::in_tree(root)?;
    let mut in_file = Habits::default();
    let mut under_key: HashMap<Option<&str>, Habits> = HashMap::default();
    let mut votes = Votes::default();
    let file_stem = options.file_stem().filter(|_| finds.drafts.len() == 1);
    for draft in &finds.drafts {
        options.budget.yield_point()?;
        votes.add(draft.votes(file_stem));
        in_file.add(draft.habits());
        under_key.entry(draft.key).or_default().add(draft.habits());
    }
    let mut collector = Collector::new(Origin::Gathered, &options.budget);
    collector.library.skipped = finds.skipped;
    let mut draft_memory = finds.memory;
    for draft in drain(finds.drafts) {
        draft_memory.shrink(draft.memory_use());
        collector.make_room()?;
        let nearest_first = [draft.habits(), under_key[&draft.key], in_file];
        let reading = nearest_first.iter().find_map(Habits::reading);
        let axes = options
            .axes
            .or_else(|| nearest_first.iter().find_map(Habits::axes));
        match draft.finish(reading, Order::new(axes, votes), &options.budget) {
            Ok((entry, has_bare_pairs)) => {
                collector.push(entry);
                collector.library.has_bare_pairs |= has_bare_pairs;
            }
            Err(Failure::Skip(remark)) => collector.library.skipped.add(|| remark),
            Err(Failure::Stop(error)) => return Err(error),
        }
    }
    let mut library = collector.library;
    if library.entries.len() > 1 {
        library.name = Scope::root(root).own_name();
    }
    Ok(library)
}

/// Whether a lone pattern object that follows our rules, but does not say that it is ours, was
/// rightly read with x first. The entry gets a warning if nothing shows that.
pub(super) fn confirm_order(root: Json, entry: &mut Entry, options: &ReadOptions) -> bool {
    if !root.members().any(|(key, _)| key == "cells") {
        return true;
    }
    let names = entry
        .pattern()
        .info()
        .name
        .as_deref()
        .or(options.file_stem());
    let names = (names.into_iter()).chain(entry.aliases().iter().map(String::as_str));
    let votes = Votes::of_cells(names, entry.pattern().cells());
    let order = Order::new(
        options.axes.or_else(|| Scope::root(root).stated_order()),
        votes,
    );
    order.warn_if_guessed(entry, &options.budget);
    order.axes == Axes::Xy
}
