//! Soups, their counts, and the file that keeps them.

use std::ops::Range;
use std::time::Duration;

use sparselife::analysis::{Analyser, Identity};
use sparselife::search::{Haul, Search, SearchError, SearchFile, Soup, Symmetry};
use sparselife::{Budget, CellSet, Orientation, Progress, Rect, Rule, Universe};

const VERSION_1: &str = include_str!("fixtures/search/version-1.json");
const VERSION_1_HEXAGONAL: &str = include_str!("fixtures/search/version-1-hexagonal.json");
const VERSION_2: &str = include_str!("fixtures/search/version-2.json");
const VERSION_2_MIRRORED: &str = include_str!("fixtures/search/version-2-mirrored.json");

fn search(start: Haul, root: &str, numbers: Range<u64>, threads: usize) -> Haul {
    let budget = Budget::default().with_threads(threads);
    let mut search = Search::new(start, root.parse().unwrap(), numbers, &budget).unwrap();
    while search.soups_left() > 0 {
        search
            .advance(Duration::from_millis(20), &Progress::new())
            .unwrap();
    }
    search.haul(&Progress::new()).unwrap().clone()
}

fn life(root: &str, numbers: Range<u64>) -> Haul {
    search(Haul::new(Rule::LIFE, Symmetry::C1), root, numbers, 1)
}

fn in_rule(rule: &str, numbers: Range<u64>) -> Haul {
    search(
        Haul::new(rule.parse().unwrap(), Symmetry::C1),
        "k_test",
        numbers,
        2,
    )
}

/// Each count and name, or else code, the commonest first.
fn census(root: &str, number: u64) -> String {
    let haul = life(root, number..number + 1);
    let rows = haul.finds().into_iter().map(|find| {
        format!(
            "{} {}",
            find.count,
            find.name.as_ref().unwrap_or(&find.apgcode).to_lowercase()
        )
    });
    rows.collect::<Vec<_>>().join(", ")
}

fn soup(seed: &str, symmetry: Symmetry) -> Soup {
    Haul::new(Rule::LIFE, symmetry).soup(&seed.parse().unwrap())
}

fn read(text: &str) -> Result<Haul, SearchError> {
    Haul::from_bytes(text.as_bytes(), &Budget::default())
}

#[test]
fn a_soup_is_the_hash_of_its_seed_in_each_symmetry() {
    let plain = soup("k_test0", Symmetry::C1).pattern();
    let row = |y| {
        (0..16)
            .map(|x| {
                if plain.cells().contains((x, y)) {
                    'o'
                } else {
                    '.'
                }
            })
            .collect::<String>()
    };
    assert_eq!([row(0), row(1)], ["...o.o.....oooo.", "..ooo.oooo.oo.oo"]);
    assert_eq!(
        Symmetry::ALL.map(|symmetry| soup("k_test0", symmetry).pattern().cells().population()),
        [
            131, 262, 262, 262, 504, 524, 256, 262, 136, 492, 512, 524, 504, 524, 520, 544, 131,
            131, 131, 131
        ]
    );
}

#[test]
fn soups_and_fills_have_just_the_symmetry_that_they_are_named_for() {
    let area = Rect::new(-30, -30, 60, 61).unwrap();
    let at_origin = |cells: CellSet| {
        let corner = cells.bounds().unwrap().top_left();
        cells.translated(-corner.x, -corner.y).unwrap()
    };
    for symmetry in Symmetry::ALL {
        let order = match symmetry.name().strip_prefix(['C', 'D']) {
            Some(rest) => rest[..1].parse().unwrap(),
            None => 1,
        };
        let fill = CellSet::soup(area, 0.3, 5).unwrap();
        let fill = symmetry.spread(&fill, area, &Budget::default()).unwrap();
        assert!((900..1300).contains(&fill.population()), "{symmetry}");
        // A single row is its own mirror image.
        let soup = Some(soup("k_any7", symmetry)).filter(|_| symmetry.name() != "1x256");
        for cells in soup
            .map(|soup| soup.pattern().cells().clone())
            .into_iter()
            .chain([fill])
        {
            let keeps =
                |turn: &&Orientation| at_origin(cells.oriented(**turn)) == at_origin(cells.clone());
            assert_eq!(
                Orientation::ALL.iter().filter(keeps).count(),
                order,
                "{symmetry}"
            );
        }
    }
}

