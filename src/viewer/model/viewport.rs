//! Where the camera looks, and how it gets there: by gliding, by fitting, or with a ship.

use std::sync::Arc;
use std::time::Duration;

use super::labels::ScriptedView;
use super::{Board, Context};
use crate::analysis::Tracker;
use crate::link::Sight;
use crate::render::Camera;
use crate::{Cell, Pattern, Rect};

/// Keeping fitted zooms in when the cells could be shown this many times as large.
const LOOSEST_FIT: f64 = 2.5;
/// Fitting shows a whole grid with sides up to this long, or up to four times the cells'.
const GRID_ALWAYS_SHOWN: u64 = 300;
/// A glide covers 63% of what is left in each `GLIDE_EASE`, and ends after `GLIDE_TIME`.
const GLIDE_EASE: Duration = Duration::from_millis(40);
const GLIDE_TIME: Duration = Duration::from_millis(260);
/// In points per cell: the closest that fitting zooms, and the zoom of an empty board.
const CLOSEST_FIT: f64 = 20.0;
const DRAWING_SCALE: f64 = 16.0;
/// In points per cell: the least at which a single object is shown.
const VISITING_SCALE: f64 = 4.0;
/// The part of the board's shorter side that fitting leaves clear on each side.
const FIT_MARGIN: f64 = 0.09;
/// The part of the board's shorter side that an arrow key pans by.
const ARROW_PAN: f64 = 0.08;

/// Positions and distances are in the board's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// The window has changed: the board's width and height, and the pixels in a point.
    Resize(u32, u32, f64),
    /// A panel has come or gone: the board's corner in the window, and its size. The picture stays
    /// where it is on the screen.
    Crop((i32, i32), (u32, u32)),
    /// Moves the picture at once, as a hand does.
    Drag(f64, f64),
    /// Looks so many notches further right and down.
    Pan(f64, f64),
    /// Zooms about a position, or else the middle.
    Zoom(f64, Option<(f64, f64)>),
    /// Zooms to this many points per cell.
    SetScale(f64),
    /// Ends any glide at once and keeps the view there, for the user is about to work in it.
    Settle,
    Fit,
    FitSelection,
    Show(Rect),
    CentreOn(Cell),
    ToggleAutoFit,
    ToggleGridLines,
}

struct Ride {
    ship: Arc<Tracker>,
    /// The ship's displacement that the camera has been moved for.
    displacement: ((i64, i64), (f64, f64)),
}

pub struct Viewport {
    camera: Camera,
    /// Where the camera is gliding to, and for how much longer.
    glide: Option<(Camera, Duration)>,
    pixels_per_point: f64,
    corner: (i32, i32),
    /// What was last framed. Until the user takes over, it is framed again if the board's size
    /// changes, as it does when a window manager places a new window.
    framed: Option<Option<Rect>>,
    /// What the pattern asked for when it was opened, which goes with that first framing.
    scripted: ScriptedView,
    auto_fit: bool,
    ride: Option<Ride>,
    grid_lines: bool,
}

