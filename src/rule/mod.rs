//! Rules: what becomes of a cell, given those around it.
//!
//! | File or folder | Job |
//! |---|---|
//! | `any.rs` | `Rule`, which is a rule of any family |
//! | `binary.rs` | the two-state rules on the 3×3 block, which most of the crate is about |
//! | `near.rs` | the other rules on that block: B0, Generations, Investigator and rule files |
//! | `larger/` | Larger than Life |
//! | `file/` | reads a rule file, and makes a tree of its table |
//! | `states.rs` | states, and the steps of History and Super |
//! | `spelling.rs` | tells the notations apart; `written.rs` writes them |
//! | `shelf.rs` | finds the file that a name stands for |

mod any;
mod binary;
mod error;
mod file;
mod hensel;
mod intern;
mod larger;
mod looks;
mod map;
mod names;
mod near;
mod neighbours;
mod notation;
mod shelf;
mod spelling;
mod states;
mod wolfram;
mod written;

pub(crate) use any::Law;
pub use any::Rule;
pub(crate) use binary::Binary;
pub use error::{RuleError, RuleFamily};
pub(crate) use file::{Text, Tree, embedded_start};
pub(crate) use larger::Larger;
pub(crate) use near::Near;
pub(crate) use neighbours::CENTRE;
pub(crate) use shelf::Surroundings;
pub(crate) use spelling::Spelling;
pub(crate) use states::StateSet;
pub use states::{State, States};