#[test]
fn known_seeds_leave_what_apgsearch_found() {
    assert_eq!(census("k_test", 0), "7 blinker, 1 beehive, 1 block");
    assert_eq!(
        census("k_test", 1),
        "30 block, 25 blinker, 9 beehive, 6 glider, 3 boat, 2 loaf, 1 ship, 1 tub"
    );
    assert_eq!(
        census("k_test", 402),
        "4 beehive, 3 loaf, 2 block, 1 boat, 1 lightweight spaceship, 1 blinker"
    );
    assert_eq!(
        census("k_test", 21863),
        "5 blinker, 1 loaf, 1 beehive, 1 pentadecathlon"
    );
    assert_eq!(
        census("k_second", 48288),
        "1 beehive, 1 block, 1 glider, 1 clock"
    );
    assert!(census("k_test", 613).contains("1 pulsar"));
    assert!(census("k_test", 2474).contains("1 heavyweight spaceship"));
    let codes = |root, number| {
        let haul = life(root, number..number + 1);
        haul.finds()
            .iter()
            .map(|find| find.apgcode.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        codes("n_GcpqZ62YqD33", 10_086_454),
        ["xs6_696", "xp46_033y133zzzckgsxsgkczz0cc", "xp2_7"]
    );
    assert!(codes("k_third", 98853).contains(&"xp2_g8gid1e8z1226".into()));
    for (root, number) in [("k_test", 95146), ("k_third", 44537)] {
        assert!(
            codes(root, number).contains(&"yl144_1_16_afb5f3db909e60548f086e22ee3353ac".into())
        );
    }
}

#[test]
fn no_boat_is_taken_for_a_glider() {
    let census = census("k_test", 193);
    assert!(
        census.contains(" 7 boat") && census.contains(" 11 glider"),
        "{census}"
    );
}

#[test]
fn a_glider_that_flies_for_500_quiet_generations_still_meets_its_target() {
    // The population is 994 from generation 5,400 to 5,880, and 981 for ever from 5,975.
    let haul = life("k_test", 29_316..29_317);
    assert_eq!((haul.objects(), haul.long_lives()[0].lifespan), (225, 5975));
}

#[test]
fn fleets_that_fly_close_beside_each_other_are_counted() {
    let soup = soup("k_team39979", Symmetry::C1).pattern();
    let mut universe = Universe::new(&soup);
    universe.step(100_000).unwrap();
    let census = Analyser::new().census(&universe.to_pattern()).unwrap();
    let haul = life("k_team", 39_979..39_980);
    assert_eq!(haul.objects(), census.objects().count() as u128);
}

#[test]
fn threads_shards_and_breaks_change_nothing() {
    let empty = || Haul::new(Rule::LIFE, Symmetry::C1);
    let whole = life("k_a", 0..600);
    assert_eq!(search(empty(), "k_a", 0..600, 3), whole);
    assert_eq!(search(life("k_a", 100..350), "k_a", 0..600, 2), whole);
    let mut merged = empty();
    for numbers in [400..600, 0..7, 7..400] {
        merged.merge(life("k_a", numbers)).unwrap();
    }
    assert_eq!(merged, whole);
}

#[test]
fn the_longest_lives_are_those_that_identify_gives() {
    let lifespan = |number| {
        let seed = format!("k_b{number}");
        match Analyser::new()
            .identify(&soup(&seed, Symmetry::C1).pattern())
            .unwrap()
        {
            Identity::Transient(transient) => (transient.lifespan(), seed),
            other => panic!("{other:?}"),
        }
    };
    let mut expected: Vec<_> = (0..120).map(lifespan).collect();
    expected.sort_by_key(|&(lifespan, _)| std::cmp::Reverse(lifespan));
    let haul = life("k_b", 0..120);
    let found = haul
        .long_lives()
        .iter()
        .map(|life| (life.lifespan, life.seed.to_string()));
    assert_eq!(found.collect::<Vec<_>>(), expected[..10]);
}

#[test]
fn a_cancelled_search_counts_only_whole_soups_and_goes_on() {
    let start = Haul::new(Rule::LIFE, Symmetry::C1);
    let root = "k_c".parse().unwrap();
    let mut search = Search::new(start, root, 0..50, &Budget::default()).unwrap();
    search.advance(Duration::ZERO, &Progress::new()).unwrap();
    let (left, cancelled) = (search.soups_left(), Progress::new());
    cancelled.cancel();
    assert!(matches!(
        search.advance(Duration::ZERO, &cancelled),
        Err(SearchError::Cancelled)
    ));
    assert_eq!(search.soups_left(), left);
    search
        .advance(Duration::from_secs(3600), &Progress::new())
        .unwrap();
    assert_eq!(search.haul(&Progress::new()).unwrap(), &life("k_c", 0..50));
}

#[test]
fn a_soup_that_explodes_is_counted_as_such() {
    for rule in ["B2/S", "B34/S34", "B1/S1"] {
        let haul = in_rule(rule, 0..3);
        let growth = haul
            .finds()
            .into_iter()
            .filter(|find| find.apgcode.starts_with("zz_"));
        assert_eq!(growth.map(|find| find.count).sum::<u64>(), 3, "{rule}");
    }
}

#[test]
fn a_replicator_that_gets_away_is_counted_as_one_and_a_bomber_is_a_ship() {
    let codes = |number| {
        let haul = in_rule("HighLife", number..number + 1);
        Vec::from_iter(haul.finds().into_iter().map(|find| find.apgcode.clone()))
    };
    let growth = |codes: &[String]| {
        Vec::from_iter(codes.iter().filter(|code| !code.starts_with('x')).cloned())
    };
    for number in [323, 438, 1443, 2764] {
        assert_eq!(growth(&codes(number)), ["zz_REPLICATOR"], "{number}");
    }
    let with_bomber = codes(490);
    assert!(with_bomber.contains(&"xq48_07z8ca7zy1e531".into()) && growth(&with_bomber).is_empty());
}

#[test]
fn hauls_that_do_not_belong_together_are_refused_and_nothing_changes() {
    let before = life("k_a", 5..15);
    let refusal = |other| {
        let mut haul = before.clone();
        let error = haul.merge(other).unwrap_err().to_string();
        assert_eq!(haul, before);
        error
    };
    assert_eq!(
        refusal(life("k_a", 14..16)),
        "the soup k_a14 would be counted twice"
    );
    assert_eq!(
        refusal(life("k_a1", 3..9)),
        "the soup k_a13 would be counted twice"
    );
    assert_eq!(
        refusal(in_rule("HighLife", 0..1)),
        "its rule is B36/S23, not B3/S23"
    );
    let mirrored = Haul::new(Rule::LIFE, "d2_X".parse().unwrap());
    assert_eq!(refusal(mirrored), "its symmetry is D2_x, not C1");
    assert!(life("k_a1", 3..9).merge(before.clone()).is_err());

    let mut both = life("k_idle", 0..0);
    both.merge(before.clone()).unwrap();
    assert_eq!(both, before);
    both.merge(life("k_a1", 5..9)).unwrap();
    assert_eq!((both.soups(), both.root()), (14, None));
    assert_eq!(read(&serde_json::to_string(&both).unwrap()).unwrap(), both);
}

#[test]
fn an_object_is_shown_in_the_generation_in_which_it_has_formed() {
    let soup = soup("k_test402", Symmetry::C1);
    let ship = soup
        .birth_of("xq4_6frc", &Budget::default())
        .unwrap()
        .unwrap();
    let is_there = |generation| {
        let mut universe = Universe::new(&soup.pattern());
        universe.step(generation).unwrap();
        ship.is_intact(&universe.to_pattern())
    };
    assert!(!is_there(ship.generation() - 1));
    assert!((0..50).all(|later| is_there(ship.generation() + later)));
    assert!(
        soup.birth_of("xp15_4r4z4r4", &Budget::default())
            .unwrap()
            .is_none()
    );
}

#[test]
fn version_1_opens_whole_and_goes_on() {
    let old = read(VERSION_1).unwrap();
    assert_eq!(
        (old.soups(), old.objects(), old.finds().len()),
        (21, 671, 12)
    );
    let (ours, stored) = (
        serde_json::to_value(&old),
        VERSION_1.parse::<serde_json::Value>(),
    );
    let mut stored = stored.unwrap();
    stored["version"] = 2.into();
    assert_eq!(ours.unwrap(), stored);
    assert_eq!(search(old, "k_test", 0..30, 1).soups(), 31);
}

#[test]
fn a_file_as_an_editor_saves_it_reads_the_same() {
    let saved = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let unmarked = Haul::from_bytes(&wide[2..], &Budget::default()).unwrap_err();
    assert!(unmarked.to_string().contains("no byte-order mark"));
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [saved.as_bytes(), &wide, VERSION_1.as_bytes()] {
        std::fs::write(&file, bytes).unwrap();
        let opened = Haul::open(file.path(), &Budget::default());
        assert_eq!(opened.unwrap(), read(VERSION_1).unwrap());
        assert_eq!(
            Haul::from_bytes(bytes, &Budget::default()).unwrap(),
            read(VERSION_1).unwrap()
        );
    }
}

#[test]
fn a_wrong_file_gets_a_message_that_says_what_and_where() {
    for (old, new, message) in [
        (
            "\"version\": 1",
            "\"version\": 3, \"rule\": []",
            "version 3",
        ),
        ("\"rule\"", "\"rules\"", "\"rule\" is missing"),
        (
            "\"ranges\"",
            "\"soups\": 21, \"ranges\"",
            "\"soups\" is there twice",
        ),
        (
            "sparselife-search",
            "sparselife",
            "not the JSON file of a search",
        ),
        (
            "\"soups\": 21",
            "\"soups\": 22",
            "\"soups\" is 22, but \"ranges\" has 21",
        ),
        ("\"soups\": 21", "\"soups\": -1", "at line 7"),
        (
            "\"first\": 95146",
            "\"first\": 19",
            "the soup k_test19 twice",
        ),
        (
            "\"k_test\",\n  \"rule",
            "\"k_x\", \"rule",
            "\"root\" is k_x, but \"ranges\" has k_test",
        ),
        ("xs4_33", "xp2_7", "xp2_7 twice"),
        ("xs4_33", "xs4 33", "no apgcode"),
        ("B3/S23", "B3/S29", "\"rule\""),
        ("\"longest_lived\"", "", "it is damaged"),
    ] {
        let error = read(&VERSION_1.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn each_symmetry_lays_its_soup_out_as_lifelib_does() {
    let checksum = |symmetry| {
        let cells = soup("k_test0", symmetry).pattern().cells().moved_to((0, 0));
        let cells = cells.unwrap();
        cells
            .iter()
            .map(|cell| (257 * cell.y + cell.x).pow(3) % 9973)
            .sum::<i64>()
    };
    // These are the same sums over the cells that lifelib 2.5.6 gives.
    assert_eq!(
        Symmetry::ALL.map(checksum),
        [
            663889, 1367412, 1293428, 1302201, 2577489, 2635739, 1240947, 1254546, 681052, 2519337,
            2556817, 2569861, 2581780, 2619900, 2615786, 2717494, 624905, 615351, 610870, 585275
        ]
    );
}

#[test]
fn version_2_is_what_a_search_writes_and_goes_on_in_any_rule() {
    let stored = read(VERSION_2).unwrap();
    assert_eq!(stored, in_rule("B2/S34H", 0..12));
    assert_eq!(
        serde_json::to_string_pretty(&stored).unwrap(),
        VERSION_2.trim_end()
    );
    assert_eq!(
        search(stored, "k_test", 0..14, 1),
        in_rule("B2/S34H", 0..14)
    );
}

#[test]
fn version_1_in_a_rule_that_tells_left_from_right_keeps_its_own_soups() {
    let (old, new) = (read(VERSION_1_HEXAGONAL).unwrap(), read(VERSION_2).unwrap());
    let stored: serde_json::Value = VERSION_1_HEXAGONAL.parse().unwrap();
    let ours = serde_json::to_value(&old).unwrap();
    for key in [
        "root",
        "rule",
        "symmetry",
        "soups",
        "ranges",
        "objects",
        "longest_lived",
    ] {
        assert_eq!(ours[key], stored[key]);
    }
    assert_eq!(
        serde_json::to_string_pretty(&old).unwrap(),
        VERSION_2_MIRRORED.trim_end()
    );
    assert_eq!(read(VERSION_2_MIRRORED).unwrap(), old);

    let leaves_its_samples = |soups_of: &Haul| {
        old.finds().iter().all(|find| {
            find.seeds.iter().all(|seed| {
                let birth = soups_of
                    .soup(seed)
                    .birth_of(&find.apgcode, &Budget::default());
                birth.unwrap().is_some()
            })
        })
    };
    assert!(leaves_its_samples(&old) && !leaves_its_samples(&new));
}

#[test]
fn mirrored_soups_are_added_only_to_their_own_kind() {
    let old = read(VERSION_1_HEXAGONAL).unwrap();
    let root = "k_test".parse().unwrap();
    let refusal = Search::new(old.clone(), root, 0..20, &Budget::default());
    assert!(matches!(refusal, Err(SearchError::Mirrored(_))));
    let new = in_rule("B2/S34H", 20..21);
    for (mut one, other) in [(old.clone(), new.clone()), (new, old.clone())] {
        assert!(matches!(
            one.merge(other),
            Err(SearchError::MixedMirrors(_))
        ));
    }
    let mut shard = read(&VERSION_1_HEXAGONAL.replace("k_test", "k_other")).unwrap();
    shard.merge(old).unwrap();
    assert_eq!(
        (shard.soups(), &*shard.symmetry().to_string()),
        (24, "C1-mirrored")
    );
}

#[test]
fn a_claim_on_a_file_outlasts_its_saves_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("haul.json.gz");
    let (ours, theirs) = (life("k_a", 0..2), life("k_b", 0..2));
    let file = SearchFile::claim(&path).unwrap();
    for _ in 0..2 {
        assert!(matches!(theirs.save(&path), Err(SearchError::InUse)));
        file.save(&ours).unwrap();
    }
    theirs.save(&folder.path().join("other.json")).unwrap();
    assert_eq!(Haul::open(&path, &Budget::default()).unwrap(), ours);
    drop(file);
    theirs.save(&path).unwrap();
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}
