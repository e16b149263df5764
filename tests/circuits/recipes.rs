//! Recipes are only gliders, can come from afar, and leave just what was asked for.

use std::time::Duration;

use sparselife::analysis::{Analyser, Identity};
use sparselife::construct::{Book, BuildError, Gatherer, Recipe, Source, survey, synthesize};
use sparselife::format::{self, from_apgcode};
use sparselife::library::Entry;
use sparselife::{Orientation, Progress, Rect, Rule};

use super::*;

const STEPS: &str = include_str!("../../patterns/steps.json");
/// Three gliders, and the two blocks and the beehive that they leave.
const TRIO: &str = "12bo$12bobo$12b2o3$11b2o$11bobo$11bo$b2o$obo$2bo!";
const ASH: &str = "16b2o$16b2o7$b2o$o2bo$b2o3$10b2o$10b2o!";

const LONG_BARGE: &str =
    "bo$obo$bobo$2bobo$3bobo$4bobo$5bobo$6bobo$7bobo$8bobo$9bobo$10bobo$11bobo$12bobo$13bobo$14bo!";

/// The commonest objects, by the fewest gliders that anyone has made them from.
const RECORDS: [(usize, &str); 3] = [
    (2, "xs4_33 xs6_696 xs7_2596 xs5_253 xs8_6996 xs7_178c xp2_7"),
    (
        3,
        "xs6_356 xs4_252 xs7_25ac xs6_25a4 xs14_g88m952z121 xs8_69ic xs8_25ak8 xs14_69bqic xs16_g88m996z1221 \
         xs9_4aar xs9_25ako xp2_7e xp2_318c xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 xp15_4r4z4r4 xq4_6frc \
         xq4_27dee6 xq4_27deee6",
    ),
    (
        4,
        "xs12_g8o653z11 xs6_39c xs8_35ac xs8_3pm xs10_g8o652z01 xs6_bd xs14_g88b96z123 xs9_31ego xs9_178ko \
         xs11_g8o652z11 xs8_178k8 xs12_raar xs14_6970796 xs15_354cgc453 xs10_35ako xs8_312ko xs14_j1u066z11 \
         xs16_69egmiczx1 xs10_178kk8 xs10_69ar xs7_3lo xs10_32qr xs16_j1u0696z11",
    ),
];

fn cells(rle: &str) -> CellSet {
    format::read(rle.as_bytes())
        .unwrap()
        .pattern
        .cells()
        .clone()
}

fn try_recipe(thing: &Pattern, book: &Book, seconds: u64) -> Result<Recipe, BuildError> {
    synthesize(
        thing,
        book,
        Duration::from_secs(seconds),
        &|_, _| {},
        &Budget::default(),
    )
}

fn run(pattern: &Pattern, generations: u64) -> CellSet {
    let mut universe = Universe::new(pattern);
    universe.step(generations).unwrap();
    universe.cells()
}

/// The recipe, once it has been checked.
#[track_caller]
fn recipe(thing: &Pattern, book: &Book, seconds: u64) -> Recipe {
    const FAR: i64 = 500;
    let recipe = try_recipe(thing, book, seconds).unwrap();
    let (mut left, mut earlier) = (
        Vec::from_iter(recipe.pattern.cells().iter()),
        CellSet::new(),
    );
    while let Some(first) = left.pop() {
        let (mut piece, mut done) = (vec![first], 0);
        while let Some(&cell) = piece.get(done) {
            piece.extend(left.extract_if(.., |it| {
                it.x.abs_diff(cell.x).max(it.y.abs_diff(cell.y)) == 1
            }));
            done += 1;
        }
        let glider = CellSet::from_cells(piece).unwrap();
        let heading = heading_of(&glider).expect("it has only gliders");
        earlier = earlier.union(&at(&glider, -FAR * heading.x, -FAR * heading.y));
    }
    let from_afar = recipe.pattern.clone().with_cells(earlier);
    assert_eq!(run(&from_afar, 4 * FAR as u64), *recipe.pattern.cells());
    assert_eq!(run(&recipe.pattern, recipe.generations), *thing.cells());
    assert!(
        recipe
            .generations
            .is_multiple_of(recipe.makes.velocity().period())
    );
    assert!(recipe.steps.is_sorted_by_key(|step| step.generation));
    recipe
}

fn apgcode(cells: CellSet) -> String {
    match Analyser::new().identify(&Pattern::new(cells)).unwrap() {
        Identity::Periodic(species) => species.apgcode().unwrap().into(),
        other => panic!("it does not repeat: {other:?}"),
    }
}

