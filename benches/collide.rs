//! How long it takes to list collisions, on every core.

use std::env;
use std::time::Instant;

use sparselife::analysis::{Analyser, Object};
use sparselife::library::Library;
use sparselife::search::collide::{Collider, Wanted, object_in};
use sparselife::{Budget, Rule};

fn object(name: &str) -> Object {
    let preset = Library::presets().require(name).expect("it is a preset");
    let found = object_in(
        preset.pattern(),
        Analyser::DEFAULT_BUDGET,
        &Budget::default(),
    );
    found.expect("it repeats").0
}

fn main() {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let (survived, all) = (Wanted::SURVIVED, Wanted::default());
    for (target, wanted, threads) in [
        ("glider", &all, 0),
        ("snark", &survived, 0),
        ("buckaroo", &survived, 0),
        ("buckaroo", &survived, 1),
        ("buckaroo", &all, 0),
        ("p43 Snark loop", &survived, 0),
    ] {
        let (started, budget) = (Instant::now(), Budget::default().with_threads(threads));
        let collider = Collider::new(Rule::LIFE, &budget).unwrap();
        let (listed, total) = collider
            .all(&object(target), &object("glider"), wanted)
            .expect("nothing cancels it");
        let (cores, listed) = (
            if threads == 1 {
                "one core"
            } else {
                "every core"
            },
            listed.len(),
        );
        println!(
            "{target}, {listed} of {total} collisions, {cores}: {:.2?}",
            started.elapsed()
        );
    }
}
