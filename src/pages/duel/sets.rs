//! Dice to start from.

pub const EFRON: &str = "d{0,0,4,4,4,4},d{3,3,3,3,3,3},d{2,2,2,2,6,6},d{1,1,1,5,5,5}";
pub const THREE: &str = "d{2,2,4,4,9,9},d{1,1,6,6,8,8},d{3,3,5,5,7,7}";
pub const GRIME: &str =
    "d{4,4,4,4,4,9},d{2,2,2,7,7,7},d{0,5,5,5,5,5},d{3,3,3,3,8,8},d{1,1,6,6,6,6}";

/// The sets that the house can win with, each after its name.
pub const CIRCLES: &[(&str, &str)] =
    &[("Three dice", THREE), ("Efron’s dice", EFRON), ("Grime’s dice", GRIME)];

/// A duel for each kind of notation, after what it means.
pub const EXAMPLES: [(&str, &str); 8] = [
    ("Count hits on 5+ against blocks on 4+", "Attack: 5d6cs>=5,Defence: 3d6cs>=4"),
    ("Keep the higher die, to beat a number", "2d20kh1+5,15"),
    ("Explode: roll again on the top face", "d6!,d8"),
    ("Reroll 1s and 2s once", "Sword: 2d6ro<=2,Axe: d12ro<=2"),
    ("Count 6 or more, less each 1", "6d10cs>=6f1,1"),
    ("Drop the lowest and the highest", "5d6dl1dh1,3d6"),
    ("Count anything under 10 as 10", "d20min10,d20+3"),
    ("Multiply and divide", "d6*d6,floor(8d6/2)"),
];
