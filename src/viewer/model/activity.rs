//! Where the pattern on show is still active, for as long as cells are coloured by that.

use std::time::Duration;

use super::live_query::LiveQuery;
use super::{Basis, Board, Compute, Context, Purpose};
use crate::render::Camera;
use crate::{CellSet, Rect};

/// The cells that were looked at, and the part of the plane.
pub type Looked = (Basis, Rect);

pub struct Activity {
    query: LiveQuery<Looked, CellSet>,
    area: Option<Rect>,
    nowhere: CellSet,
}

impl Activity {
    pub(super) fn new() -> Self {
        Self {
            // It has to keep up with the gliders that it lights.
            query: LiveQuery::new(Purpose::Activity).with_shortest_rest(Duration::ZERO),
            area: None,
            nowhere: CellSet::new(),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.query.is_waiting()
    }

    /// Changes with every answer.
    pub fn looked(&self) -> Option<Looked> {
        self.query.latest().map(|(looked, _)| *looked)
    }

    /// The latest answer about this document. During a run it may be a few frames old.
    pub fn cells(&self, board: &Board) -> &CellSet {
        match self.query.latest() {
            Some((looked, Ok(cells))) if is_of(looked, board) => cells,
            _ => &self.nowhere,
        }
    }

    pub fn hear(&mut self, cells: Result<CellSet, String>, cx: &mut Context) {
        let has_failed_before = matches!(self.query.latest(), Some((_, Err(_))));
        if let (Err(cause), false) = (&cells, has_failed_before) {
            cx.warn(format!("The activity cannot be shown: {cause}"));
        }
        self.query.hear(cells, cx.now);
    }

    /// With no camera, nothing is asked.
    pub(super) fn keep_up(&mut self, board: &Board, camera: Option<&Camera>, cx: &mut Context) {
        let Some(view) = camera.map(Camera::visible) else {
            return self.query.forget(cx);
        };
        // A margin spares a new question for every small move of the view.
        let margin = view.width().max(view.height()) / 4;
        let suits = |area: &Rect| area.encloses(view) && area.width() / 4 <= view.width() + margin;
        let area = self.area.filter(suits).unwrap_or(view.grown(margin));
        self.area = Some(area);
        let task = || Compute::FindActivity(board.pattern().clone(), area);
        let will_do = |looked: &Looked| is_of(looked, board);
        (self.query).ask((board.revision(), area), will_do, board, cx, task);
    }
}

fn is_of((basis, _): &Looked, board: &Board) -> bool {
    matches!(*basis, Basis::Revision(document, _) if document == board.document())
}
