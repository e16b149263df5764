//! Cells with states, as one `CellSet` for each bit of a state's number.
//!
//! A plain pattern is its one set of live cells, and costs nothing more. Under History and Super the
//! live cells are the odd states, which are plane 0. Under a rule of many states they are all that
//! are not 0, and are kept beside the planes. A `Pattern` sees to it that its map counts them as its
//! rule does. Whatever moves or cuts cells does the same to every set. The sets need not lie on one
//! grid of squares.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::builder::CellSetBuilder;
use super::cell_set::CellSet;
use super::orientation::Orientation;
use crate::grid::{Budget, Cell, LimitError, Rect, StepError};
use crate::rule::{State, States};

/// The bits of the highest state.
pub(crate) const PLANES: usize = 8;

static NO_CELLS: LazyLock<CellSet> = LazyLock::new(CellSet::new);

/// The [`State`] of every cell, such as the envelope, marks and walls of a History rule. Like a
/// [`CellSet`], it is an immutable value that is cheap to clone.
///
/// ```
/// use sparselife::{CellMap, CellSet, State};
///
/// let blinker = CellMap::from(CellSet::from_cells([(0, 0), (1, 0), (2, 0)])?);
/// let marked = blinker.with_state(&CellSet::from_cells([(1, 1)])?, State::MARKED_DEAD);
/// assert_eq!(marked.state((1, 1)), State::MARKED_DEAD);
/// assert_eq!(marked.live(), blinker.live());
/// # Ok::<(), sparselife::LimitError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct CellMap {
    live: CellSet,
    /// `None` if no cell is above state 1.
    upper: Option<Arc<Planes>>,
}

#[derive(PartialEq, Eq)]
struct Planes {
    bits: [CellSet; PLANES],
    /// Whether every state but 0 is alive, and not only the odd ones.
    are_all_alive: bool,
}

impl From<CellSet> for CellMap {
    /// These cells alive, and all others empty.
    fn from(live: CellSet) -> Self {
        Self { live, upper: None }
    }
}

impl CellMap {
    /// Every cell empty.
    pub fn new() -> Self {
        Self::default()
    }

    /// The map with these lowest planes, in which the odd states are alive.
    pub(crate) fn from_planes(planes: impl IntoIterator<Item = CellSet>) -> Self {
        let mut planes = planes.into_iter();
        let bits: [CellSet; PLANES] = std::array::from_fn(|_| planes.next().unwrap_or_default());
        Self::of(bits[0].clone(), bits, false)
    }

    /// The map in which every state but 0 is alive. `occupied` is the union of the planes.
    pub(crate) fn with_all_alive(&self, occupied: CellSet) -> Self {
        Self::of(occupied, self.planes().map(CellSet::clone), true)
    }

    fn of(live: CellSet, bits: [CellSet; PLANES], are_all_alive: bool) -> Self {
        let has_upper = bits[1..].iter().any(|plane| !plane.is_empty());
        let upper = has_upper.then(|| {
            Arc::new(Planes {
                bits,
                are_all_alive,
            })
        });
        Self { live, upper }
    }

    /// Whether it has states above 1, and counts the even ones as alive too.
    pub(crate) fn are_all_alive(&self) -> bool {
        (self.upper.as_ref()).is_some_and(|planes| planes.are_all_alive)
    }

    /// The same states, of which those are alive that are so among `states`.
    pub(crate) fn try_counted_as(
        &self,
        states: States,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        Ok(match (self.are_all_alive(), states.are_many()) {
            (false, true) => self.with_all_alive(self.try_occupied(budget)?),
            (true, false) => Self::from_planes(self.planes().map(CellSet::clone)),
            _ => self.clone(),
        })
    }

    /// The map whose planes are made by `plane`, from their numbers. Each stays counted in the
    /// budget while the next is made.
    pub(crate) fn try_from_fn<E: From<LimitError>>(
        budget: &Budget,
        mut plane: impl FnMut(usize) -> Result<CellSet, E>,
    ) -> Result<Self, E> {
        let mut planes: [CellSet; PLANES] = Default::default();
        let mut memory = budget.reserve_nothing();
        for (number, made) in planes.iter_mut().enumerate() {
            *made = plane(number)?;
            memory.grow(CellSet::memory_use([&*made]))?;
        }
        Ok(Self::from_planes(planes))
    }

