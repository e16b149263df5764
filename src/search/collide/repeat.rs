//! Whether a target that survives one ship survives any number of them, and at which spacings.
//!
//! No count of ships is enough by itself: a third may mend what two wreck, and a reaction may fall
//! behind a little with each. So the spacings are settled by two arguments.
//!
//! **Wide spacings.** One ship's reaction *disturbs* the cells that see a difference from the target
//! alone. Reactions that never disturb one cell at the same time run side by side, however many they
//! are. That is so from the spacing `apart`, the longest time for which any cell is disturbed within
//! the *arena*: a rectangle around the reaction and every crossing of two lanes. Outside it ships can
//! meet only on parallel lanes, and how they pass each other there repeats with the spacing.
//!
//! **Closer spacings.** A stream is run, and the arena is noted each time that a ship is about to
//! enter it. Once it is as it was before, every longer stream ends as a shorter one does. Each of
//! those shorter ones is then run to its end.

use super::collision::{Collision, RUN_UP};
use super::shots::Outline;
use crate::analysis::{Classifier, Object, common_period, gcd};
use crate::engine::{Engine, Options};
use crate::grid::{Budget, Cell, HashMap, HashSet, Rect};
use crate::search::error::SearchError;
use crate::universe::Universe;

/// Reactions that overlap may reach so many cells farther than one does.
const SLACK: u64 = 8;

/// The generations between looks at a stream. The arena leaves room for what can happen in them.
const LOOK: i64 = 8;

/// A stream that has not become steady is tried again with twice the ships, so many times.
const MOST_DOUBLINGS: u32 = 4;

/// A collision that its target survives, with time 0 at the contact.
pub(crate) struct Reaction<'a> {
    collision: &'a Collision,
    budget: &'a Budget,
    /// Beyond this there are only ships.
    reach: Rect,
    arena: Rect,
    /// The last time at which the ship is well outside the arena.
    enters: i64,
    /// The first time at which all that leave are.
    leaves: i64,
}

impl<'a> Reaction<'a> {
    pub(crate) fn of(collision: &'a Collision, budget: &'a Budget) -> Result<Self, SearchError> {
        let mut universe = start(collision, &[0], -RUN_UP, budget)?;
        let mut reach = collision.target.extent();
        for _ in -RUN_UP..=collision.end().max(RUN_UP) {
            reach = universe.bounds().map_or(reach, |all| all.union(reach));
            universe.step(1)?;
        }
        let reach = reach.grown(SLACK);
        let arena = crossings(collision)
            .fold(reach, Rect::union)
            .grown(LOOK as u64 + 2);
        let leaving = collision.leaving.iter();
        let leaves = leaving.map(|ship| ship.time_clear_of(arena, collision.end(), 1));
        Ok(Self {
            collision,
            budget,
            reach,
            arena,
            enters: collision.ship.time_clear_of(arena, -RUN_UP, -1),
            leaves: leaves.fold(collision.end().max(RUN_UP), i64::max),
        })
    }

    /// The least spacing from which every multiple of the target's period works.
    pub(crate) fn repeat_time(
        &self,
        classifier: &mut Classifier,
    ) -> Result<Option<u64>, SearchError> {
        let period = self.collision.target.period();
        let apart = (self.apart()? + period - 1) / period;
        if let Some(cycle) = self.cycle_of_passing() {
            for periods in apart..apart + cycle / common_factor(cycle, period) {
                if !self.ends_well(2, periods * period, classifier)? {
                    return Ok(None);
                }
            }
        }
        let mut least = apart;
        while least > 1 && self.works_at((least - 1) * period, classifier)? {
            least -= 1;
        }
        Ok(Some((least * period) as u64))
    }

