//! Aims a ship at an object, for each result that it can make there.

use super::part::{Fit, Fits, Part, distance};
use super::trial::happens;
use crate::analysis::Object;
use crate::grid::Cell;
use crate::pattern::{Orientation, Pattern, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, Wanted};

const MOST_RESULTS: usize = 60;

/// The most places for one result that are tried by running the scene.
const MOST_TRIALS_OF_RESULT: usize = 4;

/// An aimed ship starts at least so many generations before it hits.
const SHORTEST_FLIGHT: i64 = 24;

impl Part {
    /// For each result that this ship can make of the object, the place nearest to the pointer from
    /// which it does, and does nothing else to the scene. The object and the scene are at generation 0.
    pub fn aim_at(
        &self,
        object: &Object,
        scene: &Pattern,
        pointer: Cell,
        collider: &Collider,
    ) -> Result<Fits, SearchError> {
        let target = object.counted_from_zero();
        let table = self.collisions.learn(object.key(), || {
            let centre = object.bounds().centre();
            collider
                .all(
                    &target.placed(Placement::shifted((-centre.x, -centre.y))),
                    &self.object,
                    &Wanted::default(),
                )
                .map(|(all, _)| all)
        })?;
        let mut all = Vec::new();
        for (number, alike) in table
            .chunk_by(|a, b| a.objects == b.objects)
            .enumerate()
            .take(MOST_RESULTS)
        {
            let mut candidates = Vec::new();
            for collision in alike {
                for onto in collision
                    .target
                    .placements_onto(&target, &collider.orientations)
                {
                    let by = onto
                        .then(target.self_placement(best_wait(collision, onto, &target, pointer)));
                    let start = collision.ship.placed(by).bounds_after(0).centre();
                    candidates.push((distance(start, pointer), collision, by));
                }
            }
            candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, collision, by) in candidates.into_iter().take(MOST_TRIALS_OF_RESULT) {
                let collision = collision.placed(by);
                if happens(&collision, by.delay(), scene, collider)? {
                    all.push(Fit {
                        key: (number, Orientation::Identity),
                        collision,
                        contact: by.delay(),
                        contact_of_known_ship: by.delay(),
                        is_blocked: false,
                        exits: Vec::new(),
                        loop_period: None,
                    });
                    break;
                }
            }
        }
        Ok(Fits {
            all,
            ..Fits::default()
        })
    }
}

/// By how many of the target's periods to put the collision off, for the ship to start near the pointer.
fn best_wait(collision: &Collision, onto: Placement, target: &Object, pointer: Cell) -> i64 {
    const LONGEST_FLIGHT: i64 = 4096;
    let first = (SHORTEST_FLIGHT - onto.delay() + target.period() - 1).div_euclid(target.period());
    let away = |periods: i64| {
        distance(
            collision
                .ship
                .placed(onto.then(target.self_placement(periods)))
                .pose(0)
                .1
                .shift(),
            pointer,
        )
    };
    // A ship moves in jumps, so a whole period of its own is taken at a time.
    let stride = collision.ship.period();
    let waits = (first..).step_by(stride as usize);
    let mut waits = waits.take_while(|periods| periods * target.period() < LONGEST_FLIGHT);
    waits
        .find(|&periods| away(periods + stride) >= away(periods))
        .unwrap_or(first)
}
