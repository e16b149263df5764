//! The glider or the stream that leaves a scene.
//!
//! It may be about to crash into something, which a route has to prevent. So whatever the scene's own run
//! destroys is set aside, the first victim first, until it runs cleanly. What leaves then is the source,
//! and what was set aside is in its way.

use super::ground::{Flight, Ground};
use crate::analysis::{
    Analyser, Emitter, Identity, Kind, Object, Stream, among_walls, common_period, gcd,
};
use crate::construct::cells::cells_of;
use crate::construct::edit::find;
use crate::construct::error::BuildError;
use crate::construct::glider::Glider;
use crate::grid::{Budget, Cell, Rect, StepError, Topology};
use crate::pattern::{CellSet, Pattern};
use crate::rule::States;
use crate::universe::{Universe, advanced};

const MOST_CELLS: u128 = 1_000_000;
/// Beyond this, the sums of a layout could overflow.
pub(super) const FARTHEST: u64 = 1 << 50;
const MOST_VICTIMS: usize = 16;
/// The generations in which a crash is expected, besides the time to cross the scene.
const FIRST_LOOK: u64 = 8192;
/// An object counts as destroyed if it is not whole at any of so many looks.
const LOOKS: u64 = 48;
/// For so long every generation of a crash is looked at.
const CLOSE_WATCH: u64 = 4096;
/// A lane is pointed at from no further than this, in half diagonals.
const POINTING_REACH: i64 = 24;

const NOTHING_LEAVES: BuildError =
    BuildError::Unsuitable("no glider or stream of gliders leaves the scene");
const TOO_LARGE: BuildError =
    BuildError::Unsuitable("the scene has more than a million cells, or lies beyond ±2^50");

/// Gliders on one lane.
pub(super) struct Train {
    /// The first, at the first place where it is free of the scene.
    pub(super) lead: Glider,
    /// By how much each follows that one, from 0 up.
    pub(super) lags: Vec<i64>,
    /// For a gun: the time after which its gliders repeat.
    pub(super) period: Option<i64>,
}

/// The train to be routed, and everything else.
pub(super) struct Source {
    pub(super) train: Train,
    pub(super) others: Vec<Train>,
    pub(super) ground: Ground,
    /// The scene on the plane, without the victims.
    clean: Pattern,
    victims: Vec<Object>,
}

impl Train {
    /// The least time between two gliders, if there are two.
    pub(super) fn spacing(&self) -> Option<i64> {
        self.lags
            .array_windows()
            .map(|[earlier, later]| later - earlier)
            .chain(self.period)
            .min()
    }

    /// All the lags are multiples of this. It is 0 for a single glider.
    pub(super) fn every(&self) -> i64 {
        self.lags
            .iter()
            .chain(&self.period)
            .fold(0, |all, &lag| gcd(all, lag as u64)) as i64
    }

    /// The lags of the gliders from one on, for ever if a gun makes them.
    pub(super) fn lags_from(&self, first: i64) -> impl Iterator<Item = i64> {
        let last = self.lags[self.lags.len() - 1];
        let round = Vec::from_iter(
            self.lags
                .iter()
                .copied()
                .filter(|&lag| self.period.is_some_and(|period| lag > last - period)),
        );
        let later = self.period.into_iter().flat_map(move |period| {
            let round = round.clone();
            (1..).flat_map(move |rounds| {
                round
                    .clone()
                    .into_iter()
                    .map(move |lag| lag + rounds * period)
            })
        });
        self.lags
            .iter()
            .copied()
            .chain(later)
            .skip_while(move |&lag| lag < first)
    }

    /// The gliders, by their lanes.
    fn all_of(gliders: &[Glider]) -> Vec<Self> {
        let mut trains = Vec::<Self>::new();
        for &glider in gliders {
            match trains
                .iter_mut()
                .find_map(|train| Some((glider.lag_behind(train.lead)?, train)))
            {
                Some((lag, train)) => train.lags.push(lag),
                None => trains.push(Self {
                    lead: glider,
                    lags: vec![0],
                    period: None,
                }),
            }
        }
        for train in &mut trains {
            train.lags.sort_unstable();
            let first = train.lags[0];
            train.lead = train.lead.delayed(first);
            train.lags.iter_mut().for_each(|lag| *lag -= first);
        }
        trains
    }
}

