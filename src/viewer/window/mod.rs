//! The real window: macroquad's loop, with egui drawn over the board.
//!
//! The loop sleeps until there is input, unless the frame before asked for another. So a paused
//! viewer uses next to no processor time, but no other thread can wake it: whoever waits for one must
//! keep asking for frames.

mod input;
mod keys;
mod picture;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::bail;
use egui_miniquad::EguiMq;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, window};
use macroquad::window::{InternalGlContext, next_frame};

use super::app::Launch;
use super::message::{Clipboard, Command, Files};
use super::platform::{Desktop, Folders};
use super::ui::Panels;
use input::{Input, Targets};
use picture::Picture;

const NAME: &str = "sparselife";
/// In points.
const FIRST_SIZE: (i32, i32) = (1100, 700);
/// Just under a 60 Hz frame, for displays that do not hold the loop back themselves.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

pub fn run(launch: Launch) -> anyhow::Result<()> {
    let desktop = Rc::new(RefCell::new(Desktop::new(launch, Folders::find())));
    let outcome = open(Rc::clone(&desktop));
    // However the window has gone, the writes are finished.
    let failures = desktop.borrow_mut().finish();
    outcome?;
    anyhow::ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

/// miniquad reports a missing display or library by panicking, so until the window is open
/// panics are kept quiet and become an error.
fn open(desktop: Rc<RefCell<Desktop>>) -> anyhow::Result<()> {
    let is_open = Arc::new(AtomicBool::new(false));
    let (is_loud, usual_hook) = (Arc::clone(&is_open), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if is_loud.load(Relaxed) {
            usual_hook(info);
        }
    }));
    let has_opened = Arc::clone(&is_open);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(configuration(), async move {
            has_opened.store(true, Relaxed);
            let mut window = Window::new();
            while !desktop.borrow().has_quit() {
                window.frame(&mut desktop.borrow_mut());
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

fn configuration() -> Conf {
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: NAME.into(),
            window_width: FIRST_SIZE.0,
            window_height: FIRST_SIZE.1,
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

#[allow(unsafe_code)]
fn with_gl<T>(work: impl FnOnce(&mut InternalGlContext) -> T) -> T {
    // SAFETY: this is only called from the window's own future, so on macroquad's thread, and
    // `work` never calls macroquad other than through the context, so nothing else refers to it.
    work(&mut unsafe { macroquad::window::get_internal_gl() })
}

struct Window {
    egui: EguiMq,
    input: Input,
    subscriber: usize,
    picture: Picture,
    panels: Panels,
}

impl Window {
    fn new() -> Self {
        #[cfg(target_os = "linux")]
        super::platform::heartbeat::start(NAME);
        // X11 takes the first size in pixels, which on a dense screen is too small.
        let (scale, width) = (window::dpi_scale(), FIRST_SIZE.0 as f32);
        if scale > 1.0 && window::screen_size().0 <= width {
            let pixels = |points: i32| (points as f32 * scale) as u32;
            window::set_window_size(pixels(FIRST_SIZE.0), pixels(FIRST_SIZE.1));
        }
        Self {
            egui: with_gl(|gl| EguiMq::new(gl.quad_context)),
            input: Input::new(),
            subscriber: register_input_subscriber(),
            picture: Picture::default(),
            panels: Panels::default(),
        }
    }

    fn frame(&mut self, desktop: &mut Desktop) {
        desktop.tick_after(SHORTEST_FRAME);
        let pixels_per_point = window::dpi_scale();
        self.egui.egui_ctx().set_pixels_per_point(pixels_per_point);

        self.take_input(desktop);
        let commands = self.run_panels(desktop);
        let has_changed = !commands.is_empty();
        for command in commands {
            desktop.send(command);
        }

        let corner = self.panels.board_corner();
        (self.picture).draw(desktop.app().model(), corner, pixels_per_point);
        with_gl(|gl| {
            gl.flush();
            self.egui.draw(gl.quad_context);
        });

        let is_waiting = self.input.has_backlog() || self.egui.egui_ctx().has_requested_repaint();
        if has_changed || is_waiting || desktop.app().is_active() || desktop.has_quit() {
            window::schedule_update();
        }
    }

    fn take_input(&mut self, desktop: &mut Desktop) {
        repeat_all_miniquad_input(&mut self.input, self.subscriber);
        let (panels, egui) = (&self.panels, &mut self.egui);
        let mut targets = Targets {
            desktop,
            panels,
            egui,
        };
        self.input.deliver(&mut targets);
        self.input.track_pointer(&mut targets);
        let dropped = macroquad::input::get_dropped_files();
        let paths: Vec<_> = dropped.into_iter().filter_map(|file| file.path).collect();
        if !paths.is_empty() {
            desktop.send(Files::OpenPaths(paths));
        }
    }

    fn run_panels(&mut self, desktop: &mut Desktop) -> Vec<Command> {
        let (mut pasted, mut commands) = (desktop.typed.take().map(egui::Event::Paste), Vec::new());
        with_gl(|gl| {
            self.egui.run(gl.quad_context, |_, ctx| {
                ctx.input_mut(|input| input.events.extend(pasted.take()));
                commands.extend(self.panels.show(ctx, desktop.app().model()));
                // Text copied from a field goes the same way as patterns do.
                for command in ctx.output_mut(|output| std::mem::take(&mut output.commands)) {
                    if let egui::OutputCommand::CopyText(text) = command {
                        commands.push(Clipboard::CopyText(text).into());
                    }
                }
            });
        });
        commands
    }
}
