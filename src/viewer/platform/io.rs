//! Does the tasks that need files, the clipboard or the system.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::clipboard::{Clipboard, entry_in};
use super::recovery::{self, Store};
use super::session::Sessions;
use super::system::Outlet;
use super::{files, named_clipboards, own_library, settings, system};
use crate::library::Entry;
use crate::link::Link;
use crate::search::SearchFile;
use crate::sys::folders::{Folders, absolute};
use crate::viewer::app::Startup;
use crate::viewer::model::{
    Answer, Change, Copied, Form, Io, Kept, Opening, Origin, Place, Shelf, Source, Tools, linking,
    portrait, reworked,
};
use crate::viewer::words::{self, file_name};
use crate::{Budget, Pattern, Rule, Universe};

/// What a window has outside itself.
pub struct Surroundings {
    pub clipboard: Clipboard,
    folders: Folders,
    recovery: Store,
    sessions: Sessions,
}

impl Surroundings {
    pub(super) fn new(folders: Folders, clipboard: Clipboard) -> Self {
        Self {
            clipboard,
            recovery: Store::new(&folders.recovery),
            sessions: Sessions::new(&folders),
            folders,
        }
    }

    /// Reads only the settings and the first lines of the recovery files.
    pub fn startup(&self) -> Startup {
        let (settings, warning) = match settings::load(&self.folders.settings_file) {
            Ok((settings, warning)) => (Some(system::without_lost_files(settings)), warning),
            Err(cause) => (None, Some(format!("Settings are not kept: {cause:#}"))),
        };
        let recent = settings.iter().flat_map(|settings| &settings.recent_files);
        // A folder that was added to the library is among the recent files.
        let mut folders = recent.flat_map(|path| path.ancestors().take(2));
        let last_folder = folders.find(|folder| folder.is_dir());
        Startup {
            last_folder: absolute(last_folder.unwrap_or(Path::new("."))),
            settings,
            warning,
            unsaved: self.recovery.list(&[]),
            session: self.sessions.latest(),
            own_library: self.folders.library.clone(),
            jobs_block: false,
        }
    }

