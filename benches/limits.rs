//! Holds the `sparselife` program to its limits, as whole processes: time in proportion to the
//! input, memory within `--memory`, and a prompt stop after Ctrl+C. It needs Linux and GNU `time`.
//!
//! `cargo bench --bench limits [-- TEXT]` runs the rows that contain TEXT, such as `scaling`,
//! `memory`, `interrupt` or `census`.

#[path = "../tests/cli/large_inputs.rs"]
mod large_inputs;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use large_inputs::Input::{self, *};

const SPARSELIFE: &str = env!("CARGO_BIN_EXE_sparselife");
const RUNS: usize = 3;
const SIGINT_BIT: u64 = 1 << 1;

/// The large input of a scaling row is this many times the small one.
const FACTOR: u64 = 10;

/// A command, and an input and its size. In the command, `in` is the input and `copy` a copy of it.
type Case = (&'static str, Input, u64);

/// Each is also run on ten times the input.
#[rustfmt::skip]
const SCALING: &[Case] = &[
    ("census in -g 0", Column, 50_000),
    ("census in -g 0", Row, 50_000),
    ("census in -g 0", Diagonal, 50_000),
    ("census in -g 0", ScatteredObjects, 30_000),
    ("census in -g 0", Pentadecathlons, 20_000),
    ("census in -g 0", ShipsAndBlocks, 20_000),
    ("census in -g 0", Scattered, 100_000),
    ("census in", Row, 20_000),
    ("identify in", Column, 20_000),
    ("identify in", ShipsAndBlocks, 3_000),
    ("identify in", Scattered, 20_000),
    ("identify in", ScatteredObjects, 5_000),
    ("run in -g 100 --engine tiles", Column, 200_000),
    ("run in -g 100 --engine tiles", Scattered, 100_000),
    ("run in -g 100 --engine hashlife", Scattered, 50_000),
    ("run in -g 3 --engine cells", Row, 100_000),
    ("run in -g 100 -o out.rle", ShipsAndBlocks, 100_000),
    ("convert in out.rle", Scattered, 200_000),
    ("convert in out.mc", Scattered, 50_000),
    ("convert in out.lif", Column, 200_000),
    ("convert in out.json", Library, 20_000),
    ("convert in copy.json --add", Library, 10_000),
    ("list in", Library, 20_000),
    ("render in -o out.png --size 256", Scattered, 200_000),
    ("render in -o out.gif --size 256 --frames 5", Column, 20_000),
];

/// Each is run with `--memory 100M`.
#[rustfmt::skip]
const MEMORY: &[Case] = &[
    ("run --random 100000000x1 --seed 1", Nothing, 0),
    ("run --random 24000 --seed 1 -g 1", Nothing, 0),
    ("run --random 9000 --seed 1 -g 200", Nothing, 0),
    ("run --random 2000 --seed 1 -g 3000 --engine hashlife", Nothing, 0),
    ("run --random 2000 --seed 1 -g 9 --engine cells", Nothing, 0),
    ("run --random 9000 --seed 1 -g 1e9 --rule B2/S", Nothing, 0),
    ("run in", Scattered, 1_000_000),
    ("run in -g 1", Scattered, 1_000_000),
    ("run in -g 1", Scattered, 10_000_000),
    ("run in -g 9", Tree, 300),
    ("census in -g 0", Column, 160_000),
    ("census in -g 0", Scattered, 400_000),
    ("census in -g 0 --rule B1/S", Scattered, 400_000),
    ("census --random 9000 --seed 1 -g 10", Nothing, 0),
    ("identify in", ShipsAndBlocks, 30_000),
    ("identify --random 1000 --seed 1", Nothing, 0),
    ("render --random 5700 --seed 1 --cell-size 1 -o out.png", Nothing, 0),
    ("render --random 5700 --seed 1 --cell-size 1 --frames 2 -o out.gif", Nothing, 0),
    ("render --random 8000 --seed 1 -g 20 --trails --size 512 -o out.png", Nothing, 0),
    ("render --random 8000 --seed 1 --frames 20 --trails --size 512 --cell-size 1 -o out.gif", Nothing, 0),
];

/// Each is interrupted at several moments.
#[rustfmt::skip]
const INTERRUPT: &[Case] = &[
    ("census in -g 0", Column, 1_000_000),
    ("census --random 2800 --seed 1 -g 0", Nothing, 0),
    ("identify in", ShipsAndBlocks, 300_000),
    ("render --random 5700 --seed 1 --cell-size 1 -o out.png", Nothing, 0),
    ("render --random 5700 --seed 1 --cell-size 1 -o out.gif", Nothing, 0),
    ("run --random 4000 --seed 1 -g 1e9 --engine cells", Nothing, 0),
    ("run --random 4000 --seed 1 -g 1e9 --engine hashlife --memory 300M", Nothing, 0),
    ("run --random 16000 --seed 1 -g 1e9", Nothing, 0),
    ("run in -g 1e9", Tree, 300),
    ("run in -g 1e9 --rule B1/S", Scattered, 1_000_000),
];

struct Usage {
    status: Option<i32>,
    /// Of the processor, which other work on the machine disturbs less than it does the clock.
    seconds: f64,
    mebibytes: f64,
}

fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdout(Stdio::null());
    command
}

