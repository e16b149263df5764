//! How fast to run, and how fast the run really goes.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use crate::number::grouped;

/// Generations a second on the lowest rungs; above them the step doubles instead.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const TOP_RATE: u8 = RATES.len() as u8 - 1;
const LARGEST_STEP_LOG2: u8 = 56;

/// A rung on the ladder from one generation a second to sixty steps of 2^56.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(u8);

impl Speed {
    pub const NORMAL: Self = Self(TOP_RATE - 1);
    pub const FASTEST: Self = Self(TOP_RATE + LARGEST_STEP_LOG2);

    pub fn from_rung(rung: u8) -> Self {
        Self(rung).min(Self::FASTEST)
    }

    pub fn rung(self) -> u8 {
        self.0
    }

    pub fn faster(self) -> Self {
        Self::from_rung(self.0 + 1)
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub fn steps_per_second(self) -> u32 {
        RATES[usize::from(self.0.min(TOP_RATE))]
    }

    fn step_log2(self) -> u8 {
        self.0.saturating_sub(TOP_RATE)
    }

    /// The generations in one step.
    pub fn step(self) -> u64 {
        1 << self.step_log2()
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step_log2() {
            0 => write!(out, "{} gen/s", self.steps_per_second()),
            1..=13 => write!(out, "step {}", grouped(self.step())),
            log2 => write!(out, "step 2^{log2}"),
        }
    }
}

/// Measures generations a second over the last second or so.
#[derive(Default)]
pub struct Speedometer {
    samples: VecDeque<(Duration, u64)>,
}

impl Speedometer {
    pub fn sample(&mut self, now: Duration, generation: u64) {
        const WINDOW: Duration = Duration::from_secs(1);
        self.samples.push_back((now, generation));
        while self.samples.len() > 2 && now - self.samples[1].0 >= WINDOW {
            self.samples.pop_front();
        }
    }

    pub fn generations_per_second(&self) -> Option<f64> {
        let ((start, first), (end, last)) = (self.samples.front()?, self.samples.back()?);
        (end > start).then(|| first.abs_diff(*last) as f64 / (*end - *start).as_secs_f64())
    }
}
