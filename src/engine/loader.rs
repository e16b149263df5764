//! Makes engines. This is the only place that knows their types.

use super::cells::CellsEngine;
use super::cells_of_any_rule::{AnyCellsEngine, StateRule};
use super::hashlife::{HashLife, Logic, ManyStates};
use super::history::Split;
use super::kernel::{InstructionSet, Kernel};
use super::options::Engine;
use super::sheet::{BitTiling, ByteTiling, Sheet, Tiling};
use super::stepper::{Learner, Stepper};
use super::tiles::TileEngine;
use crate::grid::{Budget, LimitError, Progress, StepError, Topology};
use crate::pattern::{CellMap, CellSet, Node, Pattern};
use crate::rule::{Binary, Law, Near, Rule, States};
use crate::sys::Threads;

/// The memory limit is divided by these, for what a challenger may have though the pool is empty.
/// The leader may have filled it, which is when a trial matters most.
const TREE_OVERDRAFT_DIVISOR: usize = 4;
const TILES_OVERDRAFT_DIVISOR: usize = 16;

/// Fewer blocks than this load into tiles at once, however they repeat.
const FEW_BLOCKS: u128 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Leader,
    Challenger,
}

/// How the fast engines hold the cells.
#[derive(Clone)]
enum Way {
    Bits(Binary, Kernel),
    States(StateRule),
}

pub(super) struct Loader {
    /// An engine that does not run, kept for the futures that it knows.
    pub(super) idle: Option<Box<dyn Learner>>,
    rule: Rule,
    states: States,
    topology: Topology,
    way: Way,
    instructions: InstructionSet,
    pub(super) threads: Threads,
    pub(super) budget: Budget,
}

impl Way {
    fn of(law: Law, instructions: InstructionSet) -> Self {
        match law {
            Law::Binary(rule) => Self::Bits(rule, Kernel::new(rule, instructions)),
            Law::Near(rule) => Self::States(StateRule::Near(rule)),
            Law::Larger(rule) => Self::States(StateRule::Larger(rule)),
        }
    }
}

impl Loader {
    /// A loader for the pattern's rule, states and grid.
    pub(super) fn new(
        like: &Pattern,
        instructions: InstructionSet,
        threads: Threads,
        budget: &Budget,
    ) -> Self {
        Self {
            idle: None,
            rule: like.rule(),
            states: like.states(),
            topology: like.topology(),
            way: Way::of(like.rule().law(), instructions),
            instructions,
            threads,
            budget: budget.clone(),
        }
    }

    /// Whether a quadtree can run the pattern. It has no edges, and its signals go a cell at a time.
    pub(super) fn has_trees(&self) -> bool {
        !self.topology.is_bounded() && !matches!(self.rule.law(), Law::Larger(_))
    }

    /// The kind of engine that stands in for `wanted` under this rule and on this grid.
    pub(super) fn nearest_to(&self, wanted: Engine) -> Engine {
        let is_plain = matches!(self.rule.law(), Law::Binary(_)) && self.states == States::Two;
        match wanted {
            Engine::Cells => Engine::Cells,
            _ if !self.has_trees() => Engine::Tiles,
            Engine::Auto | Engine::Tiles => Engine::Tiles,
            Engine::Streams if is_plain => Engine::Streams,
            Engine::Streams | Engine::HashLife => Engine::HashLife,
        }
    }

    /// Call before loading new cells. Super runs as History does, unless they have its colours.
    pub(super) fn prepare_for(&mut self, cells: &CellMap) -> Result<(), LimitError> {
        self.rule.check_grid(self.topology)?;
        let law = match self.rule.law() {
            Law::Binary(rule)
                if self.states == States::Super && cells.states_needed() == States::Super =>
            {
                Law::Near(Near::Super(rule, rule.neighbour_mask()))
            }
            law => law,
        };
        if matches!(law, Law::Binary(_)) != matches!(self.way, Way::Bits(..)) {
            (self.way, self.idle) = (Way::of(law, self.instructions), None);
        }
        Ok(())
    }

    /// The kinds of engine for `auto` to load these cells into, the likelier first.
    pub(super) fn choices(&self, last: Engine, cells: &CellMap) -> [Engine; 2] {
        match last {
            Engine::HashLife | Engine::Streams => [last, Engine::Tiles],
            _ if has_many_repeats(cells.live()) => [Engine::HashLife, Engine::Tiles],
            _ => [Engine::Tiles, Engine::HashLife],
        }
    }