/// Runs each step of a library of them, and returns how many there are.
fn prove_steps(text: &str) -> usize {
    let (library, json) = (
        Library::from_bytes(text.as_bytes()).unwrap(),
        serde_json::from_str::<serde_json::Value>(text).unwrap(),
    );
    assert!(library.warnings().is_empty());
    for (entry, json) in library
        .entries()
        .iter()
        .zip(json["patterns"].as_array().unwrap())
    {
        let (name, claims) = (entry.name(), &json["claims"]);
        assert_eq!(
            apgcode(run(entry.pattern(), 2000)),
            name.split(' ').next().unwrap()
        );
        let gliders = sparselife::construct::find(&preset("glider"), entry.pattern(), &budget())
            .unwrap()
            .count();
        assert_eq!(claims["gliders"], gliders as u64, "{name}");
        assert_eq!(
            claims["from"].is_null(),
            entry.pattern().cells().population() == 5 * gliders as u128,
            "{name}"
        );
    }
    library.entries().len()
}

#[test]
fn every_built_in_step_makes_what_it_says() {
    assert!(STEPS.len() < 200_000);
    assert!(prove_steps(STEPS) > 1000);
}

#[test]
fn every_built_in_thing_is_made_for_its_cost_in_any_place_orientation_and_phase() {
    for ((code, cost), turn) in Book::built_in().products().zip(0..) {
        let phase = evolved(from_apgcode(code).unwrap().cells(), turn % 5);
        let thing = at(
            &phase.oriented(Orientation::ALL[turn as usize % 8]),
            1 << 40,
            -(turn as i64),
        );
        assert!(
            recipe(&Pattern::new(thing), Book::built_in(), 0).gliders() <= cost as usize,
            "{code}"
        );
    }
}

#[test]
fn the_commonest_objects_cost_their_records() {
    for (record, codes) in RECORDS {
        for code in codes.split_whitespace() {
            assert_eq!(
                recipe(&from_apgcode(code).unwrap(), Book::built_in(), 0).gliders(),
                record,
                "{code}"
            );
        }
    }
}

#[test]
fn a_short_survey_gives_true_steps_and_the_same_on_any_number_of_threads() {
    let steps =
        |threads| survey(0, 0, |_, _, _| {}, &Budget::default().with_threads(threads)).unwrap();
    let library = steps(1);
    assert!(prove_steps(&library) > 71 && library == steps(2));
    assert!(STEPS.starts_with(&library[..library.len() / 2]));
}

#[test]
fn the_ash_of_a_soup_is_made_object_by_object() {
    let mut made = 0;
    for seed in 0..12 {
        let soup = CellSet::soup(Rect::new(0, 0, 20, 20).unwrap(), 0.4, seed).unwrap();
        let ash = evolved(&soup, 20_000).inside(Rect::new(-500, -500, 1000, 1000).unwrap());
        if !ash.is_empty() && try_recipe(&Pattern::new(ash.clone()), Book::built_in(), 0).is_ok() {
            made += usize::from(recipe(&Pattern::new(ash), Book::built_in(), 0).steps.len() > 1);
        }
    }
    assert!(made >= 7, "{made}");
}

#[test]
fn ships_that_keep_pace_are_made_together_and_gliders_are_their_own_recipe() {
    let pair = preset("lightweight spaceship").union(&at(&preset("middleweight spaceship"), 3, 14));
    assert_eq!(
        recipe(&Pattern::new(pair), Book::built_in(), 0).gliders(),
        6
    );
    assert_eq!(
        recipe(&Pattern::new(train(3, 30)), Book::built_in(), 0).gliders(),
        3
    );
}

#[test]
fn another_rule_has_its_recipes_from_the_search() {
    let highlife = |cells| Pattern::new(cells).with_rule("B36/S23".parse::<Rule>().unwrap());
    let thing = highlife(preset("block").union(&at(&preset("tub"), 12, 3)));
    assert!(matches!(
        try_recipe(&thing, Book::built_in(), 0),
        Err(BuildError::NoRecipe(_))
    ));
    let steps = recipe(&thing, Book::built_in(), 600).steps;
    assert!(!steps.is_empty() && steps.iter().all(|step| step.source == Source::Search));
}

#[test]
fn a_refusal_names_what_is_missing_and_the_nearest_thing() {
    let barge = cells(LONG_BARGE);
    let thing = Pattern::new(barge.union(&at(&preset("block"), 30, 0)));
    let Err(BuildError::NoRecipe(cause)) = try_recipe(&thing, Book::built_in(), 600) else {
        panic!("there is none");
    };
    assert!(cause.is_part && cause.missing.unwrap().apgcode() == Some(&apgcode(barge)));
    let (nearest, cost) = cause.nearest.unwrap();
    assert_eq!(Book::built_in().cost(&nearest), Some(cost));
    let size = from_apgcode(nearest.apgcode().unwrap())
        .unwrap()
        .cells()
        .population();
    assert!(
        nearest.velocity().period() == 1 && size >= 12,
        "{nearest:?}"
    );
    for unfit in [
        CellSet::new(),
        preset("r-pentomino"),
        preset("Gosper glider gun"),
    ] {
        assert!(matches!(
            try_recipe(&Pattern::new(unfit), Book::built_in(), 0),
            Err(BuildError::Unsuitable(_))
        ));
    }
}

