//! Numbers and settings as the user reads them.

use crate::{Edges, Topology};

use super::state::Speed;
use crate::number::{counted, grouped};

pub fn cells(count: u128) -> String {
    counted(count, "cell")
}

/// A number in at most seven characters or so: `950`, `12,400`, `3.1 M`, `1.2e15`.
pub fn rounded(value: f64) -> String {
    match value.abs() {
        ..1e6 if value < 0.0 => format!("-{}", rounded(-value)),
        ..1e6 => grouped(value.round() as u64),
        ..1e9 => format!("{:.1} M", value / 1e6),
        _ => format!("{value:.1e}"),
    }
}

pub fn speed(speed: Speed) -> String {
    match speed.step_log2() {
        0 => format!("{} gen/s", speed.steps_per_second()),
        1..=13 => format!("step {}", grouped(speed.step())),
        log2 => format!("step 2^{log2}"),
    }
}

/// Pixels to cells, as on a map.
pub fn zoom(points_per_cell: f64) -> String {
    let ratio = |value: f64| match value {
        ..10.0 => format!("{}", (value * 10.0).round() / 10.0),
        _ => rounded(value),
    };
    if points_per_cell >= 1.0 {
        format!("{}:1", ratio(points_per_cell))
    } else {
        format!("1:{}", ratio(points_per_cell.recip()))
    }
}

pub fn grid(topology: Topology) -> String {
    let side = |size: Option<u64>| size.map_or("∞".into(), grouped);
    let is_finite = topology.width().and(topology.height()).is_some();
    let kind = match topology.edges() {
        None => return "unbounded".into(),
        Some(Edges::Dead) => "dead edges",
        Some(Edges::Wrap) if is_finite => "torus",
        Some(Edges::Wrap) => "tube",
        Some(Edges::Shifted { .. }) => "shifted torus",
        Some(Edges::Klein { .. }) => "Klein bottle",
        Some(Edges::CrossSurface) => "cross-surface",
        Some(Edges::Sphere) => "sphere",
        Some(_) => "grid",
    };
    format!(
        "{}×{} {kind}",
        side(topology.width()),
        side(topology.height())
    )
}
