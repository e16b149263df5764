//! Saves a document to its file, and asks first if that would destroy anything.
//!
//! A save names its document and edition, so it may end at any time. It also says what it expects
//! to find in the file, and the platform writes only if that is what it finds.

use super::App;

use crate::viewer::message::Tabbing;
use crate::viewer::model::{
    Dialog, File, Io, Kept, LastEdit, Pick, Place, Purpose, Save, Saved, Setting,
};
use crate::viewer::words::{downloading_work, file_name};

impl App {
    /// The generation on show, bound for its own file.
    pub(super) fn new_save(&self) -> Box<Save> {
        let board = self.model.board();
        let holds_last_edit = board.generation() >= board.timeline().last_mark().generation();
        Box::new(Save {
            document: board.document(),
            stage: holds_last_edit.then_some(board.stage()),
            was_saved: (self.model.documents).is_saved(board.document(), board.stage()),
            pattern: board.pattern().clone(),
            last_edit: LastEdit::of(board.mark()),
            missing_edits: board.missing_edits(),
            target: None,
            accepted: Vec::new(),
        })
    }

    /// Shows the first piece of work that could not be kept, and asks for a file for it.
    pub(super) fn save_unwritten_work(&mut self) {
        let Some((document, kept)) = self.model.recovery.unwritten().next() else {
            return;
        };
        let mut tabs = self.model.tabs.all().iter();
        match (
            kept.clone(),
            tabs.position(|tab| tab.board.document() == document),
        ) {
            (Kept::Search(finds), _) => return self.pick(Pick::Haul(finds)),
            (Kept::Pattern(_), Some(place)) => self.tabbing(Tabbing::Show(place)),
            (Kept::Pattern(work), None) => {
                let new = self.model.documents.new_id();
                self.open_as(new, "recover", work.opening(false), Place::NewTab);
                if self.model.board().document() != new {
                    return;
                }
                self.model.recovery.forget(document);
            }
        }
        self.pick(Pick::Save(self.new_save()));
    }

    pub(super) fn save(&mut self, save: Box<Save>) {
        if save.target.is_none() && self.model.documents.file(save.document).is_none() {
            return self.pick(Pick::Save(save));
        }
        self.model.documents.saving(save.document, save.stage);
        self.saves.push_back(save);
    }

    pub(super) fn start_next_save(&mut self) {
        if !self.model.cx.jobs.has(Purpose::Save)
            && let Some(save) = self.saves.pop_front()
        {
            let file = (self.model.documents).file_without(save.document, &save.missing_edits);
            self.model.cx.start(Io::Save(save, file));
        }
    }

    pub(super) fn hear_saved(&mut self, save: Box<Save>, outcome: Saved) {
        match outcome {
            Saved::Written(file, warnings) => {
                let done = format!("Saved {}", file_name(&file.path));
                self.note_written(&save, file, warnings, done);
            }
            Saved::Downloaded(file, warnings) if save.was_saved => {
                let done = format!("Downloading {}", file_name(&file.path));
                self.note_written(&save, file, warnings, done);
            }
            Saved::Downloaded(file, warnings) => {
                let (done, stage) = (downloading_work(&file.path), None);
                self.note_written(&Save { stage, ..*save }, file, warnings, done);
            }
            Saved::NeedsTarget => self.pick(Pick::Save(save)),
            Saved::Asks(target, objection) => {
                self.stay();
                let question = Dialog::Save(save, target, objection);
                self.model.dialogs.open(question);
            }
            Saved::Refused(reason) => {
                self.stay();
                self.model.cx.warn(reason);
                self.pick(Pick::Save(save));
            }
        }
    }

    fn note_written(&mut self, save: &Save, file: File, warnings: Vec<String>, done: String) {
        let path = file.path.clone();
        // A later save of another stage is about to take its place in the file.
        let replaces = |next: &Save| next.document == save.document && next.stage != save.stage;
        let is_replaced = self.saves.iter().any(|next| replaces(next));
        let stage = save.stage.filter(|_| !is_replaced);
        (self.model.documents).saved(save.document, file, save.last_edit, stage);
        if let Some(stage) = stage {
            self.model.recovery.saved(save.document, stage);
        }
        for warning in warnings {
            self.model.cx.warn(warning);
        }
        self.model.cx.info(done);
        (self.model.libraries).reload(|library| path.starts_with(library));
        self.set(Setting::UsedFile(path));
    }
}