    /// The map of these cells, none of which comes twice.
    pub(crate) fn try_from_cells(
        cells: impl Iterator<Item = (Cell, State)> + Clone,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        Self::try_from_fn(budget, |plane| {
            let mut builder = CellSetBuilder::within(budget);
            for (cell, _) in cells.clone().filter(|(_, state)| state.has_bit(plane)) {
                builder.add_bits(cell, 1)?;
            }
            builder.finish()
        })
    }

    /// The cells in odd states, or under a rule of [many states](States::Many) all that are not in state 0.
    pub fn live(&self) -> &CellSet {
        &self.live
    }

    pub(crate) fn planes(&self) -> [&CellSet; PLANES] {
        match &self.upper {
            Some(planes) => planes.bits.each_ref(),
            None => std::array::from_fn(|plane| if plane == 0 { &self.live } else { &NO_CELLS }),
        }
    }

    /// Every set that it keeps, each once.
    pub(crate) fn sets(&self) -> [&CellSet; PLANES + 1] {
        let (planes, live) = (self.planes(), self.are_all_alive().then_some(&self.live));
        std::array::from_fn(|place| planes.get(place).copied().or(live).unwrap_or(&NO_CELLS))
    }

    /// Whether every cell is in state 0 or 1.
    pub fn is_plain(&self) -> bool {
        self.upper.is_none()
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.is_plain() && self.live.is_empty()
    }

    /// The smallest rectangle around the cells that are not in state 0, alive or not.
    pub fn bounds(&self) -> Option<Rect> {
        (self.planes().into_iter().filter_map(CellSet::bounds)).reduce(Rect::union)
    }

    /// The state of one cell.
    pub fn state(&self, cell: impl Into<Cell>) -> State {
        let cell = cell.into();
        State::from_bits(self.planes().into_iter().map(|plane| plane.contains(cell)))
    }

    /// The cells in one state. Those in state 0 are not listed, so that gives none.
    pub fn cells_in(&self, state: State) -> CellSet {
        Budget::without_limit(|budget| self.try_cells_in(state, budget))
    }

    pub(crate) fn try_cells_in(&self, state: State, budget: &Budget) -> Result<CellSet, StepError> {
        let planes = self.planes();
        // Starting from the smallest plane keeps every step small.
        let own = (0..PLANES).filter(|&plane| state.has_bit(plane));
        let Some(smallest) = own.min_by_key(|&plane| planes[plane].population()) else {
            return Ok(CellSet::new());
        };
        let mut cells = planes[smallest].clone();
        for plane in (0..PLANES).filter(|&plane| plane != smallest) {
            cells = match state.has_bit(plane) {
                true => cells.try_intersection(planes[plane], budget)?,
                false => cells.try_difference(planes[plane], budget)?,
            };
        }
        Ok(cells)
    }

    /// Whether there are walls, without which the live cells would evolve differently.
    pub fn has_walls(&self) -> bool {
        !self.is_plain() && !self.are_all_alive() && !self.cells_in(State::WALL).is_empty()
    }

    /// The cells that are not in state 0.
    pub(crate) fn try_occupied(&self, budget: &Budget) -> Result<CellSet, StepError> {
        if self.is_plain() || self.are_all_alive() {
            return Ok(self.live.clone());
        }
        let [odd, upper @ ..] = self.planes();
        (upper.into_iter()).try_fold(odd.clone(), |all, plane| all.try_union(plane, budget))
    }

    /// The cells in higher states than this.
    pub(crate) fn try_above(&self, state: State, budget: &Budget) -> Result<CellSet, StepError> {
        let mut above = CellSet::new();
        for (number, plane) in self.planes().into_iter().enumerate() {
            above = match state.has_bit(number) {
                true => above.try_intersection(plane, budget)?,
                false => above.try_union(plane, budget)?,
            };
        }
        Ok(above)
    }

    /// The first of the kinds up to Super that has all the states in use, or else Super.
    pub(crate) fn states_needed(&self) -> States {
        let [live, twos, fours, higher @ ..] = self.planes();
        if self.is_plain() {
            States::Two
        } else if higher.iter().all(|plane| plane.is_empty())
            && fours.intersection(twos).intersection(live).is_empty()
        {
            States::History
        } else {
            States::Super
        }
    }

    /// The map with these cells in one state.
    #[must_use]
    pub fn with_state(&self, cells: &CellSet, state: State) -> Self {
        Budget::without_limit(|budget| self.try_with_state(cells, state, budget))
    }

