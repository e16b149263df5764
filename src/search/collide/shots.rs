//! Every way to aim a ship at a target, and the moment at which each makes contact.
//!
//! Over their common period the ship gains a fixed displacement on the target. Two shots that differ by
//! it are one shot at two times. So it is enough to start the ship from a band as deep as that
//! displacement, just short of the target, in each phase that the target's period cannot reach.

use std::ops::Range;

use crate::analysis::{Key, Object, gcd};
use crate::grid::{Budget, Cell, HashMap, Rect, Reservation, StepError};
use crate::pattern::{Orientation, Placement};
use crate::rule::{Binary, CENTRE};

/// What an object looks like to the cells around it, in each phase.
pub(super) struct Outline {
    pub(super) object: Object,
    /// The 3×3 blocks that hold a live cell, by their centres, and the bounds of those and the walls.
    phases: Vec<(HashMap<Cell, u16>, Rect)>,
    /// The cells that are beside one of its walls, and with `true` those that are one.
    walled: HashMap<Cell, bool>,
    _memory: Reservation,
}

/// A ship on its way, and the last time at which neither it nor the target has affected the other.
pub(super) struct Shot {
    pub(super) ship: Object,
    pub(super) contact: i64,
    /// The same for shots whose cells at that time are, up to the rule's symmetries and position.
    pub(super) key: Key,
}

/// The starts of one ship, in one of its phases, along one line across its course.
pub(super) struct Volley<'a> {
    ship: &'a Outline,
    delay: i64,
    starts: Rect,
    /// By then it has passed the target.
    end: i64,
}

impl Outline {
    pub(super) fn of(object: Object, rule: Binary, budget: &Budget) -> Result<Self, StepError> {
        let (mut phases, mut memory) = (Vec::new(), budget.reserve_nothing());
        let mut walled = HashMap::default();
        for (dx, dy) in object
            .walls()
            .next()
            .map_or(Vec::new(), |_| rule.neighbour_offsets())
        {
            walled.extend(object.walls().map(|wall| (wall.offset(-dx, -dy), false)));
            memory.resize(walled.allocation_size())?;
        }
        walled.extend(object.walls().map(|wall| (wall, true)));
        let around_walls =
            (walled.keys().map(|&cell| Rect::from_corners(cell, cell))).reduce(Rect::union);
        for time in 0..object.period() {
            budget.yield_point()?;
            let mut blocks = HashMap::<Cell, u16>::default();
            for cell in object.cells_after(time) {
                for bit in 0..9 {
                    *blocks
                        .entry(cell.offset(bit % 3 - 1, bit / 3 - 1))
                        .or_default() |= 1 << bit;
                }
            }
            memory.grow(blocks.allocation_size())?;
            let area = object.bounds_after(time).grown(1);
            phases.push((blocks, around_walls.map_or(area, |walls| walls.union(area))));
        }
        Ok(Self {
            object,
            phases,
            walled,
            _memory: memory,
        })
    }

    /// The first of these times from which the next generation is not that of the two apart. `other`
    /// is shifted and delayed by so much.
    pub(super) fn contact(
        &self,
        other: &Self,
        (shift, delay): (Cell, i64),
        times: Range<i64>,
        rule: Binary,
    ) -> Option<i64> {
        let (our_step, their_step) = (self.object.step(), other.object.step());
        let (our_period, their_period) = (self.object.period(), other.object.period());
        times.into_iter().find(|&time| {
            let ours = time.div_euclid(our_period);
            let theirs = (time - delay).div_euclid(their_period);
            let dx = shift.x + their_step.x * theirs - our_step.x * ours;
            let dy = shift.y + their_step.y * theirs - our_step.y * ours;
            let (our_blocks, our_area) = &self.phases[time.rem_euclid(our_period) as usize];
            let (blocks, area) = &other.phases[(time - delay).rem_euclid(their_period) as usize];
            let differs = |(cell, &theirs): (&Cell, &u16)| {
                our_blocks.get(&cell.offset(dx, dy)).is_some_and(|&ours| {
                    ours & theirs != 0
                        || rule.next(ours | theirs) != (rule.next(ours) || rule.next(theirs))
                })
            };
            let meets_wall = |(cell, &theirs): (&Cell, &u16)| {
                let is_stopped = |&is_wall: &bool| is_wall || theirs & CENTRE != 0;
                rule.next(theirs)
                    && self
                        .walled
                        .get(&cell.offset(dx, dy))
                        .is_some_and(is_stopped)
            };
            area.translated(dx, dy)
                .is_some_and(|area| area.gap(*our_area) == 0)
                && (blocks.iter().any(differs)
                    || !self.walled.is_empty() && blocks.iter().any(meets_wall))
        })
    }

