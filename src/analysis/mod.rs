//! What a pattern is: identification and census.
