//! Patterns: sets of live cells, and what a file says about them.

mod builder;
mod cell_map;
mod cell_set;
mod combine;
mod frame;
#[cfg(feature = "viewer")]
mod garbage;
mod info;
mod local;
mod memory;
mod nodes;
mod orientation;
mod overlay;
mod placement;
mod quad;
pub(crate) mod script;
mod soup;
mod spots;
mod stack;
mod tree;

pub(crate) use builder::CellSetBuilder;
pub use cell_map::CellMap;
pub(crate) use cell_map::PLANES;
pub use cell_set::CellSet;
pub(crate) use frame::Frame;
#[cfg(feature = "viewer")]
pub(crate) use garbage::{Garbage, deferring_frees};
pub use info::Info;
pub(crate) use local::Patch;
pub(crate) use nodes::NodeMaker;
pub use orientation::Orientation;
pub use placement::Placement;
pub(crate) use quad::{Quad, QuadId};
pub(crate) use spots::{Spot, columns_of};
pub(crate) use stack::{Quads, Stack};
pub(crate) use tree::{BLOCK_LEVEL, BLOCK_SIDE, Block, MOST_LISTED, Node, Tree};

use crate::grid::{Budget, LimitError, Topology};
use crate::rule::{Rule, States};

/// Live cells together with their rule, grid, generation and description: what a file holds.
///
/// It is cheap to clone, however many cells it has. All its cells lie on its grid.
///
/// ```
/// use sparselife::{CellSet, Pattern};
///
/// let blinker = Pattern::new(CellSet::from_cells([(0, 0), (1, 0), (2, 0)])?).with_generation(12);
/// assert_eq!(blinker.cells().population(), 3);
/// assert_eq!(blinker.rule_string(), "B3/S23");
/// # Ok::<(), sparselife::LimitError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    map: CellMap,
    rule: Rule,
    states: States,
    topology: Topology,
    generation: u64,
    info: std::sync::Arc<Info>,
}

impl Pattern {
    /// These cells at generation 0 of Life on the unbounded plane.
    pub fn new(cells: CellSet) -> Self {
        Self {
            map: cells.into(),
            ..Self::default()
        }
    }

    /// The live cells. Under a rule of [many states](States::Many) they are all that are not in state 0.
    pub fn cells(&self) -> &CellSet {
        self.map.live()
    }

    /// The state of every cell, alive or not.
    pub fn map(&self) -> &CellMap {
        &self.map
    }

