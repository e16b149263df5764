//! Questions that the user puts once: what something is, and where the ships or the core are.

use super::card::Card;
use super::survey::is_too_large_to_search;
use super::tools::Tools;
use crate::analysis::{AnalysisError, Identity, Sighting, Velocity, among_walls};
use crate::viewer::model::Selection;
use crate::{Cell, Edges, Pattern, Rect, Topology};

/// The generations for which cells that do not repeat are followed.
const FATE_BUDGET: u64 = 10_000;

#[derive(Clone)]
pub enum Question {
    /// What is within so many cells of this one.
    At(Cell, u64),
    /// What the selection is, or else the whole pattern.
    Identify(Option<Selection>),
    /// Which ship is within so many cells of this one, or else the nearest.
    ShipAt(Cell, u64),
    /// Which ship is the nearest beyond this view.
    ShipBeyond(Rect),
    Core,
}

pub enum Finding {
    Card(Option<Card>),
    Ride(Card),
    /// Something to go to, and to ride with if it moves.
    Visit(Card),
    Frame(Option<Rect>),
    Nothing(&'static str),
}

impl Question {
    pub fn doing(&self) -> &'static str {
        match self {
            Self::At(..) => "Looking",
            Self::Identify(_) => "Identifying",
            Self::ShipAt(..) | Self::ShipBeyond(_) => "Looking for a ship",
            Self::Core => "Finding the core",
        }
    }

    pub fn answer(self, scene: &Pattern, tools: &Tools) -> Result<Finding, AnalysisError> {
        let ship_beyond = |view| -> Result<_, AnalysisError> {
            let ship = tools.analyser().ships_near(scene, view, 1)?.pop();
            Ok(ship.map(|ship| Card::of_object(&ship, scene)))
        };
        Ok(match self {
            Self::At(place, reach) => Finding::Card(card_at(scene, place, reach, tools)?),
            Self::Identify(selection) => identify(scene, selection, tools)?,
            Self::ShipAt(place, reach) => match card_at(scene, place, reach, tools)? {
                Some(card) if card.ship().is_some() => Finding::Ride(card),
                _ => match ship_beyond(Rect::from_corners(place, place))? {
                    Some(card) => Finding::Ride(card),
                    None => Finding::Nothing("No ship was found near here"),
                },
            },
            Self::ShipBeyond(view) => match ship_beyond(view)? {
                Some(card) => Finding::Visit(card),
                None if is_too_large_to_search(scene, view) => Finding::Nothing(
                    "No ship is near the view, and the pattern is too large to search it all",
                ),
                None => Finding::Nothing("No ship has left the view"),
            },
            Self::Core => Finding::Frame(tools.analyser().core_bounds(scene)?),
        })
    }
}

fn identify(
    scene: &Pattern,
    selection: Option<Selection>,
    tools: &Tools,
) -> Result<Finding, AnalysisError> {
    let cells = Selection::live_cells(selection.as_ref(), scene, &tools.budget)?;
    if cells.is_empty() {
        return Ok(Finding::Nothing("There are no live cells to identify"));
    }
    let part = among_walls(scene, cells);
    let identity = tools.analyser().identify(&part)?;
    let mut card = Card::of_pattern(&part, &identity, tools)?;
    if let (Identity::Transient(fate), None) = (&identity, selection) {
        card.end = Some((scene.generation(), fate.census().generation()));
        let staying = fate
            .census()
            .objects()
            .filter(|it| !it.velocity().is_moving());
        card.remains = staying.map(|object| object.bounds()).reduce(Rect::union);
    }
    Ok(Finding::Card(Some(card)))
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
    let alone = among_walls(scene, sighting.cells());
    Ok(Some(match sighting {
        Sighting::Object(object) => Card::of_object(&object, scene),
        Sighting::Emitter {
            emitter,
            is_confined,
            ..
        } => {
            let mut card = Card::of_emitter(&emitter, &alone, tools)?;
            if is_confined {
                card.confine(scene, tools)?;
            }
            card
        }
        _ => {
            let analyser = analyser.with_budget(FATE_BUDGET);
            // A ship within dead edges would otherwise be known only by its crash.
            let free = alone.clone().with_topology(Topology::UNBOUNDED);
            if matches!(sighting, Sighting::Group(_))
                && scene.topology().edges() == Some(Edges::Dead)
                && let ship @ Identity::Periodic(_) = analyser.identify(&free)?
                && ship.velocity().is_some_and(Velocity::is_moving)
            {
                return Ok(Some(Card::of_pattern(&alone, &ship, tools)?));
            }
            let identity = analyser.identify(&alone)?;
            let mut card = Card::of_pattern(&alone, &identity, tools)?;
            if card.tracker.is_none() {
                card.what = "Still changing";
                (card.remark).get_or_insert("That is if nothing else comes near.".into());
            }
            card
        }
    }))
}
