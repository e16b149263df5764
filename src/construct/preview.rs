//! What a paste would lead to: a ghost of the scene, whether the part survives, and where ships go.

use crate::analysis::{
    Analyser, AnalysisError, Identity, Kind, Velocity, common_period, islands, stands_alone,
};
use crate::grid::{Budget, Cell, Edges, Topology};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::search::collide::object_in;
use crate::universe::{Universe, advanced};

/// The generations searched for the scene to settle.
const SETTLING_BUDGET: u64 = 30_000;

/// A part that is at work is never whole, so it is watched for at least so long.
const WATCH: u64 = 240;

/// The ghost is not run on to the scene's own phase if that takes longer than this.
const LONGEST_PERIOD: u64 = 100_000;

/// A paste counts as a part if it is seen to repeat within so many generations, and is so small.
const PART_BUDGET: u64 = 5000;
const MOST_CELLS_IN_PART: u128 = 2000;
const MOST_ROUTES: usize = 16;

/// How far ahead a preview looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Horizon {
    #[default]
    Settled,
    After(u64),
}

impl Horizon {
    pub const FIRST_COUNT: u64 = 128;
}

/// What a paste leads to.
pub enum Outcome {
    /// It was run for a fixed time, and not judged.
    Unjudged,
    /// The paste and the scene run as they would alone.
    Apart,
    Meeting {
        /// `None` unless the paste is a part that stays put.
        survives: Option<bool>,
        /// What the two are together.
        whole: Box<Identity>,
        /// The first few changes to what leaves for good.
        routes: Vec<(Route, Velocity)>,
    },
}

/// What becomes of a ship or a stream.
#[derive(Clone, Copy)]
pub enum Route {
    StreamGoesOn,
    StreamEnds,
    NewStream,
    NewShip,
}

/// A ship or a stream that leaves for good.
struct Exit {
    is_stream: bool,
    velocity: Velocity,
    /// A cell on its lane.
    place: Cell,
}

/// The live cells at the horizon, and the outcome. `whole` has the cells of `before` with those that
/// are `placed` on them.
pub fn preview(
    before: &Pattern,
    [placed, whole]: [CellMap; 2],
    horizon: Horizon,
    budget: &Budget,
) -> Result<(CellSet, Outcome), AnalysisError> {
    let before = &before.clone().with_generation(before.turn());
    let [paste, scene] = [placed, whole].map(|cells| before.clone().with_map(cells));
    if let Horizon::After(generations) = horizon {
        return Ok((
            advanced(scene, generations, budget)?.live().clone(),
            Outcome::Unjudged,
        ));
    }
    let analyser = Analyser::new().within(budget).with_budget(SETTLING_BUDGET);
    let (identity, end) = analyser.settle(&scene)?;
    let end = in_phase(end, &identity, budget)?;
    if keep_apart([before, &paste], &end, &identity, budget)? {
        return Ok((end.cells().clone(), Outcome::Apart));
    }
    let mut routes = Vec::new();
    // No ship leaves a bounded grid.
    if identity.kind() != Kind::Unknown && !scene.topology().is_bounded() {
        let was = analyser.identify(before)?;
        if was.kind() != Kind::Unknown {
            routes = routes_between(&exits(&was), &exits(&identity));
        }
    }
    let survives = survives(&paste, &end, &identity, budget)?;
    let whole = Box::new(identity);
    Ok((
        end.cells().clone(),
        Outcome::Meeting {
            survives,
            whole,
            routes,
        },
    ))
}

/// Runs on until whatever repeats is in the phase that it has now, so that the ghost lies on it.
fn in_phase(end: Pattern, identity: &Identity, budget: &Budget) -> Result<Pattern, AnalysisError> {
    let period = match identity {
        Identity::Emitter(emitter) => Some(emitter.film_velocity().period()),
        Identity::Emitters(emitters) => Some(emitters.period()),
        Identity::Transient(fate) => common_period(
            fate.census()
                .tallies()
                .iter()
                .map(|it| it.species().velocity().period()),
        ),
        _ => None,
    };
    let period = period
        .filter(|&period| period <= LONGEST_PERIOD)
        .unwrap_or(1);
    let generation = end.generation().next_multiple_of(period);
    let map = advanced(end.clone(), generation - end.generation(), budget)?;
    Ok(end.with_map(map).with_generation(generation))
}

/// The period in which the whole repeats once it is steady, or in which its mechanisms do.
fn period_of(identity: &Identity) -> u64 {
    match identity {
        Identity::Emitters(emitters) => emitters.period(),
        Identity::Transient(fate) => fate.cycle().unwrap_or(0),
        _ => identity.velocity().map_or(0, Velocity::period),
    }
}

