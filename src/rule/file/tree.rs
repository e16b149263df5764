//! A rule as a tree of decisions, and how Golly writes one.

use xxhash_rust::xxh3::xxh3_128;

use super::sections::Text;
use crate::grid::{Budget, StepError};
use crate::rule::error::Fault;

/// The places of a block in reading order, as a `@TREE` asks for them. With four neighbours it
/// asks only for the last five.
const GOLLY_ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

/// A node has an entry for each state. It is where the next node starts, or at the last level the
/// new state. Each level asks for one cell of the block.
pub(crate) struct Tree {
    states: usize,
    order: Vec<usize>,
    entries: Vec<u32>,
    root: u32,
    fingerprint: u128,
}

impl Tree {
    pub(super) fn new(states: usize, order: &[usize], entries: Vec<u32>, root: u32) -> Self {
        let shape = xxh3_128(format!("{states} {order:?} {root}").as_bytes());
        Self {
            fingerprint: xxh3_128(bytemuck::cast_slice(&entries)) ^ shape,
            states,
            order: order.into(),
            entries,
            root,
        }
    }

    pub(crate) fn states(&self) -> usize {
        self.states
    }

    /// The places of a block, in reading order, that the levels ask for.
    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }

    pub(crate) fn entries(&self) -> &[u32] {
        &self.entries
    }

    pub(crate) fn root(&self) -> u32 {
        self.root
    }

    pub(in crate::rule) fn fingerprint(&self) -> u128 {
        self.fingerprint
    }

    /// The next state of the block's centre.
    pub(in crate::rule) fn next(&self, block: [u8; 9]) -> u8 {
        let follow =
            |node: u32, &place: &usize| self.entries[node as usize + usize::from(block[place])];
        self.order.iter().fold(self.root, follow) as u8
    }

    pub(super) fn read(text: Text, budget: &Budget) -> Result<Self, Fault> {
        let mut lines = text.filled_lines().peekable();
        let (mut states, mut neighbours, mut count) = (None, None, None);
        while let Some((at, line)) = lines.next_if(|(_, line)| line.contains('=')) {
            let (key, value) = line.split_once('=').unwrap_or_default();
            match (key.trim(), value.trim().parse::<usize>()) {
                ("num_states", Ok(value @ 2..=256)) => states = Some(value),
                ("num_neighbors", Ok(value @ (4 | 8))) => neighbours = Some(value),
                ("num_nodes", Ok(value)) => count = Some(value),
                _ => {
                    let cause =
                        "expected num_states of 2 to 256, num_neighbors of 4 or 8, or num_nodes";
                    return Err(Fault::At(at, cause.into()));
                }
            }
        }
        let (Some(states), Some(neighbours), Some(count)) = (states, neighbours, count) else {
            let cause = "a tree starts with num_states, num_neighbors and num_nodes";
            return Err(Fault::At(text.lines_before, cause.into()));
        };
        let (mut levels, mut entries) = (Vec::new(), Vec::new());
        let mut memory = budget.reserve_nothing();
        for (at, line) in lines {
            budget.yield_point()?;
            memory
                .grow(states * size_of::<u32>())
                .map_err(StepError::from)?;
            let level = read_node(line, states, &levels, &mut entries);
            levels.push(level.map_err(|cause| Fault::At(at, cause))?);
        }
        if levels.len() != count {
            return Err(Fault::Whole(format!(
                "its tree has {} nodes, not {count}",
                levels.len()
            )));
        }
        if levels.last() != Some(&(neighbours + 1)) {
            let cause = format!(
                "the last node of its tree must be of level {}",
                neighbours + 1
            );
            return Err(Fault::Whole(cause));
        }
        let root = (entries.len() - states) as u32;
        Ok(Self::new(
            states,
            &GOLLY_ORDER[8 - neighbours..],
            entries,
            root,
        ))
    }
}

/// Adds a node's entries, and gives its level. `levels` are those of the nodes before it.
fn read_node(
    line: &str,
    states: usize,
    levels: &[usize],
    entries: &mut Vec<u32>,
) -> Result<usize, String> {
    let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    let numbers = numbers.unwrap_or_default();
    let (&level, own) = (numbers.split_first().filter(|(_, own)| own.len() == states))
        .ok_or_else(|| format!("expected a level and {states} numbers"))?;
    for &entry in own {
        entries.push(match level {
            1 if entry < states => entry as u32,
            1 => return Err(format!("the rule has no state {entry}")),
            _ if levels.get(entry).is_some_and(|below| below + 1 == level) => {
                (entry * states) as u32
            }
            _ => {
                return Err(format!(
                    "node {entry} is no earlier node of the level below"
                ));
            }
        });
    }
    Ok(level)
}
