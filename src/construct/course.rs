//! What a floating paste is, its lanes, and its other phases.

use std::sync::Arc;

use super::edit::rewound;
use super::error::BuildError;
use super::offers::Held;
use super::strip::Strip;
use crate::analysis::names::Tag;
use crate::analysis::{Analyser, Identity, Kind, Object};
use crate::grid::Budget;
use crate::pattern::{CellMap, Pattern};
use crate::universe::advanced;

/// The generations searched for a paste's mechanism.
const LANE_BUDGET: u64 = 8000;
const MOST_CELLS_WITH_LANES: u128 = 20_000;
const MOST_LANES: usize = 64;

/// What the paste is, and its lanes about the cell that the pointer holds.
pub struct Course {
    pub subject: Subject,
    pub lanes: Vec<Strip>,
    /// If it repeats or is a gun, and so can snap or be aimed.
    pub held: Option<Arc<Held>>,
}

/// What is known of a paste.
#[derive(Clone, Copy)]
pub enum Subject {
    Known(Kind, Tag),
    TooLarge,
    TooChaotic,
}

pub fn course(paste: &Pattern, budget: &Budget) -> Course {
    let unknown = |subject| Course {
        subject,
        lanes: Vec::new(),
        held: None,
    };
    if paste.cells().population() > MOST_CELLS_WITH_LANES {
        return unknown(Subject::TooLarge);
    }
    let analyser = Analyser::new().within(budget).with_budget(LANE_BUDGET);
    let identity = match analyser.identify(paste) {
        Ok(Identity::Unknown(_)) | Err(_) => return unknown(Subject::TooChaotic),
        Ok(identity) => identity,
    };
    let lanes = match &identity {
        Identity::Periodic(species) => {
            Vec::from_iter(Strip::of_ship(paste.cells(), species.velocity()))
        }
        Identity::Transient(fate) => {
            let lane = |ship: &Object| Strip::of_ship(&ship.cells(), ship.velocity());
            let lanes = fate.census().objects().filter_map(lane);
            lanes.take(MOST_LANES).collect()
        }
        _ => (identity.emitters().iter())
            .flat_map(|emitter| Strip::of_emitter(emitter, paste.cells()))
            .collect(),
    };
    let subject = Subject::Known(identity.kind(), Tag::of_pattern(paste, &identity));
    let held = match &identity {
        Identity::Periodic(_) | Identity::Transient(_) => Held::of(paste, budget),
        Identity::Emitter(gun) => Held::of_gun(paste, gun, budget),
        _ => None,
    };
    Course {
        subject,
        lanes,
        held: held.map(Arc::new),
    }
}

/// The paste in a phase, and that phase, unless it has died by then.
/// It wraps round if the paste repeats, or is a gun. Anything else is rewound to a phase below 0.
pub fn rephased(
    paste: Pattern,
    phase: i64,
    budget: &Budget,
) -> Result<Option<(CellMap, i64)>, BuildError> {
    let is_worth_asking = phase != 0 && paste.cells().population() <= MOST_CELLS_WITH_LANES;
    let analyser = Analyser::new().within(budget).with_budget(LANE_BUDGET);
    let identity = is_worth_asking.then(|| analyser.identify(&paste).ok());
    let repeating = identity
        .flatten()
        .filter(|it| !matches!(it.kind(), Kind::Puffer | Kind::Rake));
    let phase = match repeating.and_then(|identity| identity.velocity()) {
        Some(velocity) => phase.rem_euclid(velocity.period() as i64),
        None => phase,
    };
    let cells = match u64::try_from(phase) {
        Ok(phase) => advanced(paste, phase, budget)?,
        Err(_) => rewound(&paste, phase.unsigned_abs(), budget)?.map().clone(),
    };
    Ok((phase == 0 || !cells.live().is_empty()).then_some((cells, phase)))
}
