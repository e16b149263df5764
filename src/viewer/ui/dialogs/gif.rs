//! Asks how long a film should be and how fast it should go.

use egui::{Context, DragValue};

use crate::number::grouped;
use crate::render::Animation;
use crate::viewer::message::Reply;
use crate::viewer::model::GifForm;
use crate::viewer::ui::form::{self, Outcome};
use crate::viewer::ui::style::caption;

pub fn form_of(animation: &Animation) -> GifForm {
    GifForm {
        frames: animation.frames,
        step: animation.step,
        frames_per_second: animation.frame_time.as_secs_f64().recip().round() as u32,
    }
}

pub fn show(ctx: &Context, typed: &mut GifForm, (width, height): (u32, u32)) -> Outcome {
    form::dialog(ctx, "Export the view as a GIF", |ui| {
        let frames = DragValue::new(&mut typed.frames).range(1..=10_000);
        let step = DragValue::new(&mut typed.step).range(1..=1_u64 << 50);
        let speed = DragValue::new(&mut typed.frames_per_second).range(1..=50);
        for (name, field, unit) in [
            ("Length", frames, "frames"),
            ("Step", step, "generations a frame"),
            ("Speed", speed, "frames a second"),
        ] {
            form::row(ui, name, |ui| {
                ui.add(field);
                ui.label(unit);
            });
        }
        let generations = grouped(u64::from(typed.frames) * typed.step);
        let seconds = f64::from(typed.frames) / f64::from(typed.frames_per_second);
        let length = format!("{generations} generations in {seconds:.1} seconds");
        caption(ui, format!("{width} × {height} pixels; {length}."));
        caption(ui, "For a seamless loop, film a whole number of periods.");
        form::buttons(ui, "Export…", Some(Reply::Gif(*typed)))
    })
}
