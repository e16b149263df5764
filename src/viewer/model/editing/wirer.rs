//! The route that is being drawn from a stream to where it should go.

use std::time::Duration;

use super::change::start_change;
use crate::construct::Goal;
use crate::library::Entry;
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{Basis, Board, Change, Compute, Context, Purpose, Routed, Routing, way};
use crate::{Cell, Orientation, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wire {
    /// The step along a diagonal with which the gliders are to arrive.
    Head(Cell),
    /// The generation at which one is to be there, or with none any.
    ArriveAt(Option<u64>),
    Place,
    Discard,
}

/// The board, where the drag began, the goal, and how many parts of the user's there are to choose from.
type Question = (Basis, Cell, Goal, usize);

pub struct Wirer {
    ends: Option<[Cell; 2]>,
    /// `None` follows the direction of the drag.
    heading: Option<Cell>,
    generation: Option<u64>,
    route: LiveQuery<Question, Routed>,
    /// When the user asked for the route to be placed, if it was not found yet.
    placing: Option<Duration>,
    /// Whether the latest route has yet to be brought into sight.
    is_new: bool,
}

impl Default for Wirer {
    fn default() -> Self {
        Self {
            ends: None,
            heading: None,
            generation: None,
            route: LiveQuery::new(Purpose::Route),
            placing: None,
            is_new: false,
        }
    }
}

impl Wirer {
    pub fn is_drawn(&self) -> bool {
        self.ends.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.route.is_waiting()
    }

    pub fn waiting_click(&self) -> Option<Duration> {
        self.placing
    }

    pub fn generation(&self) -> Option<u64> {
        self.generation
    }

    pub fn heading(&self) -> Option<Cell> {
        let [from, to] = self.ends?;
        let (dx, dy) = way(from, to);
        Some(self.heading.unwrap_or(Cell::new(
            if dx < 0 { -1 } else { 1 },
            if dy < 0 { -1 } else { 1 },
        )))
    }

    /// The latest route, which may be for where the pointer was a moment ago.
    pub fn route(&self) -> Option<&Result<Routed, String>> {
        self.route.latest().map(|(_, route)| route)
    }

    pub fn apply(&mut self, command: Wire, cx: &Context) {
        match command {
            Wire::Head(heading) => self.heading = Some(heading),
            Wire::ArriveAt(generation) => self.generation = generation,
            Wire::Place => self.placing = self.is_drawn().then_some(cx.now),
            Wire::Discard => self.placing = None,
        }
    }

    pub fn turn(&mut self, turn: Orientation) {
        self.heading = self.heading().map(|heading| turn.apply(heading));
    }

    pub fn hear(&mut self, route: Result<Routed, String>, now: Duration) {
        self.route.hear(route, now);
        self.is_new = true;
    }

    /// Once for each route: the area that it takes.
    pub fn take_new_area(&mut self) -> Option<Rect> {
        let is_due = !self.is_waiting() && std::mem::take(&mut self.is_new);
        let [from, to] = self.ends.filter(|_| is_due)?;
        let parts = self.route()?.as_ref().ok()?.wiring.cells.bounds()?;
        Some(parts.union(Rect::from_corners(from, to)))
    }

    /// `own` gives the parts of the user's libraries. Returns whether the route has been placed.
    pub fn keep_up(
        &mut self,
        (ends, is_dragging): (Option<[Cell; 2]>, bool),
        board: &Board,
        own: impl FnOnce() -> Vec<Entry>,
        cx: &mut Context,
    ) -> bool {
        self.ends = ends.filter(|[from, to]| from != to);
        let (Some([from, cell]), Some(heading)) = (self.ends, self.heading()) else {
            (self.heading, self.generation, self.placing) = (None, None, None);
            self.route.forget(cx);
            return false;
        };
        let (goal, own) = (
            Goal::Cell {
                cell,
                heading,
                generation: self.generation,
            },
            own(),
        );
        if !is_dragging {
            self.route.hurry();
        }
        let question = (board.revision(), from, goal.clone(), own.len());
        let task = || {
            Compute::Route(Box::new(Routing {
                scene: board.pattern().clone(),
                from,
                goal,
                own,
            }))
        };
        self.route.ask(question, |_| is_dragging, board, cx, task);
        match self
            .placing
            .take_if(|_| !self.route.is_waiting())
            .and(self.route())
        {
            Some(Ok(routed)) => {
                start_change(Change::Add("route", routed.wiring.cells.clone()), board, cx);
                true
            }
            Some(Err(cause)) => {
                cx.warn(format!("No route. {}", crate::words::sentence(cause)));
                false
            }
            None => false,
        }
    }
}
