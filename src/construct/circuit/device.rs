//! A part that takes a glider and sends gliders on, and the room that it needs for that.

use std::cell::OnceCell;

use super::ground::{Flight, Ground};
use crate::analysis::{Object, common_period};
use crate::construct::glider::Glider;
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::{CellSet, Pattern, Placement};
use crate::rule::{Rule, States};
use crate::search::collide::Collision;
use crate::universe::advanced;

/// No part is so large that a glider which is this many cells from its reaction could still be in it.
const FAR: i64 = 200;

/// An oscillator counts as so many more cells, since a still life suits every stream.
const COST_OF_OSCILLATOR: u64 = 40;

/// What a part does, as far as that is known without running it again.
#[derive(Clone)]
pub(super) struct Plan {
    /// Each with its name.
    pub(super) bodies: Vec<(String, Object)>,
    pub(super) input: Glider,
    /// Their times are for the input that sends them.
    pub(super) outputs: Vec<Glider>,
    /// Those that leave too, and have to be eaten.
    pub(super) spares: Vec<Glider>,
    /// So many generations after an input's own time, all that it does is over.
    pub(super) duration: i64,
    /// The inputs after which it is whole again, and the number of the one that sends the outputs.
    pub(super) ships: (i64, i64),
}

/// A plan with no spare gliders, whose input and outputs are just outside the room that it needs.
pub(super) struct Device {
    pub(super) plan: Plan,
    room: Vec<Cell>,
    /// The room in each of `Orientation::ALL`.
    grounds: [OnceCell<Ground>; 8],
}

/// A device in a circuit.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub(super) device: &'a Device,
    pub(super) placement: Placement,
}

impl Plan {
    /// `None` unless all its ships are gliders, and one input sends all that leave.
    pub(super) fn of(name: &str, collision: &Collision) -> Option<Self> {
        let sender = collision.senders.first().copied().unwrap_or(0);
        collision
            .senders
            .iter()
            .all(|&other| other == sender)
            .then_some(Self {
                bodies: vec![(name.into(), collision.target.clone())],
                input: Glider::of(&collision.ship)?,
                outputs: collision
                    .leaving
                    .iter()
                    .map(Glider::of)
                    .collect::<Option<_>>()?,
                spares: Vec::new(),
                duration: collision.end() + 4,
                ships: (collision.ships.into(), sender.into()),
            })
    }

    /// The same, with only the outputs in these places.
    pub(super) fn keeping(&self, kept: &[usize]) -> Self {
        let spares = (0..self.outputs.len()).filter(|place| !kept.contains(place));
        Self {
            outputs: kept.iter().map(|&place| self.outputs[place]).collect(),
            spares: spares.map(|place| self.outputs[place]).collect(),
            ..self.clone()
        }
    }

    /// About its cells, with those of its eaters.
    pub(super) fn cost(&self) -> u64 {
        const EATER_CELLS: u64 = 7;
        let cells: u128 = self.bodies.iter().map(|(_, body)| body.population()).sum();
        cells as u64
            + EATER_CELLS * self.spares.len() as u64
            + if self.period() > 1 {
                COST_OF_OSCILLATOR
            } else {
                0
            }
    }

    pub(super) fn period(&self) -> i64 {
        common_period(self.bodies.iter().map(|(_, body)| body.velocity().period())).unwrap_or(1)
            as i64
    }

