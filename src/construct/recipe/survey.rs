//! The long search that the built-in steps come from.
//!
//! It starts with every collision of three gliders. Each round then fires random gliders, at nothing and at
//! the objects that are known so far, some of them in symmetric pairs. A new object mostly comes with junk,
//! so such a shot is fired again with one more glider, at random, until one removes the junk.
//!
//! All numbers come from seeds, and work is counted in shots, so the steps are the same on every machine.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::book::{Book, Record, Source};
use super::prospect::{Islands, Lead, Leads, Prospector};
use super::range::Range;
use super::step::{Prover, Reaction, Shot, Step};
use super::triples::{LAST_RING, each_in_ring, for_each, pairs};
use crate::analysis::{Key, Object};
use crate::construct::error::BuildError;
use crate::construct::glider::{Glider, HEADINGS};
use crate::format::{self, Format};
use crate::grid::{Budget, Cell, HashSet, Rect};
use crate::pattern::{CellSet, Orientation, Pattern, Placement};
use crate::rule::Binary;

/// The library is filled up to this size.
const MOST_BYTES: usize = 198_000;
const PIECES_PER_ROUND: u64 = 32;
const SHOTS_PER_PIECE: u32 = 250_000;
/// The commonest objects keep this many ways, since one may not fit beside its neighbours.
const WAYS_TO_A_COMMON_OBJECT: usize = 6;

struct Survey<'a> {
    book: Book,
    /// The cheapest last step to each thing.
    best: BTreeMap<Key, Step>,
    islands: Islands,
    prover: Prover,
    budget: &'a Budget,
}

/// The JSON library of the steps that so many rounds find, with collisions of three in so many rings.
/// `report` is given the library so far, and all that can be made, after each round.
pub fn survey(
    rounds: u64,
    rings: i64,
    report: impl Fn(u64, &str, &Book),
    budget: &Budget,
) -> Result<String, BuildError> {
    let mut survey = Survey {
        book: Book::default(),
        best: BTreeMap::new(),
        islands: Islands::default(),
        prover: Prover::new(Binary::LIFE, budget),
        budget,
    };
    let spares = survey.ways_to_common_things()?;
    survey.file(spares.iter().cloned());
    let mut leads = Leads::default();
    for ring in 1..=rings.min(LAST_RING) {
        leads.extend(survey.prospect(&pairs(Binary::LIFE), |&pair, prospector| {
            each_in_ring(pair, ring, |gliders| prospector.fire(None, gliders, 3))
        })?);
    }
    survey.follow(leads, 0)?;

    for round in 1..=rounds {
        let targets = survey.targets();
        let seeds = Vec::from_iter(round * PIECES_PER_ROUND..(round + 1) * PIECES_PER_ROUND);
        let leads = survey.prospect(&seeds, |&seed, prospector| {
            fire_at_random(seed, &targets, prospector)
        })?;
        survey.follow(leads, round)?;
        report(round, &survey.library(&spares)?, &survey.book);
    }
    survey.library(&spares)
}

