//! What is at one place in a scene, found from the cells around that place alone.
//!
//! A window around the place is traced. Its cut edges turn to chaos, but that does no harm: an
//! object is only ever claimed if it repeats on its own. As the cell's group takes in more of the
//! window, the group alone is tested for being an emitter.

use crate::analysis::analyser::Analyser;
use crate::analysis::effort::Effort;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, Shape, cell_set, square, walls_of, with_walls};
use crate::analysis::separate::Separator;
use crate::analysis::verdict::{Emitter, Identity};
use crate::engine::Engine;
use crate::grid::{Cell, Rect, Topology};
use crate::pattern::{CellSet, Pattern};

/// The second window is tried if the group reaches the edge of the first.
const WINDOW_RADII: [u64; 2] = [96, 400];
const MOST_CELLS_IN_WINDOW: u128 = 60_000;
const HORIZONS: [u64; 9] = [16, 32, 64, 128, 256, 512, 1024, 2048, 4096];
const HORIZON_OF_SHIPS: u64 = 1024;
const LARGEST_SPARK: usize = 64;
const SPARK_REACH: i64 = 6;
const WORK_PER_WINDOW: u64 = 8_000_000;
const WORK_PER_GUESS: u64 = 3_000_000;

/// What was found at a place in a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would change the public fields"
)]
pub enum Sighting {
    /// A still life, an oscillator or a spaceship.
    Object(Object),
    /// A gun, a puffer or a rake, as it would be if it were alone.
    #[non_exhaustive]
    Emitter {
        /// What it is; its positions are those of the scene.
        emitter: Emitter,
        /// The cells of its mechanism.
        cells: CellSet,
        /// Whether it, or what it puts out, may come to a wall or to an edge of the grid.
        is_confined: bool,
    },
    /// Cells that belong to nothing periodic: those that are about to interact with the one that
    /// was asked for.
    Unsettled(CellSet),
    /// Under a rule that is not like Life's: cells that lie close together. If a wider or narrower
    /// choice would repeat by itself on the plane, they are that one.
    Group(CellSet),
}

impl Sighting {
    /// The live cells of what was found.
    pub fn cells(&self) -> CellSet {
        match self {
            Self::Object(object) => object.cells(),
            Self::Emitter { cells, .. } | Self::Unsettled(cells) | Self::Group(cells) => {
                cells.clone()
            }
        }
    }

    fn is_moving(&self) -> bool {
        matches!(self, Self::Emitter { emitter, .. } if emitter.velocity().is_moving())
    }
}

impl Analyser {
    /// What the live cell nearest to `place` is a part of; `None` if there is no live cell within
    /// `reach` columns and rows. A reach above 256 counts as 256.
    ///
    /// The cost does not depend on the size of the scene, and what is more than 400 cells away
    /// is not seen.
    pub fn object_at(
        &self,
        scene: &Pattern,
        place: impl Into<Cell>,
        reach: u64,
    ) -> Result<Option<Sighting>, AnalysisError> {
        let place = place.into();
        let distance = |cell: &Cell| {
            let [dx, dy] = [cell.x.abs_diff(place.x), cell.y.abs_diff(place.y)].map(u128::from);
            (dx * dx + dy * dy, *cell)
        };
        let near = scene.cells().inside(around(place, reach.min(256)));
        let Some(target) = near.iter().min_by_key(distance) else {
            return Ok(None);
        };
        if !scene.rule().is_like_life() {
            return Ok(Some(Sighting::Group(self.group_at(scene, target)?)));
        }
        let mut sighting = None;
        for radius in WINDOW_RADII {
            let window = window(scene, target, radius);
            if sighting.is_some() && window.cells().population() > MOST_CELLS_IN_WINDOW {
                break;
            }
            let (found, group) = self.look(&window, target, scene)?;
            let complete = group.is_none_or(|group| around(target, radius - 16).encloses(group));
            if sighting.is_none() || !matches!(found, Sighting::Unsettled(_)) {
                sighting = Some(found);
            }
            if complete {
                break;
            }
        }
        Ok(sighting)
    }

    /// The live cells near `target` that meet it, or meet what it has met, before long.
    pub(crate) fn relatives_of(
        &self,
        scene: &Pattern,
        target: Cell,
    ) -> Result<CellSet, AnalysisError> {
        let mut effort = Effort::new(&self.budget(), WORK_PER_WINDOW);
        let mut separator =
            Separator::new(&window(scene, target, WINDOW_RADII[1]), &effort.budget)?;
        let Ok(place) = separator.tracer.start().binary_search(&target) else {
            return Ok(CellSet::new());
        };
        separator.trace(HORIZONS[HORIZONS.len() - 1], effort.left(), &mut effort)?;
        Ok(cell_set(
            &separator.tracer.relatives(place),
            &effort.budget,
        )?)
    }

