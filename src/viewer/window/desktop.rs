//! The window on a desktop: opening it, its input, and its end.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::bail;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::{self, window};
use macroquad::window::next_frame;

use super::first_place::{first_place, first_size};
use super::frame::Window;
use super::source::Source;
use super::translate::{Raw, System};
use crate::viewer::app::Launch;
use crate::viewer::message::{Command, Event, Files};
use crate::viewer::platform::native::{self, Details, Hooks, Native, Signal, Signals};
use crate::viewer::platform::{Folders, Host};

const NAME: &str = "sparselife";

/// Just under a 60 Hz frame, for displays that do not hold the loop back themselves.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

pub fn run(launch: Launch) -> anyhow::Result<()> {
    if cfg!(all(windows, target_arch = "aarch64")) {
        bail!(
            "on Windows for ARM the window gets no input; use the x86-64 build, which runs there"
        );
    }
    let host = Rc::new(RefCell::new(Host::new(launch, Folders::find())));
    let outcome = open(Rc::clone(&host));
    // However the window has gone, the writes are finished.
    let failures = host.borrow_mut().finish();
    outcome?;
    anyhow::ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

/// miniquad reports a missing display or library by panicking, so until the window is open
/// panics are kept quiet and become an error.
fn open(host: Rc<RefCell<Host>>) -> anyhow::Result<()> {
    let is_open = Arc::new(AtomicBool::new(false));
    let (is_loud, usual_hook) = (Arc::clone(&is_open), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if is_loud.load(Relaxed) {
            usual_hook(info);
        }
    }));
    let size = first_size(host.borrow().app().model().keeper.size);
    let has_opened = Arc::clone(&is_open);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(configuration(size), async move {
            has_opened.store(true, Relaxed);
            let mut desktop = Desktop::new(Rc::clone(&host), size);
            let mut window = Window::new(System::HOST);
            while !host.borrow().has_quit() {
                desktop.frame(&mut window, &mut host.borrow_mut());
                next_frame().await;
            }
        });
    }));
    let Err(panic) = outcome else { return Ok(()) };
    if is_open.swap(true, Relaxed) {
        bail!("a fault in sparselife closed the window; the next start offers any unsaved work");
    }
    let cause = (panic.downcast_ref::<String>().map(String::as_str))
        .or(panic.downcast_ref::<&str>().copied())
        .unwrap_or_default();
    let cause = match std::env::var("DISPLAY") {
        _ if !cause.contains("XOpenDisplay") => {
            format!("a graphics library is missing or has failed ({cause})")
        }
        Ok(display) if !display.is_empty() => format!("the display {display:?} does not answer"),
        _ => "there is no display (DISPLAY is not set)".into(),
    };
    bail!(
        "cannot open a window: {cause}. \
         To run a pattern without one, use `sparselife run`, as in \
         `sparselife run gosper-glider-gun -g 1000`."
    )
}

fn configuration([window_width, window_height]: [i32; 2]) -> Conf {
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: native::first_title(NAME),
            window_width,
            window_height,
            high_dpi: true,
            sample_count: 0,
            icon: Some(miniquad::conf::Icon {
                small: glider_icon(),
                medium: glider_icon(),
                big: glider_icon(),
            }),
            platform: miniquad::conf::Platform {
                blocking_event_loop: true,
                linux_wm_class: NAME,
                ..Default::default()
            },
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            ..Default::default()
        }),
        ..Default::default()
    }
}

/// A square picture of a glider, in this many bytes of RGBA.
fn glider_icon<const BYTES: usize>() -> [u8; BYTES] {
    use crate::render::{Camera, Painter, Scene};
    let side = (BYTES / 4).isqrt() as u32;
    let glider = crate::CellSet::from_cells([(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]);
    let mut camera = Camera::new(side, side);
    camera.centre_on((0, 0));
    camera.set_scale(f64::from(side / 4));
    let mut painter = Painter::new();
    let image = painter.draw(&Scene::new(&glider.unwrap_or_default()), &camera);
    std::array::from_fn(|index| image.rgba()[index])
}

struct Desktop {
    source: Source,
    signals: Signals,
    takes_text: Option<bool>,
}

impl Desktop {
    fn new(host: Rc<RefCell<Host>>, size: [i32; 2]) -> Self {
        let (signals, asked) = (Signals::default(), Rc::clone(&host));
        let may_end = move || {
            asked
                .try_borrow_mut()
                .is_ok_and(|mut host| host.try_to_quit())
        };
        let finish = move || {
            if let Ok(mut host) = host.try_borrow_mut() {
                host.finish();
            }
        };
        let hooks = Hooks {
            title: NAME,
            signals: signals.clone(),
            wake: window::schedule_update,
            finish: Box::new(finish),
            may_end: Box::new(may_end),
        };
        // Without it the viewer works, though less well.
        let native = Native::attach(hooks).ok();
        if native.as_ref().is_some_and(Native::wakes_to_close) {
            macroquad::input::prevent_quit();
        }
        if let Some(place) = native.as_ref().and_then(Native::place) {
            let [left, top, width, height] = first_place(place, size, window::dpi_scale());
            // X11's window managers know best where a window of an unchanged size should be.
            if cfg!(windows) || [width, height] != place.window[2..] {
                window::set_window_size(width as u32, height as u32);
                window::set_window_position(left as u32, top as u32);
            }
        }
        Self {
            source: Source::new(native),
            signals,
            takes_text: None,
        }
    }

    fn frame(&mut self, window: &mut Window, host: &mut Host) {
        host.tick_after(SHORTEST_FRAME);
        let mut batch = self.source.take(host.app().model().cx.now);
        for signal in self.signals.take() {
            match signal {
                Signal::Dropped(paths) => host.send(Files::OpenPaths(paths)),
                Signal::Close => host.send(Command::Quit),
                Signal::Pinch(factor) => batch.events.push(Raw::Pinch(factor)),
            }
        }
        if macroquad::input::is_quit_requested() {
            host.send(Command::Quit);
        }
        let dropped = macroquad::input::get_dropped_files();
        let paths: Vec<_> = dropped.into_iter().filter_map(|file| file.path).collect();
        if !paths.is_empty() {
            host.send(Files::OpenPaths(paths));
        }
        let (width, height) = window::screen_size();
        let size = [width, height].map(|pixels| (pixels / window::dpi_scale()).round() as u32);
        if host.app().model().keeper.size != Some(size) {
            host.hear(Event::Resized(size));
        }
        window.frame(host, &batch, window::dpi_scale());
        // Over the board, an input method would swallow the shortcuts.
        let takes_text = window.takes_text();
        if self.takes_text.replace(takes_text) != Some(takes_text) {
            window::set_ime_enabled(takes_text);
        }
    }
}
