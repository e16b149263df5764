//! Puts documents on show and takes them off: opening, clearing, undoing either, and tabs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::App;
use crate::analysis::Object;
use crate::number::grouped;
use crate::viewer::message::{Make, Tabbing};
use crate::viewer::model::{
    Board, Card, Contents, DocumentId, Io, Item, LastEdit, Leaving, Model, Opening, Place,
    Readings, Setting, Source, Tab, Use, View, Wish,
};
use crate::viewer::timeline::Snapshot;
use crate::viewer::words::file_name;
use crate::{LimitError, Pattern};

/// More tabs than this could not be told apart in their row.
const MOST_OPENED_AT_ONCE: usize = 10;

fn is_rule_file(path: &Path) -> bool {
    (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("rule"))
}

impl App {
    /// An empty board of the same rule and grid.
    fn blank(&self) -> Opening {
        let pattern = self.model.board().emptied();
        Opening::new(Snapshot { pattern, bytes: 0 }, Source::Library)
    }
    pub(super) fn here(&self) -> Place {
        Place::Instead(self.model.board().document())
    }

    pub(super) fn clear(&mut self) {
        self.open("clear", self.blank(), self.here());
    }

    pub(super) fn open(&mut self, label: &'static str, opening: Opening, place: Place) {
        let document = self.model.documents.new_id();
        self.open_as(document, label, opening, place);
    }

    pub(super) fn open_as(
        &mut self,
        document: DocumentId,
        label: &'static str,
        opening: Opening,
        place: Place,
    ) {
        self.finish_editing();
        let (before, is_in_place) = (self.model.board().document(), place == self.here());
        let (tabs, cx) = (&mut self.model.tabs, &mut self.model.cx);
        let others = match is_in_place {
            true => cx.hidden_bytes,
            false => tabs.bytes(),
        };
        let (limit, bytes) = (cx.options.memory_limit(), opening.start.bytes);
        if others > 0 && bytes > 0 && others + bytes > limit {
            let limit = LimitError::Memory { limit };
            let text = format!("Not opened: with the other tabs, {limit}. Close one first.");
            return cx.error(text);
        }
        if is_in_place {
            let tab = tabs.shown_mut();
            tab.playback.halt(cx);
            tab.board.open(label, document, &opening);
            tab.viewport.show_opened(tab.board.pattern());
            self.model.paster.discard(cx);
            self.model.recovery.tell_of(before, Leaving::Replaced, cx);
        } else {
            tabs.add(Tab::new(document, &opening, Some(tabs.shown())), cx);
        }
        self.note_opened(opening);
    }

    /// Notes where the document on show has come from.
    pub(super) fn note_opened(&mut self, opening: Opening) {
        let board = self.model.board();
        let (document, saved) = (board.document(), board.stage());
        let saved = (opening.source != Source::Unsaved).then_some(saved);
        let last_edit = LastEdit::of(board.timeline().last_mark());
        (self.model.documents).opened(document, opening.file, last_edit, saved);
        for warning in opening.warnings {
            self.model.cx.warn(warning);
        }
        let viewport = &mut self.model.tabs.shown_mut().viewport;
        match opening.sight {
            Some(sight) => viewport.show_sight(sight),
            // By then it may have left the place where it starts.
            None if (opening.destination.is_some() || !opening.milestones.is_empty())
                && !viewport.auto_fits() =>
            {
                self.dispatch(View::ToggleAutoFit.into());
            }
            None => {}
        }
        self.model.tabs.shown_mut().destination = opening.destination;
    }

    /// Undoes or redoes.
    pub(super) fn revisit(&mut self, step: fn(&mut Board)) {
        let tab = self.model.tabs.shown_mut();
        let document = tab.board.document();
        tab.playback.halt(&mut self.model.cx);
        step(&mut tab.board);
        if tab.board.document() != document {
            tab.viewport.show_opened(tab.board.pattern());
        }
    }

    pub(super) fn tabbing(&mut self, command: Tabbing) {
        let Model { cx, tabs, .. } = &mut self.model;
        let (shown, count) = (tabs.place(), tabs.all().len());
        match command {
            Tabbing::New => self.open("open", self.blank(), Place::NewTab),
            Tabbing::Close(place) => {
                let place = place.unwrap_or(shown).min(count - 1);
                let document = tabs.all()[place].board.document();
                if count == 1 {
                    self.tabbing(Tabbing::New);
                }
                self.model.tabs.close(place, &mut self.model.cx);
                (self.model.recovery).tell_of(document, Leaving::Closed, &mut self.model.cx);
            }
            Tabbing::Reopen => tabs.reopen(cx),
            Tabbing::Branch(from, to) => {
                let board = &tabs.shown().board;
                let mark = board.timeline().mark_at(from);
                let (pattern, bytes) = (board.described(mark), mark.snapshot.bytes);
                let mut opening = Opening::new(Snapshot { pattern, bytes }, Source::Library);
                opening.destination = Some(to);
                self.open("open", opening, Place::NewTab);
            }
            Tabbing::Next => tabs.show((shown + 1) % count, cx),
            Tabbing::Previous => tabs.show((shown + count - 1) % count, cx),
            Tabbing::Show(place) => tabs.show(place, cx),
            Tabbing::MoveTo(place) => tabs.move_to(place),
        }
    }

