//! The terminal, as the commands see it.

use sparselife::commands::{Front, Meter, Stage};

use super::{terminal, watch};

pub struct Terminal;

impl Front for Terminal {
    fn warn(&self, text: &str) {
        terminal::say("warning", text);
    }

    fn note(&self, text: &str) {
        terminal::say("note", text);
    }

    fn option(&self, flag: &'static str) -> &'static str {
        flag
    }

    fn meter(&self, stage: Stage) -> Meter<'_> {
        let bar = watch::bar_of(stage);
        Box::new(move |position, remark| {
            bar.set_message(remark.to_owned());
            bar.set_position(position);
        })
    }
}
