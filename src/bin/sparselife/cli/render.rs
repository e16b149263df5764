//! `sparselife render`

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sparselife::commands::pictures::{Framing, Picture, Target, Timing};
use sparselife::commands::values::{
    Size, parse_cell_size, parse_frames, parse_picture_size, parse_rate, parse_region, parse_step,
};
use sparselife::commands::{UsageError, saving};
use sparselife::number::parse_count;
use sparselife::render::Theme;
use sparselife::{Rect, Universe};

use super::front::Terminal;
use super::setup::Setup;
use super::{terminal, watch};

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
    framing: FramingArgs,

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
    timing: TimingArgs,

    #[command(flatten, next_help_heading = None)]
    setup: Setup,
}

#[derive(clap::Args)]
struct FramingArgs {
    /// Show the cells of this rectangle, given by its top-left cell and size [default: the pattern]
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Rect>,

    /// The pixels along a cell's side: 8, 0.5 or 1/64 [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = parse_cell_size)]
    cell_size: Option<f64>,

    /// The picture's size in pixels, with the region in its middle [default: the region's]
    #[arg(long, value_name = "WxH", value_parser = parse_picture_size)]
    size: Option<Size>,
}

#[derive(clap::Args)]
struct TimingArgs {
    /// The number of frames [default: one period, or the pattern's life]
    #[arg(long, value_name = "N", value_parser = parse_frames)]
    frames: Option<u64>,

    /// The generations from one frame to the next [default: 1, or more for a long period]
    #[arg(long, value_name = "N", value_parser = parse_step)]
    step: Option<u64>,

    /// Frames a second, from 0.1 to 50 [default: 5 to 25, by the number of frames]
    #[arg(long, value_name = "RATE", value_parser = parse_rate)]
    fps: Option<f64>,

    /// Whether the camera moves with a ship, puffer or rake [default: follow, unless --region]
    #[arg(long, value_enum, value_name = "MOVE", ignore_case = true)]
    camera: Option<Movement>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Movement {
    Follow,
    Still,
}

impl TimingArgs {
    fn is_given(&self) -> bool {
        self.frames.is_some() || self.step.is_some() || self.fps.is_some() || self.camera.is_some()
    }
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
        return Err(UsageError("the name of the picture must end in .png or .gif".into()).into());
    }
    if !is_gif && args.timing.is_given() {
        return Err(UsageError(
            "--frames, --step, --fps and --camera need a FILE that ends in .gif".into(),
        )
        .into());
    }
    saving::check_writable(&args.output)?;
    let mut universe = Universe::with_options(&args.setup.pattern()?, args.setup.options());
    let FramingArgs {
        region,
        cell_size,
        size,
    } = args.framing;
    let picture = Picture {
        generations: args.generations,
        framing: Framing {
            region,
            cell_size,
            size,
        },
        theme: args.theme,
        grid_lines: !args.no_grid,
        ages: args.ages,
        trails: args.trails,
        activity: args.activity,
    };
    let TimingArgs {
        frames,
        step,
        fps,
        camera,
    } = args.timing;
    let timing = Timing {
        frames,
        step,
        fps,
        follows: camera.map(|camera| camera == Movement::Follow),
    };
    let to = Target::File(&args.output);
    let summary = watch::watch(None, |progress| match is_gif {
        true => picture.film(&timing, &mut universe, to, progress, &Terminal),
        false => picture.draw(&mut universe, to, progress, &Terminal),
    })?;
    terminal::say(
        "note",
        format_args!("{} is {summary}", args.output.display()),
    );
    Ok(())
}
