//! Recognises puffers whose trail is one piece, and so is not made of objects.
//!
//! The wick and whatever holds its end repeat in place, so two states a period apart differ only
//! at the head. That difference is the same in every period, but displaced. A gun's leading ship
//! looks like that too, so the head must also be joined to most of what lies behind it.

use super::pulse;
use super::rhythm::Rhythm;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::Velocity;
use crate::analysis::run::Run;
use crate::analysis::separate::{Separator, Sweep, has_wall_ahead};
use crate::analysis::verdict::{Emitter, Gain};
use crate::grid::Rect;
use crate::pattern::{CellSet, Pattern};

/// Long enough for the parts of a wick to show that they need each other.
const TRACE: u64 = 32;

/// Looks for a wick in the present state, whose population has this rhythm. If there is none,
/// the run is left at that state.
pub(crate) fn find(run: &mut Run, rhythm: Rhythm) -> Result<Option<Emitter>, AnalysisError> {
    let present = run.present()?;
    let found = match has_long_piece(run, &present)? {
        true => search(run, &present, rhythm)?,
        false => None,
    };
    if found.is_none() {
        run.load(&present);
    }
    Ok(found)
}

fn length(bounds: Option<Rect>) -> u64 {
    bounds.map_or(0, |bounds| bounds.width().max(bounds.height()))
}

/// Whether one group spans most of a state that is far longer than the start.
fn has_long_piece(run: &mut Run, state: &Pattern) -> Result<bool, AnalysisError> {
    let whole = length(state.cells().bounds());
    if whole / 4 < length(run.start().cells().bounds()).max(TRACE) {
        return Ok(false);
    }
    run.make_room_to_separate(state.cells())?;
    let mut separator = Separator::new(state, run.budget())?;
    separator.trace(TRACE, run.effort.left() / 8, &mut run.effort)?;
    let middle = separator.tracer.start().len() / 2;
    Ok(length(separator.tracer.relatives(middle).bounds()) > whole / 2)
}

fn search(
    run: &mut Run,
    state: &Pattern,
    rhythm: Rhythm,
) -> Result<Option<Emitter>, AnalysisError> {
    let mut reached = 0;
    for period in rhythm.likely_periods(run.elapsed()) {
        if run.effort.left() == 0 || !run.advance(period - reached)? {
            break;
        }
        reached = period;
        let later = run.present()?;
        run.effort.spend(later.cells().population() as u64)?;
        let head = run.compare(|budget| {
            later
                .cells()
                .try_symmetric_difference(state.cells(), budget)
        })?;
        let Some(body) = head.bounds() else { break };
        if length(Some(body)) > length(state.cells().bounds()) / 2 {
            continue;
        }
        let next = run.changes_in(period)?;
        let corner = next.bounds().unwrap_or(body).top_left();
        let (dx, dy) = (corner.x - body.left(), corner.y - body.top());
        let velocity = Velocity::new((dx, dy), period);
        if velocity.is_moving() && head.translated(dx, dy)? == next {
            return confirm(run, state, &head, velocity);
        }
        run.load(&later);
    }
    Ok(None)
}

fn confirm(
    run: &mut Run,
    state: &Pattern,
    head: &CellSet,
    velocity: Velocity,
) -> Result<Option<Emitter>, AnalysisError> {
    if !run.advance(run.elapsed().next_multiple_of(velocity.period))? {
        return Ok(None);
    }
    let (seen, population) = (state.generation(), run.universe().population());
    let travel = velocity.travel((run.universe().generation() - seen).into());
    let (dx, dy) = travel.unwrap_or_default();
    let (Some(body), Some(tail)) = (head.bounds(), run.start().cells().bounds()) else {
        return Ok(None);
    };
    let engine = body.grown(2 * velocity.period);
    if run.changes_in(velocity.period)? != head.translated(dx, dy)?
        || has_wall_ahead(engine, &[velocity], &run.physics, run.budget())?
    {
        return Ok(None);
    }
    let mut emitter = Emitter {
        velocity,
        gain: Gain::even(run.universe().population().saturating_sub(population)),
        streams: Vec::new(),
        debris: Vec::new(),
        key: None,
        name: None,
        start: run.start().generation(),
        seen,
        body,
        engine,
        frontier: vec![Sweep::around(tail.grown(TRACE), Velocity::STILL)],
        film_period: velocity.period,
    };
    emitter.key = pulse::key(&emitter, state, &[], run)?;
    Ok(Some(emitter))
}
