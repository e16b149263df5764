//! A haul in words.

use anyhow::Result;
use sparselife::number::{counted, grouped};
use sparselife::search::{Find, Haul, Symmetry};
use sparselife::{Rule, words};

use crate::cli::terminal::{self, print_line};

const COMMONEST: usize = 10;
const RAREST: usize = 20;
const LONGEST_LIVED: usize = 5;
const MOST_GAPS: usize = 20;

pub fn print(haul: &Haul, as_json: bool) -> Result<()> {
    if as_json {
        return terminal::print_json(haul);
    }
    let finds = haul.finds();
    let (growth, objects): (Vec<&Find>, Vec<&Find>) =
        finds.iter().partition(|find| find.is_growth());
    let roots = match haul.root() {
        Some(root) => format!("root {root}"),
        None => counted(haul.roots().count(), "root"),
    };
    print_line(format!(
        "{} of {roots}, in {} with symmetry {}, left {} of {}.",
        counted(haul.soups(), "soup"),
        haul.rule(),
        haul.symmetry(),
        counted(haul.objects(), "object"),
        counted(finds.len(), "kind"),
    ))?;
    if objects.len() <= COMMONEST + RAREST {
        print_finds("Objects", &objects)?;
    } else {
        print_finds("Commonest", &objects[..COMMONEST])?;
        print_finds("Rarest", &objects[objects.len() - RAREST..])?;
    }
    print_finds(
        "Never settled",
        &growth[growth.len().saturating_sub(RAREST)..],
    )?;
    if !haul.long_lives().is_empty() {
        print_heading("Longest-lived")?;
        let mut rows = vec![["Lifespan", "Soup"].map(String::from)];
        let lives = haul.long_lives().iter().take(LONGEST_LIVED);
        rows.extend(lives.map(|life| [grouped(life.lifespan), life.seed.to_string()]));
        terminal::print_table(&rows, &[0])?;
    }
    let Some(seed) = finds.last().and_then(|rarest| rarest.seeds.first()) else {
        return Ok(());
    };
    let mut command = format!("sparselife --soup {seed}");
    if haul.symmetry() != Symmetry::C1 {
        command += &format!(" --symmetry {}", haul.symmetry());
    }
    if haul.rule() != Rule::LIFE {
        command += &format!(" --rule {}", haul.rule());
    }
    print_line("")?;
    print_line(format!(
        "`{command}` opens a soup. --json lists every kind."
    ))
}

/// Names the soups that lie between those of merged shards, and how to run them.
pub fn warn_of_gaps(haul: &Haul) {
    for (root, gap) in haul.gaps().take(MOST_GAPS) {
        let (first, count) = (gap.start, gap.end - gap.start);
        let soups = match count {
            1 => format!("soup {first}"),
            _ => format!("soups {first} to {}", gap.end - 1),
        };
        terminal::warn([format!(
            "there is a gap: no file has {soups} of the root {root} (--first {first} --soups {count})"
        )]);
    }
    let gaps = haul.gaps().count();
    if gaps > MOST_GAPS {
        let gaps = counted(gaps, "gap");
        terminal::warn([format!(
            "there are {gaps} in all; \"ranges\" in --json has the soups that were run"
        )]);
    }
}

fn print_heading(heading: &str) -> Result<()> {
    print_line("")?;
    print_line(format!("{heading}:"))
}

fn print_finds(heading: &str, finds: &[&Find]) -> Result<()> {
    if finds.is_empty() {
        return Ok(());
    }
    print_heading(heading)?;
    let mut rows = vec![["Count", "Object", "First soup", "Apgcode"].map(String::from)];
    rows.extend(finds.iter().map(|find| {
        let seed = find
            .seeds
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        [
            grouped(find.count),
            words::find(find),
            seed,
            find.apgcode.clone(),
        ]
    }));
    terminal::print_table(&rows, &[0])
}
