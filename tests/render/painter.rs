use proptest::prelude::*;
use sparselife::render::{
    Camera, Colour, Colours, History, Image, Painter, Scene, Theme, active_cells,
};
use sparselife::{
    Budget, COORDINATE_LIMIT, CellMap, CellSet, Options, Pattern, Rect, State, States,
};

use crate::glider;

const DARK: Colours = Theme::Dark.colours();

fn camera(scale: f64) -> Camera {
    let mut camera = Camera::new(150, 100);
    camera.set_scale(scale);
    camera
}

fn draw(scene: &Scene<'_>, camera: &Camera) -> Image {
    Painter::new().draw(scene, camera).clone()
}

fn colour_of(image: &Image, camera: &Camera, cell: (i64, i64)) -> Colour {
    let (x, y) = camera.pixel_of(cell);
    let half = camera.scale() / 2.0 - 0.01;
    image.pixel((x + half) as u32, (y + half) as u32).unwrap()
}

fn greens(image: &Image) -> impl Iterator<Item = u8> + '_ {
    image.rgba().chunks(4).map(|pixel| pixel[1])
}

fn square(side: u64) -> Rect {
    Rect::new(-(side as i64) / 2, -(side as i64) / 2, side, side).unwrap()
}

/// Copies of `tile`, which lies in a square of `side` at the origin, 2^doublings each way.
fn tiled(mut tile: CellSet, side: i64, doublings: u32) -> CellSet {
    for step in (0..doublings).map(|doubling| side << doubling) {
        tile = tile.union(&tile.translated(step, 0).unwrap());
        tile = tile.union(&tile.translated(0, step).unwrap());
    }
    tile
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn each_pixel_shows_the_cell_under_it(
        origin in prop::sample::select(vec![0, -77, COORDINATE_LIMIT - 100, 100 - COORDINATE_LIMIT]),
        scale in prop_oneof![(1..6).prop_map(f64::from), 6.0..70.0],
        (dx, dy) in (-90.0..90.0, -90.0..90.0),
        seed: u64,
    ) {
        let cells = CellSet::soup(square(170), 0.4, seed).unwrap().translated(origin, -origin).unwrap();
        let mut camera = camera(scale);
        camera.centre_on((origin, -origin));
        camera.pan(dx, dy);
        let image = draw(&Scene::new(&cells).with_grid_lines(false), &camera);
        for (x, y) in (0..150).flat_map(|x| (0..100).map(move |y| (x, y))) {
            let shown = image.pixel(x, y).unwrap();
            match camera.cell_at(f64::from(x) + 0.5, f64::from(y) + 0.5) {
                Some(cell) if cells.contains(cell) => prop_assert_eq!(shown, DARK.live),
                Some(_) => prop_assert_eq!(shown, DARK.background),
                None => prop_assert!(shown == DARK.outside || shown == DARK.border),
            }
        }
    }

    #[test]
    fn a_lone_glider_is_bright_and_in_place_at_every_zoom(
        zoom in -56.0..0.0_f64,
        (dx, dy) in (-30.0..30.0, -30.0..30.0),
    ) {
        let mut camera = camera(zoom.exp2());
        camera.pan(dx, dy);
        let cells = glider();
        let image = draw(&Scene::new(&cells), &camera);
        let (at, green) = greens(&image).enumerate().max_by_key(|&(_, green)| green).unwrap();
        prop_assert!(green >= 110, "{green}");
        let (x, y) = camera.pixel_of((1, 1));
        prop_assert!(((at % 150) as f64 - x).abs() < 5.0 && ((at / 150) as f64 - y).abs() < 5.0);
    }

    #[test]
    fn shared_nodes_look_the_same_as_separate_ones(zoom in -8.0..0.0_f64, dx in -60.0..60.0, seed: u64) {
        let tile = CellSet::soup(Rect::new(0, 0, 128, 100).unwrap(), 0.02, seed).unwrap();
        let shared = tiled(tile, 128, 3);
        let separate = CellSet::from_cells(shared.iter()).unwrap();
        let mut camera = camera(zoom.exp2());
        camera.centre_on((512, 512));
        camera.pan(dx, dx / 2.0);
        prop_assert_eq!(draw(&Scene::new(&shared), &camera), draw(&Scene::new(&separate), &camera));
    }
}

