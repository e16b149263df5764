//! Canonical apgcodes, and the names that the presets give to shapes.
//!
//! No preset is run here. Each is filed under the key of the one phase that it is
//! stored in, and an object looks up each of its own phases.

use std::sync::OnceLock;

use super::key::Key;
use super::shape::{Physics, Shape};
use super::symmetry::Symmetry;
use super::velocity::Velocity;
use crate::format::wechsler;
use crate::grid::{Budget, HashMap, Rect, StepError};
use crate::library::Library;
use crate::rule::Binary;

/// Beyond this side a code would be mostly blank space.
const LONGEST_SIDE: u64 = 4096;

/// Larger presets are not worth recognising.
pub(crate) const MOST_PRESET_CELLS: u128 = 2000;

/// Spelling a cell takes a turned copy of it, and its place in a sorted list.
const BYTES_PER_SPELT_CELL: usize = 40;

struct Preset {
    name: String,
    rule: Binary,
    shape: Shape,
    key: OnceLock<Key>,
}

#[derive(Debug, Default)]
pub(crate) struct Label {
    pub(crate) apgcode: Option<String>,
    pub(crate) name: Option<&'static str>,
}

/// The code and the name of the object with these phases. `hull` is the rectangle around them all.
pub(crate) fn label(
    phases: &[Shape],
    velocity: Velocity,
    hull: Rect,
    rule: Binary,
    budget: &Budget,
) -> Result<Label, StepError> {
    if !has_code(hull) {
        return Ok(Label::default());
    }
    let symmetries = Symmetry::all_of(rule);
    let mut code = None;
    for phase in phases {
        let _memory = budget.reserve(phase.len() * BYTES_PER_SPELT_CELL)?;
        for &symmetry in &symmetries {
            budget.yield_point()?;
            code = Some(best(code.into_iter().chain([spelling(phase, symmetry)])));
        }
    }
    let prefix = match velocity {
        velocity if velocity.is_moving() => format!("xq{}", velocity.period),
        velocity if velocity.period > 1 => format!("xp{}", velocity.period),
        _ => format!("xs{}", phases[0].len()),
    };
    let behaves_alike = |preset: &&Preset| {
        let (ours, theirs) = (Physics::plane(rule), Physics::plane(preset.rule));
        preset.rule == rule
            || phases
                .iter()
                .all(|phase| ours.step(phase) == theirs.step(phase))
    };
    Ok(Label {
        apgcode: code.map(|code| format!("{prefix}_{code}")),
        name: phases
            .iter()
            .find_map(|phase| presets_like(phase).find(behaves_alike))
            .map(|preset| preset.name.as_str()),
    })
}

/// The name of the preset of this rule that has exactly this shape, in any orientation.
pub(crate) fn preset_name(shape: &Shape, rule: Binary) -> Option<&'static str> {
    let preset = presets_like(shape).find(|preset| preset.rule == rule)?;
    Some(&preset.name)
}

fn has_code(bounds: Rect) -> bool {
    bounds.width().max(bounds.height()) <= LONGEST_SIDE
}

fn presets_like(shape: &Shape) -> impl Iterator<Item = &'static Preset> {
    static BY_SIZE: OnceLock<HashMap<Size, Vec<Preset>>> = OnceLock::new();
    let by_size = BY_SIZE.get_or_init(|| {
        let mut by_size: HashMap<Size, Vec<Preset>> = HashMap::default();
        for entry in Library::presets().entries() {
            let pattern = entry.pattern();
            if pattern.cells().population() > MOST_PRESET_CELLS || pattern.topology().is_bounded() {
                continue;
            }
            let shape = Shape::of(pattern.cells());
            if let Some((size, rule)) = size(&shape).zip(pattern.rule().binary()) {
                by_size.entry(size).or_default().push(Preset {
                    name: entry.name().to_owned(),
                    rule,
                    shape,
                    key: OnceLock::new(),
                });
            }
        }
        by_size
    });
    let candidates = size(shape).and_then(|size| by_size.get(&size));
    let key = |shape: &Shape| Key::of_cells("", shape, &[], Symmetry::of_squares());
    let wanted = candidates.map(|_| key(shape));
    let candidates = candidates.into_iter().flatten();
    candidates.filter(move |preset| wanted == Some(*preset.key.get_or_init(|| key(&preset.shape))))
}

/// The population, the shorter side and the longer side.
type Size = (usize, u64, u64);

fn size(shape: &Shape) -> Option<Size> {
    let bounds = shape.bounds().filter(|&bounds| has_code(bounds))?;
    let (width, height) = (bounds.width(), bounds.height());
    Some((shape.len(), width.min(height), width.max(height)))
}

fn spelling(shape: &Shape, symmetry: Symmetry) -> String {
    let first = shape.first().copied().unwrap_or_default();
    wechsler(&Vec::from_iter(
        shape
            .iter()
            .map(|cell| symmetry.apply(cell.offset(-first.x, -first.y))),
    ))
}

fn best(spellings: impl Iterator<Item = String>) -> String {
    let shortest = spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    shortest.unwrap_or_default()
}
