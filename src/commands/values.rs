//! The values that options take.

use sparselife::library::Axes;

use sparselife::number::parse_count;

/// A width and a height in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

/// Reads `640x480`, or `100` for a square. A side may be 0.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text| parse_count(text).or(Err("expected a size such as 640x480"));
    Ok(Size {
        width: side(width)?,
        height: side(height)?,
    })
}

/// Reads `xy` or `yx`, in any case.
pub fn parse_axes(text: &str) -> Result<Axes, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "xy" => Ok(Axes::Xy),
        "yx" => Ok(Axes::Yx),
        _ => Err("expected xy (the column comes first) or yx (the row comes first)"),
    }
}

/// Reads `0.3` or `30%`.
pub fn parse_density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |n| (n, 100.0));
    (number.trim().parse::<f64>().ok())
        .map(|number| number / whole)
        .filter(|density| (0.0..=1.0).contains(density))
        .ok_or("expected a number from 0 to 1, such as 0.3, or a percentage, such as 30%")
}

/// Reads a number of bytes: `100M`, `1.5G`, `2GiB`, `65536`. Each unit is 1,024 of the last.
pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let text = (text.strip_suffix("ib").or(text.strip_suffix('b'))).unwrap_or(&text);
    let (number, unit) = (["k", "m", "g", "t"].iter().zip(1..))
        .find_map(|(unit, power)| Some((text.strip_suffix(unit)?, 1024_f64.powi(power))))
        .unwrap_or((text, 1.0));
    (number.trim().replace('_', "").parse::<f64>().ok())
        .map(|number| number * unit)
        .filter(|bytes| bytes.is_finite() && *bytes >= 1.0)
        .map(|bytes| bytes as usize)
        .ok_or("expected an amount of memory such as 100M or 1.5G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_two_counts_or_one() {
        let sides = |text| parse_size(text).map(|size| (size.width, size.height));
        assert_eq!(sides("640x480"), Ok((640, 480)));
        assert_eq!(sides("2e9×2^4"), Ok((2_000_000_000, 16)));
        assert_eq!(sides("7"), Ok((7, 7)));
        assert!(
            ["", "x", "3x", "3x4x5", "-3x4"]
                .iter()
                .all(|text| sides(text).is_err())
        );
    }

    #[test]
    fn a_density_is_a_fraction_or_a_percentage() {
        assert_eq!(parse_density("0.25"), Ok(0.25));
        assert_eq!(parse_density("25%"), Ok(0.25));
        assert!(
            ["25", "-0.1", "nan", "101%"]
                .iter()
                .all(|text| parse_density(text).is_err())
        );
    }

    #[test]
    fn memory_has_binary_units() {
        assert_eq!(parse_memory("100M"), Ok(100 << 20));
        assert_eq!(parse_memory("1.5 GiB"), Ok(3 << 29));
        assert_eq!(parse_memory("64kb"), Ok(65536));
        assert_eq!(parse_memory("65536"), Ok(65536));
        assert!(
            ["", "0", "M", "-1G", "inf", "5X"]
                .iter()
                .all(|text| parse_memory(text).is_err())
        );
    }
}
