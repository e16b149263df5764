//! The pointer on the board, the selection while it floats, and the clipboard.

use super::App;
use crate::Cell;
use crate::viewer::message::Clipboard;
use crate::viewer::model::{
    Copied, Dialog, Explore, Io, LabelSpot, Lifted, Paste, Place, Pointer, Tool, move_selection,
};

impl App {
    pub(super) fn point(&mut self, command: Pointer) {
        let (toolbox, paster) = (&mut self.model.toolbox, &mut self.model.paster);
        let (board, cx) = (&mut self.model.tabs.shown_mut().board, &mut self.model.cx);
        match command {
            Pointer::Move(cell) => {
                if toolbox.move_to(cell, board) {
                    paster.move_to(cell);
                }
            }
            Pointer::Leave => {
                toolbox.leave();
                paster.fall_back();
            }
            Pointer::Press { cell, shift } => {
                self.end_gesture();
                self.point(Pointer::Move(cell));
                self.press(cell, shift);
            }
            Pointer::Release => {
                if let Some(movement) = toolbox.end_gesture(board) {
                    move_selection(movement, board, cx);
                }
            }
        }
    }

    fn press(&mut self, cell: Cell, shift: bool) {
        let is_too_small = self.model.drag_pans();
        let (toolbox, paster) = (&mut self.model.toolbox, &self.model.paster);
        let (board, cx) = (&mut self.model.tabs.shown_mut().board, &mut self.model.cx);
        match toolbox.tool {
            _ if paster.is_floating() && shift => self.dispatch(Paste::PlaceCopy.into()),
            _ if paster.is_floating() => self.dispatch(Paste::Place.into()),
            _ if toolbox.is_over_lifted(board) && !shift => {
                toolbox.start_selecting(cell, false, board, cx);
            }
            Tool::Select => {
                board.put_down();
                toolbox.start_selecting(cell, shift, board, cx);
            }
            _ if board.lifted().is_some() => board.put_down(),
            Tool::Draw if is_too_small => cx.info("Zoom in to draw"),
            Tool::Draw => toolbox.start_drawing(cell, board),
            Tool::Pick => self.dispatch(Explore::Pick(cell).into()),
            Tool::Pan => {}
            Tool::Label => {
                let spot = LabelSpot::New(cell, self.model.tab().viewport.zoom());
                self.model.dialogs.open(Dialog::Label(spot));
            }
        }
    }

    /// Ends the gesture where it is. A selection being dragged falls back.
    pub(super) fn end_gesture(&mut self) {
        let board = &mut self.model.tabs.shown_mut().board;
        self.model.toolbox.end_gesture(board);
        self.model.toolbox.commit_stroke(board);
    }

    /// Makes all that is on show part of the pattern, since that may be about to leave the screen.
    pub(super) fn finish_editing(&mut self) {
        self.end_gesture();
        self.model.tabs.shown_mut().board.put_down();
        self.model.watch_work();
    }

    pub(super) fn hear_lifted(&mut self, lifted: Lifted) {
        if !(lifted.edited.as_ref()).is_none_or(|edited| self.has_room_for(edited)) {
            return;
        }
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        tab.playback.halt(cx);
        tab.board.lift(lifted);
    }

    pub(super) fn put_back(&mut self) {
        let (board, cx) = (&mut self.model.tabs.shown_mut().board, &mut self.model.cx);
        if board.lifted().is_some_and(|lifted| lifted.edited.is_some()) {
            cx.info("The selection is back where it was. Redo moves it again.");
        }
        board.put_back();
    }

    pub(super) fn transfer(&mut self, command: Clipboard) {
        let (board, cx) = (&self.model.tabs.shown().board, &mut self.model.cx);
        let here = Place::Instead(board.document());
        let copied = Copied {
            board: board.pattern().clone(),
            selection: board.carry(),
        };
        let task = match (command, copied.selection) {
            (Clipboard::Cut, None) => return cx.warn("Nothing cut: there is no selection"),
            (Clipboard::Cut, Some(carry)) => {
                let task = Io::Cut(board.snapshot().clone(), carry);
                return cx.start_on(board.revision(), task);
            }
            (Clipboard::Copy, _) => Io::Copy(copied),
            (Clipboard::CopyForForum, _) => Io::CopyForForum(copied),
            (Clipboard::CopyLink, _) => {
                let sight = self.model.tabs.shown().viewport.sight();
                Io::CopyLink(board.origin(), copied.board, sight)
            }
            (Clipboard::Paste, _) => Io::Paste(board.pattern().rule()),
            (Clipboard::Open, _) => Io::OpenClipboard(here),
            (Clipboard::CopyText(text), _) => Io::CopyText(text),
            (Clipboard::PasteText, _) => Io::PasteText,
        };
        cx.start(task);
    }
}
