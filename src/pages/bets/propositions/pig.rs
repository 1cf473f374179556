//! Pig, played and judged by the engine from its rules in the gallery.

use rand::Rng;

use super::{
    Cell, Deal, Felt, OPENER, Pick, Picture, Press, Proposition, REPLIER, Standing, Table, Terms,
    Throws, Turn, Why, face,
};
use crate::chance::Generator;
use crate::exact::{Fraction, fraction};
use crate::lang::solve::Figure;
use crate::link::values::Opponent;
use crate::pages::rules::examples::read_example;
use crate::pages::rules::moves::Play;
use crate::pages::rules::play::Bout;
use crate::pages::rules::play::advice::advice;
use crate::pages::rules::play::board::{Prompt, board};
use crate::pages::rules::play::holdings::{Held, Holding};
use crate::pages::rules::play::press::{self, reply};
use crate::pages::rules::play::things::{Look, Thing};
use crate::pages::rules::{Setup, solved_watching};
use crate::present::words::{GAME, capitalised, how_often};

pub struct Pig;

/// Under a goal of 30 it is never right to hold.
const GOALS: [i32; 2] = [40, 50];

fn setup(terms: Terms) -> Setup {
    let (_, text) = read_example("pig").expect("Pig is an example");
    Setup { text: text.to_owned(), values: vec![fraction(GOALS[terms.opening], 1)] }
}

/// A side's place in the order of play, from 0.
fn seat(terms: Terms, side: usize) -> usize {
    if side == REPLIER { terms.reply } else { 1 - terms.reply }
}

/// Each move is one face or one option, by its place.
fn bout(deal: Deal) -> Bout {
    let play = Play {
        opponent: if deal.visitor == OPENER { Opponent::Perfect } else { Opponent::Easy },
        seat: seat(deal.terms, deal.visitor),
        moves: deal.moves.iter().map(|&place| vec![place.into()]).collect(),
    };
    Bout { setup: setup(deal.terms), play }
}

/// The place of a press among the options of the rules.
fn option(press: Press) -> u64 {
    u64::from(press == Press::Hold)
}

fn figure(holdings: &[Holding]) -> Option<String> {
    match &holdings.first()?.held {
        Held::Figure(figure, _) => Some(figure.clone()),
        Held::Row { .. } => None,
    }
}

impl Proposition for Pig {
    fn openings(&self) -> Vec<Pick> {
        GOALS.map(|goal| Pick::named(format!("a goal of {goal}"))).into()
    }

    fn rounds(&self) -> &'static [&'static [usize]] {
        &[&[0, 1], &[0]]
    }

    fn replies(&self, _: usize) -> Vec<Pick> {
        Pick::places()
    }

    fn task(&self) -> &'static str {
        "Take your place, and then judge each roll."
    }

    fn chance(&self, terms: Terms) -> Fraction {
        let solved = solved_watching(&setup(terms), &|_| {}).ok();
        let win = |wins: &[Figure]| wins.get(seat(terms, REPLIER))?.as_ref().ok()?.exact().cloned();
        solved.and_then(|solved| win(&solved.game.answers.wins)).expect("Pig is solved exactly")
    }

    fn worth(&self, terms: Terms) -> String {
        format!("wins {}, with best play", how_often(&self.chance(terms), GAME))
    }

    fn stakes(&self, _: Terms) -> [i32; 2] {
        [10, 10]
    }

    fn games(&self) -> usize {
        1
    }

    fn table(&self, deal: Deal) -> Table {
        let board = board(&bout(deal));
        let side_at =
            |place: usize| if seat(deal.terms, OPENER) == place { OPENER } else { REPLIER };
        let [_, spell] = &board.trail;
        let thrower = spell.player.as_ref().map_or(deal.visitor, |(place, _)| side_at(*place));
        let name = capitalised(deal.name(thrower));
        let has_held = spell.falls.last().map(|fall| fall.is_choice);
        let (turn, said) = match (&board.prompt, has_held) {
            (Prompt::Over, _) => (Turn::Over(thrower), format!("{name} reached the goal.")),
            (Prompt::Choose(_), _) => (Turn::Visitor, "Roll again, or bank the pot?".to_owned()),
            (prompt, has_held) => (
                if *prompt == Prompt::Computer { Turn::Opponent } else { Turn::Visitor },
                match has_held {
                    Some(true) => format!("{name} banked the pot."),
                    Some(false) => format!("{name} rolled a 1, and lost the pot."),
                    None => String::new(),
                },
            ),
        };
        let rolls = spell.falls.iter().filter(|fall| !fall.is_choice);
        let rolls: Vec<Thing> = rolls.flat_map(|fall| fall.things.clone()).collect();
        let pot = figure(&board.shared).filter(|_| matches!(board.prompt, Prompt::Choose(_)));
        let standing = |side| Standing {
            held: None,
            figure: figure(&board.seats[seat(deal.terms, side)].holdings).unwrap_or_default(),
        };
        let felt = Felt::Pot(Throws::one_by_one(deal.name(thrower), rolls, 8), pot);
        Table { turn, standings: [OPENER, REPLIER].map(standing), felt, said }
    }

    fn play(&self, deal: Deal, press: Option<Press>, generator: &mut Generator) -> Vec<u8> {
        let (bout, seed) = (bout(deal), generator.next_u64());
        let playout = match (press, board(&bout).prompt) {
            (None, _) => reply(&(bout, seed)),
            (Some(press), Prompt::Choose(_)) => {
                press::press(&(bout, press::Press::Choose(option(press)), seed))
            }
            (Some(Press::Roll), _) => press::press(&(bout, press::Press::Throw, seed)),
            (Some(_), _) => return deal.moves.to_vec(),
        };
        playout.moves.unwrap_or_default().concat().into_iter().map(|place| place as u8).collect()
    }

    fn judge(&self, deal: Deal, press: Press) -> Option<bool> {
        /// No rule of thumb can find so small a difference in the chance to win.
        const TOO_CLOSE: f64 = 0.01;
        let options = advice(&bout(deal)).options;
        let taken = options.iter().find(|appraisal| appraisal.place == option(press))?;
        Some(taken.is_best || taken.cost? < TOO_CLOSE)
    }

    fn why(&self, _: Terms) -> Why {
        let cell = |pips: u32| match pips {
            1 => Cell::new(vec![face(pips, Look::Die)], "− pot").marked(),
            _ => Cell::new(vec![face(pips, Look::Die)], format!("+ {pips}")),
        };
        let gains: u32 = (2..=6).sum();
        Why {
            title: format!("The house starts, and holds at about {gains}"),
            picture: Picture::Grid(vec![(1..=6).map(cell).collect()]),
            words: format!(
                "Five faces gain {gains} between them, and one loses the pot. So a roll pays while \
                 the pot is under {gains}. But points are not the prize: when either player is \
                 near the goal, the house rolls on."
            ),
        }
    }

    fn trick(&self) -> &'static str {
        "All you need is a die. Go first, hold at about 20, and go for it when the goal is near \
         or you are far behind."
    }
}
