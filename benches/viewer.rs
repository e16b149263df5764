//! How fast the viewer runs and steps back, and for how long a command holds the window's thread.

use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use sparselife::library::Library;
use sparselife::render::Painter;
use sparselife::viewer::app::Launch;
use sparselife::viewer::bindings;
use sparselife::viewer::message::{Clipboard, Command, Reply};
use sparselife::viewer::model::{
    Browse, Direction, Opening, Play, Pointer, Source, Speed, Tool, View,
};
use sparselife::viewer::platform::{Folders, Host};
use sparselife::viewer::timeline::Snapshot;
use sparselife::{Cell, CellSet, Pattern, Rect, Universe};
use tempfile::TempDir;

/// A job that takes longer than this is cancelled, which is measured too.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

fn viewer_of(pattern: &Pattern, home: &TempDir) -> Host {
    let opening = Opening::new(Snapshot::measure(pattern.clone()), Source::File);
    let launch = Launch {
        opening: Some(opening),
        ..Launch::default()
    };
    let mut host = Host::new(launch, Folders::under(home.path()));
    host.send(View::Resize(1100, 600, 1.0));
    host
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// The slowest of the first hundred steps back after a jump.
fn slowest_step_back(start: &Pattern, generation: u64) -> Duration {
    let home = TempDir::new().unwrap();
    let mut host = viewer_of(start, &home);
    let mut play = |command| {
        host.send(command);
        while host.app().model().is_moving() {
            host.wait(LONGEST_WAIT);
        }
    };
    play(Play::GoTo(generation));
    let times = (0..100).map(|_| timed(|| play(Play::Generation(Direction::Backwards))));
    times.max().unwrap_or_default()
}

/// The speed of a run that the engine cannot keep up with, as a share of the library's own, up to the
/// first generation shown past these. Frames come and are drawn as in a window. With `paints`,
/// the pencil moves in each of them.
fn share_of_full_speed(start: &Pattern, generations: u64, paints: bool) -> f64 {
    const FRAME: Duration = Duration::from_millis(15);
    let home = TempDir::new().unwrap();
    let (mut host, mut painter) = (viewer_of(start, &home), Painter::new());
    let middle = start.cells().bounds().unwrap().centre();
    host.send(View::SetScale(4.0));
    // A first start would identify the presets meanwhile.
    host.send(Browse::ToggleIndexing);
    while host.app().is_active() {
        host.tick_after(FRAME);
    }
    host.send(Play::SetSpeed(Speed::of_step(generations)));
    host.send(Play::Toggle(Direction::Forwards));
    if paints {
        let (cell, shift) = (middle, false);
        host.send(Pointer::Press { cell, shift });
    }
    let (started, mut drawn) = (Instant::now(), None);
    let (mut reached, mut time) = (0, Duration::ZERO);
    for frame in 0.. {
        host.tick_after(FRAME);
        let pencil = Cell::new(middle.x + frame % 100, middle.y + frame / 100 * 7);
        host.send(Pointer::Move(pencil));
        let model = host.app().model();
        let subject = Some((model.board().revision(), model.toolbox.pending_cells()));
        if std::mem::replace(&mut drawn, subject) != subject {
            let cells = model.toolbox.resting_cells(model.board());
            painter.draw(&model.scene(&cells), model.tab().viewport.camera());
        }
        if model.board().generation() > reached {
            (reached, time) = (model.board().generation(), started.elapsed());
        }
        if reached >= generations {
            break;
        }
    }
    host.finish();
    let mut universe = Universe::new(start);
    let alone = timed(|| {
        universe.step(reached).unwrap();
        universe.population();
    });
    alone.div_duration_f64(time)
}

fn runs(side: u64, generations: u64) {
    let soup = Pattern::new(CellSet::soup(Rect::new(0, 0, side, side).unwrap(), 0.5, 1).unwrap());
    let (mut running, mut painting) = (Vec::new(), Vec::new());
    for _ in 0..7 {
        running.push(share_of_full_speed(&soup, generations, false));
        painting.push(share_of_full_speed(&soup, generations, true));
    }
    let [running, painting] = [running, painting].map(|mut shares| {
        shares.sort_by(f64::total_cmp);
        100.0 * shares[3]
    });
    println!(
        "{side}² soup to generation {generations}: {running:.0}% of the library's speed; painting slows it by {:.0}% (medians of 7)",
        100.0 * (1.0 - painting / running)
    );
}

/// The longest that the window's thread is held by these commands, or by hearing their answers.
fn longest_hold(host: &mut Host, commands: &[Command]) -> Duration {
    let mut longest = Duration::ZERO;
    for command in commands {
        longest = longest.max(timed(|| host.send(command.clone())));
        let started = Instant::now();
        while host.app().is_active() && started.elapsed() < LONGEST_WAIT {
            std::thread::sleep(Duration::from_millis(5));
            longest = longest.max(timed(|| host.tick()));
        }
    }
    for command in [Reply::Close.into(), Command::Cancel] {
        longest = longest.max(timed(|| host.send(command)));
    }
    longest
}

fn clicks(tool: Tool, path: [(i64, i64); 2]) -> Vec<Command> {
    let [from, to] = path.map(Cell::from);
    let press = Pointer::Press {
        cell: from,
        shift: false,
    };
    let mut commands = vec![Command::UseTool(tool), View::SetScale(8.0).into()];
    commands.extend([press, Pointer::Move(to), Pointer::Release].map(Command::from));
    commands
}

/// Every bound command and every gesture, each on a fresh viewer with half of the cells selected.
fn holds(count: usize) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut anywhere = || i64::from(random.next_u32() as i32);
    let cells = CellSet::from_cells((0..count).map(|_| (anywhere(), anywhere())));
    let pattern = Pattern::new(cells.unwrap());
    let half = clicks(Tool::Select, [(-3 << 30, -3 << 30), (12_345, 3 << 30)]);
    let mut scripts = vec![
        ("Draw", clicks(Tool::Draw, [(0, 0), (90, 7)])),
        ("Point and ask", clicks(Tool::Pick, [(0, 0), (0, 0)])),
        (
            "Drag the selection",
            clicks(Tool::Select, [(0, 0), (90, 7)]),
        ),
    ];
    // The system's clipboard is left alone.
    let is_tried = |command: &Command| {
        !matches!(
            command,
            Command::Quit | Command::Clipboard(Clipboard::Copy | Clipboard::Cut)
        )
    };
    let bound = bindings::all().filter(|binding| is_tried(&binding.command));
    scripts
        .extend(bound.map(|binding| (binding.label, vec![binding.command.clone(), Command::Undo])));

    let mut times = Vec::new();
    for (name, script) in scripts {
        let home = TempDir::new().unwrap();
        let mut host = viewer_of(&pattern, &home);
        for command in half
            .iter()
            .cloned()
            .chain([View::Fit.into(), View::Settle.into()])
        {
            host.send(command);
        }
        times.push((longest_hold(&mut host, &script), name));
        host.finish();
    }
    times.sort_unstable_by(|a, b| b.cmp(a));
    let walk = timed(|| assert_eq!(pattern.cells().iter().count(), count));
    println!(
        "{count} scattered cells, {} commands; one walk over the cells takes {walk:.1?}",
        times.len()
    );
    for (time, name) in &times[..5] {
        println!("  {time:>9.1?}  {name}");
    }
    let home = TempDir::new().unwrap();
    let (host, mut painter) = (viewer_of(&pattern, &home), Painter::new());
    let model = host.app().model();
    let mut draw = || _ = painter.draw(&model.scene(pattern.map()), model.tab().viewport.camera());
    draw();
    println!("  {:>9.1?}  a picture of all the cells", timed(draw));
}

fn main() {
    let is_wanted = |part: &str| {
        let mut filters = std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-'))
            .peekable();
        filters.peek().is_none() || filters.any(|filter| filter == part)
    };
    if is_wanted("back") {
        let gun = Library::presets().find("Gosper glider gun").unwrap();
        let soup = CellSet::soup(Rect::new(0, 0, 1024, 1024).unwrap(), 0.5, 1).unwrap();
        for (name, start, generation) in [
            ("gun at 10^12", gun.pattern(), 1_000_000_000_000),
            ("1024² soup at 10,000", &Pattern::new(soup), 10_000),
        ] {
            let mut times: Vec<_> = (0..9)
                .map(|_| slowest_step_back(start, generation))
                .collect();
            times.sort_unstable();
            println!("slowest step back, {name}: {:.1?} (median of 9)", times[4]);
        }
    }
    if is_wanted("runs") {
        runs(4096, 2000);
        runs(4096, 10_000);
    }
    if is_wanted("runs-10x") {
        runs(12_953, 2000);
    }
    if is_wanted("holds") {
        holds(1_000_000);
    }
    if is_wanted("holds-10x") {
        holds(10_000_000);
    }
}
