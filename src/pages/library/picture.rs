//! An exhibit's picture, written as the things on its felt, with ` / ` between its rows.
//!
//! `HT` are coins, `⚀⚅` dice, `<20>` a die of many sides, `A♠` a card and `[9_May]` a tile. `o` is
//! a counter, and `r`, `g`, `b`, `y` and `k` are coloured ones. Any other word is a caption.
//! An underscore is a space.

pub const CAPTION: &str = "legend";

pub struct Thing {
    /// Its classes in the style sheets.
    pub look: &'static str,
    #[cfg_attr(not(feature = "ui"), expect(dead_code, reason = "only the page draws it"))]
    pub face: String,
}

/// The things of a row, or of a whole picture.
pub fn things(row: &str) -> impl Iterator<Item = Thing> {
    row.split(' ').flat_map(|word| {
        word.chars()
            .map(by_its_sign)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_else(|| vec![worded(word)])
    })
}

fn by_its_sign(sign: char) -> Option<Thing> {
    let (look, face) = match sign {
        'H' => ("coin heads", sign),
        'T' => ("coin tails", sign),
        '⚀'..='⚅' => ("die", char::from_digit(sign as u32 - '⚀' as u32 + 1, 10)?),
        'o' | 'r' | 'g' | 'b' | 'y' | 'k' => ("disc", sign),
        _ => return None,
    };
    Some(Thing { look, face: face.to_string() })
}

fn worded(word: &str) -> Thing {
    let look = match word.chars().last() {
        Some('>') => "tile many-sided",
        Some(']') => "tile",
        Some('♥' | '♦') => "playing-card red",
        Some('♠' | '♣') => "playing-card",
        _ => CAPTION,
    };
    Thing { look, face: word.trim_matches(['<', '>', '[', ']']).replace('_', " ") }
}