/// Whether the two run as they would alone. An eater at work repeats from the start, and still does not.
fn keep_apart(
    [scene, paste]: [&Pattern; 2],
    end: &Pattern,
    identity: &Identity,
    budget: &Budget,
) -> Result<bool, AnalysisError> {
    if identity.kind() == Kind::Unknown {
        return Ok(false);
    }
    let more = WATCH + period_of(identity);
    // To crash into a dead edge is to collide.
    let paste = match paste.topology().edges() {
        Some(Edges::Dead) => paste.clone().with_topology(Topology::UNBOUNDED),
        _ => paste.clone(),
    };
    let [scene, paste] =
        [scene.clone(), paste].map(|part| advanced(part, end.generation() + more, budget));
    let apart = scene?.live().try_union(paste?.live(), budget)?;
    Ok(apart.try_eq(advanced(end.clone(), more, budget)?.live(), budget)?)
}

/// If the paste is something that stays put: whether, in the end, each island of one of its phases
/// is still there on time, whole and with nothing touching it. A busy part is never whole at once,
/// and ships that fly over a wreck bring its cells to life only a few at a time.
fn survives(
    paste: &Pattern,
    end: &Pattern,
    identity: &Identity,
    budget: &Budget,
) -> Result<Option<bool>, AnalysisError> {
    let is_small = paste.cells().population() <= MOST_CELLS_IN_PART;
    let part = is_small.then(|| object_in(paste, PART_BUDGET, budget).ok());
    let Some((part, _)) = part
        .flatten()
        .filter(|(part, _)| !part.velocity().is_moving())
    else {
        return Ok(None);
    };
    let (period, mut universe) = (part.velocity().period(), Universe::within(end, budget));
    let phases = (0..period).map(|time| islands(&Vec::from_iter(part.cells_after(time as i64))));
    let mut missing = Vec::from_iter(phases);
    for _ in 0..WATCH
        .max(2 * period)
        .max(period_of(identity).min(LONGEST_PERIOD))
    {
        let missing = &mut missing[(universe.generation() % period) as usize];
        let cells = universe.cells();
        missing.retain(|island| !stands_alone(island, &cells));
        if missing.is_empty() {
            return Ok(Some(true));
        }
        universe.step(1)?;
    }
    Ok(Some(false))
}

fn exits(identity: &Identity) -> Vec<Exit> {
    let exit = |is_stream, velocity, place| Exit {
        is_stream,
        velocity,
        place,
    };
    match identity {
        Identity::Transient(fate) => (fate.census().objects())
            .filter(|object| object.velocity().is_moving())
            .map(|ship| exit(false, ship.velocity(), ship.bounds().centre()))
            .collect(),
        _ => (identity
            .emitters()
            .iter()
            .flat_map(|emitter| emitter.streams()))
        .map(|stream| exit(true, stream.species().velocity(), stream.position()))
        .collect(),
    }
}

/// What becomes of each stream, and which ships and streams are new.
fn routes_between(before: &[Exit], after: &[Exit]) -> Vec<(Route, Velocity)> {
    let is_in = |exit: &Exit, others: &[Exit]| others.iter().any(|other| exit.is_like(other));
    let old = before
        .iter()
        .filter(|exit| exit.is_stream)
        .map(|exit| match is_in(exit, after) {
            true => (Route::StreamGoesOn, exit.velocity),
            false => (Route::StreamEnds, exit.velocity),
        });
    let new = after
        .iter()
        .filter(|exit| !is_in(exit, before))
        .map(|exit| match exit.is_stream {
            true => (Route::NewStream, exit.velocity),
            false => (Route::NewShip, exit.velocity),
        });
    old.chain(new).take(MOST_ROUTES).collect()
}

impl Exit {
    fn is_like(&self, other: &Self) -> bool {
        /// A place is only near the middle of its lane.
        const TOLERANCE: f64 = 2.5;
        let [dx, dy] = [self.velocity.dx(), self.velocity.dy()].map(|step| step as f64);
        let (here, there) = (self.place, other.place);
        let [x, y] = [
            there.x.saturating_sub(here.x),
            there.y.saturating_sub(here.y),
        ]
        .map(|way| way as f64);
        (self.is_stream, self.velocity) == (other.is_stream, other.velocity)
            && (x * dy - y * dx).abs() <= TOLERANCE * dx.hypot(dy)
    }
}
