//! Finds out which cells belong together by watching them evolve.
//!
//! Every live cell carries the number of its group. At first the groups are the *islands*: sets
//! of cells that touch. A newborn cell joins the group of its neighbours. Groups merge when their
//! cells touch, when they share in a birth, or when one prevents a birth that another would have
//! caused alone. So between merges each group evolves exactly as it would alone among the walls.
//!
//! A group is compared with a reference copy of itself, which is renewed at doubling intervals
//! and at each merge. If it is that copy again, possibly displaced, it is a periodic object.

use std::convert::Infallible;

use super::parking::Parking;
use crate::analysis::object::{
    Neighbourhood, Physics, Shape, Stretch, Velocity, square, visit_stretches,
};
use crate::grid::{Budget, Cell, HashMap, HashSet, Reservation, StepError};
use crate::pattern::Pattern;
use crate::rule::CENTRE;

/// The generations for which the first reference copies are kept.
const FIRST_WAIT: u64 = 4;

/// A cell of the start and its island.
const BYTES_PER_START_CELL: usize = 20;

/// A live cell and its group in two generations, and its copies in a `Watch`.
const BYTES_PER_LIVE_CELL: usize = 72;

/// A `Watch` with its smallest lists, and an entry in each table of groups.
const BYTES_PER_ISLAND: usize = 136 + Parking::BYTES_PER_GROUP;

/// A step reserves memory for this many more cells at a time.
const CELLS_PER_RESERVATION: usize = 1024;

/// More than a signal in a circuit has.
const FEWEST_RESTLESS_CELLS: i32 = 30;

/// A group that was seen to repeat.
pub(crate) struct Recurrence {
    pub(crate) shape: Shape,
    /// The time at which it had that shape.
    pub(crate) time: u64,
    pub(crate) velocity: Velocity,
}

/// A group that has not repeated yet.
#[derive(Default)]
struct Watch {
    reference: Shape,
    since: u64,
    present: Shape,
}

/// Disjoint sets of numbers.
struct Partition(Vec<u32>);

impl Partition {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.0[member as usize];
            if parent == member {
                return member;
            }
            self.0[member as usize] = self.0[parent as usize];
            member = parent;
        }
    }

    /// Returns whether they were apart.
    fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

pub(crate) struct Tracer {
    physics: Physics,
    /// For each neighbourhood, whether groups could affect each other in it.
    sensitive: [bool; 512],
    start: Shape,
    /// The island of each cell of `start`. A group is numbered as its first island.
    islands: Vec<u32>,
    partition: Partition,
    parking: Parking,
    /// Those that are not parked.
    cells: Shape,
    /// The group of each of `cells`.
    groups: Vec<u32>,
    watches: Vec<Option<Box<Watch>>>,
    watched: Vec<u32>,
    time: u64,
    /// Whether some groups have been given up.
    is_narrowed: bool,
    budget: Budget,
    memory: Reservation,
    /// The population that `memory` has room for.
    room: usize,
}

impl Tracer {
    /// The caller has checked that the population is small enough to list.
    pub(crate) fn new(
        pattern: &Pattern,
        physics: Physics,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let room = pattern.cells().population() as usize;
        let mut memory = budget.reserve(room * (BYTES_PER_START_CELL + BYTES_PER_LIVE_CELL))?;
        let start = Shape::try_of(pattern.cells(), budget)?;
        let (islands, count) = islands(&start, &physics, budget)?;
        memory.grow(count * BYTES_PER_ISLAND)?;
        let mut watches = Vec::with_capacity(count);
        for _ in 0..count {
            budget.yield_point()?;
            watches.push(Some(Box::default()));
        }
        let mut sensitive = [false; 512];
        for block in 0..512 {
            let has_sensitive_part = (0..9).any(|bit| sensitive[block & !(1 << bit)]);
            sensitive[block] =
                block as u16 & CENTRE != 0 || physics.rule.next(block as u16) || has_sensitive_part;
        }
        let mut tracer = Self {
            physics,
            sensitive,
            cells: start.clone(),
            groups: islands.clone(),
            start,
            islands,
            partition: Partition::new(count),
            parking: Parking::new(count),
            watches,
            watched: (0..count as u32).collect(),
            time: 0,
            is_narrowed: false,
            budget: budget.clone(),
            memory,
            room,
        };
        tracer.compare()?;
        Ok(tracer)
    }

