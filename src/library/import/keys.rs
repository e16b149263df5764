//! What the keys of other people's JSON usually mean.
//!
//! Keys are compared without regard to case, spaces, `-` and `_`. Each list is in order of
//! preference.

use crate::library::json::{Json, Member};

/// A list of keys that mean the same.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// With a space between each two.
    words: &'static str,
    /// The [`mark`] of every word. Most keys are in no list, and this shows it without a search.
    marks: u64,
}

/// One of 64 bits, picked by a word's first letter and its length.
const fn mark(first: u8, length: usize) -> u64 {
    1 << ((first as usize + 11 * length) % 64)
}

const fn keys(words: &'static str) -> Keys {
    let letters = words.as_bytes();
    let (mut marks, mut start, mut end) = (0, 0, 0);
    while end <= letters.len() {
        if end == letters.len() || letters[end] == b' ' {
            marks |= mark(letters[start], end - start);
            start = end + 1;
        }
        end += 1;
    }
    Keys { words, marks }
}

impl Keys {
    /// The place of `key` in the list.
    pub(super) fn rank(self, key: &str) -> Option<usize> {
        const LONGEST: usize = 16;
        let (mut letters, mut length) = ([0; LONGEST], 0);
        for letter in key
            .bytes()
            .filter(|letter| !matches!(letter, b' ' | b'-' | b'_'))
        {
            *letters.get_mut(length)? = letter.to_ascii_lowercase();
            length += 1;
        }
        if self.marks & mark(letters[0], length) == 0 {
            return None;
        }
        let mut words = self.words.as_bytes().split(|&byte| byte == b' ');
        words.position(|word| word.iter().eq(&letters[..length]))
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.rank(key).is_some()
    }

    /// What `read` makes of the object's best member that has one of these keys and that it accepts.
    pub(super) fn find<'a, T>(
        self,
        object: Json<'a>,
        read: impl Fn(Json<'a>) -> Option<T>,
    ) -> Option<T> {
        self.find_among(object.members(), read)
    }

    /// As `find`, among some of an object's members.
    pub(super) fn find_among<'a, T>(
        self,
        members: impl Iterator<Item = Member<'a>>,
        read: impl Fn(Json<'a>) -> Option<T>,
    ) -> Option<T> {
        let mut best: Option<(usize, T)> = None;
        for (key, value) in members {
            if let Some(rank) = self.rank(key)
                && best.as_ref().is_none_or(|(best_rank, _)| rank < *best_rank)
                && let Some(found) = read(value)
            {
                if rank == 0 {
                    return Some(found);
                }
                best = Some((rank, found));
            }
        }
        best.map(|(_, found)| found)
    }
}

pub(super) const NAME: Keys = keys("name title patternname displayname label nombre nom nome");
pub(super) const IDENTIFIER: Keys = keys("id key slug filename file");
pub(super) const ALIASES: Keys = keys("aliases alias aka");
pub(super) const AUTHOR: Keys = keys("author authors discoverer discoveredby creator foundby by");
pub(super) const DESCRIPTION: Keys =
    keys("description desc comments comment summary notes note about definition info");
pub(super) const CATEGORY: Keys = keys("category patterntype type kind group class family");
pub(super) const RULE: Keys = keys("rule rulestring rules ruleset");
pub(super) const BIRTH: Keys = keys("birth born births b birthrule birthrules");
pub(super) const SURVIVAL: Keys =
    keys("survival survive survives survivals stay s survivalrule survivalrules surviverule");
pub(super) const GENERATION: Keys = keys("generation gen");
pub(super) const POSITION: Keys = keys("position pos");
pub(super) const POPULATION: Keys = keys("population cellcount pop numcells");
pub(super) const WIDTH: Keys = keys(
    "width w cols columns numcols numcolumns ncols ncolumns colcount columncount gridcols \
     gridcolumns sizex xsize gridwidth boardwidth nx dimx xdim ancho columnas largeur colonnes \
     largura colunas breite spalten size gridsize boardsize",
);
pub(super) const HEIGHT: Keys = keys(
    "height h rows numrows nrows rowcount gridrows sizey ysize gridheight boardheight ny dimy \
     ydim alto filas hauteur lignes altura linhas hoehe zeilen size gridsize boardsize",
);

/// The first and last column of a box, and its first and last row.
pub(super) const EDGES: [(Keys, Keys); 2] = [
    (
        keys("minx xmin mincol left"),
        keys("maxx xmax maxcol right"),
    ),
    (
        keys("miny ymin minrow top"),
        keys("maxy ymax maxrow bottom"),
    ),
];

/// Other keys for a position. Unlike those of [`POSITION`], they may also hold cells.
pub(super) const OFFSET: Keys = keys(
    "offset origin topleft startposition startpos initialposition location translation start at",
);

/// The keys of a position's column and row, where each has its own.
pub(super) const OFFSET_AXES: (Keys, Keys) = (
    keys("offsetx xoffset coloffset offsetcol columnoffset originx startx startcol positionx posx"),
    keys("offsety yoffset rowoffset offsetrow originy starty startrow positiony posy"),
);

