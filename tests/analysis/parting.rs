//! Guns, puffers and rakes that move apart.

use sparselife::analysis::Kind;

use super::*;

/// A preset and the mirror image of another, which lies so far right and down.
fn pair(first: &str, second: &str, (dx, dy): (i64, i64)) -> Pattern {
    let at_origin = |name| preset(name).cells().moved_to((0, 0)).unwrap();
    let mirrored = CellSet::from_cells(
        at_origin(second)
            .iter()
            .map(|cell| (dx - cell.x, dy + cell.y)),
    );
    Pattern::new(at_origin(first).union(&mirrored.unwrap()))
}

#[test]
fn mechanisms_that_part_gain_what_the_populations_show() {
    for (scene, kind, period, cells) in [
        (
            pair("space rake", "space rake", (-60, 0)),
            Kind::Rake,
            20,
            10,
        ),
        (
            pair("space rake", "Gosper glider gun", (-100, 100)),
            Kind::Mixed,
            60,
            25,
        ),
    ] {
        let Identity::Emitters(found) = identity(&scene) else {
            panic!("they part");
        };
        assert_eq!((found.kind(), found.all().len()), (kind, 2));
        assert_eq!(
            (found.period(), found.gain().fraction()),
            (period, (cells, 1))
        );
        let [early, late] = [100, 101].map(|periods| after(&scene, periods * period));
        assert_eq!(
            late.cells().population() - early.cells().population(),
            cells
        );
    }
}

#[test]
fn mechanisms_that_will_meet_do_not_part() {
    let head_on = pair("space rake", "space rake", (3000, 0));
    assert_eq!(identity(&head_on).kind(), Kind::Settles);
    let far_apart = pair("space rake", "space rake", (10_000_000, 0));
    let found = analyser().with_budget(4000).identify(&far_apart).unwrap();
    assert_eq!(found.kind(), Kind::Unknown);
}
