//! Humble and Nishiyama's game: Penney's, dealt from a shuffled deck of red and black cards.
//!
//! A player whose pattern shows on the table takes a trick, which clears the table, and most
//! tricks wins. When one pattern ends with the other, a card can complete both. Neither has the
//! better claim, so each is given a trick and the table is cleared.

use std::sync::LazyLock;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::fixed_length::{
    Dealing, LeadOdds, Leads, Limit, LimitError, OnMatch, Scorer, check_lengths, gain, outcome,
};
use crate::chance::{Generator, Source, Symbol, Urn};
use crate::engine::{Explorer, Game, PlainSimulator, Step, Target, Walks};
use crate::exact::{Budget, Factor, Fraction, Spread, TooLarge, Weight, fraction};
use crate::pattern::{Matches, Pattern, StateId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cards {
    patterns: [Pattern; 2],
    red: usize,
    black: usize,
}

impl Cards {
    pub const MOST_CARDS: usize = 104;
    pub const LONGEST_PATTERN: usize = 10;

    /// Names the colours. The deck, and not this source, says how likely each is.
    pub fn source() -> &'static Source {
        static COLOURS: LazyLock<Source> = LazyLock::new(Source::card_colours);
        &COLOURS
    }

    /// Neither pattern may be empty.
    pub fn new(patterns: [Pattern; 2], red: u64, black: u64) -> Result<Self, LimitError> {
        check_lengths(&patterns, Self::LONGEST_PATTERN)?;
        Limit::Cards.check(u128::from(red) + u128::from(black), Self::MOST_CARDS)?;
        Ok(Self { patterns, red: red as usize, black: black as usize })
    }

    pub fn patterns(&self) -> &[Pattern; 2] {
        &self.patterns
    }

    pub fn red(&self) -> usize {
        self.red
    }

    pub fn black(&self) -> usize {
        self.black
    }

    /// The rules for playing a game symbol by symbol.
    pub fn dealing(&self) -> Dealing {
        Dealing {
            scorer: self.scorer(),
            patterns: self.patterns.to_vec(),
            length: self.red + self.black,
            deck: Some([self.red as u64, self.black as u64]),
        }
    }

    pub fn simulator(&self) -> PlainSimulator<Dealer> {
        PlainSimulator::stopping_after(self.dealer(gain), self.red + self.black, outcome)
    }

    pub fn odds(&self) -> LeadOdds {
        Budget::without_limit(|budget| self.odds_within(budget))
    }

    pub fn odds_within(&self, budget: &mut Budget) -> Result<LeadOdds, TooLarge> {
        Ok(LeadOdds::of(&self.orders_by(gain, budget)?, |orders| orders.0.into()))
    }

    pub fn leads(&self) -> Leads {
        let by_lead = Budget::without_limit(|budget| self.orders_by(gain, budget));
        let all = Orders::sum(&by_lead, |_| 1) as f64;
        Leads::of(&by_lead, |orders| orders.0 as f64 / all)
    }

    /// Each player's mean number of tricks.
    pub fn expected_tricks(&self) -> [Fraction; 2] {
        let takes: [Reward; 2] = [|took| took.contains(0).into(), |took| took.contains(1).into()];
        takes.map(|takes| {
            let by_tricks = Budget::without_limit(|budget| self.orders_by(takes, budget));
            fraction(Orders::sum(&by_tricks, |tricks| tricks), Orders::sum(&by_tricks, |_| 1))
        })
    }

    /// The orders of the whole deck, by the sum of this reward.
    fn orders_by(&self, reward: Reward, budget: &mut Budget) -> Result<Spread<Orders>, TooLarge> {
        let (dealer, cards) = (self.dealer(reward), self.red + self.black);
        // Most states can come up, so a deck that is too large need not be begun on.
        let tables = self.patterns[0].len() + self.patterns[1].len() - 1;
        budget.afford(Budget::products(8 * self.red * self.black * tables, 1, 1))?;
        // Each move is later taken by the orders of every lead, at a few nanoseconds each.
        let explorer = Explorer::new(&dealer, dealer.start()).move_cost(cards as f64);
        let mut walks = Walks::new(&explorer.explore(budget)?.graph)?;
        (0..cards).for_each(|_| walks.step());
        Ok(walks.under_way())
    }

    fn dealer(&self, reward: Reward) -> Dealer {
        Dealer { scorer: self.scorer(), deck: [self.red as u64, self.black as u64], reward }
    }

    fn scorer(&self) -> Scorer {
        Scorer::new(&self.patterns, Self::source(), OnMatch::ScoreAndClear)
    }
}

/// What a card earns, by who takes a trick with it.
type Reward = fn(Matches) -> i64;

/// Draws each card at random from those that are left.
pub struct Dealer {
    scorer: Scorer,
    deck: [u64; 2],
    reward: Reward,
}

impl Game for Dealer {
    /// The cards left of each colour, and what lies on the table.
    type State = ([u64; 2], StateId);
    type Label = Symbol;
    type Outcome = usize;