    pub(crate) fn physics(&self) -> &Physics {
        &self.physics
    }

    pub(crate) fn time(&self) -> u64 {
        self.time
    }

    pub(crate) fn population(&self) -> usize {
        self.cells.len() + self.parking.population()
    }

    pub(crate) fn start(&self) -> &Shape {
        &self.start
    }

    /// The island of each cell of the start. They are numbered from 0 without gaps.
    pub(crate) fn islands(&self) -> &[u32] {
        &self.islands
    }

    /// Whether every living group has repeated since it last merged.
    pub(crate) fn is_quiet(&self) -> bool {
        self.watched.is_empty()
    }

    /// Whether it still follows every group.
    pub(crate) fn is_whole(&self) -> bool {
        !self.is_narrowed
    }

    /// Gives up the groups that are far from any place where most cells are still to repeat, if that
    /// at least halves the work. Returns whether it did.
    pub(crate) fn narrow(&mut self) -> Result<bool, StepError> {
        const SIDE_BITS: u32 = 4;
        let patch_of = |cell: &Cell| Cell::new(cell.x >> SIDE_BITS, cell.y >> SIDE_BITS);
        let mut memory = self.budget.reserve_nothing();
        // The cells that are watched in each patch, less those that are not.
        let mut balances = HashMap::<Cell, i32>::default();
        for (cell, &group) in self.cells.iter().zip(&self.groups) {
            self.budget.yield_point()?;
            let is_watched = self.watches[group as usize].is_some();
            *balances.entry(patch_of(cell)).or_default() += if is_watched { 1 } else { -1 };
            memory.resize(balances.capacity() * 2 * size_of::<(Cell, i32)>())?;
        }
        let balance_around = |patch| {
            square(patch, 1)
                .filter_map(|near| balances.get(&near))
                .sum::<i32>()
        };
        let mut restless = HashSet::<Cell>::default();
        for &patch in balances.keys() {
            self.budget.yield_point()?;
            if balance_around(patch) > FEWEST_RESTLESS_CELLS {
                restless.extend(square(patch, 1));
            }
        }
        let mut is_kept = vec![false; self.watches.len()];
        for (cell, &group) in self.cells.iter().zip(&self.groups) {
            is_kept[group as usize] |= restless.contains(&patch_of(cell));
        }
        let kept =
            || (self.cells.iter().zip(&self.groups)).filter(|&(_, &group)| is_kept[group as usize]);
        if !(1..=self.population() / 2).contains(&kept().count()) {
            return Ok(false);
        }
        let groups = kept().map(|(_, &group)| group).collect();
        (self.cells, self.groups) = (kept().map(|(&cell, _)| cell).collect(), groups);
        self.parking.abandon();
        self.is_narrowed = true;
        Ok(true)
    }

    /// The cells of the start that are by now in one group with the cell at this place in it.
    pub(crate) fn relatives(&mut self, place: usize) -> Shape {
        let group = self.partition.root(self.islands[place]);
        (self.start.iter().zip(&self.islands))
            .filter(|&(_, &island)| self.partition.root(island) == group)
            .map(|(&cell, _)| cell)
            .collect()
    }

    /// Advances one generation, and returns the groups that have just repeated. After an error
    /// the tracer is of no more use.
    pub(crate) fn step(&mut self) -> Result<Vec<Recurrence>, StepError> {
        let parked = self.parking.population();
        let mut next = Generation {
            physics: &self.physics,
            sensitive: &self.sensitive,
            labels: &self.groups,
            partition: &mut self.partition,
            parking: &mut self.parking,
            cells: Shape::with_capacity(self.cells.len() + self.cells.len() / 8),
            groups: Vec::with_capacity(self.cells.len() + self.cells.len() / 8),
            members: Vec::new(),
            merged: Vec::new(),
        };
        let mut cover = |cells: usize| {
            while cells + parked > self.room {
                self.memory
                    .grow(CELLS_PER_RESERVATION * BYTES_PER_LIVE_CELL)?;
                self.room += CELLS_PER_RESERVATION;
            }
            self.budget.yield_point()
        };
        if self.physics.is_open() {
            visit_stretches(&self.cells, &self.physics.rule, |stretch| {
                next.add_stretch(stretch);
                cover(next.cells.len())
            })?;
        } else {
            self.physics.sweep(&self.cells, |around| {
                next.add_block(around);
                cover(next.cells.len())
            })?;
        }
        let merged = next.merged;
        (self.cells, self.groups) = (next.cells, next.groups);
        self.time += 1;
        self.watch_anew(&merged)?;
        let recurrences = self.compare()?;
        if Parking::is_due(self.time) && self.physics.is_open() {
            let present = (
                std::mem::take(&mut self.cells),
                std::mem::take(&mut self.groups),
            );
            (self.cells, self.groups) = self.parking.turn_over(present, &self.budget)?;
        }
        Ok(recurrences)
    }