    pub(super) fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        self.bodies
            .iter()
            .flat_map(move |(_, body)| body.cells_after(time))
    }

    /// A spacing at which no input meets what the one before has started.
    pub(super) fn wide_spacing(&self) -> i64 {
        ((self.duration + 4 * FAR) / self.period() + 1) * self.period()
    }

    /// The cells that are ever alive while it takes so many rounds of inputs, if it does as it should.
    fn run(
        &self,
        (spacing, rounds): (i64, i64),
        states: States,
        rule: Rule,
        budget: &Budget,
    ) -> Result<Option<CellSet>, StepError> {
        let (lags, start) = (
            (0..rounds * self.ships.0).map(|place| place * spacing),
            self.input.time - 4 * FAR / 2,
        );
        let inputs = lags
            .clone()
            .flat_map(|lag| self.input.delayed(lag).cells(start));
        let cells = CellSet::try_from_cells(self.cells(start).chain(inputs), budget)?;
        let end = self.input.time + (rounds * self.ships.0 - 1) * spacing + self.duration;
        let reached = advanced(
            Pattern::new(cells).with_rule(rule).with_states(states),
            (end - start) as u64,
            budget,
        )?;
        let senders = lags
            .skip(self.ships.1 as usize)
            .step_by(self.ships.0 as usize);
        let sent = senders.flat_map(|lag| {
            self.outputs
                .iter()
                .chain(&self.spares)
                .flat_map(move |it| it.delayed(lag).cells(end))
        });
        let is_right = reached.live().try_eq(
            &CellSet::try_from_cells(self.cells(end).chain(sent), budget)?,
            budget,
        )?;
        is_right.then(|| reached.try_occupied(budget)).transpose()
    }

    /// The cells that it needs, but for the lanes in and out.
    fn room(&self, rule: Rule, budget: &Budget) -> Result<Option<Vec<Cell>>, StepError> {
        let Some(envelope) = self.run((self.wide_spacing(), 1), States::History, rule, budget)?
        else {
            return Ok(None);
        };
        let lanes = || self.outputs.iter().chain(&self.spares).chain([&self.input]);
        let own = (0..self.period()).flat_map(|time| self.cells(time));
        Ok(Some(
            envelope
                .iter()
                .filter(|&cell| !lanes().any(|lane| lane.passes_over(cell)))
                .chain(own)
                .collect(),
        ))
    }
}

/// The first place from which the glider keeps clear of the ground for ever.
fn exit(glider: Glider, ground: &Ground) -> Glider {
    let middle = ground.bounds.map(Rect::centre).unwrap_or_default();
    let abreast = glider.flown((glider.along(middle) - glider.along(glider.at)) / 2);
    let is_clear = |&cells: &i64| {
        !ground.touches(
            Cell::default(),
            Flight::on_from(abreast.flown(cells)).slab_in_any_mirror(),
        )
    };
    let places = Vec::from_iter(-FAR..=FAR);
    abreast.flown(
        places[places
            .partition_point(|cells| !is_clear(cells))
            .min(places.len() - 1)],
    )
}

/// The last place up to which it does.
pub(super) fn entrance(glider: Glider, ground: &Ground, within: i64) -> Glider {
    let start = glider.flown(-within);
    let is_clear = |&length: &i64| {
        !ground.touches(
            Cell::default(),
            Flight {
                glider: start,
                length,
            }
            .slab(),
        )
    };
    start.flown(Vec::from_iter(0..=within).partition_point(is_clear) as i64 - 1)
}

impl Device {
    /// `None` if there is no place for an eater, or if it does not take a stream of this spacing.
    pub(super) fn new(
        plan: &Plan,
        eater: Option<&Device>,
        spacing: Option<i64>,
        rule: Rule,
        budget: &Budget,
    ) -> Result<Option<Self>, StepError> {
        let mut plan = plan.clone();
        let Some(mut room) = plan.room(rule, budget)? else {
            return Ok(None);
        };
        while let Some(spare) = plan.spares.pop() {
            let ground = Ground::around(&room);
            let Some(seat) =
                eater.and_then(|eater| seat_for(eater, exit(spare, &ground), &plan, &ground))
            else {
                return Ok(None);
            };
            let (input, from) = (
                seat.device.plan.input.placed(seat.placement),
                exit(spare, &ground),
            );
            room.extend(
                seat.device
                    .room
                    .iter()
                    .map(|&cell| seat.placement.apply(cell)),
            );
            room.extend((from.time - 8..input.time + 8).flat_map(|time| spare.cells(time)));
            plan.duration = plan
                .duration
                .max(input.time + seat.device.plan.duration - plan.input.time);
            plan.bodies.extend(seat.bodies());
        }
        let trial = match spacing {
            Some(spacing) if spacing < plan.wide_spacing() => {
                (spacing, plan.duration / spacing / plan.ships.0 + 3)
            }
            Some(spacing) if spacing % plan.period() != 0 => return Ok(None),
            _ => (plan.wide_spacing(), 1),
        };
        if plan.run(trial, States::Two, rule, budget)?.is_none() {
            return Ok(None);
        }
        let ground = Ground::around(&room);
        let input = entrance(plan.input, &ground, FAR);
        (plan.duration, plan.input) = (plan.duration + plan.input.time - input.time, input);
        plan.outputs
            .iter_mut()
            .for_each(|output| *output = exit(*output, &ground));
        Ok(Some(Self {
            plan,
            room,
            grounds: Default::default(),
        }))
    }

