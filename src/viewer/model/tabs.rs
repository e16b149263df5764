//! The tabs. Each has its own board, undo, playback and view, and only the one on show has jobs.

use super::{Basis, Board, Context, DocumentId, Explorer, Opening, Play, Playback, Viewport};

pub struct Tab {
    pub board: Board,
    pub playback: Playback,
    pub viewport: Viewport,
    pub explorer: Explorer,
    /// A generation that it goes to once it is on show.
    pub destination: Option<u64>,
    /// The revision that the view has been moved for.
    followed: Basis,
}

impl Tab {
    pub fn new(document: DocumentId, opening: &Opening, beside: Option<&Self>) -> Self {
        let board = Board::new(document, opening);
        Self {
            viewport: Viewport::new(board.pattern(), beside.map(|tab| &tab.viewport)),
            followed: board.revision(),
            board,
            destination: None,
            playback: Playback::default(),
            explorer: Explorer::default(),
        }
    }

    /// Brings the view and the answers up to date with the board.
    pub fn keep_up(&mut self, cx: &mut Context) {
        if let Some(generation) = self.destination.take() {
            (self.playback).apply(Play::GoTo(generation), &mut self.board, cx);
        }
        let (board, is_running) = (&self.board, self.playback.is_running());
        if std::mem::replace(&mut self.followed, board.revision()) != board.revision() {
            self.viewport.keep_riding(board.pattern(), cx);
        }
        self.explorer.keep_up(board, &self.viewport, is_running, cx);
    }
}

pub struct Tabs {
    /// Never empty.
    all: Vec<Tab>,
    shown: usize,
    /// The tab that was closed last, which can be opened again.
    closed: Option<Tab>,
}

impl Tabs {
    pub fn new(first: Tab) -> Self {
        let (all, shown, closed) = (vec![first], 0, None);
        Self { all, shown, closed }
    }

    pub fn all(&self) -> &[Tab] {
        &self.all
    }

    pub fn place(&self) -> usize {
        self.shown
    }

    pub fn shown(&self) -> &Tab {
        &self.all[self.shown]
    }

    pub fn shown_mut(&mut self) -> &mut Tab {
        &mut self.all[self.shown]
    }

    pub fn can_reopen(&self) -> bool {
        self.closed.is_some()
    }

    /// The memory that the cells on show in all tabs take.
    pub fn bytes(&self) -> usize {
        self.all.iter().map(|tab| tab.board.snapshot().bytes).sum()
    }

    /// Shows another tab, and pauses the one that it hides.
    pub fn show(&mut self, place: usize, cx: &mut Context) {
        if place != self.shown && place < self.all.len() {
            self.shown_mut().playback.halt(cx);
            self.shown = place;
        }
    }

    /// Adds a tab after the one on show, and shows it.
    pub fn add(&mut self, tab: Tab, cx: &mut Context) {
        self.all.insert(self.shown + 1, tab);
        self.show(self.shown + 1, cx);
    }

    /// Closes a tab, unless it is the only one.
    pub fn close(&mut self, place: usize, cx: &mut Context) {
        if place >= self.all.len() || self.all.len() == 1 {
            return;
        }
        if place == self.shown {
            self.shown_mut().playback.halt(cx);
        }
        self.closed = Some(self.all.remove(place));
        if place < self.shown || self.shown == self.all.len() {
            self.shown -= 1;
        }
    }

    /// Closes a tab that is not worth opening again.
    pub fn remove(&mut self, place: usize, cx: &mut Context) {
        let closed = self.closed.take();
        self.close(place, cx);
        self.closed = closed;
    }

    pub fn reopen(&mut self, cx: &mut Context) {
        match self.closed.take() {
            Some(tab) => self.add(tab, cx),
            None => cx.info("No tab has been closed"),
        }
    }

    /// Moves the tab on show to another place in the row.
    pub fn move_to(&mut self, place: usize) {
        let tab = self.all.remove(self.shown);
        self.shown = place.min(self.all.len());
        self.all.insert(self.shown, tab);
    }

    /// Keeps all the tabs together within the budgets. The longest undo list is cut first.
    pub fn share_memory(&mut self, cx: &mut Context) {
        cx.hidden_bytes = self.bytes() - self.shown().board.snapshot().bytes;
        self.shown_mut().board.mark_budget = cx.mark_budget() / self.all.len();
        let undo_bytes = |tab: &Tab| tab.board.undo_list().bytes();
        loop {
            let closed = self.closed.as_ref();
            let closed = closed.map_or(0, |tab| undo_bytes(tab) + tab.board.snapshot().bytes);
            if self.all.iter().map(undo_bytes).sum::<usize>() + closed <= cx.undo_budget() {
                return;
            }
            if self.closed.take().is_some() {
                continue;
            }
            let long = (self.all.iter_mut()).filter(|tab| tab.board.undo_list().can_forget());
            match long.max_by_key(|tab| undo_bytes(tab)) {
                Some(tab) => tab.board.forget_oldest_change(),
                None => return,
            }
        }
    }
}