    pub(super) fn read(&mut self, mut paths: Vec<PathBuf>, place: Place) {
        // The patterns may need them.
        paths.sort_by_key(|path| !is_rule_file(path));
        let with_axes = |path: &PathBuf| (path.clone(), self.model.settings.axes(path));
        let task = Io::Open(paths.iter().map(with_axes).collect(), place);
        self.model.cx.start(task);
    }

    /// All go into the browser. The first lone pattern goes to `place` too, and each other to a tab.
    pub(super) fn hear_readings(&mut self, readings: Readings, place: Place) {
        let (mut patterns, mut first_tab) = (0, None);
        let has_only_rules = readings.iter().all(|(path, _)| is_rule_file(path));
        for (path, contents) in readings {
            let contents: Arc<Contents> = match contents {
                Ok(contents) => contents,
                Err(cause) => {
                    self.model
                        .cx
                        .error(format!("Cannot open {}: {cause}", file_name(&path)));
                    continue;
                }
            };
            if is_rule_file(&path) && contents.own_file.is_some() {
                let mut opening = contents.opening(0);
                let rule = opening.start.pattern.rule();
                if has_only_rules {
                    // A save must not take the rule file's place.
                    (opening.file, opening.source) = (None, Source::Library);
                    self.open("open", opening, place);
                    (self.model.cx).info(format!(
                        "The rule is now {rule}. Patterns that name it will open too."
                    ));
                }
                continue;
            }
            if place == Place::Browser || contents.own_file.is_none() {
                self.model.libraries.reveal(Some(path.clone()));
                self.set(Setting::AddLibrary(path.clone()));
            } else {
                patterns += 1;
                match patterns {
                    1 => self.open("open", contents.opening(0), place),
                    ..=MOST_OPENED_AT_ONCE => self.open("open", contents.opening(0), Place::NewTab),
                    _ => self.model.libraries.reveal(None),
                }
                first_tab.get_or_insert(self.model.tabs.place());
            }
            self.set(Setting::UsedFile(path.clone()));
            if contents.is_folder {
                self.last_folder.clone_from(&path);
            }
            self.model.libraries.put(path, contents);
        }
        let cx = &mut self.model.cx;
        if let Some(first_tab) = first_tab.filter(|_| patterns > 1) {
            self.model.tabs.show(first_tab, cx);
        }
        if patterns > MOST_OPENED_AT_ONCE {
            cx.warn(format!(
                "The first {MOST_OPENED_AT_ONCE} of {} patterns are open in tabs. All are in the library until the window closes.",
                grouped(patterns)
            ));
        }
    }

    /// Opens a soup of the search in a new tab, and points to the object that it was chosen for.
    pub(super) fn show_soup(&mut self, opening: Opening, object: Option<Object>) {
        let document = self.model.documents.new_id();
        self.open_as(document, "open", opening, Place::NewTab);
        let (tab, cx) = (self.model.tabs.shown_mut(), &mut self.model.cx);
        if let Some(object) = object.filter(|_| tab.board.document() == document) {
            tab.explorer
                .visit(&object, &tab.board, &mut tab.viewport, cx);
            let generation = grouped(object.generation());
            cx.info(format!(
                "It appears in generation {generation}. B steps back, and Home shows the soup."
            ));
        }
    }

    /// Opens the recipe for what is on the card, or else for the selection or the whole pattern.
    pub(super) fn make_with_gliders(&mut self, wanted: Make) {
        let Model {
            tabs,
            libraries,
            settings,
            cx,
            ..
        } = &mut self.model;
        let (board, card) = (&tabs.shown().board, tabs.shown().explorer.card());
        let selection = board.chosen().filter(|_| wanted == Make::Selection);
        let on_card = card
            .filter(|_| selection.is_none())
            .and_then(Card::makeable);
        // The card may be of an earlier generation, and the thing is made as it is now.
        let tracker = card
            .filter(|_| on_card.is_some())
            .and_then(|card| card.tracker.as_ref());
        let now = tracker.and_then(|tracker| tracker.object()?.at(board.generation()));
        let scene = match now {
            Some(object) => board.pattern().clone().with_cells(object.cells()),
            None => on_card.unwrap_or(board.pattern()).clone(),
        };
        let (book, unread) = libraries.steps(settings);
        cx.start(Io::Recipe(Box::new(Wish {
            scene,
            selection,
            book,
            unread,
        })));
    }

    /// Opens or stamps a pattern of the library.
    pub(super) fn take(&mut self, wanted: Use, item: &Item) {
        let opening = item.contents.opening(item.index);
        match wanted {
            Use::Open => self.open("open", opening, self.here()),
            Use::OpenInTab => self.open("open", opening, Place::NewTab),
            Use::Stamp => self.float(&opening.start.pattern, opening.warnings),
        }
    }

    pub(super) fn float(&mut self, pattern: &Pattern, warnings: Vec<String>) {
        self.finish_editing();
        let middle = self.model.tab().viewport.camera().centre();
        let (position, cx) = (self.model.toolbox.hover(), &mut self.model.cx);
        (self.model.paster).float(pattern, position.unwrap_or(middle), cx);
        for warning in warnings {
            cx.warn(warning);
        }
    }
}
