//! When a glider that comes from infinitely far first meets another, or an object.
//!
//! Arithmetic gives the times at which the two are near. Only then are cells compared.

use std::ops::Range;

use crate::analysis::{Object, Physics, Shape};
use crate::construct::glider::Glider;
use crate::grid::{Cell, Rect};

/// The time at which two things meet that have always been too close.
pub(super) const ALWAYS: i64 = i64::MIN;

/// Cells that are further apart cannot affect each other.
const REACH: u64 = 2;
/// No cell of a glider is further than this from the middle of its box.
const GLIDER_RADIUS: f64 = 1.75;

/// A box in uniform motion. Each pair is along the two axes.
struct Drift {
    /// At time 0.
    middle: [f64; 2],
    speed: [f64; 2],
    radius: [f64; 2],
}

impl Drift {
    fn of_glider(Glider { heading, at, time }: Glider) -> Self {
        let middle =
            |at: i64, heading: i64| at as f64 + heading as f64 * (1.25 - time as f64 / 4.0);
        Self {
            middle: [middle(at.x, heading.x), middle(at.y, heading.y)],
            speed: [heading.x as f64 / 4.0, heading.y as f64 / 4.0],
            radius: [GLIDER_RADIUS; 2],
        }
    }

    fn of_object(object: &Object) -> Self {
        let (hull, jump) = (object.hull(), object.step());
        let radius = |side: u64, jump: i64| (side - 1) as f64 / 2.0 + jump.abs() as f64;
        let middle = |first: i64, last: i64| (first + last) as f64 / 2.0;
        Self {
            middle: [
                middle(hull.left(), hull.right()),
                middle(hull.top(), hull.bottom()),
            ],
            speed: object.velocity().drift().into(),
            radius: [radius(hull.width(), jump.x), radius(hull.height(), jump.y)],
        }
    }

    /// The times at which the two are near. They start at `ALWAYS` if the two keep pace.
    fn near(&self, other: &Self) -> Option<Range<i64>> {
        let (mut first, mut last) = (f64::NEG_INFINITY, f64::INFINITY);
        for axis in 0..2 {
            let gap = other.middle[axis] - self.middle[axis];
            let closing = self.speed[axis] - other.speed[axis];
            let radius = self.radius[axis] + other.radius[axis] + REACH as f64;
            if closing != 0.0 {
                let (closest, half) = (gap / closing, radius / closing.abs());
                (first, last) = (first.max(closest - half), last.min(closest + half));
            } else if gap.abs() > radius {
                return None;
            }
        }
        (first <= last).then(|| first.floor() as i64..(last + 1.0) as i64)
    }
}

/// A time before which no two of the gliders have met, and none has met the object. `None` if all miss.
pub(super) fn first_approach(
    object: Option<&Object>,
    gliders: &[Glider],
    physics: &Physics,
) -> Option<i64> {
    let object = object.map(Drift::of_object);
    let mut first = i64::MAX;
    for (place, &glider) in gliders.iter().enumerate() {
        let drift = Drift::of_glider(glider);
        let times = gliders[..place].iter().filter_map(|&other| {
            match drift.near(&Drift::of_glider(other))?.start {
                ALWAYS => meeting_of_gliders(glider, other, physics),
                time => Some(time),
            }
        });
        let with_object = object
            .as_ref()
            .and_then(|object| Some(drift.near(object)?.start));
        first = times.chain(with_object).fold(first, i64::min);
    }
    (first < i64::MAX).then_some(first)
}

/// The last time at which no two of the gliders have met, and none has met the object.
pub(super) fn first_meeting(
    object: Option<&Object>,
    gliders: &[Glider],
    physics: &Physics,
) -> Option<i64> {
    let meetings = gliders.iter().enumerate().flat_map(|(place, &glider)| {
        let others = gliders[..place].iter();
        (others.filter_map(move |&other| meeting_of_gliders(glider, other, physics)))
            .chain(object.and_then(|object| meeting_with(glider, object, physics)))
    });
    meetings.min()
}

pub(super) fn meeting_of_gliders(glider: Glider, other: Glider, physics: &Physics) -> Option<i64> {
    meeting(
        glider,
        &Drift::of_glider(other),
        4,
        |time| other.cells(time),
        physics,
    )
}

pub(super) fn meeting_with(glider: Glider, object: &Object, physics: &Physics) -> Option<i64> {
    let cells = |time| object.cells_after(time);
    meeting(
        glider,
        &Drift::of_object(object),
        4 * object.period(),
        cells,
        physics,
    )
}

/// If the two keep pace, they repeat together after `period`.
fn meeting<Cells: IntoIterator<Item = Cell>>(
    glider: Glider,
    other: &Drift,
    period: i64,
    cells_of_other: impl Fn(i64) -> Cells,
    physics: &Physics,
) -> Option<i64> {
    let is_disturbed = |&time: &i64| {
        let own = Shape::from_iter(glider.cells(time));
        let near = Rect::around(own.iter().copied()).map(|bounds| bounds.grown(REACH));
        let is_near = |&cell: &Cell| near.is_some_and(|near| near.contains(cell));
        let others: Shape = cells_of_other(time).into_iter().filter(is_near).collect();
        let all = own.union(&others);
        !others.is_empty()
            && (all.len() < own.len() + others.len()
                || physics.step(&all) != physics.step(&own).union(&physics.step(&others)))
    };
    match Drift::of_glider(glider).near(other)? {
        Range { start: ALWAYS, .. } => (0..period).find(is_disturbed).map(|_| ALWAYS),
        mut times => times.find(is_disturbed),
    }
}

#[test]
fn two_gliders_meet_when_running_them_says_so() {
    use crate::construct::glider::HEADINGS;
    let physics = Physics::plane(crate::rule::Binary::LIFE);
    let (first, mut meetings) = (Glider::passing(HEADINGS[0], 0, 0), 0);
    for heading in &HEADINGS[1..] {
        for (lane, time) in (-12..12).flat_map(|lane| (-24..24).map(move |time| (lane, time))) {
            let other = Glider::passing(*heading, lane, time);
            let apart = |time| Shape::from_iter([first.cells(time), other.cells(time)].concat());
            let seen = (-80..80).find(|&time| physics.step(&apart(time)) != apart(time + 1));
            assert_eq!(meeting_of_gliders(first, other, &physics), seen);
            meetings += usize::from(seen.is_some());
        }
    }
    assert!(meetings > 1000);
}
