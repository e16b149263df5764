//! The copies of a part on the board, and the board with them replaced.

use anyhow::{Context, Result, ensure};

use super::edit::{Change, Changed};
use crate::construct::{Copies, Place, find};
use crate::viewer::model::Selection;
use crate::viewer::timeline::Snapshot;
use crate::{Budget, Cell, CellMap, CellSet, Pattern, Rect, StepError};

/// More than anyone steps through.
const MOST_LISTED: usize = 100_000;

/// What is looked for, and what is to take its place.
#[derive(Clone)]
pub struct Wanted {
    /// The part is what the selection takes of this pattern.
    pub source: (Pattern, Selection),
    /// In the frame of the part.
    pub other: Option<CellMap>,
}

pub struct Matches {
    pub count: u128,
    /// In reading order: all of them, or else those nearest to the part.
    pub places: Vec<Place>,
    pub cells: CellSet,
}

pub struct Replacing {
    pub before: Snapshot,
    pub wanted: Wanted,
    /// A new replacement, where it goes on the copy that is nearest to it.
    pub paste: Option<CellMap>,
    /// The copy that is on show.
    pub current: Option<Rect>,
    pub is_for_all: bool,
}

pub struct Replaced {
    pub changed: Changed,
    pub wanted: Wanted,
    pub count: u128,
    /// The copy that the replacement was laid on.
    pub example: Option<Rect>,
}

impl Wanted {
    fn copies_in(&self, scene: &Pattern, budget: &Budget) -> Result<Copies> {
        let (source, selection) = &self.source;
        Ok(find(
            selection.taken(source, budget)?.live(),
            scene,
            budget,
        )?)
    }

    pub fn matches_in(&self, scene: &Pattern, budget: &Budget) -> Result<Matches> {
        let copies = self.copies_in(scene, budget)?;
        let places = places_around(&copies, self.source.1.area.centre(), budget)?;
        Ok(Matches {
            count: copies.count(),
            places,
            cells: copies.cells(budget)?,
        })
    }
}

/// The copies in the largest square around a cell that does not have too many.
fn places_around(copies: &Copies, middle: Cell, budget: &Budget) -> Result<Vec<Place>, StepError> {
    for halvings in 0..u64::BITS {
        let area = Rect::from_corners(middle, middle).grown(u64::MAX >> halvings);
        if let Some(places) = copies.places(area, MOST_LISTED, budget)? {
            return Ok(places);
        }
    }
    Ok(Vec::new())
}

impl Replacing {
    pub fn apply(self, budget: &Budget) -> Result<Replaced> {
        let Self {
            before,
            mut wanted,
            paste,
            current,
            is_for_all,
        } = self;
        let scene = &before.pattern;
        let mut copies = wanted.copies_in(scene, budget)?;
        ensure!(copies.count() > 0, "there is no copy to replace");
        let near = paste
            .as_ref()
            .and_then(CellMap::bounds)
            .or(current)
            .unwrap_or(wanted.source.1.area);
        let distance = |place: &Place| {
            let (there, here) = (place.bounds.centre(), near.centre());
            (
                place.bounds.gap(near),
                there
                    .x
                    .abs_diff(here.x)
                    .saturating_add(there.y.abs_diff(here.y)),
            )
        };
        let example = places_around(&copies, near.centre(), budget)?
            .into_iter()
            .min_by_key(distance);
        let example = example.context("no copy is near enough to show where it goes")?;
        let cells = copies.cells_at(example);
        if paste.is_some() {
            // That copy becomes the part, so that the paste lies in its frame.
            wanted = Wanted {
                source: (Pattern::new(cells.clone()), example.bounds.into()),
                other: paste,
            };
            copies = wanted.copies_in(scene, budget)?;
        }
        if !is_for_all {
            copies = copies.only(&cells, budget)?;
        }
        let other = wanted
            .other
            .as_ref()
            .context("there is nothing to put in their place")?;
        let cells = copies.replaced(scene, other, budget)?;
        ensure!(
            cells.count_outside(scene.topology().area(), budget)? == 0,
            "a replacement would leave the grid"
        );
        let changed = Change::Whole("replacement", cells).apply(&before, budget)?;
        Ok(Replaced {
            changed,
            wanted,
            count: copies.count(),
            example: (!is_for_all).then_some(example.bounds),
        })
    }
}
