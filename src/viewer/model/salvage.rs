//! The unsaved work that is no longer on show, as it is offered to the user: a picture of each
//! piece, and a way back from discarding one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Context, Found, Io, Purpose, portrait};
use crate::render::{Image, Theme};

#[derive(Default)]
pub struct Salvage {
    /// What other windows have left, which the inspector offers at the start.
    pub offer: Vec<Found>,
    is_offering: bool,
    /// How many discards can be undone.
    discards: usize,
    /// Each with a number that no other has. There is none while it is drawn, or if it cannot be.
    pictures: HashMap<PathBuf, Option<(u64, Image)>>,
    last_picture: u64,
}

impl Salvage {
    pub fn begin_offer(&mut self, offer: Vec<Found>) {
        self.is_offering = offer.first().is_some_and(|latest| latest.summary.is_ok());
        self.offer = offer;
    }

    pub fn has_offer(&self) -> bool {
        self.is_offering
    }

    /// The files may also be about to change.
    pub fn end_offer(&mut self, cx: &mut Context) {
        self.begin_offer(Vec::new());
        self.pictures.clear();
        cx.jobs.cancel(Purpose::Portrait);
    }

    pub fn can_undo_discard(&self) -> bool {
        self.discards > 0
    }

    pub fn hear_discarded(&mut self, files: &[PathBuf], discards: usize) {
        self.offer.retain(|found| !files.contains(&found.file));
        self.discards = discards;
    }

    pub fn hear_brought_back(&mut self, back: Vec<Found>, discards: usize) {
        if self.is_offering {
            self.offer.splice(..0, back);
        }
        self.discards = discards;
    }

    pub fn picture(&self, file: &Path) -> Option<&(u64, Image)> {
        self.pictures.get(file)?.as_ref()
    }

    pub fn hear_picture(&mut self, file: PathBuf, image: Image) {
        self.last_picture += 1;
        self.pictures.insert(file, Some((self.last_picture, image)));
    }

    /// Asks for the next picture of those in the offer, or in the list that is on show.
    pub fn keep_up(
        &mut self,
        listed: &[Found],
        (pixels_per_point, theme): (f64, Theme),
        cx: &mut Context,
    ) {
        let mut wanted = self.offer.iter().take(1).chain(listed);
        if !cx.jobs.has(Purpose::Portrait)
            && let Some(next) = wanted.find(|found| !self.pictures.contains_key(&found.file))
        {
            self.pictures.insert(next.file.clone(), None);
            let side = (f64::from(portrait::SIDE) * pixels_per_point).round() as u32;
            cx.start(Io::Portray(next.file.clone(), side, theme));
        }
    }
}
