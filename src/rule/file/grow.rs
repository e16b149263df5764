//! Makes a tree of a table's transitions.
//!
//! A transition waits for cells, each of which must be in a set of states. What it still waits for
//! is a *wish*. A cell either ends a wish or leaves a shorter one. Under `permute` the cell may take
//! any of the sets, so it may leave several, and no order of the neighbours is ever spelled out.
//!
//! A node of the tree stands for the list of wishes that are left, in the table's order and each
//! with its output. Equal lists are one node, and so are nodes with equal entries. The centre is
//! asked for first, since it tells most transitions apart.

use std::rc::Rc;

use super::tree::Tree;
use crate::grid::{Budget, HashMap, Reservation, StepError};
use crate::rule::error::MOST_TABLE_BYTES;

/// What an entry of a hash table costs besides its contents, about.
const ENTRY_BYTES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; 4]);

impl Set {
    pub(super) fn of(states: &[u8]) -> Self {
        let mut set = Self::default();
        for &state in states {
            set.insert(state);
        }
        set
    }

    fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// Whether the state is new.
    pub(super) fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.has(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }
}

type SetId = u32;
type WishId = u32;
/// The set of all states.
const ANY: SetId = 0;

/// A wish and its output.
type Candidate = (WishId, u8);

struct Wish {
    sets: Rc<[SetId]>,
    /// Each set that the next cell may be in, and the wish that is then left.
    moves: Option<Rc<[(SetId, WishId)]>>,
    is_for_anything: bool,
    /// The number of the last list that it was put in.
    listed_in: usize,
}

pub(super) struct Grower {
    states: usize,
    is_unordered: bool,
    sets: Vec<Set>,
    set_ids: HashMap<Set, SetId>,
    wishes: Vec<Wish>,
    wish_ids: HashMap<Rc<[SetId]>, WishId>,
    /// Each with the set that its centre must be in.
    transitions: Vec<(SetId, Candidate)>,
    lists: usize,
    nodes_of_lists: HashMap<Vec<Candidate>, u32>,
    /// By their entries. An entry means the same at whatever level it stands.
    nodes: HashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    memory: Reservation,
    budget: Budget,
}

impl Grower {
    pub(super) fn new(states: usize, is_unordered: bool, budget: &Budget) -> Self {
        let any = Set::of(&Vec::from_iter((0..states).map(|state| state as u8)));
        let budget = budget.capped(MOST_TABLE_BYTES);
        Self {
            states,
            is_unordered,
            sets: vec![any],
            set_ids: HashMap::from_iter([(any, ANY)]),
            wishes: Vec::new(),
            wish_ids: HashMap::default(),
            transitions: Vec::new(),
            lists: 0,
            nodes_of_lists: HashMap::default(),
            nodes: HashMap::default(),
            entries: Vec::new(),
            memory: budget.reserve_nothing(),
            budget,
        }
    }

    /// Call before adding so many transitions.
    pub(super) fn make_room(&mut self, count: usize) -> Result<(), StepError> {
        Ok(self
            .memory
            .grow(count.saturating_mul(ENTRY_BYTES).min(MOST_TABLE_BYTES + 1))?)
    }

    pub(super) fn add(
        &mut self,
        centre: Set,
        neighbours: impl Iterator<Item = Set>,
        output: u8,
    ) -> Result<(), StepError> {
        self.budget.yield_point()?;
        let mut sets: Vec<SetId> = neighbours.map(|set| self.set_id(set)).collect();
        if self.is_unordered {
            sets.sort_unstable();
        }
        let transition = (self.set_id(centre), (self.wish_id(&sets)?, output));
        self.transitions.push(transition);
        Ok(())
    }

    /// `places` are those of the centre and of the neighbours, in a block.
    pub(super) fn finish(mut self, places: &[usize]) -> Result<Tree, StepError> {
        let anything = self.wish_id(&vec![ANY; places.len() - 1])?;
        let mut entries = Vec::new();
        for state in (0..self.states).map(|state| state as u8) {
            let fitting = (self.transitions.iter())
                .filter(|(centre, _)| self.sets[*centre as usize].has(state));
            // A cell that nothing matches stays as it is.
            let list = fitting
                .map(|&(_, candidate)| candidate)
                .chain([(anything, state)]);
            entries.push(self.entry_for(list.collect())?);
        }
        let root = self.node(entries)?;
        Ok(Tree::new(self.states, places, self.entries, root))
    }

