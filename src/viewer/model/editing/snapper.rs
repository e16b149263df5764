//! Which of the places that work is taken by the floating paste.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::Object;
use crate::construct::{Held, Holding, Offer, Offers};
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{Basis, Board, Compute, Context, Purpose};
use crate::{Cell, Orientation, Rect};

/// The revision of the board, the number of the floating cells, whether they may snap, and the pointer.
type Question = (Basis, u64, bool, Cell);

pub struct Snapper {
    is_free: bool,
    offers: LiveQuery<Question, Offers>,
    /// The use that the user has asked for.
    choice: Option<(usize, Orientation)>,
    /// Whether the latest offers are for the board and the paste as they are, and near the pointer.
    is_current: bool,
}

impl Snapper {
    pub fn new() -> Self {
        Self {
            is_free: false,
            offers: LiveQuery::new(Purpose::Snap),
            choice: None,
            is_current: false,
        }
    }

    /// Whether the user has switched snapping off.
    pub fn is_free(&self) -> bool {
        self.is_free
    }

    pub fn is_waiting(&self) -> bool {
        self.offers.is_waiting()
    }

    /// The latest, which during a run are for an earlier generation.
    pub fn offers(&self) -> Option<&Offers> {
        self.offers.latest()?.1.as_ref().ok()
    }

    /// The offer that would be taken if the board stood still, and its place among them all.
    pub fn wanted(&self) -> Option<(usize, &Offer)> {
        let offers = self.offers().filter(|_| !self.is_free)?;
        let chosen = offers
            .all
            .iter()
            .position(|offer| Some(offer.key) == self.choice);
        let is_first_taken = offers.misfit.is_none()
            && offers.target.is_none()
            && !offers.all.first().is_some_and(Offer::needs_asking);
        let place = chosen.or(is_first_taken.then_some(0))?;
        Some((place, offers.all.get(place)?))
    }

    /// The offer that is taken.
    pub fn taken(&self) -> Option<&Offer> {
        Some(self.wanted().filter(|_| self.is_current)?.1)
    }

    /// Starts its search at once, for a click is waiting for that.
    pub(super) fn hurry(&mut self) {
        self.offers.hurry();
    }

    pub(super) fn toggle(&mut self) {
        self.is_free ^= true;
    }

    /// Takes the offer in this place, or lets go of it if it is a ship's and is taken already.
    pub(super) fn choose(&mut self, place: usize) {
        let key = self
            .offers()
            .and_then(|offers| Some(offers.all.get(place)?.key));
        self.choice = key.filter(|_| key != self.choice);
    }

    pub(super) fn choose_next(&mut self, cx: &mut Context) {
        let count = self.offers().map_or(0, |offers| offers.all.len());
        if count == 0 {
            return cx.info("Hold a part near a stream, or a glider near an object");
        }
        let next = self.wanted().map_or(0, |(place, _)| (place + 1) % count);
        self.choice = None;
        self.choose(next);
    }

    pub fn hear(&mut self, offers: Result<Offers, String>, now: Duration) {
        let kind = |offers: &Offers| offers.target.as_ref().map(Object::key);
        if self.offers().and_then(kind) != offers.as_ref().ok().and_then(kind) {
            self.choice = None;
        }
        self.offers.hear(offers, now);
    }

    pub(super) fn forget(&mut self, cx: &mut Context) {
        self.offers.forget(cx);
        (self.choice, self.is_current) = (None, false);
    }

    pub(super) fn keep_up(
        &mut self,
        (number, pointer, held): (u64, Cell, Option<&Arc<Held>>),
        board: &Board,
        is_running: bool,
        cx: &mut Context,
    ) {
        let held = held.filter(|_| !self.is_free);
        let question = (board.revision(), number, held.is_some(), pointer);
        let is_for_this_paste = |old: &Question| (old.1, old.2) == (question.1, question.2);
        if self
            .offers
            .latest()
            .is_some_and(|(old, _)| !is_for_this_paste(old))
        {
            self.forget(cx);
        }
        // A moving pointer must not keep it from ever learning its collisions.
        let is_learning =
            held.is_some_and(|held| held.part().has_much_to_learn()) && cx.jobs.has(Purpose::Snap);
        let will_do = |old: &Question| {
            is_for_this_paste(old) && (is_learning || is_running && old.3 == pointer)
        };
        let target = self.offers().and_then(|offers| {
            Some((
                *offers.target.as_ref()?.list().first()?,
                self.choice.is_some(),
            ))
        });
        let task = || {
            let (scene, held) = (board.pattern().clone(), held.cloned());
            Compute::Snap(Box::new(Holding {
                scene,
                pointer,
                held,
                target,
            }))
        };
        self.offers.ask(question, will_do, board, cx, task);

        // An aimed ship keeps its aim from any distance.
        let reach = held
            .filter(|_| target.is_none())
            .map_or(u64::MAX, |held| held.part().reach());
        let spot = |cell: Cell| Rect::from_corners(cell, cell);
        self.is_current = (self.offers.latest())
            .is_some_and(|(old, _)| old.0 == question.0 && spot(old.3).gap(spot(pointer)) <= reach);
    }
}