impl Survey<'_> {
    fn prospect<Item: Sync>(
        &self,
        items: &[Item],
        work: impl Fn(&Item, &mut Prospector) -> Result<(), BuildError> + Sync,
    ) -> Result<Leads, BuildError> {
        let (book, islands, budget) = (&self.book, &self.islands, self.budget);
        let pieces = for_each(items, budget, |item| {
            let mut prospector = Prospector::new(book, islands, budget);
            work(item, &mut prospector).map(|()| prospector.leads)
        })?;
        let mut leads = Leads::default();
        pieces.into_iter().for_each(|piece| leads.extend(piece));
        Ok(leads)
    }

    /// Keeps the steps that are cheaper than any before.
    fn file(&mut self, steps: impl IntoIterator<Item = Step>) {
        let mut records = BTreeMap::<Key, (u32, Record)>::new();
        for step in steps {
            if let Some(record) = Record::of(&step)
                && let Some(cost) = self.book.cost_through(&record)
                && self
                    .book
                    .cost_of(record.makes)
                    .is_none_or(|known| cost < known)
                && records
                    .get(&record.makes)
                    .is_none_or(|&(known, _)| cost < known)
            {
                self.best.insert(record.makes, step);
                records.insert(record.makes, (cost, record));
            }
        }
        let records = records.into_values().map(|(_, record)| Arc::new(record));
        self.book.add(records, &Arc::new(Source::Search));
    }

    /// Files the clean leads, and adds gliders to the others until they are clean or too dear.
    fn follow(&mut self, mut leads: Leads, round: u64) -> Result<(), BuildError> {
        while !leads.0.is_empty() {
            let mut steps = Vec::new();
            for lead in leads.0.values().flatten().filter(|lead| lead.junk == 0) {
                steps.extend(self.prover.step(lead.shot.clone())?);
            }
            self.file(steps);
            for (&key, leads) in &mut leads.0 {
                let known = self.book.cost_of(key);
                leads.retain(|lead| {
                    lead.junk > 0 && known.is_none_or(|known| lead.promise() < known)
                });
            }
            let dirty = Vec::from_iter((round << 32..).zip(leads.0));
            leads = self.prospect(&dirty, |(seed, (key, leads)), prospector| {
                let mut dice = Dice::new(*seed);
                for Lead { shot, cost, .. } in leads {
                    let mut gliders = shot.gliders.clone();
                    for _ in 0..[16_000, 2500, 600][(*cost).clamp(3, 5) as usize - 3] {
                        gliders.push(dice.glider(28, -20..240));
                        prospector.fire(shot.before.as_ref(), &gliders, cost + 1)?;
                        gliders.pop();
                        if prospector.leads.has_clean(*key) {
                            return Ok(());
                        }
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// What can be fired at, around the cell (0, 0) and each with its cost, the cheapest first.
    fn targets(&self) -> Vec<(u32, Object)> {
        let target = |(&key, Step { after, .. }): (&Key, &Step)| {
            let centred = after.placed(Placement::shifted(after.hull().centre()).inverse());
            let is_fit = !after.velocity().is_moving() && after.size() <= 16;
            Some((self.book.cost_of(key)?, centred)).filter(|&(cost, _)| is_fit && cost <= 6)
        };
        let mut targets = Vec::from_iter(self.best.iter().filter_map(target));
        targets.sort_by_key(|(cost, target)| (*cost, target.population()));
        targets
    }

    /// All that two gliders leave, and the collisions of three that leave a small object at their very edge.
    fn ways_to_common_things(&mut self) -> Result<Vec<Step>, BuildError> {
        const RINGS: i64 = 2;
        const MOST_CELLS: u32 = 9;
        const MOST_TRIED: usize = 300;
        let (mut range, mut ways) = (
            Range::new(Binary::LIFE),
            BTreeMap::<Key, Vec<Reaction>>::new(),
        );
        for (ring, pair) in (0..=RINGS).flat_map(|ring| {
            pairs(Binary::LIFE)
                .into_iter()
                .map(move |pair| (ring, pair))
        }) {
            each_in_ring(pair, ring, |gliders| {
                let is_small = |ash: super::range::Ash| {
                    ash.cells.population() <= MOST_CELLS
                        && ash.cells.clone().take_island() == Some(ash.cells)
                };
                if (ring == 0 || range.fire(None, gliders, 0).is_some_and(is_small))
                    && let Some(step) = self.prover.step(Shot {
                        before: None,
                        gliders: gliders.into(),
                    })?
                    && let ways = ways.entry(step.after.key()).or_default()
                    && ways.len() < MOST_TRIED * (ring as usize + 1)
                {
                    ways.extend(self.prover.reaction(step)?);
                }
                Ok::<(), BuildError>(())
            })?;
        }
        let mut steps = Vec::new();
        for mut ways in ways.into_values() {
            let pairs = ways
                .iter()
                .filter(|way| way.step.shot.gliders.len() == 2)
                .count();
            ways.sort_by_key(|way| (way.step.shot.gliders.len(), overhang(way), way.reach.area()));
            let most = (pairs + WAYS_TO_A_COMMON_OBJECT / 2).max(WAYS_TO_A_COMMON_OBJECT);
            steps.extend(ways.into_iter().take(most).map(|way| way.step));
        }
        Ok(steps)
    }

    /// Things with a name come first, and then the small and the cheap, each with the steps that it needs.
    fn library(&self, spares: &[Step]) -> Result<String, BuildError> {
        let rank = |step: &Step| {
            let (cost, after) = (
                self.book.cost_of(step.after.key()).unwrap_or(0),
                &step.after,
            );
            let weight =
                after.population().min(24) as u32 + 3 * cost - 6 * u32::from(after.period() > 1);
            (after.species().name().is_none() && cost > 3, weight)
        };
        let mut wanted = Vec::from_iter(self.best.values());
        wanted.sort_by_cached_key(|step| rank(step));
        let (mut lines, mut numbers) = (Vec::new(), BTreeMap::<Key, usize>::new());
        for step in spares {
            let number = numbers.entry(step.after.key()).or_default();
            *number += 1;
            lines.push(line(step, *number)?);
        }
        let mut filed: HashSet<Key> = numbers.into_keys().collect();
        let mut bytes: usize = lines.iter().map(String::len).sum();
        for step in wanted {
            let path = std::iter::successors(Some(step), |step| {
                self.best.get(&step.shot.before.as_ref()?.key())
            });
            let path = Vec::from_iter(path.take_while(|step| !filed.contains(&step.after.key())));
            let new: Vec<String> = path
                .iter()
                .rev()
                .map(|step| line(step, 1))
                .collect::<Result<_, _>>()?;
            bytes += new.iter().map(|line| line.len() + 2).sum::<usize>();
            if bytes > MOST_BYTES {
                break;
            }
            filed.extend(path.iter().map(|step| step.after.key()));
            lines.extend(new);
        }
        let head =
            r#"{"format":"sparselife","version":2,"name":"Steps of glider recipes","patterns":["#;
        Ok(format!("{head}\n{}\n]}}\n", lines.join(",\n")))
    }
}

/// How far a reaction reaches beyond its product, on the side where that is least.
fn overhang(Reaction { step, reach, .. }: &Reaction) -> i64 {
    let own: Rect = step.after.hull();
    let sides = [
        own.left() - reach.left(),
        own.top() - reach.top(),
        reach.right() - own.right(),
        reach.bottom() - own.bottom(),
    ];
    sides.into_iter().min().unwrap_or(0)
}

/// The entry of a step, which is the one of this number to its product.
fn line(step: &Step, number: usize) -> Result<String, BuildError> {
    let code = |object: &Object| object.species().apgcode().unwrap_or_default().to_owned();
    let name = match number {
        1 => code(&step.after),
        _ => format!("{} {number}", code(&step.after)),
    };
    let mut claims = serde_json::json!({"gliders": step.shot.gliders.len()});
    if let Some(before) = &step.shot.before {
        claims["from"] = code(before).into();
    }
    let pattern = Pattern::new(CellSet::from_cells(step.picture())?);
    let text = format::to_text(&pattern, Format::Rle, usize::MAX).unwrap_or_default();
    let rle: String = text
        .lines()
        .filter(|line| !line.starts_with(['#', 'x']))
        .collect();
    Ok(serde_json::json!({"name": name, "claims": claims, "rle": rle}).to_string())
}

struct Dice(SplitMix64);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.0.next_u32()) * end as u64) >> 32) as usize
    }

    fn within(&mut self, range: std::ops::Range<i64>) -> i64 {
        range.start + self.below((range.end - range.start) as usize) as i64
    }

    /// One that passes at most so many lanes from the middle, at one of these times.
    fn glider(&mut self, lanes: i64, times: std::ops::Range<i64>) -> Glider {
        let heading = HEADINGS[self.below(4)];
        Glider::passing(heading, self.within(-lanes..lanes + 1), self.within(times))
    }

    /// A placement that undoes itself.
    fn symmetry(&mut self) -> Placement {
        let (x, y) = (self.within(0..2), self.within(0..2));
        let (orientation, shift) = [
            (Orientation::HalfTurn, (x, y)),
            (Orientation::HalfTurn, (x, y)),
            (Orientation::FlipX, (x, 0)),
            (Orientation::Transpose, (0, 0)),
        ][self.below(4)];
        Placement::new(orientation, Cell::from(shift), 0)
    }
}

