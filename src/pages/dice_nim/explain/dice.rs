//! A picture of the dice before they are rolled.

use crate::chance::{Dice, Part, Sign};
use crate::games::dice_nim::Bet;

const MOST_HEAPS: usize = 6;
const MOST_DICE_IN_A_POOL: u32 = 3;
const MOST_TERMS: usize = 3;
const LONGEST_NAME: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A six-sided die, lying with this face up.
    Pips(u32),
    /// Any other dice, by their name.
    Tile(String),
    /// A sign, a count or a constant.
    Words(String),
}

/// The pieces for each heap. Heaps that do not fit are counted in a last entry.
pub fn pieces(bet: &Bet) -> Vec<Vec<Piece>> {
    let mut faces = [5, 3, 6, 2, 4, 1].into_iter().cycle();
    let (shown, rest) = bet.heaps().split_at(bet.heaps().len().min(MOST_HEAPS));
    let mut heaps: Vec<_> = shown.iter().map(|dice| heap(dice, &mut faces)).collect();
    if !rest.is_empty() {
        heaps.push(vec![Piece::Words(format!("and {} more", rest.len()))]);
    }
    heaps
}

fn heap(dice: &Dice, faces: &mut impl Iterator<Item = u32>) -> Vec<Piece> {
    if dice.terms.len() > MOST_TERMS {
        return vec![Piece::Words(dice.to_string())];
    }
    let mut pieces = Vec::new();
    for term in &dice.terms {
        if term.sign == Sign::Minus {
            pieces.push(Piece::Words("−".to_owned()));
        } else if pieces.contains(&Piece::Words("−".to_owned())) {
            pieces.push(Piece::Words("+".to_owned()));
        }
        let (count, sides) = match &term.part {
            Part::Pool(pool) if let Some(plain) = pool.plain() => plain,
            part => {
                let name = part.to_string();
                pieces.push(if name.len() > LONGEST_NAME {
                    Piece::Words(name)
                } else {
                    Piece::Tile(name)
                });
                continue;
            }
        };
        let drawn = if count > MOST_DICE_IN_A_POOL { 1 } else { count };
        if drawn < count {
            pieces.push(Piece::Words(format!("{count} ×")));
        }
        pieces.extend(faces.take(drawn as usize).map(|face| match sides {
            6 => Piece::Pips(face),
            sides => Piece::Tile(format!("d{sides}")),
        }));
    }
    let ending = match dice.constant {
        constant if dice.terms.is_empty() => constant.to_string(),
        0 => return pieces,
        constant @ 1.. => format!("+ {constant}"),
        constant => format!("− {}", -constant),
    };
    pieces.push(Piece::Words(ending));
    pieces
}
