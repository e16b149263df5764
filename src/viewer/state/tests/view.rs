use crate::COORDINATE_LIMIT;

use super::super::View;
use super::*;

fn resize(width: u32, height: u32) -> View {
    View::Resize {
        width,
        height,
        pixels_per_point: 1.0,
    }
}

fn is_all_in_view(state: &State) -> bool {
    (state.camera().visible()).encloses(state.cells().bounds().unwrap())
}

#[test]
fn an_opened_pattern_is_paused_and_stays_fitted_while_the_window_finds_its_size() {
    let mut state = showing(gun());
    for width in [2000, 300] {
        state.perform(resize(width, 400));
        assert!(is_all_in_view(&state));
        assert!(state.camera().visible().width() < 110);
    }
    assert!(!state.is_active());
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_even_at_the_coordinate_limit() {
    let far = COORDINATE_LIMIT - 1000;
    let mut state = showing(Pattern::new(cells([(far, -far)])));
    state.perform(resize(800, 600));
    let under_pointer = |state: &State| state.camera().cell_at(123.5, 456.5).unwrap();
    let before = under_pointer(&state);
    for factor in [0.25, 8.0] {
        let scale = state.camera().scale();
        state.perform(View::Zoom(factor, Some((123.5, 456.5))));
        state.frames_until(|state| !state.is_active());
        assert_eq!(
            (state.camera().scale(), under_pointer(&state)),
            (scale * factor, before)
        );
    }
}

#[test]
fn auto_fit_keeps_a_growing_pattern_in_view_until_the_user_pans() {
    let mut state = showing(gun());
    state.perform(View::ToggleAutoFit);
    state.perform(Play::GoTo(2000));
    state.frames_until(|state| !state.is_active());
    assert!(is_all_in_view(&state));
    state.perform(View::Drag(5000.0, 0.0));
    state.perform(NEXT);
    state.frames_until(|state| !state.is_active());
    assert!(!state.auto_fits() && !is_all_in_view(&state));
}

#[test]
fn cells_too_small_to_see_are_not_drawn_on() {
    let mut state = showing(gun());
    state.perform(View::Zoom(1e-9, None));
    state.perform(View::Settle);
    state.drag(&[(0, 0), (1 << 40, 0)]);
    assert!(state.has_said("Zoom in"));
    assert_eq!(*state.pattern(), gun());
}
