//! Icons, drawn as lines so that they are sharp at any density and need no font.
//!
//! Each is designed on a square from -8 to 8.

use egui::{Color32, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::style::{is_phone, palette};
pub use crate::viewer::bindings::Icon;

pub const BUTTON_SIDE: f32 = 28.0;

/// The height of a button with its name under it.
pub const NAMED_HEIGHT: f32 = 38.0;

/// A square button that shows its frame only when pointed at or selected.
pub fn button(ui: &mut Ui, icon: Icon, selected: bool) -> Response {
    let side = BUTTON_SIDE.max(ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
    let ink = paint_frame(ui, &response, selected);
    paint(ui.painter(), icon, rect.center(), 16.0, ink);
    response
}

/// As `button`, with its name under the icon. It is as wide as the style's buttons, or the name.
pub fn named_button(ui: &mut Ui, icon: Icon, name: &str, selected: bool) -> Response {
    let font = egui::FontId::proportional(10.5);
    let name = (ui.painter()).layout_no_wrap(name.into(), font, Color32::PLACEHOLDER);
    let width = ui.spacing().interact_size.x.max(name.size().x + 2.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, NAMED_HEIGHT), Sense::CLICK);
    let ink = paint_frame(ui, &response, selected);
    paint(
        ui.painter(),
        icon,
        rect.center_top() + vec2(0.0, 13.0),
        16.0,
        ink,
    );
    let corner = rect.center_bottom() - vec2(name.size().x / 2.0, name.size().y + 2.0);
    ui.painter().galley(corner.round(), name, ink);
    response
}

pub fn close_button(ui: &mut Ui) -> Response {
    match is_phone(ui.ctx()) {
        true => named_button(ui, Icon::Close, "Close", false),
        false => button(ui, Icon::Close, false),
    }
}

/// Returns the colour for what is drawn in it.
fn paint_frame(ui: &Ui, button: &Response, selected: bool) -> Color32 {
    let palette = palette(ui.ctx());
    let quiet = palette.text.lerp_to_gamma(palette.faint, 0.4);
    let (fill, ink) = match (selected, button.hovered()) {
        (true, _) => (ui.visuals().selection.bg_fill, palette.accent),
        (false, true) => (palette.hovered, palette.text),
        (false, false) => (Color32::TRANSPARENT, quiet),
    };
    ui.painter().rect_filled(button.rect, 6, fill);
    ink
}

pub fn paint(painter: &Painter, icon: Icon, middle: Pos2, side: f32, ink: Color32) {
    let pen = Pen {
        painter,
        middle,
        across: vec2(side / 16.0, 0.0),
        down: vec2(0.0, side / 16.0),
        ink,
    };
    pen.draw(icon);
}

type Point = (f32, f32);

#[derive(Clone, Copy)]
struct Pen<'a> {
    painter: &'a Painter,
    middle: Pos2,
    across: Vec2,
    down: Vec2,
    ink: Color32,
}

