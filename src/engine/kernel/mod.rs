//! The vector kernel that both fast engines share: generations of a 32×32 window.
//!
//! The algorithm is written once, over two small traits. `Lanes` is an instruction set and
//! `Circuit` is a kind of rule. An engine wraps its inner loop in a `Job`, and `Kernel::run`
//! compiles that loop for every pairing and picks the one for this CPU and rule. Everything a job
//! calls must be `#[inline(always)]` and free of closures, or it is compiled for the baseline CPU.
//!
//! Only `avx2.rs` and `neon.rs` have `unsafe` code.

mod any_rule;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod circuit;
#[cfg(target_arch = "x86_64")]
mod gates;
mod job;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
mod tracked;
#[cfg(target_feature = "simd128")]
mod wasm;
mod window;

pub(super) use circuit::{Circuit, Digest};
pub(super) use job::{Job, Loops};
pub(super) use lanes::Lanes;
pub(super) use tracked::{Tracked, Walls};
pub(super) use window::{Square, Window};

use crate::rule::Binary;
use any_rule::AnyRule;
use circuit::{Conway, Totalistic};

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    /// What every CPU of the target has: SSE2, NEON or words.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx2::WithGates),
}

impl InstructionSet {
    /// All that this CPU has, from the slowest.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Baseline),
            #[cfg(target_arch = "x86_64")]
            avx2::Detected::new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx2::WithGates::new().map(Self::Avx512),
        ];
        sets.into_iter().flatten()
    }

    pub(crate) fn best() -> Self {
        Self::all().last().unwrap_or(Self::Baseline)
    }

    #[inline]
    pub(super) fn run<L: Loops>(self, loops: L) -> L::Output {
        match self {
            Self::Baseline => loops.run(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run_loops(loops),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(proof) => proof.without_gates().run_loops(loops),
        }
    }
}

#[derive(Clone)]
enum Logic {
    Conway,
    Totalistic(Totalistic),
    AnyRule(AnyRule),
}

/// A rule made ready for this CPU.
#[derive(Clone)]
pub(crate) struct Kernel {
    instructions: InstructionSet,
    logic: Logic,
}

impl Kernel {
    pub(crate) fn new(rule: Binary, instructions: InstructionSet) -> Self {
        let logic = if rule.counts() == Binary::LIFE.counts() {
            Logic::Conway
        } else if let Some((birth, survival)) = rule.counts() {
            Logic::Totalistic(Totalistic::new(birth, survival))
        } else {
            Logic::AnyRule(AnyRule::new(rule))
        };
        Self {
            instructions,
            logic,
        }
    }

    #[inline]
    pub(super) fn run<J: Job>(&self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let InstructionSet::Avx512(proof) = self.instructions {
            match &self.logic {
                Logic::Conway => return proof.run(job, &gates::ConwayInGates),
                Logic::Totalistic(circuit) => return proof.run(job, circuit),
                // Tables are looked up by shuffles, which gain nothing.
                Logic::AnyRule(_) => {}
            }
        }
        match &self.logic {
            Logic::Conway => self.run_with(job, &Conway),
            Logic::Totalistic(circuit) => self.run_with(job, circuit),
            Logic::AnyRule(circuit) => self.run_with(job, circuit),
        }
    }

    /// Runs plain code with the vectors and the bit instructions of this CPU.
    #[inline]
    pub(super) fn run_loops<T>(&self, loops: impl FnOnce() -> T) -> T {
        self.instructions.run(loops)
    }

    #[inline]
    fn run_with<J: Job, C: Circuit>(&self, job: J, circuit: &C) -> J::Output {
        match self.instructions {
            #[cfg(not(target_feature = "simd128"))]
            InstructionSet::Baseline => portable::run(job, circuit),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Baseline => wasm::run(job, circuit),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(detected) => detected.run(job, circuit),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(proof) => proof.without_gates().run(job, circuit),
        }
    }
}
