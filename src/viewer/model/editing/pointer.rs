//! What the pointer does on the board: drawing, selecting and dragging the selection.
//!
//! An edit makes the work on later generations void. So while a run is computing them, what is
//! drawn is *pending*: it is shown at once, and joins the pattern at the next generation on show.

use std::time::Duration;

use super::slider::Rail;
use crate::viewer::model::{
    Board, Carry, Context, DRAWING, Direction, Edited, Movement, Playback, Selection,
};
use crate::{Budget, Cell, CellMap, CellSet, Rect, State, States};

/// More cells than a drag across any screen covers.
const LONGEST_LINE: u64 = 100_000;

/// After this long, a pending stroke joins the generation on show even if a slow step is lost by that.
/// It is longer than a huge pattern takes to load and report, or painting would stop its run.
const LONGEST_PENDING: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Pick,
    Select,
    Pan,
    Label,
    Ruler,
    Route,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    /// The pointer is over this cell, with the button down or not.
    Move(Cell),
    /// The pointer has left the board.
    Leave,
    /// With `shift`, a rectangle is resized, an object is added to those picked, and a paste stays
    /// afloat after it is placed.
    Press {
        cell: Cell,
        shift: bool,
    },
    Release,
}

enum Gesture {
    Paint { state: State, last: Cell },
    Select { anchor: Cell },
    Move(Box<Dragged>),
    Line,
}

/// What a gesture comes to once the button is let go.
#[derive(Clone, Copy)]
pub enum Ending {
    Moved(Movement),
    /// The select tool has not moved from this cell. With `true` it adds to what is picked.
    Clicked(Cell, bool),
}

/// A selection that is being dragged.
struct Dragged {
    from: Cell,
    offset: (i64, i64),
    /// The lane that it keeps to, and the slide along that if it is on it.
    rail: Option<Rail>,
    slide: Option<Movement>,
    cells: CellMap,
    rest: CellMap,
}

struct PendingStroke {
    cells: CellSet,
    state: State,
    /// When it first had to wait.
    since: Option<Duration>,
}

#[derive(Default)]
pub struct Toolbox {
    pub tool: Tool,
    /// Whether a click adds to the picked objects without Shift, which a finger does not have.
    pub adds_picks: bool,
    /// The two ends of the ruler or the route, and the tool that has drawn them.
    line: Option<(Tool, [Cell; 2])>,
    /// The lane of the picked part, if it has one.
    pub rail: Option<Rail>,
    /// What the gesture comes to if the pointer stays on its cell.
    click: Option<Ending>,
    /// `None` until a state has been chosen.
    pen: Option<State>,
    hover: Option<Cell>,
    gesture: Option<Gesture>,
    pending: Option<PendingStroke>,
}

impl Toolbox {
    /// The cell under the pointer.
    pub fn hover(&self) -> Option<Cell> {
        self.hover
    }

    /// The ends of what this tool has drawn, while it is in use.
    pub fn line_of(&self, tool: Tool) -> Option<[Cell; 2]> {
        self.line
            .filter(|&(own, _)| own == tool && own == self.tool)
            .map(|(_, ends)| ends)
    }

    /// A drag draws the line, and so do two clicks, between which the view can be moved.
    pub fn start_line(&mut self, cell: Cell) {
        let start = self
            .line_of(self.tool)
            .filter(|[from, to]| from == to)
            .map_or(cell, |[from, _]| from);
        (self.line, self.gesture) = (Some((self.tool, [start, cell])), Some(Gesture::Line));
    }

    pub fn clear_line(&mut self) {
        self.line = None;
    }

    /// The state that the pencil draws on this board.
    pub fn pen(&self, board: &Board) -> State {
        let states = board.pattern().states();
        let is_on_offer = |&pen: &State| states != States::Two && pen <= states.highest();
        self.pen.filter(is_on_offer).unwrap_or(State::ALIVE)
    }

    pub fn use_pen(&mut self, state: State) {
        (self.tool, self.pen) = (Tool::Draw, Some(state));
    }

    /// The state after or before the pen's, going round.
    pub fn pen_beside(&self, direction: Direction, board: &Board) -> State {
        let (pen, states) = (self.pen(board), board.pattern().states());
        match direction {
            Direction::Forwards => states.all().find(|&state| state > pen).unwrap_or_default(),
            Direction::Backwards => {
                (states.all().rfind(|&state| state < pen)).unwrap_or(states.highest())
            }
        }
    }

