//! Finds the patterns in a JSON tree of any layout.
//!
//! A value is one of three things: cells (see `shape`), an *entry*, which is an object with cells
//! among its members, or a *collection* of any of these. The hard case is an object with cells
//! under keys that we do not know, as `{"name": "Glider", "dots": …}` is one entry but
//! `{"glider": …, "block": …}` is a collection; `draft_of_entry` tells them apart.

use super::draft::Draft;
use super::keys;
use super::recognise::{evident_shape, of_axes, shape_of};
use super::scope::{Scope, Step, is_measure};
use super::shape::{Form, Shape, Sides};
use super::size::is_quoted_measure;
use crate::grid::{Reservation, StepError};
use crate::library::json::{Json, Kind, Member};
use crate::library::remark::{Remark, Skipped};

/// The entries of a file, and the values that should have been entries.
pub(super) struct Finds<'a> {
    pub(super) drafts: Vec<Draft<'a>>,
    pub(super) skipped: Skipped,
    /// What the drafts take.
    pub(super) memory: Reservation,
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
    pub(super) fn in_tree(root: Json<'a>) -> Result<Self, StepError> {
        let mut finds = Self {
            drafts: Vec::new(),
            skipped: Skipped::default(),
            memory: root.budget().reserve_nothing(),
        };
        finds.visit(&Scope::root(root), Sides::default(), true)?;
        Ok(finds)
    }

    fn add(&mut self, mut draft: Draft<'a>) -> Result<(), StepError> {
        draft.shrink_to_fit();
        self.memory.grow(draft.memory_use())?;
        self.drafts.push(draft);
        Ok(())
    }

    fn visit(
        &mut self,
        scope: &Scope<'_, 'a>,
        sides: Sides,
        expected: bool,
    ) -> Result<Outcome, StepError> {
        if let Some(shape) = shape_of(scope.value, sides, expected) {
            self.add(Draft::new(scope, scope.key(), shape))?;
            return Ok(Outcome::Entry);
        }
        match scope.value.kind() {
            Kind::Array => self.visit_array(scope),
            Kind::Object => self.visit_object(scope),
            _ => Ok(Outcome::Nothing),
        }
    }

    fn visit_array(&mut self, scope: &Scope<'_, 'a>) -> Result<Outcome, StepError> {
        // `["Glider", cells]`
        if let Some([name, cells]) = scope.value.items().exactly()
            && name.kind() == Kind::Text
            && matches!(cells.kind(), Kind::Array | Kind::Text)
            && evident_shape(name).is_none()
        {
            return self.visit(&scope.child(Step::Index(1), cells), Sides::default(), false);
        }
        let children = scope.value.items().enumerate();
        self.visit_children(scope, children.map(|(at, item)| (Step::Index(at), item)))
    }

    fn visit_object(&mut self, scope: &Scope<'_, 'a>) -> Result<Outcome, StepError> {
        let members = scope.value.members();
        let as_child = |(key, value)| (Step::Key(key), value);
        if let Some(draft) = draft_of_entry(scope) {
            self.add(draft)?;
            // An entry may also have variants or examples of its own.
            let nested = members.filter(|&(key, value)| {
                keys::is_generic(key)
                    && keys::cell_rank(key).is_none()
                    && evident_shape(value).is_none()
            });
            self.visit_children(scope, nested.map(as_child))?;
            return Ok(Outcome::Entry);
        }
        // A pattern may well be called "Anchor" or "Family".
        let first_kind = members.clone().next().map(|(_, value)| value.kind());
        let all_alike = members
            .clone()
            .all(|(_, value)| Some(value.kind()) == first_kind);
        let children = members.filter(|&(key, value)| {
            !keys::is_remark(key) || holds_objects(value) || all_alike && is_sure_shape(value)
        });
        let outcome = self.visit_children(scope, children.map(as_child))?;
        if outcome == Outcome::Nothing
            && let Some(value) = meant_as_cells(scope)
        {
            self.skip(scope, value);
            return Ok(Outcome::Entry);
        }
        Ok(outcome)
    }

    /// Visits the parts of a collection.
    fn visit_children(
        &mut self,
        scope: &Scope<'_, 'a>,
        children: impl Iterator<Item = (Step<'a>, Json<'a>)> + Clone,
    ) -> Result<Outcome, StepError> {
        let first_draft = self.drafts.len();
        // The places of the children that gave something, and how many drafts each gave.
        let mut fruitful = Vec::new();
        let (mut any_entry, mut any_barren) = (false, false);
        let sides = scope.sides();
        for (place, (step, value)) in children.clone().enumerate() {
            let child = scope.child(step, value);
            let drafts_before = self.drafts.len();
            let outcome = self.visit(&child, sides, false)?;
            if outcome == Outcome::Nothing {
                any_barren = true;
                continue;
            }
            fruitful.push((place, self.drafts.len() - drafts_before));
            // `{"name": …, "data": {"cells": …}}` is one entry, with nothing beside it.
            any_entry |=
                outcome == Outcome::Entry && child.key().and_then(keys::cell_rank).is_none();
        }
        if fruitful.is_empty() {
            return Ok(Outcome::Nothing);
        }
        if any_entry && any_barren {
            // The drafts go back in order, among those that the second look finds.
            let mut found = self.drafts.split_off(first_draft).into_iter();
            let mut fruitful = fruitful.into_iter().peekable();
            for (place, (step, value)) in children.enumerate() {
                match fruitful.next_if(|&(fruitful_place, _)| fruitful_place == place) {
                    Some((_, count)) => self.drafts.extend(found.by_ref().take(count)),
                    None => self.look_again(&scope.child(step, value), sides)?,
                }
            }
        }
        Ok(Outcome::Collection)
    }

    /// A value that stands beside entries is expected to be one too, and is reported if it is not.
    fn look_again(&mut self, scope: &Scope<'_, 'a>, sides: Sides) -> Result<(), StepError> {
        let is_setting = matches!(scope.value.kind(), Kind::Bool | Kind::Number);
        if scope
            .key()
            .is_some_and(|key| is_setting || keys::is_remark(key) || is_measure(key, scope.value))
        {
            return Ok(());
        }
        match shape_of(scope.value, sides, true) {
            Some(shape) => self.add(Draft::new(scope, scope.key(), shape))?,
            None => self.skip(scope, scope.value),
        }
        Ok(())
    }

    /// Reports the entry at `scope`, whose cells should have been in `value`.
    fn skip(&mut self, scope: &Scope, value: Json) {
        let remark = || Remark::about(scope.name(), scope.path(), describe_non_cells(value));
        self.skipped.add(remark);
    }
}

