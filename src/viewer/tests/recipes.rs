//! Making things with gliders.

use super::building::preset;
use super::*;
use crate::viewer::message::Make;
use crate::viewer::model::{Browse, Explore, Filter, Origin};

const SHEET: &str = "12bo$12bobo$12b2o3$11b2o$11bobo$11bo$b2o$obo$2bo!";
const ASH: &str = "16b2o$16b2o7$b2o$o2bo$b2o3$10b2o$10b2o!";

fn milestones(viewer: &Viewer) -> Vec<u64> {
    viewer
        .board()
        .milestones()
        .map(|it| it.generation)
        .collect()
}

#[test]
fn the_object_on_a_card_is_made_in_a_new_tab_as_it_is_now() {
    let pulsar = preset("pulsar").moved_to((0, 0)).unwrap();
    let mut viewer = showing(Pattern::new(
        pulsar.union(&preset("block").moved_to((40, 0)).unwrap()),
    ));
    viewer.ask(Explore::Pick(Cell::new(2, 0)));
    let card = viewer.tab().explorer.card().unwrap();
    assert_eq!(card.cost(&viewer.model().libraries.book()), Some(3));
    viewer.ask(Play::GoTo(1));
    viewer.ask(Command::Make(Make::Card));
    assert_eq!(
        (viewer.model().tabs.all().len(), viewer.cells().population()),
        (2, 15)
    );
    viewer.ask(Play::GoTo(*milestones(&viewer).last().unwrap()));
    assert_eq!(viewer.cells(), evolved(&Pattern::new(pulsar), 1));
}

#[test]
fn each_step_is_marked_until_an_edit_comes_before_it() {
    let mut viewer = showing(pattern(ASH));
    viewer.ask(Command::Make(Make::Selection));
    let marks = milestones(&viewer);
    assert_eq!(marks.len(), 4);
    viewer.ask(Play::GoTo(marks[1] + 1));
    viewer.drag(&[(300, 300)]);
    assert_eq!(milestones(&viewer), marks[..2]);
    viewer.ask(Command::Undo);
    assert_eq!(milestones(&viewer), marks);
}

#[test]
fn a_library_gives_steps_and_is_searched_by_cost() {
    let mut viewer = showing(pattern(ASH));
    fs::create_dir(viewer.path("library")).unwrap();
    fs::write(viewer.path("library/sheet.rle"), SHEET).unwrap();
    fs::write(viewer.path("library/ash.rle"), ASH).unwrap();
    viewer.send(Browse::ToggleIndexing);
    viewer.perform(Browse::Toggle);
    viewer.ask(Browse::Filter(Filter {
        words: "ash cost < 4".into(),
        origin: Some(Origin::Own(viewer.path("library"))),
        ..Filter::default()
    }));
    let names = Vec::from_iter(
        viewer
            .model()
            .libraries
            .items()
            .iter()
            .map(|item| item.entry().name()),
    );
    assert!(names.contains(&"ash"), "{names:?}");
    viewer.ask(Command::Make(Make::Selection));
    assert_eq!(viewer.cells().population(), 15);
}

#[test]
fn where_there_is_no_recipe_it_says_so_and_opens_nothing() {
    let mut viewer = showing(Pattern::new(preset("copperhead")));
    viewer.ask(Command::Make(Make::Selection));
    assert!(viewer.has_said("We know no recipe for Copperhead. The nearest thing"));
    assert_eq!(viewer.model().tabs.all().len(), 1);
}
