//! The objects of the scene, counted quickly as it changes, and then in full once it rests.

use std::time::Duration;

use crate::Pattern;
use crate::analysis::Object;
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{Basis, Board, Compute, Context, Count, Depth, Purpose, Row, Selection};

/// What a count is of, and how it is made.
#[derive(Clone, PartialEq)]
struct Survey {
    revision: Basis,
    selection: Option<Selection>,
    depth: Depth,
    names_revision: u64,
}

pub struct Census {
    pub is_open: bool,
    count: LiveQuery<Survey, Count>,
    /// The row that was last visited, and which of its objects.
    visited: Option<(String, usize)>,
}

impl Default for Census {
    fn default() -> Self {
        Self {
            is_open: false,
            count: LiveQuery::new(Purpose::Census),
            visited: None,
        }
    }
}

impl Census {
    /// The latest count, or why there is none.
    pub fn count(&self) -> Option<&Result<Count, String>> {
        self.count.latest().map(|(_, count)| count)
    }

    pub fn is_waiting(&self) -> bool {
        self.count.is_waiting()
    }

    /// Which object of the row was last visited.
    pub fn visited_in(&self, row: &Row) -> Option<usize> {
        let (name, place) = self.visited.as_ref()?;
        (*name == row.name && *place < row.count).then_some(*place)
    }

    pub fn hear(&mut self, count: Result<Count, String>, now: Duration) {
        self.count.hear(count, now);
    }

    pub(super) fn forget(&mut self, cx: &mut Context) {
        self.count.forget(cx);
        self.visited = None;
    }

    pub(super) fn keep_up(&mut self, board: &Board, is_running: bool, cx: &mut Context) {
        if !self.is_open {
            return self.forget(cx);
        }
        let (revision, selection) = (board.revision(), board.chosen());
        let is_of_these = |old: &Survey| old.revision == revision && old.selection == selection;
        let depth = match self.count.latest() {
            Some((old, Ok(_))) if is_of_these(old) && !is_running => Depth::Full,
            Some((old, _)) if is_of_these(old) => old.depth,
            _ => Depth::Quick,
        };
        let survey = Survey {
            revision,
            selection: selection.clone(),
            depth,
            names_revision: cx.names_revision,
        };
        // New names alone are no reason to give up a count that is under way.
        let will_do = |old: &Survey| match is_running {
            true => old.selection == selection && old.depth == Depth::Quick,
            false => is_of_these(old) && old.depth == depth,
        };
        let task = || Compute::Count(board.pattern().clone(), selection.clone(), depth);
        (self.count).ask(survey, will_do, board, cx, task);
    }

    /// The next object of a row that is still there.
    pub(super) fn next_in_row(&mut self, place: usize, scene: &Pattern) -> Option<Object> {
        let count = self.count()?.as_ref().ok()?;
        let row = count.rows.get(place)?;
        let objects = count.census.tallies()[place].objects().iter().enumerate();
        let first = self.visited_in(row).map_or(0, |last| last + 1);
        let mut from_next = objects.cycle().skip(first).take(row.count);
        let (place, object) = from_next.find(|(_, object)| object.is_intact(scene))?;
        let object = object.clone();
        self.visited = Some((row.name.clone(), place));
        Some(object)
    }
}