/// If the object is an entry: its draft, with its likeliest cells and any others as rivals.
fn draft_of_entry<'a>(scope: &Scope<'_, 'a>) -> Option<Draft<'a>> {
    /// Further members that hold cells are only counted, since a collection may have millions.
    const MOST_CANDIDATES: usize = 64;
    let sides = scope.sides();
    let is_named = scope.own_name().is_some();
    let mut candidates = Vec::new();
    let (mut known, mut unknown) = (0, 0);
    for (key, value) in members_that_may_be_cells(scope) {
        let rank = keys::cell_rank(key);
        if let Some(shape) = shape_of(value, sides, rank.is_some()) {
            let count = if rank.is_some() {
                &mut known
            } else {
                &mut unknown
            };
            *count += 1;
            if *count <= MOST_CANDIDATES {
                candidates.push(Candidate { key, rank, shape });
            }
        }
        if unknown > 1 && !is_named {
            return None;
        }
    }
    let is_entry = match (known, unknown) {
        (0, 0) => {
            return Some(Draft::new(
                scope,
                Some("coordinates"),
                of_axes(scope.value)?,
            ));
        }
        (_, 0) => true,
        (0, 1) => is_named || describes_its_cells(scope, candidates[0].key),
        (0, _) => false,
        (_, 1) => is_named || has_details(scope.value),
        (_, _) => is_named,
    };
    if !is_entry || !is_named && has_entries(scope.value) {
        return None;
    }
    candidates.sort_by_key(|one| (one.rank.is_none(), one.shape.is_broken(), one.rank));
    let best = candidates.remove(0);
    let mut draft = Draft::new(scope, Some(best.key), best.shape);
    draft.rivals = candidates
        .into_iter()
        .map(|rival| (rival.key, rival.shape))
        .collect();
    if best.rank.is_none() && draft.details.info.name.is_none() {
        // The key may have been meant as the name after all, so it still finds the entry.
        draft.details.aliases.push(best.key.into());
    }
    Some(draft)
}

