//! JSON that is read where it lies, so that a file takes little more memory than its text.
//!
//! serde_json checks the syntax of a [`Document`] once. After that a [`Json`] value is only a slice
//! of the text, and an array or object finds its parts again each time that it is asked for them.
//! Two tables keep that cheap: where each large value ends, so that stepping over one costs no more
//! than a small one, and the contents of the strings that have escapes.
//!
//! Once the document's budget is cancelled, every array and object seems to end. Whoever reads one
//! must therefore check the budget before trusting the result.

mod document;
mod scan;
mod string;
mod value;

pub(super) use document::Document;
pub(super) use string::quoted;
pub(super) use value::{Items, Json, Kind, Member};
