//! The walls of a History or Super pattern, which are all that its states add to the rule.
//!
//! No cell is born on a wall, and a live cell beside one dies. The envelope, marks and colours
//! change nothing that lives, so analysis drops them.

use crate::grid::{Budget, Cell, Topology};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::rule::{Binary, State, States};

/// At least one wall.
#[derive(Debug)]
pub(crate) struct Walls {
    pub(crate) cells: CellSet,
    /// Where a cell's neighbours are under the rule.
    neighbours: Vec<(i64, i64)>,
    topology: Topology,
}

impl Walls {
    pub(crate) fn of(pattern: &Pattern, rule: Binary) -> Option<Self> {
        let cells = walls_of(pattern);
        (!cells.is_empty()).then(|| Self {
            cells,
            neighbours: rule.neighbour_offsets(),
            topology: pattern.topology(),
        })
    }

    /// Whether they keep a cell from being alive in the next generation.
    pub(crate) fn forbid(&self, cell: Cell, is_alive: bool) -> bool {
        if !is_alive {
            return self.cells.contains(cell);
        }
        (self.neighbours.iter())
            .filter_map(|&(dx, dy)| self.topology.resolve(cell.offset(dx, dy)))
            .any(|near| self.cells.contains(near))
    }
}

pub(crate) fn walls_of(pattern: &Pattern) -> CellSet {
    match pattern.map().is_plain() || pattern.states().are_many() {
        true => CellSet::new(),
        false => pattern.map().cells_in(State::WALL),
    }
}

/// These live cells among these walls, under the rule, on the grid and at the generation of `like`.
pub(crate) fn with_walls(like: &Pattern, live: CellSet, walls: &CellSet) -> Pattern {
    let plain = like.clone().with_cells(live).with_states(States::Two);
    if walls.is_empty() {
        return plain;
    }
    // State 6 has the second bit and the third.
    let planes = [plain.cells().clone(), walls.clone(), walls.clone()];
    (plain.with_states(States::History)).with_fitting_map(CellMap::from_planes(planes))
}

/// The scene with other live cells, and with its walls but no other states. Under a rule of many
/// states they are some of its own cells, and keep their states.
pub(crate) fn among_walls(scene: &Pattern, live: CellSet) -> Pattern {
    if scene.states().are_many() {
        let own = |budget: &Budget| {
            scene
                .map()
                .try_each(|set| set.try_intersection(&live, budget))
        };
        return scene.clone().with_fitting_map(Budget::without_limit(own));
    }
    with_walls(scene, live, &walls_of(scene))
}

/// The pattern with only what decides its future: the live cells and the walls.
pub(crate) fn essentials(pattern: &Pattern) -> Pattern {
    among_walls(pattern, pattern.cells().clone())
}
