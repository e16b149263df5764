//! The options that change a pattern's rule and grid.

use std::path::PathBuf;

use anyhow::{Context, Result};
use sparselife::commands::UsageError;
use sparselife::library::Entry;
use sparselife::{Edges, Folders, Rule, RuleError, Topology};

use sparselife::commands::values::{Size, parse_size};

#[derive(clap::Args)]
pub struct RuleFolders {
    /// Look for .rule files here first; it may be given several times
    #[arg(long = "rules", value_name = "FOLDER", global = true, value_parser = parse_folder)]
    #[arg(value_hint = clap::ValueHint::DirPath, help_heading = "Rule and grid")]
    folders: Vec<PathBuf>,
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("there is no such folder")
}

impl RuleFolders {
    /// Tells the library where rule files are.
    pub fn announce(mut self) {
        self.folders.push(Folders::find().rules);
        Rule::look_in(self.folders, Folders::of_golly());
    }
}

/// Refuses what cannot be a rule. Whether a name has a file shows only once the folders are known.
fn check_rule(text: &str) -> Result<String, RuleError> {
    let name = text.split(':').next().unwrap_or_default();
    let may_be_name = name.contains(char::is_alphabetic) && !name.contains(['/', ',']);
    match Rule::parse_with_states(text) {
        Err(RuleError::Missing { .. }) => Ok(text.into()),
        Err(RuleError::Malformed { .. }) if may_be_name => Ok(text.into()),
        outcome => outcome.map(|_| text.into()),
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Rule and grid")]
pub struct Rules {
    /// Use this rule instead of the pattern's: B36/S23, HighLife, LifeHistory, 345/2/4, Bosco,
    /// WireWorld, B3/S23:T100,100
    #[arg(long, value_parser = check_rule)]
    rule: Option<String>,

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
        let rule = (self.rule.as_deref()).map(|text| entry.pattern().rule().parse_beside(text));
        let rule = rule.transpose().context("cannot use --rule")?;
        let suffix = rule.and_then(|(.., suffix)| suffix);
        let grid = self.topology(entry.pattern().topology(), suffix)?;
        Ok(match (rule, grid) {
            (Some((rule, states, _)), _) => entry.with_rule(rule, states, grid)?,
            (None, Some(grid)) => entry.with_topology(grid)?,
            (None, None) => entry,
        })
    }

    fn topology(&self, own: Topology, suffix: Option<Topology>) -> Result<Option<Topology>> {
        let (width, height) = match (self.bounded, self.edges) {
            (None, None) => return Ok(suffix),
            _ if suffix.is_some() => {
                let cause =
                    "give the grid either in --rule or with --bounded and --edges, not both";
                return Err(UsageError(cause.into()).into());
            }
            (Some(size), _) => (size.width, size.height),
            (None, Some(_)) => (own.width().unwrap_or(0), own.height().unwrap_or(0)),
        };
        if self.edges.is_some() && (width, height) == (0, 0) {
            return Err(UsageError("--edges needs a grid: add --bounded WxH".into()).into());
        }
        let edges = match self.edges {
            Some(EdgeKind::Wrap) => Edges::Wrap,
            Some(EdgeKind::Dead) | None => Edges::Dead,
        };
        let topology = Topology::bounded(width, height, edges).context("cannot make the grid")?;
        Ok(Some(topology))
    }
}
