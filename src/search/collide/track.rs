//! Cells that repeat, at a place and a time.

use std::sync::Arc;

use crate::analysis::{
    Analyser, Identity, Object, Velocity, among_walls, common_period, walls_of, with_walls,
};
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::{CellSet, Orientation, Pattern};
use crate::rule::Rule;
use crate::search::error::SearchError;
use crate::universe::Universe;

/// A track holds at most so many cells in all its phases, and they lie so close together.
const MOST_CELLS: u128 = 1 << 20;
const WIDEST: u64 = 2000;

/// A still life, an oscillator, a ship or a group of them, which knows its cells at every time.
#[derive(Clone, Debug)]
pub struct Track {
    phases: Arc<[Vec<Cell>]>,
    /// Only what stays put has any.
    walls: Arc<[Cell]>,
    /// How far the phases move in a period, before they are turned.
    step: Cell,
    placing: Move,
}

/// A turn about the origin, then a shift, and a delay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) turn: Orientation,
    pub(super) shift: Cell,
    pub(super) delay: i64,
}

impl Move {
    pub(super) const NONE: Self = Self {
        turn: Orientation::Identity,
        shift: Cell::new(0, 0),
        delay: 0,
    };
}

impl Track {
    /// The pattern must repeat with this velocity. Its own generation is time 0.
    pub fn of(pattern: &Pattern, velocity: Velocity, budget: &Budget) -> Result<Self, SearchError> {
        if pattern.cells().is_empty() {
            return Err(SearchError::NotPeriodic("is empty"));
        }
        let (plain, walls) = (on_the_plane(pattern), walls_of(pattern));
        if velocity.is_moving() && !walls.is_empty() {
            return Err(SearchError::NotPeriodic("moves, and its walls do not"));
        }
        let cells = (pattern.cells().population()).saturating_mul(velocity.period().into());
        let is_too_wide = |all: Rect| all.width().max(all.height()) > WIDEST;
        if cells.max(walls.population()) > MOST_CELLS
            || plain.map().bounds().is_some_and(is_too_wide)
        {
            return Err(SearchError::TooLarge);
        }
        let mut universe = Universe::with_budget(&plain, Default::default(), budget);
        let mut phases = Vec::new();
        for _ in 0..velocity.period() {
            phases.push(universe.cells().iter().collect());
            universe.step_with(1, budget.progress())?;
        }
        Ok(Self {
            walls: walls.iter().collect(),
            ..Self::new(phases, velocity)
        })
    }

    /// What repeats in a pattern, and whether ships had to be run out first, as they do in a file
    /// that shows a reflector at work.
    pub fn in_pattern(
        pattern: &Pattern,
        analyser: &Analyser,
        budget: &Budget,
    ) -> Result<(Self, bool), SearchError> {
        let plain = on_the_plane(pattern);
        let census = match analyser.identify(&plain)? {
            Identity::Periodic(species) => {
                return Ok((Self::of(&plain, species.velocity(), budget)?, false));
            }
            Identity::Transient(transient) => transient.into_census(),
            Identity::Emitter(_) | Identity::Emitters(_) => {
                return Err(SearchError::NotPeriodic("grows for ever"));
            }
            _ => return Err(SearchError::NotPeriodic("was not seen to repeat")),
        };
        let staying = || {
            census
                .objects()
                .filter(|object| !object.velocity().is_moving())
        };
        let cells = staying()
            .filter_map(|object| object.at(0))
            .flat_map(|object| object.list());
        let cells = CellSet::try_from_cells(cells, budget)?;
        // A reaction that is under way hides a few cells, but what a methuselah leaves is all new.
        let kept = cells.try_intersection(plain.cells(), budget)?.population();
        if kept * 4 <= cells.population() * 3 {
            return Err(SearchError::NotPeriodic(
                "does not repeat, but turns into something else",
            ));
        }
        let period = common_period(staying().map(|object| object.velocity().period()));
        let velocity = Velocity::new((0, 0), period.ok_or(SearchError::TooLarge)?);
        Ok((
            Self::of(&among_walls(&plain, cells), velocity, budget)?,
            true,
        ))
    }

