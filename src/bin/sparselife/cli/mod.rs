//! The command line: a file for each subcommand, and the parts that they share.

mod analysis;
mod building;
mod census;
mod collide;
mod convert;
mod destination;
mod find;
mod front;
mod gun;
mod identify;
mod list;
mod manual;
mod names;
mod render;
mod route;
mod rules;
mod run;
mod search;
mod setup;
mod source;
mod status;
mod synthesize;
mod terminal;

mod view;
mod watch;

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use sparselife::StepError;
use sparselife::commands::UsageError;

use status::{BAD_USAGE, FAILURE, INTERRUPTED};

/// Conway's Game of Life on an unbounded plane.
///
/// With no command it opens the viewer.
#[derive(Parser)]
#[command(
    name = "sparselife",
    version,
    max_term_width = 100,
    args_conflicts_with_subcommands = true,
    override_usage = "sparselife [OPTIONS] [PATTERN]\n       sparselife <COMMAND>",
    after_help = "\
Examples:
  sparselife                                 Watch the Gosper glider gun
  sparselife acorn                           Open a preset in the viewer
  sparselife list                            See all the presets
  sparselife run gosper-glider-gun -g 1e18   Count the cells far in the future
  sparselife convert gun.mc gun.rle          Change a file's format

Exit status: 0 done, 1 bad input or failure, 2 bad usage, 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::Args,
    #[command(flatten)]
    rule_folders: rules::RuleFolders,
}

#[derive(Subcommand)]
enum Command {
    View(view::Args),
    Run(run::Args),
    Convert(convert::Args),
    List(list::Args),
    Identify(identify::Args),
    Census(census::Args),
    Find(find::Args),
    Search(search::Args),
    Collide(collide::Args),
    Route(route::Args),
    Gun(gun::Args),
    Synthesize(synthesize::Args),
    Render(render::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command that the arguments ask for.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error),
    };
    cli.rule_folders.announce();
    let outcome = match cli.command.unwrap_or(Command::View(cli.view)) {
        Command::View(args) => view::run(args),
        Command::Run(args) => run::run(args),
        Command::Convert(args) => convert::run(args),
        Command::List(args) => list::run(args),
        Command::Identify(args) => identify::run(args),
        Command::Census(args) => census::run(args),
        Command::Find(args) => find::run(args),
        Command::Search(args) => search::run(args),
        Command::Collide(args) => collide::run(args),
        Command::Route(args) => route::run(args),
        Command::Gun(args) => gun::run(args),
        Command::Synthesize(args) => synthesize::run(args),
        Command::Render(args) => render::run(args),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(args) => manual::man(args, Cli::command()),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref() == Some(&StepError::Cancelled) {
        terminal::say("interrupted", &error);
        return INTERRUPTED.into();
    }
    terminal::say("error", format_args!("{error:#}"));
    ExitCode::from(if error.is::<UsageError>() {
        BAD_USAGE
    } else {
        FAILURE
    })
}

/// Prints help, the version, or what is wrong with the arguments.
fn explain_usage(error: &clap::Error) -> ExitCode {
    // clap takes a first word that is no command for the viewer's PATTERN, and blames the second.
    if error.kind() == ErrorKind::ArgumentConflict
        && error.get(ContextKind::InvalidSubcommand).is_some()
    {
        let first = std::env::args_os().nth(1).unwrap_or_default();
        terminal::say("error", not_a_command(&first.to_string_lossy()));
        return BAD_USAGE.into();
    }
    // clap quotes a bad argument as it is, and a file's name can hold anything.
    let is_unsafe = |argument: std::ffi::OsString| {
        let argument = argument.to_string_lossy();
        terminal::safe(&argument) != argument
    };
    if error.use_stderr() && std::env::args_os().any(is_unsafe) {
        error.to_string().lines().for_each(terminal::tell);
    } else {
        // There is nowhere left to report a failure to print.
        let _ = error.print();
    }
    ExitCode::from(if error.use_stderr() { BAD_USAGE } else { 0 })
}

fn not_a_command(word: &str) -> String {
    const MOST_TYPOS: usize = 2;
    let main = Cli::command();
    let names = main.get_subcommands().map(clap::Command::get_name);
    match names
        .map(|name| (strsim::osa_distance(word, name), name))
        .min()
    {
        Some((..=MOST_TYPOS, name)) => format!("{word:?} is not a command; did you mean {name:?}?"),
        _ => format!(
            "{word:?} is not a command; the command comes first, as in `sparselife run glider`, \
             and a name with spaces needs quotes"
        ),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_defined_consistently() {
        super::Cli::command().debug_assert();
    }

    #[test]
    fn every_example_in_the_help_is_accepted() {
        let main = super::Cli::command();
        for command in main.get_subcommands().chain([&main]) {
            let help = command.get_after_help().unwrap().to_string();
            let examples: Vec<_> = help.split("\n  sparselife").skip(1).collect();
            assert!(!examples.is_empty(), "{command}");
            for example in examples {
                // A remark, a pipe or a redirection may follow.
                let arguments = example
                    .split("  ")
                    .next()
                    .unwrap()
                    .split(['|', '>', '\n'])
                    .next();
                let words = ["sparselife"]
                    .into_iter()
                    .chain(arguments.unwrap().split_whitespace());
                if let Err(error) = main.clone().try_get_matches_from(words) {
                    panic!("{example}: {error}");
                }
            }
        }
    }
}
