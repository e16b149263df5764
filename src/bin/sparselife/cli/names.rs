//! The option that names more libraries.

use std::path::PathBuf;

use anyhow::Result;
use sparselife::Options;
use sparselife::analysis::names::Names;
use sparselife::commands::{self, OpenLibrary};

use super::front::Terminal;
use super::{source, terminal, watch};

#[derive(clap::Args, Default)]
pub struct Libraries {
    /// Also take names, parts and recipes from this library, folder or zip archive; may be given more than once. Your
    /// own library folder is always used
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    library: Vec<PathBuf>,
}

impl Libraries {
    /// Reads them at once, so that a wrong path is found before any long work.
    pub fn open(&self, options: Options) -> Result<commands::Libraries> {
        let reading = source::read_options(None, options);
        let mut libraries = Vec::new();
        for path in &self.library {
            let open = OpenLibrary::new(path, source::open(path, &reading)?);
            // A name is found in any orientation, so the order of pairs makes no difference to it.
            let warnings = open
                .library()
                .warnings()
                .iter()
                .filter(|it| !it.is_about_axes());
            terminal::warn(warnings.map(|warning| format!("{}: {warning}", open.title())));
            libraries.push(open.into());
        }
        Ok(commands::Libraries(libraries))
    }
}

/// Indexes the libraries in turn, until the names are enough. Ctrl+C cancels it.
pub fn look_up(
    libraries: &commands::Libraries,
    options: Options,
    are_enough: impl Fn(&Names) -> bool,
) -> Result<Names> {
    watch::within(&options.budget(), |budget| {
        libraries.names(are_enough, budget, &Terminal)
    })
}
