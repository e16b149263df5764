//! Keeps the second half of a double click off the board, if the first took away what it was on.
//!
//! People double-click menu items, buttons and pastes. The first click closes the menu or places
//! the paste, so the second would land on the cell beneath and toggle it.

use std::time::Duration;

use egui::Pos2;

/// The most that systems allow by default between the two presses, in time and in points.
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
const FURTHEST: f32 = 8.0;

/// When something happened. Events are seen only once a frame, so a slow frame widens this.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub earliest: Duration,
    pub latest: Duration,
}

#[derive(Default)]
pub struct DoubleClicks {
    /// The last press, if that was on something other than the board's cells.
    first: Option<(Pos2, Moment)>,
}

impl DoubleClicks {
    /// Notes a press that did not go to the cells. The place is in points.
    pub fn begin(&mut self, place: Pos2, when: Moment) {
        self.first = Some((place, when));
    }

    /// Whether this press on the board only goes on with such a click.
    pub fn goes_on(&mut self, place: Pos2, when: Moment) -> bool {
        let goes_on = self.first.take().is_some_and(|(first, then)| {
            first.distance(place) <= FURTHEST && when.earliest <= then.latest + LONGEST_PAUSE
        });
        if goes_on {
            self.begin(place, when);
        }
        goes_on
    }

    pub fn forget(&mut self) {
        self.first = None;
    }
}

#[test]
fn only_a_press_that_is_near_and_soon_goes_on_with_a_click() {
    let between = |earliest, latest| Moment {
        earliest: Duration::from_millis(earliest),
        latest: Duration::from_millis(latest),
    };
    for (x, when, goes_on) in [
        (2.0, between(1200, 1200), true),
        (2.0, between(1020, 2500), true),
        (2.0, between(1600, 1600), false),
        (20.0, between(1200, 1200), false),
    ] {
        let mut clicks = DoubleClicks::default();
        clicks.begin(Pos2::ZERO, between(1000, 1000));
        assert_eq!(clicks.goes_on(Pos2::new(x, 0.0), when), goes_on);
        assert_eq!(
            clicks.goes_on(Pos2::new(x, 0.0), when),
            goes_on,
            "a third press"
        );
    }
}
