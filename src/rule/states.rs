//! States, and how a cell goes from one to the next under History and Super.
//!
//! Those two ride on a two-state rule, which sees the odd states as alive. Only a wall changes which
//! cells live; the other states record what has happened.

use std::fmt;

/// The state of a cell, from 0 to 255. The names are those of History and Super.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(u8);

impl State {
    /// State 0: nothing is here.
    pub const EMPTY: Self = Self(0);
    /// State 1: an ordinary live cell.
    pub const ALIVE: Self = Self(1);
    /// State 2: a dead cell where something has lived.
    pub const ENVELOPE: Self = Self(2);
    /// State 3: a marked cell that is alive.
    pub const MARKED_ALIVE: Self = Self(3);
    /// State 4: a marked cell that is dead.
    pub const MARKED_DEAD: Self = Self(4);
    /// State 5: a marked cell that has been alive since the start.
    pub const START: Self = Self(5);
    /// State 6: a wall. It never changes, and kills the live cells beside it.
    pub const WALL: Self = Self(6);

    /// History's or Super's state of this number; `None` above 25. `State::from` gives any state.
    pub const fn new(number: u8) -> Option<Self> {
        if number <= States::Super.highest().0 {
            Some(Self(number))
        } else {
            None
        }
    }

    /// Its number, as in Golly.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether History and Super count it as a live cell. [`States::is_alive`] tells for any rule.
    pub const fn is_alive(self) -> bool {
        self.0 % 2 == 1
    }

    /// The state with one bit from each plane, the lowest first.
    pub(crate) fn from_bits(bits: impl DoubleEndedIterator<Item = bool>) -> Self {
        Self(bits.rfold(0, |number, bit| number << 1 | u8::from(bit)))
    }

    pub(crate) fn has_bit(self, plane: usize) -> bool {
        self.0 >> plane & 1 == 1
    }

    /// Whether it is a dead state that can change with no birth and no wall.
    pub(crate) fn is_restless(self) -> bool {
        self.0 >= 14 && !self.is_alive()
    }

    /// The next state. `lives` is the two-state rule's verdict, and `near` holds the states of
    /// the cell's neighbours. Only walls and the states above them matter there.
    pub(crate) fn next(self, lives: bool, near: StateSet) -> Self {
        let is_by_wall = near.has(Self::WALL.0);
        Self(match self.0 {
            6 => 6,
            7 | 8 | 13.. if is_by_wall => 0,
            alive if self.is_alive() && lives && !is_by_wall => alive,
            5 => 4,
            alive @ (1 | 3 | 7 | 9 | 11) => alive + 1,
            _ if self.is_alive() => 0,
            dead @ (4 | 8) if lives => dead - 1,
            _ if lives => near.newborn(),
            14 => 0,
            16 if near.has_live() || near.has(14) => 14,
            24 if near.has_live() || near.has(14) || near.has(18) => 18,
            18 if near.has(22) => 22,
            20 if near.has(18) => 18,
            22 if near.has(20) => 20,
            dead => dead,
        })
    }
}

impl From<u8> for State {
    fn from(number: u8) -> Self {
        Self(number)
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A bit for each state below 32.
#[derive(Clone, Copy, Default)]
pub(crate) struct StateSet(pub(crate) u32);

impl StateSet {
    pub(super) const LIVE: u32 = 0xAAAA_AAAA;

    pub(super) const fn of(numbers: &[u8]) -> Self {
        match numbers {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn has(self, number: u8) -> bool {
        self.0 >> number & 1 == 1
    }

    fn has_live(self) -> bool {
        self.0 & Self::LIVE != 0
    }

    /// The state of a cell that is born among these. It takes a colour that its parents agree on.
    fn newborn(self) -> u8 {
        let live = self.0 & Self::LIVE;
        let Some(highest) = live.checked_ilog2() else {
            return 1;
        };
        let others = live - (1 << highest);
        let is_inherited = match highest {
            9 | 11 => others == 0 || others == 1 << 7,
            13.. => others == 0 || others == 1 << 3,
            _ => false,
        };
        let has_only_high_parents = live & ((1 << 13) - 1) & !(1 << 7) == 0;
        if is_inherited {
            highest as u8
        } else if has_only_high_parents {
            13
        } else {
            1
        }
    }
}

impl FromIterator<State> for StateSet {
    fn from_iter<I: IntoIterator<Item = State>>(states: I) -> Self {
        Self(states.into_iter().fold(0, |set, state| set | 1 << state.0))
    }
}

/// Which states a pattern's cells may have. A two-state rule can run with any of the first three
/// kinds, each of which has all the states of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum States {
    /// Dead and alive.
    #[default]
    Two,
    /// States 0 to 6, as in `LifeHistory`: the envelope, marks and walls.
    History,
    /// States 0 to 25, as in `LifeSuper`: also colours that live cells pass on.
    Super,
    /// States 0 to this one, as under Generations or a rule file. All but 0 count as alive.
    Many(State),
}

impl States {
    pub(crate) fn up_to(highest: u8) -> Self {
        match highest {
            ..=1 => Self::Two,
            _ => Self::Many(State(highest)),
        }
    }

    /// Whether a cell in this state counts towards the population.
    pub fn is_alive(self, state: State) -> bool {
        match self {
            Self::Many(_) => state != State::EMPTY,
            _ => state.is_alive(),
        }
    }

    pub(crate) fn are_many(self) -> bool {
        matches!(self, Self::Many(_))
    }

    /// The last of the states.
    pub const fn highest(self) -> State {
        match self {
            Self::Two => State::ALIVE,
            Self::History => State::WALL,
            Self::Super => State(25),
            Self::Many(highest) => highest,
        }
    }

    /// Every state, from 0.
    pub fn all(self) -> impl DoubleEndedIterator<Item = State> {
        (0..=self.highest().0).map(State)
    }

    /// The first kind that has this state.
    pub(crate) fn holding(state: State) -> Self {
        match state.0 {
            ..=1 => Self::Two,
            2..=6 => Self::History,
            _ => Self::Super,
        }
    }

    /// What ends the name of a rule with these states.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Two | Self::Many(_) => "",
            Self::History => "History",
            Self::Super => "Super",
        }
    }
}
