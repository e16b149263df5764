//! Catagolue's soups: the SHA-256 of a seed as 16×16 cells, and their images under a symmetry.
//!
//! Each row is filled from the right, so a soup is the mirror image of its hash in reading order.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::seed::Seed;
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::{CellSet, CellSetBuilder, Pattern};
use crate::rule::Rule;

/// One of the twenty shapes that Catagolue's soups have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    group: Group,
    /// Twice the centre: 0 is the middle of a cell, and −1 the edge before it.
    centre: (i64, i64),
    /// Whether its soups are the mirror images of Catagolue's, as in a search of version 1.
    is_mirrored: bool,
}

/// What follows the name of a mirrored symmetry.
const MIRRORED: &str = "-mirrored";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    /// No images, and rows of this length.
    Rows(u16),
    HalfTurn,
    QuarterTurn,
    Mirror,
    Diagonal,
    BothMirrors,
    BothDiagonals,
    All,
}

const fn symmetry(name: &'static str, group: Group, centre: (i64, i64)) -> Symmetry {
    Symmetry {
        name,
        group,
        centre,
        is_mirrored: false,
    }
}

const CELL: (i64, i64) = (0, 0);
const EDGE: (i64, i64) = (-1, 0);
const CORNER: (i64, i64) = (-1, -1);

impl Symmetry {
    /// No symmetry at all, in a square.
    pub const C1: Self = symmetry("C1", Group::Rows(16), CELL);

    /// All twenty.
    pub const ALL: [Self; 20] = [
        Self::C1,
        symmetry("C2_1", Group::HalfTurn, CELL),
        symmetry("C2_2", Group::HalfTurn, EDGE),
        symmetry("C2_4", Group::HalfTurn, CORNER),
        symmetry("C4_1", Group::QuarterTurn, CELL),
        symmetry("C4_4", Group::QuarterTurn, CORNER),
        symmetry("D2_+1", Group::Mirror, CELL),
        symmetry("D2_+2", Group::Mirror, (0, -1)),
        symmetry("D2_x", Group::Diagonal, CELL),
        symmetry("D4_+1", Group::BothMirrors, CELL),
        symmetry("D4_+2", Group::BothMirrors, EDGE),
        symmetry("D4_+4", Group::BothMirrors, CORNER),
        symmetry("D4_x1", Group::BothDiagonals, CELL),
        symmetry("D4_x4", Group::BothDiagonals, CORNER),
        symmetry("D8_1", Group::All, CELL),
        symmetry("D8_4", Group::All, CORNER),
        symmetry("8x32", Group::Rows(32), CELL),
        symmetry("4x64", Group::Rows(64), CELL),
        symmetry("2x128", Group::Rows(128), CELL),
        symmetry("1x256", Group::Rows(256), CELL),
    ];

    /// Its name in Catagolue.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The one whose soups are the mirror images of Catagolue's.
    pub(super) fn mirrored(self) -> Self {
        Self {
            is_mirrored: true,
            ..self
        }
    }

    pub(super) fn is_mirrored(self) -> bool {
        self.is_mirrored
    }

    /// What it looks like, in a few words.
    pub fn description(self) -> String {
        let centre = match self.centre {
            CELL => "a cell",
            CORNER => "a corner",
            _ => "an edge",
        };
        match self.group {
            Group::Rows(16) => "no symmetry".into(),
            Group::Rows(length) => format!("no symmetry, {length} cells long"),
            Group::HalfTurn => format!("a half turn about {centre}"),
            Group::QuarterTurn => format!("a quarter turn about {centre}"),
            Group::Mirror => format!("a mirror through {centre}"),
            Group::Diagonal => "a diagonal mirror".into(),
            Group::BothMirrors => format!("two mirrors that cross at {centre}"),
            Group::BothDiagonals => format!("two diagonal mirrors that cross at {centre}"),
            Group::All => format!("four mirrors that cross at {centre}"),
        }
    }

