//! Asking about the scene: what a thing is, what there is, and where the ships went.
//!
//! None of it changes the board or holds up a run. An answer is therefore about a generation that
//! may be gone, so it holds things that know where they are at any generation, and they are
//! checked against the scene before they are shown.

mod census;
mod graph;
mod markers;
mod periods;

use std::sync::Arc;

use super::{Basis, Board, Card, Compute, Context, Finding, Purpose, Question, Viewport};
use crate::analysis::{Object, Statistics, Tracker};
use crate::construct::{Reactions, Strip};
use crate::{Cell, CellSet, Pattern, Rect, Rule};
use census::Census;
use graph::Graph;
pub use graph::Scale;
pub use markers::Marker;
use markers::Markers;
pub use periods::coloured;

/// How far from a live cell a click may be, in points and at least in cells.
const REACH: f64 = 14.0;
const LEAST_REACH: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Explore {
    /// Asks what is at or near this cell.
    Pick(Cell),
    /// Asks what the selection is, or else the whole pattern.
    Identify,
    CloseCard,
    /// Shows or hides the period of each cell of the oscillator on the card.
    TogglePeriods,
    /// Rides with what the card is about or else the nearest ship, or stops riding.
    ToggleRide,
    ToggleMarkers,
    /// Rides with the ship of this marker; the first is the nearest.
    VisitMarker(usize),
    FitCore,
    ToggleCensus,
    /// Goes to the next object of this row of the census.
    VisitRow(usize),
    ToggleGraph,
    SetScale(Scale),
}

#[derive(Default)]
pub struct Explorer {
    /// The card, and what must be on show for it to be true.
    card: Option<(Card, Basis)>,
    /// The document and the rule that all of this is about.
    subject: Option<(Basis, Rule)>,
    pub hides_periods: bool,
    pub markers: Markers,
    pub census: Census,
    pub graph: Graph,
}

impl Explorer {
    pub fn card(&self) -> Option<&Card> {
        self.card.as_ref().map(|(card, _)| card)
    }

    /// Where the card's subject is, if it is there in this scene.
    pub fn card_area(&self, scene: &Pattern) -> Option<Rect> {
        let card = self.card()?;
        match (&card.tracker, card.seen_at) {
            (Some(tracker), _) => tracker.area_in(scene),
            (None, Some((area, generation))) if generation == scene.generation() => Some(area),
            _ => None,
        }
    }

    /// The lanes of the card's subject, from where it is now.
    pub fn card_lanes(&self, scene: &Pattern) -> Option<Vec<Strip>> {
        let card = self.card_area(scene).and(self.card())?;
        let ((dx, dy), _) = card.tracker.as_ref()?.displacement(scene.generation())?;
        (card.lanes.iter().map(|lane| lane.translated(dx, dy))).collect()
    }

    /// The card's subject, if it is there and moves.
    pub fn card_ship(&self, scene: &Pattern) -> Option<&Arc<Tracker>> {
        self.card_area(scene).and(self.card())?.ship()
    }

    /// The cells of the card's oscillator by their periods, while it is there and they are wanted.
    pub fn periods(&self, scene: &Pattern) -> &[(u64, CellSet)] {
        let statistics = self.card().and_then(Card::statistics);
        let shown = statistics.filter(|_| !self.hides_periods && self.card_area(scene).is_some());
        shown.map_or(&[], Statistics::cells_by_period)
    }

    /// Whether anything on show could use the libraries' names.
    pub fn needs_names(&self) -> bool {
        self.card.is_some() || self.census.is_open || self.markers.has_nameless_ships()
    }

    pub fn hear_statistics(&mut self, statistics: Option<Statistics>) {
        if let Some((card, _)) = &mut self.card {
            card.hear_statistics(statistics);
        }
    }

