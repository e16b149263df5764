//! The steps in a pattern that shows some recipes, or the stages of one, side by side.
//!
//! Each group of pieces that may be a step is run alone. Lettering, results that are only on show and wrong
//! guesses give no step, or one that leads nowhere, and are dropped. Two kinds of gap are then filled from
//! the built-in steps: a spaceship that is fired as it is, and objects that just stand there in the next picture.

use std::sync::Arc;

use super::book::{Book, Record, Source};
use super::grouping::groups;
use super::linkage::linkage;
use super::plan::{Planner, Stage};
use super::step::{Prover, Shot, Step, gliders_in};
use crate::analysis::{Key, Object, islands};
use crate::construct::error::BuildError;
use crate::grid::{Cell, HashSet, Rect};
use crate::pattern::Placement;

/// A pattern with a smaller share of its cells in gliders is a machine, and no sheet.
const CELLS_PER_GLIDER: usize = 80;
const MOST_PIECES: usize = 4000;
const MOST_CELLS_OF_STEP: usize = 1500;
/// The groups that are tried have this many cells in all. Guesses are tried from the smallest up.
const MOST_CELLS_TRIED: usize = 100_000;

/// The steps that are worth keeping.
pub(super) fn steps_of_sheet(
    cells: &[Cell],
    prover: &mut Prover,
) -> Result<Vec<Record>, BuildError> {
    let (gliders, others) = gliders_in(cells);
    let pieces = Vec::from_iter(
        gliders
            .iter()
            .map(|it| it.cells(0).to_vec())
            .chain(islands(&others)),
    );
    if gliders.len() * CELLS_PER_GLIDER < cells.len() || pieces.len() > MOST_PIECES {
        return Ok(Vec::new());
    }
    let groups = groups(&pieces, gliders.len(), &prover.physics, &prover.budget)?;
    let (mut wanted, mut doubtful) = (Vec::new(), Vec::new());
    let (mut guesses, mut tried) = (Vec::from_iter(&groups.others), 0);
    guesses.sort_by_key(|group| group.len());
    for group in groups.whole.iter().chain(guesses) {
        let cells = Vec::from_iter(
            group
                .iter()
                .flat_map(|&place| pieces[place].iter().copied()),
        );
        if cells.len() > MOST_CELLS_OF_STEP || tried > MOST_CELLS_TRIED {
            continue;
        }
        tried += cells.len();
        let step = match prover.step_in(&cells)? {
            None if groups.whole.contains(group) => step_with_ships(&cells, prover)?,
            step => step,
        };
        let Some((record, step)) = step.and_then(|step| Some((Record::of(&step)?, step))) else {
            continue;
        };
        let built_in = Book::built_in().cost_of(record.makes);
        if record.from == Some(record.makes) || built_in.is_some_and(|cost| cost <= record.gliders)
        {
            continue;
        }
        match groups.whole.contains(group) || is_one_thing(&step.after, prover)? {
            true => wanted.push((record, step)),
            false => doubtful.push((record, step)),
        }
    }
    let mut done = 0;
    while let Some((record, _)) = wanted.get(done) {
        let needed = record.from;
        wanted.extend(doubtful.extract_if(.., |(record, _)| Some(record.makes) == needed));
        done += 1;
    }
    wanted.sort_by_key(|(record, _)| (record.from, record.makes, record.gliders));
    wanted.dedup_by_key(|(record, _)| (record.from, record.makes));
    let (mut records, steps): (Vec<Record>, Vec<Step>) = wanted.into_iter().unzip();
    records.extend(bridges(
        &records,
        steps.iter().filter_map(|step| step.shot.before.as_ref()),
        prover,
    )?);
    Ok(records)
}

/// Whether all its objects touch.
fn is_one_thing(thing: &Object, prover: &mut Prover) -> Result<bool, BuildError> {
    let areas = Vec::from_iter(prover.parts(thing)?.iter().map(Object::hull));
    Ok(linkage(&areas, 2).len() + 1 == areas.len())
}

/// Steps to those of the things that no step makes, each of which adds one object to the rest.
fn bridges<'a>(
    records: &[Record],
    things: impl Iterator<Item = &'a Object>,
    prover: &mut Prover,
) -> Result<Vec<Record>, BuildError> {
    const MOST_PARTS: usize = 12;
    let mut book = Book::clone(Book::built_in());
    book.add(
        records.iter().cloned().map(Arc::new),
        &Arc::new(Source::Search),
    );
    let (mut bridges, mut seen) = (Vec::new(), HashSet::<Key>::default());
    for thing in things {
        let mut next = Some(thing.clone());
        while let Some(thing) = next
            .take()
            .filter(|it| !book.has_step_to(it.key()) && seen.insert(it.key()))
        {
            let parts = prover.parts(&thing)?;
            let (mut planner, mut left) =
                (Planner::new(&book, prover), Vec::from_iter(0..parts.len()));
            if parts.len() > MOST_PARTS || !planner.make_last_of(&parts, &mut left)? {
                break;
            }
            let gliders = planner.stages.iter().flat_map(Stage::gliders).collect();
            next = prover.together(left.iter().map(|&place| &parts[place]))?;
            let step = prover.step(Shot {
                before: next.clone(),
                gliders,
            })?;
            bridges.extend(
                step.as_ref()
                    .and_then(Record::of)
                    .filter(|record| record.makes == thing.key()),
            );
        }
    }
    Ok(bridges)
}

