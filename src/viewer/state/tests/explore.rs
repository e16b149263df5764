//! Cards, rides, markers, the census, the graph and aiming.

use crate::{Orientation, Rect};

use super::super::{Edit, Explore, Horizon, Paste, Speed, View};
use super::*;

const BLOCK: &str = "2o$2o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

impl State {
    /// Applies a command to a paused state, and waits for every answer and for the camera.
    fn ask(&mut self, command: impl Into<Command>) {
        self.apply(command.into());
        self.frames_until(|state| !state.is_active());
    }

    fn click_to_ask(&mut self, cell: impl Into<Cell>) {
        let (cell, shift) = (cell.into(), false);
        self.ask(Command::UseTool(Tool::Pick));
        self.ask(Pointer::Press { cell, shift });
        self.ask(Pointer::Release);
    }

    /// The card's title and facts, a line each.
    fn card_text(&self) -> String {
        let card = self.card().unwrap();
        let facts = (card.facts.iter()).map(|(name, value)| format!("\n{name}: {value}"));
        format!("{}{}", card.title, facts.collect::<String>())
    }

    fn pixels_of_cells(&self) -> [f64; 4] {
        self.camera().pixels_of(self.cells().bounds().unwrap())
    }

    fn rows(&self) -> Vec<(&str, usize)> {
        let rows = self.census().unwrap().as_ref().unwrap().rows.iter();
        rows.map(|row| (row.name.as_str(), row.count)).collect()
    }
}

fn placed(text: &str, x: i64, y: i64) -> CellSet {
    pattern(text).cells().moved_to((x, y)).unwrap()
}

fn scene(parts: &[(&str, i64, i64)]) -> Pattern {
    let add = |all: CellSet, &(text, x, y): &(&str, i64, i64)| all.union(&placed(text, x, y));
    Pattern::new(parts.iter().fold(CellSet::new(), add))
}

fn riding_a_glider(scene: Pattern) -> State {
    let mut state = showing(scene);
    state.click_to_ask((1, 1));
    state.ask(Explore::ToggleRide);
    assert!(state.is_riding());
    state
}

#[test]
fn a_click_on_a_gun_says_what_it_fires_and_the_outline_lasts_until_it_breaks() {
    let mut state = showing(gun());
    let body = state.cells().bounds().unwrap();
    state.ask(Play::GoTo(307));
    state.click_to_ask(body.centre());
    assert_eq!(
        state.card_text(),
        "Gosper glider gun\nPeriod: 30\nFires: Glider, south-east\nGrows by: 5 cells a period"
    );
    assert_eq!(state.card_lanes().len(), 1);
    for generation in [0, 311, 1_000_000_000_007] {
        state.ask(Play::GoTo(generation));
        assert!(state.card_area().unwrap().contains(body.centre()));
    }
    state.select((body.left(), -50), (body.centre().x + 5, 50));
    state.ask(Edit::ClearInside);
    assert_eq!(state.card_area(), None);
}

#[test]
fn a_click_picks_one_object_of_many_and_a_click_on_nothing_closes_the_card() {
    let mut state = showing(scene(&[
        (GLIDER, 0, 0),
        (BLOCK, 12, 0),
        (R_PENTOMINO, 900, 0),
    ]));
    state.ask(View::SetScale(8.0));
    state.click_to_ask((1, 1));
    assert_eq!(
        state.card_text(),
        "Glider\nPeriod: 4\nSpeed: c/4 diagonal\nHeading: south-east\nCells: 5"
    );
    state.click_to_ask((13, 2));
    assert_eq!(state.card_area(), Rect::new(12, 0, 2, 2));
    state.click_to_ask((901, 1));
    assert!(state.card_text().contains("Lifespan: 1,103 generations"));
    state.click_to_ask((400, 0));
    assert!(state.card().is_none());
    assert_eq!(state.next_undo(), None);
}