#[test]
fn every_bin_is_shaded_by_its_own_population() {
    for level in 1..=7 {
        let side = 1_i64 << level;
        let cells = CellSet::soup(Rect::new(0, 0, 512, 512).unwrap(), 0.5, 3).unwrap();
        let mut camera = Camera::new(37, 21);
        camera.set_scale(1.0 / side as f64);
        camera.centre_on((side * 3 + side / 2, side * 2 + side / 2));
        let image = draw(&Scene::new(&cells), &camera);
        let mut shades: Vec<(u128, u8)> = Vec::new();
        for (x, y) in (0..22).flat_map(|x| (0..13).map(move |y| (x, y))) {
            let bin = Rect::new(x * side, y * side, side as u64, side as u64).unwrap();
            let green = image.pixel(x as u32 + 15, y as u32 + 8).unwrap()[1];
            shades.push((cells.inside(bin).population(), green));
        }
        shades.retain(|&(population, _)| population > 0);
        shades.sort_unstable();
        assert!(
            shades.is_sorted_by_key(|&(_, green)| green),
            "level {level}"
        );
        assert!(shades[0].1 < shades[shades.len() - 1].1, "level {level}");
    }
}

#[test]
fn thin_and_solid_regions_differ_from_afar() {
    let thin = tiled(glider(), 64, 24);
    let solid = CellSet::filled(thin.bounds().unwrap());
    let mut camera = camera(1.0);
    camera.fit(thin.bounds().unwrap(), 10.0);
    let middle = |cells| draw(&Scene::new(cells), &camera).pixel(75, 50).unwrap();
    assert_eq!(middle(&solid), DARK.live);
    assert!((DARK.background[2] + 40..DARK.sparse[2] / 2).contains(&middle(&thin)[2]));
}

fn mean_light(cells: &CellSet, scale: f64) -> f64 {
    let image = draw(&Scene::new(cells), &camera(scale));
    let light = greens(&image).map(|green| f64::from(green - DARK.background[1]));
    light.sum::<f64>() / 15_000.0 / f64::from(DARK.live[1] - DARK.background[1])
}

/// Blocks at random, which fill about this share of a wide square.
fn ash(density: f64) -> CellSet {
    let corners = CellSet::soup(Rect::new(0, 0, 512, 512).unwrap(), density / 4.0, 5).unwrap();
    let blocks = corners
        .iter()
        .flat_map(|at| [0, 1, 2, 3].map(|n| (at.x + n % 2, at.y + n / 2)));
    let all = tiled(CellSet::from_cells(blocks).unwrap(), 512, 6);
    all.translated(-16_000, -16_000).unwrap()
}

#[test]
fn shading_changes_smoothly_with_zoom_and_ash_is_no_slab() {
    let ash = ash(0.03);
    let scales = (-3..90).map(|step| 0.95_f64.powi(step));
    let lights: Vec<f64> = scales.map(|scale| mean_light(&ash, scale)).collect();
    for (step, pair) in lights.windows(2).enumerate() {
        assert!(
            (0.8..1.25).contains(&(pair[1] / pair[0])),
            "{step}: {pair:?}"
        );
    }
    assert!(lights.iter().all(|&light| light < 0.28), "{lights:?}");
}

#[test]
fn shading_follows_density_at_every_zoom() {
    let fields = [0.002, 0.03, 0.1, 0.4].map(ash);
    for scale in [0.8, 0.48, 0.25, 0.1, 0.02] {
        let lights = fields.each_ref().map(|field| mean_light(field, scale));
        assert!(
            lights.is_sorted_by(|a, b| a * 1.2 < *b),
            "{scale}: {lights:?}"
        );
    }
}

