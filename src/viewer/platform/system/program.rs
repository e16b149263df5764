//! Runs a command of the user's on a pattern.
//!
//! Its three streams are temporary files. So it may read and write in any order and any amount
//! without waiting for us, and we only have to wait for it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::format::{self, Format};
use crate::{Budget, Pattern};

const LONGEST_OUTPUT: u64 = 512 << 20;
/// The end of its standard error, which is all that a notice has room for.
const BYTES_OF_COMPLAINT: u64 = 300;
const PAUSE: Duration = Duration::from_millis(5);

/// Gives the pattern to a line for the system's shell as RLE, and reads what that prints.
pub fn run(command: &str, pattern: &Pattern, budget: &Budget) -> Result<Pattern> {
    let [mut input, mut output, errors] = [
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    ];
    format::write_with(pattern, Format::Rle, &mut input, budget)?;
    input.rewind()?;
    let mut child = (shell(command)
        .stdin(input)
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?))
    .spawn()
    .context("the program cannot be started")?;
    let status = wait(&mut child, [&output, &errors], budget).inspect_err(|_| kill(&mut child))?;
    let complaint = complaint(errors)?;
    ensure!(
        status.success(),
        "the program ended with {status}{complaint}"
    );
    let _memory = budget.reserve(output.metadata()?.len() as usize)?;
    let mut text = Vec::new();
    output.rewind()?;
    output.take(LONGEST_OUTPUT).read_to_end(&mut text)?;
    ensure!(
        !text.trim_ascii().is_empty(),
        "the program printed nothing{complaint}"
    );
    match format::read_with(&text, budget) {
        Ok(parsed) => Ok(parsed.pattern),
        Err(cause) => bail!("what the program printed is no pattern: {cause}{complaint}"),
    }
}

fn wait(child: &mut Child, files: [&File; 2], budget: &Budget) -> Result<ExitStatus> {
    loop {
        let status = child.try_wait()?;
        budget.yield_point()?;
        for file in files {
            ensure!(
                file.metadata()?.len() <= LONGEST_OUTPUT,
                "the program printed more than 512 MiB"
            );
        }
        match status {
            Some(status) => return Ok(status),
            None => std::thread::sleep(PAUSE),
        }
    }
}

/// The last lines of its standard error, to follow a sentence.
fn complaint(mut errors: File) -> Result<String> {
    let skipped = errors.metadata()?.len().saturating_sub(BYTES_OF_COMPLAINT);
    let mut bytes = Vec::new();
    errors.seek(SeekFrom::Start(skipped))?;
    errors.take(BYTES_OF_COMPLAINT).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).replace(char::is_control, " ");
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    Ok(match (words.is_empty(), skipped) {
        (true, _) => String::new(),
        (false, 0) => format!(". It said: {words}"),
        (false, _) => format!(". It said: …{words}"),
    })
}

/// The shell gets a process group of its own, so that all that it starts can be ended with it.
#[cfg(unix)]
fn shell(line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut command = Command::new("sh");
    command.args(["-c", line]).process_group(0);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
    let mut command = Command::new("cmd");
    command
        .raw_arg(format!("/D /S /C \"{line}\""))
        .creation_flags(CREATE_NO_WINDOW);
    command
}

/// Ends the shell and all that it has started. They may have ended already, so failures mean nothing.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    #[cfg(windows)]
    let _ = shell(&format!("taskkill /F /T /PID {}", child.id())).output();
    let _ = child.kill();
    let _ = child.wait();
}
