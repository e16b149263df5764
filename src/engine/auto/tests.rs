//! The policy against recorded runs, with no engine and no clock.

use super::allowed_loss::UNNOTICED;
use super::*;
use crate::engine::options::Engine::{self, HashLife, Streams, Tiles};
use crate::engine::stepper::Signs;

/// What each engine did alone on two cores. The times are milliseconds from the start to generations
/// 64, 128, 256 and so on, and the signs are those of the steps that ended there.
#[derive(Clone, Copy)]
struct Recording {
    blocks: u128,
    /// The blocks that it gains in a thousand generations.
    growth: u128,
    needs_one_core: bool,
    tiles: &'static [f64],
    hashlife: &'static [f64],
    /// Without a recording, twice HashLife's.
    streams: &'static [f64],
    novelty: &'static [f64],
    oncoming: f64,
}

const MACHINE: Recording = Recording {
    blocks: 400,
    growth: 0,
    needs_one_core: false,
    tiles: &[],
    hashlife: &[],
    streams: &[],
    novelty: &[0.48, 0.42, 0.31, 0.1],
    oncoming: 0.02,
};

#[rustfmt::skip]
const FERMAT_PRIMES: Recording = Recording {
    blocks: 100,
    tiles: &[0.6, 1.0, 1.6, 3.3, 6.5, 12.1, 29.7, 97.0, 308.0],
    hashlife: &[1.6, 2.9, 5.0, 6.3, 7.4, 8.7, 11.2, 13.7, 18.3, 28.9, 54.1, 114.0, 279.0],
    ..MACHINE
};

#[rustfmt::skip]
const SLIDE_BREEDER: Recording = Recording {
    tiles: &[2.6, 3.7, 5.1, 7.9, 13.3, 24.6, 52.6, 160.0, 520.0],
    hashlife: &[6.2, 8.4, 13.3, 21.9, 26.1, 32.9, 36.0, 40.4, 43.3, 45.3, 46.6, 47.4],
    ..MACHINE
};

#[rustfmt::skip]
const TURING_MACHINE: Recording = Recording {
    tiles: &[3.4, 4.5, 6.7, 10.9, 19.0, 35.3, 66.8, 126.0, 250.0, 497.0],
    hashlife: &[7.9, 13.6, 24.4, 32.4, 34.3, 36.0, 40.4, 55.9, 78.0, 98.4, 115.0, 133.0, 149.6, 149.7, 149.8],
    ..MACHINE
};

/// It looks like any machine, but HashLife never gets ahead.
#[rustfmt::skip]
const SPIRAL_GROWTH: Recording = Recording {
    blocks: 700,
    tiles: &[6.4, 8.6, 13.0, 21.8, 38.5, 70.8, 137.0, 272.0, 546.0],
    hashlife: &[8.7, 19.5, 35.3, 61.6, 102.0, 201.0, 400.0],
    novelty: &[0.11, 0.05],
    ..MACHINE
};

#[rustfmt::skip]
const LIDKA: Recording = Recording {
    blocks: 20,
    needs_one_core: true,
    tiles: &[0.06, 0.08, 0.12, 0.22, 0.42, 1.2, 2.7, 5.7, 15.4, 38.6, 78.1, 158.0],
    hashlife: &[0.26, 0.3, 0.42, 1.0, 2.1, 4.5, 8.1, 13.0, 21.3, 35.9, 36.1, 36.15, 36.2],
    novelty: &[0.35],
    ..MACHINE
};

/// A model, and no recording: its times are smoothed from a run, and its novelties are estimates. Its
/// smoke looks like chaos for two thousand generations.
#[rustfmt::skip]
const PUFFER_TRAIN: Recording = Recording {
    blocks: 1,
    growth: 35,
    needs_one_core: true,
    tiles: &[0.03, 0.06, 0.12, 0.3, 0.8, 2.5, 7.4, 14.7, 28.6, 62.0],
    hashlife: &[0.1, 0.2, 0.3, 0.7, 3.6, 11.5, 19.1, 21.3, 21.7, 22.0],
    novelty: &[0.45, 0.45, 0.45, 0.45, 0.44, 0.42, 0.33, 0.2, 0.0],
    ..MACHINE
};

#[rustfmt::skip]
const SOUP: Recording = Recording {
    tiles: &[2.7, 3.8, 5.9, 8.9, 14.7, 22.2, 31.6, 43.9, 63.5, 98.8, 171.0, 318.0],
    hashlife: &[7.2, 16.6, 27.3, 51.8, 87.3, 119.0, 152.0, 175.0, 180.6, 180.7, 180.8],
    novelty: &[0.65, 0.65, 0.63, 0.51, 0.44, 0.38, 0.35, 0.31],
    ..MACHINE
};

