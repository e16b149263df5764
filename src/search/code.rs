//! The codes that objects are counted under.

use crate::analysis::{Kind, Object};

/// What has a name in Life, but no apgcode.
const GROWTH_NAMES: [(&str, &str); 3] = [
    (
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "Block-laying switch engine",
    ),
    (
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
        "Glider-producing switch engine",
    ),
    (
        "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03",
        "Gosper glider gun",
    ),
];

/// Catagolue spells out no larger object.
pub(super) fn is_spelt(code: &str) -> bool {
    const LONGEST: usize = 1280;
    code.len() <= LONGEST
}

/// The code that the object is counted under.
pub(super) fn code_of(object: &Object) -> String {
    let (species, period) = (object.species(), object.velocity().period());
    match (species.apgcode(), species.kind()) {
        (Some(code), _) if is_spelt(code) => code.into(),
        (_, Kind::StillLife) => format!("ov_s{}", object.population()),
        (_, Kind::Oscillator) => format!("ov_p{period}"),
        _ => format!("ov_q{period}"),
    }
}

pub(super) fn name_of_growth(code: &str) -> Option<&'static str> {
    GROWTH_NAMES
        .iter()
        .find(|(known, _)| *known == code)
        .map(|&(_, name)| name)
}
