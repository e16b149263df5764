//! Ctrl+C, closed pipes, full disks and kills.

use crate::{PROGRAM, Ran, Scratch};

/// Runs the program, and presses Ctrl+C as soon as it listens for that.
#[cfg(target_os = "linux")]
fn interrupted(scratch: &Scratch, arguments: &str) -> Ran {
    const SIGINT_BIT: u64 = 1 << 1;
    let arguments = arguments.split(' ');
    let mut child = scratch.command(PROGRAM).args(arguments).spawn().unwrap();
    let id = child.id();
    let catches_the_signal = || {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
        u64::from_str_radix(caught.unwrap().trim(), 16).unwrap() & SIGINT_BIT != 0
    };
    while !catches_the_signal() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    scratch.shell(&format!("kill -INT {id}")).text();
    child.wait_with_output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_stops_analysis_and_pictures_and_leaves_no_file() {
    for command in [
        "census -g 0",
        "identify",
        "render -o out.png",
        "render -o out.gif",
    ] {
        let scratch = Scratch::new();
        let arguments = format!("{command} --random 2800 --seed 1");
        interrupted(&scratch, &arguments).refused(130, "interrupted");
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_reports_the_generation_reached() {
    let ran = interrupted(&Scratch::new(), "run glider --engine cells -g 1e18");
    assert!(ran.stdout.contains("Population  5"), "{}", ran.stdout);
    ran.saying(130, "stopped at generation");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_reports_and_saves_the_soups_that_were_counted() {
    let scratch = Scratch::new();
    let report = interrupted(&scratch, "search --root k_a --json -o haul.json")
        .saying(130, "the same command goes on");
    // A soup that was stopped half-way leaves a gap, which the merge names.
    let merged = scratch.run("search --merge haul.json --json");
    assert_eq!((merged.status, merged.stdout), (Some(0), report));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_saves_the_generation_reached() {
    let scratch = Scratch::new();
    interrupted(&scratch, "run glider --engine cells -g 1e18 -o reached.rle")
        .saying(130, "which is saved in reached.rle");
    let generation = &scratch.run("run reached.rle --json").json()["generation"];
    let expected = scratch
        .run(&format!("run glider -g {generation} -o -"))
        .text();
    assert_eq!(scratch.read("reached.rle"), expected);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in [
        "list",
        "list --json",
        "run glider -o -",
        "completions bash",
        "man",
        "-h",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let scratch = Scratch::new();
        let mut command = scratch.command(PROGRAM);
        command.args(arguments.split(' ')).stdout(writer);
        assert_eq!(Ran::from(command.output().unwrap()).text(), "");
    }
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_whole() {
    let scratch = Scratch::new()
        .with("old.rle", "o!")
        .with("old.json", r#"{"rle":"o!"}"#);
    for file in ["old.rle", "old.json"] {
        let before = scratch.read(file);
        let run = format!("run --random 300x300 --seed 1 -o {file}");
        let ran = scratch.shell(&format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {run}"));
        ran.refused(1, &format!("cannot write {file}"));
        assert_eq!(scratch.read(file), before);
    }
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file_whole() {
    let old = r#"{"rle":"o!"}"#;
    for file in ["old.rle", "old.mc.gz", "old.json"] {
        let scratch = Scratch::new().with(file, old);
        // The system kills the program in the middle of the write that passes this size.
        let limits = "ulimit -c 0; ulimit -f 4";
        let run = format!("run --random 300x300 --seed 1 -o {file}");
        assert_eq!(
            scratch
                .shell(&format!("{limits}; exec \"$0\" {run}"))
                .status,
            None
        );
        assert_eq!(scratch.read(file), old);
        if cfg!(target_os = "linux") {
            assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_the_wait_for_a_library_that_another_is_writing() {
    let scratch = Scratch::new().with("all.json", crate::VERSION_1);
    let library = std::fs::File::open(scratch.path("all.json")).unwrap();
    library.lock().unwrap();
    interrupted(&scratch, "convert acorn all.json --add").saying(130, "");
    assert_eq!(scratch.read("all.json"), crate::VERSION_1);
}
