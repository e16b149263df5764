//! Patterns: sets of live cells, and what a file says about them.

mod builder;
mod cell_set;
mod combine;
mod frame;
#[cfg(feature = "viewer")]
mod garbage;
mod memory;
mod nodes;
mod orientation;
mod quad;
mod soup;
mod spots;
mod tree;

pub(crate) use builder::CellSetBuilder;
pub use cell_set::CellSet;
pub(crate) use frame::Frame;
#[cfg(feature = "viewer")]
pub(crate) use garbage::{Garbage, deferring_frees};
pub(crate) use nodes::NodeMaker;
pub use orientation::Orientation;
pub(crate) use quad::{Quad, QuadId};
pub(crate) use spots::{Spot, columns_of};
pub(crate) use tree::{BLOCK_LEVEL, BLOCK_SIDE, Block, MOST_LISTED, Node, Tree};

use crate::grid::Topology;
use crate::rule::Rule;

/// What people have written about a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Free text, one line each.
    pub comments: Vec<String>,
}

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
    cells: CellSet,
    rule: Rule,
    topology: Topology,
    generation: u64,
    info: std::sync::Arc<Info>,
}

impl Pattern {
    /// These cells at generation 0 of Life on the unbounded plane.
    pub fn new(cells: CellSet) -> Self {
        Self {
            cells,
            ..Self::default()
        }
    }

    /// The live cells.
    pub fn cells(&self) -> &CellSet {
        &self.cells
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

    /// The rule with the suffix of a bounded grid, as files hold it: `B3/S23:T30,20`.
    pub fn rule_string(&self) -> String {
        if self.topology.is_bounded() {
            format!("{}:{}", self.rule, self.topology)
        } else {
            self.rule.to_string()
        }
    }

    /// The pattern with other cells. Those off its grid are left out.
    #[must_use]
    pub fn with_cells(self, cells: CellSet) -> Self {
        Self {
            cells: cells.inside(self.topology.area()),
            ..self
        }
    }

    /// The pattern under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The pattern on another grid. Cells stay where they are and those off the grid are left
    /// out; `cells().outside(topology.area())` tells which beforehand.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self {
            cells: self.cells.inside(topology.area()),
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
