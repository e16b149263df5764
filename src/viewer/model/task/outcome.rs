//! What a paste would lead to: a ghost of the scene, whether the part survives, and where ships go.

use super::card::{commonest, why_unknown};
use super::edit::PasteMode;
use super::tools::Tools;
use crate::Universe;
use crate::analysis::{AnalysisError, Identity, Kind, Velocity, common_period};
use crate::grid::HashSet;
use crate::number::counted;
use crate::search::collide::Track;
use crate::universe::advanced;
use crate::viewer::words::sentence;
use crate::{Cell, CellMap, CellSet, Edges, Pattern, Topology};

/// The generations searched for the scene to settle.
const SETTLING_BUDGET: u64 = 30_000;

/// A part that is at work is never whole, so it is watched for at least so long.
const WATCH: u64 = 240;

/// The ghost is not run on to the scene's own phase if that takes longer than this.
const LONGEST_PERIOD: u64 = 100_000;

/// A paste counts as a part if it is seen to repeat within so many generations, and is so small.
const PART_BUDGET: u64 = 5000;
const MOST_CELLS_IN_PART: u128 = 2000;
const MOST_EXITS_TOLD: usize = 4;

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

pub struct Preview {
    pub ghost: CellSet,
    pub caption: String,
}

/// A ship or a stream that leaves for good.
struct Exit {
    is_stream: bool,
    velocity: Velocity,
    /// A cell on its lane.
    place: Cell,
}

pub fn preview(
    before: &Pattern,
    (placed, mode, horizon): &(CellMap, PasteMode, Horizon),
    tools: &Tools,
) -> Result<Preview, AnalysisError> {
    let before = &before.clone().with_generation(0);
    let scene = before
        .clone()
        .with_map(mode.combine(before.map(), placed, &tools.budget)?);
    if let Horizon::After(generations) = *horizon {
        let ghost = advanced(scene, generations, &tools.budget)?.live().clone();
        let caption = counted(ghost.population(), "cell");
        return Ok(Preview { ghost, caption });
    }
    let analyser = tools.analyser().with_budget(SETTLING_BUDGET);
    let (identity, end) = analyser.settle(&scene)?;
    let (end, paste) = (
        in_phase(end, &identity, tools)?,
        before.clone().with_map(placed.clone()),
    );

    let mut sentences = Vec::new();
    if keep_apart([before, &paste], &end, &identity, tools)? {
        sentences.push("Nothing collides".into());
    } else {
        sentences.extend(survives(&paste, &end, &identity, tools)?.map(
            |survives| match survives {
                true => "The part survives".into(),
                false => "The part is destroyed".into(),
            },
        ));
        sentences.push(describe(&identity, tools));
        // No ship leaves a bounded grid.
        if identity.kind() != Kind::Unknown && !scene.topology().is_bounded() {
            let was = analyser.identify(before)?;
            if was.kind() != Kind::Unknown {
                sentences.extend(routes(&exits(&was), &exits(&identity)));
            }
        }
    }
    let (ghost, caption) = (end.cells().clone(), sentences.join(". "));
    Ok(Preview { ghost, caption })
}

/// Runs on until whatever repeats is in the phase that it has now, so that the ghost lies on it.
fn in_phase(end: Pattern, identity: &Identity, tools: &Tools) -> Result<Pattern, AnalysisError> {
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
    let map = advanced(end.clone(), generation - end.generation(), &tools.budget)?;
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
    tools: &Tools,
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
        [scene.clone(), paste].map(|part| advanced(part, end.generation() + more, &tools.budget));
    let apart = scene?.live().try_union(paste?.live(), &tools.budget)?;
    Ok(apart.try_eq(
        advanced(end.clone(), more, &tools.budget)?.live(),
        &tools.budget,
    )?)
}

