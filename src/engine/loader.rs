//! Makes engines. This is the only place that knows their types.

use super::cells::CellsEngine;
use super::hashlife::HashLife;
use super::history::Split;
use super::kernel::Kernel;
use super::options::Engine;
use super::stepper::{Learner, Stepper};
use super::tiles::TileEngine;
use crate::grid::{Budget, Progress, StepError, Topology};
use crate::pattern::{CellMap, CellSet, Node};
use crate::rule::{Rule, States};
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

pub(super) struct Loader {
    /// An engine that does not run, kept for the futures that it knows.
    pub(super) idle: Option<Box<dyn Learner>>,
    pub(super) rule: Rule,
    pub(super) states: States,
    pub(super) topology: Topology,
    pub(super) kernel: Kernel,
    pub(super) threads: Threads,
    pub(super) budget: Budget,
}

impl Loader {
    /// The kind of engine that stands in for `wanted` under this rule and on this grid.
    pub(super) fn nearest_to(&self, wanted: Engine) -> Engine {
        match wanted {
            Engine::Cells => Engine::Cells,
            // A quadtree has no edges.
            _ if self.topology.is_bounded() => Engine::Tiles,
            Engine::Auto | Engine::Tiles => Engine::Tiles,
            Engine::Streams if self.states == States::Two => Engine::Streams,
            Engine::Streams | Engine::HashLife => Engine::HashLife,
        }
    }

    /// Whether only `Engine::Cells` knows some of these states.
    pub(super) fn has_colours(&self, cells: &CellMap) -> bool {
        self.states == States::Super && cells.states_needed() == States::Super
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
        let (kernel, threads) = (self.kernel.clone(), self.threads.clone());
        let overdraft = |divisor: usize| match role {
            Role::Leader => budget.overdraft(),
            Role::Challenger => budget.overdraft().max(budget.memory_limit() / divisor),
        };
        Ok(match kind {
            Engine::Cells => Box::new(CellsEngine::new(
                cells,
                self.rule,
                self.states,
                self.topology,
                &budget,
            )?),
            Engine::Tiles | Engine::Auto => {
                let cells = self.split(cells, &budget)?;
                let overdraft = overdraft(TILES_OVERDRAFT_DIVISOR);
                Box::new(TileEngine::new(
                    cells,
                    self.topology,
                    kernel,
                    threads,
                    overdraft,
                    &budget,
                )?)
            }
            Engine::HashLife | Engine::Streams => {
                let mut tree = match self.idle.take().filter(|idle| idle.kind() == kind) {
                    Some(idle) => idle,
                    None => Box::new(HashLife::new(
                        kernel,
                        threads,
                        kind == Engine::Streams,
                        &self.budget,
                    )?),
                };
                tree.set_overdraft(overdraft(TREE_OVERDRAFT_DIVISOR));
                tree.load(self.split(cells, &budget)?, progress)?;
                tree
            }
        })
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
    fn split(&self, cells: &CellMap, budget: &Budget) -> Result<Split, StepError> {
        match self.states {
            States::Two => Ok(cells.live().clone().into()),
            _ => Split::of_history(cells, self.rule, self.topology, budget),
        }
    }
}

/// Whether writing the tree out as tiles would take more than the tree itself.
fn has_many_repeats(cells: &CellSet) -> bool {
    let (blocks, stored_bytes) = cells.count_blocks();
    blocks > FEW_BLOCKS && blocks > (stored_bytes / Node::BLOCK_BYTES) as u128
}