impl Source {
    /// The one train that leaves the scene, or else the one whose lane is nearest to a cell. The scene's
    /// generation is time 0.
    pub(super) fn of(
        scene: &Pattern,
        near: Option<Cell>,
        budget: &Budget,
    ) -> Result<Self, BuildError> {
        let is_modest = |all: Rect| {
            Rect::from_corners((0, 0), (0, 0))
                .grown(FARTHEST)
                .encloses(all)
        };
        if scene.cells().population() > MOST_CELLS || !scene.map().bounds().is_none_or(is_modest) {
            return Err(TOO_LARGE);
        }
        let scene = among_walls(
            &scene.clone().with_topology(Topology::UNBOUNDED),
            scene.cells().clone(),
        )
        .with_generation(0);
        let census = Analyser::new().within(budget).quick_census(&scene)?;
        let mut standing = Vec::from_iter(
            census
                .objects()
                .filter(|object| !object.velocity().is_moving())
                .cloned(),
        );
        let mut victims = Vec::new();
        loop {
            let clean = among_walls(
                &scene,
                scene
                    .cells()
                    .try_difference(&cells_of(&victims, budget)?, budget)?,
            );
            let (identity, end) = settle(&clean, budget)?;
            match first_victim(&clean, &standing, &end, &identity, budget)? {
                Some(place) if victims.len() < MOST_VICTIMS => {
                    victims.push(standing.swap_remove(place))
                }
                Some(_) => {
                    return Err(BuildError::Unsuitable(
                        "the scene destroys too much of itself to tell what leaves it",
                    ));
                }
                None => {
                    return Self::of_clean(
                        clean,
                        victims,
                        (&identity, end.generation()),
                        near,
                        budget,
                    );
                }
            }
        }
    }

    fn of_clean(
        clean: Pattern,
        victims: Vec<Object>,
        (identity, settled): (&Identity, u64),
        near: Option<Cell>,
        budget: &Budget,
    ) -> Result<Self, BuildError> {
        let (mut trains, ships, watch) = match identity {
            Identity::Emitter(gun) if gun.kind() == Kind::Gun => {
                let watch = settled + 2 * gun.film_velocity().period() + 256;
                (
                    trains_of_gun(gun, &clean, watch, budget)?,
                    gun.streams().len(),
                    watch,
                )
            }
            Identity::Periodic(_) | Identity::Transient(_) => {
                trains_of_ash(&clean, settled, budget)?
            }
            _ => return Err(NOTHING_LEAVES),
        };
        let distance = |train: &Train, cell| {
            train
                .lead
                .aside(cell)
                .abs()
                .max(train.lead.along(train.lead.at) - train.lead.along(cell))
        };
        let place = match near {
            Some(cell) => (0..trains.len())
                .min_by_key(|&place| distance(&trains[place], cell))
                .filter(|&place| {
                    distance(&trains[place], cell) <= POINTING_REACH
                        || identity
                            .emitters()
                            .iter()
                            .any(|gun| gun.body().contains(cell))
                }),
            None if trains.len() > 1 || !trains.is_empty() && ships > 1 => {
                return Err(BuildError::Unsuitable(
                    "ships leave the scene on more than one lane, so there is no telling which is meant",
                ));
            }
            None => (!trains.is_empty()).then_some(0),
        };
        let unseen = if near.is_some() {
            BuildError::Unsuitable("no glider or stream leaves the scene along there")
        } else {
            NOTHING_LEAVES
        };
        let mut train = trains.swap_remove(place.ok_or(unseen)?);

        let reached = advanced(clean.clone().with_states(States::History), watch, budget)?;
        let envelope = reached.try_occupied(budget)?;
        if envelope.population() > 8 * MOST_CELLS {
            return Err(TOO_LARGE);
        }
        let _memory = budget.reserve(envelope.population() as usize * 80)?;
        // Behind its start a lane may run through the very things that have sent the glider.
        let is_own = |cell| clean.cells().contains(cell) && reached.live().contains(cell);
        let lanes = Vec::from_iter(trains.iter().chain([&train]).map(|train| train.lead));
        let is_flown_over = |cell| {
            lanes.iter().any(|lane| {
                lane.passes_over(cell)
                    && (lane.along(cell) + 8 >= lane.along(lane.at) || !is_own(cell))
            })
        };
        let mut taken = Vec::from_iter(envelope.iter().filter(|&cell| !is_flown_over(cell)));
        let mut ground = Ground::of_cells(&taken);
        for train in trains
            .iter_mut()
            .chain([&mut train])
            .filter(|train| train.period.is_some())
        {
            train.lead = muzzle(train.lead, &ground);
        }
        if !victims.is_empty() {
            taken.extend(victims.iter().flat_map(|victim| victim.envelope().to_vec()));
            ground = Ground::of_cells(&taken);
        }
        let is_free = |glider: &Glider| {
            !ground.touches(
                Cell::default(),
                Flight {
                    glider: *glider,
                    length: 0,
                }
                .slab(),
            )
        };
        train.lead = (0..64)
            .map(|cells| train.lead.flown(cells))
            .find(is_free)
            .unwrap_or(train.lead);
        Ok(Self {
            train,
            others: trains,
            ground,
            clean,
            victims,
        })
    }

