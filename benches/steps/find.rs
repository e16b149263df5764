//! Makes `patterns/steps.json`, the built-in steps of glider recipes: `cargo run --release --example find-steps`.
//!
//! It takes about an hour of one core, and uses all. A number after `--` chooses fewer or more rounds. The
//! file is written after each, and the result is the same on every machine.

use std::error::Error;
use std::{env, fs};

use sparselife::Budget;
use sparselife::construct::{Book, survey};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/steps.json");
const ROUNDS: u64 = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let rounds = env::args().nth(1).map_or(Ok(ROUNDS), |it| it.parse())?;
    let report = |round: u64, library: &str, book: &Book| {
        fs::write(FILE, library).expect("the file can be written");
        let (found, kept) = (book.products().count(), library.lines().count() - 2);
        println!("round {round} of {rounds}: {found} things found, {kept} steps kept");
    };
    survey(rounds, i64::MAX, report, &Budget::default())?;
    Ok(())
}