    pub(crate) fn try_with_state(
        &self,
        cells: &CellSet,
        state: State,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut planes = self.planes().map(CellSet::clone);
        for (number, plane) in planes.iter_mut().enumerate() {
            *plane = match state.has_bit(number) {
                true => plane.try_union(cells, budget)?,
                false => plane.try_difference(cells, budget)?,
            };
        }
        let live = match state {
            _ if !self.are_all_alive() => planes[0].clone(),
            State::EMPTY => self.live.try_difference(cells, budget)?,
            _ => self.live.try_union(cells, budget)?,
        };
        Ok(Self::of(live, planes, self.are_all_alive()))
    }

    /// The map with only these states. A cell in another becomes 1 if it was alive, and else 0.
    /// History keeps the envelope of Super's colours as its own.
    pub(crate) fn try_reduced(&self, states: States, budget: &Budget) -> Result<Self, StepError> {
        if states == States::Two {
            return Ok(self.live.clone().into());
        }
        let lacking = self.try_above(states.highest(), budget)?;
        if lacking.is_empty() {
            return self.try_counted_as(states, budget);
        }
        let mut reduced = (self.try_with_state(&lacking, State::EMPTY, budget)?).try_with_state(
            &lacking.try_intersection(&self.live, budget)?,
            State::ALIVE,
            budget,
        )?;
        if states == States::History && !self.are_all_alive() {
            for state in [8, 10, 12].map(State::from) {
                let cells = self.try_cells_in(state, budget)?;
                reduced = reduced.try_with_state(&cells, State::ENVELOPE, budget)?;
            }
        }
        reduced.try_counted_as(states, budget)
    }

    /// The map with the same done to every plane, which must treat a cell alike in each.
    pub(crate) fn try_each<E>(
        &self,
        mut change: impl FnMut(&CellSet) -> Result<CellSet, E>,
    ) -> Result<Self, E> {
        if self.is_plain() {
            return change(&self.live).map(Self::from);
        }
        let mut planes = self.planes().map(CellSet::clone);
        for plane in &mut planes {
            *plane = change(plane)?;
        }
        Ok(match self.are_all_alive() {
            true => Self::of(change(&self.live)?, planes, true),
            false => Self::from_planes(planes),
        })
    }

    /// The map moved right by `dx` and down by `dy`.
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self, LimitError> {
        self.try_each(|plane| plane.translated(dx, dy))
    }

    /// The map rotated or reflected about the cell (0, 0).
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        Budget::without_limit(|budget| self.try_oriented(orientation, budget))
    }

    pub(crate) fn try_oriented(
        &self,
        orientation: Orientation,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        self.try_each(|plane| plane.try_oriented(orientation, budget))
    }

    /// The part within the rectangle.
    #[must_use]
    pub fn inside(&self, area: Rect) -> Self {
        if self.bounds().is_none_or(|bounds| area.encloses(bounds)) {
            return self.clone();
        }
        Budget::without_limit(|budget| self.try_inside(area, budget))
    }

    pub(crate) fn try_inside(&self, area: Rect, budget: &Budget) -> Result<Self, StepError> {
        self.try_each(|plane| plane.try_inside(area, budget))
    }

    /// The part that is not within the rectangle.
    #[must_use]
    pub fn outside(&self, area: Rect) -> Self {
        Budget::without_limit(|budget| self.try_outside(area, budget))
    }

    pub(crate) fn try_outside(&self, area: Rect, budget: &Budget) -> Result<Self, StepError> {
        self.try_each(|plane| plane.try_outside(area, budget))
    }

    /// How many cells off this area are not in state 0.
    pub(crate) fn count_outside(&self, area: Rect, budget: &Budget) -> Result<u128, StepError> {
        if self.bounds().is_none_or(|bounds| area.encloses(bounds)) {
            return Ok(0);
        }
        let outside = self.try_outside(area, budget)?;
        Ok(outside.try_occupied(budget)?.population())
    }

    /// Whether every cell has the same state in both.
    pub(crate) fn try_eq(&self, other: &Self, budget: &Budget) -> Result<bool, StepError> {
        for (own, other) in self.planes().into_iter().zip(other.planes()) {
            if !own.try_eq(other, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The bytes of memory that it takes.
    pub fn memory_use(&self) -> usize {
        CellSet::memory_use(self.sets())
    }
}

impl fmt::Debug for CellMap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_plain() {
            return self.live.fmt(out);
        }
        let all = (0..=u8::MAX)
            .map(State::from)
            .map(|state| (state.number(), self.cells_in(state)));
        let in_use = all.filter(|(_, cells)| !cells.is_empty());
        out.debug_map().entries(in_use).finish()
    }
}
