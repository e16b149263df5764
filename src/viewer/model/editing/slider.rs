//! What a picked part does where it lies, and the lane that it keeps to when it is dragged.

use std::time::Duration;

use crate::Cell;
use crate::construct::Fit;
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{Basis, Board, Compute, Context, Movement, Purpose, Selection};

/// A drag that strays further than this from the lane leaves it.
const REACH: f64 = 10.0;

pub struct Slider {
    fit: LiveQuery<(Basis, Selection), Option<Fit>>,
}

impl Default for Slider {
    fn default() -> Self {
        Self {
            fit: LiveQuery::new(Purpose::Slide),
        }
    }
}

/// The way along which a part may slide.
#[derive(Clone, Copy)]
pub struct Rail {
    /// The cells that its ships move, in so many generations.
    step: Cell,
    period: i64,
    is_still: bool,
}

impl Slider {
    pub fn is_waiting(&self) -> bool {
        self.fit.is_waiting()
    }

    /// The use of the picked part where it shows, if it has one.
    pub fn fit(&self) -> Option<&Fit> {
        self.fit
            .latest()
            .filter(|_| !self.is_waiting())?
            .1
            .as_ref()
            .ok()?
            .as_ref()
    }

    pub fn rail(&self) -> Option<Rail> {
        let collision = &self.fit()?.collision;
        let velocity = collision.ship.velocity();
        let (step, is_still) = (
            Cell::new(velocity.dx(), velocity.dy()),
            collision.target.velocity().period() == 1,
        );
        Some(Rail {
            step,
            period: velocity.period() as i64,
            is_still,
        })
    }

    pub fn hear(&mut self, fit: Result<Option<Fit>, String>, now: Duration) {
        self.fit.hear(fit, now);
    }

    pub fn keep_up(&mut self, board: &Board, cx: &mut Context) {
        let Some((selection, picked)) = board
            .shown_choice()
            .and_then(|it| Some((it.clone(), it.picked?)))
        else {
            return self.fit.forget(cx);
        };
        let task = || {
            let scene = board.lifted().map_or(board.pattern().clone(), |lifted| {
                board
                    .pattern()
                    .clone()
                    .with_fitting_map(lifted.rest.clone())
            });
            Compute::FindUse(scene, picked.live.clone())
        };
        self.fit
            .ask((board.revision(), selection), |_| false, board, cx, task);
    }
}

impl Rail {
    /// The slide that is nearest to a drag, unless that has left the lane. An oscillator keeps in step with the ships.
    pub fn slide(self, (dx, dy): (i64, i64)) -> Option<Movement> {
        let ([x, y], [right, down]) = (
            [dx, dy].map(|it| it as f64),
            [self.step.x, self.step.y].map(|it| it as f64),
        );
        let steps = ((x * right + y * down) / (right * right + down * down)).round();
        let is_on_lane = (x - steps * right).hypot(y - steps * down) <= REACH && steps.abs() < 1e12;
        let (steps, period) = (steps as i64, if self.is_still { 0 } else { self.period });
        is_on_lane
            .then(|| Movement::Slide(steps * self.step.x, steps * self.step.y, -steps * period))
    }
}