/// If the paste is something that stays put: whether, in the end, each island of one of its phases
/// is still there on time, whole and with nothing touching it. A busy part is never whole at once,
/// and ships that fly over a wreck bring its cells to life only a few at a time.
fn survives(
    paste: &Pattern,
    end: &Pattern,
    identity: &Identity,
    tools: &Tools,
) -> Result<Option<bool>, AnalysisError> {
    let budget = &tools.budget;
    let is_small = paste.cells().population() <= MOST_CELLS_IN_PART;
    let part = is_small
        .then(|| Track::in_pattern(paste, &tools.analyser().with_budget(PART_BUDGET), budget).ok());
    let Some((part, _)) = part
        .flatten()
        .filter(|(part, _)| !part.velocity().is_moving())
    else {
        return Ok(None);
    };
    let (period, mut universe) = (
        part.velocity().period(),
        Universe::within(end, &tools.budget),
    );
    let phases = (0..period).map(|time| Ok(islands(&part.cells(time as i64, budget)?)));
    let mut missing = phases.collect::<Result<Vec<_>, AnalysisError>>()?;
    for _ in 0..WATCH
        .max(2 * period)
        .max(period_of(identity).min(LONGEST_PERIOD))
    {
        let (missing, cells) = (
            &mut missing[(universe.generation() % period) as usize],
            universe.cells(),
        );
        missing.retain(|island| !stands_alone(island, &cells));
        if missing.is_empty() {
            return Ok(Some(true));
        }
        universe.step(1)?;
    }
    Ok(Some(false))
}

/// The cell and the eight that touch it.
fn block_around(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |place| cell.offset(place % 3 - 1, place / 3 - 1))
}

/// The groups of cells that touch, each in order.
fn islands(cells: &CellSet) -> Vec<Vec<Cell>> {
    let (mut left, mut islands) = (HashSet::from_iter(cells.iter()), Vec::new());
    for first in cells.iter() {
        let (mut island, mut done) = (Vec::from_iter(left.take(&first)), 0);
        while let Some(&cell) = island.get(done) {
            island.extend(block_around(cell).filter(|near| left.remove(near)));
            done += 1;
        }
        island.sort_unstable();
        islands.extend((!island.is_empty()).then_some(island));
    }
    islands
}

fn stands_alone(island: &[Cell], cells: &CellSet) -> bool {
    (island.iter().copied().flat_map(block_around))
        .all(|cell| cells.contains(cell) == island.binary_search(&cell).is_ok())
}

fn describe(identity: &Identity, tools: &Tools) -> String {
    let whole = |kind: Kind, velocity: Velocity| match kind {
        Kind::StillLife => "The whole is a still life".into(),
        Kind::Oscillator => format!("The whole is an oscillator of period {}", velocity.period()),
        kind => format!("The whole is a {kind} of period {}", velocity.period()),
    };
    match identity {
        Identity::Transient(fate) => {
            let after = counted(fate.lifespan(), "generation");
            match commonest(fate.census(), 3, &tools.names).join(", ") {
                leaves if leaves.is_empty() => format!("Everything dies after {after}"),
                leaves => format!("Settles after {after}: {leaves}"),
            }
        }
        Identity::Unknown(attempt) => why_unknown(attempt),
        Identity::Emitter(emitter) => whole(emitter.kind(), emitter.velocity()),
        Identity::Emitters(emitters) => {
            format!("The whole is {} that part", emitters.description())
        }
        Identity::Periodic(species) => whole(species.kind(), species.velocity()),
    }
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
fn routes(before: &[Exit], after: &[Exit]) -> Vec<String> {
    let is_in = |exit: &Exit, others: &[Exit]| others.iter().any(|other| exit.is_like(other));
    let old = before
        .iter()
        .filter(|exit| exit.is_stream)
        .map(|exit| match is_in(exit, after) {
            true => format!("the {} stream goes on", exit.heading()),
            false => format!("the {} stream ends", exit.heading()),
        });
    let new = after
        .iter()
        .filter(|exit| !is_in(exit, before))
        .map(|exit| match exit.is_stream {
            true => format!("a new stream leaves to the {}", exit.heading()),
            false => format!("a ship leaves to the {}", exit.heading()),
        });
    let mut phrases: Vec<String> = old.chain(new).take(MOST_EXITS_TOLD + 1).collect();
    if let Some(last) = phrases.get_mut(MOST_EXITS_TOLD) {
        *last = "and more".into();
    }
    Vec::from_iter((!phrases.is_empty()).then(|| sentence(&phrases.join("; "))))
}

impl Exit {
    fn heading(&self) -> String {
        self.velocity.heading().unwrap_or_default()
    }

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