    /// The cells that the scene would have at a time, if its gliders hit nothing.
    pub(super) fn undisturbed(&self, time: i64, budget: &Budget) -> Result<CellSet, StepError> {
        let victims = CellSet::try_from_cells(
            self.victims
                .iter()
                .flat_map(|victim| victim.cells_after(time)),
            budget,
        )?;
        advanced(self.clean.clone(), time as u64, budget)?
            .live()
            .try_union(&victims, budget)
    }
}

/// The first place from which a glider has flown freely. The box of a gun also takes in what merely stands near it.
fn muzzle(glider: Glider, ground: &Ground) -> Glider {
    let is_clear = |length: i64| {
        !ground.touches(
            Cell::default(),
            Flight {
                glider: glider.flown(-length),
                length,
            }
            .slab(),
        )
    };
    let steps = (0..=FARTHEST.ilog2()).rev().map(|bit| 1 << bit);
    glider.flown(-steps.fold(0, |length, step| {
        if is_clear(length + step) {
            length + step
        } else {
            length
        }
    }))
}

/// A crash may never settle, so the long look is only for what stays small, as a slow gun does.
fn settle(scene: &Pattern, budget: &Budget) -> Result<(Identity, Pattern), BuildError> {
    let size = scene
        .cells()
        .bounds()
        .map_or(0, |all| all.width().max(all.height()));
    let analyser = Analyser::new().within(budget);
    let (identity, end) = analyser
        .clone()
        .with_budget((FIRST_LOOK + 4 * size).min(Analyser::DEFAULT_BUDGET))
        .settle(scene)?;
    let is_calm = end.cells().population() <= scene.cells().population() + 100;
    Ok(if identity.kind() == Kind::Unknown && is_calm {
        analyser.settle(scene)?
    } else {
        (identity, end)
    })
}

/// Of the objects that are gone in the end, the one that was last whole the longest ago.
fn first_victim(
    scene: &Pattern,
    standing: &[Object],
    end: &Pattern,
    identity: &Identity,
    budget: &Budget,
) -> Result<Option<usize>, BuildError> {
    let mut lost = Vec::from_iter((0..standing.len()).map(|place| (0, place)));
    let mut universe = Universe::within(end, budget);
    // The parts of a gun are at work for some of its period. The first look is in the scene's own phase.
    let period = identity.velocity().map_or(1, |velocity| velocity.period());
    let stride = (period / LOOKS).max(6) | 1;
    universe.step(end.generation().next_multiple_of(period) - end.generation())?;
    for _ in 0..LOOKS {
        let now = universe.try_to_pattern(budget.progress())?;
        lost.retain(|&(_, place)| !standing[place].is_intact(&now));
        if lost.is_empty() {
            return Ok(None);
        }
        universe.step(stride)?;
    }
    let last = universe.generation();
    universe.load(scene);
    while universe.generation() < last && lost.len() > 1 {
        let now = universe.try_to_pattern(budget.progress())?;
        let time = now.generation();
        let is_whole = |object: &Object| {
            object
                .cells_after(time as i64)
                .all(|cell| now.cells().contains(cell))
                && object.is_intact(&now)
        };
        for (seen, place) in &mut lost {
            if time >= *seen + 8 && is_whole(&standing[*place]) {
                *seen = time;
            }
        }
        // A block within a gun may be whole for just one generation in each period.
        universe.step(if time < CLOSE_WATCH {
            1
        } else {
            (time / 64) | 1
        })?;
    }
    Ok(lost.into_iter().min().map(|(_, place)| place))
}