/// A number in quotes, such as `"rows": "10"`, is a row of cells only if nothing else could hold
/// them, and it is not one of two sides.
fn members_that_may_be_cells<'a>(scope: &Scope<'_, 'a>) -> impl Iterator<Item = Member<'a>> {
    let members = (scope.value.members()).filter(|(key, _)| !keys::is_remark(key));
    let has_width = scope.sides().width.is_some();
    let could_be_cells = |(key, value): Member| {
        let is_nested = matches!(value.kind(), Kind::Array | Kind::Object);
        match keys::cell_rank(key) {
            Some(_) => is_nested || value.kind() == Kind::Text && !is_quoted_measure(value),
            None => is_nested && !is_measure(key, value),
        }
    };
    let (all, mut has_other_cells) = (members.clone(), None);
    members.filter(move |&(key, value)| {
        let is_number = is_quoted_measure(value)
            && (has_width && is_measure(key, value)
                || *has_other_cells.get_or_insert_with(|| all.clone().any(could_be_cells)));
        !is_number
    })
}

/// Whether an object without a name is about the one set of cells that it has under an unknown
/// key. If it is not, that key is their name, as in `{"version": 2, "glider": …}`.
fn describes_its_cells(scope: &Scope, key: &str) -> bool {
    let is_plain_text = |(other, value): Member| {
        value.kind() == Kind::Text
            && other != key
            && !keys::is_remark(other)
            && shape_of(value, Sides::default(), true).is_none()
    };
    let is_group = scope.key().is_some_and(keys::is_group);
    has_details(scope.value) && !scope.is_root()
        || scope.sides().width.is_some()
        || !is_group && scope.value.members().any(is_plain_text)
        || scope.is_common_key(key)
        || scope.only_wraps(key)
}

fn has_details(object: Json) -> bool {
    object.members().any(|(key, value)| match value.kind() {
        Kind::Bool | Kind::Number => true,
        Kind::Text => keys::is_remark(key),
        _ => false,
    })
}

/// Whether some member is plainly an entry. Then a member such as "Grid" is a pattern among them.
fn has_entries(object: Json) -> bool {
    let is_cells =
        |(key, value): Member| keys::cell_rank(key).is_some() && evident_shape(value).is_some();
    let mut members = object.members();
    members.any(|(key, value)| !keys::is_remark(key) && value.members().any(is_cells))
}

/// The member of an object whose key promises cells most strongly.
fn meant_as_cells<'a>(scope: &Scope<'_, 'a>) -> Option<Json<'a>> {
    let (_, value) = (scope.value.members())
        .filter(|(_, value)| !matches!(value.kind(), Kind::Number | Kind::Bool))
        .filter(|&(key, value)| !is_measure(key, value))
        .filter_map(|(key, value)| Some((keys::cell_rank(key)?, value)))
        .min_by_key(|&(rank, _)| rank)?;
    Some(value)
}

fn describe_non_cells(value: Json) -> String {
    const LONGEST_QUOTE: usize = 24;
    match value.as_text() {
        Some(text) if !text.trim().is_empty() => {
            let start: String = text.chars().take(LONGEST_QUOTE).collect();
            let more = if start.len() < text.len() { "…" } else { "" };
            format!("{start:?}{more} is not a picture, RLE or list of cells")
        }
        _ if value.items().next().is_some() => "its array is not a list of cells".into(),
        _ => "there are no cells".into(),
    }
}

fn holds_objects(value: Json) -> bool {
    let first = value.items().next().unwrap_or(value);
    first.kind() == Kind::Object && evident_shape(value).is_none()
}

/// Whether a value under a key such as `"anchor"` is too large to be a remark.
fn is_sure_shape(value: Json) -> bool {
    match evident_shape(value) {
        Some(Shape::Cells(cells)) => match cells.form {
            Form::Named(extent) | Form::Bare(extent) => extent.count > 2,
            Form::Drawn { .. } => true,
            Form::Ambiguous { .. } => false,
        },
        Some(Shape::File(_)) => true,
        Some(Shape::Broken(_)) | None => false,
    }
}
