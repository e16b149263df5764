//! `render`

mod framing;
mod storyboard;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::front::Front;
use super::saving::cannot_write;
use crate::format::save_atomically;
use crate::number::{counted, grouped};
use crate::render::{Animation, History, Painter, PictureError, Scene, Theme, active_cells};
use crate::{Progress, Universe};
pub use framing::Framing;
use storyboard::Storyboard;
pub use storyboard::Timing;
use storyboard::advance;

/// Cells around a ship, in which its trail fades.
const ROOM_FOR_TRAIL: u64 = 4;

const UNFINISHED: &str = "the picture was not finished";

/// What to show, and how. The fields are the options of the same names.
#[derive(Clone, Copy)]
pub struct Picture {
    pub generations: u64,
    pub framing: Framing,
    pub theme: Theme,
    pub grid_lines: bool,
    pub ages: bool,
    pub trails: bool,
    pub activity: bool,
}

/// Where a picture goes.
pub enum Target<'a> {
    File(&'a Path),
    Stream(&'a mut dyn Write),
}

impl Picture {
    /// Writes a PNG, and says in a few words what it is.
    pub fn draw(
        &self,
        universe: &mut Universe,
        to: Target,
        progress: &Progress,
        front: &dyn Front,
    ) -> Result<String> {
        // The camera depends on the last generation, so those before it are run twice.
        let mut start_of_past = None;
        if self.ages || self.trails {
            let remembered = self.generations.min(History::FRAMES as u64);
            advance(universe, self.generations - remembered, progress)?;
            start_of_past = Some(universe.to_pattern());
            advance(universe, remembered, progress)?;
        } else {
            advance(universe, self.generations, progress)?;
        }
        let subject = framing::whole_grid(universe).or_else(|| framing::all_that_shows(universe));
        let camera = self.framing.camera(subject, None, front);
        let history = match start_of_past {
            Some(start) if camera.scale() >= 1.0 => {
                let remembered = universe.generation() - start.generation();
                universe.load(&start);
                drop(start);
                History::of_run(universe, remembered, &camera, progress).context(UNFINISHED)?
            }
            _ => History::new(),
        };
        let pattern = universe.to_pattern();
        let options = universe.resources().0;
        let budget = options.budget().with_progress(progress);
        let find_active = || active_cells(&pattern, camera.visible(), options, &budget);
        let active = self
            .activity
            .then(find_active)
            .transpose()
            .context(UNFINISHED)?;
        let mut scene = Scene::of_map(pattern.map(), pattern.states())
            .with_rule(pattern.rule())
            .with_topology(universe.topology())
            .with_theme(self.theme)
            .with_grid_lines(self.grid_lines)
            .with_history(&history)
            .with_ages(self.ages)
            .with_trails(self.trails);
        if let Some(active) = &active {
            scene = scene.with_activity(active);
        }
        to.write(|out| Painter::new().write_png(&scene, &camera, out, progress))?;
        let ((width, height), generation) = (camera.size(), grouped(universe.generation()));
        Ok(format!(
            "{width}×{height} pixels, of generation {generation}"
        ))
    }

    /// The same for a GIF.
    pub fn film(
        &self,
        timing: &Timing,
        universe: &mut Universe,
        to: Target,
        progress: &Progress,
        front: &dyn Front,
    ) -> Result<String> {
        advance(universe, self.generations, progress)?;
        let region = self.framing.region;
        let story = Storyboard::plan(universe, timing, region, progress)?;
        let is_trailing = self.trails && story.displacement != (0, 0);
        let subject = story
            .subject
            .map(|area| area.grown(if is_trailing { ROOM_FOR_TRAIL } else { 0 }));
        let mut camera = self.framing.camera(subject, Some(story.frames), front);
        let lead_in = story.lead_in(&camera);
        advance(universe, lead_in, progress)?;
        camera.travel(story.displacement, story.period, lead_in.into());

        let mut animation = Animation::new(camera, story.frames);
        animation.step = story.step;
        animation.frame_time = Duration::from_secs(1).div_f64(timing.fps(&story));
        (animation.displacement, animation.period) = (story.displacement, story.period);
        (animation.theme, animation.grid_lines) = (self.theme, self.grid_lines);
        (animation.ages, animation.trails) = (self.ages, self.trails);
        (animation.activity, animation.repeats) = (self.activity, story.repeats);
        to.write(|out| animation.write_gif(universe, out, progress))?;

        let (width, height) = camera.size();
        let frames = counted(story.frames, "frame");
        let step = counted(story.step, "generation");
        let ending = if story.repeats {
            ", in a seamless loop"
        } else {
            ""
        };
        Ok(format!(
            "{width}×{height} pixels, with {frames} of {step}{ending}"
        ))
    }
}

impl Target<'_> {
    fn write(self, write: impl FnOnce(&mut dyn Write) -> Result<(), PictureError>) -> Result<()> {
        let (outcome, subject) = match self {
            Self::File(path) => (save_atomically(path, write), cannot_write(path)),
            Self::Stream(out) => (write(out), UNFINISHED.into()),
        };
        match outcome {
            Err(PictureError::Step(stop)) => Err(stop).context(UNFINISHED),
            other => other.context(subject),
        }
    }
}
