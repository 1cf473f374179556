//! Nim, in which one side says who starts and the other lays out the heaps.

use serde::{Deserialize, Serialize};

use super::{
    Deal, Felt, OPENER, Pick, Picture, Press, Proposition, REPLIER, Table, Terms, Turn, Why,
};
use crate::chance::Generator;
use crate::exact::{Fraction, fraction};
use crate::games::nim::{Hint, Move, NimMatch, Rules, Side, Skill};
use crate::pages::nim::explain::board::{Heap, Marks, lay_out};
use crate::pages::nim::explain::reason::Analysis;
use crate::pages::nim::explain::words::taking;
use crate::present::words::{capitalised, listed};

pub struct Nim;

/// The heaps to choose among after each opening. Those of a customer have not been seen before.
const LAYOUTS: [&[[u32; 3]]; 4] = [
    &[[3, 4, 5], [2, 4, 6]],
    &[[3, 4, 5], [2, 4, 6]],
    &[[2, 3, 5], [1, 4, 5], [3, 4, 6]],
    &[[1, 2, 3], [3, 5, 6], [1, 3, 5]],
];

/// Heaps on the table, and how much help is drawn on them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NimHeaps {
    pub game: NimMatch,
    help: Help,
    last_mover: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Help {
    None,
    Groups,
    /// The groups, with any that has no partner marked.
    Partners,
}

impl NimHeaps {
    /// A move that was picked in an earlier position may no longer fit, and is then not shown.
    pub fn lay_out(&self, picked: Option<Move>) -> Vec<Heap> {
        let preview = picked.filter(|&step| self.game.after(step).is_ok());
        let mut marks = Marks { preview, ..Marks::default() };
        if self.help != Help::None {
            marks.draw(&self.game, &Hint::of(&self.game), None);
        }
        for group in marks.pictures.iter_mut().flat_map(|picture| &mut picture.groups) {
            group.is_marked &= self.help == Help::Partners;
        }
        lay_out(&self.game, &marks, None, &self.last_mover)
    }
}

/// The side that takes this place in the order of play.
fn side_of(terms: Terms, place: Side) -> usize {
    if Side::after(terms.opening) == place { OPENER } else { REPLIER }
}

/// The moves are each heap and its amount.
fn game(terms: Terms, moves: &[u8]) -> NimMatch {
    let heaps = LAYOUTS[terms.opening][terms.reply];
    let mut game = NimMatch::new(Rules::default(), &heaps).expect("the heaps are small");
    let mut steps = moves.as_chunks().0.iter();
    _ = steps.try_for_each(|&[heap, amount]| {
        game.play(Move { heap: heap.into(), amount: amount.into() })
    });
    game
}

/// The side that wins from the start, with best play.
pub(super) fn winner(game: &NimMatch) -> Side {
    if Hint::of(game).winning_moves.is_empty() { Side::Second } else { Side::First }
}

impl Proposition for Nim {
    fn openings(&self) -> Vec<Pick> {
        [Pick::places(), Pick::places()].concat()
    }

    fn rounds(&self) -> &'static [&'static [usize]] {
        &[&[0, 1], &[2, 3]]
    }

    fn replies(&self, opening: usize) -> Vec<Pick> {
        let pick = |heaps: &[u32; 3]| {
            Pick::named(format!("laying out {}", listed(&heaps.map(|size| size.to_string()))))
        };
        LAYOUTS[opening].iter().map(pick).collect()
    }

    fn task(&self) -> &'static str {
        "Lay out heaps that you can win from, and then win."
    }

    fn chance(&self, terms: Terms) -> Fraction {
        fraction(u8::from(side_of(terms, winner(&game(terms, &[]))) == REPLIER), 1)
    }

    fn worth(&self, terms: Terms) -> String {
        let is_won = self.chance(terms) == fraction(1, 1);
        if is_won { "always wins, with best play" } else { "loses to best play" }.to_owned()
    }

    fn stakes(&self, _: Terms) -> [i32; 2] {
        [10, 10]
    }

    fn games(&self) -> usize {
        1
    }

    fn table(&self, deal: Deal) -> Table {
        let game = game(deal.terms, deal.moves);
        let mover = side_of(deal.terms, game.to_move());
        let last_mover = deal.name(1 - mover);
        let took = |&step: &Move| format!("{} took {}. ", capitalised(last_mover), taking(step));
        let took = game.moves().last().map(took).unwrap_or_default();
        let (turn, said) = match game.ending() {
            Some(ending) => (
                Turn::Over(side_of(deal.terms, ending.winner)),
                format!("{} took the last counter.", capitalised(last_mover)),
            ),
            None if mover != deal.visitor => (Turn::Opponent, took),
            None => (Turn::Visitor, format!("{took}Tap a counter to pick it and those after it.")),
        };
        let help = if deal.visitor == REPLIER { Help::Groups } else { Help::None };
        let felt = Felt::Heaps(NimHeaps { game, help, last_mover: last_mover.to_owned() });
        Table { turn, standings: <_>::default(), felt, said }
    }

    fn play(&self, deal: Deal, press: Option<Press>, generator: &mut Generator) -> Vec<u8> {
        let mut game = game(deal.terms, deal.moves);
        let step = match press {
            Some(Press::Take(step)) => Some(step),
            Some(_) => None,
            None if deal.visitor == OPENER => Skill::Perfect.choose(&game, generator),
            None => Skill::Medium.choose(&game, generator),
        };
        _ = step.map(|step| game.play(step));
        game.moves().iter().flat_map(|step| [step.heap as u8, step.amount as u8]).collect()
    }

    fn judge(&self, deal: Deal, press: Press) -> Option<bool> {
        let (Press::Take(step), game) = (press, game(deal.terms, deal.moves)) else { return None };
        let winning = Hint::of(&game).winning_moves;
        (!winning.is_empty() && game.after(step).is_ok()).then(|| winning.contains(&step))
    }

    fn why(&self, terms: Terms) -> Why {
        let game = game(terms, &[]);
        let Analysis { how, state, .. } = Analysis::of(&game, &Hint::of(&game), None);
        let plan = match winner(&game) {
            Side::First => "so the first player takes that, and leaves only pairs",
            Side::Second => "so the first player must break a pair",
        };
        Why {
            title: "The house keeps groups in pairs".to_owned(),
            words: format!(
                "{how} A group’s partner is one of its size in another heap. Here {state}, {plan}. \
                 Any move breaks a pair, and the next can always mend it, down to the last counter."
            ),
            picture: Picture::Heaps(NimHeaps {
                game,
                help: Help::Partners,
                last_mover: String::new(),
            }),
        }
    }

    fn trick(&self) -> &'static str {
        "With matches or coins, always leave every group with a partner. Two equal heaps will \
         do, and so will heaps of 1, 2 and 3."
    }
}
