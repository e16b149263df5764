//! Asking about the scene: what a thing is, where the ships went, what a paste would do.
//!
//! None of it changes the universe or holds up a run. A question put once is an [`Errand`]; one
//! that stands, such as the census, is an `Inquiry` that is asked again as the scene changes.
//! An answer is therefore about a generation that may be gone, so it holds things that know where
//! they are at any generation, and they are checked against the scene before they are shown.

mod aim;
mod body;
mod card;
mod census;
mod escapees;
mod graph;
mod inquiry;
mod picking;

use std::time::Duration;

use crate::analysis::{Analyser, AnalysisError};
use crate::{Options, Progress, Rule};

use super::{Finish, Notice, State};
use crate::viewer::task::Task;
pub use aim::Horizon;
pub use body::{Body, Lane};
pub use card::Card;
pub use census::Row;
pub use escapees::Marker;
pub use graph::Scale;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Explore {
    /// Asks what the selection is, or else the whole pattern.
    Identify,
    CloseCard,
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
    TogglePreview,
    SetHorizon(Horizon),
    /// Previews twice or half as far ahead.
    Foresee(super::Direction),
}

struct Errand {
    task: Task<Result<Finish, AnalysisError>>,
    doing: &'static str,
    began: Duration,
}

#[derive(Default)]
pub(super) struct Explorer {
    /// The document and the rule that all of this is about.
    setting: Option<(u64, Rule)>,
    edition: u64,
    errand: Option<Errand>,
    card: Option<Card>,
    lookout: escapees::Lookout,
    census: census::Counter,
    graph: graph::Graph,
    aim: aim::Aim,
}

impl Explorer {
    pub(super) fn is_waiting(&self) -> bool {
        self.errand.is_some()
            || self.lookout.is_waiting()
            || self.census.is_waiting()
            || self.graph.is_waiting()
            || self.aim.is_waiting()
    }
}

/// What a thread needs in order to look into a scene.
#[derive(Clone)]
struct Tools {
    options: Options,
    progress: Progress,
}

impl Tools {
    /// Most of the machine is left to the run.
    fn new(options: Options, progress: &Progress) -> Self {
        Self {
            options: (options.with_threads(1)).with_memory_limit(options.memory_limit() / 4),
            progress: progress.clone(),
        }
    }

    fn analyser(&self) -> Analyser {
        (Analyser::new().with_options(self.options)).with_progress(&self.progress)
    }
}

impl State {
    /// What is being found out, and for how long it has been.
    pub fn errand(&self) -> Option<(&'static str, Duration)> {
        let errand = self.explorer.errand.as_ref()?;
        Some((errand.doing, self.now - errand.began))
    }

    pub(super) fn explore(&mut self, command: Explore) {
        match command {
            Explore::Identify => self.identify(),
            Explore::CloseCard => (self.explorer.card, self.explorer.errand) = (None, None),
            Explore::ToggleRide => self.toggle_ride(),
            Explore::ToggleMarkers => self.explorer.lookout.is_off ^= true,
            Explore::VisitMarker(place) => self.visit_marker(place),
            Explore::FitCore => self.fit_core(),
            Explore::ToggleCensus => self.explorer.census.is_open ^= true,
            Explore::VisitRow(row) => self.visit_row(row),
            Explore::ToggleGraph => self.explorer.graph.is_open ^= true,
            Explore::SetScale(scale) => self.explorer.graph.scale = scale,
            Explore::TogglePreview => self.toggle_preview(),
            Explore::SetHorizon(horizon) => self.explorer.aim.choose(horizon),
            Explore::Foresee(direction) => self.explorer.aim.foresee(direction),
        }
    }

    /// Takes in answers, and asks again whatever the latest change has put out of date.
    pub(super) fn keep_exploring(&mut self) {
        self.forget_the_outdated();
        if let Some(errand) = &mut self.explorer.errand
            && let Some(outcome) = errand.task.poll()
        {
            self.explorer.errand = None;
            match outcome {
                Ok(finish) => finish(self),
                Err(cause) => self.notify(Notice::warning(format!("No answer: {cause}"))),
            }
        }
        self.keep_riding();
        self.keep_lookout();
        self.keep_counting();
        self.keep_plotting();
        self.keep_aiming();
    }

    fn forget_the_outdated(&mut self) {
        let (setting, edition) = ((self.document_id(), self.pattern().rule()), self.edition());
        if self.explorer.setting.replace(setting) != Some(setting) {
            self.explore(Explore::CloseCard);
            self.explorer.census.forget();
        }
        // An edit may change the fate of the whole, but a body can tell whether it was hit.
        if std::mem::replace(&mut self.explorer.edition, edition) != edition {
            self.explorer.card.take_if(|card| card.body.is_none());
            self.explorer.errand = None;
        }
    }

    /// Does `work` on another thread in place of any other errand, and then what it returns.
    fn send_errand<F: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&Tools) -> Result<F, AnalysisError> + Send + 'static,
    ) {
        let (options, began) = (self.options, self.now);
        let task = Task::spawn(move |progress| {
            Ok(Box::new(work(&Tools::new(options, progress))?) as Finish)
        });
        self.explorer.errand = Some(Errand { task, doing, began });
    }
}
