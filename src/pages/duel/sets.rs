//! Dice to start from.

pub const EFRON: &str = "d{0,0,4,4,4,4},d{3,3,3,3,3,3},d{2,2,2,2,6,6},d{1,1,1,5,5,5}";
pub const THREE: &str = "d{2,2,4,4,9,9},d{1,1,6,6,8,8},d{3,3,5,5,7,7}";
pub const GRIME: &str =
    "d{4,4,4,4,4,9},d{2,2,2,7,7,7},d{0,5,5,5,5,5},d{3,3,3,3,8,8},d{1,1,6,6,6,6}";

/// The sets that the page offers, each after its name.
pub const PRESETS: [(&str, &str); 4] = [
    ("Three dice", THREE),
    ("Efron’s dice", EFRON),
    ("Grime’s dice", GRIME),
    ("Beat a number", "2d20kh1+5,15"),
];

/// The presets that the house can win with.
pub const CIRCLES: &[(&str, &str)] = PRESETS.split_at(3).0;
