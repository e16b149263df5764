//! Random work on files, while jobs finish late, out of order or with errors.
//!
//! Each stroke draws a cell that no other does, and each file starts with one. So a set of cells
//! tells whose work it is, and the test keeps its own account of where each set may be.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::viewer::model::{DocumentId, Io, Pick, Task};

const FILES: [&str; 3] = ["a.rle", "b.rle", "c.rle"];

#[derive(Clone, Debug)]
enum Step {
    Send(Command),
    Draw,
    Open(&'static str),
    /// Picks this file if a name is asked for, and otherwise gives the reply.
    Answer(&'static str, Reply),
    ChangeOnDisk(&'static str),
    Perform(usize),
    Fail(usize),
    Deliver(usize),
    Wait(u64),
}

fn steps() -> impl Strategy<Value = Step> {
    let tabs = [
        Tabbing::New,
        Tabbing::Next,
        Tabbing::Close(None),
        Tabbing::Reopen,
    ];
    let mut commands = vec![
        Command::Undo,
        Command::Undo,
        Command::Redo,
        Command::Clear,
        Command::Cancel,
    ];
    commands.extend([Files::Save, Files::Save, Files::Save, Files::SaveAs].map(Command::from));
    commands.extend(tabs.map(Command::from).into_iter().chain([NEXT.into()]));
    let replies = select(vec![
        Reply::Close,
        Reply::Confirm,
        Reply::Reload,
        Reply::SaveAs,
    ]);
    prop_oneof![
        12 => select(commands).prop_map(Step::Send),
        6 => Just(Step::Draw),
        3 => select(&FILES[..]).prop_map(Step::Open),
        6 => (select(&FILES[..]), replies).prop_map(|(name, reply)| Step::Answer(name, reply)),
        1 => select(&FILES[..]).prop_map(Step::ChangeOnDisk),
        12 => any::<usize>().prop_map(Step::Perform),
        1 => any::<usize>().prop_map(Step::Fail),
        12 => any::<usize>().prop_map(Step::Deliver),
        2 => (0..2000_u64).prop_map(Step::Wait),
    ]
}

#[derive(Default)]
struct Account {
    last_cell: i64,
    texts: BTreeMap<&'static str, String>,
    /// The texts that a document has been opened from or has written, or that the user has agreed
    /// to replace with it.
    known: BTreeSet<(DocumentId, String)>,
    /// Each document's cells just after its last edit, as it was last on show.
    work: BTreeMap<DocumentId, CellSet>,
    /// Everything that has been in a file. Replacing that is the first property's business.
    all_texts: Vec<String>,
}

impl Account {
    fn new_cell(&mut self) -> i64 {
        self.last_cell += 3;
        self.last_cell
    }

    fn change_on_disk(&mut self, viewer: &Viewer, name: &'static str) {
        // Under this rule nothing changes, so a generation holds the same work as the last edit.
        let text = format!(
            "#CXRLE Pos={},0\nx = 1, y = 1, rule = B/S0\no!",
            self.new_cell()
        );
        fs::write(viewer.path(name), &text).unwrap();
        self.all_texts.push(text.clone());
        self.texts.insert(name, text);
    }

    fn take(&mut self, step: Step, viewer: &mut Viewer) {
        let (waiting, answered) = (viewer.waiting.len(), viewer.answered.len());
        match (step, viewer.dialog()) {
            (Step::Send(command), None) => viewer.send(command),
            (Step::Draw, None) => {
                let cell = Cell::new(self.new_cell(), 0);
                viewer.send(Pointer::Press { cell, shift: false });
                viewer.send(Pointer::Release);
            }
            (Step::Open(name), None) => {
                let path = viewer.path(name);
                viewer.send(Files::OpenPaths(vec![path]));
            }
            (Step::Answer(name, _), Some(Dialog::Pick(..))) => {
                let path = viewer.path(name);
                viewer.send(Reply::Path(path));
            }
            (Step::Answer(_, reply), Some(Dialog::Save(save, target, _))) => {
                let name = crate::viewer::words::file_name(&target.path);
                if reply == Reply::Confirm {
                    self.known.insert((save.document, viewer.text_of(&name)));
                }
                viewer.send(reply);
            }
            (Step::ChangeOnDisk(name), _) => self.change_on_disk(viewer, name),
            (Step::Perform(dice), _) if waiting > 0 => self.perform(dice % waiting, viewer),
            (Step::Fail(dice), _) if waiting > 0 => viewer.fail(dice % waiting),
            (Step::Deliver(dice), _) if answered > 0 => viewer.deliver(dice % answered),
            (Step::Wait(millis), _) => viewer.pass(Duration::from_millis(millis)),
            _ => {}
        }
        let board = viewer.board();
        if !self.work.contains_key(&board.document()) {
            let texts = self.history_of(board.pattern().cells());
            self.known
                .extend(texts.into_iter().map(|text| (board.document(), text)));
        }
        self.work
            .insert(board.document(), board.last_edited().cells().clone());
    }

    /// The texts, past or present, that hold these cells.
    fn history_of(&self, cells: &CellSet) -> Vec<String> {
        let texts = self
            .all_texts
            .iter()
            .filter(|text| pattern(text).cells() == cells);
        texts.cloned().collect()
    }

    /// Performs a job, and checks what it did to the files.
    fn perform(&mut self, place: usize, viewer: &mut Viewer) {
        let writer = match &viewer.waiting[place].task {
            Task::Io(Io::Save(save, _)) => Some(save.document),
            // The file dialog has asked whether to replace the file.
            Task::Io(Io::Resolve(Pick::Save(save), path)) => {
                self.known
                    .insert((save.document, fs::read_to_string(path).unwrap()));
                None
            }
            _ => None,
        };
        Inline::perform(viewer, place);
        for name in FILES {
            let text = viewer.text_of(name);
            let before = self.texts.insert(name, text.clone()).unwrap();
            if text != before {
                let writer = writer.expect("only a save changes a file");
                assert!(
                    self.known.contains(&(writer, before)),
                    "{name} is replaced unasked"
                );
                self.known.insert((writer, text.clone()));
                self.all_texts.push(text);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_file_is_replaced_by_another_document_and_unsaved_work_can_be_recovered(
        script in prop::collection::vec(steps(), 1..150),
    ) {
        let mut viewer = showing(Pattern::default().with_rule("B/S0".parse().unwrap()));
        let mut account = Account::default();
        for name in FILES {
            account.change_on_disk(&viewer, name);
        }
        for step in script {
            account.take(step, &mut viewer);
        }
        viewer.hear(Event::WindowClosed);
        while !viewer.has_quit {
            prop_assert!(viewer.waiting.len() + viewer.answered.len() > 0, "it cannot quit");
            account.take(Step::Perform(0), &mut viewer);
            account.take(Step::Deliver(0), &mut viewer);
        }

        let kept = viewer.kept_work();
        for cells in account.work.values().filter(|cells| !cells.is_empty()) {
            let is_kept = kept.iter().any(|work| work.edited.cells() == cells);
            prop_assert!(is_kept || !account.history_of(cells).is_empty(), "{cells:?} is lost");
        }
    }
}
