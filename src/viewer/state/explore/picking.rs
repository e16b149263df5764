//! Choosing what the card is about, and riding with it.

use std::sync::Arc;

use crate::analysis::{AnalysisError, Identity, Object, Sighting};
use crate::{Cell, Pattern, Rect};

use super::{Body, Card, Lane, Tools};
use crate::viewer::state::{Notice, State};

/// How far from a live cell a click may be, in points and at least in cells.
const REACH: f64 = 14.0;
const LEAST_REACH: u64 = 3;
/// The generations for which cells that do not repeat are followed.
const FATE_BUDGET: u64 = 10_000;

impl State {
    pub fn card(&self) -> Option<&Card> {
        self.explorer.card.as_ref()
    }

    /// Where the card's subject is, if it is there at the generation on show.
    pub fn card_area(&self) -> Option<Rect> {
        let card = self.card()?;
        let glimpse = card.glimpse.filter(|&(_, at)| at == self.generation());
        (card.body.as_ref()).map_or(glimpse.map(|(area, _)| area), |body| {
            body.area_in(self.pattern())
        })
    }

    /// The lanes of the card's subject, from where it is now.
    pub fn card_lanes(&self) -> Vec<Lane> {
        let lanes = || -> Option<Vec<Lane>> {
            let card = self.card_area().and(self.card())?;
            let ((dx, dy), _) = card.body.as_ref()?.displacement(self.generation())?;
            (card.lanes.iter().map(|lane| lane.translated(dx, dy))).collect()
        };
        lanes().unwrap_or_default()
    }

    /// The card's subject, if it is there and moves.
    pub fn card_ship(&self) -> Option<&Arc<Body>> {
        let body = self.card_area().and(self.card())?.body.as_ref();
        body.filter(|body| body.velocity.is_moving())
    }

    fn reach(&self) -> u64 {
        ((REACH / self.zoom()) as u64).max(LEAST_REACH)
    }

    pub(in crate::viewer::state) fn pick(&mut self, place: Cell) {
        let (scene, reach) = (self.pattern().clone(), self.reach());
        self.send_errand("Looking", move |tools| {
            let card = card_at(&scene, place, reach, tools)?;
            Ok(move |state: &mut Self| state.explorer.card = card)
        });
    }

    pub(super) fn identify(&mut self) {
        let (mut part, selection) = (self.pattern().clone(), self.selection());
        if let Some(area) = selection {
            part = part.clone().with_cells(part.cells().inside(area));
        }
        if part.cells().is_empty() {
            return self.notify(Notice::info("There are no live cells to identify"));
        }
        self.send_errand("Identifying", move |tools| {
            let identity = tools.analyser().identify(&part)?;
            let mut card = Card::of_pattern(&part, &identity, tools)?;
            if let (Identity::Transient(fate), None) = (&identity, selection) {
                card.end = Some(fate.census().generation());
            }
            Ok(move |state: &mut Self| state.explorer.card = Some(card))
        });
    }

    pub(super) fn toggle_ride(&mut self) {
        match self.card_ship().cloned() {
            Some(ship) if !self.is_riding_with(&ship) => self.ride(ship),
            _ if self.is_riding() => self.stop_riding(),
            _ => self.ride_with_the_nearest(),
        }
    }

    fn ride_with_the_nearest(&mut self) {
        let place = self.hover().unwrap_or(self.camera().centre());
        let (scene, reach) = (self.pattern().clone(), self.reach());
        self.send_errand("Looking for a ship", move |tools| {
            let moves = |card: &Card| card.body.iter().any(|body| body.velocity.is_moving());
            let mut card = card_at(&scene, place, reach, tools)?.filter(moves);
            if card.is_none() {
                let spot = Rect::from_corners(place, place);
                let ships = tools.analyser().ships_near(&scene, spot, 1)?;
                card = (ships.first()).map(|ship| Card::of_object(ship, scene.topology()));
            }
            Ok(move |state: &mut Self| {
                state.explorer.card = card;
                match state.card_ship().cloned() {
                    Some(ship) => state.ride(ship),
                    None => state.notify(Notice::info("No ship was found near here")),
                }
            })
        });
    }

    /// Shows an object and its card, and rides with it if it moves.
    pub(super) fn visit(&mut self, object: &Object) {
        let card = Card::of_object(object, self.pattern().topology());
        (self.explorer.card, self.explorer.errand) = (Some(card), None);
        if let Some(area) = self.card_area() {
            self.close_in_on(area);
        }
        if let Some(ship) = self.card_ship().cloned() {
            self.ride(ship);
        }
    }
}

/// The card for what is at or near a cell, if anything is.
fn card_at(
    scene: &Pattern,
    place: Cell,
    reach: u64,
    tools: &Tools,
) -> Result<Option<Card>, AnalysisError> {
    let analyser = tools.analyser();
    let mut sighting = analyser.object_at(scene, place, reach)?;
    if sighting.is_none() {
        // From afar, a pixel covers more than the analyser searches.
        let near = (scene.cells()).inside(Rect::from_corners(place, place).grown(reach));
        if let Some(cell) = near.iter().next() {
            sighting = analyser.object_at(scene, cell, 0)?;
        }
    }
    let Some(sighting) = sighting else {
        return Ok(None);
    };
    let alone = scene.clone().with_cells(sighting.cells());
    Ok(Some(match sighting {
        Sighting::Object(object) => Card::of_object(&object, scene.topology()),
        Sighting::Emitter { emitter, .. } => Card::of_emitter(&emitter, &alone, tools)?,
        _ => {
            let identity = analyser.with_budget(FATE_BUDGET).identify(&alone)?;
            let mut card = Card::of_pattern(&alone, &identity, tools)?;
            if card.body.is_none() {
                card.title = identity.name().unwrap_or("Still changing").into();
                (card.remark).get_or_insert("That is if nothing else comes near.".into());
            }
            card
        }
    }))
}