    /// Generation 0 is time 0.
    pub fn of_object(object: &Object) -> Self {
        let (phases, origin, phase) = object.phases();
        let delay = object.generation() as i64 - phase as i64;
        Self::new(phases, object.velocity())
            .shifted(origin)
            .delayed(delay)
    }

    fn new(phases: Vec<Vec<Cell>>, velocity: Velocity) -> Self {
        Self {
            phases: phases.into(),
            walls: Arc::default(),
            step: Cell::new(velocity.dx(), velocity.dy()),
            placing: Move::NONE,
        }
    }

    /// The period and the displacement.
    pub fn velocity(&self) -> Velocity {
        Velocity::new((self.step().x, self.step().y), self.phases.len() as u64)
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// How far it moves in a period.
    pub(super) fn step(&self) -> Cell {
        self.placing.turn.apply(self.step)
    }

    /// The turn, the number of generations and the shift that make its cells at this time out of
    /// those that it was made from.
    pub fn pose(&self, time: i64) -> (Orientation, u64, Cell) {
        let (Move { turn, shift, delay }, step) = (self.placing, self.step());
        let (periods, phase) = (
            (time - delay).div_euclid(self.period()),
            (time - delay).rem_euclid(self.period()),
        );
        (
            turn,
            phase as u64,
            shift.offset(step.x * periods, step.y * periods),
        )
    }

    pub(super) fn at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let (turn, phase, shift) = self.pose(time);
        (self.phases[phase as usize].iter())
            .map(move |&cell| turn.apply(cell).offset(shift.x, shift.y))
    }

    /// Its cells at this time.
    pub fn cells(&self, time: i64, budget: &Budget) -> Result<CellSet, StepError> {
        CellSet::try_from_cells(self.at(time), budget)
    }

    pub(super) fn walls(&self) -> impl Iterator<Item = Cell> {
        let Move { turn, shift, .. } = self.placing;
        (self.walls.iter()).map(move |&cell| turn.apply(cell).offset(shift.x, shift.y))
    }

    /// Its cells at this time and some others, among its walls.
    pub fn pattern_with(
        &self,
        time: i64,
        others: impl IntoIterator<Item = Cell>,
        rule: Rule,
        budget: &Budget,
    ) -> Result<Pattern, StepError> {
        let cells = CellSet::try_from_cells(self.at(time).chain(others), budget)?;
        let walls = CellSet::try_from_cells(self.walls(), budget)?;
        Ok(with_walls(
            &Pattern::default().with_rule(rule),
            cells,
            &walls,
        ))
    }

    /// The rectangle around its cells at this time.
    pub fn bounds(&self, time: i64) -> Rect {
        let cells = self.at(time).map(|cell| Rect::from_corners(cell, cell));
        cells.reduce(Rect::union).unwrap_or(Rect::PLANE)
    }

    /// The rectangle around its walls and the period that begins at time 0.
    pub(super) fn hull(&self) -> Rect {
        let walls = self.walls().map(|cell| Rect::from_corners(cell, cell));
        let phases = (1..self.period()).map(|time| self.bounds(time));
        phases.chain(walls).fold(self.bounds(0), Rect::union)
    }

    /// The longer side of that rectangle.
    pub(super) fn size(&self) -> u64 {
        let hull = self.hull();
        hull.width().max(hull.height())
    }

    /// For a ship: a time at which it is farther from the area than its own size. The search goes
    /// from `time` on if `direction` is 1, and back if it is -1.
    pub(super) fn time_clear_of(&self, area: Rect, mut time: i64, direction: i64) -> i64 {
        let size = self.size();
        while self.bounds(time).gap(area) <= size {
            time += direction * self.period();
        }
        time
    }