    /// The states that its cells may have.
    pub fn states(&self) -> States {
        self.states
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The grid that it lies on.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The generation that the cells belong to.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The name, author and comments.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The name, author and comments, to change them.
    pub fn info_mut(&mut self) -> &mut Info {
        std::sync::Arc::make_mut(&mut self.info)
    }

    /// The rule with its states and any bounded grid, as files hold it: `B3/S23:T30,20` or
    /// `LifeHistory`.
    pub fn rule_string(&self) -> String {
        let rule = self.rule.spelled_with(self.states);
        if self.topology.is_bounded() {
            format!("{rule}:{}", self.topology)
        } else {
            rule
        }
    }

    /// Whether the other has the same rule, states and grid.
    pub(crate) fn runs_like(&self, other: &Self) -> bool {
        (self.rule, self.states, self.topology) == (other.rule, other.states, other.topology)
    }

    /// Whether it is two-state Life on the unbounded plane, which a file need not say.
    pub(crate) fn has_default_rule(&self) -> bool {
        self.runs_like(&Self::default())
    }

    /// The pattern with these live cells and nothing else: no envelope, marks or walls. Those off
    /// its grid are left out.
    #[must_use]
    pub fn with_cells(self, cells: CellSet) -> Self {
        self.with_fitting_map(cells.into())
    }

    /// The pattern with other cells in any states. Those off its grid are left out. If a two-state
    /// rule lacks some of the states, it becomes a History or Super rule. A cell in a state that is
    /// still lacking becomes 1 if it was alive.
    #[must_use]
    pub fn with_map(mut self, map: CellMap) -> Self {
        if self.rule.is_like_life() && self.states < States::Super && !map.are_all_alive() {
            self.states = self.states.max(map.states_needed());
        }
        let map = Budget::without_limit(|budget| map.try_reduced(self.states, budget));
        self.with_fitting_map(map)
    }

    /// As `with_map`, for states that the pattern is known to have.
    pub(crate) fn with_fitting_map(self, map: CellMap) -> Self {
        let map = Budget::without_limit(|budget| map.try_counted_as(self.states, budget));
        Self {
            map: map.inside(self.topology.area()),
            ..self
        }
    }

    /// An empty pattern under this one's rule and states, at generation 0 of the unbounded plane.
    /// Where odd generations run otherwise, it is 1 if this one's is odd.
    pub(crate) fn blank(&self) -> Self {
        Self {
            rule: self.rule,
            states: self.states,
            generation: self.turn(),
            ..Self::default()
        }
    }

    /// Cells from elsewhere, in states that can be put into this pattern.
    #[cfg(feature = "viewer")]
    pub(crate) fn adapted(
        &self,
        map: &CellMap,
        budget: &Budget,
    ) -> Result<CellMap, crate::grid::StepError> {
        match self.rule.is_like_life() && !map.are_all_alive() {
            // History or Super is switched on for them.
            true => Ok(map.clone()),
            false => map.try_reduced(self.states, budget),
        }
    }

    /// 1 in an odd generation of a rule that has a table for those, and otherwise 0.
    pub(crate) fn turn(&self) -> u64 {
        self.generation % 2 * u64::from(self.rule.is_strobing())
    }

    /// The pattern with more states or fewer. The same cells stay alive. [`States::Two`] keeps
    /// nothing else, and [`States::History`] makes Super's colours plain cells and envelope. Only a
    /// two-state rule on the 3×3 block has this choice; any other keeps its own states.
    ///
    /// ```
    /// use sparselife::{CellSet, Pattern, State, States, Universe};
    ///
    /// let blinker = Pattern::new(CellSet::from_cells([(0, 0), (1, 0), (2, 0)])?);
    /// let mut universe = Universe::new(&blinker.with_states(States::History));
    /// universe.step(1)?;
    /// assert_eq!(universe.map().state((0, 0)), State::ENVELOPE);
    /// assert_eq!(universe.population(), 3);
    /// # Ok::<(), sparselife::StepError>(())
    /// ```
    #[must_use]
    pub fn with_states(self, states: States) -> Self {
        let rule = self.rule;
        self.with_rule_and_states(rule, states)
    }

    /// As `with_rule` and `with_states` at once, so that no state is lost on the way.
    pub(crate) fn with_rule_and_states(mut self, rule: Rule, states: States) -> Self {
        let wanted = if states.are_many() {
            States::Two
        } else {
            states
        };
        let states = rule.own_states().unwrap_or(wanted);
        if states < self.states || states.are_many() && states != self.states {
            self.map = Budget::without_limit(|budget| self.map.try_reduced(states, budget));
        }
        Self {
            rule,
            states,
            ..self
        }
    }

    /// The pattern on another grid, with its cells and labels moved right and down first.
    pub(crate) fn moved_onto(
        mut self,
        topology: Topology,
        (dx, dy): (i64, i64),
    ) -> Result<Self, LimitError> {
        self.map = self.map.translated(dx, dy)?;
        if (dx, dy) != (0, 0) {
            self.info_mut().move_labels(dx.into(), dy.into());
        }
        Ok(self.with_topology(topology))
    }

    /// The pattern with the name, author and comments of another, which it shares.
    #[cfg(feature = "viewer")]
    pub(crate) fn with_info_of(self, other: &Self) -> Self {
        let info = other.info.clone();
        Self { info, ..self }
    }

    /// The pattern under another rule. Cells keep their states. One whose state the rule lacks
    /// becomes 1 if it was alive, and otherwise 0.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let states = self.states;
        self.with_rule_and_states(rule, states)
    }

    /// The pattern on another grid. Cells stay where they are and those off the grid are left
    /// out; `cells().outside(topology.area())` tells which beforehand.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self {
            map: self.map.inside(topology.area()),
            topology,
            ..self
        }
    }

    /// The same cells, counted as another generation.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }
}
