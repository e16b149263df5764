//! What has been measured of the engines so far. Times are in seconds.

use crate::engine::options::Engine;
use crate::engine::stepper::Signs;

/// The first passes of tiles compute every tile, settled or not, so they give no pace.
pub(super) const WARM_UP: u64 = 12;

/// Shorter stints are added up before they give a pace.
pub(super) const SHORTEST_SAMPLE: f64 = 200e-6;

/// Time on an idle core counts for this much, since cores share caches, and often their vector units.
pub(super) const COST_OF_IDLE_CORE: f64 = 0.4;

/// One unbroken piece of an engine's work. It has no generations if it ended within a step.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Stint {
    pub(in crate::engine) generations: u64,
    pub(in crate::engine) seconds: f64,
    pub(in crate::engine) signs: Signs,
}

/// How an engine has done since it was given the cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Showing {
    pub(super) engine: Engine,
    pub(super) generations: u64,
    pub(super) seconds: f64,
    /// Generations a second in the last sample, and that as a multiple of the one before.
    pub(super) pace: Option<f64>,
    pub(super) rise: f64,
    /// The time that it took to get its first pace.
    pub(super) start_up: f64,
    /// The generations of the last stint that had any.
    last_step: u64,
    /// The time that it has lost against its fastest rival, and not yet made up.
    deficit: f64,
    /// The generations and the time of the sample under way.
    sample: (u64, f64),
    /// The pattern grew by half while this engine raced the leader.
    pub(super) saw_growth: bool,
    pub(super) signs: Signs,
}

impl Showing {
    fn new(engine: Engine, loading: f64) -> Self {
        Self {
            engine,
            generations: 0,
            seconds: loading,
            pace: None,
            rise: 2.0,
            start_up: 0.0,
            last_step: 0,
            deficit: loading,
            sample: (0, 0.0),
            saw_growth: false,
            signs: Signs::default(),
        }
    }

    fn add(&mut self, stint: Stint, rival_pace: Option<f64>) {
        let is_tiles = self.engine == Engine::Tiles;
        let is_warm = !is_tiles || self.generations - self.sample.0 >= WARM_UP;
        self.generations = self.generations.saturating_add(stint.generations);
        (self.seconds, self.signs) = (self.seconds + stint.seconds, stint.signs);
        if stint.generations > 0 {
            self.last_step = stint.generations;
        }
        let generations = self.sample.0.saturating_add(stint.generations);
        let seconds = self.sample.1 + stint.seconds;
        self.sample = (generations, seconds);
        // A few odd generations of tiles are mostly the cost of waking threads.
        let is_short = seconds < SHORTEST_SAMPLE || is_tiles && generations < WARM_UP;
        if is_warm && (stint.generations == 0 || is_short) {
            return;
        }
        self.sample = (0, 0.0);
        let worth = rival_pace.map_or(f64::INFINITY, |pace| generations as f64 / pace);
        self.deficit = (self.deficit + seconds - worth).max(0.0);
        if is_warm {
            let pace = generations as f64 / seconds;
            self.rise = self.pace.map_or(self.rise, |before| pace / before);
            if self.pace.replace(pace).is_none() {
                self.start_up = self.seconds;
            }
        }
    }

    /// The generations that a tree is likely to take next.
    pub(super) fn next_step(&self) -> u64 {
        self.last_step.saturating_mul(2)
    }

    /// The time of the step under way, which would be lost if the engine were dropped now.
    pub(super) fn unfinished(&self) -> f64 {
        self.sample.1
    }

    /// What it would have cost if it were dropped now.
    pub(super) fn loss(&self) -> f64 {
        self.deficit + self.unfinished()
    }

    /// The pace of the sample under way, which is at least that of tiles that fell asleep in it.
    pub(super) fn early_pace(&self) -> Option<f64> {
        let (generations, seconds) = self.sample;
        (generations > 0).then(|| generations as f64 / seconds.max(SHORTEST_SAMPLE))
    }
}

/// The engine that is on trial.
#[derive(Clone, Copy, Debug)]
pub(super) struct Challenger {
    pub(super) showing: Showing,
    /// The generations by which it is ahead of the leader.
    pub(super) lead: i128,
    /// The part of its time in which the leader worked too.
    seconds_beside: f64,
    /// The pattern's blocks when its trial began.
    first_blocks: u128,
}

impl Challenger {
    /// What it has cost so far. Time in a race costs however well it is used, as only one can win.
    pub(super) fn loss(&self) -> f64 {
        (self.showing.loss() - self.excused()).max(self.seconds_beside * COST_OF_IDLE_CORE)
    }

