//! A glider gun of any period.
//!
//! A splitter sends one of its two gliders round a loop of reflectors and back into itself. If that takes
//! k periods, the loop holds k gliders. There are splitters of every class, so the shortest loop will do,
//! and of all that are tried the one with the smallest box is kept.

use super::device::{Seat, bodies_of, names_of};
use super::ground::{FOR_EVER, Flight, Ground};
use super::kit::{Candidate, Kit};
use super::layout::{Layout, Task, Timing, mirrorings, through};
use super::multiplier;
use crate::analysis::{Analyser, Identity, Kind};
use crate::construct::error::BuildError;
use crate::construct::glider::{Glider, HEADINGS};
use crate::grid::{Budget, Rect};
use crate::library::{Entry, Library};
use crate::pattern::{CellSet, Pattern, Placement};
use crate::rule::Rule;
use crate::search::collide::Timetable;
use crate::universe::advanced;

/// From this period on every gun can be built, since a syringe is ready again by then.
pub const SHORTEST_PERIOD: u64 = 78;
/// The longest period that is built.
pub const LONGEST_PERIOD: u64 = 1_000_000_000_000;

/// One more multiplier is tried only on a gun whose box is larger than this.
const SMALL_AREA: u128 = 12_000;
const MOST_TURNS: usize = 4;
const TRIES_PER_ROW: u32 = 320;
/// So many splitters that close a loop are compared.
const SPLITTERS_COMPARED: usize = 24;
/// Beyond this period a loop has much the same box whatever its parts, so the one with the fewest cells is kept.
const LONGEST_COMPACT_PERIOD: i64 = 4096;
/// A gun is run for a whole period if that is no more than so many of its loop's.
const MOST_ROUNDS_RUN: u64 = 64;

/// A gun that is running, and has no stream yet.
pub struct Gun {
    /// With a name and comments, and its top-left corner at the origin.
    pub pattern: Pattern,
    /// The names of its parts, and how many it has of each. It has none if it is from a library.
    pub parts: Vec<(String, usize)>,
}

/// A gun in Life that gains one glider in each period. `own` has parts and guns to try besides the presets.
pub fn gun(period: u64, own: &[Entry], budget: &Budget) -> Result<Gun, BuildError> {
    if !(1..=LONGEST_PERIOD).contains(&period) {
        return Err(BuildError::Unsuitable("the period must be from 1 to 10^12"));
    }
    let presets = Library::presets_with_periods()
        .filter(|&(_, own)| own == period)
        .map(|(entry, _)| entry);
    let mut known = Vec::from_iter(presets.chain(own).filter(|_| period < SHORTEST_PERIOD));
    known.sort_by_key(|entry| entry.pattern().cells().bounds().map(Rect::area));
    for entry in known {
        if let Some(pattern) = from_library(entry, period, budget)? {
            return Ok(Gun {
                pattern,
                parts: Vec::new(),
            });
        }
    }
    let area = |gun: &Gun| gun.pattern.cells().bounds().map_or(0, Rect::area);
    let mut best = None::<Gun>;
    for (base, factors) in multiplier::ways_to_make(period, SHORTEST_PERIOD) {
        if best.as_ref().is_none_or(|best| area(best) > SMALL_AREA) {
            best = best
                .into_iter()
                .chain(build(period, base, &factors, own, budget)?)
                .min_by_key(area);
        }
    }
    best.ok_or(BuildError::NoGun(period))
}

