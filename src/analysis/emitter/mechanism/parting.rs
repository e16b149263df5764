//! Recognises several guns, puffers and rakes that move apart.
//!
//! The loose cells lie in clusters, one for each engine, and those that move alike are one
//! mechanism. Each object goes to the mechanism that it seems to have come from. That only proposes
//! the pieces. Each must then prove to be an emitter by itself, the whole must still be the pieces
//! together when all are running, and nothing of one may be on course for anything of another.

use std::collections::BTreeMap;

use super::snapshot::{SHORT_TRACE, Snapshot, reappearance, work_of_tracing};
use crate::analysis::emitter::rhythm::Rhythm;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{
    Object, Shape, Velocity, among_walls, cell_set, clusters_with_patches,
};
use crate::analysis::run::Run;
use crate::analysis::separate::{Fan, Sweep, Traffic};
use crate::analysis::verdict::{Emitter, Emitters};
use crate::grid::{Cell, Rect};
use crate::pattern::{CellSet, Pattern};

/// An engine may repeat this many times more slowly than the population.
const LARGEST_MULTIPLE: u64 = 12;

/// Chaos has more clusters than this.
const MOST_CLUSTERS: usize = 64;

/// Says whether the pattern of a run is an emitter.
pub(crate) type Prover = fn(&mut Run) -> Result<Option<Emitter>, AnalysisError>;

/// The loose cells that move at each velocity.
type Engines = BTreeMap<Velocity, Vec<Shape>>;

/// Looks for mechanisms of different velocities in the present state, whose population has this
/// rhythm. If there are none, the run is left at that state.
pub(crate) fn find(
    run: &mut Run,
    rhythm: Rhythm,
    prove: Prover,
) -> Result<Option<Emitters>, AnalysisError> {
    let present = run.present()?;
    if SHORT_TRACE * work_of_tracing(&present) > run.effort.left() / 8 {
        return Ok(None);
    }
    let found = search(run, rhythm.period, prove)?;
    if found.is_none() {
        run.load(&present);
    }
    Ok(found)
}

fn search(run: &mut Run, rhythm: u64, prove: Prover) -> Result<Option<Emitters>, AnalysisError> {
    // Growth is counted in the phase that the pattern was given in.
    run.advance(run.elapsed().next_multiple_of(rhythm) - run.elapsed())?;
    let (age, start) = (run.elapsed(), run.start().generation());
    let snapshot = Snapshot::of(run.present()?, SHORT_TRACE, run)?;
    let Some(engines) = engines(&snapshot, rhythm, run)?.filter(|all| all.len() > 1) else {
        return Ok(None);
    };
    let (mut pieces, mut emitters) = (Vec::new(), Vec::new());
    for cells in share_out(&snapshot, &engines, age) {
        let piece = among_walls(&snapshot.state, cell_set(&cells, run.budget())?);
        let Some(emitter) = run.aside(&piece, prove)? else {
            return Ok(None);
        };
        pieces.push(piece);
        emitters.push(emitter);
    }
    if !stay_apart(&snapshot.state, &pieces, &emitters, run)? {
        return Ok(None);
    }
    let emitters = emitters.into_iter().map(|it| it.counted_from(start));
    Ok(Emitters::new(emitters.collect()))
}

/// The engines, if all come back within a few beats of the rhythm. The run is at the snapshot.
fn engines(
    snapshot: &Snapshot,
    rhythm: u64,
    run: &mut Run,
) -> Result<Option<Engines>, AnalysisError> {
    let (clusters, _) = clusters_with_patches(&snapshot.parts.loose);
    if !(2..=MOST_CLUSTERS).contains(&clusters.len()) {
        return Ok(None);
    }
    'periods: for period in (1..=LARGEST_MULTIPLE).map(|multiple| multiple * rhythm) {
        if !run.advance(rhythm)? {
            break;
        }
        let (cells, mut engines) = (run.cells()?, Engines::new());
        run.effort.spend(cells.population() as u64)?;
        for cluster in &clusters {
            let Some(offset) = reappearance(cluster, &cells, period, run.budget())? else {
                continue 'periods;
            };
            let velocity = Velocity::new(offset, period);
            engines.entry(velocity).or_default().push(cluster.clone());
        }
        return Ok(Some(engines));
    }
    Ok(None)
}