#[test]
fn identifying_takes_the_selection_or_else_everything() {
    let mut state = showing(scene(&[(R_PENTOMINO, 0, 0), ("3o!", 5000, 0)]));
    state.ask(Explore::Identify);
    assert_eq!(state.card().unwrap().end, Some(1103));
    state.perform(Command::UseTool(Tool::Draw));
    state.ask(View::SetScale(8.0));
    state.drag(&[(3, 3)]);
    assert!(state.card().is_none(), "the edit changes the fate");
    state.select((4990, -9), (5010, 9));
    state.ask(Explore::Identify);
    assert_eq!(state.card_text(), "Blinker\nPeriod: 2\nCells: 3");
}

#[test]
fn a_long_question_is_cancelled_without_stopping_the_run() {
    let soup = CellSet::soup(Rect::new(0, 0, 600, 600).unwrap(), 0.4, 1).unwrap();
    let mut state = showing(Pattern::new(soup));
    state.apply(RUN.into());
    state.apply(Explore::Identify.into());
    assert!(state.errand().is_some());
    state.apply(Command::Cancel);
    assert!(state.errand().is_none() && state.is_running());
}

#[test]
fn a_followed_glider_is_in_the_same_place_on_screen_after_a_billion_generations() {
    let mut state = riding_a_glider(scene(&[(GLIDER, 0, 0)]));
    let place = state.pixels_of_cells();
    state.ask(Play::GoTo(1_000_000_000));
    assert_eq!(state.cells(), placed(GLIDER, 250_000_000, 250_000_000));
    assert_eq!(state.pixels_of_cells(), place);

    let before = state.camera().pixel_of(state.camera().centre());
    let centre = state.camera().centre();
    state.ask(NEXT);
    let quarter = state.camera().scale() / 4.0;
    assert_eq!(
        state.camera().pixel_of(centre),
        (before.0 - quarter, before.1 - quarter)
    );

    state.apply(Play::SetSpeed(Speed::from_rung(30)).into());
    state.apply(RUN.into());
    state.frames_until(|state| state.generation() > 2_000_000_000);
    state.ask(Play::GoTo(40));
    assert_eq!(state.pixels_of_cells(), place);
}

#[test]
fn a_ride_goes_round_a_torus() {
    let torus = scene(&[(GLIDER, 0, 0)]).with_topology("T40,30".parse().unwrap());
    let mut state = riding_a_glider(torus);
    let place = state.pixels_of_cells();
    state.ask(Play::GoTo(4 * 1_000_010));
    assert_eq!(state.pixels_of_cells(), place);
}

#[test]
fn a_ride_outlasts_zooming_and_ends_with_a_pan_or_a_crash() {
    let mut state = riding_a_glider(scene(&[(GLIDER, 0, 0), (BLOCK, 20, 20)]));
    state.ask(View::Zoom(0.5, Some((3.0, 3.0))));
    assert!(state.is_riding());
    state.ask(View::Drag(1.0, 0.0));
    assert!(!state.is_riding());

    state.ask(Explore::ToggleRide);
    state.ask(Play::GoTo(40));
    let camera = *state.camera();
    assert!(state.is_riding());
    state.ask(Play::GoTo(400));
    assert!(!state.is_riding() && state.has_said("the ship is gone"));
    assert_eq!(*state.camera(), camera);
}

#[test]
fn a_puffer_can_be_ridden() {
    let presets = crate::library::Library::presets();
    let mut state = showing(presets.find("space rake").unwrap().pattern().clone());
    state.ask(Explore::Identify);
    assert!(state.card_text().contains("Period: 20"));
    state.ask(Explore::ToggleRide);
    for generation in (1..60).chain([1_000_003]) {
        state.ask(Play::GoTo(generation));
        assert!(state.is_riding(), "at generation {generation}");
    }
    assert!(!state.cells().inside(state.camera().visible()).is_empty());
}

#[test]
fn markers_point_to_the_escaped_gliders_and_the_core_leaves_them_out() {
    let mut state = showing(pattern(R_PENTOMINO));
    state.ask(Play::GoTo(100_000));
    state.ask(Explore::FitCore);
    let view = state.camera().visible();
    assert_eq!(state.cells().outside(view).population(), 30);
    assert!(view.width() < 300);

    let markers = state.markers();
    assert_eq!(markers.iter().map(|marker| marker.count).sum::<usize>(), 6);
    assert_eq!(markers.len(), 3);
    assert!((markers.iter()).all(|marker| (24_000..25_000).contains(&marker.distance)));
    state.ask(Explore::VisitMarker(2));
    assert!(state.is_riding());
    assert!(state.camera().visible().encloses(markers[2].ship.bounds()));

    state.ask(Explore::ToggleMarkers);
    assert!(state.markers().is_empty());
}