#[test]
fn each_state_has_its_own_colour_near_and_far() {
    let patch =
        |state: State| Rect::new(i64::from(state.number()) * 40 - 520, -20, 40, 40).unwrap();
    let paint = |map: CellMap, state| map.with_state(&CellSet::filled(patch(state)), state);
    let map = States::Super.all().fold(CellMap::new(), paint);
    for &theme in Theme::ALL {
        let scene = Scene::of_map(&map, States::Super).with_theme(theme);
        for state in States::Super.all() {
            for scale in [4.0, 0.2] {
                let mut camera = camera(scale);
                camera.centre_on_area(patch(state));
                let shown = draw(&scene, &camera).pixel(75, 50);
                assert_eq!(
                    shown,
                    Some(theme.colour_of(state)),
                    "{theme}, {state}, {scale}"
                );
            }
        }
        let mut colours = Vec::from_iter(States::Super.all().map(|state| theme.colour_of(state)));
        colours.sort_unstable();
        colours.dedup();
        assert_eq!(colours.len(), 26, "{theme}");
    }
}

#[test]
fn activity_sets_a_glider_apart_from_a_blinker_near_and_far() {
    let blinker = CellSet::from_cells([(-200, 0), (-199, 0), (-198, 0)]).unwrap();
    let pattern = Pattern::new(glider().union(&blinker));
    let active = active_cells(&pattern, square(600), Options::new(), &Budget::default()).unwrap();
    let scene = Scene::new(pattern.cells()).with_activity(&active);
    for scale in [3.0, 0.6, 0.02] {
        let is_warm_at = |cell| {
            let mut camera = Camera::new(4, 4);
            camera.set_scale(scale);
            camera.centre_on(cell);
            draw(&scene, &camera)
                .rgba()
                .chunks(4)
                .any(|pixel| pixel[0] > pixel[2])
        };
        assert!(is_warm_at((1, 2)) && !is_warm_at((-199, 0)), "{scale}");
    }
}

#[test]
fn an_even_texture_has_no_moire_at_fractional_zooms() {
    let diagonal = (0..64).flat_map(|x| (0..32).map(move |y| (x, 2 * y + x % 2)));
    let chequers = tiled(CellSet::from_cells(diagonal).unwrap(), 64, 10);
    for scale in [0.93, 0.71, 0.37, 0.13, 0.011] {
        let mut camera = camera(scale);
        camera.centre_on((30_000, 30_000));
        let image = draw(&Scene::new(&chequers), &camera);
        let range = greens(&image).max().unwrap() - greens(&image).min().unwrap();
        assert!(range <= 1, "{scale}");
    }
}

#[test]
fn a_cell_gives_the_same_light_wherever_it_falls_between_pixels() {
    let cell = CellSet::from_cells([(0, 0)]).unwrap();
    for tenths in 0..10 {
        let mut camera = camera(1.5);
        camera.pan(f64::from(tenths) / 10.0, 0.3);
        let image = draw(&Scene::new(&cell), &camera);
        let light: f64 = greens(&image)
            .map(|green| f64::from(green - DARK.background[1]))
            .sum();
        let pixels = light / f64::from(DARK.live[1] - DARK.background[1]);
        assert!((pixels - 2.25).abs() < 0.06, "{pixels}");
    }
}

#[test]
fn grid_lines_come_with_large_cells_and_every_tenth_is_stronger() {
    let empty = CellSet::new();
    let image = draw(&Scene::new(&empty), &camera(10.0));
    assert_eq!(image.pixel(75, 55), Some(DARK.major_grid));
    assert_eq!(image.pixel(65, 55), Some(DARK.grid));
    assert_eq!(image.pixel(66, 55), Some(DARK.background));
    let small = draw(&Scene::new(&empty), &camera(4.0));
    assert!(greens(&small).all(|green| green == DARK.background[1]));
}

#[test]
fn a_bounded_grid_has_a_border_and_a_shaded_outside() {
    let cells = CellSet::filled(square(4));
    let scene = Scene::new(&cells).with_topology("T4,4".parse().unwrap());
    let image = draw(&scene, &camera(5.0));
    let along: Vec<_> = [63, 64, 65, 84, 85, 86]
        .map(|x| image.pixel(x, 50).unwrap())
        .into();
    let (outside, border, live) = (DARK.outside, DARK.border, DARK.live);
    assert_eq!(along, [outside, border, live, live, border, outside]);
    assert_eq!(image.pixel(75, 39), Some(border));
    assert_eq!(image.pixel(75, 61), Some(outside));
}

