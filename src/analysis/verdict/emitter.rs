//! Guns, puffers and rakes, and what they put out.

use super::gain::Gain;
use crate::analysis::object::{Key, Kind, Species, Velocity, common_period};
use crate::analysis::separate::Sweep;
use crate::grid::{Cell, Rect};

/// A mechanism that repeats and puts out the same objects in every period, for ever.
#[derive(Clone, Debug)]
pub struct Emitter {
    pub(crate) velocity: Velocity,
    pub(crate) gain: Gain,
    pub(crate) streams: Vec<Stream>,
    pub(crate) debris: Vec<Stream>,
    /// The same for all that have this mechanism.
    pub(crate) key: Option<Key>,
    pub(crate) name: Option<&'static str>,
    /// The generation of the pattern that was identified.
    pub(crate) start: u64,
    /// The generation at which the mechanism was seen to repeat, and its body then.
    pub(crate) seen: u64,
    pub(crate) body: Rect,
    /// At that generation, the rectangle around all that it can affect within a period, without the
    /// output and whatever merely keeps pace.
    pub(crate) engine: Rect,
    /// The far ends of the output and whatever else does not repeat, at the generation `seen`.
    pub(crate) frontier: Vec<Sweep>,
    /// The period that it shares with the unrelated objects that keep pace with it.
    pub(crate) film_period: u64,
}

/// Guns, puffers and rakes of different velocities, which never meet again.
#[derive(Clone, Debug)]
pub struct Emitters {
    pub(crate) all: Vec<Emitter>,
    period: u64,
    gain: Gain,
}

/// Like objects that an emitter puts out: for a gun, those on one lane; for a puffer or a rake,
/// those with one heading.
#[derive(Clone, Debug)]
pub struct Stream {
    pub(crate) species: Species,
    pub(crate) position: Cell,
    pub(crate) count: u64,
}

impl Emitter {
    /// [`Kind::Gun`], [`Kind::Puffer`] or [`Kind::Rake`].
    pub fn kind(&self) -> Kind {
        match (self.velocity.is_moving(), self.debris.is_empty()) {
            (false, _) => Kind::Gun,
            (true, true) if !self.streams.is_empty() => Kind::Rake,
            (true, _) => Kind::Puffer,
        }
    }

    /// The period of the whole mechanism, which may be a multiple of the time between two ships,
    /// and its displacement. An oscillator or a ship that never touches it has no part in this.
    pub fn velocity(&self) -> Velocity {
        self.velocity
    }

    /// The cells gained in a period. Where the output's own population varies, as a lightweight
    /// spaceship's does, they are counted in the phase that the pattern was given in.
    pub fn gain(&self) -> Gain {
        self.gain
    }

    /// The [`gain`](Self::gain), to the nearest cell.
    pub fn growth(&self) -> u128 {
        self.gain.rounded()
    }

    /// The ships that it emits.
    pub fn streams(&self) -> &[Stream] {
        &self.streams
    }

    /// The still lifes and oscillators that a puffer leaves behind; none if it draws a wick.
    pub fn debris(&self) -> &[Stream] {
        &self.debris
    }

    /// The name of the preset that has the same mechanism.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The rectangle around the mechanism, without its output. A gun's holds all its phases. That
    /// of a puffer or a rake is placed as at the generation of the pattern that was identified.
    pub fn body(&self) -> Rect {
        let travel = (self.velocity).travel(i128::from(self.start) - i128::from(self.seen));
        (travel.and_then(|(dx, dy)| self.body.translated(dx, dy))).unwrap_or(self.body)
    }

    /// The period of a film that follows the mechanism. It is a multiple of the mechanism's own if
    /// unrelated objects of other periods keep pace with that.
    pub fn film_velocity(&self) -> Velocity {
        let travel = self.velocity.travel(self.film_period.into());
        travel.map_or(self.velocity, |travel| {
            Velocity::new(travel, self.film_period)
        })
    }

