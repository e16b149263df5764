//! Parts that take a signal in or give one out.
//!
//! A signal that comes out of a part would wreck it, since nothing is there to take it. So a part *gives* a
//! signal if one appears, and the part is whole again, with only ships besides, once that is taken out.
//!
//! Most tries wreck the part at once. They are watched on a `Sheet` and given up early, and only those
//! that show a signal, or leave the part standing, are run to their end. All of this is for Life alone.

use super::collision::besides;
use super::sheet::Sheet;
use super::signal::{Signal, SignalKind};
use super::timetable::Timetable;
use crate::analysis::{Classifier, Object, islands, square};
use crate::grid::{Budget, Cell, HashSet, Rect};
use crate::pattern::{Orientation, Placement};
use crate::search::error::SearchError;

/// The generations for which a try is watched.
const WATCH: i64 = 400;
const LONGEST_PERIOD: i64 = 16;
/// An island of more cells than this is a catalyst. Smaller ones may vanish and be made again.
const LARGEST_BAIT: usize = 6;
/// A catalyst that has not been whole for so long is wrecked.
const LONGEST_RECOVERY: i64 = 32;
/// With more cells than these missing from the part, or alive beside it, no clean signal is coming out.
const MOST_MISSING: u32 = 16;
const MOST_ACTIVE: u32 = 80;
/// A signal may go in this far outside the part's box.
const MARGIN: u64 = 10;

/// What comes out of a part that is whole again.
#[derive(Clone, Debug)]
pub struct Passage {
    /// The signal, if one does.
    pub signal: Option<Signal>,
    /// The ships.
    pub leaving: Vec<Object>,
    /// By this time there is nothing else.
    pub end: i64,
    /// Whether the first glider of the Herschel that comes out has to clear something away.
    pub(crate) needs_glider: bool,
}

/// A part, and a signal that it takes at time 0.
#[derive(Clone, Debug)]
pub struct Conduit {
    /// The part, as it would go on alone.
    pub target: Object,
    /// What goes in.
    pub input: Signal,
    /// What comes out.
    pub passage: Passage,
}

impl Conduit {
    pub(crate) fn placed(&self, by: Placement) -> Self {
        let own = &self.passage;
        let passage = Passage {
            signal: own.signal.map(|signal| signal.placed(by)),
            leaving: own.leaving.iter().map(|ship| ship.placed(by)).collect(),
            end: own.end + by.delay(),
            ..*own
        };
        Self {
            target: self.target.placed(by),
            input: self.input.placed(by),
            passage,
        }
    }
}

/// A part that is laid out to be watched. Times are those of the part.
pub(super) struct Bench {
    target: Object,
    middle: Cell,
    phases: Vec<Sheet>,
    /// The islands of the cells that never change, each with whether it is a catalyst.
    islands: Vec<(Sheet, bool)>,
}

/// What was seen of one try.
#[derive(Default)]
struct Watched {
    signals: Vec<Signal>,
    is_standing: bool,
    /// How many islands took part.
    touched: usize,
}

impl Bench {
    /// `None` if the part is too large for a sheet, too slow, or among walls.
    pub(super) fn new(target: &Object) -> Option<Self> {
        let middle = target.bounds_after(0).centre();
        let centred = |time| {
            target
                .cells_after(time)
                .map(move |cell| cell.offset(-middle.x, -middle.y))
        };
        if target.period() > LONGEST_PERIOD
            || target.walls().next().is_some()
            || target.velocity().is_moving()
        {
            return None;
        }
        let mut fixed = Vec::from_iter(centred(0));
        for time in 1..target.period() {
            let phase = HashSet::from_iter(centred(time));
            fixed.retain(|cell| phase.contains(cell));
        }
        let island = |cells: Vec<Cell>| {
            Some((
                Sheet::of(cells.iter().copied())?,
                cells.len() > LARGEST_BAIT,
            ))
        };
        Some(Self {
            target: target.clone(),
            middle,
            phases: (0..target.period())
                .map(|time| Sheet::of(centred(time)))
                .collect::<Option<_>>()?,
            islands: islands(&fixed)
                .into_iter()
                .map(island)
                .collect::<Option<_>>()?,
        })
    }

    /// Every signal of a kind that could go in, but those that touch the part from the start.
    pub(super) fn inputs(&self, kind: SignalKind) -> Vec<Signal> {
        let (area, mut inputs) = (self.target.extent().grown(MARGIN), Vec::new());
        for time in 0..self.target.period() {
            let taken = HashSet::from_iter(
                self.target
                    .cells_after(time)
                    .flat_map(|cell| square(cell, 1)),
            );
            let places = (area.left()..=area.right())
                .flat_map(|x| (area.top()..=area.bottom()).map(move |y| Cell::new(x, y)));
            let signals = places.flat_map(|place| {
                Orientation::ALL.map(|it| Signal {
                    kind,
                    placement: Placement::new(it, place, time),
                })
            });
            inputs.extend(
                signals.filter(|signal| signal.cells().iter().all(|cell| !taken.contains(cell))),
            );
        }
        inputs
    }