impl Viewport {
    /// A view of the pattern, of the same size and with the same grid lines as another.
    pub fn new(pattern: &Pattern, like: Option<&Self>) -> Self {
        let mut viewport = Self {
            camera: like.map_or(Camera::new(800, 600), |other| other.camera),
            glide: None,
            pixels_per_point: like.map_or(1.0, |other| other.pixels_per_point),
            corner: like.map_or((0, 0), |other| other.corner),
            framed: None,
            scripted: ScriptedView::default(),
            auto_fit: false,
            ride: None,
            grid_lines: like.is_none_or(|other| other.grid_lines),
        };
        viewport.show_opened(pattern);
        viewport
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The zoom in points per cell, which is what the user calls pixels.
    pub fn zoom(&self) -> f64 {
        self.camera.scale() / self.pixels_per_point
    }

    pub fn pixels_per_point(&self) -> f64 {
        self.pixels_per_point
    }

    /// The board's top-left corner in the window.
    pub fn corner(&self) -> (i32, i32) {
        self.corner
    }

    pub fn auto_fits(&self) -> bool {
        self.auto_fit
    }

    pub fn shows_grid_lines(&self) -> bool {
        self.grid_lines
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn is_riding(&self) -> bool {
        self.ride.is_some()
    }

    pub fn is_riding_with(&self, ship: &Arc<Tracker>) -> bool {
        (self.ride.as_ref()).is_some_and(|ride| Arc::ptr_eq(&ride.ship, ship))
    }

    pub fn apply(&mut self, command: View, board: &Board) {
        let pattern = board.pattern();
        match command {
            View::Resize(width, height, pixels_per_point) => {
                self.pixels_per_point = pixels_per_point;
                self.change_both(|camera| camera.resize(width, height));
                self.frame_again();
            }
            View::Crop(corner, size) => self.crop(corner, size),
            View::Drag(dx, dy) => {
                self.take_over();
                self.change_both(|camera| camera.pan(dx, dy));
            }
            View::Pan(right, down) => {
                let notch = (self.shorter_side() * ARROW_PAN).round();
                self.steer(|camera| camera.pan(-right * notch, -down * notch));
            }
            View::Zoom(factor, Some((x, y))) if self.ride.is_none() => {
                self.steer(|camera| camera.zoom_at(x, y, factor));
            }
            View::Zoom(factor, _) => self.zoom_to(self.destination().scale() * factor),
            View::SetScale(points) => self.zoom_to((points * self.pixels_per_point).round()),
            View::Settle => {
                self.settle();
                self.framed = None;
            }
            View::Fit => self.frame(whole_scene(pattern)),
            View::FitSelection => self.frame(board.shown_selection().or(whole_scene(pattern))),
            View::Show(area) => self.frame(Some(area)),
            View::CentreOn(cell) => self.steer(|camera| camera.centre_on(cell)),
            View::ToggleAutoFit if self.auto_fit => self.auto_fit = false,
            View::ToggleAutoFit => {
                self.frame(pattern.cells().bounds());
                self.auto_fit = true;
            }
            View::ToggleGridLines => self.grid_lines ^= true,
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        let Some((destination, left)) = self.glide else {
            return;
        };
        let part = 1.0 - (-elapsed.div_duration_f64(GLIDE_EASE)).exp();
        self.camera = self.camera.towards(&destination, part);
        match left.checked_sub(elapsed) {
            Some(left) => self.glide = Some((destination, left)),
            None => self.settle(),
        }
    }

    /// Moves only when the cells leave the view or are lost in it, so an oscillator does not
    /// shake the picture.
    pub fn keep_fitted(&mut self, pattern: &Pattern) {
        let Some(bounds) = pattern.cells().bounds().filter(|_| self.auto_fit) else {
            return;
        };
        let (present, fitted) = (self.destination(), self.framing(Some(bounds)));
        let is_loose = fitted.scale() > present.scale() * LOOSEST_FIT;
        if fitted != present && (is_loose || !present.visible().encloses(bounds)) {
            self.glide = Some((fitted, GLIDE_TIME));
            self.framed = self.framed.map(|_| Some(bounds));
        }
    }

    pub fn frame(&mut self, area: Option<Rect>) {
        let framing = self.framing(area);
        self.steer(|camera| *camera = framing);
        (self.framed, self.scripted) = (Some(area), ScriptedView::default());
    }

    /// Shows a pattern that has just been opened: as its script says, or else whole.
    pub fn show_opened(&mut self, pattern: &Pattern) {
        self.show_whole(pattern);
        self.scripted = ScriptedView::of(pattern, whole_scene(pattern));
        self.follow_script();
    }

    pub fn sight(&self) -> Sight {
        Sight {
            centre: Some(self.camera.centre()),
            zoom: Some(self.zoom()),
        }
    }

    /// Shows what a link says, in place of what `show_opened` has.
    pub fn show_sight(&mut self, Sight { centre, zoom }: Sight) {
        self.scripted = ScriptedView {
            zoom: zoom.or(centre.map(|_| self.zoom())),
            ..ScriptedView::default()
        };
        if let Some(cell) = centre {
            self.framed = Some(Some(Rect::from_corners(cell, cell)));
        }
        self.auto_fit = false;
        self.frame_again();
    }

    fn crop(&mut self, corner: (i32, i32), (width, height): (u32, u32)) {
        let middle = |(left, top): (i32, i32), (width, height): (u32, u32)| {
            (
                f64::from(left) + f64::from(width) / 2.0,
                f64::from(top) + f64::from(height) / 2.0,
            )
        };
        let old = middle(self.corner, self.camera.size());
        let new = middle(corner, (width, height));
        self.corner = corner;
        self.change_both(|camera| camera.resize(width, height));
        // A ship that is ridden stays in the middle.
        if self.ride.is_none() {
            self.change_both(|camera| camera.pan(old.0 - new.0, old.1 - new.1));
        }
        self.frame_again();
    }

    /// Whether all of the area is on show, or about to be.
    pub fn shows(&self, area: Rect) -> bool {
        self.destination().visible().encloses(area)
    }

    /// Brings the area to the middle, along each axis on which it lacks room, and zooms only if it must.
    pub fn bring_into_sight(&mut self, area: Rect) {
        let (camera, margin) = (self.destination(), self.shorter_side() * FIT_MARGIN);
        let ([left, top, right, bottom], (width, height)) = (camera.pixels_of(area), camera.size());
        let shift = |start: f64, end: f64, length: u32| {
            let (least, most) = (margin - start, f64::from(length) - margin - end);
            let has_room = (least..=most).contains(&0.0);
            (least <= most).then(|| {
                if has_room {
                    0.0
                } else {
                    least.midpoint(most).round()
                }
            })
        };
        match shift(left, right, width).zip(shift(top, bottom, height)) {
            Some((dx, dy)) => self.steer(|camera| camera.pan(dx, dy)),
            None => self.frame(Some(area)),
        }
    }

    fn frame_again(&mut self) {
        if let Some(area) = self.framed {
            (self.camera, self.glide) = (self.framing(area), None);
            self.follow_script();
        }
    }

    fn follow_script(&mut self) {
        let (camera, ScriptedView { zoom, offset }) = (&mut self.camera, self.scripted);
        if let Some(zoom) = zoom {
            camera.set_scale(zoom * self.pixels_per_point);
        }
        camera.pan(-offset.0 * camera.scale(), -offset.1 * camera.scale());
    }

    /// Frames a pattern at once.
    pub fn show_whole(&mut self, pattern: &Pattern) {
        let auto_fit = self.auto_fit;
        self.frame(whole_scene(pattern));
        self.settle();
        self.auto_fit = auto_fit;
    }

    /// Centres an object, and zooms only if it would be too small or too large to see.
    pub fn close_in_on(&mut self, area: Rect) {
        let closest = self.framing(Some(area.grown(2))).scale();
        let least = (VISITING_SCALE * self.pixels_per_point).round();
        self.steer(|camera| {
            camera.centre_on_area(area);
            camera.set_scale(camera.scale().max(least).min(closest));
        });
    }

    /// Centres the ship, and keeps it there.
    pub fn ride(&mut self, ship: Arc<Tracker>, scene: &Pattern) {
        if let Some(area) = ship.area_in(scene)
            && let Some(displacement) = ship.displacement(scene.generation())
        {
            self.steer(|camera| camera.centre_on_area(area));
            self.ride = Some(Ride { ship, displacement });
        }
    }

    pub fn stop_riding(&mut self) {
        self.ride = None;
    }

    /// Call when the scene has changed.
    pub fn keep_riding(&mut self, scene: &Pattern, cx: &mut Context) {
        let Some(Ride { ship, displacement }) = self.ride.take() else {
            return;
        };
        let (from, part) = displacement;
        let Some(displacement) = (ship.area_in(scene)).and(ship.displacement(scene.generation()))
        else {
            return cx.info("The ride is over: the ship is gone");
        };
        let ((x, y), (right, down)) = displacement;
        self.change_both(|camera| {
            camera.move_by(x.saturating_sub(from.0), y.saturating_sub(from.1));
            let scale = camera.scale();
            camera.pan((part.0 - right) * scale, (part.1 - down) * scale);
        });
        self.ride = Some(Ride { ship, displacement });
    }

    fn destination(&self) -> Camera {
        self.glide.map_or(self.camera, |(camera, _)| camera)
    }

    fn settle(&mut self) {
        (self.camera, self.glide) = (self.destination(), None);
    }

    /// Ends whatever moves the camera by itself.
    fn take_over(&mut self) {
        (self.auto_fit, self.framed, self.ride) = (false, None, None);
    }

    /// Changes the camera and its destination alike.
    fn change_both(&mut self, change: impl Fn(&mut Camera)) {
        change(&mut self.camera);
        if let Some((destination, _)) = &mut self.glide {
            change(destination);
        }
    }

    /// A move that the user chose, which ends any automatic one.
    fn steer(&mut self, change: impl FnOnce(&mut Camera)) {
        let mut destination = self.destination();
        change(&mut destination);
        self.take_over();
        self.glide = Some((destination, GLIDE_TIME));
    }

    /// Zooms about the middle, which does not end a ride.
    fn zoom_to(&mut self, scale: f64) {
        let ride = self.ride.take();
        self.steer(|camera| camera.set_scale(scale));
        self.ride = ride;
    }

    fn shorter_side(&self) -> f64 {
        let (width, height) = self.camera.size();
        width.min(height).into()
    }

    /// The camera that shows an area; with none, the origin at a size to draw at.
    fn framing(&self, area: Option<Rect>) -> Camera {
        let mut camera = self.camera;
        let Some(area) = area else {
            camera.centre_on((0, 0));
            camera.set_scale((DRAWING_SCALE * self.pixels_per_point).round());
            return camera;
        };
        camera.fit(area, self.shorter_side() * FIT_MARGIN);
        let scale = camera.scale().min(CLOSEST_FIT * self.pixels_per_point);
        // Whole pixels make every cell the same size.
        camera.set_scale(if scale >= 3.0 { scale.floor() } else { scale });
        camera
    }
}

/// The cells in any state, and the grid too if it is not much bigger.
fn whole_scene(pattern: &Pattern) -> Option<Rect> {
    let (grid, cells) = (pattern.topology(), pattern.map().bounds());
    let side = |area: Rect| area.width().max(area.height());
    let widest = GRID_ALWAYS_SHOWN.max(cells.map_or(0, side).saturating_mul(4));
    let is_finite = grid.width().is_some() && grid.height().is_some();
    match is_finite && side(grid.area()) <= widest {
        true => Some(grid.area()),
        false => cells,
    }
}
