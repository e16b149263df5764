//! Notes which tabs are open and what each shows, so that the next start can bring them back.
//!
//! It holds no work: an unsaved tab is noted by its recovery file, and a saved one by its own.

use std::time::Duration;

use super::tabs::Tabs;
use super::task::session::{Holder, Session, Tab};
use super::{Board, Context, DocumentId, Documents, Edition, Io, Purpose, UnsavedWork};

/// The least time between writes, unless the tabs themselves change: at rest, and during a run.
const PAUSE: Duration = Duration::from_secs(1);
const PAUSE_WHILE_RUNNING: Duration = Duration::from_secs(30);

/// Tells whether a tab's pattern is the same, and is saved or not as before.
type Key = (DocumentId, Edition, bool);

#[derive(Default)]
pub struct Keeper {
    pub size: Option<[u32; 2]>,
    /// The gun that the viewer starts with. Left as it is, it starts afresh the next time.
    pub starter: Option<DocumentId>,
    /// The board that stands in while the last window's tabs are read.
    pub stand_in: Option<DocumentId>,
    written: Option<Session<Key>>,
    written_at: Duration,
    is_waiting: bool,
}

impl Keeper {
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn keep_up(
        &mut self,
        tabs: &Tabs,
        documents: &Documents,
        is_hurried: bool,
        cx: &mut Context,
    ) {
        let present = self.session_of(tabs, documents);
        let is_untouched = |(id, _, is_saved): Key| is_saved && Some(id) == self.stand_in;
        // The last window's tabs must not be written over before they are on show.
        let is_restoring =
            present.tabs.iter().all(|tab| is_untouched(tab.pattern)) && self.stand_in.is_some();
        self.is_waiting = !is_restoring && self.written.as_ref() != Some(&present);
        let documents_of = |session: &Session<Key>| {
            Vec::from_iter(
                session
                    .tabs
                    .iter()
                    .map(|tab| (tab.pattern.0, tab.pattern.2)),
            )
        };
        let pause = match &self.written {
            _ if is_hurried => Duration::ZERO,
            Some(old)
                if tabs.shown().playback.is_running()
                    && documents_of(old) == documents_of(&present) =>
            {
                PAUSE_WHILE_RUNNING
            }
            _ => PAUSE,
        };
        if !self.is_waiting || cx.now < self.written_at + pause || cx.jobs.has(Purpose::Session) {
            return;
        }
        let boards = tabs.all().iter().map(|tab| &tab.board);
        let open = Session {
            size: present.size,
            shown: present.shown,
            tabs: (present.tabs.iter().zip(boards))
                .map(|(tab, board)| tab.with(holder_of(board, documents)))
                .collect(),
        };
        cx.start(Io::KeepSession(open));
        (self.written, self.written_at, self.is_waiting) = (Some(present), cx.now, false);
    }

    fn session_of(&self, tabs: &Tabs, documents: &Documents) -> Session<Key> {
        let all = tabs.all().iter().map(|tab| {
            let (board, view) = (&tab.board, &tab.viewport);
            let (id, centre) = (board.document(), view.camera().centre());
            Tab {
                pattern: (id, board.edition(), documents.is_saved(id, board.stage())),
                generation: tab.destination.unwrap_or(board.generation()),
                centre: (centre.x, centre.y),
                zoom: view.zoom(),
            }
        });
        let mut all: Vec<_> = all.collect();
        if let [
            Tab {
                pattern: (id, _, true),
                ..
            },
        ] = all[..]
            && Some(id) == self.starter
            && documents.file(id).is_none()
        {
            all.clear();
        }
        Session {
            size: self.size,
            shown: tabs.place(),
            tabs: all,
        }
    }
}

fn holder_of(board: &Board, documents: &Documents) -> Holder {
    let (id, last) = (board.document(), board.timeline().last_mark());
    let is_saved = documents.is_saved(id, board.stage());
    match documents.file(id) {
        _ if !is_saved && !last.pattern().map().is_empty() => Holder::Recovery(id),
        // A page cannot read a file again, and JSON cannot hold a path that is not Unicode.
        Some(file) if is_saved && !cfg!(browser) && file.path.to_str().is_some() => {
            Holder::File(file.path.clone())
        }
        file => {
            let work = UnsavedWork {
                edited: board.last_edited(),
                origin: None,
                reached: None,
                file: file.filter(|_| is_saved).cloned(),
            };
            Holder::Nothing(last.id, Box::new(work))
        }
    }
}