    /// The part of its time that has cost nothing.
    fn excused(&self) -> f64 {
        self.seconds_beside * (1.0 - COST_OF_IDLE_CORE)
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Record {
    pub(super) leader: Showing,
    pub(super) challenger: Option<Challenger>,
    /// The last showing of each engine that does not run now.
    pub(super) former: Vec<Showing>,
    /// All the time so far, and the part of it that went to engines which then lost.
    pub(super) elapsed: f64,
    pub(super) wasted: f64,
    /// The value of `elapsed` when the last trial ended.
    pub(super) last_trial: f64,
    /// The 64×64 blocks of the pattern when they were last counted.
    pub(super) blocks: u128,
}

impl Record {
    pub(in crate::engine) fn new(leader: Engine) -> Self {
        Self {
            leader: Showing::new(leader, 0.0),
            challenger: None,
            former: Vec::new(),
            elapsed: 0.0,
            wasted: 0.0,
            last_trial: 0.0,
            blocks: 0,
        }
    }

    /// The other engine that was fastest when it last ran, and its pace.
    pub(super) fn fastest_rival(&self) -> Option<(Engine, f64)> {
        let known = (self.former.iter()).filter_map(|it| Some((it.engine, it.pace?)));
        let others = known.filter(|&(engine, _)| engine != self.leader.engine);
        others.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// This engine leads from now on, with cells that did not come from a trial.
    pub(in crate::engine) fn loaded(&mut self, engine: Engine) {
        if engine != self.leader.engine {
            self.retire(self.leader);
            self.leader = Showing::new(engine, 0.0);
        }
        (self.leader.generations, self.leader.sample) = (0, (0, 0.0));
    }

    pub(in crate::engine) fn leader_ran(&mut self, stint: Stint) {
        self.elapsed += stint.seconds;
        self.blocks = stint.signs.blocks.unwrap_or(self.blocks);
        let rival_pace = self.fastest_rival().map(|(_, pace)| pace);
        self.leader.add(stint, rival_pace);
        if let Some(challenger) = &mut self.challenger {
            challenger.lead -= i128::from(stint.generations);
            challenger.showing.saw_growth = 2 * self.blocks > 3 * challenger.first_blocks;
        }
    }

    pub(in crate::engine) fn blocks_counted(&mut self, blocks: u128) {
        self.blocks = blocks;
    }

    /// A trial has begun, and it took this long to give the challenger its cells.
    pub(in crate::engine) fn challenger_loaded(&mut self, engine: Engine, seconds: f64) {
        self.elapsed += seconds;
        self.challenger = Some(Challenger {
            showing: Showing::new(engine, seconds),
            lead: 0,
            seconds_beside: 0.0,
            first_blocks: self.blocks,
        });
    }

    pub(in crate::engine) fn challenger_ran(&mut self, stint: Stint, beside_leader: bool) {
        let Some(challenger) = &mut self.challenger else {
            return;
        };
        match beside_leader {
            true => challenger.seconds_beside += stint.seconds,
            false => self.elapsed += stint.seconds,
        }
        challenger.lead += i128::from(stint.generations);
        challenger.showing.add(stint, self.leader.pace);
    }

    /// The generations by which the challenger is ahead, if there is one.
    pub(in crate::engine) fn lead(&self) -> Option<i128> {
        Some(self.challenger?.lead)
    }

    pub(in crate::engine) fn challenger_dismissed(&mut self) {
        let Some(challenger) = self.challenger.take() else {
            return;
        };
        self.wasted += challenger.showing.seconds - challenger.excused();
        self.retire(challenger.showing);
        // The leader's deficit was counted against an older pace of this rival.
        if challenger.showing.pace < self.leader.pace {
            self.leader.deficit = 0.0;
        }
    }

    pub(in crate::engine) fn challenger_adopted(&mut self) {
        let Some(challenger) = self.challenger.take() else {
            return;
        };
        let former = std::mem::replace(&mut self.leader, challenger.showing);
        if former.engine != Engine::Tiles {
            self.wasted += former.loss();
        }
        self.leader.deficit = (self.leader.deficit - challenger.excused()).max(0.0);
        self.retire(former);
    }

    fn retire(&mut self, mut showing: Showing) {
        showing.pace = showing.pace.or(showing.early_pace());
        self.former.retain(|former| former.engine != showing.engine);
        self.former.push(showing);
        self.last_trial = self.elapsed;
    }
}
