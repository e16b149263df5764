//! Circuits that are put together from parts: routes and guns.
//!
//! A glider is a heading, a cell and a time, and a part that takes one is a fixed move of all three. So a
//! row of parts is a sum, in which only the lengths of the flights between them are unknown. A route has
//! to end on a given glider, and the loop of a gun on its own start. Lengths are chosen by arithmetic,
//! checked against everything that is in the way, and then proved by running the whole.
//!
//! Whatever the lengths, the colour and the time modulo 8 stay as they are. A row therefore has one
//! *fixer*, which is of the right one of those 16 classes, and reflectors that only steer.
//!
//! | File | What it has |
//! |---|---|
//! | `route.rs`, `gun.rs` | the two things that are built |
//! | `goal.rs`, `proof.rs` | where a route is to end, and the run that proves it |
//! | `source.rs` | the glider or the stream that leaves a scene, and what stands in its way |
//! | `multiplier.rs` | the semi-Snarks and their kin after a gun |
//! | `layout.rs` | the lengths of the flights for one row of parts |
//! | `kit.rs` | the parts at hand: those of the libraries, and what syringes and conduits make together |
//! | `device.rs` | one such part with eaters for its spare gliders, and the room that it needs |
//! | `ground.rs` | whether two things keep clear of each other |

mod device;
mod goal;
mod ground;
mod gun;
mod kit;
mod layout;
mod multiplier;
mod proof;
mod route;
mod source;

pub use goal::Goal;
pub use gun::{Gun, LONGEST_PERIOD, SHORTEST_PERIOD, gun};
pub use route::{Wiring, route};
