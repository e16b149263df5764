//! Soups a second: on one thread and on two, in other symmetries and rules, and against `identify`.

use std::env;
use std::time::{Duration, Instant};

use sparselife::analysis::Analyser;
use sparselife::search::{Haul, Root, Search};
use sparselife::{Budget, Progress};

fn root() -> Root {
    "k_bench".parse().expect("the root is valid")
}

fn empty(rule: &str, symmetry: &str) -> Haul {
    Haul::new(
        rule.parse().expect("a rule"),
        symmetry.parse().expect("a symmetry"),
    )
}

fn rate(start: Haul, soups: u64, threads: usize) -> f64 {
    let (budget, started) = (Budget::default().with_threads(threads), Instant::now());
    let search = Search::new(start, root(), 0..soups, &budget);
    let (mut search, progress) = (search.expect("nothing overlaps"), Progress::new());
    while search.soups_left() > 0 {
        search
            .advance(Duration::from_millis(250), &progress)
            .expect("nothing cancels it");
    }
    search.haul(&progress).expect("nothing cancels it");
    soups as f64 / started.elapsed().as_secs_f64()
}

fn rate_of_identify(soups: u64) -> f64 {
    let (haul, started) = (empty("Life", "C1"), Instant::now());
    for number in 0..soups {
        let soup = haul.soup(&root().seed(number)).pattern();
        Analyser::new().identify(&soup).expect("a soup is small");
    }
    soups as f64 / started.elapsed().as_secs_f64()
}

fn main() {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let base = rate(empty("Life", "C1"), 50_000, 1);
    let report =
        |case: &str, rate: f64| println!("{case:42} {rate:8.0} a second {:6.3}×", rate / base);
    report("Life, C1, 50000 soups, 1 thread(s)", base);
    for (rule, symmetry, soups, threads) in [
        ("Life", "C1", 50_000, 2),
        ("Life", "C1", 500_000, 1),
        ("Life", "D8_1", 10_000, 1),
        ("HighLife", "C1", 20_000, 1),
        ("B3678/S34678", "C1", 50_000, 1),
        ("B2-a/S12", "C1", 20_000, 1),
        ("B34/S34", "C1", 200, 1),
    ] {
        let case = format!("{rule}, {symmetry}, {soups} soups, {threads} thread(s)");
        report(&case, rate(empty(rule, symmetry), soups, threads));
    }
    report(
        "Life, C1, each soup through `identify`",
        rate_of_identify(1000),
    );
}
