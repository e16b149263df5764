//! Recognises guns, puffers and rakes.
//!
//! Take two states one period apart, and move the earlier by the mechanism's displacement. They
//! then agree everywhere except at the *frontier*: the oldest of the output, and whatever else is
//! lying about. If the frontier is made of periodic objects that never meet anything, the rest goes
//! on agreeing for ever, and what the later frontier has more than the earlier is the output of one
//! period.
//!
//! The loose cells of the earlier state stand for the mechanism. Finding them again gives the
//! period and the displacement, so the period is that of the mechanism and not of its stream.

mod describe;
pub(crate) mod parting;
mod repeat;
mod snapshot;

use super::rhythm::Rhythm;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::gcd;
use crate::analysis::run::Run;
use crate::analysis::verdict::Emitter;
use crate::grid::Budget;
use crate::pattern::Pattern;
use repeat::Repeat;
use snapshot::{SHORT_TRACE, Snapshot, reappearance, work_of_tracing};

/// An object of long period that is no part of the mechanism needs a second, longer try.
const LONGEST_TRACE: u64 = 2048;

/// A search separates at most this many later states for periods that are multiples of the rhythm,
/// and as many for the others.
const MOST_TRIES: usize = 3;

enum Outcome {
    Found(Box<Emitter>),
    /// Something repeats and has an output, but has yet to be proved safe from what lies about.
    TooEarly,
    Nothing,
}

/// Looks for a mechanism in the present state, whose population has this rhythm. If there is none,
/// the run is left at that state.
pub(crate) fn find(run: &mut Run, rhythm: Rhythm) -> Result<Option<Emitter>, AnalysisError> {
    let present = run.present()?;
    let long = affordable_trace(run, &present).min(run.elapsed() / 8);
    let long = (rhythm.is_exact && long > 2 * SHORT_TRACE).then_some(long);
    let periods = rhythm.likely_periods(run.elapsed());
    for horizon in [SHORT_TRACE].into_iter().chain(long) {
        // It takes two traces.
        if 2 * horizon * work_of_tracing(&present) > run.effort.left() {
            break;
        }
        match search(run, rhythm.period, &periods, horizon)? {
            Outcome::Found(emitter) => {
                return with_shortest_period(*emitter, run, &present).map(Some);
            }
            Outcome::Nothing => run.load(&present),
            Outcome::TooEarly => break,
        }
    }
    run.load(&present);
    Ok(None)
}

fn affordable_trace(run: &Run, state: &Pattern) -> u64 {
    (run.effort.left() / 24 / work_of_tracing(state)).min(LONGEST_TRACE)
}

/// An unrelated oscillator that was taken for a part multiplies the period, and with it every count
/// of the output. So if the counts have a common factor, a closer look may find a shorter period.
fn with_shortest_period(
    emitter: Emitter,
    run: &mut Run,
    present: &Pattern,
) -> Result<Emitter, AnalysisError> {
    let period = emitter.velocity.period;
    let output = emitter.streams.iter().chain(&emitter.debris);
    let common = output.map(|stream| stream.count).fold(period, gcd);
    let factors = (2..=common)
        .rev()
        .filter(|&factor| common.is_multiple_of(factor));
    let periods: Vec<u64> = factors.map(|factor| period / factor).collect();
    let horizon = affordable_trace(run, present).min(4 * period + SHORT_TRACE);
    if periods.is_empty() || horizon <= SHORT_TRACE {
        return Ok(emitter);
    }
    run.load(present);
    Ok(match search(run, period, &periods, horizon)? {
        Outcome::Found(simpler) => *simpler,
        _ => emitter,
    })
}

/// Tries the periods, which are in rising order.
fn search(
    run: &mut Run,
    rhythm: u64,
    periods: &[u64],
    horizon: u64,
) -> Result<Outcome, AnalysisError> {
    // While a gun's signal is a glider between two reflectors, nothing is loose.
    const PHASES_TRIED: u64 = 16;
    let stride = rhythm.div_ceil(PHASES_TRIED);
    let mut earlier = Snapshot::of(run.present()?, horizon, run)?;
    for _ in 0..PHASES_TRIED {
        if !earlier.parts.loose.is_empty() || !run.advance(stride)? {
            break;
        }
        earlier = Snapshot::of(run.present()?, horizon, run)?;
    }

    let (mut reached, mut tries, mut large_ships) = (0, [0; 2], None);
    for &period in periods {
        let tries = &mut tries[usize::from(period.is_multiple_of(rhythm))];
        if *tries == MOST_TRIES {
            continue;
        }
        if run.effort.left() == 0 || !run.advance(period - reached)? {
            break;
        }
        reached = period;
        let state = run.present()?;
        run.effort
            .spend(state.cells().population() as u64 + 4 * Run::work_of_watching(&state))?;
        let find =
            |budget: &Budget| reappearance(&earlier.parts.loose, state.cells(), period, budget);
        let Some(offset) = run.compare(find)? else {
            continue;
        };
        let mut later = Snapshot::of(state, horizon, run)?;
        *tries += 1;
        if later.parts.loose.len() > earlier.parts.loose.len() && large_ships.is_none() {
            for ship in large_ships.insert(later.objects_beyond(&earlier, offset, run)?) {
                earlier.adopt(ship, run)?;
            }
        }
        for ship in large_ships.iter().flatten() {
            later.adopt(ship, run)?;
        }
        if let Some(repeat) = Repeat::between(&earlier, &later)
            && let Some(output) = repeat.output()
            && repeat.needs_no_bystander(run)?
        {
            if !repeat.frontier_is_clear(&output, &run.effort)?
                || !repeat.misses_walls(&output, run)?
                || !repeat.lasts(&output, run)?
            {
                if period.is_multiple_of(rhythm) {
                    return Ok(Outcome::TooEarly);
                }
                run.load(&later.state);
                continue;
            }
            let emitter = describe::describe(&repeat, &output, run)?;
            return Ok(emitter.map_or(Outcome::Nothing, |it| Outcome::Found(Box::new(it))));
        }
    }
    Ok(Outcome::Nothing)
}