    /// A generation from which the cells in `frame` repeat with [that period](Self::film_velocity),
    /// so that a film of it loops. It is a whole number of periods after the generation of the
    /// pattern that was identified. The frame is placed as [`body`](Self::body) is, and moves
    /// with the mechanism.
    pub fn loops_from(&self, frame: Rect) -> u64 {
        let running = i128::from(self.seen - self.start);
        let travel = self.velocity.travel(running);
        let frame = (travel.and_then(|(dx, dy)| frame.translated(dx, dy))).unwrap_or(frame);
        let frame = Sweep::around(frame, self.velocity);
        let last_visit = |end: &Sweep| Some(end.overlap(frame)?.end().saturating_add(1));
        let wait = self.frontier.iter().filter_map(last_visit).max();
        u64::try_from(running.saturating_add(wait.unwrap_or(0)))
            .ok()
            .and_then(|time| time.checked_next_multiple_of(self.velocity.period))
            .map_or(u64::MAX, |time| time.saturating_add(self.start))
    }

    /// The same, as that of an earlier generation of the pattern that was identified.
    pub(crate) fn counted_from(mut self, start: u64) -> Self {
        let before = self.body().centre();
        self.start = start;
        let after = self.body().centre();
        for stream in self.streams.iter_mut().chain(&mut self.debris) {
            stream.position = (stream.position).offset(after.x - before.x, after.y - before.y);
        }
        self
    }

    pub(crate) fn engine_at(&self, generation: u64) -> Option<Rect> {
        let (dx, dy) = (self.velocity).travel(i128::from(generation) - i128::from(self.seen))?;
        self.engine.translated(dx, dy)
    }

    /// Its own velocity, and those of what it puts out.
    pub(crate) fn velocities(&self) -> impl Iterator<Item = Velocity> {
        let ships = self.streams.iter().map(|stream| stream.species.velocity());
        let debris = (self.kind() == Kind::Puffer).then_some(Velocity::STILL);
        ships.chain(debris).chain([self.velocity])
    }
}

impl Emitters {
    /// `None` if their common period is too long to count.
    pub(crate) fn new(all: Vec<Emitter>) -> Option<Self> {
        let period = common_period(all.iter().map(|it| it.velocity.period))?;
        let gain = (all.iter()).try_fold(Gain::even(0), |sum, it| {
            sum.plus(it.gain, period / it.velocity.period)
        })?;
        Some(Self { all, period, gain })
    }

    /// Each of them; at least two.
    pub fn all(&self) -> &[Emitter] {
        &self.all
    }

    /// The kind that they all have, or else [`Kind::Mixed`].
    pub fn kind(&self) -> Kind {
        let kinds = self.all.iter().map(Emitter::kind);
        let shared = kinds.reduce(|a, b| if a == b { a } else { Kind::Mixed });
        shared.unwrap_or(Kind::Mixed)
    }

    /// What they are, such as `2 puffers` or `1 gun and 2 rakes`.
    pub fn description(&self) -> String {
        let counted = |kind: Kind| match self.all.iter().filter(|it| it.kind() == kind).count() {
            0 => None,
            1 => Some(format!("1 {kind}")),
            count => Some(format!("{count} {kind}s")),
        };
        let kinds = [Kind::Gun, Kind::Puffer, Kind::Rake].into_iter();
        Vec::from_iter(kinds.filter_map(counted)).join(" and ")
    }

    /// The shortest period that they all share.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The cells that they gain together in that period.
    pub fn gain(&self) -> Gain {
        self.gain
    }
}

impl Stream {
    /// What is put out. A ship's velocity gives the direction of the lane.
    pub fn species(&self) -> Species {
        self.species.clone()
    }

    /// How many are put out in each period of the mechanism.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// A cell in the middle of the lane, close to the emitter's [`body`](Emitter::body).
    pub fn position(&self) -> Cell {
        self.position
    }
}
