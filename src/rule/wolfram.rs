//! Wolfram's elementary automata, such as `W30`, drawn on the plane as Golly does: a dead cell is
//! born according to the three cells above it, and a live cell stays, so each row shows one step.

use super::binary::Binary;
use super::error::Refusal;
use super::neighbours::CENTRE;

/// Where the row above starts among the bits of a block.
const ROW_ABOVE: u16 = 6;

fn rule(number: u8) -> Binary {
    Binary::from_fn(|block| block & CENTRE != 0 || number >> (block >> ROW_ABOVE) & 1 == 1)
}

/// Reads what follows `W`.
pub(super) fn parse(digits: &str) -> Result<Binary, Refusal> {
    match digits.parse::<u8>() {
        Ok(number) if number % 2 == 0 => Ok(rule(number)),
        _ => Err("W takes an even number from 0 to 254".into()),
    }
}

/// The rule in this notation, if it is one of these.
pub(super) fn spell(candidate: &Binary) -> Option<String> {
    let number = (0..8).fold(0, |number, above| {
        number | u8::from(candidate.next(above << ROW_ABOVE)) << above
    });
    (number % 2 == 0 && rule(number) == *candidate).then(|| format!("W{number}"))
}
