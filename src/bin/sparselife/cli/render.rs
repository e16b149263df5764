//! `sparselife render`

mod framing;
mod storyboard;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sparselife::format::save_atomically;
use sparselife::render::{Animation, History, Painter, PictureError, Scene, Theme, active_cells};
use sparselife::{Progress, Universe};

use super::destination::{self, cannot_write};
use super::setup::Setup;
use super::{UsageError, terminal, watch};
use framing::Framing;
use sparselife::number::{counted, grouped, parse_count};
use storyboard::{Storyboard, Timing, advance};

/// Cells around a ship, in which its trail fades.
const ROOM_FOR_TRAIL: u64 = 4;

const UNFINISHED: &str = "the picture was not finished";

/// Draw a pattern as a PNG, or film it as a looping GIF
///
/// A GIF loops seamlessly by default: it shows one period of an oscillator, moves with a ship,
/// and frames a gun once its stream is flowing. A picture that would be too large is scaled down.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife render gosper-glider-gun -o gun.gif
  sparselife render lwss -o ship.gif --trails --theme light
  sparselife render acorn -g 5206 -o ash.png --size 1920x1080
  sparselife render breeder.rle -g 1e6 -o part.png --region -100,-50,200x100 --cell-size 4
  sparselife render --random 64 -o soup.gif --frames 200 --step 2 --fps 25")]
pub struct Args {
    /// The picture to write: .png or .gif
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: PathBuf,

    /// Advance by this many generations first: 1000000, 1_000_000, 1e6, 2^20 or 2**20
    #[arg(
        short,
        long,
        alias = "generation",
        value_name = "N",
        default_value = "0"
    )]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,

    #[command(flatten, next_help_heading = "Picture")]
    framing: Framing,

    /// The colours
    #[arg(long, default_value = "dark", ignore_case = true, value_parser = theme_parser())]
    theme: Theme,

    /// Draw no lines between large cells
    #[arg(long)]
    no_grid: bool,

    /// Colour live cells by their age
    #[arg(long)]
    ages: bool,

    /// Let cells that die leave a fading trail
    #[arg(long)]
    trails: bool,

    /// Colour what is still active, and dim the still lifes and blinkers
    #[arg(long, conflicts_with = "ages")]
    activity: bool,

    #[command(flatten, next_help_heading = "GIF")]
    timing: Timing,

    #[command(flatten, next_help_heading = None)]
    setup: Setup,
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let names = Theme::ALL.iter().map(|&theme| match theme {
        Theme::ColourBlind => PossibleValue::new(theme.name()).alias("color-blind"),
        _ => PossibleValue::new(theme.name()),
    });
    PossibleValuesParser::new(names).try_map(|name| Theme::from_name(&name).ok_or("no such theme"))
}

pub fn run(args: Args) -> Result<()> {
    let has_extension =
        |wanted| (args.output.extension()).is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let is_gif = has_extension("gif");
    if !is_gif && !has_extension("png") {
        return Err(UsageError("the name of the picture must end in .png or .gif").into());
    }
    if !is_gif && args.timing.is_given() {
        return Err(UsageError(
            "--frames, --step, --fps and --camera need a FILE that ends in .gif",
        )
        .into());
    }
    destination::check_writable(&args.output)?;
    let mut universe = Universe::with_options(&args.setup.pattern()?, args.setup.options());
    let summary = watch::watch(None, |progress| match is_gif {
        true => args.film(&mut universe, progress),
        false => args.draw(&mut universe, progress),
    })?;
    terminal::say(
        "note",
        format_args!("{} is {summary}", args.output.display()),
    );
    Ok(())
}

impl Args {
    fn draw(&self, universe: &mut Universe, progress: &Progress) -> Result<String> {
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
        let camera = self.framing.camera(subject, None);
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
        let budget = self.setup.resources.budget().with_progress(progress);
        let find_active =
            || active_cells(&pattern, camera.visible(), self.setup.options(), &budget);
        let active = self
            .activity
            .then(find_active)
            .transpose()
            .context(UNFINISHED)?;
        let mut scene = Scene::of_map(pattern.map(), pattern.states())
            .with_rule(pattern.rule())
            .with_topology(universe.topology())
            .with_theme(self.theme)
            .with_grid_lines(!self.no_grid)
            .with_history(&history)
            .with_ages(self.ages)
            .with_trails(self.trails);
        if let Some(active) = &active {
            scene = scene.with_activity(active);
        }
        save(&self.output, |out| {
            Painter::new().write_png(&scene, &camera, out, progress)
        })?;
        let ((width, height), generation) = (camera.size(), grouped(universe.generation()));
        Ok(format!(
            "{width}×{height} pixels, of generation {generation}"
        ))
    }

    fn film(&self, universe: &mut Universe, progress: &Progress) -> Result<String> {
        advance(universe, self.generations, progress)?;
        let region = self.framing.region;
        let story = Storyboard::plan(
            universe,
            self.setup.options(),
            &self.timing,
            region,
            progress,
        )?;
        let is_trailing = self.trails && story.displacement != (0, 0);
        let subject = story
            .subject
            .map(|area| area.grown(if is_trailing { ROOM_FOR_TRAIL } else { 0 }));
        let mut camera = self.framing.camera(subject, Some(story.frames));
        let lead_in = story.lead_in(&camera);
        advance(universe, lead_in, progress)?;
        camera.travel(story.displacement, story.period, lead_in.into());

        let mut animation = Animation::new(camera, story.frames);
        animation.step = story.step;
        animation.frame_time = Duration::from_secs(1).div_f64(self.timing.fps(&story));
        (animation.displacement, animation.period) = (story.displacement, story.period);
        (animation.theme, animation.grid_lines) = (self.theme, !self.no_grid);
        (animation.ages, animation.trails) = (self.ages, self.trails);
        (animation.activity, animation.repeats) = (self.activity, story.repeats);
        save(&self.output, |out| {
            animation.write_gif(universe, out, progress)
        })?;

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

fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn std::io::Write) -> Result<(), PictureError>,
) -> Result<()> {
    match save_atomically(path, write) {
        Err(PictureError::Step(stop)) => Err(stop).context(UNFINISHED),
        other => other.with_context(|| cannot_write(path)),
    }
}
