//! Golly's notation for bounded grids, such as `T30,20` or `K8*+1,6`.

use std::fmt;
use std::str::FromStr;

use super::{Axis, Edges, Topology, TopologyError};

/// One size with its decorations: `8`, `8*`, `8+2` or `8*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    size: u64,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self, String> {
        let (size, rest) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        Ok(Self {
            size: size
                .parse()
                .map_err(|_| format!("{size:?} is not a size"))?,
            twisted: rest.starts_with('*'),
            shift: match shift {
                "" => 0,
                _ if !shift.starts_with(['+', '-']) => {
                    return Err(format!("a shift needs a sign: {shift:?}"));
                }
                _ => shift
                    .parse()
                    .map_err(|_| format!("{shift:?} is not a shift"))?,
            },
        })
    }
}

fn edges_of(kind: char, width: Side, height: Side) -> Result<Edges, String> {
    if kind != 'K' && (width.twisted || height.twisted) {
        return Err("only a Klein bottle (K) takes a *".into());
    }
    let shifted = match (width.shift, height.shift) {
        (0, 0) => None,
        (shift, 0) => Some((Axis::Horizontal, shift)),
        (0, shift) => Some((Axis::Vertical, shift)),
        _ => return Err("only one side may have a shift".into()),
    };
    let twisted = if width.twisted {
        Axis::Horizontal
    } else {
        Axis::Vertical
    };
    match (kind, shifted) {
        ('P', None) => Ok(Edges::Dead),
        ('T', None) => Ok(Edges::Wrap),
        ('C', None) => Ok(Edges::CrossSurface),
        ('S', None) => Ok(Edges::Sphere),
        ('T', Some((edges, shift))) => Ok(Edges::Shifted { edges, shift }),
        ('K', _) if width.twisted && height.twisted => Err("only one side may have a *".into()),
        ('K', Some((edges, _))) if edges != twisted => {
            Err("the shift must be on the side with the *".into())
        }
        ('K', _) => Ok(Edges::Klein {
            edges: twisted,
            shifted: shifted.is_some(),
        }),
        _ => Err("only a torus (T) or a Klein bottle (K) takes a shift".into()),
    }
}

fn parse(text: &str) -> Result<Topology, String> {
    let mut letters = text.chars();
    let Some(kind) = letters.next().map(|letter| letter.to_ascii_uppercase()) else {
        return Ok(Topology::UNBOUNDED);
    };
    if !"PTKCS".contains(kind) {
        return Err("it must start with P (dead edges), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)".into());
    }
    let (width, height) = match letters.as_str().split_once(',') {
        Some(_) if kind == 'S' => return Err("a sphere has one size, as in S30".into()),
        Some((width, height)) => (Side::parse(width)?, Side::parse(height)?),
        None if letters.as_str().is_empty() => Default::default(),
        None => {
            let width = Side::parse(letters.as_str())?;
            (
                width,
                Side {
                    size: width.size,
                    ..Side::default()
                },
            )
        }
    };
    Topology::bounded(width.size, height.size, edges_of(kind, width, height)?)
        .map_err(|error| error.message)
}

impl FromStr for Topology {
    type Err = TopologyError;

    /// Reads what follows the colon of a rule. The empty string is the unbounded plane.
    fn from_str(text: &str) -> Result<Self, TopologyError> {
        let compact: String = text.split_whitespace().collect();
        parse(&compact).map_err(|cause| TopologyError::new(format!("bad grid {text:?}: {cause}")))
    }
}

impl fmt::Display for Topology {
    /// Writes what follows the colon of a rule, and nothing for the unbounded plane.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width().unwrap_or(0), self.height().unwrap_or(0));
        let (kind, marked, mark) = match self.edges() {
            None => return Ok(()),
            Some(Edges::Sphere) => return write!(out, "S{width}"),
            Some(Edges::Dead) => ('P', Axis::Vertical, String::new()),
            Some(Edges::Wrap) => ('T', Axis::Vertical, String::new()),
            Some(Edges::CrossSurface) => ('C', Axis::Vertical, String::new()),
            Some(Edges::Shifted { edges, shift }) => ('T', edges, format!("{shift:+}")),
            Some(Edges::Klein { edges, shifted }) => {
                ('K', edges, if shifted { "*+1" } else { "*" }.into())
            }
        };
        match marked {
            Axis::Horizontal => write!(out, "{kind}{width}{mark},{height}"),
            Axis::Vertical => write!(out, "{kind}{width},{height}{mark}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_have_one_canonical_form() {
        for (written, canonical) in [
            ("t30, 20", "T30,20"),
            ("P9", "P9,9"),
            ("T8+10,8", "T8+2,8"),
            ("T8,8-3", "T8,8-3"),
            ("T8+8,8", "T8,8"),
            ("K8,6", "K8,6*"),
            ("K8*+5,6", "K8*+1,6"),
            ("K7*+1,6", "K7*,6"),
            ("T0,5", "T0,5"),
            ("C4,5", "C4,5"),
            ("S12", "S12"),
            ("T0,0", ""),
            ("T", ""),
            ("", ""),
        ] {
            assert_eq!(written.parse::<Topology>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn impossible_grids_are_refused_with_the_cause() {
        for (written, cause) in [
            ("Q5,5", "must start with"),
            ("S10,10", "one size"),
            ("P5+1,5", "takes a shift"),
            ("T5+1,5+1", "only one side"),
            ("T0,5+1", "infinite side"),
            ("K5*,5*", "only one side"),
            ("K6*,6+1", "side with the *"),
            ("C0,5", "infinite side"),
            ("T2000000001,1", "2,000,000,000"),
            ("T5,x", "not a size"),
        ] {
            let message = written.parse::<Topology>().unwrap_err().to_string();
            assert!(message.contains(cause), "{written}: {message}");
        }
    }
}
