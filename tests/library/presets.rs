//! Each preset is what it claims to be. The claims stand beside its cells in `patterns/`.

use serde::Deserialize;
use sparselife::analysis::Analyser;
use sparselife::construct::reactions;
use sparselife::library::{Entry, Library};
use sparselife::search::collide::{Collider, Wanted, object_in};
use sparselife::{Budget, CellSet, Engine, Options, Orientation, Pattern, Rect, Rule, Universe};

use crate::preset_files;

/// A claim that no test reads would be an error here.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    growth: Option<u128>,
    emits: Option<String>,
    lifespan: Option<u64>,
    final_population: Option<u128>,
    population: Option<u128>,
    takes: Option<String>,
    gives: Option<String>,
    ships: Option<u32>,
    turns: Option<Vec<u32>>,
    repeat_time: Option<u64>,
    delay: Option<u64>,
    gliders: Option<u128>,
    input: Option<Vec<(i64, i64)>>,
}

fn presets_in(category: &str) -> Vec<(&'static Entry, Claims)> {
    let files = preset_files();
    let all = files
        .iter()
        .flat_map(|file| file["patterns"].as_array().unwrap());
    let presets: Vec<_> = (all.filter(|json| json["category"] == category))
        .map(|json| {
            let entry = preset(json["name"].as_str().unwrap());
            (entry, Claims::deserialize(&json["claims"]).unwrap())
        })
        .collect();
    assert!(presets.len() >= 2, "{category}");
    presets
}

fn preset(name: &str) -> &'static Entry {
    Library::presets().require(name).unwrap()
}

fn after(cells: &CellSet, generations: u64) -> CellSet {
    let options = Options::new().with_engine(Engine::Tiles).with_threads(1);
    let mut universe = Universe::with_options(&Pattern::new(cells.clone()), options);
    universe.step(generations).unwrap();
    universe.cells()
}

fn shape(cells: &CellSet) -> CellSet {
    cells.moved_to((0, 0)).unwrap()
}

/// The first generation after `start` at which `is_back` holds, if it is at most `most`.
fn first_return(start: &CellSet, most: u64, is_back: impl Fn(&CellSet) -> bool) -> Option<u64> {
    let mut cells = start.clone();
    (1..=most).find(|_| {
        cells = after(&cells, 1);
        is_back(&cells)
    })
}

/// Whether the live cells within two steps of each other, starting from `seed`, are this ship.
fn is_ship_at(cells: &CellSet, seed: sparselife::Cell, ship: &str) -> bool {
    let mut object = CellSet::from_cells([seed]).unwrap();
    for _ in 0..4 {
        object = cells.inside(object.bounds().unwrap().grown(2));
    }
    let phases = (0..4).map(|phase| after(preset(ship).pattern().cells(), phase));
    (phases.flat_map(|phase| Orientation::ALL.map(|turn| shape(&phase.oriented(turn)))))
        .any(|candidate| candidate == shape(&object))
}

#[test]
fn every_preset_is_described_and_found_by_each_of_its_names() {
    let entries = Library::presets().entries();
    let categories =
        "still-life oscillator spaceship gun puffer rake part methuselah figure other-rule";
    let claimed: usize = categories
        .split(' ')
        .map(|kind| presets_in(kind).len())
        .sum();
    assert_eq!(entries.len(), claimed);
    assert!(claimed >= 250);
    for entry in entries {
        assert!(entry.description().is_some() && entry.warnings().is_empty());
        for name in entry
            .aliases()
            .iter()
            .map(String::as_str)
            .chain([entry.name()])
        {
            assert_eq!(
                preset(&name.to_uppercase().replace(' ', "-")).name(),
                entry.name()
            );
        }
    }
}

#[test]
fn still_lifes_oscillators_and_ships_return_after_their_period_and_no_sooner() {
    for category in ["still-life", "oscillator", "spaceship"] {
        for (entry, claims) in presets_in(category) {
            let (start, name) = (entry.pattern().cells(), entry.name());
            let period = claims.period.unwrap();
            let (dx, dy) = claims.displacement.unwrap_or_default();
            assert_eq!(period == 1, category == "still-life", "{name}");
            assert_eq!((dx, dy) != (0, 0), category == "spaceship", "{name}");
            let is_back = |cells: &CellSet| shape(cells) == shape(start);
            assert_eq!(first_return(start, period, is_back), Some(period), "{name}");
            assert_eq!(
                after(start, period),
                start.translated(dx, dy).unwrap(),
                "{name}"
            );
        }
    }
}

