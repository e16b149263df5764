//! Races the `sparselife` program against Golly's `bgolly` and lifelib: whole processes,
//! interleaved, with populations checked. It needs Debian's `golly` and `time` packages, and
//! `benches/lifelib/build` to have been run if lifelib is to take part.
//!
//! `cargo bench --bench golly [-- TEXT]` runs the rows whose name contains TEXT. Names start with
//! `best` (no flags against the best rival), `engine` (like against like), `history`, `families` or `choice`.
//! `GOLLY_PATTERNS` names Golly's pattern folder if it is not Debian's, and Golly's rules lie beside
//! it. `ALSO=GENERATIONS:/path/of/file` adds a pattern of your own to `best`.

mod choice;
mod families;
mod history;
mod programs;

use std::env;
use std::path::Path;

use programs::Source::{self, File, Soup};
use programs::{Words, geometric_mean, golly, lifelib, measure_within, ours, race_alike, words};

/// The engine that suits the pattern, and the generations.
type Row<'a> = (&'a str, Source<'a>, u64);

const ROWS: [Row; 19] = [
    (
        "tiles",
        File("Life/Methuselahs/lidka-predecessor.rle"),
        30_000,
    ),
    ("tiles", Soup(1024, "B3/S23"), 10_000),
    ("tiles", Soup(4096, "B3/S23"), 2000),
    ("tiles", File("Life/Breeders/breeder.lif"), 10_000),
    (
        "tiles",
        File("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
        20_000,
    ),
    ("tiles", File("Life/Guns/period-52-glider-gun.rle"), 60_000),
    ("tiles", Soup(1024, "B3/S23:T1024,1024"), 2000),
    ("tiles", Soup(1024, "B3678/S34678"), 4000),
    ("tiles", Soup(1024, "B34kz5e7c/S23-a4ityz5k"), 2000),
    (
        "hashlife",
        File("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
        1 << 30,
    ),
    ("hashlife", Soup(1024, "B3/S23"), 1 << 20),
    ("hashlife", File("HashLife/metapixel-galaxy.mc.gz"), 1 << 22),
    ("hashlife", File("HashLife/metacatacryst.mc"), 1 << 32),
    ("hashlife", File("HashLife/gotts-dots.mc"), 1 << 36),
    (
        "hashlife",
        File("HashLife/demonoid-c512-hashlife-friendly.mc.gz"),
        1 << 18,
    ),
    ("hashlife", File("HashLife/unlimited-novelty.mc"), 1 << 18),
    (
        "hashlife",
        File("Life/Miscellaneous/fermat-primes.rle"),
        12_000,
    ),
    (
        "streams",
        File("HashLife/linear-propagator-p237228340.mc.gz"),
        1 << 21,
    ),
    (
        "streams",
        File("HashLife/loafer-gun-p8388608-linear.mc.gz"),
        1 << 20,
    ),
];

/// The algorithms that can run the file, each with its name and the engine of ours that it is like.
fn rivals((_, source, generations): Row, file: &Path) -> Vec<(&'static str, &'static str, Words)> {
    let mut rivals = Vec::new();
    if let Some(driver) = lifelib().filter(|_| source.is_plain_life()) {
        let run = |algorithm| words![&driver, algorithm, file, generations.to_string()];
        rivals.push(("lifelib tiles", "tiles", run("tiles")));
        rivals.push(("lifelib HashLife", "hashlife", run("hashlife")));
        rivals.push(("lifelib StreamLife", "streams", run("streamlife")));
    }
    rivals.push((
        "Golly QuickLife",
        "tiles",
        golly(file, generations, "QuickLife"),
    ));
    rivals.push((
        "Golly HashLife",
        "hashlife",
        golly(file, generations, "HashLife"),
    ));
    rivals.retain(|&(_, like, _)| like != "tiles" || file.extension() != Some("mc".as_ref()));
    rivals
}

fn race_engine(name: &str, row @ (engine, _, generations): Row, file: &Path) {
    let ours = ours(file, generations, engine);
    let alone = [ours.clone(), words!["--threads", "1"]].concat();
    let mut field = vec![("all cores", ours), ("one thread", alone)];
    let alike = rivals(row, file)
        .into_iter()
        .filter(|&(_, like, _)| like == engine);
    field.extend(alike.map(|(name, _, command)| (name, command)));
    race_alike(name, &field);
}

/// Returns our time, and that of the rival that won one run of each.
fn race_best(name: &str, row @ (engine, _, generations): Row, file: &Path) -> (f64, f64) {
    let mut rivals = rivals(row, file);
    // The likely winners go first, and cut the others short.
    rivals.sort_by_key(|&(_, like, _)| like != engine);
    let (mut fastest, mut winner) = (120.0, None);
    for (name, _, command) in rivals {
        if let Some(run) = measure_within(&command, fastest).filter(|run| run.seconds < fastest) {
            (fastest, winner) = (run.seconds, Some((name, command)));
        }
    }
    let field = [
        ("no flags", ours(file, generations, "auto")),
        winner.expect("a rival finishes"),
    ];
    let times = race_alike(name, &field);
    (times[0], times[1])
}

fn main() {
    /// A row that both finish sooner times the start of a process.
    const SHORTEST_COUNTED: f64 = 0.04;
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let wanted = env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    let folder = tempfile::tempdir().expect("a temporary folder");
    if lifelib().is_none() {
        println!("lifelib is left out: run benches/lifelib/build");
    }
    let also = env::var("ALSO").unwrap_or_default();
    let also = also.split_once(':').map(|(generations, path)| {
        (
            "streams",
            File(path),
            generations.parse().expect("ALSO starts with a number"),
        )
    });

    let mut ratios = Vec::new();
    for row @ (_, source, generations) in ROWS.into_iter().chain(also) {
        let name = format!("best, {}, {generations} generations", source.name());
        if name.contains(&wanted) {
            let (ours, theirs) = race_best(&name, row, &source.prepare(folder.path()));
            if source.is_plain_life() && ours.max(theirs) > SHORTEST_COUNTED {
                ratios.push(theirs / ours);
            }
        }
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = geometric_mean(&ratios);
        println!(
            "{} rows in plain Life: {mean:.2}x the best rival, and {worst:.2}x at worst",
            ratios.len()
        );
    }
    for row @ (engine, source, generations) in ROWS {
        let name = format!(
            "engine {engine}, {}, {generations} generations",
            source.name()
        );
        if name.contains(&wanted) {
            race_engine(&name, row, &source.prepare(folder.path()));
        }
    }
    for (engine, side, generations) in history::ROWS {
        let name = format!("history, {engine}, soup {side}, {generations} generations");
        if name.contains(&wanted) {
            history::race_history(&name, engine, side, generations, folder.path());
        }
    }
    families::race_families(&wanted);
    if "choice".contains(&wanted) {
        choice::race_choices();
    }
}
