//! Colours, and the sets of them that pictures use.

use std::fmt;

use crate::rule::{Rule, State};

/// Red, green and blue, in sRGB.
pub type Colour = [u8; 3];

/// A set of colours for the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Pale cells on a dark ground.
    #[default]
    Dark,
    /// Dark cells on a pale ground, as for print.
    Light,
    /// High contrast, with hues that differ along blue and yellow and also in lightness.
    ColourBlind,
}

/// The colours of a [`Theme`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colours {
    /// Dead cells.
    pub background: Colour,
    /// Live cells, and solid regions from afar.
    pub live: Colour,
    /// Thinly populated regions from afar.
    pub sparse: Colour,
    /// Cells just born, when cells are coloured by age.
    pub young: Colour,
    /// Cells that have long been alive, when cells are coloured by age.
    pub old: Colour,
    /// Cells that have just died, when trails are shown.
    pub trail: Colour,
    /// Grid lines.
    pub grid: Colour,
    /// Every tenth grid line.
    pub major_grid: Colour,
    /// What lies off the grid.
    pub outside: Colour,
    /// The edge of the grid.
    pub border: Colour,
    /// Cells that are about to be placed.
    pub floating: Colour,
    /// Cells of a preview.
    pub ghost: Colour,
    /// Live cells where the pattern is still active, when cells are coloured by activity.
    pub active: Colour,
    /// The other live cells then.
    pub calm: Colour,
}

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Dark, Self::Light, Self::ColourBlind];

    /// The name in lower case: `dark`, `light` or `colour-blind`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::ColourBlind => "colour-blind",
        }
    }

    /// The theme of this name, in any case and with either spelling of "colour".
    pub fn from_name(name: &str) -> Option<Self> {
        let plain = |name: &str| {
            (name.to_lowercase().replace(['-', '_', ' '], "")).replace("color", "colour")
        };
        (Self::ALL.iter().copied()).find(|theme| plain(theme.name()) == plain(name))
    }

    /// The colour of a state under a History or Super rule. The hues are Golly's, made lighter or
    /// darker to suit the ground.
    pub fn colour_of(self, state: State) -> Colour {
        let history = match self {
            Self::Dark => [0x2bee4b, 0x15248a, 0xe6ffe6, 0xee2b2b, 0xffe81f, 0x70747a],
            Self::Light => [0x0a9430, 0xbdd0f8, 0x0b2412, 0xf2584b, 0xdba900, 0x7f8288],
            Self::ColourBlind => [0x1fd6a4, 0x0b2f7a, 0xe4f6ff, 0xc94f00, 0xf0e442, 0x6e6e6e],
        };
        #[rustfmt::skip]
        const SUPER: [u32; 19] = [
            0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072,
            0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x33333d,
            0xff007f,
        ];
        let ground = self.colours().background;
        match usize::from(state.number()) {
            0 => ground,
            26.. => self.colours().live,
            number @ 1..=6 => rgb(history[number - 1]),
            // On a pale ground it is the live cells that are dark.
            number if self == Self::Light => match (rgb(SUPER[number - 7]), state.is_alive()) {
                ([255, 255, 255], _) => self.colours().live,
                (colour, true) => mix(colour, [0; 3], 0.3),
                (colour, false) if number <= 12 => mix(colour, ground, 0.65),
                (colour, false) => mix(colour, [0; 3], 0.08),
            },
            number => rgb(SUPER[number - 7]),
        }
    }

    /// The colour of a state under any rule. A rule's own colour is moved towards that of live cells
    /// as far as it takes to stand out from the ground.
    pub fn colour_under(self, rule: Rule, state: State) -> Colour {
        /// Out of 255.
        const LEAST_CONTRAST: f32 = 55.0;
        let (Some(colour), colours) = (rule.colour_of(state), self.colours()) else {
            return self.colour_of(state);
        };
        let [own, ground, live] = [colour, colours.background, colours.live].map(lightness);
        let wanted = ground + LEAST_CONTRAST.copysign(live - ground);
        let lack = (wanted - own) / (live - own);
        match (wanted - own) * (live - ground) > 0.0 {
            true => mix(colour, colours.live, lack),
            false => colour,
        }
    }

    /// The theme's colours.
    pub const fn colours(self) -> Colours {
        match self {
            Self::Dark => Colours {
                background: rgb(0x0e1218),
                live: rgb(0xe8f1f8),
                sparse: rgb(0x4a94d6),
                young: rgb(0xfff0b8),
                old: rgb(0x3fa9e0),
                trail: rgb(0x6b3578),
                grid: rgb(0x1a202a),
                major_grid: rgb(0x28313f),
                outside: rgb(0x252a33),
                border: rgb(0x6b7a90),
                floating: rgb(0xffb547),
                ghost: rgb(0x5fe0b0),
                active: rgb(0xff8a3c),
                calm: rgb(0x6f87a6),
            },
            Self::Light => Colours {
                background: rgb(0xfbfaf7),
                live: rgb(0x161d29),
                sparse: rgb(0x3f7fc4),
                young: rgb(0xe0590b),
                old: rgb(0x1b3a6b),
                trail: rgb(0xb5d3ee),
                grid: rgb(0xe9e7e1),
                major_grid: rgb(0xd2cfc6),
                outside: rgb(0xdad8d2),
                border: rgb(0x7a7d85),
                floating: rgb(0xd9730d),
                ghost: rgb(0x0f9d76),
                active: rgb(0xe03c0b),
                calm: rgb(0x7d91ab),
            },
            Self::ColourBlind => Colours {
                background: rgb(0x000000),
                live: rgb(0xffffff),
                sparse: rgb(0x3d9be0),
                young: rgb(0xf0e442),
                old: rgb(0x3d9be0),
                trail: rgb(0x555555),
                grid: rgb(0x1c1c1c),
                major_grid: rgb(0x333333),
                outside: rgb(0x2b2b2b),
                border: rgb(0xa0a0a0),
                floating: rgb(0xe69f00),
                ghost: rgb(0x56b4e9),
                active: rgb(0xffc933),
                calm: rgb(0x3d7fb8),
            },
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The colour `part` of the way from one to the other.
pub(super) fn mix(from: Colour, to: Colour, part: f32) -> Colour {
    std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * part + 0.5) as u8
    })
}

fn lightness(colour: Colour) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    0.3 * red + 0.59 * green + 0.11 * blue
}