#[test]
fn those_of_other_rules_return_after_their_period_and_no_sooner() {
    for (entry, claims) in presets_in("other-rule") {
        let (start, (dx, dy)) = (entry.pattern(), claims.displacement.unwrap_or_default());
        let mut universe = Universe::with_options(start, Options::new().with_engine(Engine::Cells));
        let moved = start.map().translated(dx, dy).unwrap();
        let period = (1..=claims.period.unwrap()).find(|_| {
            universe.step(1).unwrap();
            universe.map() == moved
        });
        assert_eq!(period, claims.period, "{}", entry.name());
        let velocity = Analyser::new().identify(start).unwrap().velocity().unwrap();
        assert_eq!(
            (Some(velocity.period()), velocity.dx(), velocity.dy()),
            (period, dx, dy)
        );
    }
}

#[test]
fn guns_repeat_and_fire_their_ships() {
    for (entry, claims) in presets_in("gun") {
        let (period, name) = (claims.period.unwrap(), entry.name());
        let home = entry.pattern().cells().bounds().unwrap();
        let warm = after(entry.pattern().cells(), 12 * period);
        let is_back = |cells: &CellSet| cells.inside(home) == warm.inside(home);
        assert_eq!(first_return(&warm, period, is_back), Some(period), "{name}");
        let growth = after(&warm, period).population() - warm.population();
        assert_eq!(Some(growth), claims.growth, "{name}");
        let (shots, ship) = (warm.outside(home.grown(20)), claims.emits.unwrap());
        assert!(!shots.is_empty(), "{name}");
        assert!(
            shots.iter().all(|cell| is_ship_at(&warm, cell, &ship)),
            "{name}"
        );
    }
}

#[test]
fn the_gosper_gun_fires_to_the_south_east() {
    let gun = preset("Gosper glider gun").pattern().cells();
    assert_eq!(gun.bounds(), Rect::new(0, 0, 36, 9));
    assert_eq!(after(gun, 400).bounds().unwrap().top_left(), (0, 0).into());
    assert!(
        !after(gun, 400)
            .inside(Rect::new(80, 80, 50, 50).unwrap())
            .is_empty()
    );
}

#[test]
fn puffers_and_rakes_travel_and_leave_something_behind() {
    const SETTLED: u64 = 3000;
    for category in ["puffer", "rake"] {
        for (entry, claims) in presets_in(category) {
            let (period, name) = (claims.period.unwrap(), entry.name());
            let (dx, dy) = claims.displacement.unwrap();
            let laps = SETTLED.div_ceil(period);
            let start = entry.pattern().cells();
            let front = start.bounds().unwrap().grown(150);
            let front = front
                .translated(dx * laps as i64, dy * laps as i64)
                .unwrap();
            let warm = after(start, laps * period);
            assert!(!warm.inside(front).is_empty(), "{name}");
            let repeats_in_one_part_of = |parts: u64| {
                let back = |distance: i64| -distance / parts as i64;
                let later = after(&warm, period / parts).translated(back(dx), back(dy));
                later.unwrap().inside(front) == warm.inside(front)
            };
            let parts = (1..=7).filter(|parts| period % parts == 0);
            let repeating: Vec<_> = parts
                .filter(|&parts| repeats_in_one_part_of(parts))
                .collect();
            assert_eq!(repeating, [1], "{name}");
            let trail = warm.outside(front.grown(50));
            assert!(trail.population() >= u128::from(laps), "{name}");
            assert_eq!(claims.emits.is_some(), category == "rake", "{name}");
            if let Some(ship) = claims.emits {
                assert!(
                    trail.iter().all(|cell| is_ship_at(&warm, cell, &ship)),
                    "{name}"
                );
            }
        }
    }
}

