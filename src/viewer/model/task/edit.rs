//! Edits that may take long: of the selection, by a paste, and of the rule and grid.

use anyhow::{Context, Result, bail, ensure};

use super::marking::Marking;
use crate::construct::{Tiling, folded, suitable_soup};
use crate::search::{self, Seed, Symmetry};
use crate::universe::advanced;
use crate::viewer::model::labels::{self, Chosen};
use crate::viewer::model::undo::Label;
use crate::viewer::model::{Edited, Selection};
use crate::viewer::timeline::Snapshot;
use crate::{Budget, CellMap, CellSet, Pattern, Rect, Rule, State, States, StepError, Topology};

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
        match (self, placed.bounds()) {
            (Self::Copy, Some(area)) => board
                .try_outside(area, budget)?
                .try_overlaid(placed, budget),
            (Self::Xor, _) => {
                let live = board
                    .live()
                    .try_symmetric_difference(placed.live(), budget)?;
                board
                    .try_with_states_of(placed, budget)?
                    .try_with_live(live, budget)
            }
            _ => board.try_overlaid(placed, budget),
        }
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
    /// One that suits this rule, which it brings with it, from a seed.
    Suitable(RuleAndGrid, u64),
}

pub enum Change {
    Selection(Selection, Edit),
    /// Clears a selection, and its labels with it.
    Cut(Selection),
    Tile(Selection, Tiling),
    Add(Label, CellSet),
    /// Cells that have been worked out already take the place of all.
    Whole(Label, CellMap),
    /// With the scripts of its labels.
    Paste(CellMap, Vec<String>, PasteMode),
    Marking(Selection, Marking),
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
            Self::Selection(chosen, edit) => {
                if chosen.picked.is_some() && *edit == Edit::ClearInside {
                    labels::remove(&mut pattern.info_mut().comments, Chosen::with(chosen, old));
                }
                let (cells, area) = edit.apply(old, chosen, budget)?;
                selection = chosen.picked.is_none().then_some(area);
                (edit.label(), cells)
            }
            Self::Cut(chosen) => {
                labels::remove(&mut pattern.info_mut().comments, Chosen::with(chosen, old));
                selection = chosen.picked.is_none().then_some(chosen.area);
                ("cut", chosen.outside(old.map(), budget)?)
            }
            Self::Tile(chosen, tiling) => {
                let first = old.blank().with_map(chosen.taken(old, budget)?);
                ensure!(!first.map().is_empty(), "there are no live cells to tile");
                let copies = folded(&tiling.apply(&first, budget)?, old.topology(), budget)?;
                ensure!(
                    copies.count_outside(old.topology().area(), budget)? == 0,
                    "the copies would leave the grid"
                );
                selection = copies.bounds();
                ("tiling", old.map().try_overlaid(&copies, budget)?)
            }
            Self::Add(label, cells) => (
                *label,
                old.map().try_overlaid(&cells.clone().into(), budget)?,
            ),
            Self::Whole(label, cells) => (*label, cells.clone()),
            Self::Paste(placed, scripts, mode) => {
                labels::add(&mut pattern.info_mut().comments, scripts);
                (
                    "paste",
                    mode.combine(old.map(), &old.adapted(placed, budget)?, budget)?,
                )
            }
            Self::Marking(..) if old.states().are_many() => {
                bail!("this rule has no marks or envelope")
            }
            Self::Marking(chosen, marking) => (
                marking.label(),
                marking.apply(old.map(), &chosen.inside(old.map(), budget)?, budget)?,
            ),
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
                pattern = (pattern.with_rule_and_states(new.rule, new.states))
                    .moved_onto(new.topology, (dx, dy))?;
                is_regridded = new.centre || new.topology != old.topology();
                ("change of rule or grid", cells)
            }
        };
        let grid = pattern.topology().area();
        let dropped = cells.count_outside(grid, budget)?;
        let pattern = pattern.with_map(cells.try_inside(grid, budget)?);
        let [live, twos, higher @ ..] = old.map().planes();
        let has_lost_marks = !old.states().are_many()
            && pattern.states() == States::Two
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

    /// All the cells after the edit, and the area of the selection, which follows its cells.
    fn apply(
        self,
        pattern: &Pattern,
        chosen: &Selection,
        budget: &Budget,
    ) -> Result<(CellMap, Rect)> {
        let mut area = chosen.area;
        let mut inside = chosen.inside(pattern.map(), budget)?;
        let mut outside = chosen.outside(pattern.map(), budget)?;
        let next = |cells| advanced(pattern.clone().with_fitting_map(cells), 1, budget);
        // Filling leaves the walls standing.
        let filled = |inside: &CellMap, live: CellSet| {
            let walls = match pattern.states().are_many() {
                true => CellSet::new(),
                false => inside.try_cells_in(State::WALL, budget)?,
            };
            inside.try_with_live(live.try_difference(&walls, budget)?, budget)
        };
        match self {
            Self::ClearInside => return Ok((outside, area)),
            Self::ClearOutside => return Ok((inside, area)),
            Self::Invert => {
                let live = CellSet::filled(area).try_difference(inside.live(), budget)?;
                inside = filled(&inside, live)?;
            }
            Self::RandomFill(density, seed) => {
                let live = CellSet::try_soup(area, density, seed.unwrap_or_default(), budget)?;
                inside = filled(&inside, live)?;
            }
            Self::AdvanceInside => {
                inside = next(inside)?;
                area = inside.bounds().map_or(area, |new| new.union(area));
            }
            Self::AdvanceOutside => outside = chosen.outside(&next(outside)?, budget)?,
        }
        Ok((outside.try_overlaid(&inside, budget)?, area))
    }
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
            Self::Suitable(new, seed) => {
                let board = board.clone().with_rule_and_states(new.rule, new.states);
                let mut soup = suitable_soup(&board.with_topology(new.topology), seed, budget)?;
                soup.info_mut().name = Some("Random soup".into());
                return Ok(soup);
            }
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
