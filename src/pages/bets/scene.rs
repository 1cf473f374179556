//! All that is on show at one moment of a bet.

use serde::{Deserialize, Serialize};

use super::course::{Action, Phase, is_best};
use super::propositions::{
    Deal, Felt, OPENER, Pick, Press, Proposition, REPLIER, Standing, Table, Terms, Turn, Why,
};
use super::tour::{Record, count_chips};
use crate::present::words::capitalised;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    pub heading: String,
    /// The opener's, and then the replier's. There are none before the opening.
    pub seats: Vec<Seat>,
    /// What can be chosen now, each with its place.
    pub offers: Vec<(usize, Pick)>,
    pub felt: Option<Felt>,
    /// How many moves the round has had, so that a throw like the last is still seen to fall.
    pub beat: (usize, usize),
    /// For each game of a round of several, whether the visitor has won it.
    pub results: Vec<Option<bool>>,
    /// Whether the visitor's latest call was sound, and the words for that.
    pub verdict: Option<(bool, String)>,
    pub said: String,
    /// The first leads.
    pub buttons: Vec<Button>,
    pub can_move: bool,
    /// Whether the house or the customer is about to act.
    pub is_waiting: bool,
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub is_visitor: bool,
    pub pick: Option<Pick>,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    /// `None` while it is out of use.
    pub action: Option<Action>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lesson {
    Shown(Why),
    /// While the visitor is the house, and may ask for it.
    Folded(Why),
    /// How to make the bet for real.
    Learnt(String),
}

fn button(label: &str, action: Option<Action>) -> Button {
    Button { label: label.to_owned(), action }
}

impl Scene {
    pub fn of(bet: &dyn Proposition, record: &Record) -> Self {
        let mut scene = Self { heading: "You choose first".to_owned(), ..Self::default() };
        match Phase::of(bet, record) {
            Phase::Opening => {
                let openings = bet.openings().into_iter().enumerate();
                scene.offers =
                    openings.filter(|(place, _)| bet.rounds()[0].contains(place)).collect();
                return scene;
            }
            Phase::Replying(opening, visitor) => scene.ask_for_reply(bet, opening, visitor),
            Phase::Playing(deal) => scene.show_game(bet, record, deal),
            Phase::Settled(deal) => scene.settle(bet, record, deal),
        }
        scene.head(bet, record);
        scene
    }

    fn seat(
        &mut self,
        bet: &dyn Proposition,
        opening: usize,
        reply: Option<usize>,
        visitor: usize,
    ) {
        let picks = [
            Some(bet.openings().swap_remove(opening)),
            reply.map(|reply| bet.replies(opening).swap_remove(reply)),
        ];
        let names = if visitor == OPENER { ["You", "House"] } else { ["Customer", "You"] };
        let seat = |(side, pick): (usize, Option<Pick>)| Seat {
            name: names[side].to_owned(),
            is_visitor: side == visitor,
            pick,
            standing: Standing::default(),
        };
        self.seats = picks.into_iter().enumerate().map(seat).collect();
    }

    fn ask_for_reply(&mut self, bet: &dyn Proposition, opening: usize, visitor: usize) {
        self.seat(bet, opening, None, visitor);
        if visitor == OPENER {
            self.is_waiting = true;
            "Now the house chooses…".clone_into(&mut self.said);
        } else {
            self.offers = bet.replies(opening).into_iter().enumerate().collect();
            bet.task().clone_into(&mut self.said);
        }
    }

    /// Seats both sides of a round that has its terms, and returns how its game stands.
    fn lay_table(&mut self, bet: &dyn Proposition, record: &Record, deal: Deal) -> Table {
        self.seat(bet, deal.terms.opening, Some(deal.terms.reply), deal.visitor);
        let (table, results) = (bet.table(deal), latest_results(record));
        for (seat, standing) in self.seats.iter_mut().zip(&table.standings) {
            seat.standing = standing.clone();
        }
        self.beat = (results.len(), deal.moves.len());
        if bet.games() > 1 {
            self.results = (0..bet.games()).map(|game| results.get(game).copied()).collect();
        }
        table
    }