/// Whether every cell comes back after a long time, in place or where a glider would carry it.
fn has_settled(cells: &CellSet) -> bool {
    const FLIGHT: i64 = 300;
    let later = after(cells, 4 * FLIGHT as u64);
    let moves = [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let comes_back = |cell: sparselife::Cell| {
        (moves.iter()).any(|(dx, dy)| later.contains((cell.x + dx * FLIGHT, cell.y + dy * FLIGHT)))
    };
    later.population() == cells.population() && cells.iter().all(comes_back)
}

#[test]
fn methuselahs_settle_at_their_lifespan_and_no_sooner() {
    for (entry, claims) in presets_in("methuselah") {
        let last_active = after(entry.pattern().cells(), claims.lifespan.unwrap() - 1);
        let ash = after(&last_active, 1);
        assert!(
            !has_settled(&last_active) && has_settled(&ash),
            "{}",
            entry.name()
        );
        assert_eq!(
            Some(ash.population()),
            claims.final_population,
            "{}",
            entry.name()
        );
    }
}

#[test]
fn the_figures_follow_their_formulas_on_a_board_with_dead_edges() {
    let hourglass = |x: i64, y: i64| y % 2 == 1 && (y.min(99 - y)..=y.max(99 - y)).contains(&x);
    for (entry, claims) in presets_in("figure") {
        let is_alive = |x, y| match entry.name() {
            "X" => x == y || x == 99 - y,
            "Hourglass" => hourglass(x, y),
            "Pyramid" => y % 2 == 1 && (x >= y || x <= 99 - y),
            "Inverted pyramid" => y % 2 == 1 && y <= x && x <= 99 - y,
            "Rectangle" => {
                hourglass(x, y) || x % 2 == 1 && (x <= y && y < 99 - x || 99 - x < y && y <= x)
            }
            other => panic!("{other} has no formula"),
        };
        let board = (0..100).flat_map(|y| (0..100).map(move |x| (x, y)));
        let expected = CellSet::from_cells(board.filter(|&(x, y)| is_alive(x, y))).unwrap();
        assert_eq!(
            *entry.pattern().cells(),
            expected.translated(-50, -50).unwrap()
        );
        assert_eq!(Some(expected.population()), claims.population);
        assert_eq!(entry.pattern().rule_string(), "B3/S23:P100,100");
    }
}

#[test]
fn parts_for_ships_do_what_they_claim() {
    let budget = Budget::default().with_threads(1);
    let object = |entry: &Entry| {
        object_in(entry.pattern(), Analyser::DEFAULT_BUDGET, &budget)
            .unwrap()
            .0
    };
    let all = ["part", "still-life", "oscillator"]
        .into_iter()
        .flat_map(presets_in);
    for (entry, claims) in
        all.filter(|(_, claims)| claims.takes.is_some() && claims.input.is_none())
    {
        let (part, name) = (object(entry), entry.name());
        assert_eq!(Some(part.velocity().period()), claims.period, "{name}");
        let mut survived = match claims.takes.unwrap().as_str() {
            "glider" => {
                reactions(entry.pattern(), part.velocity(), &budget)
                    .unwrap()
                    .survived
            }
            ship => {
                Collider::new(Rule::LIFE, &budget)
                    .unwrap()
                    .all(&part, &object(preset(ship)), &Wanted::SURVIVED)
                    .unwrap()
                    .0
            }
        };
        survived.retain(|it| {
            it.ships == claims.ships.unwrap_or(1)
                && it.signal.map(|signal| signal.kind.name()) == claims.gives.as_deref()
                && claims
                    .turns
                    .as_ref()
                    .is_none_or(|turns| *turns == it.angles())
        });
        let quickest = survived.iter().filter_map(|it| it.repeat_time).min();
        assert!(quickest.is_some(), "{name}");
        assert_eq!(claims.repeat_time.or(quickest), quickest, "{name}");
    }
}

#[test]
fn conduits_pass_their_herschel_on_in_time_and_are_whole_again() {
    let conduits = Vec::from_iter(
        presets_in("part")
            .into_iter()
            .filter(|(_, claims)| claims.input.is_some()),
    );
    assert!(conduits.len() >= 19);
    let is_herschel = |cells: &CellSet| {
        Orientation::ALL.iter().any(|&turn| {
            shape(&cells.oriented(turn)) == shape(preset("herschel").pattern().cells())
        })
    };
    for (entry, claims) in conduits {
        let (part, name) = (entry.pattern().cells(), entry.name());
        let input = CellSet::from_cells(claims.input.unwrap()).unwrap();
        assert!(after(part, 1) == *part && is_herschel(&input), "{name}");
        assert_eq!(
            (claims.takes.as_deref(), claims.gives.as_deref()),
            (Some("Herschel"), claims.delay.map(|_| "Herschel"))
        );
        let mut cells = part.union(&input);
        if let Some(delay) = claims.delay {
            cells = after(&cells, delay);
            let area = cells.bounds().unwrap();
            let corners = (area.left()..area.right())
                .flat_map(|x| (area.top()..area.bottom()).map(move |y| (x, y)));
            let windows = corners.flat_map(|(x, y)| {
                [(3, 4), (4, 3)].map(|(width, height)| Rect::new(x, y, width, height).unwrap())
            });
            let output = windows
                .map(|window| cells.inside(window))
                .find(|it| it.population() == 7 && is_herschel(it));
            cells = cells.difference(&output.unwrap_or_else(|| panic!("{name}")));
        }
        let end = after(&cells, 1000);
        let rest = end.difference(part);
        assert_eq!(
            end.population(),
            part.population() + 5 * claims.gliders.unwrap(),
            "{name}"
        );
        assert!(
            rest.population() == 5 * claims.gliders.unwrap()
                && rest.iter().all(|cell| is_ship_at(&rest, cell, "glider")),
            "{name}"
        );
    }
}
