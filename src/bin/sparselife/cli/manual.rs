//! `sparselife completions` and `sparselife man`, both made from the definition of the arguments.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;

use super::terminal;
use sparselife::commands::saving::cannot_write;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife completions bash > ~/.local/share/bash-completion/completions/sparselife
  sparselife completions fish > ~/.config/fish/completions/sparselife.fish")]
pub struct CompletionsArgs {
    /// The shell that the script is for
    shell: clap_complete::Shell,
}

/// Print the manual page, or write a page for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife man | man -l -
  sparselife man ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write all the pages into this folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, mut program: Command) -> Result<()> {
    // The generator panics if it cannot write, so it is not given standard output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "sparselife", &mut script);
    terminal::print(|out| Ok(out.write_all(&script)?))
}

pub fn man(args: ManArgs, program: Command) -> Result<()> {
    match &args.folder {
        None => terminal::print(|out| Ok(clap_mangen::Man::new(program).render(out)?)),
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(program, folder))
            .with_context(|| cannot_write(folder)),
    }
}
