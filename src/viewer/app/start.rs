//! What the viewer starts with.

use std::path::PathBuf;

use super::{App, Phase};
use crate::Options;
use crate::library::{Axes, Library};
use crate::viewer::model::{
    Direction, Documents, Found, Io, Model, Opening, Origin, Place, Play, Setting, Settings,
    Source, Tab, session,
};

use crate::viewer::timeline::Snapshot;
use crate::viewer::words::file_name;

const FIRST_PATTERN: &str = "Gosper glider gun";

/// What the command line asks for.
#[derive(Default)]
pub struct Launch {
    /// The pattern to open, paused; with none, a glider gun runs.
    pub opening: Option<Opening>,
    /// Whether the tabs of the last window take the gun's place.
    pub restores_tabs: bool,
    /// Files and folders for the library browser.
    pub libraries: Vec<PathBuf>,
    /// The order of bare pairs in those, and in the pattern's file.
    pub axes: Option<Axes>,
    pub options: Options,
}

/// What the platform finds from earlier starts.
pub struct Startup {
    /// `None` if the settings file must be left alone.
    pub settings: Option<Settings>,
    pub warning: Option<String>,
    pub unsaved: Vec<Found>,
    pub session: Option<session::Stored>,
    /// Whether a job holds up everything else until it ends.
    pub jobs_block: bool,
    /// Where file dialogs begin.
    pub last_folder: PathBuf,
    pub own_library: PathBuf,
}

impl App {
    pub fn new(launch: Launch, startup: Startup) -> Self {
        let size = startup.session.as_ref().and_then(|session| session.size);
        let is_wanted = launch.restores_tabs && launch.opening.is_none();
        let session = (startup.session).filter(|session| is_wanted && !session.tabs.is_empty());
        let opening = launch
            .opening
            .or(session.as_ref().map(|_| Opening::default()));
        let is_gun = opening.is_none();
        let opening = opening.unwrap_or_else(|| {
            let gun = Library::presets().find(FIRST_PATTERN);
            let gun = gun.map(|entry| entry.pattern().clone()).unwrap_or_default();
            Opening::new(Snapshot::measure(gun), Source::Library)
        });
        let mut documents = Documents::default();
        let tab = Tab::new(documents.new_id(), &opening, None);
        let stores_settings = startup.settings.is_some();
        let settings = startup.settings.unwrap_or_default();
        let mut app = Self {
            model: Model::new(tab, documents, settings, launch.options),
            phase: Phase::Working,
            effects: Vec::new(),
            saves: Default::default(),
            last_folder: startup.last_folder,
            own_library: startup.own_library,
            stores_settings,
        };
        app.model.keeper.size = size;
        app.model.recovery.is_eager = startup.jobs_block;
        if let Some(warning) = startup.warning {
            app.model.cx.warn(warning);
        }
        let own_file = opening.file.as_ref().map(|file| file.path.clone());
        app.list_libraries(&launch.libraries, own_file, launch.axes);
        app.note_opened(opening);
        let mut offer = startup.unsaved;
        if let Some(session) = session {
            let place_of = |found: &Found| session::Place::Recovery(file_name(&found.file));
            offer.retain(|found| {
                !session
                    .tabs
                    .iter()
                    .any(|tab| tab.pattern == place_of(found))
            });
            app.restore(session);
        } else if is_gun {
            app.run_the_gun();
        }
        app.model.salvage.begin_offer(offer);
        app
    }

    fn restore(&mut self, session: session::Stored) {
        let documents = session.tabs.iter().map(|_| self.model.documents.new_id());
        let documents = documents.collect();
        self.model.keeper.stand_in = Some(self.model.board().document());
        (self.model.cx).start(Io::RestoreSession(session, documents));
    }

    /// They come after whatever the user has begun meanwhile.
    pub(super) fn show_restored(&mut self, restored: session::Restored) {
        for (document, opening) in restored.tabs {
            self.open_as(document, "open", opening, Place::NewTab);
        }
        let Model {
            tabs,
            documents,
            keeper,
            cx,
            ..
        } = &mut self.model;
        let place_of =
            |tabs: &[Tab], id| tabs.iter().position(|tab| Some(tab.board.document()) == id);
        if let Some(place) = place_of(tabs.all(), keeper.stand_in.take()) {
            let board = &tabs.all()[place].board;
            if documents.is_saved(board.document(), board.stage()) {
                tabs.remove(place, cx);
            }
        }
        if let Some(place) = place_of(tabs.all(), restored.shown) {
            tabs.show(place, cx);
        }
        for cause in restored.failures {
            cx.warn(format!("A tab cannot be opened again: {cause}"));
        }
    }

    fn list_libraries(&mut self, given: &[PathBuf], own_file: Option<PathBuf>, axes: Option<Axes>) {
        let (libraries, settings) = (&mut self.model.libraries, &mut self.model.settings);
        libraries.add(Origin::Presets);
        libraries.add(Origin::Own(self.own_library.clone()));
        for path in &settings.libraries {
            libraries.add(Origin::Path(path.clone()));
        }
        for path in given.iter().chain(&own_file) {
            libraries.add(Origin::Path(path.clone()));
            if axes.is_some() {
                // A flag holds for this window, so it is not stored.
                settings.apply(Setting::Axes(path.clone(), axes));
            }
        }
        match given {
            [] => {}
            [only] => libraries.reveal(Some(only.clone())),
            _ => libraries.reveal(None),
        }
        if let Some(path) = own_file {
            self.set(Setting::UsedFile(path));
        }
    }

    fn run_the_gun(&mut self) {
        let tab = self.model.tabs.shown_mut();
        self.model.keeper.starter = Some(tab.board.document());
        // It fires down and to the right, so that is where the room is left.
        let gun = tab.board.pattern().cells().bounds();
        tab.viewport
            .frame(gun.and_then(|gun| gun.grown(22).translated(12, 15)));
        self.dispatch(Play::Toggle(Direction::Forwards).into());
    }
}
