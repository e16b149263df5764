//! The built program: its standard output, standard error and exit status.

mod circuits;
mod collide;
mod convert;
mod editing;
mod families;
#[cfg(unix)]
mod hostile;
#[cfg(target_os = "linux")]
mod large_inputs;
mod list;
#[cfg(target_os = "linux")]
mod memory;
mod names;
mod recipes;
mod run;
mod search;
#[cfg(unix)]
mod signals;
mod states;
mod usage;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sparselife");
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const VERSION_1: &str = include_str!("../fixtures/library/version-1.json");

/// A folder to run the program in.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("NO_COLOR", "1");
        command.env("SPARSELIFE_HOME", self.path(".home"));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs the program with arguments that are separated by spaces.
    fn run(&self, arguments: &str) -> Ran {
        let mut command = self.command(PROGRAM);
        command
            .args(arguments.split_whitespace())
            .output()
            .unwrap()
            .into()
    }

    /// Runs a shell script in which `"$0"` is the program.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Ran {
        self.command("sh")
            .args(["-c", script, PROGRAM])
            .output()
            .unwrap()
            .into()
    }
}

fn sparselife(arguments: &str) -> Ran {
    Scratch::new().run(arguments)
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// The output of a run that succeeded without remark.
    #[track_caller]
    fn text(self) -> String {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""), "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The output of a run that ended with this status and said this on standard error.
    #[track_caller]
    fn saying(self, status: i32, remark: &str) -> String {
        assert!(
            self.status == Some(status) && self.stderr.contains(remark),
            "{self:?}"
        );
        self.stdout
    }

    #[track_caller]
    fn refused(self, status: i32, cause: &str) {
        assert_eq!(self.saying(status, cause), "");
    }
}