#[rustfmt::skip]
const DEMONOID: Recording = Recording {
    blocks: 3300,
    tiles: &[38.4, 65.0, 90.4, 141.0, 255.0, 469.0, 1044.0, 1933.0],
    hashlife: &[10.5, 21.5, 25.4, 32.1, 52.2, 99.6, 183.0, 365.0, 801.0],
    streams: &[18.7, 33.8, 36.5, 46.1, 54.4, 55.9, 64.3, 72.1, 93.5, 125.0, 208.0, 348.0],
    novelty: &[0.01],
    oncoming: 0.6,
    ..MACHINE
};

/// The place of a generation in a recording, where 0 is generation 64.
fn place_of(generation: u64) -> f64 {
    (generation as f64 / 64.0).log2()
}

impl Recording {
    /// The seconds to a generation. Beyond the recording, each doubling grows as the last did.
    fn seconds(&self, engine: Engine, generation: u64) -> f64 {
        let times = match engine {
            Tiles => self.tiles,
            Streams if self.streams.is_empty() => return 2.0 * self.seconds(HashLife, generation),
            Streams => self.streams,
            _ => self.hashlife,
        };
        let at = |place: usize| {
            let [.., before, last] = *times else { panic!() };
            // The tiles' first time is mostly that of loading them, which is counted apart.
            let loading = if engine == Tiles {
                (2.0 * times[0] - times[1]).max(0.0)
            } else {
                0.0
            };
            let beyond = || last * (last / before).powi((place + 1 - times.len()) as i32);
            times.get(place).copied().unwrap_or_else(beyond) / 1000.0 - loading / 1000.0
        };
        if generation <= 64 {
            return at(0) * generation as f64 / 64.0;
        }
        let place = place_of(generation) as usize;
        at(place)
            + (at(place + 1) - at(place)) * (generation as f64 / (64_u64 << place) as f64 - 1.0)
    }
}

/// An engine that only pretends to run.
struct Player {
    engine: Engine,
    /// The generations at which it was loaded, and is now.
    first: u64,
    generation: u64,
    stride: u64,
    /// The time that a tree has put into its step.
    invested: f64,
}

impl Player {
    fn new(engine: Engine, generation: u64) -> Self {
        let (first, stride, invested) = (generation, 64, 0.0);
        Self {
            engine,
            first,
            generation,
            stride,
            invested,
        }
    }

    /// A tree that starts late has as much to learn as one that starts at once, except in a soup.
    fn cost(&self, recording: &Recording, generations: u64) -> f64 {
        let from = |start: u64| {
            recording.seconds(self.engine, start + generations)
                - recording.seconds(self.engine, start)
        };
        match self.engine {
            Tiles => from(self.generation),
            _ if recording.novelty[0] > 0.6 => from(self.generation),
            _ => from(self.generation).max(from(self.generation - self.first)),
        }
    }

    fn run(&mut self, recording: &Recording, round: Round) -> Stint {
        let mut signs = Signs::default();
        let (mut generations, mut seconds);
        if self.engine == Tiles {
            generations =
                ((round.seconds / self.cost(recording, 1)) as u64).clamp(1, round.generations);
            seconds = self.cost(recording, generations);
            let gained = recording.growth * u128::from(self.generation + generations) / 1000;
            (signs.blocks, signs.needs_one_core) =
                (Some(recording.blocks + gained), recording.needs_one_core);
        } else {
            generations = self.stride.min(1 << round.generations.trailing_zeros());
            seconds = self.cost(recording, generations) - std::mem::take(&mut self.invested);
            let place = place_of(self.generation + generations).ceil() as usize;
            signs.novelty = recording
                .novelty
                .get(place)
                .or(recording.novelty.last())
                .copied();
            signs.oncoming =
                (self.engine == HashLife && self.stride > 64).then_some(recording.oncoming);
            if seconds > round.seconds {
                self.invested = self.cost(recording, generations) - seconds + round.seconds;
                (generations, seconds) = (0, round.seconds);
            } else if generations == self.stride {
                self.stride *= 2;
            }
        }
        self.generation += generations;
        Stint {
            generations,
            seconds,
            signs,
        }
    }
}

struct Replay {
    recording: Recording,
    record: Record,
    leader: Player,
    has_several_cores: bool,
    has_raced: bool,
}

impl Replay {
    fn new(recording: Recording, has_several_cores: bool) -> Self {
        let (record, leader, has_raced) = (Record::new(Tiles), Player::new(Tiles, 0), false);
        Self {
            recording,
            record,
            leader,
            has_several_cores,
            has_raced,
        }
    }

