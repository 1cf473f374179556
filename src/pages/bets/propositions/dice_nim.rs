//! Dice Nim, in which one side names the stakes and the other picks a place.

use num_traits::Signed;

use super::nim::winner;
use super::{
    Cell, Deal, Felt, OPENER, Pick, Picture, Press, Proposition, REPLIER, Standing, Table, Terms,
    Throws, Turn, Why, face,
};
use crate::chance::Generator;
use crate::exact::{Fraction, fraction};
use crate::games::dice_nim::{Bet, BetOdds, LosingRoll, Roll, losing_rolls};
use crate::games::nim::{Hint, Last, NimMatch, Rules, Side};
use crate::link::values::read_dice;
use crate::pages::bets::tour::count_chips;
use crate::pages::nim::explain::reason::Analysis;
use crate::pages::rules::play::things::{Look, Thing};
use crate::present::number::money;
use crate::present::words::{GAME, capitalised, how_often, odds};

pub struct DiceNim;

/// For each opening, the chips that the first player stakes against one.
const STAKES: [i32; 10] = [1, 2, 3, 4, 8, 12, 10, 15, 5, 6];

fn bet() -> Bet {
    let die = read_dice("d6").expect("it is valid");
    Bet::new(vec![die; 3], Rules::default()).expect("three dice are allowed")
}

/// A chip is a nickel.
fn in_cents(chips: Fraction) -> String {
    money(&(chips * fraction(1, 20)), '$')
}

/// The side that goes first.
fn first(terms: Terms) -> usize {
    if terms.reply == 0 { REPLIER } else { OPENER }
}

fn dice(faces: impl IntoIterator<Item = u32>) -> Vec<Thing> {
    faces.into_iter().map(|pips| face(pips, Look::Die)).collect()
}

impl Proposition for DiceNim {
    fn openings(&self) -> Vec<Pick> {
        let pick = |stake| Pick::named(format!("{} to 5¢", in_cents(fraction(stake, 1))));
        STAKES.map(pick).into()
    }

    fn rounds(&self) -> &'static [&'static [usize]] {
        &[&[0, 1, 2, 3, 4, 5], &[6, 7], &[8, 9]]
    }

    fn replies(&self, _: usize) -> Vec<Pick> {
        Pick::places()
    }

    fn task(&self) -> &'static str {
        "Whoever goes first pays the larger stake. Which side do you want?"
    }

    fn chance(&self, terms: Terms) -> Fraction {
        let odds = BetOdds::of(&bet());
        match first(terms) {
            REPLIER => odds.first_wins(Last::Wins),
            _ => odds.second_wins(Last::Wins),
        }
    }

    fn worth(&self, terms: Terms) -> String {
        let edge = self.edge(terms);
        if edge == fraction(0, 1) {
            return "only breaks even: that is the fair price".to_owned();
        }
        let verb = if edge.is_positive() { "gains" } else { "loses" };
        format!("{verb} {} a game on average", in_cents(edge.abs()))
    }

    fn stakes(&self, terms: Terms) -> [i32; 2] {
        [OPENER, REPLIER].map(|side| if side == first(terms) { STAKES[terms.opening] } else { 1 })
    }

    /// The moves are the heaps.
    fn table(&self, deal: Deal) -> Table {
        let standing =
            |stake| Standing { held: None, figure: format!("risks {}", count_chips(stake)) };
        let (turn, said) = match NimMatch::new(Rules::default(), deal.moves) {
            Ok(game) if !deal.moves.is_empty() => {
                let state = capitalised(&Analysis::of(&game, &Hint::of(&game), None).state);
                let (side, place) = match winner(&game) {
                    Side::First => (first(deal.terms), "first"),
                    Side::Second => (1 - first(deal.terms), "second"),
                };
                (Turn::Over(side), format!("{state}, so the {place} player wins."))
            }
            _ => (Turn::Chance("Roll"), String::new()),
        };
        let latest = dice(deal.moves.iter().map(|&heap| heap.into()));
        let felt = Felt::Throws(vec![Throws { latest, ..Throws::default() }]);
        Table { turn, standings: self.stakes(deal.terms).map(standing), felt, said }
    }

    fn play(&self, _: Deal, _: Option<Press>, generator: &mut Generator) -> Vec<u8> {
        Roll::random(&bet(), generator).heaps().iter().map(|&heap| heap as u8).collect()
    }

    fn why(&self, _: Terms) -> Why {
        let (bet_odds, last) = (BetOdds::of(&bet()), Last::Wins);
        let cell = |LosingRoll { heaps, ways }: &LosingRoll| {
            Cell::new(dice(heaps.iter().copied()), format!("in {ways} orders"))
        };
        let losing = losing_rolls(&bet()).unwrap_or_default();
        let rows = losing.chunks(2).map(|row| row.iter().map(cell).collect());
        let ratio = bet_odds.first_wins(last) / bet_odds.second_wins(last);
        Why {
            title: "Only these rolls beat the first player".to_owned(),
            picture: Picture::Grid(rows.collect()),
            words: format!(
                "They are {} of the {} rolls, so the first player wins {}. Fair odds are {}, or {} \
                 against a nickel. At any less the house goes first, and at any more, second.",
                bet_odds.losing(last),
                bet_odds.rolls(),
                how_often(&bet_odds.first_wins(last), GAME),
                odds(&ratio),
                in_cents(ratio.clone()),
            ),
        }
    }

    fn trick(&self) -> &'static str {
        "Roll three dice for the heaps, and offer a friend five to one if they let you start. It \
         sounds generous, and it is not."
    }
}
