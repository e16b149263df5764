//! The options that change a pattern's rule and grid.

use anyhow::{Context, Result};
use sparselife::library::Entry;
use sparselife::{Edges, Rule, States, Topology};

use super::UsageError;
use super::values::{Size, parse_size};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Rule and grid")]
pub struct Rules {
    /// Use this rule instead of the pattern's: B36/S23, HighLife, LifeHistory,
    /// B3/S23:T100,100
    #[arg(long, value_parser = Rule::parse_with_states)]
    rule: Option<(Rule, States, Option<Topology>)>,

    /// Use a grid of this size, centred on the origin; `none` for the unbounded plane
    #[arg(long, value_name = "WxH", value_parser = parse_grid_size)]
    bounded: Option<Size>,

    /// What lies beyond the edges of the grid [default: dead]
    #[arg(long, value_enum, ignore_case = true)]
    edges: Option<EdgeKind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EdgeKind {
    Dead,
    Wrap,
}

fn parse_grid_size(text: &str) -> Result<Size, String> {
    let unbounded = Size {
        width: 0,
        height: 0,
    };
    if text.eq_ignore_ascii_case("none") {
        return Ok(unbounded);
    }
    let size = parse_size(text)?;
    if size == unbounded {
        return Err("a grid needs at least one cell; `none` is the unbounded plane".into());
    }
    Topology::bounded(size.width, size.height, Edges::Dead).map_err(|error| error.to_string())?;
    Ok(size)
}

impl Rules {
    /// Whether any of the options was given.
    pub fn are_given(&self) -> bool {
        self.rule.is_some() || self.bounded.is_some() || self.edges.is_some()
    }

    /// The entry under the rule and on the grid that were asked for.
    pub fn apply(&self, entry: Entry) -> Result<Entry> {
        let grid = self.topology(entry.pattern().topology())?;
        Ok(match (self.rule, grid) {
            (Some((rule, states, _)), _) => entry.with_rule(rule, states, grid)?,
            (None, Some(grid)) => entry.with_topology(grid)?,
            (None, None) => entry,
        })
    }

    fn topology(&self, own: Topology) -> Result<Option<Topology>> {
        let suffix = self.rule.and_then(|(.., suffix)| suffix);
        let (width, height) = match (self.bounded, self.edges) {
            (None, None) => return Ok(suffix),
            _ if suffix.is_some() => {
                let cause =
                    "give the grid either in --rule or with --bounded and --edges, not both";
                return Err(UsageError(cause).into());
            }
            (Some(size), _) => (size.width, size.height),
            (None, Some(_)) => (own.width().unwrap_or(0), own.height().unwrap_or(0)),
        };
        if self.edges.is_some() && (width, height) == (0, 0) {
            return Err(UsageError("--edges needs a grid: add --bounded WxH").into());
        }
        let edges = match self.edges {
            Some(EdgeKind::Wrap) => Edges::Wrap,
            Some(EdgeKind::Dead) | None => Edges::Dead,
        };
        let topology = Topology::bounded(width, height, edges).context("cannot make the grid")?;
        Ok(Some(topology))
    }
}
