//! The clock that the engines are timed by. A platform without this one replaces it here.

pub(crate) use std::time::Instant;
