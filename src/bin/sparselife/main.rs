//! The `sparselife` program: a command line, and a viewer as its default command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
