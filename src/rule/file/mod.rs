//! Golly's rule files.
//!
//! `sections.rs` cuts a text into its sections. `tree.rs` reads a `@TREE`. `table.rs` reads a
//! `@TABLE` into transitions, and `grow.rs` makes a tree of those, so engines see only trees.

mod grow;
mod rule;
mod sections;
mod table;
mod tree;

pub(super) use rule::{RuleFile, gradient};
pub(super) use sections::Sections;
pub(crate) use sections::{Text, embedded_start};
pub(crate) use tree::Tree;