    /// Replaces `cells` with those of the seed's soup. Some may be there twice.
    pub(super) fn fill(self, seed: &Seed, cells: &mut Vec<Cell>) {
        let length = match self.group {
            Group::Rows(length) => length,
            _ => 16,
        };
        let is_transposed = (self.group, self.centre) == (Group::HalfTurn, EDGE)
            && !seed.as_str().starts_with("l_");
        cells.clear();
        let hash = Sha256::digest(seed.as_str());
        for (first, &word) in (0..).step_by(64).zip(hash.as_chunks::<8>().0) {
            let mut bits = u64::from_be_bytes(word).reverse_bits();
            while bits != 0 {
                let bit = first + i64::from(bits.trailing_zeros());
                let (x, y) = (bit & i64::from(length - 1), bit >> length.ilog2());
                let (x, y) = if is_transposed { (y, x) } else { (x, y) };
                // Where a diagonal is a mirror, the cells on one side of it stand for both.
                if x >= y
                    || !matches!(
                        self.group,
                        Group::Diagonal | Group::BothDiagonals | Group::All
                    )
                {
                    self.add_images((x, y), cells);
                }
                if x <= y && self.group == Group::BothDiagonals {
                    self.add_images((self.centre.0 - x, y), cells);
                }
                bits &= bits - 1;
            }
        }
        if !self.is_mirrored {
            // A soup stays in its square, or about its centre.
            let twice_the_middle = match self.group {
                Group::Rows(_) | Group::Mirror | Group::Diagonal => i64::from(length - 1),
                _ => self.centre.0,
            };
            for cell in cells {
                cell.x = twice_the_middle - cell.x;
            }
        }
    }

    /// Whether it makes images of cells, and is not just a shape of soup.
    pub fn has_images(self) -> bool {
        !matches!(self.group, Group::Rows(_))
    }

    /// Makes a random fill of the area symmetric about the origin, at the same density. Of a cell
    /// and its images, the first decides for all. They stay dead unless all lie in the area.
    pub fn spread(self, fill: &CellSet, area: Rect, budget: &Budget) -> Result<CellSet, StepError> {
        if !self.has_images() {
            return Ok(fill.clone());
        }
        let (mut spread, mut images) = (CellSetBuilder::within(budget), Vec::new());
        for cell in fill.iter() {
            budget.yield_point()?;
            images.clear();
            self.add_images((cell.x, cell.y), &mut images);
            if images
                .iter()
                .all(|&image| cell <= image && area.contains(image))
            {
                images
                    .iter()
                    .try_for_each(|&image| spread.add_bits(image, 1))?;
            }
        }
        spread.finish()
    }

    #[inline(always)]
    fn add_images(self, (x, y): (i64, i64), cells: &mut Vec<Cell>) {
        match self.has_images() {
            true => self.add_all_images((x, y), cells),
            false => cells.push(Cell::new(x, y)),
        }
    }

    fn add_all_images(self, (x, y): (i64, i64), cells: &mut Vec<Cell>) {
        let (a, b) = self.centre;
        let mirrored = |x, y| [(x, y), (a - x, y), (x, b - y), (a - x, b - y)];
        let mut add = |images: &[(i64, i64)]| cells.extend(images.iter().copied().map(Cell::from));
        match self.group {
            Group::Rows(_) => add(&[(x, y)]),
            Group::HalfTurn => add(&[(x, y), (a - x, b - y)]),
            Group::QuarterTurn => add(&[(x, y), (a - x, b - y), (a - y, x), (y, b - x)]),
            Group::Mirror => add(&[(x, y), (x, b - y)]),
            Group::Diagonal => add(&[(x, y), (y, x)]),
            Group::BothMirrors => add(&mirrored(x, y)),
            Group::BothDiagonals => add(&[(x, y), (y, x), (a - x, b - y), (a - y, b - x)]),
            Group::All => add([mirrored(x, y), mirrored(y, x)].as_flattened()),
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::C1
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.is_mirrored { MIRRORED } else { "" };
        out.pad(&format!("{}{suffix}", self.name))
    }
}

/// In any case.
impl FromStr for Symmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_meant = |symmetry: &Self| symmetry.to_string().eq_ignore_ascii_case(text.trim());
        let mut all = Self::ALL.into_iter().chain(Self::ALL.map(Self::mirrored));
        (all.find(is_meant))
            .ok_or_else(|| format!("expected one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// All that it takes to make one soup again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soup {
    /// What its cells come from.
    pub seed: Seed,
    /// How they are laid out.
    pub symmetry: Symmetry,
    /// The rule that it runs in.
    pub rule: Rule,
}

impl Soup {
    /// Its cells, named after the seed.
    pub fn pattern(&self) -> Pattern {
        let Self { seed, symmetry, .. } = self;
        let cells = CellSet::from_cells(self.cells()).expect("a soup is small");
        let mut pattern = Pattern::new(cells).with_rule(self.rule);
        pattern.info_mut().name = Some(format!("Soup {seed}"));
        let recipe = format!("Made with --soup {seed} --symmetry {symmetry}");
        pattern.info_mut().comments.push(recipe);
        pattern
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.symmetry.fill(&self.seed, &mut cells);
        cells
    }
}
