//! The clock that the engines are timed by, and the date.

use std::cell::Cell;
use std::ops::{Add, Sub};
use std::time::Duration;

pub(crate) use super::page::uptime;
use super::{page, slices};

/// A moment on a clock that stands still between turns, so that a frame does not count against
/// the engine that it has interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(Duration);

impl Instant {
    /// Browsers blur their clocks. This one always moves on, so that nothing takes no time.
    pub(crate) fn now() -> Self {
        thread_local!(static LATEST: Cell<Duration> = const { Cell::new(Duration::ZERO) });
        LATEST.set(slices::worked().max(LATEST.get() + Duration::from_micros(1)));
        Self(LATEST.get())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Self::now() - *self
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// The time since 1970.
pub(crate) fn date() -> Duration {
    Duration::from_millis(page::ask("date", "").unwrap_or_default())
}
