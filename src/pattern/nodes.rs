//! Makes the nodes of a new tree within a budget.

use xxhash_rust::xxh3::xxh3_128;

use super::quad::Quad;
use super::spots::{self, Spot};
use super::tree::{BLOCK_LEVEL, Block, Body, MOST_LISTED, Node, Tree, block_of};
use crate::grid::{Budget, BudgetMap, Reservation, StepError};

/// Counts every node that it makes until it is dropped, and fails once the work is cancelled.
pub(crate) struct NodeMaker {
    budget: Budget,
    memory: Reservation,
    /// The nodes that it has made, by level and content, once it shares them.
    made: Option<BudgetMap<(u32, u128), Node>>,
}

impl NodeMaker {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            memory: budget.reserve_nothing(),
            made: None,
        }
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The memory of the nodes so far.
    pub(crate) fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    /// From now on it makes each distinct node only once. That is worth its cost when the input
    /// repeats: equal results of different inputs would stay apart, and multiply with each operation.
    pub(super) fn share_equal_nodes(&mut self) {
        self.made
            .get_or_insert_with(|| BudgetMap::new(&self.budget));
    }

    pub(crate) fn block(&mut self, block: Box<Block>) -> Result<Tree, StepError> {
        self.count(Node::from_block(block))
    }

    /// A branch whose quarters are made by `quarter`, from their places.
    pub(crate) fn branch(
        &mut self,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<Tree, StepError>,
    ) -> Result<Tree, StepError> {
        let mut quarters = [None, None, None, None];
        for (place, tree) in quarters.iter_mut().enumerate() {
            *tree = quarter(self, place)?;
        }
        self.count(Node::from_quarters(quarters))
    }

    /// The square of this level that holds these cells, in any order. They should be few.
    pub(crate) fn list(&mut self, mut spots: Vec<Spot>, level: u32) -> Result<Tree, StepError> {
        spots::sort(&mut spots);
        self.sorted_list(&spots, level)
    }

    fn sorted_list(&mut self, spots: &[Spot], level: u32) -> Result<Tree, StepError> {
        if spots.len() <= MOST_LISTED {
            return self.count(Node::from_spots(spots, level));
        }
        if level == BLOCK_LEVEL {
            return self.block(Box::new(block_of(spots)));
        }
        let starts = spots::quarter_starts(spots, level);
        self.branch(|maker, place| {
            maker.sorted_list(&spots[starts[place]..starts[place + 1]], level - 1)
        })
    }

    /// The square unchanged. A whole node is shared, and costs nothing.
    pub(super) fn reuse(&mut self, square: Option<Quad>) -> Result<Tree, StepError> {
        match square {
            None => Ok(None),
            Some(square) if square.is_node() => Ok(square.to_tree()),
            Some(part) => self.count(part.to_tree()),
        }
    }

    fn count(&mut self, tree: Tree) -> Result<Tree, StepError> {
        self.budget.yield_point()?;
        if let (Some(made), Some(node)) = (&mut self.made, &tree) {
            let key = (node.level(), content_of(node));
            if let Some(equal) = made.get(&key) {
                return Ok(Some(equal.clone()));
            }
            made.insert(key, node.clone())?;
        }
        self.memory.grow(tree.as_ref().map_or(0, Node::bytes))?;
        Ok(tree)
    }
}

/// A hash that is long enough never to collide. A branch goes by the addresses of its quarters.
fn content_of(node: &Node) -> u128 {
    let hash = |words: &[u64], kind: u128| xxh3_128(bytemuck::cast_slice(words)) ^ kind;
    let address = |tree: &Tree| tree.as_ref().map_or(0, |node| node.address() as u64);
    match node.body() {
        Body::Block(rows) => hash(&rows[..], 0),
        Body::Quarters(quarters) => hash(&quarters.each_ref().map(address), 1),
        Body::List(spots) => hash(
            &Vec::from_iter(spots.iter().flat_map(|spot| [spot.x, spot.y])),
            2,
        ),
    }
}
