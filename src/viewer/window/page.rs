//! The window as a page. Its script reports what has happened before each frame, and is told
//! afterwards what lies outside the canvas: the title, and the text for screen readers.

use std::cell::RefCell;
use std::path::PathBuf;

use macroquad::conf::Conf;
use macroquad::window::next_frame;
use serde::{Deserialize, Serialize};

use super::frame::Window;
use super::translate::page::PageInput;
use super::translate::{Batch, System};
use crate::number::grouped;
use crate::sys::disk::chooses_destinations;
use crate::viewer::app::Launch;
use crate::viewer::bindings;
use crate::viewer::message::{Event, Files, Reply};
use crate::viewer::model::{Dialog, FileKind, Model, Opening, Pick};
use crate::viewer::platform::browser::{ask, tell};
use crate::viewer::platform::{Folders, Host};
use crate::viewer::words::file_name;
use crate::{Engine, Options};

thread_local! {
    static HOST: RefCell<Host> = RefCell::new(Host::new(launch(), Folders::find()));
}

/// What the page's address asks for.
#[derive(Default, Deserialize)]
struct Arguments {
    has_link: bool,
    engine: Option<String>,
}

#[derive(Default, Deserialize)]
struct Inbox {
    pixels_per_point: f32,
    /// False while the browser has taken the page's graphics away.
    can_draw: bool,
    input: Vec<PageInput>,
    happenings: Vec<Happening>,
}

#[derive(Deserialize)]
enum Happening {
    /// Dropped or pasted.
    Files(Vec<PathBuf>),
    /// With no path if the picker was closed.
    Picked(Option<PathBuf>),
    Link(String),
    Trouble(String),
    /// The graphics are back, with none of what was put into them.
    NewGraphics,
}

/// What a dialog of the browser's is to ask for.
#[derive(PartialEq, Serialize)]
enum Picking {
    File,
    Folder,
    Destination { name: String, kinds: Vec<FileKind> },
}

#[derive(Default, PartialEq, Serialize)]
struct Outside {
    title: String,
    status: String,
    is_moving: bool,
    /// What the notices and the inspector say, and the search.
    messages: Vec<String>,
    takes_text: bool,
    has_input_waiting: bool,
    /// With the number of our own dialog, which waits for it.
    picker: Option<(u64, Picking)>,
}

pub fn run() {
    let keys: Vec<_> = bindings::all().flat_map(|it| it.keys.clone()).collect();
    tell("keys", &keys.join(" "));
    macroquad::Window::from_config(Conf::default(), async {
        let (mut window, mut told) = (Window::new(System::HOST), Outside::default());
        loop {
            let outside = HOST.with_borrow_mut(|host| frame(&mut window, host));
            if outside != told {
                tell("show", &serde_json::json!(outside).to_string());
                told = outside;
            }
            next_frame().await;
        }
    });
}

/// Called when the page is hidden or left. Returns whether leaving would still lose work.
#[allow(unsafe_code)]
// SAFETY: no other symbol of the program has this name.
#[unsafe(no_mangle)]
extern "C" fn write_at_once() -> bool {
    HOST.with_borrow_mut(Host::write_at_once)
}

fn launch() -> Launch {
    let Arguments { has_link, engine } = ask("arguments", "").unwrap_or_default();
    let engine = (Engine::ALL.iter().copied()).find(|it| Some(it.to_string()) == engine);
    Launch {
        // The link comes with the first frame, and takes the place of this.
        opening: has_link.then(Opening::default),
        restores_tabs: true,
        options: Options::new().with_engine(engine.unwrap_or_default()),
        ..Launch::default()
    }
}

fn frame(window: &mut Window, host: &mut Host) -> Outside {
    host.tick();
    let Inbox {
        pixels_per_point,
        can_draw,
        input,
        happenings,
    } = ask("inbox", "").unwrap_or_default();
    for happening in happenings {
        let is_picking = picker(host.app().model()).is_some();
        match happening {
            Happening::Picked(path) if is_picking => {
                host.send(path.map_or(Reply::Close, Reply::Path))
            }
            Happening::Picked(None) => {}
            Happening::Picked(Some(path)) => host.send(Files::OpenPaths(vec![path])),
            Happening::Files(paths) => host.send(Files::OpenPaths(paths)),
            Happening::Link(text) => host.send(Files::OpenLink(text)),
            Happening::Trouble(text) => host.hear(Event::Trouble(text)),
            Happening::NewGraphics => *window = Window::with_new_graphics(System::HOST),
        }
    }
    if !can_draw {
        // Saves and autosaves go on.
        if host.app().is_active() {
            macroquad::miniquad::window::schedule_update();
        }
        return outside(host.app().model(), window);
    }
    let pixels_per_point = pixels_per_point.max(0.25);
    let raw = |input: PageInput| input.raw(pixels_per_point);
    let batch = Batch {
        events: input.into_iter().flat_map(raw).collect(),
        now: host.app().model().cx.now,
        ..Batch::default()
    };
    window.frame(host, &batch, pixels_per_point);
    outside(host.app().model(), window)
}

fn picker(model: &Model) -> Option<(u64, Picking)> {
    match model.dialogs.shown()? {
        (number, Dialog::Pick(Pick::Open(_), _)) => Some((number, Picking::File)),
        (number, Dialog::Pick(Pick::Folder, _)) => Some((number, Picking::Folder)),
        (number, Dialog::Pick(pick, suggestion)) if pick.replaces() && chooses_destinations() => {
            let (name, kinds) = (file_name(suggestion), pick.kinds());
            Some((number, Picking::Destination { name, kinds }))
        }
        _ => None,
    }
}

fn outside(model: &Model, window: &Window) -> Outside {
    let pattern = model.board().pattern();
    Outside {
        title: format!("{} – sparselife", model.title(model.board())),
        status: format!(
            "Generation {}, population {}",
            grouped(pattern.generation()),
            grouped(pattern.cells().population())
        ),
        is_moving: model.is_moving(),
        messages: messages(model),
        takes_text: window.takes_text(),
        has_input_waiting: window.has_input_waiting(),
        picker: picker(model),
    }
}

fn messages(model: &Model) -> Vec<String> {
    let notices = model.cx.notices.all().iter().map(|it| it.text.clone());
    let work = model
        .cx
        .slow_jobs()
        .filter_map(|job| job.policy.doing.clone());
    let offer = model
        .paster
        .snapper
        .wanted()
        .map(|it| crate::words::offer(it.1, &model.cx.names));
    let card = model.tab().explorer.card().map(|card| {
        let facts = card.facts(model.board().generation()).into_iter();
        let mut lines = vec![card.title().to_owned()];
        lines.extend(card.subtitle().map(String::from));
        lines.extend(facts.map(|(heading, value)| format!("{heading} {value}")));
        lines.join(". ")
    });
    let finds = (model.searcher.finds()).filter(|_| !model.searcher.is_running(&model.cx));
    let search = finds.map(|it| {
        format!(
            "The search has found {} kinds of object",
            it.rarest_first.len()
        )
    });
    notices
        .chain(work)
        .chain(offer)
        .chain(card)
        .chain(search)
        .collect()
}
