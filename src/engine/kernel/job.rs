//! An engine's inner loop, as the kernel takes it.

use super::circuit::Circuit;
use super::lanes::Lanes;

/// Work that is generic over the instruction set and the rule.
pub(in crate::engine) trait Job {
    type Output;

    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Self::Output;
}

/// Work in plain loops that the compiler turns into the vectors of each instruction set.
pub(in crate::engine) trait Loops {
    type Output;

    fn run(self) -> Self::Output;
}

impl<T, F: FnOnce() -> T> Loops for F {
    type Output = T;

    #[inline(always)]
    fn run(self) -> T {
        self()
    }
}