    /// What the target is part of and, unless that is certain, the bounds of its group.
    fn look(
        &self,
        window: &Pattern,
        target: Cell,
        scene: &Pattern,
    ) -> Result<(Sighting, Option<Rect>), AnalysisError> {
        let mut effort = Effort::new(&self.budget(), WORK_PER_WINDOW);
        let mut separator = Separator::new(window, &effort.budget)?;
        let start = separator.tracer.start().clone();
        let place = start.binary_search(&target).unwrap_or_default();
        let (mut first_group, mut group) = (None, Shape::default());
        // A puffer may turn out to be one engine of a ship, so it is held back for a while.
        let mut puffer = None;
        for horizon in HORIZONS {
            if horizon > HORIZON_OF_SHIPS && puffer.is_some() {
                break;
            }
            separator.trace(horizon, effort.left(), &mut effort)?;
            let owner = separator.owner(place).cloned();
            let mut relatives = separator.tracer.relatives(place);
            if owner.is_none() && relatives.len() <= LARGEST_SPARK {
                // A spark may die, or turn into a ship, without touching what gave it off.
                let nearby: Shape =
                    (relatives.iter().flat_map(|&cell| square(cell, SPARK_REACH))).collect();
                for near in nearby
                    .iter()
                    .filter_map(|near| start.binary_search(near).ok())
                {
                    if separator.owner(near).is_none() && !relatives.has(start[near]) {
                        relatives = relatives.union(&separator.tracer.relatives(near));
                    }
                }
            }
            first_group.get_or_insert_with(|| relatives.clone());
            match owner.filter(|object| relatives.len() as u128 <= object.population()) {
                Some(ship) if ship.velocity().is_moving() => {
                    return Ok((Sighting::Object(ship), None));
                }
                None if relatives != group => {
                    let cells = cell_set(&relatives, &effort.budget)?;
                    match self.emitter_at(&cells, target, scene)? {
                        Some(gun) if !gun.is_moving() => return Ok((gun, None)),
                        found => puffer = found.or(puffer),
                    }
                }
                _ => {}
            }
            group = relatives;
        }
        let is_larger = |ship: &Object, puffer: &Sighting| {
            ship.velocity().is_moving() && ship.population() > puffer.cells().population()
        };
        let sighting = match (separator.owner(place), puffer) {
            (Some(ship), Some(puffer)) if is_larger(ship, &puffer) => {
                Sighting::Object(ship.clone())
            }
            (_, Some(puffer)) => puffer,
            (Some(object), None) => Sighting::Object(object.clone()),
            (None, None) => {
                Sighting::Unsettled(cell_set(&first_group.unwrap_or_default(), &effort.budget)?)
            }
        };
        Ok((sighting, group.bounds()))
    }

    /// The emitter at the target, if that is what this group of the scene's cells is.
    fn emitter_at(
        &self,
        group: &CellSet,
        target: Cell,
        scene: &Pattern,
    ) -> Result<Option<Sighting>, AnalysisError> {
        let options = self.options.with_engine(Engine::Tiles).with_threads(1);
        let small = self.clone().with_options(options);
        // On the plane, a gun of a bounded grid is not stopped by its own stream.
        let plane = scene.clone().with_topology(Topology::UNBOUNDED);
        let among = |walls: &CellSet| -> Result<_, AnalysisError> {
            let group = with_walls(&plane, group.clone(), walls);
            let effort = Effort::new(&self.budget(), WORK_PER_GUESS);
            Ok(match small.settle_with(&group, effort)?.0 {
                Identity::Emitter(emitter) => Some(emitter),
                _ => None,
            })
        };
        let (walls, grid) = (walls_of(scene), scene.topology());
        let (mut found, mut is_confined) = (among(&walls)?, grid.is_bounded());
        if found.is_none() && !walls.is_empty() {
            // It is still a gun if the walls leave its body alone, and only stop what it fires.
            let is_left_alone =
                |emitter: &Emitter| walls.inside(emitter.body().grown(1)).is_empty();
            (found, is_confined) = (among(&CellSet::new())?.filter(is_left_alone), true);
        }
        let Some(emitter) = found.filter(|emitter| grid.area().encloses(emitter.body())) else {
            return Ok(None);
        };
        let body = emitter.body().grown(if emitter.velocity().is_moving() {
            16
        } else {
            0
        });
        let cells = group.inside(body);
        Ok(body.contains(target).then_some(Sighting::Emitter {
            emitter,
            cells,
            is_confined,
        }))
    }
}

pub(crate) fn around(cell: Cell, radius: u64) -> Rect {
    Rect::from_corners(cell, cell).grown(radius)
}

/// The part of the scene near a cell, with what is near it across joined edges, and all the walls.
pub(crate) fn window(scene: &Pattern, centre: Cell, radius: u64) -> Pattern {
    let (area, grid) = (around(centre, radius), scene.topology());
    let (mut cells, walls) = (scene.cells().inside(area), walls_of(scene));
    if !grid.is_bounded() {
        return with_walls(scene, cells, &walls);
    }
    let edge = grid.area().grown(1);
    for direction in square(Cell::default(), 1) {
        let far = centre.offset(direction.x * radius as i64, direction.y * radius as i64);
        let beyond = Cell::new(
            far.x.clamp(edge.left(), edge.right()),
            far.y.clamp(edge.top(), edge.bottom()),
        );
        if let Some(seen) = grid.resolve(beyond).filter(|&seen| seen != beyond) {
            cells = cells.union(&scene.cells().inside(around(seen, radius)));
        }
    }
    with_walls(scene, cells, &walls)
}
