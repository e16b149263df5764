//! `sparselife view`, the default command

use std::path::PathBuf;

use anyhow::Result;

use super::setup::Setup;

/// Open the viewer (the default)
///
/// With no pattern it brings back the tabs that were open the last time, or else starts the Gosper
/// glider gun running. A pattern that is given opens paused.
#[derive(clap::Args)]
#[command(
    mut_group("source", |group| group.required(false)),
    after_help = "\
Examples:
  sparselife view acorn
  sparselife view '#pattern=acorn&g=5206'
  sparselife view gun.rle --library ~/patterns/
  sparselife view --random 200x200 --bounded 200x200 --edges wrap"
)]
pub struct Args {
    /// Also offer the patterns of this JSON library or folder; may be repeated
    #[arg(long = "library", value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    libraries: Vec<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

#[cfg(not(feature = "viewer"))]
pub fn run(_: Args) -> Result<()> {
    anyhow::bail!(
        "this sparselife was built without the `viewer` feature; `sparselife run` advances a \
         pattern without a window, and `sparselife --help` shows the other commands"
    )
}

#[cfg(feature = "viewer")]
pub fn run(args: Args) -> Result<()> {
    #[cfg(windows)]
    sparselife::viewer::platform::native::leave_own_console();
    let outcome = open(args);
    #[cfg(windows)]
    if let Err(error) = &outcome {
        sparselife::viewer::platform::native::show_failure(&format!("{error:#}"));
    }
    outcome
}

#[cfg(feature = "viewer")]
fn open(args: Args) -> Result<()> {
    use sparselife::library::Library;
    use sparselife::viewer::app::Launch;
    use sparselife::viewer::model::{File, Opening, Source};

    use super::terminal;

    let Args {
        mut libraries,
        mut setup,
    } = args;
    if let Some(text) = setup.source.link() {
        let mut link = sparselife::link::Link::parse(text, &setup.resources.budget())?;
        link.entry = setup.rules.apply(link.entry)?;
        return sparselife::viewer::run(Launch {
            opening: Some(Opening::of_link(&link)),
            restores_tabs: false,
            libraries,
            axes: setup.source.axes,
            options: setup.options(),
        });
    }
    // `--library FILE --name NAME` needs no PATTERN.
    if let Some(name) = (setup.source.name.as_ref()).filter(|_| setup.source.pattern.is_none()) {
        let has_it = |path: &&PathBuf| Library::open(path).is_ok_and(|l| l.find(name).is_some());
        let path = libraries.iter().find(has_it).or(libraries.first());
        setup.source.pattern = Some(path.cloned().unwrap_or_else(|| name.into()));
    }
    // Taken first, so that a change during the reading counts as one after it.
    let fingerprint =
        (setup.source.pattern.as_deref()).and_then(sparselife::viewer::platform::fingerprint);
    let (mut entry, mut path) = (None, None);
    if setup.source.pattern.is_some() || setup.source.is_made() {
        let found = setup.source.find(&setup.rules, setup.options())?;
        entry = Some(match found.library.entries() {
            [first, _, ..] if setup.source.name.is_none() => first.clone(),
            _ => setup.source.pick(&found.library)?,
        });
        match found.library.entries().len() {
            1 => path = found.path.zip(fingerprint),
            _ => libraries.extend(found.path.filter(|path| !libraries.contains(path))),
        }
    } else if setup.rules.are_given() {
        entry = Some(Library::presets().require("Gosper glider gun")?.clone());
    }
    let entry = entry.map(|entry| setup.rules.apply(entry)).transpose()?;
    let opening = entry.map(|entry| {
        let file = path.map(|(path, fingerprint)| File::of(path, fingerprint, &entry));
        let source = if file.is_some() {
            Source::File
        } else {
            Source::Library
        };
        terminal::warn(entry.warnings());
        Opening {
            file,
            ..Opening::of_entry(&entry, source)
        }
    });
    sparselife::viewer::run(Launch {
        opening,
        restores_tabs: true,
        libraries,
        axes: setup.source.axes,
        options: setup.options(),
    })
}