/// Keys whose text may say which number of a pair comes first.
pub(super) const ORDER: Keys = keys(
    "order axes axisorder coordinateorder coordorder coordinateformat coordformat cellformat \
     coordinatesystem coordinates coords format",
);

/// Objects that hold a width and a height.
pub(super) const SIZE: Keys = keys("size gridsize boardsize dimensions");

/// Those, and other objects whose width and height the cells must fit in.
pub(super) const FRAME: Keys =
    keys("size dimensions bounds bbox boundingbox gridsize boardsize grid board settings config");

/// Objects that may hold the rule on behalf of their parent.
pub(super) const SETTINGS: Keys = keys("settings config configuration options params parameters");

/// The keys under which an object that stands for a rule spells it.
pub(super) const SPELLING: Keys = keys("rulestring rule string notation code value name");

/// Objects that hold the name and description on behalf of their parent.
pub(super) const METADATA: Keys = keys("meta metadata info header properties");

/// Other remarks, which are not cells even if they look like them.
const REMARKS: Keys = keys(
    "version format $schema url link links source license licence date created updated year tags \
     color colour colors colours palette period speed velocity displacement direction offset \
     origin center centre anchor bounds bbox boundingbox dimensions validation settings count \
     neighbors neighbours dead deadcells $type $id",
);

/// Keys that say that the cells are listed by their coordinates.
pub(super) const COORDINATES: Keys = keys(
    "coordinates coords points positions offsets livecells alivecells livingcells activecells \
     live alive living pairs",
);

/// Keys that say that the cells are drawn.
pub(super) const DRAWING: Keys =
    keys("rows grid matrix board bitmap picture plaintext ascii lines field");

/// Keys that hold cells without saying how.
const CELLS: Keys = keys(
    "cells rle pattern shape data layout state initialstate initial seed structure template body \
     map world universe content code value apgcode $values",
);

/// Keys that hold other things without naming them.
const WRAPPERS: Keys = keys(
    "patterns presets items entries list library lexicon categories groups children results \
     shapes templates examples collection frames phases states generations default",
);

/// Kinds of pattern, which name a group even in the singular.
const KINDS: Keys = keys(
    "still stilllife static stable oscillator oscillating periodic spaceship ship moving gun \
     puffer rake methuselah basic simple advanced classic custom misc other",
);

/// The keys under which a cell keeps its column and row together.
pub(super) const PLACE: Keys = keys("position pos coord coordinate location loc point");

/// The keys of a cell's column and row.
pub(super) const AXES: [(Keys, Keys); 4] = [
    (keys("x posx xpos dx xs"), keys("y posy ypos dy ys")),
    (
        keys("col column c colindex cols columns"),
        keys("row r rowindex rows"),
    ),
    (keys("j"), keys("i")),
    // A tuple, as .NET writes it.
    (keys("item1"), keys("item2")),
];

/// The keys that say whether a cell is alive.
pub(super) const ALIVE: Keys = keys(
    "alive isalive live islive living isliving active isactive on ison filled isfilled occupied populated \
     state cellstate currentstate status value val v",
);
pub(super) const DEAD: Keys = keys("dead isdead");

/// How strongly a key promises cells; lower is stronger.
pub(super) fn cell_rank(key: &str) -> Option<usize> {
    const SUREST_CELL_KEYS: usize = 3;
    match CELLS.rank(key) {
        Some(rank) if rank < SUREST_CELL_KEYS => Some(rank),
        _ if COORDINATES.has(key) || DRAWING.has(key) => Some(SUREST_CELL_KEYS),
        rank => rank.map(|rank| rank + 1),
    }
}

/// Whether `key` promises cells more strongly than `other`.
pub(super) fn promises_more(key: &str, other: &str) -> bool {
    cell_rank(key).is_some_and(|rank| cell_rank(other).is_none_or(|other| rank < other))
}

/// Whether the key is about a pattern or library, and so holds neither cells nor patterns.
pub(super) fn is_remark(key: &str) -> bool {
    let about = [NAME, IDENTIFIER, ALIASES, AUTHOR, DESCRIPTION, CATEGORY];
    let setting = [RULE, GENERATION, POSITION, METADATA, REMARKS];
    about.iter().chain(&setting).any(|keys| keys.has(key))
}

/// Whether anything is ever looked up under this key on behalf of a pattern.
pub(super) fn is_field(key: &str) -> bool {
    let numbers = [BIRTH, SURVIVAL, POPULATION, WIDTH, HEIGHT, FRAME];
    let places = [OFFSET, OFFSET_AXES.0, OFFSET_AXES.1, ORDER];
    is_remark(key) || numbers.iter().chain(&places).any(|keys| keys.has(key))
}

pub(super) fn is_plural(key: &str) -> bool {
    key.ends_with('s') && !key.ends_with("ss")
}

/// Whether the key sounds like a group of patterns, and not like one.
pub(super) fn is_group(key: &str) -> bool {
    is_plural(key) || KINDS.has(key) || WRAPPERS.has(key)
}

/// Whether the key would make a poor name for what it holds.
pub(super) fn is_generic(key: &str) -> bool {
    WRAPPERS.has(key) || cell_rank(key).is_some()
}
