//! A run of a universe as a looping GIF.

use std::io::Write;
use std::time::Duration;

use super::bitmap::MOST_FRAMES;
use super::gif::GifWriter;
use super::{Camera, History, Painter, PictureError, Scene, Theme};
use crate::grid::{Budget, Progress, Rect};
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
    /// Whether the frames are known to come round again. With ages or trails, whole loops are
    /// then run before the first frame, so that it has the same past as the others.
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
        let mut gif = GifWriter::new(out, self.camera.size(), delay as u16)?;
        let mut painter = Painter::new();
        let mut history = History::new();
        let frames = u64::from(self.frames.max(1));
        let has_past = self.ages || self.trails;
        let budget = Budget::unlimited().with_progress(progress);
        let lead_in = if self.repeats && has_past {
            (MOST_FRAMES as u64).next_multiple_of(frames)
        } else {
            0
        };
        for frame in 0..lead_in + frames {
            progress.check()?;
            if frame > 0 {
                universe.step_with(self.step, progress)?;
            }
            let cells = universe.try_cells(progress)?;
            if has_past && self.camera.scale() >= 1.0 {
                let seen = cells.try_inside(self.area_remembered(frame), &budget)?;
                history.record(universe.generation(), &seen);
            }
            if frame < lead_in {
                continue;
            }
            let mut scene = Scene::new(&cells)
                .with_topology(universe.topology())
                .with_theme(self.theme)
                .with_grid_lines(self.grid_lines)
                .with_history(&history)
                .with_ages(self.ages)
                .with_trails(self.trails);
            // Every tenth line would jump when a moving film starts again.
            scene.major_lines = self.displacement == (0, 0);
            let image = painter.draw(&scene, &self.camera_at(frame));
            progress.check()?;
            gif.add(image)?;
        }
        Ok(gif.finish()?)
    }

    fn camera_at(&self, frame: u64) -> Camera {
        let mut camera = self.camera;
        let generations = i128::from(frame) * i128::from(self.step);
        camera.travel(self.displacement, self.period, generations);
        camera
    }

    /// The part of a frame that is in view for as long as the frame is remembered. Whole frames
    /// would take several times the memory of the cells.
    fn area_remembered(&self, frame: u64) -> Rect {
        let last = frame + MOST_FRAMES as u64;
        let view = |frame| self.camera_at(frame).visible();
        view(frame).union(view(last)).grown(1)
    }
}
