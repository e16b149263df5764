//! The limits that cells and runs can reach.

/// A limit was reached. Whatever was being changed is left whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// A live cell would lie beyond [`COORDINATE_LIMIT`](crate::COORDINATE_LIMIT).
    #[error("a cell would lie beyond the coordinate limit of ±2^62")]
    Coordinates,
    /// The generation would not fit in 64 bits.
    #[error("the generation would pass its limit of 2^64 − 1")]
    Generation,
    /// The cells need more memory than is allowed.
    #[error("the cells need more than the memory limit of {}", describe_size(*limit))]
    Memory {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The rule looks further than the grid's edges are defined.
    #[error("Larger than Life runs only on the plane, within dead edges or on an unshifted torus")]
    TwistedGrid,
}

pub(crate) fn describe_size(bytes: usize) -> String {
    let (shift, unit) = match bytes {
        0..0x400 => return format!("{bytes} bytes"),
        0x400..0x10_0000 => (10, "KiB"),
        0x10_0000..0x4000_0000 => (20, "MiB"),
        _ => (30, "GiB"),
    };
    let amount = bytes as f64 / f64::from(1 << shift);
    format!("{} {unit}", (amount * 10.0).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_memory_error_names_its_limit() {
        let message = |limit| LimitError::Memory { limit }.to_string();
        assert!(message(100 << 20).ends_with("limit of 100 MiB"));
        assert!(message(3 << 29).ends_with("limit of 1.5 GiB"));
        assert!(message(12).ends_with("limit of 12 bytes"));
    }
}
