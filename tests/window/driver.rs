//! A private display and home folder, a viewer on them, and hands to work it with.
//!
//! The viewer takes input strictly in order, so a test can type ahead. It sees the outcome as a
//! user would, in a file or the clipboard, and waits for it with [`eventually`].

use std::fmt::Debug;
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sparselife::library::Library;
use sparselife::{CellSet, Pattern};
use tempfile::TempDir;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

pub const WIDTH: i64 = 1100;
pub const HEIGHT: i64 = 700;
/// The middle of the board, between the bars, while no side panel is open.
pub const MIDDLE: (i64, i64) = (WIDTH / 2, (40 + HEIGHT - 68) / 2);
/// Pixels per cell after [`Viewer::look_at_origin`].
pub const SCALE: i64 = 4;

/// The Windows program to drive under Wine, in place of this system's.
fn windows_program() -> Option<String> {
    std::env::var("SPARSELIFE_UNDER_WINE").ok()
}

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

pub fn cells_in(desktop: &Desktop, name: &str) -> Option<CellSet> {
    read_pattern(&desktop.path(name)).map(|pattern| pattern.cells().clone())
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
    pub display: String,
    size: (i64, i64),
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// With a screen that the window fills.
    pub fn new() -> Self {
        Self::with_screen(WIDTH, HEIGHT)
    }

    pub fn with_screen(width: i64, height: i64) -> Self {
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
            .arg(format!("{width}x{height}x24"))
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
            size: (width, height),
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

    /// Runs one of X11's tools, with space-separated arguments.
    pub fn run(&self, line: &str) {
        let words: Vec<_> = line.split_whitespace().collect();
        self.output(words[0], &words[1..]).expect(line);
    }

    /// A part of the server's own picture of the screen, four bytes to a pixel.
    pub fn pixels(&self, columns: Range<i64>, rows: Range<i64>) -> Vec<u8> {
        let (screen, (width, height)) =
            (std::fs::read(self.path("Xvfb_screen0")).unwrap(), self.size);
        let at = |x: i64, y: i64| screen.len() - 4 * ((height - y) * width - x) as usize;
        rows.flat_map(|y| &screen[at(columns.start, y)..at(columns.end, y)])
            .copied()
            .collect()
    }

    /// Whether anything has been drawn over the black desktop.
    fn shows_a_window(&self) -> bool {
        let (x, y) = MIDDLE;
        let is_drawn = |part: &[u8]| part != [0; 3] && part != [255; 3];
        is_drawn(&self.pixels(x..x + 1, y..y + 1)[..3])
    }

    /// Starts `sparselife` with these arguments, and waits until its window has the keyboard.
    pub fn launch(&self, args: &[&str]) -> Viewer<'_> {
        eventually(false, || self.shows_a_window());
        let mut program = self.command(env!("CARGO_BIN_EXE_sparselife"));
        if let Some(path) = windows_program() {
            program = self.command("wine");
            program.arg(path);
        }
        let process = Process(program.args(args).spawn().unwrap());
        // Keys that come before the first frame are lost.
        eventually(true, || self.shows_a_window());
        let search = ["search", "--onlyvisible", "--name", "^sparselife$"];
        eventually(true, || self.output("xdotool", &search).is_some());
        let window = self
            .output("xdotool", &search)
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        self.run(&format!("xdotool windowfocus --sync {window}"));
        Viewer {
            desktop: self,
            process,
            window,
        }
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
        if windows_program().is_some() {
            // Wine's own processes would stay bound to this display.
            self.output("wineserver", &["--kill"]);
            self.output("wineserver", &["--wait"]);
        }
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
    /// The server's number for it.
    pub window: u32,
}

impl Viewer<'_> {
    /// Runs xdotool with these space-separated arguments.
    pub fn xdotool(&self, script: &str) {
        self.desktop.run(&format!("xdotool {script}"));
    }

    /// Left, top, width and height.
    pub fn place(&self) -> [i64; 4] {
        let ask = ["getwindowgeometry", "--shell", &self.window.to_string()];
        let text = self.desktop.output("xdotool", &ask).unwrap();
        let values: Vec<_> = text
            .lines()
            .filter_map(|line| line.split_once('=')?.1.parse().ok())
            .collect();
        [values[1], values[2], values[3], values[4]]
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
    pub fn quit(self) {
        self.keys("ctrl+q");
        self.wait_for_end();
    }

    /// Asks the window to close, as a window manager does.
    pub fn press_close_button(&self) {
        let (server, _) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let atom = |name: &[u8]| {
            server
                .intern_atom(false, name)
                .unwrap()
                .reply()
                .unwrap()
                .atom
        };
        let data = [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let close = ClientMessageEvent::new(32, self.window, atom(b"WM_PROTOCOLS"), data);
        let sent = server.send_event(false, self.window, EventMask::NO_EVENT, close);
        sent.unwrap().check().unwrap();
    }

    /// Checks that the viewer ends cleanly.
    pub fn wait_for_end(mut self) {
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
