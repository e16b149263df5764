//! The colours and names that a rule gives its states.

use super::any::{Law, Rule};
use super::file::gradient;
use super::near::Near;
use super::states::State;

const RED: [u8; 3] = [0xff, 0, 0];
const YELLOW: [u8; 3] = [0xff, 0xff, 0];

/// From state 1.
const INVESTIGATOR: [(u32, &str); 20] = [
    (0x2bee4b, "Alive"),
    (0xff3b30, "Counts as alive, and kills"),
    (0x9c2a24, "Counts as dead, and kills"),
    (0xd8dde3, "Counts as alive"),
    (0x5d646d, "Counts as dead"),
    (0xff8a3c, "Blinks, now alive, and kills"),
    (0x9c5424, "Blinks, now dead, and kills"),
    (0x3ea6ff, "Counts as alive, and gives birth"),
    (0x245c9c, "Counts as dead, and gives birth"),
    (0xffe81f, "Blinks, now alive"),
    (0x8f8420, "Blinks, now dead"),
    (0x40e0d0, "Blinks, now alive, and gives birth"),
    (0x21807a, "Blinks, now dead, and gives birth"),
    (0xc05cff, "Kills and gives birth"),
    (0xffb6c1, "Counts as alive once a live cell is near"),
    (0xff2f92, "The same, and kills"),
    (0xb8f07a, "Counts as alive to dead cells"),
    (0x8f9dff, "Counts as alive to live cells"),
    (0x7fa653, "Blinks, now alive to dead cells"),
    (0x5f68b0, "Blinks, now alive to live cells"),
];

impl Rule {
    /// The usual colour of a state above 0, if the rule has [many](super::States::Many).
    pub fn colour_of(&self, state: State) -> Option<[u8; 3]> {
        let highest = self.own_states().filter(|it| it.are_many())?.highest();
        let number = usize::from(state.number());
        let place = number.checked_sub(1).filter(|_| state <= highest)?;
        let between = |first, last| gradient(first, last, state.number(), highest.number());
        Some(match self.law() {
            Law::Near(Near::File(file)) => file.colours[number].unwrap_or(between(RED, YELLOW)),
            Law::Near(Near::Investigator(..)) => {
                let [_, colour @ ..] = INVESTIGATOR[place].0.to_be_bytes();
                colour
            }
            Law::Larger(_) => between(YELLOW, RED),
            _ => between(RED, YELLOW),
        })
    }

    /// What a state is called, if the rule has many and says so.
    pub fn name_of(&self, state: State) -> Option<&'static str> {
        let number = usize::from(state.number());
        match self.law() {
            Law::Binary(_) => None,
            Law::Near(Near::File(file)) => file.names.get(number)?.as_deref(),
            Law::Near(Near::Investigator(..)) => Some(INVESTIGATOR.get(number.checked_sub(1)?)?.1),
            _ => [None, Some("Alive"), Some("Dying")][number.min(2)],
        }
    }
}
