//! Efron's dice, each of which beats the next in a circle.

use super::{
    Cell, Deal, Felt, Pick, Picture, Press, Proposition, REPLIER, Table, Terms, Throws, Turn, Why,
    face,
};
use crate::chance::{Dice, Die, Generator};
use crate::engine::{Match, Random};
use crate::exact::Fraction;
use crate::games::duel::{AfterTie, Counted, Duel};
use crate::link::values::read_dice;
use crate::pages::duel::names::of_dice;
use crate::pages::duel::sets::EFRON;
use crate::pages::rules::play::things::Look;
use crate::present::words::{GAME, how_often};

pub struct OddDice;

fn all_dice() -> Vec<Dice> {
    let read = |die: &str| read_dice(die.trim_start_matches(',')).expect("the set is valid");
    EFRON.split_inclusive('}').map(read).collect()
}

fn rivals(opening: usize) -> Vec<Dice> {
    let mut dice = all_dice();
    dice.remove(opening);
    dice
}

fn duel(Terms { opening, reply }: Terms) -> Duel {
    let players = vec![all_dice().swap_remove(opening), rivals(opening).swap_remove(reply)];
    Duel::new(players, AfterTie::Restart)
}

fn pick(dice: &Dice) -> Pick {
    let things = dice.each_die().flat_map(Die::faces).map(|number| face(number, Look::Tile));
    Pick { name: of_dice(dice), things: things.collect() }
}

impl Proposition for OddDice {
    fn openings(&self) -> Vec<Pick> {
        all_dice().iter().map(pick).collect()
    }

    fn rounds(&self) -> &'static [&'static [usize]] {
        &[&[0, 1, 2, 3], &[1, 3], &[0, 2]]
    }

    fn replies(&self, opening: usize) -> Vec<Pick> {
        rivals(opening).iter().map(pick).collect()
    }

    fn task(&self) -> &'static str {
        "Which die beats theirs most often?"
    }

    fn chance(&self, terms: Terms) -> Fraction {
        let duel = duel(terms);
        Counted::new(&duel).everyone().counted_odds(duel.after_tie).wins.swap_remove(REPLIER)
    }

    /// The moves are the side on which each die fell.
    fn table(&self, deal: Deal) -> Table {
        let roll = deal.moves.iter().map(|&side| vec![u32::from(side)]).collect();
        let game = Match::resume(duel(deal.terms), [roll]);
        let throws = |side: usize| {
            let rolled = game.state().get(side).map(|total| face(total, Look::Tile));
            Throws::one_by_one(deal.name(side), Vec::from_iter(rolled), 1)
        };
        let said =
            |side: usize| format!("{} beats {}.", game.state()[side], game.state()[1 - side]);
        Table {
            turn: game.outcome().map_or(Turn::Chance("Roll"), Turn::Over),
            standings: <_>::default(),
            felt: Felt::Throws(vec![throws(0), throws(1)]),
            said: game.outcome().map(said).unwrap_or_default(),
        }
    }

    fn play(&self, deal: Deal, _: Option<Press>, generator: &mut Generator) -> Vec<u8> {
        let roll = duel(deal.terms).draw(&Vec::new(), generator);
        roll.concat().into_iter().map(|side| side as u8).collect()
    }

    fn why(&self, terms: Terms) -> Why {
        let picks = self.openings();
        let die = |place: usize| match place {
            _ if place == terms.opening => Cell::new(picks[place].things.clone(), "").marked(),
            _ => Cell::new(picks[place].things.clone(), ""),
        };
        let arrow = |words: &str| Cell::words(words, "");
        let rows = vec![
            vec![die(0), arrow("beats →"), die(1)],
            vec![arrow("beats ↑"), Cell::default(), arrow("↓ beats")],
            vec![die(3), arrow("← beats"), die(2)],
        ];
        Why {
            title: "There is no best die".to_owned(),
            picture: Picture::Grid(rows),
            words: format!(
                "Like rock, paper and scissors, each die beats the next, {}. The house just takes \
                 the one that points at yours.",
                how_often(&self.chance(terms), GAME)
            ),
        }
    }

    fn trick(&self) -> &'static str {
        "Write these faces on four blank dice, and let a friend choose first. Then take the one \
         before theirs in the circle: 0-or-4 beats All-3, which beats 2-or-6, which beats 1-or-5, \
         which beats 0-or-4."
    }
}
