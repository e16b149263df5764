//! The selection apart from the board: as it floats, as it is copied, and as a program returns it.

use anyhow::{Result, ensure};

use super::edit::{Change, Changed};
use crate::construct::{Piece, folded, retimed};
use crate::viewer::model::labels::{self, Chosen};
use crate::viewer::model::{Carry, Edited, Lifted, Selection, way};
use crate::viewer::timeline::Snapshot;
use crate::{
    Budget, Cell, CellMap, CellSet, Edges, LimitError, Pattern, Rect, StepError, Topology,
};

/// The selection as it floats after it has been carried. It always starts from the board as it
/// lies, so nothing that it has passed over on the way is touched.
pub fn lift(before: &Snapshot, mut carry: Carry, budget: &Budget) -> Result<Lifted> {
    let (old, grid) = (&before.pattern, before.pattern.topology());
    // Objects go round a torus. A rectangle could not be shown across its edge.
    let goes_round = carry.from.picked.is_some() && grid.edges() == Some(Edges::Wrap);
    let base = carry.base().ok_or(LimitError::Coordinates)?;
    let mut cells = placed(&carry.from.taken(old, budget)?, &carry, budget)?;
    carry.to = base;
    if carry.generations != 0 {
        let is_on_grid = !goes_round && grid.area().encloses(base);
        let alone = old.clone().with_topology(if is_on_grid {
            grid
        } else {
            Topology::UNBOUNDED
        });
        let alone = alone.with_fitting_map(cells.clone());
        cells = retimed(
            &alone,
            carry.generations,
            carry.from.picked.is_some(),
            budget,
        )?;
        carry.to = cells.bounds().unwrap_or(base);
    }
    if goes_round {
        bring_onto(grid, &mut carry)?;
        cells = folded(&cells, grid, budget)?;
    }
    ensure!(
        cells.bounds().is_none_or(|all| grid.area().encloses(all))
            && grid.area().intersection(carry.to).is_some(),
        "the selection would leave the grid"
    );
    let rest = carry.from.outside(old.map(), budget)?;
    let mut pattern = old.clone().with_map(rest.try_overlaid(&cells, budget)?);
    labels::carry(&mut pattern, &carry, old);
    let landed = match &carry.from.picked {
        Some(picked) => Selection::of_pieces(
            landed_pieces(&picked.pieces, &cells, &carry, grid, budget)?,
            &pattern,
            budget,
        )?,
        None => Some(carry.to.into()),
    };
    let edited = Edited::if_changed(before, pattern, budget)?;
    Ok(Lifted {
        carry,
        cells,
        rest,
        landed,
        edited,
    })
}

/// The cells turned and shifted, but not advanced.
fn placed(cells: &CellMap, carry: &Carry, budget: &Budget) -> Result<CellMap, StepError> {
    let (dx, dy) = carry.shift;
    // The distance may be too long for one number, so each plane is moved to its place.
    let moved = |plane: &CellSet| match plane.bounds().map(Rect::top_left) {
        Some(Cell { x, y }) => {
            plane.moved_to(((dx + i128::from(x)) as i64, (dy + i128::from(y)) as i64))
        }
        None => Ok(plane.clone()),
    };
    Ok(cells
        .try_oriented(carry.orientation, budget)?
        .try_each(moved)?)
}

/// Takes it back by as many laps as it has gone round.
fn bring_onto(torus: Topology, carry: &mut Carry) -> Result<(), LimitError> {
    let middle = carry.to.centre();
    let (dx, dy) = way(middle, torus.resolve(middle).unwrap_or(middle));
    carry.to = carry
        .to
        .translated(dx as i64, dy as i64)
        .ok_or(LimitError::Coordinates)?;
    carry.shift = (carry.shift.0 + dx, carry.shift.1 + dy);
    Ok(())
}

fn landed_pieces(
    pieces: &[Piece],
    all: &CellMap,
    carry: &Carry,
    grid: Topology,
    budget: &Budget,
) -> Result<Vec<Piece>, StepError> {
    // Once they have run, or come round an edge, there is no telling which cells are whose.
    if carry.generations != 0 || grid.is_bounded() {
        let subject = pieces[0].subject.filter(|_| pieces.len() == 1);
        return Ok(vec![Piece {
            cells: all.try_occupied(budget)?,
            subject,
        }]);
    }
    let landed = |piece: &Piece| {
        Ok(Piece {
            cells: placed(&piece.cells.clone().into(), carry, budget)?
                .live()
                .clone(),
            ..*piece
        })
    };
    pieces.iter().map(landed).collect()
}

/// The selection as a pattern of its own on the plane, with the labels in it. With no selection,
/// or a rectangle around every cell, it is the whole pattern with all that is said about it.
pub fn part_of(
    whole: &Pattern,
    selection: Option<&Selection>,
    budget: &Budget,
) -> Result<Pattern, StepError> {
    let Some((selection, chosen @ Chosen::Within(..))) =
        selection.map(|it| (it, Chosen::with(it, whole)))
    else {
        return Ok(whole.clone());
    };
    let mut part = whole
        .blank()
        .with_fitting_map(selection.taken(whole, budget)?);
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
        let part = part_of(
            &self.board,
            self.selection.as_ref().map(|it| &it.from),
            budget,
        )?;
        let Some(carry) = self
            .selection
            .clone()
            .filter(|it| *it != Carry::of(it.from.clone()))
        else {
            return Ok(part);
        };
        let Lifted {
            carry,
            cells,
            landed,
            ..
        } = lift(&Snapshot::measure(self.board.clone()), carry, budget)?;
        let floating = self.board.clone().with_fitting_map(cells.clone());
        let cells = landed.map_or(Ok(cells), |landed| landed.taken(&floating, budget))?;
        let mut part = part.with_fitting_map(cells);
        labels::place(
            &mut part.info_mut().comments,
            Chosen::All,
            carry.orientation,
            carry.shift_of_labels(),
        );
        Ok(part)
    }
}

/// The board with what `rework` makes of the selected cells. It gets them with their top-left corner at
/// (0, 0), and its result lies in the same frame.
pub fn reworked(
    before: &Snapshot,
    selection: &Selection,
    budget: &Budget,
    rework: impl FnOnce(&Pattern) -> Result<Pattern>,
) -> Result<Changed> {
    let old = &before.pattern;
    let cells = selection.taken(old, budget)?;
    let Cell { x, y } = cells.bounds().unwrap_or(selection.area).top_left();
    let given = old.blank().with_fitting_map(cells.translated(-x, -y)?);
    let made = old.adapted(rework(&given)?.map(), budget)?;
    let made = folded(&made.translated(x, y)?, old.topology(), budget)?;
    ensure!(
        made.count_outside(old.topology().area(), budget)? == 0,
        "its result would leave the grid"
    );
    let cells = selection
        .outside(old.map(), budget)?
        .try_overlaid(&made, budget)?;
    let changed = Change::Whole("program", cells).apply(before, budget)?;
    Ok(Changed {
        selection: made.bounds().filter(|_| selection.picked.is_none()),
        ..changed
    })
}
