use sparselife::render::{Animation, Camera, Image, Painter, PictureError, Scene};
use sparselife::{CellSet, Pattern, Progress, Rect, StepError, Universe};

use crate::glider;

/// Every frame as a player shows it, in RGBA.
pub fn play(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; 4 * width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let rows = frame.buffer.chunks(4 * usize::from(frame.width));
        for (y, row) in (usize::from(frame.top)..).zip(rows) {
            screen[4 * (y * width + usize::from(frame.left))..][..row.len()].copy_from_slice(row);
        }
        frames.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

fn film(animation: &Animation) -> Vec<Vec<u8>> {
    let (mut universe, mut bytes) = (Universe::new(&Pattern::new(glider())), Vec::new());
    animation
        .write_gif(&mut universe, &mut bytes, &Progress::new())
        .unwrap();
    play(&bytes)
}

fn assert_png_holds(bytes: &[u8], image: &Image) {
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size()];
    assert_eq!(reader.next_frame(&mut rgb).unwrap().width, image.width());
    let expected = image.rgba().chunks(4).map(|pixel| &pixel[..3]);
    assert!(rgb.chunks(3).eq(expected));
}

#[test]
fn a_png_holds_the_pixels() {
    let mut painter = Painter::new();
    let image = painter.draw(&Scene::new(&glider()), &Camera::new(61, 47));
    let mut bytes = Vec::new();
    image.write_png(&mut bytes).unwrap();
    assert_png_holds(&bytes, image);
}

#[test]
fn a_gif_plays_back_each_generation_exactly() {
    let mut animation = Animation::new(Camera::new(120, 100), 5);
    animation.step = 3;
    let mut universe = Universe::new(&Pattern::new(glider()));
    let frames = film(&animation);
    assert_eq!(frames.len(), 5);
    for frame in frames {
        let cells = universe.cells();
        assert!(
            frame
                == Painter::new()
                    .draw(&Scene::new(&cells), &animation.camera)
                    .rgba()
        );
        universe.step(3).unwrap();
    }
}

#[test]
fn pictures_of_several_bands_hold_the_same_pixels() {
    let soup = CellSet::soup(Rect::from_corners((-200, -100), (300, 530)), 0.4, 1).unwrap();
    let mut camera = Camera::new(2100, 1100);
    camera.set_scale(1.0);
    let whole = |cells: &CellSet| Painter::new().draw(&Scene::new(cells), &camera).clone();
    let (mut png, mut gif, progress) = (Vec::new(), Vec::new(), Progress::new());

    Painter::new()
        .write_png(&Scene::new(&soup), &camera, &mut png, &progress)
        .unwrap();
    assert_png_holds(&png, &whole(&soup));

    let mut universe = Universe::new(&Pattern::new(soup.clone()));
    Animation::new(camera, 2)
        .write_gif(&mut universe, &mut gif, &progress)
        .unwrap();
    assert!(play(&gif) == [whole(&soup).rgba(), whole(&universe.cells()).rgba()]);
}

#[test]
fn a_png_that_is_cut_short_anywhere_is_an_error() {
    let mut painter = Painter::new();
    let (image, mut bytes) = (
        painter.draw(&Scene::new(&glider()), &Camera::new(20, 20)),
        Vec::new(),
    );
    image.write_png(&mut bytes).unwrap();
    for room in 0..bytes.len() {
        assert!(image.write_png(&mut bytes[..room]).is_err(), "{room} bytes");
    }
}

#[test]
fn a_followed_ship_with_trails_comes_round_to_the_same_picture() {
    let mut animation = Animation::new(Camera::new(120, 100), 8);
    animation.camera.set_scale(12.0);
    (animation.displacement, animation.period) = ((1, 1), 4);
    (animation.trails, animation.repeats) = (true, true);
    let frames = film(&animation);
    assert!(frames[..4] == frames[4..] && frames[0] != frames[1]);
}

#[test]
fn filming_stops_when_cancelled_or_the_destination_is_full() {
    let animation = Animation::new(Camera::new(40, 40), u32::MAX);
    let mut universe = Universe::new(&Pattern::new(glider()));
    let progress = Progress::new();
    let full = animation.write_gif(&mut universe, &mut [0; 200][..], &progress);
    assert!(matches!(full, Err(PictureError::Io(_))));
    progress.cancel();
    let cancelled = animation.write_gif(&mut universe, Vec::new(), &progress);
    assert!(matches!(
        cancelled,
        Err(PictureError::Step(StepError::Cancelled))
    ));
}
