//! Finds the patterns in a JSON tree of any layout.
//!
//! A value is one of three things: cells (see `shape`), an *entry*, which is an object with cells
//! among its members, or a *collection* of any of these. The hard case is an object with cells
//! under keys that we do not know, as `{"name": "Glider", "dots": …}` is one entry but
//! `{"glider": …, "block": …}` is a collection; `cells_of_entry` tells them apart.

use super::draft::Draft;
use super::keys::{self, Member};
use super::scope::{Scope, Step};
use super::shape::{Shape, Sides};
use crate::grid::LimitError;
use crate::library::error::Remark;
use crate::library::json::Json;
use crate::library::room::Room;

/// The entries of a file, and the values that should have been entries.
#[derive(Default)]
pub(super) struct Finds<'a> {
    pub(super) drafts: Vec<Draft<'a>>,
    pub(super) skipped: Vec<Remark>,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Nothing,
    Entry,
    Collection,
}

/// A member of an object that holds cells.
struct Candidate<'a> {
    key: &'a str,
    rank: Option<usize>,
    shape: Shape<'a>,
}

impl<'a> Finds<'a> {
    pub(super) fn in_tree(root: &'a Json<'a>) -> Result<Self, LimitError> {
        let mut finds = Self::default();
        finds.visit(&Scope::root(root), Sides::default(), true);
        finds.check_room().map(|()| finds)
    }

    fn check_room(&self) -> Result<(), LimitError> {
        Room::check_count(self.drafts.len() + self.skipped.len())
    }

    fn visit(&mut self, scope: &Scope<'_, 'a>, sides: Sides, expected: bool) -> Outcome {
        if let Some(shape) = Shape::of(scope.value, sides, expected) {
            self.drafts.push(Draft::new(scope, scope.key(), shape));
            return Outcome::Entry;
        }
        match scope.value {
            Json::Array(items) => self.visit_array(scope, items),
            Json::Object(_) => self.visit_object(scope),
            _ => Outcome::Nothing,
        }
    }

