use sparselife::construct::{BuildError, LONGEST_PERIOD, gun};
use sparselife::library::Entry;
use sparselife::{Orientation, Progress};

use super::*;

fn gun_of(period: u64) -> CellSet {
    gun(period, &[], &budget()).unwrap().pattern.cells().clone()
}

#[track_caller]
fn assert_is_gun(cells: &CellSet, period: u64) {
    let mut before = cells.clone();
    for periods in [1, 2, 3] {
        let after = evolved(cells, periods * period);
        assert!(before.difference(&after).is_empty(), "{period}");
        assert!(heading_of(&after.difference(&before)).is_some(), "{period}");
        before = after;
    }
}

#[test]
fn a_gun_of_each_period_modulo_8_gains_one_glider_in_each_and_is_small() {
    for period in (78..86).chain([97, 256, 499, 997, 1024]) {
        let cells = gun_of(period);
        assert_is_gun(&cells, period);
        assert!(cells.bounds().unwrap().area() <= 40_000, "{period}");
    }
}

#[test]
fn multipliers_keep_a_slow_gun_small() {
    for period in [2 * 1023, 3 * 1021, 4 * 4 * 3 * 2 * 997] {
        let cells = gun_of(period);
        assert_is_gun(&cells, period);
        assert!(cells.bounds().unwrap().area() <= 100_000, "{period}");
    }
}

#[test]
fn a_gun_of_a_long_prime_period_has_few_cells() {
    for period in [100_003, 999_999_999_989] {
        let cells = gun_of(period);
        assert_is_gun(&cells, period);
        assert!(cells.population() < 500, "{period}");
    }
}

#[test]
fn a_short_period_comes_from_the_presets_or_the_users_library() {
    assert_is_gun(&gun_of(30), 30);
    assert_is_gun(&gun_of(46), 46);
    assert!(matches!(
        gun(17, &[], &budget()),
        Err(BuildError::NoGun(17))
    ));

    // This one is saved with a long stream, beside an entry that is no gun.
    let built = gun_of(74).oriented(Orientation::Clockwise);
    let own =
        [preset("pulsar"), evolved(&built, 2001)].map(|cells| Entry::new(Pattern::new(cells)));
    let found = gun(74, &own, &budget()).unwrap();
    assert!(found.parts.is_empty());
    assert_is_gun(found.pattern.cells(), 74);
    assert!(found.pattern.cells().population() < built.population() + 100);
}

#[test]
fn a_period_out_of_range_is_refused_and_the_work_can_be_cancelled() {
    for period in [0, LONGEST_PERIOD + 1] {
        assert!(matches!(
            gun(period, &[], &budget()),
            Err(BuildError::Unsuitable(_))
        ));
    }
    let progress = Progress::new();
    progress.cancel();
    assert!(matches!(
        gun(97, &[], &budget().with_progress(&progress)),
        Err(BuildError::Stopped(_))
    ));
}