    pub(super) fn moved(&self, Move { turn, shift, delay }: Move) -> Self {
        let old = self.placing;
        let is_both = |both: &Orientation| {
            [(1, 0), (0, 1)]
                .iter()
                .all(|&unit| both.apply(unit) == turn.apply(old.turn.apply(unit)))
        };
        let placing = Move {
            turn: Orientation::ALL
                .into_iter()
                .find(is_both)
                .expect("the orientations are a group"),
            shift: turn.apply(old.shift).offset(shift.x, shift.y),
            delay: old.delay + delay,
        };
        Self {
            placing,
            ..self.clone()
        }
    }

    /// The same, moved right and down.
    #[must_use]
    pub fn shifted(&self, shift: Cell) -> Self {
        self.moved(Move {
            shift,
            ..Move::NONE
        })
    }

    pub(super) fn delayed(&self, delay: i64) -> Self {
        self.moved(Move {
            delay,
            ..Move::NONE
        })
    }

    /// The moves that make it the same as `other`, with delays of less than a period. `slid` gives
    /// all the others.
    pub(super) fn moves_onto(&self, other: &Self, turns: &[Orientation]) -> Vec<Move> {
        let (wanted, corner) = normalised(other.at(0));
        let mut moves = Vec::new();
        for &turn in turns {
            if turn.apply(self.step()) != other.step() || self.period() != other.period() {
                continue;
            }
            for delay in 0..self.period() {
                let (shape, from) = normalised(self.at(-delay).map(|cell| turn.apply(cell)));
                if shape == wanted {
                    let shift = corner.offset(-from.x, -from.y);
                    moves.push(Move { turn, shift, delay });
                }
            }
        }
        moves
    }

    /// A move onto this track, made so many of its periods later.
    pub(super) fn slid(&self, Move { turn, shift, delay }: Move, periods: i64) -> Move {
        Move {
            turn,
            shift: shift.offset(self.step().x * periods, self.step().y * periods),
            delay: delay + self.period() * periods,
        }
    }

    /// The generations by which this ship follows another of its kind on the same lane.
    pub(super) fn lag_behind(&self, leader: &Self) -> Option<i64> {
        let Move { shift, delay, .. } = leader.moves_onto(self, &[Orientation::Identity]).pop()?;
        let step = self.step();
        let periods = shift
            .x
            .checked_div(step.x)
            .or(shift.y.checked_div(step.y))?;
        (shift == Cell::new(step.x * periods, step.y * periods))
            .then(|| delay - periods * self.period())
    }

    /// The colour of the squares that a glider flies on, as the Life Lexicon defines it: that of its
    /// leading cell in one phase.
    pub(super) fn colour(&self) -> Option<bool> {
        use Orientation::{Anticlockwise, Clockwise, HalfTurn, Identity};
        let glider = [(0, 0), (-1, 0), (-2, 0), (0, 1), (-1, 2)];
        let mut turns = [Identity, Clockwise, HalfTurn, Anticlockwise].into_iter();
        let turn = turns.find(|turn| turn.apply((1, -1)) == self.step() && self.period() == 4)?;
        let (wanted, corner) = normalised(glider.into_iter().map(|cell| turn.apply(cell)));
        let (_, first) = (0..4)
            .map(|time| normalised(self.at(time)))
            .find(|(shape, _)| *shape == wanted)?;
        Some((first.x ^ first.y ^ corner.x ^ corner.y) & 1 == 1)
    }
}

/// The live cells and the walls, at generation 0 of the unbounded plane.
fn on_the_plane(pattern: &Pattern) -> Pattern {
    let plane = Pattern::default().with_rule(pattern.rule());
    with_walls(&plane, pattern.cells().clone(), &walls_of(pattern))
}

/// The cells in order, counted from the first, and where that lies.
pub(super) fn normalised(cells: impl Iterator<Item = Cell>) -> (Vec<Cell>, Cell) {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    let first = cells.first().copied().unwrap_or_default();
    for cell in &mut cells {
        *cell = cell.offset(-first.x, -first.y);
    }
    (cells, first)
}
