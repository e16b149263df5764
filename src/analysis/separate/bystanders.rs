//! Oscillators and ships that lie about a growing pattern from the start.
//!
//! Their periods would multiply that of the population, and a long one takes a long trace to
//! recognise. So they are found once, in the start, which is small, and are then allowed for as long
//! as they stay intact. That only guides the search: the proofs take them as any other objects.

use super::parts::Separator;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::Object;
use crate::pattern::Pattern;

const HORIZON: u64 = 1024;
const WORK: u64 = 2_000_000;
const MOST_CELLS: u128 = 5000;
const MOST_OBJECTS: usize = 64;

/// The objects of period 3 or more that nothing touches for a long while.
pub(crate) fn find(start: &Pattern, effort: &mut Effort) -> Result<Vec<Object>, AnalysisError> {
    if start.cells().population() > MOST_CELLS {
        return Ok(Vec::new());
    }
    let mut separator = Separator::new(start, &effort.budget)?;
    separator.trace(HORIZON, WORK, effort)?;
    let mut found = Vec::new();
    for place in 0..separator.tracer.start().len() {
        let cell = separator.tracer.start()[place];
        let is_first_cell =
            |object: &&Object| object.velocity().period > 2 && object.shape()[0] == cell;
        if let Some(object) = separator.owner(place).filter(is_first_cell).cloned()
            && found.len() < MOST_OBJECTS
            && separator.tracer.relatives(place).len() as u128 <= object.population()
        {
            found.push(object);
        }
    }
    Ok(found)
}

/// Those that the state holds, as they are in it.
pub(crate) fn in_state(bystanders: &[Object], state: &Pattern) -> Vec<Object> {
    let intact = bystanders.iter().filter(|object| object.is_intact(state));
    intact
        .filter_map(|object| object.at(state.generation()))
        .collect()
}
