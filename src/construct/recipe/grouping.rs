//! Which pieces of a sheet may be one step.
//!
//! The sheet is run, and pieces that come to touch are taken together. That finds a glider that starts far
//! from its target. It misses an object that a step leaves untouched, and is misled where one step runs into
//! the next, so pieces are also grouped by their distances. Every group is only a guess.

use std::collections::BTreeSet;

use super::linkage::linkage;
use crate::analysis::{Physics, Shape};
use crate::grid::{Budget, Cell, Rect, StepError};

/// The run ends when nothing has met for this long and no glider is on its way, or when so many cells have
/// been stepped.
const QUIET_TIME: u32 = 300;
const MOST_WORK: usize = 6_000_000;
/// What is further apart is not grouped by distance.
const WIDEST_GAP: u64 = 24;
const MOST_BYSTANDERS: usize = 4;

/// Pieces that have touched.
struct Crowd {
    members: Vec<usize>,
    cells: Shape,
    /// Around its cells, or where they last were.
    area: Rect,
    is_still: bool,
}

/// Each is a list of places, in order.
pub(super) struct Groups {
    /// Those that the run ended with.
    pub(super) whole: BTreeSet<Vec<usize>>,
    pub(super) others: BTreeSet<Vec<usize>>,
}

impl Crowd {
    fn touches(&self, other: &Self) -> bool {
        let near = |crowd: &Self, area: Rect| {
            Shape::from_iter(
                crowd
                    .cells
                    .iter()
                    .copied()
                    .filter(|&it| area.grown(2).contains(it)),
            )
        };
        self.area.gap(other.area) <= 2 && near(self, other.area).touches(&near(other, self.area))
    }
}

/// The first so many pieces are gliders.
pub(super) fn groups(
    pieces: &[Vec<Cell>],
    gliders: usize,
    physics: &Physics,
    budget: &Budget,
) -> Result<Groups, StepError> {
    let areas = Vec::from_iter(
        pieces
            .iter()
            .filter_map(|piece| Rect::around(piece.iter().copied())),
    );
    let mut others = BTreeSet::from_iter(linkage(&areas, WIDEST_GAP));
    let crowds = run(pieces, &areas, gliders, &mut others, physics, budget)?;
    let site = |crowd: &Crowd| {
        let standing = crowd.members.iter().filter(|&&place| place >= gliders);
        standing
            .map(|&place| areas[place])
            .fold(crowd.area, Rect::union)
    };
    let sites = Vec::from_iter(crowds.iter().map(site));
    let members = |places: &[usize]| {
        Vec::from_iter(BTreeSet::from_iter(
            places
                .iter()
                .flat_map(|&place| crowds[place].members.iter().copied()),
        ))
    };
    others.extend(
        linkage(&sites, WIDEST_GAP)
            .iter()
            .map(|places| members(places)),
    );
    for own in (0..crowds.len()).filter(|&own| crowds[own].members[0] < gliders) {
        let mut near = Vec::from_iter(
            (0..crowds.len()).filter(|&other| sites[own].gap(sites[other]) <= WIDEST_GAP),
        );
        near.sort_by_key(|&other| (other != own, sites[own].gap(sites[other])));
        others
            .extend((2..=near.len().min(1 + MOST_BYSTANDERS)).map(|count| members(&near[..count])));
    }
    let has_glider = |group: &Vec<usize>| group.len() > 1 && group[0] < gliders;
    let whole = BTreeSet::from_iter(
        crowds
            .into_iter()
            .map(|crowd| crowd.members)
            .filter(has_glider),
    );
    others.retain(|group| has_glider(group) && !whole.contains(group));
    Ok(Groups { whole, others })
}

/// The crowds at the end. Each crowd that is swallowed on the way is added to `earlier`.
fn run(
    pieces: &[Vec<Cell>],
    areas: &[Rect],
    gliders: usize,
    earlier: &mut BTreeSet<Vec<usize>>,
    physics: &Physics,
    budget: &Budget,
) -> Result<Vec<Crowd>, StepError> {
    let sheet = areas
        .iter()
        .copied()
        .reduce(Rect::union)
        .unwrap_or(Rect::PLANE)
        .grown(2 * WIDEST_GAP);
    let alone = |(place, (piece, &area)): (usize, (&Vec<Cell>, &Rect))| Crowd {
        members: vec![place],
        cells: piece.iter().copied().collect(),
        area,
        is_still: false,
    };
    let mut crowds = Vec::from_iter(pieces.iter().zip(areas).enumerate().map(alone));
    let is_on_its_way = |crowd: &Crowd| crowd.members.len() == 1 && crowd.members[0] < gliders;
    let (mut quiet, mut work) = (0, 0);
    while work < MOST_WORK && (quiet < QUIET_TIME || crowds.iter().any(is_on_its_way)) {
        budget.yield_point()?;
        (quiet, work) = (quiet + 1, work + crowds.len());
        crowds.sort_by_key(|crowd| crowd.area.left());
        let mut place = 0;
        while let Some(crowd) = crowds.get(place) {
            let mut near = (place + 1..crowds.len())
                .take_while(|&other| crowds[other].area.left() <= crowd.area.right() + 2);
            let is_met =
                |other: &Crowd| !(crowd.is_still && other.is_still) && crowd.touches(other);
            let Some(other) = near.find(|&other| is_met(&crowds[other])) else {
                place += 1;
                continue;
            };
            let (other, crowd) = (crowds.remove(other), &mut crowds[place]);
            earlier.extend([crowd.members.clone(), other.members.clone()]);
            crowd.members.extend(other.members);
            crowd.members.sort_unstable();
            (crowd.cells, crowd.area) = (
                crowd.cells.union(&other.cells),
                crowd.area.union(other.area),
            );
            (crowd.is_still, quiet) = (false, 0);
        }
        for crowd in crowds.iter_mut().filter(|crowd| !crowd.is_still) {
            let next = physics.step(&crowd.cells);
            (crowd.is_still, work) = (next == crowd.cells, work + next.len());
            (crowd.area, crowd.cells) = (next.bounds().unwrap_or(crowd.area), next);
        }
        crowds.retain(|crowd| !is_on_its_way(crowd) || sheet.encloses(crowd.area));
    }
    Ok(crowds)
}
