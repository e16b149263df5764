//! Takes periodic objects back along their own paths.
//!
//! Each object knows its cells at any time, so the past is found by arithmetic. It is then proved by
//! running it forward, in stretches that grow as they go back. Two objects that would have met usually did so
//! not long ago, and their crash is then never run for long.

use crate::analysis::{
    Analyser, Identity, Kind, Object, among_walls, common_period, gcd, islands, square,
};
use crate::construct::cells::{cells_of, folded};
use crate::construct::error::{BuildError, Obstruction};
use crate::grid::{Axis, Budget, Cell, Edges, LimitError, Rect, Topology};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::universe::{Universe, advanced};

/// Each stretch of the proof ends so many times as far back as the one before.
const GROWTH: u64 = 16;
/// More loose cells than this are not a few objects on the point of meeting.
const MOST_LOOSE_CELLS: u128 = 5000;
/// A ship has no more sparks than this.
const MOST_SPARKS: usize = 5;
/// The generations in which a gun has to show its period.
const GUN_BUDGET: u64 = 20_000;

/// The pattern so many generations earlier, such that running it that long gives the same live cells.
/// Its generation stops at 0. The envelope, marks and walls stay where they are.
pub fn rewound(
    pattern: &Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<Pattern, BuildError> {
    if generations == 0 {
        return Ok(pattern.clone());
    }
    if !pattern.rule().is_like_life() {
        return round_its_cycle(pattern, generations, budget);
    }
    let present = among_walls(pattern, pattern.cells().clone()).with_generation(0);
    let cells = match object_by_object(&present, generations, budget) {
        // A glider that goes round a loop for ever has met its reflectors, and has a past all the same.
        Err(refusal @ BuildError::NoPast(_)) => {
            as_a_whole(&present, generations, budget)?.ok_or(refusal)?
        }
        cells => cells?,
    };
    let earlier = pattern
        .clone()
        .with_map(pattern.map().try_with_live(cells, budget)?);
    Ok(earlier.with_generation(pattern.generation().saturating_sub(generations)))
}

/// Under a rule that is not like Life's, only a pattern that repeats as a whole has a known past.
fn round_its_cycle(
    pattern: &Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<Pattern, BuildError> {
    let analyser = Analyser::new().within(budget).with_budget(GUN_BUDGET);
    let velocity = match analyser.identify(pattern)? {
        Identity::Periodic(species) => species.velocity(),
        _ => {
            let cause = "under this rule, only what repeats as a whole can be rewound";
            return Err(BuildError::Unsuitable(cause));
        }
    };
    let laps = generations.div_ceil(velocity.period());
    let rest = generations
        .wrapping_neg()
        .wrapping_add(laps.wrapping_mul(velocity.period()));
    let back = |step: i64| i64::try_from(-i128::from(step) * i128::from(laps));
    let (Ok(dx), Ok(dy)) = (back(velocity.dx()), back(velocity.dy())) else {
        return Err(LimitError::Coordinates.into());
    };
    let alone = match velocity.is_moving() {
        true => pattern.clone().with_topology(Topology::UNBOUNDED),
        false => pattern.clone(),
    };
    let map = advanced(alone, rest, budget)?.translated(dx, dy)?;
    let turn = (pattern.generation() ^ generations) % 2 * u64::from(pattern.rule().is_strobing());
    let generation = (pattern.generation().checked_sub(generations)).unwrap_or(turn);
    let map = folded(&map, pattern.topology(), budget)?;
    Ok(pattern.clone().with_map(map).with_generation(generation))
}

/// The cells so many generations on, or back if that is negative, as if they were alone. With
/// `keeps_guns_bare`, a gun only goes to the phase that it would have, and gets no stream. Going
/// back, it always does.
pub fn retimed(
    pattern: &Pattern,
    generations: i64,
    keeps_guns_bare: bool,
    budget: &Budget,
) -> Result<CellMap, BuildError> {
    let present = among_walls(pattern, pattern.cells().clone());
    let may_be_gun =
        pattern.rule().is_like_life() && (generations < 0 || generations > 0 && keeps_guns_bare);
    let period = match may_be_gun {
        true => period_of_bare_gun(&present, budget)?,
        false => None,
    };
    let later = match (period, u64::try_from(generations)) {
        (Some(period), _) => advanced(present, generations.rem_euclid(period) as u64, budget)?,
        (None, Ok(generations)) => advanced(present, generations, budget)?,
        (None, Err(_)) => rewound(&present, generations.unsigned_abs(), budget)?
            .map()
            .clone(),
    };
    Ok(match pattern.states().are_many() {
        true => later,
        // The envelope and the marks stay as they are.
        false => pattern.map().try_with_live(later.live().clone(), budget)?,
    })
}

fn period_of_bare_gun(pattern: &Pattern, budget: &Budget) -> Result<Option<i64>, BuildError> {
    /// A glider that is just leaving may lie this far outside the gun.
    const MUZZLE: u64 = 16;
    let Some(bounds) = pattern
        .cells()
        .bounds()
        .filter(|_| pattern.cells().population() <= MOST_LOOSE_CELLS)
    else {
        return Ok(None);
    };
    let alone = pattern
        .clone()
        .with_topology(Topology::UNBOUNDED)
        .with_generation(0);
    Ok(
        match Analyser::new()
            .within(budget)
            .with_budget(GUN_BUDGET)
            .identify(&alone)?
        {
            Identity::Emitter(gun)
                if gun.kind() == Kind::Gun && gun.body().grown(MUZZLE).encloses(bounds) =>
            {
                Some(gun.velocity().period() as i64)
            }
            _ => None,
        },
    )
}

/// `None` unless the whole pattern repeats, which `identify` proves by running it.
fn as_a_whole(
    present: &Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<Option<CellSet>, BuildError> {
    let Identity::Periodic(species) = Analyser::new().within(budget).identify(present)? else {
        return Ok(None);
    };
    let (velocity, grid) = (species.velocity(), present.topology());
    let is_free_to_move =
        present.map().is_plain() && matches!(grid.edges(), None | Some(Edges::Wrap));
    if velocity.is_moving() && !is_free_to_move {
        return Ok(None);
    }
    let phase = (-i128::from(generations)).rem_euclid(velocity.period().into());
    let (dx, dy) = velocity
        .travel(-i128::from(generations) - phase)
        .ok_or(LimitError::Coordinates)?;
    let cells = advanced(present.clone(), phase as u64, budget)?
        .live()
        .translated(dx, dy)?;
    Ok(Some(folded(&cells.into(), grid, budget)?.live().clone()))
}

fn object_by_object(
    present: &Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<CellSet, BuildError> {
    let analyser = Analyser::new().within(budget);
    let census = analyser.census(present)?;
    let mut objects = Vec::from_iter(census.objects().cloned());
    objects.extend(objects_about_to_meet(
        present,
        census.remainder(),
        &analyser,
        budget,
    )?);
    let mut past = Past {
        universe: Universe::within(present, budget),
        present,
        objects,
        budget,
    };
    // On a grid with joined edges everything comes round again, so one round proves them all.
    let (rounds, rest) = match past.round() {
        Some(round) if round < generations => (round, generations % round),
        _ => (0, generations),
    };
    past.prove(rounds)?;
    past.prove(rest)?;
    past.cells(rest)
}

/// A census leaves out what is hit before it has repeated once. Each such island is tried here by
/// itself, and with the sparks beside it.
fn objects_about_to_meet(
    present: &Pattern,
    loose: &CellSet,
    analyser: &Analyser,
    budget: &Budget,
) -> Result<Vec<Object>, BuildError> {
    let Some(area) = loose.bounds() else {
        return Ok(Vec::new());
    };
    if loose.population() > MOST_LOOSE_CELLS {
        return Err(Obstruction::Loose(loose.population(), area).into());
    }
    let (mut left, mut objects) = (islands(&Vec::from_iter(loose.iter())), Vec::new());
    left.sort_by_key(Vec::len);
    'islands: while let Some(island) = left.pop() {
        let is_near = |place: &usize| {
            left[*place]
                .iter()
                .flat_map(|&cell| square(cell, 3))
                .any(|near| island.binary_search(&near).is_ok())
        };
        let sparks = Vec::from_iter((0..left.len()).filter(is_near).take(MOST_SPARKS));
        for choice in 0..1 << sparks.len() {
            let chosen = Vec::from_iter(
                (0..sparks.len())
                    .filter(|bit| choice >> bit & 1 == 1)
                    .map(|bit| sparks[bit]),
            );
            let cells = island
                .iter()
                .chain(chosen.iter().flat_map(|&place| &left[place]));
            let cells = CellSet::try_from_cells(cells.copied(), budget)?;
            let found = analyser.objects_in(&among_walls(present, cells.clone()))?;
            if found.iter().map(Object::population).sum::<u128>() == cells.population() {
                objects.extend(found);
                chosen
                    .iter()
                    .rev()
                    .for_each(|&place| _ = left.remove(place));
                continue 'islands;
            }
        }
        left.push(island);
        let cells = left.concat();
        return Err(
            Obstruction::Loose(cells.len() as u128, Rect::around(cells).unwrap_or(area)).into(),
        );
    }
    Ok(objects)
}

/// The past of some objects, in which times count backwards from now.
struct Past<'a> {
    present: &'a Pattern,
    objects: Vec<Object>,
    universe: Universe,
    budget: &'a Budget,
}

impl Past<'_> {
    fn objects(&self, ago: u64) -> Result<Vec<Object>, LimitError> {
        self.objects
            .iter()
            .map(|object| {
                object
                    .advanced(-i128::from(ago))
                    .ok_or(LimitError::Coordinates)
            })
            .collect()
    }

    fn cells(&self, ago: u64) -> Result<CellSet, BuildError> {
        Ok(cells_of(&self.objects(ago)?, self.budget)?)
    }

    /// The generations after which a bounded grid brings every object back to where it is.
    fn round(&self) -> Option<u64> {
        let grid = self.present.topology();
        let laps = match grid.edges()? {
            Edges::Shifted { edges, shift } => {
                let length = if edges == Axis::Horizontal {
                    grid.width()?
                } else {
                    grid.height()?
                };
                length / gcd(length, shift.unsigned_abs())
            }
            Edges::Klein { .. } | Edges::CrossSurface => 2,
            _ => 1,
        };
        let is_joined = !matches!(grid.edges()?, Edges::Dead | Edges::Sphere);
        let periods_to_lap = |step: i64, size: Option<u64>| match step {
            0 => Some(1),
            _ => size
                .filter(|_| is_joined)
                .and_then(|size| laps.checked_mul(size / gcd(size, step.unsigned_abs()))),
        };
        self.objects.iter().try_fold(1, |all, object| {
            let Cell { x, y } = object.step();
            let periods = common_period([
                periods_to_lap(x, grid.width())?,
                periods_to_lap(y, grid.height())?,
            ])?;
            common_period([all, periods.checked_mul(object.velocity().period())?])
        })
    }

    /// The cells in which a run from one time differs from the objects at a later one.
    fn faults(&mut self, from: u64, to: u64) -> Result<CellSet, BuildError> {
        self.universe
            .load(&among_walls(self.present, self.cells(from)?));
        self.universe.step(from - to)?;
        let reached = self.universe.try_cells(self.budget.progress())?;
        let expected = match to {
            0 => self.present.cells().clone(),
            _ => self.cells(to)?,
        };
        Ok(reached.try_symmetric_difference(&expected, self.budget)?)
    }

    fn prove(&mut self, generations: u64) -> Result<(), BuildError> {
        let mut proved = 0;
        while proved < generations {
            let from = proved.max(1).saturating_mul(GROWTH).min(generations);
            if !self.faults(from, proved)?.is_empty() {
                return Err(self.last_meeting(from, proved)?.into());
            }
            proved = from;
        }
        Ok(())
    }

    /// Something goes wrong between these times.
    fn last_meeting(&mut self, mut from: u64, mut to: u64) -> Result<Obstruction, BuildError> {
        while from - to > 1 {
            let middle = from.midpoint(to);
            match self.faults(middle, to)?.is_empty() {
                true => to = middle,
                false => from = middle,
            }
        }
        let (fault, grid) = (
            self.faults(from, to)?.iter().next().unwrap_or_default(),
            self.present.topology(),
        );
        let near = Vec::from_iter(square(fault, 1).filter_map(|cell| grid.resolve(cell)));
        let (before, after) = (self.objects(from)?, self.objects(to)?);
        let is_there = |object: &Object| object.list().iter().any(|cell| near.contains(cell));
        let guilty = (0..self.objects.len())
            .filter(|&place| is_there(&before[place]) || is_there(&after[place]));
        Ok(Obstruction::Meeting(
            guilty.map(|place| self.objects[place].clone()).collect(),
            from,
        ))
    }
}
