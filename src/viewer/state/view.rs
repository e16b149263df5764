//! Where the camera looks, and how it gets there.

use std::time::Duration;

use crate::render::Camera;
use crate::{Cell, Rect};

use super::State;
use super::ride::Ride;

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
    Resize {
        width: u32,
        height: u32,
        pixels_per_point: f64,
    },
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
    Frame(Rect),
    CentreOn(Cell),
    ToggleAutoFit,
    ToggleGridLines,
}

pub(super) struct Viewpoint {
    camera: Camera,
    /// Where the camera is gliding to, and when it will be there.
    glide: Option<(Camera, Duration)>,
    pixels_per_point: f64,
    /// What was last framed. Until the user takes over, it is framed again if the board's size
    /// changes, as it does when a window manager places a new window.
    framed: Option<Option<Rect>>,
    auto_fit: bool,
    pub(super) ride: Option<Ride>,
    grid_lines: bool,
}

impl Viewpoint {
    pub(super) fn new() -> Self {
        Self {
            camera: Camera::new(800, 600),
            glide: None,
            pixels_per_point: 1.0,
            framed: None,
            auto_fit: false,
            ride: None,
            grid_lines: true,
        }
    }

    pub(super) fn is_gliding(&self) -> bool {
        self.glide.is_some()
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
    pub(super) fn change_both(&mut self, change: impl Fn(&mut Camera)) {
        change(&mut self.camera);
        if let Some((destination, _)) = &mut self.glide {
            change(destination);
        }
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

impl State {
    pub fn camera(&self) -> &Camera {
        &self.viewpoint.camera
    }

    /// The zoom in points per cell, which is what the user calls pixels.
    pub fn zoom(&self) -> f64 {
        self.camera().scale() / self.pixels_per_point()
    }

    pub fn pixels_per_point(&self) -> f64 {
        self.viewpoint.pixels_per_point
    }

    pub fn auto_fits(&self) -> bool {
        self.viewpoint.auto_fit
    }

    pub fn shows_grid_lines(&self) -> bool {
        self.viewpoint.grid_lines
    }

    pub(super) fn look(&mut self, command: View) {
        let view = &mut self.viewpoint;
        match command {
            View::Resize {
                width,
                height,
                pixels_per_point,
            } => {
                view.pixels_per_point = pixels_per_point;
                view.change_both(|camera| camera.resize(width, height));
                if let Some(area) = view.framed {
                    (view.camera, view.glide) = (view.framing(area), None);
                }
            }
            View::Drag(dx, dy) => {
                view.take_over();
                view.change_both(|camera| camera.pan(dx, dy));
            }
            View::Pan(right, down) => {
                let notch = (view.shorter_side() * ARROW_PAN).round();
                self.steer(|camera| camera.pan(-right * notch, -down * notch));
            }
            View::Zoom(factor, Some((x, y))) if view.ride.is_none() => {
                self.steer(|camera| camera.zoom_at(x, y, factor));
            }
            View::Zoom(factor, _) => {
                let scale = view.destination().scale() * factor;
                self.zoom_to(scale);
            }
            View::SetScale(points) => {
                let scale = (points * view.pixels_per_point).round();
                self.zoom_to(scale);
            }
            View::Settle => {
                view.settle();
                view.framed = None;
            }
            View::Fit => self.frame(self.whole_scene()),
            View::FitSelection => self.frame(self.selection().or(self.whole_scene())),
            View::Frame(area) => self.frame(Some(area)),
            View::CentreOn(cell) => self.steer(|camera| camera.centre_on(cell)),
            View::ToggleAutoFit if view.auto_fit => view.auto_fit = false,
            View::ToggleAutoFit => {
                self.frame(self.pattern().cells().bounds());
                self.viewpoint.auto_fit = true;
            }
            View::ToggleGridLines => view.grid_lines ^= true,
        }
    }

    /// A move that the user chose, which ends any automatic one.
    pub(super) fn steer(&mut self, change: impl FnOnce(&mut Camera)) {
        let mut destination = self.viewpoint.destination();
        change(&mut destination);
        self.viewpoint.take_over();
        self.glide_to(destination);
    }

    /// Zooms about the middle, which does not end a ride.
    fn zoom_to(&mut self, scale: f64) {
        let ride = self.viewpoint.ride.take();
        self.steer(|camera| camera.set_scale(scale));
        self.viewpoint.ride = ride;
    }

    /// Centres an object, and zooms only if it would be too small or too large to see.
    pub(super) fn close_in_on(&mut self, area: Rect) {
        let closest = self.viewpoint.framing(Some(area.grown(2))).scale();
        let least = (VISITING_SCALE * self.pixels_per_point()).round();
        self.steer(|camera| {
            camera.centre_on_area(area);
            camera.set_scale(camera.scale().max(least).min(closest));
        });
    }

    fn glide_to(&mut self, destination: Camera) {
        self.viewpoint.glide = Some((destination, self.now + GLIDE_TIME));
    }

    pub(super) fn frame(&mut self, area: Option<Rect>) {
        let framing = self.viewpoint.framing(area);
        self.steer(|camera| *camera = framing);
        self.viewpoint.framed = Some(area);
    }

    /// The live cells, and the grid too if it is not much bigger.
    fn whole_scene(&self) -> Option<Rect> {
        const ALWAYS_SHOWN: u64 = 300;
        let (grid, cells) = (self.pattern().topology(), self.pattern().cells().bounds());
        let side = |area: Rect| area.width().max(area.height());
        let widest = ALWAYS_SHOWN.max(cells.map_or(0, side).saturating_mul(4));
        let is_finite = grid.width().and(grid.height()).is_some();
        (Some(grid.area()).filter(|&area| is_finite && side(area) <= widest)).or(cells)
    }

    pub(super) fn frame_opened_pattern(&mut self) {
        let auto_fit = self.auto_fits();
        self.frame(self.whole_scene());
        self.viewpoint.settle();
        self.viewpoint.auto_fit = auto_fit;
    }

    pub(super) fn tick_view(&mut self, elapsed: Duration) {
        if let Some((destination, arrival)) = self.viewpoint.glide {
            let part = 1.0 - (-elapsed.div_duration_f64(GLIDE_EASE)).exp();
            self.viewpoint.camera = self.camera().towards(&destination, part);
            if self.now >= arrival {
                self.viewpoint.settle();
            }
        }
        if self.auto_fits() && self.gesture.is_none() {
            self.keep_fitted();
        }
    }

    /// Moves only when the cells leave the view or are lost in it, so an oscillator does not
    /// shake the picture.
    fn keep_fitted(&mut self) {
        let Some(bounds) = self.pattern().cells().bounds() else {
            return;
        };
        let present = self.viewpoint.destination();
        let fitted = self.viewpoint.framing(Some(bounds));
        let is_off = !present.visible().encloses(bounds) || fitted.scale() > present.scale() * 2.5;
        if is_off && fitted != present {
            self.glide_to(fitted);
        }
    }
}
