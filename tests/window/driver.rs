//! A private display and home folder, a viewer on them, and hands to work it with.
//!
//! The viewer takes input strictly in order, so a test can type ahead. It sees the outcome as a
//! user would, in a file or the clipboard, and waits for it with [`eventually`].

use std::fmt::Debug;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sparselife::Pattern;
use sparselife::library::Library;
use tempfile::TempDir;

pub const WIDTH: i64 = 1100;
pub const HEIGHT: i64 = 700;
/// The middle of the board, between the bars, while no side panel is open.
pub const MIDDLE: (i64, i64) = (WIDTH / 2, (40 + HEIGHT - 68) / 2);
/// Pixels per cell after [`Viewer::look_at_origin`].
pub const SCALE: i64 = 4;

/// Waits until `observe` gives `expected`, and fails with what it gave last if it never does.
#[track_caller]
pub fn eventually<T: PartialEq + Debug>(expected: T, mut observe: impl FnMut() -> T) {
    let started = Instant::now();
    loop {
        let observed = observe();
        if observed == expected || started.elapsed() > Duration::from_secs(60) {
            return assert_eq!(observed, expected, "gave up waiting");
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// The first pattern of a file, if it can be read.
pub fn read_pattern(path: &Path) -> Option<Pattern> {
    Some(
        Library::open(path)
            .ok()?
            .entries()
            .first()?
            .pattern()
            .clone(),
    )
}

/// A child that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server and a home folder, on which viewers can be started one after another.
pub struct Desktop {
    server: Child,
    display: String,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        // Drawing in software takes a whole core, so the tests take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .arg("-fbdir")
            .arg(home.path())
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
            ])
            .arg(format!("{WIDTH}x{HEIGHT}x24"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb must be installed");
        let mut number = String::new();
        let ready = BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number);
        assert!(ready.unwrap() > 0, "Xvfb did not start");
        Self {
            server,
            display: format!(":{}", number.trim()),
            home,
            _turn: turn,
        }
    }

    /// A place in the home folder, which is also the viewer's working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home.path());
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command.env("HOME", self.home.path());
        command.env("SPARSELIFE_HOME", self.path("sparselife"));
        for kind in ["CONFIG", "DATA", "STATE", "CACHE"] {
            command.env(format!("XDG_{kind}_HOME"), self.path(&kind.to_lowercase()));
        }
        command
    }

    /// What a program prints, if it succeeds.
    fn output(&self, program: &str, args: &[&str]) -> Option<String> {
        let output = self.command(program).args(args).output();
        let output = output.unwrap_or_else(|error| panic!("{program} must be installed: {error}"));
        (output.status.success()).then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Whether anything covers the black desktop's last pixel, by the server's own picture of it.
    fn shows_a_window(&self) -> bool {
        let screen = std::fs::read(self.path("Xvfb_screen0")).unwrap();
        screen[screen.len() - 4..][..3] != [0; 3]
    }

    /// Starts `sparselife` with these arguments, and waits until its window has the keyboard.
    pub fn launch(&self, args: &[&str]) -> Viewer<'_> {
        eventually(false, || self.shows_a_window());
        let program = self
            .command(env!("CARGO_BIN_EXE_sparselife"))
            .args(args)
            .spawn();
        let viewer = Viewer {
            desktop: self,
            process: Process(program.unwrap()),
        };
        // Keys that come before the first frame are lost.
        eventually(true, || self.shows_a_window());
        let focus = [
            "search",
            "--onlyvisible",
            "--name",
            "^sparselife$",
            "windowfocus",
            "--sync",
        ];
        eventually(true, || self.output("xdotool", &focus).is_some());
        viewer
    }

    /// The clipboard's text, as another program gets it.
    pub fn clipboard(&self) -> Option<String> {
        self.output("xclip", &["-selection", "clipboard", "-out"])
    }

    /// Copies text in another program, which ends when the display does.
    pub fn set_clipboard(&self, text: &str) {
        let mut xclip = self.command("xclip");
        xclip
            .args(["-selection", "clipboard", "-in"])
            .stdin(Stdio::piped());
        let mut xclip = xclip
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        xclip
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        assert!(xclip.wait().unwrap().success());
        eventually(Some(text.into()), || self.clipboard());
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        let id = rustix::process::Pid::from_child(&self.server);
        let _ = rustix::process::kill_process(id, rustix::process::Signal::TERM);
        let _ = self.server.wait();
    }
}

/// A running viewer. Dropping it kills it without warning.
pub struct Viewer<'a> {
    desktop: &'a Desktop,
    process: Process,
}

impl Viewer<'_> {
    /// Runs xdotool with these space-separated arguments.
    pub fn xdotool(&self, script: &str) {
        let args: Vec<_> = script.split_whitespace().collect();
        self.desktop.output("xdotool", &args).expect(script);
    }

    /// Presses keys in turn, by their X names: `ctrl+s Return bracketleft`.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn type_text(&self, text: &str) {
        self.desktop
            .output("xdotool", &["type", "--", text])
            .expect(text);
    }

    pub fn click(&self, (x, y): (i64, i64)) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Drags with a button: 1 is the left and 3 the right.
    pub fn drag(&self, button: u8, from: (i64, i64), to: (i64, i64)) {
        let ((x, y), (to_x, to_y)) = (from, to);
        self.xdotool(&format!(
            "mousemove {x} {y} mousedown {button} mousemove {to_x} {to_y} mouseup {button}"
        ));
    }

    /// Puts the view where [`pixel_of`] holds.
    pub fn look_at_origin(&self) {
        self.keys(&format!("m {SCALE}"));
    }

    /// Asks the viewer to quit, and checks that it does so cleanly.
    pub fn quit(mut self) {
        self.keys("ctrl+q");
        let mut status = || {
            self.process
                .0
                .try_wait()
                .unwrap()
                .map(|status| status.code())
        };
        eventually(Some(Some(0)), &mut status);
    }

    /// The processor time used so far, in clock ticks.
    pub fn processor_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        let fields = stat.rsplit(')').next().unwrap().split_whitespace();
        fields
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap())
            .sum()
    }
}

/// Where a cell is on the screen after [`Viewer::look_at_origin`].
pub fn pixel_of(x: i64, y: i64) -> (i64, i64) {
    (MIDDLE.0 + x * SCALE, MIDDLE.1 + y * SCALE)
}
