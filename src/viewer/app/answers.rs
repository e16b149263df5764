//! Takes each job's answer to the part that asked.

use super::App;
use crate::number::counted;
use crate::viewer::message::Effect;
use crate::{LimitError, Rect};

use crate::viewer::model::{
    Answer, Browse, Changed, Dialog, Edited, Leaving, Origin, Place, Replaced, Setting, Shelf, View,
};
use crate::viewer::words;

impl App {
    pub(super) fn take_answer(&mut self, answer: Answer) {
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        let (paster, libraries) = (&mut self.model.paster, &mut self.model.libraries);
        let (board, explorer) = (&mut tab.board, &mut tab.explorer);
        match answer {
            Answer::Autosaved(outcome) => self.model.recovery.hear(outcome, cx),
            Answer::Done => {}
            Answer::Info(text) => cx.info(text),
            Answer::Warning(text) => cx.warn(text),
            Answer::Simulated(Ok(report)) => tab.playback.hear(report, board, cx),
            Answer::Simulated(Err(cause)) => {
                tab.playback.halt(cx);
                cx.error(format!("Paused at the last good generation: {cause}"));
            }
            Answer::Changed(changed) => self.take_change(changed),
            Answer::Lifted(lifted) => self.hear_lifted(lifted),
            Answer::Picked((selection, remark)) => {
                if selection.is_some() {
                    tab.playback.halt(cx);
                }
                board.choose(selection);
                remark.into_iter().for_each(|remark| cx.info(remark));
            }
            Answer::Use(fit) => self.model.slider.hear(fit, cx.now),
            Answer::Routed(route) => self.model.wirer.hear(route, cx.now),
            Answer::Matches(matches) => self.model.finder.hear(matches, cx.now),
            Answer::Replaced(replaced) => {
                let Replaced {
                    changed,
                    wanted,
                    count,
                    example,
                } = *replaced;
                paster.discard(cx);
                cx.info(format!("Replaced in {}", counted(count, "place")));
                self.model.finder.hear_replaced(wanted, example);
                self.take_change(changed);
            }
            Answer::Refused(text, areas) => {
                cx.warn(text);
                let all = areas.iter().copied().reduce(Rect::union);
                if let Some(all) = all.filter(|&all| !tab.viewport.shows(all)) {
                    tab.viewport.bring_into_sight(all);
                }
                self.model.blamed = (board.revision(), areas);
            }
            Answer::Clipboards(Shelf::Take, entries) if entries.is_empty() => {
                cx.info(
                    "There are no named clipboards. Edit > Copy to a named clipboard makes one.",
                );
            }
            Answer::Clipboards(shelf, entries) => {
                self.model.dialogs.open(Dialog::Clipboards(shelf, entries))
            }
            Answer::Cut(text, changed) => {
                cx.info(text);
                self.take_change(changed);
            }
            Answer::Opened(label, opening, place) => self.open(label, opening, place),
            Answer::Reshaped(start, cells, phase) => paster.hear_shape(start, cells, phase),
            Answer::Finding(finding) => explorer.hear(finding, board, &mut tab.viewport, cx),
            Answer::Statistics(statistics) => explorer.hear_statistics(statistics),
            Answer::Indexed(number, Ok((index, names))) => {
                libraries.hear_index(number, index, names)
            }
            Answer::Indexed(_, Err(cause)) => {
                libraries.apply(Browse::ToggleIndexing, cx);
                cx.warn(format!("The library cannot be indexed: {cause}"));
            }
            Answer::Gathered(number, book) => libraries.hear_steps(number, book),

            Answer::Count(count) => explorer.census.hear(count, cx.now),
            Answer::Flocks(flocks) => explorer.markers.hear(flocks, cx.now),
            Answer::Samples(samples) => explorer.graph.hear(samples),
            Answer::Course(course) => paster.hear_course(course, cx.now),
            Answer::Offers(offers) => paster.snapper.hear(offers, cx.now),
            Answer::Reactions(reactions) => explorer.hear_reactions(reactions),
            Answer::Preview(preview) => paster.hear_preview(preview, cx.now),
            Answer::Film(film) => libraries.hear_film(film),
            Answer::Activity(cells) => self.model.activity.hear(cells, cx),
            Answer::Finds(finds) => self.model.searcher.hear(finds),
            Answer::Soup(opening, object) => self.show_soup(opening, object),
            Answer::Pasted(pattern, warnings, form) => {
                // The inspector is about to open, and the board must not be fitted anew under the pointer.
                tab.viewport.apply(View::Settle, board);
                self.float(&pattern, warnings);
                if let Some(form) = form.filter(|_| self.model.paster.is_floating()) {
                    self.model.dialogs.open(Dialog::Form(form));
                }
            }
            Answer::NotPasted(cause) if paster.is_floating() => {
                cx.warn(format!("The paste is as it was: {cause}"))
            }
            Answer::NotPasted(cause) => cx.warn(format!("Nothing pasted: {cause}")),
            Answer::Text(text) => self.effects.push(Effect::Type(text)),
            Answer::Font(font) => self.effects.push(Effect::AddFont(font)),
            Answer::Read(readings, place) => self.hear_readings(readings, place),
            Answer::Library(number, contents) => libraries.hear(number, contents),
            Answer::Resolved(pick, target, true) => self.write(pick, target),
            Answer::Resolved(pick, target, false) => {
                self.model.dialogs.open(Dialog::Replace(pick, target));
                self.stay();
            }
            Answer::Saved(save, outcome) => self.hear_saved(save, outcome),
            Answer::EntryAdded(name, path) => {
                cx.info(format!("Saved “{name}” in {}", words::file_name(&path)));
                libraries.reload(|library| path.starts_with(library));
                if !path.starts_with(&self.own_library) {
                    libraries.add(Origin::Path(path.clone()));
                    self.set(Setting::AddLibrary(path));
                }
            }
            Answer::EntryAmended(text) => {
                cx.info(text);
                libraries.reload(|library| library == self.own_library);
            }
            Answer::EntryRefused(entry) => {
                self.ask_about(entry);
                self.stay();
            }
            Answer::NotWritten(cause) => {
                cx.error(words::sentence(&cause));
                self.stay();
            }
            Answer::Listed(found) => self.model.dialogs.open(Dialog::Recovery(found)),
            Answer::Discarded(files, discards) => {
                self.model.salvage.hear_discarded(&files, discards)
            }
            Answer::BroughtBack(back, discards) => {
                self.model.salvage.hear_brought_back(back, discards)
            }
            Answer::Portrait(file, image) => self.model.salvage.hear_picture(file, image),
            Answer::Restored(restored) => self.show_restored(restored),
            Answer::Recovered(document, opening) => {
                // One piece of work does not push another off the screen.
                let place = match self.model.has_unsaved_work(self.model.board()) {
                    true => Place::NewTab,
                    false => self.here(),
                };
                self.open_as(document, "recover", opening, place);
            }
            Answer::RecoveredSearch(document, finds) => {
                if let Some(replaced) = self.model.searcher.document() {
                    self.model.recovery.tell_of(replaced, Leaving::Search, cx);
                }
                self.model.searcher.recover(document, finds, cx);
            }
            Answer::SearchSaved(finds, path) => {
                self.model.searcher.hear_saved(&finds);
                self.model.recovery.saved_search(&finds);
                let name = words::file_name(&path);
                cx.info(format!(
                    "Saved. `sparselife search -o {name}` goes on from it."
                ));
            }
        }
    }

