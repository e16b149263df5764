//! The automatic choice between tiles and HashLife.

mod challenge;
mod referee;
mod trial;

pub(super) use challenge::hold_trial;
pub(super) use referee::{LONGEST_SLICE, Referee, Terms};