    /// Starts new watches on what these groups have merged into.
    fn watch_anew(&mut self, merged: &[u32]) -> Result<(), StepError> {
        if merged.is_empty() {
            return Ok(());
        }
        for &group in merged {
            self.budget.yield_point()?;
            self.watches[group as usize] = None;
            self.parking.note_merge(group);
        }
        self.watched
            .retain(|&group| self.watches[group as usize].is_some());
        for &member in merged {
            self.budget.yield_point()?;
            let group = self.partition.root(member);
            self.watches[group as usize].get_or_insert_with(|| {
                self.watched.push(group);
                Box::default()
            });
        }
        for group in &mut self.groups {
            *group = self.partition.root(*group);
        }
        Ok(())
    }

    fn compare(&mut self) -> Result<Vec<Recurrence>, StepError> {
        for (&cell, &group) in self.cells.iter().zip(&self.groups) {
            self.budget.yield_point()?;
            if let Some(watch) = &mut self.watches[group as usize] {
                watch.present.push(cell);
            }
        }
        let mut recurrences = Vec::new();
        for group in std::mem::take(&mut self.watched) {
            self.budget.yield_point()?;
            let slot = &mut self.watches[group as usize];
            let Some(mut watch) = slot.take().filter(|watch| !watch.present.is_empty()) else {
                continue;
            };
            let waited = self.time - watch.since;
            if let Some(displacement) = watch.present.offset_from(&watch.reference) {
                let velocity = Velocity::new(displacement, waited);
                self.parking.note_repeat(group, velocity, watch.since);
                recurrences.push(Recurrence {
                    shape: watch.reference,
                    time: watch.since,
                    velocity,
                });
                continue;
            }
            if watch.reference.is_empty() || waited >= watch.since.max(FIRST_WAIT) {
                std::mem::swap(&mut watch.reference, &mut watch.present);
                watch.since = self.time;
            }
            watch.present.clear();
            *slot = Some(watch);
            self.watched.push(group);
        }
        Ok(recurrences)
    }
}

/// The next generation while it is being found.
struct Generation<'a> {
    physics: &'a Physics,
    sensitive: &'a [bool; 512],
    /// The group of each cell of the present one.
    labels: &'a [u32],
    partition: &'a mut Partition,
    parking: &'a mut Parking,
    cells: Shape,
    groups: Vec<u32>,
    members: Vec<(u16, usize)>,
    /// The groups that have been joined with others.
    merged: Vec<u32>,
}

impl Generation<'_> {
    #[inline]
    fn add_stretch(&mut self, stretch: &Stretch) {
        let (mut least, mut most) = (u32::MAX, 0);
        for places in stretch.columns.clone() {
            for &label in &self.labels[places] {
                (least, most) = (least.min(label), most.max(label));
            }
        }
        let Some(cells) = stretch.next_cells().filter(|_| least == most) else {
            let Ok(()) = stretch.visit_blocks::<Infallible>(|around| {
                self.add_block(around);
                Ok(())
            });
            return;
        };
        for cell in cells {
            self.cells.push(cell);
            self.groups.push(least);
        }
    }

    fn add_block(&mut self, around: &Neighbourhood) {
        if !self.sensitive[usize::from(around.block)] {
            return;
        }
        around.list(&mut self.members);
        let (members, group_of) = (&self.members, |&(_, place): &(u16, usize)| {
            self.labels[place]
        });
        let (group, alive) = (group_of(&members[0]), self.physics.lives(around));
        if alive {
            self.cells.push(around.centre);
            self.groups.push(group);
        }
        if members.iter().all(|member| group_of(member) == group) {
            return;
        }
        members
            .iter()
            .for_each(|member| self.parking.note_crowding(group_of(member)));
        let gives_birth_alone = |member| {
            let kin = (members.iter()).filter(|other| group_of(other) == group_of(member));
            self.physics.rule.next(kin.map(|(bit, _)| bit).sum())
        };
        if alive || around.block & CENTRE != 0 || members.iter().any(gives_birth_alone) {
            for other in members.iter().map(group_of) {
                if self.partition.join(group, other) {
                    self.merged.extend([group, other]);
                }
            }
        }
    }
}