    fn set_id(&mut self, set: Set) -> SetId {
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    fn wish_id(&mut self, sets: &[SetId]) -> Result<WishId, StepError> {
        if let Some(&id) = self.wish_ids.get(sets) {
            return Ok(id);
        }
        self.memory
            .grow(size_of::<Wish>() + 2 * ENTRY_BYTES + 3 * size_of_val(sets))?;
        let (id, sets) = (self.wishes.len() as WishId, Rc::<[SetId]>::from(sets));
        self.wish_ids.insert(sets.clone(), id);
        self.wishes.push(Wish {
            is_for_anything: sets.iter().all(|&set| set == ANY),
            sets,
            moves: None,
            listed_in: 0,
        });
        Ok(id)
    }

    fn moves(&mut self, wish: WishId) -> Result<Rc<[(SetId, WishId)]>, StepError> {
        let Wish { sets, moves, .. } = &self.wishes[wish as usize];
        if let Some(moves) = moves {
            return Ok(moves.clone());
        }
        let (sets, mut moves) = (sets.clone(), Vec::new());
        for place in 0..if self.is_unordered { sets.len() } else { 1 } {
            let rest = [&sets[..place], &sets[place + 1..]].concat();
            moves.push((sets[place], self.wish_id(&rest)?));
        }
        moves.dedup();
        Ok(self.wishes[wish as usize]
            .moves
            .insert(moves.into())
            .clone())
    }

    /// Drops the candidates that can never be the first to match.
    fn prune(&mut self, list: &mut Vec<Candidate>) {
        self.lists += 1;
        let mut is_decided = false;
        list.retain(|&(wish, _)| {
            let wish = &mut self.wishes[wish as usize];
            let is_new = std::mem::replace(&mut wish.listed_in, self.lists) != self.lists;
            let may_win = is_new && !is_decided;
            is_decided |= wish.is_for_anything;
            may_win
        });
        // The last matches anything, so those just before it with the same output change nothing.
        while let [.., (_, before), (_, last)] = list[..]
            && before == last
        {
            list.remove(list.len() - 2);
        }
    }

    /// The node for these candidates, or the new state if they wait for no more cells.
    fn entry_for(&mut self, mut list: Vec<Candidate>) -> Result<u32, StepError> {
        let (first, output) = list[0];
        if self.wishes[first as usize].sets.is_empty() {
            return Ok(output.into());
        }
        self.prune(&mut list);
        if let Some(&node) = self.nodes_of_lists.get(&list) {
            return Ok(node);
        }
        self.budget.yield_point()?;
        // The node is counted even if it is shared, so that the limit on memory is one on time too.
        (self.memory)
            .grow(ENTRY_BYTES + size_of_val(&list[..]) + self.states * size_of::<u32>())?;
        let mut moves = Vec::new();
        for &(wish, output) in &list {
            moves.extend((self.moves(wish)?.iter()).map(|&(set, rest)| (set, (rest, output))));
        }
        let mut entries = Vec::with_capacity(self.states);
        for state in 0..self.states {
            let fitting =
                (moves.iter()).filter(|(set, _)| self.sets[*set as usize].has(state as u8));
            entries.push(self.entry_for(fitting.map(|&(_, candidate)| candidate).collect())?);
        }
        let node = self.node(entries)?;
        list.shrink_to_fit();
        self.nodes_of_lists.insert(list, node);
        Ok(node)
    }

    fn node(&mut self, entries: Vec<u32>) -> Result<u32, StepError> {
        if let Some(&node) = self.nodes.get(&entries) {
            return Ok(node);
        }
        self.memory
            .grow(ENTRY_BYTES + 2 * size_of_val(&entries[..]))?;
        let node = self.entries.len() as u32;
        self.entries.extend(&entries);
        self.nodes.insert(entries, node);
        Ok(node)
    }
}
