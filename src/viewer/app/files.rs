//! The commands that need a dialog or a file, and what is done with the user's replies.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{App, Phase};
use crate::library::{Entry, is_library_path};
use crate::render::{Animation, Painter};
use crate::viewer::message::{Files, Reply};
use crate::{Budget, Topology};

use crate::viewer::model::{
    Amendment, Dialog, EntryForm, Gif, Io, NewEntry, Objection, Pick, Place, Setting, Target,
    centred, part_of,
};
use crate::viewer::words;

const OWN_LIBRARY: &str = "My patterns.json";
const USUAL_FRAMES: u32 = 60;

impl App {
    pub(super) fn files(&mut self, command: Files) {
        let (pattern, view) = (self.model.board().pattern(), &self.model.tab().viewport);
        match command {
            Files::Open => self.pick(Pick::Open(self.here())),
            Files::OpenInTab => self.pick(Pick::Open(Place::NewTab)),
            Files::OpenPaths(paths) => self.read(paths, self.here()),
            Files::OpenLink(text) => {
                let task = Io::OpenLink(text, self.here());
                self.model.cx.start(task);
            }
            Files::AddFile => self.pick(Pick::Open(Place::Browser)),
            Files::AddFolder => self.pick(Pick::Folder),
            Files::Save => self.save(self.new_save()),
            Files::SaveAs => self.pick(Pick::Save(self.new_save())),
            Files::SaveToLibrary => self.begin_entry(),
            Files::RenameEntry => {
                if let Some(entry) = self.model.libraries.own_entry() {
                    (self.model.dialogs).open(Dialog::Rename(entry.clone().into()));
                }
            }
            Files::DeleteEntry => {
                if let Some(entry) = self.model.libraries.own_entry().cloned() {
                    let document = self.model.documents.new_id();
                    self.amend(entry.into(), Amendment::Delete(document));
                }
            }
            Files::ExportOwnLibrary => self.pick(Pick::OwnLibrary),
            Files::ExportPng => {
                let scene = self.model.scene(pattern.map());
                let image = Painter::new().draw(&scene, view.camera()).clone();
                self.pick(Pick::Png(image));
            }
            Files::ExportGif => {
                let mut animation = Animation::new(*view.camera(), USUAL_FRAMES);
                let look = self.model.settings.look();
                animation.theme = look.theme;
                (animation.ages, animation.trails) = (look.ages, look.trails);
                animation.activity = look.activity;
                animation.grid_lines = view.shows_grid_lines();
                let pattern = pattern.clone();
                (self.model.dialogs).open(Dialog::Gif(Box::new(Gif { animation, pattern })));
            }
            Files::ExportGraph => self.pick(Pick::Csv(self.model.tab().explorer.graph.to_csv())),
            Files::ExportHaul => {
                if let Some(finds) = self.model.searcher.finds() {
                    self.pick(Pick::Haul(finds.clone()));
                }
            }
            Files::ListRecovery => {
                let on_show = self.model.tabs.all().iter().map(|tab| tab.board.document());
                let on_show = on_show.chain(self.model.searcher.document());
                self.in_recovery_folder(Io::ListRecovery(on_show.collect()));
            }
            Files::Recover(files, as_last_edited) => {
                for file in files {
                    let document = self.model.documents.new_id();
                    self.in_recovery_folder(Io::Recover {
                        file,
                        document,
                        as_last_edited,
                    });
                }
            }
            Files::Discard(files) => self.in_recovery_folder(Io::Discard(files)),
            Files::UndoDiscard => self.in_recovery_folder(Io::UndoDiscard),
            Files::CloseOffer => self.model.salvage.end_offer(&mut self.model.cx),
        }
    }

    fn in_recovery_folder(&mut self, task: Io) {
        if !matches!(task, Io::Discard(_) | Io::UndoDiscard) {
            self.model.salvage.end_offer(&mut self.model.cx);
        }
        if !matches!(task, Io::ListRecovery(_)) {
            self.model.recovery.doubt_all();
        }
        self.model.cx.start(task);
    }

    pub(super) fn set(&mut self, setting: Setting) {
        match &setting {
            Setting::UsedFile(path) => self.last_folder = path.parent().unwrap_or(path).into(),
            Setting::RemoveLibrary(path) => self.model.libraries.remove(path),
            Setting::Axes(path, _) => self.model.libraries.reload(|library| library == path),
            _ => {}
        }
        self.model.settings.apply(setting.clone());
        if self.stores_settings {
            self.model.cx.start(Io::Store(setting));
        }
    }

