//! Finding the copies of the selection, going through them, and replacing them.

use std::time::Duration;

use super::paste::Paster;
use crate::viewer::model::live_query::LiveQuery;
use crate::viewer::model::{
    Basis, Board, Compute, Context, Direction, Matches, Purpose, Replacing, Viewport, Wanted,
};
use crate::{Pattern, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Find {
    /// Looks for the selection, or else for the floating paste.
    Start,
    Step(Direction),
    /// These two put the floating paste in the place of copies, as it lies on the nearest of them. With
    /// no paste they use the last one again.
    Replace,
    ReplaceAll,
    Close,
}

pub struct Finder {
    wanted: Option<Wanted>,
    /// Changes whenever the part does.
    number: u64,
    matches: LiveQuery<(Basis, u64), Matches>,
    current: Option<Rect>,
    /// A step that waits for the matches.
    step: Option<Direction>,
}

impl Default for Finder {
    fn default() -> Self {
        Self {
            wanted: None,
            number: 0,
            matches: LiveQuery::new(Purpose::Find),
            current: None,
            step: None,
        }
    }
}

impl Finder {
    pub fn is_open(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.matches.is_waiting()
    }

    pub fn has_replacement(&self) -> bool {
        self.wanted
            .as_ref()
            .is_some_and(|wanted| wanted.other.is_some())
    }

    /// Those on the board as it is now, once they are known.
    pub fn matches(&self, board: &Board) -> Option<&Result<Matches, String>> {
        let (question, matches) = self.matches.latest()?;
        (*question == (board.revision(), self.number)).then_some(matches)
    }

    /// The copy that was last gone to, and its place among those that are listed.
    pub fn current(&self, board: &Board) -> Option<(usize, Rect)> {
        let (places, area) = (&self.matches(board)?.as_ref().ok()?.places, self.current?);
        let first = places.partition_point(|place| order(place.bounds) < order(area));
        (order(places.get(first)?.bounds) == order(area)).then_some((first, area))
    }

    pub fn apply(
        &mut self,
        command: Find,
        board: &mut Board,
        paster: &mut Paster,
        cx: &mut Context,
    ) {
        match (command, self.wanted.clone()) {
            (Find::Start, _) => {
                let paste = paster.placed().and_then(|cells| {
                    Some((cells.bounds()?.into(), Pattern::default().with_map(cells)))
                });
                let Some((selection, source)) = board
                    .chosen()
                    .map(|it| (it, board.pattern().clone()))
                    .or(paste)
                else {
                    return cx.info("Select what to look for first: press F4 and click it");
                };
                (self.current, self.step) = (Some(selection.area), None);
                self.want(Wanted {
                    source: (source, selection),
                    other: None,
                });
                board.select(None);
            }
            (Find::Close, _) => (self.wanted, self.step) = (None, None),
            (_, None) => cx.info("Select something, and choose Select > Find its copies"),
            (Find::Step(direction), _) => self.step = Some(direction),
            (_, Some(wanted)) if wanted.other.is_none() && !paster.is_floating() => {
                cx.info("Paste or stamp the new pattern first, and hold it where it goes on one of the copies");
            }
            (Find::Replace | Find::ReplaceAll, Some(wanted)) => {
                let (before, is_for_all) = (board.snapshot().clone(), command == Find::ReplaceAll);
                let replacing = Replacing {
                    before,
                    wanted,
                    paste: paster.placed(),
                    current: self.current,
                    is_for_all,
                };
                cx.start_on(board.revision(), Compute::Replace(Box::new(replacing)));
            }
        }
    }

    fn want(&mut self, wanted: Wanted) {
        self.wanted = Some(wanted);
        self.number += 1;
    }

    pub fn hear(&mut self, matches: Result<Matches, String>, now: Duration) {
        self.matches.hear(matches, now);
    }

    /// After one copy has been replaced, it goes on to the next.
    pub fn hear_replaced(&mut self, wanted: Wanted, example: Option<Rect>) {
        if self.is_open() {
            self.want(wanted);
            (self.current, self.step) = (example, example.map(|_| Direction::Forwards));
        }
    }

    /// A run is not searched until it pauses.
    pub fn keep_up(
        &mut self,
        board: &Board,
        view: &mut Viewport,
        is_running: bool,
        cx: &mut Context,
    ) {
        let Some(wanted) = self.wanted.as_ref().filter(|_| !is_running) else {
            return self.matches.forget(cx);
        };
        let task = || Compute::Find(board.pattern().clone(), wanted.clone());
        self.matches
            .ask((board.revision(), self.number), |_| false, board, cx, task);
        let (Some(Ok(matches)), Some(direction)) = (self.matches(board), self.step) else {
            return;
        };
        let (here, mut areas) = (
            self.current.map(order),
            matches.places.iter().map(|place| place.bounds),
        );
        let next = match direction {
            Direction::Forwards => areas
                .clone()
                .find(|&area| Some(order(area)) > here)
                .or(areas.next()),
            Direction::Backwards => areas
                .clone()
                .rfind(|&area| Some(order(area)) < here)
                .or(areas.next_back()),
        };
        (self.current, self.step) = (next, None);
        if let Some(area) = next.filter(|&area| !view.shows(area) || view.zoom() < 1.0) {
            view.close_in_on(area);
        }
    }
}

fn order(area: Rect) -> (i64, i64) {
    (area.top(), area.left())
}