    pub fn hear_reactions(&mut self, reactions: Reactions) {
        if let Some((card, _)) = &mut self.card {
            card.hear_reactions(reactions);
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.markers.is_waiting() || self.census.is_waiting()
    }

    pub fn apply(
        &mut self,
        command: Explore,
        hover: Option<Cell>,
        board: &Board,
        view: &mut Viewport,
        cx: &mut Context,
    ) {
        let (scene, camera) = (board.pattern(), *view.camera());
        let hover = hover.unwrap_or(camera.centre());
        let reach = ((REACH / view.zoom()) as u64).max(LEAST_REACH);
        match command {
            Explore::Pick(cell) => ask(Question::At(cell, reach), board, cx),
            Explore::Identify => ask(Question::Identify(board.chosen()), board, cx),
            Explore::CloseCard => self.close_card(cx),
            Explore::TogglePeriods => self.hides_periods ^= true,
            Explore::ToggleRide => match self.card_ship(scene) {
                Some(ship) if !view.is_riding_with(ship) => view.ride(ship.clone(), scene),
                _ if view.is_riding() => view.stop_riding(),
                _ => ask(Question::ShipAt(hover, reach), board, cx),
            },
            Explore::ToggleMarkers => self.markers.is_off ^= true,
            Explore::VisitMarker(place) => match self.markers.all(scene, &camera).get(place) {
                Some(marker) => self.visit(&marker.ship.clone(), board, view, cx),
                None => ask(Question::ShipBeyond(camera.visible()), board, cx),
            },
            Explore::FitCore => ask(Question::Core, board, cx),
            Explore::ToggleCensus => self.census.is_open ^= true,
            Explore::VisitRow(row) => match self.census.next_in_row(row, scene) {
                Some(object) => self.visit(&object, board, view, cx),
                None => cx.info("They are gone or disturbed by now"),
            },
            Explore::ToggleGraph => self.graph.is_open ^= true,
            Explore::SetScale(scale) => self.graph.scale = scale,
        }
    }

    pub fn hear(&mut self, finding: Finding, board: &Board, view: &mut Viewport, cx: &mut Context) {
        let (card, closes_in, rides) = match finding {
            Finding::Card(None) => return self.close_card(cx),
            Finding::Card(Some(card)) => (card, false, false),
            Finding::Ride(card) => (card, false, true),
            Finding::Visit(card) => (card, true, true),
            Finding::Frame(area) => return view.frame(area),
            Finding::Nothing(excuse) => return cx.info(excuse),
        };
        // An edit may change the fate of the whole, but a tracker can tell whether it was hit.
        let basis = match card.tracker {
            Some(_) => Basis::Document(board.document()),
            None => Basis::Edition(board.document(), board.edition()),
        };
        self.card = Some((card, basis));
        cx.jobs.cancel(Purpose::Statistics);
        cx.jobs.cancel(Purpose::Reactions);
        if closes_in && let Some(area) = self.card_area(board.pattern()) {
            view.close_in_on(area);
        }
        if rides && let Some(ship) = self.card_ship(board.pattern()) {
            view.ride(ship.clone(), board.pattern());
        }
    }

    /// Asks again whatever the latest change has put out of date.
    pub fn keep_up(&mut self, board: &Board, view: &Viewport, is_running: bool, cx: &mut Context) {
        let subject = (Basis::Document(board.document()), board.pattern().rule());
        if (self.subject.replace(subject)).is_some_and(|old| old != subject) {
            self.close_card(cx);
            self.census.forget(cx);
        }
        self.card.take_if(|(_, basis)| !board.shows(*basis));
        if let Some((card, basis)) = &mut self.card {
            card.look_for_a_name(&cx.names);
            if let Some((alone, velocity)) = card.unmeasured()
                && !cx.jobs.has(Purpose::Statistics)
            {
                cx.start_on(*basis, Compute::Measure(alone.clone(), *velocity));
            }
            if let Some((alone, velocity)) = card.untried()
                && !cx.jobs.has(Purpose::Reactions)
            {
                cx.start_on(*basis, Compute::FireGliders(alone.clone(), *velocity));
            }
        }
        self.markers.keep_up(board, view.camera().visible(), cx);
        self.census.keep_up(board, is_running, cx);
        self.graph.keep_up(board, cx);
    }

    pub fn close_card(&mut self, cx: &mut Context) {
        self.card = None;
        cx.jobs.cancel(Purpose::Question);
        cx.jobs.cancel(Purpose::Statistics);
        cx.jobs.cancel(Purpose::Reactions);
    }

    /// Goes to the object, and shows its card.
    pub fn visit(&mut self, object: &Object, board: &Board, view: &mut Viewport, cx: &mut Context) {
        self.close_card(cx);
        let card = Card::of_object(object, board.pattern());
        self.hear(Finding::Visit(card), board, view, cx);
    }
}

fn ask(question: Question, board: &Board, cx: &mut Context) {
    let basis = Basis::Edition(board.document(), board.edition());
    let task = Compute::Ask(board.pattern().clone(), question);
    cx.start_on(basis, task);
}