    /// Asks for a path, beginning beside the pattern's own file.
    pub(super) fn pick(&mut self, pick: Pick) {
        let (document, pattern) = match &pick {
            Pick::Save(save) => (save.document, &save.pattern),
            _ => (self.model.board().document(), self.model.board().pattern()),
        };
        let own = self.model.documents.file(document).map(|file| &*file.path);
        let folder = own.and_then(Path::parent).unwrap_or(&self.last_folder);
        let name = pattern.info().name.as_deref().unwrap_or_default();
        let suggestion = match own.and_then(Path::file_prefix) {
            _ if matches!(pick, Pick::Library(_)) => folder.join("library"),
            _ if matches!(pick, Pick::OwnLibrary) => folder.join("My library"),
            _ if let Pick::Haul(finds) = &pick => folder.join(finds.root.as_str()),
            Some(stem) => folder.join(stem),
            None => folder.join(words::file_stem(name)),
        };
        self.model.dialogs.open(Dialog::Pick(pick, suggestion));
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        let Some(dialog) = self.model.dialogs.close() else {
            return;
        };
        match (dialog, reply) {
            (Dialog::Pick(Pick::Open(place), _), Reply::Path(path)) => self.read(vec![path], place),
            (Dialog::Pick(Pick::Folder, _), Reply::Path(path)) => {
                self.read(vec![path], Place::Browser)
            }
            (Dialog::Pick(pick, _), Reply::Path(path)) => {
                self.model.cx.start(Io::Resolve(pick, path));
            }
            (Dialog::Replace(pick, target), Reply::Confirm) => self.write(pick, target),
            (Dialog::Pick(Pick::Library(entry), _), _) => self.ask_about(entry),
            (Dialog::Replace(Pick::Library(entry), _), _) => self.ask_about(entry),
            (Dialog::NewEntry(mut entry, _), Reply::Entry(form)) => {
                entry.form = form;
                match entry.form.library.clone() {
                    Some(path) => self.add_entry(entry, path),
                    None => self.pick(Pick::Library(entry)),
                }
            }
            (Dialog::Rename(entry), Reply::Name(name)) => {
                self.amend(entry, Amendment::Rename(name))
            }
            (Dialog::Gif(mut gif), Reply::Gif(form)) => {
                (gif.animation.frames, gif.animation.step) = (form.frames, form.step);
                gif.animation.frame_time = Duration::from_secs(1) / form.frames_per_second;
                self.pick(Pick::Gif(gif));
            }
            (Dialog::Save(mut save, target, objection), Reply::Confirm) => {
                if let Objection::WouldLose(losses) = objection {
                    save.accepted = losses;
                }
                self.write(Pick::Save(save), target);
            }
            (Dialog::Save(save, ..), Reply::SaveAs) => self.pick(Pick::Save(save)),
            (Dialog::Save(save, target, _), Reply::Reload) => {
                self.read(vec![target.path], Place::Instead(save.document));
            }
            (Dialog::QuitAnyway, Reply::SaveAs) => self.save_unwritten_work(),
            (Dialog::QuitAnyway, Reply::Confirm) => self.begin_to_quit(Phase::Closing),
            _ => {}
        }
    }

    /// Writes what a path was picked for, now that the user has agreed to it.
    pub(super) fn write(&mut self, pick: Pick, target: Target) {
        let cx = &mut self.model.cx;
        match pick {
            Pick::Open(_) | Pick::Folder => {}
            Pick::Save(mut save) => {
                save.target = Some(target);
                self.save(save);
            }
            Pick::Png(image) => cx.start(Io::ExportPng(image, target.path)),
            Pick::Gif(gif) => cx.start(Io::ExportGif(gif, target.path)),
            Pick::Csv(text) => cx.start(Io::ExportText(text, target.path)),
            Pick::Haul(finds) => cx.start(Io::ExportHaul(finds, target.path)),
            Pick::Library(entry) => self.add_entry(entry, target.path),
            Pick::OwnLibrary => {
                let task = Io::ExportLibrary(self.own_library.clone(), target.path);
                cx.start(task);
            }
        }
    }

    fn amend(&mut self, entry: Box<Entry>, amendment: Amendment) {
        let task = Io::AmendEntry(self.own_library.clone(), entry, amendment);
        self.model.cx.start(task);
    }

    fn begin_entry(&mut self) {
        let (whole, selection) = (self.model.board().pattern(), self.model.board().chosen());
        let pattern = match part_of(whole, selection.as_ref(), &Budget::default()) {
            Ok(part) if selection.is_some() && part.topology() == Topology::UNBOUNDED => {
                centred(&part)
            }
            Ok(part) => part,
            Err(cause) => return self.model.cx.warn(format!("Nothing saved: {cause}")),
        };
        if pattern.map().is_empty() {
            return self.model.cx.info("There are no live cells to save");
        }
        self.ask_about(Box::new(NewEntry {
            form: EntryForm {
                info: pattern.info().clone(),
                category: String::new(),
                library: Some(self.own_library.join(OWN_LIBRARY)),
            },
            pattern,
            is_selection: selection.is_some(),
            clash: None,
            refusal: None,
        }));
    }

    pub(super) fn ask_about(&mut self, entry: Box<NewEntry>) {
        let mut libraries = vec![self.own_library.join(OWN_LIBRARY)];
        for listed in self.model.libraries.all() {
            let path = listed.origin.path().filter(|path| is_library_path(path));
            libraries.extend(path.filter(|path| *path != libraries[0]).map(PathBuf::from));
        }
        self.model.dialogs.open(Dialog::NewEntry(entry, libraries));
    }

    fn add_entry(&mut self, mut entry: Box<NewEntry>, path: PathBuf) {
        entry.form.library = Some(path.clone());
        self.model.cx.start(Io::AddEntry(entry, path));
    }
}
