//! One frame, the same on every platform: input, the panels, and the board.

use egui_miniquad::EguiMq;
use macroquad::miniquad::{RenderingBackend, window};

use super::input::{Input, Targets};
use super::picture::Picture;
use super::screen::Screen;
use super::translate::{Batch, System, Translator};
use crate::viewer::message::{Clipboard, Command};
use crate::viewer::platform::Host;
use crate::viewer::ui::Panels;

/// The way to the graphics: macroquad's own, unless those have been lost.
#[derive(Default)]
struct Graphics(Option<Box<dyn RenderingBackend>>);

impl Graphics {
    #[allow(unsafe_code)]
    fn backend(&mut self) -> &mut dyn RenderingBackend {
        match &mut self.0 {
            Some(own) => &mut **own,
            // SAFETY: this is only called from the window's own future, so on macroquad's thread.
            // No caller calls macroquad while it holds the reference, so nothing else refers to it.
            None => unsafe { macroquad::window::get_internal_gl() }.quad_context,
        }
    }
}

pub struct Window {
    graphics: Graphics,
    egui: EguiMq,
    screen: Screen,
    input: Input,
    translator: Translator,
    picture: Picture,
    panels: Panels,
}

impl Window {
    pub fn new(system: System) -> Self {
        Self::with(Graphics::default(), system)
    }

    /// macroquad cannot be started again, and what it has made is gone with the old graphics.
    #[cfg(browser)]
    pub fn with_new_graphics(system: System) -> Self {
        Self::with(Graphics(Some(window::new_rendering_backend())), system)
    }

    fn with(mut graphics: Graphics, system: System) -> Self {
        Self {
            egui: EguiMq::new(graphics.backend()),
            screen: Screen::new(graphics.backend()),
            graphics,
            input: Input::new(),
            translator: Translator::new(system),
            picture: Picture::default(),
            panels: Panels::default(),
        }
    }

    #[cfg(browser)]
    pub fn has_input_waiting(&self) -> bool {
        self.input.has_actions_waiting()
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

        let backend = self.graphics.backend();
        if let Some(image) = self.picture.update(host.app().model()) {
            self.screen.load(backend, image);
        }
        self.screen.draw(backend, self.panels.board_corner());
        self.egui.draw(backend);
        backend.commit_frame();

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
        self.egui.run(self.graphics.backend(), |_, ctx| {
            ctx.input_mut(|input| input.events.extend(pasted.take()));
            commands.extend(self.panels.show(ctx, host.app().model()));
            // Text copied from a field goes the same way as patterns do.
            for command in ctx.output_mut(|output| std::mem::take(&mut output.commands)) {
                if let egui::OutputCommand::CopyText(text) = command {
                    commands.push(Clipboard::CopyText(text).into());
                }
            }
        });
        commands
    }
}
