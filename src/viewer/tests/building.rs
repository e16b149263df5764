//! Snapping, aiming for a result, a part's card, the preview's words, and exact steps.

use super::*;
use crate::Rect;
use crate::analysis::{Analyser, Identity};
use crate::construct::Offers;

/// On the stream of the Gosper gun.
pub(super) const ON_STREAM: Cell = Cell::new(50, 36);

pub(super) fn preset(name: &str) -> CellSet {
    Library::presets()
        .require(name)
        .unwrap()
        .pattern()
        .cells()
        .clone()
}

impl Viewer {
    pub(super) fn hold(&mut self, name: &str, place: Cell) {
        self.ask(Pointer::Move(place));
        self.float(&preset(name));
        self.rest();
    }

    /// Holds a part freely with its top-left corner at a cell, and gives the preview's words.
    fn caption_with(&mut self, name: &str, corner: Cell) -> String {
        self.hold(name, corner);
        self.ask(Paste::ToggleSnap);
        let held = self.model().paster.placed().unwrap().bounds().unwrap();
        let pointer = corner.offset(corner.x - held.left(), corner.y - held.top());
        self.ask(Pointer::Move(pointer));
        self.ask(Paste::TogglePreview);
        self.preview().unwrap().caption.clone()
    }

    fn offers(&self) -> &Offers {
        self.model().paster.snapper.offers().unwrap()
    }

    fn misfit(&self) -> Option<String> {
        Some(crate::words::misfit(
            self.offers().misfit.as_ref()?,
            &self.model().cx.names,
        ))
    }

    fn taken(&self) -> Option<String> {
        Some(crate::words::offer(
            self.model().paster.snapper.taken()?,
            &self.model().cx.names,
        ))
    }

    pub(super) fn verdict(&self) -> Identity {
        Analyser::new().identify(self.pattern()).unwrap()
    }
}

#[test]
fn a_buckaroo_and_an_eater_snap_onto_a_stream_and_the_preview_says_what_they_do() {
    let mut viewer = showing(gun());
    viewer.hold("buckaroo", ON_STREAM);
    assert_eq!(
        viewer.taken().as_deref(),
        Some("Turns the glider 90°, keeping its colour")
    );
    assert_eq!(viewer.offers().streams.len(), 1);
    let lane = viewer.model().paster.lanes()[0];
    viewer.ask(Paste::TogglePreview);
    let caption = &viewer.preview().unwrap().caption;
    assert!(caption.starts_with("The part survives"), "{caption}");
    assert!(
        caption.contains("south-east stream ends; a new stream leaves"),
        "{caption}"
    );
    viewer.ask(Paste::Place);

    let on = |start: i64, drift: f64| start + (drift * 140.0) as i64;
    viewer.hold(
        "eater 1",
        Cell::new(
            on(lane.start.x, lane.drift.0),
            on(lane.start.y, lane.drift.1),
        ),
    );
    assert_eq!(viewer.taken().as_deref(), Some("Eats the glider"));
    let ghost = viewer.preview().unwrap().ghost.clone();
    assert_eq!(gun().cells().difference(&ghost), CellSet::new());
    viewer.ask(Paste::Place);
    viewer.ask(Play::GoTo(3000));
    assert!(matches!(viewer.verdict(), Identity::Periodic(it) if it.velocity().period() == 30));
    assert_eq!(viewer.cells(), ghost);
}

#[test]
fn the_alternatives_cycle_and_a_free_part_lands_where_it_is_held() {
    let mut viewer = showing(gun());
    viewer.hold("eater 1", ON_STREAM);
    let placed = |viewer: &Viewer| viewer.model().paster.placed().unwrap().live().clone();
    let (first, count) = (placed(&viewer), viewer.offers().all.len());
    assert!(count > 1);
    for turn in 1..=count {
        viewer.ask(Paste::NextOffer);
        assert_eq!(placed(&viewer) == first, turn == count);
    }
    viewer.ask(Paste::ToggleSnap);
    assert_eq!(placed(&viewer).bounds().unwrap().centre(), ON_STREAM);
    viewer.ask(Movement::Shift(-2, 0));
    viewer.ask(Paste::TogglePreview);
    let caption = &viewer.preview().unwrap().caption;
    assert!(caption.starts_with("The part is destroyed"), "{caption}");
}

#[test]
fn a_reflector_that_is_too_slow_says_so_and_does_not_snap() {
    let mut viewer = showing(gun());
    viewer.hold("snark", ON_STREAM);
    let reason = "It needs 43 generations between gliders; this stream has 30";
    assert_eq!(
        (viewer.misfit().as_deref(), viewer.taken().as_deref()),
        (Some(reason), None)
    );
}

