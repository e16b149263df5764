//! What a floating paste would do: the lanes of its ships, and a ghost of the outcome.

use crate::analysis::{AnalysisError, Identity, Kind, Object};
use crate::{Cell, CellSet, Pattern};

use super::card::{commonest, excuse, kind_of};
use super::inquiry::{Inquiry, Revised};
use super::{Lane, Tools};
use crate::number::counted;
use crate::viewer::state::selection::advanced;
use crate::viewer::state::{Direction, Notice, PasteMode, State};

/// The generations searched for a paste's mechanism, and for the scene to settle.
const LANE_BUDGET: u64 = 5000;
const SETTLING_BUDGET: u64 = 30_000;
const MOST_CELLS_WITH_LANES: u128 = 20_000;
const MOST_LANES: usize = 64;

/// How far ahead a preview looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Horizon {
    #[default]
    Settled,
    After(u64),
}

impl Horizon {
    pub const FIRST_COUNT: u64 = 128;
}

/// What the paste is, and its lanes about the cell that the pointer holds.
struct Course {
    caption: String,
    lanes: Vec<Lane>,
}

pub struct Preview {
    pub ghost: CellSet,
    pub caption: String,
}

#[derive(Clone, PartialEq)]
struct Shot {
    cells: CellSet,
    position: Cell,
    mode: PasteMode,
    horizon: Horizon,
}

type Question = (Revised<Pattern>, Shot);

#[derive(Default)]
pub(super) struct Aim {
    previews: bool,
    horizon: Horizon,
    course: Inquiry<Pattern, Course>,
    preview: Inquiry<Question, Preview>,
}

impl Aim {
    pub(super) fn is_waiting(&self) -> bool {
        self.course.is_waiting() || self.preview.is_waiting()
    }

    pub(super) fn choose(&mut self, horizon: Horizon) {
        (self.previews, self.horizon) = (true, horizon);
    }

    pub(super) fn foresee(&mut self, direction: Direction) {
        self.choose(Horizon::After(match (self.horizon, direction) {
            (Horizon::Settled, _) => Horizon::FIRST_COUNT,
            (Horizon::After(count), Direction::Forwards) => count.saturating_mul(2).max(1),
            (Horizon::After(count), Direction::Backwards) => count.div_ceil(2),
        }));
    }
}

impl State {
    /// How far ahead the preview looks, if it is switched on.
    pub fn horizon(&self) -> Option<Horizon> {
        let aim = &self.explorer.aim;
        aim.previews.then_some(aim.horizon)
    }

    /// The latest preview, and whether it is of the paste as it floats now.
    pub fn preview(&self) -> Option<(&Preview, bool)> {
        let ((_, shot), preview) = self.explorer.aim.preview.latest()?;
        let is_in_time = self.is_running() || !self.explorer.aim.preview.is_waiting();
        Some((preview, is_in_time && self.shot().as_ref() == Some(shot)))
    }

    fn course(&self) -> Option<&Course> {
        let course = &self.explorer.aim.course;
        Some(&course.latest().filter(|_| !course.is_waiting())?.1)
    }

    /// What the floating paste is, once that is known.
    pub fn paste_caption(&self) -> Option<&str> {
        Some(&self.course()?.caption)
    }

    pub fn paste_lanes(&self) -> Vec<Lane> {
        let Some((course, floating)) = self.course().zip(self.floating()) else {
            return Vec::new();
        };
        let Cell { x, y } = floating.position;
        (course.lanes.iter().filter_map(|lane| lane.translated(x, y))).collect()
    }

    pub(super) fn toggle_preview(&mut self) {
        match self.floating {
            Some(_) => self.explorer.aim.previews ^= true,
            None => self.notify(Notice::info("Paste or stamp something to preview it")),
        }
    }

    fn shot(&self) -> Option<Shot> {
        let floating = self.floating()?;
        Some(Shot {
            cells: floating.cells.clone(),
            position: floating.position,
            mode: self.paste_mode,
            horizon: self.horizon()?,
        })
    }

    pub(super) fn keep_aiming(&mut self) {
        let (scene, shot, is_running) = (&self.present.pattern, self.shot(), self.is_running());
        let (aim, setting) = (&mut self.explorer.aim, (self.now, self.options));
        match &self.floating {
            Some(floating) => {
                let paste = Pattern::new(floating.cells.clone()).with_rule(scene.rule());
                aim.course.ask(paste, setting, |_, _| false, course);
            }
            None => aim.course.forget(),
        }
        match shot {
            Some(shot) => {
                let question = (Revised(self.revision, scene.clone()), shot);
                let will_do = |old: &Question, new: &Question| is_running && old.1 == new.1;
                aim.preview.ask(question, setting, will_do, preview);
            }
            None => aim.preview.forget(),
        }
    }
}

fn course(paste: &Pattern, tools: &Tools) -> Course {
    let unknown = |caption: &str| Course {
        caption: caption.into(),
        lanes: Vec::new(),
    };
    if paste.cells().population() > MOST_CELLS_WITH_LANES {
        return unknown("Too large for lanes");
    }
    let analyser = tools.analyser().with_budget(LANE_BUDGET);
    let identity = match analyser.identify(paste) {
        Ok(Identity::Unknown(_)) | Err(_) => return unknown("Too chaotic for lanes"),
        Ok(identity) => identity,
    };
    let lanes = match &identity {
        Identity::Emitter(emitter) => Lane::of_emitter(emitter, paste.cells()),
        Identity::Periodic(species) => {
            Vec::from_iter(Lane::of_ship(paste.cells(), species.velocity()))
        }
        Identity::Transient(fate) => {
            let lane = |ship: &Object| Lane::of_ship(&ship.cells(), ship.velocity());
            let lanes = fate.census().objects().filter_map(lane);
            lanes.take(MOST_LANES).collect()
        }
        _ => Vec::new(),
    };
    let caption = identity.name().unwrap_or(kind_of(identity.kind())).into();
    Course { caption, lanes }
}

fn preview(question: &Question, tools: &Tools) -> Preview {
    outcome(question, tools).unwrap_or_else(|cause| Preview {
        ghost: CellSet::new(),
        caption: format!("No preview: {cause}"),
    })
}

fn outcome((Revised(_, scene), shot): &Question, tools: &Tools) -> Result<Preview, AnalysisError> {
    let placed = shot.cells.translated(shot.position.x, shot.position.y)?;
    let cells = shot.mode.combine(scene.cells(), &placed);
    let scene = scene.clone().with_cells(cells).with_generation(0);
    if let Horizon::After(generations) = shot.horizon {
        let ghost = advanced(&scene, generations, tools.options, &tools.progress)?;
        let caption = counted(ghost.population(), "cell");
        return Ok(Preview { ghost, caption });
    }
    let (identity, end) = (tools.analyser().with_budget(SETTLING_BUDGET)).settle(&scene)?;
    let after = counted(end.generation(), "generation");
    let caption = match &identity {
        _ if identity.kind() == Kind::Dies => format!("Everything dies after {after}"),
        Identity::Transient(fate) if fate.lifespan() > 0 => {
            let leaves = commonest(fate.census(), 3).join(", ");
            format!("Settles after {after}: {leaves}")
        }
        Identity::Emitter(emitter) => {
            format!(
                "Keeps growing, as a {}; shown after {after}",
                emitter.kind()
            )
        }
        Identity::Unknown(attempt) => excuse(attempt),
        _ => "Nothing collides".into(),
    };
    let ghost = end.cells().clone();
    Ok(Preview { ghost, caption })
}
