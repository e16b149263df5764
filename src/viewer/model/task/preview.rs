//! What a paste would lead to, as a ghost of the scene and a few sentences.

use super::edit::PasteMode;
use super::tools::Tools;
use crate::analysis::AnalysisError;
use crate::construct::{self, Horizon};
use crate::{CellMap, CellSet, Pattern, words};

pub struct Preview {
    pub ghost: CellSet,
    pub caption: String,
}

impl Preview {
    pub fn of(
        before: &Pattern,
        (placed, mode, horizon): (CellMap, PasteMode, Horizon),
        tools: &Tools,
    ) -> Result<Self, AnalysisError> {
        let whole = mode.combine(before.map(), &placed, &tools.budget)?;
        let (ghost, outcome) = construct::preview(before, [placed, whole], horizon, &tools.budget)?;
        let caption = words::outcome(&outcome, &ghost, &tools.names);
        Ok(Self { ghost, caption })
    }
}