    /// Whether the button is down for drawing, selecting or moving.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    fn drag(&self) -> Option<&Dragged> {
        match &self.gesture {
            Some(Gesture::Move(drag)) => Some(drag),
            _ => None,
        }
    }

    pub fn is_moving_selection(&self) -> bool {
        self.drag().is_some()
    }

    /// The cells to draw: those of the pattern with any pending stroke, less any that are being moved.
    pub fn resting_cells(&self, board: &Board) -> CellMap {
        let rest = (self.drag().map(|drag| &drag.rest)).or(board.lifted().map(|it| &it.rest));
        match (rest, &self.pending) {
            (Some(rest), _) => rest.clone(),
            (None, Some(pending)) => board
                .pattern()
                .map()
                .with_state(&pending.cells, pending.state),
            (None, None) => board.pattern().map().clone(),
        }
    }

    /// The number of cells that are drawn and not yet in the pattern.
    pub fn pending_cells(&self) -> u128 {
        self.pending
            .as_ref()
            .map_or(0, |pending| pending.cells.population())
    }

    /// Puts the pending stroke into the pattern, unless it should wait for a step of the run.
    pub fn keep_up(&mut self, playback: &Playback, board: &mut Board, cx: &Context) {
        if let Some(pending) = &mut self.pending
            && (cx.now >= *pending.since.get_or_insert(cx.now) + LONGEST_PENDING
                || !playback.wrap_up_step(cx))
        {
            self.commit_stroke(board);
        }
    }

    /// Puts the pending stroke into the pattern. It takes time in proportion to that, so it needs no job.
    pub fn commit_stroke(&mut self, board: &mut Board) {
        let Some(pending) = self.pending.take() else {
            return;
        };
        let before = board.pattern();
        let cells = before.map().with_state(&pending.cells, pending.state);
        // Each plane only gains cells or only loses them.
        let populations = |map: &CellMap| map.planes().map(CellSet::population);
        if populations(&cells) != populations(before.map()) {
            let edited = Edited::new(board.snapshot(), before.clone().with_fitting_map(cells));
            board.edit(DRAWING, edited);
        }
        if self.gesture.is_none() {
            board.end_change();
        }
    }

    /// The pending cells are all of one stroke, and so of one state.
    fn paint(&mut self, from: Cell, to: Cell, state: State, board: &Board) {
        let stroke = CellSet::from_cells(line(from, to)).unwrap_or_default();
        let (cells, since) = (CellSet::new(), None);
        let pending = self.pending.get_or_insert(PendingStroke {
            cells,
            state,
            since,
        });
        pending.cells = pending
            .cells
            .union(&stroke.inside(board.pattern().topology().area()));
    }

    /// Where the selection has got to, while it floats or is being dragged.
    pub fn carry(&self, board: &Board) -> Option<Carry> {
        match self.drag() {
            Some(&Dragged { offset, .. }) => {
                (board.carry()?.then(Movement::Shift(offset.0, offset.1))).ok()
            }
            None => board.lifted().map(|lifted| lifted.carry.clone()),
        }
    }

    /// The outlines of the selection, where it has got to.
    pub fn outlines(&self, board: &Board) -> Vec<Rect> {
        let (dx, dy) = self.drag().map_or((0, 0), |drag| drag.offset);
        let moved = |selection: Selection| {
            selection
                .boxes()
                .iter()
                .filter_map(|area| area.translated(dx, dy))
                .collect()
        };
        board.shown_choice().map_or(Vec::new(), moved)
    }

    /// The cells of that selection, where they would land.
    pub fn carried_cells(&self, board: &Board) -> Option<CellMap> {
        match self.drag() {
            Some(Dragged { offset, cells, .. }) => cells.translated(offset.0, offset.1).ok(),
            None => board.lifted().map(|lifted| lifted.cells.clone()),
        }
    }

    /// Whether the pointer is on a floating selection, which every tool drags.
    pub fn is_over_lifted(&self, board: &Board) -> bool {
        (board.lifted().zip(self.hover)).is_some_and(|(lifted, cell)| {
            lifted.landed.as_ref().is_some_and(|it| it.contains(cell))
        })
    }

    /// Selects the cells in an area that are not empty.
    pub fn select_cells_in(&mut self, area: Rect, board: &mut Board, cx: &mut Context) {
        match board.pattern().map().inside(area).bounds() {
            None => cx.info("There are no live cells to select"),
            Some(bounds) => self.select(bounds, board, cx),
        }
    }

    /// Selects the part of an area that is on the grid.
    pub fn select(&mut self, area: Rect, board: &mut Board, cx: &mut Context) {
        match area.intersection(board.pattern().topology().area()) {
            None => cx.warn("Nothing selected: that rectangle is not on the grid"),
            part => {
                board.select(part);
                self.tool = Tool::Select;
            }
        }
    }

    pub fn leave(&mut self) {
        self.hover = None;
    }

    /// Tells whether that is another cell than before.
    pub fn move_to(&mut self, cell: Cell, board: &mut Board) -> bool {
        if self.hover.replace(cell) == Some(cell) {
            return false;
        }
        self.click = None;
        match &mut self.gesture {
            None => {}
            Some(Gesture::Line) => {
                self.line = self.line.map(|(tool, [from, _])| (tool, [from, cell]))
            }
            Some(Gesture::Paint { state, last }) => {
                let (from, state) = (std::mem::replace(last, cell), *state);
                self.paint(from, cell, state, board);
            }
            Some(Gesture::Select { anchor }) => {
                board.select(Some(Rect::from_corners(*anchor, cell)))
            }
            Some(Gesture::Move(dragged)) => {
                let Dragged {
                    from,
                    offset,
                    rail,
                    slide,
                    ..
                } = &mut **dragged;
                *offset = (cell.x.saturating_sub(from.x), cell.y.saturating_sub(from.y));
                *rail = rail.or(self.rail);
                *slide = rail.and_then(|rail| rail.slide(*offset));
                if let Some(Movement::Slide(dx, dy, _)) = *slide {
                    *offset = (dx, dy);
                }
            }
        }
        true
    }

    pub fn start_drawing(&mut self, cell: Cell, board: &mut Board) {
        // A stroke that starts on the pen's own state rubs out.
        let pen = Some(self.pen(board)).filter(|&pen| pen != board.pattern().map().state(cell));
        let (state, last) = (pen.unwrap_or(State::EMPTY), cell);
        self.gesture = Some(Gesture::Paint { state, last });
        self.paint(cell, cell, state, board);
    }

    /// With `picks`, a mere click picks an object.
    pub fn start_selecting(
        &mut self,
        cell: Cell,
        (shift, picks): (bool, bool),
        board: &mut Board,
        cx: &mut Context,
    ) {
        let chosen = board.shown_choice();
        let resizes = shift && chosen.as_ref().is_some_and(|it| it.picked.is_none());
        let adds = shift || self.adds_picks;
        self.click = (picks && !resizes).then_some(Ending::Clicked(cell, adds));
        self.gesture = Some(match chosen {
            Some(Selection { area, .. }) if resizes => {
                let (middle, mut anchor) = (area.centre(), area.top_left());
                if cell.x < middle.x {
                    anchor.x = area.right();
                }
                if cell.y < middle.y {
                    anchor.y = area.bottom();
                }
                board.select(Some(Rect::from_corners(anchor, cell)));
                Gesture::Select { anchor }
            }
            Some(chosen) if chosen.contains(cell) => {
                cx.jobs.cancel_if(|job| job.changes_the_board());
                let map = board.pattern().map();
                let (cells, rest) = match board.lifted() {
                    Some(lifted) => (lifted.cells.clone(), lifted.rest.clone()),
                    None => Budget::without_limit(|budget| {
                        Ok((chosen.inside(map, budget)?, chosen.outside(map, budget)?))
                    }),
                };
                Gesture::Move(Box::new(Dragged {
                    from: cell,
                    offset: (0, 0),
                    rail: self.rail,
                    slide: None,
                    cells,
                    rest,
                }))
            }
            Some(Selection {
                picked: Some(_), ..
            }) if adds => Gesture::Select { anchor: cell },
            _ => {
                board.select(None);
                Gesture::Select { anchor: cell }
            }
        });
    }

    /// Ends the gesture. A selection that was being dragged falls back, unless the result is acted on.
    pub fn end_gesture(&mut self, board: &mut Board) -> Option<Ending> {
        let click = self.click.take();
        let gesture = self.gesture.take()?;
        // What is still pending is undone with the rest of its stroke.
        if self.pending.is_none() {
            board.end_change();
        }
        match gesture {
            Gesture::Move(dragged) if dragged.offset != (0, 0) => {
                let (dx, dy) = dragged.offset;
                Some(Ending::Moved(
                    dragged.slide.unwrap_or(Movement::Shift(dx, dy)),
                ))
            }
            _ => click,
        }
    }
}

/// The cells from one to the other with no gap; of an absurdly long line, only its end.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let first = if length > LONGEST_LINE { length } else { 0 };
    (first..=length).map(move |step| {
        let along = |from: i64, to: i64| {
            let (distance, length) = (i128::from(to) - i128::from(from), i128::from(length.max(1)));
            (i128::from(from) + (distance * i128::from(step) + length / 2).div_euclid(length))
                as i64
        };
        Cell::new(along(from.x, to.x), along(from.y, to.y))
    })
}