    fn visit_array(&mut self, scope: &Scope<'_, 'a>, items: &'a [Json<'a>]) -> Outcome {
        // `["Glider", cells]`
        if let [
            name @ Json::Text(_),
            cells @ (Json::Array(_) | Json::Text(_)),
        ] = items
            && Shape::evident(name).is_none()
        {
            return self.visit(&scope.child(Step::Index(1), cells), Sides::default(), false);
        }
        let children = items.iter().enumerate();
        self.visit_children(scope, children.map(|(at, item)| (Step::Index(at), item)))
    }

    fn visit_object(&mut self, scope: &Scope<'_, 'a>) -> Outcome {
        if let Some((best, rivals)) = cells_of_entry(scope) {
            let mut draft = Draft::new(scope, Some(best.key), best.shape);
            draft.rivals = (rivals.into_iter().map(|rival| (rival.key, rival.shape))).collect();
            self.drafts.push(draft);
            // An entry may also have variants or examples of its own.
            let nested = (scope.value.members().iter()).filter(|(key, value)| {
                keys::is_generic(key)
                    && keys::cell_rank(key).is_none()
                    && Shape::evident(value).is_none()
            });
            self.visit_children(scope, nested.map(|(key, value)| (Step::Key(key), value)));
            return Outcome::Entry;
        }
        // A pattern may well be called "Anchor" or "Family".
        let members = scope.value.members();
        let kind = |(_, value): &Member<'a>| std::mem::discriminant(value);
        let all_alike = members
            .windows(2)
            .all(|pair| kind(&pair[0]) == kind(&pair[1]));
        let children = members.iter().filter(|(key, value)| {
            !keys::is_remark(key) || holds_objects(value) || all_alike && is_sure_shape(value)
        });
        let outcome = self.visit_children(scope, children.map(|(key, v)| (Step::Key(key), v)));
        match unreadable_cells(scope) {
            Some(cause) if outcome == Outcome::Nothing => {
                self.skip(scope, cause);
                Outcome::Entry
            }
            _ => outcome,
        }
    }

    /// Visits the parts of a collection. Those that stand beside entries and yield nothing are
    /// given a second look, and then reported.
    fn visit_children(
        &mut self,
        scope: &Scope<'_, 'a>,
        children: impl Iterator<Item = (Step<'a>, &'a Json<'a>)>,
    ) -> Outcome {
        let (mut any_entry, mut any_find) = (false, false);
        let mut barren = Vec::new();
        let sides = scope.sides();
        for (step, value) in children {
            if self.check_room().is_err() {
                return Outcome::Collection;
            }
            let child = scope.child(step, value);
            match self.visit(&child, sides, false) {
                Outcome::Nothing => barren.push((step, value, self.drafts.len())),
                // `{"name": …, "data": {"cells": …}}` is one entry, with nothing beside it.
                Outcome::Entry if child.key().and_then(keys::cell_rank).is_some() => {
                    any_find = true
                }
                Outcome::Entry => (any_entry, any_find) = (true, true),
                Outcome::Collection => any_find = true,
            }
        }
        let mut latecomers = Vec::new();
        let found = self.drafts.len();
        for (step, value, place) in barren.into_iter().filter(|_| any_entry) {
            if Room::check_count(found + self.skipped.len() + latecomers.len()).is_err() {
                break;
            }
            let child = scope.child(step, value);
            let is_setting = matches!(value, Json::Bool(_) | Json::Integer(_) | Json::Inexact);
            if child
                .key()
                .is_some_and(|key| is_setting || keys::is_remark(key))
            {
                continue;
            }
            match Shape::of(value, sides, true) {
                Some(shape) => latecomers.push((place, Draft::new(&child, child.key(), shape))),
                None => self.skip(&child, describe_non_cells(value)),
            }
        }
        self.merge(latecomers);
        match any_find {
            true => Outcome::Collection,
            false => Outcome::Nothing,
        }
    }

    /// Puts each draft where it would be had it been recognised at first sight.
    fn merge(&mut self, latecomers: Vec<(usize, Draft<'a>)>) {
        let Some(&(start, _)) = latecomers.first() else {
            return;
        };
        let mut rest = self.drafts.split_off(start).into_iter();
        let mut done = start;
        for (place, draft) in latecomers {
            self.drafts.extend(rest.by_ref().take(place - done));
            self.drafts.push(draft);
            done = place;
        }
        self.drafts.extend(rest);
    }

    fn skip(&mut self, scope: &Scope, cause: String) {
        self.skipped
            .push(Remark::about(scope.name(), scope.path(), cause));
    }
}

/// If the object is an entry: its likeliest cells, and its other members that look like cells.
fn cells_of_entry<'a>(scope: &Scope<'_, 'a>) -> Option<(Candidate<'a>, Vec<Candidate<'a>>)> {
    let object = scope.value;
    let members = || object.members().iter();
    let has_details = members().any(|(key, value)| match value {
        Json::Bool(_) | Json::Integer(_) | Json::Inexact => true,
        Json::Text(_) => keys::is_remark(key),
        _ => false,
    });
    let sides = scope.sides();
    let is_named = scope.own_name().is_some();
    let mut candidates: Vec<_> = members()
        .filter(|(key, _)| !keys::is_remark(key))
        .filter_map(|(key, value)| {
            let rank = keys::cell_rank(key);
            let shape = Shape::of(value, sides, rank.is_some())?;
            Some(Candidate { key, rank, shape })
        })
        .collect();
    if candidates.is_empty() {
        let shape = Shape::of_axes(object)?;
        let (key, rank) = ("coordinates", None);
        return Some((Candidate { key, rank, shape }, Vec::new()));
    }
    let unknown = candidates.iter().filter(|one| one.rank.is_none()).count();
    let is_entry = match (candidates.len() - unknown, unknown) {
        (_, 0) => true,
        // At the top, `{"version": 2, "glider": …}` names its one pattern.
        (0, 1) => {
            let key = candidates[0].key;
            is_named
                || has_details && !scope.is_root()
                || scope.is_common_key(key)
                || scope.only_wraps(key)
        }
        (0, _) => false,
        (_, 1) => is_named || has_details,
        (_, _) => is_named,
    };
    let is_broken = |one: &Candidate| matches!(one.shape, Shape::Broken(_));
    candidates.sort_by_key(|one| (one.rank.is_none(), is_broken(one), one.rank));
    let best = candidates.remove(0);
    // In a collection, a pattern that happens to be called "Grid" stands among entries.
    let has_entry_siblings = || {
        members().any(|(key, value)| {
            let is_cells = |(key, value): &Member| {
                keys::cell_rank(key).is_some() && Shape::evident(value).is_some()
            };
            !keys::is_remark(key) && value.members().iter().any(is_cells)
        })
    };
    (is_entry && (is_named || !has_entry_siblings())).then_some((best, candidates))
}

/// Why an object in which nothing was found is a failed entry, if it has a key for cells.
fn unreadable_cells(scope: &Scope) -> Option<String> {
    let (_, _, value) = (scope.value.members().iter())
        .filter(|(_, value)| !matches!(value, Json::Integer(_) | Json::Bool(_)))
        .filter_map(|(key, value)| Some((keys::cell_rank(key)?, key, value)))
        .min_by_key(|&(rank, ..)| rank)?;
    Some(describe_non_cells(value))
}

fn describe_non_cells(value: &Json) -> String {
    const LONGEST_QUOTE: usize = 24;
    match value {
        Json::Text(text) if !text.trim().is_empty() => {
            let start: String = text.chars().take(LONGEST_QUOTE).collect();
            let more = if start.len() < text.len() { "…" } else { "" };
            format!("{start:?}{more} is not a picture, RLE or list of cells")
        }
        Json::Array(items) if !items.is_empty() => "its array is not a list of cells".into(),
        _ => "there are no cells".into(),
    }
}

fn holds_objects(value: &Json) -> bool {
    let first = value.as_array().and_then(<[Json]>::first).unwrap_or(value);
    matches!(first, Json::Object(_)) && Shape::evident(value).is_none()
}

/// Whether a value under a key such as `"anchor"` is too large to be a remark.
fn is_sure_shape(value: &Json) -> bool {
    match Shape::evident(value) {
        Some(Shape::Listed(cells) | Shape::DoubtfulTriples(cells)) => cells.len() > 2,
        shape => matches!(shape, Some(Shape::Drawn(_) | Shape::File(_))),
    }
}