/// One piece of a round. Its seed decides the kind of shot.
fn fire_at_random(
    seed: u64,
    targets: &[(u32, Object)],
    prospector: &mut Prospector,
) -> Result<(), BuildError> {
    let (mut dice, pairs, mut gliders) = (Dice::new(!seed), pairs(Binary::LIFE), Vec::new());
    for _ in 0..SHOTS_PER_PIECE {
        let (lanes, last) = (dice.within(6..20), dice.within(16..90));
        let (mut cost, mut before) = (0, None);
        gliders.clear();
        match seed % 16 {
            0..10 => {
                gliders.extend(pairs[dice.below(pairs.len())]);
                gliders.extend([(); 2].map(|()| dice.glider(lanes, -8..last)));
            }
            10 | 11 => {
                let symmetry = dice.symmetry();
                for _ in 0..[2, 3, 3][dice.below(3)] {
                    let glider = dice.glider(lanes, 0..last);
                    gliders.extend([glider, glider.placed(symmetry)]);
                }
            }
            _ => {
                // The cheaper a target is, the more often it is taken.
                let most = targets.len().min(8 << dice.below(9));
                let (known, target) = &targets[dice.below(most)];
                (cost, before) = (*known, Some(target));
                for _ in 0..[1, 2, 2, 3, 3, 3][dice.below(6)] {
                    gliders.push(dice.glider(lanes + target.size() as i64 / 2, 0..last / 2));
                }
            }
        }
        prospector.fire(before, &gliders, cost + gliders.len() as u32)?;
    }
    Ok(())
}