#[test]
fn the_search_can_be_cancelled() {
    let (progress, rule) = (Progress::new(), "B36/S23".parse::<Rule>().unwrap());
    let thing = Pattern::new(cells(LONG_BARGE)).with_rule(rule);
    let budget = Budget::default().with_progress(&progress);
    let outcome = synthesize(
        &thing,
        Book::built_in(),
        Duration::MAX,
        &|_, _| progress.cancel(),
        &budget,
    );
    assert!(matches!(outcome, Err(BuildError::Stopped(_))));
}

fn book_of(sheet: Pattern, cache: Option<&std::path::Path>) -> Book {
    let mut gatherer = Gatherer::new("Mine", &[Entry::new(sheet).with_name("Sheet")], cache);
    gatherer.advance(Duration::MAX, &|_| {}, &budget()).unwrap();
    let mut book = Book::clone(Book::built_in());
    book.extend(&gatherer.book());
    book
}

#[test]
fn a_sheet_gives_its_step_among_results_and_lettering_and_so_does_the_cache() {
    let lettering = cells("3o2b3o2bo2bo$obo3bo3b2obo$3o3bo3bob2o$o4b3o2bo2bo!");
    let sheet = cells(TRIO)
        .union(&at(&cells(ASH), 45, 0))
        .union(&at(&lettering, -5, 40));
    let (folder, thing) = (
        tempfile::tempdir().unwrap(),
        Pattern::new(cells(ASH).oriented(Orientation::Clockwise)),
    );
    assert!(recipe(&thing, Book::built_in(), 0).gliders() > 3);
    for _ in 0..2 {
        let recipe = recipe(
            &thing,
            &book_of(Pattern::new(sheet.clone()), Some(folder.path())),
            0,
        );
        assert_eq!(recipe.gliders(), 3);
        assert!(
            matches!(&recipe.steps[0].source, Source::Library { library, file, .. } if library == "Mine" && file == "Sheet")
        );
        assert!(folder.path().join("steps.json.gz").exists());
    }
}

#[test]
fn the_stages_of_a_sheet_are_chained() {
    // Few reactions have the one neighbourhood in which this rule differs from Life, which has no built-in steps.
    let rule: Rule = "B38/S23".parse().unwrap();
    let library = Library::from_bytes(STEPS.as_bytes()).unwrap();
    let json: serde_json::Value = serde_json::from_str(STEPS).unwrap();
    let mut chained = 0;
    for step in json["patterns"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|step| {
            ["xs8_6996", "xs7_178c", "xs7_2596", "xs5_253"]
                .iter()
                .any(|code| step["claims"]["from"] == *code)
        })
        .take(16)
    {
        let picture = |name: &str| {
            library
                .entries()
                .iter()
                .find(|it| it.name() == name)
                .unwrap()
                .pattern()
                .cells()
                .moved_to((0, 0))
                .unwrap()
        };
        let last = picture(step["name"].as_str().unwrap());
        let sheet = Pattern::new(last.union(&at(
            &picture(step["claims"]["from"].as_str().unwrap()),
            -60,
            0,
        )))
        .with_rule(rule);
        let thing = Pattern::new(evolved(&last, 2000)).with_rule(rule);
        if run(&Pattern::new(last).with_rule(rule), 2000) == *thing.cells() {
            chained += usize::from(recipe(&thing, &book_of(sheet, None), 0).steps.len() == 2);
        }
    }
    assert!(chained >= 3, "{chained}");
}

#[test]
fn any_cells_are_a_sheet() {
    for seed in 0..12 {
        let soup = CellSet::soup(
            Rect::new(0, 0, 60, 30).unwrap(),
            0.03 * (seed % 4 + 1) as f64,
            seed,
        )
        .unwrap();
        let crowd = (0..12).fold(soup, |all, place| {
            let glider = preset("glider").oriented(Orientation::ALL[(place * seed % 8) as usize]);
            all.union(&at(
                &glider,
                (place * (seed + 7) % 70) as i64,
                (place * 13 % 50) as i64 - 10,
            ))
        });
        let book = book_of(Pattern::new(crowd), None);
        for (code, _) in book.products().skip(Book::built_in().products().count()) {
            recipe(&from_apgcode(code).unwrap(), &book, 0);
        }
    }
}
