use proptest::prelude::*;
use sparselife::render::Camera;
use sparselife::{COORDINATE_LIMIT, Cell, Rect};

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn pixels_and_cells_convert_both_ways_anywhere(
        x in -COORDINATE_LIMIT + 99..COORDINATE_LIMIT - 99,
        (dx, dy) in (-40..40_i64, -40..40_i64),
        scale in 1.0..200.0_f64,
    ) {
        let mut camera = Camera::new(801, 600);
        camera.centre_on((x, -x));
        camera.set_scale(scale);
        let cell = Cell::new(x + dx, dy - x);
        let (left, top) = camera.pixel_of(cell);
        prop_assert!((left - 400.5 - (dx as f64 - 0.5) * camera.scale()).abs() < 1e-6);
        prop_assert_eq!(camera.cell_at(left + 0.01, top + scale - 0.01), Some(cell));
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer(
        (x, y) in (0.0..800.0, 0.0..600.0),
        factors in prop::collection::vec(0.5..2.0_f64, 1..12),
    ) {
        let mut camera = Camera::new(800, 600);
        camera.centre_on((COORDINATE_LIMIT - (1 << 30), 5));
        let cell = camera.cell_at(x, y);
        for factor in factors {
            camera.zoom_at(x, y, factor);
            prop_assert_eq!(camera.cell_at(x, y), cell);
        }
    }
}

#[test]
fn a_followed_glider_is_in_the_same_place_after_any_time() {
    let start = Camera::new(800, 600);
    for generations in [1_000_000_000_i64, 1 << 62] {
        let mut camera = start;
        camera.travel((1, -1), 4, generations.into());
        let moved = generations / 4;
        assert_eq!(camera.pixel_of((moved, -moved)), start.pixel_of((0, 0)));
        camera.travel((1, -1), 4, 1);
        assert_eq!(camera.pixel_of((moved, -moved)), (398.0, 302.0));
        camera.travel((1, -1), 4, (-generations - 1).into());
        assert_eq!(camera, start);
    }
}

#[test]
fn fitting_shows_all_of_a_rectangle_up_to_the_whole_plane() {
    for area in [Rect::PLANE, Rect::new(-7, 1 << 61, 36, 9).unwrap()] {
        let mut camera = Camera::new(800, 600);
        camera.fit(area, 20.0);
        assert!(camera.visible().encloses(area));
        let [left, top, ..] = camera.pixels_of(area);
        assert!((left.min(top) - 20.0).abs() < 1e-6);
    }
}

#[test]
fn the_camera_stays_on_the_plane_whatever_it_is_told() {
    let mut camera = Camera::new(0, u32::MAX);
    assert_eq!(camera.size(), (1, Camera::MAX_SIDE));
    let before = camera;
    camera.pan(f64::NAN, f64::NAN);
    camera.zoom_at(0.0, 0.0, f64::NAN);
    camera.travel((1, 1), 0, 5);
    assert_eq!(camera, before);

    camera.zoom_at(0.0, 0.0, 0.0);
    assert_eq!(camera.scale(), Camera::MIN_SCALE);
    camera.pan(f64::NEG_INFINITY, 1e300);
    camera.travel((i64::MAX, i64::MIN), 1, i128::MAX);
    assert_eq!(
        camera.centre(),
        Cell::new(COORDINATE_LIMIT, -COORDINATE_LIMIT)
    );
    assert_eq!(camera.cell_at(50.0, 0.0), None);
    assert_eq!(camera.nearest_cell(50.0, 0.0), camera.centre());
}

#[test]
fn zooming_out_and_back_returns_to_the_exact_scale() {
    let mut camera = Camera::new(800, 600);
    (0..37).for_each(|_| camera.zoom_at(3.0, 4.0, 1.0 / 1.17));
    (0..37).for_each(|_| camera.zoom_at(3.0, 4.0, 1.17));
    assert_eq!(camera.scale(), 8.0);
}

#[test]
fn a_glide_zooms_about_one_point_and_ends_exactly() {
    let start = Camera::new(800, 600);
    let mut end = start;
    end.zoom_at(80.0, 60.0, 1.0 / 64.0);
    let halfway = start.towards(&end, 0.5);
    assert_eq!(halfway.scale(), 1.0);
    assert_eq!(halfway.cell_at(80.1, 60.1), start.cell_at(80.1, 60.1));
    assert_eq!(start.towards(&end, 1.0), end);
}
