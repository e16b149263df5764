//! The cards, panels and marks that answer questions about the scene.

pub mod aim;
pub mod card;
pub mod census;
pub mod graph;
pub mod markers;
