//! Recognises guns, puffers and rakes.
//!
//! `rhythm.rs` suggests a period from the population. `mechanism/` proves it where the output is made of
//! objects, and `wick.rs` where it is one piece. `pulse.rs` tells one emitter from another.

pub(super) mod mechanism;
mod pulse;
mod rhythm;
pub(super) mod wick;

pub(super) use rhythm::Rhythm;