#[test]
fn a_run_pauses_for_a_part_that_snaps() {
    let mut viewer = showing(gun());
    viewer.ask(Pointer::Move(ON_STREAM));
    viewer.float(&preset("eater 1"));
    viewer.send(RUN);
    viewer.frames_until(|viewer| !viewer.is_running() && viewer.taken().as_deref().is_some());
    viewer.ask(Paste::Place);
    viewer.ask(Play::GoTo(3000));
    assert!(matches!(viewer.verdict(), Identity::Periodic(_)));
}

#[test]
fn a_glider_is_aimed_for_each_result_that_it_is_offered() {
    let mut viewer = showing(Pattern::new(preset("toad")).with_generation(77));
    viewer.hold("glider", Cell::new(-9, -7));
    assert_eq!(viewer.taken().as_deref(), None);
    // The list stays while the pointer goes to it.
    viewer.ask(Pointer::Move(Cell::new(60, -20)));
    assert!(viewer.offers().all.len() > 10);
    for place in 0..viewer.offers().all.len() {
        viewer.ask(Paste::TakeOffer(place));
        let paster = &viewer.model().paster;
        let shown = paster.snapper.taken().unwrap().result.clone().unwrap();
        let scene = Pattern::new(viewer.cells().union(paster.placed().unwrap().live()));
        assert_eq!(Analyser::new().settle(&scene).unwrap().1.cells(), &shown);
    }
}

#[test]
fn a_parts_card_tells_what_it_does_to_a_glider() {
    let mut viewer = showing(Pattern::new(preset("snark").translated(500, -70).unwrap()));
    viewer.ask(Explore::Identify);
    let card = viewer.card().unwrap();
    let facts: Vec<&str> = card
        .reactions()
        .iter()
        .map(|(_, value)| value.as_str())
        .collect();
    assert_eq!(
        facts[..2],
        ["Turns it 90°, keeping its colour", "Repeat time 43"]
    );
    let [way_in, way_out] = card.lanes[..] else {
        panic!("{:?}", card.lanes);
    };
    assert!(way_in.length.is_some() && way_out.length.is_none());
    assert!(
        viewer
            .cells()
            .bounds()
            .unwrap()
            .grown(4)
            .contains(way_out.start)
    );
}

#[test]
fn the_phases_of_a_paste_wrap_round_both_ways() {
    let mut viewer = showing(Pattern::default());
    for (name, last) in [("pulsar", 2), ("glider", 3), ("r-pentomino", 0)] {
        viewer.hold(name, Cell::new(0, 0));
        viewer.ask(Movement::Advance(-1));
        assert_eq!(viewer.model().paster.phase(), last);
        viewer.ask(Movement::Advance(1));
        assert_eq!(viewer.model().paster.phase(), i64::from(last == 0));
    }
}

#[test]
fn a_step_of_any_length_holds_at_every_speed() {
    let mut viewer = showing(gun());
    viewer.perform(Play::SetSpeed(Speed::of_step(30)));
    viewer.perform(Play::Step(Direction::Forwards));
    assert_eq!(viewer.generation(), 30);
    viewer.send(RUN);
    for _ in 0..4 {
        let before = viewer.generation();
        viewer.frames_until(|viewer| viewer.generation() > before && !viewer.has_job(Purpose::Run));
        assert!(viewer.generation().is_multiple_of(30));
        viewer.send(Play::Faster);
    }
    assert_eq!(Speed::of_step(u64::MAX).faster().faster().step(), u64::MAX);
}

#[test]
fn the_graph_is_saved_as_the_command_line_prints_it() {
    let mut viewer = showing(pattern(GLIDER));
    viewer.ask(Explore::ToggleGraph);
    viewer.ask(Play::GoTo(40));
    viewer.perform(Files::ExportGraph);
    viewer.perform(Reply::Path(viewer.path("graph")));
    let text = viewer.text_of("graph.csv");
    assert!(text.starts_with("generation,population,x,y,width,height\n0,5,0,0,3,3\n"));
    assert!(text.ends_with("\n40,5,10,10,3,3\n") && text.lines().count() == 42);
}

#[test]
fn every_export_can_be_cancelled_and_leaves_the_old_file_but_quitting_waits_for_it() {
    for (export, name) in [
        (Files::ExportGraph, "old.csv"),
        (Files::ExportPng, "old.png"),
        (Files::ExportOwnLibrary, "old.json"),
    ] {
        for (command, is_written) in [(Command::Cancel, false), (Command::Quit, true)] {
            let mut viewer = showing(pattern(GLIDER));
            fs::write(viewer.path(name), "old").unwrap();
            viewer.perform(export.clone());
            let path = viewer.path(name);
            viewer.send(Reply::Path(path));
            // This finds the file, and the export itself is left waiting.
            viewer.work();
            viewer.perform(command);
            assert_eq!(
                fs::read(viewer.path(name)).unwrap() != b"old",
                is_written,
                "{name}"
            );
            assert_eq!(viewer.has_said("The export was cancelled"), !is_written);
        }
    }
}