/// Runs the program so many times, and adds up the seconds.
fn measure(arguments: &str, times: u64, folder: &Path) -> Usage {
    let reset = if arguments.contains("copy") {
        "cp in copy.json; "
    } else {
        ""
    };
    let script = format!("{reset}\"$0\" {arguments} || exit; ").repeat(times as usize);
    let output = command("time", folder)
        .args(["-f", "%U %S %M", "sh", "-c", &script, SPARSELIFE])
        .output()
        .expect("GNU time is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    let mut figures = report.split_whitespace().rev().map(str::parse::<f64>);
    let [kibibytes, system, user] = [(); 3].map(|()| figures.next().unwrap().unwrap());
    Usage {
        status: output.status.code(),
        seconds: user + system,
        mebibytes: kibibytes / 1024.0,
    }
}

fn prepare(input: Input, size: u64, folder: &Path) -> usize {
    let text = input.text(size);
    fs::write(folder.join("in"), &text).expect("room for the input");
    text.len()
}

/// The small input is run ten times, since the clock counts only hundredths of a second. The two
/// take turns, so that a slow minute slows both.
fn scaling(&(arguments, input, size): &Case, folder: &Path) -> String {
    let arguments = format!("{arguments} --memory 8G");
    let seconds = |size, times| {
        prepare(input, size, folder);
        let usage = measure(&arguments, times, folder);
        assert_eq!(usage.status, Some(0), "{arguments}");
        usage.seconds / times as f64
    };
    let mut pairs = [(); RUNS].map(|()| (seconds(size, FACTOR), seconds(FACTOR * size, 1)));
    pairs.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    let (small, large) = pairs[RUNS / 2];
    format!("{small:5.3} s, then {large:5.2} s: {:4.1}x", large / small)
}

fn memory(&(arguments, input, size): &Case, folder: &Path) -> String {
    let text = prepare(input, size, folder) as f64 / f64::from(1 << 20);
    let usage = measure(&format!("{arguments} --memory 100M"), 1, folder);
    let outcome = match usage.status {
        Some(0) => "done",
        Some(1) => "refused",
        other => panic!("{arguments}: exit status {other:?}"),
    };
    let (beyond_text, seconds) = (usage.mebibytes - text, usage.seconds);
    format!("{beyond_text:4.0} MiB, {outcome:7} in {seconds:4.1} s")
}

fn interrupt(&(arguments, input, size): &Case, folder: &Path) -> String {
    prepare(input, size, folder);
    let status = fs::read_to_string("/proc/self/status").expect("Linux");
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = u64::from_str_radix(ignored.expect("a mask").trim(), 16).expect("a mask");
    if ignored & SIGINT_BIT != 0 {
        return "skipped: a background job and its children ignore Ctrl+C".into();
    }
    let mut slowest = Duration::ZERO;
    for wait in [300, 700, 1500, 3100] {
        let mut program = command(SPARSELIFE, folder);
        program.args(arguments.split(' ')).stderr(Stdio::null());
        let mut child = program.spawn().expect("the program starts");
        thread::sleep(Duration::from_millis(wait));
        if child.try_wait().expect("a status").is_some() {
            break;
        }
        let mut kill = command("sh", folder);
        kill.args(["-c", &format!("kill -INT {}", child.id())]);
        let sent = Instant::now();
        kill.status().expect("a shell");
        let status = child.wait().expect("a status");
        slowest = slowest.max(sent.elapsed());
        assert!(!status.success(), "{arguments}: Ctrl+C was not heard");
    }
    format!("{:4} ms at the slowest", slowest.as_millis())
}

fn main() {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut words = env::args().skip(1);
    let wanted = words
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let run = |table: &str, rows: &[Case], check: fn(&Case, &Path) -> String| {
        for row @ (arguments, input, size) in rows {
            let name = match size {
                0 => arguments.to_string(),
                _ => format!("{arguments} ({input:?} {size})"),
            };
            if format!("{table} {name}").contains(&wanted) {
                println!("{table:9} {}  {name}", check(row, folder.path()));
            }
        }
    };
    run("scaling", SCALING, scaling);
    run("memory", MEMORY, memory);
    run("interrupt", INTERRUPT, interrupt);
}