/// The cells of each mechanism: its engines, and the objects that have been nearest to those.
fn share_out(snapshot: &Snapshot, engines: &Engines, age: u64) -> Vec<Vec<Cell>> {
    let mut pieces = vec![Vec::new(); engines.len()];
    let mut places = Vec::new();
    for (piece, (&velocity, clusters)) in engines.iter().enumerate() {
        for cluster in clusters {
            pieces[piece].extend(cluster.iter());
            places.extend(
                cluster
                    .bounds()
                    .map(|bounds| (piece, bounds.centre(), velocity)),
            );
        }
    }
    for object in &snapshot.parts.objects {
        let distances = (places.iter())
            .map(|&(piece, place, velocity)| (least_distance(object, place, velocity, age), piece));
        if let Some((_, piece)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
            pieces[piece].extend(object.shape().iter());
        }
    }
    pieces
}

/// How near the object has been to a moving place in the last so many generations.
fn least_distance(object: &Object, place: Cell, velocity: Velocity, age: u64) -> f64 {
    let (centre, (dx, dy)) = (object.hull().centre(), object.velocity().drift());
    let [x, y] = [
        centre.x.saturating_sub(place.x),
        centre.y.saturating_sub(place.y),
    ]
    .map(|way| way as f64);
    let (dx, dy) = (dx - velocity.drift().0, dy - velocity.drift().1);
    let ago = (x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    let ago = ago.clamp(0.0, age as f64);
    (x - dx * ago).hypot(y - dy * ago)
}

/// Whether the pieces of a state, which are these emitters, go on for ever as each does alone.
fn stay_apart(
    whole: &Pattern,
    pieces: &[Pattern],
    emitters: &[Emitter],
    run: &mut Run,
) -> Result<bool, AnalysisError> {
    let running = emitters
        .iter()
        .map(|it| it.seen - it.start + it.velocity.period);
    let wait = 2 * running.max().unwrap_or_default();
    let (mut together, mut snapshots) = (CellSet::new(), Vec::new());
    for piece in pieces {
        run.load(piece);
        if !run.advance(wait)? {
            return Ok(false);
        }
        let state = run.present()?;
        together = together.try_union(state.cells(), run.budget())?;
        snapshots.push(Snapshot::of(state, SHORT_TRACE, run)?);
    }
    run.load(whole);
    if !run.advance(wait)? || !run.cells()?.try_eq(&together, run.budget())? {
        return Ok(false);
    }
    let sources = emitters.iter().zip(&snapshots).map(Source::of);
    let Some(sources) = sources.collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    for (place, ours) in sources.iter().enumerate() {
        for theirs in &sources[place + 1..] {
            let mut traffic = Traffic::new(ours.objects, &run.effort)?;
            if ours.may_reach(theirs.engine, &theirs.velocities)
                || theirs.objects.iter().any(|object| ours.may_hit(object))
                || ours.objects.iter().any(|object| theirs.may_hit(object))
                || traffic
                    .collision(&Vec::from_iter(theirs.objects))?
                    .is_some()
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// An emitter at one generation. Whatever it is yet to make starts in its engine.
struct Source<'a> {
    engine: Rect,
    /// That of the engine, and those of its output.
    velocities: Vec<Velocity>,
    objects: &'a [Object],
}

impl<'a> Source<'a> {
    /// `None` if anything is loose outside the engine.
    fn of((emitter, snapshot): (&Emitter, &'a Snapshot)) -> Option<Self> {
        let engine = emitter.engine_at(snapshot.state.generation())?;
        let is_whole = (snapshot.parts.loose.bounds()).is_none_or(|loose| engine.encloses(loose));
        is_whole.then(|| Self {
            engine,
            velocities: emitter.velocities().collect(),
            objects: &snapshot.parts.objects,
        })
    }

    /// Whether the engine or its future output may come to something that starts in this area and
    /// moves with any of these velocities.
    fn may_reach(&self, area: Rect, velocities: &[Velocity]) -> bool {
        let past = |ours: &'_ Velocity| {
            let ours = *ours;
            velocities
                .iter()
                .map(move |&theirs| ours.direction_past(theirs))
        };
        Fan::new(self.engine, self.velocities.iter().flat_map(past)).reaches(area)
    }

    fn may_hit(&self, object: &Object) -> bool {
        self.may_reach(Sweep::of(object).area, &[object.velocity()])
    }
}
