//! The `tiles` engine for rules of many states: a hash map of square tiles, stepped a generation at
//! a time, and only near what has changed.
//!
//! | File | Job |
//! |---|---|
//! | `tile.rs` | a tile, and the `Tiling` trait, which says what its words mean |
//! | `bits.rs` | bit planes and the vector kernel, for Generations and B0 |
//! | `bytes.rs` | a byte for each cell, for rule files, Investigator, Super and Larger than Life |
//! | `sweep.rs` | writes such a tile's next generation, and finds what has changed |
//! | `store.rs` | the tiles, their links and their memory |
//! | `ghosts.rs` | copies of cells beyond joined edges |
//! | `engine.rs` | a generation |
//!
//! A tile has a *front*, which is the present generation, and a *back*, which is the one before. The
//! two are equal outside the area that the last step changed. A step writes a part of the back that
//! holds that area, and when all tiles are done each exchanges its front and back. So a step that
//! is cancelled or finds no memory leaves a whole generation, and can be taken again.

mod area;
mod bits;
mod bytes;
mod engine;
mod ghosts;
mod store;
mod sweep;
mod tile;

pub(super) use bits::BitTiling;
pub(super) use bytes::ByteTiling;
pub(super) use engine::Sheet;
pub(super) use tile::Tiling;
