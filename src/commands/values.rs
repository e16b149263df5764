//! The values that options take.

use crate::analysis::AnalysisError;
use crate::analysis::index::Query;
use crate::library::Axes;
use crate::number::parse_count;
use crate::search::Symmetry;
use crate::{Rect, Rule, States};

pub(super) const MOST_FRAMES: u64 = 100_000;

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

pub fn parse_region(text: &str) -> Result<Rect, String> {
    const EXPECTED: &str = "expected X,Y,WxH, such as -10,-5,40x30";
    let [x, y, size] = text.splitn(3, ',').collect::<Vec<_>>()[..] else {
        return Err(EXPECTED.into());
    };
    let [x, y] = [x, y].map(|number| number.trim().parse().or(Err(EXPECTED)));
    let Size { width, height } = parse_size(&size.replace(',', "x"))?;
    Rect::new(x?, y?, width, height)
        .ok_or_else(|| "a region needs at least one cell, and must lie within ±2^62".into())
}

pub fn parse_cell_size(text: &str) -> Result<f64, String> {
    let (pixels, cells) = text.split_once('/').unwrap_or((text, "1"));
    let [pixels, cells] = [pixels, cells].map(|number| number.trim().parse().unwrap_or(f64::NAN));
    match pixels / cells {
        size if size > 0.0 && size.is_finite() => Ok(size),
        _ => Err("expected a number above 0, such as 8, 0.5 or 1/64".into()),
    }
}

pub fn parse_picture_size(text: &str) -> Result<Size, String> {
    let size = parse_size(text)?;
    if size.width == 0 || size.height == 0 {
        return Err("each side needs at least one pixel".into());
    }
    Ok(size)
}

fn count_up_to(text: &str, most: u64) -> Result<u64, String> {
    match parse_count(text)? {
        0 => Err("it must be at least 1".into()),
        count if count > most => Err(format!("that is past the limit of {most}")),
        count => Ok(count),
    }
}

pub fn parse_rate(text: &str) -> Result<f64, &'static str> {
    match text.trim().parse() {
        Ok(rate) if (0.1..=50.0).contains(&rate) => Ok(rate),
        _ => Err("expected a number from 0.1 to 50"),
    }
}

pub fn parse_frames(text: &str) -> Result<u64, String> {
    count_up_to(text, MOST_FRAMES)
}

/// Reads a count from 1 up.
pub fn parse_step(text: &str) -> Result<u64, String> {
    count_up_to(text, u64::MAX)
}

/// A soup is centred as a grid is, so that it fills a grid of its size.
pub fn parse_soup_area(text: &str) -> Result<Rect, String> {
    let Size { width, height } = parse_size(text)?;
    Rect::new(-((width / 2) as i64), -((height / 2) as i64), width, height)
        .ok_or_else(|| "each side must be from 1 to 2^63".into())
}

pub fn parse_symmetry(text: &str) -> Result<Symmetry, String> {
    match text.parse()? {
        symmetry if Symmetry::ALL.contains(&symmetry) => Ok(symmetry),
        symmetry => Err(format!(
            "mirrored soups are only opened with --soup; use {}",
            symmetry.name()
        )),
    }
}

pub fn parse_plain_rule(text: &str) -> Result<Rule, String> {
    match Rule::parse_with_states(text).map_err(|error| error.to_string())? {
        (_, _, Some(grid)) if grid.is_bounded() => {
            Err("soups run on the unbounded plane; leave out the grid".into())
        }
        (rule, ..) if !rule.is_like_life() => {
            Err(AnalysisError::NeedsTwoStates(rule.family()).to_string())
        }
        (rule, States::Two, _) => Ok(rule),
        (rule, ..) => Err(format!("a search counts live cells only; use {rule}")),
    }
}

pub fn parse_job(text: &str) -> Result<Query, &'static str> {
    Some(Query::new(text)).filter(Query::is_only_about_parts).ok_or("expected a job such as \"reflector 90\", eater, splitter, converter, multiplier, \"repeat < 50\" or \"fits p30\"")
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
