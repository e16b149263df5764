//! The `sparselife` program: a command line, and a viewer as its default command.

mod cli;
mod number;
#[cfg(feature = "viewer")]
mod viewer;

fn main() -> std::process::ExitCode {
    cli::main()
}
