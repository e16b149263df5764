//! Edits that know what the objects are.
//!
//! | File | The question that it answers |
//! |---|---|
//! | `pick.rs` | Which cells are the object at this place, and which the group that it works with? |
//! | `rewind.rs` | What were these cells so many generations ago? |
//! | `tile.rs` | What do many copies of them make, each later than the last? |
//! | `sought.rs` | What does a part look like in each orientation and phase? |
//! | `find.rs` | Where does it stand in a scene, and what is the scene with something else there? |
//! | `measure.rs` | How do two ships differ in lane, time and colour? |

mod find;
mod measure;
mod pick;
mod rewind;
mod sought;
mod tile;

pub use find::{Copies, Place, find};
pub use measure::{Difference, Fraction, line_of};
pub use pick::{Piece, group_around, piece_at};
pub use rewind::{retimed, rewound};
pub use tile::Tiling;
