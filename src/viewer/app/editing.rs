//! The pointer on the board, the selection while it floats, and the clipboard.

use super::App;
use crate::Cell;
use crate::viewer::message::Clipboard;
use crate::viewer::model::{
    Click, Compute, Copied, Dialog, Ending, Explore, Form, Io, LabelSpot, Lifted, NO_SELECTION,
    Paste, Place, Pointer, Setting, Tool, move_selection,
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
            Pointer::Release => match toolbox.end_gesture(board) {
                Some(Ending::Moved(movement)) => move_selection(movement, board, cx),
                Some(Ending::Clicked(cell, adds)) => self.pick_at(cell, adds),
                None => {}
            },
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
                let picks = board.chosen().is_some_and(|chosen| chosen.picked.is_some());
                toolbox.start_selecting(cell, (false, picks), board, cx);
            }
            Tool::Select => {
                // The click that puts something down does not pick up the next thing.
                let picks = board.lifted().is_none() || shift || toolbox.adds_picks;
                board.put_down();
                toolbox.start_selecting(cell, (shift, picks), board, cx);
            }
            _ if board.lifted().is_some() => board.put_down(),
            Tool::Draw if is_too_small => cx.info("Zoom in to draw"),
            Tool::Draw => toolbox.start_drawing(cell, board),
            Tool::Pick => self.dispatch(Explore::Pick(cell).into()),
            Tool::Pan => {}
            Tool::Ruler => toolbox.start_line(cell),
            Tool::Route => {
                toolbox.start_line(cell);
                self.model.tabs.shown_mut().playback.halt(cx);
            }
            Tool::Label => {
                let spot = LabelSpot::New(cell, self.model.tab().viewport.zoom());
                self.model.dialogs.open(Dialog::Label(spot));
            }
        }
    }

    fn pick_at(&mut self, cell: Cell, adds: bool) {
        /// How far from a live cell a click may be, in points and at least in cells.
        const REACH: f64 = 8.0;
        const LEAST_REACH: u64 = 2;
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        tab.board.put_down();
        let picked = tab.board.chosen().and_then(|chosen| chosen.picked);
        let click = Click {
            scene: tab.board.pattern().clone(),
            cell,
            reach: ((REACH / tab.viewport.zoom()) as u64).max(LEAST_REACH),
            held: picked.map_or(Vec::new(), |picked| picked.pieces.clone()),
            adds,
        };
        cx.start_on(tab.board.revision(), Compute::Pick(Box::new(click)));
    }

    /// Does what a second click on the last picked object does.
    pub(super) fn widen(&mut self) {
        let picked = self.model.board().chosen().and_then(|chosen| chosen.picked);
        let last = picked.and_then(|picked| {
            picked
                .pieces
                .last()?
                .cells
                .iter()
                .find(|&cell| picked.live.contains(cell))
        });
        match last {
            Some(cell) => self.pick_at(cell, false),
            None => self
                .model
                .cx
                .info("Pick an object first: press F4 and click it"),
        }
    }

    /// A question about a paste reads the clipboard first, if nothing floats.
    pub(super) fn open_form(&mut self, form: Form) {
        let (board, cx) = (&self.model.tabs.shown().board, &mut self.model.cx);
        let (has_selection, has_paste) =
            (board.selection().is_some(), self.model.paster.is_floating());
        match form {
            Form::PasteAt | Form::Tile
                if !has_paste && (form == Form::PasteAt || !has_selection) =>
            {
                cx.start(Io::Paste(board.pattern().rule(), Some(form)));
            }
            Form::Shift | Form::Advance | Form::Rewind if !has_selection && !has_paste => {
                cx.info(NO_SELECTION)
            }
            Form::Program if !has_selection => cx.info(NO_SELECTION),
            _ => self.model.dialogs.open(Dialog::Form(form)),
        }
    }

    pub(super) fn run_program(&mut self, command: String) {
        let Some(chosen) = self.model.board().chosen() else {
            return self.model.cx.info(NO_SELECTION);
        };
        self.set(Setting::UsedProgram(command.clone()));
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        tab.playback.halt(cx);
        cx.start_on(
            tab.board.revision(),
            Io::RunProgram(tab.board.snapshot().clone(), chosen, command),
        );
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
        let task = match (command, board.carry()) {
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
            (Clipboard::Paste, _) => Io::Paste(board.pattern().rule(), None),
            (Clipboard::List(shelf), _) => Io::ListClipboards(shelf),
            (Clipboard::Keep(name), _) => Io::KeepClipboard(name, copied),
            (Clipboard::Take(name), _) => Io::TakeClipboard(name, board.pattern().rule()),
            (Clipboard::Forget(name), _) => Io::ForgetClipboard(name),
            (Clipboard::Open, _) => Io::OpenClipboard(here),
            (Clipboard::CopyText(text), _) => Io::CopyText(text),
            (Clipboard::PasteText, _) => Io::PasteText,
        };
        cx.start(task);
    }
}
