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
    viewer.rest();
    assert_eq!(viewer.pattern().generation(), 0);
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

/// A window of 800 by 600 pixels, all of it board, at 4 pixels a cell.
fn in_a_window() -> Viewer {
    let mut viewer = showing(gun());
    for view in [
        View::Resize(800, 600, 1.0),
        View::CentreOn(Cell::new(0, 0)),
        View::SetScale(4.0),
        View::Settle,
    ] {
        viewer.perform(view);
    }
    viewer
}

#[test]
fn the_picture_stays_where_it_is_when_a_panel_comes_or_goes() {
    let mut viewer = in_a_window();
    let before = viewer.camera().pixel_of((7, 3));
    for (left, size) in [(0, (500, 600)), (281, (219, 400)), (0, (800, 600))] {
        viewer.perform(View::Crop((left, 0), size));
        let (x, y) = viewer.camera().pixel_of((7, 3));
        assert_eq!((x + f64::from(left), y), before);
    }
}

#[test]
fn the_view_makes_way_for_a_selection_that_a_panel_would_cover() {
    for (corner, zoom) in [((70, 0), Some(4.0)), ((-90, -60), None)] {
        let mut viewer = in_a_window();
        viewer.select(corner, (90, 9));
        viewer.perform(View::Crop((0, 0), (500, 600)));
        viewer.rest();
        assert!(
            viewer
                .camera()
                .visible()
                .encloses(viewer.board().selection().unwrap())
        );
        assert!(zoom.is_none_or(|zoom| viewer.camera().scale() == zoom));
    }
}

#[test]
fn a_paste_goes_back_to_where_it_rested_when_the_pointer_goes_to_its_controls() {
    let mut viewer = in_a_window();
    viewer.float(pattern(BLOCK).cells());
    viewer.send(Pointer::Move(Cell::new(-30, 20)));
    viewer.rest();
    for x in -29..60 {
        viewer.send(Pointer::Move(Cell::new(x, 20)));
        // One frame on the way is slow.
        viewer.pass(if x == 10 { FRAME * 50 } else { FRAME });
    }
    assert_eq!(viewer.model().paster.position(), Some(Cell::new(59, 20)));
    viewer.send(Pointer::Leave);
    assert_eq!(viewer.model().paster.position(), Some(Cell::new(-30, 20)));
}
