//! The automatic choice of an engine: what is measured, and what follows from it.
//!
//! Nothing here reads a clock or touches an engine. The runner adds each stint to a `Record`, asks
//! `decide` what to do next, and does it.

mod allowed_loss;
mod policy;
mod record;
#[cfg(test)]
mod tests;

pub(super) use allowed_loss::Demand;
pub(super) use policy::{
    Decision, LONGEST_SLICE, Round, blocks_within, decide, last_resort, rescues,
};
pub(super) use record::{Record, Stint};
