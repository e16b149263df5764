//! Large numbers as people type and read them.

use std::fmt::Display;

use crate::grid::{COORDINATE_LIMIT, Cell, LimitError};

/// Reads a count exactly: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6`, `2^20` or `2^64-1`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase().replace("**", "^");
    let count = match text.split_once('^') {
        Some((base, rest)) => power(base, rest),
        None => scientific(&text),
    };
    match count.and_then(|count| u64::try_from(count).or(Err(Fault::TooLarge))) {
        Ok(count) => Ok(count),
        Err(Fault::TooLarge) => Err("that is past the limit of 2^64 − 1".into()),
        Err(Fault::NotACount) => Err(
            "expected a whole number from 0 up, such as 1000000, 1_000_000, 1e6, 2^20 or 2**20"
                .into(),
        ),
    }
}

/// Reads x and y. Where blanks part the two numbers, commas may group their digits,
/// as they do in the status bar.
pub fn parse_cell(text: &str) -> Result<Cell, String> {
    let text = text.trim().trim_matches(['(', ')', '[', ']']);
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ';');
    let mut words: Vec<&str> = words
        .map(|word| word.trim_matches(','))
        .filter(|word| !word.is_empty())
        .collect();
    if let [both] = words[..] {
        words = both.split(',').collect();
    }
    let [x, y] = words[..] else {
        return Err("expected two numbers, such as 120,-45".into());
    };
    let number = |name, word| parse_offset(word).map_err(|cause| format!("{name}: {cause}"));
    Ok(Cell::new(number("x", x)?, number("y", y)?))
}

/// Reads a count that may have a sign, and is within the coordinate limit.
pub fn parse_offset(text: &str) -> Result<i64, String> {
    let size = text.trim().strip_prefix(['-', '−']);
    let count = parse_count(size.unwrap_or(text.trim().trim_start_matches('+')))?;
    let distance = i64::try_from(count)
        .ok()
        .filter(|&distance| distance <= COORDINATE_LIMIT);
    let distance = distance.ok_or(LimitError::Coordinates.to_string())?;
    Ok(if size.is_some() { -distance } else { distance })
}

enum Fault {
    NotACount,
    TooLarge,
}

fn power(base: &str, rest: &str) -> Result<u128, Fault> {
    let (exponent, change) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let power = raised(whole(base)?, whole(exponent)?)?;
    match change.split_at_checked(1) {
        None => Ok(power),
        Some(("+", more)) => power.checked_add(whole(more)?).ok_or(Fault::TooLarge),
        Some((_, less)) => power.checked_sub(whole(less)?).ok_or(Fault::NotACount),
    }
}

fn scientific(text: &str) -> Result<u128, Fault> {
    let Some((mantissa, exponent)) = text.split_once('e') else {
        return whole(text);
    };
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let exponent = whole(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = (exponent.checked_sub(decimals.len() as u128)).ok_or(Fault::NotACount)?;
    if !decimals.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::NotACount);
    }
    let digits = whole(&format!("{units}{decimals}"))?;
    digits
        .checked_mul(raised(10, zeros)?)
        .ok_or(Fault::TooLarge)
}

fn raised(base: u128, exponent: u128) -> Result<u128, Fault> {
    let power = u32::try_from(exponent).ok();
    (power.and_then(|exponent| base.checked_pow(exponent))).ok_or(Fault::TooLarge)
}

/// Digits, with `_` anywhere or commas between groups of three. `1,5` may be a fraction.
fn whole(text: &str) -> Result<u128, Fault> {
    let text = text.trim();
    let digits = text.replace([',', '_'], "");
    let is_grouped = !text.starts_with(',') && text.split(',').skip(1).all(|part| part.len() == 3);
    if digits.is_empty() || !is_grouped || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::NotACount);
    }
    digits.parse().or(Err(Fault::TooLarge))
}

/// An integer with commas between groups of three digits: `-1,234,567`.
pub fn grouped(integer: impl Display) -> String {
    let mut text = integer.to_string();
    let sign = usize::from(text.starts_with('-'));
    for at in (sign + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// A count with its noun: `1 cell`, `1,200 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A count that may be a fraction, with its noun: `1 cell`, `19⅓ cells`, `4 2/7 cells`.
pub fn counted_in_parts((numerator, denominator): (u128, u64), noun: &str) -> String {
    let whole = numerator / u128::from(denominator);
    let rest = numerator % u128::from(denominator);
    let part = match (rest, denominator) {
        (0, _) => return counted(whole, noun),
        (1, 2) => "½".into(),
        (1, 3) => "⅓".into(),
        (2, 3) => "⅔".into(),
        (1, 4) => "¼".into(),
        (3, 4) => "¾".into(),
        _ => format!(" {rest}/{denominator}"),
    };
    format!("{}{part} {noun}s", grouped(whole))
}

/// `48 to 72`, or one number if both are the same.
pub fn range(least: u128, most: u128) -> String {
    match least == most {
        true => grouped(least),
        false => format!("{} to {}", grouped(least), grouped(most)),
    }
}

/// To two decimal places, without zeros at the end.
pub fn decimal(value: f64) -> String {
    let text = format!("{value:.2}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_count_is_exact() {
        for text in [
            "1000000",
            "1_000_000",
            "1,000,000",
            "1e6",
            "1E+6",
            "10^6",
            " 0.1e7 ",
        ] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_count("0"), Ok(0));
        assert_eq!(parse_count("2**20+3"), Ok((1 << 20) + 3));
        assert_eq!(parse_count("2^64 - 1"), Ok(u64::MAX));
        assert_eq!(
            parse_count("1.000000000000000001e18"),
            Ok(10_u64.pow(18) + 1)
        );
    }

    #[test]
    fn a_count_past_the_limit_names_it() {
        for text in [
            "2^64",
            "18446744073709551616",
            "2e19",
            "1e999",
            "9^99999999999",
        ] {
            assert!(parse_count(text).unwrap_err().contains("2^64"), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_whole_number_is_refused() {
        for text in [
            "", "-1", "1.5", "1.000", "1,5", "1.25e1", "1e-3", "e6", "2^", "2^1-3", "×",
        ] {
            assert!(parse_count(text).unwrap_err().contains("whole"), "{text}");
        }
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        let texts = [0, 999, -999, 1000, -123_456, 1_234_567].map(grouped);
        assert_eq!(
            texts,
            ["0", "999", "-999", "1,000", "-123,456", "1,234,567"]
        );
        assert_eq!(counted(1, "cell"), "1 cell");
        assert_eq!(counted(1200, "cell"), "1,200 cells");
    }

    #[test]
    fn a_cell_is_typed_in_any_usual_way() {
        for text in [
            "1200, -45",
            "1200,-45",
            "(1,200, −45)",
            " 1.2e3  -45 ",
            "[1200 , -45]",
            "1200;-45",
        ] {
            assert_eq!(parse_cell(text), Ok(Cell::new(1200, -45)), "{text}");
        }
        for text in ["7", "1,200,45", "1 2 3", "a b", "1e19 0", "--1 0"] {
            assert!(parse_cell(text).is_err(), "{text}");
        }
    }
}