fn walled(scene: &Pattern, area: Rect) -> Pattern {
    let map = scene.map().with_state(&CellSet::filled(area), State::WALL);
    scene.clone().with_map(map)
}

#[test]
fn gliders_that_fly_over_a_wreck_do_not_make_it_survive() {
    let caption = showing(gun()).caption_with("block", Cell::new(33, 20));
    assert!(caption.starts_with("The part is destroyed"), "{caption}");
}

#[test]
fn the_preview_runs_walls_and_edges() {
    let wall = walled(&Pattern::default(), Rect::new(-60, 40, 120, 1).unwrap());
    let caption = showing(wall.clone()).caption_with("glider", Cell::new(0, 0));
    assert!(caption.starts_with("Everything dies after"), "{caption}");
    assert!(!caption.contains("walls"), "{caption}");
    assert_eq!(
        showing(wall.clone()).caption_with("glider", Cell::new(0, 50)),
        "Nothing collides"
    );
    let caption = showing(wall).caption_with("block", Cell::new(0, 38));
    assert!(caption.starts_with("The part is destroyed"), "{caption}");

    let boxed = Pattern::default().with_topology("P40,40".parse().unwrap());
    let caption = showing(boxed).caption_with("glider", Cell::new(0, 0));
    assert!(
        caption.starts_with("Settles after") && caption.ends_with("Block"),
        "{caption}"
    );
}

#[test]
fn a_place_whose_turned_stream_the_gun_eats_is_not_offered() {
    let eaten = "#CXRLE Pos=22,11\nx = 23, y = 9\n\
                 10bo$10b2o$5b2o4b2o$5b2o4b3o7b2o$5b2o4b2o8b2o$2b2o6b2o$bobo6bo$bo$2o!";
    let eaten = pattern(eaten).cells().clone();
    let whole = Pattern::new(gun().cells().union(&eaten));
    assert_eq!(evolved(&whole, 300), evolved(&whole, 330));
    let mut viewer = showing(gun());
    viewer.ask(Pointer::Move(eaten.bounds().unwrap().centre()));
    viewer.float(&eaten);
    viewer.rest();
    assert!(!viewer.offers().all.is_empty());
    assert!(
        viewer
            .offers()
            .all
            .iter()
            .all(|it| *it.cells.live() != eaten)
    );
}

#[test]
fn a_part_whose_stream_would_hit_a_wall_says_so_and_snaps_only_if_asked() {
    let north = walled(&gun(), Rect::new(45, -40, 200, 1).unwrap());
    let mut viewer = showing(walled(&north, Rect::new(-40, 20, 1, 200).unwrap()));
    viewer.hold("buckaroo", ON_STREAM);
    let reason = "The gliders that it sends on would run into something";
    assert_eq!(
        (viewer.misfit().as_deref(), viewer.taken().as_deref()),
        (Some(reason), None)
    );
    viewer.ask(Paste::NextOffer);
    assert_eq!(
        viewer.taken().as_deref(),
        Some("Sends the glider into something else")
    );
    assert!(viewer.offers().all[0].lanes[0].length.is_some());
}

#[test]
fn a_result_is_offered_only_if_walls_and_neighbours_leave_it_so() {
    let block = Pattern::new(preset("block").moved_to((0, 0)).unwrap());
    let neighbour = preset("beehive").moved_to((5, 0)).unwrap();
    let crowded = Pattern::new(block.cells().union(&neighbour));
    let offered = |scene: &Pattern| {
        let mut viewer = showing(scene.clone());
        viewer.hold("glider", Cell::new(-7, -7));
        for offer in &viewer.offers().all {
            let map = scene.map().with_state(offer.cells.live(), State::ALIVE);
            let end = Analyser::new()
                .settle(&scene.clone().with_map(map))
                .unwrap()
                .1;
            let made = offer.result.as_ref().unwrap().clone();
            assert_eq!(
                *end.cells(),
                made.union(&scene.cells().difference(block.cells()))
            );
        }
        viewer.offers().all.len()
    };
    assert_eq!(offered(&block), 4);
    for scene in [walled(&block, Rect::new(5, -1, 1, 4).unwrap()), crowded] {
        assert!((1..4).contains(&offered(&scene)));
    }
}

#[test]
fn a_parts_card_leaves_out_what_walls_prevent() {
    let snark = Pattern::new(preset("snark"));
    let mut viewer = showing(snark.clone());
    viewer.ask(Explore::Identify);
    let way_in = viewer.card().unwrap().lanes[0].start;
    let mut viewer = showing(walled(&snark, Rect::from_corners(way_in, way_in).grown(3)));
    viewer.ask(Explore::Identify);
    assert_eq!(viewer.card().unwrap().title(), "Snark");
    assert_eq!(viewer.card().unwrap().reactions(), []);
}