    /// What comes out if these cells are put in at this time, and how many islands that needs.
    pub(super) fn follow(
        &self,
        cells: &[Cell],
        time: i64,
        classifier: &mut Classifier,
        budget: &Budget,
    ) -> Result<Option<(Passage, usize)>, SearchError> {
        budget.yield_point()?;
        let watched = self.watch(cells, time).unwrap_or_default();
        // A conduit in two stages shows a signal between them too, so the last is tried first.
        let signals = watched.signals.into_iter().rev().map(Some);
        for signal in watched
            .is_standing
            .then_some(None)
            .into_iter()
            .chain(signals)
        {
            for needs_glider in [false, true] {
                if let Some(passage) = passage(
                    &self.target,
                    (cells, time),
                    signal.map(|it| (it, needs_glider)),
                    classifier,
                    budget,
                )? {
                    return Ok(Some((passage, watched.touched)));
                }
                if signal.and_then(Signal::first_glider).is_none() {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn watch(&self, cells: &[Cell], start: i64) -> Option<Watched> {
        let phase = |time: i64| &self.phases[time.rem_euclid(self.phases.len() as i64) as usize];
        let mut sheet = phase(start).clone().with(
            cells
                .iter()
                .map(|cell| cell.offset(-self.middle.x, -self.middle.y)),
        )?;
        let (mut watched, mut last_whole) = (Watched::default(), vec![start; self.islands.len()]);
        let mut is_touched = vec![false; self.islands.len()];
        let mut earlier = sheet.clone();
        for time in start + 1..=start + WATCH {
            // Most wrecks end in still lifes and blinkers.
            if !sheet.step()
                || (time - start) % 8 == 0
                    && std::mem::replace(&mut earlier, sheet.clone()) == sheet
            {
                break;
            }
            for (place, (island, is_catalyst)) in self.islands.iter().enumerate() {
                if sheet.holds(island) {
                    last_whole[place] = time;
                } else if *is_catalyst && time - last_whole[place] > LONGEST_RECOVERY {
                    return Some(watched);
                } else if !std::mem::replace(&mut is_touched[place], true) {
                    watched.touched += 1;
                }
            }
            let is_clean = || {
                phase(time).count_beyond(&sheet) <= MOST_MISSING
                    && sheet.count_beyond(phase(time)) <= MOST_ACTIVE
            };
            if self.is_enough(watched.touched) && is_clean() {
                let signals = sheet
                    .islands_beyond(phase(time), Signal::SIZES)
                    .into_iter()
                    .filter_map(|mut island| {
                        island.sort_unstable();
                        Signal::ways_to_be(&island, time).next()
                    });
                watched
                    .signals
                    .extend(signals.map(|signal| signal.placed(Placement::shifted(self.middle))));
            }
        }
        watched.is_standing = self.is_enough(watched.touched)
            && self.islands.iter().all(|(island, _)| sheet.holds(island));
        Some(watched)
    }

    /// What uses less than half of a part is no use of that part.
    fn is_enough(&self, touched: usize) -> bool {
        touched > 0 && 2 * touched >= self.islands.len()
    }
}

/// What leaves, if the target is whole again after these cells have gone in and the signal is taken out.
/// With `true` its first glider is put back.
pub(super) fn passage(
    target: &Object,
    (cells, start): (&[Cell], i64),
    output: Option<(Signal, bool)>,
    classifier: &mut Classifier,
    budget: &Budget,
) -> Result<Option<Passage>, SearchError> {
    let signal = output.map(|(signal, _)| signal);
    let glider =
        output.and_then(|(signal, needs_glider)| signal.first_glider().filter(|_| needs_glider));
    let time = glider
        .map(|(time, _)| time)
        .or(signal.map(Signal::time))
        .unwrap_or(start);
    let mut run = Timetable::new(
        &target.pattern_with(start, cells.iter().copied(), budget)?,
        budget,
    );
    signal
        .into_iter()
        .for_each(|signal| run.take_out(signal.time() - start, signal.cells()));
    glider
        .into_iter()
        .for_each(|(time, cells)| run.put_in(time - start, cells));
    let Some(rest) = run.cells_at(time - start)? else {
        return Ok(None);
    };
    let middle = rest.bounds().map(Rect::centre).unwrap_or_default();
    let fate = classifier.of(&Vec::from_iter(
        rest.iter().map(|cell| cell.offset(-middle.x, -middle.y)),
    ))?;
    let Some(quiet) = fate.quiet_from() else {
        return Ok(None);
    };
    let (back, end) = (
        Placement::new(Orientation::Identity, middle, time),
        time + quiet as i64,
    );
    let objects = Vec::from_iter(
        fate.objects()
            .iter()
            .map(|object| object.counted_from_zero().placed(back)),
    );
    Ok(besides(target, &objects, end).map(|leaving| Passage {
        signal,
        leaving,
        end,
        needs_glider: glider.is_some(),
    }))
}