    fn start(&self) -> Self::State {
        (self.deck, StateId::START)
    }

    fn moves(&self, (left, _): &Self::State) -> impl Iterator<Item = (Symbol, BigUint)> {
        Urn::of(left).possible().map(|(colour, cards)| (colour, cards.into()))
    }

    fn play(&self, &(mut left, table): &Self::State, colour: Symbol) -> Step<Self::State, usize> {
        left[colour.index()] -= 1;
        let step = self.scorer.score(table, colour);
        Step { next: Target::State((left, step.next)), reward: (self.reward)(step.matches) }
    }

    fn draw(&self, (left, _): &Self::State, generator: &mut Generator) -> Symbol {
        Urn::of(left).draw(generator)
    }
}

/// A number of orders of the colours. All are equally likely, so their weights are left out.
///
/// There are at most C(104, 52) < 2¹⁰¹ orders, of at most 104 tricks each, so every sum fits.
#[derive(Clone, Default)]
struct Orders(i128);

impl Orders {
    /// The sum, over all orders, of what their reward is worth.
    fn sum(by_reward: &Spread<Self>, worth: fn(i64) -> i64) -> i128 {
        by_reward.each().map(|(reward, orders)| i128::from(worth(reward)) * orders.0).sum()
    }
}

impl Weight for Orders {
    fn one() -> Self {
        Self(1)
    }

    fn is_empty(&self) -> bool {
        self.0 == 0
    }

    fn add(&mut self, other: &Self, _: Factor) {
        self.0 += other.0;
    }
}

#[cfg(test)]
mod tests {
    use proptest::array::uniform2;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::generator;
    use crate::engine::Match;
    use crate::games::fixed_length::testing::{Enumeration, assert_simulates};
    use crate::testing::{any_pattern, every_sequence, pattern, seeded};

    fn checked(patterns: [&str; 2], red: u64, black: u64) -> Result<Cards, LimitError> {
        Cards::new(patterns.map(|text| pattern(Cards::source(), text)), red, black)
    }

    /// Plays with a real table of cards.
    fn tricks(cards: &Cards, order: &[Symbol]) -> [usize; 2] {
        let (mut table, mut tricks) = (Vec::new(), [0; 2]);
        for &card in order {
            table.push(card);
            let takes = cards.patterns().each_ref().map(|pattern| table.ends_with(pattern));
            tricks = [0, 1].map(|player| tricks[player] + usize::from(takes[player]));
            if takes.contains(&true) {
                table.clear();
            }
        }
        tricks
    }

    fn reds(order: &[Symbol]) -> usize {
        order.iter().filter(|&&card| card == Symbol::RED).count()
    }

    fn small_game() -> impl Strategy<Value = Cards> {
        (uniform2(any_pattern(Cards::source(), 3)), 0..=5u64, 0..=5u64)
            .prop_map(|(patterns, red, black)| Cards::new(patterns, red, black).unwrap())
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_enumeration(cards in small_game()) {
            let games = every_sequence(Cards::source(), cards.red() + cards.black())
                .into_iter()
                .filter(|(order, _)| reds(order) == cards.red())
                .map(|(order, weight)| (tricks(&cards, &order), weight));
            Enumeration(games.collect()).assert_matches(&cards.odds(), &cards.leads(), &cards.expected_tricks());
        }

        #[test]
        fn a_deal_plays_out_the_whole_deck(cards in small_game(), seed: u64) {
            let mut game = Match::begin(cards.dealing());
            let size = game.play_on(usize::MAX, &mut generator(seed, 0));
            prop_assert_eq!((size, reds(game.moves())), (cards.red() + cards.black(), cards.red()));
            prop_assert_eq!(game.state().points(), tricks(&cards, game.moves()));
            // No card is dealt that the deck lacks.
            prop_assert_eq!(Match::resume(cards.dealing(), [Symbol::RED; 200]).moves().len(), cards.red());
        }
    }

    #[test]
    fn the_most_orders_with_the_most_tricks_do_not_overflow() {
        assert_eq!(
            checked(["R", "B"], 52, 52).unwrap().expected_tricks(),
            [fraction(52, 1), fraction(52, 1)]
        );
    }

    #[test]
    fn refuses_what_is_past_a_limit() {
        let too_many = |asked| Err(LimitError { of: Limit::Cards, asked, limit: 104 });
        assert_eq!(checked(["R", "B"], 52, 53), too_many(105));
        assert_eq!(checked(["R", "B"], u64::MAX, 1), too_many(1 << 64));
        assert_eq!(checked(["R", "BBBBBBBBBBB"], 1, 1).unwrap_err().of, Limit::PatternLength);
    }

    #[test]
    fn simulation_agrees_with_the_exact_odds() {
        let cards = checked(["BRB", "BBR"], 5, 7).unwrap();
        assert_simulates(&cards.simulator(), &cards.odds().by_outcome());
    }
}
