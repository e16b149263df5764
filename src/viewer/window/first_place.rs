//! The size and place of a new window.

use crate::viewer::platform::native::Place;

/// In points.
const USUAL_SIZE: [i32; 2] = [1100, 700];
const SIDES: (u32, u32) = (240, 8192);
/// The most of the screen that is taken, which leaves room for a title bar.
const MOST_OF_SCREEN: f32 = 0.88;

/// In points: that of the last window, if there was one.
pub fn first_size(last: Option<[u32; 2]>) -> [i32; 2] {
    last.map_or(USUAL_SIZE, |size| {
        size.map(|side| side.clamp(SIDES.0, SIDES.1) as i32)
    })
}

/// Left, top, width and height in pixels. Windows and X11 open the window at its size in points,
/// which is too small for a dense screen; it grows about its middle, as far as there is room.
pub fn first_place(place: Place, size: [i32; 2], pixels_per_point: f32) -> [i32; 4] {
    let along = |axis: usize| {
        let (start, length) = (place.window[axis], place.window[axis + 2]);
        let (room_start, room) = (place.room[axis], place.room[axis + 2]);
        let mut most = (room as f32 * MOST_OF_SCREEN) as i32;
        if !place.has_frame {
            most = most.max(length.min(room));
        }
        let new_length = most.min((size[axis] as f32 * pixels_per_point) as i32);
        let last_start = room_start + (room - most) / 4 + (most - new_length);
        let new_start = start - (new_length - length) / 2;
        (new_start.min(last_start).max(room_start), new_length)
    };
    let ((left, width), (top, height)) = (along(0), along(1));
    [left, top, width, height]
}

#[test]
fn the_window_and_its_title_bar_fit_on_common_screens() {
    for (room, scale, size) in [
        ([0, 0, 1920, 1040], 1.0, [1100, 700]),
        ([0, 0, 1920, 1008], 1.5, [1650, 887]),
        ([64, 27, 1302, 741], 1.0, [1100, 652]),
        ([0, 0, 3840, 2064], 2.0, [2200, 1400]),
    ] {
        for corner in [0, 208, 900] {
            let (window, has_frame) = ([corner, corner, 1100, 700], true);
            let [left, top, width, height] = first_place(
                Place {
                    window,
                    room,
                    has_frame,
                },
                USUAL_SIZE,
                scale,
            );
            let title_bar = (38.0 * scale) as i32;
            assert_eq!([width, height], size);
            assert!(left >= room[0] && left + width <= room[0] + room[2]);
            assert!(top >= room[1] && top + title_bar + height <= room[1] + room[3]);
        }
    }
}
