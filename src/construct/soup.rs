//! A soup that suits a rule. A few recipes are tried on a small torus, and the one is taken that is
//! still the busiest a while later.

use crate::engine::{Engine, Options};
use crate::grid::{Budget, Edges, Rect, StepError, Topology};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::rule::{RuleFamily, State};
use crate::universe::Universe;

const DENSITIES: [f64; 4] = [0.35, 0.5, 0.2, 0.6];
const TRIAL_GENERATIONS: u64 = 24;
/// A recipe must be this many tenths as busy as an earlier one, to take its place.
const MARGIN_IN_TENTHS: u128 = 15;
/// The largest side of a grid that is filled.
const LARGEST_FILLED: u64 = 1024;

#[derive(Clone, Copy)]
struct Recipe {
    density: f64,
    /// Whether the cells are in the highest state with a few in the others, as wires with signals
    /// are. Otherwise all are in state 1.
    is_mixed: bool,
}

impl Recipe {
    fn on(
        self,
        board: &Pattern,
        area: Rect,
        seed: u64,
        budget: &Budget,
    ) -> Result<Pattern, StepError> {
        let cells = CellSet::try_soup(area, self.density, seed, budget)?;
        if !self.is_mixed {
            return Ok(board.clone().with_cells(cells));
        }
        let highest = board.states().highest().number();
        let mut map = CellMap::new().try_with_state(&cells, highest.into(), budget)?;
        for state in 1..highest {
            let few = CellSet::try_soup(
                area,
                0.1 / f64::from(highest),
                seed.wrapping_add(state.into()),
                budget,
            )?;
            map = map.try_with_state(&few, State::from(state), budget)?;
        }
        Ok(board.clone().with_fitting_map(map))
    }

    /// The cells that change in two generations, once the soup has run for a while.
    fn bustle(self, board: &Pattern, budget: &Budget) -> Result<u128, StepError> {
        let side = (12 * board.rule().reach()).clamp(48, LARGEST_FILLED);
        let torus = Topology::bounded(side, side, Edges::Wrap).unwrap_or_default();
        let soup = self.on(&board.blank().with_topology(torus), torus.area(), 1, budget)?;
        let options = Options::new().with_engine(Engine::Tiles).with_threads(1);
        let mut universe = Universe::with_budget(&soup, options, budget);
        universe.step(TRIAL_GENERATIONS)?;
        let before = universe.map();
        universe.step(2)?;
        Ok(before.planes()[0]
            .try_symmetric_difference(universe.map().planes()[0], budget)?
            .population())
    }
}

/// A soup under the rule and on the grid of an empty board.
pub fn suitable_soup(board: &Pattern, seed: u64, budget: &Budget) -> Result<Pattern, StepError> {
    let may_be_mixed = board.rule().family() == RuleFamily::RuleTable && board.states().are_many();
    let mut best: Option<(Recipe, u128)> = None;
    for is_mixed in [false, true]
        .into_iter()
        .filter(|&is_mixed| may_be_mixed || !is_mixed)
    {
        for density in DENSITIES {
            let recipe = Recipe { density, is_mixed };
            let bustle = recipe.bustle(board, budget)?;
            if best.is_none_or(|(_, most)| 10 * bustle > MARGIN_IN_TENTHS * most) {
                best = Some((recipe, bustle));
            }
        }
    }
    let usual = (24 * board.rule().reach()).clamp(128, LARGEST_FILLED);
    let side = |grid: Option<u64>| grid.filter(|&side| side <= LARGEST_FILLED).unwrap_or(usual);
    let (width, height) = (
        side(board.topology().width()),
        side(board.topology().height()),
    );
    let area = Topology::bounded(width, height, Edges::Dead)
        .unwrap_or_default()
        .area();
    let (recipe, _) = best.expect("there are recipes");
    recipe.on(board, area, seed, budget)
}