/// The step of a picture in which some of the ships are no gliders. Each of those is made on its way in.
fn step_with_ships(cells: &[Cell], prover: &mut Prover) -> Result<Option<Step>, BuildError> {
    const MOST_SHIPS: usize = 4;
    /// The generations before the picture by which the first ship is ready, and by which each next one is
    /// ready before that.
    const HEAD_STARTS: [(i64, i64); 8] = [
        (8, 0),
        (40, 0),
        (8, 90),
        (90, 0),
        (40, 150),
        (160, 0),
        (160, 240),
        (320, 0),
    ];
    let (gliders, others) = gliders_in(cells);
    let (pieces, mut ships, mut standing) = (islands(&others), Vec::new(), others);
    let areas = Vec::from_iter(
        pieces
            .iter()
            .filter_map(|piece| Rect::around(piece.iter().copied())),
    );
    // A ship may have sparks, so the largest groups come first.
    for group in linkage(&areas, 2)
        .into_iter()
        .rev()
        .chain((0..pieces.len()).map(|place| vec![place]))
    {
        let own = Vec::from_iter(
            group
                .into_iter()
                .flat_map(|place| pieces[place].iter().copied()),
        );
        if own.iter().all(|cell| standing.contains(cell))
            && let Some(ship) =
                Object::of_cells(own.iter().copied(), &prover.physics, 4, &prover.budget)?
            && ship.velocity().is_moving()
        {
            standing.retain(|cell| !own.contains(cell));
            ships.push(ship);
        }
    }
    if !(1..=MOST_SHIPS).contains(&ships.len()) {
        return Ok(None);
    }
    let (before, ash) = (prover.object(standing.iter().copied())?, prover.ash(cells)?);
    let wanted = prover
        .together(ash.iter().flatten())?
        .map(|product| product.key());
    if wanted.is_none() || before.is_none() && !standing.is_empty() {
        return Ok(None);
    }
    for (head_start, interval) in HEAD_STARTS {
        let mut all = gliders.clone();
        for (count, ship) in (0..).zip(&ships) {
            // A plan ends at time 0.
            let later = Placement::delayed(head_start + count * interval);
            let others = Vec::from_iter(before.iter().map(|it| it.placed(later)));
            let mut planner = Planner::new(Book::built_in(), prover);
            planner.make(&ship.placed(later), u32::MAX, &Vec::from_iter(&others))?;
            all.extend(
                planner
                    .stages
                    .iter()
                    .flat_map(Stage::gliders)
                    .map(|glider| glider.placed(later.inverse())),
            );
        }
        let step = prover.step(Shot {
            before: before.clone(),
            gliders: all,
        })?;
        if let Some(step) = step.filter(|step| Some(step.after.key()) == wanted) {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Binary;
    use crate::{Budget, format};

    fn cells(rle: &str, (x, y): (i64, i64)) -> Vec<Cell> {
        let cells = format::read(rle.as_bytes())
            .unwrap()
            .pattern
            .cells()
            .moved_to((x, y))
            .unwrap();
        cells.iter().collect()
    }

    #[test]
    fn a_spaceship_in_a_picture_is_made_from_gliders_on_its_way() {
        let (mut prover, mut made) = (Prover::new(Binary::LIFE, &Budget::default()), 0);
        for (x, y) in (0..4).flat_map(|x| (-12..-4).map(move |y| (x, y))) {
            let picture = [
                cells("bo2bo$o$o3bo$4o!", (24, 0)),
                cells("bo$2bo$3o!", (x, y)),
            ]
            .concat();
            let ash = prover.ash(&picture).unwrap().unwrap();
            if ash.is_empty() || ash.iter().any(|object| object.velocity().is_moving()) {
                continue;
            }
            let step = step_with_ships(&picture, &mut prover).unwrap().unwrap();
            assert_eq!(step.shot.gliders.len(), 4);
            assert_eq!(
                step.after.key(),
                prover.together(&ash).unwrap().unwrap().key()
            );
            made += 1;
        }
        assert!(made >= 3, "{made}");
    }

    #[test]
    fn an_object_that_just_stands_in_a_picture_is_added_to_the_rest() {
        let mut prover = Prover::new(Binary::LIFE, &Budget::default());
        let barge = cells(
            "bo$obo$bobo$2bobo$3bobo$4bobo$5bobo$6bobo$7bobo$8bobo$9bobo$10bobo$11bobo$12bo!",
            (0, 0),
        );
        let both = prover
            .object([barge.clone(), cells("2o$2o!", (12, 0))].concat())
            .unwrap()
            .unwrap();
        let found = bridges(&[], [&both].into_iter(), &mut prover).unwrap();
        let facts = Vec::from_iter(
            found
                .iter()
                .map(|record| (record.from, record.makes, record.gliders)),
        );
        assert_eq!(
            facts,
            [(
                Some(prover.object(barge).unwrap().unwrap().key()),
                both.key(),
                2
            )]
        );
    }
}
