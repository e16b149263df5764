//! The neighbourhoods of Larger than Life.

use crate::rule::error::Refusal;

const LETTERS: &str = "mnc2bd+x*#ha3gl";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) range: i32,
    kind: Kind,
    /// Whether every other cell has it upside down.
    pub(super) is_triangular: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Kind {
    /// One of `LETTERS`.
    Lettered(char),
    /// In reading order.
    Listed(Vec<i32>),
}

/// The values of hexadecimal digits.
pub(super) fn digits(text: &str) -> Result<Vec<i32>, Refusal> {
    let value = |digit: char| match digit.to_digit(16) {
        Some(value) => Ok(value as i32),
        None => Err(format!("{digit:?} is not a hexadecimal digit").into()),
    };
    text.chars().map(value).collect()
}

impl Shape {
    /// Reads the lower-case text after `N`.
    pub(super) fn parse(text: &str, range: u32) -> Result<Self, Refusal> {
        let mut symbols = text.chars();
        let (letter, rest) = (symbols.next().unwrap_or(' '), symbols.as_str());
        let most = match letter {
            'g' => 50,
            'l' => 250,
            _ => 500,
        };
        if !(1..=most).contains(&range) {
            return Err(format!("the range must be from 1 to {most}, not {range}").into());
        }
        let count = (2 * range as usize + 1).pow(2);
        let listed = rest.strip_suffix(['h', 'l']).unwrap_or(rest);
        let kind = match letter {
            '@' => Kind::Listed(chosen_cells(&digits(listed)?, count)?),
            'w' => Kind::Listed(weights(&digits(listed)?, count)?),
            _ if rest.is_empty() && LETTERS.contains(letter) => Kind::Lettered(letter),
            _ => {
                let known = LETTERS.to_uppercase();
                return Err(format!("N takes one of {known}, or @ or W and digits").into());
            }
        };
        Ok(Self {
            range: range as i32,
            kind,
            is_triangular: text.ends_with('l'),
        })
    }

    /// How far to the side a neighbour may be. None is further up or down.
    pub(super) fn reach(&self) -> i32 {
        match self.kind {
            Kind::Lettered('l') => 2 * self.range,
            _ => self.range,
        }
    }

    /// The weight of the cell this far right and down.
    pub(super) fn weight(&self, x: i32, y: i32) -> i32 {
        let (range, across, down) = (self.range, x.abs(), y.abs());
        let letter = match &self.kind {
            _ if across > self.reach() || down > range => return 0,
            Kind::Listed(all) => return all[((y + range) * (2 * range + 1) + x + range) as usize],
            Kind::Lettered('g') => return (range + 1 - across) * (range + 1 - down),
            Kind::Lettered(letter) => letter,
        };
        let is_neighbour = match letter {
            _ if (x, y) == (0, 0) => false,
            'n' => across + down <= range,
            'c' => x * x + y * y <= range * range + range,
            '2' => x * x + y * y <= range * range,
            'b' => (x + y) % 2 != 0,
            'd' => (x + y) % 2 == 0,
            '+' => x == 0 || y == 0,
            'x' => across == down,
            '*' => x == 0 || y == 0 || across == down,
            '#' => across == 1 || down == 1,
            'h' => (x - y).abs() <= range,
            'a' => x == 0 || y == 0 || x == y,
            '3' => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
            'l' if y < 0 => across <= 2 * range + 1 + y,
            'l' => across <= 2 * range - y,
            _ => true,
        };
        is_neighbour.into()
    }

    /// Whether it says itself what the centre weighs, whatever `M` says.
    pub(super) fn weighs_centre(text: &str) -> bool {
        text.starts_with(['g', 'w'])
    }
}

/// From one bit for each cell but the centre.
fn chosen_cells(digits: &[i32], count: usize) -> Result<Vec<i32>, Refusal> {
    if digits.len() != count / 4 {
        return Err(format!(
            "@ takes {} digits at this range, not {}",
            count / 4,
            digits.len()
        )
        .into());
    }
    let bits = |&digit: &i32| [3, 2, 1, 0].map(|place| digit >> place & 1);
    let mut cells: Vec<i32> = digits.iter().flat_map(bits).collect();
    cells.insert(count / 2, 0);
    Ok(cells)
}

/// From one digit or two for each cell. The top bit is the sign.
fn weights(digits: &[i32], count: usize) -> Result<Vec<i32>, Refusal> {
    if digits.len() != count && digits.len() != 2 * count {
        let (found, double) = (digits.len(), 2 * count);
        return Err(
            format!("W takes {count} or {double} digits at this range, not {found}").into(),
        );
    }
    let signed = |digits: &[i32]| {
        let value = digits.iter().fold(0, |value, digit| value << 4 | digit);
        let sign = 1 << (4 * digits.len() - 1);
        if value < sign { value } else { sign - value }
    };
    Ok(digits.chunks(digits.len() / count).map(signed).collect())
}
