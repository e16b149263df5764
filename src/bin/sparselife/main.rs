//! The `sparselife` program: a command line, and a viewer as its default command.

mod cli;

use sparselife::number;

fn main() -> std::process::ExitCode {
    cli::main()
}
