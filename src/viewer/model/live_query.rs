//! A question whose answer is kept up to date, such as the census. It is asked again when it changes.

use std::time::Duration;

use super::{Basis, Board, Compute, Context, Purpose};

/// During a run, a question rests this many times as long as it worked, within these limits.
const REST_PER_WORK: u32 = 10;
const SHORTEST_REST: Duration = Duration::from_millis(200);
const LONGEST_REST: Duration = Duration::from_secs(3);
/// After a job is given up, so that a moving pointer does not start one in every frame.
const PAUSE: Duration = Duration::from_millis(40);

/// `Q` is a cheap stand-in for the question, which is compared instead of the cells.
pub struct LiveQuery<Q, A> {
    purpose: Purpose,
    /// The question of the latest job, and when that began.
    asked: Option<(Q, Duration)>,
    answered: Option<(Q, Result<A, String>)>,
    is_waiting: bool,
    is_hurried: bool,
    shortest_rest: Duration,
    resting_until: Duration,
    pausing_until: Duration,
}

impl<Q: PartialEq, A> LiveQuery<Q, A> {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            asked: None,
            answered: None,
            is_waiting: false,
            is_hurried: false,
            shortest_rest: SHORTEST_REST,
            resting_until: Duration::ZERO,
            pausing_until: Duration::ZERO,
        }
    }

    pub fn with_shortest_rest(self, shortest_rest: Duration) -> Self {
        Self {
            shortest_rest,
            ..self
        }
    }

    /// The latest answer, which may be to an earlier question.
    pub fn latest(&self) -> Option<&(Q, Result<A, String>)> {
        self.answered.as_ref()
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// The next time that it is asked, it neither rests nor pauses.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    /// Drops the job and the answer.
    pub fn forget(&mut self, cx: &mut Context) {
        cx.jobs.cancel(self.purpose);
        *self = Self::new(self.purpose).with_shortest_rest(self.shortest_rest);
    }

    /// Works towards an answer to `question`. A job for an earlier question goes on, and is
    /// followed by a rest, if that question `will_do` for now; otherwise it is given up.
    pub fn ask(
        &mut self,
        question: Q,
        will_do: impl Fn(&Q) -> bool,
        board: &Board,
        cx: &mut Context,
        task: impl FnOnce() -> Compute,
    ) {
        let is_hurried = std::mem::take(&mut self.is_hurried);
        let answered = self.answered.as_ref().map(|(old, _)| old);
        self.is_waiting = answered != Some(&question);
        if cx.jobs.has(self.purpose) {
            let is_of_use = |(old, _): &(Q, Duration)| *old == question || will_do(old);
            if !self.is_waiting || !self.asked.as_ref().is_some_and(is_of_use) {
                cx.jobs.cancel(self.purpose);
                self.pausing_until = cx.now + PAUSE;
            }
            if cx.jobs.has(self.purpose) || !is_hurried {
                return;
            }
        }
        let is_resting = cx.now < self.resting_until && answered.is_some_and(will_do);
        if self.is_waiting && (is_hurried || !is_resting && cx.now >= self.pausing_until) {
            cx.start_on(Basis::Document(board.document()), task());
            self.asked = Some((question, cx.now));
        }
    }

    pub fn hear(&mut self, answer: Result<A, String>, now: Duration) {
        if let Some((question, began)) = self.asked.take() {
            let rest = ((now - began) * REST_PER_WORK).clamp(self.shortest_rest, LONGEST_REST);
            (self.answered, self.resting_until) = (Some((question, answer)), now + rest);
        }
    }
}