impl Pen<'_> {
    fn at(self, (x, y): Point) -> Pos2 {
        self.middle + self.across * x + self.down * y
    }

    fn points(self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    fn stroke(self) -> Stroke {
        Stroke::new(1.4, self.ink)
    }

    fn line(self, points: &[Point]) {
        self.painter.line(self.points(points), self.stroke());
    }

    fn outline(self, points: &[Point]) {
        (self.painter).add(Shape::closed_line(self.points(points), self.stroke()));
    }

    /// A convex shape.
    fn solid(self, points: &[Point]) {
        let shape = Shape::convex_polygon(self.points(points), self.ink, Stroke::NONE);
        self.painter.add(shape);
    }

    fn dot(self, point: Point, radius: f32) {
        (self.painter).circle_filled(self.at(point), radius * self.down.length(), self.ink);
    }

    /// Clockwise, in degrees from the right.
    fn arc(self, (x, y): Point, radius: f32, from: f32, to: f32) {
        let points: [Point; 21] = std::array::from_fn(|step| {
            let angle = (from + (to - from) * step as f32 / 20.0).to_radians();
            (x + radius * angle.cos(), y + radius * angle.sin())
        });
        self.line(&points);
    }

    fn mirrored(mut self) -> Self {
        self.across = -self.across;
        self
    }

    fn turned(mut self) -> Self {
        (self.across, self.down) = (self.down, -self.across);
        self
    }

    fn four_ways(mut self, draw: impl Fn(Self)) {
        for _ in 0..4 {
            draw(self);
            self = self.turned();
        }
    }

    #[rustfmt::skip]
    fn draw(self, icon: Icon) {
        let square = |left: f32, top: f32, right: f32, bottom: f32| {
            [(left, top), (right, top), (right, bottom), (left, bottom)]
        };
        match icon {
            Icon::Anticlockwise => self.mirrored().draw(Icon::Clockwise),
            Icon::PlayBackwards => self.mirrored().outline(&[(-3.5, -5.5), (5.5, 0.0), (-3.5, 5.5)]),
            Icon::StepBackwards => self.mirrored().draw(Icon::StepForwards),
            Icon::Undo => self.mirrored().draw(Icon::Redo),
            Icon::FlipY => self.turned().draw(Icon::FlipX),
            Icon::AutoFit => {
                self.draw(Icon::Fit);
                self.dot((0.0, 0.0), 2.4);
            }
            Icon::Bin => {
                self.line(&[(-6.5, -4.5), (6.5, -4.5)]);
                self.line(&[(-2.5, -4.5), (-2.0, -7.0), (2.0, -7.0), (2.5, -4.5)]);
                self.line(&[(-5.0, -4.5), (-4.0, 6.5), (4.0, 6.5), (5.0, -4.5)]);
            }
            Icon::Blank => {
                self.outline(&[(-5.5, -6.5), (1.5, -6.5), (5.5, -2.5), (5.5, 6.5), (-5.5, 6.5)]);
                self.line(&[(1.5, -6.5), (1.5, -2.5), (5.5, -2.5)]);
            }
            Icon::Bolt => {
                self.solid(&[(2.5, -7.5), (0.8, 1.3), (-5.5, 1.3)]);
                self.solid(&[(-2.5, 7.5), (-0.8, -1.3), (5.5, -1.3)]);
            }
            Icon::Clockwise => {
                self.arc((0.0, 0.5), 6.0, 20.0, 320.0);
                self.solid(&[(7.0, -6.5), (7.0, -1.0), (1.5, -1.0)]);
            }
            Icon::Close => self.four_ways(|pen| pen.line(&[(0.0, 0.0), (4.5, 4.5)])),
            Icon::Copy => {
                self.outline(&square(-2.5, -2.5, 6.5, 6.5));
                self.line(&[(-4.5, 2.5), (-6.5, 2.5), (-6.5, -6.5), (2.5, -6.5), (2.5, -4.5)]);
            }
            Icon::Cut => for pen in [self, self.mirrored()] {
                pen.arc((4.0, 4.5), 2.4, 0.0, 360.0);
                pen.line(&[(2.6, 2.6), (-4.0, -7.0)]);
            },
            Icon::Dice => {
                self.outline(&square(-6.5, -6.5, 6.5, 6.5));
                self.four_ways(|pen| pen.dot((3.0, 3.0), 1.2));
                self.dot((0.0, 0.0), 1.2);
            }
            Icon::Fit => self.four_ways(|pen| pen.line(&[(2.5, 6.5), (6.5, 6.5), (6.5, 2.5)])),
            Icon::Flask => {
                self.line(&[(-3.5, -7.0), (3.5, -7.0)]);
                self.line(&[(-2.0, -7.0), (-2.0, -2.0), (-6.5, 6.5), (6.5, 6.5), (2.0, -2.0), (2.0, -7.0)]);
                self.dot((-1.6, 3.6), 1.1);
                self.dot((1.4, 2.2), 1.1);
            }
            Icon::Flag => {
                self.line(&[(-4.5, 7.0), (-4.5, -7.0)]);
                self.solid(&[(-4.5, -7.0), (6.5, -3.0), (-4.5, 1.0)]);
            }
            Icon::FlipX => {
                self.solid(&[(-1.5, -6.5), (-1.5, 6.0), (-8.0, 6.0)]);
                self.outline(&[(2.0, -4.5), (7.0, 5.5), (2.0, 5.5)]);
            }
            Icon::Graph => {
                self.line(&[(-7.0, -6.5), (-7.0, 6.5), (7.0, 6.5)]);
                self.line(&[(-4.0, 3.0), (-1.0, -2.5), (2.0, 1.0), (6.5, -5.5)]);
            }
            Icon::Lens => {
                self.arc((-1.5, -1.5), 5.2, 0.0, 360.0);
                self.line(&[(2.4, 2.4), (7.0, 7.0)]);
                self.dot((-1.5, -1.5), 1.5);
            }
            Icon::Ship => for (x, y) in [(0.0, -5.0), (5.0, 0.0), (-5.0, 5.0), (0.0, 5.0), (5.0, 5.0)] {
                self.dot((x, y), 2.1);
            },
            Icon::Tally => for (y, end) in [(-5.0, 7.0), (0.0, 4.0), (5.0, 1.0)] {
                self.dot((-5.8, y), 1.5);
                self.line(&[(-2.0, y), (end, y)]);
            },
            Icon::Grid => self.four_ways(|pen| pen.line(&[(-7.0, 2.5), (7.0, 2.5)])),
            Icon::Help => {
                self.arc((0.0, -3.0), 3.5, 180.0, 420.0);
                self.line(&[(1.8, 0.0), (0.0, 1.4), (0.0, 3.2)]);
                self.dot((0.0, 6.2), 1.1);
            }
            Icon::Library => {
                self.outline(&square(-7.5, -6.5, -4.5, 6.5));
                self.outline(&square(-1.5, -4.5, 1.5, 6.5));
                self.line(&[(4.0, -5.5), (7.5, 7.0)]);
            }
            Icon::Marquee => self.four_ways(|pen| {
                pen.line(&[(3.5, 6.5), (6.5, 6.5), (6.5, 3.5)]);
                pen.line(&[(-1.5, 6.5), (1.5, 6.5)]);
            }),
            Icon::Minus => self.line(&[(-5.0, 0.0), (5.0, 0.0)]),
            Icon::Pan => self.four_ways(|pen| {
                pen.line(&[(0.0, 0.0), (5.0, 0.0)]);
                pen.solid(&[(4.5, -2.8), (8.2, 0.0), (4.5, 2.8)]);
            }),
            Icon::Pause => {
                self.solid(&square(-5.0, -6.0, -1.5, 6.0));
                self.solid(&square(1.5, -6.0, 5.0, 6.0));
            }
            Icon::Pencil => {
                self.outline(&[(-6.5, 6.5), (-5.7, 2.7), (3.7, -6.7), (6.7, -3.7), (-2.7, 5.7)]);
                self.line(&[(1.5, -4.5), (4.5, -1.5)]);
            }
            Icon::Play => self.solid(&[(-4.0, -6.5), (7.0, 0.0), (-4.0, 6.5)]),
            Icon::Plus => self.four_ways(|pen| pen.line(&[(0.0, 0.0), (5.0, 0.0)])),
            Icon::Redo => {
                self.line(&[(3.0, -6.0), (6.5, -2.5), (3.0, 1.0)]);
                self.line(&[(6.0, -2.5), (-2.0, -2.5)]);
                self.arc((-2.0, 1.5), 4.0, 90.0, 270.0);
                self.line(&[(-2.0, 5.5), (1.5, 5.5)]);
            }
            Icon::Rewind => {
                self.solid(&square(-7.0, -5.0, -5.0, 5.0));
                self.solid(&[(1.0, -5.0), (1.0, 5.0), (-5.0, 0.0)]);
                self.solid(&[(7.0, -5.0), (7.0, 5.0), (1.0, 0.0)]);
            }
            Icon::Shrink => self.four_ways(|pen| pen.line(&[(2.5, 7.0), (2.5, 2.5), (7.0, 2.5)])),
            Icon::StepForwards => {
                self.solid(&square(-5.0, -5.0, -3.0, 5.0));
                self.solid(&[(-1.0, -5.0), (6.5, 0.0), (-1.0, 5.0)]);
            }
            Icon::Copies => {
                self.solid(&square(-7.0, -7.0, -1.5, -1.5));
                for (x, y) in [(2.0, -6.5), (-6.5, 2.0), (2.0, 2.0)] {
                    self.outline(&square(x, y, x + 4.5, y + 4.5));
                }
            }
            Icon::Route => {
                self.dot((-6.0, -5.5), 2.0);
                self.line(&[(-6.0, -5.5), (-6.0, 5.5), (0.0, 5.5), (0.0, -3.0), (7.0, -3.0)]);
                self.line(&[(4.0, -6.0), (7.0, -3.0), (4.0, 0.0)]);
            }
            Icon::Text => {
                self.line(&[(-5.5, -3.5), (-5.5, -6.0), (5.5, -6.0), (5.5, -3.5)]);
                self.line(&[(0.0, -6.0), (0.0, 6.5)]);
                self.line(&[(-2.5, 6.5), (2.5, 6.5)]);
            }
            Icon::Trail => {
                self.outline(&[(-7.0, -7.0), (-2.5, -7.0), (2.0, -2.5), (-2.5, 2.0), (-7.0, -2.5)]);
                self.solid(&square(1.0, 1.0, 7.5, 7.5));
            }
            Icon::Tick => self.line(&[(-6.0, 0.5), (-2.0, 4.5), (6.0, -4.5)]),
        }
    }
}
