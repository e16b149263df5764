//! Cards, rides, markers, the census, the graph and aiming.

use crate::{Orientation, Rect};

use super::*;
use crate::construct::Horizon;
use crate::viewer::model::{Card, Marker, Preview};

const R_PENTOMINO: &str = "b2o$2o$bo!";

impl Viewer {
    /// Applies a command to a paused viewer, and waits for every answer and for the camera.
    pub(super) fn ask(&mut self, command: impl Into<Command>) {
        self.send(command);
        self.rest();
    }

    pub(super) fn card(&self) -> Option<&Card> {
        self.tab().explorer.card()
    }

    fn card_area(&self) -> Option<Rect> {
        self.tab().explorer.card_area(self.pattern())
    }

    pub(super) fn is_riding(&self) -> bool {
        self.tab().viewport.is_riding()
    }

    fn markers(&self) -> Vec<Marker<'_>> {
        self.tab()
            .explorer
            .markers
            .all(self.pattern(), self.camera())
    }

    fn populations(&self) -> impl Iterator<Item = (u64, u128)> {
        self.tab().explorer.graph.populations()
    }

    /// The preview of the paste as it floats now.
    pub(super) fn preview(&self) -> Option<&Preview> {
        let (preview, is_current) = self.model().paster.preview(false)?;
        preview.as_ref().ok().filter(|_| is_current)
    }

    pub(super) fn click_to_ask(&mut self, cell: impl Into<Cell>) {
        let (cell, shift) = (cell.into(), false);
        self.ask(Command::UseTool(Tool::Pick));
        self.ask(Pointer::Press { cell, shift });
        self.ask(Pointer::Release);
    }

    /// The card's title and facts, a line each.
    pub(super) fn card_text(&self) -> String {
        let card = self.card().unwrap();
        let facts = card.facts(self.pattern().generation());
        let facts = facts
            .iter()
            .map(|(name, value)| format!("\n{name}: {value}"));
        format!("{}{}", card.title(), facts.collect::<String>())
    }

    fn pixels_of_cells(&self) -> [f64; 4] {
        self.camera().pixels_of(self.cells().bounds().unwrap())
    }

    pub(super) fn rows(&self) -> Vec<(&str, usize)> {
        let rows = self
            .tab()
            .explorer
            .census
            .count()
            .unwrap()
            .as_ref()
            .unwrap()
            .rows
            .iter();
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

fn riding_a_glider(scene: Pattern) -> Viewer {
    let mut viewer = showing(scene);
    viewer.click_to_ask((1, 1));
    viewer.ask(Explore::ToggleRide);
    assert!(viewer.is_riding());
    viewer
}

#[test]
fn a_click_on_a_gun_says_what_it_fires_and_the_outline_lasts_until_it_breaks() {
    let mut viewer = showing(gun());
    let body = viewer.cells().bounds().unwrap();
    viewer.ask(Play::GoTo(307));
    viewer.click_to_ask(body.centre());
    assert_eq!(
        viewer.card_text(),
        "Gosper glider gun\nPeriod: 30\nFires: Glider, south-east\nGrows by: 5 cells a period"
    );
    assert_eq!(
        viewer
            .tab()
            .explorer
            .card_lanes(viewer.pattern())
            .unwrap()
            .len(),
        1
    );
    for generation in [0, 311, 1_000_000_000_007] {
        viewer.ask(Play::GoTo(generation));
        assert!(viewer.card_area().unwrap().contains(body.centre()));
    }
    viewer.select((body.left(), -50), (body.centre().x + 5, 50));
    viewer.ask(Edit::ClearInside);
    assert_eq!(viewer.card_area(), None);
}

#[test]
fn a_click_picks_one_object_of_many_and_a_click_on_nothing_closes_the_card() {
    let mut viewer = showing(scene(&[
        (GLIDER, 0, 0),
        (BLOCK, 12, 0),
        (R_PENTOMINO, 900, 0),
    ]));
    viewer.ask(View::SetScale(8.0));
    viewer.click_to_ask((1, 1));
    assert_eq!(
        viewer.card_text(),
        "Glider\nPeriod: 4\nSpeed: c/4 diagonal\nHeading: south-east\nCells: 5"
    );
    viewer.click_to_ask((13, 2));
    assert_eq!(viewer.card_area(), Rect::new(12, 0, 2, 2));
    viewer.click_to_ask((901, 1));
    assert!(viewer.card_text().contains("Lifespan: 1,103 generations"));
    viewer.click_to_ask((400, 0));
    assert!(viewer.card().is_none());
    assert_eq!(viewer.next_undo(), None);
}

#[test]
fn identifying_takes_the_selection_or_else_everything() {
    let mut viewer = showing(scene(&[(R_PENTOMINO, 0, 0), ("3o!", 5000, 0)]));
    viewer.ask(Explore::Identify);
    assert_eq!(viewer.card().unwrap().end, Some((0, 1103)));
    viewer.perform(Command::UseTool(Tool::Draw));
    viewer.ask(View::SetScale(8.0));
    viewer.drag(&[(3, 3)]);
    assert!(viewer.card().is_none(), "the edit changes the fate");
    viewer.select((4990, -9), (5010, 9));
    viewer.ask(Explore::Identify);
    assert_eq!(viewer.card_text(), "Blinker\nPeriod: 2\nCells: 3");
}

#[test]
fn a_long_question_is_cancelled_without_stopping_the_run() {
    let soup = CellSet::soup(Rect::new(0, 0, 600, 600).unwrap(), 0.4, 1).unwrap();
    let mut viewer = showing(Pattern::new(soup));
    viewer.send(RUN);
    viewer.send(Explore::Identify);
    assert!(viewer.has_job(Purpose::Question));
    viewer.send(Command::Cancel);
    assert!(!viewer.has_job(Purpose::Question) && viewer.is_running());
}

#[test]
fn a_followed_glider_is_in_the_same_place_on_screen_after_a_billion_generations() {
    let mut viewer = riding_a_glider(scene(&[(GLIDER, 0, 0)]));
    let place = viewer.pixels_of_cells();
    viewer.ask(Play::GoTo(1_000_000_000));
    assert_eq!(viewer.cells(), placed(GLIDER, 250_000_000, 250_000_000));
    assert_eq!(viewer.pixels_of_cells(), place);

    let before = viewer.camera().pixel_of(viewer.camera().centre());
    let centre = viewer.camera().centre();
    viewer.ask(NEXT);
    let quarter = viewer.camera().scale() / 4.0;
    assert_eq!(
        viewer.camera().pixel_of(centre),
        (before.0 - quarter, before.1 - quarter)
    );

    viewer.send(Play::SetSpeed(Speed::NORMAL.on_rung(30)));
    viewer.send(RUN);
    viewer.frames_until(|viewer| viewer.generation() > 2_000_000_000);
    viewer.ask(Play::GoTo(40));
    assert_eq!(viewer.pixels_of_cells(), place);
}

#[test]
fn a_ride_goes_round_a_torus() {
    let torus = scene(&[(GLIDER, 0, 0)]).with_topology("T40,30".parse().unwrap());
    let mut viewer = riding_a_glider(torus);
    let place = viewer.pixels_of_cells();
    viewer.ask(Play::GoTo(4 * 1_000_010));
    assert_eq!(viewer.pixels_of_cells(), place);
}

#[test]
fn a_ride_outlasts_zooming_and_ends_with_a_pan_or_a_crash() {
    let mut viewer = riding_a_glider(scene(&[(GLIDER, 0, 0), (BLOCK, 20, 20)]));
    viewer.ask(View::Zoom(0.5, Some((3.0, 3.0))));
    assert!(viewer.is_riding());
    viewer.ask(View::Drag(1.0, 0.0));
    assert!(!viewer.is_riding());

    viewer.ask(Explore::ToggleRide);
    viewer.ask(Play::GoTo(40));
    let camera = *viewer.camera();
    assert!(viewer.is_riding());
    viewer.ask(Play::GoTo(400));
    assert!(!viewer.is_riding() && viewer.has_said("the ship is gone"));
    assert_eq!(*viewer.camera(), camera);
}

#[test]
fn a_puffer_can_be_ridden() {
    let presets = crate::library::Library::presets();
    let mut viewer = showing(presets.find("space rake").unwrap().pattern().clone());
    viewer.ask(Explore::Identify);
    assert!(viewer.card_text().contains("Period: 20"));
    viewer.ask(Explore::ToggleRide);
    for generation in (1..60).chain([1_000_003]) {
        viewer.ask(Play::GoTo(generation));
        assert!(viewer.is_riding(), "at generation {generation}");
    }
    assert!(!viewer.cells().inside(viewer.camera().visible()).is_empty());
}

#[test]
fn markers_point_to_the_escaped_gliders_and_the_core_leaves_them_out() {
    let mut viewer = showing(pattern(R_PENTOMINO));
    viewer.ask(Play::GoTo(100_000));
    viewer.ask(Explore::FitCore);
    let view = viewer.camera().visible();
    assert_eq!(viewer.cells().outside(view).population(), 30);
    assert!(view.width() < 300);

    let markers = viewer.markers();
    assert_eq!(
        markers
            .iter()
            .map(|marker| marker.flock.count)
            .sum::<usize>(),
        6
    );
    assert_eq!(markers.len(), 3);
    assert!((markers.iter()).all(|marker| (24_000..25_000).contains(&marker.distance)));
    let third = markers[2].ship.bounds();
    viewer.ask(Explore::VisitMarker(2));
    assert!(viewer.is_riding());
    assert!(viewer.camera().visible().encloses(third));

    viewer.ask(Explore::ToggleMarkers);
    assert!(viewer.markers().is_empty());
}

#[test]
fn the_census_keeps_up_and_a_row_visits_each_object_in_turn() {
    let mut viewer = showing(pattern(R_PENTOMINO));
    viewer.ask(Explore::ToggleCensus);
    assert_eq!(viewer.rows(), []);
    viewer.ask(Play::GoTo(1103));
    assert_eq!(viewer.rows()[..2], [("Block", 8), ("Glider", 6)]);
    let visit = |_| {
        viewer.ask(Explore::VisitRow(0));
        let block = viewer.card_area().unwrap();
        assert!(block.grown(1).contains(viewer.camera().centre()));
        block.top_left()
    };
    let visited: Vec<_> = (0..9).map(visit).collect();
    assert_eq!(visited[0], visited[8]);
    assert_eq!(std::collections::HashSet::<_>::from_iter(visited).len(), 8);
}

#[test]
fn a_vast_scene_is_not_counted_but_a_selection_of_it_is() {
    let mut viewer = showing(gun());
    viewer.ask(Play::GoTo(3_000_000_000_000));
    viewer.ask(Explore::ToggleCensus);
    assert!(
        matches!(viewer.tab().explorer.census.count(), Some(Err(cause)) if cause.contains("too many"))
    );
    viewer.select((900, 1000), (1200, 1074));
    viewer.ask(Pointer::Leave);
    assert_eq!(viewer.rows()[0].0, "Glider");
}

#[test]
fn the_graph_fills_in_a_jump_and_follows_edits_and_undo() {
    let mut viewer = showing(gun());
    viewer.ask(Play::GoTo(1_000_000_000));
    viewer.ask(Explore::ToggleGraph);
    let samples: Vec<_> = viewer.populations().collect();
    assert!((samples.windows(2)).all(|pair| pair[1].0 - pair[0].0 < 20_000_000));
    for &(at, population) in samples.iter().step_by(97) {
        assert_eq!(population, evolved(&gun(), at).population());
    }

    viewer.ask(Play::GoTo(100));
    viewer.ask(Command::SelectAll);
    viewer.ask(Edit::ClearInside);
    viewer.ask(Play::GoTo(300));
    assert!((viewer.populations()).all(|(at, cells)| (at >= 100) == (cells == 0) && at <= 300));
    assert!(viewer.populations().count() > 250);
    viewer.ask(Command::Undo);
    viewer.ask(Command::Undo);
    assert!(viewer.populations().all(|(_, cells)| cells > 0));
    assert!(viewer.populations().count() > 512);
}

#[test]
fn a_floating_ship_shows_its_lane_and_a_ghost_of_what_placing_it_gives() {
    let mut viewer = showing(scene(&[(BLOCK, 20, 20)]));
    viewer.ask(Pointer::Move(Cell::new(0, 0)));
    viewer.float(&placed(GLIDER, 0, 0));
    viewer.rest();
    assert_eq!(viewer.model().paster.lanes()[0].drift, (0.25, 0.25));
    viewer.ask(Movement::Turn(Orientation::FlipX));
    assert_eq!(viewer.model().paster.lanes()[0].drift, (-0.25, 0.25));
    viewer.ask(Paste::TogglePreview);
    assert_eq!(viewer.preview().unwrap().caption, "Nothing collides");

    viewer.ask(Movement::Turn(Orientation::FlipX));
    let mut outcomes = std::collections::HashSet::new();
    for _ in 0..4 {
        viewer.ask(Movement::Shift(1, 0));
        outcomes.insert(viewer.preview().unwrap().caption.clone());
    }
    assert!(outcomes.len() >= 3, "{outcomes:?}");

    viewer.ask(Paste::SetHorizon(Horizon::After(90)));
    viewer.ask(Movement::Advance(1));
    let ghost = viewer.preview().unwrap().ghost.clone();
    viewer.ask(Paste::Place);
    assert!(viewer.preview().is_none() && viewer.model().paster.lanes().is_empty());
    assert_eq!(ghost, evolved(viewer.pattern(), 90));
}

#[test]
fn a_card_tells_of_puffers_that_part_and_of_an_uneven_growth() {
    let mut viewer = showing(pattern("x = 3, y = 3, rule = B2e3-anq/S12-a3\n3o2$obo!"));
    viewer.ask(Explore::Identify);
    let expected = "Several mechanisms\n\
                    Made of: Puffer of period 24, c/2 orthogonal, north\n\
                    : Puffer of period 24, c/2 orthogonal, south\n\
                    Period: 24\nGrows by: 8 cells a period";
    assert_eq!(viewer.card_text(), expected);
    let gun = "x = 5, y = 6, rule = B3-cky5aq6ci7c/S23-ck4n6k7e\n2ob2o$o3bo$2bo$bobo$b3o$2bo!";
    let mut viewer = showing(pattern(gun));
    viewer.ask(Explore::Identify);
    assert!(
        viewer
            .card_text()
            .ends_with("Grows by: 19⅓ cells a period, on average")
    );
}
