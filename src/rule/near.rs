//! Rules that look at the 3×3 block and have more than two states, or more than one table.
//!
//! Under B0 without S8 the whole plane blinks. Like Golly, we store each cell's difference from that
//! background, and use two tables by turns. Engines keep the cells of an even generation in state 1
//! and those of an odd one in state 2, which makes it one ordinary rule of three states.

use super::binary::Binary;
use super::file::RuleFile;
use super::neighbours::CENTRE;
use super::states::{State, StateSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Near {
    /// The table as it was written, with B0 and without S8.
    Strobing(Binary),
    /// With the highest state.
    Generations(Binary, u8),
    /// With the bits of a block that are neighbours.
    Investigator(Binary, u16),
    /// As above. Only engines make this, for a pattern that uses Super's colours.
    Super(Binary, u16),
    File(&'static RuleFile),
}

/// The states of a 3×3 block in reading order.
type Block = [u8; 9];

impl Near {
    pub(crate) fn highest(&self) -> u8 {
        match *self {
            Self::Strobing(_) => 2,
            Self::Generations(_, highest) => highest,
            Self::Investigator(..) => 20,
            Self::Super(..) => 25,
            Self::File(file) => (file.tree.states() - 1) as u8,
        }
    }

    /// The next state of the block's centre.
    #[inline]
    pub(crate) fn next(&self, block: Block) -> u8 {
        let centre = block[4];
        match self {
            Self::Strobing(rule) => {
                let stored = bits(block, |state| state != 0);
                match block.contains(&2) {
                    false => 2 * u8::from(!rule.next(stored)),
                    true => u8::from(rule.next(511 - stored)),
                }
            }
            Self::Generations(rule, highest) => {
                aged(centre, rule.next(bits(block, |state| state == 1)), *highest)
            }
            Self::Investigator(rule, mask) => investigated(block, rule, near(block, *mask)),
            Self::Super(rule, mask) => {
                let lives = rule.next(bits(block, |state| state % 2 == 1));
                State::from(centre).next(lives, near(block, *mask)).number()
            }
            Self::File(file) => file.tree.next(block),
        }
    }

    /// The tables that a rule with B0 and without S8 uses in even and in odd generations.
    pub(crate) fn turns_of(rule: &Binary) -> [Binary; 2] {
        [
            Binary::from_fn(|block| !rule.next(block)),
            Binary::from_fn(|block| rule.next(511 - block)),
        ]
    }
}

/// The next state under a rule in which cells fade. `lives` counts only for states 0 and 1.
#[inline(always)]
pub(super) fn aged(state: u8, lives: bool, highest: u8) -> u8 {
    if state <= 1 && lives {
        1
    } else if state == 0 || state == highest {
        0
    } else {
        state + 1
    }
}

#[inline(always)]
fn bits(block: Block, is_alive: impl Fn(u8) -> bool) -> u16 {
    (block.into_iter()).fold(0, |bits, state| bits << 1 | u16::from(is_alive(state)))
}

#[inline(always)]
fn near(block: Block, mask: u16) -> StateSet {
    let places = (0..9).filter(|place| mask & !CENTRE & 256 >> place != 0);
    places.map(|place| State::from(block[place])).collect()
}

#[inline(always)]
fn investigated(block: Block, rule: &Binary, near: StateSet) -> u8 {
    const KILLERS: StateSet = StateSet::of(&[2, 3, 6, 7, 14, 16]);
    const BREEDERS: StateSet = StateSet::of(&[8, 9, 12, 13, 14]);
    const SLEEPERS: StateSet = StateSet::of(&[15, 16]);
    const ALIVE_TO_THE_DEAD: StateSet = StateSet::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]);
    const ALIVE_TO_THE_LIVING: StateSet = StateSet::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]);
    let verdict = |alive: StateSet| u8::from(rule.next(bits(block, |state| alive.has(state))));
    match block[4] {
        0 if near.meets(BREEDERS) => 1,
        0 if near.meets(SLEEPERS) && !near.has(1) => 0,
        0 => verdict(ALIVE_TO_THE_DEAD),
        1 if near.meets(KILLERS) => 0,
        1 => verdict(ALIVE_TO_THE_LIVING),
        first @ (6 | 10 | 12 | 19) => first + 1,
        second @ (7 | 11 | 13 | 20) => second - 1,
        fixed => fixed,
    }
}