/// The island of each cell, and the number of islands.
fn islands(
    shape: &Shape,
    physics: &Physics,
    budget: &Budget,
) -> Result<(Vec<u32>, usize), StepError> {
    let mut partition = Partition::new(shape.len());
    let mut members = Vec::new();
    physics.sweep(shape, |around| {
        if around.block & CENTRE != 0 {
            around.list(&mut members);
            for &(_, place) in &members[1..] {
                partition.join(members[0].1 as u32, place as u32);
            }
        }
        budget.yield_point()
    })?;
    let (mut islands, mut count) = (Vec::with_capacity(shape.len()), 0);
    for place in 0..shape.len() {
        let first = partition.root(place as u32) as usize;
        islands.push(if first == place {
            count
        } else {
            islands[first]
        });
        count += u32::from(first == place);
    }
    Ok((islands, count as usize))
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::grid::Topology;
    use crate::library::Library;
    use crate::pattern::{CellSet, Orientation};

    /// Things of several periods and speeds. Some lie close together, and some far apart.
    fn scene(seed: u64) -> Pattern {
        let names = [
            "Block",
            "Beehive",
            "Blinker",
            "Glider",
            "Glider",
            "Lightweight spaceship",
            "Pulsar",
            "R-pentomino",
        ];
        let (mut random, mut cells) = (SplitMix64::seed_from_u64(seed), Vec::new());
        let mut below = |end: usize| random.next_u32() as usize % end;
        for _ in 0..14 {
            let (x, y, side) = (below(500) as i64, below(500) as i64, 8 << below(4));
            let kinds = 1 + below(names.len());
            for _ in 0..6 {
                let thing = Library::presets()
                    .require(names[below(kinds)])
                    .unwrap()
                    .pattern()
                    .cells();
                let corner = (x + below(side) as i64, y + below(side) as i64);
                cells.extend(
                    thing
                        .oriented(Orientation::ALL[below(8)])
                        .moved_to(corner)
                        .unwrap()
                        .iter(),
                );
            }
        }
        Pattern::new(CellSet::from_cells(cells).unwrap())
    }

    #[test]
    fn parking_and_stretches_change_nothing_that_is_seen() {
        let (budget, mut parked) = (Budget::default(), 0);
        for seed in 0..12 {
            let pattern = scene(seed);
            // On a bounded grid every block of every group is looked at.
            let walled = pattern
                .clone()
                .with_topology("P100000,100000".parse::<Topology>().unwrap());
            let [mut quick, mut plain] = [pattern, walled]
                .map(|it| Tracer::new(&it, Physics::of(&it).unwrap(), &budget).unwrap());
            for time in 1..=200 {
                let [ours, theirs] = [&mut quick, &mut plain].map(|tracer| {
                    let seen = tracer.step().unwrap().into_iter();
                    let groups = (0..tracer.watches.len() as u32)
                        .map(|island| tracer.partition.root(island));
                    (
                        Vec::from_iter(seen.map(|it| (it.shape, it.time, it.velocity))),
                        Vec::from_iter(groups),
                    )
                });
                assert_eq!(ours, theirs, "seed {seed} at {time}");
                assert!(quick.cells.iter().all(|&cell| plain.cells.has(cell)));
                assert!(!Parking::is_due(time) || quick.population() == plain.population());
                parked += quick.parking.population();
            }
        }
        assert!(parked > 50_000, "{parked}");
    }
}
