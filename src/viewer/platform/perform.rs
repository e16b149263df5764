//! Does any task, a piece at a time, on whichever thread calls it.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::clipboard::{Clipboard, entry_in};
use super::recovery::{self, Store};
use super::session::Sessions;
use super::system::Outlet;
use super::{files, own_library, settings, system};
use crate::Universe;
use crate::construct;
use crate::link::Link;
use crate::render::active_cells;
use crate::sys::clock::uptime;
use crate::sys::folders::{Folders, absolute};
use crate::viewer::app::Startup;
use crate::viewer::message::Event;
use crate::viewer::model::{
    Answer, Change, Copied, Film, Kept, Opening, Origin, Place, Preview, Request, Source, Task,
    Tools, lift, linking, portrait, soups, survey, turned,
};
use crate::viewer::timeline::{Report, Simulator, Snapshot, Stretch};
use crate::viewer::words::{self, file_name};
use crate::{Budget, Options, Progress, Rule};

/// A replay reports its samples this often.
const REPLAY_PIECE: Duration = Duration::from_millis(30);

/// All that the jobs of one window share.
pub struct Performer {
    pub clipboard: Clipboard,
    budget: Budget,
    folders: Folders,
    recovery: Store,
    sessions: Sessions,
    /// One for all the tabs, so that a hidden one holds no engine.
    simulator: Mutex<Option<Simulator>>,
}

impl Performer {
    pub fn new(options: Options, folders: Folders, clipboard: Clipboard) -> Self {
        Self {
            clipboard,
            budget: options.budget(),
            recovery: Store::new(&folders.recovery),
            sessions: Sessions::new(&folders),
            folders,
            simulator: Mutex::new(None),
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

    /// Does the next piece of a job, and returns what is left of it. A panic fails only that job.
    pub fn perform(&self, request: Request) -> (Event, Option<Request>) {
        let tools = Tools {
            budget: self.budget.with_progress(&request.progress),
            names: request.names.clone(),
        };
        let (id, task) = (request.id, request.task);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.next_piece(task, &tools)));
        match outcome.unwrap_or_else(|_| bail!("a fault in sparselife stopped the work")) {
            Ok((answer, Some(task))) => {
                let rest = Request { task, ..request };
                (Event::Passing(id, answer), Some(rest))
            }
            Ok((answer, None)) => (Event::Ended(id, Ok(answer)), None),
            Err(cause) => (Event::Ended(id, Err(format!("{cause:#}"))), None),
        }
    }

    /// Does a short task that no job stands for.
    #[cfg(browser)]
    pub fn do_unasked(&self, task: Task) -> Result<()> {
        let (budget, names) = (self.budget.clone(), Default::default());
        self.answer(task, &Tools { budget, names }).map(drop)
    }

    fn next_piece(&self, task: Task, tools: &Tools) -> Result<(Answer, Option<Task>)> {
        tools.budget.yield_point()?;
        match task {
            Task::Simulate(stretch) => {
                let report = self.simulate(&stretch, tools.budget.progress())?;
                let is_short = report.snapshot.pattern.generation() < stretch.target;
                let goes_on = is_short && report.limit.is_none() && !stretch.wrap_up.is_cancelled();
                let rest = goes_on.then_some(Task::Simulate(stretch));
                Ok((Answer::Simulated(report), rest))
            }
            Task::Replay(mut replay) => {
                let (deadline, mut samples) = (uptime() + REPLAY_PIECE, Vec::new());
                while let Some(sample) = replay.next_sample(&tools.modest())? {
                    samples.push(sample);
                    if uptime() >= deadline {
                        return Ok((Answer::Samples(samples), Some(Task::Replay(replay))));
                    }
                }
                Ok((Answer::Samples(samples), None))
            }
            Task::Index(mut indexing) => {
                let (index, names) = indexing.advance(&self.folders.cache, tools)?;
                let rest = (index.known() < index.total()).then_some(Task::Index(indexing));
                Ok((Answer::Indexed(index, names), rest))
            }
            Task::Search(mut search) => {
                let finds = search.advance(uptime, tools)?;
                Ok((Answer::Finds(finds.into()), Some(Task::Search(search))))
            }
            task => Ok((self.answer(task, tools)?, None)),
        }
    }

