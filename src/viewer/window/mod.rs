//! The real window: macroquad's loop, with egui drawn over the board.
//!
//! The loop sleeps until there is input, unless the frame before asked for another. So a paused
//! viewer uses next to no processor time, but no other thread can wake it: whoever waits for one must
//! keep asking for frames.

mod first_place;
mod input;
mod picture;
mod source;
mod translate;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::bail;
use egui_miniquad::EguiMq;
use macroquad::conf::{Conf, UpdateTrigger};

use macroquad::miniquad::{self, window};
use macroquad::window::{InternalGlContext, next_frame};

use super::app::Launch;
use super::message::{Clipboard, Command, Files};
use super::platform::native::{self, Details, Hooks, Native, Signal, Signals};
use super::platform::{Desktop, Folders};
use super::ui::Panels;
use first_place::{FIRST_SIZE, first_place};
use input::{Input, Targets};
use picture::Picture;
use source::Source;
use translate::{Raw, System, Translator};

const NAME: &str = "sparselife";

/// Just under a 60 Hz frame, for displays that do not hold the loop back themselves.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

pub fn run(launch: Launch) -> anyhow::Result<()> {
    if cfg!(all(windows, target_arch = "aarch64")) {
        bail!(
            "on Windows for ARM the window gets no input; use the x86-64 build, which runs there"
        );
    }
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
            let mut window = Window::new(Rc::clone(&desktop));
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
            window_title: native::first_title(NAME),
            window_width: FIRST_SIZE[0],
            window_height: FIRST_SIZE[1],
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
    source: Source,
    signals: Signals,
    translator: Translator,
    takes_text: Option<bool>,
    picture: Picture,
    panels: Panels,
}

impl Window {
    fn new(desktop: Rc<RefCell<Desktop>>) -> Self {
        let (signals, finish) = (Signals::default(), move || {
            if let Ok(mut desktop) = desktop.try_borrow_mut() {
                desktop.finish();
            }
        });
        let hooks = Hooks {
            title: NAME,
            signals: signals.clone(),
            wake: window::schedule_update,
            finish: Box::new(finish),
        };
        // Without it the viewer works, though less well.
        let native = Native::attach(hooks).ok();
        if let Some(place) = native.as_ref().and_then(Native::place) {
            let [left, top, width, height] = first_place(place, window::dpi_scale());
            // X11's window managers know best where a window of an unchanged size should be.
            if cfg!(windows) || [width, height] != place.window[2..] {
                window::set_window_size(width as u32, height as u32);
                window::set_window_position(left as u32, top as u32);
            }
        }
        Self {
            egui: with_gl(|gl| EguiMq::new(gl.quad_context)),
            input: Input::new(),
            source: Source::new(native),
            signals,
            translator: Translator::new(System::HOST),
            takes_text: None,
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
        let mut batch = self.source.take(desktop.app().model().cx.now);
        for signal in self.signals.take() {
            match signal {
                Signal::Dropped(paths) => desktop.send(Files::OpenPaths(paths)),
                Signal::Close => desktop.send(Command::Quit),
                Signal::Pinch(factor) => batch.events.push(Raw::Pinch(factor)),
            }
        }
        let dropped = macroquad::input::get_dropped_files();
        let paths: Vec<_> = dropped.into_iter().filter_map(|file| file.path).collect();
        if !paths.is_empty() {
            desktop.send(Files::OpenPaths(paths));
        }
        let (panels, egui) = (&self.panels, &mut self.egui);
        let mut targets = Targets {
            desktop,
            panels,
            egui,
        };
        self.input
            .deliver(self.translator.translate(&batch), &mut targets);
        self.input.track_pointer(&mut targets);
        // Over the board, an input method would swallow the shortcuts.
        let takes_text = self.egui.egui_ctx().wants_keyboard_input();
        if self.takes_text.replace(takes_text) != Some(takes_text) {
            window::set_ime_enabled(takes_text);
        }
    }

    fn run_panels(&mut self, desktop: &mut Desktop) -> Vec<Command> {
        for font in desktop.fonts.drain(..) {
            self.panels.fonts.add(self.egui.egui_ctx(), font);
        }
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
