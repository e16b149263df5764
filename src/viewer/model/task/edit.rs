//! Edits that may take long: of the selection, by a paste, and of the rule and grid.

use anyhow::{Context, Result, ensure};

use super::marking::{Marking, with_live, with_states_of};
use crate::search::{self, Seed, Symmetry};
use crate::universe::advanced;
use crate::viewer::model::labels::{self, Chosen};
use crate::viewer::model::undo::Label;
use crate::viewer::model::{Carry, Edited, Lifted};
use crate::viewer::timeline::Snapshot;
use crate::{
    Budget, Cell, CellMap, CellSet, Pattern, Rect, Rule, State, States, StepError, Topology,
};

/// What can be done to the selected cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    ClearInside,
    ClearOutside,
    Invert,
    /// A density and a seed. With no seed, each fill is different.
    RandomFill(f64, Option<u64>),
    /// Advances the selected cells by a generation, as if they were alone.
    AdvanceInside,
    /// Advances all but the selected cells by a generation.
    AdvanceOutside,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// Adds the live cells.
    #[default]
    Or,
    /// Replaces everything in the paste's rectangle.
    Copy,
    /// Toggles the cells under the live ones.
    Xor,
}

impl PasteMode {
    pub const ALL: [Self; 3] = [Self::Or, Self::Copy, Self::Xor];

    pub fn combine(
        self,
        board: &CellMap,
        placed: &CellMap,
        budget: &Budget,
    ) -> Result<CellMap, StepError> {
        let live = match (self, placed.bounds()) {
            (Self::Copy, Some(area)) => {
                return Self::Or.combine(&board.try_outside(area, budget)?, placed, budget);
            }
            (Self::Xor, _) => board
                .live()
                .try_symmetric_difference(placed.live(), budget)?,
            _ => board.live().try_union(placed.live(), budget)?,
        };
        with_live(&with_states_of(board, placed, budget)?, live, budget)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleAndGrid {
    pub rule: Rule,
    pub states: States,
    pub topology: Topology,
    /// Whether the cells first move to the middle of the grid.
    pub centre: bool,
}

/// A random pattern, centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub enum Soup {
    Fill {
        size: (u64, u64),
        density: f64,
        seed: u64,
        symmetry: Symmetry,
    },
    /// One of those that a search runs.
    Seeded(Seed, Symmetry),
}

pub enum Change {
    Selection(Rect, Edit),
    /// Clears an area, and its labels with it.
    Cut(Rect),
    /// With the scripts of its labels.
    Paste(CellMap, Vec<String>, PasteMode),
    Marking(Rect, Marking),
    States(States),
    RuleAndGrid(RuleAndGrid),
}

/// What came of a change.
pub struct Changed {
    pub label: Label,
    /// `None` if the pattern is as it was.
    pub edited: Option<Edited>,
    /// Where the selection is now, if the change was to it.
    pub selection: Option<Rect>,
    /// How many cells did not fit on the grid.
    pub dropped: u128,
    /// Whether the grid changed, or the cells were moved on it.
    pub is_regridded: bool,
    /// Whether marks or walls went with a change of rule.
    pub has_lost_marks: bool,
}

impl Change {
    pub fn apply(&self, before: &Snapshot, budget: &Budget) -> Result<Changed> {
        let old = &before.pattern;
        let mut pattern = old.clone().with_cells(CellSet::new());
        let (mut selection, mut is_regridded) = (None, false);
        let (label, cells) = match self {
            Self::Selection(area, edit) => {
                let area = selection.insert(*area);
                (edit.label(), edit.apply(old, area, budget)?)
            }
            Self::Cut(area) => {
                labels::remove(
                    &mut pattern.info_mut().comments,
                    Chosen::in_area(old, *area),
                );
                selection = Some(*area);
                ("cut", old.map().try_outside(*area, budget)?)
            }
            Self::Paste(placed, scripts, mode) => {
                labels::add(&mut pattern.info_mut().comments, scripts);
                ("paste", mode.combine(old.map(), placed, budget)?)
            }
            Self::Marking(area, marking) => {
                (marking.label(), marking.apply(old.map(), *area, budget)?)
            }
            Self::States(states) => {
                pattern = pattern.with_states(*states);
                ("switch of history", old.map().try_reduced(*states, budget)?)
            }
            Self::RuleAndGrid(new) => {
                let mut cells = old.map().try_reduced(new.states, budget)?;
                let (dx, dy) = if new.centre {
                    to_middle(&cells)
                } else {
                    (0, 0)
                };
                cells = cells.translated(dx, dy)?;
                pattern = (pattern.with_rule(new.rule).with_states(new.states))
                    .moved_onto(new.topology, (dx, dy))?;
                is_regridded = new.centre || new.topology != old.topology();
                ("change of rule or grid", cells)
            }
        };
        let grid = pattern.topology().area();
        let dropped = cells.count_outside(grid, budget)?;
        let pattern = pattern.with_map(cells.try_inside(grid, budget)?);
        let [live, twos, higher @ ..] = old.map().planes();
        let has_lost_marks = pattern.states() == States::Two
            && (higher.iter().any(|plane| !plane.is_empty())
                || !twos.try_intersection(live, budget)?.is_empty());
        let edited = Edited::if_changed(before, pattern, budget)?;
        Ok(Changed {
            label,
            edited,
            selection,
            dropped,
            is_regridded,
            has_lost_marks,
        })
    }
}

impl Edit {
    pub const HALF_FILL: Self = Self::RandomFill(0.5, None);

