//! The objects of the scene, counted as it changes.

use std::time::Duration;

use crate::analysis::Object;
use crate::viewer::model::standing::Standing;
use crate::viewer::model::{Basis, Board, Context, Count, Purpose, Row, Task};
use crate::{Pattern, Rect};

pub struct Census {
    pub is_open: bool,
    count: Standing<(Basis, Option<Rect>), Count>,
    /// The row that was last visited, and which of its objects.
    visited: Option<(String, usize)>,
}

impl Default for Census {
    fn default() -> Self {
        Self {
            is_open: false,
            count: Standing::new(Purpose::Census),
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
        let selection = board.selection();
        let will_do = |old: &(Basis, Option<Rect>)| is_running && old.1 == selection;
        let task = || Task::Count(board.pattern().clone(), selection);
        (self.count).ask((board.revision(), selection), will_do, board, cx, task);
    }

    /// The next object of a row that is still there.
    pub(super) fn next_in_row(&mut self, place: usize, scene: &Pattern) -> Option<Object> {
        let count = self.count()?.as_ref().ok()?;
        let row = count.rows.get(place)?;
        let objects = count.census.tallies()[place].objects().iter().enumerate();
        let first = self.visited_in(row).map_or(0, |last| last + 1);
        let mut in_turn = objects.cycle().skip(first).take(row.count);
        let (place, object) = in_turn.find(|(_, object)| object.is_intact(scene))?;
        let object = object.clone();
        self.visited = Some((row.name.clone(), place));
        Some(object)
    }
}
