//! Rules that people know by name.

/// The best known come first.
pub(super) const NAMED: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Just Friends", "B2-a/S12"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("tlife", "B3/S2-i34q"),
    ("Walled Cities", "B45678/S2345"),
    ("AntiLife", "B0123478/S01234678"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Spirals", "2/234/5"),
    ("Swirl", "23/34/8"),
    ("Transers", "345/26/5"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("WireWorld", "WireWorld"),
];

/// Names that are read but not offered: second names, and rarer rules.
const ALSO_KNOWN: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("DayNight", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Flakes", "B3/S012345678"),
    ("Inkspot", "B3/S012345678"),
    ("Persian Rug", "B234/S"),
    ("Replicator 2", "B1357/S02468"),
    ("Corrosion of Conformity", "B3/S124"),
    ("DotLife", "B3/S023"),
    ("DrighLife", "B367/S23"),
    ("Grounded Life", "B35/S23"),
    ("H-trees", "B1/S012345678"),
    ("Holstein", "B35678/S4678"),
    ("Iceballs", "B25678/S5678"),
    ("LeapLife", "B2n3/S23-q"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Pseudo Life", "B357/S238"),
    ("SnowLife", "B3/S1237"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
];

/// A name without its case, spaces and punctuation.
pub(super) fn folded(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and").replace('×', "x");
    name.replace([' ', '-', '_', '\'', '’'], "")
}

/// The notation of the rule with this name. WireWorld has none, for it is a file.
pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let wanted = folded(name);
    (NAMED.iter().chain(ALSO_KNOWN))
        .filter(|(name, notation)| name != notation)
        .find_map(|&(name, notation)| (folded(name) == wanted).then_some(notation))
}

/// The name that this one is a slip of the finger away from.
pub(super) fn closest(name: &str) -> Option<&'static str> {
    let wanted = folded(name);
    (NAMED.iter().map(|&(name, _)| name))
        .find(|name| strsim::damerau_levenshtein(&folded(name), &wanted) == 1)
}
