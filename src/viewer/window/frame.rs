//! One frame, the same on every platform: input, the panels, and the board.

use egui_miniquad::EguiMq;
use macroquad::miniquad::window;
use macroquad::window::InternalGlContext;

use super::input::{Input, Targets};
use super::picture::Picture;
use super::translate::{Batch, System, Translator};
use crate::viewer::message::{Clipboard, Command};
use crate::viewer::platform::Host;
use crate::viewer::ui::Panels;

#[allow(unsafe_code)]
fn with_gl<T>(work: impl FnOnce(&mut InternalGlContext) -> T) -> T {
    // SAFETY: this is only called from the window's own future, so on macroquad's thread, and
    // `work` never calls macroquad other than through the context, so nothing else refers to it.
    work(&mut unsafe { macroquad::window::get_internal_gl() })
}

pub struct Window {
    egui: EguiMq,
    input: Input,
    translator: Translator,
    picture: Picture,
    panels: Panels,
}

impl Window {
    pub fn new(system: System) -> Self {
        Self {
            egui: with_gl(|gl| EguiMq::new(gl.quad_context)),
            input: Input::new(),
            translator: Translator::new(system),
            picture: Picture::default(),
            panels: Panels::default(),
        }
    }

    /// Whether a field has the keyboard.
    pub fn takes_text(&self) -> bool {
        self.egui.egui_ctx().wants_keyboard_input()
    }

    pub fn frame(&mut self, host: &mut Host, batch: &Batch, pixels_per_point: f32) {
        self.egui.egui_ctx().set_pixels_per_point(pixels_per_point);
        let (panels, egui) = (&self.panels, &mut self.egui);
        let mut targets = Targets { host, panels, egui };
        (self.input).deliver(self.translator.translate(batch), &mut targets);
        self.input.track_pointer(&mut targets);

        let commands = self.run_panels(host);
        let has_changed = !commands.is_empty();
        for command in commands {
            host.send(command);
        }

        let corner = self.panels.board_corner();
        (self.picture).draw(host.app().model(), corner, window::dpi_scale());
        with_gl(|gl| {
            gl.flush();
            self.egui.draw(gl.quad_context);
        });

        let is_waiting = self.input.has_backlog() || self.egui.egui_ctx().has_requested_repaint();
        let stays_awake = has_changed || is_waiting || host.app().is_active() || host.has_quit();
        self.input.end_frame(host.app().model().cx.now, stays_awake);
        if stays_awake {
            window::schedule_update();
        }
    }

    fn run_panels(&mut self, host: &mut Host) -> Vec<Command> {
        for font in host.fonts.drain(..) {
            self.panels.fonts.add(self.egui.egui_ctx(), font);
        }
        let (mut pasted, mut commands) = (host.typed.take().map(egui::Event::Paste), Vec::new());
        with_gl(|gl| {
            self.egui.run(gl.quad_context, |_, ctx| {
                ctx.input_mut(|input| input.events.extend(pasted.take()));
                commands.extend(self.panels.show(ctx, host.app().model()));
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