#[test]
fn the_census_keeps_up_and_a_row_visits_each_object_in_turn() {
    let mut state = showing(pattern(R_PENTOMINO));
    state.ask(Explore::ToggleCensus);
    assert_eq!(state.rows(), []);
    state.ask(Play::GoTo(1103));
    assert_eq!(state.rows()[..2], [("Block", 8), ("Glider", 6)]);
    let visit = |_| {
        state.ask(Explore::VisitRow(0));
        let block = state.card_area().unwrap();
        assert!(block.grown(1).contains(state.camera().centre()));
        block.top_left()
    };
    let visited: Vec<_> = (0..9).map(visit).collect();
    assert_eq!(visited[0], visited[8]);
    assert_eq!(std::collections::HashSet::<_>::from_iter(visited).len(), 8);
}

#[test]
fn a_vast_scene_is_not_counted_but_a_selection_of_it_is() {
    let mut state = showing(gun());
    state.ask(Play::GoTo(3_000_000_000_000));
    state.ask(Explore::ToggleCensus);
    assert!(matches!(state.census(), Some(Err(cause)) if cause.contains("too many")));
    state.select((900, 1000), (1200, 1074));
    state.ask(Pointer::Leave);
    assert_eq!(state.rows()[0].0, "Glider");
}

#[test]
fn the_graph_fills_in_a_jump_and_follows_edits_and_undo() {
    let mut state = showing(gun());
    state.ask(Play::GoTo(1_000_000_000));
    state.ask(Explore::ToggleGraph);
    let samples: Vec<_> = state.populations().collect();
    assert!((samples.windows(2)).all(|pair| pair[1].0 - pair[0].0 < 20_000_000));
    for &(at, population) in samples.iter().step_by(97) {
        assert_eq!(population, evolved(&gun(), at).population());
    }

    state.ask(Play::GoTo(100));
    state.ask(Edit::SelectAll);
    state.ask(Edit::ClearInside);
    state.ask(Play::GoTo(300));
    assert!((state.populations()).all(|(at, cells)| (at >= 100) == (cells == 0) && at <= 300));
    assert!(state.populations().count() > 250);
    state.ask(Command::Undo);
    state.ask(Command::Undo);
    assert!(state.populations().all(|(_, cells)| cells > 0));
    assert!(state.populations().count() > 512);
}

#[test]
fn a_floating_ship_shows_its_lane_and_a_ghost_of_what_placing_it_gives() {
    let mut state = showing(scene(&[(BLOCK, 20, 20)]));
    state.ask(Pointer::Move(Cell::new(0, 0)));
    state.ask(Command::Stamp(placed(GLIDER, 0, 0)));
    assert_eq!(state.paste_lanes()[0].drift, (0.25, 0.25));
    state.ask(Edit::Orient(Orientation::FlipX));
    assert_eq!(state.paste_lanes()[0].drift, (-0.25, 0.25));
    state.ask(Explore::TogglePreview);
    assert_eq!(state.preview().unwrap().0.caption, "Nothing collides");

    state.ask(Edit::Orient(Orientation::FlipX));
    let mut outcomes = std::collections::HashSet::new();
    for _ in 0..4 {
        state.ask(Edit::Move(1, 0));
        outcomes.insert(state.preview().unwrap().0.caption.clone());
    }
    assert!(outcomes.len() >= 3, "{outcomes:?}");

    state.ask(Explore::SetHorizon(Horizon::After(90)));
    state.ask(Paste::Rephase(Direction::Forwards));
    let (preview, is_current) = state.preview().unwrap();
    let ghost = preview.ghost.clone();
    assert!(is_current);
    state.ask(Paste::Place);
    assert!(state.preview().is_none() && state.paste_lanes().is_empty());
    assert_eq!(ghost, evolved(state.pattern(), 90));
}
