//! Changes to the pattern as a whole: opening, clearing, and its rule, grid and description.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::{CellSet, Info, LimitError, Options, Pattern, Rect, Rule, Topology};

use super::history::{Document, Label, Moment};
use super::{Notice, State};
use crate::viewer::timeline::Timeline;

/// A random pattern, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub width: u64,
    pub height: u64,
    pub density: f64,
    pub seed: u64,
}

impl Moment {
    pub(super) fn opening(pattern: Pattern, path: Option<PathBuf>, edition: u64) -> Self {
        Self {
            timeline: Timeline::new(&pattern),
            pattern,
            selection: None,
            edition,
            document: Rc::new(RefCell::new(Document {
                path,
                first_edition: edition,
                saved_edition: Some(edition),
            })),
        }
    }
}

impl State {
    /// The file that the pattern came from or was saved to.
    pub fn path(&self) -> Option<PathBuf> {
        self.present.document.borrow().path.clone()
    }

    /// A number that changes with every edit, and goes back with undo.
    pub fn edition(&self) -> u64 {
        self.present.edition
    }

    /// A number that is new with each pattern opened, and goes back with undo.
    pub fn document_id(&self) -> u64 {
        self.present.document.borrow().first_edition
    }

    /// Whether there are edits that no file holds. Running alone is not work.
    pub fn has_unsaved_work(&self) -> bool {
        self.present.document.borrow().saved_edition != Some(self.present.edition)
    }

    pub(super) fn open(&mut self, label: Label, pattern: Pattern, path: Option<PathBuf>) {
        self.halt();
        self.record(label);
        self.revision += 1;
        self.present = Moment::opening(pattern, path, self.revision);
        self.floating = None;
        self.frame_opened_pattern();
    }

    pub(super) fn recover(&mut self, pattern: Pattern, path: Option<PathBuf>) {
        self.open("recover", pattern, path);
        self.present.document.borrow_mut().saved_edition = None;
    }

    pub(super) fn mark_saved(&mut self, path: PathBuf, edition: u64) {
        let mut document = self.present.document.borrow_mut();
        // Another pattern may have been opened while the file was being written.
        if edition >= document.first_edition {
            (document.path, document.saved_edition) = (Some(path), Some(edition));
        }
    }

    fn empty_board(&self) -> Pattern {
        Pattern::default()
            .with_rule(self.pattern().rule())
            .with_topology(self.pattern().topology())
    }

    pub(super) fn clear(&mut self) {
        self.open("clear", self.empty_board(), None);
    }

    pub(super) fn new_soup(&mut self, soup: Soup) {
        let (board, options) = (self.empty_board(), self.options);
        self.in_background(move |_| {
            let start = |size: u64| -((size / 2) as i64);
            let area = Rect::new(
                start(soup.width),
                start(soup.height),
                soup.width,
                soup.height,
            )
            .and_then(|area| area.intersection(board.topology().area()))
            .ok_or("a soup's sides must be from 1 to 2^63 cells")?;
            let mut pattern =
                board.with_cells(random_cells(area, soup.density, soup.seed, options)?);
            pattern.info_mut().name = Some("Random soup".into());
            pattern.info_mut().comments = vec![format!(
                "{}×{} cells at density {}, from seed {}.",
                area.width(),
                area.height(),
                soup.density,
                soup.seed
            )];
            Ok(|state: &mut Self| state.open("random soup", pattern, None))
        });
    }

    pub(super) fn set_universe(&mut self, rule: Rule, topology: Topology, centre: bool) {
        let before = self.pattern().clone();
        let cells = match centre {
            true => centred(before.cells()),
            false => before.cells().clone(),
        };
        let edited = (before.clone().with_rule(rule))
            .with_topology(topology)
            .with_cells(cells.clone());
        if edited == before {
            return;
        }
        let dropped = cells.population() - edited.cells().population();
        self.record("change of rule or grid");
        self.commit(edited);
        self.warn_of_dropped(dropped);
        if topology != before.topology() || centre {
            self.present.selection = None;
            if topology.is_bounded() {
                self.frame_opened_pattern();
            }
        }
    }

    pub(super) fn warn_of_dropped(&mut self, dropped: u128) {
        if dropped > 0 {
            let cells = crate::viewer::words::cells(dropped);
            self.notify(Notice::warning(format!("{cells} did not fit on the grid")));
        }
    }

    pub(super) fn set_info(&mut self, info: Info) {
        if info != *self.pattern().info() {
            self.record("change of name or comments");
            *self.present.pattern.info_mut() = info;
            self.revision += 1;
            self.present.edition = self.revision;
        }
    }
}

/// The cells moved so that the middle of their bounds is the origin, as a grid's is.
pub fn centred(cells: &CellSet) -> CellSet {
    let Some(middle) = cells.bounds().map(Rect::centre) else {
        return CellSet::new();
    };
    (cells.translated(-middle.x, -middle.y)).unwrap_or_else(|_| cells.clone())
}

/// A random fill, unless it would take more memory than the options allow.
pub(super) fn random_cells(
    area: Rect,
    density: f64,
    seed: u64,
    options: Options,
) -> Result<CellSet, String> {
    let limit = options.memory_limit();
    if area.area() / 8 > limit as u128 {
        return Err(LimitError::Memory { limit }.to_string());
    }
    CellSet::soup(area, density, seed).map_err(|limit| limit.to_string())
}
