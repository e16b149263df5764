//! History and Super rules, through the public API.

use sparselife::analysis::{Analyser, Kind};
use sparselife::library::Library;
use sparselife::{CellMap, Engine, Options, Orientation, Pattern, State, States, Universe, format};

const ENGINES: [Engine; 5] = [
    Engine::Cells,
    Engine::Tiles,
    Engine::HashLife,
    Engine::Streams,
    Engine::Auto,
];

fn pattern(rule: &str, body: &str) -> Pattern {
    let text = format!("#CXRLE Pos=0,0\nx = 0, y = 0, rule = {rule}\n{body}!");
    format::read(text.as_bytes()).unwrap().pattern
}

#[track_caller]
fn assert_becomes(rule: &str, before: &str, generations: u64, after: &str) {
    for engine in ENGINES {
        let options = Options::new().with_engine(engine);
        let mut universe = Universe::with_options(&pattern(rule, before), options);
        universe.step(generations).unwrap();
        assert_eq!(
            universe.map(),
            *pattern(rule, after).map(),
            "{before} in {engine}"
        );
    }
}

#[test]
fn deaths_leave_an_envelope_and_marks_stay() {
    assert_becomes("LifeHistory", "$3A", 1, ".A$BAB$.A");
    assert_becomes("LifeHistory", ".D$C2E", 1, ".C$DED$.A");
    assert_becomes("LifeHistory", ".D$C2E", 2, ".D$CEC$.B");
}

#[test]
fn a_wall_kills_what_is_beside_it_but_lets_it_be_born() {
    assert_becomes("LifeHistory", "F$.2A$.2A", 1, "F$.BA$.2A");
    assert_becomes("LifeHistory", "F$.2A$.2A", 2, "F$.2A$.2A");
    assert_becomes("LifeHistory", ".F$3A", 1, ".F$3B$.A");
}

#[test]
fn a_wall_reaches_only_the_rules_neighbours_and_across_joined_edges() {
    assert_becomes("B4/S01234VHistory", "AFA$3A", 1, "BFB$ABA");
    assert_becomes("B6/S0123456HHistory", "3A$AFA$3A", 1, "2BA$BFB$A2B");
    assert_becomes("B/S012345678History:T0,4", "$F", 1, "$F");
    let seam = format::read(b"x = 6, y = 1, rule = B/S012345678History:T6,1\nF5A!").unwrap();
    let mut universe = Universe::new(&seam.pattern);
    universe.step(1).unwrap();
    assert_eq!(universe.population(), 3);
}

#[test]
fn super_passes_on_colours_and_carries_signals() {
    assert_becomes("LifeSuper", "$3I", 1, ".I$JIJ$.I");
    assert_becomes("LifeSuper", "$3O", 1, ".O$.O$.O");
    assert_becomes("LifeSuper", "$OQO", 1, ".M$.Q$.M");
    assert_becomes("LifeSuper", ".H$GAI", 1, ".G$HAJ$.A");
    assert_becomes("LifeSuper", "N2P", 2, "2.N");
    assert_becomes("LifeSuper", "VR2T", 1, "2VRT");
    assert_becomes("LifeSuper", "FHJX", 1, "F.JX");
}

#[test]
fn super_leaps_through_time_with_its_colours_and_without() {
    let mut universe = Universe::new(&pattern("LifeSuper", ""));
    for (start, end) in [
        ("$3I", ".I$JIJ$.I"),
        ("$3C", ".A$DCD$.A"),
        ("$3O", ".O$.O$.O"),
    ] {
        universe.load(&pattern("LifeSuper", start));
        universe.step((1 << 40) + 1).unwrap();
        assert_eq!(universe.map(), *pattern("LifeSuper", end).map());
    }
}

#[test]
fn the_gun_with_its_history_reaches_any_generation() {
    let gun = Library::presets()
        .require("Gosper glider gun")
        .unwrap()
        .pattern();
    let mut universe = Universe::new(&gun.clone().with_states(States::History));
    universe.step(1_000_000_000_000_000_000).unwrap();
    assert_eq!(universe.population(), 166_666_666_666_666_713);
    assert!(universe.map().cells_in(State::ENVELOPE).population() > 1 << 59);
}

#[test]
fn counts_bounds_and_verdicts_are_of_the_live_cells() {
    let glider = pattern("LifeHistory", ".A20.D$2.A$3A");
    assert_eq!(
        Analyser::new().identify(&glider).unwrap().kind(),
        Kind::Spaceship
    );
    for engine in [Engine::HashLife, Engine::Auto] {
        let mut universe = Universe::with_options(&glider, Options::new().with_engine(engine));
        universe.step(1 << 50).unwrap();
        assert_eq!(
            (universe.population(), universe.bounds().unwrap().width()),
            (5, 3)
        );
        assert_eq!(universe.map().bounds().unwrap().width(), (1 << 48) + 3);
    }
}

#[test]
fn fewer_states_keep_the_same_cells_alive() {
    let colours = pattern("LifeSuper", "ADFGHIJNpA");
    assert_eq!(
        colours.clone().with_states(States::History),
        pattern("LifeHistory", "ADFABAB.A")
    );
    assert_eq!(
        colours.clone().with_states(States::Two),
        pattern("Life", "o2bobo2bo")
    );
    assert_eq!(Pattern::default().with_map(colours.map().clone()), colours);
    assert_eq!(
        Pattern::default()
            .with_map(pattern("LifeSuper", "CF").map().clone())
            .states(),
        States::History
    );
}

#[test]
fn moving_and_setting_cells_keeps_the_other_states() {
    let start = pattern("LifeHistory", "ABD");
    let turned: CellMap = start
        .map()
        .oriented(Orientation::Clockwise)
        .translated(1, 0)
        .unwrap();
    assert_eq!(turned, *pattern("LifeHistory", ".A$.B$.D").map());
    let mut universe = Universe::new(&start);
    universe.set_cell((1, 0), true).unwrap();
    assert_eq!(universe.to_pattern(), pattern("LifeHistory", "2AD"));
}
