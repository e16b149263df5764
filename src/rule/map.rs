//! `MAP` notation: the whole table of a rule in base64, most significant bit first.

use base64::Engine as _;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::binary::Binary;
use super::error::Refusal;
use super::neighbours::Neighbours;
use super::notation::highest_of;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The neighbourhood whose table takes as many characters as `digits` has.
fn neighbours_for(digits: &str) -> Option<Neighbours> {
    let length = digits.trim_end_matches('=').len();
    (Neighbours::ALL.into_iter()).find(|kind| (2_usize << kind.size()).div_ceil(6) == length)
}

/// Reads what follows `MAP`. It gives the table as written, and the highest state.
pub(super) fn parse(digits: &str) -> Result<(Binary, u8), Refusal> {
    let Some(neighbours) = neighbours_for(digits) else {
        return match digits.rsplit_once('/') {
            Some((table, states)) if neighbours_for(table).is_some() => {
                Ok((parse(table)?.0, highest_of(states)?))
            }
            _ => Err(format!(
                "MAP takes 86 base64 characters (22 on the hexagonal neighbourhood, 6 on von \
                 Neumann's), not {}",
                digits.chars().count()
            )
            .into()),
        };
    };
    let table = BASE64
        .decode(digits.trim_end_matches('='))
        .map_err(|_| "MAP takes only the base64 characters A-Z, a-z, 0-9, + and /")?;
    let alive = |block| {
        let index = neighbours.squeezed(block);
        table[index / 8] << (index % 8) & 0x80 != 0
    };
    Ok((Binary::from_fn(alive), 1))
}

/// The rule must look at no other cells than these neighbours.
pub(super) fn spell(rule: &Binary, neighbours: Neighbours) -> String {
    let mut table = vec![0_u8; (2 << neighbours.size()) / 8];
    for block in (0..512).filter(|&block| rule.next(block)) {
        let index = neighbours.squeezed(block);
        table[index / 8] |= 0x80 >> (index % 8);
    }
    format!("MAP{}", BASE64.encode(table))
}