    fn label(self) -> Label {
        match self {
            Self::ClearInside | Self::ClearOutside => "clear",
            Self::Invert => "invert",
            Self::RandomFill(..) => "random fill",
            Self::AdvanceInside | Self::AdvanceOutside => "advance",
        }
    }

    /// All the cells after the edit. The selection, `area`, follows its cells.
    fn apply(self, pattern: &Pattern, area: &mut Rect, budget: &Budget) -> Result<CellMap> {
        let mut inside = pattern.map().try_inside(*area, budget)?;
        let mut outside = pattern.map().try_outside(*area, budget)?;
        let next = |cells| advanced(pattern.clone().with_fitting_map(cells), 1, budget);
        // Filling leaves the walls standing.
        let filled = |inside: &CellMap, live: CellSet| {
            let walls = inside.try_cells_in(State::WALL, budget)?;
            with_live(inside, live.try_difference(&walls, budget)?, budget)
        };
        match self {
            Self::ClearInside => return Ok(outside),
            Self::ClearOutside => return Ok(inside),
            Self::Invert => {
                let live = CellSet::filled(*area).try_difference(inside.live(), budget)?;
                inside = filled(&inside, live)?;
            }
            Self::RandomFill(density, seed) => {
                let live = CellSet::try_soup(*area, density, seed.unwrap_or_default(), budget)?;
                inside = filled(&inside, live)?;
            }
            Self::AdvanceInside => {
                inside = next(inside)?;
                *area = inside.bounds().map_or(*area, |new| new.union(*area));
            }
            Self::AdvanceOutside => outside = next(outside)?.try_outside(*area, budget)?,
        }
        Ok(PasteMode::Or.combine(&outside, &inside, budget)?)
    }
}

/// The selection as it floats after it has been carried. It always starts from the board as it
/// lies, so nothing that it has passed over on the way is touched.
pub fn lift(before: &Snapshot, carry: Carry, budget: &Budget) -> Result<Lifted> {
    let (old, (dx, dy)) = (&before.pattern, carry.shift());
    let turned =
        (old.map().try_inside(carry.from, budget)?).try_oriented(carry.orientation, budget)?;
    // The distance may be too long for one number, so each plane is moved to its place.
    let cells = turned.try_each(|plane| match plane.bounds().map(Rect::top_left) {
        Some(Cell { x, y }) => {
            plane.moved_to(((dx + i128::from(x)) as i64, (dy + i128::from(y)) as i64))
        }
        None => Ok(plane.clone()),
    })?;
    let grid = old.topology().area();
    ensure!(
        cells.bounds().is_none_or(|all| grid.encloses(all))
            && grid.intersection(carry.to).is_some(),
        "the selection would leave the grid"
    );
    let rest = old.map().try_outside(carry.from, budget)?;
    let mut pattern = old
        .clone()
        .with_map(PasteMode::Or.combine(&rest, &cells, budget)?);
    labels::carry(&mut pattern, Chosen::in_area(old, carry.from), carry);
    Ok(Lifted {
        carry,
        cells,
        rest,
        edited: Edited::if_changed(before, pattern, budget)?,
    })
}

/// The move that brings the middle of the cells' bounds to the origin, where a grid's is.
fn to_middle(cells: &CellMap) -> (i64, i64) {
    let middle = cells.bounds().map(Rect::centre).unwrap_or_default();
    (-middle.x, -middle.y)
}

/// The pattern on the plane, with its cells and labels moved so that the origin is in their middle.
pub fn centred(pattern: &Pattern) -> Pattern {
    let moved = pattern
        .clone()
        .moved_onto(Topology::UNBOUNDED, to_middle(pattern.map()));
    moved.unwrap_or_else(|_| pattern.clone())
}

/// The selection as a pattern of its own on the plane, with the labels in it. With no selection,
/// or one that holds every cell, it is the whole pattern with all that is said about it.
pub fn part_of(
    whole: &Pattern,
    selection: Option<Rect>,
    budget: &Budget,
) -> Result<Pattern, StepError> {
    let Some(chosen @ Chosen::Within(area, _)) = selection.map(|area| Chosen::in_area(whole, area))
    else {
        return Ok(whole.clone());
    };
    let mut part = (Pattern::default()
        .with_rule(whole.rule())
        .with_states(whole.states()))
    .with_fitting_map(whole.map().try_inside(area, budget)?);
    part.info_mut().comments = labels::scripts_of(whole, chosen);
    Ok(part)
}

/// What is copied: the selection as `part_of` gives it, where it floats if it does.
pub struct Copied {
    pub board: Pattern,
    pub selection: Option<Carry>,
}

impl Copied {
    pub fn pattern(&self, budget: &Budget) -> Result<Pattern> {
        let part = part_of(&self.board, self.selection.map(|it| it.from), budget)?;
        match self.selection {
            Some(carry) if carry != Carry::of(carry.from) => {
                let lifted = lift(&Snapshot::measure(part.clone()), carry, budget)?;
                Ok(lifted.edited.map_or(part, |it| it.pattern().clone()))
            }
            _ => Ok(part),
        }
    }
}

impl Soup {
    /// The soup on an empty board, whose rule and grid it takes.
    pub fn on(self, board: &Pattern, budget: &Budget) -> Result<Pattern> {
        let ((width, height), density, seed, symmetry) = match self {
            Self::Fill {
                size,
                density,
                seed,
                symmetry,
            } => (size, density, seed, symmetry),
            Self::Seeded(seed, symmetry) => {
                let soup = search::Soup {
                    seed,
                    symmetry,
                    rule: board.rule(),
                }
                .pattern();
                let cells = soup.cells().inside(board.topology().area());
                return Ok(board.clone().with_cells(cells).with_info_of(&soup));
            }
        };
        let start = |size: u64| -((size / 2) as i64);
        let area = Rect::new(start(width), start(height), width, height)
            .and_then(|area| area.intersection(board.topology().area()))
            .context("a soup's sides must be from 1 to 2^63 cells")?;
        let fill = CellSet::try_soup(area, density, seed, budget)?;
        let mut pattern = board
            .clone()
            .with_cells(symmetry.spread(&fill, area, budget)?);
        let (width, height) = (area.width(), area.height());
        let images = match symmetry.has_images() {
            true => format!(" and symmetry {symmetry}"),
            false => String::new(),
        };
        let recipe =
            format!("{width}×{height} cells at density {density}{images}, from seed {seed}.");
        pattern.info_mut().name = Some("Random soup".into());
        pattern.info_mut().comments = vec![recipe];
        Ok(pattern)
    }
}