    /// Does what the policy says for one call, and returns how long that took.
    fn call(&mut self, generations: u64) -> f64 {
        let Self {
            recording,
            record,
            leader,
            ..
        } = self;
        let (end, started) = (leader.generation + generations, record.elapsed);
        let mut challenger = Player::new(Tiles, 0);
        while leader.generation < end {
            let demand = Demand {
                remaining: end - leader.generation,
                later: 0,
                has_several_cores: self.has_several_cores,
            };
            match decide(record, demand) {
                Decision::Lead(round) => record.leader_ran(leader.run(recording, round)),
                Decision::Challenge(engine, most_blocks) => {
                    challenger = Player::new(engine, leader.generation);
                    record.challenger_loaded(engine, recording.blocks as f64 * 3e-6);
                    if recording.blocks > most_blocks {
                        record.challenger_dismissed();
                    }
                }
                Decision::Try(round) => {
                    record.challenger_ran(challenger.run(recording, round), false)
                }
                Decision::Race(round) => {
                    let theirs = challenger.run(recording, round);
                    let (generations, seconds) = (demand.remaining, theirs.seconds);
                    record.leader_ran(leader.run(
                        recording,
                        Round {
                            generations,
                            seconds,
                        },
                    ));
                    record.challenger_ran(theirs, true);
                    self.has_raced = true;
                }
                Decision::Adopt => {
                    if !(leader.generation..=end).contains(&challenger.generation) {
                        challenger = Player::new(challenger.engine, leader.generation);
                    }
                    std::mem::swap(leader, &mut challenger);
                    record.challenger_adopted();
                }
                Decision::Dismiss => record.challenger_dismissed(),
            }
        }
        record.challenger_dismissed();
        record.elapsed - started
    }
}

/// The time of the best engine as a share of `auto`'s, with 20 ms added to both; and who leads last.
fn outcome(recording: Recording, generations: u64, has_several_cores: bool) -> (f64, Engine) {
    let times = [Tiles, HashLife, Streams].map(|engine| recording.seconds(engine, generations));
    let mut replay = Replay::new(recording, has_several_cores);
    let share =
        (times.into_iter().fold(f64::MAX, f64::min) + 0.02) / (replay.call(generations) + 0.02);
    (share, replay.leader.engine)
}

#[test]
fn the_best_engine_is_found_at_little_cost() {
    let cases = [
        (FERMAT_PRIMES, 12_000, HashLife),
        (SLIDE_BREEDER, 10_000, HashLife),
        (TURING_MACHINE, 20_000, HashLife),
        (TURING_MACHINE, 1 << 30, HashLife),
        (TURING_MACHINE, 300, Tiles),
        (LIDKA, 1_000_000, HashLife),
        (SOUP, 10_000, Tiles),
        (SOUP, 1 << 20, HashLife),
        (DEMONOID, 1 << 17, Streams),
    ];
    for (number, (recording, generations, best)) in cases.into_iter().enumerate() {
        for has_several_cores in [false, true] {
            let (share, last) = outcome(recording, generations, has_several_cores);
            assert!(
                share > 0.8 && last == best,
                "case {number}: {share} on {last}"
            );
        }
    }
}

#[test]
fn no_length_of_run_is_far_off() {
    let all = [
        FERMAT_PRIMES,
        SLIDE_BREEDER,
        TURING_MACHINE,
        SPIRAL_GROWTH,
        LIDKA,
        SOUP,
        DEMONOID,
    ];
    for (number, recording) in all.into_iter().enumerate() {
        for generations in [100, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000] {
            let (share, _) = outcome(recording, generations, true);
            // Two trees get going on the Demonoid, one after the other.
            let least = if recording.streams.is_empty() {
                0.7
            } else {
                0.4
            };
            assert!(
                share > least,
                "recording {number} to {generations}: {share}"
            );
        }
    }
}

#[test]
fn a_tree_is_trusted_through_the_smoke_of_a_pattern_that_grows() {
    assert_eq!(outcome(PUFFER_TRAIN, 30_000, true).1, HashLife);
    let steady = Recording {
        blocks: 40,
        growth: 0,
        ..PUFFER_TRAIN
    };
    assert_eq!(outcome(steady, 30_000, true).1, Tiles);
}

#[test]
fn a_tree_that_never_gets_ahead_gives_way() {
    assert_eq!(outcome(SPIRAL_GROWTH, 100_000, true).1, Tiles);
}

#[test]
fn only_an_idle_core_is_raced_on() {
    let has_raced = |recording, has_several_cores| {
        let mut replay = Replay::new(recording, has_several_cores);
        replay.call(20_000);
        replay.has_raced
    };
    assert!(has_raced(LIDKA, true));
    assert!(!has_raced(LIDKA, false) && !has_raced(SOUP, true));
}

#[test]
fn short_calls_never_wait_long_for_a_trial() {
    let (mut replay, mut all) = (Replay::new(SPIRAL_GROWTH, true), 0.0);
    for _ in 0..4000 {
        let seconds = replay.call(64);
        assert!(seconds < 2.0 * UNNOTICED, "{seconds}");
        all += seconds;
    }
    assert!(all < 1.1 * SPIRAL_GROWTH.seconds(Tiles, 4000 * 64), "{all}");
    assert!(replay.record.wasted > 0.0);
}
