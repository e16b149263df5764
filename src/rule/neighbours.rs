//! The three neighbourhoods that fit in a 3×3 block.

/// The bit of a neighbourhood that holds the cell itself.
pub(crate) const CENTRE: u16 = 16;

/// The cells of the block that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Neighbours {
    /// All eight.
    Moore,
    /// North, east, south and west.
    VonNeumann,
    /// All but north-east and south-west, which imitates a hexagonal grid.
    Hexagonal,
}

impl Neighbours {
    pub(super) const ALL: [Self; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    /// The bits of a block that are neighbours.
    pub(super) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    /// The bits of a block that the rule reads.
    pub(super) fn with_centre(self) -> u16 {
        self.mask() | CENTRE
    }

    /// What ends a rule on this neighbourhood.
    pub(super) fn letter(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }

    /// How many neighbours are alive in the block.
    pub(super) fn count(self, block: u16) -> usize {
        (block & self.mask()).count_ones() as usize
    }

    /// How many neighbours there are.
    pub(super) fn size(self) -> usize {
        self.count(u16::MAX)
    }

    /// The centre and the neighbours in reading order, with the other cells squeezed out.
    pub(super) fn squeezed(self, block: u16) -> usize {
        (0..9)
            .rev()
            .filter(|bit| self.with_centre() >> bit & 1 == 1)
            .fold(0, |index, bit| index << 1 | usize::from(block >> bit & 1))
    }
}
