//! What a floating paste is, its lanes, and its other phases.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::body::Lane;
use super::card::{kind_of, shown};
use super::snap::Held;
use super::tools::Tools;
use crate::analysis::{Identity, Kind, Object};
use crate::universe::advanced;
use crate::{CellMap, Pattern};

/// The generations searched for a paste's mechanism.
const LANE_BUDGET: u64 = 5000;
const MOST_CELLS_WITH_LANES: u128 = 20_000;
const MOST_LANES: usize = 64;

/// What the paste is, and its lanes about the cell that the pointer holds.
pub struct Course {
    pub caption: String,
    pub lanes: Vec<Lane>,
    /// If it repeats, and so can snap or be aimed.
    pub held: Option<Arc<Held>>,
}

pub fn course(paste: &Pattern, tools: &Tools) -> Course {
    let unknown = |caption: &str| Course {
        caption: caption.into(),
        lanes: Vec::new(),
        held: None,
    };
    if paste.cells().population() > MOST_CELLS_WITH_LANES {
        return unknown("Too large for lanes");
    }
    let analyser = tools.analyser().with_budget(LANE_BUDGET);
    let identity = match analyser.identify(paste) {
        Ok(Identity::Unknown(_)) | Err(_) => return unknown("Too chaotic for lanes"),
        Ok(identity) => identity,
    };
    let lanes = match &identity {
        Identity::Periodic(species) => {
            Vec::from_iter(Lane::of_ship(paste.cells(), species.velocity()))
        }
        Identity::Transient(fate) => {
            let lane = |ship: &Object| Lane::of_ship(&ship.cells(), ship.velocity());
            let lanes = fate.census().objects().filter_map(lane);
            lanes.take(MOST_LANES).collect()
        }
        _ => (identity.emitters().iter())
            .flat_map(|emitter| Lane::of_emitter(emitter, paste.cells()))
            .collect(),
    };
    let name = tools.names.of_pattern(paste, &identity);
    let caption = name.map_or(kind_of(identity.kind()).into(), |name| shown(&name.text));
    let may_repeat = matches!(identity, Identity::Periodic(_) | Identity::Transient(_));
    let held = may_repeat
        .then(|| Held::of(paste, tools))
        .flatten()
        .map(Arc::new);
    Course {
        caption,
        lanes,
        held,
    }
}

/// The paste in a phase, and that phase. It wraps round if the paste repeats, or is a gun.
pub fn rephased(paste: Pattern, phase: i64, tools: &Tools) -> Result<(CellMap, u64)> {
    let is_worth_asking = phase != 0 && paste.cells().population() <= MOST_CELLS_WITH_LANES;
    let identity = is_worth_asking.then(|| {
        tools
            .analyser()
            .with_budget(LANE_BUDGET)
            .identify(&paste)
            .ok()
    });
    let repeating = identity
        .flatten()
        .filter(|it| !matches!(it.kind(), Kind::Puffer | Kind::Rake));
    let phase = match repeating.and_then(|identity| identity.velocity()) {
        Some(velocity) => phase.rem_euclid(velocity.period() as i64),
        None => phase.max(0),
    } as u64;
    let cells = advanced(paste, phase, &tools.budget)?;
    ensure!(
        phase == 0 || !cells.live().is_empty(),
        "it dies in its next phase"
    );
    Ok((cells, phase))
}
