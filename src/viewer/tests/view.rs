use crate::COORDINATE_LIMIT;

use super::*;

fn resize(width: u32, height: u32) -> View {
    View::Resize(width, height, 1.0)
}

fn is_all_in_view(viewer: &Viewer) -> bool {
    (viewer.camera().visible()).encloses(viewer.cells().bounds().unwrap())
}

#[test]
fn an_opened_pattern_is_paused_and_stays_fitted_while_the_window_finds_its_size() {
    let mut viewer = showing(gun());
    for width in [2000, 300] {
        viewer.perform(resize(width, 400));
        assert!(is_all_in_view(&viewer));
        assert!(viewer.camera().visible().width() < 110);
    }
    assert!(!viewer.app.is_active());
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_even_at_the_coordinate_limit() {
    let far = COORDINATE_LIMIT - 1000;
    let mut viewer = showing(Pattern::new(cells([(far, -far)])));
    viewer.perform(resize(800, 600));
    let under_pointer = |viewer: &Viewer| viewer.camera().cell_at(123.5, 456.5).unwrap();
    let before = under_pointer(&viewer);
    for factor in [0.25, 8.0] {
        let scale = viewer.camera().scale();
        viewer.perform(View::Zoom(factor, Some((123.5, 456.5))));
        viewer.rest();
        assert_eq!(
            (viewer.camera().scale(), under_pointer(&viewer)),
            (scale * factor, before)
        );
    }
}

#[test]
fn auto_fit_keeps_a_growing_pattern_in_view_until_the_user_pans() {
    let mut viewer = showing(gun());
    viewer.perform(View::ToggleAutoFit);
    viewer.perform(Play::GoTo(2000));
    viewer.rest();
    assert!(is_all_in_view(&viewer));
    viewer.perform(View::Drag(5000.0, 0.0));
    viewer.perform(NEXT);
    viewer.rest();
    assert!(!viewer.tab().viewport.auto_fits() && !is_all_in_view(&viewer));
}

#[test]
fn cells_too_small_to_see_are_not_drawn_on() {
    let mut viewer = showing(gun());
    viewer.perform(View::Zoom(1e-9, None));
    viewer.perform(View::Settle);
    viewer.drag(&[(0, 0), (1 << 40, 0)]);
    assert!(viewer.has_said("Zoom in"));
    assert_eq!(*viewer.pattern(), gun());
}