    /// Those that hold every shot of this ship at `target`; none if the two keep pace.
    pub(super) fn volleys(&self, target: &Object) -> Vec<Volley<'_>> {
        let ship = &self.object;
        let phases = gcd(self.object.period() as u64, target.period() as u64) as i64;
        let period = ship.period() / phases * target.period();
        let gain = |along: fn(Cell) -> i64| {
            along(ship.step()) * (period / ship.period())
                - along(target.step()) * (period / target.period())
        };
        let jump = |object: &Object| object.step().x.abs().max(object.step().y.abs());
        // Neither moves evenly, and the ship may start in any of its phases.
        let margin = 2 + 2 * jump(ship) + jump(target);
        let (ours, theirs) = (ship.extent(), target.extent());
        // Along each axis: the gain, and the least and the greatest shift at which the two are close.
        let x = (
            gain(|cell| cell.x),
            theirs.left() - ours.right() - margin,
            theirs.right() - ours.left() + margin,
        );
        let y = (
            gain(|cell| cell.y),
            theirs.top() - ours.bottom() - margin,
            theirs.bottom() - ours.top() + margin,
        );
        let is_upright = y.0.abs() > x.0.abs();
        let ((forward, near, far), (aside, first, last)) = if is_upright { (y, x) } else { (x, y) };
        if forward == 0 {
            return Vec::new();
        }
        let end = (far - near + forward.abs() + 1) * period / forward.abs();
        let drift = aside * end / period;
        let (first, last) = (first - drift.max(0) - 1, last - drift.min(0) + 1);
        let depths = if forward > 0 {
            near - forward..near
        } else {
            far + 1..far + 1 - forward
        };
        let starts = depths.map(|depth| match is_upright {
            true => Rect::from_corners((first, depth), (last, depth)),
            false => Rect::from_corners((depth, first), (depth, last)),
        });
        let each_phase = |starts| {
            (0..phases).map(move |delay| Volley {
                ship: self,
                delay,
                starts,
                end,
            })
        };
        starts.flat_map(each_phase).collect()
    }
}

impl Volley<'_> {
    pub(super) fn size(&self) -> u128 {
        self.starts.area()
    }

    /// The shots that do not miss.
    pub(super) fn hits(
        &self,
        target: &Outline,
        rule: Binary,
        orientations: &[Orientation],
        budget: &Budget,
    ) -> Result<Vec<Shot>, StepError> {
        let (starts, delay, mut shots) = (self.starts, self.delay, Vec::new());
        for x in starts.left()..=starts.right() {
            for y in starts.top()..=starts.bottom() {
                budget.yield_point()?;
                let shift = Cell::new(x, y);
                let Some(contact) = target.contact(self.ship, (shift, delay), 0..self.end, rule)
                else {
                    continue;
                };
                let ship =
                    self.ship
                        .object
                        .placed(Placement::new(Orientation::Identity, shift, delay));
                let cells: Vec<Cell> = target
                    .object
                    .cells_after(contact)
                    .chain(ship.cells_after(contact))
                    .collect();
                let walls = Vec::from_iter(target.object.walls());
                let key = Key::of_cells("", &cells, &walls, orientations.iter().copied());
                shots.push(Shot { ship, contact, key });
            }
        }
        Ok(shots)
    }
}