    /// Whether the target does to any number of ships this far apart what it does to one.
    pub(crate) fn works_at(
        &self,
        spacing: i64,
        classifier: &mut Classifier,
    ) -> Result<bool, SearchError> {
        let (collision, following) = (self.collision, (Cell::default(), spacing));
        let ship = Outline::of(collision.ship.clone(), collision.rule, self.budget)?;
        let is_crowded = ship.contact(&ship, following, 0..collision.ship.period(), collision.rule);
        if is_crowded.is_some() || !self.ends_well(2, spacing, classifier)? {
            return Ok(false);
        }
        let Some(enough) = self.ships_until_steady(spacing)? else {
            return Ok(false);
        };
        let passing =
            (self.cycle_of_passing()).map_or(0, |cycle| cycle / common_factor(cycle, spacing));
        for ships in 3..=enough + passing {
            if !self.ends_well(ships, spacing, classifier)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The least spacing from which no cell in the arena is disturbed by two ships at once.
    fn apart(&self) -> Result<i64, SearchError> {
        let mut universe = start(self.collision, &[0], self.enters, self.budget)?;
        let (mut first_times, mut longest) = (HashMap::<Cell, i64>::default(), 0);
        let mut memory = self.budget.reserve_nothing();
        for time in self.enters..=self.leaves {
            let target = self.collision.target.set_after(time, self.budget)?;
            let changed = universe
                .cells()
                .try_symmetric_difference(&target, self.budget)?;
            for cell in changed.iter() {
                for near in (0..9).map(|place| cell.offset(place % 3 - 1, place / 3 - 1)) {
                    longest = longest.max(time - *first_times.entry(near).or_insert(time));
                }
            }
            memory.resize(first_times.allocation_size())?;
            universe.step(1)?;
        }
        Ok(longest + 1)
    }

    /// If two of its ships are on parallel lanes at different velocities: the spacing after which
    /// those of two reactions pass each other in the same way again.
    fn cycle_of_passing(&self) -> Option<i64> {
        let cycles = pairs(self.collision).filter_map(|(a, b)| {
            let period = a.period() / common_factor(a.period(), b.period()) * b.period();
            let way = |ship: &Object| {
                [ship.step().x, ship.step().y].map(|it| it * (period / ship.period()))
            };
            let ([ax, ay], [bx, by]) = (way(a), way(b));
            let gain = (ax - bx).abs().max((ay - by).abs());
            (ax * by == ay * bx && gain > 0).then_some((period * gain) as u64)
        });
        common_period(cycles)
            .filter(|&cycle| cycle > 1)
            .map(|cycle| cycle as i64)
    }

    /// The length of a stream that fills the arena, and after which that is as after a shorter one.
    fn ships_until_steady(&self, spacing: i64) -> Result<Option<i64>, SearchError> {
        let filling = (self.leaves - self.enters) / spacing + 1;
        for doublings in 0..=MOST_DOUBLINGS {
            let Some(arenas) = self.arenas((filling + 2) << doublings, spacing)? else {
                break;
            };
            let mut seen = HashSet::default();
            let phase = |ships: i64| ships * spacing % self.collision.target.period();
            let mut states = (0..)
                .zip(arenas)
                .map(|(ships, cells)| (ships, (phase(ships), cells)));
            if let Some(ships) =
                states.find_map(|(ships, state)| (!seen.insert(state)).then_some(ships))
            {
                return Ok(Some(ships.max(filling)));
            }
        }
        Ok(None)
    }

    /// The cells in the arena as each ship of a stream is about to enter it. `None` if there is ever
    /// anything beyond the reaction's reach but the ships that should be there.
    fn arenas(&self, ships: i64, spacing: i64) -> Result<Option<Vec<Vec<Cell>>>, SearchError> {
        let (collision, lags) = (self.collision, lags(ships, spacing));
        let mut universe = start(collision, &lags, self.enters, self.budget)?;
        let (mut arenas, mut memory) = (Vec::new(), self.budget.reserve_nothing());
        let mut time = self.enters;
        while time <= self.leaves + (ships - 1) * spacing {
            let cells = sorted(universe.cells().iter());
            let flying = lags.iter().flat_map(|lag| collision.ships_at(time - lag));
            let is_beyond = |cell: &Cell| !self.reach.contains(*cell);
            if !cells
                .iter()
                .copied()
                .filter(is_beyond)
                .eq(sorted(flying.filter(is_beyond)))
            {
                return Ok(None);
            }
            let since_last = (time - self.enters) % spacing;
            if since_last == 0 && arenas.len() < lags.len() {
                memory.grow(size_of_val(&cells[..]))?;
                arenas.push(Vec::from_iter(
                    cells.into_iter().filter(|&cell| self.arena.contains(cell)),
                ));
            }
            let wait = LOOK.min(spacing - since_last);
            universe.step(wait as u64)?;
            time += wait;
        }
        Ok(Some(arenas))
    }

    /// Whether so many ships leave just the target, and for each what one leaves.
    fn ends_well(
        &self,
        ships: i64,
        spacing: i64,
        classifier: &mut Classifier,
    ) -> Result<bool, SearchError> {
        let (collision, lags) = (self.collision, lags(ships, spacing));
        let coming = lags
            .iter()
            .flat_map(|lag| collision.ship.cells_after(self.enters - lag));
        let cells = collision.centred(coming.chain(collision.target.cells_after(self.enters)));
        let fate = classifier.among(&cells, collision.centred(collision.target.walls()))?;
        let Some(end) = fate.quiet_from() else {
            return Ok(false);
        };
        let objects = (fate.objects().into_iter()).filter_map(|object| object.at(end));
        let time = self.enters + end as i64;
        let left = |lag| {
            collision
                .leaving
                .iter()
                .flat_map(move |ship| ship.cells_after(time - lag))
        };
        let expected = collision.centred(
            lags.iter()
                .copied()
                .flat_map(left)
                .chain(collision.target.cells_after(time)),
        );
        Ok(sorted(objects.flat_map(|object| object.list())) == sorted(expected.into_iter()))
    }
}

fn lags(ships: i64, spacing: i64) -> Vec<i64> {
    (0..ships).map(|place| place * spacing).collect()
}

fn common_factor(a: i64, b: i64) -> i64 {
    gcd(a as u64, b as u64) as i64
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells
}

/// The target at a time, and a ship on its way for each lag.
fn start(
    collision: &Collision,
    lags: &[i64],
    time: i64,
    budget: &Budget,
) -> Result<Universe, SearchError> {
    let ships = lags
        .iter()
        .flat_map(|lag| collision.ship.cells_after(time - lag));
    let pattern = (collision.target).pattern_with(time, ships, budget)?;
    let options = Options::new().with_engine(Engine::Tiles).with_threads(1);
    Ok(Universe::with_budget(&pattern, options, budget))
}

/// Each of the ships that come and leave, with each.
fn pairs(collision: &Collision) -> impl Iterator<Item = (&Object, &Object)> {
    let ships = || std::iter::once(&collision.ship).chain(&collision.leaving);
    ships().flat_map(move |a| ships().map(move |b| (a, b)))
}

/// Where each ship is as it comes near the lane of another, and as it gets clear of that.
fn crossings(collision: &Collision) -> impl Iterator<Item = Rect> {
    pairs(collision).flat_map(move |(ship, other)| {
        let (ours, theirs) = (ship.velocity().drift(), other.velocity().drift());
        let across =
            move |(x, y): (f64, f64)| (x * theirs.1 - y * theirs.0) / theirs.0.hypot(theirs.1);
        let from = ship.bounds_after(0).centre();
        let to = other.bounds_after(0).centre();
        let way = across(((to.x - from.x) as f64, (to.y - from.y) as f64));
        let width = 2.0 * (ship.size() + other.size()) as f64;
        let is_parallel = ship.step().x * other.step().y == ship.step().y * other.step().x;
        let ends = [way - width, way + width]
            .into_iter()
            .filter(move |_| !is_parallel);
        let times = ends.map(move |way| (way / across(ours)) as i64);
        let is_coming = std::ptr::eq(ship, &collision.ship);
        times.map(move |time| {
            ship.bounds_after(if is_coming {
                time.min(0)
            } else {
                time.max(collision.end())
            })
        })
    })
}
