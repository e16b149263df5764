//! What a whole pattern has been found to be, as plain data.

mod emitter;
mod gain;
mod identity;
mod trend;

pub use emitter::{Emitter, Emitters, Stream};
pub use gain::Gain;
pub use identity::{Attempt, Identity, Obstacle, Transient};
pub(super) use trend::Growth;
pub use trend::Trend;