    fn show_game(&mut self, bet: &dyn Proposition, record: &Record, deal: Deal) {
        let Table { turn, felt, said, .. } = self.lay_table(bet, record, deal);
        (self.can_move, self.is_waiting) = (turn == Turn::Visitor, turn == Turn::Opponent);
        self.said = match turn {
            Turn::Over(winner) => {
                let won = count_chips(bet.stakes(deal.terms)[1 - winner]);
                format!("{said} {} won {won}.", capitalised(deal.name(winner)))
            }
            Turn::Chance(_) if deal.moves.is_empty() => match bet.stakes(deal.terms) {
                [1, 1] => format!("We play {} games, for a chip each.", bet.games()),
                _ => format!("We play {} games.", bet.games()),
            },
            _ => said,
        };
        let press = |press| self.can_move.then_some(Action::Press(press));
        self.buttons = match &felt {
            Felt::Heaps(_) => Vec::new(),
            Felt::Pot(_, pot) => vec![
                button("Roll", press(Press::Roll)),
                button("Hold", press(Press::Hold).filter(|_| pot.is_some())),
            ],
            Felt::Throws(_) => {
                let fresh = bet.table(Deal { moves: &[], ..deal }).turn;
                let verb = if let Turn::Chance(verb) = fresh { verb } else { "Play" };
                let left = bet.games() - latest_results(record).len();
                let hurry = format!("Play {left} fast");
                vec![button(verb, Some(Action::Throw)), button(&hurry, Some(Action::Hurry))]
            }
        };
        if deal.visitor == REPLIER {
            self.verdict = match record.calls[..] {
                [_] => Some(judge_reply(bet, deal.terms)),
                [.., true] => Some((true, "Your last choice was sound.".to_owned())),
                _ => Some((false, "Your last choice was a slip.".to_owned())),
            };
        }
        self.felt = Some(felt);
    }

    fn settle(&mut self, bet: &dyn Proposition, record: &Record, deal: Deal) {
        let last_move = self.lay_table(bet, record, deal).said;
        self.seats.iter_mut().for_each(|seat| seat.standing.held = None);
        let results = latest_results(record);
        let won = results.iter().filter(|&&has_won| has_won).count();
        let outcome = match results.iter().map(|&has_won| bet.gain(deal, has_won)).sum::<i32>() {
            0 => "broke even".to_owned(),
            gain @ 1.. => format!("gained {}", count_chips(gain)),
            loss => format!("lost {}", count_chips(-loss)),
        };
        let outcome = match bet.games() {
            1 => format!("{last_move} You {outcome}."),
            games => format!("You won {won} of {games} games, and {outcome}."),
        };
        if deal.visitor == OPENER {
            let reply = bet.replies(deal.terms.opening).swap_remove(deal.terms.reply).name;
            self.said =
                format!("{outcome} The house’s choice, {reply}, {}.", bet.worth(deal.terms));
            return;
        }
        self.said = outcome;
        self.verdict = Some(match bet.games() {
            1 => {
                let right = record.calls.iter().filter(|&&is_best| is_best).count();
                let all = record.calls.len();
                (5 * right >= 4 * all, format!("Sound choices: {right} of {all}."))
            }
            _ => judge_reply(bet, deal.terms),
        });
        if !record.is_done {
            self.buttons = vec![button("Next customer", Some(Action::NextCustomer))];
        }
    }

    /// Names the round, and adds what has been learnt by then.
    fn head(&mut self, bet: &dyn Proposition, record: &Record) {
        let first = &record.rounds[0];
        let why = || Some(bet.why(Terms { opening: first.opening, reply: first.reply? }));
        let (customer, customers) = (record.rounds.len() - 1, bet.rounds().len() - 1);
        self.heading = match (customer, customers) {
            (0, _) => "Against the house".to_owned(),
            (_, 1) => "As the house".to_owned(),
            _ => format!("As the house, {customer} of {customers}"),
        };
        self.lesson = match customer {
            _ if record.is_done => Some(Lesson::Learnt(bet.trick().to_owned())),
            0 if first.results.len() < bet.games() => None,
            0 => why().map(Lesson::Shown),
            _ => why().map(Lesson::Folded),
        };
    }

    /// Whether the visitor's own opening can still be taken back.
    pub fn can_pick_again(&self) -> bool {
        self.felt.is_some() && self.beat == (0, 0) && self.seats[OPENER].is_visitor
    }
}

fn latest_results(record: &Record) -> &[bool] {
    record.rounds.last().map_or(&[], |round| &round.results)
}

fn judge_reply(bet: &dyn Proposition, terms: Terms) -> (bool, String) {
    let replies = bet.replies(terms.opening);
    let worth = |terms: Terms| format!("{} {}", replies[terms.reply].name, bet.worth(terms));
    if is_best(bet, terms) {
        return (true, format!("The best choice: {}.", worth(terms)));
    }
    let better = bet.best_reply(terms.opening);
    let hint = bet.hint(better).map(|hint| format!(" {hint}")).unwrap_or_default();
    (false, format!("{}, but {}.{hint}", capitalised(&worth(terms)), worth(better)))
}
