//! The two races of patterns: on one coin, and on a coin each.

use super::{
    Cell, Deal, Felt, Pick, Picture, Press, Proposition, REPLIER, Standing, Table, Terms, Throws,
    Turn, Why, face,
};
use crate::chance::{Generator, Source, Symbol};
use crate::exact::Fraction;
use crate::games::race::{Coins, Race, RaceEnding, RaceGame, mean_wait};
use crate::pages::rules::play::things::{Look, Thing};
use crate::pattern::Pattern;
use crate::present::document::Answer;
use crate::present::words::capitalised;

pub struct CoinRace {
    coins: Coins,
    /// The openings are all the patterns of each of these lengths.
    lengths: &'static [usize],
    rounds: &'static [&'static [usize]],
    why: fn(&Race) -> Why,
    trick: &'static str,
}

pub const PENNEYS_TRICK: &str = "Let a friend pick three flips. Turn over their second, and follow \
    it with their first two: against HTH, say HHT. Then flip one coin until somebody’s come up. \
    Whatever they pick, you win at least two games in three.";

pub const PENNEY: CoinRace = CoinRace {
    coins: Coins::Shared,
    lengths: &[3],
    rounds: &[&[0, 1, 2, 3, 4, 5, 6, 7], &[3, 4], &[2, 5], &[1, 6]],
    why: why_the_reply_gets_there_first,
    trick: PENNEYS_TRICK,
};

pub const A_COIN_EACH: CoinRace = CoinRace {
    coins: Coins::Own,
    lengths: &[2, 3],
    rounds: &[&[0, 3], &[0, 3], &[6, 9]],
    why: why_a_miss_costs_more,
    trick: "On a coin each, take a pattern that cannot overlap itself, such as HT or HHT. Those \
            come soonest.",
};

impl CoinRace {
    fn patterns(&self) -> Vec<Pattern> {
        let coin = Source::fair_coin();
        self.lengths.iter().flat_map(|&length| Pattern::all(&coin, length)).collect()
    }

    /// Every other pattern of the same length.
    fn rivals(&self, opening: usize) -> Vec<Pattern> {
        let opening = &self.patterns()[opening];
        Pattern::all(&Source::fair_coin(), opening.len()).filter(|rival| rival != opening).collect()
    }

    fn race(&self, Terms { opening, reply }: Terms) -> Race {
        Race {
            patterns: vec![
                self.patterns().swap_remove(opening),
                self.rivals(opening).swap_remove(reply),
            ],
            source: Source::fair_coin(),
            coins: self.coins,
            ties: self.coins.usual_ties(),
        }
    }
}

/// The moves are the flips, with those of the lanes taking turns.
fn game(race: &Race, moves: &[u8]) -> RaceGame {
    let side = |&flip: &u8| if flip == 0 { Symbol::HEADS } else { Symbol::TAILS };
    let lane = |lane| moves.iter().skip(lane).step_by(race.lanes()).map(side).collect();
    RaceGame::new(race, (0..race.lanes()).map(lane).collect())
}

impl Proposition for CoinRace {
    fn openings(&self) -> Vec<Pick> {
        self.patterns().iter().map(pick).collect()
    }