    /// An engine with these cells. It is the idle one if that is of the kind; a failure frees it.
    pub(super) fn load(
        &mut self,
        kind: Engine,
        role: Role,
        cells: &CellMap,
        progress: &Progress,
    ) -> Result<Box<dyn Stepper>, StepError> {
        let budget = self.budget.with_progress(progress);
        let overdraft = |divisor: usize| match role {
            Role::Leader => budget.overdraft(),
            Role::Challenger => budget.overdraft().max(budget.memory_limit() / divisor),
        };
        match kind {
            Engine::Cells => self.load_plainly(cells, &budget),
            Engine::Tiles | Engine::Auto => {
                self.load_tiles(cells, overdraft(TILES_OVERDRAFT_DIVISOR), &budget)
            }
            Engine::HashLife | Engine::Streams => {
                let mut tree = match self.idle.take().filter(|idle| idle.kind() == kind) {
                    Some(idle) => idle,
                    None => self.new_tree(kind)?,
                };
                tree.set_overdraft(overdraft(TREE_OVERDRAFT_DIVISOR));
                match self.way {
                    Way::Bits(rule, _) => tree.load(self.split(cells, rule, &budget)?, progress)?,
                    Way::States(_) => tree.load_states(cells, progress)?,
                }
                Ok(tree)
            }
        }
    }

    fn load_plainly(
        &self,
        cells: &CellMap,
        budget: &Budget,
    ) -> Result<Box<dyn Stepper>, StepError> {
        let rule = match self.rule.law() {
            Law::Binary(rule) => {
                return Ok(Box::new(CellsEngine::new(
                    cells,
                    rule,
                    self.states,
                    self.topology,
                    budget,
                )?));
            }
            Law::Near(rule) => StateRule::Near(rule),
            Law::Larger(rule) => StateRule::Larger(rule),
        };
        Ok(Box::new(AnyCellsEngine::new(
            cells,
            rule,
            self.topology,
            budget,
        )?))
    }

    fn load_tiles(
        &self,
        cells: &CellMap,
        overdraft: usize,
        budget: &Budget,
    ) -> Result<Box<dyn Stepper>, StepError> {
        let (grid, threads) = (self.topology, self.threads.clone());
        let tiling: Box<dyn Tiling> = match self.way {
            Way::Bits(rule, ref kernel) => {
                let cells = self.split(cells, rule, budget)?;
                let engine = TileEngine::new(
                    cells,
                    grid,
                    (rule, kernel.clone()),
                    threads,
                    overdraft,
                    budget,
                );
                return Ok(Box::new(engine?));
            }
            Way::States(StateRule::Near(rule))
                if let Some(bits) = BitTiling::new(rule, self.instructions) =>
            {
                Box::new(bits)
            }
            Way::States(rule) => Box::new(ByteTiling::new(rule, grid, self.instructions)),
        };
        Ok(Box::new(Sheet::new(
            (cells, grid),
            tiling,
            threads,
            overdraft,
            budget,
        )?))
    }

    fn new_tree(&self, kind: Engine) -> Result<Box<dyn Learner>, LimitError> {
        let logic = match self.way {
            Way::Bits(_, ref kernel) => Logic::Bits(kernel.clone()),
            Way::States(all @ StateRule::Near(rule)) => {
                Logic::Bytes(ManyStates::new(rule, all.states(), self.instructions))
            }
            Way::States(StateRule::Larger(_)) => unreachable!("tiles stand in for a tree"),
        };
        let has_layers = kind == Engine::Streams;
        Ok(Box::new(HashLife::new(
            logic,
            self.threads.clone(),
            has_layers,
            &self.budget,
        )?))
    }

    /// Takes an engine that is not to run any more. What it has learnt is kept for its next load.
    pub(super) fn retire(&mut self, engine: Box<dyn Stepper>) {
        if let Some(mut learner) = engine.into_learner() {
            learner.set_overdraft(self.budget.overdraft());
            self.idle = Some(learner);
        }
    }

    /// Returns whether there was one.
    pub(super) fn free_idle(&mut self) -> bool {
        self.idle.take().is_some()
    }

    /// The cells as the fast engines take them.
    fn split(&self, cells: &CellMap, rule: Binary, budget: &Budget) -> Result<Split, StepError> {
        match self.states {
            States::Two => Ok(cells.live().clone().into()),
            _ => Split::of_history(cells, rule, self.topology, budget),
        }
    }
}

/// Whether writing the tree out as tiles would take more than the tree itself.
fn has_many_repeats(cells: &CellSet) -> bool {
    let (blocks, stored_bytes) = cells.count_blocks();
    blocks > FEW_BLOCKS && blocks > (stored_bytes / Node::BLOCK_BYTES) as u128
}
