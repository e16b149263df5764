//! Steps a row of bytes under Investigator, or Super with its colours.
//!
//! Both decide a cell from three things: its state, the two-state rule's verdict, and the set of states
//! around it. The last two are found for all lanes at once. Most of the set makes no difference, so a small
//! table then has the answer for nearly every cell.

use super::lanes::{LANES, collected, lanes};
use crate::rule::{Near, StateSet};

const STATES: usize = 32;

pub(in crate::engine) struct Sets {
    rule: Near,
    /// By the bits of a block.
    verdicts: [u8; 512],
    /// All ones for the places of a block that are neighbours.
    is_neighbour: [u32; 9],
    /// The states that count as alive, to a cell in state 0 and to any other.
    alive: [u32; 2],
    /// By state and verdict: the next state, unless a neighbour is in one of the states of the set.
    usual: [(u8, u32); 2 * STATES],
}

impl Sets {
    /// `None` for a rule of another kind.
    pub(super) fn new(rule: Near) -> Option<Self> {
        let (Near::Investigator(binary, mask) | Near::Super(binary, mask)) = rule else {
            return None;
        };
        let usual = |index: usize| {
            let next = |near: StateSet| rule.decide((index / 2) as u8, index % 2 == 1, near);
            let usual = next(StateSet(0));
            let each = (0..=rule.highest()).map(|state| 1 << state);
            (
                usual,
                each.filter(|&state| next(StateSet(state)) != usual).sum(),
            )
        };
        Some(Self {
            rule,
            verdicts: std::array::from_fn(|block| binary.next(block as u16).into()),
            is_neighbour: std::array::from_fn(|place| {
                u32::from(place != 4 && mask & 256 >> place != 0).wrapping_neg()
            }),
            alive: [0, 1].map(|centre| rule.alive_to(centre).0),
            usual: std::array::from_fn(usual),
        })
    }

    /// The 3×3 blocks start at the first of the cells, whose rows are `stride` apart.
    #[inline(always)]
    pub(super) fn next(&self, cells: &[u8], stride: usize) -> [u8; LANES] {
        let centres = lanes(cells, stride + 1);
        let (mut alive, mut near, mut blocks) = ([0_u32; LANES], [0_u32; LANES], [0_u32; LANES]);
        for lane in 0..LANES {
            alive[lane] = if centres[lane] == 0 {
                self.alive[0]
            } else {
                self.alive[1]
            };
        }
        for (place, &is_neighbour) in self.is_neighbour.iter().enumerate() {
            let states = lanes(cells, place / 3 * stride + place % 3);
            for lane in 0..LANES {
                let state = u32::from(states[lane]) % STATES as u32;
                near[lane] |= (is_neighbour & 1) << state;
                blocks[lane] = blocks[lane] << 1 | alive[lane] >> state & 1;
            }
        }
        collected(|lane| {
            let (centre, verdict) = (centres[lane], self.verdicts[blocks[lane] as usize % 512]);
            let (usual, exceptions) =
                self.usual[(2 * usize::from(centre) + usize::from(verdict)) % (2 * STATES)];
            match near[lane] & exceptions {
                0 => usual,
                _ => self.rule.decide(centre, verdict == 1, StateSet(near[lane])),
            }
        })
    }
}

#[test]
fn states_that_make_no_difference_alone_make_none_together() {
    let life = crate::rule::Binary::LIFE;
    for rule in [Near::Investigator(life, 511), Near::Super(life, 511)] {
        let sets = Sets::new(rule).unwrap();
        for (index, &(usual, exceptions)) in sets
            .usual
            .iter()
            .enumerate()
            .take(2 * rule.highest() as usize + 2)
        {
            let harmless = !exceptions & ((2 << rule.highest()) - 1);
            for seed in 0..3000_u32 {
                let random = |salt: u32| {
                    (seed ^ salt)
                        .wrapping_mul(0x9E37_79B9)
                        .rotate_left(seed % 32)
                };
                let near = StateSet(harmless & random(1) & random(77) & random(seed % 2 * 900 + 1));
                assert_eq!(rule.decide(index as u8 / 2, index % 2 == 1, near), usual);
            }
        }
    }
}