/// The entry as it is once it runs, if it is a gun of one glider in this period.
fn from_library(
    entry: &Entry,
    period: u64,
    budget: &Budget,
) -> Result<Option<Pattern>, BuildError> {
    let start = Pattern::new(entry.pattern().cells().clone());
    if entry.pattern().rule() != Rule::LIFE || entry.pattern().topology().is_bounded() {
        return Ok(None);
    }
    let (Identity::Emitter(gun), running) = Analyser::new().within(budget).settle(&start)? else {
        return Ok(None);
    };
    if gun.kind() != Kind::Gun || gun.velocity().period() != period {
        return Ok(None);
    }
    // In some phases the edge of its box cuts through a glider.
    let phases = (0..period).map(|time| {
        Ok::<_, BuildError>(
            advanced(running.clone(), time, budget)?
                .live()
                .inside(gun.body()),
        )
    });
    for cells in std::iter::once(Ok(start.cells().inside(gun.body()))).chain(phases) {
        let cells = cells?;
        if is_gun(&cells, period, budget)? {
            let mut pattern = Pattern::new(cells.moved_to((0, 0))?);
            (pattern.info_mut().name, pattern.info_mut().author) =
                (Some(entry.name().into()), entry.author().map(String::from));
            return Ok(Some(pattern));
        }
    }
    Ok(None)
}

/// Whether each of two periods leaves the cells as they were, and adds one glider.
fn is_gun(cells: &CellSet, period: u64, budget: &Budget) -> Result<bool, BuildError> {
    let mut run = Timetable::new(&Pattern::new(cells.clone()), budget);
    let mut before = cells.clone();
    for periods in 1..=2 {
        let after = run.cells_at(periods * period as i64)?.unwrap_or_default();
        let gain = after.try_difference(&before, budget)?;
        if after.population() != before.population() + 5
            || Glider::of_cells(gain.iter(), 0).is_none()
        {
            return Ok(false);
        }
        before = after;
    }
    Ok(true)
}

/// A loop of the period `base`, and a multiplier for each factor.
fn build(
    period: u64,
    base: u64,
    factors: &[u32],
    own: &[Entry],
    budget: &Budget,
) -> Result<Option<Gun>, BuildError> {
    let kit = Kit::new(Rule::LIFE, Some(base as i64), own, budget)?;
    let (reflectors, splitters, nothing) =
        (kit.with_outputs(1), kit.with_outputs(2), Ground::default());
    let mut multipliers = [None, None, None];
    for (factor, device) in (2..)
        .zip(&mut multipliers)
        .filter(|(factor, _)| factors.contains(factor))
    {
        *device = kit.multiplier(factor)?;
    }
    'loops: for Layout {
        mut seats,
        mut flights,
        ..
    } in loops(
        base as i64,
        &kit,
        (&reflectors, &splitters),
        &nothing,
        budget,
    )? {
        let (turns, mut stream) = (seats.len(), seats[0].output(1));
        if !is_gun(
            &running(&seats, &flights, (turns, base as i64), stream, budget)?,
            base,
            budget,
        )? {
            continue;
        }
        for &factor in factors {
            let added = multipliers[factor as usize - 2]
                .as_ref()
                .and_then(|device| multiplier::add(device, stream, &mut seats, &mut flights));
            let Some(next) = added else { continue 'loops };
            stream = next;
        }
        let cells = running(&seats, &flights, (turns, base as i64), stream, budget)?;
        // A long row of multipliers counts for too long to be run, so it is proved one by one.
        flights.push(Flight {
            glider: stream,
            length: 0,
        });
        for place in turns..seats.len() {
            if !multiplier::is_proved(
                seats[place],
                [flights[place], flights[place + 1]],
                &seats,
                budget,
            )? {
                continue 'loops;
            }
        }
        if (2..=MOST_ROUNDS_RUN).contains(&(period / base)) && !is_gun(&cells, period, budget)? {
            continue;
        }
        let south_east = Glider {
            heading: HEADINGS[0],
            ..stream
        };
        let cells = cells.oriented(stream.placement_onto(south_east, false).orientation());
        let mut pattern = Pattern::new(cells.moved_to((0, 0))?);
        pattern.info_mut().name = Some(format!("Period-{period} glider gun"));
        return Ok(Some(Gun {
            pattern,
            parts: names_of(&seats),
        }));
    }
    Ok(None)
}