    fn simulate(&self, stretch: &Stretch, progress: &Progress) -> Result<Report> {
        let mut slot = system::lock(&self.simulator, progress)?;
        // It is taken out, so that one which panics is not used again.
        let kept = slot.take().filter(|kept| kept.options() == stretch.options);
        let mut simulator = kept.unwrap_or_else(|| Simulator::new(stretch.options, &self.budget));
        let report = simulator.run(stretch, progress, uptime);
        *slot = Some(simulator);
        Ok(report?)
    }

    /// Does a task that has only one piece.
    fn answer(&self, task: Task, tools: &Tools) -> Result<Answer> {
        let (budget, modest) = (&tools.budget, &tools.modest());
        Ok(match task {
            Task::Simulate(_) | Task::Replay(_) | Task::Index(_) | Task::Search(_) => {
                unreachable!("these go on in pieces")
            }
            #[cfg(test)]
            Task::Panic => panic!("a test asked for this"),
            Task::Change(before, change) => Answer::Changed(change.apply(&before, budget)?),
            Task::Lift(before, carry) => Answer::Lifted(lift(&before, carry, budget)?),
            Task::Soup(board, soup, document) => {
                let soup =
                    Opening::new(Snapshot::measure(soup.on(&board, budget)?), Source::Library);
                Answer::Opened("random soup", soup, Place::Instead(document))
            }
            Task::Reshape(paste, orientation, phase) => {
                let cells = paste.map().try_oriented(orientation, budget)?;
                let start = turned(paste, orientation).with_fitting_map(cells);
                let (cells, phase) = construct::rephased(start.clone(), phase, budget)?
                    .context("it dies in its next phase")?;
                Answer::Reshaped(start, cells, phase)
            }
            Task::Ask(scene, question) => Answer::Finding(question.answer(&scene, modest)?),
            Task::Measure(pattern, velocity) => {
                Answer::Statistics(modest.analyser().statistics(&pattern, velocity)?)
            }
            Task::Count(scene, area, depth) => {
                Answer::Count(survey::count(&scene, area, depth, modest)?)
            }
            Task::FindFlocks(scene, view) => Answer::Flocks(survey::flocks(&scene, view, modest)?),
            Task::Course(paste) => Answer::Course(construct::course(&paste, &modest.budget)),
            Task::Preview(scene, shot) => Answer::Preview(Preview::of(&scene, shot, modest)?),
            Task::Snap(holding) => Answer::Offers(holding.offers(budget)?),
            Task::FireGliders(part, velocity) => {
                Answer::Reactions(construct::reactions(&part, velocity, &modest.budget)?)
            }
            Task::Film(pattern) => Answer::Film(Film::of(&pattern, modest)),
            Task::FindActivity(scene, area) => {
                Answer::Activity(active_cells(&scene, area, Options::new(), &modest.budget)?)
            }
            Task::OpenSoup(soup, code) => {
                let (opening, object) = soups::open(&soup, code.as_deref(), modest)?;
                Answer::Soup(opening, object)
            }

            Task::Copy(copied) => {
                Answer::Info(self.clipboard.copy(&copied.pattern(budget)?, budget)?)
            }
            Task::CopyForForum(copied) => {
                Answer::Info((self.clipboard).copy_for_forum(&copied.pattern(budget)?, budget)?)
            }
            Task::CopyLink(origin, shown, sight) => {
                let fragment = linking::fragment(origin, shown, sight, budget)?;
                Answer::Info(self.clipboard.copy_link(&fragment)?)
            }
            Task::Cut(before, carry) => {
                let (board, selection) = (before.pattern.clone(), Some(carry));
                let part = Copied { board, selection }.pattern(budget)?;
                let copied = self.clipboard.copy(&part, budget)?;
                Answer::Cut(copied, Change::Cut(carry.from).apply(&before, budget)?)
            }
            Task::Paste(rule) => match self.clipboard.text()? {
                text if Link::is_meant_by(&text) => open_link(&text, Place::NewTab, budget)?,
                text => pasted(&text, rule, budget)?,
            },
            Task::OpenClipboard(place) => match self.clipboard.text()? {
                text if Link::is_meant_by(&text) => open_link(&text, place, budget)?,
                text => {
                    let opening = Opening::of_entry(&entry_in(&text, budget)?, Source::Unsaved);
                    Answer::Opened("open", opening, place)
                }
            },
            Task::CopyText(text) => self.clipboard.set_text(&text).map(|()| Answer::Done)?,
            Task::PasteText => Answer::Text(self.clipboard.text()?),

            Task::Open(paths, place) => {
                let read = |(path, axes): (PathBuf, _)| {
                    let contents = files::read(&Origin::Path(absolute(&path)), axes, budget);
                    (absolute(&path), contents.map_err(|cause| cause.to_string()))
                };
                Answer::Read(paths.into_iter().map(read).collect(), place)
            }
            Task::OpenLink(text, place) => open_link(&text, place, budget)?,
            Task::ReadLibrary(origin, axes) => Answer::Library(files::read(&origin, axes, budget)?),
            Task::Resolve(pick, typed) => files::resolve(pick, &typed),
            Task::Save(save, own) => {
                let outcome = files::save(&save, own, &own_pool(budget))?;
                Answer::Saved(save, outcome)
            }
            Task::AddEntry(entry, path) => files::add_entry(entry, path, budget),
            Task::AmendEntry(folder, entry, amendment) => {
                own_library::amend(&folder, &entry, amendment, &self.recovery, budget)?
            }
            Task::ExportLibrary(folder, path) => own_library::export(&folder, &path, budget)?,
            Task::ExportPng(image, path) => files::export(&path, |out| image.write_png(out))?,
            Task::ExportGif(gif, path) => files::export(&path, |out| {
                (gif.animation).write_gif(
                    &mut Universe::within(&gif.pattern, &tools.budget),
                    out,
                    budget.progress(),
                )
            })?,
            Task::ExportHaul(finds, path) => {
                let context = || format!("cannot save {}", file_name(&path));
                finds.haul.save(&path).with_context(context)?;
                match system::outlet(&path) {
                    Outlet::File => Answer::SearchSaved(finds, path),
                    _ => Answer::Info(words::downloading_work(&path)),
                }
            }
            Task::ExportText(text, path) => {
                files::export(&path, |out| Ok(out.write_all(text.as_bytes())?))?
            }
            Task::FindFont(letter) => system::find_font(letter).map_or(Answer::Done, Answer::Font),
            Task::Store(setting) => {
                system::keep_up_with(&setting);
                let notice = settings::store(&self.folders.settings_file, setting)?;
                notice.map_or(Answer::Done, Answer::Warning)
            }

            Task::Autosave(document, work) => {
                let folder = self.folders.recovery.display();
                (self
                    .recovery
                    .keep(document, work.as_ref(), &own_pool(budget)))
                .with_context(|| folder.to_string())?;
                Answer::Done
            }
            Task::ListRecovery(on_show) => Answer::Listed(self.recovery.list(&on_show)),
            Task::Recover(file, document, as_last_edited) => {
                let work = self.recovery.adopt(&file, document, budget);
                let work = work.with_context(|| format!("cannot recover {}", file_name(&file)))?;
                match work {
                    Kept::Pattern(work) => {
                        Answer::Recovered(document, work.opening(as_last_edited))
                    }
                    Kept::Search(finds) => Answer::RecoveredSearch(document, finds),
                }
            }
            Task::Discard(files) => {
                let discards = self.recovery.discard(&files)?;
                Answer::Discarded(files, discards)
            }
            Task::UndoDiscard => {
                let (back, discards) = self.recovery.undo_discard()?;
                Answer::BroughtBack(back, discards)
            }
            Task::Portray(file, side, theme) => {
                let pattern = recovery::likeness(&file, &modest.budget)?;
                Answer::Portrait(file, portrait::of(&pattern, side, theme))
            }
            Task::KeepSession(open) => {
                (self.sessions).keep(&open, &self.recovery, &own_pool(budget))?;
                Answer::Done
            }
            Task::RestoreSession(stored, documents) => Answer::Restored((self.sessions).restore(
                &stored,
                &documents,
                &self.recovery,
                budget,
            )),
        })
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

fn pasted(text: &str, rule: Rule, budget: &Budget) -> Result<Answer> {
    let entry = entry_in(text, budget)?;
    let mut warnings: Vec<_> = entry.warnings().iter().map(ToString::to_string).collect();
    let theirs = entry.pattern().rule();
    if theirs != rule && theirs != Rule::default() {
        warnings.push(format!(
            "The paste is for {theirs}, but the board runs {rule}"
        ));
    }
    Ok(Answer::Pasted(entry.pattern().clone(), warnings))
}