#[test]
fn an_overlay_covers_only_its_own_cells() {
    let (cells, floating) = (glider(), CellSet::from_cells([(1, 0), (-3, 0)]).unwrap());
    let camera = camera(10.0);
    let image = draw(
        &Scene::new(&cells).with_overlay(&floating, [200, 0, 0], 1.0),
        &camera,
    );
    assert_eq!(colour_of(&image, &camera, (1, 0)), [200, 0, 0]);
    assert_eq!(colour_of(&image, &camera, (2, 1)), DARK.live);
    let image = draw(
        &Scene::new(&cells).with_overlay(&floating, [200, 0, 0], 0.5),
        &camera,
    );
    assert_eq!(colour_of(&image, &camera, (-3, 0)), [106, 8, 11]);
}

#[test]
fn ages_and_trails_belong_to_cells_wherever_the_camera_goes() {
    let mut history = History::new();
    let frame = |generation: i64| CellSet::from_cells([(1000, 3), (980 + generation, 0)]).unwrap();
    (0..=20).for_each(|generation| history.record(generation as u64, &frame(generation)));
    let cells = frame(20);
    let scene = Scene::new(&cells)
        .with_history(&history)
        .with_ages(true)
        .with_trails(true);
    for scale in [1.0, 3.0] {
        let mut camera = camera(scale);
        camera.centre_on((995, 1));
        let image = draw(&scene, &camera);
        let colour = |x, y| colour_of(&image, &camera, (x, y));
        assert_eq!(colour(1000, 3), DARK.old);
        assert_eq!(colour(1000, 0), DARK.young);
        assert_eq!(colour(999, 0), DARK.trail);
        assert!((988..999).all(|x| colour(x, 0)[0] < colour(x + 1, 0)[0]));
        assert_eq!(colour(984, 0), DARK.background);
    }
}

#[test]
fn going_back_in_time_or_editing_leaves_no_trail() {
    let (cells, empty, camera) = (glider(), CellSet::new(), camera(4.0));
    for (generation, colour) in [(6, DARK.trail), (5, DARK.background), (4, DARK.background)] {
        let mut history = History::new();
        history.record(5, &cells);
        history.record(generation, &empty);
        let image = draw(
            &Scene::new(&empty).with_history(&history).with_trails(true),
            &camera,
        );
        assert_eq!(colour_of(&image, &camera, (1, 0)), colour);
    }
}

#[test]
fn themes_are_found_by_name() {
    assert_eq!(Theme::from_name("ColorBlind"), Some(Theme::ColourBlind));
    assert_eq!(Theme::from_name("sepia"), None);
    for &theme in Theme::ALL {
        assert_eq!(Theme::from_name(&theme.to_string()), Some(theme));
    }
}

#[test]
fn many_states_have_their_rules_colours_from_near_and_from_afar() {
    let rule: sparselife::Rule = "/2/200".parse().unwrap();
    let square = CellSet::filled(Rect::new(-900, -900, 1800, 1800).unwrap());
    for (number, scale) in [(1, 3.0), (130, 3.0), (199, 1.0), (16, 0.1), (144, 0.1)] {
        let state = sparselife::State::from(number);
        let pattern = sparselife::Pattern::default().with_rule(rule);
        let pattern = pattern.with_map(sparselife::CellMap::new().with_state(&square, state));
        let mut camera = Camera::new(20, 20);
        camera.set_scale(scale);
        let scene = Scene::of_map(pattern.map(), pattern.states()).with_rule(rule);
        let drawn = Painter::new().draw(&scene, &camera).rgba()[..3].to_vec();
        assert_eq!(drawn, rule.colour_of(state).unwrap(), "{number}");
    }
    let tail = Theme::Light.colour_under("WireWorld".parse().unwrap(), 2.into());
    assert!(tail.iter().all(|&channel| channel < 200), "{tail:?}");
}
