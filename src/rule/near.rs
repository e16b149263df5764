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
            Self::Investigator(rule, mask) | Self::Super(rule, mask) => {
                let alive = self.alive_to(centre);
                self.decide(
                    centre,
                    rule.next(bits(block, |state| alive.has(state))),
                    near(block, *mask),
                )
            }
            Self::File(file) => file.tree.next(block),
        }
    }

    /// Under Investigator or Super, the states that count as alive to a cell in this one.
    #[inline]
    pub(crate) fn alive_to(&self, centre: u8) -> StateSet {
        const TO_THE_DEAD: StateSet = StateSet::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]);
        const TO_THE_LIVING: StateSet = StateSet::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]);
        match (self, centre) {
            (Self::Investigator(..), 0) => TO_THE_DEAD,
            (Self::Investigator(..), _) => TO_THE_LIVING,
            _ => StateSet(StateSet::LIVE),
        }
    }

    /// Under those two, the next state from the two-state rule's verdict and the neighbours' states.
    pub(crate) fn decide(&self, centre: u8, lives: bool, near: StateSet) -> u8 {
        match self {
            Self::Investigator(..) => investigated(centre, lives, near),
            _ => State::from(centre).next(lives, near).number(),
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
fn investigated(centre: u8, lives: bool, near: StateSet) -> u8 {
    const KILLERS: StateSet = StateSet::of(&[2, 3, 6, 7, 14, 16]);
    const BREEDERS: StateSet = StateSet::of(&[8, 9, 12, 13, 14]);
    const SLEEPERS: StateSet = StateSet::of(&[15, 16]);
    match centre {
        0 if near.meets(BREEDERS) => 1,
        0 if near.meets(SLEEPERS) && !near.has(1) => 0,

        1 if near.meets(KILLERS) => 0,
        0 | 1 => lives.into(),
        first @ (6 | 10 | 12 | 19) => first + 1,
        second @ (7 | 11 | 13 | 20) => second - 1,
        fixed => fixed,
    }
}
