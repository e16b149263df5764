//! `--memory` holds to within a quarter plus 30 MiB, wherever cells are made.

use std::time::Duration;

use crate::large_inputs::Input;
use crate::search::haul_of_kinds;
use crate::{PROGRAM, Ran, Scratch};

const LIMIT_MIB: usize = 16;
const REFUSAL: &str = "memory limit of 16 MiB";

/// Runs the program on the file `in`, and checks the most memory that it was seen to hold.
#[track_caller]
fn run_within_limit(arguments: &str, input: &str) -> Ran {
    let scratch = Scratch::new().with("in", input);
    let arguments = format!("{arguments} --memory {LIMIT_MIB}M");
    let mut command = scratch.command(PROGRAM);
    let mut child = command.args(arguments.split(' ')).spawn().unwrap();
    let allowed = ((LIMIT_MIB + LIMIT_MIB / 4 + 30) << 20) + input.len();
    while let Some(peak) = peak_bytes(child.id()) {
        if peak > allowed {
            child.kill().unwrap();
            child.wait().unwrap();
            panic!("{arguments} took {} MiB", peak >> 20);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    child.wait_with_output().unwrap().into()
}

/// `None` once the process has ended.
fn peak_bytes(process: u32) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<usize>().unwrap() << 10)
}

#[test]
fn a_soup_of_any_shape_is_refused_if_it_does_not_fit() {
    for soup in [
        "100000000x1",
        "1x100000000",
        "20000",
        "1000000 --density 0.00001",
    ] {
        run_within_limit(&format!("run --seed 1 --random {soup}"), "").refused(1, REFUSAL);
    }
}

#[test]
fn a_long_thin_soup_is_made_if_its_cells_fit() {
    let soup = "run --seed 1 --random 100000000x1 --density 0.001 --json";
    let population = run_within_limit(soup, "").json()["population"].as_u64();
    assert!(population.unwrap().abs_diff(100_000) < 2000);
}

#[test]
fn scattered_cells_fit_and_no_engine_passes_the_limit_with_them() {
    let cells = Input::Scattered.text(300_000);
    assert_eq!(
        run_within_limit("run in --json", &cells).json()["population"],
        300_000
    );
    for engine in ["auto", "cells", "tiles", "hashlife", "streams"] {
        run_within_limit(&format!("run in -g 1 --engine {engine}"), &cells).refused(1, REFUSAL);
    }
}

#[test]
fn a_census_fits_or_is_refused() {
    let census = run_within_limit("census in -g 0 --json", &Input::Column.text(20_000)).json();
    assert_eq!(census["objects"][0]["count"], 20_000);
    // Under this rule each cell becomes dozens while it is traced.
    let exploding = "census in -g 0 --rule B1/S012345678";
    run_within_limit(exploding, &Input::Scattered.text(50_000)).refused(1, REFUSAL);
}

#[test]
fn trails_remember_only_what_is_in_view() {
    let soup = "render --random 3300 --seed 1 --trails --size 64 --cell-size 1 --engine tiles";
    for picture in ["-g 16 -o out.png", "--frames 16 -o out.gif"] {
        run_within_limit(&format!("{soup} {picture}"), "").saying(0, "64×64 pixels");
    }
}

#[test]
fn a_large_picture_is_never_held_whole() {
    for picture in ["-o out.png", "--frames 2 -o out.gif"] {
        let arguments = format!("render glider --size 4000x4000 {picture}");
        run_within_limit(&arguments, "").saying(0, "4000×4000 pixels");
    }
}

#[test]
fn trails_that_do_not_fit_are_refused() {
    let soup = "render --random 4000 --seed 1 --trails --cell-size 1 --engine tiles";
    run_within_limit(&format!("{soup} -g 16 -o out.png"), "").refused(1, REFUSAL);
}

#[test]
fn the_finds_of_a_search_and_their_library_fit_or_are_refused() {
    let (few, many) = (haul_of_kinds(5000), haul_of_kinds(40_000));
    run_within_limit("search --merge in -o out.library.json", &few).text();
    run_within_limit("search --merge in -o out.json -o out.txt", &many).text();
    run_within_limit("search --merge in -o out.library.json", &many).refused(1, REFUSAL);
    run_within_limit("search --merge in", &haul_of_kinds(400_000)).refused(1, REFUSAL);
}
