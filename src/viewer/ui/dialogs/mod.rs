//! Shows the model's dialog, and keeps what has been typed into it.

mod clipboards;
mod description;
mod gallery;
mod gif;
mod go_to;
mod go_to_cell;
mod help;
mod label;
mod numbers;
#[cfg(browser)]
mod page_picker;
#[cfg(not(browser))]
mod picker;
mod program;
mod questions;
pub mod recovery;
mod rename;
mod soup;
mod step;
mod universe;

use egui::Context;

use super::controls::Controls;
use super::form::Outcome;
use crate::viewer::message::{Command, Files, Reply};
use crate::viewer::model::{Dialog, Direction, Form, GifForm, Model};
#[cfg(browser)]
use page_picker::Picker;
#[cfg(not(browser))]
use picker::Picker;

#[derive(Default)]
pub struct Drafts {
    /// The number of the dialog that `fresh` is for.
    number: Option<u64>,
    fresh: Fresh,
    /// These two remember what was typed from one opening to the next.
    go_to: go_to::Draft,
    soup: soup::Draft,
}

/// The drafts that each dialog starts anew.
#[derive(Default)]
struct Fresh {
    description: Option<description::Draft>,
    entry: Option<description::EntryDraft>,
    gif: Option<GifForm>,
    /// The text of a dialog that has just one field.
    line: Option<String>,
    numbers: Option<numbers::Draft>,
    clipboards: clipboards::Draft,
    picker: Option<Picker>,
    universe: Option<universe::Draft>,
    recovery: recovery::List,
}

impl Drafts {
    pub fn is_open(&self) -> bool {
        self.number.is_some()
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) {
        let shown = controls.model.dialogs.shown();
        let number = shown.map(|(number, _)| number);
        let is_new = std::mem::replace(&mut self.number, number) != number;
        if is_new {
            self.fresh = Fresh::default();
            if let Some((_, Dialog::Form(Form::Soup))) = shown {
                self.soup.prepare(controls.model.board());
            }
        }
        let Some((_, dialog)) = shown else { return };
        if let Some(command) = self.show_dialog(ctx, dialog, controls.model) {
            if !matches!(command, Command::Reply(_)) {
                controls.send(Reply::Close);
            }
            // The list comes back with what is left, and with the way to undo a discard.
            let is_listed_again = matches!(
                (dialog, &command),
                (
                    Dialog::Recovery(_),
                    Command::Files(Files::Discard(_) | Files::UndoDiscard)
                )
            );
            controls.send(command);
            if is_listed_again {
                controls.send(Files::ListRecovery);
            }
        }
    }

    fn show_dialog(&mut self, ctx: &Context, dialog: &Dialog, model: &Model) -> Outcome {
        let (board, fresh) = (model.board(), &mut self.fresh);
        match dialog {
            Dialog::Form(Form::Description) => {
                let new = || description::Draft::of(board.pattern().info());
                fresh.description.get_or_insert_with(new).show(ctx)
            }
            Dialog::Form(Form::Shift) => numbers::shift(ctx, fresh.numbers.get_or_insert_default()),
            Dialog::Form(Form::Advance) => numbers::advance(
                ctx,
                Direction::Forwards,
                fresh.numbers.get_or_insert_default(),
            ),
            Dialog::Form(Form::Rewind) => numbers::advance(
                ctx,
                Direction::Backwards,
                fresh.numbers.get_or_insert_default(),
            ),
            Dialog::Form(Form::Gun) => numbers::gun(ctx, fresh.numbers.get_or_insert_default()),
            Dialog::Form(Form::PasteAt) => {
                numbers::paste_at(ctx, fresh.numbers.get_or_insert_default())
            }
            Dialog::Form(Form::Rectangle) => numbers::rectangle(
                ctx,
                fresh
                    .numbers
                    .get_or_insert_with(|| numbers::rectangle_draft(model)),
            ),
            Dialog::Form(Form::Tile) => numbers::tile(
                ctx,
                fresh
                    .numbers
                    .get_or_insert_with(|| numbers::tile_draft(model)),
            ),
            Dialog::Form(Form::Program) => {
                let earlier = &model.settings.programs;
                program::show(
                    ctx,
                    earlier,
                    fresh
                        .line
                        .get_or_insert_with(|| earlier.first().cloned().unwrap_or_default()),
                )
            }
            Dialog::Clipboards(shelf, entries) => {
                fresh.clipboards.show(ctx, model, *shelf, entries)
            }
            Dialog::Form(Form::GoTo) => self.go_to.show(ctx, board.generation()),
            Dialog::Form(Form::GoToCell) => {
                go_to_cell::show(ctx, fresh.line.get_or_insert_default())
            }
            Dialog::Form(Form::Step) => {
                step::show(ctx, fresh.line.get_or_insert_with(|| step::draft(model)))
            }
            Dialog::Form(Form::Help) => help::show(ctx),
            Dialog::Form(Form::RuleAndGrid) => {
                let new = || universe::Draft::of(board.pattern());
                fresh
                    .universe
                    .get_or_insert_with(new)
                    .show(ctx, board, model.settings.look().theme)
            }
            Dialog::Form(Form::Soup) => self.soup.show(ctx, board),
            Dialog::Label(spot) => label::show(
                ctx,
                spot,
                fresh.line.get_or_insert_with(|| label::draft_of(spot)),
            ),
            Dialog::Pick(pick, suggestion) => {
                let new = || Picker::new(pick, suggestion);
                fresh.picker.get_or_insert_with(new).show(ctx)
            }
            Dialog::NewEntry(entry, libraries) => {
                let new = || description::EntryDraft::of(&entry.form);
                (fresh.entry.get_or_insert_with(new)).show(ctx, entry, libraries)
            }
            Dialog::Rename(entry) => {
                let draft = fresh.line.get_or_insert_with(|| entry.name().into());
                rename::show(ctx, entry.name(), draft)
            }
            Dialog::Gif(gif) => {
                let form = fresh.gif.get_or_insert(gif::form_of(&gif.animation));
                gif::show(ctx, form, gif.animation.camera.size())
            }
            Dialog::Replace(pick, target) => questions::replace(ctx, pick, &target.path),
            Dialog::Save(_, target, objection) => questions::save(ctx, &target.path, objection),
            Dialog::Recovery(found) => fresh.recovery.show(ctx, model, found),
            Dialog::QuitAnyway => questions::quit_anyway(ctx),
        }
    }
}