    fn rounds(&self) -> &'static [&'static [usize]] {
        self.rounds
    }

    fn replies(&self, opening: usize) -> Vec<Pick> {
        self.rivals(opening).iter().map(pick).collect()
    }

    fn task(&self) -> &'static str {
        match self.coins {
            Coins::Shared => "Which three flips beat theirs?",
            Coins::Own | Coins::Turns => "You have a coin each. Which pattern will come soonest?",
        }
    }

    fn chance(&self, terms: Terms) -> Fraction {
        let mut odds = self.race(terms).odds().expect("two short patterns can be solved");
        odds.wins.swap_remove(REPLIER)
    }

    fn hint(&self, best: Terms) -> Option<String> {
        let reply = &self.rivals(best.opening)[best.reply];
        let (turned, start) = (spell(&reply[..1]), spell(&reply[1..]));
        (self.coins == Coins::Shared).then(|| {
            format!("Turn their second over to get {turned}, and add their first two, {start}.")
        })
    }

    fn table(&self, deal: Deal) -> Table {
        let race = self.race(deal.terms);
        let game = game(&race, deal.moves);
        let held = [0, 1].map(|side| game.progress(&race, side));
        let needs = |side: usize| {
            let [last] = race.patterns[side][held[side]..] else { return None };
            let verb = if side == deal.visitor { "need" } else { "needs" };
            let flip = if last == Symbol::HEADS { "head" } else { "tail" };
            Some(format!("{} {verb} one {flip}.", capitalised(deal.name(side))))
        };
        let (turn, said) = match game.ending {
            Some(RaceEnding::Win(side)) => {
                (Turn::Over(side), format!("{} came first.", spell(&race.patterns[side])))
            }
            _ if game.ties.last() == Some(&game.played) => {
                (Turn::Chance("Flip"), "A tie, so you both start over.".to_owned())
            }
            _ => (Turn::Chance("Flip"), (0..2).filter_map(needs).collect::<Vec<_>>().join(" ")),
        };
        let lane = |(side, flips): (usize, &Vec<Symbol>)| match self.coins {
            Coins::Shared => Throws::one_by_one("", coins(flips), 6),
            Coins::Own | Coins::Turns => Throws::one_by_one(deal.name(side), coins(flips), 3),
        };
        let standing =
            |held| Standing { held: (game.played > 0).then_some(held), ..Standing::default() };
        let felt = Felt::Throws(game.lanes.iter().enumerate().map(lane).collect());
        Table { turn, standings: held.map(standing), felt, said }
    }

    fn play(&self, deal: Deal, _: Option<Press>, generator: &mut Generator) -> Vec<u8> {
        let race = self.race(deal.terms);
        let flips = (0..race.lanes()).map(|_| race.source.draw(generator).index() as u8);
        deal.moves.iter().copied().chain(flips).collect()
    }

    fn why(&self, terms: Terms) -> Why {
        (self.why)(&self.race(terms))
    }

    fn trick(&self) -> &'static str {
        self.trick
    }
}

fn spell(flips: &[Symbol]) -> String {
    Source::fair_coin().spell(flips)
}

fn coins(flips: &[Symbol]) -> Vec<Thing> {
    let coin = |&flip: &Symbol| {
        face(spell(&[flip]), if flip == Symbol::HEADS { Look::Heads } else { Look::Tails })
    };
    flips.iter().map(coin).collect()
}

fn pick(pattern: &Pattern) -> Pick {
    Pick { name: spell(pattern), things: coins(pattern) }
}

fn why_the_reply_gets_there_first(race: &Race) -> Why {
    let (yours, theirs) = (&race.patterns[0], &race.patterns[1]);
    let start = Cell::new(coins(&yours[..2]), "").marked();
    let rows = vec![
        vec![
            Cell::words("You", ""),
            Cell::default(),
            start.clone(),
            Cell::new(coins(&yours[2..]), ""),
        ],
        vec![
            Cell::words("House", ""),
            Cell::new(coins(&theirs[..1]), "your second, turned over"),
            Cell { caption: "your first two".to_owned(), ..start },
            Cell::default(),
        ],
    ];
    Why {
        title: "The house ends where you begin".to_owned(),
        picture: Picture::Grid(rows),
        words: format!(
            "To finish, you must first get {start}. But {reply} ends with {start}, so it often \
             wins just then, one flip ahead of you.",
            start = spell(&yours[..2]),
            reply = spell(theirs),
        ),
    }
}

fn why_a_miss_costs_more(race: &Race) -> Why {
    let row = |pattern: &Pattern| {
        let missed = [pattern[0], Symbol::new(1 - pattern[1].index())];
        let kept = &pattern[..pattern.progress(&missed, 1)];
        let left = match kept {
            [] => Cell::words("✗", "back to the start"),
            _ => Cell::new(coins(kept), "still halfway").marked(),
        };
        vec![
            Cell::words(&spell(pattern), ""),
            Cell::new(coins(&missed[..1]), "halfway"),
            Cell::new(coins(&missed[1..]), "a miss"),
            Cell::words("→", ""),
            left,
        ]
    };
    let wait =
        |side: usize| Answer::quantity(&mean_wait(&race.patterns[side], &race.source)).shown();
    Why {
        title: "A miss costs you more".to_owned(),
        picture: Picture::Grid(race.patterns.iter().map(row).collect()),
        words: format!(
            "When you miss, you start again. When the house misses, that very flip begins its \
             next try. So {} takes {} flips on average, and {} only {}.",
            spell(&race.patterns[0]),
            wait(0),
            spell(&race.patterns[1]),
            wait(1),
        ),
    }
}
