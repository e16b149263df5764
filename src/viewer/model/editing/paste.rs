//! Cells that float under the pointer until they are placed, and what is known of where they aim.

use std::time::Duration;

use super::snapper::Snapper;
use crate::construct::{Course, Horizon, Strip, Tiling};
use crate::viewer::model::labels::{self, Chosen};
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{
    Basis, Board, Change, Compute, Context, Direction, Movement, PasteMode, Preview, Purpose,
    centred,
};
use crate::{Cell, CellMap, LimitError, Orientation, Pattern, Placement, Rect, Rule, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paste {
    Place,
    /// Places the cells and keeps them afloat too.
    PlaceCopy,
    Discard,
    /// Leaves it here, as a finger does.
    MoveTo(Cell),
    /// Places it with its top-left corner at this cell.
    PlaceAt(Cell),
    SetMode(PasteMode),
    NextMode,
    /// Places freely, or snaps again.
    ToggleSnap,
    /// Takes the next of the places that work, or of the results that a ship can make.
    NextOffer,
    TakeOffer(usize),
    TogglePreview,
    SetHorizon(Horizon),
    /// Previews twice or half as far ahead.
    Foresee(Direction),
}

/// All of it is placed so that (0, 0) is what the pointer holds.
struct Floating {
    /// Its only comments are the scripts of its labels.
    at_phase_zero: Pattern,
    cells: CellMap,
    phase: i64,
    position: Cell,
    /// Where the pointer last held it still. It goes back there when the pointer leaves the board,
    /// so the way to its controls does not cost it its place.
    resting_place: Cell,
    still_for: Duration,
}

/// The pointer rests once it has stayed on a cell this long. No one frame counts for much of that,
/// or a slow one would pass for a rest.
const REST: Duration = Duration::from_millis(250);
const LONGEST_FRAME: Duration = Duration::from_millis(60);

/// The number of the floating cells, and how they would land: freely, or as an offer has them.
type Shot = (
    u64,
    Cell,
    Option<(usize, Orientation, Option<Rect>)>,
    PasteMode,
    Horizon,
);

pub struct Paster {
    floating: Option<Floating>,
    /// Changes whenever the floating cells do.
    number: u64,
    mode: PasteMode,
    previews: bool,
    horizon: Horizon,
    course: LiveQuery<(u64, Rule), Course>,
    preview: LiveQuery<(Basis, Shot), Preview>,
    pub snapper: Snapper,
    /// A click that waits until it is known where the paste snaps to, and when that came.
    click: Option<(Paste, Duration)>,
}

impl Paster {
    pub(crate) fn new() -> Self {
        Self {
            floating: None,
            number: 0,
            mode: PasteMode::default(),
            previews: false,
            horizon: Horizon::default(),
            course: LiveQuery::new(Purpose::Lanes),
            preview: LiveQuery::new(Purpose::Preview),
            snapper: Snapper::new(),
            click: None,
        }
    }

    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    /// It rises with each new paste, and with each change to one.
    pub fn number(&self) -> Option<u64> {
        self.is_floating().then_some(self.number)
    }

    /// The cell by which it is held.
    pub fn position(&self) -> Option<Cell> {
        self.floating.as_ref().map(|floating| floating.position)
    }

    /// The cells where they would land.
    pub fn placed(&self) -> Option<CellMap> {
        let floating = self.floating.as_ref()?;
        if let Some(offer) = self.snapper.taken() {
            return Some(offer.cells.clone());
        }
        let Cell { x, y } = floating.position;
        floating.cells.translated(x, y).ok()
    }

    /// The scripts of its labels, where they would land.
    pub fn placed_scripts(&self) -> Vec<String> {
        let free = Placement::shifted(self.position().unwrap_or_default());
        self.scripts_under(self.snapper.taken().map_or(free, |offer| offer.placement))
    }

    fn scripts_under(&self, placement: Placement) -> Vec<String> {
        let Some(floating) = &self.floating else {
            return Vec::new();
        };
        let (orientation, Cell { x, y }) = (placement.orientation(), placement.shift());
        let mut scripts = floating.at_phase_zero.info().comments.clone();
        labels::place(&mut scripts, Chosen::All, orientation, (x.into(), y.into()));
        scripts
    }

    /// How many generations the floating cells have been advanced.
    pub fn phase(&self) -> i64 {
        self.floating.as_ref().map_or(0, |floating| floating.phase)
    }

    pub fn mode(&self) -> PasteMode {
        self.mode
    }

    /// How far ahead the preview looks, if it is switched on.
    pub fn horizon(&self) -> Option<Horizon> {
        self.previews.then_some(self.horizon)
    }

    pub fn is_waiting(&self) -> bool {
        let is_unrested =
            (self.floating.as_ref()).is_some_and(|it| it.position != it.resting_place);
        is_unrested
            || self.course.is_waiting()
            || self.preview.is_waiting()
            || self.snapper.is_waiting()
    }

    /// What the paste is, once that is known.
    pub fn course(&self) -> Option<&Result<Course, String>> {
        let (_, course) = self.course.latest()?;
        (!self.course.is_waiting()).then_some(course)
    }

    pub fn lanes(&self) -> Vec<Strip> {
        if let Some(offer) = self.snapper.taken() {
            return offer.lanes.clone();
        }
        let (Some(Ok(course)), Some(floating)) = (self.course(), &self.floating) else {
            return Vec::new();
        };
        let Cell { x, y } = floating.position;
        (course.lanes.iter().filter_map(|lane| lane.translated(x, y))).collect()
    }

    /// The latest preview, and whether it is of the paste as it floats now.
    pub fn preview(&self, is_running: bool) -> Option<(&Result<Preview, String>, bool)> {
        let ((_, shot), preview) = self.preview.latest()?;
        let is_in_time = is_running || !self.preview.is_waiting();
        Some((preview, is_in_time && self.shot() == Some(*shot)))
    }

    fn shot(&self) -> Option<Shot> {
        let offer =
            (self.snapper.taken()).map(|offer| (offer.key.0, offer.key.1, offer.cells.bounds()));
        let position = Some(self.floating.as_ref()?.position).filter(|_| offer.is_none());
        Some((
            self.number,
            position.unwrap_or_default(),
            offer,
            self.mode,
            self.horizon()?,
        ))
    }

    pub fn float(&mut self, pattern: &Pattern, position: Cell, cx: &mut Context) {
        if pattern.map().is_empty() {
            return cx.info("There are no live cells to place");
        }
        cx.jobs.cancel(Purpose::Paste);
        self.number += 1;
        let holder = match pattern.states().are_many() {
            true => pattern.blank(),
            false => Pattern::default(),
        };
        let mut paste = holder.with_map(pattern.map().clone());
        paste.info_mut().comments = labels::scripts_of(pattern, Chosen::All);
        let at_phase_zero = centred(&paste);
        self.floating = Some(Floating {
            cells: at_phase_zero.map().clone(),
            at_phase_zero,
            phase: 0,
            position,
            resting_place: position,
            still_for: Duration::ZERO,
        });
    }

    pub fn discard(&mut self, cx: &mut Context) {
        self.click = None;
        if self.floating.take().is_some() {
            cx.jobs.cancel(Purpose::Paste);
        }
    }

    /// Follows the pointer.
    pub fn move_to(&mut self, cell: Cell) {
        if let Some(floating) = self.floating.as_mut().filter(|_| self.click.is_none()) {
            (floating.position, floating.still_for) = (cell, Duration::ZERO);
        }
    }

    /// Call when the pointer leaves the board.
    pub fn fall_back(&mut self) {
        if let Some(floating) = self.floating.as_mut().filter(|_| self.click.is_none()) {
            floating.position = floating.resting_place;
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(floating) = &mut self.floating {
            floating.still_for += elapsed.min(LONGEST_FRAME);
            if floating.still_for >= REST {
                floating.resting_place = floating.position;
            }
        }
    }

    fn rest_at(&mut self, cell: Cell) {
        if let Some(floating) = &mut self.floating {
            (floating.position, floating.resting_place) = (cell, cell);
        }
    }

    pub fn make(&mut self, movement: Movement, board: &Board, cx: &mut Context) {
        match movement {
            Movement::Shift(dx, dy) | Movement::Slide(dx, dy, _) => self.nudge(dx, dy),
            Movement::Turn(orientation) => self.reshape(orientation, self.phase(), board, cx),
            Movement::Advance(more) => self.reshape(
                Orientation::Identity,
                self.phase().saturating_add(more),
                board,
                cx,
            ),
        }
    }

    fn nudge(&mut self, dx: i64, dy: i64) {
        if let Some(position) = self.position() {
            let spot = Rect::from_corners(position, position);
            self.rest_at(spot.translated(dx, dy).unwrap_or(spot).top_left());
        }
    }

    fn reshape(&self, orientation: Orientation, phase: i64, board: &Board, cx: &mut Context) {
        if let Some(floating) = &self.floating {
            let start = floating.at_phase_zero.clone();
            let task =
                Compute::Reshape(start.with_rule(board.pattern().rule()), orientation, phase);
            cx.start(task);
        }
    }

    pub fn hear_shape(&mut self, at_phase_zero: Pattern, cells: CellMap, phase: i64) {
        if let Some(floating) = &mut self.floating {
            (floating.at_phase_zero, floating.cells, floating.phase) =
                (at_phase_zero, cells, phase);
            self.number += 1;
        }
    }

    pub fn hear_course(&mut self, course: Result<Course, String>, now: Duration) {
        self.course.hear(course, now);
    }

    pub fn hear_preview(&mut self, preview: Result<Preview, String>, now: Duration) {
        self.preview.hear(preview, now);
    }

    /// Whether it may be about to snap to a place that is not known yet.
    pub fn is_seeking(&self) -> bool {
        let may_snap = self.is_floating()
            && self.mode == PasteMode::Or
            && !self.snapper.is_free()
            && self.snapper.taken().is_none();
        may_snap
            && match self.course() {
                None => true,
                Some(course) => {
                    self.snapper.is_waiting()
                        && course
                            .as_ref()
                            .is_ok_and(|it| it.held.as_ref().is_some_and(|held| held.snaps()))
                }
            }
    }

    /// When the click came that is waiting for that.
    pub fn waiting_click(&self) -> Option<Duration> {
        self.click.map(|(_, time)| time)
    }

    /// The user has gone on to something else.
    pub fn forget_click(&mut self) {
        self.click = None;
    }

    /// Does what the waiting click asked for, once the places are known. During a run they never quite are.
    pub fn answer_click(&mut self, is_running: bool, cx: &mut Context) -> Option<Change> {
        let is_known = !self.is_seeking()
            || is_running && self.snapper.offers().is_some() && self.snapper.wanted().is_none();
        let (command, _) = self.click.take_if(|_| is_known)?;
        match self
            .snapper
            .offers()
            .and_then(|offers| offers.misfit.as_ref())
            .filter(|_| self.snapper.taken().is_none())
        {
            Some(misfit) => {
                cx.warn(format!(
                    "Not placed. {}. Click again to place it as it is.",
                    words::misfit(misfit, &cx.names)
                ));
                None
            }
            None => self.place(command, cx),
        }
    }

    fn place(&mut self, command: Paste, cx: &mut Context) -> Option<Change> {
        let Some(placed) = self.placed() else {
            cx.warn(format!("Not placed: {}", LimitError::Coordinates));
            return None;
        };
        let change = Change::Paste(placed, self.placed_scripts(), self.mode);
        if command == Paste::Place {
            self.discard(cx);
        }
        Some(change)
    }

    fn place_at(&mut self, corner: Cell, board: &Board, cx: &mut Context) -> Option<Change> {
        let cells = &self.floating.as_ref()?.cells;
        let own = cells.bounds()?.top_left();
        let shift = Cell::new(
            corner.x.saturating_sub(own.x),
            corner.y.saturating_sub(own.y),
        );
        let is_on_grid = |cells: &CellMap| {
            cells
                .bounds()
                .is_some_and(|all| board.pattern().topology().area().encloses(all))
        };
        let Some(placed) = cells.translated(shift.x, shift.y).ok().filter(is_on_grid) else {
            cx.warn("Not placed: it would reach beyond the edge");
            return None;
        };
        let change = Change::Paste(
            placed,
            self.scripts_under(Placement::shifted(shift)),
            self.mode,
        );
        self.discard(cx);
        Some(change)
    }

    /// Floats many copies in place of the one.
    pub fn tile(&self, tiling: Tiling, board: &Board, cx: &mut Context) {
        if let Some(floating) = &self.floating {
            let first = floating
                .at_phase_zero
                .clone()
                .with_map(floating.cells.clone());
            cx.start(Compute::TilePaste(
                first.with_rule(board.pattern().rule()),
                tiling,
            ));
        }
    }

    /// The result is a change for the board, if the cells are to be placed.
    pub fn apply(&mut self, command: Paste, board: &Board, cx: &mut Context) -> Option<Change> {
        match command {
            // A second click does not wait.
            Paste::Place | Paste::PlaceCopy
                if self.click.take().is_none()
                    && self.is_seeking()
                    && !board.pattern().map().is_empty() =>
            {
                self.click = Some((command, cx.now));
            }
            Paste::Place | Paste::PlaceCopy if self.is_floating() => {
                return self.place(command, cx);
            }
            Paste::Place | Paste::PlaceCopy | Paste::Discard => self.discard(cx),
            Paste::PlaceAt(corner) => return self.place_at(corner, board, cx),
            Paste::MoveTo(cell) => self.rest_at(cell),
            Paste::SetMode(mode) => self.mode = mode,
            Paste::NextMode => self.mode = PasteMode::ALL[(self.mode as usize + 1) % 3],
            Paste::ToggleSnap => self.snapper.toggle(),
            Paste::NextOffer => self.snapper.choose_next(cx),
            Paste::TakeOffer(place) => self.snapper.choose(place),
            Paste::TogglePreview if self.is_floating() => self.previews ^= true,
            Paste::TogglePreview => cx.info("Paste or stamp something to preview it"),
            Paste::SetHorizon(horizon) => (self.previews, self.horizon) = (true, horizon),
            Paste::Foresee(direction) => {
                let count = match (self.horizon, direction) {
                    (Horizon::Settled, _) => Horizon::FIRST_COUNT,
                    (Horizon::After(count), Direction::Forwards) => count.saturating_mul(2).max(1),
                    (Horizon::After(count), Direction::Backwards) => count.div_ceil(2),
                };
                (self.previews, self.horizon) = (true, Horizon::After(count));
            }
        }
        None
    }

    /// Asks again whatever the latest change has put out of date.
    pub fn keep_up(&mut self, board: &Board, is_running: bool, cx: &mut Context) {
        let rule = board.pattern().rule();
        if self.click.is_some() {
            self.course.hurry();
            self.snapper.hurry();
        }
        if let Some(floating) = &self.floating {
            let task = || {
                Compute::Course(
                    Pattern::default()
                        .with_rule(rule)
                        .with_map(floating.cells.clone()),
                )
            };
            (self.course).ask((self.number, rule), |_| false, board, cx, task);
        } else {
            self.course.forget(cx);
        }
        match (&self.floating, self.course.latest()) {
            (Some(floating), Some((_, course))) if !self.course.is_waiting() => {
                // The other modes take cells away, which no collision allows for.
                let held = course.as_ref().ok().filter(|_| self.mode == PasteMode::Or);
                let holding = (
                    self.number,
                    floating.position,
                    held.and_then(|it| it.held.as_ref()),
                );
                self.snapper.keep_up(holding, board, is_running, cx);
            }
            _ => self.snapper.forget(cx),
        }
        let (Some(shot), Some(placed)) = (self.shot(), self.placed()) else {
            return self.preview.forget(cx);
        };
        let will_do = |old: &(Basis, Shot)| is_running && old.1 == shot;
        let task = || Compute::Preview(board.pattern().clone(), (placed, self.mode, self.horizon));
        (self.preview).ask((board.revision(), shot), will_do, board, cx, task);
    }
}
