//! Why something cannot be built or edited.

use crate::analysis::{AnalysisError, Object, Species};
use crate::grid::{LimitError, Rect, StepError};
use crate::search::SearchError;

/// Why something cannot be built or edited.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The work was cancelled, or has passed a limit.
    #[error(transparent)]
    Stopped(#[from] SearchError),
    /// What is wrong with what was given.
    #[error("{0}")]
    Unsuitable(&'static str),
    /// `words::refusal` says more.
    #[error("it cannot be rewound")]
    NoPast(Box<Obstruction>),
    /// So does it here.
    #[error("there is no route")]
    NoRoute(NoRoute),
    /// None of this period can be built, and no library has one.
    #[error(
        "we know no glider gun of period {0}. Every period from 78 up can be built, and a library of yours may have a shorter one"
    )]
    NoGun(u64),
    /// `words::refusal` says more.
    #[error("we know no recipe for that")]
    NoRecipe(Box<NoRecipe>),
}

/// Why there is no recipe.
#[derive(Debug)]
pub struct NoRecipe {
    /// An object that cannot be made. If there is none, the objects are in each other's way.
    pub missing: Option<Species>,
    /// Whether that is one of several.
    pub is_part: bool,
    /// What is most like it and can be made, with its cost.
    pub nearest: Option<(Species, u32)>,
    /// The collisions that were tried, if any were.
    pub searched: Option<Searched>,
}

/// How far a search among the collisions of three gliders has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Searched {
    /// The collisions that were run.
    pub collisions: u64,
    /// Every third glider was tried that is at most so many lanes to the side of the first two,
    pub lanes: i64,
    /// and at most so many generations behind them.
    pub generations: i64,
}

/// Why a glider cannot get to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoute {
    /// Things are in the way.
    NoRoom,
    /// It cannot be there before this generation.
    TooSoon { earliest: u64 },
    /// The parts that it needs are too slow for gliders this far apart. They may still get to the lane.
    TooDense { spacing: u64, has_lane: bool },
    /// None works in the scene's rule.
    NoReflector,
}

/// What keeps a pattern from being rewound. Objects are as they lie in it.
#[derive(Debug)]
pub enum Obstruction {
    /// So many cells in this area are no part of anything that repeats.
    Loose(u128, Rect),
    /// These would have met each other so many generations ago. One alone would have met a wall or an edge.
    Meeting(Vec<Object>, u64),
}

impl Obstruction {
    /// Where the fault lies.
    pub fn areas(&self) -> Vec<Rect> {
        match self {
            Self::Loose(_, area) => vec![*area],
            Self::Meeting(objects, _) => objects.iter().map(Object::bounds).collect(),
        }
    }
}

impl From<Obstruction> for BuildError {
    fn from(obstruction: Obstruction) -> Self {
        Self::NoPast(Box::new(obstruction))
    }
}

impl From<AnalysisError> for BuildError {
    fn from(error: AnalysisError) -> Self {
        Self::Stopped(error.into())
    }
}

impl From<StepError> for BuildError {
    fn from(error: StepError) -> Self {
        Self::Stopped(error.into())
    }
}

impl From<LimitError> for BuildError {
    fn from(error: LimitError) -> Self {
        Self::Stopped(error.into())
    }
}
