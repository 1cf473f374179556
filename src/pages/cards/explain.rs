//! What the game with cards has to say.

use crate::exact::Budget;
use crate::games::cards::Cards;
use crate::games::fixed_length::LeadOdds;
use crate::pages::fixed_length::explain::Scoring;
use crate::pages::fixed_length::session::{Terms, Watchable};
use crate::present::document::{Block, Span, Summary, Text, text};
use crate::present::names::Names;
use crate::present::post::{Post, WHO_WINS};
use crate::present::words::Noun;

fn scoring(cards: &Cards) -> Scoring {
    Scoring {
        names: Names::of_patterns(cards.patterns(), Cards::source()),
        point: Noun::new("trick", "tricks"),
        game: Noun::new("deal", "deals"),
    }
}

pub fn summary(cards: &Cards) -> Summary {
    summarise(cards, &cards.odds())
}

pub fn try_summary(cards: &Cards, budget: &mut Budget) -> Option<Summary> {
    Some(summarise(cards, &cards.odds_within(budget).ok()?))
}

fn summarise(cards: &Cards, odds: &LeadOdds) -> Summary {
    let mut summary = scoring(cards).summary(odds, cards.red() + cards.black());
    summary.details.extend(shared_tricks(cards).map(Block::Paragraph));
    summary
}

pub fn why(cards: &Cards) -> Vec<Block> {
    let ambushes = (0..2).filter_map(|player| ambush(cards, player));
    let moral = text!(
        "Each trick is a small race, and a deal holds one after another, so an edge in one has \
         many chances to tell."
    );
    let means = Text::sentences([moral, scoring(cards).means(&cards.expected_tricks())]);
    ambushes.chain(scarcity(cards)).chain([means]).map(Block::Paragraph).collect()
}

pub fn chart(cards: &Cards) -> Vec<Block> {
    let mut chart = scoring(cards).lead_chart(&cards.leads(), false);
    let method = text!("Every order of the deck is counted: a dealt card does not come back.");
    chart.caption = Text::sentences([chart.caption, method]);
    vec![Block::Chart(chart)]
}

fn pattern(cards: &Cards, player: usize) -> Span {
    Span::pattern(&cards.patterns()[player], Cards::source())
}

/// Whether this player's pattern ends on all but the last card of the other's.
fn ambush(cards: &Cards, player: usize) -> Option<Text> {
    let (own, other) = (&cards.patterns()[player], &cards.patterns()[1 - player]);
    let opening = &other[..other.len() - 1];
    (own != other && !opening.is_empty() && own[1..] == *opening).then(|| {
        let source = Cards::source();
        text!(
            "{other} must begin with {opening}. Whenever {card} lies on the table just before \
             that, {player} takes the trick a card sooner.",
            other = scoring(cards).names.strong(1 - player),
            opening = Span::pattern(opening, source),
            card = Span::pattern(&own[..1], source),
            player = scoring(cards).names.strong(player)
        )
    })
}

/// An uneven deck can outweigh any ambush.
fn scarcity(cards: &Cards) -> Option<Text> {
    let (red, black) = (cards.red(), cards.black());
    let (fewer, colour) = if red < black { (red, "red") } else { (black, "black") };
    (red != black).then(|| {
        text!(
            "The deck is uneven: {colour} has {fewer} of its {all} cards, so whatever needs \
             that colour comes less often.",
            all = (red + black).to_string()
        )
    })
}

/// The rule for a card that completes both patterns, where one ends with the other.
fn shared_tricks(cards: &Cards) -> Option<Text> {
    let patterns = cards.patterns();
    let outer = (0..2).find(|&player| patterns[player].ends_with(&patterns[1 - player]))?;
    let cause = if patterns[0] == patterns[1] {
        text!("The patterns are the same.")
    } else {
        text!(
            "{outer} ends with {inner}.",
            outer = pattern(cards, outer),
            inner = pattern(cards, 1 - outer)
        )
    };
    Some(text!(
        "{cause} If one card completes both, each player takes a trick, and the table is cleared.",
        cause
    ))
}

impl Watchable for Cards {
    fn terms(&self) -> Terms {
        Terms {
            dealing: self.dealing(),
            scoring: Some(scoring(self)),
            noun: Noun::new("card", "cards"),
            verb: "deal",
        }
    }
}

pub fn post(cards: &Cards) -> Post {
    let picks = cards.patterns().iter().map(|pattern| Cards::source().spell(pattern));
    let (red, black) = (cards.red(), cards.black());
    let question = text!(
        "{players}. A shuffled deck of {red} red and {black} black cards is dealt face up. \
         Whoever’s pattern appears takes a trick and clears the table, and most tricks wins. \
         {WHO_WINS}",
        players = scoring(cards).names.line_up(picks)
    );
    Post::new(&question, &summary(cards), &why(cards))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};

    fn cards(players: &str) -> Cards {
        Cards::read(&Draft::parse(&format!("#/cards?players={players}"))).unwrap()
    }

    #[test]
    fn the_rule_for_a_shared_trick_is_given_where_it_matters() {
        assert!(
            shared_tricks(&cards("BB,RBB")).unwrap().to_string().starts_with("RBB ends with BB.")
        );
        assert_eq!(shared_tricks(&cards("BBR,RBB")), None);
    }

    #[test]
    fn an_uneven_deck_is_named_among_the_reasons() {
        let said = scarcity(&cards("BBR,RBB&deck=2,20")).unwrap().to_string();
        assert!(said.contains("red has 2 of its 22 cards"), "{said}");
        assert_eq!(scarcity(&cards("BBR,RBB")), None);
    }

    #[test]
    fn only_the_second_player_lies_in_wait_in_the_classic_game() {
        let classic = cards("BBR,RBB");
        assert_eq!(ambush(&classic, 0), None);
        assert!(
            ambush(&classic, 1)
                .unwrap()
                .to_string()
                .starts_with("BBR must begin with BB. Whenever R")
        );
    }
}