    /// Tells the user if not.
    pub(super) fn has_room_for(&mut self, edited: &Edited) -> bool {
        let (board, cx) = (&self.model.tabs.shown().board, &mut self.model.cx);
        let fits = edited.bytes() <= cx.memory_for_shown_tab().max(board.snapshot().bytes);
        if !fits {
            let limit = cx.options.memory_limit();
            cx.warn(format!("Nothing changed: {}", LimitError::Memory { limit }));
        }
        fits
    }

    fn take_change(&mut self, changed: Changed) {
        if !(changed.edited.as_ref()).is_none_or(|edited| self.has_room_for(edited)) {
            return;
        }
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        if let Some(edited) = changed.edited {
            let states = tab.board.pattern().states();
            tab.board.edit(changed.label, edited);
            let now = tab.board.pattern().states();
            if now > states && !now.are_many() {
                let rule = tab.board.pattern().rule_string();
                cx.info(format!(
                    "History is on: the rule is now {}",
                    words::shortened(&rule, 40)
                ));
            } else if changed.has_lost_marks {
                cx.warn("History is off, and the marks and walls are gone. Undo brings them back.");
            }
        }
        if changed.is_regridded || changed.selection.is_some() {
            tab.board.select(changed.selection);
        }
        if changed.is_regridded && tab.board.pattern().topology().is_bounded() {
            tab.viewport.show_whole(tab.board.pattern());
        }
        if changed.dropped > 0 {
            let cells = words::cells(changed.dropped);
            cx.warn(format!("{cells} did not fit on the grid"));
        }
    }
}
