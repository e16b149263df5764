//! A route for the board, and what the whole then is.

use anyhow::{Result, anyhow};

use super::tools::Tools;
use crate::construct::{self, Goal, Horizon, Wiring};
use crate::library::Entry;
use crate::{Cell, Pattern, words};

pub struct Routing {
    pub scene: Pattern,
    /// On the lane of the stream.
    pub from: Cell,
    pub goal: Goal,
    pub own: Vec<Entry>,
}

pub struct Routed {
    pub wiring: Wiring,
    /// What becomes of the scene with the route in it.
    pub outcome: String,
}

impl Routing {
    pub fn answer(self, Tools { budget, names }: &Tools) -> Result<Routed> {
        let wiring = construct::route(&self.scene, Some(self.from), &self.goal, &self.own, budget);
        let wiring = wiring.map_err(|cause| anyhow!(words::refusal(&cause, names)))?;
        // The parts are not judged as one, since the route has been proved.
        let whole = wiring.added_to(self.scene.map(), budget)?;
        let (ghost, outcome) = construct::preview(
            &self.scene,
            [Default::default(), whole],
            Horizon::Settled,
            budget,
        )?;
        Ok(Routed {
            outcome: words::outcome(&outcome, &ghost, names),
            wiring,
        })
    }
}