    /// Where it takes this glider.
    pub(super) fn seat(&self, glider: Glider, is_mirrored: bool) -> Seat<'_> {
        Seat {
            device: self,
            placement: self.plan.input.placement_onto(glider, is_mirrored),
        }
    }
}

/// The nearest place for an eater of a spare glider that leaves all the other lanes free.
fn seat_for<'a>(
    eater: &'a Device,
    spare: Glider,
    plan: &Plan,
    ground: &Ground,
) -> Option<Seat<'a>> {
    let way_in = Flight {
        glider: plan.input.flown(-FAR),
        length: FAR,
    };
    let ways_out = plan
        .outputs
        .iter()
        .chain(&plan.spares)
        .map(|&output| Flight::on_from(exit(output, ground).flown(-4)));
    let lanes = Vec::from_iter(ways_out.chain([way_in]));
    let mut seats = (-8..FAR / 4).flat_map(|cells| {
        [false, true].map(|is_mirrored| eater.seat(spare.flown(cells), is_mirrored))
    });
    seats.find(|seat| {
        !seat.meets(ground, Cell::default()) && !lanes.iter().any(|&lane| seat.blocks(lane))
    })
}

impl<'a> Seat<'a> {
    fn ground(self) -> &'a Ground {
        let (orientation, Device { room, grounds, .. }) =
            (self.placement.orientation(), self.device);
        grounds[orientation as usize].get_or_init(|| {
            Ground::around(&Vec::from_iter(
                room.iter().map(|&cell| orientation.apply(cell)),
            ))
        })
    }

    pub(super) fn input(self) -> Glider {
        self.device.plan.input.placed(self.placement)
    }

    pub(super) fn output(self, place: usize) -> Glider {
        self.device.plan.outputs[place].placed(self.placement)
    }

    /// Around the room that it needs.
    pub(super) fn bounds(self) -> Rect {
        let Cell { x, y } = self.placement.shift();
        self.ground()
            .bounds
            .and_then(|bounds| bounds.translated(x, y))
            .unwrap_or(Rect::PLANE)
    }

    pub(super) fn bodies(self) -> impl Iterator<Item = (String, Object)> {
        self.device
            .plan
            .bodies
            .iter()
            .map(move |(name, body)| (name.clone(), body.placed(self.placement)))
    }

    pub(super) fn blocks(self, flight: Flight) -> bool {
        self.ground().touches(self.placement.shift(), flight.slab())
    }

    pub(super) fn is_near(self, cell: Cell) -> bool {
        self.ground().is_near(self.placement.shift(), cell)
    }

    pub(super) fn meets(self, ground: &Ground, shift: Cell) -> bool {
        self.ground().meets(self.placement.shift(), ground, shift)
    }

    pub(super) fn overlaps(self, other: Seat) -> bool {
        self.meets(other.ground(), other.placement.shift())
    }
}

/// The cells of all the seats' bodies at a time.
pub(super) fn bodies_of(seats: &[Seat], time: i64, budget: &Budget) -> Result<CellSet, StepError> {
    let bodies = Vec::from_iter(seats.iter().flat_map(|seat| seat.bodies()));
    CellSet::try_from_cells(
        bodies.iter().flat_map(|(_, body)| body.cells_after(time)),
        budget,
    )
}

/// The names of all their bodies, each with its count, in the order in which they first come.
pub(super) fn names_of(seats: &[Seat]) -> Vec<(String, usize)> {
    let mut names = Vec::<(String, usize)>::new();
    for (name, _) in seats.iter().flat_map(|seat| &seat.device.plan.bodies) {
        match names.iter_mut().find(|(known, _)| known == name) {
            Some((_, count)) => *count += 1,
            None => names.push((name.clone(), 1)),
        }
    }
    names
}
