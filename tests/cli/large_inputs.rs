//! Pattern files of any size, in shapes that are hard on time or memory.

#![allow(dead_code, reason = "the tests and the benchmark each use some")]

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Nothing,
    /// Blocks, one below the other.
    Column,
    /// Blocks, side by side.
    Row,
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
            Self::Pentadecathlons => repeated("2bo4bo$2ob4ob2o$2bo4bo12$"),
            Self::ShipsAndBlocks => repeated("3o17b2o$o2bo16b2o$o$o$bobo8$"),
            Self::Scattered => {
                let mut far = || random.next_u64() >> 43;
                let cells: String = (0..size)
                    .map(|_| format!("{} {}\n", far(), far()))
                    .collect();
                format!("#Life 1.06\n{cells}")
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
