//! A question that is asked again whenever it changes.

use std::time::Duration;

use crate::Options;

use super::Tools;
use crate::viewer::task::Task;

/// During a run, an inquiry rests this many times as long as it worked, within these limits.
const REST_PER_WORK: u32 = 4;
const SHORTEST_REST: Duration = Duration::from_millis(200);
const LONGEST_REST: Duration = Duration::from_secs(3);
/// After work is given up, so that a moving pointer does not start a thread in every frame.
const PAUSE: Duration = Duration::from_millis(40);

pub struct Inquiry<Q, A> {
    /// With the time at which it was asked.
    pending: Option<(Q, Task<A>, Duration)>,
    answered: Option<(Q, A)>,
    is_current: bool,
    resting_until: Duration,
    pausing_until: Duration,
}

impl<Q, A> Default for Inquiry<Q, A> {
    fn default() -> Self {
        Self {
            pending: None,
            answered: None,
            is_current: true,
            resting_until: Duration::ZERO,
            pausing_until: Duration::ZERO,
        }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Inquiry<Q, A> {
    /// The latest answer, which may be to an earlier question.
    pub fn latest(&self) -> Option<&(Q, A)> {
        self.answered.as_ref()
    }

    pub fn is_waiting(&self) -> bool {
        !self.is_current
    }

    /// Drops the work and the answer.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Works towards an answer to `question`. Work on an earlier question goes on, and is followed
    /// by a rest, if that one `will_do` for now; otherwise it is given up.
    pub(super) fn ask(
        &mut self,
        question: Q,
        (now, options): (Duration, Options),
        will_do: impl Fn(&Q, &Q) -> bool,
        answer: fn(&Q, &Tools) -> A,
    ) {
        if let Some((asked, mut task, began)) = self.pending.take() {
            if let Some(answer) = task.poll() {
                let rest = ((now - began) * REST_PER_WORK).clamp(SHORTEST_REST, LONGEST_REST);
                (self.answered, self.resting_until) = (Some((asked, answer)), now + rest);
            } else if asked == question || will_do(&asked, &question) {
                self.pending = Some((asked, task, began));
            } else {
                self.pausing_until = now + PAUSE;
            }
        }
        let answered = self.answered.as_ref().map(|(asked, _)| asked);
        self.is_current = answered == Some(&question);
        let is_resting =
            now < self.resting_until && answered.is_some_and(|asked| will_do(asked, &question));
        if self.is_current {
            self.pending = None;
        } else if self.pending.is_none() && !is_resting && now >= self.pausing_until {
            let asked = question.clone();
            let task = Task::spawn(move |progress| answer(&asked, &Tools::new(options, progress)));
            self.pending = Some((question, task, now));
        }
    }
}

/// A value that is told from others by a number, since comparing cells may take long.
#[derive(Clone)]
pub struct Revised<T>(pub u64, pub T);

impl<T> PartialEq for Revised<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
