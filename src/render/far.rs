//! Draws a scene whose cells are smaller than a pixel: one set over another, each by its light.

use std::ops::Range;

use super::camera::Camera;
use super::image::Image;
use super::light::{Light, Shading, remoteness};
use super::scene::{ACTIVE_WASH, Scene};
use super::theme::{Colour, Colours, mix};
use crate::grid::Budget;
use crate::pattern::{CellMap, CellSet};
use crate::rule::State;

/// The light at which cells hide what is under them, and have the theme's colour for thin regions.
const SOLID_LIGHT: f32 = 0.5;

/// The colour that each light lays on, multiplied by its opacity, and then that opacity.
struct Ink([[u8; 4]; 256]);

impl Ink {
    /// Close to one pixel per cell it is `dense` at an opacity equal to the light, as it is closer
    /// still. From afar it is `thin` up to `SOLID_LIGHT`, and goes on to `dense`.
    fn new(thin: Colour, dense: Colour, opacity: f32, camera: &Camera) -> Self {
        let remoteness = remoteness(camera);
        Self(std::array::from_fn(|light| {
            let light = light as f32 / 255.0;
            let far_colour = mix(
                thin,
                dense,
                (light - SOLID_LIGHT).max(0.0) / (1.0 - SOLID_LIGHT),
            );
            let near = light * (1.0 - remoteness) * opacity;
            let far = (light / SOLID_LIGHT).min(1.0) * remoteness * opacity;
            let channel = |at: usize| {
                let [close_up, from_afar] =
                    [dense, far_colour].map(|colour| f32::from(*colour.get(at).unwrap_or(&255)));
                (close_up * near + from_afar * far + 0.5) as u8
            };
            std::array::from_fn(channel)
        }))
    }

    #[inline]
    fn over(&self, light: u8, under: [u8; 4]) -> [u8; 4] {
        let ink = self.0[usize::from(light)];
        let showing = u16::from(255 - ink[3]);
        std::array::from_fn(|at| {
            ink[at].saturating_add(((u16::from(under[at]) * showing + 127) / 255) as u8)
        })
    }
}

/// Keeps its memory from one picture to the next.
#[derive(Default)]
pub(super) struct FarPainter {
    light: Light,
    activity: Light,
}

impl FarPainter {
    /// Fills the image with these rows of the scene's own cells.
    pub(super) fn paint(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        rows: Range<u32>,
        image: &mut Image,
    ) {
        let colours = scene.colours();
        let mut canvas = Canvas::new(camera, rows, image);
        canvas.fill(colours.background);
        let in_view =
            |map: &CellMap| map.inside(camera.visible().grown((2.0 / camera.scale()) as u64));
        if let Some(map) = scene.map.filter(|_| scene.states.are_many()) {
            for (cells, state) in layers(&in_view(map), scene.states.highest()) {
                canvas.lay(&mut self.light, &cells, scene.colour_of(state), 1.0);
            }
            return;
        }
        let (mut under, mut over) = (Vec::new(), Vec::new());
        if let Some(map) = scene.map.filter(|map| !map.is_plain()) {
            // Most of the first plane is envelope, and the rest of it is painted over.
            under.push((map.planes()[1].clone(), State::ENVELOPE));
            let seen = in_view(map);
            for state in scene.states.all().filter(|&state| state > State::ENVELOPE) {
                let layer = if state.is_alive() {
                    &mut over
                } else {
                    &mut under
                };
                layer.push((seen.cells_in(state), state));
            }
        }
        let colour_of = |state| scene.theme.colour_of(state);
        for (cells, state) in &under {
            canvas.lay(&mut self.light, cells, colour_of(*state), 1.0);
        }
        match scene.activity {
            Some(active) => self.paint_activity(&mut canvas, scene.cells, active, &colours),
            None => {
                canvas.measure(&mut self.light, scene.cells);
                canvas.apply(
                    &self.light,
                    &Ink::new(colours.sparse, colours.live, 1.0, camera),
                );
            }
        }
        for (cells, state) in &over {
            canvas.lay(&mut self.light, cells, colour_of(*state), 1.0);
        }
    }