/// The trains of a scene that has settled, how many lanes have ships of any kind, and the time in which it shows all its cells.
fn trains_of_ash(
    scene: &Pattern,
    settled: u64,
    budget: &Budget,
) -> Result<(Vec<Train>, usize, u64), BuildError> {
    const LONGEST_PERIOD: u64 = 4096;
    let end = scene
        .clone()
        .with_map(advanced(scene.clone(), settled, budget)?);
    let census = Analyser::new().within(budget).census(&end)?;
    let ships = Vec::from_iter(
        census
            .objects()
            .filter(|object| object.velocity().is_moving()),
    );
    let gliders = Vec::from_iter(
        ships
            .iter()
            .filter_map(|ship| Some(Glider::of(ship)?.delayed(settled as i64))),
    );
    let mut trains = Train::all_of(&gliders);
    trains
        .iter_mut()
        .for_each(|train| train.lead = train.lead.near(settled as i64 + 3));
    let period = common_period(census.objects().map(|object| object.velocity().period()))
        .unwrap_or(u64::MAX);
    let lanes = trains.len() + ships.len() - gliders.len();
    Ok((trains, lanes, settled + period.min(LONGEST_PERIOD)))
}

/// Each begins where it comes out of the gun.
fn trains_of_gun(
    gun: &Emitter,
    scene: &Pattern,
    time: u64,
    budget: &Budget,
) -> Result<Vec<Train>, BuildError> {
    let later = scene
        .clone()
        .with_map(advanced(scene.clone(), time, budget)?);
    let shape = Glider {
        heading: Cell::new(1, 1),
        at: Cell::default(),
        time: 0,
    }
    .cells(0);
    let copies = find(&CellSet::try_from_cells(shape, budget)?, &later, budget)?;
    let places = copies
        .places(Rect::PLANE, MOST_CELLS as usize, budget)?
        .ok_or(TOO_LARGE)?;
    let outside = places
        .into_iter()
        .filter(|place| place.bounds.gap(gun.body()) > 0);
    let mut gliders = Vec::from_iter(
        outside.filter_map(|place| Glider::of_cells(copies.cells_at(place).iter(), time as i64)),
    );
    // Those that go round within the gun are gone from their lanes by then.
    let end = time
        + 4 * scene
            .cells()
            .bounds()
            .map_or(0, |all| all.width() + all.height());
    let far_on = advanced(scene.clone(), end, budget)?;
    gliders.retain(|glider| {
        glider
            .cells(end as i64)
            .iter()
            .all(|&cell| far_on.live().contains(cell))
    });
    let mut trains = Train::all_of(&gliders);
    let is_fired = |train: &Train, stream: &Stream| {
        let velocity = stream.species().velocity();
        Cell::new(velocity.dx(), velocity.dy()) == train.lead.heading
            && train.lead.aside(stream.position()).abs() <= 4
    };
    trains.retain(|train| gun.streams().iter().any(|stream| is_fired(train, stream)));
    for train in &mut trains {
        let (lead, body) = (train.lead, gun.body());
        let abreast = lead.flown((lead.along(body.centre()) - lead.along(lead.at)) / 2);
        let is_out = |glider: &Glider| !body.contains(glider.at);
        let reach = body.width().max(body.height()) as i64;
        let inside = (0..reach)
            .rev()
            .find(|&cells| !is_out(&abreast.flown(cells)))
            .unwrap_or(-1);
        (train.lead, train.period) = (
            abreast.flown(inside + 1),
            Some(gun.velocity().period() as i64),
        );
    }
    Ok(trains)
}
