//! A run of a universe as a looping GIF.

use std::io::Write;
use std::ops::Range;
use std::time::Duration;

use super::activity::active_cells;
use super::bands::bands;
use super::bitmap::MOST_FRAMES;
use super::gif::{GifWriter, Picture};
use super::past::Past;
use super::{Camera, History, Image, Painter, PictureError, Scene, Theme};
use crate::grid::{Progress, Rect, Reservation, StepError};
use crate::pattern::{CellSet, Pattern};
use crate::rule::States;
use crate::universe::Universe;

/// How to film a universe.
///
/// ```
/// use sparselife::render::{Animation, Camera};
/// use sparselife::{CellSet, Pattern, Progress, Universe};
///
/// let glider = CellSet::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let mut animation = Animation::new(Camera::new(96, 96), 4);
/// (animation.displacement, animation.period) = ((1, 1), 4);
///
/// let mut gif = Vec::new();
/// animation.write_gif(&mut Universe::new(&Pattern::new(glider)), &mut gif, &Progress::new())?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// The view of the first frame.
    pub camera: Camera,
    /// The number of frames; 0 counts as 1.
    pub frames: u32,
    /// The generations from one frame to the next.
    pub step: u64,
    /// How long each frame shows. GIF counts hundredths of a second, and players need two.
    pub frame_time: Duration,
    /// How many cells the camera moves right and down in each `period`.
    pub displacement: (i64, i64),
    /// The generations in which the camera moves by `displacement`.
    pub period: u64,
    /// The colours.
    pub theme: Theme,
    /// Whether large cells have lines between them.
    pub grid_lines: bool,
    /// Whether live cells are coloured by age.
    pub ages: bool,
    /// Whether dead cells leave trails.
    pub trails: bool,
    /// Whether live cells are coloured by whether the pattern is still active around them.
    pub activity: bool,
    /// Whether the frames are known to come round again. With ages, trails or an envelope, whole
    /// loops are then run before the first frame, so that it has the same past as the others.
    pub repeats: bool,
}

impl Animation {
    /// So many frames from a still camera, a generation and a tenth of a second apart.
    pub fn new(camera: Camera, frames: u32) -> Self {
        Self {
            camera,
            frames,
            step: 1,
            frame_time: Duration::from_millis(100),
            displacement: (0, 0),
            period: 1,
            theme: Theme::default(),
            grid_lines: true,
            ages: false,
            trails: false,
            activity: false,
            repeats: false,
        }
    }

    /// Films the universe from its present generation, and leaves it at the last frame.
    pub fn write_gif(
        &self,
        universe: &mut Universe,
        out: impl Write,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        let delay = ((self.frame_time.as_millis() + 5) / 10).clamp(2, u16::MAX.into());
        let mut gif = GifWriter::new(out, self.camera.size(), delay as u16, progress)?;
        let (mut past, mut previous) = (Past::default(), None);
        let frames = u64::from(self.frames.max(1));
        let has_past = self.ages || self.trails;
        let lead_in = if self.repeats
            && (has_past || matches!(universe.states(), States::History | States::Super))
        {
            (MOST_FRAMES as u64).next_multiple_of(frames)
        } else {
            0
        };
        for frame in 0..lead_in + frames {
            progress.yield_point()?;
            if frame > 0 {
                universe.step_with(self.step, progress)?;
            }
            if has_past && self.camera.scale() >= 1.0 {
                past.record(universe, self.area_remembered(frame), progress)?;
            }
            if frame < lead_in {
                continue;
            }
            let mut picture = Frame {
                animation: self,
                camera: self.camera_at(frame),
                pattern: universe.try_to_pattern(progress)?,
                active: self.active_cells(universe, frame, progress)?,
                history: past.history.clone(),
                memory: None,
                painter: Painter::new(),
                drawn: None,
            };
            gif.add(&mut picture, previous.take())?;
            if bands(self.camera.size()).count() == 1 {
                // Its pixels are all that the next frame needs.
                (picture.pattern, picture.active, picture.history) = Default::default();
            } else {
                let bytes =
                    picture.pattern.map().memory_use() + CellSet::memory_use(&picture.active);
                picture.memory = Some(universe.reserve(bytes, progress)?);
            }
            previous = Some(picture);
        }
        Ok(gif.finish()?)
    }

    fn active_cells(
        &self,
        universe: &Universe,
        frame: u64,
        progress: &Progress,
    ) -> Result<Option<CellSet>, StepError> {
        if !self.activity {
            return Ok(None);
        }
        let pattern = universe.try_to_pattern(progress)?;
        let view = self.camera_at(frame).visible();
        let (options, budget) = universe.resources();
        active_cells(&pattern, view, options, &budget.with_progress(progress)).map(Some)
    }

    fn camera_at(&self, frame: u64) -> Camera {
        let mut camera = self.camera;
        let generations = i128::from(frame) * i128::from(self.step);
        camera.travel(self.displacement, self.period, generations);
        camera
    }

    /// The part of a frame that is in view for as long as the frame is remembered.
    fn area_remembered(&self, frame: u64) -> Rect {
        let last = frame + MOST_FRAMES as u64;
        let view = |frame| self.camera_at(frame).visible();
        view(frame).union(view(last)).grown(1)
    }
}

/// All that it takes to draw one frame.
struct Frame<'a> {
    animation: &'a Animation,
    camera: Camera,
    pattern: Pattern,
    active: Option<CellSet>,
    history: History,
    /// Covers the cells while they wait to be compared with the next frame.
    memory: Option<Reservation>,
    painter: Painter,
    /// The rows that the painter holds.
    drawn: Option<Range<u32>>,
}

impl Picture for Frame<'_> {
    fn band(&mut self, rows: Range<u32>) -> &Image {
        if self.drawn.as_ref() == Some(&rows) {
            return self.painter.image();
        }
        let animation = self.animation;
        let mut scene = Scene::of_map(self.pattern.map(), self.pattern.states())
            .with_rule(self.pattern.rule())
            .with_topology(self.pattern.topology())
            .with_theme(animation.theme)
            .with_grid_lines(animation.grid_lines)
            .with_history(&self.history)
            .with_ages(animation.ages)
            .with_trails(animation.trails);
        scene.activity = self.active.as_ref();
        // Every tenth line would jump when a moving film starts again.
        scene.major_lines = animation.displacement == (0, 0);
        self.drawn = Some(rows.clone());
        self.painter.draw_rows(&scene, &self.camera, rows)
    }
}