    fn paint_activity(
        &mut self,
        canvas: &mut Canvas,
        live: &CellSet,
        active: &CellSet,
        colours: &Colours,
    ) {
        let camera = canvas.camera;
        let ink = |colour: Colour, opacity| Ink::new(colour, colour, opacity, camera);
        // From afar an active spot among ash has no more light than the ash, so its wash grows.
        let wash = ACTIVE_WASH + (1.0 - ACTIVE_WASH) * remoteness(camera);
        canvas.measure(&mut self.activity, active);
        canvas.apply(&self.activity, &ink(colours.active, wash));
        canvas.measure(&mut self.light, live);
        let inks = [ink(colours.calm, 1.0), ink(colours.active, 1.0)];
        let lights = self.light.rows().zip(self.activity.rows());
        for (row, (lights, heat)) in canvas.image.pixel_rows_mut().zip(lights) {
            for (x, (pixel, &light)) in row.iter_mut().zip(lights.unwrap_or_default()).enumerate() {
                let is_active = heat.is_some_and(|heat| heat[x] > 0);
                *pixel = inks[usize::from(is_active)].over(light, *pixel);
            }
        }
    }

    /// Lays the scene's overlays on what `paint` gave.
    pub(super) fn overlay(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        rows: Range<u32>,
        image: &mut Image,
    ) {
        if scene.overlays.is_empty() {
            return;
        }
        let mut canvas = Canvas::new(camera, rows, image);
        canvas.ground = None;
        for &(cells, colour, opacity) in &scene.overlays {
            canvas.lay(&mut self.light, cells, colour, opacity);
        }
    }
}

/// The cells in up to eight sets of neighbouring states, each with a state in its middle. The lowest
/// come last, for those are the live ones.
fn layers(map: &CellMap, highest: State) -> Vec<(CellSet, State)> {
    let planes = highest.number().ilog2() + 1;
    let ignored = planes.saturating_sub(3);
    let mut layers = vec![(
        Budget::without_limit(|budget| map.try_occupied(budget)),
        0_u8,
    )];
    for plane in (ignored..planes).rev() {
        let bits = map.planes()[plane as usize];
        let halves = |(cells, first): (CellSet, u8)| {
            [
                (cells.intersection(bits), first | 1 << plane),
                (cells.difference(bits), first),
            ]
        };
        layers = layers.into_iter().flat_map(halves).collect();
    }
    let middle = |first: u8| State::from(first + (1 << ignored) / 2).min(highest);
    layers
        .into_iter()
        .map(|(cells, first)| (cells, middle(first)))
        .collect()
}

/// Some rows of a picture while they are painted.
struct Canvas<'a> {
    camera: &'a Camera,
    rows: Range<u32>,
    shading: Shading,
    image: &'a mut Image,
    /// The colour of every pixel, until something is laid on.
    ground: Option<[u8; 4]>,
}

impl<'a> Canvas<'a> {
    fn new(camera: &'a Camera, rows: Range<u32>, image: &'a mut Image) -> Self {
        Self {
            camera,
            rows,
            shading: Shading::new(camera),
            image,
            ground: None,
        }
    }

    fn fill(&mut self, [red, green, blue]: Colour) {
        let pixel = [red, green, blue, 255];
        self.image.pixel_rows_mut().for_each(|row| row.fill(pixel));
        self.ground = Some(pixel);
    }

    fn measure(&self, light: &mut Light, cells: &CellSet) {
        light.measure(cells, self.camera, &self.shading, self.rows.clone());
    }

    /// Lays on cells of one colour.
    fn lay(&mut self, light: &mut Light, cells: &CellSet, colour: Colour, opacity: f32) {
        if !cells.is_empty() {
            self.measure(light, cells);
            self.apply(light, &Ink::new(colour, colour, opacity, self.camera));
        }
    }

    fn apply(&mut self, light: &Light, ink: &Ink) {
        // On bare ground, the result for each light is worked out once.
        let ready: Option<[[u8; 4]; 256]> = (self.ground.take())
            .map(|ground| std::array::from_fn(|light| ink.over(light as u8, ground)));
        for (row, lights) in self.image.pixel_rows_mut().zip(light.rows()) {
            let pixels = row.iter_mut().zip(lights.unwrap_or_default());
            match &ready {
                Some(ready) => {
                    pixels.for_each(|(pixel, &light)| *pixel = ready[usize::from(light)])
                }
                None => pixels.for_each(|(pixel, &light)| *pixel = ink.over(light, *pixel)),
            }
        }
    }
}
