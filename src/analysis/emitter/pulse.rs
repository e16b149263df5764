//! Tells one gun, puffer or rake from another, whatever its phase, orientation or age.
//!
//! The *pulse* of a mechanism is how the population changes over a few generations, at each phase.
//! Those generations are a whole number of periods of every object that it puts out, so the output
//! adds nothing to the pulse, however much of it there is. Still lifes add nothing either, and so a
//! gun keeps its name when one eater takes the place of another.

use std::collections::BTreeMap;

use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Key, Object, common_period};
use crate::analysis::run::Run;
use crate::analysis::verdict::Emitter;
use crate::pattern::Pattern;

/// A mechanism gets no key if measuring its pulse would take more work than this.
const MOST_WORK: u64 = 10_000_000;

/// `state` is one in which the mechanism runs steadily, and `frontier` has the objects in it that
/// may be neither mechanism nor output.
pub(crate) fn key(
    emitter: &Emitter,
    state: &Pattern,
    frontier: &[&Object],
    run: &mut Run,
) -> Result<Option<Key>, AnalysisError> {
    let output = || emitter.streams.iter().chain(&emitter.debris);
    let lag = common_period(output().map(|stream| stream.species.period_of_population()));
    let period = emitter.velocity.period;
    let Some(length) = lag.and_then(|lag| lag.checked_add(period)) else {
        return Ok(None);
    };
    if length.saturating_mul(Run::work_of_watching(state) + frontier.len() as u64) > MOST_WORK {
        return Ok(None);
    }

    run.load(state);
    let mut populations = Vec::new();
    for time in 0..length {
        let others = frontier.iter().map(|object| object.population_after(time));
        populations.push(run.universe().population() as i64 - others.sum::<u128>() as i64);
        run.step(1)?;
    }
    let (period, lag) = (period as usize, (length - period) as usize);
    let pulse = |phase: usize| populations[phase % period + lag] - populations[phase % period];
    if (0..period).all(|phase| pulse(phase) == pulse(0)) {
        return Ok(None);
    }

    let mut counts = BTreeMap::new();
    for stream in output() {
        *counts.entry(stream.species.apgcode()).or_insert(0) += stream.count;
    }
    let words = format!(
        "pulse {} {period} {} {counts:?}",
        state.rule(),
        emitter.velocity
    );
    let beats = (0..period).map(|phase| [0, 1, 2].map(|later| pulse(phase + later)));
    Ok(Some(Key::of_set(&words, beats)))
}
