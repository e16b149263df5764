//! Asks how long a film should be and how fast it should go.

use std::time::Duration;

use egui::{Context, DragValue};

use crate::number::grouped;
use crate::render::Animation;
use crate::viewer::message::Reply;
use crate::viewer::ui::form::{self, Outcome};

pub struct Draft {
    frames: u32,
    step: u64,
    rate: u32,
    size: (u32, u32),
}

impl Draft {
    pub fn of(animation: &Animation) -> Self {
        Self {
            frames: animation.frames,
            step: animation.step,
            rate: animation.frame_time.as_secs_f64().recip().round() as u32,
            size: animation.camera.size(),
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome {
        form::dialog(ctx, "Export the view as a GIF", |ui| {
            for (name, field, unit) in [
                (
                    "Length",
                    DragValue::new(&mut self.frames).range(1..=10_000),
                    "frames",
                ),
                (
                    "Step",
                    DragValue::new(&mut self.step).range(1..=1_u64 << 50),
                    "generations a frame",
                ),
                (
                    "Speed",
                    DragValue::new(&mut self.rate).range(1..=50),
                    "frames a second",
                ),
            ] {
                form::row(ui, name, |ui| {
                    ui.add(field);
                    ui.label(unit);
                });
            }
            let (frames, step, (width, height)) = (self.frames, self.step, self.size);
            let generations = grouped(u64::from(frames) * step);
            let seconds = f64::from(frames) / f64::from(self.rate);
            let facts = format!(
                "{width} × {height} pixels; {generations} generations in {seconds:.1} seconds."
            );
            form::remark(ui, Ok(&facts));
            form::remark(
                ui,
                Ok("For a seamless loop, film a whole number of periods."),
            );
            let frame_time = Duration::from_secs(1) / self.rate;
            form::buttons(
                ui,
                "Export…",
                Some(Reply::Gif {
                    frames,
                    step,
                    frame_time,
                }),
                &[],
            )
        })
    }
}