/// Closed loops, the best first. The first seat of each is its splitter, and the last flight leads back to that.
fn loops<'a>(
    period: i64,
    kit: &Kit,
    (reflectors, splitters): (&'a [Candidate], &'a [Candidate]),
    nothing: &'a Ground,
    budget: &Budget,
) -> Result<Vec<Layout<'a>>, BuildError> {
    let Some(reflector) = kit.steering(reflectors)? else {
        return Ok(Vec::new());
    };
    let task = |start: Glider, goal: Glider| Task {
        start,
        goal,
        timing: Timing::Every(period, 1, FOR_EVER),
        every: period,
        before: 0,
        after: 0,
        ground: nothing,
        standing: None,
        lanes: Vec::new(),
        area: Rect::PLANE,
    };
    let (mut layouts, mut compared) = (Vec::new(), 0);
    for candidate in splitters {
        budget.yield_point()?;
        let (input, output) = (candidate.plan.input, candidate.plan.outputs[0]);
        let end = |mirrors: &[bool]| {
            mirrors
                .iter()
                .fold(output, |glider, &it| through(glider, &reflector.plan, it))
        };
        let rows = Vec::from_iter(
            (0..=MOST_TURNS)
                .flat_map(mirrorings)
                .filter(|it| task(output, input).is_within_reach(end(it))),
        );
        let Some(splitter) = (if rows.is_empty() {
            None
        } else {
            kit.device(candidate)?
        }) else {
            continue;
        };
        let seat = Seat {
            device: splitter,
            placement: Placement::IDENTITY,
        };
        let lanes = vec![(Flight::on_from(seat.output(1)), period)];
        let (task, known) = (
            Task {
                standing: Some(seat),
                lanes,
                ..task(seat.output(0), seat.input())
            },
            layouts.len(),
        );
        for mirrors in rows {
            layouts.extend(task.lay_out(
                &Vec::from_iter(mirrors.into_iter().map(|it| (reflector, it))),
                TRIES_PER_ROW,
            ));
        }
        layouts[known..]
            .iter_mut()
            .for_each(|layout| layout.seats.insert(0, seat));
        compared += usize::from(layouts.len() > known);
        if compared == SPLITTERS_COMPARED {
            break;
        }
    }
    let cost = |layout: &Layout| {
        layout
            .seats
            .iter()
            .map(|seat| seat.device.plan.cost())
            .sum::<u64>()
    };
    layouts.sort_by_key(|layout| match period > LONGEST_COMPACT_PERIOD {
        true => (layout.lateness, cost(layout), layout.bounds.area()),
        false => (0, 0, layout.bounds.area()),
    });
    Ok(layouts)
}

/// The cells once the loop, of so many flights and of this period, is full and all that follows it is at work.
/// The gliders that have left are taken out.
fn running(
    seats: &[Seat],
    flights: &[Flight],
    (turns, period): (usize, i64),
    stream: Glider,
    budget: &Budget,
) -> Result<CellSet, BuildError> {
    let (input, back) = (seats[0].input(), flights[turns - 1]);
    let length = back.glider.flown(back.length).time - input.time;
    let mut run = Timetable::new(&Pattern::new(bodies_of(seats, input.time, budget)?), budget);
    (0..length / period).for_each(|place| run.put_in(place * period, input.cells(input.time)));
    let longest = seats
        .iter()
        .map(|seat| seat.device.plan.duration)
        .max()
        .unwrap_or(0);
    let ready = ((length.max(stream.time - input.time) + longest) / period + 1) * period;
    // Just as a glider has left, none is half out.
    let time = ready + (stream.time - input.time).rem_euclid(period);
    let cells = run.cells_at(time)?.unwrap_or_default();
    let gone = Flight::on_from(stream).slab();
    Ok(CellSet::try_from_cells(
        cells.iter().filter(|&cell| !gone.contains(cell)),
        budget,
    )?)
}
