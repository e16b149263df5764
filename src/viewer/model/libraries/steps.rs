//! The steps of recipes that the libraries hold. They are looked for once a cost is on show or searched by.

use std::sync::Arc;

use super::{Libraries, Listed};
use crate::construct::Book;
use crate::library::Axes;
use crate::viewer::model::{Context, Gathering, Io, Origin, Purpose, Settings};

impl Libraries {
    /// The built-in steps, and all that have been found so far.
    pub fn book(&self) -> Arc<Book> {
        self.book
            .as_ref()
            .map_or_else(|| Book::built_in(), |(_, book)| book)
            .clone()
    }

    /// The same, and the libraries that may have more.
    pub fn steps(&self, settings: &Settings) -> (Arc<Book>, Vec<(Origin, Option<Axes>)>) {
        let with_axes = |Listed { origin, .. }: &Listed| {
            (
                origin.clone(),
                origin.path().and_then(|path| settings.axes(path)),
            )
        };
        (self.book(), self.without_steps().map(with_axes).collect())
    }

    pub fn hear_steps(&mut self, number: u64, book: Book) {
        if let Some(listed) = self.list.iter_mut().find(|listed| listed.number == number) {
            listed.steps = Some(book);
        }
    }

    fn without_steps(&self) -> impl Iterator<Item = &Listed> {
        self.list
            .iter()
            .filter(|listed| listed.steps.is_none() && listed.origin != Origin::Presets)
    }

    /// One library at a time.
    pub(super) fn gather_steps(&mut self, cx: &mut Context) {
        let found = || {
            self.list
                .iter()
                .filter_map(|listed| Some((listed.number, listed.steps.as_ref()?)))
        };
        let numbers = Vec::from_iter(
            found()
                .filter(|(_, book)| !book.is_empty())
                .map(|(number, _)| number),
        );
        if self.book.as_ref().map_or(&[][..], |(numbers, _)| numbers) != numbers {
            let mut book = Book::clone(Book::built_in());
            found().for_each(|(_, steps)| book.extend(steps));
            (self.book, self.is_searched) = (Some((numbers, Arc::new(book))), false);
        }
        let is_wanted = self.needs.steps || self.is_open && self.query().is_about_costs();
        let is_busy = cx
            .jobs
            .all()
            .iter()
            .any(|job| matches!(job.purpose, Purpose::Steps(_)));
        let is_read = |listed: &&Listed| !cx.jobs.has(Purpose::Library(listed.number));
        let next = self
            .without_steps()
            .filter(is_read)
            .find_map(|listed| Some((listed, listed.readable()?)));
        if let Some((listed, contents)) =
            next.filter(|_| is_wanted && !is_busy && !self.has_stopped_indexing)
        {
            let gathering = Gathering::new(listed.origin.title(), contents.clone());
            cx.start(Io::Gather(listed.number, Box::new(gathering)));
        }
    }
}