    /// Does the next piece of a task, and returns what is left of it.
    pub(super) fn advance(&self, task: Io, tools: &Tools) -> Result<(Answer, Option<Io>)> {
        let (budget, mut rest) = (&tools.budget, None);
        let clipboards = &self.folders.clipboards;
        let answer = match task {
            Io::Copy(copied) => {
                Answer::Info(self.clipboard.copy(&copied.pattern(budget)?, budget)?)
            }
            Io::CopyForForum(copied) => {
                Answer::Info((self.clipboard).copy_for_forum(&copied.pattern(budget)?, budget)?)
            }
            Io::CopyLink(origin, shown, sight) => {
                let fragment = linking::fragment(origin, shown, sight, budget)?;
                Answer::Info(self.clipboard.copy_link(&fragment)?)
            }
            Io::Cut(before, carry) => {
                let (board, selection) = (before.pattern.clone(), Some(carry.clone()));
                let part = Copied { board, selection }.pattern(budget)?;
                let copied = self.clipboard.copy(&part, budget)?;
                Answer::Cut(copied, Change::Cut(carry.from).apply(&before, budget)?)
            }
            Io::Paste(rule, form) => match self.clipboard.text()? {
                text if Link::is_meant_by(&text) => open_link(&text, Place::NewTab, budget)?,
                text => pasted(&entry_in(&text, budget)?, rule, form),
            },
            Io::ListClipboards(shelf) => {
                Answer::Clipboards(shelf, named_clipboards::list(clipboards, budget)?)
            }
            Io::KeepClipboard(name, copied) => Answer::Info(named_clipboards::keep(
                clipboards,
                &name,
                &copied.pattern(budget)?,
                budget,
            )?),
            Io::TakeClipboard(name, rule) => pasted(
                &named_clipboards::take(clipboards, &name, budget)?,
                rule,
                None,
            ),
            Io::ForgetClipboard(name) => Answer::Clipboards(
                Shelf::Take,
                named_clipboards::forget(clipboards, &name, budget)?,
            ),
            Io::RunProgram(before, selection, command) => {
                let run = |given: &Pattern| system::run_program(&command, given, budget);
                Answer::Changed(reworked(&before, &selection, budget, run)?)
            }
            Io::OpenClipboard(place) => match self.clipboard.text()? {
                text if Link::is_meant_by(&text) => open_link(&text, place, budget)?,
                text => {
                    let opening = Opening::of_entry(&entry_in(&text, budget)?, Source::Unsaved);
                    Answer::Opened("open", opening, place)
                }
            },
            Io::CopyText(text) => self.clipboard.set_text(&text).map(|()| Answer::Done)?,
            Io::PasteText => Answer::Text(self.clipboard.text()?),

            Io::Open(paths, place) => {
                let read = |(path, axes): (PathBuf, _)| {
                    let contents = files::read(&Origin::Path(absolute(&path)), axes, budget);
                    (absolute(&path), contents.map_err(|cause| cause.to_string()))
                };
                Answer::Read(paths.into_iter().map(read).collect(), place)
            }
            Io::OpenLink(text, place) => open_link(&text, place, budget)?,
            Io::ReadLibrary(number, origin, axes) => {
                Answer::Library(number, Ok(files::read(&origin, axes, budget)?))
            }
            Io::Index(number, mut indexing) => {
                let (index, names) = indexing.advance(&self.folders.cache, tools)?;
                rest = (index.known() < index.total()).then_some(Io::Index(number, indexing));
                Answer::Indexed(number, Ok((index, names)))
            }
            Io::Gather(number, mut gathering) => {
                match gathering.advance(&self.folders.cache, tools)? {
                    Some(book) => Answer::Gathered(number, book),
                    None => {
                        rest = Some(Io::Gather(number, gathering));
                        Answer::Done
                    }
                }
            }
            Io::Recipe(wish) => {
                let read = |origin: &Origin, axes| files::read(origin, axes, budget);
                Answer::Opened(
                    "open",
                    wish.answer(read, &self.folders.cache, tools)?,
                    Place::NewTab,
                )
            }
            Io::Resolve(pick, typed) => files::resolve(pick, &typed),
            Io::Save(save, own) => {
                let outcome = files::save(&save, own, &own_pool(budget))?;
                Answer::Saved(save, outcome)
            }
            Io::AddEntry(entry, path) => files::add_entry(entry, path, budget),
            Io::AmendEntry(folder, entry, amendment) => {
                own_library::amend(&folder, &entry, amendment, &self.recovery, budget)?
            }
            Io::ExportLibrary(folder, path) => own_library::export(&folder, &path, budget)?,
            Io::ExportPng(image, path) => files::export(&path, budget, |out| image.write_png(out))?,
            Io::ExportGif(gif, path) => files::export(&path, budget, |out| {
                (gif.animation).write_gif(
                    &mut Universe::within(&gif.pattern, &tools.budget),
                    out,
                    budget.progress(),
                )
            })?,
            Io::ExportHaul(finds, path) => {
                let context = || format!("cannot save {}", file_name(&path));
                let save = |file: SearchFile| file.save_with(&finds.haul, budget);
                SearchFile::claim(&path)
                    .and_then(save)
                    .with_context(context)?;
                match system::outlet(&path) {
                    Outlet::File => Answer::SearchSaved(finds, path),
                    _ => Answer::Info(words::downloading_work(&path)),
                }
            }
            Io::ExportText(text, path) => {
                files::export(&path, budget, |out| Ok(out.write_all(text.as_bytes())?))?
            }
            Io::FindFont(letter) => system::find_font(letter).map_or(Answer::Done, Answer::Font),
            Io::Store(setting) => {
                system::keep_up_with(&setting);
                let notice = settings::store(&self.folders.settings_file, setting)?;
                notice.map_or(Answer::Done, Answer::Warning)
            }

            Io::Autosave(document, work) => {
                let folder = self.folders.recovery.display();
                (self
                    .recovery
                    .keep(document, work.as_ref(), &own_pool(budget)))
                .with_context(|| folder.to_string())?;
                Answer::Autosaved(Ok(()))
            }
            Io::ListRecovery(on_show) => Answer::Listed(self.recovery.list(&on_show)),
            Io::Recover {
                file,
                document,
                as_last_edited,
            } => {
                let work = self.recovery.adopt(&file, document, budget);
                let work = work.with_context(|| format!("cannot recover {}", file_name(&file)))?;
                match work {
                    Kept::Pattern(work) => {
                        Answer::Recovered(document, work.opening(as_last_edited))
                    }
                    Kept::Search(finds) => Answer::RecoveredSearch(document, finds),
                }
            }
            Io::Discard(files) => {
                let discards = self.recovery.discard(&files)?;
                Answer::Discarded(files, discards)
            }
            Io::UndoDiscard => {
                let (back, discards) = self.recovery.undo_discard()?;
                Answer::BroughtBack(back, discards)
            }
            Io::Portray(file, side, theme) => {
                let pattern = recovery::likeness(&file, &tools.modest().budget)?;
                Answer::Portrait(file, portrait::of(&pattern, side, theme))
            }
            Io::KeepSession(open) => {
                (self.sessions).keep(&open, &self.recovery, &own_pool(budget))?;
                Answer::Done
            }
            Io::RestoreSession(stored, documents) => Answer::Restored((self.sessions).restore(
                &stored,
                &documents,
                &self.recovery,
                budget,
            )),
        };
        Ok((answer, rest))
    }
}

/// A save must not wait for the memory that a run has taken.
fn own_pool(budget: &Budget) -> Budget {
    Budget::default().with_progress(budget.progress())
}

fn open_link(text: &str, place: Place, budget: &Budget) -> Result<Answer> {
    let opening = Opening::of_link(&Link::parse(text, budget)?);
    Ok(Answer::Opened("open", opening, place))
}

fn pasted(entry: &Entry, rule: Rule, form: Option<Form>) -> Answer {
    let mut warnings: Vec<_> = entry.warnings().iter().map(ToString::to_string).collect();
    let theirs = entry.pattern().rule();
    if theirs != rule && theirs != Rule::default() {
        warnings.push(format!(
            "The paste is for {theirs}, but the board runs {rule}"
        ));
    }
    Answer::Pasted(entry.pattern().clone(), warnings, form)
}
