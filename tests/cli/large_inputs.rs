//! Pattern files of any size, in shapes that are hard on time or memory.

#![allow(dead_code, reason = "the tests and the benchmark each use some")]

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

const BLOCK: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Nothing,
    /// Blocks, one below the other.
    Column,
    /// Blocks, side by side.
    Row,
    /// Blocks along a diagonal.
    Diagonal,
    /// Blocks, and gliders of every heading, so far apart that they hardly ever meet.
    ScatteredObjects,
    /// A column of pentadecathlons, whose period is too long for a glance to show them independent.
    Pentadecathlons,
    /// A column of spaceships that fly along a column of blocks, well clear of it.
    ShipsAndBlocks,
    /// Lone cells over a square of side 2^21.
    Scattered,
    /// A library of blinkers.
    Library,
    /// A macrocell file with this many distinct squares on each of 27 levels.
    Tree,
}

impl Input {
    pub fn text(self, size: u64) -> String {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let repeated = |rle: &str| format!("x = 0, y = 0\n{}!", rle.repeat(size as usize));
        match self {
            Self::Nothing => String::new(),
            Self::Column => repeated("2o$2o3$"),
            Self::Row => format!("x = 0, y = 0\n{0}${0}!", "2o2b".repeat(size as usize)),
            Self::Diagonal => {
                let corners = (0..size as i64).map(|n| (5 * n, 5 * n));
                list(corners.flat_map(|(x, y)| BLOCK.map(|(dx, dy)| (x + dx, y + dy))))
            }
            Self::ScatteredObjects => list((0..size).flat_map(|n| {
                let [x, y] = [(); 2].map(|()| (random.next_u64() >> 20) as i64);
                let [across, down] = [n & 2, n & 4].map(|bit| if bit == 0 { 1 } else { -1 });
                let cells = if n % 2 == 0 { &BLOCK[..] } else { &GLIDER };
                cells
                    .iter()
                    .map(move |(dx, dy)| (x + across * dx, y + down * dy))
            })),
            Self::Pentadecathlons => repeated("2bo4bo$2ob4ob2o$2bo4bo12$"),
            Self::ShipsAndBlocks => repeated("3o17b2o$o2bo16b2o$o$o$bobo8$"),
            Self::Scattered => {
                let mut far = || (random.next_u64() >> 43) as i64;
                list((0..size).map(|_| (far(), far())))
            }
            Self::Library => {
                let entry = |number| format!(r#"{{"name":"p{number}","rle":"3o!"}}"#);
                let entries = (0..size).map(entry).collect::<Vec<_>>().join(",");
                format!(r#"{{"format":"sparselife","version":1,"patterns":[{entries}]}}"#)
            }
            Self::Tree => tree(size, &mut random),
        }
    }
}

fn list(cells: impl Iterator<Item = (i64, i64)>) -> String {
    let lines: String = cells.map(|(x, y)| format!("{x} {y}\n")).collect();
    format!("#Life 1.06\n{lines}")
}

fn tree(squares: u64, random: &mut impl RngCore) -> String {
    const TOP_LEVEL: u64 = 30;
    let mut text = String::from("[M2]\n#R B3/S23\n");
    for leaf in 0..squares as usize {
        let row = ".".repeat(1 + leaf / 4 % 4) + "**$";
        text += &format!("{}{row}{row}\n", "$".repeat(1 + leaf % 4));
    }
    for level in 4..=TOP_LEVEL {
        let first_below = (level - 4) * squares + 1;
        for _ in 0..if level == TOP_LEVEL { 1 } else { squares } {
            let [a, b, c, d] = [(); 4].map(|()| first_below + random.next_u64() % squares);
            text += &format!("{level} {a} {b} {c} {d}\n");
        }
    }
    text
}
