//! Moving the camera with a ship.

use std::sync::Arc;

use super::explore::Body;
use super::{Notice, State};

pub(super) struct Ride {
    ship: Arc<Body>,
    /// The revision that the camera has been moved for, and the ship's displacement then.
    revision: u64,
    displacement: ((i64, i64), (f64, f64)),
}

impl State {
    pub fn is_riding(&self) -> bool {
        self.viewpoint.ride.is_some()
    }

    pub fn is_riding_with(&self, ship: &Arc<Body>) -> bool {
        (self.viewpoint.ride.iter()).any(|ride| Arc::ptr_eq(&ride.ship, ship))
    }

    /// Centres the ship, and keeps it there.
    pub(super) fn ride(&mut self, ship: Arc<Body>) {
        let Some((area, displacement)) =
            (ship.area_in(self.pattern())).zip(ship.displacement(self.generation()))
        else {
            return;
        };
        self.steer(|camera| camera.centre_on_area(area));
        self.viewpoint.ride = Some(Ride {
            ship,
            revision: self.revision,
            displacement,
        });
    }

    pub(super) fn stop_riding(&mut self) {
        self.viewpoint.ride = None;
    }

    pub(super) fn keep_riding(&mut self) {
        let is_behind = |ride: &mut Ride| ride.revision != self.revision;
        let Some(ride) = self.viewpoint.ride.take_if(is_behind) else {
            return;
        };
        let Some(displacement) =
            (ride.ship.area_in(self.pattern())).and(ride.ship.displacement(self.generation()))
        else {
            return self.notify(Notice::info("The ride is over: the ship is gone"));
        };
        let (((x, y), (right, down)), (from, part)) = (displacement, ride.displacement);
        self.viewpoint.change_both(|camera| {
            camera.move_by(x.saturating_sub(from.0), y.saturating_sub(from.1));
            let scale = camera.scale();
            camera.pan((part.0 - right) * scale, (part.1 - down) * scale);
        });
        self.viewpoint.ride = Some(Ride {
            revision: self.revision,
            displacement,
            ..ride
        });
    }
}
