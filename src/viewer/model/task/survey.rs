//! Looks over the whole scene: counts its objects, and finds the ships beyond the view.

use anyhow::{Result, ensure};

use super::tools::Tools;
use crate::analysis::{Census, Object, Tally, among_walls};
use crate::viewer::model::Selection;
use crate::words::{self, name_of};
use crate::{CellSet, Pattern, Rect};

/// More cells than this take too long for a count that is meant to keep up.
const MOST_CELLS_COUNTED: u128 = 500_000;
const MOST_SHIPS: usize = 1000;
/// With more cells than this out of view, the search may not have seen them all.
const MOST_CELLS_SEARCHED: u128 = 60_000;
/// Ships share a marker if their bearings differ by fewer degrees than this, which is more for
/// those that fly the same way.
const SPREAD: f64 = 14.0;
const SPREAD_OF_A_STREAM: f64 = 40.0;
/// A flock keeps this many ships, in case the nearest are hit or come into view.
const SHIPS_KEPT: usize = 8;

/// The most dots across the picture of an object.
pub const PORTRAIT_SIDE: u64 = 22;

/// How closely a count looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    /// Quickly enough to keep up with a run. Objects of long period may be missed.
    Quick,
    /// As the `census` command does.
    Full,
}

pub struct Count {
    pub depth: Depth,
    pub census: Census,
    /// One for each tally.
    pub rows: Vec<Row>,
    pub is_of_selection: bool,
}

pub struct Row {
    pub name: String,
    pub count: usize,
    /// The library that the name is from, unless that is the presets.
    pub source: Option<String>,
    /// One of the objects, shrunk if need be, with its top-left corner at (0, 0).
    pub portrait: CellSet,
}

pub fn count(
    scene: &Pattern,
    selection: Option<Selection>,
    depth: Depth,
    tools: &Tools,
) -> Result<Count> {
    let cells = Selection::live_cells(selection.as_ref(), scene, &tools.budget)?;
    ensure!(
        cells.population() <= MOST_CELLS_COUNTED,
        "{} are too many. Select a part",
        words::cells(cells.population())
    );
    let part = among_walls(scene, cells);
    let census = match depth {
        Depth::Quick => tools.analyser().quick_census(&part)?,
        Depth::Full => tools.analyser().census(&part)?,
    };
    let row = |tally: &Tally| {
        let name = tools.names.of(&tally.species());
        Row {
            name: name_of(&tally.species(), &tools.names),
            count: tally.objects().len(),
            source: name
                .filter(|name| !name.is_built_in())
                .map(|name| name.source),
            portrait: portrait(&tally.objects()[0]).unwrap_or_default(),
        }
    };
    Ok(Count {
        depth,
        rows: census.tallies().iter().map(row).collect(),
        census,
        is_of_selection: selection.is_some(),
    })
}

fn portrait(object: &Object) -> Option<CellSet> {
    let cells = object.unfolded_cells().moved_to((0, 0)).ok()?;
    let bounds = cells.bounds()?;
    let cells_per_dot = bounds.width().max(bounds.height()).div_ceil(PORTRAIT_SIDE) as i64;
    CellSet::from_cells(
        cells
            .iter()
            .map(|cell| (cell.x / cells_per_dot, cell.y / cells_per_dot)),
    )
    .ok()
}

/// Ships that lie the same way from the view.
#[derive(Default)]
pub struct Flock {
    bearing: f64,
    /// With their names.
    pub nearest: Vec<(Object, String)>,
    pub count: usize,
    /// Whether there may be more ships than were counted.
    pub is_partial: bool,
}

pub fn is_too_large_to_search(scene: &Pattern, view: Rect) -> bool {
    scene.cells().outside(view).population() > MOST_CELLS_SEARCHED
}

pub fn flocks(scene: &Pattern, view: Rect, tools: &Tools) -> Result<Vec<Flock>> {
    let ships = tools.analyser().ships_near(scene, view, MOST_SHIPS)?;
    let is_partial = ships.len() == MOST_SHIPS || is_too_large_to_search(scene, view);
    let mut flocks: Vec<Flock> = Vec::new();
    for ship in ships {
        let (from, to) = (view.centre(), ship.bounds().centre());
        let along = |from: i64, to: i64| (i128::from(to) - i128::from(from)) as f64;
        let bearing = along(from.y, to.y).atan2(along(from.x, to.x)).to_degrees();
        let is_near = |flock: &Flock| {
            let is_stream = flock.nearest[0].0.velocity() == ship.velocity();
            let apart = ((flock.bearing - bearing + 180.0).rem_euclid(360.0) - 180.0).abs();
            apart < SPREAD || is_stream && apart < SPREAD_OF_A_STREAM
        };
        let flock = match flocks.iter().position(is_near) {
            Some(place) => &mut flocks[place],
            None => flocks.push_mut(Flock {
                bearing,
                is_partial,
                ..Flock::default()
            }),
        };
        flock.count += 1;
        if flock.nearest.len() < SHIPS_KEPT {
            let name = name_of(&ship.species(), &tools.names);
            flock.nearest.push((ship, name));
        }
    }
    Ok(flocks)
}
