//! Generations, Larger than Life and rule files, against the algorithm that Golly has for each.

use crate::programs::{collection, geometric_mean, golly, ours, race_alike, words};

const GENERATIONS: &str = "Generations";
const LARGER: &str = "Larger than Life";
const RULE_FILE: &str = "RuleLoader";

/// Golly's algorithm, a file of its collection, and the generations.
const ROWS: [(&str, &str, u64); 14] = [
    (GENERATIONS, "Generations/Lava.mcl", 1024),
    (GENERATIONS, "Generations/Delta.rle", 2560),
    (GENERATIONS, "Generations/Fireworks.mcl", 512),
    (GENERATIONS, "Generations/Sawfish.rle", 4096),
    (LARGER, "Larger-than-Life/GunCollection.rle", 3000),
    (LARGER, "Larger-than-Life/R100-alien-bug.rle", 4096),
    (LARGER, "Larger-than-Life/R100-NN-bug.rle", 1000),
    (LARGER, "Larger-than-Life/Waffle.mcl", 1000),
    (RULE_FILE, "WireWorld/primes.mc", 1 << 20),
    (RULE_FILE, "Loops/Evoloop.rle", 8192),
    (RULE_FILE, "Loops/Langtons-Loops.rle", 1 << 16),
    (RULE_FILE, "Other-Rules/HPP-demo.rle", 128),
    (RULE_FILE, "Self-Rep/Devore/Devore-rep.rle", 1 << 20),
    (RULE_FILE, "Self-Rep/Codd/golly-constructor.rle.gz", 1 << 20),
];

/// Races the rows whose name contains this text.
pub fn race_families(wanted: &str) {
    let (rules, mut ratios) = (collection().join("../Rules/"), Vec::new());
    for (algorithm, path, generations) in ROWS {
        let name = format!("families, {path}, {generations} generations");
        if !name.contains(wanted) {
            continue;
        }
        let file = collection().join(path);
        let ours = [ours(&file, generations, "auto"), words!["--rules", &rules]].concat();
        let mut golly = golly(&file, generations, algorithm);
        golly.splice(1..1, words!["-s", &rules]);
        let times = race_alike(&name, &[("no flags", ours), ("Golly", golly)]);
        ratios.push(times[1] / times[0]);
    }
    if !ratios.is_empty() {
        let mean = geometric_mean(&ratios);
        println!("{} rows of other families: {mean:.2}x Golly", ratios.len());
    }
}
